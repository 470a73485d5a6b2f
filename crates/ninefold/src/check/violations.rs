//! Rule violations that need no search: repeated digits and domain wipeouts.

use std::fmt;

use crate::grid::{Cell, Digit, DigitSet, Grid, House, Pencil, Position, Shape};
use crate::logic::join_with_and;

/// A digit that occurs more than once in a house.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Conflict {
    /// The row, column or box.
    pub house: House,
    /// The digit that is repeated.
    pub digit: Digit,
    /// The cells of the house that hold it.
    pub cells: Vec<Cell>,
}

/// A contradiction that the candidates show directly. Reports call it a block.
///
/// As JSON, the field `kind` names the variant in kebab case.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
#[allow(missing_docs, reason = "each variant says what its fields are")]
#[non_exhaustive]
pub enum DomainWipeout {
    /// `cell` is blank and has no candidate.
    NoCandidate { cell: Cell },
    /// No cell of `house` holds `digit` or has it as a candidate.
    NoPlace { house: House, digit: Digit },
    /// `digit` is the only candidate of each of these blank `cells` of `house`.
    SameCandidate { house: House, digit: Digit, cells: Vec<Cell> },
}

/// Every repeated digit: in rows, then columns, then boxes. Two cells that share two houses count
/// in both.
pub fn find_conflicts(grid: &Grid) -> Vec<Conflict> {
    if grid.is_conflict_free() {
        return Vec::new();
    }
    let shape = grid.get_shape();
    let filled_counts = HouseDigitCounts::from_cells(
        shape,
        grid.iter_filled().map(|(cell, digit)| (cell, DigitSet::from_member(digit))),
    );
    let conflicts = filled_counts.iter_repeated().map(|(house, digit)| {
        let cells =
            shape.iter_house_cells(house).filter(|&cell| grid.get(cell) == Some(digit)).collect();
        Conflict { house, digit, cells }
    });
    conflicts.collect()
}

/// Returns a function from a cell to the candidates that both the filled cells and the pencil
/// marks, if any, allow.
pub fn create_candidate_lookup(position: &Position) -> impl Fn(Cell) -> DigitSet {
    let (allowed, marks) = (Pencil::allowed_by(position.digits()), position.get_candidates());
    move |cell| allowed.get(cell) & marks.unwrap_or(&allowed).get(cell)
}

/// Every wipeout in the candidates of [`create_candidate_lookup`].
pub fn find_wipeouts(position: &Position) -> Vec<DomainWipeout> {
    let (shape, grid) = (position.get_shape(), position.digits());
    let get_candidates = create_candidate_lookup(position);

    let wiped_out_cells = grid.iter_blanks().filter(|&cell| get_candidates(cell).is_empty());
    let mut wipeouts: Vec<DomainWipeout> =
        wiped_out_cells.map(|cell| DomainWipeout::NoCandidate { cell }).collect();

    let candidate_counts = HouseDigitCounts::from_cells(
        shape,
        shape.iter_cells().map(|cell| (cell, get_candidates(cell))),
    );
    wipeouts.extend(
        candidate_counts
            .iter_missing()
            .map(|(house, digit)| DomainWipeout::NoPlace { house, digit }),
    );

    let is_forced =
        |cell: Cell| grid.get(cell).is_none() && get_candidates(cell).get_single_member().is_some();
    let forced_cells =
        grid.iter_blanks().filter(|&cell| is_forced(cell)).map(|cell| (cell, get_candidates(cell)));
    wipeouts.extend(HouseDigitCounts::from_cells(shape, forced_cells).iter_repeated().map(
        |(house, digit)| {
            let is_forced_to_digit =
                |&cell: &Cell| is_forced(cell) && get_candidates(cell).contains(digit);
            DomainWipeout::SameCandidate {
                house,
                digit,
                cells: shape.iter_house_cells(house).filter(is_forced_to_digit).collect(),
            }
        },
    ));
    wipeouts
}

/// For each house, the digits that occur at least once and at least twice among a set of cells.
struct HouseDigitCounts {
    shape: Shape,
    seen_once: [[DigitSet; Shape::MAX_SIZE]; 3],
    seen_twice: [[DigitSet; Shape::MAX_SIZE]; 3],
}

impl HouseDigitCounts {
    fn from_cells(shape: Shape, cells: impl Iterator<Item = (Cell, DigitSet)>) -> Self {
        let empty_sets = [[DigitSet::EMPTY; Shape::MAX_SIZE]; 3];
        let mut counts = Self { shape, seen_once: empty_sets, seen_twice: empty_sets };
        cells.for_each(|(cell, digits)| {
            for house in shape.get_houses(cell) {
                let (kind, index) = (house.get_kind() as usize, house.get_index());
                counts.seen_twice[kind][index] |= counts.seen_once[kind][index] & digits;
                counts.seen_once[kind][index] |= digits;
            }
        });
        counts
    }

    fn iter_repeated(&self) -> impl Iterator<Item = (House, Digit)> {
        self.iter_house_digits(|kind, index| self.seen_twice[kind][index])
    }

    fn iter_missing(&self) -> impl Iterator<Item = (House, Digit)> {
        self.iter_house_digits(|kind, index| self.shape.get_digits() - self.seen_once[kind][index])
    }

    fn iter_house_digits(
        &self,
        get_digits: impl Fn(usize, usize) -> DigitSet,
    ) -> impl Iterator<Item = (House, Digit)> {
        self.shape.iter_houses().flat_map(move |house| {
            get_digits(house.get_kind() as usize, house.get_index())
                .iter()
                .map(move |digit| (house, digit))
        })
    }
}

impl DomainWipeout {
    /// The blank cells of `grid` that the wipeout involves.
    pub(super) fn list_cells(&self, grid: &Grid) -> Vec<Cell> {
        match self {
            Self::NoCandidate { cell } => vec![*cell],
            Self::NoPlace { house, .. } => grid
                .get_shape()
                .iter_house_cells(*house)
                .filter(|&cell| grid.get(cell).is_none())
                .collect(),
            Self::SameCandidate { cells, .. } => cells.clone(),
        }
    }

    /// Whether the clue in `cell` may contribute to the wipeout.
    pub(super) fn may_depend_on(&self, cell: Cell, grid: &Grid) -> bool {
        let shape = grid.get_shape();
        match self {
            Self::NoPlace { house, digit } => {
                shape.get_house(house.get_kind(), cell) == *house || grid.get(cell) == Some(*digit)
            }
            _ => self
                .list_cells(grid)
                .into_iter()
                .any(|wipeout_cell| wipeout_cell == cell || shape.are_peers(wipeout_cell, cell)),
        }
    }
}

impl fmt::Display for Conflict {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { house, digit, cells } = self;
        write!(formatter, "{digit} is repeated in {house}: {}", join_with_and(cells))
    }
}

impl fmt::Display for DomainWipeout {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoCandidate { cell } => write!(formatter, "{cell} has no candidate"),
            Self::NoPlace { house, digit } => write!(formatter, "{digit} has no place in {house}"),
            Self::SameCandidate { house, digit, cells } => {
                write!(
                    formatter,
                    "{digit} is the only candidate of {} in {house}",
                    join_with_and(cells)
                )
            }
        }
    }
}
