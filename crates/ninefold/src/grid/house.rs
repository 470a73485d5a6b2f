use std::fmt;

use super::{Member, Set, Shape};

/// The three kinds of house.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum HouseKind {
    /// Rows are indexed from the top.
    Row,
    /// Columns are indexed from the left.
    Column,
    /// Boxes are indexed in row-major order.
    Box,
}

impl HouseKind {
    /// Row, column, box.
    pub const ALL: [Self; 3] = [Self::Row, Self::Column, Self::Box];
}

impl fmt::Display for HouseKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["row", "column", "box"][*self as usize])
    }
}

/// A row, column or box, which must contain each digit once. Written `row 1`, `column 5`, `box 9`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct House {
    kind: HouseKind,
    index: u8,
}

/// A bit set of houses, with one word per kind.
pub type HouseSet = Set<House, 3>;

impl House {
    /// Returns the house of `kind` at the zero-based `index`, or `None` if `index` is at least
    /// [`Shape::MAX_SIZE`].
    #[inline]
    pub const fn new(kind: HouseKind, index: usize) -> Option<Self> {
        if index < Shape::MAX_SIZE { Some(Self::new_unchecked(kind, index)) } else { None }
    }

    /// `index` must be less than [`Shape::MAX_SIZE`].
    #[inline]
    pub(crate) const fn new_unchecked(kind: HouseKind, index: usize) -> Self {
        Self { kind, index: index as u8 }
    }

    /// Row, column or box.
    #[inline]
    pub const fn get_kind(self) -> HouseKind {
        self.kind
    }

    /// The zero-based index among the houses of the same kind.
    #[inline]
    pub const fn get_index(self) -> usize {
        self.index as usize
    }
}

impl Member for House {
    #[inline]
    fn to_index(self) -> usize {
        self.kind as usize * Shape::MAX_SIZE + self.get_index()
    }

    #[inline]
    fn from_index(index: usize) -> Self {
        Self::new_unchecked(HouseKind::ALL[index / Shape::MAX_SIZE % 3], index % Shape::MAX_SIZE)
    }
}

impl fmt::Display for House {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.kind, self.get_index() + 1)
    }
}

impl fmt::Debug for House {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl serde::Serialize for House {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> serde::Deserialize<'de> for House {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = String::deserialize(deserializer)?;
        let house = text.split_once(' ').and_then(|(name, number)| {
            let kind = HouseKind::ALL.into_iter().find(|kind| kind.to_string() == name)?;
            Self::new(kind, number.parse::<usize>().ok()?.checked_sub(1)?)
        });
        house.ok_or_else(|| serde::de::Error::custom(format!("{text:?} is not a house")))
    }
}
