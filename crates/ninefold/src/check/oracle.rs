//! Solution queries on modified puzzles under a work budget, and subset minimization built on them.
//!
//! A large grid with clues removed can be far harder than the original. The budget counts the
//! solver's operations instead of time, so a report is the same on every machine.

use std::ops::ControlFlow;

use crate::grid::{Cell, DigitSet, Grid, Pencil, Shape};
use crate::search::{self, Replacement, Solver, Stats};
use crate::stop::{Deadline, Stop, StopReason, Stopped};

/// The conflict budget of a query in the first, cheap pass.
pub const SMALL_CONFLICT_BUDGET: u64 = 100;

/// The conflict budget of a query in the last pass.
pub const LARGE_CONFLICT_BUDGET: u64 = 50_000;

/// The work budget of all queries about one puzzle. A unit of work takes about a nanosecond.
const TOTAL_WORK_BUDGET: u64 = 2_500_000_000;

/// The part of the work budget that probing may consume.
const PROBING_WORK_BUDGET: u64 = 2_000_000_000;

pub struct SolutionOracle<'a> {
    solver: &'a mut Solver,
    deadline: Deadline,
    remaining_work: u64,
    /// The limit that the latest undecided query reached.
    pub stop_reason: Option<StopReason>,
}

impl<'a> SolutionOracle<'a> {
    pub fn new(solver: &'a mut Solver, deadline: Deadline) -> Self {
        Self { solver, deadline, remaining_work: TOTAL_WORK_BUDGET, stop_reason: None }
    }

    /// Calls `run_queries` with half of the remaining work budget withheld.
    pub fn run_with_half_budget(&mut self, run_queries: impl FnOnce(&mut Self)) {
        let withheld_work = self.remaining_work / 2;
        self.remaining_work -= withheld_work;
        run_queries(self);
        self.remaining_work += withheld_work;
    }

    /// The replacements of one of `givens` that propagation does not refute, or `None` if the
    /// deadline is exceeded.
    pub fn probe_replacements(&mut self, givens: &Grid) -> Option<Vec<Replacement>> {
        let (replacements, work) =
            search::probe_replacements(givens, PROBING_WORK_BUDGET, &self.deadline)
                .inspect_err(|stopped| self.stop_reason = Some(stopped.get_reason()))
                .ok()?;
        self.remaining_work = self.remaining_work.saturating_sub(work.min(PROBING_WORK_BUDGET));
        Some(replacements)
    }

    /// Up to `limit` solutions, or `None` if `conflict_budget`, the work budget or the deadline is
    /// exceeded.
    pub fn list_solutions(
        &mut self,
        puzzle: &Pencil,
        limit: u64,
        conflict_budget: u64,
    ) -> Option<Vec<Grid>> {
        let affordable_conflicts = get_conflict_budget(puzzle.get_shape(), self.remaining_work);
        self.record_stop((affordable_conflicts == 0).then_some(StopReason::ConflictBudget))?;
        self.list_solutions_without_work_limit(
            puzzle,
            limit,
            conflict_budget.min(affordable_conflicts),
        )
    }

    /// Like [`list_solutions`](Self::list_solutions), but the query may exceed the work budget.
    pub fn list_solutions_without_work_limit(
        &mut self,
        puzzle: &Pencil,
        limit: u64,
        conflict_budget: u64,
    ) -> Option<Vec<Grid>> {
        self.check_deadline()?;
        let stop = self.deadline.get_remaining_stop();
        let conflict_budget = Some(conflict_budget.min(stop.conflict_budget.unwrap_or(u64::MAX)));
        let mut solutions = Vec::new();
        self.solver.take_stats();
        let count = self.solver.override_stop(Stop { conflict_budget, ..stop }, |solver| {
            solver.list_solutions(puzzle, limit, |grid| {
                solutions.push(grid);
                ControlFlow::Continue(())
            })
        });
        let work = estimate_work(puzzle, self.solver.take_stats());
        self.remaining_work = self.remaining_work.saturating_sub(work);
        self.record_stop(count.get_stop_reason()).map(|()| solutions)
    }

