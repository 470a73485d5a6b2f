//! One node as candidate masks in row-major order, and its conversion from clues and to digits.
#![allow(
    clippy::needless_range_loop,
    reason = "with iterator adaptors, speed would depend on the user's LTO setting"
)]

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u16x8};

use super::layout::{CHUNK_LENGTH, Chunk, Layout, MAX_SIZE};
use crate::search::Clues;

/// A de Bruijn sequence: its product with each power of two has distinct top four bits.
const DE_BRUIJN: u16 = 0x09af;

const DIGIT_BY_HASH: [u8; MAX_SIZE] = {
    let (mut table, mut bit) = ([0; MAX_SIZE], 0);
    while bit < MAX_SIZE {
        table[(DE_BRUIJN << bit >> 12) as usize] = bit as u8 + 1;
        bit += 1;
    }
    table
};

/// One of `SLOT_COUNT` nodes whose chunks are interleaved.
pub struct NodeSlot<'a, S, const SIZE: usize, const SLOT_COUNT: usize> {
    simd: S,
    layout: Layout<SIZE>,
    chunks: &'a mut [[Chunk; SLOT_COUNT]],
    slot_index: usize,
}

impl<'a, S: Simd, const SIZE: usize, const SLOT_COUNT: usize> NodeSlot<'a, S, SIZE, SLOT_COUNT> {
    /// `chunks` must cover the cells of `layout`, rounded up to a multiple of 16.
    #[inline(always)]
    pub fn new(
        simd: S,
        layout: Layout<SIZE>,
        chunks: &'a mut [[Chunk; SLOT_COUNT]],
        slot_index: usize,
    ) -> Self {
        Self { simd, layout, chunks, slot_index: slot_index % SLOT_COUNT }
    }

    #[inline(always)]
    pub fn get_cell_mut(&mut self, index: usize) -> &mut u16 {
        &mut self.chunks[index / CHUNK_LENGTH][self.slot_index][index % CHUNK_LENGTH]
    }

    /// Overwrites the node with the root of the search for `clues`.
    #[inline(always)]
    pub fn load_root(&mut self, clues: Clues<'_>) {
        let shape = self.layout.get_shape();
        match clues {
            Clues::Digits(grid) | Clues::Except(grid, ..) => {
                self.load_values(&grid.as_values()[..shape.cell_count()])
            }
            Clues::Candidates(pencil) => {
                for (cell, digits) in
                    pencil.as_candidates()[..shape.cell_count()].iter().enumerate()
                {
                    *self.get_cell_mut(cell) = digits.to_bits() as u16;
                }
            }
        }
        if let Clues::Except(_, cell, digit) = clues
            && shape.contains(cell)
        {
            *self.get_cell_mut(shape.get_cell_index(cell)) =
                shape.get_digits().without_member(digit).to_bits() as u16;
        }
    }

    /// Sets each filled cell of `values` to the mask of its digit, and each blank to the mask of
    /// all digits.
    #[inline(always)]
    fn load_values(&mut self, values: &[u8]) {
        let (simd, digit_mask) = (self.simd, self.layout.get_digit_mask());
        let low_bits =
            u8x16::simd_from(simd, [1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0, 0]);
        let high_bits = low_bits.rotate_elements_left::<8>();
        let (value_groups, remainder) = values.as_chunks::<16>();
        for (group_index, &group) in value_groups.iter().enumerate() {
            let bit_indices = u8x16::simd_from(simd, group) - 1;
            let is_blank = bit_indices.simd_eq(u8::MAX);
            let low = is_blank
                .select(u8x16::splat(simd, digit_mask as u8), low_bits.swizzle_dyn(bit_indices));
            let high = is_blank.select(
                u8x16::splat(simd, (digit_mask >> 8) as u8),
                high_bits.swizzle_dyn(bit_indices),
            );
            let (first, second) = if cfg!(target_endian = "little") {
                low.interleave(high)
            } else {
                high.interleave(low)
            };
            self.chunks[2 * group_index][self.slot_index] = first.bitcast::<u16x8<S>>().into();
            self.chunks[2 * group_index + 1][self.slot_index] = second.bitcast::<u16x8<S>>().into();
        }
        for (cell, &value) in (values.len() - remainder.len()..).zip(remainder) {
            *self.get_cell_mut(cell) = if value == 0 { digit_mask } else { 1 << (value - 1) };
        }
    }

    #[inline(always)]
    pub fn copy_to_slice(&self, target: &mut [Chunk]) {
        for chunk_index in 0..self.layout.get_chunk_count() {
            target[chunk_index] = self.chunks[chunk_index][self.slot_index];
        }
    }

    #[inline(always)]
    pub fn copy_from_slice(&mut self, source: &[Chunk]) {
        for chunk_index in 0..self.layout.get_chunk_count() {
            self.chunks[chunk_index][self.slot_index] = source[chunk_index];
        }
    }

    #[inline(always)]
    pub fn copy_from_slot(&mut self, source: &NodeSlot<'_, S, SIZE, SLOT_COUNT>) {
        for chunk_index in 0..self.layout.get_chunk_count() {
            self.chunks[chunk_index][self.slot_index] =
                source.chunks[chunk_index][source.slot_index];
        }
    }

    /// Writes the digits of a solved node to `values`, 16 cells at a time.
    #[inline(always)]
    pub fn write_solution(&self, values: &mut [[u8; 16]]) {
        let (simd, cell_count) = (self.simd, self.layout.get_shape().cell_count());
        for (group_index, group) in values[..cell_count.div_ceil(16)].iter_mut().enumerate() {
            let first = u16x8::simd_from(simd, self.chunks[2 * group_index][self.slot_index]);
            let second = u16x8::simd_from(simd, self.chunks[2 * group_index + 1][self.slot_index]);
            let hashes = ((first * DE_BRUIJN) >> 12).narrow((second * DE_BRUIJN) >> 12);
            *group = u8x16::simd_from(simd, DIGIT_BY_HASH).swizzle_dyn(hashes).into();
        }
    }
}
