//! The stages of one attempt: sample a solution, remove givens, and compute the distance to the
//! request.

use super::difficulty_evaluator::DifficultyEvaluator;
use super::given_remover::{GivenRemover, has_unique_solution};
use super::random_solution::sample_solutions;
use super::removal_state::RemovalState;
use super::rng::SeededRng;
use super::scattered_order::scatter_last_cells;
use super::symmetry::{Orbit, OrbitOrder};
use super::{GeneratedPuzzle, Request};
use crate::grid::Grid;
use crate::logic::Level;
use crate::stop::{Deadline, Stop, Stopped};

/// The distance from a puzzle to the request, ordered lexicographically. It is zero if the request
/// is met.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct RequestDistance {
    pub excess_givens: usize,
    difficulty: u32,
    missing_givens: usize,
}

impl RequestDistance {
    pub fn is_zero(self) -> bool {
        self == Self::default()
    }
}

pub struct PuzzleBuilder {
    pub request: Request,
    pub remover: GivenRemover,
    evaluator: DifficultyEvaluator,
}

impl PuzzleBuilder {
    pub fn new(request: Request) -> Self {
        // A hard puzzle with many givens is found faster by minimizing it fully and then adding
        // givens that keep it hard.
        let min_given_count = request.givens.filter(|_| !request.has_min_difficulty());
        let remover =
            GivenRemover::new(request.shape, request.symmetry, min_given_count.unwrap_or(0));
        Self { evaluator: DifficultyEvaluator::new(request.clone()), remover, request }
    }

    pub fn with_stop(self, stop: &Stop) -> Self {
        let (remover, evaluator) =
            (self.remover.with_stop(stop.clone()), self.evaluator.with_stop(stop));
        Self { remover, evaluator, ..self }
    }

    /// Samples a full grid and a removal order of all orbits from each of `rngs`.
    pub fn create_initial_states(&self, rngs: &mut [SeededRng]) -> Vec<RemovalState> {
        let orbit_indices: Vec<u16> = (0..self.remover.orbits.len() as u16).collect();
        let create_state = |(solution, rng): (Grid, &mut SeededRng)| {
            let mut order = OrbitOrder::from(orbit_indices.as_slice());
            rng.shuffle_slice(&mut order);
            if self.request.is_plain_extreme() {
                scatter_last_cells(&mut order, &solution);
            }
            RemovalState::new(GeneratedPuzzle { puzzle: solution.clone(), solution }, order)
        };
        sample_solutions(self.request.shape, rngs).into_iter().zip(rngs).map(create_state).collect()
    }

    pub fn remove_givens(
        &mut self,
        states: &mut [RemovalState],
        deadline: &Deadline,
    ) -> Result<(), Stopped> {
        if self.request.removes_givens_by_logic() {
            return states
                .iter_mut()
                .try_for_each(|state| self.remove_givens_by_logic(state, deadline));
        }
        self.remover.remove_redundant_givens(states, deadline)?;
        let needs_easy_flag = self.request.level.is_some() || self.request.technique.is_some();
        // A smaller batch would leave too many SIMD lanes unused.
        if needs_easy_flag && states.len() >= 8 && !self.request.is_plain_extreme() {
            self.remover.singles.mark_easy_puzzles(states);
        }
        Ok(())
    }

    /// Removes every orbit that singles imply, and then further orbits until the puzzle meets the
    /// request.
    fn remove_givens_by_logic(
        &mut self,
        RemovalState { generated, order, .. }: &mut RemovalState,
        deadline: &Deadline,
    ) -> Result<(), Stopped> {
        let (max_given_count, has_max_difficulty) =
            (self.request.givens.unwrap_or(usize::MAX), self.request.has_max_difficulty());
        let Self {
            remover: GivenRemover { orbits, min_given_count, solver, .. },
            evaluator,
            request,
        } = self;
        let orbits: Vec<&Orbit> = order.iter().map(|&index| &orbits[usize::from(index)]).collect();
        generated.toggle_orbits_while(&orbits, deadline, |generated| {
            Ok(generated.puzzle.filled_count() >= *min_given_count
                && evaluator.is_easy_and_within_max_difficulty(&generated.puzzle)?)
        })?;
        let mut distance = evaluator.score_puzzle(&generated.puzzle, None)?.distance;
        for orbit in orbits {
            let given_count = generated.puzzle.filled_count();
            if distance == 0 && given_count <= max_given_count {
                break;
            }
            if !generated.is_orbit_given(orbit) || given_count < *min_given_count + orbit.len() {
                continue;
            }
            deadline.ensure_not_passed()?;
            generated.toggle_orbit(orbit);
            let score = evaluator.score_puzzle(&generated.puzzle, None)?;
            let is_removable = match request.level {
                _ if has_max_difficulty => !score.is_too_hard,
                Some(Level::Extreme) => has_unique_solution(solver, &generated.puzzle)?,
                // Only the given count must fall, and one uniqueness search could take minutes.
                _ => evaluator.is_solvable_at_level(&generated.puzzle, Level::Hard)?,
            };
            if is_removable {
                distance = score.distance;
            } else {
                generated.toggle_orbit(orbit);
            }
        }
        Ok(())
    }

    /// Computes the distance to the request. If redundant givens make the puzzle meet it, they are
    /// added.
    pub fn compute_distance(
        &mut self,
        RemovalState { generated, is_easy, .. }: &mut RemovalState,
        rng: &mut SeededRng,
        deadline: &Deadline,
    ) -> Result<RequestDistance, Stopped> {
        let (given_count, requested_count) = self
            .request
            .givens
            .map_or((0, 0), |requested_count| (generated.puzzle.filled_count(), requested_count));
        if given_count > requested_count {
            return Ok(RequestDistance {
                excess_givens: given_count - requested_count,
                ..RequestDistance::default()
            });
        }
        let difficulty = self.evaluator.score_puzzle(&generated.puzzle, *is_easy)?.distance;
        if difficulty > 0 || given_count == requested_count {
            return Ok(RequestDistance { difficulty, ..RequestDistance::default() });
        }
        let mut blank_orbits: Vec<&Orbit> =
            self.remover.orbits.iter().filter(|orbit| !generated.is_orbit_given(orbit)).collect();
        rng.shuffle_slice(&mut blank_orbits);
        let mut filled = generated.clone();
        filled.toggle_orbits_while(&blank_orbits, deadline, |generated| {
            Ok(generated.puzzle.filled_count() <= requested_count
                && self.evaluator.score_puzzle(&generated.puzzle, None)?.distance == 0)
        })?;
        let missing_givens = requested_count - filled.puzzle.filled_count();
        if missing_givens == 0 {
            *generated = filled;
        }
        Ok(RequestDistance { missing_givens, ..RequestDistance::default() })
    }
}
