//! Branch-and-bound search for branching chains: Nishio, cell, house, dynamic and nested.
//!
//! A chain is either one trail that ends in a conflict, or a case split whose trails share a node.
//! Nested chains need lemmas, which are expensive, so trails are extended in order of their cost
//! lower bound, and a trail is pruned once that bound cannot beat the best chain.

use super::best_chains::{BestChains, SearchGoal};
use super::chain::{Chain, Inference, Lemma};
use super::chain_method::ChainMethod;
use super::closure_cache::ClosureCache;
use super::context::SearchContext;
use super::implication_graph::{CELL_SLOT, CandidateSet, LinkFilter};
use super::lemmas::{ExtensionState, add_lemma, visit_patterns};
use super::linear::LinearSearch;
use super::rank::{ChainKind, ChainRank};
use super::subgraph::{MemberCounter, Subgraph};
use super::trail::{Trail, disable_unusable_constraints};
use super::trail_analysis::{TrailAnalysis, get_trail_index};
use crate::logic::optimizations::are_optimizations_enabled;
use crate::stop::Stopped;

/// A chain search and its buffers, which are reused between runs.
#[derive(Default)]
pub struct ChainSearch<const W: usize> {
    /// The input: the position to search.
    pub subgraph: Subgraph<W>,
    /// The output, in ascending order of rank.
    pub chains: Vec<Chain<W>>,
    pub closures: ClosureCache<W>,
    linear_search: LinearSearch<W>,
    best_chains: BestChains<Inference, W>,
    /// Indexed by [`get_trail_index`]. Only the trails of `assumptions` are current.
    trails: Vec<Trail<W>>,
    /// The selected assumptions as `(id, is_on)`, each with the state of its trail.
    assumptions: Vec<((usize, bool), ExtensionState)>,
    /// The case splits that may have a common conclusion, as `(kind, subject, pass)`.
    case_splits: Vec<(ChainKind, usize, usize)>,
    /// The counters that each trail starts from.
    initial_counters: Vec<MemberCounter>,
    counters: Vec<MemberCounter>,
    ancestor_sets: Vec<CandidateSet<W>>,
    /// The search that finds lemmas for this one.
    nested_search: Option<Box<Self>>,
}

impl<const W: usize> ChainSearch<W> {
    /// Must be called when the graph is rebuilt.
    pub fn clear_cache(&mut self) {
        self.closures.clear_cache();
        self.nested_search.iter_mut().for_each(|nested_search| nested_search.clear_cache());
    }

    /// Replaces `chains` with the chains of `method` in `subgraph` that `goal` selects.
    pub fn find_chains(
        &mut self,
        context: SearchContext<W>,
        method: ChainMethod,
        goal: SearchGoal,
    ) -> Result<(), Stopped> {
        self.chains.clear();
        if method == ChainMethod::Linear {
            self.linear_search.find_chains(context, &self.subgraph, goal, &mut self.chains);
        } else {
            self.select_assumptions(context, method)?;
            if !self.assumptions.is_empty() {
                self.run_branch_and_bound(context, method, goal)?;
            }
        }
        self.chains.sort_by_key(|chain| chain.rank);
        Ok(())
    }

