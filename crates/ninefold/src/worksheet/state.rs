//! The player's input, and the candidates derived from it.
//!
//! Invariant: automatic candidates are never stored. They are derived from the digits and from
//! `CellState::eliminated`, so clearing a digit restores exactly the candidates that it removed.

use serde::{Deserialize, Serialize};

use super::view_state::ViewState;
use super::{CandidateMode, CellColours, ColourIndex, Effect, MistakeCorrection};
use crate::grid::{Cell, Digit, DigitSet, Grid, Pencil, Position, Shape};
use crate::logic::Candidate;

/// The player's input in one cell. Saved games store this type.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct CellState {
    #[serde(rename = "digit", skip_serializing_if = "Option::is_none")]
    pub digit: Option<Digit>,
    /// The candidates that the player added.
    #[serde(rename = "written", skip_serializing_if = "DigitSet::is_empty")]
    pub written: DigitSet,
    /// The eliminated candidates, which automatic mode must not derive again.
    #[serde(rename = "struck", skip_serializing_if = "DigitSet::is_empty")]
    pub eliminated: DigitSet,
    #[serde(rename = "paint", skip_serializing_if = "CellColours::is_empty")]
    pub colours: CellColours,
}

/// A puzzle and the player's input. Its methods require cells and digits that are in range.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct WorksheetState {
    pub givens: Grid,
    /// In row-major order.
    pub cells: Vec<CellState>,
    pub candidate_mode: CandidateMode,
}

const RANGE_INVARIANT: &str = "all cells and digits of the state are in range for its shape";

impl WorksheetState {
    /// The state that displays `position`. If its explicit candidates are empty in some blank, they
    /// are treated as written by the player.
    pub fn new(position: &Position) -> Self {
        let (shape, digits) = (position.get_shape(), position.digits());
        let (allowed, pencil) = (Pencil::allowed_by(digits), position.to_pencil());
        let is_player_maintained = position.get_candidates().is_some()
            && digits.iter_blanks().any(|cell| pencil.get(cell).is_empty());
        let cells = shape.iter_cells().map(|cell| {
            let (allowed, candidates) = (allowed.get(cell), pencil.get(cell));
            match digits.get(cell) {
                Some(_) if position.givens().get(cell).is_some() => CellState::default(),
                Some(digit) => CellState { digit: Some(digit), ..CellState::default() },
                None if is_player_maintained => {
                    CellState { written: candidates, ..CellState::default() }
                }
                None => CellState {
                    written: candidates - allowed,
                    eliminated: allowed - candidates,
                    ..CellState::default()
                },
            }
        });
        let candidate_mode =
            if is_player_maintained { CandidateMode::AutoErase } else { CandidateMode::Automatic };
        Self { givens: position.givens().clone(), cells: cells.collect(), candidate_mode }
    }

    pub fn get_shape(&self) -> Shape {
        self.givens.get_shape()
    }

    fn get_cell(&self, cell: Cell) -> &CellState {
        &self.cells[self.get_shape().get_cell_index(cell)]
    }

    pub fn get_cell_mut(&mut self, cell: Cell) -> &mut CellState {
        let index = self.get_shape().get_cell_index(cell);
        &mut self.cells[index]
    }

    pub fn get_digits(&self) -> Grid {
        let cell_pairs = self.givens.as_values().iter().zip(&self.cells);
        let values = cell_pairs.map(|(&given, cell_state)| match given {
            0 => cell_state.digit.map_or(0, Digit::get),
            given => given,
        });
        Grid::from_values_unchecked(self.get_shape(), &values.collect::<Vec<u8>>())
    }

    /// The position with the candidates that are visible in `candidate_mode`.
    pub fn get_position(&self, candidate_mode: CandidateMode) -> Position {
        let digits = self.get_digits();
        let allowed = Pencil::allowed_by(&digits);
        let candidates =
            allowed.as_candidates().iter().zip(&self.cells).map(|(&allowed, cell_state)| {
                let derived = if candidate_mode == CandidateMode::Automatic {
                    allowed
                } else {
                    DigitSet::EMPTY
                };
                (derived - cell_state.eliminated) | cell_state.written
            });
        let pencil =
            Pencil::from_candidates(self.get_shape(), candidates.collect()).expect(RANGE_INVARIANT);
        Position::new(self.givens.clone(), Some(digits), Some(pencil)).expect(RANGE_INVARIANT)
    }

    /// The position that hints start from. Written candidates constrain it only if every blank has
    /// some.
    pub fn get_hint_position(&self) -> Position {
        let is_complete =
            self.get_digits().iter_blanks().all(|cell| !self.get_cell(cell).written.is_empty());
        self.get_position(if is_complete { self.candidate_mode } else { CandidateMode::Automatic })
    }

    pub fn to_view_state(&self) -> ViewState {
        let cell_colours = self.cells.iter().map(|cell_state| cell_state.colours.clone()).collect();
        ViewState {
            position: self.get_position(self.candidate_mode),
            cell_colours,
            candidate_mode: self.candidate_mode,
        }
    }

    pub fn place_digit(&mut self, cell: Cell, digit: Digit) {
        self.get_cell_mut(cell).digit = Some(digit);
        if self.candidate_mode != CandidateMode::Manual {
            self.erase_from_peers(cell, digit);
        }
    }

