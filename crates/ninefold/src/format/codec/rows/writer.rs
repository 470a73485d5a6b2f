//! Writes a grid row by row.

use std::fmt::Alignment;

use crate::format::codec::{cells, shape_tag};
use crate::format::model::kind::{Format, Style};
use crate::grid::{Cell, Grid, Position, write_box_drawing};

/// The text before a row's first cell, between two cells, between two boxes, and after the last.
struct Separators(&'static str, &'static str, &'static str, &'static str);

pub fn write_rows(out: &mut Vec<u8>, grid: &Grid, Style { format, symbols }: Style) {
    let shape = grid.get_shape();
    let alphabet = cells::select_symbols(grid, symbols).get_alphabet(shape.get_size());
    let Separators(left, between_cells, between_boxes, right) = match (format, alphabet) {
        (Format::Grid, _) => Separators("| ", " ", " | ", " |\n"),
        (Format::Ss, _) => Separators("", "", "|", "\n"),
        (Format::Sheet, _) => Separators("", ",", ",", "\n"),
        (_, None) => Separators("", " ", " ", "\n"),
        (_, Some(_)) => Separators("", "", "", "\n"),
    };
    let pitch = if alphabet.is_some() { 2 } else { 3 };
    let write_border = |out: &mut Vec<u8>, is_outer: bool| match format {
        Format::Grid => {
            for _ in 0..shape.get_box_height() {
                out.push(b'+');
                out.resize(out.len() + shape.get_box_width() * pitch + 1, b'-');
            }
            out.extend_from_slice(b"+\n");
        }
        Format::Ss if !is_outer => out.extend_from_slice(b"-----------\n"),
        _ => {}
    };

    // Borders show the shape, but a sparse large grid can still be mistaken for something else.
    if shape_tag::needs_tag(grid) && (format != Format::Grid || shape.is_default_shape()) {
        out.push(b'#');
        shape_tag::write_tag(out, shape);
        out.push(b'\n');
    }
    if format == Format::Sdk {
        out.extend_from_slice(b"[Puzzle]\n");
    }
    for (row, values) in grid.as_values().chunks(shape.get_size()).enumerate() {
        if row.is_multiple_of(shape.get_box_height()) {
            write_border(out, row == 0);
        }
        for (stack, values) in values.chunks(shape.get_box_width()).enumerate() {
            let mut separator = if stack == 0 { left } else { between_boxes };
            for &value in values {
                out.extend(separator.bytes());
                separator = between_cells;
                match (alphabet, value) {
                    (_, 0) if format == Format::Sheet => {}
                    (Some(alphabet), _) => out.push(alphabet[usize::from(value)]),
                    (None, 10..) => out.extend([b'0' + value / 10, b'0' + value % 10]),
                    (None, _) if format == Format::Sheet => out.push(b'0' + value),
                    (None, _) => out.extend([b' ', if value == 0 { b'.' } else { b'0' + value }]),
                }
            }
        }
        out.extend(right.bytes());
    }
    write_border(out, true);
}

/// A placed digit that a peer still lists would read back as a last candidate, so it gets SudoCue's
/// `u`.
pub fn write_pencil(out: &mut Vec<u8>, position: &Position) {
    let (shape, pencil) = (position.get_shape(), position.to_pencil());
    let is_unpruned = |cell: Cell| {
        let placed = position.digits().get(cell).filter(|_| position.givens().get(cell).is_none());
        placed.is_some_and(|digit| {
            shape.peers(cell).iter().any(|peer| pencil.get(peer).contains(digit))
        })
    };
    let has_placed = shape.get_size() <= 9 && position.digits() != position.givens();
    let mut text = String::new();
    _ = write_box_drawing(&mut text, shape, Alignment::Left, |cell, text| {
        text.extend((has_placed && is_unpruned(cell)).then_some('u'));
        pencil.write_candidates(cell, text);
        Ok(())
    });
    out.extend_from_slice(text.as_bytes());
    out.push(b'\n');
}
