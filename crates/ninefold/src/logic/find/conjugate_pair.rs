use smallvec::SmallVec;

use crate::grid::{Digit, House, SetBitIndices};
use crate::logic::board::{Board, CellIndex, Geometry, SCAN_ORDER};

/// The only two candidate cells of a digit in `house`. One of them holds the digit.
#[derive(Clone, Copy)]
pub struct ConjugatePair {
    pub house: House,
    pub ends: [CellIndex; 2],
}

impl ConjugatePair {
    /// Visits the conjugate pairs of `digit` by box, column and row.
    #[inline]
    pub fn visit_pairs<G: Geometry>(board: &Board<G>, digit: Digit, mut visit: impl FnMut(Self)) {
        for kind in SCAN_ORDER {
            let get_bilocal_bit = |house| {
                u64::from(G::count_bits(board.get_candidate_indices(house, digit).to_bits()) == 2)
            };
            let house_mask = board
                .iter_houses(kind)
                .fold(0, |mask, house| mask | get_bilocal_bit(house) << house.get_index());
            for house in SetBitIndices(house_mask).map(|index| House::new_unchecked(kind, index)) {
                let index_mask = board.get_candidate_indices(house, digit).to_bits();
                let house_indices = [index_mask.trailing_zeros(), index_mask.ilog2()];
                let ends = house_indices
                    .map(|index_in_house| board.get_cell_at(house, index_in_house as usize));
                visit(Self { house, ends });
            }
        }
    }

    #[inline]
    pub fn find_all<G: Geometry>(board: &Board<G>, digit: Digit) -> SmallVec<Self, 27> {
        let mut pairs = SmallVec::new();
        Self::visit_pairs(board, digit, |pair| pairs.push(pair));
        pairs
    }

    pub fn get_orientations(self) -> [[CellIndex; 2]; 2] {
        [self.ends, [self.ends[1], self.ends[0]]]
    }
}
