//! SudokuWiki's two strings, each with a number of two characters for a cell.
//!
//! | String | Base | Number |
//! | --- | --- | --- |
//! | packed | 32 | twice the mask of candidates, plus 1 for a given |
//! | `S9B` | 36 | 0 blank, 1 to 9 given, 10 to 18 placed, 19 to 529 the mask plus 18 |

use super::{candidates, cell_entry};
use crate::format::model::error::ReadError;
use crate::format::model::options::Options;
use crate::grid::{DigitSet, Grid, GridError, Pencil, Position, Shape};

pub const PACKED_LENGTH: usize = 162;
pub const S9B_PREFIX: &[u8] = b"S9B";

const SHAPE: Shape = Shape::CLASSIC;

const SYMBOLS: &[u8] = b"0123456789abcdefghijklmnopqrstuvwxyz";

pub fn parse_packed(text: &[u8]) -> Result<Position, ReadError> {
    let numbers = parse_pairs("packed string", text, 32, |number| {
        let bits = number >> 1;
        (bits != 0) & ((number & 1 == 0) | (bits & bits.wrapping_sub(1) == 0))
    })?;
    // The index of the single set bit, computed bit by bit so that it is vectorised.
    let get_digit = |number: u16| {
        let has_bit = |mask: u16| u16::from(number & mask != 0);
        has_bit(0b10_1010_1010)
            + 2 * has_bit(0b00_1100_1100)
            + 4 * has_bit(0b00_1111_0000)
            + 8 * has_bit(0b11_0000_0000)
    };
    let givens = build_grid(&numbers, |number| get_digit(number) * (number & 1))?;
    let is_unpruned = |&number: &u16| (number & 1 == 1) | (number == 2 * 511);
    if numbers.iter().fold(true, |all, number| all & is_unpruned(number)) {
        return Ok(givens.into());
    }
    let lists = numbers.map(|number| DigitSet::from_bits(u64::from(number >> 1)));
    if Pencil::allowed_by(&givens).as_candidates() == lists {
        return Ok(givens.into());
    }
    Ok(candidates::infer_position(SHAPE, &lists, Some(givens))?)
}

pub fn parse_s9b(text: &[u8], options: Options) -> Result<Position, ReadError> {
    let numbers = parse_pairs("S9B string", &text[S9B_PREFIX.len()..], 36, |number| number <= 529)?;
    let get_given = |number| if number <= 9 { number } else { 0 };
    let get_placed = |number: u16| get_given(number.wrapping_sub(9));
    let givens = build_grid(&numbers, get_given)?;
    if numbers.iter().fold(0, |highest, &number| number.max(highest)) <= 9 {
        return Ok(givens.into());
    }
    let digits = build_grid(&numbers, |number| get_given(number) | get_placed(number))?;
    let notes = numbers.map(|number| DigitSet::from_bits(u64::from(number.saturating_sub(18))));
    Ok(candidates::apply_notes(givens, digits, &notes, options)?)
}

#[inline]
fn build_grid(numbers: &[u16; 81], to_value: impl Fn(u16) -> u16) -> Result<Grid, GridError> {
    let mut values = [0; 81];
    values.iter_mut().zip(numbers).for_each(|(cell, &number)| *cell = to_value(number) as u8);
    Grid::from_values(SHAPE, &values)
}

/// The number of each cell. No branch depends on a cell, so that the loops are vectorised.
#[inline]
fn parse_pairs(
    subject: &'static str,
    text: &[u8],
    base: u8,
    is_cell: impl Fn(u16) -> bool,
) -> Result<[u16; 81], ReadError> {
    let Ok(text) = <&[u8; PACKED_LENGTH]>::try_from(text) else {
        let reason = format!("{} characters of cells, {PACKED_LENGTH} expected", text.len());
        return Err(ReadError::new_malformed(subject, reason));
    };
    let mut symbol_values = [0; PACKED_LENGTH];
    for (symbol_value, &symbol) in symbol_values.iter_mut().zip(text) {
        let letter = (symbol | 32).wrapping_sub(b'a').saturating_add(10);
        *symbol_value = if symbol.is_ascii_digit() { symbol - b'0' } else { letter };
    }
    let (mut numbers, mut invalid_flags) = ([0; 81], [false; 81]);
    let pairs = symbol_values.as_chunks::<2>().0.iter().map(|&pair| u16::from_le_bytes(pair));
    for ((number, is_invalid), pair) in numbers.iter_mut().zip(&mut invalid_flags).zip(pairs) {
        let (high, low, base) = (pair & 0xff, pair >> 8, u16::from(base));
        *number = high * base + low;
        *is_invalid = (high >= base) | (low >= base) | !is_cell(*number);
    }
    if invalid_flags.iter().fold(false, |any, is_invalid| any | is_invalid) {
        let index = invalid_flags.iter().take_while(|&&is_invalid| !is_invalid).count();
        let (cell, pair) = (SHAPE.get_cell(index), text[2 * index..][..2].escape_ascii());
        return Err(ReadError::new_malformed(
            subject,
            format!("{cell} is \"{pair}\", which encodes no cell"),
        ));
    }
    Ok(numbers)
}

pub fn write_packed(out: &mut Vec<u8>, position: &Position) {
    let pencil = position.to_pencil();
    for (candidates, &given) in pencil.as_candidates().iter().zip(position.givens().as_values()) {
        write_pair(out, candidates.to_bits() as u32 * 2 + u32::from(given != 0), 32);
    }
}

pub fn write_s9b(out: &mut Vec<u8>, position: &Position) {
    out.extend_from_slice(S9B_PREFIX);
    for entry in cell_entry::iter_entries(position) {
        let number = match entry.candidates {
            Some(candidates) if !candidates.is_empty() => candidates.to_bits() as u32 + 18,
            _ => u32::from(entry.value) + if entry.is_given || entry.value == 0 { 0 } else { 9 },
        };
        write_pair(out, number, 36);
    }
}

#[inline]
fn write_pair(out: &mut Vec<u8>, number: u32, base: u32) {
    out.extend([number / base, number % base].map(|digit| SYMBOLS[digit as usize]));
}
