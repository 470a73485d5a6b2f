//! The restricted common candidates of all pairs of almost locked sets.
//!
//! Few pairs have any, so each set is tested against a whole batch of sets at once, with one bit
//! per set.

use fearless_simd::dispatch;

use super::table::AlsTable;
use crate::grid::{Digit, DigitSet, Set};
use crate::logic::board::{Board, CellBitSet, Geometry};
use crate::logic::optimizations::are_optimizations_enabled;
use crate::search::InstructionSet;

/// One bit for each set of a batch.
type SetMask = Set<usize, 4>;
const BATCH_SIZE: usize = 256;
const FULL_MASK: SetMask = Set::from_words([u64::MAX; 4]);

/// Two indices in `AlsTable::entries`, and the restricted common candidates of those sets.
#[derive(Clone, Copy)]
pub struct AlsLink {
    pub from: usize,
    pub to: usize,
    pub digits: DigitSet,
}

/// Lists the links in both directions, ordered by `from` and then `to`.
pub fn find_links<G: Geometry>(board: &Board<G>, sets: &AlsTable<G>) -> Vec<AlsLink> {
    if !are_optimizations_enabled() {
        return find_links_pairwise(board, sets);
    }
    dispatch!(InstructionSet::default().detect_level(), _simd => find_links_in_batches(board, sets))
}

#[inline(always)]
fn find_links_in_batches<G: Geometry>(board: &Board<G>, sets: &AlsTable<G>) -> Vec<AlsLink> {
    let size = board.get_size();
    let (mut links, mut linked_sets) = (Vec::with_capacity(1024), vec![SetMask::EMPTY; size]);
    for batch_start in (0..sets.entries.len()).step_by(BATCH_SIZE) {
        let eliminators = find_eliminators(board, sets, batch_start);
        for (from, set) in sets.entries.iter().enumerate() {
            // For each digit, the sets that eliminate it from all cells of `set`.
            let linked_sets = &mut linked_sets[..size];
            for (digit, mask) in board.iter_digits().zip(&mut *linked_sets) {
                let word = u64::from(set.effective_digits.contains(digit)).wrapping_neg();
                *mask = Set::from_words([word; 4]);
            }
            for cell in set.cells.iter() {
                let cell_eliminators = &eliminators[cell.to_index() * size..][..size];
                linked_sets
                    .iter_mut()
                    .zip(cell_eliminators)
                    .for_each(|(mask, &other)| *mask &= other);
            }
            for bit in linked_sets.iter().fold(SetMask::EMPTY, |union, &mask| union | mask) {
                let digits = (0..size).fold(0, |digits, index| {
                    digits | u64::from(linked_sets[index].contains(bit)) << index
                });
                links.push(AlsLink {
                    from,
                    to: batch_start + bit,
                    digits: DigitSet::from_bits(digits),
                });
            }
        }
    }
    links.sort_by_key(|link| link.from);
    links
}

/// Returns, at `cell * size + digit`, the sets of a batch that eliminate that candidate if they
/// hold `digit`. The mask is full if `cell` lacks the candidate.
#[inline(always)]
fn find_eliminators<G: Geometry>(
    board: &Board<G>,
    sets: &AlsTable<G>,
    batch_start: usize,
) -> Vec<SetMask> {
    let (size, cell_count) = (board.get_size(), board.get_shape().cell_count());
    let (mut sets_by_cell, mut used_cells) =
        (vec![SetMask::EMPTY; cell_count], G::CellBitSet::EMPTY);
    for (bit, set) in (0..BATCH_SIZE).zip(&sets.entries[batch_start..]) {
        set.cells.iter().for_each(|cell| sets_by_cell[cell.to_index()].insert(bit));
        used_cells |= set.cells;
    }
    let mut eliminators = vec![FULL_MASK; cell_count * size];
    for digit in board.iter_digits() {
        let cells = board.get_candidate_cells(digit) & board.get_unfilled_cells();
        let sets_with_digit = find_sets_in(cells & used_cells, &sets_by_cell);
        for cell in cells.iter() {
            eliminators[cell.to_index() * size + digit.to_index()] = sets_with_digit
                - find_sets_in((cells & used_cells) - board.get_peers(cell), &sets_by_cell);
        }
    }
    eliminators
}

#[inline(always)]
fn find_sets_in(cells: impl CellBitSet, sets_by_cell: &[SetMask]) -> SetMask {
    let mut union = SetMask::EMPTY;
    for cell in cells.iter() {
        union |= sets_by_cell[cell.to_index()];
    }
    union
}

/// The reference implementation of [`find_links`].
fn find_links_pairwise<G: Geometry>(board: &Board<G>, sets: &AlsTable<G>) -> Vec<AlsLink> {
    let mut links = Vec::new();
    for (from, first) in sets.entries.iter().enumerate() {
        for (to, second) in sets.entries.iter().enumerate() {
            let is_restricted_common = |&digit: &Digit| {
                (second.cells & board.get_candidate_cells(digit))
                    .is_subset(sets.get_eliminations(first)[digit.to_index()])
            };
            let common_digits = first.digits & second.digits;
            let digits: DigitSet = common_digits.iter().filter(is_restricted_common).collect();
            links.extend((!digits.is_empty()).then_some(AlsLink { from, to, digits }));
        }
    }
    links
}
