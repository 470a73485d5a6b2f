use std::fmt;

use super::oracle::{SolutionOracle, get_conflict_budget};
use super::typos::add_typos;
use super::violations::find_wipeouts;
use super::{Report, Status, ambiguous, find_conflicts, unsolvable};
use crate::grid::Position;
use crate::logic::Logic;
use crate::search::{Outcome, Solver};
use crate::stop::{Stop, StopReason};

/// The largest size at which the search for the status has no default budget. Above it, one typo
/// can turn an easy puzzle into one that no search decides.
const MAX_UNBOUNDED_SIZE: usize = 25;

/// The default work budget of the search for the status of a larger grid.
const STATUS_WORK_BUDGET: u64 = 1_000_000_000;

/// Finds conflicts and blocks, without search. The status is `None` if there is one, else
/// `Consistent`.
pub fn rules(position: &Position) -> Report {
    let (conflicts, blocks) = (find_conflicts(position.digits()), find_wipeouts(position));
    let is_consistent = conflicts.is_empty() && blocks.is_empty();
    let status = if is_consistent { Status::Consistent } else { Status::None };
    Report { status, complete: position.digits().is_full(), conflicts, blocks, ..Report::default() }
}

/// Checks puzzles by the rules and by search. Reuse one instance for many calls: it keeps its
/// buffers.
#[derive(Default)]
pub struct Checker {
    solver: Solver,
    logic: Logic,
    stop: Stop,
}

impl fmt::Debug for Checker {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Checker").field("stop", &self.stop).finish_non_exhaustive()
    }
}

impl Checker {
    /// Applies `stop` to each puzzle: once to finding its status, and once more to the diagnosis.
    ///
    /// Above 25x25, finding the status has a default conflict budget, unless `stop` has a timeout
    /// or a conflict budget.
    pub fn with_stop(stop: Stop) -> Self {
        let (solver, logic) = (Solver::new(), Logic::new());
        Self { solver: solver.with_stop(stop.clone()), logic: logic.with_stop(stop.clone()), stop }
    }

    /// Decides whether `position` has exactly one solution, and diagnoses it if not.
    pub fn check(&mut self, position: &Position) -> Report {
        let outcome = match self.get_default_budget(position) {
            None => self.solver.solve(position),
            conflict_budget => {
                let stop = Stop { conflict_budget, ..self.stop.clone() };
                self.solver.override_stop(stop, |solver| solver.solve(position))
            }
        };
        self.build_report(position, outcome)
    }

    /// [`check`](Self::check) for a batch of `positions`, many times faster than separate calls.
    pub fn check_all(&mut self, positions: &[&Position]) -> Vec<Report> {
        if positions.iter().any(|position| self.get_default_budget(position).is_some()) {
            return positions.iter().map(|position| self.check(position)).collect();
        }
        let outcomes = self.solver.solve_all(positions);
        let pairs = positions.iter().zip(outcomes);
        pairs.map(|(position, outcome)| self.build_report(position, outcome)).collect()
    }

    /// The default conflict budget of the search for the status of `position`, if one applies.
    fn get_default_budget(&self, position: &Position) -> Option<u64> {
        let has_limit = self.stop.timeout.is_some() || self.stop.conflict_budget.is_some();
        let shape = position.get_shape();
        (shape.get_size() > MAX_UNBOUNDED_SIZE && !has_limit)
            .then(|| get_conflict_budget(shape, STATUS_WORK_BUDGET))
    }

    fn build_report(&mut self, position: &Position, outcome: Outcome) -> Report {
        // A puzzle that has a solution breaks no rule.
        let mut report = match outcome.get_solution() {
            Some(_) => Report { complete: position.digits().is_full(), ..Report::default() },
            None => rules(position),
        };
        match outcome {
            Outcome::Unique(solution) => {
                report.status = Status::Unique;
                report.solutions.push(solution);
            }
            Outcome::Timeout(reason) if report.status != Status::None => {
                report.status = Status::Timeout;
                // A correction can be easy to verify even if the puzzle as given is not decided.
                if reason == StopReason::ConflictBudget
                    && self.get_default_budget(position).is_some()
                    && !position.has_progress()
                {
                    self.run_diagnosis(&mut report, |oracle, report| {
                        add_typos(position.givens(), oracle, report);
                    });
                    report.is_truncated = true;
                }
                report.stop_reason = Some(reason);
            }
            Outcome::Multiple(solution) | Outcome::Solved(solution) => {
                report.status = Status::Multiple;
                self.run_diagnosis(&mut report, |oracle, report| {
                    ambiguous::diagnose_puzzle(position, solution, oracle, report);
                });
            }
            Outcome::None | Outcome::Timeout(_) => {
                report.status = Status::None;
                report.mistakes = self.logic.find_mistakes(position);
                self.run_diagnosis(&mut report, |oracle, report| {
                    unsolvable::diagnose_puzzle(position, oracle, report);
                });
            }
        }
        report
    }

    /// Calls `diagnose` with a new deadline and budget, and records the limit that truncated it.
    fn run_diagnosis(
        &mut self,
        report: &mut Report,
        diagnose: impl FnOnce(&mut SolutionOracle<'_>, &mut Report),
    ) {
        let mut oracle = SolutionOracle::new(&mut self.solver, self.stop.start());
        diagnose(&mut oracle, report);
        report.stop_reason = oracle.stop_reason.filter(|_| report.is_truncated);
    }
}
