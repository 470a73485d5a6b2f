//! Bit-parallel failed-literal probing: propagates all assumptions at once, without order or
//! reasons.
//!
//! Each candidate has a bit set of lanes. Lane `s` is the probe that assumes candidate `s` on, so
//! one bitwise operation performs the same propagation step in every probe.

use fearless_simd::dispatch;

use super::implication_graph::{CELL_SLOT, CandidateSet, ImplicationGraph, LinkFilter, reset_vec};
use super::strong_links::StrongLinks;
use super::subgraph::Subgraph;
use crate::search::InstructionSet;

#[derive(Default)]
pub struct BitParallelProbe<const W: usize> {
    /// For each candidate, the assumptions that imply it on. In static probing, a candidate is in
    /// its own set only if a cycle leads back to it.
    pub on_lanes: Vec<CandidateSet<W>>,
    /// For each candidate, the assumptions that imply it off. Static probing only.
    pub off_lanes: Vec<CandidateSet<W>>,
    /// The failed literals: the assumptions that lead to a conflict.
    pub failed: CandidateSet<W>,
    pub strong_links: StrongLinks<W>,
    /// Scratch buffer. Static probing: the candidates whose `on_lanes` just changed. Dynamic
    /// probing: the concatenated active members of the unsolved constraints.
    id_buffer: Vec<u16>,
    /// The end offset of each unsolved constraint in `id_buffer`.
    constraint_ends: Vec<usize>,
}

impl<const W: usize> BitParallelProbe<W> {
    /// Computes the transitive closure over the static links of `subgraph`.
    ///
    /// By contraposition `off_lanes` is symmetric: row `s` is also the set that assumption `s`
    /// implies off.
    pub fn probe_static(
        &mut self,
        graph: &ImplicationGraph<W>,
        subgraph: &Subgraph<W>,
        link_filter: LinkFilter,
    ) {
        self.initialize_static(graph, subgraph, link_filter);
        dispatch!(InstructionSet::default().detect_level(), _simd => self.propagate_static(graph, link_filter));
    }

    #[inline(always)]
    fn propagate_static(&mut self, graph: &ImplicationGraph<W>, link_filter: LinkFilter) {
        let (on_lanes, off_lanes) = (&mut self.on_lanes[..], &mut self.off_lanes[..]);
        let mut has_changed = true;
        while std::mem::take(&mut has_changed) {
            for link in self.strong_links.as_slice() {
                let (lanes, to) = (off_lanes[usize::from(link.from)], usize::from(link.to));
                if !lanes.is_subset(on_lanes[to]) {
                    on_lanes[to] |= lanes;
                    self.failed |= propagate_weak_links(graph, link_filter, to, lanes, off_lanes);
                    has_changed = true;
                }
            }
        }
    }

    /// Loads the strong links, and propagates each assumption over its own weak links only.
    pub fn initialize_static(
        &mut self,
        graph: &ImplicationGraph<W>,
        subgraph: &Subgraph<W>,
        link_filter: LinkFilter,
    ) {
        self.strong_links.load(graph, subgraph, link_filter);
        reset_vec(&mut self.on_lanes, graph.len(), CandidateSet::EMPTY);
        self.off_lanes.clear();
        self.off_lanes.extend(
            graph
                .get_weak_links(link_filter)
                .iter()
                .map(|&weak_links| weak_links & subgraph.active),
        );
        self.failed = CandidateSet::EMPTY;
    }

    /// Advances every lane by exactly one strong and one weak link. Returns whether any lane
    /// changed.
    pub fn advance_static(&mut self, graph: &ImplicationGraph<W>, link_filter: LinkFilter) -> bool {
        self.id_buffer.resize(4 * graph.len() + 1, 0);
        dispatch!(InstructionSet::default().detect_level(), _simd => self.propagate_one_link(graph, link_filter))
    }

    #[inline(always)]
    fn propagate_one_link(&mut self, graph: &ImplicationGraph<W>, link_filter: LinkFilter) -> bool {
        let (on_lanes, off_lanes, mut changed_count) =
            (&mut self.on_lanes[..], &mut self.off_lanes[..], 0);
        for link in self.strong_links.as_slice() {
            let (lanes, to) = (off_lanes[usize::from(link.from)], usize::from(link.to));
            self.id_buffer[changed_count] = link.to;
            changed_count += usize::from(!lanes.is_subset(on_lanes[to]));
            on_lanes[to] |= lanes;
        }
        for id in self.id_buffer[..changed_count].iter().map(|&id| usize::from(id)) {
            self.failed |= propagate_weak_links(graph, link_filter, id, on_lanes[id], off_lanes);
        }
        changed_count > 0
    }

    /// Runs unit propagation to a fixpoint in every lane.
    ///
    /// Sets `remaining[s]` to the candidates that stay active under assumption `s`, or to the empty
    /// set if `s` fails.
    pub fn probe_dynamic(
        &mut self,
        graph: &ImplicationGraph<W>,
        subgraph: &Subgraph<W>,
        link_filter: LinkFilter,
        remaining: &mut Vec<CandidateSet<W>>,
    ) {
        self.collect_unsolved_constraints(graph, subgraph, link_filter);
        self.on_lanes.clear();
        self.on_lanes.extend(&graph.singletons[..graph.len()]);
        reset_vec(remaining, graph.len().next_multiple_of(64), CandidateSet::EMPTY);
        dispatch!(InstructionSet::default().detect_level(), _simd => self.propagate_dynamic(graph.get_weak_links(link_filter), subgraph, remaining));
    }

