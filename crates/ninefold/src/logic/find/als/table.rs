//! The almost locked sets of a board, and the eliminations of each digit in each.

use std::hint::select_unpredictable;

use crate::grid::{DigitSet, HouseKind};
use crate::logic::board::{Board, CellBitSet, Geometry, SCAN_ORDER};
use crate::logic::find::cell_subsets::{CellSubsetTable, extend_filtered};

pub struct AlmostLockedSet<S> {
    pub cells: S,
    pub cell_count: usize,
    pub digits: DigitSet,
    /// The digits that would cause an elimination if the set held them. A set with fewer than two
    /// is discarded.
    pub effective_digits: DigitSet,
    /// The start of this set's range in `AlsTable::eliminations`.
    offset: usize,
}

pub struct AlsTable<G: Geometry> {
    /// Ordered by box, column and row, then cell count, then ascending mask of house indices.
    pub entries: Vec<AlmostLockedSet<G::CellBitSet>>,
    size: usize,
    /// Indexed by set and digit: the cells that lose the digit if the set holds it.
    eliminations: Vec<G::CellBitSet>,
}

impl<G: Geometry> AlsTable<G> {
    pub fn new(board: &Board<G>, subset_table: &CellSubsetTable) -> Self {
        let (size, mut house_subsets) = (board.get_size(), Vec::new());
        let mut sets = Self {
            entries: Vec::with_capacity(256),
            size,
            eliminations: Vec::with_capacity(256 * 9),
        };
        for house in SCAN_ORDER.into_iter().flat_map(|kind| board.iter_houses(kind)) {
            house_subsets.clear();
            extend_filtered(&mut house_subsets, subset_table.get_house_subsets(house), |subset| {
                G::count_bits(subset.digits.to_bits()) == subset.cell_count + 1
            });
            let start = sets.entries.len();
            for subset in &house_subsets {
                let cells =
                    G::CellBitSet::from_cells(board.iter_cells_at(house, subset.house_indices));
                let is_in_box = || {
                    board
                        .iter_shared_houses(cells)
                        .any(|shared| shared.get_kind() == HouseKind::Box)
                };
                if house.get_kind() == HouseKind::Box || !is_in_box() {
                    sets.add_set(board, cells, subset.digits);
                }
            }
            sets.entries[start..].sort_by_key(|set| set.cell_count);
        }
        sets
    }

    fn add_set(&mut self, board: &Board<G>, cells: G::CellBitSet, digits: DigitSet) {
        let (offset, mut effective_digits) = (self.eliminations.len(), 0);
        // Every loop covers all digits without a branch, because a cell's digits are unpredictable.
        self.eliminations.extend(board.iter_digits().map(|digit| {
            let candidate_cells = board.get_candidate_cells(digit);
            select_unpredictable(digits.contains(digit), candidate_cells, G::CellBitSet::EMPTY)
        }));
        let eliminations = &mut self.eliminations[offset..][..board.get_size()];
        for cell in cells.iter() {
            let (candidates, peers) = (board.get_candidates(cell), board.get_peers(cell));
            for (digit, cells) in board.iter_digits().zip(&mut *eliminations) {
                *cells = select_unpredictable(candidates.contains(digit), *cells & peers, *cells);
            }
        }
        for (index, cells) in eliminations.iter().enumerate() {
            effective_digits |= u64::from(!cells.is_empty()) << index;
        }
        if G::count_bits(effective_digits) < 2 {
            return self.eliminations.truncate(offset);
        }
        let (cell_count, effective_digits) =
            (G::count_bits(digits.to_bits()) - 1, DigitSet::from_bits(effective_digits));
        self.entries.push(AlmostLockedSet { cells, cell_count, digits, effective_digits, offset });
    }

    /// Returns, for each digit, the cells that lose it if `set` holds it.
    #[inline]
    pub fn get_eliminations(&self, set: &AlmostLockedSet<G::CellBitSet>) -> &[G::CellBitSet] {
        &self.eliminations[set.offset..][..self.size]
    }
}
