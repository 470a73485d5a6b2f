//! The rules of the rating scale in order, with their base values, conditions and reduced effects.

use std::ops::ControlFlow::Break;

use super::direct;
use super::loops::find_best_loop;
use super::rated_step::RatedStep;
use crate::grid::HouseKind;
use crate::logic::board::{Board, Geometry};
use crate::logic::change_tracker::Changes;
use crate::logic::find::intersections::{self, CLAIMING, POINTING};
use crate::logic::find::subsets::{self, SubsetScope, SubsetView};
use crate::logic::find::{CONTINUE, Flow, PatternMatch, aligned, bug, singles, wings};
use crate::logic::forcing::{ChainMethod, ForcingChainFinder};
use crate::logic::work_budget::WorkBudget;
use crate::stop::Stopped;

/// A technique as the scale defines it. A `usize` field is the size of the pattern.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RatingRule {
    FullHouse,
    HiddenSingle,
    NakedSingle,
    /// Pointing or claiming that would create a hidden single. The only effect is that placement.
    DirectPointing,
    DirectClaiming,
    DirectHiddenSubset(usize),
    Pointing,
    Claiming,
    NakedSubset(usize),
    Fish(usize),
    HiddenSubset(usize),
    Wing(usize),
    UniqueLoop,
    Bug,
    AlignedExclusion(usize),
    Chain(ChainMethod),
}

/// Each rule with its base value in tenths. The first rule with a match produces the next step.
pub const RATING_RULES: [(RatingRule, u8); 33] = [
    (RatingRule::FullHouse, 10),
    (RatingRule::HiddenSingle, 12),
    (RatingRule::DirectPointing, 17),
    (RatingRule::DirectClaiming, 19),
    (RatingRule::DirectHiddenSubset(2), 20),
    (RatingRule::NakedSingle, 23),
    (RatingRule::DirectHiddenSubset(3), 25),
    (RatingRule::Pointing, 26),
    (RatingRule::Claiming, 28),
    (RatingRule::NakedSubset(2), 30),
    (RatingRule::Fish(2), 32),
    (RatingRule::HiddenSubset(2), 34),
    (RatingRule::NakedSubset(3), 36),
    (RatingRule::Fish(3), 38),
    (RatingRule::HiddenSubset(3), 40),
    (RatingRule::Wing(2), 42),
    (RatingRule::Wing(3), 44),
    (RatingRule::UniqueLoop, 45),
    (RatingRule::NakedSubset(4), 50),
    (RatingRule::Fish(4), 52),
    (RatingRule::HiddenSubset(4), 54),
    (RatingRule::Bug, 56),
    (RatingRule::AlignedExclusion(2), 62),
    create_chain_entry(ChainMethod::Linear),
    (RatingRule::AlignedExclusion(3), 75),
    create_chain_entry(ChainMethod::Nishio),
    create_chain_entry(ChainMethod::Multiple(None)),
    create_chain_entry(ChainMethod::Dynamic(0)),
    create_chain_entry(ChainMethod::Dynamic(1)),
    create_chain_entry(ChainMethod::Dynamic(2)),
    create_chain_entry(ChainMethod::Dynamic(3)),
    create_chain_entry(ChainMethod::Dynamic(4)),
    create_chain_entry(ChainMethod::Dynamic(5)),
];

const fn create_chain_entry(method: ChainMethod) -> (RatingRule, u8) {
    (RatingRule::Chain(method), method.get_base_value())
}

impl RatingRule {
    /// Whether the rule can be skipped once the rating is `tenths`, because rules within that
    /// rating subsume it.
    pub fn is_redundant_at(self, tenths: u8) -> bool {
        match self {
            Self::DirectPointing | Self::DirectClaiming => tenths >= 28,
            Self::DirectHiddenSubset(size) => tenths >= if size == 2 { 34 } else { 40 },
            _ => false,
        }
    }

