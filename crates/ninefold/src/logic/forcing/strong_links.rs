//! The strong links of a position, as adjacency lists.

use super::implication_graph::{CandidateSet, ImplicationGraph, LinkFilter, reset_vec};
use super::subgraph::Subgraph;

/// `from` off implies `to` on, because they are the only active members of `constraint`.
#[derive(Clone, Copy, Default)]
pub struct StrongLink {
    pub from: u16,
    pub to: u16,
    pub constraint: u16,
}

/// The strong links of a subgraph in both directions, sorted by `from` and then by constraint slot.
#[derive(Default)]
pub struct StrongLinks<const W: usize> {
    /// The candidates that have a strong link.
    pub endpoints: CandidateSet<W>,
    /// Only the first `link_count` entries are valid: `load` appends without branching.
    links: Vec<StrongLink>,
    link_count: usize,
    /// For each candidate, the start and end of its outgoing links in `links`.
    ranges: Vec<[u16; 2]>,
    /// Scratch buffer: the candidates in a constraint with exactly two active members.
    linked_candidates: Vec<u16>,
}

impl<const W: usize> StrongLinks<W> {
    pub fn load(
        &mut self,
        graph: &ImplicationGraph<W>,
        subgraph: &Subgraph<W>,
        link_filter: LinkFilter,
    ) {
        self.links.resize(4 * graph.len() + 1, StrongLink::default());
        reset_vec(&mut self.ranges, graph.len(), [0; 2]);
        // This prefilter is faster on positions with many candidates, where few have a strong link.
        self.linked_candidates.resize(graph.len() + 1, 0);
        let mut linked_count = 0;
        for id in subgraph.active {
            let member_counts = graph
                .get_constraints(id)
                .map(|constraint| subgraph.counters[constraint].get_count());
            self.linked_candidates[linked_count] = id as u16;
            linked_count += usize::from(
                member_counts.iter().fold(false, |has_pair, &count| has_pair | (count == 2)),
            );
        }
        let is_slot_allowed: [bool; 4] =
            std::array::from_fn(|slot| link_filter.get_strong_link_slots().contains(&slot));
        let (mut link_count, mut endpoint_words) = (0, [0; W]);
        for from in self.linked_candidates[..linked_count].iter().map(|&id| usize::from(id)) {
            let (start, constraints) = (link_count, graph.get_constraints(from));
            let box_counter = subgraph.counters[constraints[1]];
            for (slot, constraint) in constraints.into_iter().enumerate() {
                let counter = subgraph.counters[constraint];
                let to = counter.without_member(from).get_single_member() as u16;
                self.links[link_count] =
                    StrongLink { from: from as u16, to, constraint: constraint as u16 };
                let duplicates_box_link = (slot > 1) & (counter == box_counter);
                link_count += usize::from(
                    is_slot_allowed[slot] & (counter.get_count() == 2) & !duplicates_box_link,
                );
            }
            self.ranges[from] = [start as u16, link_count as u16];
            endpoint_words[from / 64 % W] |= u64::from(link_count > start) << (from % 64);
        }
        (self.link_count, self.endpoints) = (link_count, CandidateSet::from_words(endpoint_words));
    }

    #[inline]
    pub fn as_slice(&self) -> &[StrongLink] {
        &self.links[..self.link_count]
    }

    /// The links from candidate `id`, which must be active.
    #[inline]
    pub fn get_outgoing_links(&self, id: usize) -> &[StrongLink] {
        let [start, end] = self.ranges[id];
        &self.links[start.into()..end.into()]
    }
}
