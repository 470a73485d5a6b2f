//! Undo and redo stacks of state diffs.

use std::mem;

use serde::{Deserialize, Serialize};

use super::CandidateMode;
use super::state::{CellState, WorksheetState};
use crate::grid::Cell;

/// The candidate mode and the changed cells of a target state. Saved games store this type.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct StateDiff {
    #[serde(rename = "keeping")]
    pub candidate_mode: CandidateMode,
    #[serde(rename = "notes")]
    pub cells: Vec<(Cell, CellState)>,
}

impl StateDiff {
    /// The diff that turns `from` into `to`.
    pub fn from_states(from: &WorksheetState, to: &WorksheetState) -> Self {
        let cell_pairs = from.get_shape().iter_cells().zip(from.cells.iter().zip(&to.cells));
        let changed_cells = cell_pairs.filter(|(_, (from, to))| from != to);
        let cells = changed_cells.map(|(cell, (_, to))| (cell, to.clone())).collect();
        Self { candidate_mode: to.candidate_mode, cells }
    }

    /// Applies the diff to `state` and returns its inverse.
    pub fn apply_to(mut self, state: &mut WorksheetState) -> Self {
        mem::swap(&mut self.candidate_mode, &mut state.candidate_mode);
        self.cells
            .iter_mut()
            .for_each(|(cell, cell_state)| mem::swap(cell_state, state.get_cell_mut(*cell)));
        self
    }
}

/// The diffs that undo and redo actions. The last element of each stack applies next.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct History {
    pub undo_stack: Vec<StateDiff>,
    pub redo_stack: Vec<StateDiff>,
}

impl History {
    /// Sets `state` to `next_state`, pushes the inverse diff and clears the redo stack.
    pub fn record_change(&mut self, state: &mut WorksheetState, next_state: &WorksheetState) {
        self.undo_stack.push(StateDiff::from_states(state, next_state).apply_to(state));
        self.redo_stack.clear();
    }

    /// Returns `false` if the undo stack is empty.
    pub fn undo(&mut self, state: &mut WorksheetState) -> bool {
        self.undo_stack.pop().map(|diff| self.redo_stack.push(diff.apply_to(state))).is_some()
    }

    /// Returns `false` if the redo stack is empty.
    pub fn redo(&mut self, state: &mut WorksheetState) -> bool {
        self.redo_stack.pop().map(|diff| self.undo_stack.push(diff.apply_to(state))).is_some()
    }
}
