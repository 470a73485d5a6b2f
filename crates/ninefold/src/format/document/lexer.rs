//! One tokenizer for the literals of JSON, Python, JavaScript, C, R, MATLAB, Haskell and MiniZinc.

use logos::{Lexer, Logos};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Logos)]
#[logos(utf8 = false)]
// 0xC2 0xA0 is a no-break space, `+` concatenates strings, and `%w` starts a list in Ruby.
#[logos(skip br"[ \t\x0c\xc2\xa0+]+|%w")]
pub enum Token {
    #[regex(br"[\[{(]")]
    Open,
    #[regex(br"[\]})]")]
    Close,
    #[token(b",")]
    Comma,
    /// It ends a row of a matrix, or an item in OCaml.
    #[regex(br"[;|]")]
    Semicolon,
    #[regex(br":|=|=>")]
    Colon,
    #[regex(br"\r\n?|\n")]
    Newline,
    #[regex(br"#|%|//|-- [A-Za-z]", |lexer| skip_until(lexer, b"\n"))]
    #[token(b"/*", |lexer| skip_until(lexer, b"*/"))]
    Comment,
    #[regex(br#"["'`]|"""|'''"#, scan_string)]
    String(StringKind),
    /// A complete list of at least two single digits, or a tuple in angle brackets.
    #[regex(br"\[ *[0-9](, ?[0-9])+ *\]|\{ *[0-9](, ?[0-9])+ *\}|<[0-9](, ?[0-9])+>")]
    DigitList,
    #[regex(br#"[^\x00-\x20\xc2\xa0+,;|:=#%/"'`\[\]{}()]+([eE]\+[0-9]+)?"#)]
    Word,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StringKind {
    Plain,
    Escaped,
    /// It has the given number of quotes on each side, and may span lines.
    Multiline(u8),
    Unterminated,
}

/// Extends the token up to a line break, or through any other `terminator`.
fn skip_until(lexer: &mut Lexer<Token>, terminator: &[u8]) {
    let rest = lexer.remainder();
    let end = match terminator {
        b"\n" => memchr::memchr2(b'\n', b'\r', rest),
        _ => memchr::memmem::find(rest, terminator).map(|index| index + terminator.len()),
    };
    lexer.bump(end.unwrap_or(rest.len()));
}

#[inline]
fn scan_string(lexer: &mut Lexer<Token>) -> StringKind {
    let (quotes, rest) = (lexer.slice(), lexer.remainder());
    if quotes.len() == 3 || quotes == b"`" {
        let end = memchr::memmem::find(rest, quotes);
        lexer.bump(end.map_or(rest.len(), |end| end + quotes.len()));
        return end.map_or(StringKind::Unterminated, |_| StringKind::Multiline(quotes.len() as u8));
    }
    let (mut length, mut kind) = (0, StringKind::Plain);
    while let Some(index) =
        rest.get(length..).and_then(|tail| memchr::memchr3(quotes[0], b'\\', b'\n', tail))
    {
        length += index;
        match rest[length] {
            b'\\' => (length, kind) = (length + 2, StringKind::Escaped),
            b'\n' => {
                lexer.bump(length);
                return StringKind::Unterminated;
            }
            _ => {
                lexer.bump(length + 1);
                return kind;
            }
        }
    }
    lexer.bump(rest.len());
    StringKind::Unterminated
}
