//! Routine deductions that the worksheet applies on request.

use std::str::FromStr;

use itertools::{Itertools, iproduct};

use super::method_trace::find_first_solution;
use super::{Action, ActionError, Effect, MethodTrace};
use crate::grid::Position;
use crate::logic::{Candidate, Logic, LogicError, Status, Technique, TechniqueSet};
use crate::method::Method;
use crate::search::Solver;
use crate::search::textbook::Problem;
use crate::stop::{Stop, Stopped};

/// An operation that the worksheet applies as one action. Except for `Method`, each makes a single
/// pass over the current position and does not iterate to a fixed point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Assist {
    /// Fills in the candidates.
    FillCandidates,
    /// Removes each digit, and each candidate that is alone in its cell, from its peers.
    Prune,
    /// Places each candidate that is alone in its cell.
    Singles,
    /// Places each digit that has one place in a house.
    HiddenSingles,
    /// Removes what naked and hidden pairs rule out.
    Pairs,
    /// Applies every instance of a technique.
    Technique(Technique),
    /// Applies the next step.
    Hint,
    /// Reverts the placements and eliminations that contradict the solution.
    RevertMistakes,
    /// Runs a solving method until it is stuck or finds the first solution.
    Method(Method),
}

impl Assist {
    const BY_NAME: [(&str, Self); 7] = [
        ("fill", Self::FillCandidates),
        ("prune", Self::Prune),
        ("singles", Self::Singles),
        ("hidden-singles", Self::HiddenSingles),
        ("pairs", Self::Pairs),
        ("hint", Self::Hint),
        ("mend", Self::RevertMistakes),
    ];

    /// [`Assistant::compute_action`] on a new assistant.
    pub fn compute_action(self, position: &Position, stop: &Stop) -> Result<Action, ActionError> {
        Assistant::default().compute_action(self, position, stop)
    }
}

/// Computes the actions of assists. Reuse one instance for many calls: constructing its engines
/// costs more than solving a puzzle.
#[derive(Debug, Default)]
pub struct Assistant {
    solver: Option<Solver>,
    logic: Option<Logic>,
}

impl Assistant {
    /// Computes the action of `assist` for `position`, which is the result of
    /// [`get_hint_position`](super::Worksheet::get_hint_position).
    ///
    /// This can be slow. It does not borrow the worksheet, so it can run on another thread.
    pub fn compute_action(
        &mut self,
        assist: Assist,
        position: &Position,
        stop: &Stop,
    ) -> Result<Action, ActionError> {
        let mut find_all_steps =
            |techniques| self.prepare_logic(stop).all_steps(position, techniques);
        Ok(Action::Apply(match assist {
            Assist::FillCandidates => return Ok(Action::FillCandidates),
            Assist::RevertMistakes => {
                let mistakes = self.prepare_logic(stop).find_mistakes(position);
                return Ok(Action::RevertMistakes(mistakes[..].into()));
            }
            Assist::Prune => Effect { remove: find_peer_eliminations(position), place: Vec::new() },
            Assist::Singles => {
                Effect { place: iter_naked_singles(position).collect(), remove: Vec::new() }
            }
            Assist::HiddenSingles => {
                Effect { place: find_hidden_singles(position), remove: Vec::new() }
            }
            Assist::Pairs => {
                let pairs = TechniqueSet::from_member(Technique::NakedPair)
                    .with_member(Technique::HiddenPair);
                find_all_steps(pairs)?.iter().collect()
            }
            Assist::Technique(technique) => {
                find_all_steps(TechniqueSet::from_member(technique))?.iter().collect()
            }
            Assist::Hint => compute_hint_effect(position, self.prepare_logic(stop))?,
            Assist::Method(Method::Fast) => {
                compute_solution_effect(position, self.prepare_solver(stop))?
            }
            Assist::Method(method) => MethodTrace::new(method, position, stop).finish()?,
        }))
    }

    fn prepare_solver(&mut self, stop: &Stop) -> &mut Solver {
        let solver = self.solver.get_or_insert_default();
        solver.set_stop(stop.clone());
        solver
    }

    fn prepare_logic(&mut self, stop: &Stop) -> &mut Logic {
        let logic = self.logic.take().unwrap_or_default();
        self.logic.insert(logic.with_stop(stop.clone()))
    }
}

fn compute_solution_effect(
    position: &Position,
    solver: &mut Solver,
) -> Result<Effect, ActionError> {
    let solution = find_first_solution(position, solver)?;
    let mut place = Vec::with_capacity(position.get_shape().cell_count());
    for cell in position.digits().iter_blanks() {
        if let Some(digit) = solution.get(cell) {
            place.push(Candidate { cell, digit });
        }
    }
    Ok(Effect { place, remove: Vec::new() })
}

fn iter_naked_singles(position: &Position) -> impl Iterator<Item = Candidate> {
    let pencil = position.to_pencil();
    let blanks = position.digits().iter_blanks();
    blanks.filter_map(move |cell| {
        Some(Candidate { cell, digit: pencil.get(cell).get_single_member()? })
    })
}

fn find_peer_eliminations(position: &Position) -> Vec<Candidate> {
    let (pencil, digits) = (position.to_pencil(), position.digits());
    let fixed_digits = pencil.to_grid();
    let eliminations = fixed_digits.iter_filled().flat_map(|(cell, digit)| {
        position.get_shape().peers(cell).into_iter().map(move |cell| Candidate { cell, digit })
    });
    eliminations
        .filter(|&Candidate { cell, digit }| {
            digits.get(cell).is_none() && pencil.get(cell).contains(digit)
        })
        .collect()
}

fn find_hidden_singles(position: &Position) -> Vec<Candidate> {
    let (shape, problem) = (position.get_shape(), Problem::new(position));
    let hidden_singles =
        iproduct!(shape.iter_houses(), shape.get_digits()).filter_map(|(house, digit)| {
            Some(Candidate {
                cell: problem.iter_supporting_cells(house, digit).exactly_one().ok()?,
                digit,
            })
        });
    hidden_singles.filter(|single| position.digits().get(single.cell).is_none()).collect()
}

fn compute_hint_effect(position: &Position, logic: &mut Logic) -> Result<Effect, ActionError> {
    let hint = logic.hint(position);
    match (hint.mistakes.first(), hint.contradiction, hint.stop_reason) {
        (Some(&mistake), ..) => Err(ActionError::Mistake(mistake)),
        (_, Some(contradiction), _) => Err(LogicError::from(contradiction).into()),
        _ if hint.status == Status::None => Err(ActionError::NoSolution),
        (.., Some(reason)) => Err(LogicError::from(Stopped(reason)).into()),
        _ => Ok(hint.steps.iter().collect()),
    }
}

/// The error for a string that does not name an [`Assist`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "{0:?} is not an assist: choose {assists}, a method ({methods}) or a technique",
    assists = Assist::BY_NAME.map(|(name, _)| name).join(", "),
    methods = Method::ALL.map(Method::as_str).join(", ")
)]
pub struct ParseAssistError(String);

impl FromStr for Assist {
    type Err = ParseAssistError;

    /// Parses `fill`, `prune`, `singles`, `hidden-singles`, `pairs`, `hint`, `mend`, a method or a
    /// technique.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let mut entries = Self::BY_NAME.into_iter();
        let assist =
            entries.find(|(name, _)| name.eq_ignore_ascii_case(text)).map(|(_, assist)| assist);
        assist
            .or_else(|| text.parse().ok().map(Self::Method))
            .or_else(|| text.parse().ok().map(Self::Technique))
            .ok_or_else(|| ParseAssistError(text.to_owned()))
    }
}
