//! A command's result for one puzzle, before its conversion to a Python object.

use ninefold::status::Status;
use ninefold::{Grid, Position};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::PyList;

use crate::marshal::Representation;
use crate::record::{NativeRecord, Record};
use crate::row_error::RowError;

/// A status and a value, or the row's error.
pub type RowResult = Result<(Status, RowValue), Box<RowError>>;

/// A Python object. The inner error fails only its row: the representation cannot hold the value.
pub type ConversionResult<'py> = PyResult<Result<Bound<'py, PyAny>, Box<RowError>>>;

pub enum RowValue {
    None,
    /// A solution, and the representation of its puzzle.
    Solution(Grid, Representation),
    Solutions(Vec<Grid>, Representation),
    /// A puzzle, whose conversion must be lossless.
    Puzzle(Box<Position>, Representation),
    Count(u64),
    Rating(f64),
    Record(NativeRecord),
}

impl RowValue {
    pub fn into_python(self, py: Python<'_>) -> ConversionResult<'_> {
        match self {
            Self::None => Ok(Ok(py.None().into_bound(py))),
            Self::Solution(grid, representation) => representation.write_solution(py, grid),
            Self::Solutions(grids, representation) => {
                let list = PyList::empty(py);
                for grid in grids {
                    match representation.write_solution(py, grid)? {
                        Ok(solution) => list.append(solution)?,
                        error => return Ok(error),
                    }
                }
                Ok(Ok(list.into_any()))
            }
            Self::Puzzle(position, representation) => representation.write_position(py, &position),
            Self::Count(count) => count.into_bound_py_any(py).map(Ok),
            Self::Rating(rating) => rating.into_bound_py_any(py).map(Ok),
            Self::Record(record) => record.into_bound_py_any(py).map(Ok),
        }
    }
}

/// Wraps `record` in a successful result with `status`.
pub fn wrap_record(status: impl Into<Status>, record: impl Record) -> RowResult {
    let status = status.into();
    Ok((status, RowValue::Record(NativeRecord::new(status.as_str(), record))))
}
