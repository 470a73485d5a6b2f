//! A 9x9 in a spreadsheet may have an empty row between its bands, and an empty column between its
//! stacks.

use std::borrow::Cow;
use std::ops::Range;

use super::row::{LineKind, Row, find_used_range};
use crate::format::model::kind::Format;
use crate::format::model::symbols::{self, EMPTY};

/// The number of rows or columns of such a grid.
pub const SPAN: usize = 11;

/// The offsets of the spacers, in descending order for removal.
const SPACER_OFFSETS: [usize; 2] = [7, 3];

/// Whether `rows` start with such a grid, and an empty row separates it from the next.
pub fn is_spaced_grid_first(rows: &[Row]) -> bool {
    let is_empty = |row: usize| rows.get(row).is_some_and(|row| row.kind == LineKind::Blanks);
    rows[0].format == Format::Sheet
        && SPACER_OFFSETS.into_iter().chain([SPAN]).all(is_empty)
        && !is_empty(9)
        && rows.iter().all(|row| symbols::find_max_value(&row.codes) <= 9)
        && [0..3, 4..7].into_iter().all(|band| !band.into_iter().all(is_empty))
}

/// `rows`, which are all of one width, without their spacers.
pub fn remove_spacers(rows: &[Row]) -> Cow<'_, [Row]> {
    let (height, width) = (rows.len(), rows[0].get_width());
    let is_small =
        |row: &Row| row.format == Format::Sheet && symbols::find_max_value(&row.codes) <= 9;
    if height.max(width) < SPAN || !rows.iter().all(is_small) {
        return rows.into();
    }
    let mut kept = rows.to_vec();
    for row in find_spacers(0..height, |row| rows[row].kind != LineKind::Blanks) {
        kept.remove(row);
    }
    for column in find_spacers(0..width, |column| rows.iter().any(|row| row.codes[column] != EMPTY))
    {
        kept.iter_mut().for_each(|row| _ = row.codes.remove(column));
    }
    kept.into()
}

fn find_spacers(all: Range<usize>, is_used: impl Fn(usize) -> bool) -> impl Iterator<Item = usize> {
    let spans =
        [find_used_range(all.clone(), &is_used), all].into_iter().filter(|span| span.len() == SPAN);
    let mut spacers = spans.map(|span| SPACER_OFFSETS.map(|offset| span.start + offset));
    spacers.find(|spacers| !spacers.iter().any(|&offset| is_used(offset))).into_iter().flatten()
}
