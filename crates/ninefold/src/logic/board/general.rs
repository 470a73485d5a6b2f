use std::sync::Arc;

use super::cell_set::CellIndex;
use super::geometry::{Geometry, HousePosition, MaskTable, compute_house_position};
use crate::grid::{House, HouseKind, Set, Shape};

/// The geometry of any shape with at most `64 * WORDS` cells.
#[derive(Clone)]
pub struct General<const WORDS: usize>(Arc<Tables<WORDS>>);

struct Tables<const WORDS: usize> {
    shape: Shape,
    kinds: [KindTables<WORDS>; 3],
    peers: Vec<Set<CellIndex, WORDS>>,
}

struct KindTables<const WORDS: usize> {
    house_positions: Vec<HousePosition>,
    house_members: Vec<CellIndex>,
    houses: Vec<Set<CellIndex, WORDS>>,
}

impl<const WORDS: usize> General<WORDS> {
    /// Returns `cached`, rebuilt first if it is for another shape. Building the tables takes longer
    /// than solving an easy puzzle.
    pub fn get_or_create(cached: &mut Option<Self>, shape: Shape) -> Self {
        cached.take_if(|cached| cached.get_shape() != shape);
        cached.get_or_insert_with(|| Self::new(shape)).clone()
    }

    fn new(shape: Shape) -> Self {
        let kinds = HouseKind::ALL.map(|kind| {
            let cells =
                shape.iter_houses_of_kind(kind).flat_map(|house| shape.iter_house_cells(house));
            let house_members: Vec<CellIndex> =
                cells.map(|cell| CellIndex::new(shape.get_cell_index(cell))).collect();
            let houses =
                house_members.chunks(shape.get_size()).map(|house| house.iter().copied().collect());
            KindTables {
                house_positions: (0..shape.cell_count())
                    .map(|index| compute_house_position(shape, kind, index))
                    .collect(),
                houses: houses.collect(),
                house_members,
            }
        });
        let peers = (0..shape.cell_count()).map(|index| {
            let houses = kinds
                .iter()
                .map(|tables| tables.houses[usize::from(tables.house_positions[index].house)]);
            houses
                .fold(Set::EMPTY, |peers, house| peers | house)
                .without_member(CellIndex::new(index))
        });
        Self(Arc::new(Tables { shape, peers: peers.collect(), kinds }))
    }
}

impl<const WORDS: usize> Geometry for General<WORDS> {
    type CellBitSet = Set<CellIndex, WORDS>;
    type MaskTable = Vec<u64>;
    type DigitBitboards = Vec<Self::CellBitSet>;

    #[inline]
    fn get_shape(&self) -> Shape {
        self.0.shape
    }

    fn create_masks(&self) -> Self::MaskTable {
        vec![0; self.0.shape.cell_count()]
    }

    fn create_digit_bitboards(&self) -> Self::DigitBitboards {
        vec![Set::EMPTY; self.0.shape.get_size()]
    }

    #[inline]
    fn get_house_position(&self, kind: HouseKind, cell: CellIndex) -> HousePosition {
        self.0.kinds[kind as usize].house_positions[cell.to_index()]
    }

    #[inline]
    fn get_cell_at(&self, house: House, index_in_house: usize) -> CellIndex {
        self.0.kinds[house.get_kind() as usize].house_members
            [house.get_index() * self.0.shape.get_size() + index_in_house]
    }

    #[inline]
    fn get_house_cells(&self, house: House) -> Self::CellBitSet {
        self.0.kinds[house.get_kind() as usize].houses[house.get_index()]
    }

    #[inline]
    fn get_peers(&self, cell: CellIndex) -> Self::CellBitSet {
        self.0.peers[cell.to_index()]
    }
}

impl MaskTable for Vec<u64> {
    #[inline]
    fn get_mask(&self, index: usize) -> u64 {
        self[index]
    }

    #[inline]
    fn set_mask(&mut self, index: usize, mask: u64) {
        self[index] = mask;
    }
}
