//! The `data` or `cells_data` attribute of a `<game>` in OpenSudoku's XML.
//!
//! It is 81 digits, or a saved game: `version: N`, then for each cell its value, its notes and
//! whether it is editable, each ended by a bar.

use std::io::Write;

use super::{candidates, cell_entry, line, rows};
use crate::format::model::error::ReadError;
use crate::format::model::options::Options;
use crate::grid::{DigitSet, Grid, Position, Shape};

pub const HEADER: &str =
    "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<opensudoku>\n  <name>Puzzles</name>\n";
pub const FOOTER: &str = "</opensudoku>\n";

pub fn parse_game(data: &str, options: Options) -> Result<Position, ReadError> {
    let Some(saved) = data.strip_prefix("version: ") else {
        return line::parse_field(data.trim().as_bytes(), None, options).1;
    };
    let (version, cells) = saved.split_once(['\n', ' ']).unwrap_or((saved, ""));
    let fields: Vec<&str> = cells.trim().split('|').filter(|field| !field.is_empty()).collect();
    let fields_per_cell = match version.trim() {
        "1" | "2" | "3" => 3,
        "4" => 4,
        "5" => 5,
        _ => {
            return Err(ReadError::new_malformed(
                "game",
                format!("versions 1 to 5 are known, not {version:.9}"),
            ));
        }
    };
    let cells = fields.chunks(fields_per_cell).enumerate().map(|(index, fields)| {
        parse_cell(fields, version == "1").filter(|_| fields.len() == fields_per_cell).ok_or_else(
            || {
                ReadError::new_malformed(
                    "game",
                    format!("{} is not a cell", Shape::CLASSIC.get_cell(index)),
                )
            },
        )
    });
    let (givens, digits, notes): (Vec<_>, Vec<_>, Vec<_>) = cells.collect::<Result<_, _>>()?;
    let to_grid = |values| Grid::from_values(Shape::CLASSIC, values);
    Ok(candidates::apply_notes(to_grid(&givens)?, to_grid(&digits)?, &notes, options)?)
}

/// A cell's given, its digit and its notes.
fn parse_cell(fields: &[&str], has_listed_notes: bool) -> Option<(u8, u8, DigitSet)> {
    let no_notes = DigitSet::EMPTY;
    match *fields {
        ["0", "0" | "-", _] => Some((0, 0, no_notes)),
        ["0", notes, _] if has_listed_notes => {
            Some((0, 0, rows::pencil::parse_candidates(notes.trim_end_matches(',').as_bytes())?))
        }
        ["0", mask, _] => Some((0, 0, DigitSet::from_bits(mask.parse().ok()?))),
        // Later versions keep two kinds of notes, and neither need list all of a cell's candidates.
        [value, .., "0"] => value.parse().ok().map(|value| (value, value, no_notes)),
        [value, .., "1"] => Some((0, value.parse().ok()?, no_notes)),
        _ => None,
    }
}

pub fn write_game(out: &mut Vec<u8>, position: &Position) {
    out.extend_from_slice(b"  <game data=\"");
    if !position.has_progress() {
        out.extend(position.givens().as_values().iter().map(|value| b'0' + value));
    } else {
        out.extend_from_slice(b"version: 3&#10;");
        for entry in cell_entry::iter_entries(position) {
            let (notes, editable) =
                (entry.candidates.map_or(0, DigitSet::to_bits), u8::from(!entry.is_given));
            _ = write!(out, "{}|{notes}|{editable}|", entry.value);
        }
    }
    out.extend_from_slice(b"\" />");
}
