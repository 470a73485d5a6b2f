//! Byte classes, vectorised scans, and the folding of Unicode look-alikes to ASCII.

use unicode_general_category::{GeneralCategory, get_general_category};

pub const DIGIT: u8 = 1;
/// `.`, `_`, `*`, `-` and `?`. An `x` is a letter until the alphabet is known.
pub const BLANK: u8 = 2;
pub const LETTER: u8 = 4;
/// Separators with no other meaning: spaces, quotes and brackets.
pub const SPACE: u8 = 8;
pub const BAR: u8 = 16;
/// A comma, a semicolon or a tab.
pub const DELIMITER: u8 = 32;
/// The border characters that are never blanks.
pub const BORDER: u8 = 64;
pub const OTHER: u8 = 128;

/// Replaces a character that has no ASCII equivalent.
pub const NON_ASCII: u8 = 0x7f;

static CLASSES: [u8; 256] = {
    let mut classes = [OTHER; 256];
    let mut byte = 0;
    while byte < 128 {
        classes[byte as usize] = match byte {
            b'0'..=b'9' => DIGIT,
            b'.' | b'_' | b'*' | b'-' | b'?' => BLANK,
            b'a'..=b'z' | b'A'..=b'Z' => LETTER,
            b' ' | b'"' | b'\'' | b'`' | b'(' | b')' | b'[' | b']' | b'{' | b'}' | b'<' | b'>' => {
                SPACE
            }
            // A form feed separates pages, and control-Z ends a DOS file.
            b'\n' | b'\r' | 0x0c | 0x1a => SPACE,
            b'|' | b'/' => BAR,
            b',' | b';' | b'\t' => DELIMITER,
            b'+' | b'=' | b':' | b'~' => BORDER,
            _ => OTHER,
        };
        byte += 1;
    }
    classes
};

/// Whether `byte` is of one of `classes`.
#[inline]
pub fn has_class(byte: u8, classes: u8) -> bool {
    CLASSES[usize::from(byte)] & classes != 0
}

/// The classes that occur in `text`.
#[inline]
pub fn collect_classes(text: &[u8]) -> u8 {
    text.iter().fold(0, |classes, &byte| classes | CLASSES[usize::from(byte)])
}

/// The number of bytes of `text` in one of `classes`.
#[inline]
pub fn count_class(text: &[u8], classes: u8) -> usize {
    text.iter().filter(|&&byte| has_class(byte, classes)).count()
}

/// `text` without the bytes of `classes` at its start.
#[inline]
pub fn trim_start(text: &[u8], classes: u8) -> &[u8] {
    &text[text.iter().take_while(|&&byte| has_class(byte, classes)).count()..]
}

/// `text` without the bytes of `classes` at its ends.
#[inline]
pub fn trim_classes(text: &[u8], classes: u8) -> &[u8] {
    let text = trim_start(text, classes);
    &text[..text.iter().rposition(|&byte| !has_class(byte, classes)).map_or(0, |last| last + 1)]
}

/// The non-empty runs of `text` between bytes of `classes`.
#[inline]
pub fn split_words(text: &[u8], classes: u8) -> impl Iterator<Item = &[u8]> + Clone {
    text.split(move |&byte| has_class(byte, classes)).filter(|word| !word.is_empty())
}

pub fn parse_number<T: std::str::FromStr>(text: &[u8]) -> Option<T> {
    str::from_utf8(text).ok()?.parse().ok()
}

/// The index of the first occurrence of `needle` in `text`.
#[inline]
pub fn find_substring(text: &[u8], needle: &str) -> Option<usize> {
    memchr::memchr_iter(needle.as_bytes()[0], text)
        .find(|&index| text[index..].starts_with(needle.as_bytes()))
}

/// The number of line breaks in `text`. A CRLF is one.
#[inline]
pub fn count_lines(text: &[u8]) -> u64 {
    let breaks = memchr::memchr2_iter(b'\n', b'\r', text);
    breaks.filter(|&index| !text[index..].starts_with(b"\r\n")).count() as u64
}

