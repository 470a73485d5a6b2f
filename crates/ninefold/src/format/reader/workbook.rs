//! Converts the sheets of a workbook to CSV, so that they take the path of every other table.

use std::io::{self, Cursor, Read, Write};
use std::ops;

use calamine::{Data, DataType, Range, Reader};

use super::byte_source::ByteSource;
use super::csv_table::SHEET_SEPARATOR;
use crate::format::codec::line;
use crate::format::model::error::{ReadError, ReadErrorKind};
use crate::format::model::limits::MAX_DOCUMENT;
use crate::format::model::options::Options;
use crate::grid::Shape;

pub fn convert_to_csv(source: ByteSource) -> io::Result<Vec<u8>> {
    let to_io_error =
        |error| io::Error::other(ReadError::new_malformed("workbook or archive", error));
    let check_size = |bytes: &[u8]| match bytes.len() {
        ..=MAX_DOCUMENT => Ok(()),
        _ => Err(io::Error::other(ReadError::from(ReadErrorKind::DocumentTooLarge))),
    };
    let (mut bytes, mut text) = (Vec::new(), Vec::new());
    source.take(MAX_DOCUMENT as u64 + 1).read_to_end(&mut bytes)?;
    check_size(&bytes)?;
    let mut workbook =
        calamine::open_workbook_auto_from_rs(Cursor::new(&bytes[..])).map_err(to_io_error)?;
    for name in workbook.sheet_names() {
        let sheet = pad_to_grid(workbook.worksheet_range(&name).map_err(to_io_error)?);
        // Line numbers of the first sheet are its row numbers.
        text.resize(text.len() + sheet.start().map_or(0, |(row, _)| row as usize), b'\n');
        let puzzle_rows = find_puzzle_rows(&sheet);
        for (index, row) in sheet.rows().enumerate() {
            // An empty line would be skipped, and shift all later results.
            if puzzle_rows.contains(&index) && row[0].to_string().is_empty() {
                text.extend(b"\"\"");
            }
            for cell in row {
                write_field(&mut text, cell)?;
            }
            text.pop();
            text.push(b'\n');
            check_size(&text)?;
        }
        text.extend([SHEET_SEPARATOR, b"\n"].concat());
    }
    Ok(text)
}

/// The rows from the first one-line puzzle to the last, if `sheet` has one column.
fn find_puzzle_rows(sheet: &Range<Data>) -> ops::Range<usize> {
    let is_puzzle = |row: &[Data]| match row {
        [Data::String(text)] => line::parse_bare(text.trim().as_bytes(), Options::default())
            .is_some_and(|(_, position)| position.is_ok()),
        _ => false,
    };
    let start = sheet.rows().position(is_puzzle).unwrap_or_default();
    start..sheet.rows().rposition(is_puzzle).unwrap_or_default()
}

/// A sheet stores only its used range. If that fits a grid at A1, this restores the grid's empty
/// edges.
fn pad_to_grid(sheet: Range<Data>) -> Range<Data> {
    let (Some((last_row, last_column)), (height, width)) = (sheet.end(), sheet.get_size()) else {
        return sheet;
    };
    let get_value = |cell: &Data| cell.as_i64().or((cell.to_string().len() < 2).then_some(0));
    let max_value =
        sheet.used_cells().try_fold(0, |max, (.., cell)| Some(max.max(get_value(cell)?)));
    let min_size = max_value.map_or(usize::MAX, |value| height.max(width).max(value as usize));
    match (min_size..=Shape::MAX_SIZE).find(|&size| Shape::of_size(size).is_ok()) {
        // With no digit above 9, further rows and columns are labels or another grid.
        Some(size)
            if last_row.max(last_column) < size as u32 && (size <= 9 || max_value > Some(9)) =>
        {
            sheet.range((0, 0), (size as u32 - 1, size as u32 - 1))
        }
        _ => sheet,
    }
}

fn write_field(text: &mut Vec<u8>, cell: &Data) -> io::Result<()> {
    match cell {
        Data::String(string) if string.contains([',', ';', '\t', '|', '"', '\n', '\r']) => {
            write!(text, "\"{}\",", string.replace('"', "\"\""))
        }
        // The digits of a puzzle that was stored as a number are lost.
        Data::Float(number) if *number >= 1e15 => {
            write!(text, "{},", format!("{number:E}").replace('E', "E+"))
        }
        _ => write!(text, "{cell},"),
    }
}
