//! Builds one list or object from the items and separators between its brackets.

use super::lexer::Token;
use super::value::{Data, TUPLE_KEY, Value};
use crate::format::codec::cells::iter_transposed;
use crate::format::model::symbols::{self, GROUP};

/// Why the parser stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Closed,
    /// The outermost list goes on: parse the rest with its opening bracket as `open_bracket`.
    Suspended,
    /// The text ends inside the literal, and more of it may follow.
    Incomplete,
    Invalid(&'static str),
    TooDeep,
    StringTooLong,
    TooManyValues,
}

/// The content of one pair of brackets.
pub struct Group<'a> {
    pub bracket: u8,
    pub line: u64,
    pub items: Vec<Value<'a>>,
    /// The lists of the items before each semicolon.
    pub rows: Vec<Value<'a>>,
    /// The key of the next item.
    pub key: &'a [u8],
    pub has_keys: bool,
    /// No item follows the last separator yet.
    pub is_separated: bool,
}

impl<'a> Group<'a> {
    #[inline]
    pub fn new(bracket: u8, line: u64) -> Self {
        let (items, rows) = Default::default();
        Self { bracket, line, items, rows, key: b"", has_keys: false, is_separated: true }
    }

    #[inline]
    pub fn push_separator(&mut self, separator: Token, line: u64) -> Result<(), Ending> {
        match separator {
            // A hole in an array is a blank.
            Token::Comma if self.is_separated && self.rows.is_empty() => {
                self.push_item(line, Data::Word(b""))?;
            }
            Token::Semicolon if !self.has_keys => self.end_row(),
            Token::Colon => {
                let item = self.items.pop_if(|item| item.key.is_empty() && !self.is_separated);
                self.key = match item.ok_or(Ending::Invalid("a key is missing"))?.data {
                    Data::Word(b"") | Data::Text(b"") => b" ",
                    Data::Word(key) | Data::Text(key) | Data::EscapedText(key) => key,
                    _ => TUPLE_KEY,
                };
                self.has_keys = true;
            }
            _ => {}
        }
        self.is_separated = true;
        Ok(())
    }

    #[inline]
    pub fn push_item(&mut self, line: u64, data: Data<'a>) -> Result<(), Ending> {
        if !self.is_separated {
            let constructor = self.pop_constructor(false);
            let is_object_pair =
                matches!(data, Data::Object(_)) && self.items.last().is_some_and(Value::is_object);
            if is_object_pair {
                return Err(Ending::Invalid("a comma is missing"));
            } else if !matches!(constructor, b"" | b"new") && is_identifier(&data, false) {
                return Err(Ending::Invalid("it is not data"));
            }
        }
        self.items.push(Value { key: std::mem::take(&mut self.key), line, data });
        self.is_separated = false;
        Ok(())
    }

    /// Removes and returns the last item, if it only names the type of the item that follows.
    #[inline]
    pub fn pop_constructor(&mut self, is_call: bool) -> &'a [u8] {
        let is_constructor = |item: &mut Value| {
            is_identifier(&item.data, is_call)
                || matches!(&item.data, Data::List(items) if items.is_empty())
        };
        let Some(item) = self.items.pop_if(|item| !self.is_separated && is_constructor(item))
        else {
            return b"";
        };
        (self.key, self.is_separated) = (item.key, true);
        if let Data::Word(name) = item.data { name } else { b"" }
    }

    fn end_row(&mut self) {
        if let Some(line) = self.items.last().map(|item| item.line) {
            let data = match std::mem::take(&mut self.items) {
                mut items if items.len() == 1 => items.remove(0).data,
                items => Data::List(items),
            };
            self.rows.push(Value { key: b"", line, data });
        }
    }

    pub fn is_unclosed_row(&self, line: u64) -> bool {
        line > self.line
            && (3..=81).contains(&self.items.len())
            && !self.has_keys
            && self.items.iter().all(|item| item.line == self.line && item.to_code() != GROUP)
    }

    /// Whether the items so far are whole puzzles, or the rows of whole grids.
    pub fn can_suspend(&self) -> bool {
        let Some(last) = self.items.last().filter(|_| !self.has_keys && self.rows.is_empty())
        else {
            return false;
        };
        let row_width = match &last.data {
            Data::Word(_) => return false,
            Data::Text(text) if text.len() < 16 => text.len(),
            _ => last.to_codes().map_or(1, |codes| codes.len()),
        };
        // A string in braces may be the first key of an object.
        self.items.len() > 1 && self.items.len().is_multiple_of(row_width.max(1))
    }

    #[inline]
    pub fn into_data(mut self, constructor: &[u8]) -> Data<'a> {
        if !self.rows.is_empty() {
            self.end_row();
            self.items = self.rows;
        }
        let positional_count = || self.items.iter().filter(|item| item.key.is_empty()).count();
        if self.bracket == b'(' && positional_count() > 0 {
            let is_by_row = self.items.iter().any(|item| {
                item.key == b"byrow" && item.to_text().is_some_and(|flag| flag.starts_with(b"T"))
            });
            self.items.retain(|item| item.key.is_empty());
            if constructor == b"matrix" {
                let is_by_row = is_by_row || self.items.get(3).is_some();
                return into_r_matrix(self.items.swap_remove(0).data, is_by_row);
            }
            return if self.items.len() == 1 {
                self.items.remove(0).data
            } else {
                Data::List(self.items)
            };
        }
        if self.has_keys || self.bracket == b'{' && self.items.is_empty() {
            Data::Object(self.items)
        } else {
            Data::List(self.items)
        }
    }
}

/// R's `matrix` fills columns first, unless it is told otherwise.
fn into_r_matrix(data: Data<'_>, is_by_row: bool) -> Data<'_> {
    match data {
        Data::List(items) if !is_by_row && items.len().isqrt().pow(2) == items.len() => {
            Data::List(iter_transposed(&items).cloned().collect())
        }
        data => data,
    }
}

/// Whether `data` is a word that is not a cell. Before a parenthesis, one letter is a function's
/// name.
#[inline]
fn is_identifier(data: &Data, is_call: bool) -> bool {
    let Data::Word(word @ [b'A'..=b'Z' | b'a'..=b'z' | b'&', ..]) = data else { return false };
    is_call || symbols::parse_code(word) == GROUP || *word == b"&"
}
