//! A position as a sequence of cells, for the formats that write more than givens.

use crate::grid::{DigitSet, Position};

/// The content of a cell. It is not an enum, so that a pass over a grid needs no branch per cell.
#[derive(Clone, Copy)]
pub struct CellEntry {
    /// The given or placed digit, or 0.
    pub value: u8,
    pub is_given: bool,
    /// The explicit candidates of a blank.
    pub candidates: Option<DigitSet>,
}

/// The cells of `position` in row-major order.
#[inline]
pub fn iter_entries(position: &Position) -> impl Iterator<Item = CellEntry> {
    let values = position.givens().as_values().iter().zip(position.digits().as_values());
    values.enumerate().map(|(index, (&given, &value))| {
        let candidates = position.get_candidates().map(|pencil| pencil.as_candidates()[index]);
        CellEntry { value, is_given: given != 0, candidates: candidates.filter(|_| value == 0) }
    })
}
