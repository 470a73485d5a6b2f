//! Runs a command on one puzzle or a batch.

use ninefold::Shape;
use pyo3::prelude::*;
use pyo3::types::PyList;

use crate::interrupt;
use crate::marshal::{ArrayEncoder, Batch, OutputArray, Puzzle, PuzzleInput, RowReader};
use crate::options::Options;
use crate::result_writer::{BatchColumns, ChunkResults, ResultWriter, StatusRuns};
use crate::worker_pool::{self, CostClass, RowChunk};

/// The type of a command's results. It selects their container when the input is an array.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum OutputKind {
    /// An array with the dimensions and dtype of the input.
    Grids,
    /// An `int64` array.
    Counts,
    /// A list.
    Objects,
}

/// A command with its options, which can run on any thread.
pub struct Job<'a> {
    pub options: Options,
    pub output_kind: OutputKind,
    /// Applies to grids up to 9x9. Larger ones are always [`CostClass::Expensive`].
    pub cost_class: CostClass,
    pub handler: &'a ChunkHandler<'a>,
}

/// Pushes one result for each puzzle to the writer, in order.
pub type ChunkHandler<'a> = dyn Fn(&[Puzzle], &mut ResultWriter<'_>) + Sync + 'a;

impl<'a> Job<'a> {
    /// Creates a job with [`OutputKind::Objects`].
    pub fn new(options: Options, cost_class: CostClass, handler: &'a ChunkHandler<'a>) -> Self {
        Self { options, output_kind: OutputKind::Objects, cost_class, handler }
    }

    /// Returns the result of one puzzle, or the [`BatchColumns`] of a batch.
    pub fn run_on_object<'py>(&self, puzzles: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        let input = PuzzleInput::from_object(puzzles, self.options.read_options)?;
        self.run_on_input(puzzles.py(), input)
    }

    pub fn run_on_input<'py>(
        &self,
        py: Python<'py>,
        input: PuzzleInput<'py>,
    ) -> PyResult<Bound<'py, PyAny>> {
        match input {
            PuzzleInput::Single(puzzle) => {
                self.run_on_puzzle(py, puzzle.map_err(|error| error.into_exception(py))?)
            }
            PuzzleInput::Batch(batch) => {
                Ok(Bound::new(py, self.run_on_batch(py, &batch)?)?.into_any())
            }
        }
    }

    fn run_on_puzzle<'py>(&self, py: Python<'py>, puzzle: Puzzle) -> PyResult<Bound<'py, PyAny>> {
        let task = || self.process_chunk(&mut [puzzle], ResultWriter::default());
        interrupt::run_without_gil(py, task)?.into_single_object(py)
    }

    fn run_on_batch<'py>(&self, py: Python<'py>, batch: &Batch<'py>) -> PyResult<BatchColumns> {
        let reader = &*batch.create_reader(self.options.read_options)?;
        let mut array = match (batch, self.output_kind, self.options.output_format) {
            (Batch::Array(input), OutputKind::Grids, None) => Some(input.allocate_output()?),
            (Batch::Array(_), OutputKind::Counts, _) => {
                Some(OutputArray::allocate_counts(py, reader.len())?)
            }
            _ => None,
        };
        let (output, encoder) = array.as_mut().map(OutputArray::borrow_bytes).transpose()?.unzip();
        let task = || self.process_rows(reader, output.unwrap_or_default(), encoder);
        let chunks = interrupt::run_without_gil(py, task)?;

        let (list, mut status_runs) = (PyList::empty(py), StatusRuns::default());
        for chunk in chunks {
            py.check_signals()?;
            chunk.append_to(&list, &mut status_runs)?;
        }
        status_runs.into_columns(array.map_or(Ok(list.into_any()), OutputArray::into_object)?)
    }

    fn process_rows(
        &self,
        reader: &dyn RowReader,
        output: &mut [u8],
        encoder: Option<ArrayEncoder>,
    ) -> Vec<ChunkResults> {
        let first_puzzle = (0..reader.len()).find_map(|row_index| reader.read_row(row_index).ok());
        let is_small =
            |puzzle: Puzzle| puzzle.position.get_shape().get_size() <= Shape::CLASSIC.get_size();
        let cost_class =
            if first_puzzle.is_none_or(is_small) { self.cost_class } else { CostClass::Expensive };
        let all_rows = RowChunk { rows: 0..reader.len(), output };
        worker_pool::map_chunks(all_rows, self.options.get_thread_count(), cost_class, &|chunk| {
            let (mut puzzles, read_errors) = reader.read_rows(chunk.rows.clone());
            let bytes_per_row = chunk.output.len() / chunk.rows.len();
            let array =
                encoder.map(|encoder| (chunk.output.chunks_exact_mut(bytes_per_row), encoder));
            self.process_chunk(&mut puzzles, ResultWriter::new(chunk.rows, read_errors, array))
        })
    }

    fn process_chunk(&self, puzzles: &mut [Puzzle], mut writer: ResultWriter<'_>) -> ChunkResults {
        if let format @ Some(_) = self.options.output_format {
            for puzzle in &mut *puzzles {
                puzzle.representation = puzzle.representation.with_format(format);
            }
        }
        (self.handler)(puzzles, &mut writer);
        writer.into_results()
    }
}
