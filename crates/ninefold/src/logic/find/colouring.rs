//! Two-colourings of cells, in which one colour holds a digit in all its cells and the other in
//! none.
//!
//! Simple colouring colours a connected component of conjugate pairs. A remote pair is a chain of
//! bivalue cells with the same candidates, which colours both digits at once.

use smallvec::SmallVec;

use super::chains::{Chain, ChainNode, Conclusion};
use super::conjugate_pair::ConjugatePair;
use super::{CONTINUE, Effect, Flow, PatternBuilder, PatternMatch, Visitor};
use crate::grid::{Digit, DigitSet};
use crate::logic::board::{Board, CellBitSet, CellIndex, Geometry};
use crate::logic::{Link, Node, Pattern, Role, Technique};

/// The maximum cell count of a remote pair.
const MAX_REMOTE_PAIR_LENGTH: usize = 12;

struct Colouring<'a, G: Geometry> {
    digit: Digit,
    colours: [G::CellBitSet; 2],
    /// The spanning tree of the component. Each pair leads from a coloured cell to a new one.
    links: &'a [ConjugatePair],
    /// Two peers of the same colour, which prove that colour false.
    conflict: Option<[CellIndex; 2]>,
}

/// For each of `digits` and each connected component, visits the colour wrap (two peers of one
/// colour), then the colour trap (peers of both colours).
pub fn visit_simple_colourings<G: Geometry>(
    board: &Board<G>,
    digits: DigitSet,
    visit: Visitor<G>,
) -> Flow {
    for digit in digits {
        let mut pairs = ConjugatePair::find_all(board, digit);
        while let Some(first) = pairs.first() {
            let mut colours = [G::CellBitSet::from_cells([first.ends[0]]), G::CellBitSet::EMPTY];
            let mut links = SmallVec::<ConjugatePair, 27>::new();
            let is_coloured =
                |colours: &[G::CellBitSet; 2], cell| (colours[0] | colours[1]).contains(cell);
            while let Some(index) = pairs
                .iter()
                .position(|pair| pair.ends.iter().any(|&end| is_coloured(&colours, end)))
            {
                let mut pair = pairs.remove(index);
                pair.ends.sort_by_key(|&end| !is_coloured(&colours, end));
                if !is_coloured(&colours, pair.ends[1]) {
                    colours[usize::from(colours[0].contains(pair.ends[0]))].insert(pair.ends[1]);
                    links.push(pair);
                }
            }
            let conflict = colours.iter().find_map(|&colour| {
                colour
                    .iter()
                    .find_map(|cell| Some([cell, (board.get_peers(cell) & colour).first()?]))
            });
            if links.len() >= 2 {
                if conflict.is_some() {
                    visit(&Colouring { digit, colours, links: &links, conflict })?;
                }
                visit(&Colouring { digit, colours, links: &links, conflict: None })?;
            }
        }
    }
    CONTINUE
}

/// Returns the uncoloured cells that have a peer in each of `colours`.
fn get_peers_of_both_colours<G: Geometry>(
    board: &Board<G>,
    colours: [G::CellBitSet; 2],
) -> G::CellBitSet {
    let get_peer_union = |colour: G::CellBitSet| {
        colour.iter().fold(G::CellBitSet::EMPTY, |union, cell| union | board.get_peers(cell))
    };
    (get_peer_union(colours[0]) & get_peer_union(colours[1])) - colours[0] - colours[1]
}

