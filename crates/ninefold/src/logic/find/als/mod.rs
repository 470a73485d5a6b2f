//! Almost locked sets (ALS): `n` cells of a house with `n + 1` candidate digits. The cells hold all
//! of those digits but one.
//!
//! A digit is a restricted common candidate of two sets if each of its cells in one is a peer of
//! each in the other, so at most one set holds it. The other set is then locked: it holds all of
//! its remaining digits.

mod links;
mod table;

use links::AlsLink;
use table::{AlmostLockedSet, AlsTable};

use super::cell_subsets::CellSubsetTable;
use super::{Effect, Flow, PatternBuilder, PatternMatch, Visitor};
use crate::grid::{Digit, DigitSet};
use crate::logic::board::{Board, CellBitSet, Geometry};
use crate::logic::optimizations::are_optimizations_enabled;
use crate::logic::{Pattern, Role};

/// The almost locked sets of a board, and the links between them.
pub struct AlsGraph<G: Geometry> {
    sets: AlsTable<G>,
    links: Vec<AlsLink>,
}

impl<G: Geometry> AlsGraph<G> {
    pub fn new(board: &Board<G>, subset_table: &CellSubsetTable) -> Self {
        let sets = AlsTable::new(board, subset_table);
        Self { links: links::find_links(board, &sets), sets }
    }
}

/// An ALS-XZ (two linked sets) or an ALS-XY-wing (two sets, each linked to `pivot`).
struct AlsMatch<'a, G: Geometry> {
    sets: &'a AlsTable<G>,
    ends: [&'a AlmostLockedSet<G::CellBitSet>; 2],
    pivot: Option<&'a AlmostLockedSet<G::CellBitSet>>,
    /// The restricted common candidates of each of `ends`.
    restricted_commons: [DigitSet; 2],
}

pub fn visit_als_xz<G: Geometry>(
    AlsGraph { sets, links }: &AlsGraph<G>,
    visit: Visitor<G>,
) -> Flow {
    let matches = links.iter().filter(|link| link.to < link.from).map(|link| AlsMatch {
        sets,
        ends: [&sets.entries[link.to], &sets.entries[link.from]],
        pivot: None,
        restricted_commons: [link.digits; 2],
    });
    visit_by_size(matches.filter(AlsMatch::has_elimination).collect(), visit)
}

pub fn visit_als_xy_wings<G: Geometry>(
    board: &Board<G>,
    AlsGraph { sets, links }: &AlsGraph<G>,
    visit: Visitor<G>,
) -> Flow {
    let (mut linked_sets, mut matches) = (Vec::new(), Vec::new());
    let mut buffer = vec![G::CellBitSet::EMPTY; 2 * board.get_size()];
    for links in links.chunk_by(|left, right| left.from == right.from) {
        if are_optimizations_enabled() && !may_be_pivot(board, sets, links, &mut buffer) {
            continue;
        }
        let pivot = &sets.entries[links[0].from];
        linked_sets.clear();
        for link in links {
            let set = &sets.entries[link.to];
            linked_sets.extend(link.digits.iter().map(|digit| (set, DigitSet::from_member(digit))));
        }
        for (index, &(first_set, first_digit)) in linked_sets.iter().enumerate() {
            for &(second_set, second_digit) in linked_sets[..index]
                .iter()
                .filter(|&&(_, second_digit)| second_digit != first_digit)
            {
                let wing = AlsMatch {
                    sets,
                    ends: [first_set, second_set],
                    pivot: Some(pivot),
                    restricted_commons: [first_digit, second_digit],
                };
                if wing.has_elimination()
                    && !first_set.cells.is_subset(second_set.cells)
                    && !second_set.cells.is_subset(first_set.cells)
                {
                    matches.push(wing);
                }
            }
        }
    }
    visit_by_size(matches, visit)
}

