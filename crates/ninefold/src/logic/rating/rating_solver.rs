//! Runs the scale's procedure on a puzzle that is known to have one solution.
//!
//! The rating is the maximum step value. After the first placement, which fixes the pearl rating,
//! steps that cannot raise that maximum are reordered or skipped. Invariant: the steps that can
//! raise it are found in the same positions as by the unoptimized procedure.

use super::rated_step::RatedStep;
use super::rating_rules::{RATING_RULES, RatingRule};
use super::{Rating, Ratings, Unrated};
use crate::grid::Position;
use crate::logic::board::{Board, CellBitSet, Geometry};
use crate::logic::change_tracker::ChangeTracker;
use crate::logic::find::singles;
use crate::logic::forcing::ForcingChainFinder;
use crate::logic::optimizations::are_optimizations_enabled;
use crate::logic::work_budget::WorkBudget;
use crate::stop::Stopped;

/// The value of a hidden single in a row or column.
const MAX_HIDDEN_SINGLE_VALUE: Rating = Rating::from_tenths(15);
const NAKED_SINGLE_VALUE: Rating = Rating::from_tenths(23);

pub struct RatingSolver<'a, G: Geometry> {
    board: Board<G>,
    chain_finder: &'a mut ForcingChainFinder,
    budget: &'a WorkBudget,
    /// For each rule, the cells and digits that changed since it last found no match.
    change_tracker: ChangeTracker<G, { RATING_RULES.len() }>,
    rating: Rating,
    pearl: Option<Rating>,
    diamond: Option<Rating>,
}

impl<'a, G: Geometry> RatingSolver<'a, G> {
    pub fn new(
        geometry: G,
        position: &Position,
        chain_finder: &'a mut ForcingChainFinder,
        budget: &'a WorkBudget,
    ) -> Self {
        let mut board = Board::new(geometry, position);
        if position.get_candidates().is_some() {
            // The scale has no step that prunes a filled cell's digit from its peers.
            position
                .digits()
                .iter_filled()
                .for_each(|(cell, digit)| board.place_digit(board.get_cell_index(cell), digit));
        }
        chain_finder.clear_cache();
        let change_tracker = ChangeTracker::new(&board);
        Self {
            board,
            chain_finder,
            budget,
            change_tracker,
            rating: Rating::MIN,
            pearl: None,
            diamond: None,
        }
    }

    /// Solves until the ratings are known, or the rating is known to exceed `bound`.
    pub fn compute_ratings(mut self, bound: Rating) -> Result<Ratings, Unrated> {
        while !self.board.get_unfilled_cells().is_empty() {
            let (previous_rating, mut step) = (self.rating, RatedStep::default());
            let (rule, value) = self.find_step(bound, &mut step)?;
            self.apply_step(value, &step);
            if self.rating > bound {
                return Err(Unrated::Above(self.rating));
            }
            if (self.rating > previous_rating || rule.may_exceed_static_chains())
                && self.is_rating_final()
            {
                break;
            }
        }
        let Self { rating, pearl, diamond, .. } = self;
        Ok(Ratings { rating, pearl: pearl.unwrap_or(rating), diamond: diamond.unwrap_or(rating) })
    }

    /// Writes the match of the first applicable rule to `step`. Returns that rule and the step's
    /// value.
    #[inline]
    fn find_step(
        &mut self,
        bound: Rating,
        step: &mut RatedStep,
    ) -> Result<(RatingRule, Rating), Unrated> {
        for (index, &(rule, base_value)) in RATING_RULES.iter().enumerate() {
            if self.pearl.is_some()
                && rule.is_redundant_at(self.rating.tenths())
                && are_optimizations_enabled()
            {
                continue;
            }
            let lower_bound = self.rating.max(Rating::from_tenths(base_value));
            if lower_bound > bound {
                return Err(Unrated::Above(lower_bound));
            }
            let result = rule.find_step(
                &self.board,
                self.change_tracker.get_pending_changes(index),
                self.chain_finder,
                self.budget,
                step,
            );
            result.map_err(|Stopped(reason)| Unrated::Timeout(lower_bound, reason))?;
            if !step.effect.is_empty() {
                return Ok((rule, Rating::from_tenths(base_value + step.bonus)));
            }
            if are_optimizations_enabled() {
                self.change_tracker.clear_pending_changes(index);
            }
        }
        Err(if self.chain_finder.supports_board(&self.board) {
            Unrated::Stuck(self.rating)
        } else {
            Unrated::TooManyCandidates(self.rating)
        })
    }

