//! One round of the lanes: sweeps over every chute, then the classification of each node.

use std::hint::black_box;
use std::ops::BitOrAssign;

use fearless_simd::prelude::*;

use super::branch_rules::BranchRule;
use super::layout::{BlockCells, LaneBlock, Layout, MAX_BOX_SIDE, MAX_SIZE, Vector, unroll};
use super::propagation::{ChutePropagator, OptionalRules};
use super::strategy::Strategy;
use crate::grid::Shape;

/// The status of the nodes after a round, as masks with one bit per lane.
#[derive(Clone, Copy, Default)]
pub struct LaneStatusMasks {
    pub failed: u32,
    pub solved: u32,
    /// The nodes in which branching is expected to gain more than further propagation.
    pub stalled: u32,
    /// The stalled nodes that the last sweep did not change.
    pub unchanged: u32,
}

impl BitOrAssign for LaneStatusMasks {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Self) {
        self.failed |= other.failed;
        self.solved |= other.solved;
        self.stalled |= other.stalled;
        self.unchanged |= other.unchanged;
    }
}

/// Runs the sweeps of `strategy` on the nodes of `block`, and classifies those in `active_mask`.
#[inline(always)]
pub fn run_sweeps<S: Simd, const SIZE: usize>(
    block: LaneBlock<S>,
    layout: Layout<SIZE>,
    cells: &mut BlockCells,
    active_mask: u32,
    strategy: Strategy,
) -> LaneStatusMasks {
    let (shape, digit_mask) = (layout.get_shape(), layout.get_digit_mask());
    let mut propagator = ChutePropagator::<S, Vector<S>, SIZE>::new(block.simd);
    let mut row_checksums = [block.splat(0); MAX_SIZE];
    for remaining_count in (0..strategy.sweep_count).rev() {
        if remaining_count == 0 {
            update_checksums(block, layout, cells, &mut row_checksums);
        }
        // Naked subsets are worth their cost only once per round, and where guesses fail.
        let naked_subsets = remaining_count == 0 && strategy.rule == BranchRule::PeerScore;
        // Locked candidates make a hidden single in a row one in its column too. With three lines
        // they do so in one pass.
        for band in 0..shape.get_box_width() {
            let rules = OptionalRules { hidden_singles: shape != Shape::CLASSIC, naked_subsets };
            propagator.propagate_chute(layout.get_band(band), rules, cells);
        }
        for stack in 0..shape.get_box_height() {
            let rules = OptionalRules { hidden_singles: true, naked_subsets };
            propagator.propagate_chute(layout.get_stack(stack), rules, cells);
        }
    }
    let Checksums { total, min_mask, changed_row_count } =
        update_checksums(block, layout, cells, &mut row_checksums);
    let active_mask = active_mask & block.get_lane_mask();
    let consistent = active_mask
        & block.to_lane_mask(min_mask.simd_ne(0) & propagator.supported_digits.simd_eq(digit_mask));
    let solved_checksum = digit_mask.wrapping_mul(shape.get_size() as u16);
    let mut solved = consistent & block.to_lane_mask(total.simd_eq(solved_checksum));
    if solved != 0 {
        solved &= find_solved_lanes(block, layout, cells);
    }
    let unsolved = consistent & !solved;
    LaneStatusMasks {
        failed: active_mask & !consistent,
        solved,
        stalled: unsolved
            & block.to_lane_mask(changed_row_count.simd_le(strategy.max_changed_rows)),
        unchanged: unsolved & block.to_lane_mask(changed_row_count.simd_eq(0)),
    }
}

struct Checksums<V> {
    /// The wrapping sum of the candidate masks.
    total: V,
    min_mask: V,
    changed_row_count: V,
}

/// Sets `row_checksums` to the wrapping sum of the candidate masks of each row.
#[inline(always)]
fn update_checksums<S: Simd, const SIZE: usize>(
    block: LaneBlock<S>,
    layout: Layout<SIZE>,
    cells: &BlockCells,
    row_checksums: &mut [Vector<S>; MAX_SIZE],
) -> Checksums<Vector<S>> {
    let (shape, zero, max) = (layout.get_shape(), block.splat(0), block.splat(u16::MAX));
    let mut checksums = Checksums { total: zero, min_mask: max, changed_row_count: zero };
    // The barrier keeps the rows in a loop. Unrolled, they become one long dependency chain.
    let rows = black_box(&cells[..shape.cell_count()]).chunks_exact(shape.get_size());
    for (row, row_checksum) in rows.zip(row_checksums) {
        let (mut sum, mut min_mask) = (zero, max);
        for cell in row {
            (sum, min_mask) =
                (sum + block.load_vector(cell), min_mask.min(block.load_vector(cell)));
        }
        checksums.total += sum;
        checksums.min_mask = checksums.min_mask.min(min_mask);
        checksums.changed_row_count += (sum ^ std::mem::replace(row_checksum, sum)).min(1);
    }
    checksums
}

/// Of the lanes with the checksum of a solution and no empty cell, returns those that hold one. The
/// last eliminations of a sweep can cause a conflict that it has not detected.
#[inline(always)]
fn find_solved_lanes<S: Simd, const SIZE: usize>(
    block: LaneBlock<S>,
    layout: Layout<SIZE>,
    cells: &BlockCells,
) -> u32 {
    let (shape, zero) = (layout.get_shape(), block.splat(0));
    let (mut columns, mut in_every_house) = ([zero; MAX_SIZE], block.splat(u16::MAX));
    for band_index in 0..shape.get_box_width() {
        let (band, mut boxes) = (layout.get_band(band_index), [zero; MAX_BOX_SIDE]);
        unroll!(line in band.side => {
            let mut row = zero;
            unroll!(box_index in band.side => {
                let mut segment = zero;
                unroll!(offset in band.segment_length => {
                    let index = band.get_cell_index(line, box_index, offset);
                    let mut digits = block.load_vector(&cells[index]);
                    // An exact checksum already implies one candidate per cell.
                    if !layout.has_exact_checksum() {
                        digits = (digits & (digits - 1)).simd_eq(0).select(digits, zero);
                    }
                    segment |= digits;
                    columns[box_index * band.segment_length + offset] |= digits;
                });
                row |= segment;
                boxes[box_index] |= segment;
            });
            in_every_house &= row;
        });
        unroll!(box_index in band.side => { in_every_house &= boxes[box_index] });
    }
    for &column in &columns[..shape.get_size()] {
        in_every_house &= column;
    }
    block.to_lane_mask(in_every_house.simd_eq(layout.get_digit_mask()))
}
