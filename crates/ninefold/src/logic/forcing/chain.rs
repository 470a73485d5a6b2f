//! The results of a search: chains, and the lemmas that summarize nested ones.

use super::chain_method::ChainMethod;
use super::implication_graph::CandidateSet;
use super::rank::{ChainKind, ChainRank};

/// A chain that a search has selected.
#[derive(Clone, Copy, Default)]
pub struct Chain<const W: usize> {
    pub rank: ChainRank,
    /// Its eliminations, except those of a chain with a lower rank.
    pub removed: CandidateSet<W>,
    pub placed: Option<usize>,
    /// The members of the constraints that force its on nodes. The chain depends on the absence of
    /// those that are inactive.
    pub support: CandidateSet<W>,
    /// A hash of its nodes, so that a nested chain used by several branches is counted once.
    pub fingerprint: u64,
    /// Identifies its trails. `None` for a linear chain, which has no trail.
    pub inference: Option<Inference>,
}

/// The assumptions and conclusion of a branching chain: enough to extract its proof from the
/// trails.
#[derive(Clone, Copy, Debug)]
pub struct Inference {
    pub kind: ChainKind,
    /// A constraint id for `ChainKind::Cell` and `ChainKind::House`, and otherwise the assumed
    /// candidate.
    pub subject: usize,
    /// The candidate that is proved to have the value `is_on`.
    pub conclusion: usize,
    pub is_on: bool,
}

/// A pattern or nested chain that is used as one link of a dynamic chain.
#[derive(Clone, Copy, Default)]
pub struct Lemma<const W: usize> {
    /// The method that found it, or `None` for a pattern.
    pub method: Option<ChainMethod>,
    /// The active candidates when it was found.
    pub active: CandidateSet<W>,
    pub removed: CandidateSet<W>,
    /// As [`Chain::support`].
    pub support: CandidateSet<W>,
    /// Its antecedents: the members of `support` that the trail had assigned off.
    pub parents: CandidateSet<W>,
    /// Zero for a pattern.
    pub complexity: u32,
    pub fingerprint: u64,
}
