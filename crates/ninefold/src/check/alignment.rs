//! Aligns a stream of answers with its puzzles.
//!
//! Answer k normally belongs to puzzle k. But a plain file may omit an answer, echo a puzzle or
//! hold stray text. An answer repeats its puzzle's givens, so after a mismatch the next answer that
//! certainly belongs to some puzzle is an *anchor*, as in a diff. The records before the anchor are
//! then paired in order, or reported as ambiguous.

use std::collections::VecDeque;
use std::iter::Fuse;

use super::pairing::Pairing;
use crate::format::{ReadErrorKind, Record};
use crate::grid::{Grid, Position};

/// The number of answers in which an anchor is sought.
const ANSWER_WINDOW: usize = 64;

/// The most consecutive omissions that are recognised.
const PUZZLE_WINDOW: usize = 1024;

/// The evidence, in bits, that rules out a chance match anywhere in the windows.
const CERTAIN_BITS: usize = 30;

/// Why answers cannot be matched with their puzzles.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum AlignmentError {
    /// The answer on this line has no puzzle.
    #[error("more answers than puzzles, or answers out of order")]
    ExtraAnswer(u64),
    /// The answer on this line could belong to several puzzles.
    #[error(
        "an answer is omitted near here, and this one does not show which puzzle it belongs to: \
         write `# no solution` in place of each omitted answer"
    )]
    Ambiguous(u64),
}

impl AlignmentError {
    /// The line of the answers file at which alignment failed.
    pub fn get_line(&self) -> u64 {
        let (Self::ExtraAnswer(line) | Self::Ambiguous(line)) = self;
        *line
    }
}

/// An iterator over each puzzle and its answer, or `None` where it has none. It ends after an
/// error.
pub struct Alignment<Puzzle, Puzzles, Answers> {
    puzzle_source: Fuse<Puzzles>,
    answer_source: Fuse<Answers>,
    /// A puzzle's position, unless it is unreadable.
    get_position: fn(&Puzzle) -> Option<&Position>,
    puzzles: VecDeque<Puzzle>,
    answers: VecDeque<Record>,
    /// The answers of the first `puzzles`.
    aligned: VecDeque<Option<Record>>,
    pairing: Pairing,
    last_answer_line: u64,
    /// The puzzle that was yielded last.
    last_givens: Option<Grid>,
    has_failed: bool,
}

