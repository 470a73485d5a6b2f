//! Conversion between numeric elements and cell values (0 for a blank, or a digit).

use std::fmt::Display;

use ninefold::format::ReadErrorKind;
use ninefold::grid::GridError;
use ninefold::{Grid, Shape};

use crate::row_error::RowError;

pub const CLASSIC_CELL_COUNT: usize = Shape::CLASSIC.cell_count();

/// A sentinel cell value that is out of range for every grid size.
pub const INVALID_VALUE: u8 = u8::MAX;

/// This many elements stay in the L1 cache between two passes.
const BLOCK_SIZE: usize = 512;

/// An element type of numpy arrays.
pub trait Element: numpy::Element + Copy + Display + 'static {
    /// Converts to a cell value. An invalid element gives a value above every digit, and never
    /// wraps.
    fn to_value(self) -> u8;

    /// Applies [`to_value`](Self::to_value) to `elements`. The result is stored in `buffer`, which
    /// must be empty, unless `Self` is `u8`.
    fn to_values<'a>(elements: &'a [Self], buffer: &'a mut Vec<u8>) -> &'a [u8] {
        buffer.extend(elements.iter().map(|element| element.to_value()));
        buffer
    }

    /// Writes each of `values` to `output` as the native-endian bytes of `Self`.
    fn encode_values(values: &[u8], output: &mut [u8]);
}

macro_rules! define_encode_values {
    () => {
        #[inline]
        fn encode_values(values: &[u8], output: &mut [u8]) {
            for (bytes, &value) in output.as_chunks_mut().0.iter_mut().zip(values) {
                *bytes = (value as Self).to_ne_bytes();
            }
        }
    };
}

macro_rules! impl_integer_element {
    ($($Integer:ty),*) => {$(
        impl Element for $Integer {
            #[inline]
            fn to_value(self) -> u8 {
                self.try_into().unwrap_or(INVALID_VALUE)
            }

            // One range check for each block lets the compiler vectorize both loops.
            fn to_values<'a>(elements: &'a [Self], buffer: &'a mut Vec<u8>) -> &'a [u8] {
                buffer.reserve(elements.len());
                for block in elements.chunks(BLOCK_SIZE) {
                    if block.iter().fold(0, |bits, element| bits | element).to_value() == INVALID_VALUE {
                        buffer.extend(block.iter().map(|element| element.to_value()));
                    } else {
                        buffer.extend(block.iter().map(|&element| element as u8));
                    }
                }
                buffer
            }

            define_encode_values!();
        }
    )*};
}

macro_rules! impl_float_element {
    ($($Float:ty),*) => {$(
        impl Element for $Float {
            /// NaN is a blank, because it represents an empty cell of a table.
            #[inline]
            fn to_value(self) -> u8 {
                if Self::from(self as u8) == self || self.is_nan() { self as u8 } else { INVALID_VALUE }
            }

            define_encode_values!();
        }
    )*};
}

impl Element for u8 {
    fn to_value(self) -> u8 {
        self
    }

    #[inline]
    fn to_values<'a>(elements: &'a [Self], _: &'a mut Vec<u8>) -> &'a [u8] {
        elements
    }

    define_encode_values!();
}

impl_integer_element!(u16, u32, u64, i8, i16, i32, i64);
impl_float_element!(f32, f64);

/// Builds a grid from `values`. `get_element` maps a cell index to the unconverted element, for the
/// message of an out-of-range value.
pub fn build_grid<T: Display>(
    shape: Shape,
    values: &[u8],
    get_element: impl FnOnce(usize) -> T,
) -> Result<Grid, Box<RowError>> {
    Grid::from_values(shape, values).map_err(|error| match error {
        GridError::ValueOutOfRange { cell, size, .. } => {
            let description = get_element(shape.get_cell_index(cell)).to_string();
            let kind = ReadErrorKind::InvalidCharacter { character: None, cell, description, size };
            RowError::new_unreadable(kind)
        }
        error => RowError::new_unreadable(error),
    })
}
