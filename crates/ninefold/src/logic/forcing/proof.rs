//! Converts a chain to a [`Step`] with its complete proof.
//!
//! The search stores only a summary of each lemma. Its proof is rebuilt here by repeating the
//! nested search, so that only a chain that is displayed has that cost.

use super::best_chains::SearchGoal;
use super::chain::{Chain, Inference, Lemma};
use super::chain_method::ChainMethod;
use super::context::SearchContext;
use super::implication_graph::{CELL_SLOT, CandidateSet, ImplicationGraph, LinkFilter};
use super::lemmas::visit_patterns;
use super::rank::ChainKind;
use super::search::ChainSearch;
use super::subgraph::Subgraph;
use super::trail::{Trail, TrailEntry, disable_unusable_constraints};
use super::trail_analysis::{TrailAnalysis, get_trail_index};
use crate::logic::board::HOUSE_KIND_ORDER;
use crate::logic::work_budget::WorkBudget;
use crate::logic::{
    Branch, Candidate, CandidateRole, CellRole, HouseRole, Implication, Pattern, Reason, Role,
    Step, Technique,
};

/// The step of `chain`, which must come from the last run of `search`, with `method`.
pub fn build_step<const W: usize>(
    context: SearchContext<W>,
    search: &ChainSearch<W>,
    method: ChainMethod,
    chain: &Chain<W>,
) -> Step {
    let inference =
        chain.inference.expect("a linear chain has no inference, and is displayed only as a lemma");
    let technique = match (method, inference.kind) {
        (ChainMethod::Nishio, _) => Technique::Nishio,
        (ChainMethod::Multiple(_), ChainKind::Cell) => Technique::CellForcingChain,
        (ChainMethod::Multiple(_), _) => Technique::HouseForcingChain,
        (ChainMethod::Dynamic(1..), _) => Technique::NestedForcingChain,
        _ => Technique::DynamicForcingChain,
    };
    // The budget is unlimited here, so that a chain that was found is always reported.
    let context = SearchContext { budget: &WorkBudget::default(), ..context };
    build_inference_step(context, search.get_analysis(context, method), technique, inference)
}

fn build_inference_step<const W: usize>(
    context: SearchContext<W>,
    analysis: TrailAnalysis<W>,
    technique: Technique,
    inference: Inference,
) -> Step {
    let (graph, branches) = (context.graph, analysis.collect_branches(inference));
    let mut pattern = Pattern::default();
    if inference.kind == ChainKind::Contradiction {
        let trail = branches[0].0;
        pattern.branches.push(build_branch(
            context,
            trail,
            branches[0].1 | branches[1].1,
            trail.conflict,
        ));
    } else {
        pattern
            .branches
            .extend(branches.iter().map(|&(trail, ids)| build_branch(context, trail, ids, None)));
    }
    let (first_assumption, role) = (usize::from(branches[0].0.get_entries()[0].id), Role::Base);
    match (inference.kind, get_constraint_reason(graph, first_assumption, inference.subject)) {
        (ChainKind::House, Reason::House(house)) => pattern.houses.push(HouseRole { house, role }),
        _ => {
            pattern.cells.push(CellRole { cell: get_candidate(graph, first_assumption).cell, role })
        }
    }
    for &Implication { cell, digit, on, .. } in
        pattern.branches.iter().flat_map(|branch| &branch.implications)
    {
        if !pattern.candidates.iter().any(|marked| (marked.cell, marked.digit) == (cell, digit)) {
            let role = if on { Role::On } else { Role::Off };
            pattern.candidates.push(CandidateRole { cell, digit, role });
        }
    }
    let effect = vec![get_candidate(graph, inference.conclusion)];
    let (place, remove) = if inference.is_on { (effect, Vec::new()) } else { (Vec::new(), effect) };
    Step { technique, pattern, place, remove }
}

