//! Ordered unit propagation from one assumption, recorded on a trail with reasons.
//!
//! An on node assigns its weak links off. Each off node is then subtracted from the counters of its
//! constraints, and a constraint with one remaining member assigns that member on.
//!
//! The order determines the chain, and so the rating. Invariant: all on nodes are propagated before
//! the next off node, and a node keeps the first reason that assigns it.

use super::chain::Lemma;
use super::chain_method::ChainMethod;
use super::implication_graph::{CELL_SLOT, CandidateSet, ImplicationGraph, LinkFilter};
use super::subgraph::MemberCounter;

/// An assignment on the trail.
#[derive(Clone, Copy, Default)]
pub struct TrailEntry {
    pub id: u16,
    /// For an on node, the constraint that forced it. For an off node, the index of the lemma that
    /// eliminated it if it is in `assigned_by_lemma`, and otherwise the on node that implied it.
    pub reason: u16,
}

/// The position of a node on its trail, and the size of its proof.
#[derive(Clone, Copy, Default)]
pub struct NodeMetrics {
    pub entry_index: u16,
    /// The number of its ancestors, including itself.
    pub node_count: u16,
    /// The total complexity of the nested chains that those ancestors use.
    pub nested_complexity: u32,
}

/// The assignments implied by one assumption, in propagation order. Entry 0 is the assumption.
#[derive(Default)]
pub struct Trail<const W: usize> {
    /// The candidates that were active before the assumption.
    pub initial_active: CandidateSet<W>,
    pub assigned_on: CandidateSet<W>,
    /// The candidates of `initial_active` that are neither on nor off.
    pub unassigned: CandidateSet<W>,
    /// The off nodes whose reason is a lemma.
    pub assigned_by_lemma: CandidateSet<W>,
    /// Only the first `len` entries are valid. One spare entry allows appending without branching.
    entries: Vec<TrailEntry>,
    len: usize,
    /// The implied node whose negation was already assigned. It ends propagation, and is not in
    /// `entries`.
    pub conflict: Option<TrailEntry>,
    pub lemmas: Vec<Lemma<W>>,
    /// Indexed by candidate id. Valid for the nodes assigned before the last
    /// [`compute_metrics`](Self::compute_metrics).
    pub metrics: Vec<NodeMetrics>,
}

/// Disables the `counters` of the constraints that `method` must not use as strong links.
///
/// These are the solved constraints, those with over two members if `method` is static, and the
/// cells if it is restricted to one digit.
pub fn disable_unusable_constraints<const W: usize>(
    counters: &mut [MemberCounter],
    graph: &ImplicationGraph<W>,
    method: ChainMethod,
) {
    let max_member_count =
        if let ChainMethod::Nishio | ChainMethod::Dynamic(_) = method { u32::MAX } else { 2 };
    counters.iter_mut().for_each(|counter| {
        counter.disable_if(counter.get_count() < 2 || counter.get_count() > max_member_count)
    });
    if method.get_link_filter() == LinkFilter::OneDigit {
        (0..graph.len())
            .for_each(|id| counters[graph.get_constraints(id)[CELL_SLOT]].disable_if(true));
    }
}

impl<const W: usize> Trail<W> {
    /// Resets the trail, assigns `is_on` to `source`, and propagates to a fixpoint or a conflict.
    ///
    /// `counters` must be those of `initial_active`.
    pub fn propagate_assumption(
        &mut self,
        graph: &ImplicationGraph<W>,
        initial_active: CandidateSet<W>,
        (source, is_on): (usize, bool),
        link_filter: LinkFilter,
        counters: &mut [MemberCounter],
    ) {
        self.entries.resize(graph.len() + 1, TrailEntry::default());
        self.lemmas.clear();
        (self.initial_active, self.unassigned) =
            (initial_active, initial_active - graph.singletons[source]);
        (self.assigned_on, self.assigned_by_lemma, self.conflict) =
            (CandidateSet::EMPTY, CandidateSet::EMPTY, None);
        (self.entries[0].id, self.len) = (source as u16, 1);
        if is_on {
            self.assign_on(graph, source, counters);
            self.conflict = self.propagate_weak_links(graph, link_filter, source).err();
        }
        self.propagate_from(graph, link_filter, counters, 0);
    }

