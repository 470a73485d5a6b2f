//! Lazy breadth-first search over static links, which finds the shortest linear chains from one
//! node.

use std::hash::{Hash, Hasher};

use rustc_hash::FxHasher;

use super::chain::Chain;
use super::implication_graph::{CandidateSet, ImplicationGraph, LinkFilter, reset_vec};
use super::probe::BitParallelProbe;

/// A node of the search tree: an on node, and the off node that implies it by a strong link.
#[derive(Clone, Copy, Default)]
pub struct BfsNode {
    pub on_node: u16,
    pub off_node: u16,
    /// The constraint of that strong link.
    pub constraint: u16,
    /// The index of the tree node whose `on_node` implies `off_node` by a weak link.
    pub parent_index: u16,
    /// The number of chain nodes from the source to `on_node`, inclusive.
    pub depth: u16,
}

/// The state of one search. The buffers are reused between searches.
#[derive(Default)]
pub struct BreadthFirstSearch<const W: usize> {
    /// The search tree in discovery order, which is also the queue.
    pub nodes: Vec<BfsNode>,
    /// The length of the prefix of `nodes` that `visit_next` has returned.
    yielded_count: usize,
    expanded_count: usize,
    is_visited_on: Vec<bool>,
    /// The candidates with a strong link that have not been visited as off nodes.
    unvisited_off: CandidateSet<W>,
}

impl<const W: usize> BreadthFirstSearch<W> {
    /// Restarts the search from the assumption that `source` has the value `is_on`.
    pub fn start_from(
        &mut self,
        graph: &ImplicationGraph<W>,
        probe: &BitParallelProbe<W>,
        source: usize,
        is_on: bool,
    ) {
        reset_vec(&mut self.is_visited_on, graph.len(), false);
        self.nodes.clear();
        (self.yielded_count, self.expanded_count, self.unvisited_off) =
            (0, 0, probe.strong_links.endpoints);
        if is_on {
            self.is_visited_on[source] = true;
            self.nodes.push(BfsNode { on_node: source as u16, depth: 1, ..BfsNode::default() });
        } else {
            self.unvisited_off -= graph.singletons[source];
            self.enqueue_strong_links(probe, source, 0, 2);
        }
    }

    #[inline]
    fn enqueue_strong_links(
        &mut self,
        probe: &BitParallelProbe<W>,
        off_node: usize,
        parent_index: usize,
        depth: u16,
    ) {
        for link in probe.strong_links.get_outgoing_links(off_node) {
            if !std::mem::replace(&mut self.is_visited_on[usize::from(link.to)], true) {
                let parent_index = parent_index as u16;
                self.nodes.push(BfsNode {
                    on_node: link.to,
                    off_node: link.from,
                    constraint: link.constraint,
                    parent_index,
                    depth,
                });
            }
        }
    }

    /// The next tree node and its index. Most searches end early, so nodes are expanded only when
    /// the queue is exhausted.
    #[inline]
    pub fn visit_next(
        &mut self,
        graph: &ImplicationGraph<W>,
        probe: &BitParallelProbe<W>,
        link_filter: LinkFilter,
    ) -> Option<(usize, BfsNode)> {
        while self.yielded_count == self.nodes.len() {
            let (index, node) = (self.expanded_count, *self.nodes.get(self.expanded_count)?);
            self.expanded_count += 1;
            let new_off_nodes =
                graph.get_weak_links(link_filter)[usize::from(node.on_node)] & self.unvisited_off;
            self.unvisited_off -= new_off_nodes;
            if !new_off_nodes.is_empty() {
                let weak_links = graph
                    .get_ordered_weak_links(link_filter, node.on_node.into())
                    .iter()
                    .map(|&neighbour| usize::from(neighbour));
                weak_links.filter(|&neighbour| new_off_nodes.contains(neighbour)).for_each(
                    |neighbour| self.enqueue_strong_links(probe, neighbour, index, node.depth + 2),
                );
            }
        }
        self.yielded_count += 1;
        Some((self.yielded_count - 1, self.nodes[self.yielded_count - 1]))
    }

    /// The tree nodes from `last` back to the source, excluding a root that has no `off_node`.
    #[inline]
    pub fn iter_path(&self, last: BfsNode) -> impl Iterator<Item = BfsNode> + Clone {
        let get_parent =
            |node: &BfsNode| (node.depth > 2).then(|| self.nodes[usize::from(node.parent_index)]);
        std::iter::successors(Some(last), get_parent).filter(|node| node.depth > 1)
    }

    /// The `support` and `fingerprint` of the path to `last`, extended by a weak link to
    /// `final_off_node`.
    pub fn build_chain(
        &self,
        graph: &ImplicationGraph<W>,
        last: BfsNode,
        final_off_node: Option<usize>,
    ) -> Chain<W> {
        let (mut chain, mut hasher) = (Chain::default(), FxHasher::default());
        final_off_node.hash(&mut hasher);
        for node in self.iter_path(last) {
            (node.on_node, node.off_node).hash(&mut hasher);
            chain.support |= graph.members[usize::from(node.constraint)];
        }
        Chain { fingerprint: hasher.finish(), ..chain }
    }
}
