//! XY-wings and XYZ-wings.
//!
//! A pivot with candidates `x` and `y` is a peer of the pincers `xz` and `yz`. Either digit forces
//! `z` in a pincer, so `z` is eliminated from the common peers of both. If the pivot also has `z`,
//! those cells must be its peers too.

use smallvec::SmallVec;

use super::{CONTINUE, Effect, Flow, PatternBuilder, PatternMatch};
use crate::grid::{Digit, DigitSet};
use crate::logic::board::{Board, CellBitSet, CellIndex, Geometry};
use crate::logic::{Pattern, Role};

#[derive(Clone, Copy, Debug)]
pub struct Wing {
    pub pivot: CellIndex,
    pub pincers: [CellIndex; 2],
    /// The digit that the pincers share.
    pub digit: Digit,
}

/// Visits the wings whose pivot has `pivot_size` candidates: 2 for XY and 3 for XYZ.
///
/// The order is by pivot, then by pincers in its box, row and column.
pub fn visit_wings<G: Geometry>(
    board: &Board<G>,
    pivot_size: usize,
    mut visit: impl FnMut(Wing) -> Flow,
) -> Flow {
    let bivalue = board.get_bivalue_cells();
    for pivot in board.get_cells_with_candidate_count(pivot_size).iter() {
        let pivot_digits = board.get_candidates(pivot);
        let [mut once, mut twice] = [G::CellBitSet::EMPTY; 2];
        for digit in pivot_digits {
            twice |= once & board.get_candidate_cells(digit);
            once |= board.get_candidate_cells(digit);
        }
        let eligible_pincers =
            bivalue & board.get_peers(pivot) & if pivot_size == 2 { once - twice } else { twice };
        if eligible_pincers.iter().nth(1).is_none() {
            continue;
        }
        let mut pincers = SmallVec::<CellIndex, 20>::new();
        board.iter_peers_in(pivot, eligible_pincers).for_each(|pincer| pincers.push(pincer));
        for (index, &first) in pincers.iter().enumerate() {
            for &second in &pincers[index + 1..] {
                let (first_digits, second_digits) =
                    (board.get_candidates(first), board.get_candidates(second));
                let is_wing = pivot_digits.is_subset(first_digits | second_digits)
                    & (first_digits ^ second_digits).is_subset(pivot_digits);
                if is_wing && let Some(digit) = (first_digits & second_digits).first() {
                    visit(Wing { pivot, pincers: [first, second], digit })?;
                }
            }
        }
    }
    CONTINUE
}

impl Wing {
    /// Returns the cells that lose the digit.
    #[inline]
    pub fn get_elimination_cells<G: Geometry>(&self, board: &Board<G>) -> G::CellBitSet {
        let pivot = board.get_candidates(self.pivot).contains(self.digit).then_some(self.pivot);
        board.get_common_peers(
            self.pincers.into_iter().chain(pivot),
            board.get_candidate_cells(self.digit),
        )
    }
}

impl<G: Geometry> PatternMatch<G> for Wing {
    fn collect_effect(&self, board: &Board<G>, effect: &mut Effect) {
        effect.remove_digit(board, self.digit, self.get_elimination_cells(board));
    }

    fn build_pattern(&self, board: &Board<G>) -> Pattern {
        let link_digits = board.get_candidates(self.pivot).without_member(self.digit);
        let cells = [self.pivot, self.pincers[0], self.pincers[1]];
        PatternBuilder::new(board, link_digits.with_member(self.digit))
            .add_cells(Role::Base, [self.pivot])
            .add_cells(Role::Cover, self.pincers)
            .add_candidates(Role::Base, cells, link_digits)
            .add_candidates(Role::Cover, cells, DigitSet::from_member(self.digit))
            .pattern
    }
}
