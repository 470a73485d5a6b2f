//! The reorder buffer: batches complete in any order, and are written in order of their index.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::mem;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use super::output::remove_temporary_files;
use super::{Output, Progress};
use crate::exit::Exit;

/// Backpressure: behind a slow batch, workers block once this many bytes are pending.
const MAX_PENDING_BYTES: usize = 16 << 20;

/// The buffered results of one batch.
#[derive(Default)]
pub struct BatchOutput {
    pub bytes: Vec<u8>,
    pub diagnostics: Vec<u8>,
    pub exit: Exit,
    /// Whether an input could not be read, so that the output lacks its results.
    pub is_incomplete: bool,
}

impl BatchOutput {
    fn get_memory_size(&self) -> usize {
        self.bytes.capacity() + self.diagnostics.capacity() + size_of::<Self>()
    }
}

pub struct ReorderBuffer {
    state: Mutex<State>,
    /// Used only for batch `next_index`. It has its own lock, so that a slow write delays no
    /// submission.
    sink: Mutex<Sink>,
    next_index_changed: Condvar,
    pub progress: Progress,
}

#[derive(Default)]
struct State {
    next_index: u64,
    pending: BTreeMap<u64, BatchOutput>,
    pending_bytes: usize,
}

/// The output, and a summary of the batches that were written to it.
struct Sink {
    output: Output,
    exit: Exit,
    is_incomplete: bool,
    has_written: bool,
}

impl ReorderBuffer {
    pub fn new(output: Output, progress: Progress) -> Self {
        let sink = Sink { output, exit: Exit::default(), is_incomplete: false, has_written: false };
        let (state, next_index_changed) = Default::default();
        Self { state, sink: Mutex::new(sink), next_index_changed, progress }
    }

    /// Blocks until `batch_index` is next, then writes and empties `batch_output`. The batch stays
    /// open.
    pub fn write_partial_batch(&self, batch_index: u64, batch_output: &mut BatchOutput) {
        drop(self.lock_when(|state| state.next_index == batch_index));
        self.write_batch(batch_output);
    }

    /// Completes batch `batch_index`, and leaves `batch_output` empty.
    pub fn submit_batch(&self, batch_index: u64, batch_output: &mut BatchOutput) {
        let mut state = self.lock_when(|state| {
            state.next_index == batch_index || state.pending_bytes < MAX_PENDING_BYTES
        });
        if state.next_index != batch_index {
            let length = batch_output.bytes.len();
            state.pending_bytes += batch_output.get_memory_size();
            state.pending.insert(batch_index, mem::take(batch_output));
            drop(state);
            return batch_output.bytes.reserve(length);
        }
        drop(state);
        self.write_batch(batch_output);
        while let Some(mut next) = self.advance_to_next_batch() {
            self.write_batch(&mut next);
        }
    }

    /// Increments `next_index`, and returns that batch if it is pending.
    fn advance_to_next_batch(&self) -> Option<BatchOutput> {
        let state = &mut *self.lock_when(|_| true);
        state.next_index += 1;
        self.next_index_changed.notify_all();
        let next = state.pending.remove(&state.next_index)?;
        state.pending_bytes -= next.get_memory_size();
        Some(next)
    }

    /// Commits or discards the output, and returns the highest exit code of any batch.
    pub fn finish_output(self) -> anyhow::Result<Exit> {
        self.progress.clear_bar();
        let sink = self.sink.into_inner().unwrap_or_else(PoisonError::into_inner);
        // For example, the input is empty because an earlier command of a shell pipeline failed.
        let has_only_errors = sink.exit == Exit::Failed && !sink.has_written;
        if has_only_errors || sink.is_incomplete {
            sink.output.discard_output();
        } else {
            sink.output.commit_output(sink.exit)?;
        }
        Ok(sink.exit)
    }

    /// Exits the process with `error`, and leaves any target file unchanged.
    pub fn abort_run(&self, error: &anyhow::Error) -> ! {
        // Other threads may be searching or blocked on input, and hold no state that must be saved.
        self.progress.clear_bar();
        remove_temporary_files();
        std::process::exit(Exit::report_error(error) as i32)
    }

    fn lock_when(&self, predicate: impl Fn(&State) -> bool) -> MutexGuard<'_, State> {
        let state = self
            .state
            .lock()
            .and_then(|state| self.next_index_changed.wait_while(state, |state| !predicate(state)));
        state.unwrap_or_else(PoisonError::into_inner)
    }

    fn write_batch(&self, batch_output: &mut BatchOutput) {
        let sink = &mut *self.sink.lock().unwrap_or_else(PoisonError::into_inner);
        let writes_to_terminal = sink.output.is_terminal() && !batch_output.bytes.is_empty()
            || !batch_output.diagnostics.is_empty();
        let result = self.progress.suspend_bar(writes_to_terminal, || {
            _ = io::stderr().write_all(&batch_output.diagnostics);
            sink.output.write_bytes(&batch_output.bytes)
        });
        sink.exit = sink.exit.max(batch_output.exit);
        sink.is_incomplete |= batch_output.is_incomplete;
        sink.has_written |= !batch_output.bytes.is_empty();
        batch_output.bytes.clear();
        batch_output.diagnostics.clear();
        if let Err(error) = result {
            self.abort_run(&error);
        }
    }
}
