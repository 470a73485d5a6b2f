//! Variable selection: the cell on which a stalled node branches. It is generic over the vector,
//! like [`propagation`](super::propagation).
//!
//! A *key* has a score in its high byte and a cell index in its low byte, so that `min` or `max`
//! selects a cell.

use fearless_simd::prelude::*;

use super::dispatch::is_popcount_emulated;
use super::layout::{Chute, MAX_BOX_SIDE, Segments, VectorMemory, unroll};

/// The rule that selects a branch cell.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum BranchRule {
    /// See [`select_by_mrv`].
    Mrv,
    /// See [`PeerScorer`]. A node without a bivalue cell falls back to MRV.
    PeerScore,
}

const SCORE_UNIT: u16 = 1 << 8;

/// Makes the lowest peer score positive.
const SCORE_BIAS: u16 = 5 * SCORE_UNIT;

#[inline(always)]
pub fn get_key_cell(key: u16) -> usize {
    usize::from(key % SCORE_UNIT)
}

/// The minimum remaining values (MRV) rule: the first unsolved cell with the fewest candidates.
/// Returns its key, and the mask of the lanes in which no cell has more than two candidates.
#[inline(always)]
pub fn select_by_mrv<S: Simd, V: SimdInt<S, Element = u16>>(
    simd: S,
    cells: &[impl VectorMemory],
    mut get_cell_indices: impl FnMut(usize) -> V,
) -> (V, V::Mask) {
    let (mut min_key, mut max_count) = (V::splat(simd, u16::MAX), V::splat(simd, 0));
    for (index, cell) in cells.iter().enumerate() {
        let count = cell.load_vector::<S, V>(simd).count_ones();
        // For a solved cell the subtraction wraps to the worst score.
        min_key = min_key.min(((count - 2) * SCORE_UNIT) | get_cell_indices(index));
        max_count = max_count.max(count);
    }
    (min_key, max_count.simd_le(2))
}

/// The candidates of one node's cells, by the size of the cell. A mask is 0 in the other cells.
pub struct CellClasses<M, const N: usize> {
    /// The bivalue cells.
    pairs: [M; N],
    /// The *small* cells, which have at most three candidates.
    small_cells: [M; N],
}

impl<const LANES: usize, const N: usize> CellClasses<[u16; LANES], N> {
    pub const EMPTY: Self = Self { pairs: [[0; _]; _], small_cells: [[0; _]; _] };

    /// Classifies `cells`. Returns the mask of the lanes in which no cell has more than two
    /// candidates.
    #[inline(always)]
    pub fn classify_cells<S: Simd, V: SimdInt<S, Element = u16>>(
        &mut self,
        simd: S,
        cells: &[[u16; LANES]],
    ) -> V::Mask {
        let (zero, mut max_count) = (V::splat(simd, 0), V::splat(simd, 0));
        for (index, cell) in cells.iter().enumerate() {
            let digits: V = cell.load_vector(simd);
            let count = digits.count_ones();
            self.pairs[index].store_vector(count.simd_eq(2).select(digits, zero));
            self.small_cells[index].store_vector((count >> 2).simd_eq(0).select(digits, zero));
            max_count = max_count.max(count);
        }
        max_count.simd_le(2)
    }
}

/// The digits that occur among a set of cells.
#[derive(Clone, Copy)]
pub struct Summary<V> {
    pub in_any_cell: V,
    pub in_small_cell: V,
    /// For a segment, the digits of its bivalue cells. See [`PeerScorer`] for a line.
    pub critical: V,
}

impl<V> Summary<V> {
    #[inline(always)]
    pub fn map_masks<T>(&self, mut convert: impl FnMut(&V) -> T) -> Summary<T> {
        Summary {
            in_any_cell: convert(&self.in_any_cell),
            in_small_cell: convert(&self.in_small_cell),
            critical: convert(&self.critical),
        }
    }
}

/// The peer score rule, which takes half as many guesses as MRV to exhaust a hard puzzle. It
/// selects the last of the bivalue cells whose digits constrain their peers most. A digit scores:
///
/// - 1 for each of the cell's two lines for which it is *critical*: it is in a bivalue cell of the
///   line outside the box, or of the box outside the line, or in small cells of two other segments;
/// - 2 if it is in both lines outside the box, and in a small cell of one of them.
///
/// These are masks per segment, which cost a fraction of a weighted sum over the 20 peers.
pub struct PeerScorer<S, V, const SIZE: usize> {
    simd: S,
    /// The segments of the chute that was last summarized.
    segments: Segments<Summary<V>>,
}

