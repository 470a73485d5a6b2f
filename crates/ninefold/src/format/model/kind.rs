//! The formats and styles.

use std::fmt;
use std::str::FromStr;

use itertools::Itertools;

use super::symbols::Symbols;

/// A text representation of a puzzle. All of them can be read and written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// One puzzle a line.
    #[default]
    Line,
    /// Rows, with the boxes drawn.
    Grid,
    /// Bare rows.
    Compact,
    /// A data set: a header, then one puzzle a row.
    Csv,
    /// A block of spreadsheet cells, one for each cell of the puzzle.
    Sheet,
    /// JSON Lines. Read also: any JSON, Python or numpy list.
    Json,
    /// A grid of pencil marks. Read also: SudoCue's `.sdx`.
    Pencil,
    /// 729 characters, one for each candidate.
    Sukaku,
    /// SudokuWiki's string of 162 characters.
    Packed,
    /// SudokuWiki's string that starts with `S9B`.
    S9b,
    /// A line of a HoDoKu library.
    Hodoku,
    /// The `.sdk` file of SadMan Sudoku and SudoCue.
    Sdk,
    /// The `.ss` file of Simple Sudoku.
    Ss,
    /// OpenSudoku's XML.
    OpenSudoku,
    /// A link to SudokuWiki's solver.
    SudokuWiki,
    /// A link to Sudoku Exchange.
    Exchange,
    /// A link to Sudoku Coach's solver.
    Coach,
}

impl Format {
    /// Every format.
    pub const ALL: [Self; 17] = [
        Self::Line,
        Self::Grid,
        Self::Compact,
        Self::Csv,
        Self::Sheet,
        Self::Json,
        Self::Pencil,
        Self::Sukaku,
        Self::Packed,
        Self::S9b,
        Self::Hodoku,
        Self::Sdk,
        Self::Ss,
        Self::OpenSudoku,
        Self::SudokuWiki,
        Self::Exchange,
        Self::Coach,
    ];

    /// Its name, which [`FromStr`] accepts.
    pub const fn as_str(self) -> &'static str {
        match self {
            Self::Line => "line",
            Self::Grid => "grid",
            Self::Compact => "compact",
            Self::Csv => "csv",
            Self::Sheet => "sheet",
            Self::Json => "json",
            Self::Pencil => "pencil",
            Self::Sukaku => "sukaku",
            Self::Packed => "packed",
            Self::S9b => "s9b",
            Self::Hodoku => "hodoku",
            Self::Sdk => "sdk",
            Self::Ss => "ss",
            Self::OpenSudoku => "opensudoku",
            Self::SudokuWiki => "sudokuwiki",
            Self::Exchange => "exchange",
            Self::Coach => "coach",
        }
    }

    /// Whether a reader restricted to this format accepts a puzzle detected as `found`.
    pub(in crate::format) fn accepts_format(self, found: Self) -> bool {
        let is_line = |format| matches!(format, Self::Line | Self::Csv);
        self == found || self.has_rows() && found.has_rows() || is_line(self) && is_line(found)
    }

    /// Whether a puzzle takes a line for each row.
    #[inline]
    pub const fn has_rows(self) -> bool {
        matches!(
            self,
            Self::Grid | Self::Compact | Self::Sheet | Self::Pencil | Self::Sdk | Self::Ss
        )
    }
}

/// A format, and the symbols to write digits in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Style {
    /// The format.
    pub format: Format,
    /// The symbols. A grid too large for them is written in numbers.
    pub symbols: Symbols,
}

impl From<Format> for Style {
    fn from(format: Format) -> Self {
        Self { format, symbols: Symbols::default() }
    }
}

/// A name that no format has.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a format: choose from {all}", all = Format::ALL.iter().join(", "))]
pub struct UnknownFormat(String);

impl FromStr for Format {
    type Err = UnknownFormat;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        let has_name = |format: &Self| format.as_str().eq_ignore_ascii_case(name);
        Self::ALL.into_iter().find(has_name).ok_or_else(|| UnknownFormat(name.to_owned()))
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}