impl<Puzzle, Puzzles, Answers, Error> Alignment<Puzzle, Puzzles, Answers>
where
    Puzzles: Iterator<Item = Result<Puzzle, Error>>,
    Answers: Iterator<Item = Result<Record, Error>>,
    Error: From<AlignmentError>,
{
    /// `answers` must be read with [`Pairing::reading`].
    pub fn new(
        puzzles: Puzzles,
        answers: Answers,
        get_position: fn(&Puzzle) -> Option<&Position>,
    ) -> Self {
        Self {
            puzzle_source: puzzles.fuse(),
            answer_source: answers.fuse(),
            get_position,
            puzzles: VecDeque::new(),
            answers: VecDeque::new(),
            aligned: VecDeque::new(),
            pairing: Pairing::default(),
            last_answer_line: 0,
            last_givens: None,
            has_failed: false,
        }
    }

    /// Buffers up to the given numbers of records. Fewer means that the source has ended.
    fn fill_windows(&mut self, puzzle_count: usize, answer_count: usize) -> Result<(), Error> {
        while self.puzzles.len() < puzzle_count
            && let Some(puzzle) = self.puzzle_source.next()
        {
            self.puzzles.push_back(puzzle?);
        }
        while self.answers.len() < answer_count
            && let Some(answer) = self.answer_source.next()
        {
            let answer = answer?;
            if !matches!(get_error_kind(&answer), Some(ReadErrorKind::Empty(_))) {
                self.answers.push_back(answer);
            }
        }
        Ok(())
    }

    fn measure_overlap(&self, answer_index: usize, puzzle_index: usize) -> Option<Overlap> {
        let answer = self.answers.get(answer_index)?.position.as_ref().ok()?;
        Overlap::from_grids(
            answer.digits(),
            (self.get_position)(self.puzzles.get(puzzle_index)?)?.digits(),
        )
    }

    fn is_exact(&self, answer_index: usize, puzzle_index: usize) -> bool {
        self.measure_overlap(answer_index, puzzle_index).is_some_and(|overlap| overlap.is_exact)
    }

    fn pop_answer(&mut self) -> Option<Record> {
        let answer = self.answers.pop_front()?;
        self.pairing.reach(&answer);
        self.pairing.place(&answer, [answer.position.as_ref().ok()]);
        self.last_answer_line = answer.line;
        Some(answer)
    }

    /// Consumes at least one answer, or aligns at least one puzzle, unless both sources have ended.
    fn align_next_puzzle(&mut self) -> Result<(), Error> {
        self.fill_windows(1, 1)?;
        if self.answers.is_empty() {
            self.aligned.extend(self.puzzles.front().map(|_| None));
            return Ok(());
        } else if !self.is_exact(0, 0) {
            return self.realign_answers();
        }
        match self.find_superseding_answer()? {
            Some(index) => (0..index).for_each(|_| drop(self.pop_answer())),
            None => {
                let answer = self.pop_answer();
                self.aligned.push_back(answer);
            }
        }
        Ok(())
    }

    /// If the first answer is an echo or a draft, the index of the next one for the same puzzle.
    fn find_superseding_answer(&mut self) -> Result<Option<usize>, Error> {
        let is_full = |answer: &Record| {
            answer.position.as_ref().is_ok_and(|position| position.digits().is_full())
        };
        if is_full(&self.answers[0]) {
            return Ok(None);
        }
        self.fill_windows(2, 8)?;
        let Some(index) =
            (1..self.answers.len()).find(|&index| self.answers[index].position.is_ok())
        else {
            return Ok(None);
        };
        let is_echo = self.answers[0].position.as_ref().ok().map(Position::digits)
            == (self.get_position)(&self.puzzles[0]).map(Position::digits);
        let is_for_next = self.is_exact(index, 1)
            && !(is_echo && is_full(&self.answers[index]) && self.is_exact(index, 0));
        Ok((self.measure_overlap(index, 0).is_some() && !is_for_next).then_some(index))
    }

    /// Aligns the records before the next anchor, and the anchor itself if it alters a given.
    fn realign_answers(&mut self) -> Result<(), Error> {
        self.fill_windows(ANSWER_WINDOW + 2, ANSWER_WINDOW)?;
        // An anchor with no shift leaves only a local omission or echo to look for.
        let unshifted = (0..self.answers.len()).find(|&index| self.is_exact(index, index));
        let puzzle_count = unshifted.map_or(PUZZLE_WINDOW, |index| index + 2);
        self.fill_windows(puzzle_count + ANSWER_WINDOW, 0)?;
        let anchor = (0..self.answers.len())
            .find_map(|index| Some((index, self.find_owner(index, puzzle_count)?)));
        let has_ended =
            self.answers.len() < ANSWER_WINDOW || self.puzzles.len() < ANSWER_WINDOW / 2;
        match anchor {
            Some((answer_count, puzzle_count)) => {
                self.align_gap(answer_count, puzzle_count, false)?;
                if !self.is_exact(0, puzzle_count) {
                    let answer = self.pop_answer();
                    self.aligned.push_back(answer);
                }
            }
            // Extra answers are reported once every puzzle has had its own.
            None if has_ended
                && (self.puzzles.is_empty() || self.puzzles.len() > self.answers.len()) =>
            {
                self.align_gap(self.answers.len(), self.puzzles.len(), true)?;
            }
            None => {
                let count = self.puzzles.len().min(ANSWER_WINDOW / 2);
                self.align_gap(count, count, false)?;
            }
        }
        Ok(())
    }

    /// The puzzle, among the first `puzzle_count`, that answer `index` certainly belongs to.
    fn find_owner(&self, index: usize, puzzle_count: usize) -> Option<usize> {
        let answer = &self.answers[index];
        answer.position.as_ref().ok()?;
        if self.is_exact(index, index) {
            return Some(index);
        }
        // Lines of prose before the answer account for that many omissions.
        let mut pairing = self.pairing.clone();
        pairing.reach(answer);
        let skipped_count = pairing.place(answer, self.puzzles.iter().map(self.get_position));
        if index == 0 && self.is_exact(0, skipped_count) {
            return Some(skipped_count);
        }
        // A long omission shows in the first few answers, so the rest need no long search.
        let count = self.puzzles.len().min(if index < 4 {
            puzzle_count
        } else {
            puzzle_count.min(2 * ANSWER_WINDOW)
        });
        let candidates = [index]
            .into_iter()
            .chain(0..count)
            .filter_map(|puzzle| Some((self.measure_overlap(index, puzzle)?.is_exact, puzzle)));
        let certain = candidates.filter(|&(_, puzzle)| self.is_certain(index, puzzle));
        certain.min_by_key(|&(is_exact, _)| !is_exact).map(|(_, puzzle)| puzzle)
    }

    /// Whether the pairs from these indices on match too well, or to the very end, for chance.
    fn is_certain(&self, answer_index: usize, puzzle_index: usize) -> bool {
        let mut bits = 0;
        for (answer, puzzle) in (answer_index..self.answers.len()).zip(puzzle_index..) {
            match self.measure_overlap(answer, puzzle) {
                Some(overlap) => bits += overlap.bits,
                None if self.answers[answer].position.is_err() => {}
                None => return false,
            }
            if bits >= CERTAIN_BITS {
                return true;
            }
        }
        self.is_exact(answer_index, puzzle_index)
            && self.answers.len() - answer_index == self.puzzles.len() - puzzle_index
    }

    /// Distributes the first `answer_count` answers, none of which shows its puzzle, over the first
    /// `puzzle_count` puzzles.
    fn align_gap(
        &mut self,
        answer_count: usize,
        puzzle_count: usize,
        is_last: bool,
    ) -> Result<(), AlignmentError> {
        let first_line = self.last_answer_line + 1;
        let has_line_each = self
            .answers
            .get(answer_count)
            .is_some_and(|anchor| anchor.line == first_line + puzzle_count as u64);
        let mut answers: Vec<Record> =
            (0..answer_count).filter_map(|_| self.pop_answer()).collect();
        if answers.len() > puzzle_count {
            let is_echo = |answer: &Record| {
                answer.position.as_ref().is_ok_and(|position| {
                    Some(position.digits()) == self.last_givens.as_ref()
                        && !position.digits().is_full()
                })
            };
            answers.retain(|answer| {
                !is_echo(answer) && (answer.position.is_ok() || is_last && is_missing(answer))
            });
        }
        let is_grid = |answer: &&Record| answer.position.is_ok() || !is_last && !is_missing(answer);
        if let Some(extra) = answers.get(puzzle_count) {
            return Err(AlignmentError::ExtraAnswer(extra.line));
        } else if answers.len() < puzzle_count
            && has_line_each
            && answers.is_sorted_by(|a, b| a.line < b.line)
        {
            let mut answers = answers.into_iter().peekable();
            self.aligned.extend(
                (first_line..)
                    .take(puzzle_count)
                    .map(|line| answers.next_if(|answer| answer.line <= line)),
            );
        } else if let Some(answer) =
            answers.iter().find(is_grid).filter(|_| answers.len() < puzzle_count)
        {
            return Err(AlignmentError::Ambiguous(answer.line));
        } else {
            self.aligned.extend(
                answers.into_iter().map(Some).chain(std::iter::repeat(None)).take(puzzle_count),
            );
        }
        Ok(())
    }
}

