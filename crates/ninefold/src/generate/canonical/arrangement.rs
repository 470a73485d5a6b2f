use crate::grid::SetBitIndices;

/// The bit offset of the label at column `index` in a packed row, which has four bits for each
/// cell.
pub const fn get_label_shift(index: usize) -> usize {
    4 * (8 - index)
}

/// A partial transformation that produces the output rows so far.
#[derive(Clone, Copy)]
pub struct Arrangement {
    pub is_transposed: bool,
    /// The bitmask of the source rows already output.
    pub used_rows: u16,
    /// The bitmask of the source columns that have had a digit. The others come first in their
    /// stack, in any order.
    pub fixed_columns: u16,
    pub columns: [u8; 9],
    /// The output label of each source value, or 0 if it has none yet.
    pub labels: [u8; 16],
    pub last_label: u8,
}

impl Arrangement {
    /// Creates an arrangement with `used_rows`, and with no column fixed and no label assigned.
    pub fn new(is_transposed: bool, used_rows: u16) -> Self {
        let columns = std::array::from_fn(|column| column as u8);
        Self { is_transposed, used_rows, fixed_columns: 0, columns, labels: [0; 16], last_label: 0 }
    }

    pub fn is_unfixed(&self, index: usize) -> bool {
        self.fixed_columns >> self.columns[index] & 1 == 0
    }

    /// The indices of the columns of the same stack that may move to the unfixed `index`.
    pub fn iter_movable_columns(self, index: usize) -> impl Iterator<Item = usize> {
        (index..index / 3 * 3 + 3).take_while(move |&other_index| self.is_unfixed(other_index))
    }

    /// The start indices of the stacks that may cover the unfixed `index`: its own or, if that is
    /// entirely blank so far, any other such stack.
    pub fn iter_movable_stacks(self, index: usize) -> impl Iterator<Item = usize> {
        let is_blank =
            move |stack_start: usize| stack_start >= index && self.is_unfixed(stack_start + 2);
        let own_stack_start = index / 3 * 3;
        (own_stack_start..9).step_by(3).take_while(move |&stack_start| {
            stack_start == own_stack_start || is_blank(own_stack_start) && is_blank(stack_start)
        })
    }

    pub fn swap_stacks(&mut self, first_start: usize, second_start: usize) {
        (0..3).for_each(|index| self.columns.swap(first_start + index, second_start + index));
    }

    fn get_digit(&self, row: &[u8; 9], index: usize) -> usize {
        usize::from(row[usize::from(self.columns[index])]) % 16
    }

    /// Moves a blank of `row` to the unfixed `index`, if that is optimal without branching.
    pub fn move_blank_to_index(&mut self, row: &[u8; 9], index: usize) -> bool {
        if self.iter_movable_stacks(index).nth(1).is_none() {
            return self.move_blank_column_to_index(row, index);
        }
        let is_blank = |&stack_start: &usize| {
            (stack_start..stack_start + 3).all(|cell_index| self.get_digit(row, cell_index) == 0)
        };
        let stack = self.iter_movable_stacks(index).find(is_blank);
        stack.inspect(|&stack| self.swap_stacks(index, stack)).is_some()
    }

    pub fn move_blank_column_to_index(&mut self, row: &[u8; 9], index: usize) -> bool {
        let blank_index = self
            .iter_movable_columns(index)
            .find(|&other_index| self.get_digit(row, other_index) == 0);
        blank_index.inspect(|&other_index| self.columns.swap(index, other_index)).is_some()
    }

    /// Labels the digit of `row` at `index`, and returns its bits of the packed row.
    #[inline(always)]
    pub fn assign_label(&mut self, row: &[u8; 9], index: usize) -> u64 {
        let digit = self.get_digit(row, index);
        let is_new = u8::from((digit != 0) & (self.labels[digit] == 0));
        self.last_label += is_new;
        self.labels[digit] |= self.last_label * is_new;
        self.fixed_columns |= u16::from(digit != 0) << self.columns[index];
        u64::from(self.labels[digit]) << get_label_shift(index)
    }

    pub fn iter_next_rows(&self) -> SetBitIndices {
        let bands = [0o7, 0o70, 0o700].map(|band| band & !self.used_rows);
        let partial_band =
            bands.into_iter().find(|unused_rows| matches!(unused_rows.count_ones(), 1 | 2));
        SetBitIndices(partial_band.unwrap_or(0o777 & !self.used_rows).into())
    }
}
