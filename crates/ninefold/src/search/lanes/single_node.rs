//! One node of a 9x9 search, with its six chutes in the lanes of 128-bit vectors.
//!
//! A node is 27 vectors in the order of a band's cells, so one [`ChutePropagator`] pass covers the
//! grid. Lane `k` holds band `k`, and lane `3 + k` stack `k`. Each cell is therefore held twice,
//! and after each pass the copies are intersected.
//!
//! The rules do not depend on the order of a chute's boxes, so chute `k` has its boxes rotated by
//! `k`. The box in band `i` and stack `j` is then at position `(i + j) % 3` in both, and the
//! intersection takes one shuffle per vector.

use std::hint::black_box;

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u16x8};

use super::branch_rules::{CellClasses, PeerScorer, get_key_cell, select_by_mrv};
use super::layout::{CHUNK_LENGTH, Chunk, Layout, VectorMemory, unroll};
use super::node_slot::NodeSlot;
use super::propagation::{ChutePropagator, OptionalRules};
use crate::grid::Shape;
use crate::search::Clues;

const SIZE: usize = 9;
const LAYOUT: Layout<SIZE> = Layout(Shape::CLASSIC);
pub const CELL_COUNT: usize = 81;
const VECTOR_COUNT: usize = 27;

/// The chunks that a [`NodeSlot`] needs.
const CHUNK_COUNT: usize = CELL_COUNT.next_multiple_of(16) / CHUNK_LENGTH;

/// The chute in each lane. The two spare lanes repeat band 0.
const CHUTE_BY_LANE: [usize; CHUNK_LENGTH] = [0, 1, 2, 3, 4, 5, 0, 0];

/// The row-major index of the cell in each lane of each vector.
const CELL_INDICES: [Chunk; VECTOR_COUNT] = {
    let (mut indices, mut element) = ([[0; CHUNK_LENGTH]; VECTOR_COUNT], 0);
    while element < VECTOR_COUNT * CHUNK_LENGTH {
        let (vector, lane) = (element / CHUNK_LENGTH, element % CHUNK_LENGTH);
        let chute = CHUTE_BY_LANE[lane];
        let (line, position) = (chute % 3 * 3 + vector / 9, (vector + 9 - chute % 3 * 3) % 9);
        indices[vector][lane] =
            if chute < 3 { line * 9 + position } else { position * 9 + line } as u16;
        element += 1;
    }
    indices
};

/// For each box position, the byte shuffle that moves each box to the lane of its other chute.
const EXCHANGE_SHUFFLES: [[u8; 16]; 3] = {
    let (mut shuffles, mut element) = ([[0; 16]; 3], 0);
    while element < 3 * 16 {
        let (position, byte) = (element / 16, element % 16);
        let chute = CHUTE_BY_LANE[byte / 2];
        let source_lane = (position + 3 - chute % 3) % 3 + if chute < 3 { 3 } else { 0 };
        shuffles[position][byte] = (source_lane * 2 + byte % 2) as u8;
        element += 1;
    }
    shuffles
};

/// For each cell in row-major order, its vector in the band and in the stack.
const VECTORS_BY_CELL: [[u8; 2]; CELL_COUNT] = {
    let (mut vectors, mut element) = ([[0; 2]; CELL_COUNT], 0);
    while element < VECTOR_COUNT * 6 {
        let (vector, lane) = (element / 6, element % 6);
        vectors[CELL_INDICES[vector][lane] as usize][lane / 3] = vector as u8;
        element += 1;
    }
    vectors
};

/// Returns the vector that has the other copies of the cells of `vector`: line and offset swap.
#[inline(always)]
const fn get_partner(vector: usize) -> usize {
    vector % 3 * 9 + vector / 3 % 3 * 3 + vector / 9
}

