//! The entry point of the chain search. It selects the narrowest set width `W` that fits the board.

use std::fmt;

use super::best_chains::SearchGoal;
use super::candidate_table::CandidateTable;
use super::chain_method::{ChainMethod, MAX_DYNAMIC_LEVEL};
use super::context::SearchContext;
use super::implication_graph::{CandidateSet, ImplicationGraph};
use super::patterns::PatternSource;
use super::rank::{ChainKind, ChainRank};
use super::search::ChainSearch;
use super::{linear, proof};
use crate::logic::board::{Board, CellBitSet, Geometry};
use crate::logic::find::{Effect, Flow, PatternMatch, Visitor};
use crate::logic::work_budget::WorkBudget;
use crate::logic::{Pattern, Step, Technique};
use crate::stop::Stopped;

/// The capacity of the widest search, in undecided candidates.
pub const MAX_CANDIDATE_COUNT: usize = 4096;

/// A search result, independent of the set width. Its proof is built on demand.
pub struct FoundChain<'a> {
    /// Its value on the rating scale, in tenths.
    pub value: u8,
    pub effect: Effect,
    build_step: &'a dyn Fn() -> Step,
}

impl fmt::Debug for FoundChain<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("FoundChain").field("value", &self.value).finish_non_exhaustive()
    }
}

impl<G: Geometry> PatternMatch<G> for FoundChain<'_> {
    fn collect_effect(&self, _: &Board<G>, effect: &mut Effect) {
        effect.clone_from(&self.effect);
    }

    fn build_pattern(&self, _: &Board<G>) -> Pattern {
        (self.build_step)().pattern
    }
}

#[derive(Clone, Copy)]
struct SearchRequest<'a> {
    method: ChainMethod,
    goal: SearchGoal,
    skips_bivalue_cells: bool,
    budget: &'a WorkBudget,
}

/// Finds the chains of one solution path. The graph and the cached closures are reused until a cell
/// is filled.
#[derive(Default)]
pub struct ForcingChainFinder {
    /// One search per set width, in ascending order, each allocated on first use.
    searches: [Option<Box<dyn DynSearch>>; 4],
    table: CandidateTable,
    /// The unfilled cell count of the loaded board, and the index in `searches` that holds its
    /// graph. The index is `None` if the board has too many candidates.
    loaded: Option<(usize, Option<usize>)>,
}

impl fmt::Debug for ForcingChainFinder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ForcingChainFinder").finish_non_exhaustive()
    }
}

impl ForcingChainFinder {
    /// Must be called before searching a board that is not a successor of the previous one.
    pub fn clear_cache(&mut self) {
        self.loaded = None;
    }

    /// Passes the best chain of `technique` to `visit`. With `find_all`, passes the best chain for
    /// each candidate that can be eliminated.
    pub fn find_chains<G: Geometry>(
        &mut self,
        board: &Board<G>,
        technique: Technique,
        find_all: bool,
        budget: &WorkBudget,
        visit: Visitor<G>,
    ) -> Result<(), Stopped> {
        let methods = match technique {
            Technique::Nishio => vec![ChainMethod::Nishio],
            Technique::CellForcingChain => vec![ChainMethod::Multiple(Some(ChainKind::Cell))],
            Technique::HouseForcingChain => vec![ChainMethod::Multiple(Some(ChainKind::House))],
            Technique::DynamicForcingChain => vec![ChainMethod::Dynamic(0)],
            Technique::NestedForcingChain => {
                (1..=MAX_DYNAMIC_LEVEL).map(ChainMethod::Dynamic).collect()
            }
            _ => unreachable!("the forcing chain technique `{technique}` has no `ChainMethod`"),
        };
        let goal = if find_all { SearchGoal::BestPerCandidate } else { SearchGoal::Best };
        let mut has_found_chain = false;
        for method in methods {
            let request = SearchRequest { method, goal, skips_bivalue_cells: false, budget };
            self.run_search(board, request, &mut |chain| {
                has_found_chain = true;
                visit(&chain)
            })?;
            if has_found_chain {
                break;
            }
        }
        Ok(())
    }

    /// Passes the chain of `method` that the rating scale selects to `visit`, if there is one.
    pub fn find_best_chain<G: Geometry>(
        &mut self,
        board: &Board<G>,
        method: ChainMethod,
        budget: &WorkBudget,
        visit: &mut dyn FnMut(FoundChain) -> Flow,
    ) -> Result<(), Stopped> {
        self.run_search(
            board,
            SearchRequest { method, goal: SearchGoal::Best, skips_bivalue_cells: true, budget },
            visit,
        )
    }

    /// Whether singles, intersections and static chains of at most `max_value` tenths solve
    /// `board`.
    pub fn is_solvable_by_static_chains<G: Geometry>(
        &mut self,
        board: &Board<G>,
        max_value: u8,
    ) -> bool {
        let is_within_value = |link_count: &usize| {
            ChainRank::new(linear::MIXED_BASE_VALUE, 2 * link_count + 2).get_value() <= max_value
        };
        let max_strong_links =
            (1..board.get_unfilled_cells().len()).take_while(is_within_value).count();
        max_strong_links > 0
            && self
                .prepare_search(board)
                .is_some_and(|search| search.is_solvable_by_static_chains(board, max_strong_links))
    }

