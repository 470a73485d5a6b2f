//! Branch-free tests of the 81 characters of a 9x9, and conversion to and from them.
//!
//! The vectors are those of the target's baseline, which need no run-time dispatch.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x16};

use crate::grid::{Grid, Shape};

pub const CELL_COUNT: usize = Shape::CLASSIC.cell_count();

/// Whether each byte of `text` exceeds `bound`.
#[inline(always)]
pub fn are_all_above(text: &[u8; CELL_COUNT], bound: u8) -> bool {
    dispatch!(Level::baseline(), simd => {
        let mut minima = u8x16::splat(simd, u8::MAX);
        for bytes in load_vectors(simd, text) {
            minima = minima.min(bytes);
        }
        minima.simd_gt(bound).all_true()
    })
}

/// The grid, if each character of `text` is a digit or a dot.
#[inline(always)]
pub fn parse_grid(text: &[u8; CELL_COUNT]) -> Option<Grid> {
    dispatch!(Level::baseline(), simd => {
        let (mut vectors, zeros) = (load_vectors(simd, text), u8x16::splat(simd, 0));
        let mut maxima = zeros;
        for vector in &mut vectors {
            *vector = vector.simd_eq(b'.').select(zeros, *vector - b'0');
            maxima = maxima.max(*vector);
        }
        maxima.simd_le(9).all_true().then(|| Grid::from_values_unchecked(Shape::CLASSIC, &store_vectors(vectors)))
    })
}

/// The characters of `values`, with a dot for 0.
#[inline(always)]
pub fn format_values(values: &[u8; CELL_COUNT]) -> [u8; CELL_COUNT] {
    dispatch!(Level::baseline(), simd => {
        let mut vectors = load_vectors(simd, values);
        for vector in &mut vectors {
            *vector = vector.simd_eq(0).select(u8x16::splat(simd, b'.'), *vector | b'0');
        }
        store_vectors(vectors)
    })
}

/// The last vector overlaps the one before it.
#[inline(always)]
fn load_vectors<S: Simd>(simd: S, bytes: &[u8; CELL_COUNT]) -> [u8x16<S>; 6] {
    let load_at = |offset: usize| u8x16::from_slice(simd, &bytes[offset..offset + 16]);
    [load_at(0), load_at(16), load_at(32), load_at(48), load_at(64), load_at(CELL_COUNT - 16)]
}

/// The stores do not overlap, so that the compiler can keep the result in registers.
#[inline(always)]
fn store_vectors<S: Simd>(vectors: [u8x16<S>; 6]) -> [u8; CELL_COUNT] {
    let mut bytes = [0; CELL_COUNT];
    for index in 0..5 {
        vectors[index].store_slice(&mut bytes[index * 16..][..16]);
    }
    bytes[CELL_COUNT - 1] = vectors[5][15];
    bytes
}
