//! Reads one puzzle from a list of cells, of rows of cells, or of row strings.

use ninefold::format::{self, Options, ReadErrorKind};
use ninefold::{Grid, Shape};
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyFloat, PyInt, PyList, PyString, PyTuple};

use super::dimensions::{infer_shape, is_cell_count, is_single_grid};
use super::elements::{Element, INVALID_VALUE, build_grid};
use super::shape_tag::get_list_shape;
use super::{Puzzle, ReadResult, Representation};
use crate::row_error::RowError;

/// A list, or a copy of a tuple.
pub struct ListInput<'py>(Bound<'py, PyList>);

impl<'py> ListInput<'py> {
    pub fn from_object(object: &Bound<'py, PyAny>) -> Option<Self> {
        let list = object.cast::<PyList>().cloned().ok();
        list.or_else(|| Some(object.cast::<PyTuple>().ok()?.to_list())).map(Self)
    }

    /// Accepts a list, a tuple or a one-dimensional array, if it is empty or starts with a cell.
    fn from_row(object: &Bound<'py, PyAny>) -> Option<Self> {
        let is_string = object.is_instance_of::<PyString>();
        let convert_array = || Self::from_object(&object.call_method0("tolist").ok()?);
        let row =
            Self::from_object(object).or_else(|| if is_string { None } else { convert_array() })?;
        row.0.iter().next().is_none_or(|first| is_cell(&first)).then_some(row)
    }

    /// The fast path for 81 integers, or nine lists of nine.
    pub fn try_read_classic(&self, explicit_shape: Option<Shape>) -> Option<Puzzle> {
        let (shape, list) = (Shape::CLASSIC, &self.0);
        let is_nested = list.len() == shape.get_size();
        (explicit_shape.is_none() && (is_nested || list.len() == shape.cell_count()))
            .then_some(())?;
        let cells = if is_nested { self.concatenate_rows(shape.get_size())? } else { list.clone() };
        let grid = Grid::from_values(shape, &PyByteArray::from(&cells).ok()?.to_vec()).ok()?;
        let representation = Representation::Integers { is_nested };
        Some(Puzzle { position: grid.into(), representation, row_index: 0 })
    }

    /// Returns `None` unless each item is a list of length `width`.
    fn concatenate_rows(&self, width: usize) -> Option<Bound<'py, PyList>> {
        let cells = PyList::empty(self.0.py());
        for row in &self.0 {
            let row = row.cast_into_exact::<PyList>().ok().filter(|row| row.len() == width)?;
            cells.as_sequence().in_place_concat(row.as_sequence()).ok()?;
        }
        Some(cells)
    }

    /// Whether the list is one puzzle and not a batch. No single item decides, so one invalid row
    /// cannot fail a whole batch.
    pub fn is_single_puzzle(&self, explicit_shape: Option<Shape>) -> PyResult<bool> {
        let (list, size) = (&self.0, self.0.len());
        if get_list_shape(list)?.is_some() {
            return Ok(true);
        } else if list.iter().all(|item| is_cell(&item)) {
            let has_integer = || list.iter().any(|item| item.extract::<i64>().is_ok());
            return Ok(is_cell_count(size) || has_integer());
        } else if size > Shape::MAX_SIZE {
            return Ok(false);
        }
        let is_row_string = |item: Bound<'_, PyAny>| {
            item.is_instance_of::<PyString>() && item.len().is_ok_and(|width| width == size)
        };
        if list.iter().all(is_row_string) {
            return Ok(
                explicit_shape.map_or(!is_cell_count(size), |shape| shape.get_size() == size)
            );
        }
        let Some(rows) = list.iter().map(|item| Self::from_row(&item)).collect::<Option<Vec<_>>>()
        else {
            return Ok(false);
        };
        let is_flat_puzzle =
            |width| width > Shape::MAX_SIZE || width != size && is_cell_count(width);
        if rows.iter().any(|row| is_flat_puzzle(row.0.len())) {
            return Ok(false);
        }
        let cells = rows.iter().flat_map(|row| row.0.iter());
        let find_max_value = || Ok(cells.map(|cell| extract_value(&cell)).max().unwrap_or(0));
        is_single_grid(list.py(), size, explicit_shape, find_max_value)
    }

    pub fn read_puzzle(&self, options: Options) -> PyResult<ReadResult> {
        let options = Options { shape: options.shape.or(get_list_shape(&self.0)?), ..options };
        let size = self.0.len();
        let Some(first_row) = self.0.iter().next().filter(|first| !is_cell(first)) else {
            return read_cells(&self.0, false, options);
        };
        if first_row.is_instance_of::<PyString>() {
            let rows = self.0.iter().map(|row| row.to_string()).collect::<Vec<_>>();
            return Ok(read_text(&rows.join("\n"), options, Representation::RowStrings));
        }
        let cells = PyList::empty(self.0.py());
        let mut widths = Vec::with_capacity(size);
        for (index, item) in self.0.iter().enumerate() {
            let Some(row) = Self::from_row(&item) else {
                let message = format!("row {} is not a list of cells", index + 1);
                return Ok(Err(RowError::new_unreadable(message)));
            };
            widths.push(row.0.len());
            cells.as_sequence().in_place_concat(row.0.as_sequence())?;
        }
        match widths.iter().position(|&width| width != size) {
            None => read_cells(&cells, true, options),
            Some(_) if widths.iter().all(|&width| width == widths[0]) => {
                let kind = ReadErrorKind::RowCount { found: size, width: widths[0] };
                Ok(Err(RowError::new_unreadable(kind)))
            }
            Some(index) => {
                let kind = ReadErrorKind::RowLength { found: widths[index], expected: size };
                Ok(Err(RowError::new_unreadable(format!("row {}: {kind}", index + 1))))
            }
        }
    }
}