/// Returns whether two of a set's `links`, with different digits, lead to sets with a common
/// elimination of a third digit. `buffer` has two entries per digit.
fn may_be_pivot<G: Geometry>(
    board: &Board<G>,
    sets: &AlsTable<G>,
    links: &[AlsLink],
    buffer: &mut [G::CellBitSet],
) -> bool {
    let link_digits = links.iter().fold(DigitSet::EMPTY, |union, link| union | link.digits);
    if G::count_bits(link_digits.to_bits()) < 2 {
        return false;
    }
    let (previous, current) = buffer[..2 * board.get_size()].split_at_mut(board.get_size());
    previous.fill(G::CellBitSet::EMPTY);
    link_digits.iter().any(|digit| {
        current.fill(G::CellBitSet::EMPTY);
        for link in links.iter().filter(|link| link.digits.contains(digit)) {
            let eliminations = &sets.get_eliminations(&sets.entries[link.to])[..current.len()];
            current.iter_mut().zip(eliminations).for_each(|(union, &cells)| *union |= cells);
        }
        current[digit.to_index()] = G::CellBitSet::EMPTY;
        let mut common = G::CellBitSet::EMPTY;
        for (previous, &current) in previous.iter_mut().zip(&*current) {
            common |= *previous & current;
            *previous |= current;
        }
        !common.is_empty()
    })
}

/// Visits `matches` by ascending cell count.
fn visit_by_size<G: Geometry>(mut matches: Vec<AlsMatch<G>>, visit: Visitor<G>) -> Flow {
    matches.sort_by_key(|als_match| {
        als_match.ends.iter().chain(&als_match.pivot).map(|set| set.cell_count).sum::<usize>()
    });
    matches.iter().try_for_each(|als_match| visit(als_match))
}

impl<G: Geometry> AlsMatch<'_, G> {
    /// Calls `visit` with each digit and the cells from which it is eliminated.
    #[inline]
    fn visit_eliminations(&self, mut visit: impl FnMut(Digit, G::CellBitSet)) {
        let ([first_set, second_set], restricted_commons) =
            (self.ends, self.restricted_commons[0] | self.restricted_commons[1]);
        let get_eliminations =
            |set, digit: Digit| self.sets.get_eliminations(set)[digit.to_index()];
        let get_common_eliminations =
            |digit| get_eliminations(first_set, digit) & get_eliminations(second_set, digit);
        if self.pivot.is_some() || restricted_commons.get_single_member().is_some() {
            ((first_set.effective_digits & second_set.effective_digits) - restricted_commons)
                .iter()
                .for_each(|digit| visit(digit, get_common_eliminations(digit)));
        } else {
            // Doubly linked: each set holds exactly one restricted common, so both are locked.
            restricted_commons
                .iter()
                .for_each(|digit| visit(digit, get_common_eliminations(digit)));
            for (set, other) in [(first_set, second_set), (second_set, first_set)] {
                let get_outside_eliminations = |digit| get_eliminations(set, digit) - other.cells;
                (set.effective_digits - restricted_commons)
                    .iter()
                    .for_each(|digit| visit(digit, get_outside_eliminations(digit)));
            }
        }
    }

    #[inline]
    fn has_elimination(&self) -> bool {
        let mut has_elimination = false;
        self.visit_eliminations(|_, cells| has_elimination |= !cells.is_empty());
        has_elimination
    }
}

impl<G: Geometry> PatternMatch<G> for AlsMatch<'_, G> {
    fn collect_effect(&self, board: &Board<G>, effect: &mut Effect) {
        self.visit_eliminations(|digit, cells| effect.remove_digit(board, digit, cells));
    }

    fn build_pattern(&self, board: &Board<G>) -> Pattern {
        let restricted_commons = self.restricted_commons[0] | self.restricted_commons[1];
        let ends = [
            (Role::Base, self.ends[0], self.restricted_commons[0]),
            (Role::Cover, self.ends[1], self.restricted_commons[1]),
        ];
        let mut builder = PatternBuilder::new(board, restricted_commons);
        for (role, set, restricted_commons) in ends
            .into_iter()
            .chain(self.pivot.map(|pivot| (Role::Bridge, pivot, restricted_commons)))
        {
            builder = builder.add_cells_and_candidates(
                role,
                set.cells.iter(),
                set.digits - restricted_commons,
            );
            builder = builder.add_candidates(Role::Extra, set.cells.iter(), restricted_commons);
        }
        builder.pattern
    }
}
