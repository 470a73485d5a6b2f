//! The visible state of a worksheet, from which events are derived.

use super::{CandidateMode, CellColours, CellContent, Event};
use crate::check;
use crate::grid::{Cell, CellSet, Position};

/// A snapshot of the visible state. Events are the diff of two snapshots.
pub(super) struct ViewState {
    pub position: Position,
    pub cell_colours: Vec<CellColours>,
    pub candidate_mode: CandidateMode,
}

impl ViewState {
    /// The cells that hold the same digit as a peer, in row-major order.
    fn find_conflicting_cells(&self) -> Vec<Cell> {
        let conflicts = check::find_conflicts(self.position.digits());
        let cells: CellSet = conflicts.into_iter().flat_map(|conflict| conflict.cells).collect();
        cells.into_iter().collect()
    }

    fn is_solved(&self) -> bool {
        self.position.digits().is_full() && self.find_conflicting_cells().is_empty()
    }

    /// The events that update a view from `before`, or from its initial state if that is `None`.
    pub fn diff_events(&self, before: Option<&Self>) -> Vec<Event> {
        let cells = self.position.get_shape().iter_cells();
        let mut events = Vec::new();
        for cell in cells.clone() {
            let content = CellContent::from_position(&self.position, cell);
            if before
                .is_none_or(|before| CellContent::from_position(&before.position, cell) != content)
            {
                events.push(content.to_event(cell));
            }
        }
        for (index, (cell, colours)) in cells.zip(&self.cell_colours).enumerate() {
            if colours
                != before.map_or(&CellColours::default(), |before| &before.cell_colours[index])
            {
                events.push(Event::Coloured { cell, colours: colours.clone() });
            }
        }
        let (cells, candidate_mode, is_solved) =
            (self.find_conflicting_cells(), self.candidate_mode, self.is_solved());
        if cells != before.map(Self::find_conflicting_cells).unwrap_or_default() {
            events.push(Event::Conflicts { cells });
        }
        if candidate_mode != before.map(|before| before.candidate_mode).unwrap_or_default() {
            events.push(Event::CandidateMode { candidate_mode });
        }
        if is_solved != before.is_some_and(Self::is_solved) {
            events.push(Event::Solved { is_solved });
        }
        events
    }
}
