//! Depth-first search of one 9x9 puzzle, a [`Node`] at a time. For one easy puzzle it is several
//! times faster than the lanes, of which all but one would be idle.

use fearless_simd::prelude::*;
use fearless_simd::{Fallback, Level};

use super::branch::Branch;
use super::dispatch::{dispatch_simd, outline_simd};
use super::single_node::{CELL_COUNT, Node, NodeStatus};
use super::{FirstSolutionBuffer, SearchLimits};
use crate::grid::{DigitSet, Pencil, Shape};
use crate::search::{Clues, Count, Stats};

/// A puzzle with more failures is searched faster by the lanes.
const MAX_FAILURE_COUNT: u64 = 8;

#[derive(Clone, Copy)]
struct Frame {
    node: Node,
    branch: Branch,
    /// See [`Branch::new`].
    multiplicity: u32,
}

/// The parameters and the statistics of one search.
struct Run<'a> {
    clues: Clues<'a>,
    solution_limit: u64,
    first_solution: &'a mut [[u8; 16]],
    stats: Stats,
}

/// A search that exceeded its budget of failures or guesses.
pub struct UnfinishedSearch {
    pub solution_count: u64,
    depth: usize,
}

/// The working memory of the search, reused across calls.
pub struct SingleSearch {
    /// The current node, above its ancestors that have unexplored children. Never shrinks.
    stack: Vec<Frame>,
}

impl SingleSearch {
    pub fn new() -> Self {
        Self {
            stack: vec![Frame { node: Node::EMPTY, branch: Branch::default(), multiplicity: 1 }],
        }
    }

    /// Searches the 9x9 puzzle `clues` in the canonical order, up to `solution_limit` solutions,
    /// which must be positive. Stores the first at index 0 of `first_solutions`.
    #[inline]
    pub fn search_puzzle(
        &mut self,
        simd_level: Level,
        clues: Clues<'_>,
        solution_limit: u64,
        first_solutions: &mut FirstSolutionBuffer,
        stats: &mut Stats,
    ) -> Result<Count, UnfinishedSearch> {
        first_solutions.reserve_solutions(Shape::CLASSIC, 1);
        let first_solution = first_solutions.get_buffer_mut(Shape::CLASSIC, 0);
        let mut run = Run { clues, solution_limit, first_solution, stats: Stats::default() };
        let result = dispatch_simd!(
            simd_level,
            simd => outline_simd!(simd, self.run_kernel(simd, &mut run)),
            else self.run_kernel(Fallback::new(), &mut run)
        );
        *stats += run.stats;
        result
    }

    /// Returns disjoint puzzles that have the solutions that the last run has not counted, each
    /// with its multiplicity.
    pub fn iter_open_nodes(
        &self,
        unfinished: &UnfinishedSearch,
    ) -> impl Iterator<Item = (Pencil, u32)> {
        self.stack[..=unfinished.depth].iter().map(|Frame { node, branch, multiplicity }| {
            let get_digits = |cell| {
                let is_branch_cell = cell == branch.get_cell();
                let digits = if is_branch_cell {
                    branch.get_remaining_digits()
                } else {
                    node.get_digits(cell)
                };
                DigitSet::from_bits(digits.into())
            };
            let candidates = (0..CELL_COUNT).map(get_digits).collect();
            let pencil = Pencil::from_candidates(Shape::CLASSIC, candidates)
                .expect("a node has 81 masks of 9 bits");
            (pencil, *multiplicity)
        })
    }

    #[inline(always)]
    fn run_kernel<S: Simd>(
        &mut self,
        simd: S,
        run: &mut Run<'_>,
    ) -> Result<Count, UnfinishedSearch> {
        let Run { clues, solution_limit, ref mut first_solution, ref mut stats } = *run;
        self.stack[0].node.load_root(simd, clues);
        self.stack[0].multiplicity = 1;
        let (mut depth, mut solution_count) = (0, 0);
        loop {
            let Frame { node, branch, multiplicity } = &mut self.stack[depth];
            let status = node.propagate_to_fixed_point(simd);
            match status {
                NodeStatus::Failed => stats.backtracks += 1,
                NodeStatus::Solved => {
                    if solution_count == 0 {
                        node.write_solution(simd, first_solution);
                    }
                    solution_count += u64::from(*multiplicity);
                    if solution_count >= solution_limit {
                        return Ok(Count::AtLeast(solution_limit));
                    }
                }
                NodeStatus::Stalled => {
                    let (cell, is_bivalue) = node.select_branch_cell(simd);
                    *branch = Branch::new(cell, node.get_digits(cell), is_bivalue, multiplicity);
                    stats.guesses += 1;
                    if stats.backtracks > MAX_FAILURE_COUNT
                        || stats.guesses > SearchLimits::CANONICAL.guess_budget[0].into()
                    {
                        return Err(UnfinishedSearch { solution_count, depth });
                    }
                }
            }
            if status != NodeStatus::Stalled {
                let Some(parent_depth) = depth.checked_sub(1) else {
                    return Ok(Count::Exactly(solution_count));
                };
                depth = parent_depth;
            }
            depth = self.load_next_child(simd, depth);
        }
    }

    /// Loads the next child of the frame at `depth`, and returns its depth. The last child replaces
    /// its parent.
    #[inline(always)]
    fn load_next_child<S: Simd>(&mut self, simd: S, mut depth: usize) -> usize {
        let branch = &mut self.stack[depth].branch;
        let (cell, digit) = (branch.get_cell(), branch.take_digit());
        if branch.get_remaining_digits() != 0 {
            depth += 1;
            if depth == self.stack.len() {
                self.stack.extend_from_within(depth - 1..);
            }
            let (ancestors, rest) = self.stack.split_at_mut(depth);
            let (parent, child) = (&ancestors[depth - 1], &mut rest[0]);
            child.node.copy_from(simd, &parent.node);
            child.multiplicity = parent.multiplicity;
        }
        self.stack[depth].node.set_digits(simd, cell, digit);
        depth
    }
}
