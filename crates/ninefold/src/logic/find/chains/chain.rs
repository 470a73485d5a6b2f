//! An alternating inference chain and its conclusion.
//!
//! Links alternate between strong and weak, and the first and last are strong. If the first node is
//! false, the second is true, the third false, and so on to the last, which is true. So at least
//! one end node is true.

use itertools::Itertools;

use crate::grid::{Digit, DigitSet, House};
use crate::logic::board::{Board, BoardCandidate, CellBitSet, CellIndex, Geometry};
use crate::logic::find::{Effect, PatternBuilder, PatternMatch};
use crate::logic::{Link, Node, Pattern, Role, Technique};

/// The proposition that one of `cells`, which are mutual peers, holds `digit`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct ChainNode<S> {
    pub cells: S,
    pub digit: Digit,
    /// The only member of `cells`, or `None` for a grouped node.
    pub single_cell: Option<CellIndex>,
    /// The cells that lose `digit` if the node is true.
    pub excluded_cells: S,
}

impl<S: CellBitSet> ChainNode<S> {
    #[inline]
    pub fn new<G: Geometry<CellBitSet = S>>(board: &Board<G>, cells: S, digit: Digit) -> Self {
        let single_cell = cells.first().filter(|&first| cells.without_cell(first).is_empty());
        Self {
            cells,
            digit,
            single_cell,
            excluded_cells: board.get_common_peers(cells.iter(), board.get_candidate_cells(digit)),
        }
    }

    #[inline]
    pub fn from_cell<G: Geometry<CellBitSet = S>>(
        board: &Board<G>,
        cell: CellIndex,
        digit: Digit,
    ) -> Self {
        let excluded_cells = board.get_peers(cell) & board.get_candidate_cells(digit);
        Self { cells: S::from_cells([cell]), digit, single_cell: Some(cell), excluded_cells }
    }

    /// Returns whether `self` and `other` cannot both be true: a weak link.
    #[inline]
    pub fn has_weak_link_to(&self, other: &Self) -> bool {
        if self.digit == other.digit {
            other.cells.is_subset(self.excluded_cells)
        } else {
            self.single_cell.is_some() && self.single_cell == other.single_cell
        }
    }

    /// A cheap necessary condition for
    /// [`collect_common_eliminations`](Self::collect_common_eliminations) to find any.
    #[inline]
    pub fn may_share_eliminations(&self, other: &Self) -> bool {
        if self.digit == other.digit {
            self.excluded_cells.intersects(other.excluded_cells)
        } else {
            self.cells.intersects(other.excluded_cells | other.cells)
                || other.cells.intersects(self.excluded_cells)
        }
    }

    /// Adds to `effect` the candidates that both `self` and `other` exclude. The caller guarantees
    /// that one of the two is true.
    pub fn collect_common_eliminations<G: Geometry<CellBitSet = S>>(
        &self,
        other: &Self,
        board: &Board<G>,
        effect: &mut Effect,
    ) {
        if self.digit == other.digit {
            effect.remove_digit(board, self.digit, self.excluded_cells & other.excluded_cells);
        } else if let Some(cell) =
            self.single_cell.filter(|_| self.single_cell == other.single_cell)
        {
            effect.remove_digits_from(
                board,
                cell,
                board.get_candidates(cell).without_member(self.digit).without_member(other.digit),
            );
        } else {
            for (node, opposite) in [(self, other), (other, self)] {
                if let Some(cell) =
                    node.single_cell.filter(|&cell| opposite.excluded_cells.contains(cell))
                {
                    effect.removals.push(BoardCandidate { cell, digit: opposite.digit });
                }
            }
        }
    }
}

/// The inference drawn from a chain.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Conclusion {
    /// Eliminates every candidate that both end nodes exclude.
    Open,
    /// Eliminates one candidate that both end nodes exclude.
    Elimination(BoardCandidate),
    /// Like `Elimination`, but presented as a discontinuous loop through that candidate.
    DiscontinuousLoop(BoardCandidate),
    /// Both end nodes are the same candidate, which is therefore true.
    TrueCandidate,
    /// The end nodes exclude each other, so every weak link is also strong.
    ContinuousLoop,
}

