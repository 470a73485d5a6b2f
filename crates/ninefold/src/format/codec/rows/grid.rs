//! Parses the rows of one grid: removes margins and labels, and infers the shape.

use std::ops::Range;

use smallvec::SmallVec;

use super::row::{
    LineKind, Row, are_labels, find_band_height, find_majority_width, find_used_range,
    has_row_labels,
};
use super::{pencil, spacers};
use crate::format::codec::cells;
use crate::format::model::ascii::NON_ASCII;
use crate::format::model::error::ReadErrorKind;
use crate::format::model::kind::{Format, Style};
use crate::format::model::options::Options;
use crate::format::model::record::Record;
use crate::format::model::symbols::{self, EMPTY, GROUP};
use crate::grid::Shape;

/// An error and its line.
type LineError = (u64, ReadErrorKind);

/// Appends the record that `rows` form. If they are one-line puzzles instead, appends a record for
/// each and returns `true`.
pub fn parse_rows(
    rows: &[Row],
    is_among_lines: bool,
    options: Options,
    records: &mut Vec<Record>,
) -> bool {
    let (first, width) = (&rows[0], find_majority_width(rows));
    let is_square = width == Some(rows.len());
    if rows.iter().all(|row| row.kind == LineKind::Blanks) && !(is_square && rows.len() >= 4) {
        return is_among_lines;
    }
    let is_grid_requested = options.format.is_some_and(Format::has_rows)
        || options.shape.is_some_and(|shape| shape.get_size() == first.get_width());
    let line_count = rows
        .iter()
        .filter(|row| row.could_be_line() && !row.has_bars && !is_grid_requested)
        .count();
    let is_grid_like = width.is_some_and(|width| width.abs_diff(rows.len()) <= 1);
    let are_truncated_lines = || {
        (is_among_lines || rows.len() == 1) && rows.iter().all(|row| row.format == Format::Compact)
    };
    if !is_grid_like && (line_count * 2 > rows.len() || are_truncated_lines()) {
        for row in rows.iter().filter(|row| row.kind != LineKind::Blanks) {
            let (style, position) = cells::parse_codes(&row.codes, options);
            records.push(Record::new(row.line, style, position));
        }
        return true;
    }
    let record = match width {
        Some(3) if rows.len() > 9 || first.is_embedded => {
            Err((first.line, ReadErrorKind::Coordinates))
        }
        None => Err((first.line, ReadErrorKind::RaggedRows(rows.len()))),
        Some(_) if line_count == rows.len() => {
            Err((first.line, ReadErrorKind::GridOrLines(first.get_width())))
        }
        Some(width) => parse_grid(rows, width, options),
    };
    records.push(
        record.unwrap_or_else(|(line, kind)| {
            Record::new(line, first.format.into(), Err(kind.into()))
        }),
    );
    false
}

/// Whether `rows` form a conflict-free grid.
pub fn is_valid_grid(rows: &[Row], width: usize, options: Options) -> bool {
    let position = parse_grid(rows, width, options).map(|record| record.position);
    matches!(position, Ok(Ok(position)) if position.digits().is_conflict_free())
}

fn parse_grid(rows: &[Row], width: usize, options: Options) -> Result<Record, LineError> {
    let top = rows[0].line;
    let (rows, columns) = remove_labels(rows, width);
    let mut uneven_rows = rows.iter().filter(|row| row.get_width() != width);
    if let Some(row) = uneven_rows.next() {
        return Err(if uneven_rows.count() >= (rows.len() / 4).max(1) {
            (top, ReadErrorKind::RaggedRows(rows.len()))
        } else {
            (row.line, ReadErrorKind::RowLength { found: row.get_width(), expected: width })
        });
    }
    let may_have_spacers = options.shape.is_none_or(|shape| shape == Shape::CLASSIC);
    let rows = if may_have_spacers { spacers::remove_spacers(rows) } else { rows.into() };
    let columns = columns.start..columns.end - (width - rows[0].get_width());
    let width = rows[0].get_width();
    let (rows, columns) = remove_margins(&rows, columns, options).map_err(|kind| (top, kind))?;
    let line = rows[0].line;
    let shape = infer_shape(rows, options).map_err(|kind| (line, kind))?;
    if columns.len() == width
        && let Some(position) = pencil::parse_rows(rows, shape)
    {
        return Ok(Record::new(line, Format::Pencil.into(), position.map_err(Into::into)));
    }

    let mut codes = SmallVec::<u8, 81>::new();
    rows.iter().for_each(|row| codes.extend(&row.codes[columns.clone()]));
    let (grid, symbols) = cells::decode_grid(&codes, shape).map_err(|kind| match kind {
        ReadErrorKind::InvalidCharacter { cell, .. } => (rows[cell.row()].line, kind),
        _ => (line, kind),
    })?;
    let format = match rows[rows.len() - 1].format {
        Format::Ss | Format::Json if shape != Shape::CLASSIC => Format::Grid,
        Format::Compact if !shape.is_default_shape() && options.shape.is_none() => Format::Grid,
        format => format,
    };
    Ok(Record::new(line, Style { format, symbols }, Ok(grid.into())))
}

