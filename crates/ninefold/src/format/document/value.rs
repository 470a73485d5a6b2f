//! The syntax tree of a literal. It borrows from the source text.

use std::borrow::Cow;

use smallvec::SmallVec;

use crate::format::model::ascii;
use crate::format::model::symbols::{self, EMPTY, GROUP};

/// The key of an entry whose key is itself a list, as in `{(1, 2): 7}`.
pub const TUPLE_KEY: &[u8] = b"(,)";

#[derive(Clone, Debug)]
pub struct Value<'a> {
    /// The name of a field or a column. It is empty in a list.
    pub key: &'a [u8],
    pub line: u64,
    pub data: Data<'a>,
}

#[derive(Clone, Debug)]
pub enum Data<'a> {
    /// An unquoted number or identifier, or nothing for a hole in a list.
    Word(&'a [u8]),
    Text(&'a [u8]),
    /// A string whose backslash escapes are not yet decoded.
    EscapedText(&'a [u8]),
    /// The source of a list of single digits. It saves a node for each cell of most grids.
    DigitList(&'a [u8]),
    List(Vec<Value<'a>>),
    Object(Vec<Value<'a>>),
}

impl<'a> Value<'a> {
    /// The items of a list or the fields of an object.
    #[inline]
    pub fn get_children(&self) -> &[Self] {
        match &self.data {
            Data::List(children) | Data::Object(children) => children,
            _ => &[],
        }
    }

    pub fn get_field(&self, key: &str) -> Option<&Self> {
        self.get_children().iter().find(|field| field.key == key.as_bytes())
    }

    pub fn is_object(&self) -> bool {
        matches!(self.data, Data::Object(_))
    }

    /// The content of a word or a string.
    #[inline]
    pub fn to_text(&self) -> Option<Cow<'a, [u8]>> {
        match self.data {
            Data::Word(text) | Data::Text(text) => Some(text.into()),
            Data::EscapedText(text) => Some(unescape(text).into()),
            _ => None,
        }
    }

    /// Whether it is a null, a hole or an empty string.
    pub fn is_null(&self) -> bool {
        match self.data {
            Data::Word(word) => word.is_empty() || symbols::is_null_word(word),
            Data::Text(text) => text.trim_ascii().is_empty(),
            _ => false,
        }
    }

    pub fn is_truthy(&self) -> bool {
        const FALSE_WORDS: [&[u8]; 7] = [b"false", b"f", b"no", b"0", b"[]", b"{}", b"0.0"];
        match &self.data {
            Data::Word(text) | Data::Text(text) => {
                !(self.is_null() || FALSE_WORDS.iter().any(|word| text.eq_ignore_ascii_case(word)))
            }
            Data::List(children) | Data::Object(children) => !children.is_empty(),
            _ => true,
        }
    }

    /// The code of the cell that a scalar represents. It is [`GROUP`] if it represents none.
    #[inline]
    pub fn to_code(&self) -> u8 {
        match self.data {
            Data::Word(text) | Data::Text(text) if text.len() <= 32 => {
                match ascii::to_ascii(text, &mut Vec::new()).trim_ascii() {
                    [] => EMPTY,
                    token => symbols::parse_code(token),
                }
            }
            _ => GROUP,
        }
    }

    /// The codes of a list of short scalars, at least three quarters of which are cells.
    #[inline]
    pub fn to_codes(&self) -> Option<SmallVec<u8, 16>> {
        match &self.data {
            Data::DigitList(text) => {
                Some(text.iter().copied().filter(u8::is_ascii_digit).collect())
            }
            Data::List(items) => collect_codes(items.iter()),
            _ => None,
        }
    }

    /// Whether it is an object whose keys are all integers, as in a data frame, or `row1` and so
    /// on.
    pub fn is_indexed(&self) -> bool {
        let is_index = |field: &Self| {
            field.key.strip_prefix(b"row").unwrap_or(field.key).iter().all(u8::is_ascii_digit)
        };
        matches!(&self.data, Data::Object(fields) if fields.iter().all(is_index))
    }
}

/// [`Value::to_codes`] for any sequence of `items`.
pub fn collect_codes<'a>(items: impl Iterator<Item = &'a Value<'a>>) -> Option<SmallVec<u8, 16>> {
    let to_code = |item: &Value| {
        let code = item.to_code();
        let is_short = matches!(item.data, Data::Word(text) | Data::Text(text) if text.len() < 4);
        (code != GROUP || is_short).then_some(code)
    };
    let codes: SmallVec<u8, 16> = items.map(to_code).collect::<Option<_>>()?;
    (ascii::count_matching_bytes(&codes, |code| code == GROUP) * 4 <= codes.len()).then_some(codes)
}

/// Decodes the escapes that JSON and most languages share. A surrogate becomes U+FFFD.
fn unescape(mut text: &[u8]) -> Vec<u8> {
    let mut decoded = Vec::with_capacity(text.len());
    while let Some(index) = memchr::memchr(b'\\', text) {
        decoded.extend_from_slice(&text[..index]);
        let Some((&escape, rest)) = text[index + 1..].split_first() else { return decoded };
        text = rest;
        let code_point =
            rest.get(..4).and_then(|hex| u32::from_str_radix(str::from_utf8(hex).ok()?, 16).ok());
        match (escape, code_point) {
            (b'n', _) => decoded.push(b'\n'),
            (b'r', _) => decoded.push(b'\r'),
            (b't', _) => decoded.push(b'\t'),
            (b'"' | b'\'' | b'\\' | b'/', _) => decoded.push(escape),
            (b'u', Some(code_point)) => {
                let character = char::from_u32(code_point).unwrap_or(char::REPLACEMENT_CHARACTER);
                decoded.extend(character.encode_utf8(&mut [0; 4]).bytes());
                text = &rest[4..];
            }
            _ => decoded.extend([b'\\', escape]),
        }
    }
    decoded.extend_from_slice(text);
    decoded
}