    /// Assigns `id` off. Its reason is the next lemma to be pushed onto `lemmas`.
    pub fn assign_by_lemma(&mut self, graph: &ImplicationGraph<W>, id: usize) {
        self.entries[self.len] = TrailEntry { id: id as u16, reason: self.lemmas.len() as u16 };
        self.len += 1;
        self.unassigned -= graph.singletons[id];
        self.assigned_by_lemma |= graph.singletons[id];
    }

    /// Propagates the off nodes from `start_index` onward, to a fixpoint or a conflict.
    pub fn propagate_from(
        &mut self,
        graph: &ImplicationGraph<W>,
        link_filter: LinkFilter,
        counters: &mut [MemberCounter],
        start_index: usize,
    ) {
        let mut queue_head = start_index;
        while queue_head < self.len && self.conflict.is_none() {
            // On nodes need no special case: their constraints are disabled.
            let id = usize::from(self.entries[queue_head].id);
            let mut min_member_count = u32::MAX;
            for constraint in graph.get_constraints(id) {
                counters[constraint] = counters[constraint].without_member(id);
                min_member_count = min_member_count.min(counters[constraint].get_count());
            }
            if min_member_count == 1 {
                self.conflict = self.propagate_units(graph, link_filter, id, counters).err();
            }
            queue_head += 1;
        }
    }

    /// Assigns on the last member of each unit constraint of `eliminated_id`, then propagates those
    /// members. Returns the conflicting entry as the error.
    #[inline]
    fn propagate_units(
        &mut self,
        graph: &ImplicationGraph<W>,
        link_filter: LinkFilter,
        eliminated_id: usize,
        counters: &mut [MemberCounter],
    ) -> Result<(), TrailEntry> {
        let first_new_index = self.len;
        for constraint in graph.get_constraints(eliminated_id) {
            if counters[constraint].get_count() == 1 {
                let id = counters[constraint].get_single_member();
                let entry = TrailEntry { id: id as u16, reason: constraint as u16 };
                if !self.unassigned.contains(id) {
                    return Err(entry);
                }
                self.entries[self.len] = entry;
                self.len += 1;
                self.assign_on(graph, id, counters);
            }
        }
        (first_new_index..self.len).try_for_each(|entry_index| {
            self.propagate_weak_links(graph, link_filter, self.entries[entry_index].id.into())
        })
    }

    #[inline]
    fn assign_on(
        &mut self,
        graph: &ImplicationGraph<W>,
        id: usize,
        counters: &mut [MemberCounter],
    ) {
        self.assigned_on |= graph.singletons[id];
        self.unassigned -= graph.singletons[id];
        graph
            .get_constraints(id)
            .into_iter()
            .for_each(|constraint| counters[constraint].disable_if(true));
    }

    /// Assigns off the weak links of on node `id` in order, up to the first that is already on.
    /// Returns that conflicting entry as the error.
    #[inline]
    fn propagate_weak_links(
        &mut self,
        graph: &ImplicationGraph<W>,
        link_filter: LinkFilter,
        id: usize,
    ) -> Result<(), TrailEntry> {
        let (mut weak_links, mut neighbours) =
            (graph.get_weak_links(link_filter)[id], graph.get_ordered_weak_links(link_filter, id));
        let mut conflict = None;
        if weak_links.intersects(self.assigned_on) {
            let conflict_index = neighbours
                .iter()
                .take_while(|&&neighbour| !self.assigned_on.contains(neighbour.into()))
                .count();
            conflict = Some(TrailEntry { id: neighbours[conflict_index], reason: id as u16 });
            neighbours = &neighbours[..conflict_index];
            weak_links = neighbours.iter().map(|&neighbour| usize::from(neighbour)).collect();
        }
        // Branchless append: an entry is kept only if its candidate was unassigned.
        let mut len = self.len;
        for &neighbour in neighbours {
            self.entries[len] = TrailEntry { id: neighbour, reason: id as u16 };
            len += usize::from(self.unassigned.contains(neighbour.into()));
        }
        self.len = len;
        self.unassigned -= weak_links;
        conflict.map_or(Ok(()), Err)
    }

    #[inline]
    pub fn get_entries(&self) -> &[TrailEntry] {
        &self.entries[..self.len]
    }

    #[inline]
    pub fn get_assigned_off(&self) -> CandidateSet<W> {
        self.initial_active - self.unassigned - self.assigned_on
    }

