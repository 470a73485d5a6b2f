//! Reading a text that is in memory.

use std::str::FromStr;

use super::stream::read_text;
use crate::format::codec::line;
use crate::format::model::classic;
use crate::format::model::error::{ReadError, ReadErrorKind};
use crate::format::model::kind::Style;
use crate::format::model::options::{Context, Options, Purpose};
use crate::format::model::record::Record;
use crate::grid::{Grid, Position};

/// Every record of `text`: at least one, since a text with no puzzle is an unreadable record.
pub fn read_all(text: &str, options: Options) -> Vec<Record> {
    read_text(text.as_bytes(), options.into())
}

/// The only puzzle of `text`, and its style.
#[inline]
pub fn read_one(text: &str, options: Options) -> Result<(Position, Style), ReadError> {
    if options == Options::default() {
        let line = text.as_bytes().trim_ascii_end();
        if let Some(grid) = line.try_into().ok().and_then(classic::parse_grid) {
            return Ok((grid.into(), Style::default()));
        } else if let Some((style, Ok(position))) = line::parse_bare(line, options) {
            return Ok((position, style));
        }
    }
    let mut records = read_all(text, options).into_iter();
    let record = records.next().ok_or(ReadErrorKind::Empty("the input is empty"))?;
    let position = record.position?;
    records
        .next()
        .map_or(Ok((position, record.style)), |_| Err(ReadErrorKind::MultiplePuzzles.into()))
}

/// The answer in one free-form response: its last complete grid, whatever prose, echoed puzzle or
/// markup surrounds it, or else its last incomplete one. With no grid, the error is
/// [`NoAnswer`](ReadErrorKind::NoAnswer).
///
/// ```
/// let response = "You sent 1.4..2..2......1. I get <answer>1342421321343421</answer>.";
/// assert!(ninefold::format::read_response(response)?.is_full());
/// # Ok::<(), ninefold::format::ReadError>(())
/// ```
pub fn read_response(text: &str) -> Result<Grid, ReadError> {
    if let Some(grid) = text.as_bytes().try_into().ok().and_then(classic::parse_grid) {
        return Ok(grid);
    }
    let context = Context { purpose: Purpose::AllGrids, ..Context::default() };
    let answer = Record::select_answer(1, read_text(text.as_bytes(), context));
    answer.position.map(|position| position.digits().clone())
}

/// Reads one puzzle in any format.
impl FromStr for Position {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        read_one(text, Options::default()).map(|(position, _)| position)
    }
}

/// Reads the digits, given and placed, of one puzzle in any format.
impl FromStr for Grid {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.parse().map(|position: Position| position.digits().clone())
    }
}
