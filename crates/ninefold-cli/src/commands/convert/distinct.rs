//! `--distinct`: deduplication by equivalence class.

use std::borrow::Cow;
use std::collections::HashSet;
use std::sync::{Mutex, PoisonError};

use ninefold::Position;
use ninefold::generate::{Fingerprint, FingerprintError, compute_fingerprint};

use crate::exit::print_diagnostic;
use crate::pipeline::BatchWriter;

/// The fingerprints of all puzzles so far, shared by all threads.
#[derive(Default)]
pub struct FingerprintSet(Mutex<State>);

#[derive(Default)]
struct State {
    fingerprints: HashSet<Fingerprint>,
    puzzle_count: usize,
}

impl FingerprintSet {
    /// Inserts `puzzles`, and returns whether each is the first of its equivalence class. Blocks until
    /// all earlier batches are written, so that the result does not depend on the thread count.
    pub fn insert_puzzles<'a>(
        &self,
        puzzles: impl Iterator<Item = Cow<'a, Position>>,
        writer: &mut BatchWriter<'_>,
    ) -> Vec<Result<bool, FingerprintError>> {
        let results: Vec<_> = puzzles.map(|puzzle| compute_fingerprint(&puzzle)).collect();
        writer.flush_in_order();
        let state = &mut *self.0.lock().unwrap_or_else(PoisonError::into_inner);
        state.puzzle_count += results.len();
        results.into_iter().map(|result| Ok(state.fingerprints.insert(result?))).collect()
    }

    /// Prints the number of distinct puzzles to standard error.
    pub fn print_summary(self) {
        let State { fingerprints, puzzle_count } =
            self.0.into_inner().unwrap_or_else(PoisonError::into_inner);
        print_diagnostic(format_args!("{} of {puzzle_count} distinct", fingerprints.len()));
    }
}
