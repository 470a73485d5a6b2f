//! Sukaku: nine characters a cell, of which character d is d if that is a candidate.

use super::candidates;
use crate::format::model::ascii;
use crate::format::model::error::{ReadError, ReadErrorKind};
use crate::grid::{DigitSet, Position, Shape};

pub const LENGTH: usize = 729;

const SHAPE: Shape = Shape::CLASSIC;

/// The Sukaku with every candidate.
static ALL_CANDIDATES: [u8; LENGTH] = {
    let (mut result, mut index) = ([0; LENGTH], 0);
    while index < LENGTH {
        result[index] = b'1' + (index % 9) as u8;
        index += 1;
    }
    result
};

pub fn parse_line(text: &[u8]) -> Result<Position, ReadError> {
    let is_valid = |(&symbol, &digit): (&u8, &u8)| {
        (symbol == digit) | (symbol == b'0') | ascii::is_blank(symbol)
    };
    if !text.iter().zip(&ALL_CANDIDATES).fold(true, |result, pair| result & is_valid(pair)) {
        let index = text.iter().zip(&ALL_CANDIDATES).take_while(|&pair| is_valid(pair)).count() / 9;
        let text = text[index * 9..][..9].escape_ascii().to_string();
        return Err(ReadErrorKind::SukakuCell { cell: SHAPE.get_cell(index), text }.into());
    }
    let mut lists = [DigitSet::EMPTY; 81];
    for (list, cell) in lists.iter_mut().zip(text.as_chunks::<9>().0) {
        let bits = (0..9).fold(0, |bits, offset| {
            bits | u64::from(cell[offset] == ALL_CANDIDATES[offset]) << offset
        });
        *list = DigitSet::from_bits(bits);
    }
    Ok(candidates::infer_position(SHAPE, &lists, None)?)
}

pub fn write_line(out: &mut Vec<u8>, position: &Position) {
    for candidates in position.to_pencil().as_candidates() {
        let bits = candidates.to_bits();
        out.extend((0..9).map(|offset| if bits >> offset & 1 == 1 { b'1' + offset } else { b'.' }));
    }
}
