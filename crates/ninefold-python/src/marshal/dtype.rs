//! Dispatch from a numpy dtype to a Rust element type.

use ninefold::Grid;
use numpy::ndarray::aview1;
use numpy::{PyArray1, ToPyArray};
use pyo3::prelude::*;

/// numpy's `dtype.kind` and `dtype.itemsize`.
#[derive(Clone, Copy)]
pub struct Dtype(pub u8, pub u8);

/// Evaluates `$body` with `$T` bound to the Rust type of a [`Dtype`].
macro_rules! with_element_type {
    ($dtype:expr, $T:ident => $body:expr) => {
        with_element_type!($dtype, $T => $body,
            (b'u', 1) u8, (b'u', 2) u16, (b'u', 4) u32, (b'u', _) u64,
            (b'i', 1) i8, (b'i', 2) i16, (b'i', 4) i32, (b'i', _) i64, (_, 4) f32, (_, _) f64)
    };
    ($dtype:expr, $T:ident => $body:expr, $(($kind:pat, $size:pat) $Element:ty),*) => {
        match $dtype {
            $(Dtype($kind, $size) => {
                type $T = $Element;
                $body
            })*
        }
    };
}

pub(super) use with_element_type;

impl Dtype {
    /// Converts `grid` to an array, with two dimensions if `is_nested` and otherwise one.
    pub fn create_array<'py>(
        self,
        py: Python<'py>,
        grid: &Grid,
        is_nested: bool,
    ) -> Bound<'py, PyAny> {
        let size = grid.get_shape().get_size();
        // Copying costs less than numpy's dynamic borrow of an array to fill.
        with_element_type!(self, T => {
            let elements = Vec::from_iter(grid.as_values().iter().map(|&value| value as T));
            if is_nested {
                let rows = aview1(&elements).into_shape_with_order((size, size));
                rows.expect("a grid is square").to_pyarray(py).into_any()
            } else {
                PyArray1::from_slice(py, &elements).into_any()
            }
        })
    }
}
