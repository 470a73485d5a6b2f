//! The lane scheduler. Each puzzle has a depth-first search, whose current node is in a lane or in
//! the [`BranchQueue`](super::BranchQueue). An idle lane takes a search from that queue, else the
//! next puzzle, else the stack of another lane (work stealing).

use fearless_simd::prelude::*;

use super::branch_rules::BranchRule;
use super::dispatch::outline_simd;
use super::frame_arena::{FrameId, NO_FRAME, NodeContext};
use super::layout::{LANE_COUNT, LaneBlock, Layout, iter_lanes};
use super::progress::Progress;
use super::strategy::Strategy;
use super::sweep::{LaneStatusMasks, run_sweeps};
use super::{BatchSearch, LaneEngine, SearchResult, SolutionSink, Termination};
use crate::search::Stats;
use crate::stop::Stopped;

/// The number of rounds between deadline checks.
const DEADLINE_CHECK_INTERVAL: u64 = 1024;

/// The state of one run over a batch. Each `u32` mask has one bit per lane.
pub struct Scheduler<'a, 'b, S, const SIZE: usize> {
    simd: S,
    layout: Layout<SIZE>,
    engine: &'a mut LaneEngine,
    search: &'a mut BatchSearch<'b>,
    progress: Progress,
    contexts: [NodeContext; LANE_COUNT],
    /// The lanes that hold a node.
    active_mask: u32,
    rule: BranchRule,
    stats: Stats,
}

impl<'a, 'b, S: Simd, const SIZE: usize> Scheduler<'a, 'b, S, SIZE> {
    #[inline(always)]
    pub fn run_batch(
        simd: S,
        layout: Layout<SIZE>,
        engine: &'a mut LaneEngine,
        search: &'a mut BatchSearch<'b>,
    ) -> Vec<SearchResult> {
        let mut scheduler = Self {
            simd,
            layout,
            engine,
            progress: Progress::new(search.puzzles.len()),
            search,
            contexts: [NodeContext::create_root(0); _],
            active_mask: 0,
            rule: BranchRule::PeerScore,
            stats: Stats::default(),
        };
        for round in 1u64.. {
            scheduler.refill_idle_lanes();
            if scheduler.active_mask == 0 {
                break;
            }
            scheduler.run_round();
            if round.is_multiple_of(DEADLINE_CHECK_INTERVAL)
                && let Err(Stopped(reason)) = scheduler.search.deadline.ensure_not_passed()
            {
                let results = &mut scheduler.progress.results;
                results.resize(scheduler.search.puzzles.len(), SearchResult::default());
                results
                    .iter_mut()
                    .for_each(|result| result.termination = Termination::Stopped(reason));
                break;
            }
        }
        *scheduler.search.stats += scheduler.stats;
        scheduler.progress.results
    }

    #[inline(always)]
    fn refill_idle_lanes(&mut self) {
        self.resume_ready_frames();
        let results = &mut self.progress.results;
        for (lane, &clues) in
            iter_lanes(!self.active_mask).zip(&self.search.puzzles[results.len()..])
        {
            self.engine.node_buffer.get_slot(self.simd, self.layout, lane).load_root(clues);
            self.contexts[lane] = NodeContext::create_root(results.len());
            results.push(SearchResult::default());
            self.active_mask |= 1 << lane;
        }
        while self.active_mask != u32::MAX {
            if self.search.limits.allows_reordering {
                self.steal_stacks();
            }
            if self.active_mask == u32::MAX || self.engine.branch_queue.is_empty() {
                break;
            }
            self.flush_branch_queue();
            self.resume_ready_frames();
        }
    }

    /// Returns the first idle lane, of which there must be one.
    #[inline(always)]
    fn find_idle_lane(&self) -> usize {
        self.active_mask.trailing_ones() as usize % LANE_COUNT
    }

    #[inline(always)]
    fn resume_ready_frames(&mut self) {
        while self.active_mask != u32::MAX
            && let Some(id) = self.engine.branch_queue.ready_ids.pop()
        {
            match self.progress.get_result_mut(self.engine.arena.get_context(id)).termination {
                Termination::Exhausted => self.resume_frame(self.find_idle_lane(), id),
                _ => self.engine.arena.free_stack(id),
            }
        }
    }

