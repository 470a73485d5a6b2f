//! The low-latency path for one 9x9 puzzle.

use super::Solver;
use super::portfolio::get_first_stage_limits;
use crate::grid::Shape;
use crate::search::lanes::{FirstSolutionBuffer, SolutionSink, UnfinishedSearch};
use crate::search::{Clues, Count};
use crate::stop::Deadline;

/// A batch of at most this many puzzles is faster one puzzle at a time.
const MAX_SERIAL_BATCH_SIZE: usize = 6;

impl Solver {
    /// Whether `puzzles`, which must have one shape, should each try
    /// [`count_with_lane_fallback`](Self::count_with_lane_fallback).
    #[inline]
    pub(super) fn prefers_single_search(&self, puzzles: &[Clues<'_>]) -> bool {
        puzzles.len() <= MAX_SERIAL_BATCH_SIZE
            && puzzles[0].get_shape() == Shape::CLASSIC
            && self.portfolio.stop.conflict_budget.is_none()
    }

    /// Counts solutions up to `solution_limit`, and stores the canonical one at index 0 of
    /// `first_solutions`. Returns `None` if the general search must decide.
    #[inline]
    pub(super) fn count_with_lane_fallback(
        &mut self,
        puzzle: Clues<'_>,
        solution_limit: u64,
    ) -> Option<Count> {
        match self.run_single_search(puzzle, solution_limit)? {
            Ok(count) => Some(count),
            Err(unfinished) => self.finish_in_lanes(&unfinished, solution_limit),
        }
    }

    /// Runs the single search alone, if it applies.
    #[inline]
    pub(super) fn run_single_search(
        &mut self,
        puzzle: Clues<'_>,
        solution_limit: u64,
    ) -> Option<Result<Count, UnfinishedSearch>> {
        (solution_limit > 0 && self.prefers_single_search(&[puzzle])).then(|| {
            let Self { portfolio, single_search, first_solutions } = self;
            single_search.search_puzzle(
                portfolio.simd_level,
                puzzle,
                solution_limit,
                first_solutions,
                &mut portfolio.stats,
            )
        })
    }

    /// Searches the open nodes of `unfinished` as a batch. That loses the canonical order, so it
    /// cannot decide a puzzle with multiple solutions unless the first is already stored.
    #[cold]
    fn finish_in_lanes(
        &mut self,
        unfinished: &UnfinishedSearch,
        solution_limit: u64,
    ) -> Option<Count> {
        let (pencils, multiplicities): (Vec<_>, Vec<_>) =
            self.single_search.iter_open_nodes(unfinished).unzip();
        let puzzles: Vec<_> = pencils.iter().map(Clues::Candidates).collect();
        let (mut solutions, mut solution_count) =
            (FirstSolutionBuffer::default(), unfinished.solution_count);
        // The open nodes share the budget, since the general search may repeat their work.
        let mut limits = get_first_stage_limits(Shape::CLASSIC, 2);
        limits.guess_budget = limits.guess_budget.map(|budget| budget / puzzles.len() as u32);
        let results = self.portfolio.run_lanes(
            &puzzles,
            limits,
            SolutionSink::StoreFirst(&mut solutions),
            &Deadline::default(),
        );
        let (has_canonical_solution, mut is_exact) = (solution_count > 0, true);
        for (index, (result, multiplicity)) in results.iter().zip(multiplicities).enumerate() {
            if solution_count == 0 && result.solution_count > 0 {
                self.first_solutions.copy_solution(Shape::CLASSIC, &solutions, index);
            }
            solution_count += result.solution_count * u64::from(multiplicity);
            is_exact &= matches!(result.to_count(), Some(Count::Exactly(_)));
        }
        if !has_canonical_solution && (!is_exact || solution_count > 1) {
            None
        } else if solution_count >= solution_limit {
            Some(Count::AtLeast(solution_limit))
        } else {
            is_exact.then_some(Count::Exactly(solution_count))
        }
    }
}
