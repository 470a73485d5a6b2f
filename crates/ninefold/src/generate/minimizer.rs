use std::fmt;

use super::given_remover::GivenRemover;
use super::removal_state::{MAX_MINIMAL_SIZE, RemovalState};
use super::rng::SeededRng;
use super::symmetry::{Orbit, OrbitOrder};
use super::{GeneratedPuzzle, Symmetry};
use crate::grid::{Grid, Shape};
use crate::logic::{Level, Logic, UniquenessCheckMode};
use crate::search::Outcome;
use crate::stop::{Deadline, Stop, Stopped};

/// The maximum number of puzzles minimized in one batch.
const MAX_BATCH_SIZE: usize = 512;

/// Why a puzzle was not minimized.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MinimizeError {
    /// The puzzle has no solution.
    #[error("no solution")]
    NoSolution,
    /// The puzzle has more than one.
    #[error("several solutions")]
    MultipleSolutions,
    /// The timeout expired, or the work was cancelled.
    #[error(transparent)]
    Stopped(#[from] Stopped),
}

/// Removes redundant givens. The result depends only on the puzzle. Reuse one instance for many
/// calls.
///
/// Up to [`MAX_MINIMAL_SIZE`] rows the result is minimal. A larger puzzle loses only the givens
/// that singles imply.
///
/// ```
/// use ninefold::Grid;
/// use ninefold::generate::Minimizer;
///
/// let full = Grid::from_values("2x2".parse()?, &[1, 2, 3, 4, 3, 4, 1, 2, 2, 1, 4, 3, 4, 3, 2, 1])?;
/// assert!(Minimizer::new().minimize(&full)?.filled_count() <= 6);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Minimizer {
    remover: GivenRemover,
    stop: Stop,
}

impl fmt::Debug for Minimizer {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Minimizer").field("stop", &self.stop).finish_non_exhaustive()
    }
}

impl Default for Minimizer {
    fn default() -> Self {
        Self {
            remover: GivenRemover::new(Shape::CLASSIC, Symmetry::None, 0),
            stop: Stop::default(),
        }
    }
}

impl Minimizer {
    /// Creates a minimizer with no timeout.
    pub fn new() -> Self {
        Self::default()
    }

    /// Applies `stop` to each puzzle.
    #[must_use]
    pub fn with_stop(self, stop: Stop) -> Self {
        Self { remover: self.remover.with_stop(stop.clone()), stop }
    }

    /// Returns a subset of the givens of `puzzle` that has the same unique solution.
    pub fn minimize(&mut self, puzzle: &Grid) -> Result<Grid, MinimizeError> {
        self.minimize_all([puzzle]).swap_remove(0)
    }

    /// [`minimize`](Self::minimize) for a batch of `puzzles`, many times faster than separate
    /// calls.
    pub fn minimize_all<'a>(
        &mut self,
        puzzles: impl IntoIterator<Item = &'a Grid>,
    ) -> Vec<Result<Grid, MinimizeError>> {
        let puzzles: Vec<&Grid> = puzzles.into_iter().collect();
        // With a timeout, a puzzle larger than 9x9 forms its own batch, so that it has its own
        // deadline.
        let has_timeout = self.stop.timeout.is_some();
        let batches = puzzles.chunk_by(|left, right| {
            left.get_shape() == right.get_shape()
                && (left.get_shape().get_size() <= 9 || !has_timeout)
        });
        batches
            .flat_map(|batch| batch.chunks(MAX_BATCH_SIZE))
            .flat_map(|batch| self.minimize_batch(batch))
            .collect()
    }

    fn minimize_batch(&mut self, puzzles: &[&Grid]) -> Vec<Result<Grid, MinimizeError>> {
        let (shape, deadline) = (puzzles[0].get_shape(), self.stop.start());
        if shape != self.remover.shape {
            self.remover = GivenRemover::new(shape, Symmetry::None, 0).with_stop(self.stop.clone());
        }
        // Removal in reading order would concentrate the remaining givens in the last rows.
        let mut cell_order: OrbitOrder = (0..shape.cell_count() as u16).collect();
        SeededRng::new(0, 0, 0).shuffle_slice(&mut cell_order);

        let (mut states, mut results) = (Vec::new(), Vec::new());
        for (&puzzle, outcome) in puzzles.iter().zip(self.remover.solver.solve_all(puzzles)) {
            results.push(into_unique_solution(outcome).map(|solution| {
                let order =
                    cell_order.iter().filter(|&&cell| puzzle.as_values()[usize::from(cell)] != 0);
                let generated = GeneratedPuzzle { puzzle: puzzle.clone(), solution };
                states.push(RemovalState::new(generated, order.copied().collect()));
                states.len() - 1
            }));
        }
        let removal_result = if shape.get_size() <= MAX_MINIMAL_SIZE {
            self.remover.remove_redundant_givens(&mut states, &deadline)
        } else {
            states.iter_mut().try_for_each(|state| self.remove_givens_by_singles(state, &deadline))
        };
        if removal_result.is_err() && puzzles.len() > 1 {
            return puzzles.iter().map(|puzzle| self.minimize(puzzle)).collect();
        }
        let get_result = |index: Result<usize, _>| {
            index.and_then(|index| {
                Ok(removal_result.map(|()| states[index].generated.puzzle.clone())?)
            })
        };
        results.into_iter().map(get_result).collect()
    }

    fn remove_givens_by_singles(
        &self,
        RemovalState { generated, order, .. }: &mut RemovalState,
        deadline: &Deadline,
    ) -> Result<(), Stopped> {
        let orbits: Vec<&Orbit> =
            order.iter().map(|&index| &self.remover.orbits[usize::from(index)]).collect();
        let (original, mut logic) =
            (generated.puzzle.clone(), Logic::new().with_techniques(Level::Easy.techniques()));
        generated.toggle_orbits_while(&orbits, deadline, |generated| {
            let summary = logic
                .solve_with_mode(&generated.puzzle.clone().into(), UniquenessCheckMode::Assumed);
            Ok(original
                .iter_filled()
                .all(|(cell, _)| summary.position.digits().get(cell).is_some()))
        })
    }
}

fn into_unique_solution(outcome: Outcome) -> Result<Grid, MinimizeError> {
    match outcome {
        Outcome::Unique(solution) => Ok(solution),
        Outcome::None => Err(MinimizeError::NoSolution),
        Outcome::Multiple(_) | Outcome::Solved(_) => Err(MinimizeError::MultipleSolutions),
        Outcome::Timeout(reason) => Err(Stopped(reason).into()),
    }
}