fn is_cell(object: &Bound<'_, PyAny>) -> bool {
    if object.is_instance_of::<PyString>() {
        return object.len().is_ok_and(|length| length <= 2);
    }
    object.is_none()
        || object.is_instance_of::<PyInt>()
        || object.is_instance_of::<PyFloat>()
        || !object.is_instance_of::<PyList>()
            && object.len().is_err()
            && extract_value(object) != INVALID_VALUE
}

/// Extracts the value of a cell that is not a string.
#[inline]
fn extract_value(cell: &Bound<'_, PyAny>) -> u8 {
    if cell.is_exact_instance_of::<PyInt>() {
        cell.extract().unwrap_or(INVALID_VALUE)
    } else if cell.is_none() {
        0
    } else {
        cell.extract().map_or(INVALID_VALUE, f64::to_value)
    }
}

fn read_cells(
    cells: &Bound<'_, PyList>,
    is_nested: bool,
    options: Options,
) -> PyResult<ReadResult> {
    let shape = match infer_shape(cells.len(), options.shape) {
        Ok(shape) => shape,
        Err(error) => return Ok(Err(error)),
    };
    // `bytearray` converts a list of integers several times faster than `extract_value`.
    let values = match PyByteArray::from(cells) {
        Ok(bytes) => bytes.to_vec(),
        Err(_) if cells.iter().any(|cell| cell.is_instance_of::<PyString>()) => {
            return Ok(read_cell_strings(cells, shape, is_nested));
        }
        Err(_) => cells.iter().map(|cell| extract_value(&cell)).collect(),
    };
    let format_item =
        |index| cells.get_item(index).map(|cell| cell.to_string()).unwrap_or_default();
    let grid = build_grid(shape, &values, format_item);
    let representation = Representation::Integers { is_nested };
    Ok(grid.map(|grid| Puzzle { position: grid.into(), representation, row_index: 0 }))
}

/// Joins cells such as `"5"`, `"A"` and `"."` into a line, because the reader detects the alphabet.
fn read_cell_strings(cells: &Bound<'_, PyList>, shape: Shape, is_nested: bool) -> ReadResult {
    let mut tokens = Vec::with_capacity(cells.len());
    for (index, cell) in cells.iter().enumerate() {
        let text = if cell.is_none() { String::new() } else { cell.to_string() };
        tokens.push(match text.trim() {
            "" => ".".to_owned(),
            token if token.len() == 1 || token.parse::<u8>().is_ok() => token.to_owned(),
            _ => {
                return Err(RowError::new_unreadable(ReadErrorKind::InvalidCharacter {
                    character: None,
                    cell: shape.get_cell(index),
                    description: format!("{cell:?}"),
                    size: shape.get_size(),
                }));
            }
        });
    }
    let separator = if tokens.iter().all(|token| token.len() == 1) { "" } else { " " };
    let options = Options { shape: Some(shape), ..Options::default() };
    read_text(&tokens.join(separator), options, |symbols| Representation::CellStrings {
        symbols,
        is_nested,
    })
}

fn read_text(
    text: &str,
    options: Options,
    create_representation: impl FnOnce(format::Symbols) -> Representation,
) -> ReadResult {
    let (position, style) = format::read_one(text, options).map_err(RowError::from_read_error)?;
    Ok(Puzzle { position, representation: create_representation(style.symbols), row_index: 0 })
}
