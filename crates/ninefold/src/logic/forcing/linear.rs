//! The search for linear chains and cycles: paths of alternating static links.
//!
//! A chain leads from a node to its own negation, which proves the negation. A cycle leads from an
//! on node back to itself, so its nodes either all hold or all fail. A candidate that is weakly
//! linked to both an on node and an off node of a cycle is therefore eliminated.
//!
//! The probe selects the sources, and a breadth-first search from each finds the shortest path.

use super::best_chains::{BestChains, SearchGoal};
use super::bfs::{BfsNode, BreadthFirstSearch};
use super::chain::Chain;
use super::context::SearchContext;
use super::implication_graph::{CandidateSet, ImplicationGraph, LinkFilter};
use super::probe::BitParallelProbe;
use super::rank::{ChainKind, ChainRank};
use super::subgraph::Subgraph;
use crate::logic::optimizations::are_optimizations_enabled;

/// The parameters of one of the rating scale's three passes.
#[derive(Clone, Copy)]
struct Pass {
    link_filter: LinkFilter,
    kind: ChainKind,
    cycle_base_value: u8,
    /// `None` if the pass searches only for cycles.
    chain_base_value: Option<u8>,
}

/// The base value of a chain or cycle with links of all kinds.
pub const MIXED_BASE_VALUE: u8 = 70;

const PASSES: [Pass; 3] = [
    Pass {
        link_filter: LinkFilter::OneDigit,
        kind: ChainKind::OneDigit,
        cycle_base_value: 65,
        chain_base_value: Some(66),
    },
    Pass {
        link_filter: LinkFilter::Bivalue,
        kind: ChainKind::Bivalue,
        cycle_base_value: 65,
        chain_base_value: None,
    },
    Pass {
        link_filter: LinkFilter::All,
        kind: ChainKind::Mixed,
        cycle_base_value: MIXED_BASE_VALUE,
        chain_base_value: Some(MIXED_BASE_VALUE),
    },
];

#[derive(Default)]
pub struct LinearSearch<const W: usize> {
    probe: BitParallelProbe<W>,
    /// The probe's `off_lanes` after at most one strong link. Empty if a cycle with a longer return
    /// path could outrank a chain, so that this table is not a valid filter.
    off_lanes_after_one_link: Vec<CandidateSet<W>>,
    bfs: BreadthFirstSearch<W>,
    best_chains: BestChains<Chain<W>, W>,
}

impl<const W: usize> LinearSearch<W> {
    /// Appends to `chains` the chains and cycles that `goal` selects.
    pub fn find_chains(
        &mut self,
        context: SearchContext<W>,
        subgraph: &Subgraph<W>,
        goal: SearchGoal,
        chains: &mut Vec<Chain<W>>,
    ) {
        let graph = context.graph;
        self.best_chains.reset(goal, graph.len());
        for pass @ Pass { link_filter, cycle_base_value, chain_base_value, .. } in PASSES {
            if !are_optimizations_enabled() {
                self.search_exhaustively(graph, subgraph, pass);
            } else if self.can_improve(goal, cycle_base_value, 0) {
                match chain_base_value {
                    Some(base_value) => self.search_chains(graph, subgraph, goal, pass, base_value),
                    None => {
                        self.probe.probe_static(graph, subgraph, link_filter);
                        self.off_lanes_after_one_link.clear();
                    }
                }
                self.search_cycles(graph, subgraph, pass);
            }
        }
        let best = self.best_chains.drain_best();
        chains.extend(best.map(|(rank, removed, chain)| Chain { rank, removed, ..chain }));
    }

    /// The reference implementation of `search_chains` and `search_cycles`: searches from every
    /// source.
    fn search_exhaustively(
        &mut self,
        graph: &ImplicationGraph<W>,
        subgraph: &Subgraph<W>,
        pass: Pass,
    ) {
        self.probe.initialize_static(graph, subgraph, pass.link_filter);
        for source in subgraph.active {
            self.search_cycles_from(graph, subgraph, pass, source, subgraph.active);
            for (base_value, is_on) in pass
                .chain_base_value
                .into_iter()
                .flat_map(|base_value| [(base_value, true), (base_value, false)])
            {
                self.search_chain_from(graph, subgraph, pass, base_value, source, is_on);
            }
        }
    }

