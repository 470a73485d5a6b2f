use super::implication_graph::{CandidateSet, ImplicationGraph};
use super::patterns::PatternSource;
use crate::logic::work_budget::WorkBudget;
use crate::stop::Stopped;

/// The inputs that are the same at every nesting depth of a search.
#[derive(Clone, Copy)]
pub struct SearchContext<'a, const W: usize> {
    pub graph: &'a ImplicationGraph<W>,
    pub board: &'a dyn PatternSource,
    /// The candidates of `graph` that `board` still has.
    pub board_candidates: CandidateSet<W>,
    /// Whether `ChainMethod::Multiple` skips the case splits that start at a bivalue cell, as the
    /// rating scale requires.
    pub skips_bivalue_cells: bool,
    pub budget: &'a WorkBudget,
}

impl<const W: usize> SearchContext<'_, W> {
    /// Charges `budget` for `pass_count` passes over one set per candidate.
    pub fn consume_passes(self, pass_count: usize) -> Result<(), Stopped> {
        self.budget.consume_budget(pass_count * self.graph.len() * W)
    }
}
