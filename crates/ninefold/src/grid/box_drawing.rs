use std::fmt;

use super::{Cell, Shape};

/// Writes a grid with box borders and no trailing newline. Each column has the width of its widest
/// cell.
///
/// `write_cell` must write ASCII. Use `align` right for digits and left for candidate lists.
pub fn write_box_drawing(
    output: &mut impl fmt::Write,
    shape: Shape,
    align: fmt::Alignment,
    mut write_cell: impl FnMut(Cell, &mut String) -> fmt::Result,
) -> fmt::Result {
    let mut cell_texts = String::with_capacity(4 * shape.cell_count());
    let (mut spans, mut column_widths) =
        (Vec::with_capacity(shape.cell_count()), vec![0; shape.get_size()]);
    shape.iter_cells().try_for_each(|cell| {
        let start = cell_texts.len();
        write_cell(cell, &mut cell_texts)?;
        column_widths[cell.column()] = (cell_texts.len() - start).max(column_widths[cell.column()]);
        spans.push(start..cell_texts.len());
        Ok(())
    })?;

    // `row_template` is a row of empty cells, and `column_offsets` their byte offsets in it.
    let (mut row_template, mut column_offsets) =
        (b"|".to_vec(), Vec::with_capacity(shape.get_size()));
    for stack in column_widths.chunks(shape.get_box_width()) {
        for width in stack {
            column_offsets.push(row_template.len() + 1);
            row_template.resize(row_template.len() + 1 + width, b' ');
        }
        row_template.extend_from_slice(b" |");
    }
    let border: Vec<u8> =
        row_template.iter().map(|&byte| if byte == b'|' { b'+' } else { b'-' }).collect();

    let mut buffer = Vec::with_capacity((row_template.len() + 1) * (2 * shape.get_size()));
    buffer.extend_from_slice(&border);
    for band in spans.chunks(shape.get_size() * shape.get_box_height()) {
        for row in band.chunks(shape.get_size()) {
            buffer.push(b'\n');
            let row_offset = buffer.len();
            buffer.extend_from_slice(&row_template);
            for ((span, start), width) in row.iter().zip(&column_offsets).zip(&column_widths) {
                let indent = if align == fmt::Alignment::Right { width - span.len() } else { 0 };
                buffer[row_offset + start + indent..][..span.len()]
                    .copy_from_slice(&cell_texts.as_bytes()[span.clone()]);
            }
        }
        buffer.push(b'\n');
        buffer.extend_from_slice(&border);
    }
    output.write_str(str::from_utf8(&buffer).map_err(|_| fmt::Error)?)
}
