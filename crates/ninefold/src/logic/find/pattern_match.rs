//! Pattern matches: the output of the finders. They are cheap to create, and are converted to steps
//! only on demand.

use std::ops::ControlFlow;

use smallvec::SmallVec;

use crate::grid::{Digit, DigitSet, House};
use crate::logic::board::{Board, BoardCandidate, CellBitSet, CellIndex, Geometry, HouseIndexSet};
use crate::logic::{CandidateRole, CellRole, HouseRole, Pattern, Role, Step, Technique};

/// Whether a finder continues or stops.
pub type Flow = ControlFlow<()>;
pub const CONTINUE: Flow = ControlFlow::Continue(());

/// A callback that receives each match of a technique, simplest first, until it returns `Break`.
pub type Visitor<'a, G> = &'a mut dyn FnMut(&dyn PatternMatch<G>) -> Flow;

/// An instance of a technique, valid on the board where it was found. Its effect may be empty.
pub trait PatternMatch<G: Geometry> {
    /// Adds the placement and the removals of this match to `effect`.
    fn collect_effect(&self, board: &Board<G>, effect: &mut Effect);

    /// Builds the pattern that proves the effect.
    fn build_pattern(&self, board: &Board<G>) -> Pattern;

    /// Returns the technique of this match. It differs from `requested` only if one finder serves
    /// several techniques.
    fn get_technique(&self, requested: Technique) -> Technique {
        requested
    }

    /// Builds the step, with sorted removals.
    fn to_step(&self, board: &Board<G>, requested: Technique) -> Step {
        let mut effect = Effect::default();
        self.collect_effect(board, &mut effect);
        effect.sort_removals();
        Step {
            technique: self.get_technique(requested),
            pattern: self.build_pattern(board),
            place: effect
                .placement
                .iter()
                .map(|&candidate| board.get_candidate(candidate))
                .collect(),
            remove: effect
                .removals
                .iter()
                .map(|&candidate| board.get_candidate(candidate))
                .collect(),
        }
    }
}

/// The changes that a match makes to the board.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Effect {
    pub placement: Option<BoardCandidate>,
    /// Candidates that are on the board, unordered and possibly with duplicates.
    pub removals: SmallVec<BoardCandidate, 16>,
}

impl Effect {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.placement.is_none() && self.removals.is_empty()
    }

    /// Adds the removal of `digit` from each of `cells` that has it.
    #[inline]
    pub fn remove_digit<G: Geometry>(
        &mut self,
        board: &Board<G>,
        digit: Digit,
        cells: G::CellBitSet,
    ) {
        for cell in (cells & board.get_candidate_cells(digit)).iter() {
            self.removals.push(BoardCandidate { cell, digit });
        }
    }

    /// Adds the removal of each of `digits` that `cell` has.
    #[inline]
    pub fn remove_digits_from<G: Geometry>(
        &mut self,
        board: &Board<G>,
        cell: CellIndex,
        digits: DigitSet,
    ) {
        for digit in digits & board.get_candidates(cell) {
            self.removals.push(BoardCandidate { cell, digit });
        }
    }

    /// Sorts and deduplicates the removals, so that equal effects compare equal.
    pub fn sort_removals(&mut self) {
        self.removals.sort();
        self.removals.dedup();
    }

    #[inline]
    pub fn apply_to<G: Geometry>(&self, board: &mut Board<G>) {
        for &BoardCandidate { cell, digit } in &self.removals {
            if board.get_candidates(cell).contains(digit) {
                board.remove_candidate(cell, digit);
            }
        }
        if let Some(BoardCandidate { cell, digit }) = self.placement {
            board.place_digit(cell, digit);
        }
    }
}

/// Builds a [`Pattern`] from board indices. Its elements keep their insertion order.
pub struct PatternBuilder<'a, G: Geometry> {
    board: &'a Board<G>,
    pub pattern: Pattern,
}

impl<'a, G: Geometry> PatternBuilder<'a, G> {
    pub fn new(board: &'a Board<G>, digits: DigitSet) -> Self {
        Self { board, pattern: Pattern { digits, ..Pattern::default() } }
    }

    pub fn add_houses(mut self, role: Role, houses: impl IntoIterator<Item = House>) -> Self {
        self.pattern.houses.extend(houses.into_iter().map(|house| HouseRole { house, role }));
        self
    }

    pub fn add_cells(mut self, role: Role, cells: impl IntoIterator<Item = CellIndex>) -> Self {
        let cell_roles =
            cells.into_iter().map(|cell| CellRole { cell: self.board.get_cell(cell), role });
        self.pattern.cells.extend(cell_roles);
        self
    }

    /// Adds the candidates of `cells` that are in `digits`.
    pub fn add_candidates(
        mut self,
        role: Role,
        cells: impl IntoIterator<Item = CellIndex>,
        digits: DigitSet,
    ) -> Self {
        for index in cells {
            let (cell, digits) =
                (self.board.get_cell(index), self.board.get_candidates(index) & digits);
            let candidates = digits.iter().map(|digit| CandidateRole { cell, digit, role });
            self.pattern.candidates.extend(candidates);
        }
        self
    }

    /// Adds the cells at `house_indices`, which form a naked subset with the extra digits of a
    /// deadly pattern.
    pub fn add_subset(self, house: House, house_indices: HouseIndexSet, digits: DigitSet) -> Self {
        let cells = self.board.iter_cells_at(house, house_indices);
        self.add_houses(Role::Cover, [house]).add_cells_and_candidates(Role::Cover, cells, digits)
    }

    /// Adds `cells` and their candidates that are in `digits`.
    pub fn add_cells_and_candidates(
        self,
        role: Role,
        cells: impl IntoIterator<Item = CellIndex> + Clone,
        digits: DigitSet,
    ) -> Self {
        self.add_cells(role, cells.clone()).add_candidates(role, cells, digits)
    }
}
