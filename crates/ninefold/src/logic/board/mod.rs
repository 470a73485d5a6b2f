//! The candidate state that the finders read, stored as an exact cover matrix.
//!
//! There are four kinds of exactly-one constraint: a cell has one digit, and a digit has one cell
//! in each row, column and box. The board stores a mask of the remaining options of every
//! constraint, and updates all four when a candidate is removed. The candidates of a cell, the
//! cells of a digit in a house, and the next single are therefore each one lookup.
//!
//! Invariant: a filled cell keeps its digit as its only candidate. Every deduction is then sound
//! even before the digit is pruned from the cell's peers, and an empty mask is a contradiction.

mod bitboard;
mod build;
mod cell_set;
mod classic;
mod dispatch;
mod general;
mod geometry;
mod topology;

use std::hint::select_unpredictable;

pub use cell_set::{BoardCandidate, CellBitSet, CellIndex, HouseIndexSet};
pub use classic::Classic;
pub use dispatch::GeometryCache;
pub(crate) use dispatch::with_geometry;
pub use general::General;
pub use geometry::{Geometry, MaskTable};

use super::Contradiction;
use crate::grid::{Digit, DigitSet, Grid, House, HouseKind, Member, Pencil, SetBitIndices};

/// The order in which the houses of the grid are scanned: boxes, columns, rows.
pub const SCAN_ORDER: [HouseKind; 3] = [HouseKind::Box, HouseKind::Column, HouseKind::Row];
/// The order in which the houses of one cell are searched: box, row, column.
pub const HOUSE_KIND_ORDER: [HouseKind; 3] = [HouseKind::Box, HouseKind::Row, HouseKind::Column];

/// The index of the cell constraints in `option_masks` and `unit_constraints`, after the three
/// house kinds.
const CELL_CONSTRAINTS: usize = 3;

/// Candidates and filled cells. A 9x9 board is about 1 kB of plain data, so working copies are
/// cheap.
#[derive(Clone)]
pub struct Board<G: Geometry> {
    geometry: G,
    /// For each house kind, the index mask of a digit at `house * size + digit`; then the digit
    /// mask of each cell.
    option_masks: [G::MaskTable; 4],
    /// The entries of `option_masks` with at most one bit, except those satisfied by a filled cell.
    unit_constraints: [G::CellBitSet; 4],
    digit_bitboards: G::DigitBitboards,
    unfilled_cells: G::CellBitSet,
    /// The digits not yet placed in each house, at `kind * size + house`.
    missing_digits: G::MaskTable,
    /// For each house kind, a mask of the houses with exactly one missing digit.
    nearly_full_houses: [u64; 3],
}

impl<G: Geometry> Board<G> {
    /// Returns the candidates of `cell`. A filled cell has only its digit.
    #[inline]
    pub fn get_candidates(&self, cell: CellIndex) -> DigitSet {
        DigitSet::from_bits(self.option_masks[CELL_CONSTRAINTS].get_mask(cell.to_index()))
    }

    /// Returns the indices in `house` of the cells that have `digit` as a candidate or value.
    #[inline]
    pub fn get_candidate_indices(&self, house: House, digit: Digit) -> HouseIndexSet {
        let index = house.get_index() * self.get_size() + digit.to_index();
        HouseIndexSet::from_bits(self.option_masks[house.get_kind() as usize].get_mask(index))
    }

    /// Returns the cells that have `digit` as a candidate or value.
    #[inline]
    pub fn get_candidate_cells(&self, digit: Digit) -> G::CellBitSet {
        self.digit_bitboards[digit.to_index()]
    }

    /// Returns [`get_candidate_indices`](Self::get_candidate_indices) as a set of cells.
    #[inline]
    pub fn get_candidate_cells_in(&self, house: House, digit: Digit) -> G::CellBitSet {
        self.get_candidate_cells(digit) & self.get_house_cells(house)
    }

    /// Returns [`get_candidate_cells`](Self::get_candidate_cells) for every digit.
    #[inline]
    pub fn get_digit_bitboards(&self) -> &G::DigitBitboards {
        &self.digit_bitboards
    }

    /// Returns the unfilled cells, including those with one candidate.
    #[inline]
    pub fn get_unfilled_cells(&self) -> G::CellBitSet {
        self.unfilled_cells
    }

    /// Returns the digits that no filled cell of `house` holds.
    #[inline]
    pub fn get_missing_digits(&self, house: House) -> DigitSet {
        DigitSet::from_bits(
            self.missing_digits
                .get_mask(house.get_kind() as usize * self.get_size() + house.get_index()),
        )
    }

    /// Iterates over the houses of `kind` with exactly one missing digit.
    #[inline]
    pub fn iter_nearly_full_houses(&self, kind: HouseKind) -> impl Iterator<Item = House> + use<G> {
        SetBitIndices(self.nearly_full_houses[kind as usize])
            .map(move |index| House::new_unchecked(kind, index))
    }

    /// Returns the cells with exactly two candidates.
    #[inline]
    pub fn get_bivalue_cells(&self) -> G::CellBitSet {
        self.get_cells_with_candidate_count(2)
    }

    /// Returns the cells with exactly `count` candidates. `count` must be in `1..=3`.
    #[inline]
    pub fn get_cells_with_candidate_count(&self, count: usize) -> G::CellBitSet {
        let mut more_than = [G::CellBitSet::EMPTY; 4];
        for digit in 0..self.get_size() {
            for threshold in (0..count).rev() {
                more_than[threshold + 1] |= more_than[threshold] & self.digit_bitboards[digit];
            }
            more_than[0] |= self.digit_bitboards[digit];
        }
        more_than[count - 1] - more_than[count]
    }

