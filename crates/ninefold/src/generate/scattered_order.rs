//! A removal order that makes a minimal 9x9 about twenty times as likely to be extreme.
//!
//! Givens that share a box and a line, or equal givens in one band or stack, confine a digit to few
//! cells, which gives singles and strong links. The cells that are tested last tend to remain as
//! givens, so those are selected greedily to have few such pairs.

use crate::grid::{Grid, Shape};

const CELL_COUNT: usize = Shape::CLASSIC.cell_count();

/// The number of cells to select. The others are nearly always removed, in any order.
const SELECTED_COUNT: usize = 36;

/// A cell's penalty for each selected cell in the same box and line, for each with the same digit
/// in the same band or stack, and for each other one with the same digit.
const INTERSECTION_PENALTY: i16 = 20;
const CHUTE_DIGIT_PENALTY: i16 = 3;
const DIGIT_PENALTY: i16 = 2;

/// A cell's bonus for each of its swappable rectangles that has no selected cell. Such a rectangle
/// would need a further given.
const RECTANGLE_BONUS: i16 = 3;

/// For each digit, its cell index in each row.
type DigitCells = [[usize; 9]; 9];

/// The selection priority of each cell as `penalty << 7 | rank`, so that one vectorized minimum
/// finds the next cell. A selected cell has `SELECTED_KEY`, plus later penalties.
struct CellKeys([i16; CELL_COUNT.next_multiple_of(8)]);

const SELECTED_KEY: i16 = 128 << 7;

impl CellKeys {
    fn add_penalty(&mut self, cell: usize, penalty: i16) {
        self.0[cell] += penalty << 7;
    }

    fn find_best_rank(&self) -> usize {
        (self.0.iter().fold(i16::MAX, |min, &key| min.min(key)) & 127) as usize
    }
}

/// Moves scattered cells to the end of `order`, a permutation of the cell indices of the 9x9
/// `solution`. Its initial order breaks ties.
pub fn scatter_last_cells(order: &mut [u16], solution: &Grid) {
    let digits = &solution.as_values()[..CELL_COUNT];
    let (mut keys, mut digit_cells) = (CellKeys([i16::MAX; _]), DigitCells::default());
    for (rank, cell) in order.iter().map(|&cell| usize::from(cell)).enumerate() {
        keys.0[cell] = rank as i16;
        digit_cells[usize::from(digits[cell] - 1)][cell / 9] = cell;
    }
    let mut rectangles = find_swappable_rectangles(digits, &digit_cells);
    rectangles.as_flattened().iter().for_each(|&cell| keys.add_penalty(cell, -RECTANGLE_BONUS));

    let mut selected_cells = [0; SELECTED_COUNT];
    for selected in selected_cells.iter_mut().rev() {
        *selected = order[keys.find_best_rank()];
        let cell = usize::from(*selected);
        let (row, column) = (cell / 9, cell % 9);
        for offset in 0..3 {
            keys.add_penalty(row * 9 + column / 3 * 3 + offset, INTERSECTION_PENALTY);
            keys.add_penalty((row / 3 * 3 + offset) * 9 + column, INTERSECTION_PENALTY);
        }
        for other in digit_cells[usize::from(digits[cell] - 1)] {
            let shares_chute = (other / 27 == row / 3) | (other % 9 / 3 == column / 3);
            keys.add_penalty(other, if shares_chute { CHUTE_DIGIT_PENALTY } else { DIGIT_PENALTY });
        }
        for corners in rectangles.extract_if(.., |corners| corners.contains(&cell)) {
            corners.into_iter().for_each(|corner| keys.add_penalty(corner, RECTANGLE_BONUS));
        }
        keys.0[cell] = SELECTED_KEY;
    }
    let mut other_count = 0;
    for rank in 0..CELL_COUNT {
        order[other_count] = order[rank];
        other_count += usize::from(keys.0[usize::from(order[rank])] < SELECTED_KEY);
    }
    order[other_count..].copy_from_slice(&selected_cells);
}

/// Lists the rectangles whose opposite corners have equal `digits`.
fn find_swappable_rectangles(digits: &[u8], digit_cells: &DigitCells) -> Vec<[usize; 4]> {
    let mut rectangles = Vec::with_capacity(32);
    for (cell, &digit) in digits.iter().enumerate() {
        for &opposite in &digit_cells[usize::from(digit - 1)][..cell / 9] {
            let (row_corner, column_corner) =
                (cell - cell % 9 + opposite % 9, opposite - opposite % 9 + cell % 9);
            if (digits[row_corner] == digits[column_corner]) & (cell < row_corner) {
                rectangles.push([cell, opposite, row_corner, column_corner]);
            }
        }
    }
    rectangles
}