/// An unrolled loop over the vectors of a node, in which the lookups of [`CELL_INDICES`] are
/// constant.
macro_rules! unroll_vectors {
    ($vector:ident => $body:block) => {
        unroll!(line in 3 => { unroll!(position in 3 => { unroll!(offset in 3 => {
            let $vector = line * 9 + position * 3 + offset;
            $body
        }) }) })
    };
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum NodeStatus {
    Failed,
    Solved,
    Stalled,
}

#[derive(Clone, Copy)]
#[repr(align(16))]
pub struct Node([Chunk; VECTOR_COUNT]);

impl Node {
    pub const EMPTY: Self = Self([[0; _]; _]);

    #[inline(always)]
    pub fn load_root<S: Simd>(&mut self, simd: S, clues: Clues<'_>) {
        let mut chunks = [[[0; CHUNK_LENGTH]]; CHUNK_COUNT];
        let mut slot = NodeSlot::new(simd, LAYOUT, &mut chunks, 0);
        slot.load_root(clues);
        unroll_vectors!(vector => {
            let mut digits = u16x8::splat(simd, LAYOUT.get_digit_mask());
            unroll!(band in 3 => {
                digits[band] = *slot.get_cell_mut(CELL_INDICES[vector][band].into());
            });
            self.0[vector].store_vector(digits);
        });
        // This fills the stacks.
        self.intersect_copies(simd);
    }

    #[inline(always)]
    pub fn write_solution<S: Simd>(&self, simd: S, values: &mut [[u8; 16]]) {
        let mut chunks = [[[0; CHUNK_LENGTH]]; CHUNK_COUNT];
        let mut slot = NodeSlot::new(simd, LAYOUT, &mut chunks, 0);
        unroll_vectors!(vector => {
            unroll!(band in 3 => {
                *slot.get_cell_mut(CELL_INDICES[vector][band].into()) = self.0[vector][band];
            });
        });
        slot.write_solution(values);
    }

    #[inline(always)]
    pub fn get_digits(&self, cell: usize) -> u16 {
        self.0[usize::from(VECTORS_BY_CELL[cell][0])][cell / 27]
    }

    /// Copies in vectors, because a load stalls after narrower stores.
    #[inline(always)]
    pub fn copy_from<S: Simd>(&mut self, simd: S, source: &Self) {
        for (target, source) in self.0.iter_mut().zip(&source.0) {
            target.store_vector::<S, u16x8<S>>(source.load_vector(simd));
        }
    }

    /// Writes whole vectors, because a load stalls after a narrower store.
    #[inline(always)]
    pub fn set_digits<S: Simd>(&mut self, simd: S, cell: usize, digits: u16) {
        for vector in VECTORS_BY_CELL[cell].map(usize::from) {
            let is_cell = u16x8::simd_from(simd, CELL_INDICES[vector]).simd_eq(cell as u16);
            let previous = u16x8::simd_from(simd, self.0[vector]);
            self.0[vector].store_vector(is_cell.select(u16x8::splat(simd, digits), previous));
        }
    }

    /// Propagates to the fixed point. The barriers keep the compiler from spilling cells to the
    /// stack.
    #[inline(always)]
    pub fn propagate_to_fixed_point<S: Simd>(&mut self, simd: S) -> NodeStatus {
        let digit_mask = LAYOUT.get_digit_mask();
        let mut propagator = ChutePropagator::<S, u16x8<S>, SIZE>::new(simd);
        let mut previous_checksum = u16x8::splat(simd, 0);
        // The first pass is never the last, so it can skip the costliest rule.
        let mut rules = OptionalRules { hidden_singles: true, naked_subsets: false };
        loop {
            propagator.propagate_chute(LAYOUT.get_band(0), rules, &mut self.0);
            rules.naked_subsets = true;
            black_box(self.0.as_mut_ptr());
            let (checksum, min_mask) = self.intersect_copies(simd);
            black_box(self.0.as_mut_ptr());
            let is_failed = min_mask.simd_eq(0) | propagator.supported_digits.simd_ne(digit_mask);
            let [failed, filled, unchanged] =
                [is_failed, checksum.simd_eq(3 * digit_mask), checksum.simd_eq(previous_checksum)];
            previous_checksum = checksum;
            // With one exit branch, the compiler cannot defer the checksum and spill the cells.
            if failed.any_true() | filled.all_true() | unchanged.all_true() {
                if failed.any_true() {
                    return NodeStatus::Failed;
                } else if filled.all_true() && self.has_complete_houses(simd) {
                    return NodeStatus::Solved;
                } else if unchanged.all_true() {
                    return NodeStatus::Stalled;
                }
            }
        }
    }

    /// Intersects the two copies of each cell. Returns the sum of the candidate masks of each
    /// chute, and a vector that has a 0 if some cell is empty.
    #[inline(always)]
    fn intersect_copies<S: Simd>(&mut self, simd: S) -> (u16x8<S>, u16x8<S>) {
        let (mut sum, mut min) = (u16x8::splat(simd, 0), u16x8::splat(simd, u16::MAX));
        unroll_vectors!(vector => {
            let partner = get_partner(vector);
            if vector <= partner {
                let shuffle = u8x16::simd_from(simd, EXCHANGE_SHUFFLES[vector / 3 % 3]);
                let digits = u16x8::simd_from(simd, self.0[vector])
                    & u16x8::simd_from(simd, self.0[partner]).swizzle_dyn(shuffle);
                self.0[vector].store_vector(digits);
                (sum, min) = (sum + digits, min.min(digits));
                if vector < partner {
                    self.0[partner].store_vector(digits.swizzle_dyn(shuffle));
                    sum += digits.swizzle_dyn(shuffle);
                }
            }
        });
        (sum, min)
    }

    /// Whether every house has a candidate cell for every digit.
    #[inline(always)]
    fn has_complete_houses<S: Simd>(&self, simd: S) -> bool {
        let (zero, mut in_every_house) = (u16x8::splat(simd, 0), u16x8::splat(simd, u16::MAX));
        let (mut lines, mut boxes) = ([zero; 3], [zero; 3]);
        for (index, vector) in self.0.iter().enumerate() {
            let digits: u16x8<S> = vector.load_vector(simd);
            lines[index / 9] |= digits;
            boxes[index / 3 % 3] |= digits;
        }
        unroll!(index in 3 => { in_every_house &= lines[index] & boxes[index] });
        in_every_house.simd_eq(LAYOUT.get_digit_mask()).all_true()
    }

    /// Selects the same cell as [`BranchRule::PeerScore`](super::branch_rules::BranchRule).
    /// Also returns whether all unsolved cells are bivalue.
    #[inline(always)]
    pub fn select_branch_cell<S: Simd>(&self, simd: S) -> (usize, bool) {
        let (band, mut classes) = (LAYOUT.get_band(0), CellClasses::<_, VECTOR_COUNT>::EMPTY);
        let get_cell_indices = {
            #[inline(always)]
            |vector: usize| u16x8::simd_from(simd, CELL_INDICES[vector])
        };
        let mut scorer = PeerScorer::<S, u16x8<S>, SIZE>::new(simd);
        let is_bivalue = classes.classify_cells::<S, u16x8<S>>(simd, &self.0);
        scorer.summarize_chute(band, &self.0, &classes);
        let keys = scorer.find_max_key(
            band,
            &classes,
            #[inline(always)]
            |position, offset| {
                let shuffle = u8x16::simd_from(simd, EXCHANGE_SHUFFLES[position]);
                scorer.summarize_line(band, offset, position).map_masks(
                    #[inline(always)]
                    |vector| vector.swizzle_dyn(shuffle),
                )
            },
            // The score is the same for both copies of a cell.
            #[inline(always)]
            |vector| (vector <= get_partner(vector)).then_some(get_cell_indices(vector)),
        );
        let key = match keys.reduce_max() {
            0 => select_by_mrv(simd, &self.0, get_cell_indices).0.reduce_min(),
            key => key,
        };
        (get_key_cell(key), is_bivalue.all_true())
    }
}
