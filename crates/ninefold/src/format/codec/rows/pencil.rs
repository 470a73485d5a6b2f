//! Grids of pencil marks.

use std::hint::select_unpredictable;

use super::row::Row;
use crate::format::codec::candidates;
use crate::format::model::ascii;
use crate::format::model::symbols::{self, GROUP, NUMBER};
use crate::grid::{Digit, DigitSet, Grid, GridError, Pencil, Position, Shape};

/// A cell's candidates, without the highlights around them. `!` is none.
#[inline]
pub fn parse_candidates(token: &[u8]) -> Option<DigitSet> {
    let is_highlight = |byte: &u8| matches!(byte, b'*' | b'#' | b'@' | b'^' | b'$' | b'%');
    let list = match token {
        [b'!'] => return Some(DigitSet::EMPTY),
        [first, list @ ..] if first.is_ascii_alphabetic() || is_highlight(first) => list,
        [list @ .., last] if is_highlight(last) => list,
        _ => token,
    };
    let add_digit = |candidates: DigitSet, value: u8| {
        Some(
            candidates.with_member(Digit::new(value).filter(|&digit| !candidates.contains(digit))?),
        )
    };
    // A minus precedes a candidate that a step eliminates, and a plus one that it highlights.
    let from_digits = list.iter().try_fold(DigitSet::EMPTY, |candidates, &byte| match byte {
        b'1'..=b'9' => add_digit(candidates, byte - b'0'),
        _ => matches!(byte, b'-' | b'+').then_some(candidates),
    });
    let from_numbers = || {
        let mut numbers = list.split(|&byte| byte == b',');
        list.contains(&b',').then(|| {
            numbers.try_fold(DigitSet::EMPTY, |candidates, number| {
                add_digit(candidates, ascii::parse_number(number)?)
            })
        })?
    };
    from_digits.or_else(from_numbers).filter(|candidates| !candidates.is_empty())
}

/// Parses `rows` if they list candidates. No cell of such a grid is empty.
pub fn parse_rows(rows: &[Row], shape: Shape) -> Option<Result<Position, GridError>> {
    let is_list = |code: u8| (code == GROUP) | (code >= NUMBER) & (shape.get_size() <= 9);
    if rows.iter().all(|row| ascii::all_bytes(&row.codes, |code| !is_list(code))) {
        return None;
    }
    let mut lists = vec![DigitSet::EMPTY; shape.cell_count()];
    for (row, lists) in rows.iter().zip(lists.chunks_mut(shape.get_size())) {
        let (mut group_count, mut is_valid) = (0, true);
        let (row_lists, last) =
            (row.candidate_lists.as_slice(), row.candidate_lists.len().saturating_sub(1));
        for (list, &code) in lists.iter_mut().zip(&row.codes) {
            let group = row_lists.get(group_count.min(last)).copied().unwrap_or_default();
            *list = select_unpredictable(code == GROUP, group, get_candidates_of_code(code, shape));
            group_count += usize::from(code == GROUP);
            is_valid &= (code == GROUP) | !list.is_empty();
        }
        (is_valid && group_count == row_lists.len()).then_some(())?;
    }
    Some(if rows.iter().all(|row| row.placed_mask == 0) {
        candidates::infer_position(shape, &lists, None)
    } else {
        build_with_placed(rows, shape, lists)
    })
}

/// The candidates of a cell that is a digit or a number, or none if it lists none.
#[inline]
fn get_candidates_of_code(code: u8, shape: Shape) -> DigitSet {
    let value = symbols::get_value(code);
    let bits = if shape.get_size() > 9 {
        None
    } else {
        Some(NUMBER_CANDIDATES[usize::from(value)].into())
    };
    bits.map_or_else(|| Digit::new(value).into_iter().collect(), DigitSet::from_bits)
}

/// The digits of each number that has one, or two that differ.
static NUMBER_CANDIDATES: [u16; 256] = {
    let (mut lists, mut number) = ([0; 256], 0);
    while number < 100 {
        let (tens, ones) = (number / 10, number % 10);
        lists[number] = if ones == 0 || ones == tens { 0 } else { (1 << tens | 1 << ones) >> 1 };
        number += 1;
    }
    lists
};

/// SudoCue writes `u5` for a placed 5, which makes the other single digits givens.
fn build_with_placed(
    rows: &[Row],
    shape: Shape,
    lists: Vec<DigitSet>,
) -> Result<Position, GridError> {
    let is_pruned = lists.iter().any(|&list| list.len() != 1 && list != shape.get_digits());
    let pencil = Pencil::from_candidates(shape, lists)?;
    let digits = pencil.to_grid();
    let mut givens = Grid::empty(shape);
    digits
        .iter_filled()
        .filter(|(cell, _)| rows[cell.row()].placed_mask >> cell.column() & 1 == 0)
        .try_for_each(|(cell, digit)| givens.set(cell, Some(digit)))?;
    Position::new(givens, Some(digits), is_pruned.then_some(pencil))
}
