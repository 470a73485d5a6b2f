//! Lemmas: the patterns and nested chains that extend a trail after unit propagation reaches a
//! fixpoint.
//!
//! A family is one source of lemmas. Family 0 is the patterns, and the others are the nested
//! methods.

use super::chain::Lemma;
use super::chain_method::ChainMethod;
use super::context::SearchContext;
use super::implication_graph::{CandidateSet, ImplicationGraph};
use super::patterns::{ConstraintRef, PatternInstance};
use super::trail::Trail;
use crate::logic::optimizations::are_optimizations_enabled;

/// The patterns, and at most two nested methods.
const MAX_FAMILY_COUNT: usize = 3;
/// A lower bound on the complexity of any nested chain.
const MIN_CHAIN_COMPLEXITY: usize = 4;

/// The branch-and-bound state of one trail.
#[derive(Clone, Copy)]
pub struct ExtensionState {
    /// A lower bound on the proof complexity of every node that a lemma can still add. `None` if
    /// the trail cannot be extended.
    pub cost_lower_bound: Option<usize>,
    /// For each family, the length of the trail when that family was last searched.
    pub searched_lengths: [usize; MAX_FAMILY_COUNT],
}

impl ExtensionState {
    pub fn new(method: ChainMethod) -> Self {
        Self {
            cost_lower_bound: matches!(method, ChainMethod::Dynamic(1..)).then_some(0),
            searched_lengths: [0; MAX_FAMILY_COUNT],
        }
    }

    /// Recomputes `cost_lower_bound` after `trail` has grown, over the first `family_count`
    /// families.
    pub fn update_cost_lower_bound<const W: usize>(
        &mut self,
        trail: &Trail<W>,
        family_count: usize,
    ) {
        let families = self.searched_lengths.iter().take(family_count).enumerate();
        let lower_bounds = families.filter_map(|(family, &searched_length)| {
            get_family_cost_lower_bound(trail, family, searched_length)
        });
        self.cost_lower_bound = lower_bounds.min().filter(|_| trail.conflict.is_none());
    }
}

/// A lower bound on the proof complexity of the next lemma of `family`, or `None` if it has none.
///
/// That lemma must depend on an entry at or after `searched_length`, since the last search would
/// otherwise have found it.
fn get_family_cost_lower_bound<const W: usize>(
    trail: &Trail<W>,
    family: usize,
    searched_length: usize,
) -> Option<usize> {
    let new_metrics = trail.get_entries()[searched_length..]
        .iter()
        .map(|entry| trail.metrics[usize::from(entry.id)]);
    let min_cost = new_metrics
        .map(|node_metrics| {
            usize::from(node_metrics.node_count) + node_metrics.nested_complexity as usize
        })
        .min()?;
    let min_lemma_cost = if family == 0 { 1 } else { 1 + MIN_CHAIN_COMPLEXITY };
    Some(if are_optimizations_enabled() { min_cost + min_lemma_cost } else { 0 })
}

/// Applies `lemma`, found with the candidates `active`, to `trail`.
///
/// Returns whether it depends on an off node of `trail`. If not, it holds without the assumption
/// and is ignored.
pub fn add_lemma<const W: usize>(
    graph: &ImplicationGraph<W>,
    trail: &mut Trail<W>,
    active: CandidateSet<W>,
    lemma: Lemma<W>,
) -> bool {
    let (parents, removed) =
        ((lemma.support & trail.initial_active) - active, lemma.removed & trail.unassigned);
    if !parents.is_empty() && !removed.is_empty() {
        removed.iter().for_each(|id| trail.assign_by_lemma(graph, id));
        trail.lemmas.push(Lemma { parents, removed, active, ..lemma });
    }
    !parents.is_empty()
}

/// Passes the first family of patterns among `active` to `visitor`, each with its
/// [`support`](Lemma::support).
pub fn visit_patterns<const W: usize>(
    context: SearchContext<W>,
    active: CandidateSet<W>,
    visitor: &mut dyn FnMut(PatternInstance, CandidateSet<W>) -> bool,
) {
    let graph = context.graph;
    let get_members = |(candidate, slot): ConstraintRef| {
        graph.members[graph.get_constraints(graph.table.get_id(candidate))[slot]]
    };
    let mut eliminated =
        (context.board_candidates - active).iter().map(|id| graph.table.candidates[id]);
    context.board.visit_first_pattern_family(&mut eliminated, &mut |instance| {
        let bases = instance
            .bases
            .iter()
            .fold(CandidateSet::EMPTY, |union, &base| union | get_members(base));
        let support = bases - instance.cover.map_or(CandidateSet::EMPTY, get_members);
        visitor(instance, support)
    });
}