    /// Whether a chain with this `base_value` and at least this `complexity` could enter the
    /// result.
    fn can_improve(&self, goal: SearchGoal, base_value: u8, complexity: usize) -> bool {
        goal == SearchGoal::BestPerCandidate
            || ChainRank::new(base_value, complexity) < self.best_chains.get_upper_bound(0)
    }

    /// Advances the probe one link at a time, while a chain or cycle of that length could improve
    /// the result. The round in which a source fails gives the length of its chain before any
    /// search.
    fn search_chains(
        &mut self,
        graph: &ImplicationGraph<W>,
        subgraph: &Subgraph<W>,
        goal: SearchGoal,
        pass: Pass,
        base_value: u8,
    ) {
        let Pass { link_filter, kind, cycle_base_value, .. } = pass;
        self.probe.initialize_static(graph, subgraph, link_filter);
        for node_count in (2..).step_by(2) {
            let previously_failed = self.probe.failed;
            if !self.can_improve(goal, cycle_base_value, node_count)
                || !self.probe.advance_static(graph, link_filter)
            {
                break;
            }
            if node_count == 2 {
                self.off_lanes_after_one_link.clone_from(&self.probe.off_lanes);
            }
            for source in self.probe.failed - previously_failed {
                if ChainRank::new(cycle_base_value, node_count + 4)
                    < ChainRank::new(base_value, node_count + 2)
                {
                    self.off_lanes_after_one_link.clear();
                }
                if ChainRank::new(base_value, node_count + 2).with_tie_breaker(kind, source, 1, 0)
                    < self.best_chains.get_upper_bound(source)
                {
                    self.search_chain_from(graph, subgraph, pass, base_value, source, true);
                }
            }
        }
        // Chains from off to on: `from` off implies `to` on, and `to` on implies `from` on.
        let BitParallelProbe { on_lanes, strong_links, .. } = &self.probe;
        let returning_links = strong_links
            .as_slice()
            .iter()
            .filter(|link| on_lanes[usize::from(link.from)].contains(link.to.into()));
        for source in
            returning_links.map(|link| usize::from(link.from)).collect::<CandidateSet<W>>()
        {
            self.search_chain_from(graph, subgraph, pass, base_value, source, false);
        }
    }

    /// Records the first shortest chain from `source` with the value `is_on` to its negation.
    fn search_chain_from(
        &mut self,
        graph: &ImplicationGraph<W>,
        subgraph: &Subgraph<W>,
        Pass { link_filter, kind, .. }: Pass,
        base_value: u8,
        source: usize,
        is_on: bool,
    ) {
        let Self { probe, bfs, best_chains, .. } = self;
        let source_set = graph.singletons[source];
        let removed = if is_on {
            source_set
        } else {
            (graph.get_cell_candidates(source) & subgraph.active) - source_set
        };
        let (upper_bound, end_candidates) = (
            best_chains.get_max_upper_bound(removed),
            if is_on { graph.get_weak_links(link_filter)[source] } else { source_set },
        );
        bfs.start_from(graph, probe, source, is_on);
        while let Some((_, node)) = bfs.visit_next(graph, probe, link_filter) {
            let complexity = usize::from(node.depth) + usize::from(is_on);
            let rank = ChainRank::new(base_value, complexity).with_tie_breaker(
                kind,
                source,
                2 - usize::from(is_on),
                0,
            );
            if rank >= upper_bound {
                break;
            }
            if end_candidates.contains(node.on_node.into()) {
                return best_chains.insert_if_better(rank, removed, || Chain {
                    placed: (!is_on).then_some(source),
                    ..bfs.build_chain(graph, node, is_on.then_some(source))
                });
            }
        }
    }

