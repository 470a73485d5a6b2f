//! Runs a solving method one move at a time.

use std::fmt;

use super::{ActionError, Effect};
use crate::draw::{Marks, Role};
use crate::grid::{Grid, Pencil, Position};
use crate::logic::{Logic, LogicError, Step};
use crate::method::Method;
use crate::search::textbook::{Event, Run};
use crate::search::{Outcome, Solver};
use crate::stop::{Stop, Stopped};

/// One move of a [`MethodTrace`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TraceEntry {
    /// An event of a textbook method, or the final status of any method.
    Event(Event),
    /// A step of logic.
    Step(Box<Step>),
    /// The method ended with an error.
    Failed(ActionError),
}

impl TraceEntry {
    /// A description of the move for the player.
    pub fn to_text(&self) -> String {
        match self {
            Self::Event(event) => event.to_string(),
            Self::Step(step) => step.to_text(),
            Self::Failed(error) => format!("Stopped: {error}."),
        }
    }

    /// The marks to draw on the position that precedes the move.
    pub fn to_marks(&self) -> Marks {
        let mut marks = Marks::default();
        match *self {
            Self::Step(ref step) => return Marks::from(&**step),
            Self::Event(Event::Removal { cell, digit, peer }) => {
                marks.cells(Role::Pattern, [peer]);
                marks.mark_candidates(Role::Remove, [(cell, digit)]);
            }
            Self::Event(Event::OnlyPlace { cell, digit, house }) => {
                marks.mark_houses(Role::Pattern, [house]);
                marks.mark_candidates(Role::Place, [(cell, digit)]);
            }
            Self::Event(Event::Guess { cell, digit, .. }) => {
                marks.mark_candidates(Role::Emphasis, [(cell, digit)]);
            }
            Self::Event(Event::Backtrack { cell, .. }) => marks.cells(Role::Remove, [cell]),
            Self::Event(Event::NoCandidate { cell }) => marks.cells(Role::Violation, [cell]),
            Self::Event(Event::NoPlace { house, .. }) => {
                marks.mark_houses(Role::Violation, [house])
            }
            Self::Event(Event::Solved | Event::Stuck) | Self::Failed(_) => {}
        }
        marks
    }
}

/// An iterator over the moves that a method makes on a copy of a position, up to the first
/// solution.
pub struct MethodTrace {
    initial_position: Position,
    backend: Backend,
    stop: Stop,
    /// `Some` once the method has ended.
    final_entry: Option<TraceEntry>,
}

impl fmt::Debug for MethodTrace {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("MethodTrace")
            .field("initial_position", &self.initial_position)
            .field("final_entry", &self.final_entry)
            .finish_non_exhaustive()
    }
}

enum Backend {
    Textbook(Box<Run>),
    Logic(Box<Logic>, Position),
    Fast(Box<Solver>, Position),
}

impl MethodTrace {
    /// Creates a trace with no move made. `stop` applies to each move, and to
    /// [`finish`](Self::finish) as a whole.
    pub fn new(method: Method, position: &Position, stop: &Stop) -> Self {
        let initial_position =
            build_position(position, position.digits().clone(), position.to_pencil());
        let backend = match method {
            Method::Textbook(method) => {
                Backend::Textbook(Run::new(method, &initial_position).into())
            }
            Method::Logic => Backend::Logic(
                Logic::new().with_stop(stop.clone()).into(),
                initial_position.clone(),
            ),
            Method::Fast => Backend::Fast(
                Solver::new().with_stop(stop.clone()).into(),
                initial_position.clone(),
            ),
        };
        Self { initial_position, backend, stop: stop.clone(), final_entry: None }
    }

    /// The position after the moves made so far.
    pub fn get_current_position(&self) -> Position {
        match &self.backend {
            Backend::Textbook(run) => {
                let domains = run.get_problem().get_domains();
                build_position(&self.initial_position, domains.to_grid(), domains.clone())
            }
            Backend::Logic(_, position) | Backend::Fast(_, position) => position.clone(),
        }
    }

    /// Whether the method has ended.
    pub fn is_finished(&self) -> bool {
        self.final_entry.is_some()
    }

    /// Runs the remaining moves, and returns the combined effect of all moves.
    pub fn finish(mut self) -> Result<Effect, ActionError> {
        let deadline = self.stop.start();
        self.by_ref().try_for_each(|_| deadline.ensure_not_passed()).map_err(LogicError::from)?;
        match self.final_entry {
            Some(TraceEntry::Failed(error)) => Err(error),
            _ => Ok(Effect::from_diff(&self.initial_position, &self.get_current_position())),
        }
    }

    fn run_next_move(&mut self) -> Result<TraceEntry, ActionError> {
        match &mut self.backend {
            Backend::Textbook(run) => {
                run.next().map(TraceEntry::Event).ok_or(ActionError::NoSolution)
            }
            Backend::Logic(logic, position) => Ok(match logic.next_step(position)? {
                Some(step) => {
                    *position = step.apply(position)?;
                    TraceEntry::Step(step.into())
                }
                None if position.digits().is_full() => TraceEntry::Event(Event::Solved),
                None => TraceEntry::Event(Event::Stuck),
            }),
            Backend::Fast(solver, position) => {
                let solution = find_first_solution(position, solver)?;
                *position = build_position(position, solution.clone(), (&solution).into());
                Ok(TraceEntry::Event(Event::Solved))
            }
        }
    }
}

impl Iterator for MethodTrace {
    type Item = TraceEntry;

    fn next(&mut self) -> Option<TraceEntry> {
        if self.is_finished() {
            return None;
        }
        let entry = self.run_next_move().unwrap_or_else(TraceEntry::Failed);
        if matches!(entry, TraceEntry::Event(Event::Solved | Event::Stuck) | TraceEntry::Failed(_))
        {
            self.final_entry = Some(entry.clone());
        }
        Some(entry)
    }
}

pub(super) fn find_first_solution(
    position: &Position,
    solver: &mut Solver,
) -> Result<Grid, ActionError> {
    match solver.find_first(position) {
        Outcome::Timeout(reason) => Err(LogicError::from(Stopped(reason)).into()),
        outcome => outcome.get_solution().cloned().ok_or(ActionError::NoSolution),
    }
}

fn build_position(puzzle: &Position, digits: Grid, pencil: Pencil) -> Position {
    Position::new(puzzle.givens().clone(), Some(digits), Some(pencil))
        .expect("`digits` and `pencil` derive from `puzzle`")
}
