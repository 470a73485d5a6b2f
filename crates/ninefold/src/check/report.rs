//! The result of a check, as data and as sentences.

use std::fmt;

use super::{Conflict, DomainWipeout};
use crate::grid::{Cell, CellSet, Digit, DigitSet, Grid};
use crate::logic::{Candidate, Mistake, join_with_and, join_with_or};
use crate::stop::StopReason;

/// What is known of a puzzle's solutions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(
    feature = "typescript",
    derive(ts_rs::TS),
    ts(export_to = "types.ts", rename = "CheckStatus")
)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    /// No rule is broken, and no search was run.
    #[default]
    Consistent,
    /// There is exactly one.
    Unique,
    /// There are several.
    Multiple,
    /// There is none.
    None,
    /// The search was stopped before it could tell.
    Timeout,
}

impl Status {
    /// Whether the check ended without finding a violation or an ambiguity.
    pub fn is_valid(self) -> bool {
        matches!(self, Self::Consistent | Self::Unique)
    }
}

/// A given whose change or removal, alone, leaves exactly one solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Typo {
    /// The cell of the given.
    pub cell: Cell,
    /// Its current digit.
    pub digit: Digit,
    /// Whether removing it is proved to leave exactly one solution.
    pub removable: bool,
    /// The digits that each leave exactly one solution when they replace `digit`.
    pub corrections: DigitSet,
}

/// Several givens of one digit whose replacement by one other digit leaves exactly one solution.
///
/// It undoes a systematic misreading: either `correction` is absent from the givens, or `cells` are
/// all the occurrences of `digit`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
pub struct Substitution {
    /// The current digit of `cells`.
    pub digit: Digit,
    /// The digit that replaces it.
    pub correction: Digit,
    /// The cells to change, in reading order. There are at least two.
    pub cells: Vec<Cell>,
}

/// The result of a check. Lists that do not apply to its status are empty.
///
/// It displays as a verdict, followed by an indented line for each finding.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Report {
    /// What is known of the solutions.
    pub status: Status,
    /// Whether every cell is filled.
    pub complete: bool,
    /// Every repeated digit.
    pub conflicts: Vec<Conflict>,
    /// Every domain wipeout.
    pub blocks: Vec<DomainWipeout>,
    /// With no solution: a minimal unsatisfiable core of the cells that have a digit or pencil
    /// marks.
    pub culprits: Vec<Cell>,
    /// With no solution, or if the default budget left the status undecided: the givens that may
    /// have been mistyped, the removable ones first.
    pub typos: Vec<Typo>,
    /// With no solution: the sets of givens that may all have been misread in the same way.
    pub substitutions: Vec<Substitution>,
    /// With no solution, where the givens alone have exactly one: the player's departures from it.
    pub mistakes: Vec<Mistake>,
    /// With several solutions: the cells in which two of them differ.
    pub differences: Vec<Cell>,
    /// With several solutions: givens that, added together, leave only the first of those two.
    pub additions: Vec<Candidate>,
    /// Whether the diagnosis reached its timeout or work budget. All that is listed is still true,
    /// but `culprits` and `additions` may not be minimal, and `typos` and `substitutions` may be
    /// incomplete.
    #[serde(rename = "cut_short")]
    pub is_truncated: bool,
    /// The limit that was reached, if the status is `Timeout` or the diagnosis is truncated.
    #[serde(skip)]
    pub stop_reason: Option<StopReason>,
    /// The only solution, or the two that differ. Front ends write these in the puzzle's own
    /// symbols.
    #[serde(skip)]
    pub solutions: Vec<Grid>,
}

impl Report {
    /// The verdict in a few words.
    pub fn get_verdict_text(&self) -> &'static str {
        match self.status {
            Status::Consistent | Status::Unique if self.complete => "complete and valid",
            Status::Consistent => "breaks no rule, but is not complete",
            Status::Unique => "exactly one solution",
            Status::Multiple => "several solutions",
            Status::None => "no solution",
            Status::Timeout => self.stop_reason.unwrap_or(StopReason::Timeout).get_message(),
        }
    }

    /// The cells of the checked `grid` that are in a conflict, a block or a mistake.
    pub(crate) fn get_invalid_cells(&self, grid: &Grid) -> CellSet {
        let repeated = self.conflicts.iter().flat_map(|conflict| conflict.cells.iter().copied());
        // A repeated digit causes wipeouts in distant cells, which would obscure the cause.
        let blocks = self.blocks.iter().filter(|_| self.conflicts.is_empty());
        let blocked = blocks.flat_map(|block| block.list_cells(grid));
        repeated.chain(blocked).chain(self.mistakes.iter().map(Mistake::get_cell)).collect()
    }

    /// A sentence for each finding.
    pub fn describe_findings(&self) -> Vec<String> {
        let mut lines = Vec::new();
        lines.extend(self.conflicts.iter().map(|conflict| format!("conflict: {conflict}")));
        lines.extend(self.blocks.iter().map(|block| format!("block: {block}")));
        lines.extend(self.mistakes.iter().map(|mistake| format!("mistake: {mistake}")));
        if !self.culprits.is_empty() {
            let verb = if self.culprits.len() == 1 { "hold" } else { "hold together" };
            lines.push(format!("culprits: {} cannot {verb}", join_with_and(&self.culprits)));
        }
        let has_single_explanation =
            self.typos.len() + self.substitutions.len() == 1 && !self.is_truncated;
        let likelihood = if has_single_explanation { "likely" } else { "possible" };
        lines.extend(self.typos.iter().map(|typo| format!("{likelihood} typo: {typo}")));
        lines.extend(
            self.substitutions
                .iter()
                .map(|substitution| format!("{likelihood} substitution: {substitution}")),
        );
        if !self.differences.is_empty() {
            lines.push(format!("two solutions differ in {}", join_with_and(&self.differences)));
        }
        if !self.additions.is_empty() {
            let givens =
                self.additions.iter().map(|given| format!("{}={}", given.cell, given.digit));
            lines.push(format!("adding {} would make it unique", join_with_and(givens)));
        }
        if self.is_truncated {
            let consequence = match self.status {
                Status::Timeout => "a timeout replaces the default conflict budget",
                _ => "fewer cells may do",
            };
            lines.push(format!("the search for the cause was cut short: {consequence}"));
        }
        lines
    }
}

impl fmt::Display for Report {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.get_verdict_text())?;
        self.describe_findings().iter().try_for_each(|finding| write!(formatter, "\n  {finding}"))
    }
}

impl fmt::Display for Typo {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { cell, digit, removable, corrections } = *self;
        let blank = removable.then(|| "a blank".to_owned());
        let replacements = corrections.iter().map(|digit| digit.to_string()).chain(blank);
        write!(
            formatter,
            "{cell} is {digit}, and {} there leaves one solution",
            join_with_or(replacements)
        )
    }
}

impl fmt::Display for Substitution {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { digit, correction, cells } = self;
        let cells = join_with_and(cells);
        write!(formatter, "{cells} are {digit}, and {correction} there leaves one solution")
    }
}

impl From<Status> for crate::status::Status {
    fn from(status: Status) -> Self {
        match status {
            Status::Consistent => Self::Consistent,
            Status::Unique => Self::Unique,
            Status::Multiple => Self::Multiple,
            Status::None => Self::None,
            Status::Timeout => Self::Timeout,
        }
    }
}
