//! A sequential portfolio of two engines: the SIMD lanes and CDCL.
//!
//! The lanes make a decision 100 times faster than CDCL but learn no clauses: one conflict can cost
//! them billions of guesses where CDCL needs a few. The better engine for a puzzle cannot be
//! predicted, so they alternate with increasing budgets. Budgets count guesses and conflicts, never
//! time, so the engine that produces the result is deterministic.
//!
//! The caller's [`Stop::conflict_budget`] cannot bound the lanes, so with one only CDCL runs.

use std::ops::ControlFlow;

use fearless_simd::Level;

use crate::grid::{Grid, Shape};
use crate::search::lanes::{
    BatchSearch, LaneEngine, SearchLimits, SearchResult, SolutionSink, Termination,
};
use crate::search::{Clues, Count, Stats, cdcl};
use crate::stop::{Deadline, Stop, StopReason, Stopped};

pub type SolutionVisitor<'a> = dyn FnMut(Grid) -> ControlFlow<()> + 'a;

pub struct Portfolio {
    pub stop: Stop,
    pub stats: Stats,
    pub simd_level: Level,
    /// Allocated on first use, which costs more than solving a typical puzzle.
    pub lane_engine: Option<Box<LaneEngine>>,
}

/// Returns the limits of the first stage, which runs the lanes on a whole batch. The 9x9 budget
/// must cover the first descent of an empty grid in every lane, about 1,600 guesses.
pub fn get_first_stage_limits(shape: Shape, solution_limit: u64) -> SearchLimits {
    SearchLimits::with_reordering(solution_limit, if shape.get_size() <= 9 { 2048 } else { 512 })
}

/// Returns the CDCL conflict budget and the lanes' guess budget of each later stage. After the last
/// stage, CDCL runs with only the caller's budget.
fn get_later_stage_budgets(shape: Shape) -> &'static [(u64, u32)] {
    match shape.get_size() {
        ..=9 => &[(1 << 6, 1 << 20), (1 << 11, 1 << 28)],
        _ if LaneEngine::supports_shape(shape) => &[(1 << 4, 1 << 16)],
        _ => &[],
    }
}

impl Portfolio {
    /// Runs the lanes on `puzzles`, which must have one shape. If the shape is too large for the
    /// lanes or the caller set a conflict budget, every result is [`Termination::BudgetExhausted`].
    pub fn run_lanes<'a>(
        &'a mut self,
        puzzles: &'a [Clues<'a>],
        limits: SearchLimits,
        mut sink: SolutionSink<'a>,
        deadline: &'a Deadline,
    ) -> Vec<SearchResult> {
        let shape = puzzles[0].get_shape();
        if limits.solution_limit == 0
            || !LaneEngine::supports_shape(shape)
            || self.stop.conflict_budget.is_some()
        {
            return vec![
                SearchResult::from_termination(if limits.solution_limit == 0 {
                    Termination::LimitReached
                } else {
                    Termination::BudgetExhausted
                });
                puzzles.len()
            ];
        }
        if let SolutionSink::StoreFirst(first_solutions) = &mut sink {
            first_solutions.reserve_solutions(shape, puzzles.len());
        }
        self.lane_engine.get_or_insert_with(LaneEngine::new).run_batch(
            self.simd_level,
            &mut BatchSearch { puzzles, limits, sink, deadline, stats: &mut self.stats },
        )
    }

    /// Counts the solutions of a puzzle that exhausted the first stage's budget. Each stage starts
    /// from scratch, so `visit` may receive a solution more than once.
    pub fn run_later_stages(
        &mut self,
        puzzle: Clues<'_>,
        solution_limit: u64,
        deadline: &Deadline,
        mut visit: Option<&mut SolutionVisitor<'_>>,
    ) -> Count {
        let discard: &mut SolutionVisitor<'_> = &mut |_| ControlFlow::Continue(());
        let stage_budgets = match self.stop.conflict_budget {
            Some(_) => &[],
            None => get_later_stage_budgets(puzzle.get_shape()),
        };
        for &(conflict_budget, guess_budget) in stage_budgets {
            let count = self.run_cdcl(
                puzzle,
                solution_limit,
                conflict_budget,
                deadline,
                visit.as_deref_mut().unwrap_or(discard),
            );
            if count.get_stop_reason() != Some(StopReason::ConflictBudget) {
                return count;
            }
            if let Err(Stopped(reason)) = deadline.ensure_not_passed() {
                return Count::Timeout(count.get_solution_count(), reason);
            }
            let sink = visit
                .as_mut()
                .map_or(SolutionSink::Discard, |visit| SolutionSink::Callback(*visit));
            if let Some(count) = self.run_lanes(
                &[puzzle],
                SearchLimits::with_reordering(solution_limit, guess_budget),
                sink,
                deadline,
            )[0]
            .to_count()
            {
                return count;
            }
        }
        self.run_last_stage(puzzle, solution_limit, deadline, visit.unwrap_or(discard))
    }

    /// Runs CDCL within the caller's conflict budget, if there is one.
    pub fn run_last_stage(
        &mut self,
        puzzle: Clues<'_>,
        solution_limit: u64,
        deadline: &Deadline,
        visit: &mut SolutionVisitor<'_>,
    ) -> Count {
        let conflict_budget = self.stop.conflict_budget.unwrap_or(u64::MAX);
        self.run_cdcl(puzzle, solution_limit, conflict_budget, deadline, visit)
    }

    /// Runs CDCL. Returns [`Count::Timeout`] if `deadline` expires or `conflict_budget` is
    /// exceeded.
    fn run_cdcl(
        &mut self,
        puzzle: Clues<'_>,
        solution_limit: u64,
        conflict_budget: u64,
        deadline: &Deadline,
        visit: &mut SolutionVisitor<'_>,
    ) -> Count {
        if solution_limit == 0 {
            return Count::AtLeast(0);
        }
        let (mut solution_count, mut is_limit_reached) = (0, false);
        let search_result = cdcl::search_solutions(
            &puzzle.to_pencil(),
            conflict_budget,
            deadline,
            &mut self.stats,
            &mut |grid| {
                solution_count += 1;
                is_limit_reached = visit(grid).is_break() || solution_count >= solution_limit;
                if is_limit_reached { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            },
        );
        match search_result {
            Err(Stopped(reason)) => Count::Timeout(solution_count, reason),
            Ok(()) if is_limit_reached => Count::AtLeast(solution_count),
            Ok(()) => Count::Exactly(solution_count),
        }
    }
}
