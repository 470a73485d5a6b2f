//! Pointing and claiming (locked candidates). If all cells of a digit in the base house lie in the
//! cover house, the digit is eliminated from the rest of the cover house.

use super::house_partition::HousePartition;
use super::{CONTINUE, Effect, Flow, PatternBuilder, PatternMatch};
use crate::grid::{Digit, DigitSet, House, HouseKind};
use crate::logic::board::{Board, CellBitSet, Geometry};
use crate::logic::{Pattern, Role};

/// The (base, cover) house kinds for pointing, in search order.
pub const POINTING: [(HouseKind, HouseKind); 2] =
    [(HouseKind::Box, HouseKind::Column), (HouseKind::Box, HouseKind::Row)];
/// The (base, cover) house kinds for claiming, in search order.
pub const CLAIMING: [(HouseKind, HouseKind); 2] =
    [(HouseKind::Column, HouseKind::Box), (HouseKind::Row, HouseKind::Box)];

/// `digit` has at least two cells in `base`, all of them in `cover`, and further cells in `cover`.
#[derive(Clone, Copy, Debug)]
pub struct Intersection {
    pub base: House,
    pub cover: House,
    pub digit: Digit,
}

/// Visits the intersections by entry of `kinds`, then base house, cover house and digit.
#[inline]
pub fn visit_intersections<G: Geometry>(
    board: &Board<G>,
    kinds: [(HouseKind, HouseKind); 2],
    mut visit: impl FnMut(Intersection) -> Flow,
) -> Flow {
    for (base_kind, cover_kind) in kinds {
        let (base_partition, cover_partition) = (
            HousePartition::new(board, base_kind, cover_kind),
            HousePartition::new(board, cover_kind, base_kind),
        );
        for base in board.iter_houses(base_kind) {
            for part_index in 0..base_partition.part_count {
                let corner = board.get_cell_at(base, part_index * base_partition.stride);
                let cover = board.get_house(cover_kind, corner);
                let outside_cover =
                    !(base_partition.first_mask << (part_index * base_partition.stride));
                let outside_base =
                    !(cover_partition.first_mask << board.get_index_in_house(cover_kind, corner));
                // Branchless over all digits, because nearly all fail the test.
                let mut digits = 0;
                for digit in board.iter_digits() {
                    let (base_indices, cover_indices) = (
                        board.get_candidate_indices(base, digit),
                        board.get_candidate_indices(cover, digit),
                    );
                    let is_confined = base_indices.to_bits() & outside_cover == 0;
                    digits |=
                        u64::from(is_confined & (cover_indices.to_bits() & outside_base != 0))
                            << digit.to_index();
                }
                for digit in DigitSet::from_bits(digits) {
                    if G::count_bits(board.get_candidate_indices(base, digit).to_bits()) >= 2 {
                        visit(Intersection { base, cover, digit })?;
                    }
                }
            }
        }
    }
    CONTINUE
}

impl Intersection {
    /// Returns the cells that lose the digit.
    #[inline]
    pub fn get_elimination_cells<G: Geometry>(&self, board: &Board<G>) -> G::CellBitSet {
        board.get_candidate_cells_in(self.cover, self.digit) - board.get_house_cells(self.base)
    }
}

impl<G: Geometry> PatternMatch<G> for Intersection {
    fn collect_effect(&self, board: &Board<G>, effect: &mut Effect) {
        effect.remove_digit(board, self.digit, self.get_elimination_cells(board));
    }

    fn build_pattern(&self, board: &Board<G>) -> Pattern {
        let digits = DigitSet::from_member(self.digit);
        let builder = PatternBuilder::new(board, digits).add_houses(Role::Base, [self.base]);
        let cells = board.get_candidate_cells_in(self.base, self.digit);
        builder
            .add_houses(Role::Cover, [self.cover])
            .add_cells_and_candidates(Role::Base, cells.iter(), digits)
            .pattern
    }
}
