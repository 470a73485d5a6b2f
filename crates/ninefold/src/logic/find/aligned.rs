//! Aligned pair and triple exclusion.
//!
//! An excluder of `n` base cells is a common peer with 2 to `n` candidates. An assignment to the
//! base cells is invalid if it repeats a digit in a house or removes every candidate of an
//! excluder. A candidate that occurs in no valid assignment is eliminated.

use std::hint::select_unpredictable;

use smallvec::SmallVec;

use super::{CONTINUE, Effect, Flow, PatternBuilder, PatternMatch};
use crate::grid::{DigitSet, SetBitIndices};
use crate::logic::board::{Board, CellBitSet, CellIndex, Geometry};
use crate::logic::optimizations::are_optimizations_enabled;
use crate::logic::{Pattern, Role};

pub struct AlignedExclusion<'a, G: Geometry> {
    cells: &'a [CellIndex],
    excluders: G::CellBitSet,
    /// For each of `cells`, the mask of the digits that occur in a valid assignment.
    supported_digits: [u64; 3],
}

/// Visits the sets of `size` (2 or 3) base cells that have at least two excluders and an
/// elimination.
///
/// Pairs are ordered by ascending mask. A third cell has at most `size` candidates, and is a peer
/// of the first cell or else of the second. A set is skipped if neither a base cell nor an excluder
/// is in `changed_cells`.
pub fn visit_aligned_exclusions<G: Geometry>(
    board: &Board<G>,
    size: usize,
    changed_cells: G::CellBitSet,
    mut visit: impl FnMut(AlignedExclusion<G>) -> Flow,
) -> Flow {
    let count_candidates = |cell| G::count_bits(board.get_candidates(cell).to_bits());
    let (mut base_cells, mut potential_excluders) = (G::CellBitSet::EMPTY, G::CellBitSet::EMPTY);
    for cell in board.get_unfilled_cells().iter() {
        base_cells.insert_if(cell, count_candidates(cell) >= 2);
        potential_excluders.insert_if(cell, (2..=size).contains(&count_candidates(cell)));
    }
    let mut earlier_cells = G::CellBitSet::EMPTY;
    for second in base_cells.iter() {
        let second_excluders = potential_excluders & board.get_peers(second);
        for first in (get_peers_of_at_least_two(board, second_excluders) & earlier_cells).iter() {
            let pair =
                BasePair { first, second, excluders: second_excluders & board.get_peers(first) };
            if size == 2 {
                pair.check_pair(board, changed_cells, &mut visit)?;
            } else {
                pair.check_triples(
                    board,
                    potential_excluders,
                    earlier_cells,
                    changed_cells,
                    &mut visit,
                )?;
            }
        }
        earlier_cells.insert(second);
    }
    CONTINUE
}

/// Two base cells in row-major order, and their excluders.
struct BasePair<G: Geometry> {
    first: CellIndex,
    second: CellIndex,
    excluders: G::CellBitSet,
}

impl<G: Geometry> BasePair<G> {
    #[inline]
    fn check_pair(
        &self,
        board: &Board<G>,
        changed_cells: G::CellBitSet,
        visit: &mut impl FnMut(AlignedExclusion<G>) -> Flow,
    ) -> Flow {
        let cells = [self.first, self.second];
        if !changed_cells.intersects(self.excluders | G::CellBitSet::from_cells(cells)) {
            return CONTINUE;
        }
        // One cell can lose a digit only if each candidate of the other occurs in an excluder.
        let excluder_digits = self
            .excluders
            .iter()
            .fold(DigitSet::EMPTY, |union, excluder| union | board.get_candidates(excluder));
        let is_covered =
            cells.iter().any(|&cell| board.get_candidates(cell).is_subset(excluder_digits));
        if is_covered { check_combinations(board, &cells, self.excluders, visit) } else { CONTINUE }
    }

