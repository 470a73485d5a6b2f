//! The link graph of a board, restricted to the nodes that have a strong link.

use super::chain::ChainNode;
use super::links::LinkList;
use crate::grid::{Digit, DigitSet, HouseKind};
use crate::logic::board::{Board, CellBitSet, CellIndex, Geometry, HouseIndexSet};
use crate::logic::change_tracker::Changes;
use crate::logic::find::conjugate_pair::ConjugatePair;
use crate::logic::find::house_partition::HousePartition;

/// The link kinds that a chain may use. Weak links within a house are always allowed.
#[derive(Clone, Copy)]
pub struct LinkRules {
    /// Allows strong links between the two cells of a digit in a house.
    pub bilocal: bool,
    /// Allows strong links between the two candidates of a cell and, with `bilocal`, weak links
    /// within a cell.
    pub bivalue: bool,
    /// Allows grouped nodes: the cells of a digit in the intersection of a box and a line.
    pub grouped: bool,
}

impl LinkRules {
    /// Whether `changes` may have created a strong link. An elimination creates no weak link, so
    /// every new chain has such a strong link.
    pub fn may_link_changes<G: Geometry>(
        self,
        board: &Board<G>,
        Changes { cells, digits }: Changes<G::CellBitSet>,
    ) -> bool {
        let has_conjugate_pair = |house| {
            digits.iter().any(|digit| {
                G::count_bits(board.get_candidate_indices(house, digit).to_bits()) == 2
            })
        };
        self.grouped
            || self.bivalue && cells.intersects(board.get_bivalue_cells())
            || self.bilocal
                && cells
                    .iter()
                    .any(|cell| board.get_houses(cell).into_iter().any(has_conjugate_pair))
    }
}

pub struct LinkGraph<G: Geometry> {
    pub nodes: Vec<ChainNode<G::CellBitSet>>,
    /// If one node is false, the other is true.
    pub strong: LinkList,
    /// If one node is true, the other is false.
    pub weak: LinkList,
    /// For each cell, the digits that have a node.
    node_digits: Vec<DigitSet>,
    /// The ID of each such node, at `cell * size + digit`.
    node_ids: Vec<u32>,
}

impl<G: Geometry> LinkGraph<G> {
    pub fn new(board: &Board<G>, digits: DigitSet, rules: LinkRules) -> Self {
        let mut graph = Self {
            nodes: Vec::with_capacity(256),
            strong: LinkList::with_capacity(256),
            weak: LinkList::with_capacity(1024),
            node_digits: vec![DigitSet::EMPTY; board.get_shape().cell_count()],
            node_ids: vec![0; board.get_shape().cell_count() * board.get_size()],
        };
        let bivalue = if rules.bivalue { board.get_bivalue_cells() } else { G::CellBitSet::EMPTY };
        for digit in digits {
            let (digit_start, first_link_index) = (graph.nodes.len(), graph.strong.pairs.len());
            for cell in (bivalue & board.get_candidate_cells(digit)).iter() {
                graph.intern_cell_node(board, cell, digit);
            }
            if rules.bilocal {
                ConjugatePair::visit_pairs(board, digit, |pair| {
                    let ends = [
                        graph.intern_cell_node(board, pair.ends[0], digit),
                        graph.intern_cell_node(board, pair.ends[1], digit),
                    ];
                    // Two cells can be a conjugate pair in both a box and a line.
                    let box_cells = board.get_candidate_cells_in(
                        board.get_house(HouseKind::Box, pair.ends[0]),
                        digit,
                    );
                    let is_duplicate = pair.house.get_kind() != HouseKind::Box
                        && box_cells == G::CellBitSet::from_cells(pair.ends);
                    graph.strong.add_if(ends, !is_duplicate);
                });
            }
            if rules.grouped {
                visit_group_partitions(board, digit, |[first_part, second_part]| {
                    let first_id = graph.intern_group_node(board, digit_start, first_part, digit);
                    let second_id = graph.intern_group_node(board, digit_start, second_part, digit);
                    let is_known = graph.strong.pairs[first_link_index..].iter().any(|&pair| {
                        pair == [first_id, second_id] || pair == [second_id, first_id]
                    });
                    graph.strong.add_if([first_id, second_id], !is_known);
                });
            }
            (digit_start..graph.nodes.len())
                .for_each(|id| graph.link_to_earlier_nodes(board, digit_start, id, rules, bivalue));
        }
        graph
    }

