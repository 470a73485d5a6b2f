//! The `<values>` of a KSudoku save: `b` is 1 and `_` a blank, in column-major order.

use super::cells::iter_transposed;
use crate::format::model::error::ReadError;
use crate::grid::{Grid, Position, Shape};

pub fn parse_values(text: &[u8]) -> Result<Position, ReadError> {
    let text = text.trim_ascii();
    let size = text.len().isqrt();
    let values = iter_transposed(text).map(|symbol| match symbol {
        b'_' | b'a' => 0,
        symbol => symbol.wrapping_sub(b'a'),
    });
    Ok(Grid::from_values(Shape::of_size(size)?, &values.collect::<Vec<_>>())?.into())
}