/// The rows below any column labels, and the columns without any row labels or list markers.
fn remove_labels(mut rows: &[Row], width: usize) -> (&[Row], Range<usize>) {
    if let [top, below @ ..] = rows
        && top.is_labels()
    {
        let has_corner = top.get_width() < width || top.codes[0] == EMPTY;
        if below.len() == width || below.len() + 1 == width && has_corner && has_row_labels(below) {
            rows = below;
        }
    }
    let has_markers = || {
        rows.iter().all(|row| matches!(row.codes[0], b'-' | b'*'))
            && Shape::of_size(rows.len()).is_ok()
            && rows.iter().any(|row| row.codes.iter().any(|code| b".0".contains(code)))
    };
    // In pencil marks, a further column is a stray cell.
    let has_marks = rows.iter().any(|row| row.candidate_lists.len() > 1);
    let is_label_column = |get_code: fn(&[u8]) -> Option<&u8>| {
        let codes = rows.iter().filter_map(|row| get_code(&row.codes).copied());
        are_labels(codes.clone())
            || !has_marks && codes.clone().all(|code| code == GROUP || code == NON_ASCII)
    };
    match rows.len() + 1 == width {
        true if is_label_column(<[u8]>::first) || has_markers() => (rows, 1..width),
        true if is_label_column(<[u8]>::last) => (rows, 0..width - 1),
        _ => (rows, 0..width),
    }
}

/// The rows and columns of the grid itself. A spreadsheet may have empty ones around it.
fn remove_margins(
    rows: &[Row],
    columns: Range<usize>,
    options: Options,
) -> Result<(&[Row], Range<usize>), ReadErrorKind> {
    let (height, width) = (rows.len(), columns.len());
    let is_small = width <= 9 && Shape::of_size(width).is_ok() && options.shape.is_none();
    if height == width && (is_small || rows[0].format != Format::Sheet) {
        return Ok((rows, columns));
    }
    let is_margin = |column: usize| {
        rows.iter().all(|row| row.format == Format::Sheet && row.codes[column] == EMPTY)
    };
    let used_rows = find_used_range(0..height, |row| rows[row].kind != LineKind::Blanks);
    let used_columns = find_used_range(columns.clone(), |column| !is_margin(column));
    let max_value = rows
        .iter()
        .map(|row| symbols::find_max_value(&row.codes[columns.clone()]))
        .max()
        .unwrap_or(0);
    let min_size = max_value.max(used_rows.len()).max(used_columns.len());
    let is_full_width =
        Shape::of_size(width).is_ok() && (width <= 9 || height >= width && min_size != 9);
    let size = options.shape.map_or(if is_full_width { width } else { min_size }, Shape::get_size);

    let locate = |used: Range<usize>, all: Range<usize>, axis| {
        if used.len() > size || all.len() < size {
            return Err(match options.shape {
                Some(shape) if height == width => {
                    ReadErrorKind::SizeMismatch { found: width, shape }
                }
                _ => ReadErrorKind::RowCount { found: height, width },
            });
        }
        let (first, last) =
            (used.end.saturating_sub(size).max(all.start), used.start.min(all.end - size));
        if first == last {
            Ok(first..first + size)
        } else {
            Err(ReadErrorKind::AmbiguousMargins(axis))
        }
    };
    let columns = locate(used_columns, columns, "columns")?;
    Ok((&rows[locate(used_rows, 0..height, "rows")?], columns))
}

/// `options.shape`, or else the drawn shape, or else the default one for the size.
fn infer_shape(rows: &[Row], options: Options) -> Result<Shape, ReadErrorKind> {
    let size = rows.len();
    match options.shape {
        Some(shape) if shape.get_size() == size => return Ok(shape),
        Some(shape) => return Err(ReadErrorKind::SizeMismatch { found: size, shape }),
        None if size == 9 => return Ok(Shape::CLASSIC),
        None => {}
    }
    let default_shape = Shape::of_size(size)?;
    let is_side = |&side: &usize| side > 1 && side < size && size.is_multiple_of(side);
    let columns = rows.iter().find_map(|row| row.box_width.filter(is_side));
    match (find_band_height(rows).filter(is_side), columns) {
        (Some(rows), Some(columns)) if rows * columns != size => {
            Err(ReadErrorKind::BorderMismatch { rows, columns, size })
        }
        (Some(rows), _) => Ok(Shape::new(rows, size / rows)?),
        (_, Some(columns)) => Ok(Shape::new(size / columns, columns)?),
        _ => Ok(default_shape),
    }
}