impl<S: Simd, V: SimdInt<S, Element = u16>, const SIZE: usize> PeerScorer<S, V, SIZE> {
    #[inline(always)]
    pub fn new(simd: S) -> Self {
        Self { simd, segments: [[Self::create_empty_summary(simd); MAX_BOX_SIDE]; MAX_BOX_SIDE] }
    }

    #[inline(always)]
    fn create_empty_summary(simd: S) -> Summary<V> {
        let zero = V::splat(simd, 0);
        Summary { in_any_cell: zero, in_small_cell: zero, critical: zero }
    }

    #[inline(always)]
    pub fn summarize_chute<M: VectorMemory, const N: usize>(
        &mut self,
        chute: Chute,
        cells: &[M],
        classes: &CellClasses<M, N>,
    ) {
        let simd = self.simd;
        let load_cell = {
            #[inline(always)]
            |cell: &M| -> V { cell.load_vector(simd) }
        };
        unroll!(line in chute.side => {
            unroll!(box_index in chute.side => {
                let mut segment = Self::create_empty_summary(self.simd);
                unroll!(offset in chute.segment_length => {
                    let index = chute.get_cell_index(line, box_index, offset);
                    segment.in_any_cell |= load_cell(&cells[index]);
                    segment.in_small_cell |= load_cell(&classes.small_cells[index]);
                    segment.critical |= load_cell(&classes.pairs[index]);
                });
                self.segments[line][box_index] = segment;
            });
        });
    }

    /// Summarizes `line` as seen from its segment in `own_box`.
    #[inline(always)]
    pub fn summarize_line(&self, chute: Chute, line: usize, own_box: usize) -> Summary<V> {
        let mut summary = Self::create_empty_summary(self.simd);
        unroll!(other in chute.side => {
            if other != own_box {
                let segment = self.segments[line][other];
                summary.critical |= segment.critical;
                summary.critical |= summary.in_small_cell & segment.in_small_cell;
                summary.in_small_cell |= segment.in_small_cell;
                summary.in_any_cell |= segment.in_any_cell;
            }
            if other != line {
                summary.critical |= self.segments[other][own_box].critical;
            }
        });
        summary
    }

    /// Returns the greatest key of a bivalue cell of `band`, or 0 if it has none.
    /// `summarize_column` takes a box and an offset, and summarizes that column as seen from the
    /// box. Cells for which `get_cell_indices` returns `None` are skipped.
    #[inline(always)]
    pub fn find_max_key<M: VectorMemory, const N: usize>(
        &self,
        band: Chute,
        classes: &CellClasses<M, N>,
        summarize_column: impl Fn(usize, usize) -> Summary<V>,
        get_cell_indices: impl Fn(usize) -> Option<V>,
    ) -> V {
        let (simd, zero) = (self.simd, V::splat(self.simd, 0));
        let mut max_key = zero;
        unroll!(box_index in band.side => {
            unroll!(line in band.side => {
                let row = self.summarize_line(band, line, box_index);
                unroll!(offset in band.segment_length => {
                    let index = band.get_cell_index(line, box_index, offset);
                    let pair: V = classes.pairs[index].load_vector(simd);
                    let column = summarize_column(box_index, offset);
                    let in_both_lines = row.in_any_cell & column.in_small_cell
                        | row.in_small_cell & column.in_any_cell;
                    let score = count_common_minus_one(simd, pair, in_both_lines) * 2
                        + count_common_minus_one(simd, pair, row.critical)
                        + count_common_minus_one(simd, pair, column.critical);
                    if let Some(cell_indices) = get_cell_indices(index) {
                        let key = score * SCORE_UNIT + (cell_indices + SCORE_BIAS);
                        max_key = max_key.max(pair.simd_eq(0).select(zero, key));
                    }
                });
            });
        });
        max_key
    }
}

/// Returns the number of the two digits of `pair` that are in `digits`, minus 1, wrapping.
#[inline(always)]
fn count_common_minus_one<S: Simd, V: SimdInt<S, Element = u16>>(simd: S, pair: V, digits: V) -> V {
    let (common, zero, minus_one) = (pair & digits, V::splat(simd, 0), V::splat(simd, u16::MAX));
    if is_popcount_emulated(simd) {
        common.simd_eq(0).select(minus_one, zero) - common.simd_eq(pair).select(minus_one, zero)
    } else {
        common.count_ones() - 1
    }
}
