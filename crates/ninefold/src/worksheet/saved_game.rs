//! Serialises a game with its history. Every later release must be able to read this format.

use serde::{Deserialize, Serialize};

use super::history::{History, StateDiff};
use super::state::WorksheetState;
use super::{Assistant, Worksheet};
use crate::grid::{CellSet, Grid, GridError, Shape};

const FORMAT_VERSION: u64 = 1;

#[derive(Serialize, Deserialize)]
struct SavedGame {
    #[serde(rename = "version")]
    version: u64,
    #[serde(rename = "shape")]
    shape: Shape,
    #[serde(rename = "givens")]
    givens: Vec<u8>,
    /// The diff from the givens to the state that a restart resets to.
    #[serde(rename = "bare")]
    initial_state: StateDiff,
    /// The diff from the givens to the current state.
    #[serde(rename = "page")]
    state: StateDiff,
    #[serde(rename = "undos")]
    undo_stack: Vec<StateDiff>,
    #[serde(rename = "redos")]
    redo_stack: Vec<StateDiff>,
}

/// The error of [`Worksheet::restore`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RestoreError {
    /// The format version is newer than this release supports.
    #[error("this game was saved by a later release, in version {0} of the format")]
    UnsupportedVersion(u64),
    /// The text is malformed, truncated or out of range.
    #[error("this saved game is damaged: {0}")]
    Corrupt(String),
}

impl RestoreError {
    fn from_cause(cause: impl ToString) -> Self {
        Self::Corrupt(cause.to_string())
    }
}

impl Worksheet {
    /// Serialises the game and its history as versioned JSON.
    pub fn save(&self) -> String {
        let base_state = WorksheetState::new(&self.state.givens.clone().into());
        let saved_game = SavedGame {
            version: FORMAT_VERSION,
            shape: self.get_shape(),
            givens: base_state.givens.as_values().to_vec(),
            initial_state: StateDiff::from_states(&base_state, &self.initial_state),
            state: StateDiff::from_states(&base_state, &self.state),
            undo_stack: self.history.undo_stack.clone(),
            redo_stack: self.history.redo_stack.clone(),
        };
        serde_json::to_string(&saved_game)
            .expect("every map key serialises as a string or a number")
    }

    /// Deserialises the output of [`save`](Self::save). The result has no observers.
    pub fn restore(text: &str) -> Result<Self, RestoreError> {
        #[derive(Deserialize)]
        struct VersionHeader {
            #[serde(rename = "version")]
            version: u64,
        }
        let VersionHeader { version } =
            serde_json::from_str(text).map_err(RestoreError::from_cause)?;
        if version > FORMAT_VERSION {
            return Err(RestoreError::UnsupportedVersion(version));
        }
        let SavedGame { shape, givens, initial_state, state, undo_stack, redo_stack, .. } =
            serde_json::from_str(text).map_err(RestoreError::from_cause)?;
        let givens = Grid::from_values(shape, &givens).map_err(RestoreError::from_cause)?;
        itertools::chain!([&initial_state, &state], &undo_stack, &redo_stack)
            .try_for_each(|diff| validate_diff(diff, shape))?;

        let base_state = WorksheetState::new(&givens.into());
        let [initial_state, state] = [initial_state, state].map(|diff| {
            let mut state = base_state.clone();
            diff.apply_to(&mut state);
            state
        });
        Ok(Self {
            state,
            initial_state,
            history: History { undo_stack, redo_stack },
            observers: Vec::new(),
            assistant: Assistant::default(),
        })
    }
}

fn validate_diff(diff: &StateDiff, shape: Shape) -> Result<(), RestoreError> {
    let (size, mut seen_cells) = (shape.get_size(), CellSet::EMPTY);
    for &(cell, ref cell_state) in &diff.cells {
        let coloured_digits = cell_state.colours.candidates.iter().map(|&(digit, _)| digit);
        let digits = cell_state.written
            | cell_state.eliminated
            | coloured_digits.chain(cell_state.digit).collect();
        if !shape.contains(cell) {
            return Err(RestoreError::from_cause(GridError::CellOutOfRange { cell, size }));
        } else if let Some(digit) = (digits - shape.get_digits()).first() {
            let value = digit.get();
            return Err(RestoreError::from_cause(GridError::ValueOutOfRange { cell, value, size }));
        } else if seen_cells.contains(cell) {
            return Err(RestoreError::from_cause(format_args!("one action lists {cell} twice")));
        }
        seen_cells.insert(cell);
    }
    Ok(())
}
