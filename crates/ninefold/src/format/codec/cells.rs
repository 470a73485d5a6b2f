//! Conversion between a grid and the sequence of its cells.

use smallvec::SmallVec;

use crate::format::model::ascii::{self, NON_ASCII};
use crate::format::model::classic;
use crate::format::model::error::ReadErrorKind;
use crate::format::model::kind::{Format, Style};
use crate::format::model::options::Options;
use crate::format::model::record::Parsed;
use crate::format::model::symbols::{self, GROUP, NUMBER, Symbols, VALUES};
use crate::grid::{Grid, GridError, Shape, ShapeError};

/// Parses the `codes` of all cells of a puzzle. Without `options.shape`, their count gives the
/// shape.
pub fn parse_codes(codes: &[u8], options: Options) -> Parsed {
    match infer_shape(codes, options).and_then(|shape| decode_grid(codes, shape)) {
        Ok((grid, symbols)) => (Style { format: Format::Line, symbols }, Ok(grid.into())),
        Err(kind) => (Style::default(), Err(kind.into())),
    }
}

/// The grid of `shape` that `codes` represent, and their alphabet.
pub fn decode_grid(codes: &[u8], shape: Shape) -> Result<(Grid, Symbols), ReadErrorKind> {
    if let Some(grid) = codes.try_into().ok().and_then(classic::parse_grid) {
        return Ok((grid, Symbols::Digits));
    }
    let size = shape.get_size();
    // The error is the index of the first invalid cell.
    let decode_with = |table: &[u8; 256]| {
        let mut values = SmallVec::<u8, 81>::from(codes);
        values.iter_mut().for_each(|code| *code = table[usize::from(*code)]);
        Grid::from_values(shape, &values)
            .map_err(|_| values.iter().take_while(|&&value| usize::from(value) <= size).count())
    };
    if size <= 9
        && let Ok(grid) = decode_with(&VALUES)
    {
        return Ok((grid, Symbols::Digits));
    }
    let (symbols, mut table) = (symbols::infer_symbols(codes, size), VALUES);
    for (value, &symbol) in (0..).zip(symbols.get_alphabet(size).unwrap_or_default()) {
        table[usize::from(symbol)] = value;
        table[usize::from(symbol.to_ascii_lowercase())] = value;
    }
    let grid = decode_with(&table).map_err(|index| ReadErrorKind::InvalidCharacter {
        character: None,
        cell: shape.get_cell(index),
        description: describe_code(codes[index]),
        size,
    })?;
    Ok((grid, symbols))
}

fn describe_code(code: u8) -> String {
    match code {
        GROUP => "more than one symbol".to_owned(),
        NON_ASCII => "a character outside ASCII".to_owned(),
        b'0'..=b'9' | NUMBER.. => format!("the number {}", symbols::get_value(code)),
        _ if code.is_ascii_alphabetic() => format!("the letter {}", char::from(code)),
        _ => format!("{:?}", char::from(code)),
    }
}

fn infer_shape(codes: &[u8], options: Options) -> Result<Shape, ReadErrorKind> {
    let (found, size) = (codes.len(), codes.len().isqrt());
    let is_square = size * size == found && size >= 4;
    // A truncated 9x9 may have the length of a smaller puzzle, but rarely its digit range.
    let is_truncated = || {
        let is_too_high = |code| (b'1' + size as u8..=b'9').contains(&code);
        size < 9 && ascii::count_matching_bytes(codes, is_too_high) > 1
    };
    match options.shape {
        Some(shape) if shape.cell_count() == found => Ok(shape),
        Some(shape) if is_square => Err(ReadErrorKind::SizeMismatch { found: size, shape }),
        Some(shape) => Err(GridError::CellCount { found, expected: shape.cell_count() }.into()),
        None if is_square && !is_truncated() => Ok(Shape::of_size(size)?),
        None if size > Shape::MAX_SIZE && symbols::find_max_value(codes) > 9 => {
            Err(ShapeError::TooLarge(size).into())
        }
        None => Err(GridError::CellCount { found, expected: estimate_cell_count(codes) }.into()),
    }
}

/// The most likely intended cell count of a line of invalid length.
fn estimate_cell_count(codes: &[u8]) -> usize {
    let max_value = symbols::find_max_value(codes);
    if (7..=9).contains(&max_value) && !has_many_letters(codes) {
        return classic::CELL_COUNT;
    }
    let counts = (max_value..=Shape::MAX_SIZE).flat_map(Shape::of_size).map(Shape::cell_count);
    counts.min_by_key(|count| count.abs_diff(codes.len())).unwrap_or(classic::CELL_COUNT)
}

/// Whether over 5% of `codes` are letters: too many for typing errors.
pub fn has_many_letters(codes: &[u8]) -> bool {
    ascii::count_matching_bytes(codes, |code| code.is_ascii_alphabetic()) * 20 > codes.len()
}

/// The `cells` of a square grid in transposed order.
pub fn iter_transposed<T>(cells: &[T]) -> impl Iterator<Item = &T> {
    let size = cells.len().isqrt();
    (0..cells.len()).map(move |index| &cells[index % size * size + index / size % size])
}

/// `symbols`, unless `grid` lacks the digits by which the reader would recognise that alphabet.
#[inline]
pub fn select_symbols(grid: &Grid, symbols: Symbols) -> Symbols {
    let size = grid.get_shape().get_size();
    let (Symbols::FromZero | Symbols::Letters, Some(alphabet)) =
        (symbols, symbols.get_alphabet(size))
    else {
        return symbols;
    };
    let codes = Vec::from_iter(grid.as_values().iter().map(|&value| alphabet[usize::from(value)]));
    if symbols::infer_symbols(&codes, size) == symbols { symbols } else { Symbols::Digits }
}

/// Appends the cells of `grid`, with no line break: a character a cell and `.` for a blank, or
/// numbers with spaces between them and `0` for a blank. The text needs no escaping in JSON.
#[inline(always)]
pub fn write_line(out: &mut Vec<u8>, grid: &Grid, symbols: Symbols) {
    match (grid.as_values().try_into(), symbols) {
        (Ok(values), Symbols::Digits | Symbols::Numbers) => {
            out.extend_from_slice(&classic::format_values(values))
        }
        _ => write_general_line(out, grid, symbols),
    }
}

fn write_general_line(out: &mut Vec<u8>, grid: &Grid, symbols: Symbols) {
    match select_symbols(grid, symbols).get_alphabet(grid.get_shape().get_size()) {
        Some(alphabet) => {
            out.extend(grid.as_values().iter().map(|&value| alphabet[usize::from(value)]));
        }
        None => {
            for &value in grid.as_values() {
                out.extend((value >= 10).then_some(b'0' + value / 10));
                out.extend([b'0' + value % 10, b' ']);
            }
            out.pop();
        }
    }
}

/// The text of [`write_line`], as a string.
pub fn to_line(grid: &Grid, symbols: Symbols) -> String {
    let mut out = Vec::with_capacity(grid.as_values().len());
    write_line(&mut out, grid, symbols);
    String::from_utf8(out).unwrap_or_default()
}
