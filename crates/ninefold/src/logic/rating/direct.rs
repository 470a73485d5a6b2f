//! The direct rules: they place the hidden single that a pattern would create, without its
//! eliminations.

use crate::grid::{Digit, House};
use crate::logic::board::{Board, BoardCandidate, CellBitSet, Geometry};
use crate::logic::find::intersections::Intersection;
use crate::logic::find::subsets::{Subset, SubsetView};

/// The hidden single that `intersection` creates in another house of the same kind as its base.
#[inline]
pub fn find_intersection_single<G: Geometry>(
    board: &Board<G>,
    intersection: Intersection,
) -> Option<BoardCandidate> {
    let eliminated_cells = intersection.get_elimination_cells(board);
    let mut houses = board.iter_houses(intersection.base.get_kind());
    houses.find_map(|house| find_created_single(board, house, intersection.digit, eliminated_cells))
}

/// The hidden single that a hidden `subset` creates in its house.
#[inline]
pub fn find_subset_single<G: Geometry>(board: &Board<G>, subset: Subset) -> Option<BoardCandidate> {
    let SubsetView::Hidden(house) = subset.view else { return None };
    let subset_cells = G::CellBitSet::from_cells(board.iter_cells_at(house, subset.options));
    board.iter_digits().find_map(|digit| find_created_single(board, house, digit, subset_cells))
}

/// The hidden single of `digit` in `house` that is created by eliminating it from
/// `eliminated_cells`.
#[inline]
fn find_created_single<G: Geometry>(
    board: &Board<G>,
    house: House,
    digit: Digit,
    eliminated_cells: G::CellBitSet,
) -> Option<BoardCandidate> {
    let candidate_cells = board.get_candidate_cells_in(house, digit);
    let mut remaining = (candidate_cells - eliminated_cells).iter();
    let cell = remaining
        .next()
        .filter(|_| candidate_cells.intersects(eliminated_cells) && remaining.next().is_none())?;
    Some(BoardCandidate { cell, digit })
}
