//! The failures of a command on one puzzle that every front end reports in the same words.

use std::fmt;

use crate::grid::{Pencil, Position};
use crate::status::Status;

/// The position at which a method [got stuck](crate::method::Ending::Stuck). It displays as
/// `stuck with 12 cells unsolved`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StuckResult {
    /// The puzzle's givens and the remaining candidates. A cell with one candidate is filled.
    pub position: Position,
}

impl StuckResult {
    /// Combines `puzzle` with the `candidates` that a method reached from it.
    ///
    /// # Panics
    ///
    /// If their shapes differ.
    pub fn new(puzzle: &Position, candidates: Pencil) -> Self {
        let position =
            Position::new(puzzle.givens().clone(), Some(candidates.to_grid()), Some(candidates));
        Self { position: position.expect("`candidates` has the shape of `puzzle`") }
    }
}

impl fmt::Display for StuckResult {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let blank_count = self.position.digits().iter_blanks().count();
        write!(formatter, "{} with {blank_count} cells unsolved", Status::Stuck.get_placeholder())
    }
}

/// Why a puzzle has no answer to grade.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum AnswerError {
    /// No answer was given.
    #[error("there is no answer")]
    Missing,
    /// The answer cannot be parsed, for this cause.
    #[error("its answer cannot be read: {0}")]
    Unreadable(String),
}

impl From<&AnswerError> for Status {
    fn from(error: &AnswerError) -> Self {
        match error {
            AnswerError::Missing => Self::Missing,
            AnswerError::Unreadable(_) => Self::Unreadable,
        }
    }
}
