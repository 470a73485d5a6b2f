//! Infers the box shape, and the presence of a batch axis, from the dimensions of a list or an
//! array.

use ninefold::Shape;
use ninefold::format::ReadErrorKind;
use ninefold::grid::GridError;
use pyo3::prelude::*;

use crate::row_error::RowError;

/// Returns `explicit_shape` or else the default shape, if it has `cell_count` cells.
pub fn infer_shape(
    cell_count: usize,
    explicit_shape: Option<Shape>,
) -> Result<Shape, Box<RowError>> {
    let size = cell_count.isqrt();
    if size * size != cell_count {
        let nearest_size = (cell_count as f64).sqrt().round() as usize;
        let shape = explicit_shape.or(Shape::of_size(nearest_size).ok()).unwrap_or(Shape::CLASSIC);
        let error = GridError::CellCount { found: cell_count, expected: shape.cell_count() };
        return Err(RowError::new_unreadable(error));
    }
    match explicit_shape {
        Some(shape) if shape.get_size() == size => Ok(shape),
        Some(shape) => {
            Err(RowError::from_read_error(ReadErrorKind::SizeMismatch { found: size, shape }))
        }
        None => Shape::of_size(size).map_err(RowError::new_unreadable),
    }
}

/// Whether some shape has `count` cells.
pub fn is_cell_count(count: usize) -> bool {
    let size = count.isqrt();
    size * size == count && Shape::of_size(size).is_ok()
}

/// Whether a `size` by `size` matrix is one grid, and not a batch of `size` flat puzzles.
///
/// The sizes 16, 36 and 64 are ambiguous. Raises unless `explicit_shape` or the maximum value
/// decides.
pub fn is_single_grid(
    py: Python<'_>,
    size: usize,
    explicit_shape: Option<Shape>,
    find_max_value: impl FnOnce() -> PyResult<u8>,
) -> PyResult<bool> {
    if !is_cell_count(size) {
        return Ok(true);
    } else if size > Shape::MAX_SIZE {
        return Ok(false);
    } else if let Some(shape) = explicit_shape {
        return Ok(shape.cell_count() != size);
    }
    let flat_size = size.isqrt();
    if (1..=flat_size).contains(&find_max_value()?.into()) {
        let get_default_shape = |size| Shape::of_size(size).unwrap_or(Shape::CLASSIC);
        let message = format!(
            "this is either one {size}x{size} grid or {size} puzzles of {flat_size}x{flat_size}: \
             say which with box=\"{}\" or box=\"{}\"",
            get_default_shape(size),
            get_default_shape(flat_size)
        );
        return Err(RowError::new_unreadable(message).into_exception(py));
    }
    Ok(true)
}