impl<Puzzle, Puzzles, Answers, Error> Iterator for Alignment<Puzzle, Puzzles, Answers>
where
    Puzzles: Iterator<Item = Result<Puzzle, Error>>,
    Answers: Iterator<Item = Result<Record, Error>>,
    Error: From<AlignmentError>,
{
    type Item = Result<(Puzzle, Option<Record>), Error>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.aligned.is_empty() && !self.has_failed {
            if let Err(error) = self.align_next_puzzle() {
                self.has_failed = true;
                return Some(Err(error));
            } else if self.puzzles.is_empty() && self.answers.is_empty() {
                return None;
            }
        }
        let (answer, puzzle) = (self.aligned.pop_front()?, self.puzzles.pop_front()?);
        self.last_givens = (self.get_position)(&puzzle).map(|position| position.digits().clone());
        Some(Ok((puzzle, answer.filter(|answer| !is_missing(answer)))))
    }
}

impl<Puzzle, Puzzles, Answers> std::fmt::Debug for Alignment<Puzzle, Puzzles, Answers> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Alignment")
            .field("last_answer_line", &self.last_answer_line)
            .finish_non_exhaustive()
    }
}

/// How well an answer repeats the digits of a puzzle.
struct Overlap {
    is_exact: bool,
    /// About -log2 of the probability that an unrelated grid does as well.
    bits: usize,
}

impl Overlap {
    /// `None` unless `answer` has at least three quarters of the digits of `puzzle`.
    #[inline]
    fn from_grids(answer: &Grid, puzzle: &Grid) -> Option<Self> {
        let (answer, puzzle) = (answer.as_values(), puzzle.as_values());
        (answer.len() == puzzle.len()).then_some(())?;
        let add_cell = |(given_count, altered_count): (u16, u16), (&given, &digit): (&u8, &u8)| {
            (
                given_count + u16::from(given != 0),
                altered_count + u16::from((given != 0) & (given != digit)),
            )
        };
        let (given_count, altered_count) = puzzle.iter().zip(answer).fold((0, 0), add_cell);
        // A small grid has too few solutions for each given to count in full.
        let bits = || {
            (usize::from(given_count - 3 * altered_count) * puzzle.len().ilog2() as usize / 2)
                .min(puzzle.len() / 2)
        };
        (altered_count * 4 <= given_count)
            .then(|| Self { is_exact: altered_count == 0, bits: bits() })
    }
}

fn get_error_kind(record: &Record) -> Option<&ReadErrorKind> {
    record.position.as_ref().err().map(|error| error.get_kind())
}

fn is_missing(answer: &Record) -> bool {
    matches!(get_error_kind(answer), Some(ReadErrorKind::NoAnswer(_)))
}
