//! The fast path for nearly all puzzles: 81 digits and dots at a fixed position in each line.
//!
//! It accepts a line only if the general path would give the same record.

use memchr::memchr3;

use super::input::Input;
use crate::format::codec::line::{self, MIN_FIELD_LENGTH, get_min_sibling_length};
use crate::format::codec::{csv, variant};
use crate::format::document::field_role::{FieldRole, RoleCache};
use crate::format::model::ascii;
use crate::format::model::classic::{self, CELL_COUNT};
use crate::format::model::kind::Format;
use crate::format::model::limits::MAX_LINE;
use crate::format::model::options::Options;
use crate::format::model::record::Record;

/// A full grid may be the solution of a puzzle later in its line.
#[inline(always)]
fn has_blanks(cells: &[u8; CELL_COUNT]) -> bool {
    !classic::are_all_above(cells, b'0')
}

/// The position of the puzzle in each line.
#[derive(Clone, Copy)]
pub enum Layout {
    /// At the start, or after short names.
    Lines,
    /// Bare lines of this many cells, for a size other than 9x9.
    OtherSize(usize, Options),
    /// The best-named field of a JSON object.
    JsonLines,
    Table {
        delimiter: u8,
        column: usize,
        is_single_column: bool,
    },
}

/// Reads lines for as long as they are plain and buffered, and `out` is shorter than `end`.
#[inline(never)]
pub fn read_lines(
    input: &mut Input,
    layout: Layout,
    roles: &mut RoleCache,
    out: &mut Vec<Record>,
    end: usize,
) {
    match layout {
        Layout::Lines => read_split_lines(input, Format::Line, out, end, split_line),
        Layout::OtherSize(length, options) => read_bare_lines(input, length, options, out, end),
        Layout::JsonLines => {
            read_split_lines(input, Format::Json, out, end, |text| split_json_line(text, roles))
        }
        Layout::Table { is_single_column: true, .. } => {
            read_split_lines(input, Format::Csv, out, end, split_single_field)
        }
        Layout::Table { delimiter, column, .. } => {
            read_split_lines(input, Format::Csv, out, end, |text| {
                split_row(text, delimiter, column)
            })
        }
    }
}

fn read_bare_lines(
    input: &mut Input,
    length: usize,
    options: Options,
    out: &mut Vec<Record>,
    end: usize,
) {
    let (text, first) = (input.get_buffered(), input.line);
    let (mut rest, mut line) = (text, first);
    while out.len() < end
        && let Some((codes, [b'\r', b'\n', after @ ..] | [b'\n' | b'\r', after @ ..])) =
            rest.split_at_checked(length)
        && !ascii::all_bytes(codes, |code| code == b'.')
        && let Some(parsed @ (_, Ok(_))) = line::parse_bare(codes, options)
    {
        out.push(Record::from_parsed(line, parsed));
        (rest, line) = (after, line + 1);
    }
    input.advance_by(text.len() - rest.len(), line - first);
}

/// The cells of the first line, and the text from its line break on.
type Split<'a> = Option<(&'a [u8; CELL_COUNT], &'a [u8])>;

#[inline(always)]
fn read_split_lines(
    input: &mut Input,
    format: Format,
    out: &mut Vec<Record>,
    end: usize,
    mut split: impl FnMut(&[u8]) -> Split,
) {
    let (text, first) = (input.get_buffered(), input.line);
    let (mut rest, mut line) = (text, first);
    out.reserve((end - out.len()).min(text.len() / CELL_COUNT));
    while out.len() < end
        && let Some((cells, [b'\r', b'\n', after @ ..] | [b'\n' | b'\r', after @ ..])) = split(rest)
        && rest.len() - after.len() < MAX_LINE
        // With the capacity checked first, no path drops the grid, so it is built in place.
        && out.len() < out.capacity()
        && let Some(grid) = classic::parse_grid(cells)
    {
        out.push(Record::new(line, format.into(), Ok(grid.into())));
        (rest, line) = (after, line + 1);
    }
    input.advance_by(text.len() - rest.len(), line - first);
}

