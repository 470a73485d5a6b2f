//! Converts a grid to the Python representation of its input, without losing its box shape.

use std::cell::RefCell;

use ninefold::format::{Format, Style, Symbols, UnrepresentableError};
use ninefold::{Digit, Grid, Position};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyList, PyString, PyType};

use super::dtype::Dtype;
use super::shape_tag::{attach_shape, format_line};
use crate::row_error::RowError;
use crate::row_result::ConversionResult;

/// The Python type and layout of a puzzle. `is_nested` is set if the cells are grouped in rows.
#[derive(Clone, Copy)]
pub enum Representation {
    /// A string in the format of the input.
    Text(Style),
    /// A string in the format of the argument `to`.
    RequestedText(Style),
    /// A `ninefold.Grid`.
    Grid(Symbols),
    /// A list with a string for each row.
    RowStrings(Symbols),
    /// A list with a string for each cell.
    CellStrings {
        symbols: Symbols,
        is_nested: bool,
    },
    /// A list with an integer for each cell.
    Integers {
        is_nested: bool,
    },
    Array {
        dtype: Dtype,
        is_nested: bool,
    },
}

impl Representation {
    pub fn get_symbols(self) -> Symbols {
        match self {
            Self::Text(style) | Self::RequestedText(style) => style.symbols,
            Self::Grid(symbols) | Self::RowStrings(symbols) | Self::CellStrings { symbols, .. } => {
                symbols
            }
            Self::Integers { .. } | Self::Array { .. } => Symbols::Digits,
        }
    }

    /// Returns text in `format` with the same symbols, or `self` if `format` is `None`.
    pub fn with_format(self, format: Option<Format>) -> Self {
        format.map_or(self, |format| {
            Self::RequestedText(Style { format, symbols: self.get_symbols() })
        })
    }

    /// The solution of a line or a link is a line, and that of a multi-line grid is a multi-line
    /// grid.
    #[inline]
    pub fn write_solution(self, py: Python<'_>, grid: Grid) -> ConversionResult<'_> {
        let representation = match self {
            Self::Text(style) => Self::Text(style.for_answer()),
            other => other,
        };
        match representation {
            Self::Text(style) | Self::RequestedText(style) => {
                write_text(py, style.format, |output| style.write_grid(output, &grid))
            }
            _ => representation.write_position(py, &grid.into()),
        }
    }

    pub fn write_position<'py>(
        self,
        py: Python<'py>,
        position: &Position,
    ) -> ConversionResult<'py> {
        let (grid, shape) = (position.digits(), position.get_shape());
        let container = match self {
            Self::Text(style) | Self::RequestedText(style) => {
                let is_requested = matches!(self, Self::RequestedText(_));
                let is_accepted =
                    |loss| is_requested && matches!(loss, UnrepresentableError::Placed(_));
                return write_text(py, style.format, |output| {
                    style.write_lossy(output, position, is_accepted)
                });
            }
            Self::Grid(symbols) => {
                let arguments = (get_grid_class(py)?, format_grid_text(position, symbols));
                let new_method = pyo3::intern!(py, "__new__");
                return py.get_type::<PyString>().call_method1(new_method, arguments).map(Ok);
            }
            Self::RowStrings(symbols) => {
                let cells = format_cells(grid, symbols);
                PyList::new(py, cells.chunks(shape.get_size()).map(<[String]>::concat))?.into_any()
            }
            Self::CellStrings { symbols, is_nested } => {
                create_cell_list(py, &format_cells(grid, symbols), is_nested)?
            }
            Self::Integers { is_nested } => create_cell_list(py, grid.as_values(), is_nested)?,
            Self::Array { dtype, is_nested } => dtype.create_array(py, grid, is_nested),
        };
        attach_shape(container, shape).map(Ok)
    }
}

/// Creates a string with the header of `format`, the record that `write_record` appends, and the
/// footer.
#[inline]
fn write_text(
    py: Python<'_>,
    format: Format,
    write_record: impl FnOnce(&mut Vec<u8>) -> Result<(), UnrepresentableError>,
) -> ConversionResult<'_> {
    thread_local!(static BUFFER: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) });
    BUFFER.with_borrow_mut(|output| {
        output.clear();
        output.extend_from_slice(format.get_header().as_bytes());
        if let Err(loss) = write_record(output) {
            return Ok(Err(RowError::new_unsupported(loss)));
        }
        output.extend_from_slice(format.get_footer().as_bytes());
        output.truncate(output.trim_ascii_end().len());
        Ok(Ok(PyString::from_bytes(py, output)?.into_any()))
    })
}

fn format_cells(grid: &Grid, symbols: Symbols) -> Vec<String> {
    let format_digit = |digit| symbols.format_digit(grid.get_shape(), digit);
    let format_cell = |&value| Digit::new(value).map_or_else(|| ".".to_owned(), format_digit);
    grid.as_values().iter().map(format_cell).collect()
}

fn create_cell_list<'py, T>(
    py: Python<'py>,
    cells: &[T],
    is_nested: bool,
) -> PyResult<Bound<'py, PyAny>>
where
    T: IntoPyObject<'py> + Clone,
{
    let create_list = |cells: &[T]| PyList::new(py, cells.iter().cloned());
    if !is_nested {
        return create_list(cells)?.into_bound_py_any(py);
    }
    let rows = cells.chunks(cells.len().isqrt()).map(create_list);
    rows.collect::<PyResult<Vec<_>>>()?.into_bound_py_any(py)
}

pub fn get_grid_class(py: Python<'_>) -> PyResult<&Bound<'_, PyType>> {
    static GRID_CLASS: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    GRID_CLASS.import(py, "ninefold._grid", "Grid")
}

/// Formats the text of a `ninefold.Grid`: one line if that is lossless, and otherwise JSON.
pub fn format_grid_text(position: &Position, symbols: Symbols) -> String {
    if position.get_candidates().is_none() && Format::Line.iter_losses(position).next().is_none() {
        return format_line(position.digits(), symbols);
    }
    Style { format: Format::Json, symbols }.to_text(position).expect("JSON holds any position")
}