    /// Searches from each candidate that could be an on node of a cycle that improves the result.
    ///
    /// A target is a candidate that a cycle could eliminate. An anchor is an on node of that cycle
    /// that is weakly linked to the target.
    fn search_cycles(&mut self, graph: &ImplicationGraph<W>, subgraph: &Subgraph<W>, pass: Pass) {
        let BitParallelProbe { on_lanes, off_lanes, failed, strong_links, .. } = &self.probe;
        // The path from the off node to the on node that a target is linked to is itself a chain
        // that eliminates the target, so every target is a failed literal. Normally the cycle
        // outranks that chain only if the rest of the cycle has at most one strong link.
        let implied_off = if self.off_lanes_after_one_link.is_empty() {
            off_lanes
        } else {
            &self.off_lanes_after_one_link
        };
        let [mut anchors, mut targets] = [CandidateSet::EMPTY; 2];
        for target in *failed {
            let neighbours =
                graph.get_weak_links(LinkFilter::OneDigit)[target] & strong_links.endpoints;
            for anchor in neighbours {
                let implies_anchor = |id| {
                    strong_links
                        .get_outgoing_links(id)
                        .iter()
                        .any(|link| on_lanes[anchor].contains(link.to.into()))
                };
                if (neighbours & implied_off[anchor]).iter().any(implies_anchor) {
                    anchors |= graph.singletons[anchor];
                    targets |= graph.singletons[target];
                }
            }
        }
        for source in
            anchors.iter().fold(CandidateSet::EMPTY, |union, anchor| union | on_lanes[anchor])
                & strong_links.endpoints
        {
            let BitParallelProbe { on_lanes, off_lanes, .. } = &self.probe;
            // A target implies every node of the cycle both on and off.
            let targets = targets & on_lanes[source] & off_lanes[source];
            if !targets.is_empty()
                && (on_lanes[source] & anchors)
                    .iter()
                    .any(|anchor| on_lanes[anchor].contains(source))
            {
                self.search_cycles_from(graph, subgraph, pass, source, targets);
            }
        }
    }

    /// Records the cycles through `source` on, in order of length, while they could improve the
    /// result for one of `targets`.
    fn search_cycles_from(
        &mut self,
        graph: &ImplicationGraph<W>,
        subgraph: &Subgraph<W>,
        Pass { link_filter, kind, cycle_base_value: base_value, .. }: Pass,
        source: usize,
        targets: CandidateSet<W>,
    ) {
        let Self { probe, bfs, best_chains, .. } = self;
        let (upper_bound, house_weak_links) =
            (best_chains.get_max_upper_bound(targets), graph.get_weak_links(LinkFilter::OneDigit));
        let source_links = probe.strong_links.get_outgoing_links(source);
        let strong_neighbours: CandidateSet<W> =
            source_links.iter().map(|link| usize::from(link.to)).collect();
        let mut sequence = 0;
        bfs.start_from(graph, probe, source, true);
        while let Some((index, node)) = bfs.visit_next(graph, probe, link_filter) {
            let rank = ChainRank::new(base_value, usize::from(node.depth) + 1);
            if rank.with_tie_breaker(kind, source, 0, 0) >= upper_bound {
                break;
            }
            if index == 0
                || !graph.get_weak_links(link_filter)[usize::from(node.on_node)]
                    .intersects(strong_neighbours)
            {
                continue;
            }
            for &off_node in graph.get_ordered_weak_links(link_filter, node.on_node.into()) {
                let closing_link = source_links.iter().find(|link| link.to == off_node);
                let Some(closing_link) = closing_link.filter(|_| {
                    bfs.iter_path(node).all(|path_node| path_node.off_node != off_node)
                }) else {
                    continue;
                };
                let (parent_index, depth) = (index as u16, node.depth + 2);
                let closing_node = BfsNode {
                    on_node: source as u16,
                    off_node,
                    constraint: closing_link.constraint,
                    parent_index,
                    depth,
                };
                let [mut linked_to_on, mut linked_to_off, mut cycle_cell_candidates] =
                    [CandidateSet::EMPTY; 3];
                for (on_node, off_node) in bfs
                    .iter_path(closing_node)
                    .map(|path_node| (path_node.on_node.into(), path_node.off_node.into()))
                {
                    cycle_cell_candidates |=
                        graph.get_cell_candidates(on_node) | graph.get_cell_candidates(off_node);
                    (linked_to_on, linked_to_off) = (
                        linked_to_on | house_weak_links[on_node],
                        linked_to_off | house_weak_links[off_node],
                    );
                }
                let removed =
                    (linked_to_on & linked_to_off & subgraph.active) - cycle_cell_candidates;
                sequence += 1;
                best_chains.insert_if_better(
                    rank.with_tie_breaker(kind, source, 0, sequence),
                    removed,
                    || {
                        let mut chain = bfs.build_chain(graph, closing_node, None);
                        // The rating scale also traverses a cycle in reverse, where its weak links
                        // act as strong links, so their constraints are part of the support.
                        for node in bfs.iter_path(closing_node) {
                            let parent_on_node =
                                bfs.nodes[usize::from(node.parent_index)].on_node.into();
                            chain.support |= graph.members[graph
                                .find_shared_constraint(parent_on_node, node.off_node.into())];
                        }
                        chain
                    },
                );
            }
        }
    }
}
