//! The closure of each assumption, which tells the ordered search which assumptions to skip.
//!
//! A closure is stored as the candidates that remain active after propagating the assumption with
//! everything that a method allows. Two invariants hold:
//!
//! - It over-approximates the eliminations: it may eliminate more than the ordered search, never
//!   less.
//! - It is monotone: it only shrinks as the position loses candidates. Each step of a solution path
//!   therefore resumes from the closures of the previous step.

use super::chain_method::{ChainMethod, MAX_DYNAMIC_LEVEL};
use super::context::SearchContext;
use super::implication_graph::{CandidateSet, ImplicationGraph, LinkFilter, reset_vec};
use super::probe::{BitParallelProbe, get_diagonal};
use super::subgraph::Subgraph;
use crate::logic::optimizations::are_optimizations_enabled;
use crate::stop::Stopped;

#[derive(Default)]
pub struct ClosureCache<const W: usize> {
    /// For each assumption, the candidates that remain active. A failed assumption is not in its
    /// own set.
    pub remaining: Vec<CandidateSet<W>>,
    /// For each constraint, the candidates that every active member implies off.
    pub common_eliminations: Vec<CandidateSet<W>>,
    /// The assumptions that lead to a conflict.
    pub failed: CandidateSet<W>,
    probe: BitParallelProbe<W>,
    /// At index `level - 1`: the latest `remaining` of that level, and the candidates then active.
    cached_levels: [(Vec<CandidateSet<W>>, CandidateSet<W>); MAX_DYNAMIC_LEVEL],
    /// Scratch buffer. For each constraint, the bitwise OR of its members' packed constraint ids,
    /// and the OR of their complements. A 16-bit field with no bit set in both is equal in all
    /// members.
    constraint_id_bits: Vec<[u64; 2]>,
    scratch_subgraph: Subgraph<W>,
    /// Computes the closures of nested chains.
    nested_cache: Option<Box<Self>>,
}

impl<const W: usize> ClosureCache<W> {
    /// Must be called when the graph is rebuilt.
    pub fn clear_cache(&mut self) {
        self.cached_levels.iter_mut().for_each(|(_, active)| *active = CandidateSet::EMPTY);
        self.nested_cache.iter_mut().for_each(|nested_cache| nested_cache.clear_cache());
    }

    /// Computes `failed` and `common_eliminations` for `method` in `subgraph`.
    ///
    /// With optimizations disabled, they are set to all active candidates, so nothing is filtered.
    pub fn compute_closures(
        &mut self,
        context: SearchContext<W>,
        subgraph: &Subgraph<W>,
        method: ChainMethod,
    ) -> Result<(), Stopped> {
        let graph = context.graph;
        if !are_optimizations_enabled() {
            self.failed = subgraph.active;
            reset_vec(&mut self.common_eliminations, graph.members.len(), subgraph.active);
            return Ok(());
        }
        if let ChainMethod::Nishio | ChainMethod::Dynamic(_) = method {
            self.probe.probe_dynamic(
                graph,
                subgraph,
                method.get_link_filter(),
                &mut self.remaining,
            );
        } else {
            self.probe.probe_static(graph, subgraph, LinkFilter::All);
            self.remaining.clear();
            self.remaining.extend(
                self.probe.off_lanes.iter().map(|&eliminated| subgraph.active - eliminated),
            );
        }
        if let ChainMethod::Dynamic(max_level) = method {
            (1..=max_level).try_for_each(|level| self.extend_to_level(context, subgraph, level))?;
        }
        self.failed = subgraph.active - get_diagonal(graph, &self.remaining);
        reset_vec(&mut self.common_eliminations, graph.members.len(), subgraph.active);
        for id in subgraph.active {
            graph
                .get_constraints(id)
                .into_iter()
                .for_each(|constraint| self.common_eliminations[constraint] -= self.remaining[id]);
        }
        Ok(())
    }

    /// Extends `remaining` from the closures of `level - 1` to those of `level`.
    fn extend_to_level(
        &mut self,
        context: SearchContext<W>,
        subgraph: &Subgraph<W>,
        level: usize,
    ) -> Result<(), Stopped> {
        let (cached_remaining, cached_active) = &mut self.cached_levels[level - 1];
        // Taking `cached_active` leaves the cache invalid if the budget runs out in the loop.
        let is_cache_valid = subgraph.active.is_subset(std::mem::take(cached_active));
        let nested_cache = self.nested_cache.get_or_insert_default();
        for source in subgraph.active {
            let remaining = &mut self.remaining[source];
            if is_cache_valid && cached_remaining[source].is_subset(*remaining) {
                // No candidate of the cached fixpoint was eliminated since, so it still holds.
                *remaining = cached_remaining[source];
            } else if !remaining.is_empty() {
                let initial_remaining =
                    if is_cache_valid { cached_remaining[source] & *remaining } else { *remaining };
                let mut eliminations = subgraph.active - initial_remaining;
                self.scratch_subgraph.copy_from(subgraph);
                *remaining = loop {
                    if !self.scratch_subgraph.propagate_eliminations(context.graph, eliminations) {
                        break CandidateSet::EMPTY;
                    }
                    eliminations = nested_cache.find_lemma_eliminations(
                        context,
                        &self.scratch_subgraph,
                        level,
                    )?;
                    if eliminations.is_empty() {
                        break self.scratch_subgraph.active;
                    }
                };
            }
        }
        cached_remaining.clone_from(&self.remaining);
        *cached_active = subgraph.active;
        Ok(())
    }

