use fearless_simd::prelude::*;
use fearless_simd::{mask16x32, u16x32};

use crate::generate::MAX_MINIMAL_SIZE;
use crate::grid::Shape;

pub const LANE_COUNT: usize = 32;

/// One cell and its digit in each lane. A lane whose `digit` is 0 is inactive.
#[derive(Clone, Copy)]
pub struct LaneCell<S: Simd> {
    /// The indices of its row, column and box.
    houses: [u16x32<S>; 3],
    /// Its digit and its column, each as a one-bit mask.
    pub digit: u16x32<S>,
    column: u16x32<S>,
}

impl<S: Simd> LaneCell<S> {
    #[inline(always)]
    pub fn new(address: u16x32<S>, digit: u16x32<S>) -> Self {
        let houses = [address & 15, address >> 4 & 15, address >> 8];
        Self { houses, digit, column: digit.min(u16x32::splat(digit.simd, 1)) << houses[1] }
    }
}

/// The givens of each lane's puzzle.
pub struct LaneGivens<S: Simd> {
    shape: Shape,
    pub zero: u16x32<S>,
    /// The bitmask of the given digits in each row, column and box.
    house_digits: [[u16x32<S>; MAX_MINIMAL_SIZE]; 3],
    /// The bitmask of the given columns in each row.
    columns: [u16x32<S>; MAX_MINIMAL_SIZE],
}

impl<S: Simd> LaneGivens<S> {
    /// Builds the masks from each cell's packed house indices (`addresses`) and its digit in each
    /// lane.
    #[inline(always)]
    pub fn new(simd: S, shape: Shape, addresses: &[u16], digits: &[[u16; LANE_COUNT]]) -> Self {
        let zero = u16x32::splat(simd, 0);
        let mut givens = Self { shape, zero, house_digits: [[zero; _]; 3], columns: [zero; _] };
        for (&address, &digits) in addresses.iter().zip(digits) {
            let digits = u16x32::simd_from(simd, digits);
            let [row, column, box_index] =
                [0, 4, 8].map(|shift| usize::from(address >> shift & 15));
            for (house_digits, house) in
                givens.house_digits.iter_mut().zip([row, column, box_index])
            {
                house_digits[house] |= digits;
            }
            givens.columns[row] |= digits.simd_ne(0).select(zero + (1 << column), zero);
        }
        givens
    }

    #[inline(always)]
    fn get_size(&self) -> usize {
        self.shape.get_size().min(MAX_MINIMAL_SIZE)
    }

    #[inline(always)]
    pub fn count_givens(&self) -> u16x32<S> {
        let mut count = self.zero;
        for columns in &self.columns[..self.get_size()] {
            count += columns.count_ones();
        }
        count
    }

    /// Switches `cell` between given and blank.
    #[inline(always)]
    pub fn toggle_given(&mut self, cell: LaneCell<S>) {
        for index in 0..self.get_size() {
            for kind in 0..3 {
                self.house_digits[kind][index] ^=
                    cell.houses[kind].simd_eq(index as u16).select(cell.digit, self.zero);
            }
            self.columns[index] ^=
                cell.houses[0].simd_eq(index as u16).select(cell.column, self.zero);
        }
    }

    /// Whether the blank `cell` is a naked single, or a hidden single in one of its houses.
    #[inline(always)]
    pub fn is_single(&self, cell: LaneCell<S>) -> mask16x32<S> {
        let (zero, height, width) =
            (self.zero, self.shape.get_box_height(), self.shape.get_box_width());
        let (mut peer_digits, mut free_columns) = (cell.digit, zero);
        for index in 0..self.get_size() {
            for kind in 0..3 {
                peer_digits |= cell.houses[kind]
                    .simd_eq(index as u16)
                    .select(self.house_digits[kind][index], zero);
            }
            free_columns |= (self.house_digits[1][index] & cell.digit)
                .simd_eq(0)
                .select(zero + (1 << index), zero);
        }

        // The digit's other candidate cells, as bitmasks of columns.
        let (mut in_row, mut in_any_row, mut in_box) = (zero, zero, zero);
        for first_row in (0..self.get_size()).step_by(height) {
            let (mut free_box_columns, mut own_box_columns) = (zero, zero);
            for stack in 0..height {
                let columns = zero + (((1 << width) - 1) << (stack * width));
                free_box_columns |= (self.house_digits[2][first_row + stack] & cell.digit)
                    .simd_eq(0)
                    .select(columns, zero);
                own_box_columns |=
                    cell.houses[2].simd_eq((first_row + stack) as u16).select(columns, zero);
            }
            for row in first_row..first_row + height {
                let is_own_row = cell.houses[0].simd_eq(row as u16);
                let candidate_columns = free_box_columns
                    & free_columns
                    & !self.columns[row]
                    & !is_own_row.select(cell.column, zero);
                let candidate_columns = (self.house_digits[0][row] & cell.digit)
                    .simd_eq(0)
                    .select(candidate_columns, zero);
                in_row |= is_own_row.select(candidate_columns, zero);
                in_any_row |= candidate_columns;
                in_box |= candidate_columns & own_box_columns;
            }
        }
        let is_hidden_single =
            in_row.simd_eq(0) | (in_any_row & cell.column).simd_eq(0) | in_box.simd_eq(0);
        is_hidden_single | peer_digits.simd_eq(self.shape.get_digits().to_bits() as u16)
    }
}
