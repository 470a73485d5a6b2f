//! Batched generation of numbered puzzles.
//!
//! Invariant: attempt `j` at puzzle `k` has its own random stream, and the first attempt that meets
//! the request is the result. So attempts can run speculatively, and in one batch with those of
//! other puzzles, without changing any result.

use std::collections::VecDeque;
use std::fmt;
use std::ops::Range;

use itertools::izip;

use super::local_search::LocalSearch;
use super::puzzle_builder::{PuzzleBuilder, RequestDistance};
use super::rng::SeededRng;
use super::{GeneratedPuzzle, Request, RequestError};
use crate::grid::Grid;
use crate::logic::Level;
use crate::stop::{Deadline, Stop, Stopped};

/// After this many independent attempts fail, a local search starts from the nearest of them.
const ATTEMPTS_BEFORE_LOCAL_SEARCH: u64 = 64;

/// About the mean number of attempts at a 9x9 for which only the extreme level is requested.
const ATTEMPTS_PER_EXTREME_PUZZLE: u64 = 6;

/// The maximum number of puzzles generated concurrently.
const MAX_WINDOW_SIZE: usize = 512;

/// The minimum number of attempts that fills the solver's SIMD lanes.
const MIN_BATCH_SIZE: usize = 32;

/// The state of the search for a puzzle that meets a rare request.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress<'a> {
    /// The number of the puzzle.
    pub number: u64,
    /// The number of puzzles evaluated for it so far.
    pub attempt_count: u64,
    /// The puzzle that the search currently ranks nearest to the request.
    pub nearest: &'a Grid,
}

/// Generates puzzles that meet a [`Request`], on one thread. Create one generator for each thread.
///
/// Puzzle `k` depends only on the request, the seed and `k`.
pub struct Generator {
    builder: PuzzleBuilder,
    seed: u64,
    stop: Stop,
}

/// The independent attempts at one puzzle, and the best result among them.
struct AttemptState {
    number: u64,
    attempt_count: u64,
    nearest: Option<(RequestDistance, GeneratedPuzzle)>,
}

impl AttemptState {
    fn is_satisfied(&self) -> bool {
        self.nearest.as_ref().is_some_and(|(distance, _)| distance.is_zero())
    }
}

impl fmt::Debug for Generator {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Generator")
            .field("request", &self.builder.request)
            .field("stop", &self.stop)
            .finish_non_exhaustive()
    }
}

impl Generator {
    /// Creates a generator with no timeout. Fails if `request` is known to be unsatisfiable.
    pub fn new(request: Request, seed: u64) -> Result<Self, RequestError> {
        request.validate_constraints()?;
        let seed = request.derive_seed(seed);
        Ok(Self { builder: PuzzleBuilder::new(request), seed, stop: Stop::default() })
    }

    /// Applies `stop` to each puzzle.
    #[must_use]
    pub fn with_stop(self, stop: Stop) -> Self {
        Self { builder: self.builder.with_stop(&stop), stop, ..self }
    }

    /// Generates puzzle `number`.
    pub fn puzzle(&mut self, number: u64) -> Result<GeneratedPuzzle, Stopped> {
        self.complete_puzzle(AttemptState { number, attempt_count: 0, nearest: None }, &mut |_| ())
    }

