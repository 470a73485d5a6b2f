//! Zero-copy reading of numpy arrays. This module never imports numpy.

use std::ops::Range;

use ninefold::format::ReadErrorKind;
use ninefold::{Grid, Shape};
use numpy::ndarray::{ArrayView3, ArrayViewD, Axis};
use numpy::prelude::*;
use numpy::{PyArrayDyn, PyReadonlyArrayDyn, PyUntypedArray};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyDict;

use super::dimensions::{infer_shape, is_cell_count, is_single_grid};
use super::dtype::{Dtype, with_element_type};
use super::elements::{CLASSIC_CELL_COUNT, Element, build_grid};
use super::output_array::OutputArray;
use super::shape_tag::get_array_shape;
use super::{Batch, Puzzle, PuzzleInput, ReadResult, Representation, RowReader};
use crate::row_error::RowError;

/// An aligned numeric array in native byte order.
pub struct ArrayInput<'py> {
    array: Bound<'py, PyUntypedArray>,
    dtype: Dtype,
    /// The argument `box`, or else the array's shape tag.
    explicit_shape: Option<Shape>,
}

impl<'py> ArrayInput<'py> {
    pub fn from_object(object: &Bound<'py, PyAny>, shape: Option<Shape>) -> PyResult<Option<Self>> {
        if !is_numpy_imported(object.py())? {
            return Ok(None);
        }
        let Ok(array) = object.cast_exact::<PyUntypedArray>() else { return Ok(None) };
        let dtype = array.dtype();
        let is_numeric =
            matches!((dtype.kind(), dtype.itemsize()), (b'u' | b'i', _) | (b'f', 4 | 8));
        let is_native = dtype.is_native_byteorder() != Some(false) && array.is_aligned();
        let dtype = Dtype(dtype.kind(), dtype.itemsize() as u8);
        let explicit_shape = shape.or(get_array_shape(array)?);
        Ok((is_numeric && is_native).then(|| Self { array: array.clone(), dtype, explicit_shape }))
    }

    /// Classifies the array by its dimensions as one puzzle or a batch.
    pub fn into_input(self) -> PyResult<PuzzleInput<'py>> {
        let py = self.array.py();
        let is_single = match *self.array.shape() {
            [row_count, column_count] if row_count == column_count => {
                is_single_grid(py, row_count, self.explicit_shape, || self.find_max_value())?
            }
            [_, column_count] => column_count <= Shape::MAX_SIZE && !is_cell_count(column_count),
            [_, _, _] => false,
            _ => true,
        };
        if is_single {
            self.read_puzzle().map(PuzzleInput::Single)
        } else {
            self.into_batch().map(PuzzleInput::Batch)
        }
    }

    /// Axis 0 is the batch axis.
    pub fn into_batch(self) -> PyResult<Batch<'py>> {
        let dimensions = self.array.shape().get(1..).unwrap_or_default();
        let shape =
            self.infer_shape(dimensions).map_err(|error| error.into_exception(self.array.py()))?;
        let borrow: Box<dyn ArrayBorrow> =
            with_element_type!(self.dtype, T => Box::new(self.borrow_elements::<T>()?));
        Ok(Batch::Array(ArrayBatch { input: self, shape, borrow }))
    }

    pub fn read_puzzle(&self) -> PyResult<ReadResult> {
        let shape = match self.infer_shape(self.array.shape()) {
            Ok(shape) => shape,
            Err(error) => return Ok(Err(error)),
        };
        let grid = with_element_type!(self.dtype, T => {
            let array = self.array.cast::<PyArrayDyn<T>>()?;
            // Copying one grid costs less than numpy's dynamic borrow.
            let elements = match array.to_vec() {
                Ok(elements) if array.is_c_contiguous() => elements,
                _ => array.try_readonly()?.as_array().iter().copied().collect(),
            };
            read_grid(shape, &elements)
        });
        let representation =
            Representation::Array { dtype: self.dtype, is_nested: self.array.ndim() == 2 };
        Ok(grid.map(|grid| Puzzle { position: grid.into(), representation, row_index: 0 }))
    }

    /// Infers the box shape from the `dimensions` of one puzzle.
    fn infer_shape(&self, dimensions: &[usize]) -> Result<Shape, Box<RowError>> {
        match *dimensions {
            [cell_count] => infer_shape(cell_count, self.explicit_shape),
            [height, width] if height == width => infer_shape(height * width, self.explicit_shape),
            [found, width] => {
                Err(RowError::new_unreadable(ReadErrorKind::RowCount { found, width }))
            }
            _ => Err(RowError::new_unreadable(format!(
                "an array of shape {:?}: a 9x9 puzzle has shape [81] or [9, 9], and a batch one more axis",
                self.array.shape()
            ))),
        }
    }

    fn find_max_value(&self) -> PyResult<u8> {
        with_element_type!(self.dtype, T => {
            let array = self.borrow_elements::<T>()?;
            Ok(array.as_array().fold(0, |max, element| element.to_value().max(max)))
        })
    }

    fn borrow_elements<T: Element>(&self) -> PyResult<PyReadonlyArrayDyn<'py, T>> {
        Ok(self.array.cast::<PyArrayDyn<T>>()?.try_readonly()?)
    }
}

