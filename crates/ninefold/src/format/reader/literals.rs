//! Finds lists and objects among the lines, by speculative parsing.
//!
//! A bracket starts a literal only if what it encloses holds a puzzle, or is a JSON record.
//! Otherwise its line is parsed as text, so the source code and prose around a puzzle give no
//! records.

use std::io;

use super::input::Input;
use super::line_parser::LineParser;
use crate::format::codec::cells::iter_transposed;
use crate::format::codec::line;
use crate::format::codec::rows::row::Row;
use crate::format::document::grids;
use crate::format::document::group::Ending;
use crate::format::document::lists::NO_FIELD;
use crate::format::document::parser::{ParseResult, Source, parse_literal};
use crate::format::document::value::Value;
use crate::format::model::ascii::{self, DIGIT, LETTER};
use crate::format::model::error::{ReadError, ReadErrorKind};
use crate::format::model::kind::Format;
use crate::format::model::limits::MAX_DOCUMENT;
use crate::format::model::options::Purpose;
use crate::format::model::record::Record;
use crate::format::model::symbols::{self, EMPTY};
use crate::grid::Grid;

/// The number of brackets on a line that are tried.
const MAX_ATTEMPTS: usize = 8;

/// Failed attempts may scan this many bytes for each byte of their line, so the total work is
/// linear.
const RESCAN_FACTOR: usize = 256;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LiteralOutcome {
    NotFound,
    /// The literal is not buffered yet, and the caller must not block.
    WouldBlock,
    /// The outermost list continues: call [`LiteralReader::resume_list`].
    Suspended,
    EndedInLine,
    EndedWithLine,
}

/// What to do after a parse.
enum Action {
    /// Consume this many bytes.
    Consume(usize, LiteralOutcome),
    /// Look for another bracket from this offset.
    Retry(usize),
    DiscardRest,
}

#[derive(Default)]
pub struct LiteralReader {
    /// The opening bracket and the line of the suspended list.
    open_list: (u8, u64),
    /// The bytes that failed attempts scanned beyond their allowance.
    rescan_debt: usize,
    records: Vec<Record>,
}

impl LiteralReader {
    /// Reads the first literal that starts in the next line of `input`, which has `line_length`.
    pub fn read_literal(
        &mut self,
        input: &mut Input,
        parser: &mut LineParser,
        line_length: usize,
        may_block: bool,
        is_tail: bool,
    ) -> io::Result<LiteralOutcome> {
        self.rescan_debt = self.rescan_debt.saturating_sub(RESCAN_FACTOR * line_length);
        let mut offset = 0;
        for _ in 0..MAX_ATTEMPTS {
            let start = find_opening_bracket(&input.get_buffered()[..line_length], offset);
            let Some(start) =
                start.filter(|_| self.rescan_debt < MAX_DOCUMENT && !parser.is_skipping())
            else {
                break;
            };
            let action = parse_buffered(input, start, None, may_block, |text, result| {
                let action =
                    self.interpret_result(text, start, line_length, is_tail, &result, parser);
                if matches!(action, Action::Retry(_)) {
                    self.rescan_debt += result.scanned_length;
                }
                action
            })?;
            match action {
                None => return Ok(LiteralOutcome::WouldBlock),
                Some(Action::Retry(next)) => offset = next,
                Some(action) => return Ok(apply_action(action, input, parser)),
            }
        }
        Ok(LiteralOutcome::NotFound)
    }

    pub fn resume_list(
        &mut self,
        input: &mut Input,
        parser: &mut LineParser,
    ) -> io::Result<LiteralOutcome> {
        let (bracket, line) = self.open_list;
        let action = parse_buffered(input, 0, Some(bracket), true, |text, result| {
            let context = parser.get_context();
            parser.interpreter.read_collection(
                result.value.get_children(),
                context,
                &mut self.records,
            );
            self.emit_records(text, 0, line, &result, parser)
        })?;
        Ok(action.map_or(LiteralOutcome::WouldBlock, |action| apply_action(action, input, parser)))
    }

