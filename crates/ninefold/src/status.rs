//! The status of a record in any command's output.

use std::fmt;

use crate::stop::StopReason;

/// The value of a record's `status` field. Each result type converts to it with `From`.
///
/// ```
/// use ninefold::status::Status;
///
/// let status = Status::from(&ninefold::Outcome::None);
/// assert_eq!((status.as_str(), status.get_placeholder()), ("none", "no solution"));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Status {
    /// The puzzle has exactly one solution.
    Unique,
    /// The puzzle has several solutions.
    Multiple,
    /// The puzzle has no solution.
    None,
    /// A solution was found without a uniqueness check, or logic filled every cell.
    Solved,
    /// A limit ended the work.
    Timeout,
    /// The method cannot continue.
    Stuck,
    /// The puzzle has exactly one solution, and the hint has a step.
    Open,
    /// The position breaks no rule, and no search was run.
    Consistent,
    /// The rating exceeds the requested bound.
    Above,
    /// A rating or level filter rejected the puzzle.
    Filtered,
    /// The answer is a solution of the puzzle.
    Correct,
    /// The answer has blanks, but no error.
    Incomplete,
    /// The answer alters a clue, repeats a digit, or has another size.
    Wrong,
    /// The puzzle or the answer is absent.
    Missing,
    /// The record cannot be parsed.
    Unreadable,
    /// The command line converted the puzzle.
    Converted,
    /// The command line cannot apply the requested conversion to the puzzle.
    Refused,
    /// The Python package read or transformed the puzzle.
    Done,
    /// The Python package cannot apply the requested operation to the puzzle.
    Unsupported,
}

impl Status {
    /// The value in JSON and in Python.
    pub const fn as_str(self) -> &'static str {
        match self {
            Self::Unique => "unique",
            Self::Multiple => "multiple",
            Self::None => "none",
            Self::Solved => "solved",
            Self::Timeout => "timeout",
            Self::Stuck => "stuck",
            Self::Open => "open",
            Self::Consistent => "consistent",
            Self::Above => "above",
            Self::Filtered => "filtered",
            Self::Correct => "correct",
            Self::Incomplete => "incomplete",
            Self::Wrong => "wrong",
            Self::Missing => "missing",
            Self::Unreadable => "unreadable",
            Self::Converted => "converted",
            Self::Refused => "refused",
            Self::Done => "done",
            Self::Unsupported => "unsupported",
        }
    }

    /// The start of the message, and of the comment that replaces the answer in text output.
    pub const fn get_placeholder(self) -> &'static str {
        match self {
            Self::Multiple => "several solutions",
            Self::None => "no solution",
            Self::Timeout => StopReason::Timeout.get_message(),
            _ => self.as_str(),
        }
    }

    /// The status whose [placeholder](Self::get_placeholder) starts `comment`, among those that
    /// replace a grid in the output of `solve`.
    pub fn from_placeholder(comment: &str) -> Option<Self> {
        let statuses = [Self::None, Self::Timeout, Self::Stuck, Self::Unreadable];
        statuses.into_iter().find(|status| comment.starts_with(status.get_placeholder()))
    }
}

impl fmt::Display for Status {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.as_str())
    }
}

impl serde::Serialize for Status {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.as_str())
    }
}

impl PartialEq<&str> for Status {
    fn eq(&self, other: &&str) -> bool {
        self.as_str() == *other
    }
}
