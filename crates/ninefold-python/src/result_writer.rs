//! Collects the results of a chunk of rows, in row order and without the GIL.
//!
//! Solving a puzzle costs as little as a few moves of a `Grid`. So a solution is written directly
//! to the output array or to a text buffer, and only other results are stored as a [`RowResult`].

use std::borrow::Cow;
use std::ops::Range;
use std::slice::ChunksExactMut;

use ninefold::Grid;
use ninefold::format::{Format, Style, Symbols, write_line};
use ninefold::status::Status;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString};

use crate::marshal::{ArrayEncoder, Puzzle, Representation};
use crate::row_error::RowError;
use crate::row_result::{RowResult, RowValue};

/// Up to this grid size, every alphabet has one character for each digit.
const MAX_SINGLE_CHARACTER_SIZE: usize = 25;

/// Accepts one result for each readable puzzle of a chunk, and interleaves the read errors.
#[derive(Default)]
pub struct ResultWriter<'a> {
    row_count: usize,
    next_row_index: usize,
    /// The errors not yet written, by descending row index.
    read_errors: Vec<(usize, Box<RowError>)>,
    array: Option<(ChunksExactMut<'a, u8>, ArrayEncoder)>,
    results: ChunkResults,
}

/// The results of a chunk. With an output array only `status_runs` is filled, otherwise only
/// `segments`.
#[derive(Default)]
pub struct ChunkResults {
    status_runs: StatusRuns,
    segments: Vec<Segment>,
}

enum Segment {
    /// Consecutive solutions with equal `status` and `line_length`, concatenated in `text`.
    Lines {
        status: Status,
        line_length: usize,
        text: Vec<u8>,
    },
    Row(RowResult),
}

