use std::fmt;
use std::str::FromStr;

use smallvec::SmallVec;

use crate::grid::{Cell, Shape};

/// A group of rotations and reflections under which the set of given cells is invariant.
///
/// ```
/// use ninefold::generate::Symmetry;
///
/// assert_eq!("half-turn".parse(), Ok(Symmetry::HalfTurn));
/// assert_eq!("90".parse(), Ok(Symmetry::QuarterTurn));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Deserialize)]
#[serde(try_from = "String")]
#[non_exhaustive]
pub enum Symmetry {
    /// No symmetry.
    #[default]
    None,
    /// Rotation by 180 degrees, as in most newspapers.
    HalfTurn,
    /// Rotation by 90 degrees.
    QuarterTurn,
    /// Left-right reflection.
    Mirror,
    /// Top-bottom reflection.
    Flip,
    /// Left-right and top-bottom reflection.
    Mirrors,
    /// Reflection in the diagonal from the top left.
    Diagonal,
    /// Reflection in the diagonal from the top right.
    AntiDiagonal,
    /// Reflection in both diagonals.
    Diagonals,
    /// Every rotation and reflection of a square.
    All,
}

/// Text that does not name a symmetry.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a symmetry: choose {all}", all = Symmetry::ALL.map(Symmetry::as_str).join(", "))]
pub struct ParseSymmetryError(String);

/// The images of one cell under a symmetry. They are all givens or all blanks.
pub(super) type Orbit = SmallVec<Cell, 8>;

/// A sequence of orbit indices.
pub(super) type OrbitOrder = SmallVec<u16, 81>;

impl Symmetry {
    /// Every symmetry.
    pub const ALL: [Self; 10] = [
        Self::None,
        Self::HalfTurn,
        Self::QuarterTurn,
        Self::Mirror,
        Self::Flip,
        Self::Mirrors,
        Self::Diagonal,
        Self::AntiDiagonal,
        Self::Diagonals,
        Self::All,
    ];

    /// Its name in options, such as `half-turn`.
    pub const fn as_str(self) -> &'static str {
        self.get_names()[0]
    }

    /// Its name, followed by its aliases.
    pub const fn get_names(self) -> &'static [&'static str] {
        match self {
            Self::None => &["none"],
            Self::HalfTurn => &["half-turn", "half", "180", "rotate180", "rotational"],
            Self::QuarterTurn => &["quarter-turn", "quarter", "90", "rotate90"],
            Self::Mirror => &["mirror", "left-right"],
            Self::Flip => &["flip", "top-bottom"],
            Self::Mirrors => &["mirrors"],
            Self::Diagonal => &["diagonal"],
            Self::AntiDiagonal => &["anti-diagonal", "antidiagonal"],
            Self::Diagonals => &["diagonals"],
            Self::All => &["all", "full"],
        }
    }

    /// The orbits of the cells of `shape`, in the reading order of their first cells.
    pub(super) fn list_orbits(self, shape: Shape) -> Vec<Orbit> {
        let get_orbit_starting_at =
            |cell| Some(self.compute_orbit(shape, cell)).filter(|orbit| orbit[0] == cell);
        shape.iter_cells().filter_map(get_orbit_starting_at).collect()
    }

    fn compute_orbit(self, shape: Shape, cell: Cell) -> Orbit {
        let (top, left) = (cell.row(), cell.column());
        let (bottom, right) = (shape.get_size() - 1 - top, shape.get_size() - 1 - left);
        let (half, quarter, three_quarters) = ((bottom, right), (left, bottom), (right, top));
        let (mirror, flip) = ((top, right), (bottom, left));
        let (diagonal, anti_diagonal) = ((left, top), (right, bottom));
        let images: &[(usize, usize)] = match self {
            Self::None => &[],
            Self::HalfTurn => &[half],
            Self::QuarterTurn => &[quarter, half, three_quarters],
            Self::Mirror => &[mirror],
            Self::Flip => &[flip],
            Self::Mirrors => &[mirror, flip, half],
            Self::Diagonal => &[diagonal],
            Self::AntiDiagonal => &[anti_diagonal],
            Self::Diagonals => &[diagonal, anti_diagonal, half],
            Self::All => &[quarter, half, three_quarters, mirror, flip, diagonal, anti_diagonal],
        };
        let images = images.iter().map(|&(row, column)| Cell::new_unchecked(row, column));
        let mut orbit: Orbit = images.chain([cell]).collect();
        orbit.sort();
        orbit.dedup();
        orbit
    }
}

impl FromStr for Symmetry {
    type Err = ParseSymmetryError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let matches_text = |symmetry: &Self| {
            symmetry.get_names().iter().any(|name| name.eq_ignore_ascii_case(text))
        };
        Self::ALL.into_iter().find(matches_text).ok_or_else(|| ParseSymmetryError(text.to_owned()))
    }
}

impl TryFrom<String> for Symmetry {
    type Error = ParseSymmetryError;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse()
    }
}

impl fmt::Display for Symmetry {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.as_str())
    }
}
