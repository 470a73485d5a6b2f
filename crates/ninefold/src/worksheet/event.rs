//! The change events that observers receive.

use serde::{Deserialize, Serialize};

use super::{CandidateMode, ColourIndex};
use crate::grid::{Cell, Digit, DigitSet, Position};

/// A change to a worksheet's visible state. In JSON, the field `event` is the variant's tag.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(export_to = "types.ts"))]
#[serde(tag = "event")]
#[allow(missing_docs, reason = "each variant's documentation covers its fields")]
#[non_exhaustive]
pub enum Event {
    /// `cell` holds `digit`, which the player placed unless `is_given`.
    #[serde(rename = "placed")]
    Placed {
        #[serde(rename = "cell")]
        cell: Cell,
        #[serde(rename = "digit")]
        digit: Digit,
        #[serde(rename = "given", skip_serializing_if = "std::ops::Not::not")]
        #[cfg_attr(feature = "typescript", ts(as = "Option<bool>", optional))]
        is_given: bool,
    },
    /// `cell` is blank, and its candidates are `digits`.
    #[serde(rename = "candidates")]
    Candidates {
        #[serde(rename = "cell")]
        cell: Cell,
        #[serde(rename = "digits")]
        #[cfg_attr(feature = "typescript", ts(as = "Vec<Digit>"))]
        digits: DigitSet,
    },
    /// `cell` has these `colours`. Initially no cell has any.
    #[serde(rename = "painted")]
    Coloured {
        #[serde(rename = "cell")]
        cell: Cell,
        #[serde(rename = "paint")]
        colours: CellColours,
    },
    /// Each of `cells` holds the same digit as one of its peers. Initially there are none.
    #[serde(rename = "conflicts")]
    Conflicts {
        #[serde(rename = "cells")]
        cells: Vec<Cell>,
    },
    /// The mode changed to `candidate_mode`. Initially it is automatic.
    #[serde(rename = "keeping")]
    CandidateMode {
        #[serde(rename = "keeping")]
        candidate_mode: CandidateMode,
    },
    /// Whether the grid is full and has no conflict. Initially it is not.
    #[serde(rename = "solved")]
    Solved {
        #[serde(rename = "solved")]
        is_solved: bool,
    },
    /// The lengths of the undo and redo stacks. This is the last event of every action.
    #[serde(rename = "history")]
    History {
        #[serde(rename = "undos")]
        undos: usize,
        #[serde(rename = "redos")]
        redos: usize,
    },
}

/// The visible content of a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CellContent {
    /// A digit of the puzzle.
    Given(Digit),
    /// A digit that the player placed.
    Placed(Digit),
    /// A blank, even if only one candidate remains.
    Candidates(DigitSet),
}

impl CellContent {
    /// The content of `cell` in `position`. Without explicit candidates, a blank has none.
    pub fn from_position(position: &Position, cell: Cell) -> Self {
        let get_explicit_candidates =
            || position.get_candidates().map_or(DigitSet::EMPTY, |pencil| pencil.get(cell));
        match (position.givens().get(cell), position.digits().get(cell)) {
            (Some(digit), _) => Self::Given(digit),
            (None, Some(digit)) => Self::Placed(digit),
            (None, None) => Self::Candidates(get_explicit_candidates()),
        }
    }

    /// The event that reports this content for `cell`.
    pub fn to_event(self, cell: Cell) -> Event {
        match self {
            Self::Given(digit) => Event::Placed { cell, digit, is_given: true },
            Self::Placed(digit) => Event::Placed { cell, digit, is_given: false },
            Self::Candidates(digits) => Event::Candidates { cell, digits },
        }
    }
}

/// The colours of a cell.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(export_to = "types.ts"))]
#[serde(default)]
pub struct CellColours {
    /// The colour of the whole cell.
    #[serde(rename = "cell", skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub cell: Option<ColourIndex>,
    /// The colours of individual candidates, sorted by digit.
    #[serde(rename = "candidates", skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(feature = "typescript", ts(as = "Option<Vec<(Digit, ColourIndex)>>", optional))]
    pub candidates: Vec<(Digit, ColourIndex)>,
}

impl CellColours {
    pub(super) fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// The colour of `candidate`, or of the whole cell if `candidate` is `None`.
    pub(super) fn get_colour(&self, candidate: Option<Digit>) -> Option<ColourIndex> {
        let Some(digit) = candidate else { return self.cell };
        self.candidates.iter().find(|entry| entry.0 == digit).map(|&(_, colour)| colour)
    }

    pub(super) fn set_colour(&mut self, candidate: Option<Digit>, colour: Option<ColourIndex>) {
        let Some(digit) = candidate else { return self.cell = colour };
        self.candidates.retain(|entry| entry.0 != digit);
        if let Some(colour) = colour {
            let index = self.candidates.partition_point(|entry| entry.0 < digit);
            self.candidates.insert(index, (digit, colour));
        }
    }
}