    /// Returns the unfilled cells with at most one candidate.
    #[inline]
    pub fn get_unit_cells(&self) -> G::CellBitSet {
        self.unit_constraints[CELL_CONSTRAINTS]
    }

    /// Iterates over the unplaced digits with at most one candidate cell in a house of `kind`, by
    /// house and then digit.
    #[inline]
    pub fn iter_unit_digits(
        &self,
        kind: HouseKind,
    ) -> impl Iterator<Item = (House, Digit)> + use<G> {
        let size = self.get_size();
        self.unit_constraints[kind as usize].iter().map(move |entry| {
            (
                House::new_unchecked(kind, entry.to_index() / size),
                Digit::from_index(entry.to_index() % size),
            )
        })
    }

    /// Removes `digit` from `cell`, which must have it as a candidate.
    #[inline(always)]
    pub fn remove_candidate(&mut self, cell: CellIndex, digit: Digit) {
        self.digit_bitboards[digit.to_index()].remove(cell);
        for (constraint_kind, (index, bit)) in
            self.get_constraint_entries(cell, digit).into_iter().enumerate()
        {
            let mask = self.option_masks[constraint_kind].get_mask(index) & !bit;
            self.option_masks[constraint_kind].set_mask(index, mask);
            self.unit_constraints[constraint_kind]
                .insert_if(CellIndex::new(index), has_at_most_one_bit(mask));
        }
    }

    /// Fills `cell` with its candidate `digit`, and removes `digit` from its peers.
    #[inline]
    pub fn place_digit(&mut self, cell: CellIndex, digit: Digit) {
        for other in self.get_candidates(cell).without_member(digit) {
            self.remove_candidate(cell, other);
        }
        for peer in (self.get_candidate_cells(digit) & self.get_peers(cell)).iter() {
            self.remove_candidate(peer, digit);
        }
        self.unfilled_cells.remove(cell);
        for (constraint_kind, (index, _)) in
            self.get_constraint_entries(cell, digit).into_iter().enumerate()
        {
            self.unit_constraints[constraint_kind].remove(CellIndex::new(index));
        }
        for house in self.get_houses(cell) {
            self.set_missing_digits(
                house,
                self.get_missing_digits(house).without_member(digit).to_bits(),
            );
        }
    }

    /// Finds the lowest digit that two filled cells of one house hold.
    pub fn find_duplicate_digit(&self) -> Option<Contradiction> {
        self.iter_digits().find_map(|digit| {
            let filled_cells = self.get_candidate_cells(digit) - self.unfilled_cells;
            let pair = filled_cells
                .iter()
                .find_map(|cell| Some([cell, (filled_cells & self.get_peers(cell)).first()?]))?;
            let house = self.iter_shared_houses(G::CellBitSet::from_cells(pair)).last()?;
            Some(Contradiction::Repeated {
                house,
                digit,
                cells: pair.map(|cell| self.get_cell(cell)),
            })
        })
    }

    /// Finds a cell with no candidate, or a digit with no candidate cell in a house.
    pub fn find_contradiction(&self) -> Option<Contradiction> {
        let empty_cell =
            self.get_unit_cells().iter().find(|&cell| self.get_candidates(cell).is_empty());
        empty_cell.map(|cell| Contradiction::NoCandidate { cell: self.get_cell(cell) }).or_else(
            || {
                let mut unit_digits =
                    SCAN_ORDER.into_iter().flat_map(|kind| self.iter_unit_digits(kind));
                let (house, digit) = unit_digits
                    .find(|&(house, digit)| self.get_candidate_indices(house, digit).is_empty())?;
                Some(Contradiction::NoPlace { house, digit })
            },
        )
    }

    /// Returns the grid of the filled cells.
    pub fn to_grid(&self) -> Grid {
        let get_value = |cell| {
            let value = self.get_candidates(cell).to_bits().trailing_zeros() as u8 + 1;
            select_unpredictable(self.unfilled_cells.contains(cell) || value > 64, 0, value)
        };
        Grid::from_values_unchecked(
            self.get_shape(),
            &self.iter_cells().map(get_value).collect::<Vec<_>>(),
        )
    }

    /// Returns the candidates of every cell.
    pub fn to_pencil(&self) -> Pencil {
        let candidates = self.iter_cells().map(|cell| self.get_candidates(cell)).collect();
        Pencil::from_candidates(self.get_shape(), candidates)
            .expect("candidates must fit the board shape")
    }

    #[inline(always)]
    fn set_missing_digits(&mut self, house: House, digits: u64) {
        let (kind, index) = (house.get_kind() as usize, house.get_index());
        self.missing_digits.set_mask(kind * self.get_size() + index, digits);
        let other_houses = self.nearly_full_houses[kind] & !(1 << index);
        self.nearly_full_houses[kind] =
            other_houses | u64::from(G::count_bits(digits) == 1) << index;
    }

    /// Returns the mask index and the bit of a candidate in each of its four constraints.
    #[inline(always)]
    fn get_constraint_entries(&self, cell: CellIndex, digit: Digit) -> [(usize, u64); 4] {
        let get_entry = |kind| {
            let position = self.geometry.get_house_position(kind, cell);
            (
                usize::from(position.house) * self.get_size() + digit.to_index(),
                1 << position.index_in_house,
            )
        };
        let cell_entry = (cell.to_index(), 1 << digit.to_index());
        [
            get_entry(HouseKind::Row),
            get_entry(HouseKind::Column),
            get_entry(HouseKind::Box),
            cell_entry,
        ]
    }
}

#[inline]
fn has_at_most_one_bit(mask: u64) -> bool {
    mask & mask.wrapping_sub(1) == 0
}
