//! The result types of [`Logic`](super::Logic).

use std::fmt;

use itertools::Itertools;
use serde::Serialize;

use super::{Contradiction, Level, Step, TechniqueSet};
use crate::grid::{Cell, Digit, Position};
use crate::stop::{StopReason, Stopped};

/// The status of a position after a hint or a solution path.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    /// Every cell is filled.
    Solved,
    /// There is one solution, and a next step exists. Only a hint has this status.
    Open,
    /// There is one solution, but no selected technique applies.
    Stuck,
    /// There is no solution.
    None,
    /// There are several solutions. Any steps hold for all of them.
    Multiple,
    /// A timeout, cancellation or work budget stopped the search.
    Timeout,
}

/// Why a step search failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LogicError {
    /// The position violates a constraint.
    #[error(transparent)]
    Contradiction(#[from] Contradiction),
    /// A timeout, cancellation or work budget stopped the search.
    #[error(transparent)]
    Stopped(#[from] Stopped),
}

/// A player's placement or elimination that contradicts the solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
#[allow(missing_docs, reason = "the variants say what their fields are")]
pub enum Mistake {
    /// `digit` was placed in `cell`, but the solution has another digit there.
    Wrong { cell: Cell, digit: Digit },
    /// The solution has `digit` in `cell`, but that candidate was erased.
    Erased { cell: Cell, digit: Digit },
}

impl Mistake {
    /// Returns the cell of the mistake.
    pub fn get_cell(&self) -> Cell {
        let (Self::Wrong { cell, .. } | Self::Erased { cell, .. }) = self;
        *cell
    }
}

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Wrong { cell, digit } => write!(f, "the {digit} placed in {cell} is wrong"),
            Self::Erased { cell, digit } => {
                write!(f, "the candidate {digit} should not have been erased from {cell}")
            }
        }
    }
}

/// The mistakes in a position, and its next steps.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Hint {
    /// The status of the position.
    pub status: Status,
    /// The limit that was reached, if `status` is [`Timeout`](Status::Timeout).
    #[serde(skip)]
    pub stop_reason: Option<StopReason>,
    /// The mistakes to correct before any step.
    pub mistakes: Vec<Mistake>,
    /// A constraint that the position violates directly.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub contradiction: Option<Contradiction>,
    /// The steps, each of which applies to the unchanged position.
    pub steps: Vec<Step>,
}

impl Hint {
    /// Returns the message to show before any step: the mistakes, or else a failure status.
    pub fn get_warning(&self) -> Option<String> {
        match &self.mistakes[..] {
            [] => describe_failure(self.status, self.stop_reason, self.contradiction),
            [mistake] => Some(format!("mistake: {mistake}")),
            mistakes => Some(format!("mistakes: {}", mistakes.iter().format("; "))),
        }
    }
}

/// Writes the warning and the steps, one per line, or else the reason that there is no step.
impl fmt::Display for Hint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lines =
            self.get_warning().into_iter().chain(self.steps.iter().map(Step::headed)).join("\n");
        f.write_str(match self.status {
            _ if !lines.is_empty() => &lines,
            Status::Solved => "already solved",
            _ => "stuck: these techniques find no step",
        })
    }
}

fn describe_failure(
    status: Status,
    stop_reason: Option<StopReason>,
    contradiction: Option<Contradiction>,
) -> Option<String> {
    match (status, contradiction) {
        (_, Some(contradiction)) => Some(format!("no solution: {contradiction}")),
        (Status::None | Status::Multiple, _) => {
            Some(crate::status::Status::from(status).get_placeholder().to_owned())
        }
        _ => stop_reason.map(|reason| reason.to_string()),
    }
}

/// The result of a solution path, without its steps.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PathSummary {
    /// The final status.
    pub status: Status,
    /// The limit that was reached, if `status` is [`Timeout`](Status::Timeout).
    pub stop_reason: Option<StopReason>,
    /// The final position, with candidates unless every cell is filled.
    pub position: Position,
    /// The techniques of the steps.
    pub used: TechniqueSet,
    /// The contradiction that ended the path, if any.
    pub contradiction: Option<Contradiction>,
}

impl PathSummary {
    /// Returns the level of the hardest step, or `None` if the puzzle was not solved.
    pub fn get_level(&self) -> Option<Level> {
        let hardest_level =
            self.used.iter().last().map_or(Level::Easy, |technique| technique.level());
        (self.status == Status::Solved).then_some(hardest_level)
    }
}

/// Writes the final status, such as `solved at level easy` or `several solutions`.
impl fmt::Display for PathSummary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.get_level() {
            Some(level) => write!(f, "solved at level {level}"),
            None => f.write_str(
                describe_failure(self.status, self.stop_reason, self.contradiction)
                    .as_deref()
                    .unwrap_or("stuck"),
            ),
        }
    }
}

/// A solution path: the steps from a position until no technique applies.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Path {
    /// The steps in order. [`Step::apply`] returns the intermediate positions.
    pub steps: Vec<Step>,
    /// The result of the steps.
    pub end: PathSummary,
}

impl Path {
    /// Formats a line such as
    /// `After 54 steps: solved at level easy. Used: full-house, hidden-single.`
    pub fn format_summary(&self) -> String {
        let Self { steps, end } = self;
        let technique_names = end.used.iter().format(", ");
        match steps.len() {
            0 => format!("No steps: {end}."),
            1 => format!("After 1 step: {end}. Used: {technique_names}."),
            step_count => format!("After {step_count} steps: {end}. Used: {technique_names}."),
        }
    }
}

impl From<Status> for crate::status::Status {
    fn from(status: Status) -> Self {
        match status {
            Status::Solved => Self::Solved,
            Status::Open => Self::Open,
            Status::Stuck => Self::Stuck,
            Status::None => Self::None,
            Status::Multiple => Self::Multiple,
            Status::Timeout => Self::Timeout,
        }
    }
}
