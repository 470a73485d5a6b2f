//! Dirty sets for incremental pattern search.
//!
//! Invariant: after a search has failed, any new match involves a cell and a digit that have lost
//! candidates since then.

use super::board::{Board, CellBitSet, Geometry};
use crate::grid::DigitSet;

/// The cells and the digits that have lost candidates.
#[derive(Clone, Copy)]
pub struct Changes<S> {
    pub cells: S,
    pub digits: DigitSet,
}

impl<S: CellBitSet> Changes<S> {
    const NONE: Self = Self { cells: S::EMPTY, digits: DigitSet::EMPTY };

    pub fn cover_board<G: Geometry<CellBitSet = S>>(board: &Board<G>) -> Self {
        Self { cells: board.get_unfilled_cells(), digits: board.get_shape().get_digits() }
    }
}

/// The pending changes of each of `SEARCH_COUNT` searches. A hard step changes a few cells and one
/// or two digits, so the next searches can skip most of the board.
pub struct ChangeTracker<G: Geometry, const SEARCH_COUNT: usize> {
    /// The candidate cells of each digit at the last `record_changes`.
    digit_bitboards: G::DigitBitboards,
    pending_changes: [Changes<G::CellBitSet>; SEARCH_COUNT],
}

impl<G: Geometry, const SEARCH_COUNT: usize> ChangeTracker<G, SEARCH_COUNT> {
    pub fn new(board: &Board<G>) -> Self {
        Self {
            digit_bitboards: board.get_digit_bitboards().clone(),
            pending_changes: [Changes::cover_board(board); SEARCH_COUNT],
        }
    }

    /// Adds the eliminations since the previous call to the pending changes of every search.
    #[inline]
    pub fn record_changes(&mut self, board: &Board<G>) {
        let Changes { mut cells, mut digits } = Changes::NONE;
        for digit in board.iter_digits() {
            let eliminated_cells =
                self.digit_bitboards[digit.to_index()] - board.get_candidate_cells(digit);
            cells |= eliminated_cells;
            digits |=
                DigitSet::from_bits(u64::from(!eliminated_cells.is_empty()) << digit.to_index());
        }
        self.digit_bitboards.clone_from(board.get_digit_bitboards());
        for changes in &mut self.pending_changes {
            changes.cells |= cells;
            changes.digits |= digits;
        }
    }

    #[inline]
    pub fn get_pending_changes(&self, search_index: usize) -> Changes<G::CellBitSet> {
        self.pending_changes[search_index]
    }

    /// Marks the search `search_index` as up to date with the last `record_changes`.
    #[inline]
    pub fn clear_pending_changes(&mut self, search_index: usize) {
        self.pending_changes[search_index] = Changes::NONE;
    }
}
