//! Extracts chains from trails: conflicts, and nodes that all cases of a case split imply.

use std::hash::{Hash, Hasher};

use rustc_hash::FxHasher;
use smallvec::SmallVec;

use super::best_chains::BestChains;
use super::chain::{Chain, Inference};
use super::implication_graph::{CandidateSet, ImplicationGraph};
use super::rank::{ChainKind, ChainRank};
use super::trail::Trail;

/// The index of the trail that assumes the value `is_on` for candidate `id`.
#[inline]
pub fn get_trail_index(id: usize, is_on: bool) -> usize {
    2 * id + usize::from(is_on)
}

/// The trails of one position. Their `metrics` must be current.
#[derive(Clone, Copy)]
pub struct TrailAnalysis<'a, const W: usize> {
    pub graph: &'a ImplicationGraph<W>,
    pub active: CandidateSet<W>,
    pub trails: &'a [Trail<W>],
    pub base_value: u8,
}

impl<'a, const W: usize> TrailAnalysis<'a, W> {
    /// The trail of each case. A contradiction has one: that which assumes the negation of `is_on`.
    pub fn get_case_trails(
        self,
        kind: ChainKind,
        subject: usize,
        is_on: bool,
    ) -> SmallVec<&'a Trail<W>, 9> {
        let get_trail = |id, is_on| &self.trails[get_trail_index(id, is_on)];
        match kind {
            ChainKind::Contradiction => [get_trail(subject, !is_on)].into_iter().collect(),
            ChainKind::Binary => {
                [get_trail(subject, true), get_trail(subject, false)].into_iter().collect()
            }
            _ => (self.graph.members[subject] & self.active)
                .iter()
                .map(|id| get_trail(id, true))
                .collect(),
        }
    }

    /// The nodes of each branch of the proof, with the trail that holds them.
    ///
    /// A contradiction has two branches, one for each value of the conflicting candidate. The
    /// second omits its last node, `trail.conflict`, which is not an entry of the trail.
    pub fn collect_branches(
        self,
        inference: Inference,
    ) -> SmallVec<(&'a Trail<W>, CandidateSet<W>), 4> {
        let (graph, mut branches) = (self.graph, SmallVec::new());
        for trail in self.get_case_trails(inference.kind, inference.subject, inference.is_on) {
            let mut add_branch =
                |roots| branches.push((trail, trail.collect_ancestors(graph, roots)));
            match trail.conflict.filter(|_| inference.kind == ChainKind::Contradiction) {
                Some(conflict) => {
                    add_branch(graph.singletons[usize::from(conflict.id)]);
                    add_branch(trail.get_conflict_parents(graph, conflict));
                }
                None => add_branch(graph.singletons[inference.conclusion]),
            }
        }
        branches
    }

    /// The node count of all branches, plus the complexity of each distinct nested chain.
    fn compute_complexity(self, inference: Inference) -> usize {
        let mut nested_chains = SmallVec::<(u64, u32), 32>::new();
        let mut node_count = usize::from(inference.kind == ChainKind::Contradiction);
        for (trail, ids) in self.collect_branches(inference) {
            node_count += ids.len();
            nested_chains
                .extend(trail.iter_lemmas(ids).map(|lemma| (lemma.fingerprint, lemma.complexity)));
        }
        nested_chains.sort();
        nested_chains.dedup();
        node_count + nested_chains.iter().map(|&(_, complexity)| complexity as usize).sum::<usize>()
    }

    /// The candidates that are eliminated if `conclusion` has the value `is_on`.
    #[inline]
    fn get_eliminations(self, conclusion: usize, is_on: bool) -> CandidateSet<W> {
        let conclusion_set = self.graph.singletons[conclusion];
        if is_on {
            (self.graph.get_cell_candidates(conclusion) & self.active) - conclusion_set
        } else {
            conclusion_set
        }
    }

    /// Records the negation of the assumption `(source, is_on)` if its trail ends in a conflict.
    pub fn record_contradiction(
        self,
        source: usize,
        is_on: bool,
        best_chains: &mut BestChains<Inference, W>,
    ) {
        let trail = &self.trails[get_trail_index(source, is_on)];
        let Some(conflict) = trail.conflict else { return };
        let inference = Inference {
            kind: ChainKind::Contradiction,
            subject: source,
            conclusion: source,
            is_on: !is_on,
        };
        let removed = self.get_eliminations(source, !is_on);
        let get_node_count = |id: usize| usize::from(trail.metrics[id].node_count);
        let max_parent_node_count =
            trail.get_conflict_parents(self.graph, conflict).iter().map(get_node_count).max();
        let complexity_lower_bound =
            get_node_count(conflict.id.into()) + max_parent_node_count.unwrap_or(0) + 1;
        if ChainRank::new(self.base_value, complexity_lower_bound)
            < best_chains.get_max_upper_bound(removed)
        {
            let rank = ChainRank::new(self.base_value, self.compute_complexity(inference));
            best_chains.insert_if_better(
                rank.with_tie_breaker(inference.kind, source, usize::from(!is_on), 0),
                removed,
                || inference,
            );
        }
    }

    /// Records each node that all cases of a case split imply. `pass` breaks ties between the case
    /// splits that start at the same candidate.
    pub fn record_common_conclusions(
        self,
        kind: ChainKind,
        subject: usize,
        pass: usize,
        best_chains: &mut BestChains<Inference, W>,
    ) {
        let case_trails = self.get_case_trails(kind, subject, true);
        let source = usize::from(case_trails[0].get_entries()[0].id);
        let (mut common_on, mut common_off) = (self.active, self.active);
        case_trails.iter().for_each(|trail| {
            (common_on, common_off) =
                (common_on & trail.assigned_on, common_off & trail.get_assigned_off())
        });
        for (is_on, conclusions) in [(true, common_on), (false, common_off)] {
            for conclusion in conclusions {
                // Branches may share nested chains, so the maximum gives a cheap lower bound. It is
                // exact if there are none.
                let (mut node_count, mut nested_complexity) = (0, 0);
                for node_metrics in case_trails.iter().map(|trail| trail.metrics[conclusion]) {
                    (node_count, nested_complexity) = (
                        node_count + usize::from(node_metrics.node_count),
                        nested_complexity.max(node_metrics.nested_complexity),
                    );
                }
                let sequence = usize::from(!is_on) << 16
                    | usize::from(case_trails[0].metrics[conclusion].entry_index);
                let get_rank = |complexity| {
                    ChainRank::new(self.base_value, complexity)
                        .with_tie_breaker(kind, source, pass, sequence)
                };
                let get_removed = || self.get_eliminations(conclusion, is_on);
                let upper_bound = if is_on {
                    best_chains.get_max_upper_bound(get_removed())
                } else {
                    best_chains.get_upper_bound(conclusion)
                };
                if get_rank(node_count + nested_complexity as usize) < upper_bound {
                    let inference = Inference { kind, subject, conclusion, is_on };
                    let complexity = if nested_complexity == 0 {
                        node_count
                    } else {
                        self.compute_complexity(inference)
                    };
                    best_chains.insert_if_better(get_rank(complexity), get_removed(), || inference);
                }
            }
        }
    }

    /// The chain of `inference`, which is the best chain for the eliminations `removed`.
    pub fn build_chain(
        self,
        rank: ChainRank,
        removed: CandidateSet<W>,
        inference: Inference,
    ) -> Chain<W> {
        let members = &self.graph.members;
        let splits_constraint = matches!(inference.kind, ChainKind::Cell | ChainKind::House);
        let mut support =
            if splits_constraint { members[inference.subject] } else { CandidateSet::EMPTY };
        let mut hasher = FxHasher::default();
        for (trail, ids) in self.collect_branches(inference) {
            (ids, ids & trail.assigned_on).hash(&mut hasher);
            let source = self.graph.singletons[usize::from(trail.get_entries()[0].id)];
            for id in (ids & trail.assigned_on) - source {
                support |= members[usize::from(trail.get_entry(id).reason)];
            }
            trail.iter_lemmas(ids).for_each(|lemma| support |= lemma.support);
            let conflict = trail.conflict.filter(|_| inference.kind == ChainKind::Contradiction);
            if let Some(conflict) =
                conflict.filter(|conflict| !trail.assigned_on.contains(conflict.id.into()))
            {
                support |= members[usize::from(conflict.reason)];
            }
        }
        let placed = inference.is_on.then_some(inference.conclusion);
        Chain {
            rank,
            removed,
            placed,
            support,
            fingerprint: hasher.finish(),
            inference: Some(inference),
        }
    }
}
