//! The reader's configuration.

use super::kind::Format;
use crate::grid::Shape;

/// What the reader may assume, and what it keeps beyond the puzzles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Options {
    /// The format of every record. `None` detects it by content.
    pub format: Option<Format>,
    /// The shape of every puzzle. `None` takes it from a shape tag, drawn borders or the size.
    pub shape: Option<Shape>,
    /// Keep [`get_source`](crate::format::Record::get_source) and
    /// [`get_header`](crate::format::Record::get_header).
    pub keep_source: bool,
    /// Keep [`get_solution`](crate::format::Record::get_solution).
    pub keep_solution: bool,
    /// Yield a [`NoAnswer`](crate::format::ReadErrorKind::NoAnswer) record for each placeholder
    /// line, such as `# no solution`.
    pub keep_placeholders: bool,
    /// Keep a player's notes even if only some blanks have any, for display. The other blanks then
    /// have no candidate, so the position is not one to solve.
    pub keep_partial_notes: bool,
}

impl Options {
    /// Whether the input holds answers to grade: `keep_solution` and `keep_placeholders` are both
    /// set. Each response is then one record, whose position is the answer.
    pub fn is_reading_answers(self) -> bool {
        self.keep_solution && self.keep_placeholders
    }
}

/// What the caller needs from a text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Purpose {
    /// Puzzles, without the solutions beside them.
    #[default]
    Puzzles,
    /// One answer for each response.
    Answers,
    /// Every grid in the text of one response.
    AllGrids,
}

/// The state that a text passes to the texts embedded in it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Context {
    pub options: Options,
    pub purpose: Purpose,
    /// The number of strings and links that enclose the text.
    pub embedding_depth: usize,
}

impl From<Options> for Context {
    fn from(options: Options) -> Self {
        let purpose =
            if options.is_reading_answers() { Purpose::Answers } else { Purpose::Puzzles };
        Self { options, purpose, embedding_depth: 0 }
    }
}

impl Context {
    /// The context for the content of a string or a link.
    pub fn for_embedded_text(self) -> Self {
        let Options { shape, keep_partial_notes, .. } = self.options;
        Self {
            options: Options { shape, keep_partial_notes, ..Options::default() },
            purpose: if self.purpose == Purpose::Puzzles {
                self.purpose
            } else {
                Purpose::AllGrids
            },
            embedding_depth: self.embedding_depth + 1,
        }
    }
}
