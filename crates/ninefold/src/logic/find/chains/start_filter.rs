//! A prefilter for the start nodes of the shortest chains that have an elimination.
//!
//! It is a bit-parallel multi-source BFS, with one bit per start node and no parent pointers. Only
//! the start nodes that it reports are then searched individually.

use fearless_simd::dispatch;
use itertools::izip;

use super::chain::ChainNode;
use super::graph::LinkGraph;
use super::links::LinkList;
use crate::grid::Set;
use crate::logic::board::{Board, CellBitSet, Geometry};
use crate::search::InstructionSet;

/// One bit for each start node of a batch.
type StartMask = Set<usize, 4>;
const BATCH_SIZE: usize = 256;

/// The starts are visited by block, then chain length, then ID. That order breaks ties between
/// chains, so paths depend on it.
const BLOCK_MASKS: [StartMask; 2] =
    [Set::from_words([!0, !0, 0, 0]), Set::from_words([0, 0, !0, !0])];

/// Calls `search_from` with each start of a chain of at most `max_length` nodes whose end nodes
/// exclude a common candidate. `search_from` returns the new `max_length`.
pub fn visit_viable_starts<G: Geometry>(
    board: &Board<G>,
    graph: &LinkGraph<G>,
    mut max_length: usize,
    mut search_from: impl FnMut(u32) -> usize,
) {
    let (node_count, mut exclusions) =
        (graph.nodes.len(), Vec::with_capacity(8 * graph.nodes.len()));
    for (id, node) in graph.nodes.iter().enumerate() {
        visit_excluded_candidates(board, node, |candidate| {
            exclusions.push([id as u32, candidate as u32])
        });
    }
    let candidate_count = board.get_shape().cell_count() * board.get_size();
    for batch_start in (0..node_count).step_by(BATCH_SIZE) {
        let mut search = LayerSearch::new(node_count, batch_start, &exclusions, candidate_count);
        for mut untried in BLOCK_MASKS {
            for layer in 1.. {
                if 2 * layer + 2 > max_length {
                    break;
                }
                let Some(viable) = search.get_viable_starts(&graph.strong, &graph.weak, layer)
                else {
                    break;
                };
                for bit in viable & untried {
                    max_length = search_from((batch_start + bit) as u32);
                }
                untried -= viable;
            }
        }
    }
}

/// The search from one batch of starts. Each vector but `viable_by_layer` has one mask per node.
struct LayerSearch {
    false_frontier: Vec<StartMask>,
    true_frontier: Vec<StartMask>,
    reached_true: Vec<StartMask>,
    /// The starts that exclude a candidate that the node also excludes.
    compatible_starts: Vec<StartMask>,
    /// At index `layer`, the starts that first reach a compatible node after `layer` weak links.
    viable_by_layer: Vec<StartMask>,
    is_exhausted: bool,
}

impl LayerSearch {
    /// `exclusions` holds (node, candidate) pairs.
    fn new(
        node_count: usize,
        batch_start: usize,
        exclusions: &[[u32; 2]],
        candidate_count: usize,
    ) -> Self {
        let [mut false_frontier, true_frontier, reached_true, mut compatible_starts] =
            [(); 4].map(|()| vec![StartMask::EMPTY; node_count]);
        for (bit, starts) in (0..BATCH_SIZE).zip(&mut false_frontier[batch_start..]) {
            starts.insert(bit);
        }
        let mut starts_by_candidate = vec![StartMask::EMPTY; candidate_count];
        dispatch!(InstructionSet::default().detect_level(), _simd => {
            for &[node, candidate] in exclusions {
                starts_by_candidate[candidate as usize] |= false_frontier[node as usize];
            }
            for &[node, candidate] in exclusions {
                compatible_starts[node as usize] |= starts_by_candidate[candidate as usize];
            }
        });
        Self {
            false_frontier,
            true_frontier,
            reached_true,
            compatible_starts,
            viable_by_layer: Vec::with_capacity(16),
            is_exhausted: false,
        }
    }

    /// Returns `viable_by_layer[layer]`, or `None` if no path is that long.
    fn get_viable_starts(
        &mut self,
        strong: &LinkList,
        weak: &LinkList,
        layer: usize,
    ) -> Option<StartMask> {
        while self.viable_by_layer.len() <= layer && !self.is_exhausted {
            dispatch!(InstructionSet::default().detect_level(), _simd => self.add_layer(strong, weak));
        }
        self.viable_by_layer.get(layer).copied()
    }

    #[inline(always)]
    fn add_layer(&mut self, strong: &LinkList, weak: &LinkList) {
        if !self.viable_by_layer.is_empty() {
            propagate_links(weak, &self.true_frontier, &mut self.false_frontier);
        }
        propagate_links(strong, &self.false_frontier, &mut self.true_frontier);
        let [mut active, mut viable] = [StartMask::EMPTY; 2];
        for (true_frontier, reached_true, &compatible_starts) in
            izip!(&mut self.true_frontier, &mut self.reached_true, &self.compatible_starts)
        {
            *true_frontier -= *reached_true;
            *reached_true |= *true_frontier;
            active |= *true_frontier;
            viable |= *true_frontier & compatible_starts;
        }
        self.viable_by_layer.push(viable);
        self.is_exhausted = active.is_empty();
    }
}

/// Sets `to[node]` to the union of `from` over the neighbours of `node`.
#[inline(always)]
fn propagate_links(links: &LinkList, from: &[StartMask], to: &mut [StartMask]) {
    to.fill(StartMask::EMPTY);
    let from = &from[..to.len()];
    for &[first, second] in &links.pairs {
        to[first as usize] |= from[second as usize];
        to[second as usize] |= from[first as usize];
    }
}

/// Visits each candidate that `node` excludes, as the index `cell * size + digit`.
#[inline]
fn visit_excluded_candidates<G: Geometry>(
    board: &Board<G>,
    node: &ChainNode<G::CellBitSet>,
    mut visit: impl FnMut(usize),
) {
    node.excluded_cells
        .iter()
        .for_each(|cell| visit(cell.to_index() * board.get_size() + node.digit.to_index()));
    if let Some(cell) = node.single_cell {
        let other_digits = board.get_candidates(cell).without_member(node.digit);
        other_digits
            .iter()
            .for_each(|digit| visit(cell.to_index() * board.get_size() + digit.to_index()));
    }
}
