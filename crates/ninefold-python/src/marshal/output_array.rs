//! A newly allocated numpy array, which worker threads fill in place.

use ninefold::{Grid, Shape};
use numpy::prelude::*;
use numpy::{PyArray1, PyReadwriteArray1};
use pyo3::prelude::*;

use super::dtype::{Dtype, with_element_type};
use super::elements::{CLASSIC_CELL_COUNT, Element};
use super::shape_tag::attach_shape;

/// Encodes a row of an [`OutputArray`].
#[derive(Clone, Copy)]
pub struct ArrayEncoder {
    pub encode_grid: fn(&Grid, &mut [u8]),
    /// Whether a row is a count instead of a grid.
    pub is_count: bool,
}

/// An array with a byte view, so that it can be split between threads whatever its dtype.
pub struct OutputArray<'py> {
    array: Bound<'py, PyAny>,
    bytes: PyReadwriteArray1<'py, u8>,
    encoder: ArrayEncoder,
    /// The box shape of its grids, or `None` for counts.
    shape: Option<Shape>,
}

impl<'py> OutputArray<'py> {
    pub(super) fn new(
        py: Python<'py>,
        dimensions: &[usize],
        dtype: Dtype,
        shape: Option<Shape>,
    ) -> PyResult<Self> {
        let type_code = format!("{}{}", char::from(dtype.0), dtype.1);
        let array = py.import("numpy")?.call_method1("zeros", (dimensions, type_code))?;
        let bytes = array.call_method0("ravel")?.call_method1("view", ("u1",))?;
        let bytes = bytes.cast_into::<PyArray1<u8>>()?.try_readwrite()?;
        let encode_grid = with_element_type!(dtype, T => encode_grid::<T>);
        let encoder = ArrayEncoder { encode_grid, is_count: shape.is_none() };
        Ok(Self { array, bytes, encoder, shape })
    }

    /// Allocates a `uint8` array of `row_count` grids.
    pub fn allocate_grids(py: Python<'py>, row_count: usize, shape: Shape) -> PyResult<Self> {
        Self::new(py, &[row_count, shape.get_size(), shape.get_size()], Dtype(b'u', 1), Some(shape))
    }

    /// Allocates an `int64` array of `row_count` counts.
    pub fn allocate_counts(py: Python<'py>, row_count: usize) -> PyResult<Self> {
        Self::new(py, &[row_count], Dtype(b'i', 8), None)
    }

    pub fn borrow_bytes(&mut self) -> PyResult<(&mut [u8], ArrayEncoder)> {
        Ok((self.bytes.as_slice_mut()?, self.encoder))
    }

    pub fn into_object(self) -> PyResult<Bound<'py, PyAny>> {
        match self.shape {
            Some(shape) => attach_shape(self.array, shape),
            None => Ok(self.array),
        }
    }
}

fn encode_grid<T: Element>(grid: &Grid, output: &mut [u8]) {
    match <&[u8; CLASSIC_CELL_COUNT]>::try_from(grid.as_values()) {
        Ok(values) => T::encode_values(values, &mut output[..CLASSIC_CELL_COUNT * size_of::<T>()]),
        Err(_) => T::encode_values(grid.as_values(), output),
    }
}
