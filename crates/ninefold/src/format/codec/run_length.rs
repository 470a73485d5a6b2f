//! Run-length encodings: the game IDs of Solo, and the links of puzz.link and Sudoku Exchange.

use std::iter::repeat_n;

use crate::format::model::ascii;
use crate::format::model::error::{ReadError, ReadErrorKind};
use crate::grid::{Grid, Position, Shape};

/// Parses `text` if it is a Solo game ID, `PARAMETERS:GIVENS`, or a killer in SumoCue's `3x3::k:`.
pub fn parse_game_id(text: &[u8]) -> Option<Result<Position, ReadError>> {
    let text = text.trim_ascii();
    text.first().filter(|first| first.is_ascii_digit())?;
    let (parameters, givens) = str::from_utf8(text).ok()?.split_once(':')?;
    let is_parameter = |byte: u8| byte.is_ascii_lowercase() || byte.is_ascii_digit();
    parameters.bytes().all(is_parameter).then_some(())?;
    let (size, flags) = parameters.split_at(parameters.find(|symbol: char| symbol > '9')?);
    let (box_width, flags) = match flags.strip_prefix('x') {
        Some(rest) => rest.split_at(rest.bytes().take_while(u8::is_ascii_digit).count()),
        None => ("", flags.starts_with('j').then_some(flags)?),
    };
    // A size before a line, as in `9x9:003020...`, has no run of blanks.
    let has_run = givens.bytes().any(|byte| byte.is_ascii_lowercase() || byte == b'_');
    let is_encoded = |byte: u8| is_parameter(byte) || b"_,:".contains(&byte);
    let has_digit = givens.bytes().any(|byte| byte.is_ascii_digit());
    (has_run && has_digit && givens.bytes().all(is_encoded)).then_some(())?;

    // The difficulty follows `d`, and `dk` is not a killer.
    let flags = flags.split('d').next().unwrap_or_default();
    let rule = match flags {
        _ if flags.contains('k') || givens.contains(":k:") => Some("killer cages"),
        _ if flags.contains('j') => Some("jigsaw regions"),
        _ => flags.contains('x').then_some("diagonal"),
    };
    if let Some(rule) = rule {
        return Some(Err(ReadErrorKind::Variant(rule.into()).into()));
    }
    let shape = Shape::new(size.parse().ok()?, box_width.parse().ok()?).ok()?;
    let mut values = Vec::new();
    for token in givens.as_bytes().chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit()) {
        match token {
            [b'_'] => {}
            &[run @ b'a'..=b'z'] => values.extend(repeat_n(0, usize::from(run - b'a') + 1)),
            _ => values.push(ascii::parse_number(token).unwrap_or(u8::MAX)),
        }
    }
    Some(build_position(shape, &values))
}

/// Parses puzz.link's `WIDTH/HEIGHT/CELLS`. A cell is a hexadecimal digit, or `-` and two of them;
/// `g` to `z` are runs of 1 to 20 blanks.
pub fn parse_puzz_link(path: &str) -> Result<Position, ReadError> {
    let invalid = || ReadError::new_malformed("puzz.link link", "expected sudoku/SIZE/SIZE/CELLS");
    let mut parts = path.split('/');
    let size = parts.next().and_then(|size| size.parse().ok()).ok_or_else(invalid)?;
    let (mut rest, mut values) = (parts.nth(1).ok_or_else(invalid)?.as_bytes(), Vec::new());
    while let [first, tail @ ..] = rest {
        let (token, tail) = match first {
            b'-' => tail.split_at_checked(2).ok_or_else(invalid)?,
            _ => rest.split_at(1),
        };
        match token {
            &[run @ b'g'..=b'z'] => values.extend(repeat_n(0, usize::from(run - b'f'))),
            b"." => values.push(0),
            _ => values.push(
                u8::from_str_radix(&String::from_utf8_lossy(token), 16).map_err(|_| invalid())?,
            ),
        }
        rest = tail;
    }
    build_position(Shape::of_size(size)?, &values)
}

/// Parses Sudoku Exchange's short form: a base-60 digit is a cell's value plus 10 times the number
/// of blanks that follow.
pub fn parse_exchange_link(text: &[u8]) -> Result<Position, ReadError> {
    let mut values = Vec::with_capacity(81);
    for &symbol in text {
        let number = match symbol {
            b'0'..=b'9' => symbol - b'0',
            b'A'..=b'Z' => symbol - b'A' + 10,
            b'a'..=b'x' => symbol - b'a' + 36,
            _ => {
                let reason = format!("it holds {:?}", char::from(symbol));
                return Err(ReadError::new_malformed("Sudoku Exchange link", reason));
            }
        };
        values.push(number % 10);
        values.extend(repeat_n(0, usize::from(number / 10)));
    }
    build_position(Shape::CLASSIC, &values)
}

fn build_position(shape: Shape, values: &[u8]) -> Result<Position, ReadError> {
    Ok(Grid::from_values(shape, values)?.into())
}
