use super::arrangement::Arrangement;

pub type Rows = [[u8; 9]; 9];

/// The minimum packed row found so far, and all the arrangements that produce it.
pub struct MinimumRowSet {
    pub min_value: u64,
    pub ties: Vec<Arrangement>,
}

impl MinimumRowSet {
    /// Adds the rows that can come first: those whose sorted digit counts by box are least.
    pub fn add_first_rows(&mut self, orientations: &[Rows; 2]) {
        let get_weight = |row: &[u8; 9]| {
            let count_digits =
                |first_column| row[first_column..][..3].iter().filter(|&&value| value != 0).count();
            let (left, middle, right) = (count_digits(0), count_digits(3), count_digits(6));
            16 * left.min(middle).min(right)
                + (left + middle + right - left.max(middle).max(right)) * 4
                + left.max(middle).max(right)
        };
        let weights = orientations.each_ref().map(|rows| rows.each_ref().map(get_weight));
        let min_weight = weights.as_flattened().iter().min();
        for (index, weight) in weights.as_flattened().iter().enumerate() {
            if Some(weight) == min_weight {
                let arrangement = Arrangement::new(index >= 9, 1 << (index % 9));
                self.add_row(&orientations.as_flattened()[index], arrangement, 0, 0);
            }
        }
    }

    pub fn add_next_rows(&mut self, orientations: &[Rows; 2], arrangement: Arrangement) {
        for row in arrangement.iter_next_rows() {
            let next = Arrangement { used_rows: arrangement.used_rows | 1 << row, ..arrangement };
            self.add_row(&orientations[usize::from(arrangement.is_transposed)][row], next, 0, 0);
        }
    }

    /// Completes `row` from `start_index` in every column order that may be minimal. `value` is its
    /// packed prefix.
    fn add_row(
        &mut self,
        row: &[u8; 9],
        mut current: Arrangement,
        start_index: usize,
        mut value: u64,
    ) {
        for index in start_index..9 {
            if current.is_unfixed(index) && !current.move_blank_to_index(row, index) {
                return self.branch_on_column(row, current, index, value);
            }
            value |= current.assign_label(row, index);
            if value > self.min_value {
                return;
            }
        }
        self.record_row(current, value);
    }

    /// Records a complete row. `value` must not exceed `self.min_value`.
    pub fn record_row(&mut self, arrangement: Arrangement, value: u64) {
        if value < self.min_value {
            self.min_value = value;
            self.ties.clear();
        }
        self.ties.push(arrangement);
    }

    /// Branches on each stack, and each of its columns, that may move to the unfixed `index`.
    fn branch_on_column(&mut self, row: &[u8; 9], current: Arrangement, index: usize, value: u64) {
        for stack in current.iter_movable_stacks(index) {
            let mut moved = current;
            moved.swap_stacks(index / 3 * 3, stack);
            let is_forced = moved.move_blank_column_to_index(row, index);
            for other_index in moved.iter_movable_columns(index).take(if is_forced { 1 } else { 3 })
            {
                let mut next = moved;
                next.columns.swap(index, other_index);
                let value = value | next.assign_label(row, index);
                if value <= self.min_value {
                    self.add_row(row, next, index + 1, value);
                }
            }
        }
    }
}