/// The type check for an array imports numpy, so it is skipped while no array can exist.
fn is_numpy_imported(py: Python<'_>) -> PyResult<bool> {
    static MODULES: PyOnceLock<Py<PyDict>> = PyOnceLock::new();
    let numpy = MODULES.import(py, "sys", "modules")?.get_item(intern!(py, "numpy"))?;
    Ok(numpy.is_some_and(|numpy| !numpy.is_none()))
}

fn read_grid<T: Element>(shape: Shape, elements: &[T]) -> Result<Grid, Box<RowError>> {
    build_grid(shape, T::to_values(elements, &mut Vec::new()), |index| elements[index])
}

/// A batch that is stored in one array.
pub struct ArrayBatch<'py> {
    input: ArrayInput<'py>,
    shape: Shape,
    borrow: Box<dyn ArrayBorrow + 'py>,
}

impl<'py> ArrayBatch<'py> {
    pub fn create_reader(&self) -> Box<dyn RowReader + '_> {
        let ArrayInput { array, dtype, .. } = &self.input;
        let representation = Representation::Array { dtype: *dtype, is_nested: array.ndim() == 3 };
        self.borrow.create_reader(self.shape, representation)
    }

    /// Allocates a zeroed array with the same dimensions and dtype.
    pub fn allocate_output(&self) -> PyResult<OutputArray<'py>> {
        let ArrayInput { array, dtype, .. } = &self.input;
        OutputArray::new(array.py(), array.shape(), *dtype, Some(self.shape))
    }
}

/// A read-only borrow of an array, with the element type erased.
trait ArrayBorrow {
    fn create_reader(
        &self,
        shape: Shape,
        representation: Representation,
    ) -> Box<dyn RowReader + '_>;
}

impl<T: Element> ArrayBorrow for PyReadonlyArrayDyn<'_, T> {
    fn create_reader(
        &self,
        shape: Shape,
        representation: Representation,
    ) -> Box<dyn RowReader + '_> {
        let view: ArrayViewD<'_, T> = self.as_array();
        let view = if view.ndim() == 2 { view.insert_axis(Axis(1)) } else { view };
        let view: ArrayView3<'_, T> = view.into_dimensionality().expect("a batch has 2 or 3 axes");
        Box::new(ArrayReader { contiguous_elements: view.to_slice(), view, shape, representation })
    }
}

struct ArrayReader<'a, T> {
    view: ArrayView3<'a, T>,
    contiguous_elements: Option<&'a [T]>,
    shape: Shape,
    representation: Representation,
}

impl<T: Element> RowReader for ArrayReader<'_, T> {
    fn len(&self) -> usize {
        self.view.len_of(Axis(0))
    }

    // Validating all values first lets each grid be constructed in place, without a `Result`.
    fn try_read_bulk(&self, rows: Range<usize>) -> Option<Vec<Puzzle>> {
        let elements = self.contiguous_elements.filter(|_| self.shape == Shape::CLASSIC)?;
        let (grids, mut buffer) = (elements.as_chunks::<CLASSIC_CELL_COUNT>().0, Vec::new());
        let values = T::to_values(grids[rows.clone()].as_flattened(), &mut buffer);
        let max_value = values.iter().fold(0, |max, &value| value.max(max));
        let create_puzzle = |(values, row_index): (&[u8; CLASSIC_CELL_COUNT], usize)| {
            let Ok(grid) = Grid::from_values(Shape::CLASSIC, values) else { unreachable!() };
            Puzzle { position: grid.into(), representation: self.representation, row_index }
        };
        let is_in_range = usize::from(max_value) <= self.shape.get_size();
        is_in_range.then(|| values.as_chunks().0.iter().zip(rows).map(create_puzzle).collect())
    }

    fn read_row(&self, row_index: usize) -> ReadResult {
        let (shape, cell_count) = (self.shape, self.shape.cell_count());
        let grid = match self.contiguous_elements {
            Some(elements) => read_grid(shape, &elements[row_index * cell_count..][..cell_count]),
            None => {
                let row = self.view.index_axis(Axis(0), row_index);
                read_grid(shape, row.as_standard_layout().as_slice().unwrap_or_default())
            }
        };
        Ok(Puzzle { position: grid?.into(), representation: self.representation, row_index })
    }
}
