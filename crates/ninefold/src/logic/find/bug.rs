//! The bivalue universal grave (BUG).
//!
//! If every unfilled cell had two candidates, and every digit two cells in each house that lacks
//! it, the candidates that a solution does not use would form a second solution. So if only a few
//! extra candidates prevent that state, one of them is true.

use smallvec::SmallVec;

use super::subset_search::SubsetSearch;
use super::{CONTINUE, Effect, Flow, PatternBuilder, PatternMatch};
use crate::grid::{Digit, DigitSet, House};
use crate::logic::board::{
    Board, BoardCandidate, CellBitSet, CellIndex, Geometry, HouseIndexSet, SCAN_ORDER,
};
use crate::logic::{Pattern, Role};

/// The maximum number of digits in the subset of type 3.
const MAX_SUBSET_SIZE: usize = 6;

pub struct Bug<'a, G: Geometry> {
    extras: &'a [BoardCandidate],
    /// The cells of `extras`.
    roof: G::CellBitSet,
    pub resolution: BugResolution,
}

#[derive(Clone, Copy)]
pub enum BugResolution {
    /// Type 1: one cell has all the extras, and loses its other candidates.
    OneCell,
    /// Type 2: all extras have the same digit, which their common peers lose.
    OneDigit,
    /// Type 3: the extras act as one cell in a naked subset with the cells at `other_indices`.
    Subset { house: House, other_indices: HouseIndexSet, digits: DigitSet },
    /// Type 4: one of the two roof cells holds the digit in `locked_digits`, so the other holds its
    /// extra digit.
    Locked { house: House, locked_digits: DigitSet },
}

/// Visits types 1, 2, 4 and 3 in that order; type 3 by box, row and column, then by size.
pub fn visit_bugs<G: Geometry>(board: &Board<G>, mut visit: impl FnMut(Bug<G>) -> Flow) -> Flow {
    let Some(extras) = find_extra_candidates(board) else { return CONTINUE };
    let roof = G::CellBitSet::from_cells(extras.iter().map(|extra| extra.cell));
    let digits: DigitSet = extras.iter().map(|extra| extra.digit).collect();
    let mut visit_resolution = |resolution| visit(Bug { extras: &extras, roof, resolution });
    if roof.len() == 1 {
        return visit_resolution(BugResolution::OneCell);
    }
    if digits.len() == 1 {
        visit_resolution(BugResolution::OneDigit)?;
    }
    let locked_digits =
        roof.iter().fold(board.get_shape().get_digits() - digits, |common, cell| {
            common & board.get_candidates(cell)
        });
    // The locked digit is not an extra, so the roof cells are its only two cells in the house.
    if let Some(house) = board
        .iter_shared_houses(roof)
        .next()
        .filter(|_| roof.len() == 2 && locked_digits.len() == 1)
    {
        visit_resolution(BugResolution::Locked { house, locked_digits })?;
    }
    for house in board.iter_shared_houses(roof).filter(|_| digits.len() > 1) {
        let remaining_cells = board.get_house_cells(house) & (board.get_unfilled_cells() - roof);
        let member_mask = board.get_house_indices(house, remaining_cells).to_bits();
        let get_options = |index_in_house| {
            (board.get_candidates(board.get_cell_at(house, index_in_house)) | digits).to_bits()
        };
        for size in 2..=MAX_SUBSET_SIZE {
            SubsetSearch { member_mask, member_count: size - 1, max_option_count: size }
                .visit_subsets::<G>(&get_options, &mut |other_indices, digit_mask| {
                    let (other_indices, digits) =
                        (HouseIndexSet::from_bits(other_indices), DigitSet::from_bits(digit_mask));
                    let subset_candidates = board
                        .iter_cells_at(house, other_indices)
                        .flat_map(|cell| board.get_candidates(cell));
                    let is_subset =
                        digits.len() == size && subset_candidates.collect::<DigitSet>() == digits;
                    if is_subset {
                        visit_resolution(BugResolution::Subset { house, other_indices, digits })
                    } else {
                        CONTINUE
                    }
                })?;
        }
    }
    CONTINUE
}

