//! The tag `box=3x2`, which states a shape that the cells alone do not show.

use std::io::Write;

use super::cells::write_line;
use crate::format::model::ascii;
use crate::format::model::symbols::Symbols;
use crate::grid::{Grid, Shape};

/// The text before the tag in `text`, and the shape that the tag states.
pub fn split_tag(text: &[u8]) -> Option<(&[u8], Shape)> {
    const PREFIX: &str = " box=";
    let (before, tag) = text.split_at(ascii::find_substring(text, PREFIX)?);
    let shape = tag[PREFIX.len()..].split(|byte| !byte.is_ascii_alphanumeric()).next()?;
    Some((before, ascii::parse_number(shape)?))
}

/// Whether the cells of `grid` alone could read back with another shape.
#[inline]
pub fn needs_tag(grid: &Grid) -> bool {
    let shape = grid.get_shape();
    // With few digits above 9, a large grid can pass for a 9x9 with margins, for 4x4 lines, for a
    // samurai, or (at 27x27) for a Sukaku.
    let lacks_high_digits = || {
        let high_count = ascii::count_matching_bytes(grid.as_values(), |value| value > 9);
        high_count == 0 || shape.get_size() == 27 && high_count * 20 <= shape.cell_count()
    };
    !shape.is_default_shape() || shape.get_size() > 9 && lacks_high_digits()
}

/// Appends a space and the tag of `shape`.
pub fn write_tag(out: &mut Vec<u8>, shape: Shape) {
    _ = write!(out, " box={shape}");
}

/// Appends [`write_line`]'s text and then, if the reader would not infer the shape, a tag such as
/// ` box=3x2`.
#[inline]
pub fn write_tagged_line(out: &mut Vec<u8>, grid: &Grid, symbols: Symbols) {
    write_line(out, grid, symbols);
    if grid.get_shape() != Shape::CLASSIC && needs_tag(grid) {
        write_tag(out, grid.get_shape());
    }
}
