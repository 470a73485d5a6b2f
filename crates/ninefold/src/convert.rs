//! Transformations of a puzzle, and the guard against losing its eliminations.
//!
//! ```
//! use ninefold::convert::{Conversion, Converter};
//! use ninefold::{Position, Stop};
//!
//! let solution: Position = "1342421321343421".parse()?;
//! let conversion = Conversion { minimize: true, shuffle_seed: Some(7), ..Conversion::default() };
//! let puzzle = Converter::new(conversion, Stop::default()).convert_all([(0, &solution)]).remove(0)?;
//! assert!(puzzle.givens().filled_count() <= 6);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use std::borrow::Cow;

use crate::generate::{CanonicalError, MinimizeError, Minimizer, canonical, shuffle};
use crate::grid::{Grid, Position};
use crate::stop::Stop;

/// A part of a position that has no candidates.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PositionPart {
    /// The givens alone.
    Givens,
    /// The givens and the placed digits, which become givens.
    Digits,
}

/// The transformations to apply, in the order of the fields. The default is the identity.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Conversion {
    /// Drops everything but this part.
    pub keep: Option<PositionPart>,
    /// Removes the redundant givens.
    pub minimize: bool,
    /// Replaces the puzzle with its canonical form.
    pub canonical: bool,
    /// Replaces the puzzle with a random equivalent, which depends on this seed and its index.
    pub shuffle_seed: Option<u64>,
}

/// Why a puzzle was not converted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ConvertError {
    /// `minimize` and `canonical` use only the digits, and `keep` did not drop the eliminations.
    #[error("the candidates would be lost")]
    EliminationsLost,
    /// `minimize` failed.
    #[error(transparent)]
    Minimize(#[from] MinimizeError),
    /// `canonical` failed.
    #[error(transparent)]
    Canonical(#[from] CanonicalError),
}

impl Conversion {
    /// Whether the result has only givens, whatever the input has.
    pub fn is_reducing(self) -> bool {
        self.keep.is_some() || self.minimize || self.canonical
    }

    /// Applies `keep` alone.
    pub fn select_part(self, position: &Position) -> Cow<'_, Position> {
        match self.keep {
            Some(_) => Cow::Owned(self.select_grid(position).clone().into()),
            None => Cow::Borrowed(position),
        }
    }

    fn select_grid(self, position: &Position) -> &Grid {
        if self.keep == Some(PositionPart::Givens) { position.givens() } else { position.digits() }
    }

    fn loses_eliminations(self, position: &Position) -> bool {
        self.keep.is_none() && self.is_reducing() && position.has_eliminations()
    }

    /// `minimal` is the result of `minimize` for `position`, if that is set.
    fn convert_position(
        self,
        index: u64,
        position: &Position,
        minimal: Option<Grid>,
    ) -> Result<Cow<'_, Position>, ConvertError> {
        let mut position =
            minimal.map_or_else(|| self.select_part(position), |grid| Cow::Owned(grid.into()));
        if self.canonical {
            position = Cow::Owned(canonical(position.digits())?.into());
        }
        if let Some(seed) = self.shuffle_seed {
            position = Cow::Owned(shuffle(&position, seed, index));
        }
        Ok(position)
    }
}

/// Applies one [`Conversion`] to batches of puzzles. Reuse one instance for many calls.
#[derive(Debug)]
pub struct Converter {
    conversion: Conversion,
    minimizer: Option<Minimizer>,
}

impl Converter {
    /// Creates a converter that applies `stop` to the minimization of each puzzle.
    pub fn new(conversion: Conversion, stop: Stop) -> Self {
        let minimizer = conversion.minimize.then(|| Minimizer::new().with_stop(stop));
        Self { conversion, minimizer }
    }

    /// Converts each of `puzzles`. A puzzle comes with the index that selects its shuffle.
    pub fn convert_all<'a>(
        &mut self,
        puzzles: impl IntoIterator<Item = (u64, &'a Position), IntoIter: Clone>,
    ) -> Vec<Result<Cow<'a, Position>, ConvertError>> {
        let (conversion, puzzles) = (self.conversion, puzzles.into_iter());
        let positions = puzzles.clone().map(|(_, position)| position);
        let grids = positions
            .filter(|position| !conversion.loses_eliminations(position))
            .map(|position| conversion.select_grid(position));
        let minimized = self.minimizer.as_mut().map(|minimizer| minimizer.minimize_all(grids));
        let mut minimized = minimized.into_iter().flatten();
        let convert_puzzle = |(index, position)| {
            if conversion.loses_eliminations(position) {
                return Err(ConvertError::EliminationsLost);
            }
            conversion.convert_position(index, position, minimized.next().transpose()?)
        };
        puzzles.map(convert_puzzle).collect()
    }
}
