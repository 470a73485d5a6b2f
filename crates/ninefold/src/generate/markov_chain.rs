//! A Markov chain on solution grids whose stationary distribution is uniform.
//!
//! Two lines of a band or stack can swap any set of cells that holds the same digits in both. A
//! move selects two lines and an offset, finds the minimal such set through that offset, and swaps
//! it with probability 1/2. Invariant: each move is an involution, so it preserves the uniform
//! distribution.
//!
//! All grids share one sequence of moves and differ only in their random bits, so each SIMD lane
//! processes one grid.

use std::ops::{BitAnd, BitOr, BitXor, Shl};

use super::rng::SeededRng;
use crate::grid::Shape;

/// The number of moves on each row and each column. After 8, the mean count of swappable rectangles
/// in a 9x9 equals that of a uniform sample.
const SWEEP_COUNT: usize = 12;

/// A bitmask of digits. The mask of a cell has exactly one bit set.
pub trait DigitMask:
    Copy
    + Eq
    + From<u16>
    + Into<u64>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Shl<usize, Output = Self>
{
}

impl DigitMask for u16 {}
impl DigitMask for u64 {}

/// Runs the chain on the grid in each lane of `cells`, with that lane's entry of `rngs`.
#[inline(always)]
pub fn run_markov_chain<W: DigitMask, const LANES: usize>(
    shape: Shape,
    cells: &mut [[W; LANES]],
    rngs: &mut [SeededRng],
) {
    let (size, zero) = (shape.get_size(), W::from(0));
    let (mut move_rng, mut random_bits) = (SeededRng::new(0, 0, 0), [zero; LANES]);
    let mut pair_masks = [[zero; LANES]; Shape::MAX_SIZE];
    for move_index in 0..SWEEP_COUNT * 2 * size {
        if move_index % 16 == 0 {
            random_bits.iter_mut().zip(&mut *rngs).for_each(|(random_bits, rng)| {
                *random_bits = W::from(rng.sample_index(1 << 16) as u16)
            });
        }
        let (lines_per_chute, line_stride, cell_stride) = if move_index % 2 == 0 {
            (shape.get_box_height(), size, 1)
        } else {
            (shape.get_box_width(), 1, size)
        };
        let line = move_index / 2 % size;
        let other_line = line - line % lines_per_chute
            + (line + 1 + move_rng.sample_index(lines_per_chute - 1)) % lines_per_chute;
        let get_cell_pair = |offset: usize| {
            (
                line * line_stride + offset * cell_stride,
                other_line * line_stride + offset * cell_stride,
            )
        };

        let bit_selector = [W::from(1 << (move_index % 16)); LANES];
        let mut digits = select_where_intersecting(
            &random_bits,
            &bit_selector,
            &cells[get_cell_pair(move_rng.sample_index(size)).0],
        );
        for (offset, pair_mask) in pair_masks[..size].iter_mut().enumerate() {
            let (first_index, second_index) = get_cell_pair(offset);
            *pair_mask = combine_lanes(&cells[first_index], &cells[second_index], W::bitor);
        }
        for _ in 0..size.div_ceil(5) {
            for pair_mask in &pair_masks[..size] {
                digits = combine_lanes(
                    &digits,
                    &select_where_intersecting(&digits, pair_mask, pair_mask),
                    W::bitor,
                );
            }
        }
        // Skip a set that is not yet closed. That depends only on `pair_masks`, which a swap
        // preserves.
        let mut closure = digits;
        for pair_mask in &pair_masks[..size] {
            closure = combine_lanes(
                &closure,
                &select_where_intersecting(&digits, pair_mask, pair_mask),
                W::bitor,
            );
        }
        let digits =
            combine_lanes(
                &digits,
                &closure,
                |digits, closure| if digits == closure { digits } else { zero },
            );
        for (offset, pair_mask) in pair_masks[..size].iter().enumerate() {
            let (first_index, second_index) = get_cell_pair(offset);
            let swap_mask = combine_lanes(pair_mask, &digits, W::bitand);
            cells[first_index] = combine_lanes(&cells[first_index], &swap_mask, W::bitxor);
            cells[second_index] = combine_lanes(&cells[second_index], &swap_mask, W::bitxor);
        }
    }
}

#[inline(always)]
fn combine_lanes<W: DigitMask, const LANES: usize>(
    left: &[W; LANES],
    right: &[W; LANES],
    operation: impl Fn(W, W) -> W,
) -> [W; LANES] {
    let mut result = *left;
    for lane in 0..LANES {
        result[lane] = operation(left[lane], right[lane]);
    }
    result
}

/// Returns `masks` in the lanes where `left` and `right` intersect, and 0 in the others.
#[inline(always)]
fn select_where_intersecting<W: DigitMask, const LANES: usize>(
    left: &[W; LANES],
    right: &[W; LANES],
    masks: &[W; LANES],
) -> [W; LANES] {
    let zero = W::from(0);
    combine_lanes(&combine_lanes(left, right, W::bitand), masks, |intersection, mask| {
        if intersection == zero { zero } else { mask }
    })
}
