//! The transposition buffer through which nodes enter and leave the lanes.
//!
//! In the lanes, copying a node takes one move per cell. The buffer stores the same nodes
//! transposed, eight cells per chunk, so copying a 9x9 node takes 11 moves.
#![allow(
    clippy::needless_range_loop,
    reason = "with iterator adaptors, speed would depend on the user's LTO setting"
)]

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u16x8};

use super::layout::{
    BlockCells, CHUNK_LENGTH, CellVectors, Chunk, LANE_COUNT, LaneBlock, Layout, MAX_CELL_COUNT,
    Vector, VectorMemory,
};
use super::node_slot::NodeSlot;

const MAX_CHUNK_COUNT: usize = MAX_CELL_COUNT / CHUNK_LENGTH;

#[repr(align(64))]
pub struct NodeBuffer([[Chunk; LANE_COUNT]; MAX_CHUNK_COUNT]);

impl NodeBuffer {
    pub const EMPTY: Self = Self([[[0; CHUNK_LENGTH]; LANE_COUNT]; MAX_CHUNK_COUNT]);

    /// Transposes the blocks that cover `lane_mask` from the buffer into `cells`.
    #[inline(always)]
    pub fn copy_to_lanes<S: Simd, const SIZE: usize>(
        &self,
        simd: S,
        layout: Layout<SIZE>,
        lane_mask: u32,
        cells: &mut CellVectors,
    ) {
        for block in LaneBlock::iter_covering(simd, lane_mask) {
            self.copy_to_block(block, layout, cells.get_block_mut(block));
        }
    }

    /// Transposes the blocks that cover `lane_mask` from `cells` into the buffer.
    #[inline(always)]
    pub fn copy_from_lanes<S: Simd, const SIZE: usize>(
        &mut self,
        simd: S,
        layout: Layout<SIZE>,
        lane_mask: u32,
        cells: &mut CellVectors,
    ) {
        for block in LaneBlock::iter_covering(simd, lane_mask) {
            self.copy_from_block(block, layout, cells.get_block_mut(block));
        }
    }

    #[inline(always)]
    fn copy_to_block<S: Simd, const SIZE: usize>(
        &self,
        block: LaneBlock<S>,
        layout: Layout<SIZE>,
        cells: &mut BlockCells,
    ) {
        let width = Vector::<S>::LEN;
        for chunk_index in 0..layout.get_chunk_count() {
            let source = self.0[chunk_index][block.get_first_lane()..][..width].as_flattened();
            let mut vectors = [block.splat(0); CHUNK_LENGTH];
            for index in 0..CHUNK_LENGTH {
                vectors[index] =
                    Vector::<S>::from_slice(block.simd, &source[index * width..][..width]);
            }
            vectors = transpose::<S>(block.simd, vectors);
            for index in 0..CHUNK_LENGTH {
                cells[chunk_index * CHUNK_LENGTH + index].store_vector(vectors[index]);
            }
        }
    }

    #[inline(always)]
    fn copy_from_block<S: Simd, const SIZE: usize>(
        &mut self,
        block: LaneBlock<S>,
        layout: Layout<SIZE>,
        cells: &BlockCells,
    ) {
        let width = Vector::<S>::LEN;
        for chunk_index in 0..layout.get_chunk_count() {
            let target = self.0[chunk_index][block.get_first_lane()..][..width].as_flattened_mut();
            let mut vectors = [block.splat(0); CHUNK_LENGTH];
            for index in 0..CHUNK_LENGTH {
                vectors[index] = block.load_vector(&cells[chunk_index * CHUNK_LENGTH + index]);
            }
            vectors = transpose::<S>(block.simd, vectors);
            for index in 0..CHUNK_LENGTH {
                vectors[index].store_slice(&mut target[index * width..][..width]);
            }
        }
    }

    /// Returns the slot that stores the node of `lane`.
    #[inline(always)]
    pub fn get_slot<S: Simd, const SIZE: usize>(
        &mut self,
        simd: S,
        layout: Layout<SIZE>,
        lane: usize,
    ) -> NodeSlot<'_, S, SIZE, LANE_COUNT> {
        // Transposition moves element `e` of a vector's 128-bit part `p` to part `p` of vector `e`.
        let (lane, width) = (lane % LANE_COUNT, Vector::<S>::LEN);
        let slot_index = lane / width * width
            + lane % CHUNK_LENGTH * (width / CHUNK_LENGTH)
            + lane % width / CHUNK_LENGTH;
        NodeSlot::new(simd, layout, &mut self.0, slot_index)
    }
}

/// Transposes the 8x8 matrix in each 128-bit part of eight vectors. No shuffle crosses a 128-bit
/// boundary, because those are slow.
#[inline(always)]
fn transpose<S: Simd>(
    simd: S,
    [a, b, c, d, e, f, g, h]: [Vector<S>; CHUNK_LENGTH],
) -> [Vector<S>; CHUNK_LENGTH] {
    let ([a, b], [c, d], [e, f], [g, h]) = (
        interleave_runs::<S, 1>(simd, a, b),
        interleave_runs::<S, 1>(simd, c, d),
        interleave_runs::<S, 1>(simd, e, f),
        interleave_runs::<S, 1>(simd, g, h),
    );
    let ([a, b], [c, d], [e, f], [g, h]) = (
        interleave_runs::<S, 2>(simd, a, c),
        interleave_runs::<S, 2>(simd, b, d),
        interleave_runs::<S, 2>(simd, e, g),
        interleave_runs::<S, 2>(simd, f, h),
    );
    let ([a, b], [c, d], [e, f], [g, h]) = (
        interleave_runs::<S, 4>(simd, a, e),
        interleave_runs::<S, 4>(simd, b, f),
        interleave_runs::<S, 4>(simd, c, g),
        interleave_runs::<S, 4>(simd, d, h),
    );
    [a, b, c, d, e, f, g, h]
}

/// Interleaves runs of `RUN_LENGTH` elements of `a` and `b` within each 128-bit part. Returns the
/// results for the lower and the upper halves, each of which compiles to one instruction.
#[inline(always)]
fn interleave_runs<S: Simd, const RUN_LENGTH: usize>(
    simd: S,
    a: Vector<S>,
    b: Vector<S>,
) -> [Vector<S>; 2] {
    let (lower, from_b) = const {
        let (mut lower, mut from_b, mut byte) = ([0; 16], [0; CHUNK_LENGTH], 0);
        while byte < 16 {
            lower[byte] =
                (byte / (4 * RUN_LENGTH) * 2 * RUN_LENGTH + byte % (2 * RUN_LENGTH)) as u8;
            from_b[byte / 2] = (byte / (2 * RUN_LENGTH) % 2) as u16;
            byte += 1;
        }
        (lower, from_b)
    };
    let lower = S::u8s::block_splat(u8x16::simd_from(simd, lower));
    let upper = lower + 8;
    let from_b = Vector::<S>::block_splat(u16x8::simd_from(simd, from_b)).simd_ne(0);
    [
        from_b.select(b.swizzle_dyn_within_blocks(lower), a.swizzle_dyn_within_blocks(lower)),
        from_b.select(b.swizzle_dyn_within_blocks(upper), a.swizzle_dyn_within_blocks(upper)),
    ]
}
