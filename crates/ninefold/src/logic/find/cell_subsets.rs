//! Subsets of a house's cells with at most two more digits than cells: the input of the ALS and Sue
//! de Coq finders.

use super::subsets::SubsetView;
use crate::grid::{DigitSet, House, HouseKind, SetBitIndices};
use crate::logic::board::{Board, Geometry, HouseIndexSet};

/// The maximum of a subset's digit count minus its cell count.
const MAX_EXTRA_DIGIT_COUNT: usize = 2;

/// Cells of one house that each have at least two candidates, and the union of their candidates.
#[derive(Clone, Copy, Default)]
pub struct CellSubset {
    pub house_indices: HouseIndexSet,
    pub digits: DigitSet,
    pub cell_count: usize,
}

/// The cell subsets of every house.
pub struct CellSubsetTable {
    subsets: Vec<CellSubset>,
    /// The start of each house's range in `subsets`, by house kind and index, then the total
    /// length.
    offsets: Vec<usize>,
}

impl CellSubsetTable {
    pub fn new<G: Geometry>(board: &Board<G>) -> Self {
        // Above 9x9 the cell count is limited, because the number of subsets grows exponentially.
        let max_cell_count = if board.get_size() <= 9 { board.get_size() - 1 } else { 3 };
        let (mut subsets, mut offsets, mut house_subsets) =
            (Vec::with_capacity(1024), vec![0], Vec::new());
        for house in HouseKind::ALL.into_iter().flat_map(|kind| board.iter_houses(kind)) {
            house_subsets.clear();
            house_subsets.push(CellSubset::default());
            for index_in_house in SetBitIndices(
                SubsetView::Naked(house)
                    .get_members_within(board, max_cell_count + MAX_EXTRA_DIGIT_COUNT),
            ) {
                let (cell_digits, count) = (
                    board.get_candidates(board.get_cell_at(house, index_in_house)),
                    house_subsets.len(),
                );
                house_subsets.extend_from_within(..);
                for subset in &mut house_subsets[count..] {
                    *subset = CellSubset {
                        house_indices: subset.house_indices.with_member(index_in_house),
                        digits: subset.digits | cell_digits,
                        cell_count: subset.cell_count + 1,
                    };
                }
                if board.get_size() > 9 {
                    house_subsets.retain(|subset| {
                        subset.cell_count <= max_cell_count
                            && subset.digits.len() <= max_cell_count + MAX_EXTRA_DIGIT_COUNT
                    });
                }
            }
            extend_filtered(&mut subsets, &house_subsets[1..], |subset| {
                (subset.cell_count <= max_cell_count)
                    & (G::count_bits(subset.digits.to_bits())
                        <= subset.cell_count + MAX_EXTRA_DIGIT_COUNT)
            });
            offsets.push(subsets.len());
        }
        Self { subsets, offsets }
    }

    /// Returns the subsets of `house`, by ascending mask of house indices.
    pub fn get_house_subsets(&self, house: House) -> &[CellSubset] {
        let index = house.get_kind() as usize * (self.offsets.len() / 3) + house.get_index();
        &self.subsets[self.offsets[index]..self.offsets[index + 1]]
    }
}

/// Appends to `target` the elements of `source` that satisfy `predicate`. Branchless, because its
/// result is unpredictable.
#[inline]
pub fn extend_filtered(
    target: &mut Vec<CellSubset>,
    source: &[CellSubset],
    predicate: impl Fn(&CellSubset) -> bool,
) {
    let mut count = target.len();
    target.extend_from_slice(source);
    for subset in source {
        target[count] = *subset;
        count += usize::from(predicate(subset));
    }
    target.truncate(count);
}
