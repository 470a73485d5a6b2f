//! Rows of 82 fields: the index of a data frame, and 81 cells.
//!
//! One such row may instead have a stray cell. An index is certain if the header shows it, if it is
//! above 9, or if two valid rows have consecutive ones.

use super::row::Row;
use crate::format::codec::cells;
use crate::format::model::options::Options;
use crate::format::model::record::Record;
use crate::format::model::symbols;
use crate::grid::Grid;

#[derive(Default)]
pub struct IndexedRows {
    pub has_index: bool,
    /// The last row, until the next shows whether its first field is an index.
    unconfirmed: Option<Row>,
}

impl IndexedRows {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.unconfirmed.is_none()
    }

    /// Adds `row`, and appends the `records` that are now certain.
    pub fn push_row(&mut self, row: Row, options: Options, records: &mut Vec<Record>) {
        let parse =
            |row: &Row| Record::from_parsed(row.line, cells::parse_codes(&row.codes[1..], options));
        let is_valid = |row: &Row| parse(row).get_digits().is_some_and(Grid::is_conflict_free);
        let get_index = |row: &Row| u16::from(symbols::get_value(row.codes[0]));
        let is_consecutive =
            |previous: &Row| get_index(previous) + 1 == get_index(&row) && is_valid(previous);
        self.has_index = self.has_index
            || (get_index(&row) > 9 || self.unconfirmed.as_ref().is_some_and(is_consecutive))
                && is_valid(&row);
        if self.has_index {
            records.extend(self.unconfirmed.take().iter().chain([&row]).map(parse));
        } else {
            records.extend(self.flush(options));
            self.unconfirmed = Some(row);
        }
    }

    /// The unconfirmed row, as a puzzle with a cell too many.
    #[inline]
    pub fn flush(&mut self, options: Options) -> Option<Record> {
        let row = self.unconfirmed.take()?;
        Some(Record::from_parsed(row.line, cells::parse_codes(&row.codes, options)))
    }
}
