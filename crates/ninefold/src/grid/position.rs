use super::{Grid, GridError, Pencil, Shape};

/// The state of a puzzle: its givens, the digits placed since, and optional explicit candidates.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    givens: Grid,
    // Boxed to keep `Position` small: batches have millions of puzzles, nearly all givens only.
    progress: Option<Box<Progress>>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Progress {
    digits: Grid,
    candidates: Option<Pencil>,
}

impl Position {
    /// Creates a position. In a filled cell, `givens` overrides `digits`, and both override
    /// `candidates`.
    #[inline]
    pub fn new(
        givens: Grid,
        digits: Option<Grid>,
        mut candidates: Option<Pencil>,
    ) -> Result<Self, GridError> {
        let expected = givens.get_shape();
        let shapes =
            [digits.as_ref().map(Grid::get_shape), candidates.as_ref().map(Pencil::get_shape)];
        if let Some(found) = shapes.into_iter().flatten().find(|&shape| shape != expected) {
            return Err(GridError::ShapeMismatch { found, expected });
        }
        let mut digits = digits.unwrap_or_else(|| givens.clone());
        digits.copy_digits_from(&givens);
        if let Some(candidates) = &mut candidates {
            candidates.apply_digits(&digits);
        }
        Ok(Self::new_unchecked(givens, digits, candidates))
    }

    /// The arguments must have one shape, `digits` must include `givens`, and `candidates` must
    /// match `digits` in each filled cell.
    #[inline]
    pub(crate) fn new_unchecked(givens: Grid, digits: Grid, candidates: Option<Pencil>) -> Self {
        let has_progress = candidates.is_some() || digits != givens;
        Self { givens, progress: has_progress.then(|| Box::new(Progress { digits, candidates })) }
    }

    /// Whether there are placed digits or explicit candidates.
    #[inline]
    pub fn has_progress(&self) -> bool {
        self.progress.is_some()
    }

    /// Whether the explicit candidates omit one that the digits allow.
    pub fn has_eliminations(&self) -> bool {
        self.get_candidates().is_some_and(|pencil| {
            let allowed = Pencil::allowed_by(self.digits());
            let mut cells = allowed.as_candidates().iter().zip(pencil.as_candidates());
            cells.any(|(allowed, &candidates)| !allowed.is_subset(candidates))
        })
    }

    /// The box shape.
    #[inline]
    pub fn get_shape(&self) -> Shape {
        self.givens.get_shape()
    }

    /// The puzzle's initial digits.
    #[inline]
    pub fn givens(&self) -> &Grid {
        &self.givens
    }

    /// The givens and the placed digits together.
    #[inline]
    pub fn digits(&self) -> &Grid {
        self.progress.as_ref().map_or(&self.givens, |progress| &progress.digits)
    }

    /// The explicit candidates, if any. A filled cell has only its digit.
    #[inline]
    pub fn get_candidates(&self) -> Option<&Pencil> {
        self.progress.as_ref()?.candidates.as_ref()
    }

    /// Returns the explicit candidates, or else those that the digits allow.
    pub fn to_pencil(&self) -> Pencil {
        self.get_candidates().cloned().unwrap_or_else(|| Pencil::allowed_by(self.digits()))
    }
}

impl From<Grid> for Position {
    #[inline]
    fn from(givens: Grid) -> Self {
        Self { givens, progress: None }
    }
}

/// A position with explicit candidates and no filled cell.
impl From<Pencil> for Position {
    fn from(candidates: Pencil) -> Self {
        let givens = Grid::empty(candidates.get_shape());
        let progress = Progress { digits: givens.clone(), candidates: Some(candidates) };
        Self { givens, progress: Some(Box::new(progress)) }
    }
}
