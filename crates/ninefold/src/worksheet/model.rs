//! The model that views observe.

use std::sync::mpsc::{self, Receiver, Sender};

use super::history::History;
use super::state::{CellState, WorksheetState};
use super::{
    Action, ActionError, Assist, Assistant, CandidateMode, CellColours, Event, MistakeCorrection,
};
use crate::grid::{Cell, Digit, Grid, Position, Shape};
use crate::logic::Candidate;
use crate::search::Solver;
use crate::stop::Stop;

/// The conflict budget, times the grid's cell count, of the search in [`Worksheet::new`] that
/// classifies candidates as clues or as progress. Exhausting it takes a fraction of a second.
const UNIQUENESS_CONFLICT_BUDGET: u64 = 1 << 23;

/// A game: a puzzle, the player's input, and the undo history.
#[derive(Debug)]
pub struct Worksheet {
    pub(super) state: WorksheetState,
    /// The state that a restart resets to.
    pub(super) initial_state: WorksheetState,
    pub(super) history: History,
    pub(super) observers: Vec<Sender<Event>>,
    pub(super) assistant: Assistant,
}

impl Worksheet {
    /// Creates a game at `position`, with an empty history.
    ///
    /// The candidate mode is automatic, unless `position` has explicit candidates that are empty in
    /// some blank.
    pub fn new(position: &Position) -> Self {
        // Unless the givens alone are proved to have a unique solution, the candidates may be clues
        // and must survive a restart. The result is saved, so it must not depend on timing.
        let state = WorksheetState::new(position);
        let conflict_budget = UNIQUENESS_CONFLICT_BUDGET / position.get_shape().cell_count() as u64;
        let stop = Stop { conflict_budget: Some(conflict_budget), ..Stop::default() };
        let are_givens_sufficient = position.get_candidates().is_none()
            || state.candidate_mode != CandidateMode::Automatic
            || Solver::new().with_stop(stop).solve(position.givens()).into_unique().is_some();
        let initial_state = if are_givens_sufficient {
            WorksheetState::new(&position.givens().clone().into())
        } else {
            state.clone()
        };
        let (history, assistant) = Default::default();
        Self { state, initial_state, history, observers: Vec::new(), assistant }
    }

    /// Like [`new`](Self::new), but uses `candidate_mode` if `position` has no explicit candidates.
    pub fn with_candidate_mode(position: &Position, candidate_mode: CandidateMode) -> Self {
        let mut worksheet = Self::new(position);
        if position.get_candidates().is_none() {
            worksheet.state.candidate_mode = candidate_mode;
        }
        worksheet
    }

    /// Creates a worksheet for entering a puzzle: `digits` are editable, and there are no
    /// candidates.
    pub fn new_draft(digits: &Grid) -> Self {
        let mut worksheet = Self::with_candidate_mode(
            &Grid::empty(digits.get_shape()).into(),
            CandidateMode::Manual,
        );
        digits.iter_filled().for_each(|(cell, digit)| worksheet.state.place_digit(cell, digit));
        worksheet
    }

    /// Subscribes an observer until the receiver is dropped. The first events describe the whole
    /// visible state.
    pub fn observe(&mut self) -> Receiver<Event> {
        let (sender, receiver) = mpsc::channel();
        let events = self.state.to_view_state().diff_events(None);
        events
            .into_iter()
            .chain([self.create_history_event()])
            .for_each(|event| _ = sender.send(event));
        self.observers.push(sender);
        receiver
    }

    /// Applies `action` and returns whether the state changed. A no-op adds no undo entry.
    pub fn act(&mut self, action: &Action) -> Result<bool, ActionError> {
        let before = self.state.to_view_state();
        let has_changed = match action {
            Action::Undo => self.history.undo(&mut self.state),
            Action::Redo => self.history.redo(&mut self.state),
            _ => {
                let next_state = self.compute_next_state(action)?;
                (next_state != self.state)
                    .then(|| self.history.record_change(&mut self.state, &next_state))
                    .is_some()
            }
        };
        if has_changed {
            let mut events = self.state.to_view_state().diff_events(Some(&before));
            events.push(self.create_history_event());
            self.observers
                .retain(|observer| events.iter().all(|event| observer.send(event.clone()).is_ok()));
        }
        Ok(has_changed)
    }

    /// Applies `assist` as one action and returns whether the state changed.
    pub fn assist(&mut self, assist: Assist, stop: &Stop) -> Result<bool, ActionError> {
        let action =
            self.assistant.compute_action(assist, &self.state.get_hint_position(), stop)?;
        self.act(&action)
    }

