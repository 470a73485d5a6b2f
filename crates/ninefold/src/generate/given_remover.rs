//! Batched removal of redundant givens.
//!
//! Each puzzle first loses the orbits that singles imply, and then each remaining orbit is tested
//! once. Invariant: a necessary orbit stays necessary as others are removed, so one pass leaves the
//! puzzle minimal. The solver receives one query from each puzzle in a batch. Its results are
//! exact, so the batch size does not affect the output.

use super::removal_state::{MAX_MINIMAL_SIZE, RemovalState};
use super::singles::SinglesDetector;
use super::symmetry::Orbit;
use super::unavoidable_sets::UnavoidableSets;
use super::{GeneratedPuzzle, Symmetry};
use crate::grid::{Cell, Grid, Shape};
use crate::search::{Clues, Count, Solver};
use crate::stop::{Deadline, Stop, Stopped};

pub struct GivenRemover {
    pub shape: Shape,
    pub orbits: Vec<Orbit>,
    /// The lower bound on each puzzle's given count.
    pub min_given_count: usize,
    pub solver: Solver,
    pub singles: SinglesDetector,
}

/// The working state of one puzzle during `remove_by_search`.
struct RemovalTrial<'a, const N: usize> {
    generated: &'a mut GeneratedPuzzle,
    given_count: usize,
    unavoidable_sets: UnavoidableSets<N>,
    untested_orbits: &'a [u16],
    /// The orbit that is tentatively removed, pending the result of its query.
    orbit: &'a [Cell],
}

impl GivenRemover {
    pub fn new(shape: Shape, symmetry: Symmetry, min_given_count: usize) -> Self {
        let orbits = symmetry.list_orbits(shape);
        Self {
            shape,
            singles: SinglesDetector::new(shape, &orbits),
            orbits,
            min_given_count,
            solver: Solver::new(),
        }
    }

    pub fn with_stop(self, stop: Stop) -> Self {
        Self { solver: self.solver.with_stop(stop), ..self }
    }

    /// Removes orbits from each of `states` until it is minimal or `min_given_count` prevents more.
    pub fn remove_redundant_givens(
        &mut self,
        states: &mut [RemovalState],
        deadline: &Deadline,
    ) -> Result<(), Stopped> {
        self.singles.remove_implied_givens(states, self.min_given_count);
        match self.shape {
            Shape::CLASSIC => self.remove_by_search::<9>(states, deadline),
            _ => self.remove_by_search::<MAX_MINIMAL_SIZE>(states, deadline),
        }
    }

    fn remove_by_search<const N: usize>(
        &mut self,
        states: &mut [RemovalState],
        deadline: &Deadline,
    ) -> Result<(), Stopped> {
        let has_single_cell_orbits = self.orbits.len() == self.shape.cell_count();
        let mut trials: Vec<_> = states.iter_mut().map(RemovalTrial::<N>::new).collect();
        let mut active_trials: Vec<_> = trials.iter_mut().collect();
        active_trials
            .retain_mut(|trial| trial.remove_next_orbit(&self.orbits, self.min_given_count));
        while !active_trials.is_empty() {
            deadline.ensure_not_passed()?;
            let queries =
                active_trials.iter().map(|trial| trial.build_query(has_single_cell_orbits));
            let counts = self.solver.count_all(queries, if has_single_cell_orbits { 1 } else { 2 });
            if let Some(reason) = counts.iter().find_map(|count| count.get_stop_reason()) {
                return Err(Stopped(reason));
            }
            let mut counts = counts.into_iter();
            active_trials.retain_mut(|trial| {
                if matches!(counts.next(), Some(Count::AtLeast(_))) {
                    trial.restore_orbit();
                }
                trial.remove_next_orbit(&self.orbits, self.min_given_count)
            });
        }
        Ok(())
    }
}

impl<'a, const N: usize> RemovalTrial<'a, N> {
    fn new(RemovalState { generated, order, .. }: &'a mut RemovalState) -> Self {
        Self {
            given_count: generated.puzzle.filled_count(),
            unavoidable_sets: UnavoidableSets::new(generated),
            generated,
            untested_orbits: order,
            orbit: &[],
        }
    }

    /// Tentatively removes the next orbit that no unavoidable set requires. Returns `false` if none
    /// is left.
    #[inline]
    fn remove_next_orbit(&mut self, orbits: &'a [Orbit], min_given_count: usize) -> bool {
        while let Some(&orbit_index) = self.untested_orbits.split_off_first() {
            self.orbit = &orbits[usize::from(orbit_index)];
            self.orbit.iter().for_each(|&cell| self.unavoidable_sets.toggle_given(cell));
            if self.given_count >= min_given_count + self.orbit.len()
                && !self.orbit.iter().any(|&cell| self.unavoidable_sets.is_on_blank_cycle(cell))
            {
                self.given_count -= self.orbit.len();
                self.orbit.iter().for_each(|&cell| _ = self.generated.puzzle.set(cell, None));
                return true;
            }
            self.orbit.iter().for_each(|&cell| self.unavoidable_sets.toggle_given(cell));
        }
        false
    }

    /// A single given is necessary if any solution has another digit in its cell. A larger orbit is
    /// necessary if the puzzle without it has two solutions.
    #[inline]
    fn build_query(&self, is_single_cell_orbit: bool) -> Clues<'_> {
        let (puzzle, cell) = (&self.generated.puzzle, self.orbit[0]);
        match self.generated.solution.get(cell) {
            Some(digit) if is_single_cell_orbit => Clues::Except(puzzle, cell, digit),
            _ => Clues::Digits(puzzle),
        }
    }

    #[inline]
    fn restore_orbit(&mut self) {
        self.given_count += self.orbit.len();
        for &cell in self.orbit {
            self.unavoidable_sets.toggle_given(cell);
            _ = self.generated.puzzle.set(cell, self.generated.solution.get(cell));
        }
    }
}

/// Whether `puzzle` has exactly one solution.
pub fn has_unique_solution(solver: &mut Solver, puzzle: &Grid) -> Result<bool, Stopped> {
    match solver.count(puzzle, 2) {
        Count::Timeout(_, reason) => Err(Stopped(reason)),
        count => Ok(count.get_solution_count() == 1),
    }
}
