//! X-chains, XY-chains, alternating inference chains (AIC) and nice loops.
//!
//! For each start node, assumed false, a breadth-first search (BFS) alternates between strong and
//! weak links. Each node that it reaches as true is the end of a shortest chain from that start.

mod chain;
mod graph;
mod links;
mod start_filter;

use std::cmp::Reverse;

pub use chain::{Chain, ChainNode, Conclusion};
use graph::{LinkGraph, LinkRules};
use itertools::Itertools;

use super::{CONTINUE, Effect, FinderOptions, Flow, PatternMatch, Visitor};
use crate::logic::Technique::{self, *};
use crate::logic::board::{Board, Geometry};

/// The maximum node count at which an X-chain or XY-chain is preferred to a shorter general AIC.
const MAX_PREFERRED_LENGTH: usize = 10;

/// The maximum number of equal-length routes tried for a loop through one link.
const MAX_ROUTE_COUNT: usize = 16;

/// Visits the simplest chain of `requested` or, if `options` asks for all matches, a shortest chain
/// between each pair of end nodes.
pub fn visit_chains<G: Geometry>(
    board: &Board<G>,
    requested: Technique,
    options: FinderOptions<G::CellBitSet>,
    visit: Visitor<G>,
) -> Flow {
    let is_grouped = matches!(requested, GroupedAic | GroupedNiceLoop);
    let (open_technique, loop_technique) =
        if is_grouped { (GroupedAic, GroupedNiceLoop) } else { (Aic, NiceLoop) };
    // In a solution path, the search for open chains also reports a loop if that is shorter.
    let can_substitute = |technique| !options.finds_all && options.techniques.contains(technique);
    if requested == loop_technique && can_substitute(open_technique) {
        return CONTINUE;
    }
    let digits =
        if requested == XChain { options.changes.digits } else { board.get_shape().get_digits() };
    let rules = LinkRules {
        bilocal: requested != XyChain,
        bivalue: requested != XChain,
        grouped: is_grouped,
    };
    if !options.finds_all && !rules.may_link_changes(board, options.changes) {
        return CONTINUE;
    }
    let graph = LinkGraph::new(board, digits, rules);
    let is_homogeneous = matches!(requested, XChain | XyChain);
    let mut search = ChainSearch {
        board,
        graph: &graph,
        options,
        requested,
        loop_technique: (requested == loop_technique
            || requested == open_technique && can_substitute(loop_technique))
        .then_some(loop_technique),
        max_length: if is_homogeneous && can_substitute(Aic) {
            MAX_PREFERRED_LENGTH
        } else {
            usize::MAX
        },
        visited: vec![[BfsEntry::default(); 2]; graph.nodes.len()],
        queue: Vec::with_capacity(graph.nodes.len()),
        nodes: Vec::new(),
        results: Vec::new(),
    };
    if options.finds_all {
        (0..graph.nodes.len() as u32).for_each(|start| search.search_from(start));
    } else {
        start_filter::visit_viable_starts(board, &graph, search.max_length, |start| {
            search.search_from(start);
            search.max_length
        });
    }
    search.results.sort_by_key(FoundChain::get_rank);
    search.results.iter().try_for_each(|chain| {
        let nodes = chain.ids.iter().map(|&id| graph.nodes[id as usize]).collect_vec();
        visit(&Chain { nodes: &nodes, conclusion: chain.conclusion, technique: chain.technique })
    })
}

struct ChainSearch<'a, G: Geometry> {
    board: &'a Board<G>,
    graph: &'a LinkGraph<G>,
    options: FinderOptions<G::CellBitSet>,
    requested: Technique,
    /// The technique to report loops as, or `None` to ignore loops.
    loop_technique: Option<Technique>,
    /// The current upper bound on the node count of a chain.
    max_length: usize,
    /// For each node, the BFS entries for its false and true states.
    visited: Vec<[BfsEntry; 2]>,
    queue: Vec<u32>,
    nodes: Vec<ChainNode<G::CellBitSet>>,
    results: Vec<FoundChain>,
}

#[derive(Clone, Copy, Default)]
struct BfsEntry {
    /// `start + 1` of the latest search that reached this state, so that entries need no reset.
    search_id: u32,
    parent: u32,
    /// The 0-based index of the node in the chain.
    depth: usize,
}

struct FoundChain {
    ids: Vec<u32>,
    conclusion: Conclusion,
    technique: Technique,
    removal_count: usize,
}

impl FoundChain {
    fn get_rank(&self) -> impl Ord + use<> {
        (self.ids.len(), Reverse(self.removal_count))
    }
}