impl<'a> ResultWriter<'a> {
    pub fn new(
        rows: Range<usize>,
        mut read_errors: Vec<(usize, Box<RowError>)>,
        array: Option<(ChunksExactMut<'a, u8>, ArrayEncoder)>,
    ) -> Self {
        read_errors.reverse();
        let mut writer = Self {
            row_count: rows.len(),
            next_row_index: rows.start,
            read_errors,
            array,
            results: ChunkResults::default(),
        };
        writer.flush_read_errors();
        writer
    }

    pub fn extend(&mut self, results: impl IntoIterator<Item = RowResult>) {
        results.into_iter().for_each(|result| self.push(result));
    }

    pub fn push(&mut self, result: RowResult) {
        self.write_row(result);
        self.flush_read_errors();
    }

    /// The fast path of [`push`](Self::push), for a solution of `puzzle`.
    #[inline]
    pub fn push_solution(&mut self, status: Status, grid: &Grid, puzzle: &Puzzle) {
        match (&mut self.array, puzzle.representation) {
            (Some((rows, encoder)), _) => {
                (encoder.encode_grid)(grid, rows.next().unwrap_or_default());
                self.results.status_runs.push_run(status, None, 1);
            }
            // The line has one byte for each cell, and no box suffix.
            (None, Representation::Text(Style { format: Format::Line, symbols }))
                if symbols != Symbols::Numbers
                    && grid.get_shape().get_size() <= MAX_SINGLE_CHARACTER_SIZE
                    && grid.get_shape().is_default_shape() =>
            {
                write_line(self.get_line_buffer(status, grid.as_values().len()), grid, symbols);
            }
            (_, representation) => {
                return self.push(Ok((status, RowValue::Solution(grid.clone(), representation))));
            }
        }
        self.next_row_index += 1;
        self.flush_read_errors();
    }

    pub fn into_results(self) -> ChunkResults {
        self.results
    }

    fn write_row(&mut self, result: RowResult) {
        self.next_row_index += 1;
        if let Some((rows, encoder)) = &mut self.array {
            write_array_row(*encoder, &result, rows.next().unwrap_or_default());
            self.results.status_runs.push_result(&result);
        } else {
            self.results.segments.push(Segment::Row(result));
        }
    }

    /// Returns the text of the last segment, after starting a new one if `status` or `line_length`
    /// differs.
    #[inline]
    fn get_line_buffer(&mut self, status: Status, line_length: usize) -> &mut Vec<u8> {
        let segments = &mut self.results.segments;
        let can_append = matches!(
            segments.last(),
            Some(Segment::Lines { status: last_status, line_length: last_length, .. })
                if *last_status == status && *last_length == line_length
        );
        if !can_append {
            // Most chunks have a single segment.
            let capacity = if segments.is_empty() { self.row_count * line_length } else { 0 };
            segments.push(Segment::Lines {
                status,
                line_length,
                text: Vec::with_capacity(capacity),
            });
        }
        match segments.last_mut() {
            Some(Segment::Lines { text, .. }) => text,
            _ => unreachable!("the last segment is `Segment::Lines`"),
        }
    }

    #[inline]
    fn flush_read_errors(&mut self) {
        while let Some((_, error)) =
            self.read_errors.pop_if(|(row_index, _)| *row_index == self.next_row_index)
        {
            self.write_row(Err(error));
        }
    }
}

/// A failed row stays zero in an array of grids, and is -1 in an array of counts, where 0 is valid.
#[inline]
fn write_array_row(encoder: ArrayEncoder, result: &RowResult, output: &mut [u8]) {
    match result {
        Ok((_, RowValue::Solution(grid, _))) => (encoder.encode_grid)(grid, output),
        Ok((_, RowValue::Puzzle(position, _))) => (encoder.encode_grid)(position.digits(), output),
        Ok((_, RowValue::Count(count))) => output.copy_from_slice(&count.to_ne_bytes()),
        _ if encoder.is_count => output.copy_from_slice(&(-1_i64).to_ne_bytes()),
        _ => {}
    }
}

impl ChunkResults {
    /// Converts a chunk of one row to its object or its exception.
    pub fn into_single_object(mut self, py: Python<'_>) -> PyResult<Bound<'_, PyAny>> {
        match self.segments.pop().expect("the handler pushes a result for every row") {
            Segment::Lines { text, .. } => Ok(PyString::from_bytes(py, &text)?.into_any()),
            Segment::Row(result) => {
                let object =
                    result.map_or_else(|error| Ok(Err(error)), |(_, value)| value.into_python(py));
                object?.map_err(|error| error.into_exception(py))
            }
        }
    }

    /// Appends each row's object, or `None`, to `list`, and its status and error to `status_runs`.
    pub fn append_to(
        mut self,
        list: &Bound<'_, PyList>,
        status_runs: &mut StatusRuns,
    ) -> PyResult<()> {
        status_runs.runs.append(&mut self.status_runs.runs);
        for segment in self.segments {
            match segment {
                Segment::Lines { status, line_length, text } => {
                    status_runs.push_run(status, None, text.len() / line_length);
                    for line in text.chunks_exact(line_length) {
                        list.append(PyString::from_bytes(list.py(), line)?)?;
                    }
                }
                Segment::Row(result) => {
                    let row = match result {
                        Ok((status, value)) => {
                            value.into_python(list.py())?.map(|object| (status, object))
                        }
                        Err(error) => Err(error),
                    };
                    status_runs.push_result(&row);
                    list.append(row.ok().map(|(_, object)| object))?;
                }
            }
        }
        Ok(())
    }
}

/// The status and error message of each row, run-length encoded. Most batches have a single run.
#[derive(Default)]
pub struct StatusRuns {
    runs: Vec<(Status, Option<Cow<'static, str>>, usize)>,
}

impl StatusRuns {
    #[inline]
    pub fn push_result<T>(&mut self, result: &Result<(Status, T), Box<RowError>>) {
        match result {
            Ok((status, _)) => self.push_run(*status, None, 1),
            Err(error) => self.push_run(error.status, Some(error.message.clone()), 1),
        }
    }

    #[inline]
    fn push_run(&mut self, status: Status, error: Option<Cow<'static, str>>, length: usize) {
        match self.runs.last_mut() {
            Some(last) if last.0 == status && last.1 == error => last.2 += length,
            _ => self.runs.push((status, error, length)),
        }
    }

    pub fn into_columns(self, answers: Bound<'_, PyAny>) -> PyResult<BatchColumns> {
        let (py, runs) = (answers.py(), self.runs.into_iter());
        let runs = runs
            .map(|(status, error, length)| (PyString::intern(py, status.as_str()), error, length));
        Ok(BatchColumns { runs: PyList::new(py, runs)?.unbind(), answers: answers.unbind() })
    }
}

/// The data from which Python constructs a `ninefold.Batch`.
#[pyclass(frozen, get_all, module = "ninefold._native")]
pub struct BatchColumns {
    answers: Py<PyAny>,
    runs: Py<PyList>,
}
