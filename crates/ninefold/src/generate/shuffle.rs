use smallvec::SmallVec;

use super::rng::SeededRng;
use crate::grid::{Digit, Grid, Pencil, Position, Shape};

/// Returns a uniformly random equivalent of `position`: its digits are relabelled, its bands,
/// stacks and the lines within them are permuted, and, if boxes are square, it may be transposed.
///
/// The transformation depends only on `seed`, `number` and the shape. So a puzzle and its solution
/// still match if both are shuffled with the same `seed` and `number`.
///
/// ```
/// use ninefold::Position;
/// use ninefold::generate::{canonical, shuffle};
///
/// let puzzle: Position = format!("12..3{}", ".".repeat(76)).parse()?;
/// let other = shuffle(&puzzle, 7, 0);
/// assert_ne!(other, puzzle);
/// assert_eq!(canonical(other.givens()), canonical(puzzle.givens()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn shuffle(position: &Position, seed: u64, number: u64) -> Position {
    let transformation = Transformation::sample_uniform(
        position.get_shape(),
        &mut SeededRng::new(seed, number, u64::MAX),
    );
    let transform_grid =
        |grid: &Grid| transformation.transform_grid(|index| grid.as_values()[index]);
    let givens = transform_grid(position.givens());
    if !position.has_progress() {
        return givens.into();
    }
    let candidates =
        position.get_candidates().map(|pencil| transformation.transform_pencil(pencil));
    Position::new(givens, Some(transform_grid(position.digits())), candidates)
        .expect("a transformation preserves the shape")
}

/// An element of the symmetry group of a shape's grids.
pub(super) struct Transformation {
    shape: Shape,
    is_transposed: bool,
    /// For each output line, the index of its source line.
    rows: [u8; Shape::MAX_SIZE],
    columns: [u8; Shape::MAX_SIZE],
    /// For each source value, the output value. 0 (a blank) maps to 0.
    values: [u8; Shape::MAX_SIZE + 1],
}

impl Transformation {
    #[inline(always)]
    pub fn sample_uniform(shape: Shape, rng: &mut SeededRng) -> Self {
        let (height, width) = (shape.get_box_height(), shape.get_box_width());
        let mut values = std::array::from_fn(|value| value as u8);
        rng.shuffle_slice(&mut values[1..=shape.get_size()]);
        Self {
            shape,
            is_transposed: height == width && rng.sample_index(2) == 1,
            rows: sample_line_order(width, height, rng),
            columns: sample_line_order(height, width, rng),
            values,
        }
    }

    /// Sets each cell of `output` to `get_source(index)`, where `index` is that of its source cell.
    #[inline(always)]
    fn permute_cells<T>(&self, output: &mut [T], get_source: impl Fn(usize) -> T) {
        let size = self.shape.get_size();
        let (row_stride, column_stride) = if self.is_transposed { (1, size) } else { (size, 1) };
        for (cells, &row) in output.chunks_exact_mut(size).zip(&self.rows) {
            for (cell, &column) in cells.iter_mut().zip(&self.columns) {
                *cell =
                    get_source(usize::from(row) * row_stride + usize::from(column) * column_stride);
            }
        }
    }

    /// Transforms the grid whose cell at each `index` has the value `get_value(index)`.
    #[inline(always)]
    pub fn transform_grid(&self, get_value: impl Fn(usize) -> u8) -> Grid {
        let mut output =
            SmallVec::<u8, 81>::from_iter(std::iter::repeat_n(0, self.shape.cell_count()));
        self.permute_cells(&mut output, |index| self.values[usize::from(get_value(index))]);
        Grid::from_values_unchecked(self.shape, &output)
    }

    fn transform_pencil(&self, pencil: &Pencil) -> Pencil {
        let relabel_digit = |digit: Digit| Digit::new(self.values[usize::from(digit.get())]);
        let (source, mut output) = (pencil.as_candidates(), pencil.as_candidates().to_vec());
        self.permute_cells(&mut output, |index| {
            source[index].iter().filter_map(relabel_digit).collect()
        });
        Pencil::from_candidates(self.shape, output).expect("a transformation preserves the shape")
    }
}

/// Samples a permutation of the lines of one axis that keeps each chute (band or stack) together.
#[inline(always)]
fn sample_line_order(
    chute_count: usize,
    lines_per_chute: usize,
    rng: &mut SeededRng,
) -> [u8; Shape::MAX_SIZE] {
    let mut chute_order: [u8; Shape::MAX_SIZE / 2] = std::array::from_fn(|chute| chute as u8);
    rng.shuffle_slice(&mut chute_order[..chute_count]);
    let mut lines = [0; Shape::MAX_SIZE];
    for (lines, &chute) in lines.chunks_exact_mut(lines_per_chute).zip(&chute_order[..chute_count])
    {
        lines
            .iter_mut()
            .zip(chute * lines_per_chute as u8..)
            .for_each(|(line, source_line)| *line = source_line);
        rng.shuffle_slice(lines);
    }
    lines
}
