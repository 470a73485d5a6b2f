//! `check` with `answers`. Only `puzzles` decides whether the call is a batch, because an answer
//! may be any object.

use ninefold::check::{self, Alignment, AlignmentError, Grade, Pairing};
use ninefold::failure::AnswerError;
use ninefold::format::{self, Reader};
use ninefold::status::Status;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::interrupt;
use crate::job::Job;
use crate::marshal::{self, AnswerResult, Batch, Puzzle, PuzzleInput, ReadResult};
use crate::options::{Options, to_value_error};
use crate::record::{Record, serialize_to_dict};
use crate::result_writer::ResultWriter;
use crate::row_error::RowError;
use crate::row_result::{RowResult, wrap_record};
use crate::worker_pool::CostClass;

#[pyfunction]
pub fn grade_answers<'py>(
    puzzles: &Bound<'py, PyAny>,
    options: Options,
    answers: &Bound<'py, PyAny>,
) -> PyResult<Bound<'py, PyAny>> {
    let (py, answer_options) = (puzzles.py(), format::Options::default());
    let input = PuzzleInput::from_object(puzzles, options.read_options)?;
    let PuzzleInput::Batch(batch) = &input else {
        let answer = marshal::read_answer(answers)?;
        return run_grading(py, input, options, &|_| answer.clone());
    };
    let answers = Batch::from_object(answers, answer_options)?;
    if answers.len() != batch.len() {
        let (puzzle_count, answer_count) = (batch.len(), answers.len());
        return Err(to_value_error(format!(
            "{puzzle_count} puzzles, but {answer_count} answers: pass one answer for each puzzle, \
             with None for a missing answer"
        )));
    }
    let answer_reader = answers.create_reader(answer_options)?;
    run_grading(py, input, options, &|row_index| answer_reader.read_answer(row_index))
}

/// Like [`grade_answers`], for the bytes of an answer file, which is parsed as on the command line.
#[pyfunction]
pub fn grade_file<'py>(
    puzzles: &Bound<'py, PyAny>,
    options: Options,
    data: &[u8],
    answer_column: Option<&str>,
) -> PyResult<Bound<'py, PyAny>> {
    let (py, input) = (puzzles.py(), PuzzleInput::from_object(puzzles, options.read_options)?);
    let records = answer_column
        .into_iter()
        .fold(Reader::new(data, Pairing::reading()), Reader::with_answer_column);
    let answers = match &input {
        PuzzleInput::Single(puzzle) => align_answers(records, 1, &|_| puzzle.clone()),
        PuzzleInput::Batch(batch) => {
            let reader = &*batch.create_reader(options.read_options)?;
            interrupt::run_without_gil(py, || {
                align_answers(records, reader.len(), &|row_index| reader.read_row(row_index))
            })?
        }
    }?;
    run_grading(py, input, options, &|row_index| {
        answers.get(row_index).cloned().unwrap_or_else(|| Err(RowError::new_missing_answer()))
    })
}

/// Returns each answer of `records` at the row index of its puzzle.
fn align_answers(
    records: Reader<'_>,
    puzzle_count: usize,
    read_puzzle: &dyn Fn(usize) -> ReadResult,
) -> PyResult<Vec<AnswerResult>> {
    let puzzles = (0..puzzle_count).map(|row_index| Ok(read_puzzle(row_index)));
    let records = records.take_while(|_| !interrupt::poll_interrupt());
    let records = records.map(|record| record.map_err(|error| FileError(error.into())));
    let to_answer = |record: Option<format::Record>| {
        let record = record.ok_or_else(RowError::new_missing_answer)?;
        let position =
            record.position.map_err(|error| RowError::from_record_error(record.line, &error))?;
        Ok(position.digits().clone())
    };
    Alignment::new(puzzles, records, |puzzle| Some(&puzzle.as_ref().ok()?.position))
        .map(|pair| pair.map(|(_, record)| to_answer(record)).map_err(|FileError(error)| error))
        .collect()
}

/// An error that ends the grading of a file.
struct FileError(PyErr);

impl From<AlignmentError> for FileError {
    fn from(error: AlignmentError) -> Self {
        Self(to_value_error(format!("line {}: {error}", error.get_line())))
    }
}

fn run_grading<'py>(
    py: Python<'py>,
    input: PuzzleInput<'py>,
    options: Options,
    read_answer: &(dyn Fn(usize) -> AnswerResult + Sync),
) -> PyResult<Bound<'py, PyAny>> {
    let handler = &|puzzles: &[Puzzle], writer: &mut ResultWriter<'_>| {
        writer.extend(
            puzzles.iter().map(|puzzle| grade_answer(puzzle, read_answer(puzzle.row_index))),
        )
    };
    Job::new(options, CostClass::Cheap, handler).run_on_input(py, input)
}

fn grade_answer(puzzle: &Puzzle, answer: AnswerResult) -> RowResult {
    let answer = answer.map_err(|error| match error.status {
        Status::Missing => RowError::new_missing_answer(),
        _ => RowError::new(error.status, AnswerError::Unreadable(error.message.into()).to_string()),
    })?;
    let grade = check::grade(&puzzle.position, &answer);
    wrap_record(grade.verdict, grade)
}

impl Record for Grade {
    fn format_text(&self) -> Option<String> {
        Some(self.to_string())
    }

    fn create_fields<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        serialize_to_dict(py, self)
    }
}
