//! Writes the native JSON record. `document` reads it, as a table row.

use std::io::Write;

use super::cells::write_line;
use super::{candidates, shape_tag};
use crate::format::model::symbols::Symbols;
use crate::grid::{Grid, Position};

/// Writes `puzzle`, and then `box`, `placed`, `candidates` and `exhaustive` where they apply.
pub fn write_object(out: &mut Vec<u8>, position: &Position, symbols: Symbols) {
    let (shape, givens) = (position.get_shape(), position.givens());
    out.extend_from_slice(br#"{"puzzle":""#);
    write_line(out, givens, symbols);
    out.push(b'"');
    if shape_tag::needs_tag(givens) {
        _ = write!(out, r#","box":"{shape}""#);
    }
    if position.digits() != givens {
        let values = position.digits().as_values().iter().zip(givens.as_values());
        let placed: Vec<u8> = values.map(|(digit, given)| digit - given).collect();
        out.extend_from_slice(br#","placed":""#);
        write_line(out, &Grid::from_values_unchecked(shape, &placed), Symbols::Numbers);
        out.push(b'"');
    }
    if let Some(pencil) = position.get_candidates() {
        out.extend_from_slice(br#","candidates":"#);
        _ = serde_json::to_writer(&mut *out, pencil.as_candidates());
        // Without this flag, an empty list is a cell for which the player wrote no note.
        if candidates::are_notes_partial(position.digits(), pencil.as_candidates()) {
            out.extend_from_slice(br#","exhaustive":true"#);
        }
    }
    out.push(b'}');
}
