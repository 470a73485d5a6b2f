//! Board construction, which takes a third of the solving time of an easy puzzle.

use std::hint::select_unpredictable;

use super::{
    Board, CELL_CONSTRAINTS, CellBitSet, CellIndex, Geometry, MaskTable, has_at_most_one_bit,
};
use crate::grid::{DigitSet, Grid, HouseKind, Position};

impl<G: Geometry> Board<G> {
    /// Creates a board with the digits of `position`. An unfilled cell gets its explicit candidates
    /// if `position` has any, and otherwise the digits that none of its peers holds.
    pub fn new(geometry: G, position: &Position) -> Self {
        let grid = position.digits();
        match position.get_candidates() {
            Some(pencil) => {
                Self::from_grid(geometry, grid, |_, cell| pencil.as_candidates()[cell.to_index()])
            }
            None => Self::from_grid(geometry, grid, |board, cell| {
                let [in_box, in_row, in_column] =
                    board.get_houses(cell).map(|house| board.get_missing_digits(house));
                in_box & in_row & in_column
            }),
        }
    }

    // Branchless: a branch on a cell's value would be mispredicted half of the time.
    #[inline]
    fn from_grid(
        geometry: G,
        grid: &Grid,
        get_candidates: impl Fn(&Self, CellIndex) -> DigitSet,
    ) -> Self {
        let mut board = Self {
            option_masks: std::array::from_fn(|_| geometry.create_masks()),
            unit_constraints: [G::CellBitSet::EMPTY; 4],
            digit_bitboards: geometry.create_digit_bitboards(),
            unfilled_cells: G::CellBitSet::EMPTY,
            missing_digits: geometry.create_masks(),
            nearly_full_houses: [0; 3],
            geometry,
        };
        let (size, values) =
            (board.get_size(), &grid.as_values()[..board.get_shape().cell_count()]);
        let get_digit_bit = |cell: CellIndex| {
            let value = values[cell.to_index()];
            u64::from(value != 0) << (value.wrapping_sub(1) % 64)
        };
        for kind in HouseKind::ALL {
            for house in board.iter_houses(kind) {
                let all_digits = board.get_shape().get_digits().to_bits();
                board.set_missing_digits(
                    house,
                    (0..size).fold(all_digits, |remaining, index_in_house| {
                        remaining & !get_digit_bit(board.get_cell_at(house, index_in_house))
                    }),
                );
            }
        }
        for cell in board.iter_cells() {
            let (is_unfilled, candidates) =
                (get_digit_bit(cell) == 0, get_candidates(&board, cell).to_bits());
            board.unfilled_cells.insert_if(cell, is_unfilled);
            board.unit_constraints[CELL_CONSTRAINTS]
                .insert_if(cell, is_unfilled & has_at_most_one_bit(candidates));
            board.option_masks[CELL_CONSTRAINTS].set_mask(
                cell.to_index(),
                select_unpredictable(is_unfilled, candidates, get_digit_bit(cell)),
            );
        }
        HouseKind::ALL.into_iter().for_each(|kind| board.derive_house_masks(kind));
        for digit in board.iter_digits() {
            for row in board.iter_houses(HouseKind::Row) {
                let house_indices = board.get_candidate_indices(row, digit).to_bits();
                board.digit_bitboards[digit.to_index()]
                    .insert_mask(row.get_index() * size, house_indices);
            }
        }
        board
    }

    /// Computes the masks of the houses of `kind` by transposing the cell masks.
    #[inline]
    fn derive_house_masks(&mut self, kind: HouseKind) {
        for house in self.iter_houses(kind) {
            let (offset, missing_digits, mut unit_mask) =
                (house.get_index() * self.get_size(), self.get_missing_digits(house), 0);
            let (geometry, [house_masks @ .., cell_masks]) =
                (&self.geometry, &mut self.option_masks);
            let get_digit_mask = |index_in_house| {
                cell_masks.get_mask(geometry.get_cell_at(house, index_in_house).to_index())
            };
            geometry.transpose_house(get_digit_mask, |digit, house_indices| {
                house_masks[kind as usize].set_mask(offset + digit, house_indices);
                unit_mask |= u64::from(has_at_most_one_bit(house_indices)) << digit;
            });
            self.unit_constraints[kind as usize]
                .insert_mask(offset, unit_mask & missing_digits.to_bits());
        }
    }
}