    /// The shape of the grid.
    pub fn get_shape(&self) -> Shape {
        self.state.get_shape()
    }

    /// The position with its visible candidates.
    pub fn get_position(&self) -> Position {
        self.state.get_position(self.state.candidate_mode)
    }

    /// The position that hints start from. It has the automatic candidates, unless every blank has
    /// written ones.
    pub fn get_hint_position(&self) -> Position {
        self.state.get_hint_position()
    }

    /// The puzzle without the player's input: its givens, and any candidates that are clues.
    pub fn get_puzzle(&self) -> Position {
        if self.initial_state.cells.iter().all(|cell_state| *cell_state == CellState::default()) {
            self.initial_state.givens.clone().into()
        } else {
            self.initial_state.get_position(CandidateMode::Automatic)
        }
    }

    fn create_history_event(&self) -> Event {
        Event::History {
            undos: self.history.undo_stack.len(),
            redos: self.history.redo_stack.len(),
        }
    }

    fn compute_next_state(&self, action: &Action) -> Result<WorksheetState, ActionError> {
        self.validate_range(action)?;
        let mut state = self.state.clone();
        match action {
            Action::Place { cells, digit } => {
                let cells = filter_blank_cells(cells, &state.givens, ActionError::GivenCell)?;
                cells.into_iter().for_each(|cell| state.place_digit(cell, *digit));
            }
            Action::Clear { cells } => {
                let cells = filter_blank_cells(cells, &state.givens, ActionError::GivenCell)?;
                cells.into_iter().for_each(|cell| state.get_cell_mut(cell).digit = None);
            }
            Action::ToggleCandidate { cells, digit } => {
                state.toggle_candidate(
                    &filter_blank_cells(cells, &state.get_digits(), ActionError::FilledCell)?,
                    *digit,
                );
            }
            Action::Erase { cells } => state.erase_top_layer(cells),
            Action::ToggleColour { cells, digit, colour } => {
                state.toggle_colour(cells, *digit, *colour)
            }
            Action::ClearColours => {
                state.cells.iter_mut().for_each(|cell| cell.colours = CellColours::default())
            }
            Action::SetCandidateMode { candidate_mode } => {
                state.set_candidate_mode(*candidate_mode)
            }
            Action::FillCandidates => state.fill_candidates(&self.initial_state.cells),
            Action::Apply(effect) => state.apply_effect(effect),
            Action::RevertMistakes(correction) => state.revert_mistakes(correction),
            Action::Restart => state.cells.clone_from(&self.initial_state.cells),
            Action::Undo | Action::Redo => {}
        }
        Ok(state)
    }

    fn validate_range(&self, action: &Action) -> Result<(), ActionError> {
        let mut scratch_grid = Grid::empty(self.get_shape());
        let mut validate_cells = |cells: &[Cell], digit: Option<Digit>| {
            cells.iter().try_for_each(|&cell| scratch_grid.set(cell, digit))
        };
        Ok(match action {
            Action::Place { cells, digit } | Action::ToggleCandidate { cells, digit } => {
                validate_cells(cells, Some(*digit))
            }
            Action::Clear { cells } | Action::Erase { cells } => validate_cells(cells, None),
            Action::ToggleColour { cells, digit, .. } => validate_cells(cells, *digit),
            Action::Apply(effect) => {
                let mut candidates = effect.place.iter().chain(&effect.remove);
                candidates
                    .try_for_each(|&Candidate { cell, digit }| validate_cells(&[cell], Some(digit)))
            }
            Action::RevertMistakes(MistakeCorrection { cells_to_clear, candidates_to_restore }) => {
                validate_cells(cells_to_clear, None).and_then(|()| {
                    candidates_to_restore.iter().try_for_each(|&Candidate { cell, digit }| {
                        validate_cells(&[cell], Some(digit))
                    })
                })
            }
            _ => Ok(()),
        }?)
    }
}

/// Returns the `cells` that are blank in `grid`, or an error if `cells` has only filled ones.
fn filter_blank_cells(
    cells: &[Cell],
    grid: &Grid,
    create_error: fn(Cell) -> ActionError,
) -> Result<Vec<Cell>, ActionError> {
    let blank_cells: Vec<Cell> =
        cells.iter().copied().filter(|&cell| grid.get(cell).is_none()).collect();
    match cells.first() {
        Some(&cell) if blank_cells.is_empty() => Err(create_error(cell)),
        _ => Ok(blank_cells),
    }
}