    /// Eliminations that the lemmas of a dynamic chain of `level` could make in `subgraph`.
    ///
    /// The result may be incomplete, but is empty only if no lemma applies.
    fn find_lemma_eliminations(
        &mut self,
        context: SearchContext<W>,
        subgraph: &Subgraph<W>,
        level: usize,
    ) -> Result<CandidateSet<W>, Stopped> {
        let graph = context.graph;
        context.consume_passes(1)?;
        let Some(&method) = ChainMethod::get_nested_methods(level).last() else {
            return Ok(self.find_pattern_eliminations(graph, subgraph));
        };
        if method == ChainMethod::Linear {
            self.probe.probe_static(graph, subgraph, LinkFilter::All);
            return Ok(self.probe.failed | self.find_intersection_eliminations(graph, subgraph));
        }
        self.compute_closures(context, subgraph, method)?;
        let unsolved = self
            .common_eliminations
            .iter()
            .zip(&subgraph.counters)
            .filter(|(_, counter)| counter.get_count() >= 2);
        Ok(unsolved.fold(CandidateSet::EMPTY, |eliminations, (&common_eliminations, _)| {
            eliminations | common_eliminations
        }))
    }

    /// Whether singles, intersections and static chains of at most `max_strong_links` strong links
    /// solve `subgraph`. Their eliminations are applied to it.
    pub fn is_solvable_by_static_chains(
        &mut self,
        graph: &ImplicationGraph<W>,
        subgraph: &mut Subgraph<W>,
        max_strong_links: usize,
    ) -> bool {
        loop {
            self.probe.initialize_static(graph, subgraph, LinkFilter::All);
            // Short chains are cheap and often sufficient: after two links, stop at the first
            // failed literal.
            (0..max_strong_links).all(|link_count| {
                (link_count < 2 || self.probe.failed.is_empty())
                    && self.probe.advance_static(graph, LinkFilter::All)
            });
            let mut eliminations = self.probe.failed;
            if eliminations.is_empty() {
                eliminations = self.find_intersection_eliminations(graph, subgraph);
            }
            if eliminations.is_empty() || !subgraph.propagate_eliminations(graph, eliminations) {
                return false;
            }
            if subgraph.counters.iter().all(|counter| counter.get_count() < 2) {
                return true;
            }
        }
    }

    /// A superset of the eliminations of intersections, pairs and X-wings.
    ///
    /// A pair or X-wing is a cycle of two strong links, `a`-`b` and `c`-`d`, and two weak links. It
    /// eliminates the candidates that are weakly linked to both ends of either weak link.
    pub fn find_pattern_eliminations(
        &mut self,
        graph: &ImplicationGraph<W>,
        subgraph: &Subgraph<W>,
    ) -> CandidateSet<W> {
        let mut eliminations = self.find_intersection_eliminations(graph, subgraph);
        let (strong_links, weak_links) =
            (&mut self.probe.strong_links, graph.get_weak_links(LinkFilter::All));
        strong_links.load(graph, subgraph, LinkFilter::All);
        for link in strong_links.as_slice().iter().filter(|link| link.from < link.to) {
            let (a, b) = (usize::from(link.from), usize::from(link.to));
            for c in (weak_links[a] & strong_links.endpoints) - graph.singletons[b] {
                for d in strong_links.get_outgoing_links(c).iter().map(|link| usize::from(link.to))
                {
                    if d != a && weak_links[b].contains(d) {
                        eliminations |=
                            (weak_links[a] & weak_links[c]) | (weak_links[b] & weak_links[d]);
                    }
                }
            }
        }
        eliminations & subgraph.active
    }

    /// Locked candidates: if all active members of a house constraint lie in another one, the
    /// other's remaining members are eliminated.
    fn find_intersection_eliminations(
        &mut self,
        graph: &ImplicationGraph<W>,
        subgraph: &Subgraph<W>,
    ) -> CandidateSet<W> {
        reset_vec(&mut self.constraint_id_bits, subgraph.counters.len(), [0; 2]);
        for id in subgraph.active {
            let constraints = graph.get_constraints(id);
            let packed_ids = constraints
                .iter()
                .rfold(0, |packed_ids, &constraint| packed_ids << 16 | constraint as u64);
            for &constraint in &constraints[1..] {
                let [ones, zeros] = self.constraint_id_bits[constraint];
                self.constraint_id_bits[constraint] = [ones | packed_ids, zeros | !packed_ids];
            }
        }
        let mut eliminations = CandidateSet::EMPTY;
        for (constraint, (&[ones, zeros], counter)) in
            self.constraint_id_bits.iter().zip(&subgraph.counters).enumerate()
        {
            for shift in [16, 32, 48] {
                let (is_shared, enclosing_constraint) =
                    (((ones ^ zeros) >> shift) as u16 == u16::MAX, (ones >> shift) as u16);
                let enclosing_constraint =
                    usize::from(enclosing_constraint) * usize::from(is_shared);
                if is_shared
                    & (counter.get_count() >= 2)
                    & (subgraph.counters[enclosing_constraint].get_count() > counter.get_count())
                {
                    eliminations |= graph.members[enclosing_constraint] - graph.members[constraint];
                }
            }
        }
        eliminations & subgraph.active
    }
}
