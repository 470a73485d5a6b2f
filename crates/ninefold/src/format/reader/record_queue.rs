//! The output of the reader. It checks each record against the options and its neighbours.
//!
//! A record whose meaning the next one can change (a grid before its region map, pencil marks or
//! moves; a short line before a 9x9) is held back until then.

use std::collections::VecDeque;

use super::simple_sudoku;
use crate::format::codec::variant;
use crate::format::model::classic::CELL_COUNT;
use crate::format::model::error::{ReadError, ReadErrorKind};
use crate::format::model::kind::Format;
use crate::format::model::options::{Context, Purpose};
use crate::format::model::record::Record;
use crate::grid::{Grid, Shape};
use crate::search::{Outcome, Solver};

/// What the text before a record says of it.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct RecordHints {
    /// It has Simple Sudoku's frame.
    pub is_framed: bool,
    /// It is labelled as a solution, or shares its line with the previous record.
    pub may_be_solution: bool,
    /// The shape that its tag states.
    pub shape: Option<Shape>,
    /// It is the puzzle of a region map that was already refused.
    is_refused: bool,
}

#[derive(Default)]
pub struct RecordQueue {
    pub context: Context,
    /// The records that can no longer change.
    pub ready: VecDeque<Record>,
    /// The last record, after the earlier grid of the same clipboard if there is one.
    held: Vec<Record>,
    is_held_framed: bool,
    /// `held` is a short line that no neighbour has confirmed yet.
    is_held_unconfirmed: bool,
    pub hints: RecordHints,
    /// The rows are under SadMan's `[Puzzle]`.
    pub is_sdk: bool,
    /// The variant rule that a title declared, and whether a record has followed it.
    rule: Option<(&'static str, bool)>,
    last_puzzle: Option<Grid>,
    /// The size of the last readable record, if it was a line or a row of a data set.
    pub last_line_size: Option<usize>,
    pub has_records: bool,
    pub has_puzzles: bool,
}

impl RecordQueue {
    pub fn new(context: Context) -> Self {
        Self { context, ..Self::default() }
    }

    /// Whether a line like the last would pass through unchanged, and change nothing.
    #[inline]
    pub fn can_bypass(&self) -> bool {
        self.held.is_empty()
            && self.rule.is_none()
            && self.hints == RecordHints::default()
            && self.has_puzzles
    }

    /// Accounts for the `records` that the fast path read.
    #[inline]
    pub fn record_bypassed(&mut self, records: &[Record]) {
        if let Some(last) = records.last() {
            self.last_puzzle = last.get_digits().cloned();
        }
    }

    /// Refuses the following puzzles as variants, up to the next title. A `rule` that `is_setting`
    /// may also follow its puzzle.
    pub fn declare_rule(&mut self, rule: &'static str, is_setting: bool) {
        self.rule = Some((rule, false));
        if is_setting && let Some(held) = self.held.last_mut() {
            held.position = Err(variant::create_error(rule).into());
        }
    }

    /// A title ends the scope of a rule that has been applied.
    pub fn record_title(&mut self) {
        self.rule.take_if(|&mut (_, is_applied)| is_applied);
    }

    /// Applies Simple Sudoku's move `text` to the last grid, and returns whether there is one.
    pub fn apply_move(&mut self, text: &[u8]) -> bool {
        let Some(Record { position: held @ Ok(_), style, .. }) = self.held.last_mut() else {
            return false;
        };
        let moved =
            held.as_ref().ok().and_then(|position| simple_sudoku::apply_move(position, text));
        *held = moved
            .ok_or_else(|| ReadError::new_malformed("Simple Sudoku move", text.escape_ascii()));
        style.format = Format::Pencil;
        true
    }

