//! [`Logic`], the entry point for hints, solution paths and levels.

use std::fmt;

use super::board::{Board, Geometry, GeometryCache, with_geometry};
use super::find::PatternMatch;
use super::forcing::ForcingChainFinder;
use super::step_solver::StepSolver;
use super::uniqueness_oracle::UniquenessCheckMode::{self, Bounded};
use super::uniqueness_oracle::UniquenessOracle;
use super::work_budget::WorkBudget;
use super::{
    Hint, Level, LogicError, Mistake, Path, PathSummary, Status, Step, Technique, TechniqueSet,
    level_search,
};
use crate::grid::{Cell, Digit, Pencil, Position};
use crate::search::{Outcome, Solver};
use crate::stop::{Stop, StopReason, Stopped};

/// Finds hints, paths and levels for puzzles of any shape. Reuse one instance for many calls.
///
/// Explicit candidates are used exactly as given. Without them, each blank starts with the
/// candidates that the filled cells allow.
///
/// Forcing chains on a grid above 9x9, or on a position with explicit candidates, can take days.
/// Without a timeout, they stop at a fixed work budget of several seconds. The uniqueness check
/// above 16x16 has a similar budget, except when it runs for a level. A [`Stop`] can replace both.
pub struct Logic {
    techniques: TechniqueSet,
    pub(super) stop: Stop,
    pub(super) solver: Solver,
    pub(super) chain_finder: ForcingChainFinder,
    pub(super) geometry_cache: GeometryCache,
}

/// Evaluates `$body` with `$step_solver` bound to a new [`StepSolver`] for `$position`.
macro_rules! with_step_solver {
    ($logic:expr, $position:expr, $techniques:expr, $uniqueness_check_mode:expr, |$step_solver:ident| $body:expr) => {{
        let (budget, techniques) = (WorkBudget::start(&$logic.stop, $position), $techniques);
        let oracle = UniquenessOracle::new(
            $position,
            &mut $logic.solver,
            &$logic.stop,
            $uniqueness_check_mode,
        );
        with_geometry!($logic.geometry_cache, $position.get_shape(), |geometry| {
            let mut $step_solver =
                StepSolver::new(geometry, oracle, techniques, &mut $logic.chain_finder, budget);
            $body
        })
    }};
}

impl Default for Logic {
    fn default() -> Self {
        Self {
            techniques: Level::Extreme.techniques(),
            stop: Stop::default(),
            solver: Solver::new(),
            chain_finder: ForcingChainFinder::default(),
            geometry_cache: GeometryCache::default(),
        }
    }
}

impl fmt::Debug for Logic {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Logic")
            .field("techniques", &self.techniques)
            .field("stop", &self.stop)
            .finish_non_exhaustive()
    }
}

impl Logic {
    /// Creates an instance with all techniques and no timeout.
    pub fn new() -> Self {
        Self::default()
    }

    /// Restricts the steps to `techniques`, for example those of [`Level::techniques`].
    #[must_use]
    pub fn with_techniques(self, techniques: TechniqueSet) -> Self {
        Self { techniques, ..self }
    }

    /// Applies the limits of `stop` to each puzzle.
    #[must_use]
    pub fn with_stop(self, stop: Stop) -> Self {
        Self { solver: self.solver.with_stop(stop.clone()), stop, ..self }
    }

    /// Returns the simplest step, or `None` if the grid is full or no technique applies.
    pub fn next_step(&mut self, position: &Position) -> Result<Option<Step>, LogicError> {
        with_step_solver!(self, position, self.techniques, Bounded, |step_solver| find_next_step(
            &mut step_solver
        ))
    }

    /// Returns one step for each distinct effect of `techniques`, even if easier steps exist.
    ///
    /// A cell with one candidate is not listed as a hidden single.
    pub fn all_steps(
        &mut self,
        position: &Position,
        techniques: TechniqueSet,
    ) -> Result<Vec<Step>, LogicError> {
        with_step_solver!(self, position, techniques, Bounded, |step_solver| {
            step_solver.find_contradiction().map_or(Ok(()), Err)?;
            Ok(step_solver.list_steps(techniques, false)?)
        })
    }

    /// Returns the player's mistakes or, if there are none, the next step.
    pub fn hint(&mut self, position: &Position) -> Hint {
        let mistakes = self.find_mistakes(position);
        with_step_solver!(self, position, self.techniques, Bounded, |step_solver| {
            let mut steps = Vec::new();
            let step =
                if mistakes.is_empty() { find_next_step(&mut step_solver) } else { Ok(None) };
            let result = step.map(|step| steps.extend(step));
            build_hint(step_solver, mistakes, steps, result)
        })
    }

