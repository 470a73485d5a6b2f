use std::fmt;
use std::num::NonZeroU8;
use std::str::FromStr;

use super::{Cell, CellSet, DigitSet, House, HouseKind};

/// The geometry of a grid, named by its boxes. `2x3` is boxes of 2 rows by 3 columns:
///
/// ```text
/// +-------+-------+
/// | . . . | . . . |   a band: boxes side by side
/// | . . . | . . . |
/// +-------+-------+
/// | . . . | . . . |
/// | . . . | . . . |
/// +-------+-------+
/// | . . . | . . . |
/// | . . . | . . . |
/// +-------+-------+
///  a stack: boxes one above another
/// ```
///
/// ```
/// use ninefold::Shape;
///
/// assert_eq!(Shape::of_size(6)?, "2x3".parse()?);
/// assert_eq!(Shape::CLASSIC.peers("r5c5".parse()?).len(), 20);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Deserialize)]
#[serde(try_from = "String")]
pub struct Shape {
    // Nonzero, which gives an enum that contains a grid a niche for its discriminant.
    box_height: NonZeroU8,
    box_width: u8,
}

/// An invalid grid size or box shape.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ShapeError {
    /// The grid size exceeds [`Shape::MAX_SIZE`].
    #[error("a {0}x{0} grid is too large: the limit is 64x64")]
    TooLarge(usize),
    /// The box has more than [`Shape::MAX_SIZE`] cells.
    #[error(
        "boxes of {0}x{1} make a grid above 64x64, the limit: give the size of one box, as in 3x3 for a 9x9"
    )]
    BoxTooLarge(usize, usize),
    /// The grid size is prime or less than 4.
    #[error(
        "a {0}x{0} grid cannot be cut into boxes: sizes run from 4x4 to 64x64 and are not prime"
    )]
    InvalidSize(usize),
    /// The box height or width is less than 2.
    #[error("a box needs at least 2 rows and 2 columns")]
    BoxTooSmall,
    /// The text is not of the form `RxC`.
    #[error("{0:?} is not a box shape: write its rows and columns, as in 2x3")]
    InvalidSyntax(String),
}

impl Shape {
    /// The 9x9 grid.
    pub const CLASSIC: Self = Self::get_default_for_size(9);

    /// The maximum grid size, chosen so that a digit set fits in a `u64`.
    pub const MAX_SIZE: usize = 64;

    /// Returns the shape whose boxes have `box_height` rows and `box_width` columns.
    pub fn new(box_height: usize, box_width: usize) -> Result<Self, ShapeError> {
        match box_height.saturating_mul(box_width) {
            size if size > Self::MAX_SIZE => Err(ShapeError::BoxTooLarge(box_height, box_width)),
            _ if box_height.min(box_width) < 2 => Err(ShapeError::BoxTooSmall),
            _ => Ok(Self::new_unchecked(box_height, box_width)),
        }
    }

    /// [`of_size`](Self::of_size) without validation. If `size` is prime, the box height is 1.
    #[inline]
    pub(crate) const fn get_default_for_size(size: usize) -> Self {
        let mut box_height = size.isqrt();
        while !size.is_multiple_of(box_height) {
            box_height -= 1;
        }
        Self::new_unchecked(box_height, size / box_height)
    }

    #[inline]
    const fn new_unchecked(box_height: usize, box_width: usize) -> Self {
        Self {
            box_height: NonZeroU8::MIN.saturating_add(box_height as u8 - 1),
            box_width: box_width as u8,
        }
    }

    /// Returns the default shape for a grid of `size` rows: the greatest box height that divides
    /// `size` and does not exceed the box width.
    pub fn of_size(size: usize) -> Result<Self, ShapeError> {
        match size {
            _ if size > Self::MAX_SIZE => Err(ShapeError::TooLarge(size)),
            4.. if Self::get_default_for_size(size).get_box_height() > 1 => {
                Ok(Self::get_default_for_size(size))
            }
            _ => Err(ShapeError::InvalidSize(size)),
        }
    }

    /// Whether this is the [default shape](Self::of_size) for its size, which text formats may
    /// omit.
    #[inline]
    pub fn is_default_shape(self) -> bool {
        self == Self::CLASSIC || Self::get_default_for_size(self.get_size()) == self
    }

    /// The number of rows in a box, which equals the number of stacks.
    #[inline]
    pub const fn get_box_height(self) -> usize {
        self.box_height.get() as usize
    }

    /// The number of columns in a box, which equals the number of bands.
    #[inline]
    pub const fn get_box_width(self) -> usize {
        self.box_width as usize
    }

    /// The number of digits, and of rows, columns and boxes.
    #[inline]
    pub const fn get_size(self) -> usize {
        self.get_box_height() * self.get_box_width()
    }

    /// The number of cells.
    #[inline]
    pub const fn cell_count(self) -> usize {
        self.get_size() * self.get_size()
    }

    /// The set of all digits.
    #[inline]
    pub const fn get_digits(self) -> DigitSet {
        DigitSet::from_bits(u64::MAX >> (Self::MAX_SIZE - self.get_size()))
    }

