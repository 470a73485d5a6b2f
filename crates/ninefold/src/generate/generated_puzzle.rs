//! A puzzle with its solution, and edits of one orbit at a time.

use super::rng::SeededRng;
use super::symmetry::{Orbit, OrbitOrder};
use crate::grid::Grid;
use crate::stop::{Deadline, Stopped};

/// A generated puzzle and its solution.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GeneratedPuzzle {
    /// Its givens.
    pub puzzle: Grid,
    /// Its only solution.
    pub solution: Grid,
}

impl GeneratedPuzzle {
    pub(super) fn is_orbit_given(&self, orbit: &Orbit) -> bool {
        self.puzzle.get(orbit[0]).is_some()
    }

    /// The indices of the `orbits` that are given (if `is_given`) or blank (if not), in random
    /// order.
    pub(super) fn sample_orbit_order(
        &self,
        is_given: bool,
        orbits: &[Orbit],
        rng: &mut SeededRng,
    ) -> OrbitOrder {
        let indices = (0..).zip(orbits).filter(|(_, orbit)| self.is_orbit_given(orbit) == is_given);
        let mut order: OrbitOrder = indices.map(|(index, _)| index).collect();
        rng.shuffle_slice(&mut order);
        order
    }

    /// Clears `orbit` if it is given, and otherwise fills it from the solution.
    pub(super) fn toggle_orbit(&mut self, orbit: &Orbit) {
        let is_given = !self.is_orbit_given(orbit);
        for &cell in orbit {
            _ = self.puzzle.set(cell, self.solution.get(cell).filter(|_| is_given));
        }
    }

    /// Toggles each of `orbits` in order, and reverts each toggle after which `predicate` is false.
    ///
    /// Runs of orbits are tested in one call. The run length grows after a success and halves after
    /// a failure.
    pub(super) fn toggle_orbits_while(
        &mut self,
        mut orbits: &[&Orbit],
        deadline: &Deadline,
        mut predicate: impl FnMut(&Self) -> Result<bool, Stopped>,
    ) -> Result<(), Stopped> {
        let mut scaled_run_length = orbits.len() / 4;
        while !orbits.is_empty() {
            deadline.ensure_not_passed()?;
            let (run, remaining_orbits) =
                orbits.split_at((scaled_run_length / 4).clamp(1, orbits.len()));
            run.iter().for_each(|orbit| self.toggle_orbit(orbit));
            let is_accepted = predicate(self)?;
            if !is_accepted {
                run.iter().for_each(|orbit| self.toggle_orbit(orbit));
            }
            if is_accepted || run.len() == 1 {
                orbits = remaining_orbits;
            }
            scaled_run_length = if is_accepted {
                scaled_run_length + scaled_run_length / 4 + 1
            } else {
                scaled_run_length / 2
            };
        }
        Ok(())
    }
}