    /// Whether the candidates of `board` fit in a search. If not, no chain is found.
    pub fn supports_board<G: Geometry>(&mut self, board: &Board<G>) -> bool {
        self.prepare_search(board).is_some()
    }

    fn run_search<G: Geometry>(
        &mut self,
        board: &Board<G>,
        request: SearchRequest,
        visit: &mut dyn FnMut(FoundChain) -> Flow,
    ) -> Result<(), Stopped> {
        self.prepare_search(board).map_or(Ok(()), |search| search.run_search(board, request, visit))
    }

    /// The search that holds the graph of `board`, or `None` if `board` exceeds
    /// [`MAX_CANDIDATE_COUNT`].
    fn prepare_search<G: Geometry>(&mut self, board: &Board<G>) -> Option<&mut Box<dyn DynSearch>> {
        let unfilled_count = board.get_unfilled_cells().len();
        if self
            .loaded
            .is_none_or(|(loaded_unfilled_count, _)| loaded_unfilled_count != unfilled_count)
        {
            self.table.load(board);
            self.loaded = Some((unfilled_count, self.load_table()));
        }
        self.searches[self.loaded?.1?].as_mut()
    }

    /// Moves `table` into the narrowest search with enough capacity, and returns its index.
    fn load_table(&mut self) -> Option<usize> {
        fn get_factory<const W: usize>() -> (usize, fn() -> Box<dyn DynSearch>) {
            (64 * W, || Box::<SizedSearch<W>>::default())
        }
        let factories = [
            get_factory::<4>(),
            get_factory::<8>(),
            get_factory::<16>(),
            get_factory::<{ MAX_CANDIDATE_COUNT / 64 }>(),
        ];
        let search_index =
            factories.iter().position(|&(capacity, _)| self.table.candidates.len() <= capacity)?;
        self.searches[search_index]
            .get_or_insert_with(factories[search_index].1)
            .load(&mut self.table);
        Some(search_index)
    }
}

/// A [`SizedSearch`] with its set width erased.
trait DynSearch: Send + Sync {
    /// Swaps `table` with the graph's own, and rebuilds the graph.
    fn load(&mut self, table: &mut CandidateTable);

    fn is_solvable_by_static_chains(
        &mut self,
        board: &dyn PatternSource,
        max_strong_links: usize,
    ) -> bool;

    fn run_search(
        &mut self,
        board: &dyn PatternSource,
        request: SearchRequest,
        visit: &mut dyn FnMut(FoundChain) -> Flow,
    ) -> Result<(), Stopped>;
}

#[derive(Default)]
struct SizedSearch<const W: usize> {
    graph: ImplicationGraph<W>,
    search: ChainSearch<W>,
}

impl<const W: usize> SizedSearch<W> {
    /// Loads the subgraph with the candidates that `board` still has, and returns them.
    fn load_subgraph(&mut self, board: &dyn PatternSource) -> CandidateSet<W> {
        let mut words = [0; W];
        board.write_candidate_mask(&self.graph.table.candidates, &mut words);
        self.search.subgraph.load(&self.graph, CandidateSet::from_words(words));
        self.search.subgraph.active
    }
}

impl<const W: usize> DynSearch for SizedSearch<W> {
    fn load(&mut self, table: &mut CandidateTable) {
        std::mem::swap(&mut self.graph.table, table);
        self.graph.rebuild();
        self.search.clear_cache();
    }

    fn is_solvable_by_static_chains(
        &mut self,
        board: &dyn PatternSource,
        max_strong_links: usize,
    ) -> bool {
        self.load_subgraph(board);
        self.search.closures.is_solvable_by_static_chains(
            &self.graph,
            &mut self.search.subgraph,
            max_strong_links,
        )
    }

    fn run_search(
        &mut self,
        board: &dyn PatternSource,
        SearchRequest { method, goal, skips_bivalue_cells, budget }: SearchRequest,
        visit: &mut dyn FnMut(FoundChain) -> Flow,
    ) -> Result<(), Stopped> {
        let board_candidates = self.load_subgraph(board);
        let Self { graph, search } = self;
        let candidates = &graph.table.candidates;
        let context = SearchContext { graph, board, board_candidates, skips_bivalue_cells, budget };
        search.find_chains(context, method, goal)?;
        let _: Flow = search.chains.iter().try_for_each(|chain| {
            let place = chain.placed.map(|id| candidates[id]);
            let removed = chain.removed.iter().filter(|_| place.is_none());
            visit(FoundChain {
                value: chain.rank.get_value(),
                effect: Effect {
                    placement: place,
                    removals: removed.map(|id| candidates[id]).collect(),
                },
                build_step: &|| proof::build_step(context, search, method, chain),
            })
        });
        Ok(())
    }
}