    /// Returns the player's mistakes, and the [`all_steps`](Self::all_steps) of `techniques`. If
    /// `techniques` is `None`, lists the technique of the next step, unless there are mistakes.
    ///
    /// The result has a step whenever [`hint`](Self::hint) has one with the same techniques. Hidden
    /// singles in cells with one candidate are therefore listed if no other step exists, and a
    /// stopped listing returns the next step alone.
    pub fn hint_all(
        &mut self,
        position: &Position,
        techniques: impl Into<Option<TechniqueSet>>,
    ) -> Hint {
        let (selected_techniques, mistakes) = (techniques.into(), self.find_mistakes(position));
        with_step_solver!(
            self,
            position,
            selected_techniques.unwrap_or(self.techniques),
            Bounded,
            |step_solver| {
                let mut steps = Vec::new();
                let result = if mistakes.is_empty() || selected_techniques.is_some() {
                    collect_hint_steps(&mut step_solver, selected_techniques, &mut steps)
                } else {
                    Ok(())
                };
                build_hint(step_solver, mistakes, steps, result)
            }
        )
    }

    /// Returns the placed digits and erased candidates that contradict the solution.
    ///
    /// The result is empty unless the givens, or else all the digits, have exactly one solution.
    pub fn find_mistakes(&mut self, position: &Position) -> Vec<Mistake> {
        if !position.has_progress() {
            return Vec::new();
        }
        let mut oracle = UniquenessOracle::new(position, &mut self.solver, &self.stop, Bounded);
        let outcome = match oracle.solve(&position.givens().clone().into()) {
            Outcome::Multiple(_) => oracle.solve(&position.digits().clone().into()),
            outcome => outcome,
        };
        let find_mistake = |(cell, solution_digit): (Cell, Digit)| match position.digits().get(cell)
        {
            Some(digit) => (digit != solution_digit).then_some(Mistake::Wrong { cell, digit }),
            None => {
                let is_erased = !position.get_candidates()?.get(cell).contains(solution_digit);
                // Pruning a wrong digit from its peers is not an additional mistake.
                let is_pruned = || {
                    let mut peers = position.get_shape().peers(cell).into_iter();
                    peers.any(|peer| position.digits().get(peer) == Some(solution_digit))
                };
                (is_erased && !is_pruned())
                    .then_some(Mistake::Erased { cell, digit: solution_digit })
            }
        };
        outcome
            .into_unique()
            .map_or_else(Vec::new, |grid| grid.iter_filled().filter_map(find_mistake).collect())
    }

    /// Returns the steps from `position` until it is solved, stuck, contradictory or stopped.
    pub fn path(&mut self, position: &Position) -> Path {
        let mut steps = Vec::new();
        let end = with_step_solver!(self, position, self.techniques, Bounded, |step_solver| {
            // A displayed path must contain no step that is derived from a contradiction.
            let mut result = Ok(TechniqueSet::EMPTY);
            if step_solver.find_contradiction().is_none() {
                result =
                    apply_all_steps(&mut step_solver, true, |board, pattern_match, technique| {
                        steps.push(pattern_match.to_step(board, technique));
                    });
            }
            build_path_summary(step_solver, result)
        });
        Path {
            end: PathSummary { used: steps.iter().map(|step| step.technique).collect(), ..end },
            steps,
        }
    }

    /// Returns the summary of [`path`](Self::path), without the cost of building its steps.
    pub fn solve(&mut self, position: &Position) -> PathSummary {
        self.solve_with_mode(position, Bounded)
    }

    /// Returns the lowest level whose techniques solve `position`, or `None` unless it has exactly
    /// one solution.
    pub fn level(&mut self, position: &Position) -> Result<Option<Level>, Stopped> {
        self.find_level_up_to(position, Level::Extreme)
    }

    /// Returns the [`level`](Self::level) if it is at most `max_level`.
    /// No harder technique is tried.
    pub fn find_level_up_to(
        &mut self,
        position: &Position,
        max_level: Level,
    ) -> Result<Option<Level>, Stopped> {
        self.find_level_with_mode(position, max_level, UniquenessCheckMode::Full)
    }

    /// Returns the [`level`](Self::level) without the uniqueness check, which can dominate the time
    /// on a large grid. The caller guarantees that `position` has exactly one solution.
    pub fn level_of_proper(&mut self, position: &Position) -> Result<Level, Stopped> {
        Ok(self
            .find_level_with_mode(position, Level::Expert, UniquenessCheckMode::Assumed)?
            .unwrap_or(Level::Extreme))
    }

    /// [`solve`](Self::solve) with an explicit `uniqueness_check_mode`.
    pub(crate) fn solve_with_mode(
        &mut self,
        position: &Position,
        uniqueness_check_mode: UniquenessCheckMode,
    ) -> PathSummary {
        with_step_solver!(self, position, self.techniques, uniqueness_check_mode, |step_solver| {
            let result = apply_all_steps(&mut step_solver, false, |_, _, _| ());
            build_path_summary(step_solver, result)
        })
    }

