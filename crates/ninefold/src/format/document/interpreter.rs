//! The state that converting values to records keeps across the rows of an input.

use std::sync::Arc;

use super::field_role::RoleCache;
use super::value::Value;
use crate::format::codec::line;
use crate::format::model::limits::MAX_EMBEDDING_DEPTH;
use crate::format::model::options::Context;
use crate::format::model::record::Record;

/// Reads all records of a text. The reader supplies it, because a string may hold any format.
pub type TextReader = fn(&[u8], Context) -> Vec<Record>;

pub struct Interpreter {
    text_reader: TextReader,
    pub roles: RoleCache,
    /// The column of answers that the caller specified.
    pub answer_column: Option<Arc<str>>,
    /// The column that held the answer in an earlier row.
    pub(super) last_answer_column: Option<Vec<u8>>,
}

impl Interpreter {
    pub fn new(text_reader: TextReader) -> Self {
        let (roles, answer_column, last_answer_column) = Default::default();
        Self { text_reader, roles, answer_column, last_answer_column }
    }

    /// Appends the records in the string or word `value`.
    #[inline]
    pub(super) fn read_string(&self, value: &Value, context: Context, records: &mut Vec<Record>) {
        let Some(text) = value.to_text() else { return };
        let options = context.for_embedded_text().options;
        let parsed = line::parse_bare(&text, options)
            .or_else(|| line::parse_with_blanks(&text, b" ", options));
        if let Some(parsed) = parsed {
            records.push(Record::from_parsed(value.line, parsed));
        } else if text.len() >= 5 {
            let found = self.read_text(&text, context).into_iter();
            records
                .extend(found.map(|record| Record::new(value.line, record.style, record.position)));
        }
    }

    /// The records of a `text` that is embedded in the one with `context`.
    pub fn read_text(&self, text: &[u8], context: Context) -> Vec<Record> {
        if context.embedding_depth == MAX_EMBEDDING_DEPTH {
            return Vec::new();
        }
        (self.text_reader)(text, context.for_embedded_text())
    }
}
