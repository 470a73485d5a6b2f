//! Alphabets, and the cell codes that hold a puzzle until its alphabet is known.

use super::ascii::{self, NON_ASCII};
use crate::grid::{Digit, Shape};

/// How digits are written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Symbols {
    /// `1` to `9`, then `A` to `Z`.
    #[default]
    Digits,
    /// `0` to `9`, then `A` to `Z`: a 16x16 runs from `0` to `F`.
    FromZero,
    /// `A` to `Z`.
    Letters,
    /// Numbers, with spaces between them.
    Numbers,
}

impl Symbols {
    /// How `digit` is written in a grid of `shape`.
    pub fn format_digit(self, shape: Shape, digit: Digit) -> String {
        let symbol = self
            .get_alphabet(shape.get_size())
            .and_then(|alphabet| alphabet.get(usize::from(digit.get())));
        symbol.map_or_else(|| digit.to_string(), |&symbol| char::from(symbol).to_string())
    }

    /// The blank and then the digits, unless a grid of `size` rows needs numbers.
    pub(in crate::format) fn get_alphabet(self, size: usize) -> Option<&'static [u8]> {
        let alphabet: &[u8] = match self {
            Self::Numbers if size > 9 => return None,
            Self::Digits | Self::Numbers => b".123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ",
            Self::FromZero => b".0123456789ABCDEFGHIJKLMNOPQRSTUVWXY",
            Self::Letters => b".ABCDEFGHIJKLMNOPQRSTUVWXYZ",
        };
        alphabet.get(..=size)
    }
}

// The *code* of a cell is its ASCII character, or one of the following.

/// An empty cell.
pub const EMPTY: u8 = b' ';
/// A cell with several symbols that are not a number from 0 to 99.
pub const GROUP: u8 = 1;
/// Added to a number from 10 to 99.
pub const NUMBER: u8 = 128;

/// The code of a cell that is written as `token`.
#[inline]
pub fn parse_code(token: &[u8]) -> u8 {
    let encode_number = |number: u8| if number < 10 { b'0' + number } else { NUMBER + number };
    match *token {
        [] => EMPTY,
        [symbol] => symbol.min(NON_ASCII),
        [tens @ b'0'..=b'9', ones @ b'0'..=b'9'] => {
            encode_number((tens - b'0') * 10 + (ones - b'0'))
        }
        [digit @ b'0'..=b'9', b'.'] | [digit @ b'0'..=b'9', b'.' | b',', b'0'] => digit,
        [b'-', b'1'] | [b'.', b'.'] | [b'_', b'_'] | [b'-', b'-'] => b'.',
        [b'0'..=b'9', b'.', ..]
        | [b'0'..=b'9', b'e' | b'E', b'+', ..]
        | [b'1'..=b'9', b'0'..=b'9', b'.', ..] => ascii::parse_number::<f64>(token)
            .filter(|number| number.fract() == 0.0 && *number < 100.0)
            .map_or(GROUP, |number| encode_number(number as u8)),
        // An integer with a type suffix, as in Rust.
        [digit @ b'0'..=b'9', b'u' | b'i', b'8']
        | [digit @ b'0'..=b'9', b'u' | b'i', b'1' | b'3' | b'6', b'6' | b'2' | b'4'] => digit,
        // Markdown emphasis.
        [b'*', b'*', b'0'..=b'9' | b'A'..=b'Z', b'*', b'*']
        | [b'*', b'*', b'1'..=b'9', b'0'..=b'9', b'*', b'*'] => {
            parse_code(&token[2..token.len() - 2])
        }
        [b'<' | b'A'..=b'z', ..] if is_null_word(token) => b'.',
        _ => GROUP,
    }
}

/// Whether `token` is a programming language's literal for a missing value.
pub fn is_null_word(token: &[u8]) -> bool {
    const WORDS: [&str; 11] = [
        "none",
        "null",
        "nan",
        "nil",
        "na",
        "nothing",
        "undefined",
        "missing",
        "np.nan",
        "pd.na",
        "<na>",
    ];
    WORDS.iter().any(|word| token.eq_ignore_ascii_case(word.as_bytes()))
}

/// The value of `code` in digits or numbers: 0 for a blank, and [`u8::MAX`] for any other code.
#[inline]
pub fn get_value(code: u8) -> u8 {
    VALUES[usize::from(code)]
}

pub static VALUES: [u8; 256] = {
    let (mut values, mut index) = ([0; 256], 0);
    while index < 256 {
        values[index] = match index as u8 {
            code @ b'0'..=b'9' => code - b'0',
            code @ NUMBER.. => code - NUMBER,
            EMPTY | b'.' | b'_' | b'*' | b'-' | b'?' | b'x' | b'X' => 0,
            _ => u8::MAX,
        };
        index += 1;
    }
    values
};

/// The highest digit or number among `codes`, ignoring letters.
pub fn find_max_value(codes: &[u8]) -> usize {
    codes
        .iter()
        .map(|&code| get_value(code))
        .filter(|&value| value != u8::MAX)
        .max()
        .map_or(0, usize::from)
}

/// The alphabet that `codes` suggest for a grid of `size` rows.
pub fn infer_symbols(codes: &[u8], size: usize) -> Symbols {
    let has_range = |first: u8, last: u8| {
        !ascii::all_bytes(codes, |code| !(first..=last).contains(&code.to_ascii_uppercase()))
    };
    let Some(&[.., max_symbol]) =
        Symbols::Digits.get_alphabet(size).filter(|_| !has_range(NUMBER, u8::MAX))
    else {
        return Symbols::Numbers;
    };
    if size <= 26
        && !has_range(b'1', b'9')
        && has_range((max_symbol + 1).max(b'A'), b'A' + size as u8 - 1)
    {
        return Symbols::Letters;
    }
    // As a digit, 0 is in each row at most once, and beside another blank unless the grid is full.
    let zero_count = ascii::count_matching_bytes(codes, |code| code == b'0');
    let has_blanks = || !ascii::all_bytes(codes, |code| code != EMPTY && !ascii::is_blank(code));
    let is_zero_a_digit = zero_count == size || (1..size).contains(&zero_count) && has_blanks();
    if size > 9 && is_zero_a_digit && !has_range(max_symbol, max_symbol) {
        Symbols::FromZero
    } else {
        Symbols::Digits
    }
}