    /// Moves stacks to idle lanes, until all lanes are active or all stacks are empty.
    #[inline(always)]
    fn steal_stacks(&mut self) {
        for mut lane in iter_lanes(self.active_mask) {
            while self.contexts[lane].link != NO_FRAME {
                if self.active_mask == u32::MAX {
                    return;
                }
                let top = std::mem::replace(&mut self.contexts[lane].link, NO_FRAME);
                self.progress.get_result_mut(self.contexts[lane]).is_split = true;
                self.progress.record_reordering();
                lane = self.find_idle_lane();
                self.resume_frame(lane, top);
            }
        }
    }

    /// Loads the next child of frame `id` into `lane`.
    #[inline(always)]
    fn resume_frame(&mut self, lane: usize, id: FrameId) {
        let LaneEngine { node_buffer, arena, .. } = &mut *self.engine;
        let (context, cell, digit) = arena.take_next_child(id);
        let mut slot = node_buffer.get_slot(self.simd, self.layout, lane);
        slot.copy_from_slice(arena.get_chunks(id, self.layout.get_chunk_count()));
        *slot.get_cell_mut(cell) = digit;
        self.contexts[lane] = context;
        self.active_mask |= 1 << lane;
    }

    #[inline(always)]
    fn run_round(&mut self) {
        let (layout, active_mask) = (self.layout, self.active_mask);
        let started_count = self.progress.results.len();
        let strategy = Strategy::select_for_round(
            self.search,
            layout.get_shape(),
            self.stats,
            started_count,
            active_mask,
        );
        self.rule = strategy.rule;
        if strategy.max_changed_rows > 0 {
            self.progress.record_reordering();
        }
        let LaneStatusMasks { failed, solved, stalled, unchanged } = self.propagate_lanes(strategy);
        self.stats.backtracks += u64::from(failed.count_ones());
        self.stats.guesses += u64::from(stalled.count_ones());

        let terminated = self.record_solutions(solved) | self.record_guesses(stalled);
        self.discard_searches(terminated);

        let lists_solutions = matches!(self.search.sink, SolutionSink::Callback(_));
        let symmetry_mask =
            if layout.has_exact_checksum() && !lists_solutions { unchanged } else { 0 };
        let branching = stalled & self.active_mask;
        if branching.count_ones() >= strategy.min_in_lane_count {
            self.branch_in_lanes(branching, symmetry_mask);
        } else {
            self.enqueue_nodes(branching, symmetry_mask);
        }
        self.backtrack_lanes((failed | solved) & self.active_mask);
    }

    /// Propagates until some node is failed, solved or stalled.
    #[inline(always)]
    fn propagate_lanes(&mut self, strategy: Strategy) -> LaneStatusMasks {
        let LaneEngine { cells, node_buffer, .. } = &mut *self.engine;
        let (simd, layout, active_mask) = (self.simd, self.layout, self.active_mask);
        node_buffer.copy_to_lanes(simd, layout, active_mask, cells);
        let mut statuses = LaneStatusMasks::default();
        while statuses.failed | statuses.solved | statuses.stalled == 0 {
            for block in LaneBlock::iter_covering(simd, active_mask) {
                let cells = cells.get_block_mut(block);
                statuses |=
                    outline_simd!(simd, run_sweeps(block, layout, cells, active_mask, strategy));
            }
        }
        node_buffer.copy_from_lanes(simd, layout, active_mask, cells);
        statuses
    }

    /// Returns the lanes of `lane_mask` whose puzzle needs no more solutions.
    #[inline(always)]
    fn record_solutions(&mut self, lane_mask: u32) -> u32 {
        let (shape, mut terminated) = (self.layout.get_shape(), 0);
        for lane in iter_lanes(lane_mask) {
            let slot = self.engine.node_buffer.get_slot(self.simd, self.layout, lane);
            let is_done =
                self.progress.record_solution(self.search, shape, self.contexts[lane], slot);
            terminated |= u32::from(is_done) << lane;
        }
        terminated
    }

