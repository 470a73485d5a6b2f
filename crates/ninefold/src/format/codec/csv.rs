//! Writes a data set of one column.

use super::shape_tag::write_tagged_line;
use crate::format::model::ascii;
use crate::format::model::symbols::Symbols;
use crate::grid::Grid;

pub const HEADER: &str = "puzzle\n";

/// Writes a field that a spreadsheet does not alter. One that it would parse as a number and round,
/// such as a solution, gets a slash between rows.
pub fn write_field(out: &mut Vec<u8>, grid: &Grid, symbols: Symbols) {
    let start = out.len();
    write_tagged_line(out, grid, symbols);
    if grid.as_values().len() - grid.filled_count() <= 1
        && ascii::all_bytes(&out[start..], ascii::is_digit_or_dot)
    {
        let cells = out.split_off(start);
        out.extend(cells.chunks(grid.get_shape().get_size()).collect::<Vec<_>>().join(&b'/'));
    }
}

/// Whether `cells` end in as many zeros as a spreadsheet leaves of a rounded 81-digit number.
#[inline(always)]
pub fn may_be_rounded(cells: &[u8]) -> bool {
    cells.ends_with(&[b'0'; 32])
}
