//! The minlex (lexicographically minimal) form of a 9x9.
//!
//! The form is built row by row. Invariant: `ties` holds every arrangement that produces the
//! minimal rows so far. Columns that have had only blanks are interchangeable, so their order stays
//! unfixed until one has a digit. That keeps `ties` small.

mod arrangement;
mod full_grid;
mod minimum_row_set;

use self::arrangement::get_label_shift;
use self::minimum_row_set::{MinimumRowSet, Rows};
use crate::grid::{Grid, Shape};

/// Why a grid has no canonical form.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CanonicalError {
    /// The grid has another shape.
    #[error("only 9x9 puzzles have a canonical form")]
    NotClassic,
    /// A house of the grid repeats a digit.
    #[error("a house holds a digit twice, so there is no canonical form")]
    Conflict,
}

/// The lexicographic minimum of all grids that [`shuffle`](super::shuffle()) can make of `grid`, in
/// reading order with a blank as 0. Two grids have the same form exactly when they are equivalent.
///
/// The grid may be full, and may have any number of solutions. To test the equivalence of other
/// shapes, use [`compute_fingerprint`](super::compute_fingerprint).
///
/// ```
/// use ninefold::Grid;
/// use ninefold::generate::canonical;
///
/// let grid: Grid = format!("7..4{}", ".".repeat(77)).parse()?;
/// assert_eq!(canonical(&grid)?, format!("{}1..2", ".".repeat(77)).parse()?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn canonical(grid: &Grid) -> Result<Grid, CanonicalError> {
    let rows: &Rows =
        grid.as_values().as_chunks().0.try_into().map_err(|_| CanonicalError::NotClassic)?;
    if has_conflict(rows) {
        return Err(CanonicalError::Conflict);
    }
    let orientations = [*rows, std::array::from_fn(|column| rows.map(|row| row[column]))];
    let mut minimum_rows = MinimumRowSet { min_value: u64::MAX, ties: Vec::with_capacity(32) };
    let (mut form, mut previous_ties) = (Vec::with_capacity(9), Vec::with_capacity(32));
    if grid.is_full() {
        form.push(0x1_2345_6789);
        full_grid::add_first_two_rows(&orientations, &mut minimum_rows);
    } else {
        minimum_rows.add_first_rows(&orientations);
    }
    while form.len() < 8 {
        form.push(std::mem::replace(&mut minimum_rows.min_value, u64::MAX));
        std::mem::swap(&mut previous_ties, &mut minimum_rows.ties);
        previous_ties
            .drain(..)
            .for_each(|arrangement| minimum_rows.add_next_rows(&orientations, arrangement));
    }
    form.push(minimum_rows.min_value);
    let values: [u8; 81] =
        std::array::from_fn(|cell| (form[cell / 9] >> get_label_shift(cell % 9) & 15) as u8);
    Ok(Grid::from_values_unchecked(Shape::CLASSIC, &values))
}

fn has_conflict(rows: &Rows) -> bool {
    let (mut house_digits, mut repeated) = ([[0u16; 9]; 3], 0);
    for (row, values) in rows.iter().enumerate() {
        for (column, value) in values.iter().enumerate() {
            for (house_digits, house) in
                house_digits.iter_mut().zip([row, column, row / 3 * 3 + column / 3])
            {
                repeated |= house_digits[house] & 1 << value;
                house_digits[house] |= 1 << value;
            }
        }
    }
    repeated > 1
}
