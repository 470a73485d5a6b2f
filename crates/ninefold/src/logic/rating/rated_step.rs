use std::ops::ControlFlow::Break;

use crate::logic::board::{Board, BoardCandidate, Geometry};
use crate::logic::find::subsets::Subset;
use crate::logic::find::{CONTINUE, Effect, Flow, PatternMatch};

/// The step that a rating rule produces.
#[derive(Default)]
pub struct RatedStep {
    /// The tenths that are added to the rule's base value.
    pub bonus: u8,
    pub effect: Effect,
}

impl RatedStep {
    /// Stops the finder as soon as `effect` is not empty.
    #[inline]
    pub fn get_control_flow(&self) -> Flow {
        if self.effect.is_empty() { CONTINUE } else { Break(()) }
    }

    #[inline]
    pub fn record_pattern<G: Geometry>(
        &mut self,
        board: &Board<G>,
        pattern: &impl PatternMatch<G>,
    ) -> Flow {
        pattern.collect_effect(board, &mut self.effect);
        self.get_control_flow()
    }

    #[inline]
    pub fn record_placement(&mut self, candidate: Option<BoardCandidate>) -> Flow {
        self.effect.placement = candidate;
        self.get_control_flow()
    }

    /// Records only the eliminations in the subset's own house, or the cover lines of a fish.
    #[inline]
    pub fn record_subset<G: Geometry>(&mut self, board: &Board<G>, subset: Subset) -> Flow {
        subset.visit_removals(board, |candidate| self.effect.removals.push(candidate));
        self.get_control_flow()
    }
}
