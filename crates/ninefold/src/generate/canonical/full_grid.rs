//! The first two rows of the canonical form of a full grid.
//!
//! Any first row is labelled 1 to 9 under all 1,296 column permutations, so it constrains nothing.
//! A digit's label is then the output index of its column in that row. So each cell of the second
//! row is minimized by assigning the lowest free index to the column that has its digit in the
//! first row.

use itertools::iproduct;

use super::arrangement::{Arrangement, get_label_shift};
use super::minimum_row_set::{MinimumRowSet, Rows};
use crate::grid::SetBitIndices;

const UNASSIGNED: u8 = 15;

/// A partial permutation of the columns.
#[derive(Clone, Copy)]
struct ColumnPermutation {
    /// The output index of each source column, and the inverse mapping.
    indices: [u8; 9],
    columns: [u8; 9],
    /// For each source stack, the output index that its next column receives.
    next_indices: [u8; 3],
    /// The first output index of the next unassigned stack.
    next_stack: u8,
}

impl ColumnPermutation {
    /// Puts the stack at `stack_start` first, with its columns at `first_offset` and
    /// `second_offset` leading.
    #[inline(always)]
    fn from_leading_columns(stack_start: usize, first_offset: usize, second_offset: usize) -> Self {
        let mut permutation = Self {
            indices: [UNASSIGNED; 9],
            columns: [UNASSIGNED; 9],
            next_indices: [UNASSIGNED; 3],
            next_stack: 0,
        };
        for column in [first_offset, second_offset, 3 - first_offset - second_offset] {
            permutation.assign_index(stack_start + column);
        }
        permutation
    }

    /// Returns the output index of `column`, after assigning the lowest possible one if it has
    /// none.
    #[inline(always)]
    fn assign_index(&mut self, column: usize) -> u8 {
        if self.indices[column] == UNASSIGNED {
            let next_index = &mut self.next_indices[column / 3];
            if *next_index == UNASSIGNED {
                *next_index = self.next_stack;
                self.next_stack += 3;
            }
            self.indices[column] = *next_index;
            self.columns[usize::from(*next_index)] = column as u8;
            *next_index += 1;
        }
        self.indices[column]
    }
}

/// A first and a second row.
struct RowPair<'a> {
    initial_arrangement: Arrangement,
    top_row: &'a [u8; 9],
    /// For each column, the column in which the first row has its second-row digit.
    top_column_of_digit: [usize; 9],
}

/// Adds every ordered pair of rows of one band to `minimum_rows`.
pub fn add_first_two_rows(orientations: &[Rows; 2], minimum_rows: &mut MinimumRowSet) {
    for (orientation, first_row) in iproduct!(0..2, 0..9) {
        let (top_row, mut column_by_digit) = (&orientations[orientation][first_row], [0; 10]);
        top_row
            .iter()
            .enumerate()
            .for_each(|(column, &value)| column_by_digit[usize::from(value)] = column);
        for second_row in [1, 2].map(|step| first_row / 3 * 3 + (first_row + step) % 3) {
            let initial_arrangement =
                Arrangement::new(orientation == 1, 1 << first_row | 1 << second_row);
            let top_column_of_digit = orientations[orientation][second_row]
                .map(|value| column_by_digit[usize::from(value)]);
            let pair = RowPair { initial_arrangement, top_row, top_column_of_digit };
            // Two of a box's three digits occur in the same box of the first row. Leading with them
            // gives labels 4 and 5.
            for (stack_start, [left, right]) in iproduct!([0, 3, 6], [[0, 1], [0, 2], [1, 2]]) {
                let get_top_stack = |offset: usize| top_column_of_digit[stack_start + offset] / 3;
                if get_top_stack(left) == get_top_stack(right) {
                    let permutation =
                        ColumnPermutation::from_leading_columns(stack_start, left, right);
                    pair.add_permutations(permutation, 0, 0, minimum_rows);
                    let permutation =
                        ColumnPermutation::from_leading_columns(stack_start, right, left);
                    pair.add_permutations(permutation, 0, 0, minimum_rows);
                }
            }
        }
    }
}

impl RowPair<'_> {
    fn add_permutations(
        &self,
        mut permutation: ColumnPermutation,
        start_index: usize,
        mut value: u64,
        minimum_rows: &mut MinimumRowSet,
    ) {
        for index in start_index..9 {
            if permutation.columns[index] == UNASSIGNED {
                let stack = usize::from(permutation.columns[index / 3 * 3]) / 3 * 3;
                let choices = if index % 3 == 0 { 0..9 } else { stack..stack + 3 };
                let unassigned_columns = choices.fold(0, |mask, column| {
                    mask | u64::from(permutation.indices[column] == UNASSIGNED) << column
                });
                for column in SetBitIndices(unassigned_columns & (unassigned_columns - 1)) {
                    let mut branch = permutation;
                    branch.assign_index(column);
                    self.add_permutations(branch, index, value, minimum_rows);
                }
                permutation.assign_index(unassigned_columns.trailing_zeros() as usize);
            }
            let label = permutation
                .assign_index(self.top_column_of_digit[usize::from(permutation.columns[index])])
                + 1;
            value |= u64::from(label) << get_label_shift(index);
            if value > minimum_rows.min_value {
                return;
            }
        }
        let mut arrangement =
            Arrangement { columns: permutation.columns, ..self.initial_arrangement };
        (0..9).for_each(|index| _ = arrangement.assign_label(self.top_row, index));
        minimum_rows.record_row(arrangement, value);
    }
}
