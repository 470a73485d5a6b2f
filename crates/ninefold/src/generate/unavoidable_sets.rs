//! Unavoidable sets of two lines, which prove a given necessary without a search.
//!
//! A *cycle* is a set of cells in two lines of a band or stack that holds the same digits in both:
//!
//! ```text
//! 1 . . | 2 . . | 3 . .
//! 2 . . | 3 . . | 1 . .
//! ```
//!
//! Swapping the two lines' digits gives another solution, so every cycle must contain a given. On a
//! 9x9 this decides two in five of the necessary givens, at a tenth of the cost of a search.

use super::GeneratedPuzzle;
use crate::grid::{Cell, Shape};

/// The maximum cycle length, in cells of one line. Longer cycles seldom contain only one given.
const MAX_CYCLE_LENGTH: usize = 4;

/// A solution of at most `N` rows, and the set of its given cells. `N == 9` implies 3x3 boxes.
pub struct UnavoidableSets<const N: usize> {
    shape: Shape,
    rows: LineTables<N>,
    columns: LineTables<N>,
}

struct LineTables<const N: usize> {
    /// Digits are 0-based.
    digit_by_offset: [[u8; N]; N],
    offset_by_digit: [[u8; N]; N],
    given_masks: [u16; N],
}

impl<const N: usize> UnavoidableSets<N> {
    #[inline]
    pub fn new(generated: &GeneratedPuzzle) -> Self {
        let shape = generated.solution.get_shape();
        let mut sets = Self { shape, rows: LineTables::EMPTY, columns: LineTables::EMPTY };
        let size = sets.get_shape().get_size();
        let (values, givens) = (
            &generated.solution.as_values()[..size * size],
            &generated.puzzle.as_values()[..size * size],
        );
        for row in 0..size {
            for column in 0..size {
                let (digit, is_given) =
                    (values[row * size + column] - 1, givens[row * size + column] != 0);
                sets.rows.record_cell(row, column, digit, is_given);
                sets.columns.record_cell(column, row, digit, is_given);
            }
        }
        sets
    }

    /// The shape, as a compile-time constant if `N` is 9.
    #[inline(always)]
    fn get_shape(&self) -> Shape {
        if N == 9 { Shape::CLASSIC } else { self.shape }
    }

    /// Switches `cell` between given and blank.
    #[inline(always)]
    pub fn toggle_given(&mut self, cell: Cell) {
        self.rows.given_masks[cell.row()] ^= 1 << cell.column();
        self.columns.given_masks[cell.column()] ^= 1 << cell.row();
    }

    /// Whether `cell` is on a cycle that has no given.
    #[inline(always)]
    pub fn is_on_blank_cycle(&self, cell: Cell) -> bool {
        let (shape, row, column) = (self.get_shape(), cell.row(), cell.column());
        self.rows.has_blank_cycle(shape.get_box_height(), row, column)
            | self.columns.has_blank_cycle(shape.get_box_width(), column, row)
    }
}

impl<const N: usize> LineTables<N> {
    const EMPTY: Self =
        Self { digit_by_offset: [[0; N]; N], offset_by_digit: [[0; N]; N], given_masks: [0; N] };

    #[inline(always)]
    fn record_cell(&mut self, line: usize, offset: usize, digit: u8, is_given: bool) {
        self.digit_by_offset[line][offset] = digit;
        self.offset_by_digit[line][usize::from(digit)] = offset as u8;
        self.given_masks[line] |= u16::from(is_given) << offset;
    }

    /// Follows the cycle through `start_offset` that `line` forms with each other line of its band
    /// or stack. No branch depends on the grid.
    #[inline(always)]
    fn has_blank_cycle(&self, lines_per_chute: usize, line: usize, start_offset: usize) -> bool {
        let mut is_found = false;
        for step in 1..lines_per_chute {
            let other_line =
                line / lines_per_chute * lines_per_chute + (line + step) % lines_per_chute;
            let (mut offset, mut cycle_mask) = (start_offset, 0u16);
            for _ in 0..MAX_CYCLE_LENGTH {
                offset = self.offset_by_digit[line]
                    [usize::from(self.digit_by_offset[other_line][offset])]
                .into();
                cycle_mask |= 1 << offset;
            }
            is_found |= (cycle_mask >> start_offset & 1 == 1)
                & (cycle_mask & (self.given_masks[line] | self.given_masks[other_line]) == 0);
        }
        is_found
    }
}