    /// Decides whether the `result` of parsing `text` from `start` is a literal, and emits its
    /// records.
    #[inline]
    fn interpret_result(
        &mut self,
        text: &[u8],
        start: usize,
        line_length: usize,
        is_tail: bool,
        result: &ParseResult,
        parser: &mut LineParser,
    ) -> Action {
        let (value, context, end) = (&result.value, parser.get_context(), start + result.length);
        let (prefix, content) = (text[..start].trim_ascii(), text[start + 1..].trim_ascii_start());
        let is_one_line = result.ending == Ending::Closed && end <= line_length;
        if is_one_line && let Some(mut row) = to_flat_row(value) {
            let has_words = |text| ascii::collect_classes(text) & (LETTER | DIGIT) != 0;
            row.is_embedded = has_words(prefix) || has_words(&text[end..line_length]);
            parser.push_row(row, &text[..line_length]);
            return Action::Consume(end, LiteralOutcome::EndedInLine);
        }

        self.records.clear();
        match result.ending {
            Ending::Closed => parser.interpreter.read_value(value, context, &mut self.records),
            // The rows of an unclosed grid are read as lines.
            Ending::Invalid(_)
                if value.get_children().iter().all(|item| {
                    item.to_codes().is_some_and(|codes| codes.len() < 16)
                        || item.to_text().is_some_and(|text| text.len() < 16)
                }) => {}
            _ => {
                parser.interpreter.read_collection(value.get_children(), context, &mut self.records)
            }
        }
        let has_quoted_key =
            matches!(content, [b'"' | b'\'', ..]) && (start == 0 || prefix.is_empty() && is_tail);
        let is_json_object = text[start] == b'{'
            && (has_quoted_key || &text[..line_length] == b"{}")
            && (value.is_object() || result.ending != Ending::Closed);
        let is_json_list = start == 0
            && matches!(content, [b'[' | b'{' | b'"' | b'\'', ..])
            && result.ending == Ending::Closed
            && !self.records.is_empty();
        let is_past_limit = !matches!(result.ending, Ending::Closed | Ending::Invalid(_));
        let is_elided = result.has_ellipsis
            && !self.records.is_empty()
            && self.records.iter().all(|record| record.position.is_err());
        if !(is_json_object
            || is_json_list
            || is_past_limit
            || is_elided
            || self.records.iter().any(Record::is_puzzle_like))
        {
            return Action::Retry(if is_one_line { end } else { start + 1 });
        }

        if is_elided {
            let error =
                ReadError::new_malformed("list", "`...` stands for a part that the printout omits");
            self.records = vec![Record::from_error(value.line, error)];
        } else if self.records.is_empty() && result.ending == Ending::Closed {
            self.records.push(Record::from_error(value.line, ReadErrorKind::NoPuzzle(NO_FIELD)));
        }
        if is_transposed(prefix, &text[end..]) {
            self.records.iter_mut().for_each(transpose_record);
        }
        if !prefix.is_empty() {
            parser.parse_title(prefix);
        }
        parser.queue.hints.may_be_solution |= (is_tail || !prefix.is_empty()) && !value.is_object();
        let is_json_line = is_json_object && is_one_line && !is_tail;
        if let ([record], true) =
            (&mut self.records[..], is_json_line && context.options.keep_source)
        {
            record.set_source(&text[start..end]);
        }
        parser.is_after_json_line = is_json_line && context.purpose == Purpose::Puzzles;
        self.open_list = (text[start], value.line);
        self.emit_records(text, start, value.line, result, parser)
    }

    /// Emits the records, and the error if `result` has one. `line` is where the literal starts.
    #[inline]
    fn emit_records(
        &mut self,
        text: &[u8],
        start: usize,
        line: u64,
        result: &ParseResult,
        parser: &mut LineParser,
    ) -> Action {
        let has_error = self.records.iter().any(|record| record.position.is_err());
        let is_pair = self.records.len() == 2;
        for (index, mut record) in self.records.drain(..).enumerate() {
            parser.queue.hints.may_be_solution |= is_pair && index == 1;
            record.style.format = Format::Json;
            parser.push_record(record);
        }
        let (end, scanned_end) = (start + result.length, start + result.scanned_length);
        let limit_error = match result.ending {
            Ending::Closed => return Action::Consume(end, LiteralOutcome::EndedInLine),
            Ending::Suspended => return Action::Consume(end, LiteralOutcome::Suspended),
            Ending::Invalid(_) => None,
            Ending::TooDeep => Some(ReadErrorKind::TooDeep),
            Ending::StringTooLong => Some(ReadErrorKind::RecordTooLong),
            Ending::TooManyValues | Ending::Incomplete => Some(ReadErrorKind::DocumentTooLarge),
        };
        // A truncated record must not hide the next, which starts a line with a bracket.
        let broken_item = scanned_end.min(
            text.len() - ascii::trim_start(&text[end..], ascii::DELIMITER).trim_ascii_start().len(),
        );
        let is_record_start = |pair: &[u8]| matches!(pair, [b'\n' | b'\r', b'{' | b'[']);
        let next_record = text[broken_item..scanned_end]
            .windows(2)
            .position(is_record_start)
            .map(|index| broken_item + index + 1);
        if let (Some(kind), None) = (limit_error, next_record) {
            parser.push_error(line, kind);
            return Action::DiscardRest;
        }
        let reason =
            if let Ending::Invalid(reason) = result.ending { reason } else { "it is never closed" };
        let subject = if result.value.is_object() { "JSON object" } else { "list" };
        if !has_error || broken_item < scanned_end {
            parser.push_error(line, ReadError::new_malformed(subject, reason));
        }
        match next_record {
            Some(next) => Action::Consume(next, LiteralOutcome::EndedWithLine),
            None => {
                let rest_length = memchr::memchr2(b'\n', b'\r', &text[scanned_end..])
                    .unwrap_or(text.len() - scanned_end);
                Action::Consume(scanned_end + rest_length, LiteralOutcome::EndedInLine)
            }
        }
    }
}