    /// The number of solutions up to `limit`, or `None` as for
    /// [`list_solutions`](Self::list_solutions).
    pub fn count_solutions(
        &mut self,
        puzzle: &Pencil,
        limit: u64,
        conflict_budget: u64,
    ) -> Option<u64> {
        let shape = puzzle.get_shape();
        let is_given_or_blank =
            |cell| puzzle.get(cell).len() == 1 || puzzle.get(cell) == shape.get_digits();
        if shape.get_size() > 9 || !shape.iter_cells().all(is_given_or_blank) {
            return self
                .list_solutions(puzzle, limit, conflict_budget)
                .map(|solutions| solutions.len() as u64);
        }
        // A grid of givens up to 9x9 is never hard, so the fastest solver needs no budget.
        self.check_deadline()?;
        let count = self.solver.count(puzzle, limit);
        self.record_stop(count.get_stop_reason()).map(|()| count.get_solution_count())
    }

    fn check_deadline(&mut self) -> Option<()> {
        self.record_stop(self.deadline.ensure_not_passed().err().map(Stopped::get_reason))
    }

    /// Stores `reason` and returns `None`, if there is a reason.
    fn record_stop(&mut self, reason: Option<StopReason>) -> Option<()> {
        self.stop_reason = reason.or(self.stop_reason);
        reason.is_none().then_some(())
    }
}

/// The number of conflicts that `work` allows in a grid of `shape`.
pub fn get_conflict_budget(shape: Shape, work: u64) -> u64 {
    work / get_conflict_work(shape)
}

/// The work of one conflict, which grows with the length of the constraints and of the trail.
fn get_conflict_work(shape: Shape) -> u64 {
    1200 * shape.get_size() as u64
}

/// The work of a search of `puzzle` that ended with `stats`. The weights are fitted to timings.
fn estimate_work(puzzle: &Pencil, stats: Stats) -> u64 {
    let (shape, allowed) = (puzzle.get_shape(), Pencil::allowed_by(&puzzle.to_grid()));
    let candidate_count: usize = allowed.as_candidates().iter().map(DigitSet::len).sum();
    let setup_work = 100 * candidate_count as u64;
    // A decision scans the unsolved cells.
    let decision_work = 2 * shape.cell_count() as u64;
    setup_work + stats.guesses * decision_work + stats.backtracks * get_conflict_work(shape)
}

/// Removes each range of `cells`, highest indices first, for which `predicate` returns `Some(true)`
/// on the remaining cells. `predicate` must be monotone, and hold for the initial `cells`.
///
/// Returns whether `predicate` decided every cell that remains. If so, `cells` is minimal.
pub fn minimize_subset(
    cells: &mut Vec<Cell>,
    mut predicate: impl FnMut(&[Cell]) -> Option<bool>,
) -> bool {
    let mut is_minimal = true;
    // Bisection finds k necessary cells among n in about k log n queries.
    let mut ranges = Vec::from_iter((!cells.is_empty()).then_some(0..cells.len()));
    while let Some(range) = ranges.pop() {
        let remaining_cells = [&cells[..range.start], &cells[range.end..]].concat();
        match predicate(&remaining_cells) {
            Some(true) => *cells = remaining_cells,
            result if range.len() == 1 => is_minimal &= result.is_some(),
            _ => {
                let middle = range.start.midpoint(range.end);
                ranges.extend([range.start..middle, middle..range.end]);
            }
        }
    }
    is_minimal
}

/// Returns `base` with the candidates of `cells` copied from `source`.
pub fn overlay_candidates(base: &Pencil, source: &Pencil, cells: &[Cell]) -> Pencil {
    let mut pencil = base.clone();
    for &cell in cells {
        pencil.set(cell, source.get(cell)).expect("`base` and `source` have the same shape");
    }
    pencil
}
