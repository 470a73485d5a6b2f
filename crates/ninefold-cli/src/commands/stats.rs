//! The summary that `--stats` prints.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};
use std::time::Instant;

use ninefold::search::Stats;
use ninefold::status::Status;

use crate::exit::print_diagnostic;

/// The status counts and search statistics of a run, accumulated from all threads.
pub struct StatsSummary {
    start_time: Instant,
    /// The counts are keyed by the name of the status, so that they print in alphabetical order.
    totals: Mutex<(BTreeMap<&'static str, u64>, Stats)>,
}

impl StatsSummary {
    pub fn new() -> Self {
        Self { start_time: Instant::now(), totals: Mutex::default() }
    }

    /// Adds a batch of `record_count` records. `statuses` has one item per readable record.
    pub fn add_batch(
        &self,
        record_count: usize,
        statuses: impl ExactSizeIterator<Item = Status>,
        stats: Stats,
    ) {
        let (counts, total_stats) =
            &mut *self.totals.lock().unwrap_or_else(PoisonError::into_inner);
        let unreadable = std::iter::repeat_n(Status::Unreadable, record_count - statuses.len());
        statuses
            .chain(unreadable)
            .for_each(|status| *counts.entry(status.as_str()).or_default() += 1);
        *total_stats += stats;
    }

    pub fn print_summary(self) {
        let seconds = self.start_time.elapsed().as_secs_f64();
        let (counts, stats) = self.totals.into_inner().unwrap_or_else(PoisonError::into_inner);
        let puzzle_count: u64 = counts.values().sum();
        let statuses: Vec<String> =
            counts.iter().map(|(status, count)| format!("{count} {status}")).collect();
        print_diagnostic(format_args!("puzzles: {puzzle_count} ({})", statuses.join(", ")));
        print_diagnostic(format_args!(
            "seconds: {seconds:.6} ({:.0} puzzles a second)",
            puzzle_count as f64 / seconds
        ));
        if stats.revisions > 0 {
            print_diagnostic(format_args!("revisions: {}", stats.revisions));
        }
        print_diagnostic(format_args!(
            "guesses: {}\nbacktracks: {}",
            stats.guesses, stats.backtracks
        ));
    }
}