    fn erase_from_peers(&mut self, cell: Cell, digit: Digit) {
        for peer in self.get_shape().peers(cell) {
            self.get_cell_mut(peer).written.remove(digit);
        }
    }

    /// Adds `digit` to each peer of `cell` that has written candidates and allows it.
    fn restore_in_peers(&mut self, cell: Cell, digit: Digit) {
        let allowed = Pencil::allowed_by(&self.get_digits());
        for peer in self.get_shape().peers(cell) {
            let cell_state = self.get_cell_mut(peer);
            if !cell_state.written.is_empty()
                && (allowed.get(peer) - cell_state.eliminated).contains(digit)
            {
                cell_state.written.insert(digit);
            }
        }
    }

    /// Clears the first layer of `cells` whose removal changes the view state.
    pub fn erase_top_layer(&mut self, cells: &[Cell]) {
        let layer_erasers: [fn(&mut CellState); 3] = [
            |cell_state| cell_state.digit = None,
            |cell_state| cell_state.written = DigitSet::EMPTY,
            |cell_state| cell_state.colours = CellColours::default(),
        ];
        let before = self.to_view_state();
        for erase_layer in layer_erasers {
            let mut erased_state = self.clone();
            cells.iter().for_each(|&cell| erase_layer(erased_state.get_cell_mut(cell)));
            if !erased_state.to_view_state().diff_events(Some(&before)).is_empty() {
                return *self = erased_state;
            }
        }
    }

    pub fn toggle_candidate(&mut self, blanks: &[Cell], digit: Digit) {
        let (visible, allowed) = (
            self.get_position(self.candidate_mode).to_pencil(),
            Pencil::allowed_by(&self.get_digits()),
        );
        let is_removing = blanks.iter().all(|&cell| visible.get(cell).contains(digit));
        let is_automatic = self.candidate_mode == CandidateMode::Automatic;
        for &cell in blanks {
            let is_derived = is_automatic && allowed.get(cell).contains(digit);
            let cell_state = self.get_cell_mut(cell);
            cell_state.written.remove(digit);
            cell_state.eliminated.remove(digit);
            match (is_removing, is_derived) {
                (true, true) => cell_state.eliminated.insert(digit),
                (false, false) => cell_state.written.insert(digit),
                _ => {}
            }
        }
    }

    pub fn toggle_colour(&mut self, cells: &[Cell], candidate: Option<Digit>, colour: ColourIndex) {
        let is_removing = cells
            .iter()
            .all(|&cell| self.get_cell(cell).colours.get_colour(candidate) == Some(colour));
        for &cell in cells {
            self.get_cell_mut(cell).colours.set_colour(candidate, (!is_removing).then_some(colour));
        }
    }

    pub fn set_candidate_mode(&mut self, candidate_mode: CandidateMode) {
        // If every blank has written candidates, the missing ones stay eliminated in the new mode.
        let (digits, hint_candidates) = (self.get_digits(), self.get_hint_position().to_pencil());
        let allowed = Pencil::allowed_by(&digits);
        for cell in digits.iter_blanks() {
            self.get_cell_mut(cell).eliminated |= allowed.get(cell) - hint_candidates.get(cell);
        }
        self.candidate_mode = candidate_mode;
    }

    /// `initial_cells` holds the puzzle's own eliminations, which are never restored.
    pub fn fill_candidates(&mut self, initial_cells: &[CellState]) {
        let (digits, shape) = (self.get_digits(), self.get_shape());
        let (allowed, is_automatic) =
            (Pencil::allowed_by(&digits), self.candidate_mode == CandidateMode::Automatic);
        for cell in digits.iter_blanks() {
            let cell_state = self.get_cell_mut(cell);
            if is_automatic {
                cell_state.eliminated = initial_cells[shape.get_cell_index(cell)].eliminated;
                cell_state.written &= allowed.get(cell);
            } else {
                cell_state.written = allowed.get(cell) - cell_state.eliminated;
            }
        }
    }

    pub fn revert_mistakes(&mut self, correction: &MistakeCorrection) {
        for &cell in &correction.cells_to_clear {
            if let (Some(digit), CandidateMode::AutoErase) =
                (self.get_cell_mut(cell).digit.take(), self.candidate_mode)
            {
                self.restore_in_peers(cell, digit);
            }
        }
        let is_player_maintained = self.candidate_mode != CandidateMode::Automatic;
        for &Candidate { cell, digit } in &correction.candidates_to_restore {
            let cell_state = self.get_cell_mut(cell);
            cell_state.eliminated.remove(digit);
            if is_player_maintained {
                cell_state.written.insert(digit);
            }
        }
    }

    pub fn apply_effect(&mut self, effect: &Effect) {
        let mut digits = self.get_digits();
        let allowed = Pencil::allowed_by(&digits);
        for &Candidate { cell, digit } in &effect.remove {
            let cell_state = self.get_cell_mut(cell);
            cell_state.written.remove(digit);
            // A candidate excluded by a peer's digit must reappear when that digit is cleared.
            cell_state.eliminated |= allowed.get(cell) & DigitSet::from_member(digit);
        }
        for &Candidate { cell, digit } in &effect.place {
            if digits.get(cell).is_none() {
                digits.set(cell, Some(digit)).expect(RANGE_INVARIANT);
                self.get_cell_mut(cell).digit = Some(digit);
                self.erase_from_peers(cell, digit);
            }
        }
    }
}
