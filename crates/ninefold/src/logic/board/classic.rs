use super::bitboard::Bitboard;
use super::cell_set::{CellBitSet, CellIndex};
use super::geometry::{Geometry, HousePosition, MaskTable, compute_house_position};
use crate::grid::{House, HouseKind, Shape};

/// The 9x9 geometry. Its size is a compile-time constant, and its boards need no allocation.
#[derive(Clone, Copy)]
pub struct Classic;

struct ClassicTables {
    house_positions: [[HousePosition; 3]; 81],
    house_members: [[[CellIndex; 9]; 9]; 3],
    houses: [[Bitboard; 9]; 3],
    peers: [Bitboard; 81],
    popcounts: [u8; 512],
    /// For each 9-bit mask, the same bits at a stride of 9.
    strided_masks: [u128; 512],
}

static CLASSIC: ClassicTables = {
    let mut tables = ClassicTables {
        house_positions: [[HousePosition { house: 0, index_in_house: 0 }; 3]; 81],
        house_members: [[[CellIndex::new(0); 9]; 9]; 3],
        houses: [[Bitboard(0); 9]; 3],
        peers: [Bitboard(0); 81],
        popcounts: [0; 512],
        strided_masks: [0; 512],
    };
    let mut counter = 0;
    while counter < 81 * 3 {
        let (index, kind) = (counter / 3, counter % 3);
        let position = compute_house_position(Shape::CLASSIC, HouseKind::ALL[kind], index);
        tables.house_positions[index][kind] = position;
        tables.house_members[kind][position.house as usize][position.index_in_house as usize] =
            CellIndex::new(index);
        tables.houses[kind][position.house as usize].0 |= 1 << index;
        counter += 1;
    }
    while counter > 0 {
        counter -= 1;
        let (index, kind) = (counter / 3, counter % 3);
        let house = tables.houses[kind][tables.house_positions[index][kind].house as usize];
        tables.peers[index].0 |= house.0 & !(1 << index);
    }
    while counter < 512 {
        tables.popcounts[counter] = counter.count_ones() as u8;
        tables.strided_masks[counter] =
            tables.strided_masks[counter / 2] << 9 | counter as u128 & 1;
        counter += 1;
    }
    tables
};

impl Geometry for Classic {
    type CellBitSet = Bitboard;
    type MaskTable = [u16; 81];
    type DigitBitboards = [Bitboard; 9];

    #[inline]
    fn get_shape(&self) -> Shape {
        Shape::CLASSIC
    }

    #[inline]
    fn create_masks(&self) -> Self::MaskTable {
        [0; 81]
    }

    #[inline]
    fn create_digit_bitboards(&self) -> Self::DigitBitboards {
        [Bitboard::EMPTY; 9]
    }

    #[inline]
    fn get_house_position(&self, kind: HouseKind, cell: CellIndex) -> HousePosition {
        CLASSIC.house_positions[cell.to_index()][kind as usize]
    }

    #[inline]
    fn get_cell_at(&self, house: House, index_in_house: usize) -> CellIndex {
        CLASSIC.house_members[house.get_kind() as usize][house.get_index()][index_in_house]
    }

    #[inline]
    fn get_house_cells(&self, house: House) -> Bitboard {
        CLASSIC.houses[house.get_kind() as usize][house.get_index()]
    }

    #[inline]
    fn get_peers(&self, cell: CellIndex) -> Bitboard {
        CLASSIC.peers[cell.to_index()]
    }

    #[inline]
    fn transpose_house(
        &self,
        get_digit_mask: impl Fn(usize) -> u64,
        mut set_index_mask: impl FnMut(usize, u64),
    ) {
        let get_strided_mask = |index_in_house| {
            CLASSIC.strided_masks[get_digit_mask(index_in_house) as usize % 512] << index_in_house
        };
        let house_indices = (0..9).fold(0, |house_indices, index_in_house| {
            house_indices | get_strided_mask(index_in_house)
        });
        (0..9).for_each(|digit| set_index_mask(digit, (house_indices >> (9 * digit)) as u64 % 512));
    }

    // A lookup table, because baseline x86-64 has no `popcnt` instruction.
    #[inline]
    fn count_bits(mask: u64) -> usize {
        CLASSIC.popcounts[mask as usize % 512].into()
    }
}

impl MaskTable for [u16; 81] {
    #[inline]
    fn get_mask(&self, index: usize) -> u64 {
        self[index].into()
    }

    #[inline]
    fn set_mask(&mut self, index: usize, mask: u64) {
        self[index] = mask as u16;
    }
}