/// Returns the candidates whose removal leaves a BUG, if the per-house digit counts identify them.
fn find_extra_candidates<G: Geometry>(board: &Board<G>) -> Option<SmallVec<BoardCandidate, 8>> {
    let (unfilled_cells, mut extras) =
        (board.get_unfilled_cells(), SmallVec::<BoardCandidate, 8>::new());
    let polyvalue_cells = unfilled_cells - board.get_bivalue_cells();
    for cell in polyvalue_cells.iter() {
        let is_extra = |&digit: &Digit| {
            board.get_houses(cell).into_iter().any(|house| {
                G::count_bits(board.get_candidate_indices(house, digit).to_bits()) > 2
                    && !board
                        .get_candidate_cells_in(house, digit)
                        .intersects(polyvalue_cells.without_cell(cell))
            })
        };
        let extra_digits: DigitSet = board.get_candidates(cell).iter().filter(is_extra).collect();
        if board.get_candidates(cell).len() != 2 + extra_digits.len() {
            return None;
        }
        extra_digits.iter().for_each(|digit| extras.push(BoardCandidate { cell, digit }));
    }
    let is_bilocal = |house, digit| {
        let cells = board.get_candidate_cells_in(house, digit) & unfilled_cells;
        let non_extra_count =
            cells.iter().filter(|&cell| !extras.contains(&BoardCandidate { cell, digit })).count();
        non_extra_count == 0 || non_extra_count == 2
    };
    let mut houses = SCAN_ORDER.into_iter().flat_map(|kind| board.iter_houses(kind));
    let is_bug = !extras.is_empty()
        && houses.all(|house| board.iter_digits().all(|digit| is_bilocal(house, digit)));
    is_bug.then_some(extras)
}

impl<G: Geometry> Bug<'_, G> {
    fn get_extra_digits(&self, cell: CellIndex) -> DigitSet {
        self.extras.iter().filter(|extra| extra.cell == cell).map(|extra| extra.digit).collect()
    }

    /// Removes from each roof cell all candidates but its extra digits and `retained_digits`.
    fn restrict_roof(&self, board: &Board<G>, retained_digits: DigitSet, effect: &mut Effect) {
        for cell in self.roof.iter() {
            effect.remove_digits_from(
                board,
                cell,
                board.get_candidates(cell) - self.get_extra_digits(cell) - retained_digits,
            );
        }
    }
}

impl<G: Geometry> PatternMatch<G> for Bug<'_, G> {
    fn collect_effect(&self, board: &Board<G>, effect: &mut Effect) {
        match self.resolution {
            BugResolution::OneCell => self.restrict_roof(board, DigitSet::EMPTY, effect),
            BugResolution::Locked { locked_digits, .. } => {
                self.restrict_roof(board, locked_digits, effect)
            }
            BugResolution::OneDigit => {
                let common_peers =
                    board.get_common_peers(self.roof.iter(), board.get_unfilled_cells());
                effect.remove_digit(board, self.extras[0].digit, common_peers);
            }
            BugResolution::Subset { house, other_indices, digits } => {
                let members = self.roof
                    | G::CellBitSet::from_cells(board.iter_cells_at(house, other_indices));
                let remaining_cells =
                    board.get_house_cells(house) & (board.get_unfilled_cells() - members);
                digits.iter().for_each(|digit| effect.remove_digit(board, digit, remaining_cells));
            }
        }
    }

    fn build_pattern(&self, board: &Board<G>) -> Pattern {
        let digits = self.extras.iter().map(|extra| extra.digit).collect();
        let mut builder =
            PatternBuilder::new(board, digits).add_cells(Role::Base, self.roof.iter());
        for cell in self.roof.iter() {
            builder = builder.add_candidates(Role::Extra, [cell], self.get_extra_digits(cell));
        }
        match self.resolution {
            BugResolution::OneCell | BugResolution::OneDigit => builder,
            BugResolution::Subset { house, other_indices, digits } => {
                builder.add_subset(house, other_indices, digits)
            }
            BugResolution::Locked { house, locked_digits } => builder
                .add_houses(Role::Cover, [house])
                .add_candidates(Role::Base, self.roof.iter(), locked_digits),
        }
        .pattern
    }
}
