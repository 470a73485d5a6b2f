//! One line of a grid.

use std::ops::Range;

use smallvec::SmallVec;

use crate::format::model::ascii::{self, BORDER, OTHER};
use crate::format::model::kind::Format;
use crate::format::model::symbols::{self, EMPTY, GROUP, NUMBER};
use crate::grid::{Digit, DigitSet};

/// No alphabet has enough symbols for a row of this many characters, so it is a whole puzzle.
pub const MIN_LINE_LENGTH: usize = 36;

/// The classification of a line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum LineKind {
    #[default]
    Cells,
    /// Only dashes, stars, underscores or empty fields: a border, a margin or an empty row.
    Blanks,
    Border,
    /// A title, a comment or source code.
    Prose,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Row {
    pub line: u64,
    pub kind: LineKind,
    /// `Grid` for separated cells, `Compact` or `Ss` for runs of cells, `Sheet` or `Json`.
    pub format: Format,
    /// A code for each cell: see [`symbols`].
    pub codes: SmallVec<u8, 16>,
    /// The candidates of the cells whose code is a group, for those that are valid lists.
    pub candidate_lists: SmallVec<DigitSet, 9>,
    /// A bit for each column whose digit is marked as placed.
    pub placed_mask: u64,
    /// The number of cells between two bars, or in each run, if it is constant.
    pub box_width: Option<usize>,
    pub has_bars: bool,
    /// The cells were found inside prose or source code, so they may be no row at all.
    pub is_embedded: bool,
    /// The number of empty lines and borders between it and the row above.
    pub gap_size: usize,
    /// Whether a border is among them.
    pub is_below_border: bool,
}

impl Row {
    #[inline]
    pub fn from_codes(codes: &[u8], format: Format, line: u64) -> Self {
        Self { line, format, codes: SmallVec::from(codes), ..Self::default() }
    }

    #[inline]
    pub fn get_width(&self) -> usize {
        self.codes.len()
    }

    /// Whether the row could instead be a whole 4x4, 6x6 or 8x8.
    #[inline]
    pub fn could_be_line(&self) -> bool {
        let is_in_range =
            |&code: &u8| usize::from(symbols::get_value(code)) <= self.get_width().isqrt();
        matches!(self.get_width(), 16 | 36 | 64) && self.codes.iter().all(is_in_range)
    }

    pub fn has_repeated_digit(&self) -> bool {
        let digits = self.codes.iter().filter_map(|&code| Digit::new(symbols::get_value(code)));
        digits.clone().collect::<DigitSet>().len() < digits.count()
    }

    /// Whether the row could be the labels of columns.
    pub fn is_labels(&self) -> bool {
        matches!(self.format, Format::Grid | Format::Sheet)
            && are_labels(self.codes.iter().copied().skip_while(|&code| code == EMPTY))
    }

    /// Whether the row is a year, a count or a rating on a line of its own.
    pub fn is_number(&self) -> bool {
        self.format == Format::Compact
            && matches!(self.codes[..], [b'1'..=b'9', ..] if self.get_width() <= 7)
            && ascii::parse_number::<f64>(&self.codes).is_some()
    }

    pub fn has_punctuation(&self) -> bool {
        self.codes
            .iter()
            .any(|&code| code.is_ascii_graphic() && ascii::has_class(code, BORDER | OTHER))
    }

    /// Removes the blanks that were parsed from spaces, if `other` shows that they pad pencil
    /// marks.
    #[inline]
    pub fn remove_padding_like(&mut self, other: &Self) {
        if self.get_width() > other.get_width()
            && self.has_bars
            && other.codes.iter().any(|&code| code == GROUP || code >= NUMBER)
            && ascii::count_matching_bytes(&self.codes, |code| code != EMPTY) == other.get_width()
        {
            self.codes.retain(|code| *code != EMPTY);
            self.box_width = None;
        }
    }

    /// Whether this row of [`LineKind::Blanks`] is an empty row of the grid that `solid` belongs
    /// to.
    pub fn is_empty_row_beside(&self, solid: &Self) -> bool {
        let blank = self.codes[0];
        let is_full = || solid.codes.iter().all(|&code| symbols::get_value(code) != 0);
        let is_omitted = || blank == EMPTY && self.format == solid.format && is_full();
        self.get_width() == solid.get_width() && (solid.codes.contains(&blank) || is_omitted())
    }
}

/// Whether the first column of `rows` could be their labels.
pub fn has_row_labels(rows: &[Row]) -> bool {
    are_labels(rows.iter().map(|row| row.codes[0]))
}

/// Whether `codes` count up from 0, 1 or A.
pub fn are_labels(codes: impl Iterator<Item = u8> + Clone) -> bool {
    let get_rank = |code: u8| {
        usize::from(if code.is_ascii_alphabetic() { code | 32 } else { symbols::get_value(code) })
    };
    let first = codes.clone().next().filter(|first| matches!(first, b'0' | b'1' | b'a' | b'A'));
    first.is_some_and(|first| {
        codes.clone().zip(get_rank(first)..).all(|(code, next)| get_rank(code) == next)
            && codes.count() >= 4
    })
}

/// The width that over half of `rows` have (Boyer-Moore majority vote).
pub fn find_majority_width(rows: &[Row]) -> Option<usize> {
    let widths = rows.iter().map(Row::get_width);
    let cast_vote = |(leader, lead), width| match lead {
        0 => (width, 1),
        _ if width == leader => (leader, lead + 1),
        _ => (leader, lead - 1),
    };
    let (leader, lead) = widths.clone().fold((0, 0), cast_vote);
    let is_majority = |count: usize| count * 2 > rows.len();
    (is_majority(lead) || is_majority(widths.filter(|&width| width == leader).count()))
        .then_some(leader)
}

/// The indices of the rows whose gap exceeds the spacing that all rows share.
pub fn iter_gaps(rows: &[Row]) -> impl Iterator<Item = usize> {
    let spacing = rows.iter().skip(1).map(|row| row.gap_size).min().unwrap_or(0);
    (1..rows.len()).filter(move |&index| rows[index].gap_size > spacing)
}

/// The height of a band, if gaps divide `rows` into equal bands.
pub fn find_band_height(rows: &[Row]) -> Option<usize> {
    let height = iter_gaps(rows).next().filter(|&height| rows.len().is_multiple_of(height))?;
    iter_gaps(rows).eq((height..rows.len()).step_by(height)).then_some(height)
}

/// The range from the first used index of `all` to the last, or `all` if none is used.
pub fn find_used_range(all: Range<usize>, is_used: impl Fn(usize) -> bool) -> Range<usize> {
    let mut indices = all.clone().filter(|&index| is_used(index));
    indices.next().map_or(all, |first| first..indices.next_back().unwrap_or(first) + 1)
}

/// The index below the empty line between two grids whose bands are separated by borders.
pub fn find_grid_separator(rows: &[Row]) -> Option<usize> {
    let iter_plain_gaps = || iter_gaps(rows).filter(|&index| !rows[index].is_below_border);
    iter_plain_gaps().last().filter(|_| 2 * iter_plain_gaps().count() <= iter_gaps(rows).count())
}

/// The index of the first row after the last gap, or 0.
pub fn find_last_gap(rows: &[Row]) -> usize {
    iter_gaps(rows).last().unwrap_or(0)
}

/// Whether `rows` have no gaps, or only those between bands.
pub fn has_regular_gaps(rows: &[Row]) -> bool {
    iter_gaps(rows).next().is_none() || find_band_height(rows).is_some()
}
