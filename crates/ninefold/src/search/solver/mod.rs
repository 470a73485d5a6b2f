//! The public entry point to search. It selects the engine.

mod counting;
mod portfolio;
mod single_puzzle;
mod solving;

use std::fmt;
use std::ops::ControlFlow;

use self::portfolio::Portfolio;
use super::lanes::{FirstSolutionBuffer, SingleSearch};
use super::{Clues, Count, InstructionSet, Outcome, Puzzle, Stats};
use crate::grid::Grid;
use crate::stop::Stop;

/// The maximum number of puzzles per engine run, chosen so that the working set fits in cache.
const CHUNK_SIZE: usize = 4096;

/// Solves puzzles of any shape, and counts their solutions, on one thread. Reuse a `Solver` across
/// calls: it keeps its buffers.
///
/// A result depends only on its puzzle, not on the CPU or on the rest of the batch.
///
/// ```
/// use ninefold::search::Count;
/// use ninefold::{Grid, Outcome, Shape, Solver};
///
/// let mut solver = Solver::new();
/// let empty = Grid::empty(Shape::new(2, 2)?);
/// assert!(matches!(solver.solve(&empty), Outcome::Multiple(grid) if grid.is_full()));
/// assert_eq!(solver.count(&empty, 1000), Count::Exactly(288));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Solver {
    portfolio: Portfolio,
    single_search: SingleSearch,
    first_solutions: FirstSolutionBuffer,
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver")
            .field("stop", &self.portfolio.stop)
            .field("stats", &self.portfolio.stats)
            .finish_non_exhaustive()
    }
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}

impl Solver {
    /// Creates a solver with no timeout, using the widest instruction set that the CPU and
    /// `NINEFOLD_SIMD` allow.
    pub fn new() -> Self {
        let simd_level = InstructionSet::default().detect_level();
        let portfolio = Portfolio {
            stop: Stop::default(),
            stats: Stats::default(),
            simd_level,
            lane_engine: None,
        };
        Self {
            portfolio,
            single_search: SingleSearch::new(),
            first_solutions: FirstSolutionBuffer::default(),
        }
    }

    /// Applies `stop` to each puzzle. A timeout does not interrupt the first SIMD stage, which
    /// takes about a millisecond.
    #[must_use]
    pub fn with_stop(mut self, stop: Stop) -> Self {
        self.set_stop(stop);
        self
    }

    /// The in-place form of [`with_stop`](Self::with_stop).
    pub fn set_stop(&mut self, stop: Stop) {
        self.portfolio.stop = stop;
    }

    /// Calls `search` with `stop` in place of the solver's own.
    pub(crate) fn override_stop<T>(
        &mut self,
        stop: Stop,
        search: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let original_stop = std::mem::replace(&mut self.portfolio.stop, stop);
        let result = search(self);
        self.portfolio.stop = original_stop;
        result
    }

    /// Limits the SIMD width to `instructions`.
    #[must_use]
    pub fn with_instructions(mut self, instructions: InstructionSet) -> Self {
        self.portfolio.simd_level = instructions.detect_level();
        self
    }

    /// Returns the statistics since the last call, and resets them. They depend on the batching,
    /// because lanes steal work from each other.
    pub fn take_stats(&mut self) -> Stats {
        std::mem::take(&mut self.portfolio.stats)
    }

    /// Finds a solution and determines whether it is unique.
    pub fn solve(&mut self, puzzle: &impl Puzzle) -> Outcome {
        self.solve_one(puzzle.as_clues(), 2)
    }

    /// Finds the same solution as [`solve`](Self::solve), without the uniqueness check.
    pub fn find_first(&mut self, puzzle: &impl Puzzle) -> Outcome {
        self.solve_one(puzzle.as_clues(), 1)
    }

    /// Counts solutions, up to `limit`.
    pub fn count(&mut self, puzzle: &impl Puzzle, limit: u64) -> Count {
        self.count_one(puzzle.as_clues(), limit)
    }

    /// Calls `visit` with each solution, until `limit` is reached or `visit` returns `Break`.
    pub fn list_solutions(
        &mut self,
        puzzle: &impl Puzzle,
        limit: u64,
        mut visit: impl FnMut(Grid) -> ControlFlow<()>,
    ) -> Count {
        self.portfolio.list_solutions(puzzle.as_clues(), limit, &mut visit)
    }

    /// [`solve`](Self::solve) for a batch, which is many times faster than one call per puzzle.
    pub fn solve_all(&mut self, puzzles: impl IntoIterator<Item: Puzzle>) -> Vec<Outcome> {
        process_by_shape(puzzles, |batch, outcomes| self.append_outcomes(batch, 2, outcomes))
    }

    /// [`find_first`](Self::find_first) for a batch.
    pub fn find_first_all(&mut self, puzzles: impl IntoIterator<Item: Puzzle>) -> Vec<Outcome> {
        process_by_shape(puzzles, |batch, outcomes| self.append_outcomes(batch, 1, outcomes))
    }

    /// [`count`](Self::count) for a batch. A `limit` of 1 is the fastest satisfiability test.
    pub fn count_all(
        &mut self,
        puzzles: impl IntoIterator<Item: Puzzle>,
        limit: u64,
    ) -> Vec<Count> {
        process_by_shape(puzzles, |batch, counts| self.append_counts(batch, limit, counts))
    }
}

/// Calls `append_results` on each run of consecutive puzzles of one shape. It must append one
/// result per puzzle.
fn process_by_shape<T>(
    puzzles: impl IntoIterator<Item: Puzzle>,
    mut append_results: impl FnMut(&[Clues<'_>], &mut Vec<T>),
) -> Vec<T> {
    let puzzles: Vec<_> = puzzles.into_iter().collect();
    let mut results = Vec::with_capacity(puzzles.len());
    for chunk in puzzles.chunks(CHUNK_SIZE) {
        let clues: Vec<Clues<'_>> = chunk.iter().map(Puzzle::as_clues).collect();
        clues
            .chunk_by(|left, right| left.get_shape() == right.get_shape())
            .for_each(|batch| append_results(batch, &mut results));
    }
    results
}
