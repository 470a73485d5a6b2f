//! `read`.

use ninefold::Position;
use ninefold::format::{self, Reader, Record};
use ninefold::status::Status;
use pyo3::prelude::*;
use pyo3::types::PyList;

use crate::marshal::format_grid_text;
use crate::options::Options;
use crate::result_writer::{BatchColumns, StatusRuns};
use crate::row_error::RowError;

const RECORDS_PER_SIGNAL_CHECK: usize = 4096;

/// Parses the file contents `data`. Returns the column of puzzles and, if `with_solutions` is set,
/// the column of solutions.
#[pyfunction]
pub fn read_puzzles(
    py: Python<'_>,
    data: &[u8],
    options: Options,
    with_solutions: bool,
) -> PyResult<Vec<BatchColumns>> {
    let mut reader = Reader::new(
        data,
        format::Options { keep_solution: with_solutions, ..options.read_options },
    );
    let create_column = || Column { texts: PyList::empty(py), status_runs: StatusRuns::default() };
    let (mut puzzles, mut solutions) = (create_column(), with_solutions.then(create_column));
    let mut records = Vec::new();
    while py.detach(|| reader.read_batch(&mut records, RECORDS_PER_SIGNAL_CHECK))? > 0 {
        py.check_signals()?;
        for record in records.drain(..) {
            let to_row_error = |error| RowError::from_record_error(record.line, error);
            puzzles.push(&record, record.position.as_ref().map_err(to_row_error))?;
            if let Some(solutions) = &mut solutions {
                match record.get_solution() {
                    Some(Ok(grid)) => solutions.push(&record, Ok(&grid.clone().into()))?,
                    Some(Err(error)) => solutions.push(&record, Err(to_row_error(error)))?,
                    None => solutions.push(&record, Err(RowError::new_missing_answer()))?,
                }
            }
        }
    }
    let columns = [puzzles].into_iter().chain(solutions);
    columns.map(|column| column.status_runs.into_columns(column.texts.into_any())).collect()
}

struct Column<'py> {
    texts: Bound<'py, PyList>,
    status_runs: StatusRuns,
}

impl Column<'_> {
    fn push(&mut self, record: &Record, result: Result<&Position, Box<RowError>>) -> PyResult<()> {
        let row =
            result.map(|position| (Status::Done, format_grid_text(position, record.style.symbols)));
        self.status_runs.push_result(&row);
        self.texts.append(row.ok().map(|(_, text)| text))
    }
}
