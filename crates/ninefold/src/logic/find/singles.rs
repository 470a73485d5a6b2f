//! Singles, read from the board's unit constraints, and pruning.

use super::{CONTINUE, Effect, Flow, PatternBuilder, PatternMatch};
use crate::grid::{Digit, DigitSet, House};
use crate::logic::board::{Board, BoardCandidate, CellBitSet, CellIndex, Geometry, SCAN_ORDER};
use crate::logic::{Pattern, Role};

/// The only candidate of a cell, or the only cell of a digit in `house`.
#[derive(Clone, Copy, Debug)]
pub struct Single {
    pub cell: CellIndex,
    pub digit: Digit,
    pub house: Option<House>,
}

/// Visits the hidden singles by box, column and row, then digit. Includes those that are also naked
/// singles.
#[inline]
pub fn visit_hidden_singles<G: Geometry>(
    board: &Board<G>,
    mut visit: impl FnMut(Single) -> Flow,
) -> Flow {
    for kind in SCAN_ORDER {
        for (house, digit) in board.iter_unit_digits(kind) {
            let cell = board
                .get_candidate_indices(house, digit)
                .first()
                .map(|index_in_house| board.get_cell_at(house, index_in_house));
            if let Some(cell) = cell.filter(|&cell| board.get_unfilled_cells().contains(cell)) {
                visit(Single { cell, digit, house: Some(house) })?;
            }
        }
    }
    CONTINUE
}

/// Visits the last unfilled cell of each house, by box, column and row.
#[inline]
pub fn visit_full_houses<G: Geometry>(
    board: &Board<G>,
    mut visit: impl FnMut(Single) -> Flow,
) -> Flow {
    for kind in SCAN_ORDER {
        for house in board.iter_nearly_full_houses(kind) {
            let cell = (board.get_unfilled_cells() & board.get_house_cells(house)).first();
            let digit = cell.and_then(|cell| {
                (board.get_missing_digits(house) & board.get_candidates(cell)).first()
            });
            if let Some((cell, digit)) = cell.zip(digit) {
                visit(Single { cell, digit, house: Some(house) })?;
            }
        }
    }
    CONTINUE
}

/// Visits the naked singles in row-major order.
#[inline]
pub fn visit_naked_singles<G: Geometry>(
    board: &Board<G>,
    mut visit: impl FnMut(Single) -> Flow,
) -> Flow {
    for cell in board.get_unit_cells().iter() {
        if let Some(digit) = board.get_candidates(cell).first() {
            visit(Single { cell, digit, house: None })?;
        }
    }
    CONTINUE
}

/// Places hidden singles, and naked singles if `include_naked`, up to the fixed point. Propagation
/// is confluent, so it uses the fastest order.
#[inline]
pub fn place_all_singles<G: Geometry>(board: &mut Board<G>, include_naked: bool) {
    loop {
        let mut next_single = None;
        let mut select_single = |single| {
            next_single = Some(single);
            Flow::Break(())
        };
        if !include_naked || visit_naked_singles(board, &mut select_single).is_continue() {
            let _: Flow = visit_hidden_singles(board, select_single);
        }
        let Some(Single { cell, digit, .. }) = next_single else { return };
        board.place_digit(cell, digit);
    }
}

impl<G: Geometry> PatternMatch<G> for Single {
    fn collect_effect(&self, _: &Board<G>, effect: &mut Effect) {
        effect.placement = Some(BoardCandidate { cell: self.cell, digit: self.digit });
    }

    /// Includes the filled cells that exclude the digit from the rest of the house, as in
    /// cross-hatching.
    fn build_pattern(&self, board: &Board<G>) -> Pattern {
        let mut uncovered_cells = self.house.map_or(G::CellBitSet::EMPTY, |house| {
            board.get_house_cells(house) & board.get_unfilled_cells().without_cell(self.cell)
        });
        let filled_cells = board.get_candidate_cells(self.digit) - board.get_unfilled_cells();
        let blocking_cells = filled_cells.iter().filter(|&filled_cell| {
            let is_needed = uncovered_cells.intersects(board.get_peers(filled_cell));
            uncovered_cells -= board.get_peers(filled_cell);
            is_needed
        });
        let builder = PatternBuilder::new(board, DigitSet::from_member(self.digit))
            .add_houses(Role::Base, self.house);
        builder.add_cells(Role::Base, [self.cell]).add_cells(Role::Cover, blocking_cells).pattern
    }
}

/// A filled cell whose digit may still be a candidate of its peers.
pub struct Prune {
    cell: CellIndex,
    digit: Digit,
}

/// Visits each filled cell in row-major order.
pub fn visit_prunes<G: Geometry>(board: &Board<G>, mut visit: impl FnMut(Prune) -> Flow) -> Flow {
    for cell in board.iter_cells().filter(|&cell| !board.get_unfilled_cells().contains(cell)) {
        board.get_candidates(cell).iter().try_for_each(|digit| visit(Prune { cell, digit }))?;
    }
    CONTINUE
}

impl<G: Geometry> PatternMatch<G> for Prune {
    fn collect_effect(&self, board: &Board<G>, effect: &mut Effect) {
        effect.remove_digit(
            board,
            self.digit,
            board.get_peers(self.cell) & board.get_unfilled_cells(),
        );
    }

    fn build_pattern(&self, board: &Board<G>) -> Pattern {
        PatternBuilder::new(board, DigitSet::from_member(self.digit))
            .add_cells(Role::Base, [self.cell])
            .pattern
    }
}