    /// Generates the puzzles with `numbers` in batches, many times faster than
    /// [`puzzle`](Self::puzzle).
    pub fn puzzles(&mut self, numbers: Range<u64>) -> Puzzles<'_> {
        Puzzles {
            generator: self,
            numbers,
            pending: VecDeque::new(),
            progress_callback: Box::new(|_| ()),
        }
    }

    /// Whether an attempt is so cheap that speculative attempts increase throughput.
    fn should_batch_attempts(&self) -> bool {
        self.builder.request.shape.get_size() <= 12
            && !self.builder.request.removes_givens_by_logic()
    }

    /// The number of puzzles to generate concurrently. It is small where evaluation is slow, which
    /// limits the latency of the first puzzle.
    fn get_window_size(&self) -> usize {
        let Request { shape, level, rating, technique, .. } = self.builder.request;
        let is_slow = shape.get_size() > 9
            || level > Some(Level::Hard)
            || rating.is_some()
            || technique.is_some();
        match self.should_batch_attempts() {
            false => 1,
            true if is_slow => MIN_BATCH_SIZE,
            true => MAX_WINDOW_SIZE,
        }
    }

    /// Runs independent attempts until each of `states` is satisfied or has reached
    /// `attempt_limit`.
    fn run_attempts(
        &mut self,
        states: &mut [AttemptState],
        attempt_limit: u64,
        deadline: &Deadline,
    ) -> Result<(), Stopped> {
        let mut active_states: Vec<&mut AttemptState> = states.iter_mut().collect();
        loop {
            active_states
                .retain(|state| !state.is_satisfied() && state.attempt_count < attempt_limit);
            let Some(previous_attempt_count) =
                active_states.first().map(|state| state.attempt_count)
            else {
                return Ok(());
            };
            deadline.ensure_not_passed()?;
            let attempts_to_fill_batch = if self.should_batch_attempts() {
                MIN_BATCH_SIZE.div_ceil(active_states.len()) as u64
            } else {
                1
            };
            let max_speculative_count = if self.builder.request.is_plain_extreme() {
                ATTEMPTS_PER_EXTREME_PUZZLE
            } else {
                1 + 4 * previous_attempt_count
            };
            let attempts_per_puzzle = attempts_to_fill_batch.min(max_speculative_count);
            let (mut state_indices, mut rngs) = (Vec::new(), Vec::new());
            for (index, state) in active_states.iter().enumerate() {
                for attempt in state.attempt_count
                    ..attempt_limit.min(state.attempt_count + attempts_per_puzzle)
                {
                    state_indices.push(index);
                    rngs.push(SeededRng::new(self.seed, state.number, attempt));
                }
            }
            let mut removal_states = self.builder.create_initial_states(&mut rngs);
            self.builder.remove_givens(&mut removal_states, deadline)?;
            for (index, mut rng, mut removal_state) in izip!(state_indices, rngs, removal_states) {
                let state = &mut *active_states[index];
                if !state.is_satisfied() {
                    let distance =
                        self.builder.compute_distance(&mut removal_state, &mut rng, deadline)?;
                    state.attempt_count += 1;
                    if state
                        .nearest
                        .as_ref()
                        .is_none_or(|(best_distance, _)| distance < *best_distance)
                    {
                        state.nearest = Some((distance, removal_state.generated));
                    }
                }
            }
        }
    }

    fn complete_puzzle(
        &mut self,
        mut state: AttemptState,
        progress_callback: &mut dyn FnMut(Progress),
    ) -> Result<GeneratedPuzzle, Stopped> {
        if let Some((_, generated)) = state.nearest.take_if(|(distance, _)| distance.is_zero()) {
            return Ok(generated);
        }
        let (deadline, number, mut neighbour_count) = (self.stop.start(), state.number, 0);
        let attempts_per_round = if self.builder.request.removes_givens_by_logic() {
            1
        } else {
            ATTEMPTS_BEFORE_LOCAL_SEARCH
        };
        loop {
            let attempt_limit = (state.attempt_count / attempts_per_round + 1) * attempts_per_round;
            self.run_attempts(std::slice::from_mut(&mut state), attempt_limit, &deadline)?;
            let Some((distance, generated)) = state.nearest.take() else { continue };
            if distance.is_zero() {
                return Ok(generated);
            }
            progress_callback(Progress {
                number,
                attempt_count: neighbour_count + attempt_limit,
                nearest: &generated.puzzle,
            });
            if self.builder.request.removes_givens_by_logic() {
                continue;
            }
            let mut local_search = LocalSearch::new(
                generated,
                distance,
                attempt_limit / attempts_per_round,
                SeededRng::new(self.seed, number, !attempt_limit),
            );
            while let Some(nearest) = local_search.peek_nearest() {
                progress_callback(Progress {
                    number,
                    attempt_count: neighbour_count + attempt_limit + local_search.evaluated_count,
                    nearest: &nearest.puzzle,
                });
                if let Some(generated) = local_search.run_step(&mut self.builder, &deadline)? {
                    return Ok(generated);
                }
            }
            neighbour_count += local_search.evaluated_count;
        }
    }
}

/// The iterator that [`Generator::puzzles`] returns. It ends after the first error.
pub struct Puzzles<'a> {
    generator: &'a mut Generator,
    numbers: Range<u64>,
    pending: VecDeque<AttemptState>,
    progress_callback: Box<dyn FnMut(Progress) + 'a>,
}

impl fmt::Debug for Puzzles<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Puzzles")
            .field("generator", &self.generator)
            .finish_non_exhaustive()
    }
}

impl<'a> Puzzles<'a> {
    /// Calls `progress_callback` after each step of the search for a rare puzzle, which may be
    /// thousands of times a second.
    #[must_use]
    pub fn with_progress_callback(self, progress_callback: impl FnMut(Progress) + 'a) -> Self {
        Self { progress_callback: Box::new(progress_callback), ..self }
    }
}

impl Iterator for Puzzles<'_> {
    type Item = Result<GeneratedPuzzle, Stopped>;

    fn next(&mut self) -> Option<Self::Item> {
        let generator = &mut *self.generator;
        if self.pending.is_empty() {
            let window_size = generator.get_window_size();
            let numbers = self.numbers.by_ref().take(window_size);
            self.pending.extend(numbers.map(|number| AttemptState {
                number,
                attempt_count: 0,
                nearest: None,
            }));
            if self.pending.len() > 1 {
                // If this shared deadline expires, each puzzle continues under a deadline of its
                // own.
                let deadline = generator.stop.start();
                _ = generator.run_attempts(
                    self.pending.make_contiguous(),
                    ATTEMPTS_BEFORE_LOCAL_SEARCH - 1,
                    &deadline,
                );
            }
        }
        let generated =
            generator.complete_puzzle(self.pending.pop_front()?, &mut self.progress_callback);
        if generated.is_err() {
            self.pending.clear();
            self.numbers.end = self.numbers.start;
        }
        Some(generated)
    }
}
