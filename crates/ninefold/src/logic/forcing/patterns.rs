//! Adapts the shared pattern finders for use as lemmas: intersections, pairs and X-wings.

use crate::grid::HouseKind;
use crate::logic::board::{Board, BoardCandidate, CellBitSet, Geometry, HOUSE_KIND_ORDER};
use crate::logic::find::intersections::{self, CLAIMING, POINTING};
use crate::logic::find::subsets::{self, Subset, SubsetView};
use crate::logic::find::{CONTINUE, Effect, Flow, PatternMatch};
use crate::logic::{Step, Technique};

/// A constraint, as one of its candidates and its slot among that candidate's four constraints.
pub type ConstraintRef = (BoardCandidate, usize);

/// A match of a pattern with at least one elimination.
pub struct PatternInstance<'a> {
    /// The eliminations, in reading order.
    pub removed: &'a [BoardCandidate],
    /// The base constraints. The pattern depends on the absence of their eliminated members.
    pub bases: &'a [ConstraintRef],
    /// A constraint whose members the pattern does not depend on, even if they are in `bases`.
    pub cover: Option<ConstraintRef>,
    pub build_step: &'a dyn Fn() -> Step,
}

/// A board with its geometry erased, so that the search is not compiled once per geometry.
pub trait PatternSource {
    /// Sets bit `i` of `words` if the board has `candidates[i]`, and clears it otherwise.
    fn write_candidate_mask(&self, candidates: &[BoardCandidate], words: &mut [u64]);

    /// Removes `eliminated` from a copy of the board, and passes the copy's patterns to `visitor`.
    ///
    /// The families are intersections, hidden pairs, naked pairs and X-wings, in that order. The
    /// scan ends after the first family for which `visitor` returned `true` at least once.
    fn visit_first_pattern_family(
        &self,
        eliminated: &mut dyn Iterator<Item = BoardCandidate>,
        visitor: &mut dyn FnMut(PatternInstance) -> bool,
    );
}

impl<G: Geometry> PatternSource for Board<G> {
    fn write_candidate_mask(&self, candidates: &[BoardCandidate], words: &mut [u64]) {
        for (candidates, word) in candidates.chunks(64).zip(words) {
            let get_bit = |candidate: &BoardCandidate| {
                u64::from(self.get_candidates(candidate.cell).contains(candidate.digit))
            };
            *word = candidates.iter().rfold(0, |word, candidate| word << 1 | get_bit(candidate));
        }
    }

    fn visit_first_pattern_family(
        &self,
        eliminated: &mut dyn Iterator<Item = BoardCandidate>,
        visitor: &mut dyn FnMut(PatternInstance) -> bool,
    ) {
        let mut board = self.clone();
        eliminated.for_each(|candidate| board.remove_candidate(candidate.cell, candidate.digit));
        let mut scan = PatternScan { board: &board, visitor, has_accepted: false };
        scan.visit_intersections();
        let (pair_scope, unfilled_cells) = (2.into(), board.get_unfilled_cells());
        let techniques = [Technique::HiddenPair, Technique::NakedPair, Technique::XWing];
        for technique in techniques {
            if scan.has_accepted {
                return;
            }
            let visit = |subset| scan.visit_pair(technique, subset);
            let _: Flow = match technique {
                Technique::HiddenPair => subsets::visit_house_subsets(
                    &board,
                    SubsetView::Hidden,
                    pair_scope,
                    unfilled_cells,
                    visit,
                ),
                Technique::NakedPair => subsets::visit_house_subsets(
                    &board,
                    SubsetView::Naked,
                    pair_scope,
                    unfilled_cells,
                    visit,
                ),
                _ => subsets::visit_fish(&board, board.get_shape().get_digits(), pair_scope, visit),
            };
        }
    }
}

/// The state of one call of `visit_first_pattern_family`.
struct PatternScan<'a, G: Geometry> {
    board: &'a Board<G>,
    visitor: &'a mut dyn FnMut(PatternInstance) -> bool,
    has_accepted: bool,
}

impl<G: Geometry> PatternScan<'_, G> {
    fn visit_intersections(&mut self) {
        let board = self.board;
        for (technique, kinds) in [(Technique::Pointing, POINTING), (Technique::Claiming, CLAIMING)]
        {
            let _: Flow = intersections::visit_intersections(board, kinds, |intersection| {
                let mut effect = Effect::default();
                intersection.collect_effect(board, &mut effect);
                if let Some(cell) =
                    board.get_candidate_cells_in(intersection.base, intersection.digit).first()
                {
                    let to_constraint_ref = |kind| {
                        (
                            BoardCandidate { cell, digit: intersection.digit },
                            get_constraint_slot(kind),
                        )
                    };
                    self.has_accepted |= (self.visitor)(PatternInstance {
                        removed: &effect.removals,
                        bases: &[to_constraint_ref(intersection.base.get_kind())],
                        cover: Some(to_constraint_ref(intersection.cover.get_kind())),
                        build_step: &|| intersection.to_step(board, technique),
                    });
                }
                CONTINUE
            });
        }
    }

    fn visit_pair(&mut self, technique: Technique, pair: Subset) -> Flow {
        let (board, mut effect) = (self.board, Effect::default());
        pair.visit_removals(board, |candidate| effect.removals.push(candidate));
        let Some(option) = pair.options.first().filter(|_| !effect.is_empty()) else {
            return CONTINUE;
        };
        effect.sort_removals();
        let slot = match pair.view {
            SubsetView::Naked(_) => 0,
            SubsetView::Hidden(house) => get_constraint_slot(house.get_kind()),
            SubsetView::Fish(kind, _) => get_constraint_slot(kind),
        };
        let bases = pair
            .members
            .iter()
            .map(|member| (pair.view.get_candidate(board, member, option), slot));
        self.has_accepted |= (self.visitor)(PatternInstance {
            removed: &effect.removals,
            bases: &bases.collect::<smallvec::SmallVec<ConstraintRef, 2>>(),
            cover: None,
            build_step: &|| pair.to_step(board, technique),
        });
        CONTINUE
    }
}

fn get_constraint_slot(kind: HouseKind) -> usize {
    1 + HOUSE_KIND_ORDER.iter().take_while(|&&other| other != kind).count()
}