    /// Returns the lanes of `lane_mask` whose puzzle has exceeded its guess budget.
    #[inline(always)]
    fn record_guesses(&mut self, lane_mask: u32) -> u32 {
        let mut terminated = 0;
        for lane in iter_lanes(lane_mask) {
            let is_done = self.progress.record_guess(&self.search.limits, self.contexts[lane]);
            terminated |= u32::from(is_done) << lane;
        }
        terminated
    }

    /// Deactivates all lanes of the puzzles in `lane_mask`, and frees their stacks.
    /// [`resume_ready_frames`](Self::resume_ready_frames) drops their queued frames.
    #[inline(always)]
    fn discard_searches(&mut self, lane_mask: u32) {
        let mut discarded_mask = lane_mask;
        for lane in iter_lanes(lane_mask) {
            let context = self.contexts[lane];
            if self.progress.get_result_mut(context).is_split {
                for other_lane in iter_lanes(self.active_mask) {
                    discarded_mask |=
                        u32::from(self.contexts[other_lane].puzzle_index == context.puzzle_index)
                            << other_lane;
                }
            }
        }
        for lane in iter_lanes(discarded_mask) {
            self.engine.arena.free_stack(self.contexts[lane].link);
        }
        self.active_mask &= !discarded_mask;
    }

    /// Replaces each node in `lane_mask` with its first child, and pushes the others.
    #[inline(always)]
    fn branch_in_lanes(&mut self, lane_mask: u32, symmetry_mask: u32) {
        let LaneEngine { cells, node_buffer, branch_selector, arena, .. } = &mut *self.engine;
        let (simd, layout, rule) = (self.simd, self.layout, self.rule);
        let selection = branch_selector.select_cells(simd, layout, lane_mask, rule, cells);
        for lane in iter_lanes(lane_mask) {
            let (mut slot, mut context) =
                (node_buffer.get_slot(simd, layout, lane), self.contexts[lane]);
            let mut branch =
                selection.create_branch(lane, &mut slot, symmetry_mask, &mut context.multiplicity);
            let digit = branch.take_digit();
            if branch.get_remaining_digits() != 0 {
                let (id, chunks) = arena.allocate_frame(context, branch, layout.get_chunk_count());
                slot.copy_to_slice(chunks);
                context.link = id;
            }
            *slot.get_cell_mut(branch.get_cell()) = digit;
            self.contexts[lane] = context;
        }
    }

    /// Moves the nodes in `lane_mask` to the branch queue.
    #[inline(always)]
    fn enqueue_nodes(&mut self, lane_mask: u32, symmetry_mask: u32) {
        self.active_mask &= !lane_mask;
        for lane in iter_lanes(lane_mask) {
            let LaneEngine { node_buffer, branch_queue, .. } = &mut *self.engine;
            let slot = node_buffer.get_slot(self.simd, self.layout, lane);
            branch_queue.push(
                self.simd,
                self.layout,
                &slot,
                self.contexts[lane],
                symmetry_mask >> lane & 1 == 1,
            );
            if branch_queue.is_full() {
                self.flush_branch_queue();
            }
        }
    }

    #[inline(never)]
    fn flush_branch_queue(&mut self) {
        let LaneEngine { cells, branch_queue, branch_selector, arena, .. } = &mut *self.engine;
        let (simd, layout, rule) = (self.simd, self.layout, self.rule);
        outline_simd!(
            simd,
            branch_queue.flush_nodes(simd, layout, rule, branch_selector, cells, arena)
        );
    }

    /// Replaces each node in `lane_mask` with the next one of its search, if there is one.
    #[inline(always)]
    fn backtrack_lanes(&mut self, lane_mask: u32) {
        self.active_mask &= !lane_mask;
        // A mask avoids an unpredictable branch per lane.
        let mut resumable_mask = 0;
        for lane in iter_lanes(lane_mask) {
            resumable_mask |= u32::from(self.contexts[lane].link != NO_FRAME) << lane;
        }
        for lane in iter_lanes(resumable_mask) {
            self.resume_frame(lane, self.contexts[lane].link);
        }
    }
}