impl<G: Geometry> PatternMatch<G> for Colouring<'_, G> {
    fn collect_effect(&self, board: &Board<G>, effect: &mut Effect) {
        let elimination_cells = match self.conflict {
            Some([cell, _]) => self.colours[usize::from(self.colours[1].contains(cell))],
            None => get_peers_of_both_colours(board, self.colours),
        };
        effect.remove_digit(board, self.digit, elimination_cells);
    }

    fn build_pattern(&self, board: &Board<G>) -> Pattern {
        let (digit, digits) = (self.digit, DigitSet::from_member(self.digit));
        let cells: Vec<CellIndex> = (self.colours[0] | self.colours[1]).iter().collect();
        let build_link = |pair: &ConjugatePair| {
            let [from, to] = pair.ends.map(|end| cells.partition_point(|&cell| cell < end));
            Link { from, to, strong: true, house: Some(pair.house) }
        };
        let conflict = self
            .conflict
            .and_then(|cells| board.iter_shared_houses(G::CellBitSet::from_cells(cells)).last());
        let builder = PatternBuilder::new(board, digits)
            .add_houses(Role::Cover, conflict)
            .add_cells_and_candidates(Role::On, self.colours[0].iter(), digits)
            .add_cells_and_candidates(Role::Off, self.colours[1].iter(), digits);
        Pattern {
            nodes: cells
                .iter()
                .map(|&cell| Node { cells: vec![board.get_cell(cell)], digit })
                .collect(),
            links: self.links.iter().map(build_link).collect(),
            ..builder.pattern
        }
    }
}

struct RemotePair(SmallVec<CellIndex, MAX_REMOTE_PAIR_LENGTH>);

/// Visits the remote pairs, shortest first.
pub fn visit_remote_pairs<G: Geometry>(board: &Board<G>, visit: Visitor<G>) -> Flow {
    let (bivalue, mut matches) = (board.get_bivalue_cells(), Vec::new());
    for start in bivalue.iter() {
        let same_pair_cells = board
            .get_candidates(start)
            .iter()
            .fold(bivalue, |common, digit| common & board.get_candidate_cells(digit));
        if same_pair_cells.len() >= 4 {
            RemotePair(SmallVec::new()).extend_chain(board, start, same_pair_cells, &mut matches);
        }
    }
    matches.sort_by_key(|chain| chain.0.len());
    matches.iter().try_for_each(|chain| visit(chain))
}

impl RemotePair {
    fn extend_chain<G: Geometry>(
        &mut self,
        board: &Board<G>,
        cell: CellIndex,
        unvisited: G::CellBitSet,
        matches: &mut Vec<Self>,
    ) {
        self.0.push(cell);
        if self.0.len() >= 4 && self.0[0] < cell {
            matches.push(Self(self.0.clone()));
        }
        if self.0.len() < MAX_REMOTE_PAIR_LENGTH {
            for next in (unvisited & board.get_peers(cell)).iter() {
                self.extend_chain(board, next, unvisited.without_cell(cell), matches);
            }
        }
        self.0.pop();
    }

    fn iter_colour_cells(&self, parity: usize) -> impl Iterator<Item = CellIndex> + Clone {
        self.0.iter().copied().skip(parity).step_by(2)
    }
}

impl<G: Geometry> PatternMatch<G> for RemotePair {
    fn collect_effect(&self, board: &Board<G>, effect: &mut Effect) {
        let elimination_cells = get_peers_of_both_colours(
            board,
            [0, 1].map(|parity| G::CellBitSet::from_cells(self.iter_colour_cells(parity))),
        );
        board
            .get_candidates(self.0[0])
            .iter()
            .for_each(|digit| effect.remove_digit(board, digit, elimination_cells));
    }

    fn build_pattern(&self, board: &Board<G>) -> Pattern {
        let pair = board.get_candidates(self.0[0]);
        let digits = pair.iter().chain(pair.iter().skip(1)).chain(pair.first()).cycle();
        let cells = self.0.iter().flat_map(|&cell| [cell; 2]);
        let nodes: Vec<_> = cells
            .zip(digits)
            .map(|(cell, digit)| ChainNode::from_cell(board, cell, digit))
            .collect();
        let chain =
            Chain { nodes: &nodes, conclusion: Conclusion::Open, technique: Technique::RemotePair };
        let builder =
            PatternBuilder::new(board, pair).add_cells(Role::Base, self.iter_colour_cells(0));
        Pattern {
            cells: builder.add_cells(Role::Cover, self.iter_colour_cells(1)).pattern.cells,
            ..chain.build_pattern(board)
        }
    }
}
