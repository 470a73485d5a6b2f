//! A line of a HoDoKu library: `:technique:digits:grid:removed:eliminations:placements`.
//!
//! In the grid, `+` marks a placed digit. `removed` lists the candidates that are eliminated
//! although the digits allow them, each as digit, row, column. The other fields describe a step,
//! not the position.

use smallvec::SmallVec;

use super::cell_entry;
use crate::format::model::ascii::{self, DIGIT, SPACE};
use crate::format::model::error::ReadError;
use crate::format::model::{classic, symbols};
use crate::grid::{Cell, Digit, Grid, Pencil, Position, Shape};

const SHAPE: Shape = Shape::CLASSIC;

/// Parses `text` if it is a library line, or only the fields `grid` and `removed` of one.
pub fn parse_line(text: &[u8]) -> Option<Result<Position, ReadError>> {
    memchr::memchr2(b':', b'+', text)?;
    let has_prefix = matches!(text, [b':', rest @ ..] if rest.get(..4).is_some_and(|code| ascii::collect_classes(code) == DIGIT));
    let mut fields =
        text.trim_ascii().split(|&byte| byte == b':').skip(if has_prefix { 3 } else { 0 });
    let (cells, removed) = (fields.next().unwrap_or_default(), fields.next().unwrap_or_default());
    let is_unprefixed = || {
        let plus_count = ascii::count_matching_bytes(cells, |byte| byte == b'+');
        let mut triples = ascii::split_words(removed, SPACE);
        // One number after a colon is more likely a rating.
        cells.len() == classic::CELL_COUNT + plus_count
            && !cells.contains(&b' ')
            && (plus_count > 0
                || triples.clone().count() > 1
                    && triples.all(|triple| parse_candidate(triple).is_some()))
    };
    (has_prefix || is_unprefixed()).then(|| parse_fields(cells, removed))
}

fn parse_fields(cells: &[u8], removed: &[u8]) -> Result<Position, ReadError> {
    let is_invalid = |&&symbol: &&u8| symbol != b'+' && symbols::get_value(symbol) > 9;
    if let Some(&symbol) = cells.iter().find(is_invalid) {
        return Err(ReadError::new_malformed(
            "HoDoKu line",
            format!("its grid holds {:?}", char::from(symbol)),
        ));
    }
    // To avoid a branch, a plus is stored too, and then overwritten.
    let mut givens = SmallVec::<u8, 163>::from_iter(std::iter::repeat_n(0, cells.len()));
    let (mut digits, mut count, mut is_placed) = (givens.clone(), 0, false);
    for &symbol in cells {
        let value = symbols::get_value(symbol);
        (givens[count], digits[count]) = (if is_placed { 0 } else { value }, value);
        is_placed = symbol == b'+';
        count += usize::from(!is_placed);
    }
    let givens = Grid::from_values(SHAPE, &givens[..count])?;
    let digits = Grid::from_values(SHAPE, &digits[..count])?;
    let mut pencil = None;
    for triple in ascii::split_words(removed, SPACE) {
        let (cell, digit) = parse_candidate(triple).ok_or_else(|| {
            ReadError::new_malformed(
                "HoDoKu line",
                format!(
                    "\"{:.20}\" is not a digit, a row and a column",
                    String::from_utf8_lossy(triple)
                ),
            )
        })?;
        pencil.get_or_insert_with(|| Pencil::allowed_by(&digits)).remove(cell, digit);
    }
    Ok(Position::new(givens, Some(digits), pencil)?)
}

fn parse_candidate(triple: &[u8]) -> Option<(Cell, Digit)> {
    let &[digit @ b'1'..=b'9', row @ b'1'..=b'9', column @ b'1'..=b'9'] = triple else {
        return None;
    };
    Cell::new(usize::from(row - b'1'), usize::from(column - b'1')).zip(Digit::new(digit - b'0'))
}

pub fn write_line(out: &mut Vec<u8>, position: &Position) {
    out.extend_from_slice(b":0000:x:");
    for entry in cell_entry::iter_entries(position) {
        out.extend((entry.value != 0 && !entry.is_given).then_some(b'+'));
        out.push(if entry.value == 0 { b'.' } else { b'0' + entry.value });
    }
    out.push(b':');
    if let Some(pencil) = position.get_candidates() {
        let allowed = Pencil::allowed_by(position.digits());
        for cell in SHAPE.iter_cells() {
            for digit in allowed.get(cell) - pencil.get(cell) {
                out.extend([
                    b'0' + digit.get(),
                    b'1' + cell.row() as u8,
                    b'1' + cell.column() as u8,
                    b' ',
                ]);
            }
        }
        out.pop_if(|last| *last == b' ');
    }
    out.extend_from_slice(b"::");
}