    /// All cells, in row-major order.
    #[inline]
    pub fn iter_cells(self) -> impl Iterator<Item = Cell> + Clone {
        let size = self.get_size();
        (0..size).flat_map(move |row| (0..size).map(move |column| Cell::new_unchecked(row, column)))
    }

    /// All houses: rows, then columns, then boxes.
    pub fn iter_houses(self) -> impl Iterator<Item = House> + Clone {
        HouseKind::ALL.into_iter().flat_map(move |kind| self.iter_houses_of_kind(kind))
    }

    /// All houses of `kind`.
    #[inline]
    pub fn iter_houses_of_kind(self, kind: HouseKind) -> impl Iterator<Item = House> + Clone {
        (0..self.get_size()).map(move |index| House::new_unchecked(kind, index))
    }

    /// Whether `cell` is inside the grid.
    #[inline]
    pub const fn contains(self, cell: Cell) -> bool {
        cell.row() < self.get_size() && cell.column() < self.get_size()
    }

    /// The row-major index of `cell`, which must be inside the grid.
    #[inline]
    pub const fn get_cell_index(self, cell: Cell) -> usize {
        cell.row() * self.get_size() + cell.column()
    }

    /// The cell at the row-major `index`, modulo the cell count.
    #[inline]
    pub const fn get_cell(self, index: usize) -> Cell {
        Cell::new_unchecked(index / self.get_size() % self.get_size(), index % self.get_size())
    }

    /// The house of `kind` that contains `cell`, which must be inside the grid.
    #[inline]
    pub const fn get_house(self, kind: HouseKind, cell: Cell) -> House {
        let index = match kind {
            HouseKind::Row => cell.row(),
            HouseKind::Column => cell.column(),
            HouseKind::Box => {
                let band = divide_by_box_side(cell.row(), self.get_box_height());
                band * self.get_box_height()
                    + divide_by_box_side(cell.column(), self.get_box_width())
            }
        };
        House::new_unchecked(kind, index)
    }

    /// The row, column and box of `cell`, which must be inside the grid.
    #[inline]
    pub fn get_houses(self, cell: Cell) -> [House; 3] {
        HouseKind::ALL.map(|kind| self.get_house(kind, cell))
    }

    /// The cells of `house`, which must be inside the grid, in row-major order.
    #[inline]
    pub fn iter_house_cells(self, house: House) -> impl Iterator<Item = Cell> + Clone {
        let (box_height, box_width, index) =
            (self.get_box_height(), self.get_box_width(), house.get_index());
        (0..self.get_size()).map(move |offset| match house.get_kind() {
            HouseKind::Row => Cell::new_unchecked(index, offset),
            HouseKind::Column => Cell::new_unchecked(offset, index),
            HouseKind::Box => Cell::new_unchecked(
                index / box_height * box_height + offset / box_width,
                index % box_height * box_width + offset % box_width,
            ),
        })
    }

    /// The other cells of the house of `kind` that contains `cell`.
    pub fn iter_house_peers(
        self,
        kind: HouseKind,
        cell: Cell,
    ) -> impl Iterator<Item = Cell> + Clone {
        self.iter_house_cells(self.get_house(kind, cell)).filter(move |&peer| peer != cell)
    }

    /// The cells that share a house with `cell`.
    pub fn peers(self, cell: Cell) -> CellSet {
        HouseKind::ALL.into_iter().flat_map(|kind| self.iter_house_peers(kind, cell)).collect()
    }

    /// Whether `first` and `second` are distinct and share a house.
    #[inline]
    pub fn are_peers(self, first: Cell, second: Cell) -> bool {
        first != second
            && HouseKind::ALL
                .into_iter()
                .any(|kind| self.get_house(kind, first) == self.get_house(kind, second))
    }
}

/// Computes `line_index / side` by reciprocal multiplication. A division instruction would dominate
/// the cost of validating a grid.
#[inline]
const fn divide_by_box_side(line_index: usize, side: usize) -> usize {
    const RECIPROCALS: [u16; Shape::MAX_SIZE] = {
        let (mut table, mut side) = ([0; Shape::MAX_SIZE], 2);
        while side < Shape::MAX_SIZE {
            table[side] = (1_usize << 16).div_ceil(side) as u16;
            side += 1;
        }
        table
    };
    (line_index * RECIPROCALS[side % Shape::MAX_SIZE] as usize) >> 16
}

impl FromStr for Shape {
    type Err = ShapeError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (height, width) = text
            .split_once(['x', 'X', '×'])
            .and_then(|(height, width)| height.trim().parse().ok().zip(width.trim().parse().ok()))
            .ok_or_else(|| ShapeError::InvalidSyntax(text.to_owned()))?;
        Self::new(height, width)
    }
}

impl TryFrom<String> for Shape {
    type Error = ShapeError;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse()
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.box_height, self.box_width)
    }
}

impl fmt::Debug for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl serde::Serialize for Shape {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
