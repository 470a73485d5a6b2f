//! A lazy, cached count of a position's solutions.
//!
//! Most puzzles never need it, since a complete solution path proves uniqueness. On a large grid
//! the search can take far longer than all the steps, so it runs at most once.

use crate::grid::Position;
use crate::search::{Outcome, Solver};
use crate::stop::{Stop, Stopped};

/// The conflict limit of a bounded search times the grid's cell count: several seconds.
const CONFLICT_BUDGET: u64 = if cfg!(test) { 1 } else { 1 << 27 };

/// The largest grid size at which the search is always fast enough to need no budget.
const MAX_UNBOUNDED_SIZE: usize = 16;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SolutionCount {
    None,
    One,
    Multiple,
}

/// How the solution count is determined.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum UniquenessCheckMode {
    /// Skip the search: the caller guarantees one solution.
    Assumed,
    /// Search within only the caller's limits.
    Full,
    /// Apply `CONFLICT_BUDGET` if the caller set no timeout or conflict budget.
    /// Most steps are valid without the count.
    Bounded,
}

pub struct UniquenessOracle<'a> {
    pub position: &'a Position,
    solver: &'a mut Solver,
    /// The other limits of a bounded search, or `None` if the search is unbounded.
    bounded_search_stop: Option<&'a Stop>,
    solution_count: Option<Result<SolutionCount, Stopped>>,
    /// The solution count of the filled cells alone, ignoring explicit candidates.
    digit_solution_count: Option<Result<SolutionCount, Stopped>>,
}

impl<'a> UniquenessOracle<'a> {
    pub fn new(
        position: &'a Position,
        solver: &'a mut Solver,
        stop: &'a Stop,
        mode: UniquenessCheckMode,
    ) -> Self {
        let needs_budget = stop.timeout.is_none()
            && stop.conflict_budget.is_none()
            && position.get_shape().get_size() > MAX_UNBOUNDED_SIZE;
        let bounded_search_stop =
            (mode == UniquenessCheckMode::Bounded && needs_budget).then_some(stop);
        let solution_count =
            (mode == UniquenessCheckMode::Assumed).then_some(Ok(SolutionCount::One));
        Self { position, solver, bounded_search_stop, solution_count, digit_solution_count: None }
    }

    pub fn count_solutions(&mut self) -> Result<SolutionCount, Stopped> {
        let solution_count =
            self.solution_count.unwrap_or_else(|| self.search_solution_count(self.position));
        *self.solution_count.insert(solution_count)
    }

    /// Returns whether the filled cells alone have exactly one solution.
    pub fn has_unique_digit_solution(&mut self) -> Result<bool, Stopped> {
        let solution_count = match (self.position.get_candidates(), self.digit_solution_count) {
            (None, _) => self.count_solutions(),
            (_, Some(cached_count)) => cached_count,
            _ => self.search_solution_count(&self.position.digits().clone().into()),
        };
        Ok((*self.digit_solution_count.insert(solution_count))? == SolutionCount::One)
    }

    /// Solves `position`, which may differ from `self.position`, within the oracle's limits.
    pub fn solve(&mut self, position: &Position) -> Outcome {
        let Some(stop) = self.bounded_search_stop else { return self.solver.solve(position) };
        let conflict_budget = Some(CONFLICT_BUDGET / position.get_shape().cell_count() as u64);
        let stop = Stop { conflict_budget, ..stop.clone() };
        self.solver.override_stop(stop, |solver| solver.solve(&position.to_pencil()))
    }

    fn search_solution_count(&mut self, position: &Position) -> Result<SolutionCount, Stopped> {
        match self.solve(position) {
            Outcome::Timeout(reason) => Err(Stopped(reason)),
            Outcome::None => Ok(SolutionCount::None),
            Outcome::Unique(_) => Ok(SolutionCount::One),
            Outcome::Multiple(_) | Outcome::Solved(_) => Ok(SolutionCount::Multiple),
        }
    }
}