#[inline(always)]
fn split_line(mut text: &[u8]) -> Split<'_> {
    if let Some(split @ (_, [b'\n' | b'\r', ..])) = text.split_first_chunk() {
        return Some(split);
    }
    let line = text;
    loop {
        let is_name = |byte: &&u8| byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'_');
        let name_length = text.get(..MIN_FIELD_LENGTH)?.iter().take_while(is_name).count();
        match text[name_length..] {
            [b':', b' ', ..] if (1..MIN_FIELD_LENGTH).contains(&name_length) => {
                text = &text[name_length + 2..]
            }
            [b' ' | b'\t' | b',' | b';', ..] if name_length < MIN_FIELD_LENGTH => {
                text = &text[name_length + 1..]
            }
            _ => break,
        }
    }
    let (cells, rest) = text.split_first_chunk()?;
    matches!(rest, [b' ' | b'\t' | b',' | b';' | b'\n' | b'\r', ..]).then_some(())?;
    has_blanks(cells).then_some(())?;
    let (comment, rest) = rest.split_at(memchr3(b'\n', b'\r', 0, rest)?);
    let line = &line[..line.len() - rest.len()];
    // A variant's name has the `k` of `doku`.
    let lacks_k = ascii::all_bytes(line, |byte| byte | 32 != b'k');
    (lacks_k || variant::find_in_title(line).is_none()).then_some(())?;
    // A longer text could be a second puzzle or a region map.
    let is_solution = |digits: &[u8]| {
        digits.len() == CELL_COUNT
            && ascii::all_bytes(digits, |digit| digit.wrapping_sub(b'1') < 9)
            && variant::count_adjacent_pairs(digits, 1, 0) < 9
    };
    let is_comment =
        comment.len() <= get_min_sibling_length(CELL_COUNT) || comment.starts_with(b" #");
    (is_comment || is_solution(&comment[1..])).then_some((cells, rest))
}

/// Accepts an object of scalars, none of which annotates the puzzle.
#[inline(always)]
fn split_json_line<'a>(text: &'a [u8], roles: &mut RoleCache) -> Split<'a> {
    let skip_space = |text: &'a [u8]| text.strip_prefix(b" ").unwrap_or(text);
    let (mut rest, mut puzzle) = (text.strip_prefix(b"{")?, (FieldRole::Unknown, &text[..0]));
    loop {
        let (key, after_key) = split_json_string(rest)?;
        let value = skip_space(after_key.strip_prefix(b":")?);
        let is_word = |byte: &&u8| byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'.');
        let (value, after_value) = split_json_string(value)
            .unwrap_or_else(|| value.split_at(value.iter().take_while(is_word).count()));
        let role = roles.get_role(key);
        (!role.is_annotation() && !value.is_empty()).then_some(())?;
        if role < puzzle.0 {
            puzzle = (role, value);
        }
        match after_value {
            [b',', after @ ..] => rest = skip_space(after),
            [b'}', after @ ..] if matches!(puzzle.0, FieldRole::Puzzle(_)) => {
                let cells = puzzle.1.try_into().ok()?;
                return (has_blanks(cells) && !csv::may_be_rounded(puzzle.1))
                    .then_some((cells, after));
            }
            _ => return None,
        }
    }
}

/// The content of the string that starts `text` and the text after it, unless it has escapes.
#[inline(always)]
fn split_json_string(text: &[u8]) -> Option<(&[u8], &[u8])> {
    let text = text.strip_prefix(b"\"")?;
    let (content, rest) = text
        .split_at(ascii::count_leading(text, |byte| byte >= b' ' && byte != b'"' && byte != b'\\'));
    Some((content, rest.strip_prefix(b"\"")?))
}

#[inline(always)]
fn split_single_field(text: &[u8]) -> Split<'_> {
    let Some(quoted) = text.strip_prefix(b"\"") else { return text.split_first_chunk() };
    let (cells, rest) = quoted.split_first_chunk()?;
    Some((cells, rest.strip_prefix(b"\"")?))
}

#[inline(always)]
fn split_row(mut text: &[u8], delimiter: u8, column: usize) -> Split<'_> {
    for _ in 0..column {
        let end =
            || text.iter().position(|&byte| byte == delimiter || matches!(byte, b'\n' | b'\r'));
        let rest = if text.starts_with(b"\"") { skip_quoted_field(text)? } else { &text[end()?..] };
        text = rest.strip_prefix(&[delimiter])?;
    }
    let (cells, mut rest) = match text.strip_prefix(b"\"") {
        Some(text) => text
            .split_first_chunk()
            .and_then(|(cells, rest)| Some((cells, rest.strip_prefix(b"\"")?)))?,
        None => text.split_first_chunk()?,
    };
    // Most often only a solution follows, and its fixed length is fast to check.
    if let Some(([first, solution @ ..], after @ [b'\n' | b'\r', ..])) =
        rest.split_first_chunk::<{ CELL_COUNT + 1 }>()
        && *first == delimiter
        && classic::are_all_above(solution, b'"')
    {
        rest = after;
    }
    while rest.first() == Some(&delimiter) {
        let end = memchr3(b'\n', b'\r', b'"', rest)?;
        let opens_quote = rest[end] == b'"' && rest[end - 1] == delimiter;
        rest = if opens_quote { skip_quoted_field(&rest[end..])? } else { &rest[end..] };
    }
    (has_blanks(cells) && !csv::may_be_rounded(cells)).then_some((cells, rest))
}

/// The text after the quoted field that `text` starts with, unless that holds a line break.
#[inline(always)]
fn skip_quoted_field(text: &[u8]) -> Option<&[u8]> {
    text[1 + memchr3(b'\n', b'\r', b'"', &text[1..])?..].strip_prefix(b"\"")
}
