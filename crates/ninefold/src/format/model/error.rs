//! Why a record cannot be read.

use super::kind::Format;
use super::limits::{MAX_DEPTH, MAX_DOCUMENT, MAX_LINE, MAX_RECORD, MAX_VALUES};
use crate::grid::{Cell, GridError, Shape, ShapeError};

/// Why a record cannot be read. Its message names the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
pub struct ReadError(Box<ReadErrorKind>);

impl ReadError {
    /// The cause.
    pub fn get_kind(&self) -> &ReadErrorKind {
        &self.0
    }

    /// The options that cause or resolve this error, for a front end to name in its own syntax.
    pub fn get_related_options(&self) -> &'static [ReadOption] {
        use ReadErrorKind::*;
        match self.get_kind() {
            FormatMismatch { .. } => &[ReadOption::Format],
            SizeMismatch { .. } | BorderMismatch { .. } | SukakuCell { .. } | Samurai => {
                &[ReadOption::Shape]
            }
            GridOrLines(_) => &[ReadOption::Format, ReadOption::Shape],
            AmbiguousAnswerColumn(..) | MissingAnswerColumn(_) => &[ReadOption::AnswerColumn],
            _ => &[],
        }
    }

    pub(in crate::format) fn new_malformed(subject: &'static str, reason: impl ToString) -> Self {
        ReadErrorKind::Malformed { subject, reason: reason.to_string() }.into()
    }
}

impl<Kind: Into<ReadErrorKind>> From<Kind> for ReadError {
    #[cold]
    fn from(kind: Kind) -> Self {
        Self(Box::new(kind.into()))
    }
}

/// A setting of the reader.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ReadOption {
    /// [`Options::format`](crate::format::Options::format).
    Format,
    /// [`Options::shape`](crate::format::Options::shape).
    Shape,
    /// [`Reader::with_answer_column`](crate::format::Reader::with_answer_column).
    AnswerColumn,
}