#[inline]
fn apply_action(action: Action, input: &mut Input, parser: &mut LineParser) -> LiteralOutcome {
    let Action::Consume(length, outcome) = action else {
        input.discard_rest();
        return LiteralOutcome::EndedWithLine;
    };
    input.consume_bytes(length);
    parser.has_text = true;
    if outcome == LiteralOutcome::EndedInLine && matches!(input.get_buffered(), [b'\n' | b'\r', ..])
    {
        input.consume_line(0);
        return LiteralOutcome::EndedWithLine;
    }
    outcome
}

/// Parses the literal at `start` in the buffer, reading more as needed, and passes the buffer and
/// the result to `visit`. Returns `None` if it needs more input and not `may_block`.
#[inline]
fn parse_buffered(
    input: &mut Input,
    start: usize,
    open_bracket: Option<u8>,
    may_block: bool,
    visit: impl FnOnce(&[u8], ParseResult) -> Action,
) -> io::Result<Option<Action>> {
    loop {
        let buffer = input.get_buffered();
        let (prefix, text) = buffer.split_at(start);
        let result = parse_literal(Source {
            text,
            line: input.line,
            is_final: input.has_ended(),
            open_bracket,
            prefix,
        });
        if result.ending != Ending::Incomplete || buffer.len() > MAX_DOCUMENT {
            return Ok(Some(visit(buffer, result)));
        } else if !may_block {
            return Ok(None);
        }
        // Doubling keeps the repeated parsing linear. A sender that waits has ended a line with a
        // bracket.
        let target_length = (2 * buffer.len()).min(MAX_DOCUMENT);
        let may_be_closed = |text: &[u8]| {
            text.ends_with(b"\n")
                && matches!(text.trim_ascii_end().last(), Some(b']' | b'}' | b')' | b';'))
        };
        while input.fill_buffer()?
            && input.get_buffered().len() <= target_length
            && !may_be_closed(input.get_buffered())
        {}
    }
}

/// The offset of the first bracket of `line`, from `offset` on, that could start a literal.
#[inline]
fn find_opening_bracket(line: &[u8], offset: usize) -> Option<usize> {
    if offset == 0 && line.starts_with(b"{") {
        return Some(0);
    }
    let is_candidate = |&index: &usize| {
        let (prefix, content) = (&line[..index], line[index + 1..].trim_ascii_start());
        match line[index] {
            // These brackets belong to LaTeX.
            b'[' if prefix.ends_with(b"\\") => false,
            b'{' if prefix.contains(&b'\\') => false,
            // Parentheses are a vector or a tuple only as a call, as a value, or at the start of a
            // line.
            b'(' => {
                matches!(
                    content,
                    [] | [b'0'..=b'9' | b'"' | b'\'' | b'(' | b'N', ..] | [b'c', b'(', ..]
                ) && (prefix.last().is_some_and(u8::is_ascii_alphabetic)
                    || matches!(prefix.trim_ascii_end().last(), None | Some(b'=')))
            }
            _ => true,
        }
    };
    let brackets =
        memchr::memchr3_iter(b'[', b'{', b'(', line.get(offset..)?).map(|index| offset + index);
    let start = brackets.take(8 * MAX_ATTEMPTS).find(is_candidate)?;
    (!ascii::is_comment(line) && line::find_puzzle_field(&line[..start]).is_none()).then_some(start)
}

/// Whether the source code around a literal transposes it, as in R, MATLAB or NumPy.
#[inline]
fn is_transposed(prefix: &[u8], suffix: &[u8]) -> bool {
    let mut functions = prefix.split(|byte| !byte.is_ascii_alphanumeric());
    prefix.contains(&b'(') && functions.any(|name| matches!(name, b"t" | b"transpose"))
        || suffix.starts_with(b"'") && prefix.ends_with(b"=")
        || matches!(suffix, [b'.', b'T', next, ..] if !next.is_ascii_alphabetic())
}

fn transpose_record(record: &mut Record) {
    let Some(digits) = record.get_digits() else { return };
    let transposed = Vec::from_iter(iter_transposed(digits.as_values()).copied());
    record.position = Ok(Grid::from_values_unchecked(digits.get_shape(), &transposed).into());
}

/// `value` as a row or a one-line puzzle, if it is a list of mostly digits and blanks.
#[inline]
fn to_flat_row(value: &Value) -> Option<Row> {
    let codes = grids::get_cell_codes(value).filter(|codes| codes.len() >= 4)?;
    let is_numeric = |code| symbols::get_value(code) != u8::MAX;
    let numeric_count = ascii::count_matching_bytes(&codes, is_numeric);
    // `int[,,,]` is a type, and `(a, b, c, d)` a tuple of variables.
    (numeric_count * 3 >= codes.len()
        && (codes.len() >= 9 || codes.iter().any(|&code| code != EMPTY)))
    .then(|| Row::from_codes(&codes, Format::Sheet, value.line))
}
