//! Finned and sashimi fish.
//!
//! The base lines form a fish except for the fins, which all lie in one box. Either a fin is true
//! or the fish holds, so the digit is eliminated from the cover lines' other cells in that box.

use super::subset_search::SubsetSearch;
use super::subsets::{SubsetScope, SubsetView, get_crossing_kind};
use super::{CONTINUE, Effect, Flow, PatternBuilder, PatternMatch, Visitor};
use crate::grid::{Digit, DigitSet, House, HouseKind, SetBitIndices, Shape};
use crate::logic::board::{Board, CellBitSet, Geometry};
use crate::logic::{Pattern, Role};

struct FinnedFish {
    digit: Digit,
    kind: HouseKind,
    base: u64,
    cover: u64,
}

/// Visits the finned fish of `digits`. `is_sashimi` selects those in which some base line has only
/// one cell besides its fins.
pub fn visit_finned_fish<G: Geometry>(
    board: &Board<G>,
    digits: DigitSet,
    scope: SubsetScope,
    is_sashimi: bool,
    visit: Visitor<G>,
) -> Flow {
    let (box_height, box_width) =
        (board.get_shape().get_box_height(), board.get_shape().get_box_width());
    let mut matrix = FishMatrix {
        size: board.get_size(),
        line_masks: [0; Shape::MAX_SIZE],
        band_height: 0,
        stack_width: 0,
    };
    for digit in digits {
        for (kind, band_height, stack_width) in
            [(HouseKind::Row, box_height, box_width), (HouseKind::Column, box_width, box_height)]
        {
            let view = SubsetView::Fish(kind, digit);
            if view.count_unfilled_members(board) < scope.min_unfilled_count {
                continue;
            }
            (matrix.band_height, matrix.stack_width) = (band_height, stack_width);
            (0..board.get_size())
                .for_each(|line| matrix.line_masks[line] = view.get_options(board, line));
            let max_option_count = scope.size + stack_width - 1;
            let member_mask = view.get_members_within(board, max_option_count);
            let search = SubsetSearch { member_mask, member_count: scope.size, max_option_count };
            search.visit_subsets::<G>(
                &|line| matrix.line_masks[line],
                &mut |base, base_union| {
                    matrix.visit_covers::<G>(base, base_union, |cover| {
                        let min_body_count = SetBitIndices(base)
                            .map(|line| G::count_bits(matrix.line_masks[line] & cover))
                            .min();
                        let is_match =
                            min_body_count != Some(0) && (min_body_count == Some(1)) == is_sashimi;
                        if is_match {
                            visit(&FinnedFish { digit, kind, base, cover })
                        } else {
                            CONTINUE
                        }
                    })
                },
            )?;
        }
    }
    CONTINUE
}

/// The candidate mask of one digit in each line of one kind. "Band" and "stack" treat those lines
/// as rows.
struct FishMatrix {
    size: usize,
    line_masks: [u64; Shape::MAX_SIZE],
    /// The number of lines in a band.
    band_height: usize,
    /// The number of crossing lines in a stack.
    stack_width: usize,
}

impl FishMatrix {
    /// Visits each mask of cover lines that leaves the other candidates of `base` as fins in one
    /// box with an elimination. `base_union` is the union of the masks of `base`.
    #[inline]
    fn visit_covers<G: Geometry>(
        &self,
        base: u64,
        base_union: u64,
        mut visit: impl FnMut(u64) -> Flow,
    ) -> Flow {
        let size = G::count_bits(base);
        let get_line_union =
            |lines| SetBitIndices(lines).fold(0, |mask, line| mask | self.line_masks[line]);
        let can_contain_fins = |stack: &u64| {
            G::count_bits(base_union & !stack) < size && size < G::count_bits(base_union)
        };
        for stack in iter_chunk_masks(self.size, self.stack_width).filter(can_contain_fins) {
            for band in iter_chunk_masks(self.size, self.band_height) {
                // The required cover lines. The others are chosen from the fins' stack.
                let required = get_line_union(base & !band) | base_union & !stack;
                let Some(count) = size.checked_sub(G::count_bits(required)) else { continue };
                let elimination_mask = get_line_union(band & !base) & stack;
                let mut visit_cover = |chosen: u64, _| {
                    if (required | chosen) & elimination_mask == 0 {
                        CONTINUE
                    } else {
                        visit(required | chosen)
                    }
                };
                if count == 0 {
                    visit_cover(0, 0)?;
                } else if elimination_mask != 0 {
                    SubsetSearch {
                        member_mask: base_union & !required,
                        member_count: count,
                        max_option_count: 0,
                    }
                    .visit_subsets::<G>(&|_| 0, &mut visit_cover)?;
                }
            }
        }
        CONTINUE
    }
}

/// Iterates over the masks that partition `size` bits into chunks of `length`.
fn iter_chunk_masks(size: usize, length: usize) -> impl Iterator<Item = u64> {
    (0..size / length).map(move |chunk| ((1 << length) - 1) << (chunk * length))
}

impl FinnedFish {
    fn iter_lines(kind: HouseKind, mask: u64) -> impl Iterator<Item = House> {
        SetBitIndices(mask).map(move |index| House::new_unchecked(kind, index))
    }

    /// Returns the digit's candidate cells in the base lines and in the cover lines.
    fn get_candidate_cells<G: Geometry>(&self, board: &Board<G>) -> [G::CellBitSet; 2] {
        [(self.kind, self.base), (get_crossing_kind(self.kind), self.cover)].map(|(kind, mask)| {
            let lines = Self::iter_lines(kind, mask);
            lines.fold(G::CellBitSet::EMPTY, |cells, line| {
                cells | board.get_candidate_cells_in(line, self.digit)
            })
        })
    }
}

impl<G: Geometry> PatternMatch<G> for FinnedFish {
    fn collect_effect(&self, board: &Board<G>, effect: &mut Effect) {
        let [base, cover] = self.get_candidate_cells(board);
        effect.remove_digit(
            board,
            self.digit,
            board.get_common_peers((base - cover).iter(), cover - base),
        );
    }

    fn build_pattern(&self, board: &Board<G>) -> Pattern {
        let ([base, cover], digits) =
            (self.get_candidate_cells(board), DigitSet::from_member(self.digit));
        PatternBuilder::new(board, digits)
            .add_houses(Role::Base, Self::iter_lines(self.kind, self.base))
            .add_houses(Role::Cover, Self::iter_lines(get_crossing_kind(self.kind), self.cover))
            .add_cells_and_candidates(Role::Base, (base & cover).iter(), digits)
            .add_cells_and_candidates(Role::Extra, (base - cover).iter(), digits)
            .pattern
    }
}
