//! The writer: what each format can represent, and the dispatch to its codec.

use super::codec::shape_tag::write_tagged_line;
use super::codec::{candidates, csv, hodoku, json, link, opensudoku, rows, sudokuwiki, sukaku};
use super::model::kind::{Format, Style};
use crate::grid::{DigitSet, Grid, Position, Shape};

/// The part of a position that a format cannot represent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages describe each variant and field")]
pub enum UnrepresentableError {
    #[error("the {0} format holds only 9x9 puzzles")]
    Size(Format),
    #[error("the {0} format cannot hold this puzzle's candidates")]
    Candidates(Format),
    #[error("the {0} format does not tell placed digits from givens")]
    Placed(Format),
}

impl Format {
    /// The text before the first record of a file.
    pub const fn get_header(self) -> &'static str {
        match self {
            Self::Csv => csv::HEADER,
            Self::OpenSudoku => opensudoku::HEADER,
            _ => "",
        }
    }

    /// The text after the last record of a file.
    pub const fn get_footer(self) -> &'static str {
        if matches!(self, Self::OpenSudoku) { opensudoku::FOOTER } else { "" }
    }

    /// Appends `comment` as the placeholder of a record, such as `# no solution`.
    pub fn write_comment(self, out: &mut Vec<u8>, comment: &str) {
        let comment = comment.replace(['\n', '\r'], " ");
        let line = match self {
            Self::Json => format!("{{\"error\":{}}}\n", serde_json::Value::from(comment)),
            // Two dashes would end the comment.
            Self::OpenSudoku => format!("  <!-- {} -->\n", comment.replace('-', "\u{2010}")),
            // One field, so that no part of it starts a cell and is evaluated as a formula.
            Self::Csv | Self::Sheet => {
                format!("# {}\n", comment.replace([',', ';', '\t', '"'], ""))
            }
            _ => format!("# {comment}\n"),
        };
        out.extend_from_slice(line.as_bytes());
        out.extend(self.has_rows().then_some(b'\n'));
    }

    /// What this format cannot represent of `position`, the most severe first.
    #[inline]
    pub fn iter_losses(self, position: &Position) -> impl Iterator<Item = UnrepresentableError> {
        use Format::*;
        let supports_size = position.get_shape() == Shape::CLASSIC
            || matches!(self, Line | Grid | Compact | Csv | Sheet | Json | Pencil);
        let supports_placed =
            matches!(self, Json | Packed | S9b | Hodoku | OpenSudoku | SudokuWiki)
                || !position.has_progress()
                || position.digits() == position.givens();
        [
            (!supports_size).then_some(UnrepresentableError::Size(self)),
            (!self.supports_candidates(position)).then_some(UnrepresentableError::Candidates(self)),
            (!supports_placed).then_some(UnrepresentableError::Placed(self)),
        ]
        .into_iter()
        .flatten()
    }

    /// Every format supports the candidates that the digits imply.
    #[inline]
    fn supports_candidates(self, position: &Position) -> bool {
        match (self, position.get_candidates()) {
            // These two arms cannot write a cell without a candidate.
            (Self::Packed, _) => !position.to_pencil().as_candidates().contains(&DigitSet::EMPTY),
            (Self::S9b | Self::SudokuWiki | Self::OpenSudoku, Some(pencil)) => {
                !candidates::are_notes_partial(position.digits(), pencil.as_candidates())
            }
            (Self::Json | Self::Pencil | Self::Sukaku | Self::Hodoku, _) | (_, None) => true,
            _ => !position.has_eliminations(),
        }
    }
}

impl Style {
    /// The style of the answer to a puzzle in this style: lines for lines, grids for grids.
    #[inline]
    #[must_use]
    pub fn for_answer(self) -> Self {
        let format = match self.format {
            Format::Pencil => Format::Grid,
            format if format.has_rows() => format,
            _ => Format::Line,
        };
        Self { format, ..self }
    }

    /// Appends `grid` as a record: a line, or rows and then an empty line.
    #[inline]
    pub fn write_grid(self, out: &mut Vec<u8>, grid: &Grid) -> Result<(), UnrepresentableError> {
        if self.format == Format::Line {
            write_tagged_line(out, grid, self.symbols);
            out.push(b'\n');
            return Ok(());
        }
        self.write(out, &grid.clone().into())
    }

    /// Appends a record that reads back as the same puzzle, or appends nothing and fails.
    /// Placed digits are written as givens where the format does not distinguish them.
    #[inline]
    pub fn write(self, out: &mut Vec<u8>, position: &Position) -> Result<(), UnrepresentableError> {
        self.write_lossy(out, position, |loss| matches!(loss, UnrepresentableError::Placed(_)))
    }

    /// Appends a record unless `is_accepted` rejects a loss. An unsupported size always fails.
    #[inline]
    pub fn write_lossy(
        self,
        out: &mut Vec<u8>,
        position: &Position,
        mut is_accepted: impl FnMut(UnrepresentableError) -> bool,
    ) -> Result<(), UnrepresentableError> {
        match self
            .format
            .iter_losses(position)
            .find(|&loss| matches!(loss, UnrepresentableError::Size(_)) || !is_accepted(loss))
        {
            Some(loss) => Err(loss),
            None => {
                self.write_record(out, position);
                Ok(())
            }
        }
    }

    fn write_record(self, out: &mut Vec<u8>, position: &Position) {
        let (grid, Self { format, symbols }) = (position.digits(), self);
        match format {
            Format::Line => write_tagged_line(out, grid, symbols),
            Format::Csv => csv::write_field(out, grid, symbols),
            Format::Json => json::write_object(out, position, symbols),
            Format::Sukaku => sukaku::write_line(out, position),
            Format::Packed => sudokuwiki::write_packed(out, position),
            Format::S9b => sudokuwiki::write_s9b(out, position),
            Format::Hodoku => hodoku::write_line(out, position),
            Format::OpenSudoku => opensudoku::write_game(out, position),
            Format::SudokuWiki | Format::Exchange | Format::Coach => {
                link::write_link(out, format, position)
            }
            Format::Pencil => rows::writer::write_pencil(out, position),
            Format::Grid | Format::Compact | Format::Sheet | Format::Sdk | Format::Ss => {
                rows::writer::write_rows(out, grid, self)
            }
        }
        out.push(b'\n');
    }

    /// A whole file of one puzzle, without the last line break.
    pub fn to_text(self, position: &Position) -> Result<String, UnrepresentableError> {
        let mut out = self.format.get_header().as_bytes().to_vec();
        self.write(&mut out, position)?;
        out.extend_from_slice(self.format.get_footer().as_bytes());
        Ok(String::from_utf8_lossy(out.trim_ascii_end()).into_owned())
    }
}
