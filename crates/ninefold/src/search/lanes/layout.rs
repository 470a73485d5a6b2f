//! The memory layout of search nodes, and the vector types that hold them.

use fearless_simd::prelude::*;

use crate::grid::{SetBitIndices, Shape};

/// The same on every CPU, so that the search order is too.
pub const LANE_COUNT: usize = 32;

/// The maximum grid size whose candidate mask fits in a 16-bit lane.
pub const MAX_SIZE: usize = 16;

/// The maximum box height or width in such a grid.
pub const MAX_BOX_SIDE: usize = MAX_SIZE / 2;

pub const MAX_CELL_COUNT: usize = MAX_SIZE * MAX_SIZE;

/// The number of cells per chunk, the unit in which nodes are transposed and copied.
pub const CHUNK_LENGTH: usize = 8;

/// Eight cells of one node.
pub type Chunk = [u16; CHUNK_LENGTH];

/// The CPU's widest vector: the candidate masks of one cell in 8, 16 or 32 nodes.
pub type Vector<S> = <S as Simd>::u16s;

/// A shape that may be a compile-time constant. The kernel is monomorphized for the default 6x6,
/// 9x9 and 16x16 shapes, where constant loop bounds make it several times faster. `SIZE == 0`
/// selects the run-time shape.
#[derive(Clone, Copy)]
pub struct Layout<const SIZE: usize>(pub Shape);

impl<const SIZE: usize> Layout<SIZE> {
    #[inline(always)]
    pub fn get_shape(self) -> Shape {
        if SIZE == 0 {
            self.0
        } else {
            const { Shape::get_default_for_size(if SIZE == 0 { 4 } else { SIZE }) }
        }
    }

    #[inline(always)]
    pub fn get_digit_mask(self) -> u16 {
        self.get_shape().get_digits().to_bits() as u16
    }

    #[inline(always)]
    pub fn get_chunk_count(self) -> usize {
        self.get_shape().cell_count().div_ceil(CHUNK_LENGTH)
    }

    /// Whether the sum of a node's candidate masks fits in a lane.
    #[inline(always)]
    pub fn has_exact_checksum(self) -> bool {
        self.get_shape().get_size() <= 9
    }

    #[inline(always)]
    pub fn get_band(self, index: usize) -> Chute {
        let shape = self.get_shape();
        Chute {
            side: shape.get_box_height(),
            segment_length: shape.get_box_width(),
            first_cell: index * shape.get_box_height() * shape.get_size(),
            line_stride: shape.get_size(),
            cell_stride: 1,
        }
    }

    #[inline(always)]
    pub fn get_stack(self, index: usize) -> Chute {
        let shape = self.get_shape();
        Chute {
            side: shape.get_box_width(),
            segment_length: shape.get_box_height(),
            first_cell: index * shape.get_box_width(),
            line_stride: 1,
            cell_stride: shape.get_size(),
        }
    }
}

/// A band or a stack: a square matrix of *segments*, the intersections of its lines and its boxes.
///
/// ```text
///           box 0     box 1     box 2
/// line 0  [ . . . ] [ . . . ] [ . . . ]
/// line 1  [ . . . ] [ . . . ] [ . . . ]
/// line 2  [ . . . ] [ . . . ] [ . . . ]
/// ```
#[derive(Clone, Copy)]
pub struct Chute {
    /// The number of lines, which equals the number of boxes.
    pub side: usize,
    /// The number of cells per segment.
    pub segment_length: usize,
    first_cell: usize,
    line_stride: usize,
    cell_stride: usize,
}

impl Chute {
    #[inline(always)]
    pub fn get_cell_index(self, line: usize, box_index: usize, offset: usize) -> usize {
        self.first_cell
            + line * self.line_stride
            + (box_index * self.segment_length + offset) * self.cell_stride
    }
}

/// A value per segment of a chute, indexed by line and box.
pub type Segments<T> = [[T; MAX_BOX_SIDE]; MAX_BOX_SIDE];

/// A loop along one side of a box. It is unrolled if `SIZE == 9`, so that the arrays that it
/// indexes stay in registers.
macro_rules! unroll {
    ($index:ident in $length:expr => $body:block) => {
        if SIZE == 9 {
            unroll!($index = 0, $body);
            unroll!($index = 1, $body);
            unroll!($index = 2, $body);
        } else {
            #[allow(clippy::needless_range_loop, reason = "the unrolled form shares the body")]
            for $index in 0..$length $body
        }
    };
    ($index:ident = $value:literal, $body:block) => {{
        let $index: usize = $value;
        $body
    }};
}
pub(super) use unroll;

