//! The input and the output of the SIMD search.

use std::ops::ControlFlow;

use crate::grid::{Grid, Shape};
use crate::search::{Clues, Count, Stats};
use crate::stop::{Deadline, StopReason};

/// The parameters of one run over a batch.
pub struct BatchSearch<'a> {
    /// Not empty, and all of one shape.
    pub puzzles: &'a [Clues<'a>],
    pub limits: SearchLimits,
    pub sink: SolutionSink<'a>,
    /// When it expires, every result is [`Termination::Stopped`].
    pub deadline: &'a Deadline,
    pub stats: &'a mut Stats,
}

impl BatchSearch<'_> {
    pub fn get_shape(&self) -> Shape {
        self.puzzles[0].get_shape()
    }
}

/// The search limits for each puzzle.
#[derive(Clone, Copy)]
pub struct SearchLimits {
    /// The number of solutions at which the search ends.
    pub solution_limit: u64,
    /// The maximum number of guesses before the first solution, and between later solutions.
    pub guess_budget: [u32; 2],
    /// Whether the search may leave the canonical order, by work stealing or by branching before
    /// the fixed point.
    pub allows_reordering: bool,
}

impl SearchLimits {
    /// A short search for one solution in the canonical order. See
    /// [`SearchResult::is_first_canonical`].
    pub const CANONICAL: Self =
        Self { solution_limit: 1, guess_budget: [128; 2], allows_reordering: false };

    /// Returns limits that allow reordering, with the same `guess_budget` for every solution.
    pub fn with_reordering(solution_limit: u64, guess_budget: u32) -> Self {
        Self { solution_limit, guess_budget: [guess_budget; 2], allows_reordering: true }
    }
}

/// The destination of solutions, which are counted in any case.
pub enum SolutionSink<'a> {
    Discard,
    /// Stores each puzzle's first solution. If that one is not canonical, the search continues
    /// to a second, to determine whether the choice matters.
    StoreFirst(&'a mut FirstSolutionBuffer),
    Callback(&'a mut dyn FnMut(Grid) -> ControlFlow<()>),
}

/// Storage for one solution per puzzle of a batch.
#[derive(Default)]
pub struct FirstSolutionBuffer(Vec<[u8; 16]>);

impl FirstSolutionBuffer {
    #[inline]
    pub fn reserve_solutions(&mut self, shape: Shape, puzzle_count: usize) {
        self.0.resize(self.0.len().max(puzzle_count * get_stride(shape)), [0; 16]);
    }

    #[inline(always)]
    pub(super) fn get_buffer_mut(&mut self, shape: Shape, puzzle_index: usize) -> &mut [[u8; 16]] {
        &mut self.0[puzzle_index * get_stride(shape)..]
    }

    /// Overwrites the solution at index 0 with that of `puzzle_index` in `source`.
    pub fn copy_solution(&mut self, shape: Shape, source: &Self, puzzle_index: usize) {
        let stride = get_stride(shape);
        self.0[..stride].copy_from_slice(&source.0[puzzle_index * stride..][..stride]);
    }

    #[inline(always)]
    pub fn get_solution(&self, shape: Shape, puzzle_index: usize) -> Grid {
        Grid::from_values_unchecked(
            shape,
            &self.0[puzzle_index * get_stride(shape)..].as_flattened()[..shape.cell_count()],
        )
    }
}

#[inline(always)]
fn get_stride(shape: Shape) -> usize {
    shape.cell_count().div_ceil(16)
}

/// The result of the search of one puzzle.
#[derive(Clone, Copy, Default)]
pub struct SearchResult {
    pub solution_count: u64,
    pub termination: Termination,
    /// Whether the first solution is the one that [`SearchLimits::CANONICAL`] finds, which does
    /// not depend on the batch.
    pub is_first_canonical: bool,
    /// Whether work stealing has spread the search over several lanes.
    pub(super) is_split: bool,
    /// The guesses counted since the last solution.
    pub(super) guesses_since_solution: u32,
}

impl SearchResult {
    /// Returns the result of a search that was not started.
    pub fn from_termination(termination: Termination) -> Self {
        Self { termination, ..Self::default() }
    }

    /// Returns the solution count, or `None` if the guess budget was exhausted.
    pub fn to_count(self) -> Option<Count> {
        match self.termination {
            Termination::Exhausted => Some(Count::Exactly(self.solution_count)),
            Termination::LimitReached => Some(Count::AtLeast(self.solution_count)),
            Termination::Stopped(reason) => Some(Count::Timeout(self.solution_count, reason)),
            Termination::BudgetExhausted => None,
        }
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Termination {
    /// The whole search tree was explored. This is also the value while the search is running.
    #[default]
    Exhausted,
    /// The solution limit was reached, or the callback returned `Break`.
    LimitReached,
    /// The guess budget was exceeded.
    BudgetExhausted,
    /// The deadline expired.
    Stopped(StopReason),
}
