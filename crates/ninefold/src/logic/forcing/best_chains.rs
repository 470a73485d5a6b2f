//! The incumbent solutions of the branch-and-bound search.

use super::implication_graph::{CandidateSet, reset_vec};
use super::rank::ChainRank;

/// Selects the chains that a search returns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum SearchGoal {
    /// The chain of lowest rank.
    #[default]
    Best,
    /// For each candidate, the chain of lowest rank that eliminates it.
    BestPerCandidate,
}

/// The best chains so far, whose ranks are the upper bounds for pruning.
///
/// Ranks include the discovery order, so the result is independent of the insertion order.
pub struct BestChains<T, const W: usize> {
    /// Candidate `id` uses `slots[id & slot_mask]`: one shared slot for `SearchGoal::Best`, and
    /// otherwise one slot per candidate.
    slot_mask: usize,
    /// The best rank so far, and the index of its chain in `entries`.
    slots: Vec<(ChainRank, usize)>,
    /// Every chain that was best for some slot when inserted, with its rank and eliminations.
    entries: Vec<(ChainRank, CandidateSet<W>, T)>,
}

impl<T, const W: usize> Default for BestChains<T, W> {
    fn default() -> Self {
        Self { slot_mask: 0, slots: Vec::new(), entries: Vec::new() }
    }
}

impl<T, const W: usize> BestChains<T, W> {
    pub fn reset(&mut self, goal: SearchGoal, candidate_count: usize) {
        self.slot_mask = if goal == SearchGoal::BestPerCandidate { usize::MAX } else { 0 };
        reset_vec(&mut self.slots, (candidate_count & self.slot_mask) + 1, (ChainRank::MAX, 0));
        self.entries.clear();
    }

    /// A chain improves the result for candidate `id` only if its rank is below this.
    #[inline]
    pub fn get_upper_bound(&self, id: usize) -> ChainRank {
        self.slots[id & self.slot_mask].0
    }

    /// A chain improves the result for some of `ids` only if its rank is below this.
    #[inline]
    pub fn get_max_upper_bound(&self, ids: CandidateSet<W>) -> ChainRank {
        if self.slot_mask == 0 {
            return self.get_upper_bound(0);
        }
        ids.iter().map(|id| self.get_upper_bound(id)).max().unwrap_or(ChainRank::MIN)
    }

    /// Calls `build_chain` and stores the result if `rank` is the best so far for any of `removed`.
    #[inline]
    pub fn insert_if_better(
        &mut self,
        rank: ChainRank,
        removed: CandidateSet<W>,
        build_chain: impl FnOnce() -> T,
    ) {
        let mut is_improvement = false;
        for id in removed {
            let slot = &mut self.slots[id & self.slot_mask];
            if rank < slot.0 {
                (*slot, is_improvement) = ((rank, self.entries.len()), true);
            }
        }
        if is_improvement {
            self.entries.push((rank, removed, build_chain()));
        }
    }

    /// Removes and yields the best chains, each with the eliminations for which it is best.
    pub fn drain_best(&mut self) -> impl Iterator<Item = (ChainRank, CandidateSet<W>, T)> {
        let (slots, slot_mask) = (&self.slots, self.slot_mask);
        self.entries.drain(..).enumerate().filter_map(move |(index, (rank, removed, chain))| {
            let is_best_for = |&id: &usize| slots[id & slot_mask].1 == index;
            let best_for: CandidateSet<W> = removed.iter().filter(is_best_for).collect();
            (!best_for.is_empty()).then_some((rank, best_for, chain))
        })
    }
}
