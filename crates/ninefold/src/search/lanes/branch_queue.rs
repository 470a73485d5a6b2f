//! The queue in which stalled nodes wait for their branch cell.
//!
//! Selecting a cell costs as much as two sweeps, and in most rounds few lanes stall. So the stalled
//! nodes leave their lanes, and selection runs on full vectors of them.

use fearless_simd::prelude::*;

use super::branch_rules::BranchRule;
use super::branch_selector::BranchSelector;
use super::frame_arena::{FrameArena, FrameId, NodeContext};
use super::layout::{CellVectors, LANE_COUNT, Layout, iter_lanes};
use super::node_buffer::NodeBuffer;
use super::node_slot::NodeSlot;

pub struct BranchQueue {
    nodes: NodeBuffer,
    contexts: [NodeContext; LANE_COUNT],
    /// The lanes of `nodes` that are in use, which are the first ones.
    lane_mask: u32,
    /// The lanes of `nodes` that allow the symmetry of
    /// [`Branch::new`](super::branch::Branch::new).
    symmetry_mask: u32,
    /// The frames that have left the queue with a branch cell, and wait for a lane.
    pub ready_ids: Vec<FrameId>,
}

impl BranchQueue {
    pub const EMPTY: Self = Self {
        nodes: NodeBuffer::EMPTY,
        contexts: [NodeContext::create_root(0); _],
        lane_mask: 0,
        symmetry_mask: 0,
        ready_ids: Vec::new(),
    };

    pub fn clear(&mut self) {
        (self.lane_mask, self.symmetry_mask) = (0, 0);
        self.ready_ids.clear();
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.lane_mask == 0
    }

    #[inline(always)]
    pub fn is_full(&self) -> bool {
        self.lane_mask == u32::MAX
    }

    /// Appends the node in `source`. The queue must not be full.
    #[inline(always)]
    pub fn push<S: Simd, const SIZE: usize>(
        &mut self,
        simd: S,
        layout: Layout<SIZE>,
        source: &NodeSlot<'_, S, SIZE, LANE_COUNT>,
        context: NodeContext,
        allows_symmetry: bool,
    ) {
        let lane = self.lane_mask.trailing_ones() as usize % LANE_COUNT;
        self.nodes.get_slot(simd, layout, lane).copy_from_slot(source);
        self.contexts[lane] = context;
        self.lane_mask |= 1 << lane;
        self.symmetry_mask |= u32::from(allows_symmetry) << lane;
    }

    /// Turns each queued node into a ready frame. Overwrites `cells`.
    #[inline(always)]
    pub fn flush_nodes<S: Simd, const SIZE: usize>(
        &mut self,
        simd: S,
        layout: Layout<SIZE>,
        rule: BranchRule,
        selector: &mut BranchSelector,
        cells: &mut CellVectors,
        arena: &mut FrameArena,
    ) {
        self.nodes.copy_to_lanes(simd, layout, self.lane_mask, cells);
        let selection = selector.select_cells(simd, layout, self.lane_mask, rule, cells);
        for lane in iter_lanes(self.lane_mask) {
            let (mut slot, mut context) =
                (self.nodes.get_slot(simd, layout, lane), self.contexts[lane]);
            let branch = selection.create_branch(
                lane,
                &mut slot,
                self.symmetry_mask,
                &mut context.multiplicity,
            );
            let (id, chunks) = arena.allocate_frame(context, branch, layout.get_chunk_count());
            slot.copy_to_slice(chunks);
            self.ready_ids.push(id);
        }
        (self.lane_mask, self.symmetry_mask) = (0, 0);
    }
}
