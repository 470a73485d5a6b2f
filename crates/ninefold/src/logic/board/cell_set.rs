//! Cell indices, and bit sets of them sized for the grid.

use std::fmt::Debug;
use std::hash::Hash;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Sub, SubAssign};

use crate::grid::{Digit, Member, Set, SetBitIndices};

/// The row-major index of a cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct CellIndex(u16);

impl CellIndex {
    #[inline]
    pub const fn new(index: usize) -> Self {
        Self(index as u16)
    }

    #[inline]
    pub const fn to_index(self) -> usize {
        self.0 as usize
    }
}

impl Member for CellIndex {
    #[inline]
    fn to_index(self) -> usize {
        self.to_index()
    }

    #[inline]
    fn from_index(bit: usize) -> Self {
        Self::new(bit)
    }
}

/// A digit in a cell. Ordered by `cell`, then `digit`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BoardCandidate {
    pub cell: CellIndex,
    pub digit: Digit,
}

/// A set of 0-based row-major indices within one house.
pub type HouseIndexSet = Set<usize, 1>;

impl Member for usize {
    #[inline]
    fn to_index(self) -> usize {
        self
    }

    #[inline]
    fn from_index(bit: usize) -> Self {
        bit
    }
}

/// A set of cells. `|`, `&` and `-` are union, intersection and difference.
pub trait CellBitSet:
    Copy
    + Debug
    + Eq
    + Hash
    + BitOr<Output = Self>
    + BitAnd<Output = Self>
    + Sub<Output = Self>
    + BitOrAssign
    + BitAndAssign
    + SubAssign
{
    const EMPTY: Self;

    fn insert_if(&mut self, cell: CellIndex, condition: bool);
    fn remove(&mut self, cell: CellIndex);
    fn contains(&self, cell: CellIndex) -> bool;
    fn len(&self) -> usize;
    /// Iterates over the members in row-major order.
    fn iter(self) -> impl Iterator<Item = CellIndex> + Clone;

    #[inline]
    fn insert(&mut self, cell: CellIndex) {
        self.insert_if(cell, true);
    }

    /// Inserts the cell with index `offset + n` for each set bit `n` of `mask`.
    #[inline]
    fn insert_mask(&mut self, offset: usize, mask: u64) {
        SetBitIndices(mask).for_each(|bit| self.insert(CellIndex::new(offset + bit)));
    }

    #[inline]
    fn from_cells(cells: impl IntoIterator<Item = CellIndex>) -> Self {
        let mut set = Self::EMPTY;
        cells.into_iter().for_each(|cell| set.insert(cell));
        set
    }

    #[inline]
    fn without_cell(mut self, cell: CellIndex) -> Self {
        self.remove(cell);
        self
    }

    #[inline]
    fn is_empty(&self) -> bool {
        *self == Self::EMPTY
    }

    #[inline]
    fn intersects(&self, other: Self) -> bool {
        !(*self & other).is_empty()
    }

    #[inline]
    fn is_subset(&self, other: Self) -> bool {
        (*self - other).is_empty()
    }

    #[inline]
    fn first(&self) -> Option<CellIndex> {
        self.iter().next()
    }
}

impl<const WORDS: usize> CellBitSet for Set<CellIndex, WORDS> {
    const EMPTY: Self = Self::EMPTY;

    #[inline]
    fn insert_if(&mut self, cell: CellIndex, condition: bool) {
        if condition {
            Set::insert(self, cell);
        }
    }

    #[inline]
    fn remove(&mut self, cell: CellIndex) {
        Set::remove(self, cell);
    }

    #[inline]
    fn contains(&self, cell: CellIndex) -> bool {
        Set::contains(self, cell)
    }

    #[inline]
    fn len(&self) -> usize {
        Set::len(self)
    }

    #[inline]
    fn iter(self) -> impl Iterator<Item = CellIndex> + Clone {
        self.into_iter()
    }
}