/// The cause of a [`ReadError`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages describe each variant and field")]
pub enum ReadErrorKind {
    #[error("no puzzle found: {0}")]
    NoPuzzle(&'static str),
    /// The whole input has no record, so this one corresponds to no puzzle.
    #[error("no puzzle found: {0}")]
    Empty(&'static str),
    #[error("more than one puzzle, where one is expected")]
    MultiplePuzzles,
    #[error("no answer is given: {0}")]
    NoAnswer(String),
    #[error("both {0:?} and {1:?} may hold the answers: specify the column to grade")]
    AmbiguousAnswerColumn(String, String),
    #[error("there is no column {0:?}")]
    MissingAnswerColumn(String),
    #[error("this reads as {found}, but the specified format is {expected}")]
    FormatMismatch { found: Format, expected: Format },
    #[error("a {found}x{found} puzzle, but the box shape {shape} makes a {0}x{0}", shape.get_size())]
    SizeMismatch { found: usize, shape: Shape },

    #[error("{}{cell}{} {description}, which is not a digit or a blank of a {size}x{size} grid",
        character.map_or(String::new(), |index| format!("character {index} (")),
        if character.is_some() { ") is" } else { " holds" })]
    InvalidCharacter { character: Option<usize>, cell: Cell, description: String, size: usize },
    #[error(
        "{found} digits, {expected} expected: leading zeros were probably dropped, as a \
         spreadsheet does unless the column is imported as text"
    )]
    ZerosDropped { found: usize, expected: usize },
    #[error(
        "a spreadsheet turned the digits into a number and they are lost: import the column as text"
    )]
    Rounded,
    #[error("{found} cells, probably {puzzle_count} puzzles with no line break between them")]
    JoinedLines { found: usize, puzzle_count: usize },
    #[error(
        "{} cells, 81 expected: beside 9x9 puzzles this is probably a truncated line; if it is a \
         smaller puzzle, write `box={shape}` after it",
        shape.cell_count()
    )]
    TruncatedLine { shape: Shape },

    #[error("{found} cells in a row of {expected}")]
    RowLength { found: usize, expected: usize },
    #[error("{found} {} of {width} cells, but a grid has as many rows as columns",
        if *found == 1 { "row" } else { "rows" })]
    RowCount { found: usize, width: usize },
    #[error(
        "{0} rows of different lengths: if the blanks were lost in a paste, the columns of the \
         givens are unknown; write a dot for each blank"
    )]
    RaggedRows(usize),
    #[error(
        "a nearby row is missing, extra or empty, so it is not clear where this grid starts and \
         ends: put an empty line between grids"
    )]
    AmbiguousBoundary,
    #[error(
        "empty {0} lie on both sides of the grid, so it is not clear where it starts: delete \
         those that are not part of it"
    )]
    AmbiguousMargins(&'static str),
    #[error(
        "the borders mark {rows} rows and {columns} columns to a box, which does not fit a \
         {size}x{size} grid: specify the box shape"
    )]
    BorderMismatch { rows: usize, columns: usize, size: usize },
    #[error(
        "this is either one {0}x{0} grid or {0} puzzles, one a line: specify the format or the box \
         shape"
    )]
    GridOrLines(usize),
    #[error(
        "unreadable Sukaku: {cell} is \"{text}\", but each digit has its own position among the \
         nine; if this is nine puzzles, put each on a line, and if it is a 27x27, specify the box \
         shape"
    )]
    SukakuCell { cell: Cell, text: String },
    #[error(
        "the givens are listed by coordinates, as (row, column, value) triples or the like, whose \
         order and base vary between programs: export the puzzle as a grid or a line"
    )]
    Coordinates,
    #[error(
        "a data frame of cells, whose outer keys may be rows or columns: export it as CSV, or with \
         orient=\"values\""
    )]
    AmbiguousOrientation,

    #[error("this is a variant puzzle ({0}), and only classic rules are supported")]
    Variant(String),
    #[error(
        "read as one 21x21 grid with 3x7 boxes, but it has the layout of a samurai Sudoku, which \
         is not supported; if it is a 21x21, specify the box shape"
    )]
    Samurai,

    #[error("unreadable {subject}: {reason}")]
    Malformed { subject: &'static str, reason: String },
    #[error("this link holds no puzzle, and links are never fetched: copy the puzzle itself")]
    EmptyLink,
    #[error("this link has no known puzzle encoding, and links are never fetched: copy the puzzle")]
    UnknownLink,

    #[error("a line of over {} MiB, which is the limit", MAX_LINE >> 20)]
    LineTooLong,
    #[error("a record of over {} MiB, which is the limit; the rest of the input is not read", MAX_RECORD >> 20)]
    RecordTooLong,
    #[error(
        "an object, array or workbook of over {} MiB or {MAX_VALUES} values, which is the limit: \
         save it as CSV or JSON Lines; the rest of the input is not read", MAX_DOCUMENT >> 20
    )]
    DocumentTooLarge,
    #[error("nested over {MAX_DEPTH} deep, which is the limit; the rest of the input is not read")]
    TooDeep,
    #[error("not a text file: it holds zero bytes; save it as plain text or CSV, in UTF-8")]
    Binary,
    #[error("this line holds NUL bytes, as UTF-16 appended to UTF-8 does: save the file as UTF-8")]
    NulBytes,

    #[error(transparent)]
    Grid(#[from] GridError),
    #[error(transparent)]
    Shape(#[from] ShapeError),
}

impl ReadErrorKind {
    /// Whether the text is close to a puzzle, unlike a hash or a short list of numbers.
    pub(in crate::format) fn is_damaged_puzzle(&self) -> bool {
        let is_close = |found: usize, expected: usize| found.abs_diff(expected) * 4 <= expected;
        match *self {
            Self::Grid(GridError::CellCount { found, expected })
            | Self::ZerosDropped { found, expected } => is_close(found, expected) && expected > 16,
            Self::RowCount { found, width } => width >= 4 && is_close(found, width),
            Self::RaggedRows(row_count) => row_count >= 9,
            Self::NoPuzzle(_) | Self::Empty(_) | Self::NoAnswer(_) | Self::Shape(_) => false,
            Self::Rounded | Self::UnknownLink | Self::TruncatedLine { .. } => false,
            _ => true,
        }
    }
}
