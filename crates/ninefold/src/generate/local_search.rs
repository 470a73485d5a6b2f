//! Best-first local search for a puzzle that meets a rare request.
//!
//! A puzzle's neighbours tend to share its difficulty and its given count. So each step expands the
//! queued puzzle that has the least [`RequestDistance`].

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use super::puzzle_builder::{PuzzleBuilder, RequestDistance};
use super::removal_state::RemovalState;
use super::rng::SeededRng;
use super::{GeneratedPuzzle, neighbours};
use crate::grid::Grid;
use crate::stop::{Deadline, Stopped};

/// The number of neighbours evaluated in one step: enough to fill the solver's SIMD lanes.
const NEIGHBOURS_PER_STEP: usize = 32;

/// The size limits of `queue` and `visited`.
const MAX_QUEUE_LENGTH: usize = 1 << 12;
const MAX_VISITED_COUNT: usize = 1 << 17;

/// The number of steps without improvement after which the first run ends, by kind of neighbour.
const MAX_STALLED_ADD_STEPS: u64 = 8;
const MAX_STALLED_MOVE_STEPS: u64 = 512;

pub struct LocalSearch {
    rng: SeededRng,
    /// Sorted by distance, newest first among ties, so that the search traverses plateaus.
    queue: VecDeque<(RequestDistance, Box<GeneratedPuzzle>)>,
    visited: FxHashSet<Grid>,
    best_distance: RequestDistance,
    stalled_step_count: u64,
    /// The 1-based index of this run among those for one puzzle. It multiplies the stall limit.
    run_number: u64,
    pub evaluated_count: u64,
}

impl LocalSearch {
    pub fn new(
        start_puzzle: GeneratedPuzzle,
        distance: RequestDistance,
        run_number: u64,
        rng: SeededRng,
    ) -> Self {
        Self {
            rng,
            visited: [start_puzzle.puzzle.clone()].into_iter().collect(),
            queue: [(distance, Box::new(start_puzzle))].into(),
            best_distance: distance,
            stalled_step_count: 0,
            run_number,
            evaluated_count: 0,
        }
    }

    /// The puzzle that the next step expands, or `None` if the run has ended.
    pub fn peek_nearest(&self) -> Option<&GeneratedPuzzle> {
        self.queue.front().map(|(_, generated)| &**generated)
    }

    /// Evaluates neighbours of the nearest puzzle, and returns the first that meets the request.
    pub fn run_step(
        &mut self,
        builder: &mut PuzzleBuilder,
        deadline: &Deadline,
    ) -> Result<Option<GeneratedPuzzle>, Stopped> {
        let Some((distance, parent)) = self.queue.pop_front() else { return Ok(None) };
        // A move costs more than an addition, but changes the puzzle less. That is faster only
        // where the distance is fine-grained: for a given count or a rating.
        let should_move_givens = distance.excess_givens > 0 || builder.request.rating.is_some();
        let mut batch = self.generate_neighbours(&parent, should_move_givens, builder)?;
        builder.remove_givens(&mut batch, deadline)?;

        self.stalled_step_count += 1;
        for mut state in batch {
            if !self.visited.insert(state.generated.puzzle.clone()) {
                continue;
            }
            deadline.ensure_not_passed()?;
            let distance = builder.compute_distance(&mut state, &mut self.rng, deadline)?;
            if distance.is_zero() {
                return Ok(Some(state.generated));
            }
            self.enqueue_puzzle(state.generated, distance);
        }
        let max_stalled_steps =
            if should_move_givens { MAX_STALLED_MOVE_STEPS } else { MAX_STALLED_ADD_STEPS };
        if self.stalled_step_count > max_stalled_steps * self.run_number {
            self.queue.clear();
        }
        Ok(None)
    }

    fn generate_neighbours(
        &mut self,
        parent: &GeneratedPuzzle,
        should_move_givens: bool,
        builder: &mut PuzzleBuilder,
    ) -> Result<Vec<RemovalState>, Stopped> {
        let (remover, rng) = (&mut builder.remover, &mut self.rng);
        let addition_indices =
            0..if should_move_givens { NEIGHBOURS_PER_STEP / 4 } else { NEIGHBOURS_PER_STEP };
        let mut batch: Vec<RemovalState> = addition_indices
            .map(|_| neighbours::add_random_givens(parent, &remover.orbits, rng))
            .collect();
        for orbit_index in parent.sample_orbit_order(true, &remover.orbits, rng) {
            if batch.len() >= NEIGHBOURS_PER_STEP {
                break;
            }
            let moved_states = neighbours::move_orbit(parent, orbit_index, remover, rng)?;
            batch.extend(
                moved_states
                    .into_iter()
                    .filter(|state| !self.visited.contains(&state.generated.puzzle)),
            );
        }
        Ok(batch)
    }

    fn enqueue_puzzle(&mut self, generated: GeneratedPuzzle, distance: RequestDistance) {
        self.evaluated_count += 1;
        if distance < self.best_distance {
            (self.best_distance, self.stalled_step_count) = (distance, 0);
        }
        let index = self.queue.partition_point(|(queued_distance, _)| *queued_distance < distance);
        self.queue.insert(index, (distance, Box::new(generated)));
        self.queue.truncate(MAX_QUEUE_LENGTH);
        if self.visited.len() > MAX_VISITED_COUNT {
            self.visited.clear();
        }
    }
}
