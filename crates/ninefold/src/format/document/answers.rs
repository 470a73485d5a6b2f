//! Selects the response in a table row, and the answer in a response.

use super::field_role::{Field, FieldRole, find_field};
use super::interpreter::Interpreter;
use super::lists::{has_reply, is_conversation};
use super::value::{Data, Value};
use crate::format::model::ascii;
use crate::format::model::error::ReadErrorKind;
use crate::format::model::options::{Context, Purpose};
use crate::format::model::record::Record;

impl Interpreter {
    /// The answer in the one response `value`.
    pub(super) fn read_response(&mut self, value: &Value, context: Context) -> Record {
        let mut grids = Vec::new();
        self.read_value(value, Context { purpose: Purpose::AllGrids, ..context }, &mut grids);
        Record::select_answer(value.line, grids)
    }

    /// Appends the answer of the row at `line`, or several if its response field is a whole column.
    pub(super) fn read_answer_row(
        &mut self,
        fields: &[Field],
        line: u64,
        context: Context,
        records: &mut Vec<Record>,
    ) {
        let is_row = |value: &Value| {
            value.get_children().iter().any(|field| self.is_response_name(field.key))
        };
        let holds_rows = |(_, value): &&Field| {
            !is_conversation(value) && value.get_children().iter().any(is_row)
        };
        let has_response = fields
            .iter()
            .any(|(_, value)| value.to_text().is_some() && self.is_response_name(value.key));
        if !has_response && let Some((_, rows)) = fields.iter().find(holds_rows) {
            return self.read_value(rows, context, records);
        }
        match self.select_response_field(fields, context) {
            Err(kind) => records.push(Record::from_error(line, kind)),
            Ok(None) => records.push(Record::select_answer(line, [])),
            Ok(Some(value)) if is_column(value, fields) => {
                if !self.read_grid(value, context, records) {
                    self.read_collection(value.get_children(), context, records);
                }
            }
            Ok(Some(value)) => records.push(self.read_response(value, context)),
        }
    }

    fn is_response_name(&self, name: &[u8]) -> bool {
        match &self.answer_column {
            Some(column) => name == column.as_bytes(),
            None => {
                !name.is_empty()
                    && matches!(
                        FieldRole::from_name(name),
                        FieldRole::Key(_) | FieldRole::Response(_)
                    )
            }
        }
    }

    /// The field to grade. It is never a key while another field may hold the response, since that
    /// would pass every answer.
    fn select_response_field<'v, 'a>(
        &mut self,
        fields: &[Field<'v, 'a>],
        context: Context,
    ) -> Result<Option<&'v Value<'a>>, ReadErrorKind> {
        let find_named =
            |name: &[u8]| fields.iter().map(|field| field.1).find(|value| value.key == name);
        let to_string = |name: &[u8]| String::from_utf8_lossy(name).into_owned();
        if let Some(column) = &self.answer_column {
            let value = find_named(column.as_bytes());
            if value.is_none() && self.last_answer_column.is_none() {
                return Err(ReadErrorKind::MissingAnswerColumn(column.to_string()));
            }
            self.last_answer_column.get_or_insert_default();
            return Ok(value);
        }

        let named = fields.iter().filter(|(role, _)| matches!(role, FieldRole::Response(_)));
        // `attempt` and `guess` may be counters.
        let named = named.filter(|(_, value)| {
            !is_number(value) || fields.iter().all(|(role, _)| *role != FieldRole::ANSWER)
        });
        let named = named.min_by_key(|(role, value)| (is_number(value), *role));
        let response = named.or_else(|| fields.iter().find(|(_, value)| has_reply(value)));
        // In a training set, these hold the key.
        let is_key = |(role, _): &Field| matches!(role, FieldRole::Key(_));
        let is_unknown = |(role, value): &&Field| *role == FieldRole::Unknown && !is_number(value);
        if let Some(&(role, value)) = response
            && (role == FieldRole::OUTPUT || has_reply(value) && named.is_none())
            && !fields.iter().any(is_key)
            && let Some((_, other)) =
                fields.iter().filter(is_unknown).find(|other| other.1.key != value.key)
        {
            return Err(ReadErrorKind::AmbiguousAnswerColumn(
                to_string(value.key),
                to_string(other.key),
            ));
        }
        let selected = match (response, &self.last_answer_column) {
            // An earlier row was graded by a key only because it omitted this field.
            (Some((_, value)), Some(last))
                if matches!(FieldRole::from_name(last), FieldRole::Key(_))
                    && find_named(last).is_some() =>
            {
                return Err(ReadErrorKind::AmbiguousAnswerColumn(
                    to_string(last),
                    to_string(value.key),
                ));
            }
            (Some((_, value)), _) => Some(*value),
            // This row may omit the response that earlier rows have.
            (None, Some(last))
                if !matches!(FieldRole::from_name(last), FieldRole::Key(_))
                    || find_named(last).is_none() =>
            {
                return Ok(find_named(last));
            }
            (None, _) => match self.list_candidate_fields(fields, context)[..] {
                [] => None,
                [value] => Some(value),
                [first, second, ..] => {
                    return Err(ReadErrorKind::AmbiguousAnswerColumn(
                        to_string(first.key),
                        to_string(second.key),
                    ));
                }
            },
        };
        if self.last_answer_column.is_none() {
            self.last_answer_column = selected.map(|value| value.key.to_vec());
        }
        Ok(selected)
    }

