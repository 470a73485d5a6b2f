//! The parameters of a round, adapted to the puzzles that the run has processed so far. They depend
//! on counts alone, so the order of a run is the same on every CPU.

use super::branch_rules::BranchRule;
use super::layout::LANE_COUNT;
use super::{BatchSearch, SolutionSink};
use crate::grid::Shape;
use crate::search::Stats;

/// The mean number of failures from which puzzles count as hard.
const HARD_FAILURE_COUNT: u64 = 8;

/// The number of guesses that a run makes before its share of failures counts.
const WARM_UP_GUESS_COUNT: u64 = 32;

#[derive(Clone, Copy)]
pub struct Strategy {
    pub rule: BranchRule,
    pub sweep_count: usize,
    /// A node is stalled if the last sweep changed at most this many of its rows. Above 0 it may
    /// be short of the fixed point, so the search leaves the canonical order.
    pub max_changed_rows: u16,
    /// The number of stalled nodes from which they branch in their lanes, not through the queue.
    pub min_in_lane_count: u32,
}

impl Strategy {
    /// `stats` covers the `started_count` puzzles of `search` that have been started.
    #[inline(always)]
    pub fn select_for_round(
        search: &BatchSearch<'_>,
        shape: Shape,
        stats: Stats,
        started_count: usize,
        active_mask: u32,
    ) -> Self {
        // Proving uniqueness fails once per guess. With many solutions few guesses fail,
        // whatever the rule, so the cheaper rule is better.
        let has_many_failures = 3 * stats.backtracks + WARM_UP_GUESS_COUNT >= stats.guesses;
        let needs_canonical_order = matches!(search.sink, SolutionSink::StoreFirst(_));
        let rule = if has_many_failures || needs_canonical_order {
            BranchRule::PeerScore
        } else {
            BranchRule::Mrv
        };

        let is_hard =
            has_many_failures && stats.backtracks >= HARD_FAILURE_COUNT * started_count as u64;
        let max_changed_rows = match search.limits.allows_reordering {
            // With half of the lanes idle, speculation is free, unless it is the only guessing.
            true if active_mask.count_ones() as usize <= LANE_COUNT / 2 && stats.backtracks > 0 => {
                u16::MAX
            }
            // Deep in a hard puzzle, a sweep that changes little is usually the last that does.
            true if is_hard => 2,
            _ => 0,
        };

        // The fixed cost of a round is about one sweep, and a 9x9 node needs three or four.
        let is_round_long =
            shape == Shape::CLASSIC && rule == BranchRule::PeerScore && max_changed_rows == 0;
        // The queue amortizes its copies only if selection is costly, and other nodes can fill the
        // lanes.
        let uses_queue = rule == BranchRule::PeerScore && active_mask == u32::MAX;
        Self {
            rule,
            sweep_count: if is_round_long { 3 } else { 2 },
            max_changed_rows,
            min_in_lane_count: if uses_queue { 20 } else { 1 },
        }
    }
}
