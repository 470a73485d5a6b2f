//! The mutations of a worksheet, and their errors.

use serde::{Deserialize, Serialize};

use crate::grid::{Cell, Digit, GridError, Position};
use crate::logic::{Candidate, LogicError, Mistake, Step};

/// One mutation of a worksheet, which adds one entry to the undo stack.
///
/// Givens among `cells` are skipped.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(export_to = "types.ts"))]
#[allow(missing_docs, reason = "each variant's documentation covers its fields")]
#[non_exhaustive]
pub enum Action {
    /// Places `digit` in `cells`.
    #[serde(rename = "place")]
    Place {
        #[serde(rename = "cells")]
        cells: Vec<Cell>,
        #[serde(rename = "digit")]
        digit: Digit,
    },
    /// Removes the placed digits from `cells`.
    #[serde(rename = "clear")]
    Clear {
        #[serde(rename = "cells")]
        cells: Vec<Cell>,
    },
    /// Removes the first non-empty layer of `cells`: digits, written candidates, then colours.
    #[serde(rename = "erase")]
    Erase {
        #[serde(rename = "cells")]
        cells: Vec<Cell>,
    },
    /// Removes the candidate `digit` from the blank `cells` if all have it, and otherwise adds it.
    #[serde(rename = "toggle")]
    ToggleCandidate {
        #[serde(rename = "cells")]
        cells: Vec<Cell>,
        #[serde(rename = "digit")]
        digit: Digit,
    },
    /// Sets `colour` on `cells`, or on their candidate `digit`. If all have it, removes it.
    #[serde(rename = "colour")]
    ToggleColour {
        #[serde(rename = "cells")]
        cells: Vec<Cell>,
        #[serde(rename = "digit")]
        digit: Option<Digit>,
        #[serde(rename = "colour")]
        colour: ColourIndex,
    },
    /// Removes all colours.
    #[serde(rename = "uncolour")]
    ClearColours,
    /// Switches to `candidate_mode`.
    #[serde(rename = "keep")]
    SetCandidateMode {
        #[serde(rename = "keeping")]
        candidate_mode: CandidateMode,
    },
    /// In automatic mode, restores the eliminated candidates. In the other modes, writes the
    /// candidates that automatic mode would show.
    #[serde(rename = "fill")]
    FillCandidates,
    /// Applies the effect of a step or an assist.
    #[serde(rename = "apply")]
    Apply(Effect),
    /// Clears wrong digits and restores wrongly eliminated candidates.
    #[serde(rename = "mend")]
    RevertMistakes(MistakeCorrection),
    /// Resets the cells to the initial state of the puzzle.
    #[serde(rename = "restart")]
    Restart,
    /// Reverts the latest action, if there is one.
    #[serde(rename = "undo")]
    Undo,
    /// Reapplies the latest undone action, if there is one.
    #[serde(rename = "redo")]
    Redo,
}

/// How the candidates are maintained.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(export_to = "types.ts"))]
pub enum CandidateMode {
    /// A blank has every digit that no peer holds, except those that the player eliminated.
    #[default]
    #[serde(rename = "automatic")]
    Automatic,
    /// The player writes the candidates, and placing a digit erases it from the peers.
    #[serde(rename = "tidied")]
    AutoErase,
    /// The player writes and erases the candidates.
    #[serde(rename = "manual")]
    Manual,
}

/// An index into a palette that each view defines.
pub type ColourIndex = u8;

/// Digits to place and candidates to remove. The JSON of a [`Step`] deserialises as an `Effect`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(export_to = "types.ts"))]
pub struct Effect {
    /// The digits to place. Each is also removed from the candidates of its peers.
    #[serde(rename = "place")]
    pub place: Vec<Candidate>,
    /// The candidates to remove.
    #[serde(rename = "remove")]
    pub remove: Vec<Candidate>,
}

impl Effect {
    /// The placements and eliminations that turn `before` into the later position `after`.
    pub fn from_diff(before: &Position, after: &Position) -> Self {
        let (candidates_before, candidates_after) = (before.to_pencil(), after.to_pencil());
        let mut effect = Self::default();
        for cell in before.digits().iter_blanks() {
            let to_candidate = |digit| Candidate { cell, digit };
            match after.digits().get(cell) {
                Some(digit) => effect.place.push(to_candidate(digit)),
                None => {
                    let eliminated = candidates_before.get(cell) - candidates_after.get(cell);
                    effect.remove.extend(eliminated.iter().map(to_candidate));
                }
            }
        }
        effect
    }
}

impl<'a> FromIterator<&'a Step> for Effect {
    fn from_iter<I: IntoIterator<Item = &'a Step>>(steps: I) -> Self {
        let mut effect = Self::default();
        for step in steps {
            effect.place.extend(&step.place);
            effect.remove.extend(&step.remove);
        }
        effect
    }
}

/// The changes that revert a position's [`Mistake`]s.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(export_to = "types.ts"))]
pub struct MistakeCorrection {
    /// The cells that hold a wrong digit.
    #[serde(rename = "clear")]
    pub cells_to_clear: Vec<Cell>,
    /// The solution's candidates that were eliminated.
    #[serde(rename = "restore")]
    pub candidates_to_restore: Vec<Candidate>,
}

impl From<&[Mistake]> for MistakeCorrection {
    fn from(mistakes: &[Mistake]) -> Self {
        let mut correction = Self::default();
        for &mistake in mistakes {
            match mistake {
                Mistake::Wrong { cell, .. } => correction.cells_to_clear.push(cell),
                Mistake::Erased { cell, digit } => {
                    correction.candidates_to_restore.push(Candidate { cell, digit })
                }
            }
        }
        correction
    }
}

/// The error of a rejected action or assist. The worksheet is unchanged.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "the error messages document the variants")]
#[non_exhaustive]
pub enum ActionError {
    #[error(transparent)]
    Grid(#[from] GridError),
    #[error("{0} holds a given, which cannot change")]
    GivenCell(Cell),
    #[error("{0} holds a digit, and so has no candidates")]
    FilledCell(Cell),
    #[error("{0}")]
    Mistake(Mistake),
    #[error(transparent)]
    Logic(#[from] LogicError),
    #[error("this position has no solution")]
    NoSolution,
}
