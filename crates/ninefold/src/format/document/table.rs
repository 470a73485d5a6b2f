//! The one path for all tables: a JSON object, a CSV row or a row of a data frame is a list of
//! named fields, one of which is the puzzle.

use itertools::Itertools;
use smallvec::SmallVec;

use super::field_role::{Field, FieldRole, find_field};
use super::interpreter::Interpreter;
use super::lists::{NO_FIELD, reduce_to_one, retain_from};
use super::rules;
use super::value::{Data, Value};
use crate::format::codec::variant;
use crate::format::model::classic::CELL_COUNT;
use crate::format::model::error::ReadErrorKind;
use crate::format::model::options::{Context, Purpose};
use crate::format::model::record::Record;

impl Interpreter {
    #[inline]
    pub(super) fn read_object(
        &mut self,
        object: &Value,
        context: Context,
        records: &mut Vec<Record>,
    ) {
        let fields = object.get_children();
        if context.purpose == Purpose::AllGrids {
            return fields.iter().for_each(|field| self.read_value(field, context, records));
        } else if let Some((columns, data)) =
            object.get_field("columns").zip(object.get_field("data"))
        {
            let rows = name_columns(columns, data);
            return self.read_value(rows.as_ref().unwrap_or(data), context, records);
        } else if let Some(rule) = rules::find_fpuzzles_rule(object) {
            return records.push(Record::from_error(object.line, variant::create_error(&rule)));
        }
        let fields: SmallVec<Field, 8> =
            fields.iter().map(|field| (self.roles.get_role(field.key), field)).collect();
        self.read_row(&fields, object.line, context, records);
    }

    /// Appends the record of the row at `line`, or several if its puzzle field is a whole column.
    /// Returns the index of that field.
    #[inline]
    pub fn read_row(
        &mut self,
        fields: &[Field],
        line: u64,
        mut context: Context,
        records: &mut Vec<Record>,
    ) -> Option<usize> {
        let start = records.len();
        let shape_text = find_field(fields, FieldRole::Shape).and_then(Value::to_text);
        if let (None, Some(text)) =
            (context.options.shape, shape_text.filter(|text| text.contains(&b'x')))
        {
            match String::from_utf8_lossy(&text).parse() {
                Ok(shape) => context.options.shape = Some(shape),
                Err(error) => {
                    records.push(Record::from_error(line, error));
                    return None;
                }
            }
        }
        if context.purpose == Purpose::Answers {
            self.read_answer_row(fields, line, context, records);
            return None;
        }
        let index = self.read_puzzle_field(fields, context, records);
        if fields.len() > 1 && index.is_none_or(|index| fields[index].0 != FieldRole::CONVERTED) {
            self.annotate_records(
                &mut records[start..],
                fields,
                index.map(|index| fields[index].1),
                context,
            );
        }
        index
    }

    /// Reads the best-named field that holds a puzzle, or else every unnamed field that does.
    #[inline]
    fn read_puzzle_field(
        &mut self,
        fields: &[Field],
        context: Context,
        records: &mut Vec<Record>,
    ) -> Option<usize> {
        let start = records.len();
        let mut named: SmallVec<usize, 4> =
            fields.iter().positions(|(role, _)| matches!(role, FieldRole::Puzzle(_))).collect();
        named.sort_by_key(|&index| fields[index].0);
        let mut first_errors = Vec::new();
        for &index in &named {
            self.read_field(fields[index].1, context, records);
            if records[start..].iter().any(Record::is_puzzle_like) {
                for (_, value) in
                    fields.iter().filter(|(role, _)| *role == FieldRole::NumberedPuzzle)
                {
                    self.read_field(value, context, records);
                }
                return Some(index);
            } else if first_errors.is_empty() {
                first_errors = records.split_off(start);
            }
            records.truncate(start);
        }

        let (mut last_index, mut solutions) = (None, Vec::new());
        for (index, &(role, value)) in
            fields.iter().enumerate().filter(|(_, (role, _))| *role >= FieldRole::NumberedPuzzle)
        {
            let field_start = records.len();
            self.read_field(value, context, records);
            let is_damaged =
                |record: &Record| role != FieldRole::Metadata && record.is_puzzle_like();
            let found = &records[field_start..];
            if !found.iter().any(|record| record.position.is_ok() || is_damaged(record)) {
                records.truncate(field_start);
            } else if found.iter().filter(|record| record.is_puzzle_like()).all(Record::is_full) {
                solutions.push((index, records.split_off(field_start)));
            } else {
                last_index = Some(index);
            }
        }
        let Some(&best) = named.first() else {
            // A field of full grids holds the solutions of any other.
            if last_index.is_none() {
                last_index = solutions.last().map(|&(index, _)| index);
                records.extend(solutions.into_iter().flat_map(|(_, grids)| grids));
            }
            return last_index;
        };
        // A solution never replaces a missing or damaged puzzle.
        retain_from(records, start, |record| !record.is_full());
        if records.len() > start {
            return last_index;
        }
        let reason = if fields[best].1.is_null() { "its field is empty" } else { NO_FIELD };
        first_errors.resize_with(first_errors.len().max(1), || {
            Record::from_error(fields[best].1.line, ReadErrorKind::NoPuzzle(reason))
        });
        records.append(&mut first_errors);
        None
    }

    /// A string is one cell of a table, so it gives at most one record.
    #[inline]
    fn read_field(&mut self, value: &Value, context: Context, records: &mut Vec<Record>) {
        let start = records.len();
        self.read_value(value, context, records);
        if records.len() > start + 1 && value.get_children().is_empty() {
            reduce_to_one(records, start);
        }
    }
}

/// The rows of pandas' `orient="split"` as objects, unless all `columns` are cells.
fn name_columns<'a>(columns: &Value<'a>, data: &Value<'a>) -> Option<Value<'a>> {
    let get_name = |column: &Value<'a>| match column.data {
        Data::Text(name) | Data::Word(name) => Some(name),
        _ => None,
    };
    let names: Vec<&[u8]> = columns.get_children().iter().map(get_name).collect::<Option<_>>()?;
    let to_object = |row: &Value<'a>| {
        let cells =
            row.get_children().iter().zip(&names).map(|(cell, &key)| Value { key, ..cell.clone() });
        Value { key: b"", line: row.line, data: Data::Object(cells.collect()) }
    };
    let has_puzzle_column = names.iter().any(|name| FieldRole::from_name(name).is_grid_name());
    (has_puzzle_column || (CELL_COUNT + 1..100).contains(&names.len())).then(|| Value {
        data: Data::List(data.get_children().iter().map(to_object).collect()),
        ..*data
    })
}