pub struct Chain<'a, G: Geometry> {
    pub nodes: &'a [ChainNode<G::CellBitSet>],
    pub conclusion: Conclusion,
    pub technique: Technique,
}

impl<G: Geometry> PatternMatch<G> for Chain<'_, G> {
    fn collect_effect(&self, board: &Board<G>, effect: &mut Effect) {
        let [first, inner @ .., last] = self.nodes else { return };
        match self.conclusion {
            Conclusion::Open => first.collect_common_eliminations(last, board, effect),
            Conclusion::Elimination(candidate) | Conclusion::DiscontinuousLoop(candidate) => {
                effect.remove_digits_from(
                    board,
                    candidate.cell,
                    DigitSet::from_member(candidate.digit),
                );
            }
            Conclusion::TrueCandidate => {
                let other_digits = board.get_shape().get_digits().without_member(first.digit);
                first
                    .cells
                    .iter()
                    .for_each(|cell| effect.remove_digits_from(board, cell, other_digits));
            }
            Conclusion::ContinuousLoop => {
                // By convention, a link within a house eliminates only from cells outside the loop.
                let loop_cells =
                    self.nodes.iter().fold(G::CellBitSet::EMPTY, |union, node| union | node.cells);
                for (from, to) in inner.iter().tuples().chain([(last, first)]) {
                    ChainNode { excluded_cells: from.excluded_cells - loop_cells, ..*from }
                        .collect_common_eliminations(to, board, effect);
                }
            }
        }
    }

    fn build_pattern(&self, board: &Board<G>) -> Pattern {
        let mut nodes = self.nodes.to_vec();
        let starts_true = matches!(self.conclusion, Conclusion::DiscontinuousLoop(_));
        match self.conclusion {
            Conclusion::DiscontinuousLoop(candidate) => {
                nodes.insert(0, ChainNode::from_cell(board, candidate.cell, candidate.digit))
            }
            Conclusion::TrueCandidate => nodes.truncate(nodes.len() - 1),
            _ => (),
        }
        let is_closed = !matches!(self.conclusion, Conclusion::Open | Conclusion::Elimination(_));
        let mut builder = PatternBuilder::new(board, nodes.iter().map(|node| node.digit).collect());
        for (from, node) in nodes.iter().enumerate() {
            let is_off = from.is_multiple_of(2) != starts_true;
            let role = if is_off { Role::Off } else { Role::On };
            builder =
                builder.add_candidates(role, node.cells.iter(), DigitSet::from_member(node.digit));
            let grid_cells = node.cells.iter().map(|cell| board.get_cell(cell)).collect();
            builder.pattern.nodes.push(Node { cells: grid_cells, digit: node.digit });
            let to = (from + 1) % nodes.len();
            if to > 0 || is_closed {
                let house = find_link_house(board, node, &nodes[to], is_off);
                builder.pattern.links.push(Link { from, to, strong: is_off, house });
            }
        }
        builder.pattern
    }

    fn get_technique(&self, _: Technique) -> Technique {
        self.technique
    }
}

/// Returns the line, or else the box, that justifies the link from `from` to `to`.
fn find_link_house<G: Geometry>(
    board: &Board<G>,
    from: &ChainNode<G::CellBitSet>,
    to: &ChainNode<G::CellBitSet>,
    is_strong: bool,
) -> Option<House> {
    let link_cells = from.cells | to.cells;
    let is_link_house = |&house: &House| {
        !is_strong || board.get_candidate_cells_in(house, from.digit) == link_cells
    };
    board
        .iter_shared_houses(link_cells)
        .filter(is_link_house)
        .last()
        .filter(|_| from.digit == to.digit)
}