/// The union of `$digits` over each `$other` in `0..$side` except `$excluded`.
macro_rules! union_except {
    ($zero:expr, $other:ident in $side:expr, except $excluded:expr => $digits:expr) => {{
        let mut union = $zero;
        unroll!($other in $side => {
            if $other != $excluded {
                union |= $digits;
            }
        });
        union
    }};
}
pub(super) use union_except;

/// Memory for one vector, which uses its first elements.
pub trait VectorMemory {
    fn load_vector<S: Simd, V: SimdInt<S, Element = u16>>(&self, simd: S) -> V;
    fn store_vector<S: Simd, V: SimdInt<S, Element = u16>>(&mut self, vector: V);
}

impl<const N: usize> VectorMemory for [u16; N] {
    #[inline(always)]
    fn load_vector<S: Simd, V: SimdInt<S, Element = u16>>(&self, simd: S) -> V {
        V::from_slice(simd, &self[..V::LEN])
    }

    #[inline(always)]
    fn store_vector<S: Simd, V: SimdInt<S, Element = u16>>(&mut self, vector: V) {
        vector.store_slice(&mut self[..V::LEN]);
    }
}

/// Room for the widest vector.
pub type LaneValues = [u16; LANE_COUNT];

/// The nodes of one [`LaneBlock`] in structure-of-arrays layout: one vector per cell.
pub type BlockCells = [LaneValues; MAX_CELL_COUNT];

/// The [`BlockCells`] of every block, interleaved.
#[repr(align(64))]
pub struct CellVectors([LaneValues; MAX_CELL_COUNT + 1]);

impl CellVectors {
    pub const ZERO: Self = Self([[0; _]; _]);

    /// Returns a view that is shifted so that the lanes of `block` come first in each element.
    #[inline(always)]
    pub fn get_block_mut<S: Simd>(&mut self, block: LaneBlock<S>) -> &mut BlockCells {
        let (cells, _) = self.0.as_flattened_mut()[block.get_first_lane()..].as_chunks_mut();
        cells.first_chunk_mut().expect("the last element covers the shift")
    }
}

#[inline(always)]
pub fn iter_lanes(lane_mask: u32) -> impl Iterator<Item = usize> {
    SetBitIndices(lane_mask.into()).map(|lane| lane % LANE_COUNT)
}

/// The lanes that one hardware vector covers, starting at `first_lane`.
#[derive(Clone, Copy)]
pub struct LaneBlock<S> {
    pub simd: S,
    first_lane: usize,
}

impl<S: Simd> LaneBlock<S> {
    const WIDTH: usize = Vector::<S>::LEN;

    /// Iterates over the blocks that contain a lane of `lane_mask`.
    #[inline(always)]
    pub fn iter_covering(simd: S, lane_mask: u32) -> impl Iterator<Item = Self> {
        let mut remaining_mask = lane_mask;
        std::iter::from_fn(
            #[inline(always)]
            move || {
                let block = Self { simd, first_lane: remaining_mask.lowest_one()? as usize };
                remaining_mask &= !block.get_lane_mask();
                Some(block)
            },
        )
    }

    #[inline(always)]
    pub fn get_lane_mask(self) -> u32 {
        u32::MAX >> (LANE_COUNT - Self::WIDTH) << self.get_first_lane()
    }

    /// Returns the bit mask of the lanes in which `mask` is true.
    #[inline(always)]
    pub fn to_lane_mask(self, mask: S::mask16s) -> u32 {
        (mask.to_bitmask() as u32) << self.get_first_lane()
    }

    /// Returns `first_lane`, masked so that the compiler can eliminate bounds checks.
    #[inline(always)]
    pub fn get_first_lane(self) -> usize {
        self.first_lane & (LANE_COUNT - Self::WIDTH)
    }

    #[inline(always)]
    pub fn splat(self, value: u16) -> Vector<S> {
        Vector::<S>::splat(self.simd, value)
    }

    #[inline(always)]
    pub fn load_vector(self, values: &LaneValues) -> Vector<S> {
        values.load_vector(self.simd)
    }
}