impl<G: Geometry> ChainSearch<'_, G> {
    fn search_from(&mut self, start: u32) {
        let (graph, search_id) = (self.graph, start + 1);
        let first = &graph.nodes[start as usize];
        self.visited[start as usize][0] = BfsEntry { search_id, parent: start, depth: 0 };
        self.queue.clear();
        self.queue.push(start);
        let (mut layer, mut length) = (0..1, 2);
        while !layer.is_empty() && length <= self.max_length {
            for index in layer.clone() {
                let false_id = self.queue[index];
                for &true_id in graph.strong.get_neighbours(false_id) {
                    if self.visited[true_id as usize][1].search_id == search_id
                        || true_id != start && self.is_on_path(true_id, false_id, length - 1)
                    {
                        continue;
                    }
                    self.visited[true_id as usize][1] =
                        BfsEntry { search_id, parent: false_id, depth: length - 1 };
                    let last = &graph.nodes[true_id as usize];
                    let is_new = true_id >= start || self.options.finds_all;
                    let may_close_loop =
                        self.loop_technique.is_some() && first.has_weak_link_to(last);
                    if length >= 4
                        && is_new
                        && (first.may_share_eliminations(last) || may_close_loop)
                    {
                        let mut ids = self.iter_path_backwards(true_id, length).collect_vec();
                        ids.reverse();
                        self.record_conclusions(&ids);
                        if self.options.finds_all && may_close_loop {
                            self.record_alternative_routes(&mut ids, length - 1, &mut {
                                MAX_ROUTE_COUNT
                            });
                        }
                    }
                    for &next_id in graph.weak.get_neighbours(true_id) {
                        if self.visited[next_id as usize][0].search_id != search_id
                            && !self.is_on_path(next_id, true_id, length)
                        {
                            self.visited[next_id as usize][0] =
                                BfsEntry { search_id, parent: true_id, depth: length };
                            self.queue.push(next_id);
                        }
                    }
                }
            }
            (layer, length) = (layer.end..self.queue.len(), length + 2);
        }
    }

    /// Iterates over the IDs of the chain of `length` nodes that ends at `end`, last node first.
    fn iter_path_backwards(&self, end: u32, length: usize) -> impl Iterator<Item = u32> {
        (0..length).rev().scan(end, |id, index| {
            Some(std::mem::replace(id, self.visited[*id as usize][index % 2].parent))
        })
    }

    /// Returns whether `next_id` is on the path to `end`. Revisiting it would block a simple path
    /// to it. The shortest chain of a board never revisits a node, so only the search for all
    /// matches needs the check.
    #[inline]
    fn is_on_path(&self, next_id: u32, end: u32, length: usize) -> bool {
        self.options.finds_all && self.iter_path_backwards(end, length).contains(&next_id)
    }

    /// Records the other shortest routes to `ids[depth]`, at most `route_budget` of them, because
    /// the eliminations of a continuous loop depend on its route.
    fn record_alternative_routes(
        &mut self,
        ids: &mut [u32],
        depth: usize,
        route_budget: &mut usize,
    ) {
        let Some(parent_depth) = depth.checked_sub(1) else {
            *route_budget -= 1;
            return self.record_conclusions(ids);
        };
        let (graph, id) = (self.graph, ids[depth] as usize);
        let search_id = self.visited[id][depth % 2].search_id;
        for &parent in
            if depth % 2 == 1 { &graph.strong } else { &graph.weak }.get_neighbours(ids[depth])
        {
            let entry = self.visited[parent as usize][parent_depth % 2];
            if *route_budget > 0 && (entry.search_id, entry.depth) == (search_id, parent_depth) {
                ids[parent_depth] = parent;
                self.record_alternative_routes(ids, parent_depth, route_budget);
            }
        }
    }

    /// Records each conclusion of the chain `ids`.
    fn record_conclusions(&mut self, ids: &[u32]) {
        let length = ids.len();
        self.nodes.clear();
        self.nodes.extend(ids.iter().map(|&id| self.graph.nodes[id as usize]));
        let (first, last) = (self.nodes[0], self.nodes[length - 1]);
        let has_group = self.nodes.iter().any(|node| node.single_cell.is_none());
        // A chain that repeats a node contains a shorter chain.
        let is_simple =
            |ids: &[u32]| ids.iter().enumerate().all(|(index, id)| !ids[..index].contains(id));
        if has_group != matches!(self.requested, GroupedAic | GroupedNiceLoop)
            || !is_simple(&ids[1..])
            || ids[1..length - 1].contains(&ids[0])
        {
            return;
        }
        if let Some(technique) = self.loop_technique {
            if first == last && first.single_cell.is_some() {
                return self.record_chain(ids, Conclusion::TrueCandidate, technique);
            } else if first.has_weak_link_to(&last) {
                self.record_chain(ids, Conclusion::ContinuousLoop, technique);
            }
        }
        if self.loop_technique != Some(self.requested) {
            return self.record_chain(ids, Conclusion::Open, self.classify_open_chain());
        }
        let mut effect = Effect::default();
        first.collect_common_eliminations(&last, self.board, &mut effect);
        for candidate in effect.removals {
            self.record_chain(ids, Conclusion::DiscontinuousLoop(candidate), self.requested);
        }
    }

    /// A long X-chain or XY-chain keeps its technique when the general AIC search finds it.
    fn classify_open_chain(&self) -> Technique {
        let mut links = self.nodes.iter().tuple_windows().enumerate();
        let technique = if self.nodes.iter().map(|node| node.digit).all_equal() {
            XChain
        } else if links.all(|(index, (from, to))| (from.digit == to.digit) == (index % 2 == 1)) {
            XyChain
        } else {
            Aic
        };
        let should_reclassify = self.requested == Aic
            && !self.options.finds_all
            && self.options.techniques.contains(technique);
        if should_reclassify { technique } else { self.requested }
    }

    fn record_chain(&mut self, ids: &[u32], conclusion: Conclusion, technique: Technique) {
        let mut effect = Effect::default();
        Chain { nodes: &self.nodes, conclusion, technique }.collect_effect(self.board, &mut effect);
        effect.sort_removals();
        if !effect.is_empty() {
            self.results.push(FoundChain {
                ids: ids.to_vec(),
                conclusion,
                technique,
                removal_count: effect.removals.len(),
            });
            if !self.options.finds_all {
                self.max_length = self.max_length.min(ids.len());
            }
        }
    }
}