    pub fn push(&mut self, mut record: Record) {
        let (hints, is_first) = (std::mem::take(&mut self.hints), !self.has_puzzles);
        if let Some(digits) = record.get_digits()
            && let Err(kind) = self.check_options(digits, record.style.format, hints)
        {
            record.position = Err(kind.into());
        }
        if self.is_sdk
            && record.style.format == Format::Compact
            && record.get_digits().is_some_and(|digits| digits.get_shape() == Shape::CLASSIC)
        {
            record.style.format = Format::Sdk;
        }
        (self.has_records, self.has_puzzles) = (true, self.has_puzzles || record.position.is_ok());
        if self.context.purpose != Purpose::Puzzles {
            return self.ready.push_back(record);
        } else if self.merge_into_previous(&record, hints) {
            return;
        }

        let is_line = matches!(record.style.format, Format::Line | Format::Csv);
        let size = record.get_digits().map(|digits| digits.get_shape().get_size());
        let may_be_truncated = is_line
            && size.is_some_and(|size| size < 9)
            && hints.shape.or(self.context.options.shape).is_none();
        self.last_puzzle = record.get_digits().cloned();
        if let Some(digits) = record.get_digits().filter(|_| !is_line)
            && variant::is_region_map(digits.as_values(), 0)
        {
            record.position = Err(variant::create_error("jigsaw or extra regions").into());
            self.hints.is_refused = true;
        } else if let (Some((rule, is_applied)), true) = (&mut self.rule, record.is_puzzle_like()) {
            (record.position, *is_applied) = (Err(variant::create_error(rule).into()), true);
        } else if may_be_truncated && self.last_line_size == Some(9) {
            reject_if_truncated(&mut record);
        } else if is_line && size == Some(9) && self.is_held_unconfirmed {
            self.held.iter_mut().for_each(reject_if_truncated);
        }

        let is_framed =
            hints.is_framed && record.style.format == Format::Ss && record.position.is_ok();
        if !(is_framed
            && self.is_held_framed
            && matches!(&self.held[..], [givens] if simple_sudoku::is_continuation(&record, givens)))
        {
            self.release_held();
        }
        self.is_held_framed = is_framed;
        self.is_held_unconfirmed = may_be_truncated && self.last_line_size != size;
        if record.position.is_ok() {
            self.last_line_size = size.filter(|_| is_line);
        }
        // Holding every line would disable the fast path. A file with settings has one puzzle.
        let is_grid = !is_line && record.style.format != Format::Json;
        if self.is_held_unconfirmed || record.position.is_ok() && (is_grid || is_first) {
            self.held.push(record);
        } else {
            self.ready.push_back(record);
        }
    }

    /// Releases the held records, unless they are the start of a clipboard.
    pub fn release_unframed(&mut self) {
        if !self.is_held_framed {
            self.release_held();
        }
    }

    pub fn release_held(&mut self) {
        self.ready.extend(self.held.drain(..));
        (self.is_held_framed, self.is_held_unconfirmed) = (false, false);
    }

    /// Returns whether `record` is part of the previous puzzle: its solution, region map or pencil
    /// marks.
    fn merge_into_previous(&mut self, record: &Record, hints: RecordHints) -> bool {
        let Some(digits) = record.get_digits() else { return false };
        let is_solved_by = |puzzle: &Grid| {
            puzzle.get_shape() == digits.get_shape()
                && !puzzle.is_full()
                && puzzle.iter_filled().all(|(cell, digit)| digits.get(cell) == Some(digit))
        };
        if hints.is_refused {
            self.last_puzzle = Some(digits.clone());
            return true;
        } else if hints.may_be_solution
            && digits.is_full()
            && self.last_puzzle.as_ref().is_some_and(is_solved_by)
        {
            if let (Some(puzzle), true) =
                (self.held.last_mut().or(self.ready.back_mut()), self.context.options.keep_solution)
            {
                puzzle.set_solution(Ok(digits.clone()));
            }
            return true;
        }
        let Some(first) = self.held.first() else { return false };
        let position = if variant::is_region_map(digits.as_values(), 0) {
            if variant::is_box_map(digits.as_values(), digits.get_shape()) {
                return true;
            }
            Err(variant::create_error(variant::JIGSAW).into())
        } else {
            let joined =
                simple_sudoku::join_clipboard(&self.held, record).filter(|_| self.is_held_framed);
            let Some(position) = joined else { return false };
            Ok(position)
        };
        self.held = vec![Record::new(first.line, record.style, position)];
        self.release_held();
        true
    }

    fn check_options(
        &self,
        digits: &Grid,
        found: Format,
        hints: RecordHints,
    ) -> Result<(), ReadErrorKind> {
        let (size, options) = (digits.get_shape().get_size(), self.context.options);
        match (options.format, options.shape) {
            (Some(expected), _) if !expected.accepts_format(found) => {
                Err(ReadErrorKind::FormatMismatch { found, expected })
            }
            (_, Some(shape)) if shape.get_size() != size => {
                Err(ReadErrorKind::SizeMismatch { found: size, shape })
            }
            (_, None) if hints.shape.is_none() && variant::is_samurai(digits) => {
                Err(ReadErrorKind::Samurai)
            }
            _ => Ok(()),
        }
    }
}

/// Rejects a 4x4, 6x6 or 8x8 line beside a 9x9 if it could as well be the start of a 9x9. A
/// truncated line is almost never a proper puzzle of the smaller size.
fn reject_if_truncated(record: &mut Record) {
    let Some(digits) = record.get_digits() else { return };
    let mut padded = digits.as_values().to_vec();
    padded.resize(CELL_COUNT, 0);
    let is_prefix = Grid::from_values_unchecked(Shape::CLASSIC, &padded).is_conflict_free();
    let is_proper = || matches!(Solver::new().solve(digits), Outcome::Unique(_));
    if !digits.is_conflict_free() || is_prefix && !is_proper() {
        record.position = Err(ReadErrorKind::TruncatedLine { shape: digits.get_shape() }.into());
    }
}