    /// Checks each extension of the pair by a third cell. `earlier_cells` precede `self.second`.
    #[inline]
    fn check_triples(
        &self,
        board: &Board<G>,
        potential_excluders: G::CellBitSet,
        earlier_cells: G::CellBitSet,
        changed_cells: G::CellBitSet,
        visit: &mut impl FnMut(AlignedExclusion<G>) -> Flow,
    ) -> Flow {
        let &Self { first, second, excluders } = self;
        let mut third_cells = potential_excluders.without_cell(first).without_cell(second)
            & (board.get_peers(first) | board.get_peers(second));
        if !changed_cells.contains(first) && !changed_cells.contains(second) {
            third_cells &= (excluders & changed_cells)
                .iter()
                .fold(changed_cells, |union, excluder| union | board.get_peers(excluder));
        }
        // Skip the triples already checked with `second` as their third cell.
        if potential_excluders.contains(second) {
            let are_peers = board.get_peers(first).contains(second);
            third_cells -=
                if are_peers { earlier_cells } else { earlier_cells & board.get_peers(second) };
        }
        if !third_cells.is_empty() {
            third_cells &= get_peers_of_at_least_two(board, excluders);
            let first_peers = board.iter_peers_in(first, third_cells);
            for third in
                first_peers.chain(board.iter_peers_in(second, third_cells - board.get_peers(first)))
            {
                check_combinations(
                    board,
                    &[first, second, third],
                    excluders & board.get_peers(third),
                    visit,
                )?;
            }
        }
        CONTINUE
    }
}

/// Returns the cells that are peers of at least two of `cells`.
#[inline]
fn get_peers_of_at_least_two<G: Geometry>(board: &Board<G>, cells: G::CellBitSet) -> G::CellBitSet {
    let [mut once, mut twice] = [G::CellBitSet::EMPTY; 2];
    for peers in cells.iter().map(|cell| board.get_peers(cell)) {
        twice |= once & peers;
        once |= peers;
    }
    twice
}

/// A necessary condition for an elimination from three `cells`, given the digits of all their
/// excluders and of the bivalue ones. It holds for any two `cells`.
///
/// Suppose that one cell loses `d`, and a second has a digit `y != d` that is in no excluder. Then
/// each digit of the third is `d`, or `y`, or in a bivalue excluder with `d`.
#[inline]
fn may_eliminate<G: Geometry>(
    board: &Board<G>,
    cells: &[CellIndex],
    excluder_digits: u64,
    bivalue_digits: u64,
) -> bool {
    let &[first, second, third] = cells else { return true };
    let get_mask = |cell| board.get_candidates(cell).to_bits();
    // The digits `d` for which that argument does not refute an elimination.
    let find_possible_digits = |second: u64, third: u64| {
        let (free, remaining) = (second & !excluder_digits, third & !bivalue_digits);
        // The digits `d` such that `mask` is a subset of `{d}`.
        let find_covering_digits = |mask: u64| {
            select_unpredictable(
                G::count_bits(mask) == 1,
                mask,
                u64::from(mask == 0).wrapping_neg(),
            )
        };
        let usable = select_unpredictable(G::count_bits(free) <= 2, free, 0);
        find_covering_digits(free) | find_covering_digits(remaining & !usable)
    };
    let can_lose = |target: u64, left: u64, right: u64| {
        target & find_possible_digits(left, right) & find_possible_digits(right, left) != 0
    };
    let (first, second, third) = (get_mask(first), get_mask(second), get_mask(third));
    can_lose(first, second, third) | can_lose(second, first, third) | can_lose(third, first, second)
}

