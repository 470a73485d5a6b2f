//! Sue de Coq.
//!
//! The pattern has cells in the intersection of a box and a line, a set in the line and a set in
//! the box, where the two sets share no digit of the intersection. Each digit then occurs at most
//! once in the line's cells or once in the box's. If those occurrences equal the cell count, all of
//! them are used.

use super::cell_subsets::{CellSubset, CellSubsetTable, extend_filtered};
use super::subset_search::SubsetSearch;
use super::{CONTINUE, Effect, Flow, PatternBuilder, PatternMatch, Visitor};
use crate::grid::{DigitSet, House, HouseKind};
use crate::logic::board::{Board, CellBitSet, Geometry, HouseIndexSet};
use crate::logic::{Pattern, Role};

struct SueDeCoq<G: Geometry> {
    intersection: G::CellBitSet,
    digits: DigitSet,
    /// The line's set, then the box's.
    sets: [HouseSet<G::CellBitSet>; 2],
}

#[derive(Clone, Copy)]
struct HouseSet<S> {
    house: House,
    cells: S,
    digits: DigitSet,
}

/// Visits the matches by ascending cell count.
pub fn visit_sue_de_coq<G: Geometry>(
    board: &Board<G>,
    subset_table: &CellSubsetTable,
    visit: Visitor<G>,
) -> Flow {
    let mut search = SueDeCoqSearch {
        board,
        subset_table,
        subset_buffers: Default::default(),
        matches: Vec::new(),
    };
    for box_house in board.iter_houses(HouseKind::Box) {
        for line in
            [HouseKind::Row, HouseKind::Column].into_iter().flat_map(|kind| board.iter_houses(kind))
        {
            let shared = board.get_unfilled_cells()
                & board.get_house_cells(box_house)
                & board.get_house_cells(line);
            let member_mask = board.get_house_indices(line, shared).to_bits();
            for cell_count in 2..=G::count_bits(member_mask).min(3) {
                let get_digit_mask = |index_in_house| {
                    board.get_candidates(board.get_cell_at(line, index_in_house)).to_bits()
                };
                let subset_search = SubsetSearch {
                    member_mask,
                    member_count: cell_count,
                    max_option_count: board.get_size(),
                };
                subset_search.visit_subsets::<G>(
                    &get_digit_mask,
                    &mut |house_indices, digits| {
                        let intersection = G::CellBitSet::from_cells(
                            board.iter_cells_at(line, HouseIndexSet::from_bits(house_indices)),
                        );
                        if let Some(surplus @ 2..) = G::count_bits(digits).checked_sub(cell_count) {
                            search.find_house_sets(
                                [line, box_house],
                                intersection,
                                DigitSet::from_bits(digits),
                                surplus,
                            );
                        }
                        CONTINUE
                    },
                )?;
            }
        }
    }
    let mut matches = search.matches;
    matches.sort_by_key(|pattern| {
        (pattern.intersection | pattern.sets[0].cells | pattern.sets[1].cells).len()
    });
    matches.iter().try_for_each(|pattern| visit(pattern))
}

struct SueDeCoqSearch<'a, G: Geometry> {
    board: &'a Board<G>,
    subset_table: &'a CellSubsetTable,
    /// Scratch buffers for the eligible subsets of the line and of the box.
    subset_buffers: [Vec<CellSubset>; 2],
    matches: Vec<SueDeCoq<G>>,
}

impl<G: Geometry> SueDeCoqSearch<'_, G> {
    /// Finds the pairs of sets that consume `surplus` of the `digits` of `intersection`.
    fn find_house_sets(
        &mut self,
        houses: [House; 2],
        intersection: G::CellBitSet,
        digits: DigitSet,
        surplus: usize,
    ) {
        let board = self.board;
        // A lower bound on the number of `digits` that `set` holds.
        let count_consumed_digits = |set: &CellSubset| {
            set.cell_count.saturating_sub(G::count_bits((set.digits - digits).to_bits()))
        };
        for (house, sets) in houses.into_iter().zip(&mut self.subset_buffers) {
            let intersection_indices = board.get_house_indices(house, intersection);
            sets.clear();
            extend_filtered(sets, self.subset_table.get_house_subsets(house), |set| {
                let has_unused_digit = !digits.is_subset(set.digits);
                (1..surplus).contains(&count_consumed_digits(set))
                    & has_unused_digit
                    & !set.house_indices.intersects(intersection_indices)
            });
            if sets.is_empty() {
                return;
            }
        }
        for line_subset in &self.subset_buffers[0] {
            let is_compatible = |box_subset: &&CellSubset| {
                !line_subset.digits.intersects(box_subset.digits & digits)
                    && count_consumed_digits(line_subset) + count_consumed_digits(box_subset)
                        == surplus
            };
            for box_subset in self.subset_buffers[1].iter().filter(is_compatible) {
                let sets =
                    [(houses[0], line_subset), (houses[1], box_subset)].map(|(house, set)| {
                        HouseSet {
                            house,
                            cells: G::CellBitSet::from_cells(
                                board.iter_cells_at(house, set.house_indices),
                            ),
                            digits: set.digits,
                        }
                    });
                if !sets[0].cells.intersects(sets[1].cells) {
                    self.matches.push(SueDeCoq { intersection, digits, sets });
                }
            }
        }
    }
}

impl<G: Geometry> PatternMatch<G> for SueDeCoq<G> {
    fn collect_effect(&self, board: &Board<G>, effect: &mut Effect) {
        let [line_set, box_set] = self.sets;
        for (set, other) in [(line_set, box_set), (box_set, line_set)] {
            let elimination_cells =
                board.get_house_cells(set.house) - self.intersection - set.cells;
            for digit in set.digits | (self.digits - other.digits) {
                effect.remove_digit(board, digit, elimination_cells);
            }
        }
    }

    fn build_pattern(&self, board: &Board<G>) -> Pattern {
        let [line_set, box_set] = self.sets;
        PatternBuilder::new(board, self.digits | line_set.digits | box_set.digits)
            .add_houses(Role::Base, [line_set.house])
            .add_houses(Role::Cover, [box_set.house])
            .add_cells_and_candidates(Role::Base, line_set.cells.iter(), line_set.digits)
            .add_cells_and_candidates(Role::Cover, box_set.cells.iter(), box_set.digits)
            .add_cells_and_candidates(Role::Bridge, self.intersection.iter(), self.digits)
            .pattern
    }
}
