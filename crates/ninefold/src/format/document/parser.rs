//! A recursive-descent parser for nested literals.
//!
//! The grammar is the union of what languages use for data. Brackets hold items, with or without
//! commas. An item with a key (`key: item`, `key = item`) makes its brackets an object. A
//! constructor, such as `np.array`, `c`, `Just` or `new int[]`, is dropped, and so are parentheses
//! around one item.

use logos::{Lexer, Logos};

use super::group::{Ending, Group};
use super::lexer::{StringKind, Token};
use super::value::{Data, Value};
use crate::format::model::ascii;
use crate::format::model::limits::{MAX_DEPTH, MAX_LINE, MAX_RECORD, MAX_VALUES};

/// The outermost list is returned in parts of about this many bytes, so its length is unlimited.
const PART_LENGTH: usize = MAX_LINE;

pub struct ParseResult<'a> {
    /// After an error, a list has the items before the error, and an object has no fields.
    pub value: Value<'a>,
    pub ending: Ending,
    /// The number of bytes that `value` spans.
    pub length: usize,
    /// The number of bytes that were scanned.
    pub scanned_length: usize,
    /// The literal is a printout with `...` in place of some items.
    pub has_ellipsis: bool,
}

/// The text to parse.
#[derive(Clone, Copy)]
pub struct Source<'a> {
    /// It starts with an opening bracket, unless `open_bracket` is set.
    pub text: &'a [u8],
    pub line: u64,
    /// No more text follows.
    pub is_final: bool,
    /// The bracket of a [suspended](Ending::Suspended) list.
    pub open_bracket: Option<u8>,
    /// The text before the literal on its line, which ends with its constructor.
    pub prefix: &'a [u8],
}

pub fn parse_literal(source: Source<'_>) -> ParseResult<'_> {
    let Source { text, line, is_final, open_bracket, prefix } = source;
    let mut parser = Parser {
        lexer: Token::lexer(text),
        line,
        is_final,
        pending_token: None,
        value_count: 0,
        complete_length: 0,
        has_ellipsis: false,
    };
    parser.lexer.bump(usize::from(open_bracket.is_none()));
    let constructor = prefix.rsplit(|byte| b" =-(".contains(byte)).next().unwrap_or_default();
    let mut group = Group::new(open_bracket.unwrap_or_else(|| text[0]), line);
    group.is_separated = open_bracket.is_none();
    let ending = parser.parse_items(&mut group, 1).err().unwrap_or(Ending::Closed);
    let scanned_length = parser.lexer.span().end;
    let length = match ending {
        Ending::Closed | Ending::Suspended => scanned_length,
        _ if group.has_keys => 0,
        _ => parser.complete_length,
    };
    if length == 0 {
        group.items.clear();
    }
    let value = Value { key: b"", line, data: group.into_data(constructor) };
    ParseResult { value, ending, length, scanned_length, has_ellipsis: parser.has_ellipsis }
}

struct Parser<'a> {
    lexer: Lexer<'a, Token>,
    line: u64,
    is_final: bool,
    /// A token that was read and pushed back. It is still the lexer's current one.
    pending_token: Option<Token>,
    value_count: usize,
    /// The offset after the last item of the outermost list.
    complete_length: usize,
    has_ellipsis: bool,
}

impl<'a> Parser<'a> {
    #[inline]
    fn next_token(&mut self) -> Result<Token, Ending> {
        if let Some(token) = self.pending_token.take() {
            return Ok(token);
        }
        loop {
            let token = self.lexer.next();
            if self.lexer.slice().len() > MAX_RECORD {
                return Err(Ending::StringTooLong);
            }
            let may_continue = !self.is_final && self.lexer.remainder().is_empty();
            match token {
                Some(Ok(Token::Close)) => return Ok(Token::Close),
                _ if may_continue => return Err(Ending::Incomplete),
                Some(Ok(Token::Newline)) => self.line += 1,
                Some(Ok(Token::Comment)) => self.line += ascii::count_lines(self.lexer.slice()),
                Some(Ok(token)) => return Ok(token),
                Some(Err(())) => return Err(Ending::Invalid("it has an unexpected character")),
                None => return Err(Ending::Invalid("it is never closed")),
            }
        }
    }

    /// Parses up to the closing bracket of `group`, which is nested `depth` deep.
    fn parse_items(&mut self, group: &mut Group<'a>, depth: usize) -> Result<(), Ending> {
        loop {
            let token = self.next_token()?;
            let (text, line) = (self.lexer.slice(), self.line);
            let data = match token {
                Token::Close if text[0].abs_diff(group.bracket) <= 2 => return Ok(()),
                Token::Close => return Err(Ending::Invalid("its brackets do not match")),
                Token::Comma | Token::Semicolon | Token::Colon => {
                    group.push_separator(token, line)?;
                    continue;
                }
                // A row that lost its closing bracket must not take the following rows as items.
                Token::Open | Token::DigitList if group.is_unclosed_row(line) => {
                    self.pending_token = Some(token);
                    return if depth > 1 {
                        Ok(())
                    } else {
                        Err(Ending::Invalid("it is never closed"))
                    };
                }
                Token::Open if depth == MAX_DEPTH => return Err(Ending::TooDeep),
                Token::Open => {
                    let constructor = group.pop_constructor(text[0] == b'(');
                    let mut inner = Group::new(text[0], line);
                    if group.has_keys
                        && group.key.is_empty()
                        && group.bracket == b'{'
                        && text != b"("
                    {
                        return Err(Ending::Invalid("it ends where another starts"));
                    }
                    self.parse_items(&mut inner, depth + 1)?;
                    inner.into_data(constructor)
                }
                Token::DigitList => Data::DigitList(text),
                Token::String(StringKind::Plain) => Data::Text(&text[1..text.len() - 1]),
                Token::String(StringKind::Escaped) => Data::EscapedText(&text[1..text.len() - 1]),
                Token::String(StringKind::Multiline(quote_count)) => {
                    self.line += ascii::count_lines(text);
                    let quote_count = usize::from(quote_count);
                    Data::EscapedText(&text[quote_count..text.len() - quote_count])
                }
                Token::String(_) => return Err(Ending::Invalid("a string is never closed")),
                Token::Word if text == b"..." && self.is_line_continuation(group) => continue,
                // The prefix of a byte, raw or Unicode string.
                Token::Word
                    if matches!(
                        (text, self.lexer.remainder()),
                        (b"b" | b"r" | b"u", [b'"' | b'\'', ..])
                    ) =>
                {
                    continue;
                }
                _ => Data::Word(text),
            };
            self.has_ellipsis |= matches!(data, Data::Word(b"..."));
            group.push_item(line, data)?;
            self.value_count += 1;
            if self.value_count > MAX_VALUES {
                return Err(Ending::TooManyValues);
            } else if depth == 1 {
                self.complete_length = self.lexer.span().end;
                if self.complete_length > PART_LENGTH && group.can_suspend() {
                    return Err(Ending::Suspended);
                }
            }
        }
    }

    /// MATLAB's `...` ends a line that has items. NumPy's is alone on its line, or between items.
    fn is_line_continuation(&self, group: &Group) -> bool {
        let rest = self.lexer.remainder().iter().find(|&&byte| byte != b' ');
        let line = group.items.last().or(group.rows.last()).map_or(group.line, |item| item.line);
        matches!(rest, Some(b'\n' | b'\r' | b'%')) && line == self.line
    }
}