#[inline]
fn check_combinations<G: Geometry>(
    board: &Board<G>,
    cells: &[CellIndex],
    excluders: G::CellBitSet,
    visit: &mut impl FnMut(AlignedExclusion<G>) -> Flow,
) -> Flow {
    let get_digit_mask = |cell| board.get_candidates(cell).to_bits();
    let base_digits = cells.iter().fold(0, |union, &cell| union | get_digit_mask(cell));
    let iter_masks = || excluders.iter().map(get_digit_mask);
    let is_relevant = |mask: &u64| mask & !base_digits == 0;
    let [mut excluder_digits, mut bivalue_digits] = [0; 2];
    for mask in iter_masks() {
        let mask = select_unpredictable(is_relevant(&mask), mask, 0);
        excluder_digits |= mask;
        bivalue_digits |= select_unpredictable(G::count_bits(mask) == 2, mask, 0);
    }
    if excluder_digits == 0
        || are_optimizations_enabled()
            && !may_eliminate(board, cells, excluder_digits, bivalue_digits)
    {
        return CONTINUE;
    }
    let excluder_masks: SmallVec<u64, 16> = iter_masks().filter(is_relevant).collect();
    let excluder_masks = &excluder_masks[..];
    let get_conflict_mask = |cell: CellIndex, other: CellIndex| {
        if board.get_peers(cell).contains(other) { u64::MAX } else { 0 }
    };
    // The digits that the last cell cannot take once the others hold `assigned`.
    let get_forbidden_digits = |assigned: u64| {
        excluder_masks.iter().map(|mask| mask & !assigned).fold(0, |forbidden, remaining| {
            let unit_selector =
                u64::from(remaining & remaining.wrapping_sub(1) == 0).wrapping_neg();
            forbidden | remaining & unit_selector | u64::from(remaining == 0).wrapping_neg()
        })
    };
    let (first, second, mut supported_digits) = (cells[0], cells[1], [0; 3]);
    for first_bit in SetBitIndices(get_digit_mask(first)).map(|bit| 1 << bit) {
        let second_digits = get_digit_mask(second)
            & !(first_bit & get_conflict_mask(first, second))
            & !get_forbidden_digits(first_bit);
        let Some(&third) = cells.get(2) else {
            supported_digits[0] |= if second_digits == 0 { 0 } else { first_bit };
            supported_digits[1] |= second_digits;
            continue;
        };
        for second_bit in SetBitIndices(second_digits).map(|bit| 1 << bit) {
            let repeated = first_bit & get_conflict_mask(first, third)
                | second_bit & get_conflict_mask(second, third);
            let third_digits =
                get_digit_mask(third) & !repeated & !get_forbidden_digits(first_bit | second_bit);
            if third_digits != 0 {
                supported_digits = [
                    supported_digits[0] | first_bit,
                    supported_digits[1] | second_bit,
                    supported_digits[2] | third_digits,
                ];
            }
        }
    }
    let has_elimination = cells
        .iter()
        .zip(supported_digits)
        .any(|(&cell, supported_digits)| get_digit_mask(cell) != supported_digits);
    if has_elimination {
        visit(AlignedExclusion { cells, excluders, supported_digits })
    } else {
        CONTINUE
    }
}

impl<G: Geometry> PatternMatch<G> for AlignedExclusion<'_, G> {
    fn collect_effect(&self, board: &Board<G>, effect: &mut Effect) {
        for (&cell, supported_digits) in self.cells.iter().zip(self.supported_digits) {
            effect.remove_digits_from(board, cell, DigitSet::from_bits(!supported_digits));
        }
    }

    /// Includes only the excluders whose candidates all occur in the base cells.
    fn build_pattern(&self, board: &Board<G>) -> Pattern {
        let digits: DigitSet =
            self.cells.iter().flat_map(|&cell| board.get_candidates(cell)).collect();
        let excluders = self
            .excluders
            .iter()
            .filter(|&excluder| board.get_candidates(excluder).is_subset(digits));
        let builder = PatternBuilder::new(board, digits).add_cells_and_candidates(
            Role::Base,
            self.cells.iter().copied(),
            digits,
        );
        builder.add_cells_and_candidates(Role::Cover, excluders, digits).pattern
    }
}