    /// See [`level_search::is_open_and_extreme`]. `position` must have exactly one solution.
    pub(crate) fn is_open_and_extreme(
        &mut self,
        position: &Position,
        min_openness: [usize; 2],
    ) -> Result<bool, Stopped> {
        let (techniques, mode) = (Level::Expert.techniques(), UniquenessCheckMode::Assumed);
        with_step_solver!(self, position, techniques, mode, |step_solver| {
            level_search::is_open_and_extreme(&mut step_solver, min_openness)
        })
    }

    /// [`find_level_up_to`](Self::find_level_up_to) with an explicit `uniqueness_check_mode`.
    pub(crate) fn find_level_with_mode(
        &mut self,
        position: &Position,
        max_level: Level,
        uniqueness_check_mode: UniquenessCheckMode,
    ) -> Result<Option<Level>, Stopped> {
        with_step_solver!(
            self,
            position,
            max_level.min(Level::Expert).techniques(),
            uniqueness_check_mode,
            |step_solver| level_search::find_level(&mut step_solver, max_level)
        )
    }
}

/// Returns `position` with all candidates in each blank, unless it has explicit candidates.
pub fn to_unpruned(position: &Position) -> Position {
    let (givens, digits) = (position.givens().clone(), position.digits().clone());
    let pencil = position.get_candidates().cloned().unwrap_or_else(|| Pencil::from(&digits));
    Position::new(givens, Some(digits), Some(pencil))
        .expect("`givens`, `digits` and `pencil` have the same shape")
}

fn find_next_step<G: Geometry>(
    step_solver: &mut StepSolver<G>,
) -> Result<Option<Step>, LogicError> {
    step_solver.find_contradiction().map_or(Ok(()), Err)?;
    let (initial_board, mut step) = (step_solver.board.clone(), None);
    step_solver.apply_next_step(|board, pattern_match, technique| {
        step = Some(pattern_match.to_step(board, technique))
    })?;
    step_solver.board = initial_board;
    Ok(step)
}

/// Sets `steps` to the instances of `selected_techniques`, or else of the next step's technique.
/// If the listing fails, `steps` holds the next step, provided that it was found.
fn collect_hint_steps<G: Geometry>(
    step_solver: &mut StepSolver<G>,
    selected_techniques: Option<TechniqueSet>,
    steps: &mut Vec<Step>,
) -> Result<(), LogicError> {
    steps.extend(find_next_step(step_solver)?);
    let next_technique: TechniqueSet = steps.iter().map(|step| step.technique).collect();
    let mut listed_steps =
        step_solver.list_steps(selected_techniques.unwrap_or(next_technique), false)?;
    if listed_steps.is_empty() && next_technique.contains(Technique::HiddenSingle) {
        listed_steps = step_solver.list_steps(next_technique, true)?;
    }
    // The chain listing takes one shortest route per pair of ends, which may miss the next step.
    if !listed_steps.is_empty() {
        *steps = listed_steps;
    }
    Ok(())
}

fn build_hint<G: Geometry>(
    mut step_solver: StepSolver<G>,
    mistakes: Vec<Mistake>,
    steps: Vec<Step>,
    result: Result<(), LogicError>,
) -> Hint {
    let result = match result {
        Err(LogicError::Stopped(stopped)) => Err(stopped),
        Err(LogicError::Contradiction(_)) => Ok(Status::None),
        Ok(()) => {
            step_solver.compute_status(if steps.is_empty() { Status::Stuck } else { Status::Open })
        }
    };
    let (status, stop_reason) = split_status(result);
    Hint { status, stop_reason, mistakes, contradiction: step_solver.find_contradiction(), steps }
}

fn split_status(result: Result<Status, Stopped>) -> (Status, Option<StopReason>) {
    (result.unwrap_or(Status::Timeout), result.err().map(Stopped::get_reason))
}

/// Applies steps until none remains. Returns the techniques used, also if it was stopped.
#[inline]
fn apply_all_steps<G: Geometry>(
    step_solver: &mut StepSolver<G>,
    stop_at_contradiction: bool,
    mut observe_step: impl FnMut(&Board<G>, &dyn PatternMatch<G>, Technique),
) -> Result<TechniqueSet, (TechniqueSet, Stopped)> {
    let mut used_techniques = TechniqueSet::EMPTY;
    while let Some(technique) = step_solver
        .apply_next_step(&mut observe_step)
        .map_err(|stopped| (used_techniques, stopped))?
    {
        used_techniques.insert(technique);
        if stop_at_contradiction && step_solver.board.find_contradiction().is_some() {
            break;
        }
    }
    Ok(used_techniques)
}

fn build_path_summary<G: Geometry>(
    mut step_solver: StepSolver<G>,
    result: Result<TechniqueSet, (TechniqueSet, Stopped)>,
) -> PathSummary {
    let (used, result) = match result {
        Ok(used) => (used, step_solver.compute_status(Status::Stuck)),
        Err((used, stopped)) => (used, Err(stopped)),
    };
    let (status, stop_reason) = split_status(result);
    let contradiction =
        if status == Status::None { step_solver.find_contradiction() } else { None };
    PathSummary { status, stop_reason, position: step_solver.to_position(), used, contradiction }
}
