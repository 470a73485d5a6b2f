//! Board queries that depend only on the geometry, not on the candidates.

use super::{
    Board, BoardCandidate, CellBitSet, CellIndex, Geometry, HOUSE_KIND_ORDER, HouseIndexSet,
};
use crate::grid::{Cell, Digit, House, HouseKind, Member, Shape};
use crate::logic::Candidate;

impl<G: Geometry> Board<G> {
    #[inline]
    pub fn get_shape(&self) -> Shape {
        self.geometry.get_shape()
    }

    #[inline]
    pub fn get_size(&self) -> usize {
        self.get_shape().get_size()
    }

    #[inline]
    pub fn iter_digits(&self) -> impl Iterator<Item = Digit> + Clone + use<G> {
        (0..self.get_size()).map(Digit::from_index)
    }

    #[inline]
    pub fn iter_cells(&self) -> impl Iterator<Item = CellIndex> + Clone + use<G> {
        (0..self.get_shape().cell_count()).map(CellIndex::new)
    }

    #[inline]
    pub fn iter_houses(&self, kind: HouseKind) -> impl Iterator<Item = House> + Clone + use<G> {
        self.get_shape().iter_houses_of_kind(kind)
    }

    #[inline]
    pub fn get_house(&self, kind: HouseKind, cell: CellIndex) -> House {
        House::new_unchecked(kind, self.geometry.get_house_position(kind, cell).house.into())
    }

    /// Returns the box, row and column of `cell`.
    #[inline]
    pub fn get_houses(&self, cell: CellIndex) -> [House; 3] {
        let [first, second, third] = HOUSE_KIND_ORDER;
        [self.get_house(first, cell), self.get_house(second, cell), self.get_house(third, cell)]
    }

    /// Returns the index of `cell` in its house of `kind`.
    #[inline]
    pub fn get_index_in_house(&self, kind: HouseKind, cell: CellIndex) -> usize {
        self.geometry.get_house_position(kind, cell).index_in_house.into()
    }

    #[inline]
    pub fn get_cell_at(&self, house: House, index_in_house: usize) -> CellIndex {
        self.geometry.get_cell_at(house, index_in_house)
    }

    #[inline]
    pub fn iter_cells_at(
        &self,
        house: House,
        house_indices: HouseIndexSet,
    ) -> impl Iterator<Item = CellIndex> + Clone {
        house_indices.iter().map(move |index_in_house| self.get_cell_at(house, index_in_house))
    }

    #[inline]
    pub fn get_house_cells(&self, house: House) -> G::CellBitSet {
        self.geometry.get_house_cells(house)
    }

    #[inline]
    pub fn get_peers(&self, cell: CellIndex) -> G::CellBitSet {
        self.geometry.get_peers(cell)
    }

    /// Iterates over the peers of `cell` in `allowed_cells`: its box first, then its row and
    /// column.
    #[inline]
    pub fn iter_peers_in(
        &self,
        cell: CellIndex,
        allowed_cells: G::CellBitSet,
    ) -> impl Iterator<Item = CellIndex> + Clone + use<G> {
        let ([box_house, row, column], cells) =
            (self.get_houses(cell), allowed_cells.without_cell(cell));
        let get_peers_in = |house| self.get_house_cells(house) & cells;
        let (box_peers, row_peers, column_peers) =
            (get_peers_in(box_house), get_peers_in(row), get_peers_in(column));
        box_peers
            .iter()
            .chain((row_peers - box_peers).iter())
            .chain((column_peers - box_peers).iter())
    }

    /// Returns the members of `allowed_cells` that are peers of all of `cells`.
    #[inline]
    pub fn get_common_peers(
        &self,
        cells: impl IntoIterator<Item = CellIndex>,
        allowed_cells: G::CellBitSet,
    ) -> G::CellBitSet {
        cells.into_iter().fold(allowed_cells, |peers, cell| peers & self.get_peers(cell))
    }

    /// Iterates over the houses that contain all of `cells`, in the order box, row, column.
    #[inline]
    pub fn iter_shared_houses(&self, cells: G::CellBitSet) -> impl Iterator<Item = House> + Clone {
        let houses = self.get_houses(cells.first().unwrap_or_default()).into_iter();
        houses
            .filter(move |&house| !cells.is_empty() & cells.is_subset(self.get_house_cells(house)))
    }

    /// Returns the indices in `house` of `cells`, which must belong to it.
    #[inline]
    pub fn get_house_indices(&self, house: House, cells: G::CellBitSet) -> HouseIndexSet {
        cells.iter().map(|cell| self.get_index_in_house(house.get_kind(), cell)).collect()
    }

    #[inline]
    pub fn get_cell_index(&self, cell: Cell) -> CellIndex {
        CellIndex::new(self.get_shape().get_cell_index(cell))
    }

    #[inline]
    pub fn get_cell(&self, cell: CellIndex) -> Cell {
        let position = self.geometry.get_house_position(HouseKind::Row, cell);
        Cell::new_unchecked(position.house.into(), position.index_in_house.into())
    }

    #[inline]
    pub fn get_candidate(&self, candidate: BoardCandidate) -> Candidate {
        Candidate { cell: self.get_cell(candidate.cell), digit: candidate.digit }
    }
}
