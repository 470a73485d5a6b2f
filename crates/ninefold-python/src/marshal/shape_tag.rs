//! Keeps a non-default box shape, such as 3x2 for a 6x6 grid, attached to each output.
//!
//! | Representation | Tag |
//! | --- | --- |
//! | One-line text | The suffix ` box=3x2`, which the engine's reader parses |
//! | List | The class `ShapedList`, with the attribute `box` |
//! | Array | The key `"box"` in `dtype.metadata` |
//!
//! A grid of the default shape for its size is never tagged.

use ninefold::format::{self, Symbols};
use ninefold::{Grid, Shape};
use numpy::PyUntypedArray;
use numpy::prelude::*;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyList, PyType};

use crate::options::Parsed;

/// Formats `grid` as one line, with any box suffix.
pub fn format_line(grid: &Grid, symbols: Symbols) -> String {
    let mut line = Vec::with_capacity(grid.as_values().len());
    format::write_tagged_line(&mut line, grid, symbols);
    String::from_utf8(line).expect("the one-line format is ASCII")
}

/// Tags `container`, a list or an array, unless `shape` is the default.
pub fn attach_shape(container: Bound<'_, PyAny>, shape: Shape) -> PyResult<Bound<'_, PyAny>> {
    static ATTACH_SHAPE: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    if shape.is_default_shape() {
        return Ok(container);
    }
    let function = ATTACH_SHAPE.import(container.py(), "ninefold._shape_tag", "attach_shape")?;
    function.call1((container, shape.to_string()))
}

pub fn get_list_shape(list: &Bound<'_, PyList>) -> PyResult<Option<Shape>> {
    static SHAPED_LIST: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    let py = list.py();
    if list.is_exact_instance_of::<PyList>()
        || !list.is_instance(SHAPED_LIST.import(py, "ninefold._shape_tag", "ShapedList")?)?
    {
        return Ok(None);
    }
    list.getattr(intern!(py, "box"))?.extract().map(Parsed::into_option)
}

pub fn get_array_shape(array: &Bound<'_, PyUntypedArray>) -> PyResult<Option<Shape>> {
    let py = array.py();
    let metadata = array.dtype().getattr(intern!(py, "metadata"))?;
    if metadata.is_none() {
        return Ok(None);
    }
    metadata.call_method1(intern!(py, "get"), ("box",))?.extract().map(Parsed::into_option)
}
