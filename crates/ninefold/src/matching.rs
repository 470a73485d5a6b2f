//! Bipartite matching by augmenting paths (Kuhn's algorithm), on a table of up to 64 by 64 bits.

use crate::grid::SetBitIndices;

/// A matching of rows to columns. Only the entries of matched rows and columns are meaningful.
pub struct Matching {
    pub column_by_row: [u8; 64],
    row_by_column: [u8; 64],
    matched_columns: u64,
}

/// A set of `rows` whose neighbourhood, `columns`, is smaller than it. By Hall's theorem, no
/// matching covers these rows.
pub struct HallViolator {
    pub rows: u64,
    pub columns: u64,
}

impl Matching {
    pub fn new() -> Self {
        Self { column_by_row: [0; _], row_by_column: [0; _], matched_columns: 0 }
    }

    /// Matches every nonzero row of `table`, or returns a Hall violator.
    pub fn find_maximum(table: &[u64]) -> Result<Self, HallViolator> {
        let mut matching = Self::new();
        for row in (0..table.len()).filter(|&row| table[row] != 0) {
            let mut columns = 0;
            if !matching.match_row(table, row, 0, &mut columns) {
                let rows = SetBitIndices(columns)
                    .fold(1 << row, |rows, column| rows | 1 << matching.row_by_column[column]);
                return Err(HallViolator { rows, columns });
            }
        }
        Ok(matching)
    }

    /// Matches `row` to a column of `table[row]`: the first unmatched one, counting cyclically from
    /// `first_column`, or else one that an augmenting path frees. Returns whether it succeeded.
    #[inline]
    pub fn match_row(
        &mut self,
        table: &[u64],
        row: usize,
        first_column: u32,
        visited_columns: &mut u64,
    ) -> bool {
        let unmatched_columns = table[row] & !self.matched_columns;
        if unmatched_columns == 0 {
            return self.augment_path(table, row, visited_columns);
        }
        let column = unmatched_columns.rotate_right(first_column).trailing_zeros() + first_column;
        self.assign_column(row, column as usize % 64);
        true
    }

    /// Removes from `table` each edge that is in no matching that covers the same columns.
    ///
    /// An unmatched edge is in such a matching if and only if it is on an alternating cycle, that
    /// is, within a strongly connected component. A component is the intersection of the forward
    /// and the backward closure of one column.
    pub fn filter_unsupported_edges(&self, table: &mut [u64]) {
        let get_row = |column: usize| usize::from(self.row_by_column[column]);
        let mut remaining = self.matched_columns;
        while remaining != 0 {
            let mut component = remaining.isolate_lowest_one();
            let (mut reachable, mut frontier) = (component, component);
            while frontier != 0 {
                let successors =
                    SetBitIndices(frontier).fold(0, |union, column| union | table[get_row(column)]);
                frontier = successors & remaining & !reachable;
                reachable |= frontier;
            }
            let mut previous = 0;
            while component != previous {
                previous = component;
                for column in SetBitIndices(reachable & !component) {
                    component |= u64::from(table[get_row(column)] & component != 0) << column;
                }
            }
            SetBitIndices(component).for_each(|column| table[get_row(column)] &= component);
            remaining &= !component;
        }
    }

    /// Searches depth first for an augmenting path from `row` that avoids `visited_columns`, and
    /// applies it.
    fn augment_path(&mut self, table: &[u64], row: usize, visited_columns: &mut u64) -> bool {
        let columns = table[row] & !*visited_columns;
        *visited_columns |= columns;
        let column = SetBitIndices(columns & !self.matched_columns).next().or_else(|| {
            SetBitIndices(columns).find(|&column| {
                self.augment_path(table, self.row_by_column[column].into(), visited_columns)
            })
        });
        column.inspect(|&column| self.assign_column(row, column)).is_some()
    }

    fn assign_column(&mut self, row: usize, column: usize) {
        (self.column_by_row[row], self.row_by_column[column]) = (column as u8, row as u8);
        self.matched_columns |= 1 << column;
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;
    use rand::{RngExt, SeedableRng};
    use rand_xoshiro::Xoshiro256PlusPlus;

    use super::*;

    #[test]
    fn edge_filtering_keeps_exactly_the_edges_of_perfect_matchings() {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(3);
        for _ in 0..500 {
            let mut adjacency: [u64; 5] = std::array::from_fn(|_| {
                rng.random_range(1..32) & rng.random_range(1..32) | 1 << rng.random_range(0..5)
            });
            let mut supported = [0; 5];
            for columns in (0..5).permutations(5) {
                if columns.iter().zip(adjacency).all(|(column, allowed)| allowed >> column & 1 == 1)
                {
                    supported
                        .iter_mut()
                        .zip(columns)
                        .for_each(|(supported, column)| *supported |= 1 << column);
                }
            }
            match Matching::find_maximum(&adjacency) {
                Ok(matching) => {
                    matching.filter_unsupported_edges(&mut adjacency);
                    assert_eq!(adjacency, supported);
                }
                Err(violator) => {
                    assert_eq!(
                        SetBitIndices(violator.rows).fold(0, |union, row| union | adjacency[row]),
                        violator.columns
                    );
                    assert!(violator.rows.count_ones() > violator.columns.count_ones());
                }
            }
        }
    }
}
