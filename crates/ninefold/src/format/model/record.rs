//! The reader's result for each puzzle.

use super::error::{ReadError, ReadErrorKind};
use super::kind::Style;
use crate::grid::{Grid, Position};

/// A puzzle or its error, and the style that it was written in.
pub type Parsed = (Style, Result<Position, ReadError>);

/// One puzzle of the input, or the reason why it cannot be read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    /// The line, counted from 1, where the puzzle starts or where its error is.
    pub line: u64,
    /// How the puzzle was written. [`Style::for_answer`] gives the style of its answer.
    pub style: Style,
    /// The puzzle.
    pub position: Result<Position, ReadError>,
    extras: Option<Box<Extras>>,
}

/// The fields that are kept only on request. They are boxed to keep a [`Record`] small.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Extras {
    source: Option<String>,
    header: Option<String>,
    solution: Option<Result<Grid, ReadError>>,
}

impl Record {
    /// A record with no source, header or solution.
    #[inline]
    pub fn new(line: u64, style: Style, position: Result<Position, ReadError>) -> Self {
        Self { line, style, position, extras: None }
    }

    /// Under `keep_source`, the line that holds the puzzle, without its line break. A puzzle that
    /// has no line to itself has none: write it in its `style`.
    pub fn get_source(&self) -> Option<&str> {
        self.extras.as_ref()?.source.as_deref()
    }

    /// Under `keep_source`, the header of a data set, on its first record only.
    pub fn get_header(&self) -> Option<&str> {
        self.extras.as_ref()?.header.as_deref()
    }

    /// Under `keep_solution`, the solution that the input gives beside the puzzle, if any.
    pub fn get_solution(&self) -> Option<&Result<Grid, ReadError>> {
        self.extras.as_ref()?.solution.as_ref()
    }

    #[inline]
    pub(in crate::format) fn from_parsed(line: u64, (style, position): Parsed) -> Self {
        Self::new(line, style, position)
    }

    pub(in crate::format) fn from_error(line: u64, error: impl Into<ReadError>) -> Self {
        Self::new(line, Style::default(), Err(error.into()))
    }

    pub(in crate::format) fn set_source(&mut self, source: &[u8]) {
        self.extras.get_or_insert_default().source = Some(String::from_utf8_lossy(source).into());
    }

    pub(in crate::format) fn set_header(&mut self, header: String) {
        self.extras.get_or_insert_default().header = Some(header);
    }

    pub(in crate::format) fn set_solution(&mut self, solution: Result<Grid, ReadError>) {
        self.extras.get_or_insert_default().solution = Some(solution);
    }

    /// The given and placed digits, if the record is readable.
    pub(in crate::format) fn get_digits(&self) -> Option<&Grid> {
        self.position.as_ref().ok().map(Position::digits)
    }

    pub(in crate::format) fn is_full(&self) -> bool {
        self.get_digits().is_some_and(Grid::is_full)
    }

    /// Whether the text was evidently meant as a puzzle, even where nothing else says so.
    pub(in crate::format) fn is_puzzle_like(&self) -> bool {
        self.position.as_ref().err().is_none_or(|error| error.get_kind().is_damaged_puzzle())
    }

    /// The answer among the `grids` of one response: the last complete grid, else the last
    /// incomplete one, else the last damaged one.
    pub(in crate::format) fn select_answer(
        line: u64,
        grids: impl IntoIterator<Item = Self>,
    ) -> Self {
        let grids = grids.into_iter().filter(Self::is_puzzle_like);
        let answer = grids.max_by_key(|grid| (grid.is_full(), grid.position.is_ok()));
        let no_answer =
            || Self::from_error(line, ReadErrorKind::NoAnswer("it holds no grid".into()));
        answer.map_or_else(no_answer, |answer| Self { line, ..answer })
    }
}