    /// Whether the rule may eliminate a candidate that no static chain or intersection does.
    pub fn may_exceed_static_chains(self) -> bool {
        match self {
            Self::NakedSubset(size)
            | Self::Fish(size)
            | Self::HiddenSubset(size)
            | Self::Wing(size) => size > 2,
            Self::Chain(method) => method != ChainMethod::Linear,
            _ => matches!(self, Self::UniqueLoop | Self::Bug | Self::AlignedExclusion(_)),
        }
    }

    /// Writes the first match of this rule to `step`, which must be empty. Leaves it empty if there
    /// is none.
    #[inline]
    pub fn find_step<G: Geometry>(
        self,
        board: &Board<G>,
        changes: Changes<G::CellBitSet>,
        chain_finder: &mut ForcingChainFinder,
        budget: &WorkBudget,
        step: &mut RatedStep,
    ) -> Result<(), Stopped> {
        let _: Flow = match self {
            Self::FullHouse => {
                singles::visit_full_houses(board, |pattern| step.record_pattern(board, &pattern))
            }
            Self::HiddenSingle => singles::visit_hidden_singles(board, |pattern| {
                let is_in_box =
                    pattern.house.is_some_and(|house| house.get_kind() == HouseKind::Box);
                step.bonus = if is_in_box { 0 } else { 3 };
                step.record_pattern(board, &pattern)
            }),
            Self::NakedSingle => {
                singles::visit_naked_singles(board, |pattern| step.record_pattern(board, &pattern))
            }
            Self::DirectPointing | Self::DirectClaiming => {
                let kinds = if self == Self::DirectPointing { POINTING } else { CLAIMING };
                intersections::visit_intersections(board, kinds, |pattern| {
                    step.record_placement(direct::find_intersection_single(board, pattern))
                })
            }
            Self::DirectHiddenSubset(size) => subsets::visit_house_subsets(
                board,
                SubsetView::Hidden,
                size.into(),
                changes.cells,
                |pattern| step.record_placement(direct::find_subset_single(board, pattern)),
            ),
            Self::Pointing => intersections::visit_intersections(board, POINTING, |pattern| {
                step.record_pattern(board, &pattern)
            }),
            Self::Claiming => intersections::visit_intersections(board, CLAIMING, |pattern| {
                step.record_pattern(board, &pattern)
            }),
            Self::NakedSubset(size) => subsets::visit_house_subsets(
                board,
                SubsetView::Naked,
                SubsetScope::up_to_complement(size),
                changes.cells,
                |pattern| step.record_subset(board, pattern),
            ),
            Self::Fish(size) => subsets::visit_fish(
                board,
                changes.digits,
                SubsetScope::up_to_complement(size),
                |pattern| step.record_subset(board, pattern),
            ),
            Self::HiddenSubset(size) => subsets::visit_house_subsets(
                board,
                SubsetView::Hidden,
                SubsetScope { size, min_unfilled_count: 2 * size + 1 },
                changes.cells,
                |pattern| step.record_subset(board, pattern),
            ),
            Self::Wing(size) => {
                wings::visit_wings(board, size, |pattern| step.record_pattern(board, &pattern))
            }
            Self::UniqueLoop => {
                budget.check_deadline()?;
                *step = find_best_loop(board);
                CONTINUE
            }
            Self::Bug => bug::visit_bugs(board, |pattern| {
                pattern.collect_effect(board, &mut step.effect);
                step.bonus = match pattern.resolution {
                    _ if step.effect.is_empty() => 0,
                    bug::BugResolution::OneCell => 0,
                    bug::BugResolution::Subset { digits, .. } => digits.len() as u8,
                    _ => 1,
                };
                step.get_control_flow()
            }),
            Self::AlignedExclusion(size) => {
                aligned::visit_aligned_exclusions(board, size, changes.cells, |pattern| {
                    step.record_pattern(board, &pattern)
                })
            }
            Self::Chain(method) => {
                return chain_finder.find_best_chain(board, method, budget, &mut |chain| {
                    *step = RatedStep {
                        bonus: chain.value - method.get_base_value(),
                        effect: chain.effect,
                    };
                    Break(())
                });
            }
        };
        Ok(())
    }
}
