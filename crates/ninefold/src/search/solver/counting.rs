//! Solution counting and enumeration.

use super::Solver;
use super::portfolio::{Portfolio, SolutionVisitor, get_first_stage_limits};
use crate::search::lanes::SolutionSink;
use crate::search::{Clues, Count};
use crate::stop::Deadline;

/// A puzzle that reaches this many solutions in a batch is counted again by itself, with all lanes
/// and its own deadline.
const BATCH_SOLUTION_LIMIT: u64 = 256;

/// The number of solutions from which the lanes count faster than the single search.
const SINGLE_SOLUTION_LIMIT: u64 = 4;

impl Solver {
    pub(super) fn count_one(&mut self, puzzle: Clues<'_>, solution_limit: u64) -> Count {
        match self.count_with_lane_fallback(puzzle, solution_limit.min(SINGLE_SOLUTION_LIMIT)) {
            Some(count)
                if matches!(count, Count::Exactly(_))
                    || count == Count::AtLeast(solution_limit) =>
            {
                count
            }
            _ => self.portfolio.count_solutions(puzzle, solution_limit),
        }
    }

    /// Appends the count of each of `puzzles`, which must have one shape.
    pub(super) fn append_counts(
        &mut self,
        puzzles: &[Clues<'_>],
        solution_limit: u64,
        counts: &mut Vec<Count>,
    ) {
        if self.prefers_single_search(puzzles) {
            counts.extend(puzzles.iter().map(|&puzzle| self.count_one(puzzle, solution_limit)));
        } else {
            self.portfolio.count_batch(puzzles, solution_limit, counts);
        }
    }
}

impl Portfolio {
    fn count_batch(&mut self, puzzles: &[Clues<'_>], solution_limit: u64, counts: &mut Vec<Count>) {
        let limits = get_first_stage_limits(
            puzzles[0].get_shape(),
            solution_limit.min(BATCH_SOLUTION_LIMIT),
        );
        let results = self.run_lanes(puzzles, limits, SolutionSink::Discard, &Deadline::default());
        counts.extend(puzzles.iter().zip(results).map(
            |(&puzzle, result)| match result.to_count() {
                Some(Count::AtLeast(solution_count)) if solution_count < solution_limit => {
                    self.count_solutions(puzzle, solution_limit)
                }
                Some(count) => count,
                None => self.run_later_stages(puzzle, solution_limit, &self.stop.start(), None),
            },
        ));
    }

    fn count_solutions(&mut self, puzzle: Clues<'_>, solution_limit: u64) -> Count {
        let deadline = self.stop.start();
        let result = self.run_lanes(
            &[puzzle],
            get_first_stage_limits(puzzle.get_shape(), solution_limit),
            SolutionSink::Discard,
            &deadline,
        )[0];
        result
            .to_count()
            .unwrap_or_else(|| self.run_later_stages(puzzle, solution_limit, &deadline, None))
    }

    /// Enumerates solutions. With one puzzle in the lanes, work stealing is deterministic, and so
    /// is the order.
    pub fn list_solutions(
        &mut self,
        puzzle: Clues<'_>,
        solution_limit: u64,
        visit: &mut SolutionVisitor<'_>,
    ) -> Count {
        let deadline = self.stop.start();
        // After `visit` has received a solution no other engine can take over, so the lanes get
        // only the puzzles that they are certain to finish.
        if matches!(puzzle, Clues::Digits(_)) && puzzle.get_shape().get_size() <= 9 {
            let mut limits = get_first_stage_limits(puzzle.get_shape(), solution_limit);
            limits.guess_budget[1] = u32::MAX;
            if let Some(count) =
                self.run_lanes(&[puzzle], limits, SolutionSink::Callback(visit), &deadline)[0]
                    .to_count()
            {
                return count;
            }
        }
        self.run_last_stage(puzzle, solution_limit, &deadline, visit)
    }
}
