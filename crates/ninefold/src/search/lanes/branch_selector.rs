//! Applies the [`branch_rules`](super::branch_rules) to one node per lane.

use std::hint::black_box;

use fearless_simd::prelude::*;

use super::branch::Branch;
use super::branch_rules::{
    BranchRule, CellClasses, PeerScorer, Summary, get_key_cell, select_by_mrv,
};
use super::dispatch::outline_simd;
use super::layout::{
    BlockCells, CellVectors, LANE_COUNT, LaneBlock, LaneValues, Layout, MAX_CELL_COUNT, Vector,
    VectorMemory, unroll,
};
use super::node_slot::NodeSlot;

/// The branch cells of up to one node per lane.
pub struct Selection {
    keys: LaneValues,
    /// The lanes whose unsolved cells are all bivalue.
    bivalue_mask: u32,
}

impl Selection {
    /// Returns the children of the node of `lane`, which is in `slot`. `symmetry_mask` has the
    /// lanes that allow the symmetry of [`Branch::new`].
    #[inline(always)]
    pub fn create_branch<S: Simd, const SIZE: usize>(
        &self,
        lane: usize,
        slot: &mut NodeSlot<'_, S, SIZE, LANE_COUNT>,
        symmetry_mask: u32,
        multiplicity: &mut u32,
    ) -> Branch {
        let cell = get_key_cell(self.keys[lane]);
        let is_symmetric = (self.bivalue_mask & symmetry_mask) >> lane & 1 == 1;
        Branch::new(cell, *slot.get_cell_mut(cell), is_symmetric, multiplicity)
    }
}

/// The working memory of the selection. `repr(C)` keeps every field aligned.
#[repr(C, align(64))]
pub struct BranchSelector {
    classes: CellClasses<LaneValues, MAX_CELL_COUNT>,
    /// For each band and column, the summary of the column as seen from that band.
    column_summaries: [Summary<LaneValues>; MAX_CELL_COUNT / 2],
}

impl BranchSelector {
    pub const EMPTY: Self = Self {
        classes: CellClasses::EMPTY,
        column_summaries: [Summary { in_any_cell: [0; _], in_small_cell: [0; _], critical: [0; _] };
            _],
    };

    /// Selects a cell for each node in `lane_mask`.
    #[inline(never)]
    pub fn select_cells<S: Simd, const SIZE: usize>(
        &mut self,
        simd: S,
        layout: Layout<SIZE>,
        lane_mask: u32,
        rule: BranchRule,
        cells: &mut CellVectors,
    ) -> Selection {
        outline_simd!(simd, self.run_selection(simd, layout, lane_mask, rule, cells))
    }

    #[inline(always)]
    fn run_selection<S: Simd, const SIZE: usize>(
        &mut self,
        simd: S,
        layout: Layout<SIZE>,
        lane_mask: u32,
        rule: BranchRule,
        cells: &mut CellVectors,
    ) -> Selection {
        let mut selection = Selection { keys: [0; _], bivalue_mask: 0 };
        for block in LaneBlock::iter_covering(simd, lane_mask) {
            let cells = cells.get_block_mut(block);
            let node_cells = &cells[..layout.get_shape().cell_count()];
            let (mut keys, mut is_bivalue) = (block.splat(0), S::mask16s::splat(simd, false));
            if rule == BranchRule::PeerScore {
                is_bivalue = self.classes.classify_cells::<S, Vector<S>>(simd, node_cells);
                keys = self.select_by_peer_score(block, layout, cells);
            }
            if lane_mask & block.to_lane_mask(keys.simd_eq(0)) != 0 {
                let mut cell_index = block.splat(u16::MAX);
                let mrv_keys;
                (mrv_keys, is_bivalue) = select_by_mrv(
                    simd,
                    node_cells,
                    #[inline(always)]
                    |_| {
                        cell_index += 1;
                        cell_index
                    },
                );
                keys = keys.simd_eq(0).select(mrv_keys, keys);
            }
            keys.store_slice(&mut selection.keys[block.get_first_lane()..][..Vector::<S>::LEN]);
            selection.bivalue_mask |= block.to_lane_mask(is_bivalue);
        }
        selection
    }

    /// Returns the key of each lane's branch cell, or 0 if the lane has no bivalue cell.
    #[inline(always)]
    fn select_by_peer_score<S: Simd, const SIZE: usize>(
        &mut self,
        block: LaneBlock<S>,
        layout: Layout<SIZE>,
        cells: &BlockCells,
    ) -> Vector<S> {
        let (shape, mut max_key) = (layout.get_shape(), block.splat(0));
        let mut scorer = PeerScorer::<S, Vector<S>, SIZE>::new(block.simd);
        for stack_index in 0..shape.get_box_height() {
            let stack = layout.get_stack(stack_index);
            scorer.summarize_chute(stack, cells, &self.classes);
            unroll!(line in stack.side => {
                unroll!(band_index in stack.side => {
                    let summary = scorer.summarize_line(stack, line, band_index);
                    let memory = &mut self.column_summaries
                        [band_index * shape.get_size() + stack_index * stack.side + line];
                    memory.in_any_cell.store_vector(summary.in_any_cell);
                    memory.in_small_cell.store_vector(summary.in_small_cell);
                    memory.critical.store_vector(summary.critical);
                });
            });
        }
        for band_index in 0..shape.get_box_width() {
            let band = layout.get_band(band_index);
            let columns = &self.column_summaries[band_index * shape.get_size()..];
            let first_cell = band.get_cell_index(0, 0, 0);
            scorer.summarize_chute(band, cells, &self.classes);
            // Without this barrier the compiler spills the loaded pairs to the stack.
            black_box(&raw const self.classes);
            let key = scorer.find_max_key(
                band,
                &self.classes,
                #[inline(always)]
                |box_index, offset| {
                    columns[box_index * band.segment_length + offset].map_masks(
                        #[inline(always)]
                        |values| block.load_vector(values),
                    )
                },
                #[inline(always)]
                |index| Some(block.splat((index - first_cell) as u16)),
            );
            max_key = max_key.max(key.simd_eq(0).select(key, key + first_cell as u16));
        }
        max_key
    }
}
