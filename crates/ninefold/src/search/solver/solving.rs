//! Solving, with a deterministic choice among multiple solutions.
//!
//! The *canonical order* is that of a depth-first search that branches at the fixed point of
//! propagation, by the peer score rule, with the smallest digit first. The chosen solution is the
//! first in that order, if the lanes or the single search find it within their budgets. Otherwise
//! it is the first that [`Portfolio::run_later_stages`] finds. The budgets of both count, because
//! the two may spend different numbers of guesses on a subtree without solutions.
//!
//! A puzzle whose search left that order is searched again, but only if it has multiple solutions.

use std::ops::ControlFlow;

use super::Solver;
use super::portfolio::{Portfolio, get_first_stage_limits};
use crate::grid::{Grid, Shape};
use crate::search::lanes::{SearchLimits, SolutionSink, Termination};
use crate::search::{Clues, Count, Outcome};
use crate::stop::Deadline;

impl Solver {
    /// `solution_limit` is 2 to prove uniqueness, and otherwise 1.
    pub(super) fn solve_one(&mut self, puzzle: Clues<'_>, solution_limit: u64) -> Outcome {
        if let Some(count) = self.count_with_lane_fallback(puzzle, solution_limit) {
            return to_outcome(count, || self.first_solutions.get_solution(Shape::CLASSIC, 0));
        }
        let mut outcomes = Vec::with_capacity(1);
        self.solve_batch(&[puzzle], solution_limit, &mut outcomes);
        outcomes.swap_remove(0)
    }

    /// Appends the outcome of each of `puzzles`, which must have one shape.
    pub(super) fn append_outcomes(
        &mut self,
        puzzles: &[Clues<'_>],
        solution_limit: u64,
        outcomes: &mut Vec<Outcome>,
    ) {
        if self.prefers_single_search(puzzles) {
            outcomes.extend(puzzles.iter().map(|&puzzle| self.solve_one(puzzle, solution_limit)));
        } else {
            self.solve_batch(puzzles, solution_limit, outcomes);
        }
    }

    fn solve_batch(
        &mut self,
        puzzles: &[Clues<'_>],
        solution_limit: u64,
        outcomes: &mut Vec<Outcome>,
    ) {
        let Self { portfolio, first_solutions, .. } = self;
        let (shape, start_index) = (puzzles[0].get_shape(), outcomes.len());
        let results = portfolio.run_lanes(
            puzzles,
            get_first_stage_limits(shape, solution_limit),
            SolutionSink::StoreFirst(first_solutions),
            &Deadline::default(),
        );
        let mut retry_indices = Vec::new();
        outcomes.extend(results.iter().enumerate().map(|(index, result)| {
            let get_solution = || first_solutions.get_solution(shape, index);
            match result.termination {
                Termination::Exhausted if result.solution_count == 0 => Outcome::None,
                Termination::Exhausted if solution_limit > 1 => Outcome::Unique(get_solution()),
                Termination::Exhausted => Outcome::Solved(get_solution()),
                Termination::LimitReached if result.is_first_canonical => {
                    to_outcome(Count::AtLeast(solution_limit), get_solution)
                }
                Termination::LimitReached => {
                    retry_indices.push(index);
                    Outcome::None
                }
                Termination::BudgetExhausted | Termination::Stopped(_) => {
                    let outcome = portfolio.solve_in_later_stages(puzzles[index], solution_limit);
                    if matches!(outcome, Outcome::Multiple(_) | Outcome::Solved(_)) {
                        retry_indices.push(index);
                    }
                    outcome
                }
            }
        }));

        let retry_puzzles: Vec<_> = retry_indices.iter().map(|&index| puzzles[index]).collect();
        for (index, solution) in
            retry_indices.into_iter().zip(self.find_canonical_solutions(&retry_puzzles))
        {
            let outcome = match solution {
                Some(grid) => Outcome::Solved(grid),
                None if results[index].termination == Termination::LimitReached => {
                    self.portfolio.solve_in_later_stages(puzzles[index], 1)
                }
                None => continue,
            };
            outcomes[start_index + index] = match outcome {
                Outcome::Solved(grid) => to_outcome(Count::AtLeast(solution_limit), || grid),
                timeout => timeout,
            };
        }
    }

    /// Returns the first solution in the canonical order of each of `puzzles`, if either search
    /// finds it within its budget.
    fn find_canonical_solutions(&mut self, puzzles: &[Clues<'_>]) -> Vec<Option<Grid>> {
        let Some(shape) = puzzles.first().map(|puzzle| puzzle.get_shape()) else {
            return Vec::new();
        };
        let sink = SolutionSink::StoreFirst(&mut self.first_solutions);
        let results =
            self.portfolio.run_lanes(puzzles, SearchLimits::CANONICAL, sink, &Deadline::default());
        let mut solutions: Vec<_> = (results.iter().enumerate())
            .map(|(index, result)| {
                (result.solution_count > 0).then(|| self.first_solutions.get_solution(shape, index))
            })
            .collect();
        for (solution, &puzzle) in solutions.iter_mut().zip(puzzles) {
            if solution.is_none()
                && let Some(Ok(Count::AtLeast(_))) = self.run_single_search(puzzle, 1)
            {
                *solution = Some(self.first_solutions.get_solution(shape, 0));
            }
        }
        solutions
    }
}

impl Portfolio {
    fn solve_in_later_stages(&mut self, puzzle: Clues<'_>, solution_limit: u64) -> Outcome {
        let mut first_solution = None;
        let count = self.run_later_stages(
            puzzle,
            solution_limit,
            &self.stop.start(),
            Some(&mut |grid| {
                first_solution.get_or_insert(grid);
                ControlFlow::Continue(())
            }),
        );
        to_outcome(count, || first_solution.expect("`count` is positive"))
    }
}

#[inline]
fn to_outcome(count: Count, get_first_solution: impl FnOnce() -> Grid) -> Outcome {
    match count {
        Count::Timeout(_, reason) => Outcome::Timeout(reason),
        Count::Exactly(0) => Outcome::None,
        Count::Exactly(_) => Outcome::Unique(get_first_solution()),
        Count::AtLeast(1) => Outcome::Solved(get_first_solution()),
        Count::AtLeast(_) => Outcome::Multiple(get_first_solution()),
    }
}
