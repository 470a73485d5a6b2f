//! SIMD depth-first search with one search node per vector lane, for grids up to 16x16.
//!
//! Other fast solvers spread one puzzle across a vector, so shuffle latency and branch
//! mispredictions limit them. This one uses a structure-of-arrays layout: a vector holds the same
//! cell of 32 nodes, as 16-bit candidate masks:
//!
//! ```text
//!          lane 0     lane 1          lane 31
//! r1c1   [ 000010110  100000000  ...  000000001 ]
//! r1c2   [ 011000000  000110000  ...  001100100 ]
//!  ...
//! ```
//!
//! A house is then a subset of the vectors, and constraint propagation is branchless AND, OR and
//! NOT. Each round propagates and classifies all nodes ([`sweep`]). The [`scheduler`] then branches
//! the stalled nodes and replaces the finished ones, through the [`node_buffer`].
//!
//! [`single_search`] is a second layout, for one 9x9 puzzle. It shares the [`propagation`] and the
//! [`branch_rules`].
//!
//! Invariant: a node that has a solution reaches the same fixed point in both layouts, and its
//! branch cell depends on that alone. So unless the [`strategy`] or work stealing reorders a
//! search, it finds solutions in one *canonical order*.

mod batch_search;
mod branch;
mod branch_queue;
mod branch_rules;
mod branch_selector;
mod dispatch;
mod frame_arena;
mod layout;
mod node_buffer;
mod node_slot;
mod progress;
mod propagation;
mod scheduler;
mod single_node;
mod single_search;
mod strategy;
mod sweep;

use fearless_simd::{Fallback, Level, Simd};

pub(super) use self::batch_search::{
    BatchSearch, FirstSolutionBuffer, SearchLimits, SearchResult, SolutionSink, Termination,
};
use self::branch_queue::BranchQueue;
use self::branch_selector::BranchSelector;
use self::dispatch::{dispatch_simd, outline_simd};
use self::frame_arena::FrameArena;
use self::layout::{CellVectors, Layout, MAX_SIZE};
use self::node_buffer::NodeBuffer;
use self::scheduler::Scheduler;
pub(super) use self::single_search::{SingleSearch, UnfinishedSearch};
use crate::grid::Shape;

/// The working memory of the SIMD search, reused across batches.
pub(super) struct LaneEngine {
    cells: CellVectors,
    node_buffer: NodeBuffer,
    branch_queue: BranchQueue,
    branch_selector: BranchSelector,
    arena: FrameArena,
}

impl LaneEngine {
    pub fn new() -> Box<Self> {
        Box::new(Self {
            cells: CellVectors::ZERO,
            node_buffer: NodeBuffer::EMPTY,
            branch_queue: BranchQueue::EMPTY,
            branch_selector: BranchSelector::EMPTY,
            arena: FrameArena::EMPTY,
        })
    }

    /// Whether the candidate mask of a cell of `shape` fits in a 16-bit lane.
    pub fn supports_shape(shape: Shape) -> bool {
        shape.get_size() <= MAX_SIZE
    }

    /// Searches each of `search.puzzles`, and returns one result per puzzle.
    pub fn run_batch(
        &mut self,
        simd_level: Level,
        search: &mut BatchSearch<'_>,
    ) -> Vec<SearchResult> {
        // A run that was stopped, or whose callback panicked, leaves nodes behind.
        self.arena.clear();
        self.branch_queue.clear();
        let shape = search.get_shape();
        dispatch_simd!(
            simd_level,
            simd => match shape.get_size() {
                _ if !shape.is_default_shape() => self.run_kernel::<_, 0>(simd, search),
                9 => self.run_kernel::<_, 9>(simd, search),
                6 => self.run_kernel::<_, 6>(simd, search),
                16 => self.run_kernel::<_, 16>(simd, search),
                _ => self.run_kernel::<_, 0>(simd, search),
            },
            else self.run_kernel::<_, 0>(Fallback::new(), search)
        )
    }

    fn run_kernel<S: Simd, const SIZE: usize>(
        &mut self,
        simd: S,
        search: &mut BatchSearch<'_>,
    ) -> Vec<SearchResult> {
        let layout = Layout::<SIZE>(search.get_shape());
        outline_simd!(simd, Scheduler::run_batch(simd, layout, self, search))
    }
}
