//! The pipeline of a command that builds one document from all its input.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use anyhow::ensure;

use super::reorder_buffer::{BatchOutput, ReorderBuffer};
use super::{BatchWriter, Pipeline, Progress, Source, SourceQueue, WorkerPool};
use crate::exit::Exit;

/// Levels and paths vary much in cost, so large batches would leave threads idle.
const MAX_BATCH_SIZE: usize = 64;

impl<S: Source> Pipeline<S> {
    /// Like [`run_workers`](Self::run_workers), but each worker returns parts, which
    /// `build_document` receives in input order. All are held in memory, so more than
    /// `max_item_count` items are an error.
    pub fn collect_document<T: Send, W>(
        self,
        max_item_count: usize,
        create_worker: impl Fn() -> W + Sync,
        build_document: impl FnOnce(Vec<T>) -> anyhow::Result<Vec<u8>>,
    ) -> anyhow::Result<Exit>
    where
        W: FnMut(&S::Item, &mut BatchWriter<'_>) -> Option<T>,
    {
        let reorder_buffer =
            ReorderBuffer::new(self.output, Progress::new(|| self.source.create_counter()));
        let parts = Mutex::new(BTreeMap::new());
        let create_worker = || {
            let (mut worker, parts) = (create_worker(), &parts);
            move |items: &[S::Item], writer: &mut BatchWriter<'_>| {
                let new_parts = (writer.get_first_item_index()..)
                    .zip(items)
                    .filter_map(|(index, item)| Some((index, worker(item, writer)?)));
                let new_parts: Vec<_> = new_parts.collect();
                parts.lock().unwrap_or_else(PoisonError::into_inner).extend(new_parts);
            }
        };
        let pool = WorkerPool {
            queue: SourceQueue::new(self.source, max_item_count as u64),
            reorder_buffer: &reorder_buffer,
            thread_count: self.thread_count,
            max_batch_size: MAX_BATCH_SIZE,
            create_worker,
        };
        let SourceQueue { batch_count, item_count, .. } = pool.run_to_end();
        reorder_buffer.progress.clear_bar();
        ensure!(
            item_count <= max_item_count as u64,
            "one document holds at most {max_item_count} puzzles"
        );
        let parts = parts.into_inner().unwrap_or_else(PoisonError::into_inner);
        let bytes = build_document(parts.into_values().collect())?;
        reorder_buffer
            .submit_batch(batch_count, &mut BatchOutput { bytes, ..BatchOutput::default() });
        reorder_buffer.finish_output()
    }
}