#[inline]
pub fn is_comment(text: &[u8]) -> bool {
    matches!(text.trim_ascii_start(), [b'#' | b'%', ..] | [b'/', b'/', ..])
}

// The following functions use no branch and no table, so the compiler vectorises them.

#[inline]
pub fn is_blank(byte: u8) -> bool {
    (byte == b'.') | (byte == b'_') | (byte == b'*') | (byte == b'-') | (byte == b'?')
}

/// Whether every byte satisfies `predicate`.
#[inline(always)]
pub fn all_bytes(text: &[u8], predicate: impl Fn(u8) -> bool) -> bool {
    let find_mismatch =
        |text: &[u8]| text.iter().fold(0, |mismatch, &byte| mismatch | u8::from(!predicate(byte)));
    // The last chunk overlaps the others, which is faster than a scalar loop over the remainder.
    let Some(last) = text.last_chunk::<16>() else { return find_mismatch(text) == 0 };
    find_mismatch(text.as_chunks::<16>().0.as_flattened()) | find_mismatch(last) == 0
}

#[inline]
pub fn is_digit_or_dot(byte: u8) -> bool {
    byte.is_ascii_digit() | (byte == b'.')
}

#[inline]
pub fn is_symbol(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() | (byte == b'.')
}

/// How many bytes at the start of `text` pass `predicate`, which every [symbol](is_symbol) does.
#[inline]
pub fn count_leading(text: &[u8], predicate: impl Fn(u8) -> bool) -> usize {
    let (chunks, _) = text.as_chunks::<16>();
    let mut length = 0;
    for chunk in chunks {
        if !all_bytes(chunk, is_symbol) && !chunk.iter().all(|&byte| predicate(byte)) {
            break;
        }
        length += chunk.len();
    }
    length + text[length..].iter().take_while(|&&byte| predicate(byte)).count()
}

/// The number of bytes that satisfy `predicate`.
#[inline]
pub fn count_matching_bytes(text: &[u8], predicate: impl Fn(u8) -> bool) -> usize {
    let count = |chunk: &[u8]| {
        chunk.iter().fold(0u8, |count, &byte| count.wrapping_add(u8::from(predicate(byte))))
    };
    text.chunks(224).map(|chunk| usize::from(count(chunk))).sum()
}

/// `text` in ASCII, with one byte for each visible character.
pub fn to_ascii<'a>(text: &'a [u8], buffer: &'a mut Vec<u8>) -> &'a [u8] {
    if text.is_ascii() {
        return text;
    }
    buffer.clear();
    for character in String::from_utf8_lossy(text).chars() {
        match character {
            '\0'..='\x7f' => buffer.push(character as u8),
            '│' | '┃' | '║' | '┆' | '┇' | '┊' | '┋' | '╎' | '╏' | '¦' => {
                buffer.push(b'|')
            }
            '─'..='╿' => buffer.push(b'+'),
            '·' | '•' | '∙' | '⋅' | '・' | '□' | '☐' | '◦' => buffer.push(b'.'),
            '…' => buffer.extend_from_slice(b"..."),
            '‐'..='―' | '−' => buffer.push(b'-'),
            '‘' | '’' => buffer.push(b'\''),
            '“' | '”' => buffer.push(b'"'),
            '×' => buffer.push(b'x'),
            '！'..='～' => buffer.push((character as u32 - 0xfee0) as u8),
            '\u{feff}'
            | '\u{ad}'
            | '\u{200b}'..='\u{200f}'
            | '\u{202a}'..='\u{202e}'
            | '\u{2060}' => {}
            _ if character.is_whitespace() => buffer.push(b' '),
            _ => buffer.push(to_ascii_digit(character).unwrap_or(NON_ASCII)),
        }
    }
    buffer
}

/// The ASCII form of a decimal digit of any script. Unicode encodes those in runs from 0 to 9.
fn to_ascii_digit(character: char) -> Option<u8> {
    let is_digit = |&digit: &char| get_general_category(digit) == GeneralCategory::DecimalNumber;
    let run_length = ('\0'..=character).rev().take_while(is_digit).count();
    Some(b'0' + (run_length.checked_sub(1)? % 10) as u8)
}