    /// The entry of candidate `id`. Requires current `metrics`.
    #[inline]
    pub fn get_entry(&self, id: usize) -> TrailEntry {
        self.entries[usize::from(self.metrics[id].entry_index)]
    }

    /// The antecedents of `entry`, which must not be the assumption.
    #[inline]
    pub fn get_parents(
        &self,
        graph: &ImplicationGraph<W>,
        entry: TrailEntry,
        is_on: bool,
    ) -> CandidateSet<W> {
        let (id, reason) = (usize::from(entry.id), usize::from(entry.reason));
        if is_on {
            (graph.members[reason] & self.initial_active) - graph.singletons[id]
        } else if self.assigned_by_lemma.contains(id) {
            self.lemmas[reason].parents
        } else {
            graph.singletons[reason]
        }
    }

    /// The antecedents of `conflict`, whose value is the opposite of its candidate's assigned
    /// value.
    #[inline]
    pub fn get_conflict_parents(
        &self,
        graph: &ImplicationGraph<W>,
        conflict: TrailEntry,
    ) -> CandidateSet<W> {
        self.get_parents(graph, conflict, !self.assigned_on.contains(conflict.id.into()))
    }

    /// The assumption, `roots` and all their ancestors. Requires current `metrics`.
    pub fn collect_ancestors(
        &self,
        graph: &ImplicationGraph<W>,
        roots: CandidateSet<W>,
    ) -> CandidateSet<W> {
        let (mut visited, mut reached) = (graph.singletons[usize::from(self.entries[0].id)], roots);
        while let Some(id) = (reached - visited).first() {
            visited |= graph.singletons[id];
            reached |= self.get_parents(graph, self.get_entry(id), self.assigned_on.contains(id));
        }
        visited
    }

    /// The distinct lemmas that are the reason of any of `ids`. Requires current `metrics`.
    pub fn iter_lemmas(&self, ids: CandidateSet<W>) -> impl Iterator<Item = &Lemma<W>> {
        let mut remaining = ids & self.assigned_by_lemma;
        std::iter::from_fn(move || {
            let lemma = &self.lemmas[usize::from(self.get_entry(remaining.first()?).reason)];
            remaining -= lemma.removed;
            Some(lemma)
        })
    }

    /// Computes `metrics` for every entry, in one forward pass.
    ///
    /// `ancestor_sets` is a scratch buffer. It has no set for an off node implied by a weak link,
    /// whose ancestors are those of its single parent plus itself.
    pub fn compute_metrics(
        &mut self,
        graph: &ImplicationGraph<W>,
        ancestor_sets: &mut Vec<CandidateSet<W>>,
    ) {
        self.metrics.resize(graph.len(), NodeMetrics::default());
        ancestor_sets.resize(graph.len(), CandidateSet::EMPTY);
        let source = usize::from(self.entries[0].id);
        (ancestor_sets[source], self.metrics[source]) = (
            graph.singletons[source],
            NodeMetrics { entry_index: 0, node_count: 1, nested_complexity: 0 },
        );
        let has_ancestor_set = self.assigned_on | self.assigned_by_lemma | graph.singletons[source];
        for entry_index in 1..self.len {
            let entry = self.entries[entry_index];
            let id = usize::from(entry.id);
            self.metrics[id] = if has_ancestor_set.contains(id) {
                let parents = self.get_parents(graph, entry, self.assigned_on.contains(id));
                let ancestors =
                    parents.iter().fold(parents | graph.singletons[id], |ancestors, parent| {
                        let reason = usize::from(self.get_entry(parent).reason);
                        ancestors
                            | ancestor_sets
                                [if has_ancestor_set.contains(parent) { parent } else { reason }]
                    });
                (ancestor_sets[id], self.metrics[id].entry_index) = (ancestors, entry_index as u16);
                let nested_complexity =
                    self.iter_lemmas(ancestors).map(|lemma| lemma.complexity).sum();
                NodeMetrics {
                    entry_index: entry_index as u16,
                    node_count: ancestors.len() as u16,
                    nested_complexity,
                }
            } else {
                let parent = self.metrics[usize::from(entry.reason)];
                NodeMetrics {
                    entry_index: entry_index as u16,
                    node_count: parent.node_count + 1,
                    ..parent
                }
            };
        }
    }
}
