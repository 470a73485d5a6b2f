use std::borrow::Cow;

use crate::grid::{Cell, Digit, Grid, Pencil, Position, Shape};

/// An input to a solver: a [`Grid`], a [`Pencil`] or a [`Position`].
pub trait Puzzle {
    /// The constraints that a solution must satisfy, besides the Sudoku rules.
    fn as_clues(&self) -> Clues<'_>;
}

/// The constraints that a solution must satisfy, besides the Sudoku rules.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Clues<'a> {
    /// The solution must contain the grid's digits.
    Digits(&'a Grid),
    /// The solution must contain the grid's digits, except that the cell must not contain the
    /// digit. A given of a proper puzzle is necessary if and only if these clues have a solution.
    Except(&'a Grid, Cell, Digit),
    /// Each cell of the solution must contain one of its candidates.
    Candidates(&'a Pencil),
}

impl<'a> Clues<'a> {
    /// The puzzle's shape.
    #[inline]
    pub fn get_shape(self) -> Shape {
        match self {
            Self::Digits(grid) | Self::Except(grid, ..) => grid.get_shape(),
            Self::Candidates(pencil) => pencil.get_shape(),
        }
    }

    /// Whether the clue for `cell`, if any, allows `digit`. Peers are not considered.
    #[inline]
    pub fn allows_candidate(self, cell: Cell, digit: Digit) -> bool {
        match self {
            Self::Except(_, excepted_cell, excluded_digit) if excepted_cell == cell => {
                digit != excluded_digit
            }
            Self::Digits(grid) | Self::Except(grid, ..) => {
                grid.get(cell).is_none_or(|given| given == digit)
            }
            Self::Candidates(pencil) => pencil.get(cell).contains(digit),
        }
    }

    /// Converts the clues to candidates, without propagation.
    pub fn to_pencil(self) -> Cow<'a, Pencil> {
        match self {
            Self::Digits(grid) => Cow::Owned(grid.into()),
            Self::Except(grid, cell, digit) => {
                let mut pencil = Pencil::from(grid);
                // A cell outside the grid constrains nothing.
                _ = pencil.set(cell, grid.get_shape().get_digits().without_member(digit));
                Cow::Owned(pencil)
            }
            Self::Candidates(pencil) => Cow::Borrowed(pencil),
        }
    }
}

impl Puzzle for Clues<'_> {
    #[inline]
    fn as_clues(&self) -> Clues<'_> {
        *self
    }
}

impl Puzzle for Grid {
    #[inline]
    fn as_clues(&self) -> Clues<'_> {
        Clues::Digits(self)
    }
}

impl Puzzle for Pencil {
    #[inline]
    fn as_clues(&self) -> Clues<'_> {
        Clues::Candidates(self)
    }
}

impl Puzzle for Position {
    #[inline]
    fn as_clues(&self) -> Clues<'_> {
        self.get_candidates().map_or_else(|| Clues::Digits(self.digits()), Clues::Candidates)
    }
}

impl<P: Puzzle + ?Sized> Puzzle for &P {
    #[inline]
    fn as_clues(&self) -> Clues<'_> {
        P::as_clues(self)
    }
}