    /// The fields that could be graded in a row that has no field named as a response.
    fn list_candidate_fields<'v, 'a>(
        &mut self,
        fields: &[Field<'v, 'a>],
        context: Context,
    ) -> Vec<&'v Value<'a>> {
        let has_answer = find_field(fields, FieldRole::ANSWER).is_some();
        let puzzle = fields
            .iter()
            .filter(|(role, _)| matches!(role, FieldRole::Puzzle(_)))
            .min_by_key(|(role, _)| *role);
        let mut candidates = Vec::new();
        for &(role, value) in fields.iter().filter(|(_, value)| !is_number(value)) {
            let is_candidate = match role {
                // Beside another key, `answer` is the response.
                FieldRole::Key(_) => role == FieldRole::ANSWER || !has_answer,
                FieldRole::Unknown => true,
                _ if puzzle.is_some_and(|(_, puzzle)| std::ptr::eq(*puzzle, value)) => false,
                _ => !role.is_annotation() && self.read_response(value, context).is_full(),
            };
            candidates.extend(is_candidate.then_some(value));
        }
        // A file of solutions may be written as puzzles. With a `status`, it has real puzzles
        // instead.
        let has_status = fields.iter().any(|(_, value)| value.key == b"status");
        let fallback = puzzle.filter(|(role, _)| {
            *role == FieldRole::CONVERTED || candidates.is_empty() && !has_status
        });
        fallback.map_or(candidates, |&(_, value)| vec![value])
    }
}

/// Whether `value` is a flag or a short number, or an object of those: a statistic, and no grid.
fn is_number(value: &Value) -> bool {
    let is_scalar = |text: &[u8]| {
        let max_length = if text.contains(&b'.') { 24 } else { 15 };
        text.len() <= max_length && ascii::parse_number::<f64>(text).is_some_and(f64::is_finite)
            || text.eq_ignore_ascii_case(b"true")
            || text.eq_ignore_ascii_case(b"false")
    };
    match &value.data {
        Data::Word(text) | Data::Text(text) => is_scalar(text),
        Data::Object(fields) => !fields.is_empty() && fields.iter().all(is_number),
        _ => false,
    }
}

/// Whether `value` holds the responses of many rows, and not the parts of one.
fn is_column(value: &Value, fields: &[Field]) -> bool {
    let is_of_one_row = |(role, value): &Field| {
        matches!(role, FieldRole::Puzzle(_) | FieldRole::Key(_)) && value.to_text().is_some()
    };
    match &value.data {
        Data::Object(_) => value.is_indexed(),
        Data::List(items) => {
            !fields.iter().any(is_of_one_row) && !items.iter().any(Value::is_object)
        }
        _ => false,
    }
}