    /// Returns the ID of the node for `digit` in `cell`, and adds the node if it is absent.
    #[inline]
    fn intern_cell_node(&mut self, board: &Board<G>, cell: CellIndex, digit: Digit) -> u32 {
        let id = &mut self.node_ids[cell.to_index() * board.get_size() + digit.to_index()];
        if !self.node_digits[cell.to_index()].contains(digit) {
            self.node_digits[cell.to_index()].insert(digit);
            *id = self.nodes.len() as u32;
            self.nodes.push(ChainNode::from_cell(board, cell, digit));
        }
        *id
    }

    /// Like `intern_cell_node`, for one or more `cells`. The nodes of `digit` start at
    /// `digit_start`.
    fn intern_group_node(
        &mut self,
        board: &Board<G>,
        digit_start: usize,
        cells: G::CellBitSet,
        digit: Digit,
    ) -> u32 {
        if let Some(cell) = cells.first().filter(|&cell| cells.without_cell(cell).is_empty()) {
            return self.intern_cell_node(board, cell, digit);
        }
        let existing_id =
            (digit_start..self.nodes.len()).rfind(|&id| self.nodes[id].cells == cells);
        existing_id.unwrap_or_else(|| {
            self.nodes.push(ChainNode::new(board, cells, digit));
            self.nodes.len() - 1
        }) as u32
    }

    /// Links node `id` to the earlier nodes of its digit, which start at `digit_start`, and of its
    /// cell.
    #[inline]
    fn link_to_earlier_nodes(
        &mut self,
        board: &Board<G>,
        digit_start: usize,
        id: usize,
        rules: LinkRules,
        bivalue: G::CellBitSet,
    ) {
        let node = self.nodes[id];
        for (other, earlier) in (digit_start as u32..).zip(&self.nodes[digit_start..id]) {
            self.weak.add_if([id as u32, other], earlier.cells.is_subset(node.excluded_cells));
        }
        let Some(cell) = node.single_cell.filter(|_| rules.bivalue) else { return };
        for digit in self.node_digits[cell.to_index()].without_member(node.digit) {
            let other = self.node_ids[cell.to_index() * board.get_size() + digit.to_index()];
            self.strong.add_if([id as u32, other], bivalue.contains(cell));
            self.weak.add_if([id as u32, other], rules.bilocal);
        }
    }
}

/// Visits each partition of the cells of `digit` in a house into two groups, or a group and a cell,
/// by box, column and row.
#[inline]
fn visit_group_partitions<G: Geometry>(
    board: &Board<G>,
    digit: Digit,
    mut visit: impl FnMut([G::CellBitSet; 2]),
) {
    use HouseKind::{Box, Column, Row};

    let create_partition = |kind, crossing_kind| HousePartition::new(board, kind, crossing_kind);
    let box_partitions = [create_partition(Box, Column), create_partition(Box, Row)];
    visit_partitions_of_kind(board, Box, box_partitions, digit, &mut visit);
    visit_partitions_of_kind(board, Column, [create_partition(Column, Box)], digit, &mut visit);
    visit_partitions_of_kind(board, Row, [create_partition(Row, Box)], digit, &mut visit);
}

/// [`visit_group_partitions`] for the houses of `kind`. A group lies in one part of `partitions`.
#[inline(always)]
fn visit_partitions_of_kind<G: Geometry, const N: usize>(
    board: &Board<G>,
    kind: HouseKind,
    partitions: [HousePartition; N],
    digit: Digit,
    visit: &mut impl FnMut([G::CellBitSet; 2]),
) {
    for house in board.iter_houses(kind) {
        let index_mask = board.get_candidate_indices(house, digit).to_bits();
        if G::count_bits(index_mask) < 3 {
            continue;
        }
        for partition in partitions {
            let mut remaining = index_mask;
            while remaining != 0 {
                let part = partition.get_lowest_part(remaining);
                remaining ^= part;
                let rest = index_mask ^ part;
                if rest != 0 && partitions.iter().any(|other| other.get_lowest_part(rest) == rest) {
                    let indices = HouseIndexSet::from_bits(part);
                    let cells = G::CellBitSet::from_cells(board.iter_cells_at(house, indices));
                    visit([cells, board.get_candidate_cells_in(house, digit) - cells]);
                }
            }
        }
    }
}