    /// The trails of the last run, from which its proofs are built.
    pub fn get_analysis<'a>(
        &'a self,
        context: SearchContext<'a, W>,
        method: ChainMethod,
    ) -> TrailAnalysis<'a, W> {
        let (graph, active) = (context.graph, self.subgraph.active);
        TrailAnalysis { graph, active, trails: &self.trails, base_value: method.get_base_value() }
    }

    /// The filter phase: fills `case_splits` and `assumptions` with those that can yield a
    /// conclusion.
    fn select_assumptions(
        &mut self,
        context: SearchContext<W>,
        method: ChainMethod,
    ) -> Result<(), Stopped> {
        let Self { subgraph, closures, case_splits, .. } = self;
        let (graph, is_dynamic) = (context.graph, matches!(method, ChainMethod::Dynamic(_)));
        closures.compute_closures(context, subgraph, method)?;
        case_splits.clear();
        let (mut assumed_on, mut assumed_off) = (CandidateSet::EMPTY, CandidateSet::EMPTY);
        let seeks_conflict = is_dynamic || method == ChainMethod::Nishio;
        if seeks_conflict {
            assumed_on = closures.failed;
        }
        for id in subgraph.active {
            let constraints = graph.get_constraints(id);
            let cell_candidate_count = subgraph.counters[constraints[CELL_SLOT]].get_count();
            let weak_links = graph.get_weak_links(method.get_link_filter())[id] & subgraph.active;
            // Every weak link implies `id` off, so `id` off can fail only if they all fail.
            if seeks_conflict && weak_links.is_subset(closures.failed) && !weak_links.is_empty() {
                assumed_off |= graph.singletons[id];
            }
            // A conclusion of both `id` on and `id` off follows from every member of each
            // constraint of `id`.
            let common_eliminations =
                constraints.map(|constraint| closures.common_eliminations[constraint]);
            let common_to_all = common_eliminations[0]
                & common_eliminations[1]
                & common_eliminations[2]
                & common_eliminations[3];
            if is_dynamic
                && cell_candidate_count > 2
                && !common_to_all.is_subset(graph.singletons[id])
            {
                case_splits.push((ChainKind::Binary, id, 0));
                (assumed_on, assumed_off) =
                    (assumed_on | graph.singletons[id], assumed_off | graph.singletons[id]);
            }
            let is_skipped =
                context.skips_bivalue_cells && !is_dynamic && cell_candidate_count == 2;
            for (slot, constraint) in constraints.into_iter().enumerate() {
                // Eliminations within the constraint itself do not justify a case split.
                if common_eliminations[slot].is_subset(graph.members[constraint]) {
                    continue;
                }
                let kind = if slot == CELL_SLOT { ChainKind::Cell } else { ChainKind::House };
                let members = graph.members[constraint] & subgraph.active;
                let is_new_case_split =
                    members.first() == Some(id) && subgraph.counters[constraint].get_count() >= 2;
                if is_new_case_split && method.allows_case_split(kind) && !is_skipped {
                    case_splits.push((kind, constraint, slot));
                    assumed_on |= members;
                }
            }
        }
        let assumptions =
            assumed_on.iter().map(|id| (id, true)).chain(assumed_off.iter().map(|id| (id, false)));
        self.assumptions.clear();
        self.assumptions
            .extend(assumptions.map(|assumption| (assumption, ExtensionState::new(method))));
        Ok(())
    }

    /// Propagates each of `assumptions`, extends the trails with lemmas while they can improve on
    /// `best_chains`, and appends the best chains to `chains`.
    fn run_branch_and_bound(
        &mut self,
        context: SearchContext<W>,
        method: ChainMethod,
        goal: SearchGoal,
    ) -> Result<(), Stopped> {
        let (graph, active, base_value) =
            (context.graph, self.subgraph.active, method.get_base_value());
        let Self {
            trails, best_chains, counters, ancestor_sets, nested_search, assumptions, ..
        } = self;
        trails.resize_with(trails.len().max(2 * graph.len()), Trail::default);
        best_chains.reset(goal, graph.len());
        self.initial_counters.clone_from(&self.subgraph.counters);
        disable_unusable_constraints(&mut self.initial_counters, graph, method);
        let seeks_conflict = !matches!(method, ChainMethod::Multiple(_));
        for &((source, is_on), _) in &*assumptions {
            context.budget.consume_budget(graph.len())?;
            let trail = &mut trails[get_trail_index(source, is_on)];
            counters.clone_from(&self.initial_counters);
            trail.propagate_assumption(
                graph,
                active,
                (source, is_on),
                method.get_link_filter(),
                counters,
            );
            trail.compute_metrics(graph, ancestor_sets);
            if seeks_conflict {
                TrailAnalysis { graph, active, trails, base_value }.record_contradiction(
                    source,
                    is_on,
                    best_chains,
                );
            }
        }
        // Iterative deepening: each round extends the trails whose lower bound is at most
        // `cost_threshold`, which grows geometrically. Short chains are found first, and prune
        // the other trails.
        let mut cost_threshold = 0;
        loop {
            let analysis = TrailAnalysis { graph, active, trails, base_value };
            for &(kind, subject, pass) in &self.case_splits {
                analysis.record_common_conclusions(kind, subject, pass, best_chains);
            }
            let can_improve = |bound, best_chains: &BestChains<Inference, W>| {
                ChainRank::new(base_value, bound) < best_chains.get_max_upper_bound(active)
            };
            let min_lower_bound =
                assumptions.iter().filter_map(|(_, extension)| extension.cost_lower_bound).min();
            let Some(min_lower_bound) =
                min_lower_bound.filter(|&bound| can_improve(bound, best_chains))
            else {
                break;
            };
            cost_threshold = min_lower_bound.max(cost_threshold + cost_threshold / 4);
            for &mut ((source, is_on), ref mut extension) in &mut *assumptions {
                while extension
                    .cost_lower_bound
                    .is_some_and(|bound| bound <= cost_threshold && can_improve(bound, best_chains))
                {
                    let trail = &mut trails[get_trail_index(source, is_on)];
                    nested_search.get_or_insert_default().extend_trail(
                        context,
                        method,
                        trail,
                        extension,
                        ancestor_sets,
                    )?;
                    let analysis = TrailAnalysis { graph, active, trails, base_value };
                    analysis.record_contradiction(source, is_on, best_chains);
                }
            }
        }
        let analysis = TrailAnalysis { graph, active, trails, base_value };
        let best = best_chains.drain_best();
        self.chains.extend(
            best.map(|(rank, removed, inference)| analysis.build_chain(rank, removed, inference)),
        );
        Ok(())
    }

    /// Extends `trail`, which is at a fixpoint, by all lemmas of the first family that eliminates a
    /// candidate. Then propagates and updates `extension`.
    ///
    /// `self` is the nested search: `trail` and `method` belong to the enclosing one.
    fn extend_trail(
        &mut self,
        context: SearchContext<W>,
        method: ChainMethod,
        trail: &mut Trail<W>,
        extension: &mut ExtensionState,
        ancestor_sets: &mut Vec<CandidateSet<W>>,
    ) -> Result<(), Stopped> {
        extension.cost_lower_bound = None;
        let (ChainMethod::Dynamic(level), None) = (method, trail.conflict) else { return Ok(()) };
        context.consume_passes(1)?;
        let (graph, initial_length) = (context.graph, trail.get_entries().len());
        let methods = ChainMethod::get_nested_methods(level);
        let active = trail.unassigned | trail.assigned_on;
        self.subgraph.load(graph, active);

        extension.searched_lengths[0] = initial_length;
        if !are_optimizations_enabled()
            || !self.closures.find_pattern_eliminations(graph, &self.subgraph).is_empty()
        {
            visit_patterns(context, active, &mut |instance, support| {
                let removed = instance
                    .removed
                    .iter()
                    .map(|&candidate| graph.table.get_id(candidate))
                    .collect();
                add_lemma(graph, trail, active, Lemma { removed, support, ..Lemma::default() })
            });
        }
        for (family, &method) in methods.iter().enumerate() {
            if trail.get_entries().len() > initial_length {
                break;
            }
            extension.searched_lengths[family + 1] = initial_length;
            self.find_chains(context, method, SearchGoal::BestPerCandidate)?;
            for chain in &self.chains {
                let (removed, support, fingerprint) =
                    (chain.removed, chain.support, chain.fingerprint);
                let (complexity, method) = (chain.rank.get_complexity() as u32, Some(method));
                let lemma =
                    Lemma { removed, support, fingerprint, complexity, method, ..Lemma::default() };
                add_lemma(graph, trail, active, lemma);
            }
        }
        if trail.get_entries().len() > initial_length {
            disable_unusable_constraints(&mut self.subgraph.counters, graph, method);
            trail.propagate_from(
                graph,
                LinkFilter::All,
                &mut self.subgraph.counters,
                initial_length,
            );
            trail.compute_metrics(graph, ancestor_sets);
            extension.update_cost_lower_bound(trail, 1 + methods.len());
        }
        Ok(())
    }
}