    /// Computes `active_lanes` by candidate, then transposes it so that it is indexed by
    /// assumption.
    #[inline(always)]
    fn propagate_dynamic(
        &mut self,
        weak_links: &[CandidateSet<W>],
        subgraph: &Subgraph<W>,
        active_lanes: &mut [CandidateSet<W>],
    ) {
        for id in subgraph.active {
            active_lanes[id] = subgraph.active - weak_links[id];
        }
        let mut consistent_lanes = subgraph.active;
        while self.propagate_constraints_once(active_lanes, &mut consistent_lanes) {}
        self.failed = subgraph.active - consistent_lanes;
        active_lanes.iter_mut().for_each(|lanes| *lanes &= consistent_lanes);
        transpose_bit_matrix(active_lanes);
    }

    /// Applies each unsolved constraint once in all lanes, and removes from `consistent_lanes`
    /// those in which a constraint has no active member or several on. Returns whether a consistent
    /// lane changed.
    #[inline(always)]
    fn propagate_constraints_once(
        &mut self,
        active_lanes: &mut [CandidateSet<W>],
        consistent_lanes: &mut CandidateSet<W>,
    ) -> bool {
        let (on_lanes, mut start) = (&mut self.on_lanes[..], 0);
        let (mut changed, mut still_consistent) = (CandidateSet::EMPTY, *consistent_lanes);
        for &end in &self.constraint_ends {
            let members = self.id_buffer[start..end].iter().map(|&member| usize::from(member));
            let [mut any_on, mut multiple_on, mut any_active, mut multiple_active] =
                [CandidateSet::EMPTY; 4];
            for member in members.clone() {
                multiple_on |= any_on & on_lanes[member];
                any_on |= on_lanes[member];
                multiple_active |= any_active & active_lanes[member];
                any_active |= active_lanes[member];
            }
            still_consistent &= any_active - multiple_on;
            for member in members {
                let (was_active, was_on) = (active_lanes[member], on_lanes[member]);
                let (eliminated, forced) =
                    (was_active & (any_on - was_on), was_active - multiple_active - was_on);
                (active_lanes[member], on_lanes[member]) =
                    (was_active - eliminated, was_on | forced);
                changed |= eliminated | forced;
            }
            start = end;
        }
        *consistent_lanes = still_consistent;
        changed.intersects(still_consistent)
    }

    fn collect_unsolved_constraints(
        &mut self,
        graph: &ImplicationGraph<W>,
        subgraph: &Subgraph<W>,
        link_filter: LinkFilter,
    ) {
        self.id_buffer.resize(4 * graph.len() + 1, 0);
        self.constraint_ends.clear();
        let mut end = 0;
        for (constraint, counter) in subgraph.counters.iter().enumerate() {
            let members = graph.get_ordered_members(constraint);
            let is_cell_constraint =
                || graph.get_constraints(members[0].into())[CELL_SLOT] == constraint;
            if counter.get_count() >= 2 && (link_filter == LinkFilter::All || !is_cell_constraint())
            {
                for &member in members {
                    self.id_buffer[end] = member;
                    end += usize::from(subgraph.active.contains(member.into()));
                }
                self.constraint_ends.push(end);
            }
        }
    }
}

/// Sets the weak links of `id` off in `lanes`. Returns the assumptions that thereby imply their own
/// negation.
#[inline(always)]
fn propagate_weak_links<const W: usize>(
    graph: &ImplicationGraph<W>,
    link_filter: LinkFilter,
    id: usize,
    lanes: CandidateSet<W>,
    off_lanes: &mut [CandidateSet<W>],
) -> CandidateSet<W> {
    graph
        .get_ordered_weak_links(link_filter, id)
        .iter()
        .for_each(|&neighbour| off_lanes[usize::from(neighbour)] |= lanes);
    lanes & graph.get_weak_links(link_filter)[id]
}

/// The candidates `id` for which `matrix[id]` contains `id`.
#[inline]
pub fn get_diagonal<const W: usize>(
    graph: &ImplicationGraph<W>,
    matrix: &[CandidateSet<W>],
) -> CandidateSet<W> {
    matrix
        .iter()
        .zip(&graph.singletons)
        .fold(CandidateSet::EMPTY, |diagonal, (&row, &singleton)| diagonal | (row & singleton))
}

/// Transposes a square bit matrix in place. `rows.len()` must be a multiple of 64, and no bit at or
/// beyond that index may be set.
#[inline(always)]
fn transpose_bit_matrix<const W: usize>(rows: &mut [CandidateSet<W>]) {
    // Transpose each 64x64 block, by swapping the off-diagonal quadrants at halving widths.
    for block in rows.as_chunks_mut::<64>().0 {
        let (mut width, mut mask) = (32, u64::MAX >> 32);
        while width > 0 {
            for halves in block.chunks_exact_mut(2 * width) {
                let (upper, lower) = halves.split_at_mut(width);
                for (first, second) in upper.iter_mut().zip(lower) {
                    let (first_words, second_words) = (first.to_words(), second.to_words());
                    let difference: [u64; W] = std::array::from_fn(|word| {
                        (first_words[word] >> width ^ second_words[word]) & mask
                    });
                    *first ^= CandidateSet::from_words(std::array::from_fn(|word| {
                        difference[word] << width
                    }));
                    *second ^= CandidateSet::from_words(difference);
                }
            }
            width /= 2;
            mask ^= mask << width;
        }
    }
    // Swap the blocks across the diagonal.
    for row in 0..rows.len() {
        for word in 0..row / 64 {
            let mirror_row = word * 64 + row % 64;
            let (mut first, mut second) = (rows[row].to_words(), rows[mirror_row].to_words());
            std::mem::swap(&mut first[word], &mut second[row / 64]);
            (rows[row], rows[mirror_row]) =
                (CandidateSet::from_words(first), CandidateSet::from_words(second));
        }
    }
}
