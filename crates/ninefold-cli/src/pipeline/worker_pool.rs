//! Worker threads with adaptive batch sizes.
//!
//! Each thread scales its batch size towards [`Source::TARGET_BATCH_DURATION`], so that fast
//! puzzles are processed by the thousand and slow ones singly.

use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, Scope};
use std::time::Instant;

use super::{BatchWriter, ReorderBuffer, Source};

/// The read-ahead that lets other threads continue while one is slow to parse its block.
const MAX_BLOCKS_PER_THREAD: usize = 2;

/// A source, and the numbers of batches and items that were taken from it.
pub struct SourceQueue<S> {
    source: S,
    pub batch_count: u64,
    pub item_count: u64,
    max_item_count: u64,
}

impl<S> SourceQueue<S> {
    /// The queue ends early once `item_count` exceeds `max_item_count`.
    pub fn new(source: S, max_item_count: u64) -> Mutex<Self> {
        Mutex::new(Self { source, batch_count: 0, item_count: 0, max_item_count })
    }
}

/// The position of a batch in the input.
pub struct BatchHeader {
    pub batch_index: u64,
    pub first_item_index: u64,
    pub source_name: anyhow::Result<Arc<str>>,
}

pub struct WorkerPool<'a, S, H> {
    pub queue: Mutex<SourceQueue<S>>,
    pub reorder_buffer: &'a ReorderBuffer,
    pub thread_count: usize,
    pub max_batch_size: usize,
    pub create_worker: H,
}

impl<S: Source, W: FnMut(&[S::Item], &mut BatchWriter<'_>), H: Fn() -> W + Sync>
    WorkerPool<'_, S, H>
{
    /// Processes batches until the source ends, and returns its queue.
    pub fn run_to_end(self) -> SourceQueue<S> {
        thread::scope(|scope| self.run_worker(scope, self.thread_count));
        self.queue.into_inner().unwrap_or_else(PoisonError::into_inner)
    }

    /// Each thread spawns the next only after it has taken a batch, so a small input starts fewer
    /// than `thread_count` threads.
    fn run_worker<'scope>(&'scope self, scope: &'scope Scope<'scope, '_>, thread_count: usize) {
        let (mut worker, mut batch, mut batch_size) = (None, Vec::new(), 1);
        let mut writer = BatchWriter::new(self.reorder_buffer);
        while let Some(header) = self.take_batch(&mut batch, batch_size) {
            let worker = worker.get_or_insert_with(|| {
                if thread_count > 1 {
                    // If spawning fails, the running threads process all batches.
                    _ = thread::Builder::new()
                        .spawn_scoped(scope, move || self.run_worker(scope, thread_count - 1));
                }
                (self.create_worker)()
            });
            let start_time = Instant::now();
            if writer.begin_batch(header) {
                worker(&batch, &mut writer);
            }
            let target_size = S::TARGET_BATCH_DURATION.div_duration_f64(start_time.elapsed())
                * batch.len() as f64;
            batch_size = (target_size as usize).min(batch_size * 8).clamp(1, self.max_batch_size);
            writer.end_batch(batch.len());
        }
    }

    fn take_batch(&self, batch: &mut Vec<S::Item>, batch_size: usize) -> Option<BatchHeader> {
        batch.clear();
        let mut queue = self.queue.lock().ok()?;
        let max_block_count = self.thread_count.saturating_mul(MAX_BLOCKS_PER_THREAD);
        while self.thread_count > 1
            && let Some(block) = queue.source.reserve_block(batch_size, max_block_count)
        {
            drop(queue);
            // The block allocates the next batch, and can reuse this memory while it is in cache.
            batch.shrink_to_fit();
            block.parse_lines();
            queue = self.queue.lock().ok()?;
        }
        if queue.item_count > queue.max_item_count {
            return None;
        }
        let source_name = queue.source.fill_batch(batch, batch_size)?;
        let (batch_index, first_item_index) = (queue.batch_count, queue.item_count);
        queue.batch_count += 1;
        queue.item_count += batch.len() as u64;
        Some(BatchHeader { batch_index, first_item_index, source_name })
    }
}