    #[inline]
    fn apply_step(&mut self, value: Rating, step: &RatedStep) {
        step.effect.apply_to(&mut self.board);
        self.rating = self.rating.max(value);
        self.diamond.get_or_insert(value);
        self.pearl = self.pearl.or(step.effect.placement.map(|_| self.rating));
        if self.pearl.is_some()
            && self.rating >= MAX_HIDDEN_SINGLE_VALUE
            && are_optimizations_enabled()
        {
            // These singles cannot raise the rating, so their order is irrelevant.
            singles::place_all_singles(&mut self.board, self.rating >= NAKED_SINGLE_VALUE);
        }
        self.change_tracker.record_changes(&self.board);
    }

    /// Whether static chains within the current rating solve the puzzle. After any elimination such
    /// a chain either still holds or reduces to singles, so no later step can have a higher value.
    fn is_rating_final(&mut self) -> bool {
        let can_stop_early = self.pearl.is_some()
            && !self.board.get_unfilled_cells().is_empty()
            && are_optimizations_enabled();
        can_stop_early
            && self.chain_finder.is_solvable_by_static_chains(&self.board, self.rating.tenths())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::logic::Rater;
    use crate::logic::board::{GeometryCache, with_geometry};
    use crate::logic::find::Effect;
    use crate::logic::optimizations::run_without_optimizations;

    /// The steps of value 4.5 or more. Their positions do not depend on the order of the easier
    /// steps.
    fn collect_hard_steps(position: &Position, max_step_count: usize) -> Vec<(Rating, Effect)> {
        let (mut chain_finder, budget, mut steps) =
            (ForcingChainFinder::default(), WorkBudget::default(), Vec::new());
        with_geometry!(GeometryCache::default(), position.get_shape(), |geometry| {
            let mut solver = RatingSolver::new(geometry, position, &mut chain_finder, &budget);
            while !solver.board.get_unfilled_cells().is_empty() && steps.len() < max_step_count {
                let mut step = RatedStep::default();
                let (_, value) = solver.find_step(Rating::MAX, &mut step).unwrap();
                solver.apply_step(value, &step);
                steps.extend((value.tenths() >= 45).then_some((value, step.effect)));
            }
        });
        steps
    }

    #[test]
    fn optimizations_preserve_steps_and_ratings() {
        let rows = include_str!("../../../tests/fixtures/ratings.txt").lines();
        for row in rows.filter(|row| !row.starts_with('#')) {
            let position = row[..81].parse().unwrap();
            let ratings = Rater::new().rate(&position).unwrap();
            if ratings.rating.tenths() < 95 {
                assert_eq!(
                    run_without_optimizations(|| Rater::new().rate(&position)),
                    Ok(ratings),
                    "{row}"
                );
                let expected =
                    run_without_optimizations(|| collect_hard_steps(&position, usize::MAX));
                assert_eq!(collect_hard_steps(&position, usize::MAX), expected, "{row}");
            }
        }
    }

    #[test]
    fn stuck_message_names_candidate_limit() {
        // No rule applies to an empty grid, and an 18x18 has 5,832 candidates.
        let position = Position::from(crate::Grid::empty("3x6".parse().unwrap()));
        let (mut chain_finder, budget) = (ForcingChainFinder::default(), WorkBudget::default());
        let result = with_geometry!(GeometryCache::default(), position.get_shape(), |geometry| {
            RatingSolver::new(geometry, &position, &mut chain_finder, &budget)
                .compute_ratings(Rating::MAX)
        });
        let failure = result.unwrap_err();
        assert_eq!(crate::status::Status::from(failure), "stuck");
        assert!(failure.to_string().contains("at most 4096 candidates"), "{failure}");
    }

    #[test]
    fn optimizations_preserve_nested_chains() {
        let position = include_str!("../../../tests/fixtures/deep-8x8.txt").parse().unwrap();
        let steps = collect_hard_steps(&position, 4);
        assert_eq!(steps, run_without_optimizations(|| collect_hard_steps(&position, 4)));
        assert!(
            steps.iter().any(|(value, _)| value.tenths() > 110),
            "no step has a value above 11.0"
        );
    }
}
