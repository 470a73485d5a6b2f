use std::fmt;
use std::hint::select_unpredictable;

use super::{Cell, Digit, DigitSet, Grid, GridError, Shape, visit_house_unions, write_box_drawing};

/// The candidates of each cell. A solved cell has one.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Pencil {
    shape: Shape,
    candidates: Vec<DigitSet>,
}

impl Pencil {
    /// Creates pencil marks with every candidate in every cell.
    pub fn with_all_candidates(shape: Shape) -> Self {
        Self { shape, candidates: vec![shape.get_digits(); shape.cell_count()] }
    }

    /// Creates pencil marks from `candidates`, one set per cell in row-major order.
    pub fn from_candidates(shape: Shape, candidates: Vec<DigitSet>) -> Result<Self, GridError> {
        GridError::validate_cell_count(shape, candidates.len())?;
        let union = candidates.iter().fold(DigitSet::EMPTY, |union, &digits| union | digits);
        if !union.is_subset(shape.get_digits()) {
            let mut cells = shape.iter_cells().zip(&candidates);
            cells.try_for_each(|(cell, &digits)| validate_candidates(shape, cell, digits))?;
        }
        Ok(Self { shape, candidates })
    }

    /// Gives each filled cell of `grid` its digit, and each blank the digits that no peer contains.
    pub fn allowed_by(grid: &Grid) -> Self {
        let (mut pencil, values) = (Self::with_all_candidates(grid.get_shape()), grid.as_values());
        let candidates = pencil.candidates.as_mut_slice();
        let get_digit_set = |index: usize| DigitSet::from_value(values[index]);
        visit_house_unions(grid.get_shape(), get_digit_set, |index, peer_digits| {
            let allowed = candidates[index] - peer_digits;
            candidates[index] =
                select_unpredictable(values[index] == 0, allowed, get_digit_set(index));
        });
        pencil
    }

    /// The box shape.
    #[inline]
    pub fn get_shape(&self) -> Shape {
        self.shape
    }

    /// The candidates of all cells, in row-major order.
    #[inline]
    pub fn as_candidates(&self) -> &[DigitSet] {
        &self.candidates
    }

    /// Returns the candidates of `cell`, or the empty set if `cell` is out of range.
    #[inline]
    pub fn get(&self, cell: Cell) -> DigitSet {
        if self.shape.contains(cell) {
            self.candidates[self.shape.get_cell_index(cell)]
        } else {
            DigitSet::EMPTY
        }
    }

    /// Replaces the candidates of `cell` with `digits`.
    #[inline]
    pub fn set(&mut self, cell: Cell, digits: DigitSet) -> Result<(), GridError> {
        validate_candidates(self.shape, cell, digits)?;
        self.candidates[self.shape.get_cell_index(cell)] = digits;
        Ok(())
    }

    /// Removes `digit` from the candidates of `cell`, and returns whether it was present.
    #[inline]
    pub fn remove(&mut self, cell: Cell, digit: Digit) -> bool {
        let was_present = self.get(cell).contains(digit);
        if was_present {
            self.candidates[self.shape.get_cell_index(cell)].remove(digit);
        }
        was_present
    }

    /// Formats the candidates of `cell`: `159`, or `1,5,12` above 9x9, or `!` for the empty set.
    pub fn format_candidates(&self, cell: Cell) -> String {
        let mut text = String::new();
        self.write_candidates(cell, &mut text);
        text
    }

    #[inline]
    pub(crate) fn write_candidates(&self, cell: Cell, output: &mut String) {
        let digits = self.get(cell);
        if digits.is_empty() {
            output.push('!');
        } else if self.shape.get_size() > 9 {
            output.push_str(&itertools::join(digits, ","));
        } else {
            digits.iter().for_each(|digit| output.push(char::from(b'0' + digit.get())));
        }
    }

    /// Returns a grid in which only the cells with exactly one candidate are filled.
    pub fn to_grid(&self) -> Grid {
        let values: Vec<u8> = self
            .candidates
            .iter()
            .map(|digits| digits.get_single_member().map_or(0, Digit::get))
            .collect();
        Grid::from_values_unchecked(self.shape, &values)
    }

    /// Restricts each filled cell of `grid`, which must have the same shape, to its digit.
    pub(super) fn apply_digits(&mut self, grid: &Grid) {
        for (digits, &value) in self.candidates.iter_mut().zip(grid.as_values()) {
            *digits = select_unpredictable(value == 0, *digits, DigitSet::from_value(value));
        }
    }
}

#[inline]
fn validate_candidates(shape: Shape, cell: Cell, digits: DigitSet) -> Result<(), GridError> {
    GridError::validate_entry(
        shape,
        cell,
        (digits - shape.get_digits()).first().map_or(0, Digit::get),
    )
}

/// Gives each filled cell its digit and each blank every candidate. [`Pencil::allowed_by`] also
/// removes the digits of peers.
impl From<&Grid> for Pencil {
    fn from(grid: &Grid) -> Self {
        let mut pencil = Self::with_all_candidates(grid.get_shape());
        pencil.apply_digits(grid);
        pencil
    }
}

impl From<&Pencil> for Grid {
    fn from(pencil: &Pencil) -> Self {
        pencil.to_grid()
    }
}

impl fmt::Display for Pencil {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_box_drawing(f, self.shape, fmt::Alignment::Left, |cell, text| {
            self.write_candidates(cell, text);
            Ok(())
        })
    }
}

impl fmt::Debug for Pencil {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n{self}")
    }
}
