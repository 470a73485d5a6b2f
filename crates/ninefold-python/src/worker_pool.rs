//! A scoped worker pool with dynamic scheduling: each thread takes chunks of rows from a shared
//! queue, and adapts the chunk size to the measured cost of a row.
//!
//! The threads are joined before the call returns. A persistent pool would start faster, but the
//! child of a `fork`, as in `multiprocessing`, would deadlock on threads that it did not inherit.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use crate::interrupt;

/// Chunks grow until they take this long, which bounds the load imbalance at the end of a batch.
const TARGET_CHUNK_DURATION: Duration = Duration::from_millis(4);

/// The puzzles and results of this many rows fit in the CPU cache.
const MAX_CHUNK_SIZE: usize = 2048;

/// The number of rows that are timed first under [`CostClass::Cheap`].
const PROBE_CHUNK_SIZE: usize = 256;

/// The minimum work that amortizes spawning a thread.
const MIN_WORK_PER_THREAD: Duration = Duration::from_micros(100);

/// The expected cost of a row.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum CostClass {
    /// Typically under a microsecond, so the first rows are timed to choose the thread count.
    Cheap,
    /// Unbounded.
    Expensive,
}

/// A range of rows, and their bytes in the output array. `output` is empty if there is no array.
pub struct RowChunk<'a> {
    pub rows: Range<usize>,
    pub output: &'a mut [u8],
}

impl RowChunk<'_> {
    /// Removes and returns up to `row_count` leading rows.
    fn split_off(&mut self, row_count: usize) -> Option<Self> {
        let bytes_per_row = self.output.len().checked_div(self.rows.len())?;
        let rows = self.rows.start..self.rows.start + row_count.min(self.rows.len());
        self.rows.start = rows.end;
        Some(Self { output: self.output.split_off_mut(..rows.len() * bytes_per_row)?, rows })
    }
}

/// Applies `process_chunk` to each chunk of `remaining`, and returns the results in row order.
/// After an interrupt, some results are missing.
pub fn map_chunks<'a, R: Send>(
    mut remaining: RowChunk<'a>,
    max_thread_count: usize,
    cost_class: CostClass,
    process_chunk: &(dyn Fn(RowChunk<'a>) -> R + Sync),
) -> Vec<R> {
    let mut thread_count = max_thread_count.min(remaining.rows.len());
    let (mut results, mut chunk_size) = (Vec::new(), 1);
    if cost_class == CostClass::Cheap
        && let Some(chunk) = remaining.split_off(PROBE_CHUNK_SIZE)
    {
        let start = Instant::now();
        results.push(process_chunk(chunk));
        chunk_size = compute_next_chunk_size(PROBE_CHUNK_SIZE, start.elapsed());
        let remaining_work =
            start.elapsed().mul_f64(remaining.rows.len() as f64 / PROBE_CHUNK_SIZE as f64);
        thread_count =
            thread_count.min(1 + remaining_work.div_duration_f64(MIN_WORK_PER_THREAD) as usize);
    }
    let pool = WorkerPool { remaining: Mutex::new(remaining), thread_count, process_chunk };
    results.extend(pool.run_workers(chunk_size));
    results
}

fn compute_next_chunk_size(chunk_size: usize, elapsed: Duration) -> usize {
    let target_size = TARGET_CHUNK_DURATION.div_duration_f64(elapsed) * chunk_size as f64;
    (target_size as usize).clamp(1, MAX_CHUNK_SIZE.min(chunk_size * 8))
}

struct WorkerPool<'a, 'f, R> {
    remaining: Mutex<RowChunk<'a>>,
    /// Includes the calling thread.
    thread_count: usize,
    process_chunk: &'f (dyn Fn(RowChunk<'a>) -> R + Sync),
}

impl<'a, R: Send> WorkerPool<'a, '_, R> {
    fn run_workers(&self, chunk_size: usize) -> Vec<R> {
        let cancellation_flag = Arc::new(AtomicBool::new(false));
        let (sender, receiver) = mpsc::channel();
        let mut results = thread::scope(|scope| {
            for _ in 1..self.thread_count {
                let (sender, cancellation_flag) = (sender.clone(), cancellation_flag.clone());
                // If spawning fails, the running threads process all the chunks.
                _ = thread::Builder::new().spawn_scoped(scope, move || {
                    interrupt::set_cancellation_flag(cancellation_flag);
                    _ = sender.send(self.drain_queue(chunk_size));
                });
            }
            drop(sender);
            let mut results = self.drain_queue(chunk_size);
            loop {
                cancellation_flag.store(interrupt::is_interrupted(), Relaxed);
                match receiver.recv_timeout(interrupt::SIGNAL_POLL_INTERVAL) {
                    Ok(worker_results) => results.extend(worker_results),
                    Err(RecvTimeoutError::Timeout) => {}
                    Err(RecvTimeoutError::Disconnected) => return results,
                }
            }
        });
        results.sort_unstable_by_key(|&(first_row, _)| first_row);
        results.into_iter().map(|(_, result)| result).collect()
    }

    /// Returns the first row and the result of each chunk that this thread processed.
    fn drain_queue(&self, mut chunk_size: usize) -> Vec<(usize, R)> {
        let mut results = Vec::new();
        while !interrupt::is_interrupted()
            && let Some(chunk) = self.take_chunk(chunk_size)
        {
            let (rows, start) = (chunk.rows.clone(), Instant::now());
            results.push((rows.start, (self.process_chunk)(chunk)));
            chunk_size = compute_next_chunk_size(rows.len(), start.elapsed());
        }
        results
    }

    fn take_chunk(&self, chunk_size: usize) -> Option<RowChunk<'a>> {
        let mut remaining = self.remaining.lock().ok()?;
        let rows_per_thread = remaining.rows.len().div_ceil(self.thread_count.max(1));
        remaining.split_off(chunk_size.min(rows_per_thread))
    }
}
