//! Detects omitted answers from the layout of an answers file.
//!
//! The reader skips empty lines and prose. Between answers, such a line is either layout, or all
//! that a solver had to say: "I give up". An answer repeats its puzzle's givens, so the next answer
//! shows which.

use crate::format::{Options, Record};
use crate::grid::{Grid, Position};
use crate::search::Puzzle;

/// The maximum number of skipped lines that stay unresolved while answers match no puzzle.
const MAX_UNRESOLVED_LINES: usize = 64;

/// Finds which skipped lines between the answers of a file stand for missing answers.
/// [`Alignment`](super::Alignment) builds on it to align a whole file.
///
/// ```
/// use ninefold::Position;
/// use ninefold::check::Pairing;
/// use ninefold::format::read_all;
///
/// let puzzles: [Position; 2] = ["2...............".parse()?, "1.4..2..2......1".parse()?];
/// let answers = read_all("I give up\n1342421321343421", Pairing::reading());
/// let mut pairing = Pairing::default();
/// assert_eq!(pairing.reach(&answers[0]), 2);
/// assert_eq!(pairing.place(&answers[0], puzzles.iter().map(Some)), 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Pairing {
    /// The line of the last answer.
    line: u64,
    /// The distance in lines from the answer before it, if there was one.
    distance: Option<u64>,
    /// The minimum distance between two answers that are known to be consecutive.
    stride: Option<u64>,
    /// The number of skipped lines that may still stand for missing answers.
    unresolved_count: usize,
}

impl Pairing {
    /// The options for reading a file of answers: each response is one record.
    pub fn reading() -> Options {
        Options { keep_solution: true, keep_placeholders: true, ..Options::default() }
    }

    /// Registers the next `answer`, and returns how many of the next puzzles it could belong to.
    pub fn reach(&mut self, answer: &Record) -> usize {
        let distance = answer.line.saturating_sub(self.line);
        let skipped_count = distance.saturating_sub(self.stride.unwrap_or(1));
        self.unresolved_count =
            self.unresolved_count.min(MAX_UNRESOLVED_LINES).saturating_add(skipped_count as usize);
        (self.distance, self.line) = ((self.line > 0).then_some(distance), answer.line);
        if self.unresolved_count == 0 {
            self.update_stride();
        }
        self.unresolved_count.saturating_add(1)
    }

    /// The number of the next `puzzles` that have no answer, before the one that `answer` belongs
    /// to.
    ///
    /// Pass as many as [`reach`](Self::reach) returned, if there are so many. `None` is an
    /// unreadable one.
    pub fn place<'a>(
        &mut self,
        answer: &Record,
        puzzles: impl IntoIterator<Item = Option<&'a Position>>,
    ) -> usize {
        let (Ok(answer), 1..) = (&answer.position, self.unresolved_count) else { return 0 };
        let candidates =
            puzzles.into_iter().take(self.unresolved_count.saturating_add(1)).enumerate();
        let mut matches = candidates.filter(|(_, puzzle)| {
            puzzle.is_some_and(|puzzle| is_compatible(puzzle, answer.digits()))
        });
        let Some((missing_count, _)) = matches.next() else { return 0 };
        // Where a puzzle is repeated, the answer may belong to a later copy.
        self.unresolved_count = matches.last().map_or(0, |(last, _)| last - missing_count);
        if (missing_count, self.unresolved_count) == (0, 0) {
            self.update_stride();
        }
        missing_count
    }

    fn update_stride(&mut self) {
        // The records of one line, as in a JSON list, have distance 0.
        self.stride = self.stride.into_iter().chain(self.distance).min().map(|min| min.max(1));
    }
}

/// Whether `answer` has the size of `puzzle`, and only digits that its clues allow.
fn is_compatible(puzzle: &Position, answer: &Grid) -> bool {
    let clues = puzzle.as_clues();
    puzzle.get_shape().get_size() == answer.get_shape().get_size()
        && answer.iter_filled().all(|(cell, digit)| clues.allows_candidate(cell, digit))
}
