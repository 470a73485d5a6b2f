use std::fmt::{self, Write};

use super::{Cell, Digit, DigitSet, Shape, visit_house_unions, write_box_drawing};

const CLASSIC_CELL_COUNT: usize = Shape::CLASSIC.cell_count();

/// A digit or a blank per cell: a puzzle, a solution or a partial fill. It may contain conflicts.
///
/// ```
/// use ninefold::{Grid, Shape};
///
/// let grid = Grid::from_values(Shape::new(2, 2)?, &[1, 0, 4, 0, 0, 2, 0, 0, 2, 0, 0, 0, 0, 0, 0, 1])?;
/// assert_eq!(grid.filled_count(), 5);
/// assert_eq!(grid.to_string().lines().nth(1), Some("| 1 . | 4 . |"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Grid {
    shape: Shape,
    // Grids up to 9x9 are stored inline, because an allocation costs as much as solving an easy
    // puzzle. An enum or a `SmallVec` would overlap the two fields, and stall the CPU on every
    // move.
    inline_values: [u8; CLASSIC_CELL_COUNT],
    #[allow(
        clippy::box_collection,
        reason = "a thin pointer keeps a record within two cache lines"
    )]
    heap_values: Option<Box<Vec<u8>>>,
}

/// A cell, value, cell count or shape that is invalid for a grid.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "the error messages document each variant and field")]
#[non_exhaustive]
pub enum GridError {
    #[error("{found} cells, {expected} expected")]
    CellCount { found: usize, expected: usize },
    #[error("{cell} is outside a {size}x{size} grid")]
    CellOutOfRange { cell: Cell, size: usize },
    #[error("{cell} holds {value}, but the digits of this grid are 1 to {size}")]
    ValueOutOfRange { cell: Cell, value: u8, size: usize },
    #[error("{0} is not a digit: digits run from 1 to 64")]
    InvalidDigit(u8),
    #[error("boxes of {found}, {expected} expected")]
    ShapeMismatch { found: Shape, expected: Shape },
}

impl GridError {
    pub(super) fn validate_cell_count(shape: Shape, found: usize) -> Result<(), Self> {
        let expected = shape.cell_count();
        if found == expected { Ok(()) } else { Err(Self::CellCount { found, expected }) }
    }

    /// Returns an error unless `shape` contains `cell` and `value` is at most the grid size.
    #[inline]
    pub(super) fn validate_entry(shape: Shape, cell: Cell, value: u8) -> Result<(), Self> {
        let size = shape.get_size();
        if !shape.contains(cell) {
            Err(Self::CellOutOfRange { cell, size })
        } else if usize::from(value) > size {
            Err(Self::ValueOutOfRange { cell, value, size })
        } else {
            Ok(())
        }
    }
}

impl Grid {
    /// Creates a grid of `shape` in which every cell is blank.
    pub fn empty(shape: Shape) -> Self {
        let heap_values = (shape.cell_count() > CLASSIC_CELL_COUNT)
            .then(|| Box::new(vec![0; shape.cell_count()]));
        Self { shape, inline_values: [0; CLASSIC_CELL_COUNT], heap_values }
    }

    /// Creates a grid from `values` in row-major order, with 0 for a blank.
    #[inline]
    pub fn from_values(shape: Shape, values: &[u8]) -> Result<Self, GridError> {
        GridError::validate_cell_count(shape, values.len())?;
        if usize::from(values.iter().fold(0, |max_value, &value| value.max(max_value)))
            > shape.get_size()
        {
            shape
                .iter_cells()
                .zip(values)
                .try_for_each(|(cell, &value)| GridError::validate_entry(shape, cell, value))?;
        }
        Ok(Self::from_values_unchecked(shape, values))
    }

    /// `values` must have one element per cell of `shape`, each at most the grid size.
    #[inline]
    pub(crate) fn from_values_unchecked(shape: Shape, values: &[u8]) -> Self {
        debug_assert_eq!(values.len(), shape.cell_count());
        match values.try_into() {
            Ok(inline_values) => Self { shape, inline_values, heap_values: None },
            Err(_) => {
                let mut grid = Self::empty(shape);
                grid.as_values_mut().copy_from_slice(values);
                grid
            }
        }
    }

    /// The box shape.
    #[inline]
    pub fn get_shape(&self) -> Shape {
        self.shape
    }

    /// The values in row-major order, with 0 for a blank.
    #[inline]
    pub fn as_values(&self) -> &[u8] {
        self.heap_values
            .as_deref()
            .map_or_else(|| &self.inline_values[..self.shape.cell_count()], Vec::as_slice)
    }

    #[inline]
    fn as_values_mut(&mut self) -> &mut [u8] {
        self.heap_values
            .as_deref_mut()
            .map_or_else(|| &mut self.inline_values[..self.shape.cell_count()], Vec::as_mut_slice)
    }

    /// Returns the digit in `cell`, or `None` if `cell` is blank or out of range.
    #[inline]
    pub fn get(&self, cell: Cell) -> Option<Digit> {
        self.shape
            .contains(cell)
            .then(|| self.as_values()[self.shape.get_cell_index(cell)])
            .and_then(Digit::new)
    }

    /// Sets `cell` to `digit`, or clears it if `digit` is `None`.
    #[inline]
    pub fn set(&mut self, cell: Cell, digit: Option<Digit>) -> Result<(), GridError> {
        let value = digit.map_or(0, Digit::get);
        GridError::validate_entry(self.shape, cell, value)?;
        let index = self.shape.get_cell_index(cell);
        self.as_values_mut()[index] = value;
        Ok(())
    }

    /// The filled cells and their digits, in row-major order.
    pub fn iter_filled(&self) -> impl Iterator<Item = (Cell, Digit)> + Clone {
        self.shape
            .iter_cells()
            .zip(self.as_values())
            .filter_map(|(cell, &value)| Some((cell, Digit::new(value)?)))
    }

    /// The blank cells, in row-major order.
    pub fn iter_blanks(&self) -> impl Iterator<Item = Cell> + Clone {
        self.shape
            .iter_cells()
            .zip(self.as_values())
            .filter_map(|(cell, &value)| (value == 0).then_some(cell))
    }

    /// The number of filled cells.
    pub fn filled_count(&self) -> usize {
        self.as_values().iter().filter(|&&value| value != 0).count()
    }

    /// Whether no cell is blank.
    pub fn is_full(&self) -> bool {
        !self.as_values().contains(&0)
    }

    /// Whether no digit occurs twice in a house.
    pub fn is_conflict_free(&self) -> bool {
        // The sum of bit masks equals their union only if they are pairwise disjoint.
        let values = self.as_values();
        let get_digit_set = |index: usize| DigitSet::from_value(values[index]);
        let cell_sum: u128 =
            (0..values.len()).map(|index| u128::from(get_digit_set(index).to_bits())).sum();
        visit_house_unions(self.shape, get_digit_set, |_, _| {}) == 3 * cell_sum
    }

    /// Copies the filled cells of `source`, which must have the same shape.
    #[inline]
    pub(crate) fn copy_digits_from(&mut self, source: &Self) {
        for (value, &source_value) in self.as_values_mut().iter_mut().zip(source.as_values()) {
            *value = if source_value == 0 { *value } else { source_value };
        }
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width = if self.shape.get_size() > 9 { 2 } else { 1 };
        write_box_drawing(f, self.shape, fmt::Alignment::Right, |cell, text| match self.get(cell) {
            Some(digit) => write!(text, "{digit:>width$}"),
            None => write!(text, "{:>width$}", '.'),
        })
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n{self}")
    }
}