/// The entries of `trail` that are in `ids`, in trail order, followed by `conflict`.
fn build_branch<const W: usize>(
    context: SearchContext<W>,
    trail: &Trail<W>,
    ids: CandidateSet<W>,
    conflict: Option<TrailEntry>,
) -> Branch {
    let graph = context.graph;
    let entries: Vec<TrailEntry> =
        trail.get_entries().iter().copied().filter(|entry| ids.contains(entry.id.into())).collect();
    let implications = entries.iter().chain(&conflict).enumerate().map(|(index, &entry)| {
        let (id, reason_id) = (usize::from(entry.id), usize::from(entry.reason));
        let is_on = trail.assigned_on.contains(id) != (index == entries.len());
        let parents =
            if index == 0 { CandidateSet::EMPTY } else { trail.get_parents(graph, entry, is_on) };
        let reason = match (index, is_on, trail.assigned_by_lemma.contains(id)) {
            (0, ..) => Reason::Assumption,
            (_, true, _) => get_constraint_reason(graph, id, reason_id),
            (_, _, true) => Reason::Step(Box::new(build_lemma_step(
                context,
                trail,
                &trail.lemmas[reason_id],
                id,
            ))),
            _ => get_constraint_reason(graph, id, graph.find_shared_constraint(id, reason_id)),
        };
        let parents =
            (0..index).filter(|&parent| parents.contains(entries[parent].id.into())).collect();
        let Candidate { cell, digit } = get_candidate(graph, id);
        Implication { cell, digit, on: is_on, parents, reason }
    });
    Branch { implications: implications.collect() }
}

/// The step by which `lemma` of `trail` eliminates candidate `id`.
fn build_lemma_step<const W: usize>(
    context: SearchContext<W>,
    trail: &Trail<W>,
    lemma: &Lemma<W>,
    id: usize,
) -> Step {
    let (graph, mut step) = (context.graph, None);
    match lemma.method {
        None => visit_patterns(context, lemma.active, &mut |instance, support| {
            let is_match =
                support == lemma.support && instance.removed.contains(&graph.table.candidates[id]);
            step = step.take().or_else(|| is_match.then(instance.build_step));
            is_match
        }),
        Some(ChainMethod::Linear) => {
            step = Some(build_refutation_step(context, trail.initial_active - lemma.parents, id))
        }
        Some(method) => {
            let mut search = ChainSearch::default();
            search.subgraph.load(graph, lemma.active);
            search
                .find_chains(context, method, SearchGoal::BestPerCandidate)
                .expect("the default work budget is unlimited");
            let chain = search.chains.iter().find(|chain| chain.removed.contains(id));
            step = chain.map(|chain| build_step(context, &search, method, chain));
        }
    }
    step.expect("the deterministic search finds the lemma again in `lemma.active`")
}

/// Proves an elimination of a linear chain or cycle by contradiction, which is simpler to read:
/// `id` on always leads to a conflict by static links.
fn build_refutation_step<const W: usize>(
    context: SearchContext<W>,
    active: CandidateSet<W>,
    id: usize,
) -> Step {
    let (graph, mut subgraph, mut trails) = (context.graph, Subgraph::default(), Vec::new());
    subgraph.load(graph, active);
    disable_unusable_constraints(&mut subgraph.counters, graph, ChainMethod::Linear);
    trails.resize_with(get_trail_index(id, true) + 1, Trail::default);
    trails[get_trail_index(id, true)].propagate_assumption(
        graph,
        active,
        (id, true),
        LinkFilter::All,
        &mut subgraph.counters,
    );
    trails[get_trail_index(id, true)].compute_metrics(graph, &mut Vec::new());
    let inference =
        Inference { kind: ChainKind::Contradiction, subject: id, conclusion: id, is_on: false };
    let analysis = TrailAnalysis { graph, active, trails: &trails, base_value: 0 };
    build_inference_step(context, analysis, Technique::DynamicForcingChain, inference)
}

fn get_candidate<const W: usize>(graph: &ImplicationGraph<W>, id: usize) -> Candidate {
    let candidate = graph.table.candidates[id];
    Candidate {
        cell: graph.table.shape.get_cell(candidate.cell.to_index()),
        digit: candidate.digit,
    }
}

/// The cell or house of `constraint`, which is one of the constraints of candidate `id`.
fn get_constraint_reason<const W: usize>(
    graph: &ImplicationGraph<W>,
    id: usize,
    constraint: usize,
) -> Reason {
    let slot = graph
        .get_constraints(id)
        .into_iter()
        .position(|other| other == constraint)
        .filter(|&slot| slot != CELL_SLOT);
    slot.map_or(Reason::Cell, |slot| {
        Reason::House(
            graph.table.shape.get_house(HOUSE_KIND_ORDER[slot - 1], get_candidate(graph, id).cell),
        )
    })
}
