//! Loopy belief propagation, which estimates each candidate's odds for value ordering.
//!
//! The message from a constraint to a member is the reciprocal of the sum of the other members'
//! weights. A member's weight in one constraint is the product of the messages from its other
//! three.
//!
//! On a puzzle with few solutions, plain belief propagation diverges to near certainty about wrong
//! digits. Adding a fraction of the member's own weight to the sum keeps the odds calibrated.

use super::constraints::has_at_most_one_bit;
use super::literal::Literal;
use super::trail::Trail;
use crate::stop::{Deadline, Stopped};

const ITERATION_COUNT: usize = 16;

/// The upper bound on a message, which keeps products finite and positive.
const MAX_ODDS: f32 = 1e6;

/// The fraction of a member's own weight in the denominator of its message. Below about 0.17, the
/// odds diverge on a minimal 25x25.
const SELF_WEIGHT: f32 = 0.2;

#[derive(Default)]
pub struct BeliefPropagation {
    /// For each candidate, the messages from its four constraints. Empty before the first update.
    messages: Vec<[f32; 4]>,
}

impl BeliefPropagation {
    #[inline]
    pub fn get_odds(&self, placement: Literal) -> f32 {
        self.messages.get(placement.get_variable()).map_or(1., |messages| messages.iter().product())
    }

    /// Runs `ITERATION_COUNT` iterations on the current domains of `trail`.
    pub fn update_messages(
        &mut self,
        trail: &Trail<'_>,
        deadline: &Deadline,
    ) -> Result<(), Stopped> {
        self.messages.resize(trail.constraints.candidates.len(), [1.; 4]);
        for _ in 0..ITERATION_COUNT {
            deadline.ensure_not_passed()?;
            for constraint in (0..trail.domains.len())
                .filter(|&constraint| !has_at_most_one_bit(trail.domains[constraint]))
            {
                self.send_messages(constraint, trail);
            }
        }
        Ok(())
    }

    fn send_messages(&mut self, constraint: usize, trail: &Trail<'_>) {
        // Each kind of constraint has `cell_count` instances.
        let kind = constraint / trail.constraints.cell_count;
        let get_weight = |messages: &[f32; 4]| {
            (1..4).map(|offset| messages[(kind + offset) % 4]).product::<f32>()
        };
        let total_weight: f32 = trail
            .iter_domain(constraint)
            .map(|member| get_weight(&self.messages[member.get_variable()]))
            .sum();
        for member in trail.iter_domain(constraint) {
            let messages = &mut self.messages[member.get_variable()];
            let odds = 1. / (total_weight - get_weight(messages) * (1. - SELF_WEIGHT));
            // Damping by the geometric mean prevents oscillation.
            messages[kind] = (messages[kind] * odds.clamp(1. / MAX_ODDS, MAX_ODDS)).sqrt();
        }
    }
}
