//! Grading of an answer by the rules, so that any valid completion is correct.

use std::fmt;

use super::{Conflict, find_conflicts};
use crate::grid::{Cell, Grid};
use crate::logic::join_with_and;
use crate::search::Puzzle;
use crate::status::Status;

/// The result of grading an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    /// It fills every cell, keeps the puzzle's clues and breaks no rule.
    Correct,
    /// It leaves blanks, but alters no clue and repeats no digit.
    Incomplete,
    /// It alters a clue, repeats a digit, or is a grid of another size.
    Wrong,
}

/// A verdict on an answer, with the reasons for it. It displays as one line.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Grade {
    /// The overall result.
    #[serde(rename = "status")]
    pub verdict: Verdict,
    /// Whether the answer is a grid of another size, in which case the lists are empty.
    pub other_size: bool,
    /// The cells where it has a digit that the puzzle's givens or pencil marks rule out.
    pub altered: Vec<Cell>,
    /// Its repeated digits.
    pub conflicts: Vec<Conflict>,
    /// The cells that it leaves blank.
    pub blanks: Vec<Cell>,
}

/// Grades `answer` with the box shape of `puzzle`, whatever its own shape is.
///
/// ```
/// use ninefold::check::{Verdict, grade};
/// use ninefold::{Grid, Shape};
///
/// let shape = Shape::new(2, 2)?;
/// let answer = Grid::from_values(shape, &[1, 2, 3, 4, 3, 4, 1, 2, 2, 1, 4, 3, 4, 3, 2, 1])?;
/// assert_eq!(grade(&Grid::empty(shape), &answer).verdict, Verdict::Correct);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn grade(puzzle: &impl Puzzle, answer: &Grid) -> Grade {
    let clues = puzzle.as_clues();
    let Ok(answer) = Grid::from_values(clues.get_shape(), answer.as_values()) else {
        let (altered, conflicts, blanks) = Default::default();
        return Grade { verdict: Verdict::Wrong, other_size: true, altered, conflicts, blanks };
    };
    let excluded_entries =
        answer.iter_filled().filter(|&(cell, digit)| !clues.allows_candidate(cell, digit));
    let altered: Vec<Cell> = excluded_entries.map(|(cell, _)| cell).collect();
    let (conflicts, blanks): (_, Vec<Cell>) =
        (find_conflicts(&answer), answer.iter_blanks().collect());
    let verdict = match (altered.is_empty() && conflicts.is_empty(), blanks.is_empty()) {
        (true, true) => Verdict::Correct,
        (true, false) => Verdict::Incomplete,
        (false, _) => Verdict::Wrong,
    };
    Grade { verdict, other_size: false, altered, conflicts, blanks }
}

impl fmt::Display for Grade {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut reasons = Vec::new();
        if self.other_size {
            reasons.push("it is not the size of the puzzle".to_owned());
        }
        if !self.altered.is_empty() {
            reasons.push(format!("it alters the puzzle in {}", join_with_and(&self.altered)));
        }
        reasons.extend(self.conflicts.iter().map(Conflict::to_string));
        match self.blanks[..] {
            [] => {}
            [cell] => reasons.push(format!("{cell} is blank")),
            _ => reasons.push(format!("{} cells are blank", self.blanks.len())),
        }
        formatter.write_str(Status::from(self.verdict).as_str())?;
        if reasons.is_empty() { Ok(()) } else { write!(formatter, ": {}", reasons.join("; ")) }
    }
}

impl From<Verdict> for Status {
    fn from(verdict: Verdict) -> Self {
        match verdict {
            Verdict::Correct => Self::Correct,
            Verdict::Incomplete => Self::Incomplete,
            Verdict::Wrong => Self::Wrong,
        }
    }
}
