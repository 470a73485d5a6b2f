//! The result of each puzzle of a run, updated as its nodes branch and are solved.

use fearless_simd::prelude::*;

use super::frame_arena::NodeContext;
use super::layout::LANE_COUNT;
use super::node_slot::NodeSlot;
use super::{
    BatchSearch, FirstSolutionBuffer, SearchLimits, SearchResult, SolutionSink, Termination,
};
use crate::grid::Shape;

pub struct Progress {
    /// One result per started puzzle.
    pub results: Vec<SearchResult>,
    /// The searches of the puzzles from this index have kept the canonical order.
    first_canonical_index: usize,
    /// The solution being passed to [`SolutionSink::Callback`].
    callback_buffer: FirstSolutionBuffer,
}

impl Progress {
    pub fn new(puzzle_count: usize) -> Self {
        Self {
            results: Vec::with_capacity(puzzle_count),
            first_canonical_index: 0,
            callback_buffer: FirstSolutionBuffer::default(),
        }
    }

    #[inline(always)]
    pub fn get_result_mut(&mut self, context: NodeContext) -> &mut SearchResult {
        &mut self.results[context.puzzle_index as usize]
    }

    /// Records that the running searches may have left the canonical order.
    #[inline(always)]
    pub fn record_reordering(&mut self) {
        self.first_canonical_index = self.results.len();
    }

    /// Counts a guess, and returns whether its puzzle has exceeded its guess budget.
    #[inline(always)]
    pub fn record_guess(&mut self, limits: &SearchLimits, context: NodeContext) -> bool {
        let result = self.get_result_mut(context);
        result.guesses_since_solution = result.guesses_since_solution.saturating_add(1);
        let is_over_budget = result.guesses_since_solution
            > limits.guess_budget[usize::from(result.solution_count > 0)];
        if is_over_budget && result.termination == Termination::Exhausted {
            result.termination = Termination::BudgetExhausted;
        }
        is_over_budget
    }

    /// Records the solution in `slot`, and returns whether its puzzle needs no more solutions.
    #[inline(always)]
    pub fn record_solution<S: Simd, const SIZE: usize>(
        &mut self,
        search: &mut BatchSearch<'_>,
        shape: Shape,
        context: NodeContext,
        slot: NodeSlot<'_, S, SIZE, LANE_COUNT>,
    ) -> bool {
        let puzzle_index = context.puzzle_index as usize;
        let result = &mut self.results[puzzle_index];
        if result.termination != Termination::Exhausted {
            return false;
        }
        let mut solution_limit = search.limits.solution_limit;
        match &mut search.sink {
            SolutionSink::StoreFirst(first_solutions) if result.solution_count == 0 => {
                slot.write_solution(first_solutions.get_buffer_mut(shape, puzzle_index));
                result.is_first_canonical = puzzle_index >= self.first_canonical_index
                    && result.guesses_since_solution <= SearchLimits::CANONICAL.guess_budget[0];
                if !result.is_first_canonical {
                    solution_limit = solution_limit.max(2);
                }
            }
            SolutionSink::Callback(visit) => {
                self.callback_buffer.reserve_solutions(shape, 1);
                slot.write_solution(self.callback_buffer.get_buffer_mut(shape, 0));
                if visit(self.callback_buffer.get_solution(shape, 0)).is_break() {
                    solution_limit = result.solution_count + 1;
                }
            }
            _ => {}
        }
        result.solution_count =
            solution_limit.min(result.solution_count + u64::from(context.multiplicity));
        result.guesses_since_solution = 0;
        let is_limit_reached = result.solution_count == solution_limit;
        result.termination =
            if is_limit_reached { Termination::LimitReached } else { Termination::Exhausted };
        is_limit_reached
    }
}
