//! The `Geometry` trait: the lookup tables and storage types of a shape.

use std::ops::IndexMut;

use super::cell_set::{CellBitSet, CellIndex};
use crate::grid::{House, HouseKind, SetBitIndices, Shape};

/// A shape's lookup tables, and storage types sized for it. All logic is generic over this trait.
pub trait Geometry: Clone + Send + Sync + 'static {
    type CellBitSet: CellBitSet + Send + Sync;
    /// One mask for each cell, or for each digit of each house of a kind.
    type MaskTable: MaskTable;
    /// One set of cells for each digit.
    type DigitBitboards: Clone + IndexMut<usize, Output = Self::CellBitSet> + Send + Sync;

    fn get_shape(&self) -> Shape;
    fn create_masks(&self) -> Self::MaskTable;
    fn create_digit_bitboards(&self) -> Self::DigitBitboards;
    fn get_house_position(&self, kind: HouseKind, cell: CellIndex) -> HousePosition;
    fn get_cell_at(&self, house: House, index_in_house: usize) -> CellIndex;
    fn get_house_cells(&self, house: House) -> Self::CellBitSet;
    fn get_peers(&self, cell: CellIndex) -> Self::CellBitSet;

    /// Transposes the bit matrix of a house: reads a digit mask for each index in the house, and
    /// writes an index mask for each digit.
    #[inline]
    fn transpose_house(
        &self,
        get_digit_mask: impl Fn(usize) -> u64,
        mut set_index_mask: impl FnMut(usize, u64),
    ) {
        let size = self.get_shape().get_size();
        let mut index_masks = [0; Shape::MAX_SIZE];
        for index_in_house in 0..size {
            SetBitIndices(get_digit_mask(index_in_house))
                .for_each(|digit| index_masks[digit] |= 1 << index_in_house);
        }
        (0..size).for_each(|digit| set_index_mask(digit, index_masks[digit]));
    }

    /// Returns the population count of a mask of digits or house indices.
    #[inline]
    fn count_bits(mask: u64) -> usize {
        mask.count_ones() as usize
    }
}

/// A table of bit masks, stored in the narrowest integer type that fits the grid.
pub trait MaskTable: Clone + Send + Sync {
    fn get_mask(&self, index: usize) -> u64;
    fn set_mask(&mut self, index: usize, mask: u64);
}

/// The index of a cell's house of one kind, and the cell's index in that house.
#[derive(Clone, Copy)]
pub struct HousePosition {
    pub house: u8,
    pub index_in_house: u8,
}

/// Returns the position of the cell with row-major `index` in its house of `kind`.
pub const fn compute_house_position(shape: Shape, kind: HouseKind, index: usize) -> HousePosition {
    let cell = shape.get_cell(index);
    let (box_height, box_width) = (shape.get_box_height(), shape.get_box_width());
    let index_in_house = match kind {
        HouseKind::Row => cell.column(),
        HouseKind::Column => cell.row(),
        HouseKind::Box => cell.row() % box_height * box_width + cell.column() % box_width,
    };
    HousePosition {
        house: shape.get_house(kind, cell).get_index() as u8,
        index_in_house: index_in_house as u8,
    }
}
