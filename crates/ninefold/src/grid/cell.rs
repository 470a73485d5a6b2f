use std::fmt;
use std::str::FromStr;

use super::{Member, Set, Shape};

/// The coordinates of a cell, written `r1c1` for the top left. Cells sort in row-major order.
///
/// ```
/// let cell: ninefold::Cell = "r4c7".parse()?;
/// assert_eq!((cell.row(), cell.column()), (3, 6));
/// # Ok::<(), ninefold::grid::ParseCellError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(export_to = "types.ts", type = "string"))]
#[serde(try_from = "String")]
pub struct Cell {
    row: u8,
    column: u8,
}

/// A bit set of the cells of a grid of any shape, with one word per row.
pub type CellSet = Set<Cell, { Shape::MAX_SIZE }>;

impl Cell {
    /// Returns the cell at the zero-based `row` and `column`, or `None` if either is at least
    /// [`Shape::MAX_SIZE`].
    #[inline]
    pub const fn new(row: usize, column: usize) -> Option<Self> {
        if row < Shape::MAX_SIZE && column < Shape::MAX_SIZE {
            Some(Self::new_unchecked(row, column))
        } else {
            None
        }
    }

    /// `row` and `column` must be less than [`Shape::MAX_SIZE`].
    #[inline]
    pub(crate) const fn new_unchecked(row: usize, column: usize) -> Self {
        Self { row: row as u8, column: column as u8 }
    }

    /// The zero-based row index.
    #[inline]
    pub const fn row(self) -> usize {
        self.row as usize
    }

    /// The zero-based column index.
    #[inline]
    pub const fn column(self) -> usize {
        self.column as usize
    }
}

impl Member for Cell {
    #[inline]
    fn to_index(self) -> usize {
        self.row() * Shape::MAX_SIZE + self.column()
    }

    #[inline]
    fn from_index(index: usize) -> Self {
        Self::new_unchecked(index / Shape::MAX_SIZE % Shape::MAX_SIZE, index % Shape::MAX_SIZE)
    }
}

/// The text is not a cell name such as `r4c7`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a cell: write its row and column, as in r4c7")]
pub struct ParseCellError(String);

impl FromStr for Cell {
    type Err = ParseCellError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parse_index = |number: &str| number.parse::<usize>().ok()?.checked_sub(1);
        text.strip_prefix(['r', 'R'])
            .and_then(|rest| rest.split_once(['c', 'C']))
            .and_then(|(row, column)| Self::new(parse_index(row)?, parse_index(column)?))
            .ok_or_else(|| ParseCellError(text.to_owned()))
    }
}

impl TryFrom<String> for Cell {
    type Error = ParseCellError;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse()
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "r{}c{}", self.row() + 1, self.column() + 1)
    }
}

impl fmt::Debug for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl serde::Serialize for Cell {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
