//! Finds the grids in any value, and keeps one record for each item of a collection.

use super::grids;
use super::interpreter::Interpreter;
use super::value::{Data, Value};
use crate::format::codec::cells;
use crate::format::codec::rows::accumulator::RowAccumulator;
use crate::format::model::error::ReadErrorKind;
use crate::format::model::options::{Context, Purpose};
use crate::format::model::record::Record;

impl Interpreter {
    /// Appends the records in `value`. It appends none if `value` has nothing like a puzzle.
    pub fn read_value(&mut self, value: &Value, context: Context, records: &mut Vec<Record>) {
        if value.to_text().is_some() {
            return self.read_string(value, context, records);
        } else if self.read_grid(value, context, records) {
            return;
        }
        let children = value.get_children();
        if is_conversation(value) {
            self.read_conversation(children, context, records);
        } else if value.is_object() && !value.is_indexed() {
            self.read_object(value, context, records);
        } else {
            self.read_collection(children, context, records);
        }
    }

    /// Appends `value` if its structure alone makes it a grid, and returns whether it does.
    #[inline]
    pub(super) fn read_grid(
        &self,
        value: &Value,
        context: Context,
        records: &mut Vec<Record>,
    ) -> bool {
        let (children, options) = (value.get_children(), context.options);
        let to_record = |parsed| Record::from_parsed(value.line, parsed);
        if let Some(codes) = grids::get_cell_codes(value) {
            records.extend(
                (codes.len() >= 16).then(|| to_record(cells::parse_codes(&codes, options))),
            );
            // Nulls alone may be a column of missing puzzles.
            return codes.len() >= 16 || !children.iter().all(Value::is_null);
        } else if let Some(rows) = grids::parse_cell_columns(value, options) {
            records.extend(rows.into_iter().map(to_record));
        } else if let Some(kind) = grids::find_ambiguous_layout(value) {
            records.push(Record::from_error(value.line, kind));
        } else if value.is_object() {
            return false;
        } else if let Some(parsed) = grids::parse_matrix(children, options)
            .or_else(|| grids::parse_cell_objects(value, options))
        {
            records.push(to_record(parsed));
        } else {
            return false;
        }
        true
    }

    /// Reads a list of puzzles, or of the rows of grids. An item with no puzzle keeps its index.
    pub fn read_collection(
        &mut self,
        items: &[Value],
        context: Context,
        records: &mut Vec<Record>,
    ) {
        let mut rows = RowAccumulator::new(context.options);
        for item in items {
            match grids::to_row(item) {
                Some(row) if row.get_width() <= 64 => rows.push_row(row),
                None if matches!(item.data, Data::Word([_]))
                    && context.purpose != Purpose::Answers => {}
                _ => {
                    rows.close_record();
                    records.append(&mut rows.records);
                    self.read_item(item, context, records);
                }
            }
        }
        rows.close_record();
        records.append(&mut rows.records);
    }

    fn read_item(&mut self, item: &Value, context: Context, records: &mut Vec<Record>) {
        let start = records.len();
        if context.purpose == Purpose::Answers && !item.is_object() {
            return records.push(self.read_response(item, context));
        }
        self.read_value(item, context, records);
        if context.purpose == Purpose::Puzzles && !item.is_object() {
            reduce_table_row(records, start);
        }
        // A short string, such as a title, is not a missing puzzle.
        if records.len() == start
            && (item.is_null() || !matches!(item.data, Data::Text(_) | Data::EscapedText(_)))
        {
            let is_missing = item.is_null()
                || item.is_object()
                || item.get_children().iter().any(Value::is_null);
            let error = ReadErrorKind::NoPuzzle(if item.is_object() {
                NO_FIELD
            } else {
                "this item of the list is empty"
            });
            records.extend(is_missing.then(|| Record::from_error(item.line, error)));
        }
    }

    /// A chat has one task: the last puzzle that the assistant was sent. Its replies are responses.
    fn read_conversation(
        &mut self,
        messages: &[Value],
        context: Context,
        records: &mut Vec<Record>,
    ) {
        let start = records.len();
        let is_reply_needed = context.purpose != Purpose::Puzzles;
        for message in messages.iter().rev().filter(|message| is_reply(message) == is_reply_needed)
        {
            let content = ["content", "value", "text", "parts"]
                .into_iter()
                .find_map(|key| message.get_field(key));
            let Some(content) = content else { continue };
            if context.purpose == Purpose::Answers {
                return records.push(self.read_response(content, context));
            }
            self.read_value(content, context, records);
            if context.purpose == Purpose::Puzzles {
                retain_from(records, start, Record::is_puzzle_like);
                reduce_to_one(records, start);
            }
            if records.len() > start {
                return;
            }
        }
    }
}

pub const NO_FIELD: &str = "this object has no field `puzzle`";

fn get_speaker<'a>(message: &Value<'a>) -> Option<&'a [u8]> {
    match message.get_field("role").or_else(|| message.get_field("from"))?.data {
        Data::Text(speaker) => Some(speaker),
        _ => None,
    }
}

fn is_reply(message: &Value) -> bool {
    matches!(get_speaker(message), Some(b"assistant" | b"gpt" | b"model" | b"ai"))
}

pub fn is_conversation(value: &Value) -> bool {
    matches!(&value.data, Data::List(items) if !items.is_empty() && items.iter().all(|item| get_speaker(item).is_some()))
}

pub fn has_reply(value: &Value) -> bool {
    is_conversation(value) && value.get_children().iter().any(is_reply)
}

/// Keeps, of the records from `start` on, those that satisfy `predicate`.
pub fn retain_from(records: &mut Vec<Record>, start: usize, predicate: impl Fn(&Record) -> bool) {
    records.extract_if(start.., |record| !predicate(record)).for_each(drop);
}

/// Drops the full grids from `start` on, if there is anything else: they are its solutions.
pub fn drop_solutions(records: &mut Vec<Record>, start: usize) {
    if !records[start..].iter().all(Record::is_full) {
        retain_from(records, start, |record| !record.is_full());
    }
}

/// Reduces the records of a row without column names, such as `[7, puzzle, null, solution]`, to its
/// puzzles.
fn reduce_table_row(records: &mut Vec<Record>, start: usize) {
    let puzzle_count = records[start..]
        .iter()
        .filter(|record| record.is_puzzle_like() && !record.is_full())
        .count();
    match puzzle_count {
        // Several puzzles make it a collection, in which nulls keep their indices.
        2.. => retain_from(records, start, |record| !record.is_full()),
        1 => retain_from(records, start, |record| record.is_puzzle_like() && !record.is_full()),
        0 if records[start..].iter().any(|record| record.position.is_err()) => {
            drop_solutions(records, start);
            records.truncate(start + 1);
        }
        0 => {}
    }
}

/// Reduces the records of one field, from `start` on, to one: its puzzle, or an error if it has
/// several.
pub fn reduce_to_one(records: &mut Vec<Record>, start: usize) {
    if records.len() <= start + 1 {
        return;
    } else if records[start..].iter().any(Record::is_puzzle_like) {
        retain_from(records, start, Record::is_puzzle_like);
    }
    drop_solutions(records, start);
    let first = &records[start];
    if first.position.is_ok()
        && records[start..].iter().any(|other| other.position != first.position)
    {
        records[start].position = Err(ReadErrorKind::MultiplePuzzles.into());
    }
    records.truncate(start + 1);
}
