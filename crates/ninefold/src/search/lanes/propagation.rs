//! Constraint propagation in one chute: singles, locked candidates and naked subsets, for all
//! digits and all lanes in parallel. It is generic over the vector, whose lanes are nodes or the
//! chutes of one node.
//!
//! Invariant: in a solution, each digit is in exactly one segment of each line and of each box.
//! Every rule in this module follows from that.

use std::hint::black_box;

use fearless_simd::prelude::*;

use super::layout::{Chute, MAX_BOX_SIDE, Segments, VectorMemory, union_except, unroll};

/// The rules to apply besides naked singles and locked candidates.
#[derive(Clone, Copy)]
pub struct OptionalRules {
    pub hidden_singles: bool,
    pub naked_subsets: bool,
}

pub struct ChutePropagator<S, V, const SIZE: usize> {
    simd: S,
    /// The digits that each segment may contain.
    possible: Segments<V>,
    /// The digits that each segment must contain.
    required: Segments<V>,
    /// The digits that have a candidate cell in every line processed so far.
    pub supported_digits: V,
}

impl<S: Simd, V: SimdInt<S, Element = u16>, const SIZE: usize> ChutePropagator<S, V, SIZE> {
    #[inline(always)]
    pub fn new(simd: S) -> Self {
        let zero = [[V::splat(simd, 0); MAX_BOX_SIDE]; MAX_BOX_SIDE];
        Self { simd, possible: zero, required: zero, supported_digits: V::splat(simd, u16::MAX) }
    }

    #[inline(always)]
    pub fn propagate_chute(
        &mut self,
        chute: Chute,
        rules: OptionalRules,
        cells: &mut [impl VectorMemory],
    ) {
        unroll!(line in chute.side => {
            self.collect_segments(chute, line, rules.naked_subsets, cells);
            self.exclude_from_line(chute.side, line);
        });
        if chute.side == 3 {
            self.filter_permutations();
        } else {
            self.exclude_from_boxes(chute.side);
            self.find_locked_candidates(chute.side);
            unroll!(line in chute.side => { self.exclude_from_line(chute.side, line) });
            self.exclude_from_boxes(chute.side);
        }
        // Without this barrier the compiler keeps the loaded cells, by spilling them to the stack.
        black_box(cells.as_mut_ptr());
        unroll!(line in chute.side => {
            self.restrict_cells(chute, line, rules.hidden_singles, cells);
        });
    }

    /// Initializes `possible` to the union of each segment's candidates, and `required` to the
    /// digits of its solved cells. A naked subset, a segment with as many candidates as cells,
    /// requires all of them.
    #[inline(always)]
    fn collect_segments(
        &mut self,
        chute: Chute,
        line: usize,
        with_subsets: bool,
        cells: &[impl VectorMemory],
    ) {
        let zero = V::splat(self.simd, 0);
        unroll!(box_index in chute.side => {
            let (mut possible, mut required) = (zero, zero);
            unroll!(offset in chute.segment_length => {
                let cell = &cells[chute.get_cell_index(line, box_index, offset)];
                let digits: V = cell.load_vector(self.simd);
                possible |= digits;
                // This is `2 * lowest_bit - digits`, saturating: `digits` if it has one bit, and
                // otherwise 0.
                required |= (digits ^ (digits - 1)).saturating_sub(digits - 1);
            });
            if with_subsets {
                let is_subset = possible.count_ones().simd_eq(chute.segment_length as u16);
                required = is_subset.select(possible, required);
            }
            self.possible[line][box_index] = possible;
            self.required[line][box_index] = required;
        });
    }

    /// Removes each segment's required digits from the other segments of `line`.
    #[inline(always)]
    fn exclude_from_line(&mut self, side: usize, line: usize) {
        let zero = V::splat(self.simd, 0);
        unroll!(box_index in side => {
            self.possible[line][box_index] &=
                !union_except!(zero, other in side, except box_index => self.required[line][other]);
        });
    }

    /// Removes each segment's required digits from the other segments of its box.
    #[inline(always)]
    fn exclude_from_boxes(&mut self, side: usize) {
        let zero = V::splat(self.simd, 0);
        unroll!(line in side => {
            unroll!(box_index in side => {
                self.possible[line][box_index] &= !union_except!(zero, other in side, except line
                    => self.required[other][box_index]);
            });
        });
    }

    /// Locked candidates: a segment requires each digit that is possible in no other segment of its
    /// line, or of its box.
    #[inline(always)]
    fn find_locked_candidates(&mut self, side: usize) {
        let zero = V::splat(self.simd, 0);
        unroll!(line in side => {
            unroll!(box_index in side => {
                let in_line = union_except!(zero, other in side, except box_index
                    => self.possible[line][other]);
                let in_box = union_except!(zero, other in side, except line
                    => self.possible[other][box_index]);
                self.required[line][box_index] =
                    !(in_line & in_box) & self.possible[line][box_index];
            });
        });
    }

    /// With three lines, a digit's segments form one of six permutations: the three falling and
    /// three rising wrapped diagonals. Keeping only the feasible ones reaches the fixed point of
    /// `find_locked_candidates` in one step.
    #[inline(always)]
    fn filter_permutations(&mut self) {
        let (possible, zero) = (&mut self.possible, V::splat(self.simd, 0));
        let (mut falling, mut rising) = ([zero; 3], [zero; 3]);
        unroll!(first in 3 => {
            let (next, last) = ((first + 1) % 3, (first + 2) % 3);
            falling[first] = possible[0][first] & possible[1][next] & possible[2][last];
            rising[first] = possible[0][first] & possible[1][last] & possible[2][next];
        });
        unroll!(line in 3 => {
            unroll!(box_index in 3 => {
                possible[line][box_index] =
                    falling[(box_index + 3 - line) % 3] | rising[(box_index + line) % 3];
            });
        });
    }

    /// Restricts each cell of `line` to the possible digits of its segment or, if it is the only
    /// cell of the line with some digit, to that digit.
    #[inline(always)]
    fn restrict_cells(
        &mut self,
        chute: Chute,
        line: usize,
        with_hidden_singles: bool,
        cells: &mut [impl VectorMemory],
    ) {
        let (simd, zero) = (self.simd, V::splat(self.simd, 0));
        unroll!(box_index in chute.side => {
            let possible = self.possible[line][box_index];
            let outside = union_except!(zero, other in chute.side, except box_index
                => self.possible[line][other]);
            // `filter_permutations` removes a digit from all lines or none, so checking one line
            // suffices.
            if box_index == 0 && (line == 0 || chute.side != 3) {
                self.supported_digits &= possible | outside;
            }
            let (mut in_later_cells, mut union) = ([zero; MAX_BOX_SIDE], zero);
            unroll!(distance in chute.segment_length => {
                let offset = chute.segment_length - 1 - distance;
                in_later_cells[offset] = union;
                let cell = &cells[chute.get_cell_index(line, box_index, offset)];
                union |= cell.load_vector::<S, V>(simd);
            });
            let mut unseen = if with_hidden_singles { possible & !outside } else { zero };
            unroll!(offset in chute.segment_length => {
                let cell = &mut cells[chute.get_cell_index(line, box_index, offset)];
                let digits: V = cell.load_vector(simd);
                let hidden = unseen & !in_later_cells[offset];
                cell.store_vector(hidden.simd_eq(0).select(digits & possible, hidden));
                unseen &= !digits;
            });
        });
    }
}
