//! The decision heuristic: VSIDS over constraints selects a constraint, and belief propagation odds
//! and target phases select its member.

use fearless_simd::{Level, dispatch};

use super::constraints::ExactlyOneConstraints;
use super::literal::Literal;
use super::trail::{Reason, Trail};
use crate::search::InstructionSet;

/// The factor by which activities decay per conflict.
const ACTIVITY_DECAY: f32 = 0.99;

/// Decay is implemented by increasing `bump`. Above this value, `bump` and all activities are
/// rescaled.
const MAX_BUMP: f32 = 1e18;

/// Scales the initial activity bias towards the first cells.
const INITIAL_ACTIVITY_SCALE: f32 = 0.2;

/// The initial activity of the constraints of houses. That of a cell is at least 1.
const INITIAL_HOUSE_ACTIVITY: f32 = 0.01;

/// The additional bumps of the constraint whose unit propagation implied a literal.
const REASON_WEIGHT: f32 = 3.;

/// The factor on the odds of a placement that is in the target assignment.
const TARGET_WEIGHT: f32 = 3.;

/// Covers every constraint index: a 64x64 has 2^14 constraints.
const INDEX_MASK: u32 = (1 << 14) - 1;

pub struct DecisionHeuristic {
    /// For each constraint, its VSIDS activity.
    activity: Vec<f32>,
    bump: f32,
    /// For each candidate, whether the latest target assignment that included it placed it. A
    /// target is the longest conflict-free trail since the last restart.
    is_target: Vec<bool>,
    target_length: usize,
    simd_level: Level,
    /// A stack of placements that take priority over the heuristic.
    queued_decisions: Vec<Literal>,
}

impl DecisionHeuristic {
    /// Biases the initial activity towards the first rows, more strongly for larger domains.
    /// Filling a large grid in row-major order leaves whole rows last, and those can be completed
    /// far more often than scattered cells.
    pub fn new(constraints: &ExactlyOneConstraints) -> Self {
        let cell_count = constraints.cell_count;
        let mean_domain_size = constraints.candidates.len() as f32 / cell_count as f32;
        let activity = (0..cell_count).map(|cell| {
            let remaining_fraction = (cell_count - cell) as f32 / cell_count as f32;
            1. + INITIAL_ACTIVITY_SCALE
                * mean_domain_size
                * mean_domain_size
                * remaining_fraction
                * remaining_fraction
                * remaining_fraction
        });
        let house_activity = std::iter::repeat_n(INITIAL_HOUSE_ACTIVITY, 3 * cell_count);
        Self {
            activity: activity.chain(house_activity).collect(),
            bump: 1.,
            is_target: vec![false; constraints.candidates.len()],
            target_length: 0,
            simd_level: InstructionSet::default().detect_level(),
            queued_decisions: Vec::new(),
        }
    }

    /// Adds `self.bump` to the activity of the constraints of each of `literals`, then divides
    /// `self.bump` by `ACTIVITY_DECAY`.
    pub fn bump_activity(&mut self, literals: &[Literal], trail: &Trail<'_>) {
        for &literal in literals {
            for slot in trail.constraints.get_slots(literal) {
                self.activity[slot.get_constraint()] += self.bump;
            }
            if let Reason::AtLeastOne(constraint) = trail.get_assignment(literal).reason {
                self.activity[constraint as usize] += REASON_WEIGHT * self.bump;
            }
        }
        self.bump /= ACTIVITY_DECAY;
        if self.bump > MAX_BUMP {
            self.activity
                .iter_mut()
                .for_each(|activity| *activity = (*activity / MAX_BUMP).max(1. / MAX_BUMP));
            self.bump /= MAX_BUMP;
        }
    }

    /// Makes the conflict-free prefix of `trail` the target, if it is longer than the current one.
    pub fn update_target(&mut self, trail: &Trail<'_>) {
        let literals = trail.get_lower_level_literals();
        if literals.len() > self.target_length {
            self.target_length = literals.len();
            for literal in literals {
                self.is_target[literal.get_variable()] = literal.is_placement();
            }
        }
    }

    /// Lets the next conflict replace the target.
    pub fn reset_target_length(&mut self) {
        self.target_length = 0;
    }

    /// Queues the solution on `trail` as the next decisions, in row-major order.
    ///
    /// Backtracking then varies the last rows first. Whole rows have far more rearrangements than
    /// scattered cells, so enumeration is faster.
    pub fn queue_solution_as_decisions(&mut self, trail: &Trail<'_>) {
        self.queued_decisions = (0..trail.constraints.cell_count)
            .rev()
            .flat_map(|cell| trail.iter_domain(cell))
            .collect();
    }

    /// Returns the next decision, or `None` if every cell is solved. `get_odds` estimates the
    /// likelihood of a placement. Unless `include_houses` is set, only cells are scanned.
    pub fn select_decision(
        &mut self,
        trail: &Trail<'_>,
        include_houses: bool,
        get_odds: impl Fn(Literal) -> f32,
    ) -> Option<Literal> {
        while let Some(placement) = self.queued_decisions.pop() {
            if !trail.is_true(placement) && !trail.is_true(!placement) {
                return Some(placement);
            }
        }
        // A candidate is more likely if the domains of its constraints are small.
        let get_score = |&placement: &Literal| {
            let slots = trail.constraints.get_slots(placement).iter();
            let domain_size_product: u32 =
                slots.map(|slot| trail.domains[slot.get_constraint()].count_ones()).product();
            let weight = if self.is_target[placement.get_variable()] { TARGET_WEIGHT } else { 1. };
            (weight * get_odds(placement) / domain_size_product as f32).to_bits()
        };
        let kind_count = if include_houses { 4 } else { 1 };
        let domains = &trail.domains[..kind_count * trail.constraints.cell_count];
        let constraint =
            dispatch!(self.simd_level, _simd => select_constraint(domains, &self.activity))?;
        trail.iter_domain(constraint).max_by_key(get_score)
    }
}

/// Returns the unsolved constraint that maximizes its activity divided by its squared domain size.
#[inline(always)]
fn select_constraint(domains: &[u64], activity: &[f32]) -> Option<usize> {
    // Positive floats have the same order as their bit patterns. With the index in the low bits,
    // the loop is a vectorizable maximum, and the lowest index wins a tie.
    let mut best_key = 0;
    for (index, (domain, activity)) in domains.iter().zip(activity).enumerate() {
        let size = domain.count_ones() as f32;
        let key = (activity / (size * size)).to_bits() & !INDEX_MASK | (INDEX_MASK - index as u32);
        best_key = best_key.max(if size > 1. { key } else { 0 });
    }
    (best_key != 0).then_some((!best_key & INDEX_MASK) as usize)
}
