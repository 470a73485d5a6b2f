//! The batch pipeline of every command: parallel workers, output in input order, bounded memory.
//!
//! Each thread of the [`WorkerPool`] takes the next batch from the [`Source`], writes its results
//! to a [`BatchWriter`], and submits them to the [`ReorderBuffer`], which writes batches in input
//! order.

mod batch_writer;
mod collect;
mod file_reader;
mod inputs;
mod json_object;
mod output;
#[cfg(target_os = "linux")]
mod pipe_capacity;
mod progress;
mod reorder_buffer;
mod worker_pool;

use std::sync::Arc;
use std::time::Duration;

use ninefold::format::{Block, Options};

pub use self::batch_writer::BatchWriter;
pub use self::inputs::Inputs;
pub use self::json_object::JsonObject;
pub use self::output::{FileType, Output, get_extension, is_input_file};
use self::progress::Progress;
use self::reorder_buffer::ReorderBuffer;
use self::worker_pool::{SourceQueue, WorkerPool};
use crate::exit::Exit;
use crate::options::{BatchArgs, InputArgs, WorkArgs};

/// Keeps a batch and its output within the private cache of a core.
const MAX_BATCH_SIZE: usize = 2048;

/// Counts all items of a [`Source`] for the progress bar, on another thread. `None` if that is
/// impossible.
pub type ItemCounter = Box<dyn FnOnce() -> Option<u64> + Send>;

/// A producer of work items.
pub trait Source: Send {
    /// One work item.
    type Item;

    /// The time that a batch should take. A longer one delays the first output.
    const TARGET_BATCH_DURATION: Duration = Duration::from_millis(4);

    /// Appends up to `limit` items to `batch`, and returns the name of their input, or `None` at
    /// the end. An error is reported in input order, and this is then called again.
    fn fill_batch(
        &mut self,
        batch: &mut Vec<Self::Item>,
        limit: usize,
    ) -> Option<anyhow::Result<Arc<str>>>;

    /// Reserves input that the caller parses without the source's lock, for a later `fill_batch`.
    /// See [`Reader::reserve_block`](ninefold::format::Reader::reserve_block).
    fn reserve_block(&mut self, _max_item_count: usize, _max_block_count: usize) -> Option<Block> {
        None
    }

    /// Returns a function that counts all items without consuming them.
    fn create_counter(&self) -> ItemCounter;
}

/// A source, an output, and the number of worker threads.
pub struct Pipeline<S> {
    pub source: S,
    pub output: Output,
    pub thread_count: usize,
}

impl Pipeline<Inputs> {
    /// Opens the inputs and the text output that `args` names.
    pub fn open(args: &BatchArgs) -> anyhow::Result<Self> {
        Self::with_read_options(args, args.input.to_read_options())
    }

    /// Like [`open`](Self::open), for a command that needs more of a record than its puzzle.
    pub fn with_read_options(args: &BatchArgs, read_options: Options) -> anyhow::Result<Self> {
        let output = Output::open(args.output.output.as_deref(), FileType::Text)?;
        Self::from_parts(&args.input, read_options, output, &args.work)
    }

    pub fn from_parts(
        input: &InputArgs,
        read_options: Options,
        mut output: Output,
        work: &WorkArgs,
    ) -> anyhow::Result<Self> {
        output.protect_inputs(&input.inputs, read_options)?;
        let mut source = Inputs::new(&input.inputs, read_options);
        // Querying the core count and spawning a thread would add a fifth to the time of one
        // puzzle.
        let thread_count = if source.is_rereadable() && source.has_single_record() {
            1
        } else {
            work.get_thread_count()
        };
        Ok(Self { source, output, thread_count })
    }

    /// Whether the output is a terminal and the input is a single puzzle.
    pub fn should_draw_picture(&mut self) -> bool {
        self.output.is_terminal() && self.source.has_single_record()
    }
}

impl<S: Source> Pipeline<S> {
    /// Runs one worker from `create_worker` per thread until the source ends, then commits the
    /// output.
    pub fn run_workers<W>(self, create_worker: impl Fn() -> W + Sync) -> anyhow::Result<Exit>
    where
        W: FnMut(&[S::Item], &mut BatchWriter<'_>),
    {
        self.run_workers_with_batch_size(MAX_BATCH_SIZE, create_worker)
    }

    /// Like [`run_workers`](Self::run_workers), with a lower `max_batch_size` for items whose cost
    /// varies widely.
    pub fn run_workers_with_batch_size<W>(
        self,
        max_batch_size: usize,
        create_worker: impl Fn() -> W + Sync,
    ) -> anyhow::Result<Exit>
    where
        W: FnMut(&[S::Item], &mut BatchWriter<'_>),
    {
        let reorder_buffer =
            ReorderBuffer::new(self.output, Progress::new(|| self.source.create_counter()));
        let pool = WorkerPool {
            queue: SourceQueue::new(self.source, u64::MAX),
            reorder_buffer: &reorder_buffer,
            thread_count: self.thread_count,
            max_batch_size,
            create_worker,
        };
        pool.run_to_end();
        reorder_buffer.finish_output()
    }
}
