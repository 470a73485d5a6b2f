//! The CDCL main loop, the restart policy (Luby sequence), and solution enumeration.

use super::belief_propagation::BeliefPropagation;
use super::clause_database::ClauseDatabase;
use super::conflict_analyzer::ConflictAnalyzer;
use super::constraints::ExactlyOneConstraints;
use super::decision_heuristic::DecisionHeuristic;
use super::hall_sets::HallPropagator;
use super::literal::Literal;
use super::pair_propagator::PairPropagator;
use super::trail::{Conflict, Reason, Trail};
use crate::grid::Grid;
use crate::search::Stats;
use crate::stop::{Deadline, StopReason, Stopped};

/// The number of decisions and conflicts between deadline checks.
const DEADLINE_CHECK_INTERVAL: u64 = 64;

/// The first restart follows one conflict per this many blank cells.
const CELLS_PER_INITIAL_CONFLICT: u64 = 16;

/// The beliefs are updated at each of this many first restarts, so that they converge.
const WARM_UP_RESTART_COUNT: u64 = 6;

/// The initial limit on the clause count. The limit grows with the square root of `learned_count`.
const BASE_CLAUSE_LIMIT: u64 = 4000;

pub struct CdclSearch<'a> {
    trail: Trail<'a>,
    clauses: ClauseDatabase,
    pair_propagator: PairPropagator,
    /// Created by the first inprocessing run.
    hall_propagator: Option<HallPropagator>,
    analyzer: ConflictAnalyzer,
    heuristic: DecisionHeuristic,
    beliefs: BeliefPropagation,
    /// The buffer for the clause being learned.
    learned_clause: Vec<Literal>,
    /// Backjumps and restarts never go below this level. The decisions up to it are flipped by
    /// chronological backtracking, which enumerates solutions without a blocking clause for each.
    backtrack_level: u32,
    solution_count: u64,
    /// The givens, and the placements among the first `written_trail_length` literals of the trail.
    grid: Grid,
    written_trail_length: usize,
    /// The trail length after the last inprocessing run.
    inprocessed_trail_length: Option<usize>,
    learned_count: u64,
    restart_count: u64,
    next_restart: u64,
    conflict_budget: u64,
    deadline: &'a Deadline,
    stats: &'a mut Stats,
}

impl<'a> CdclSearch<'a> {
    pub fn new(
        givens: Grid,
        constraints: &'a ExactlyOneConstraints,
        conflict_budget: u64,
        deadline: &'a Deadline,
        stats: &'a mut Stats,
    ) -> Self {
        let (trail, variable_count) = (Trail::new(constraints), constraints.candidates.len());
        Self {
            clauses: ClauseDatabase::new(variable_count),
            pair_propagator: PairPropagator::new(trail.domains.len()),
            hall_propagator: None,
            analyzer: ConflictAnalyzer::new(variable_count, trail.domains.len()),
            heuristic: DecisionHeuristic::new(constraints),
            beliefs: BeliefPropagation::default(),
            trail,
            learned_clause: Vec::new(),
            backtrack_level: 0,
            solution_count: 0,
            grid: givens,
            written_trail_length: 0,
            inprocessed_trail_length: None,
            learned_count: 0,
            restart_count: 0,
            // Easy puzzles finish before the first restart, and so skip inprocessing.
            next_restart: 1 + constraints.cell_count as u64 / CELLS_PER_INITIAL_CONFLICT,
            conflict_budget,
            deadline,
            stats,
        }
    }

    pub fn find_next_solution(&mut self) -> Result<Option<Grid>, Stopped> {
        for step in 0u64.. {
            if step.is_multiple_of(DEADLINE_CHECK_INTERVAL) {
                self.deadline.ensure_not_passed()?;
            }
            let is_exhausted = match self.propagate() {
                Err(conflict) => {
                    self.stats.backtracks += 1;
                    self.conflict_budget = self
                        .conflict_budget
                        .checked_sub(1)
                        .ok_or(Stopped(StopReason::ConflictBudget))?;
                    !self.learn_from_conflict(conflict)
                }
                Ok(()) if self.learned_count >= self.next_restart => {
                    !self.restart_from_backtrack_level()?
                }
                Ok(()) => {
                    // Scanning the houses pays only in a search with many conflicts.
                    let include_houses = self.restart_count > 1;
                    let get_odds = |decision| self.beliefs.get_odds(decision);
                    match self.heuristic.select_decision(&self.trail, include_houses, get_odds) {
                        Some(decision) => {
                            self.stats.guesses += 1;
                            self.trail.push_decision(decision);
                            false
                        }
                        None => return Ok(Some(self.extract_solution())),
                    }
                }
            };
            if is_exhausted && !self.flip_last_decision() {
                break;
            }
        }
        Ok(None)
    }

    /// Excludes the current solution. Returns `false` if the search space is exhausted.
    pub fn block_solution(&mut self) -> bool {
        self.solution_count += 1;
        if self.solution_count > 2 || self.trail.get_decision_level() == 0 {
            return self.flip_last_decision();
        }
        // The first two solutions get a blocking clause each, which keeps full restarts possible.
        self.learned_clause = self.trail.iter_decisions().map(|decision| !decision).collect();
        if self.solution_count == 2 {
            self.heuristic.queue_solution_as_decisions(&self.trail);
            self.next_restart = self.learned_count;
        }
        self.backjump_and_assert(0);
        true
    }

    fn propagate(&mut self) -> Result<(), Conflict> {
        self.clauses.propagate(&mut self.trail)?;
        while self.pair_propagator.propagate_pairs(&mut self.trail) {
            self.clauses.propagate(&mut self.trail)?;
        }
        Ok(())
    }

    /// Learns a clause from `conflict` and backjumps. Returns `false` if the conflict is at
    /// `backtrack_level`.
    fn learn_from_conflict(&mut self, conflict: Conflict) -> bool {
        if self.trail.get_decision_level() == self.backtrack_level {
            return false;
        }
        let lbd = self.analyzer.analyze_conflict(
            conflict,
            &self.trail,
            &mut self.clauses,
            &mut self.learned_clause,
        );
        self.heuristic.bump_activity(self.analyzer.get_involved_literals(), &self.trail);
        self.heuristic.update_target(&self.trail);
        self.backjump_and_assert(lbd);
        self.learned_count += 1;
        true
    }

    /// Stores `learned_clause`, backjumps to its assertion level (at least `backtrack_level`), and
    /// asserts its first literal.
    fn backjump_and_assert(&mut self, lbd: u32) {
        let (level, reason) = match self.learned_clause.get(1) {
            Some(&second) => {
                let clause_ref = self.clauses.add_clause(&self.learned_clause, lbd);
                (self.trail.get_assignment(second).level, Reason::Clause(clause_ref))
            }
            None => (0, Reason::NoAntecedent),
        };
        self.backtrack_to(level.max(self.backtrack_level));
        self.trail.assign(self.learned_clause[0], reason);
    }

    /// Replaces the last decision with its negation. Returns `false` if there is no decision.
    fn flip_last_decision(&mut self) -> bool {
        let Some(decision) = self.trail.iter_decisions().next() else { return false };
        self.backtrack_level = self.trail.get_decision_level() - 1;
        self.backtrack_to(self.backtrack_level);
        self.trail.assign(!decision, Reason::NoAntecedent);
        true
    }

    /// Backtracks to `backtrack_level`, schedules the next restart, reduces the clause database and
    /// runs inprocessing. Returns `false` if that level is unsatisfiable.
    fn restart_from_backtrack_level(&mut self) -> Result<bool, Stopped> {
        self.backtrack_to(self.backtrack_level);
        self.restart_count += 1;
        self.heuristic.reset_target_length();
        // Rebuilding the trail after a restart costs more in a larger grid.
        let restart_unit = 50 + self.trail.constraints.cell_count as u64 / 2;
        self.next_restart = self.learned_count + restart_unit * get_luby_term(self.restart_count);
        let clause_limit = (BASE_CLAUSE_LIMIT + 50 * self.learned_count.isqrt()) as usize;
        if self.clauses.get_clause_count() > clause_limit {
            self.clauses.reduce_database(clause_limit / 2, &mut self.trail);
        }
        self.run_inprocessing()
    }

    /// Propagates Hall sets and updates the beliefs, if the trail length has changed or the beliefs
    /// have not converged. Returns `false` if the current level is unsatisfiable.
    fn run_inprocessing(&mut self) -> Result<bool, Stopped> {
        if self.inprocessed_trail_length == Some(self.trail.literals.len())
            && self.restart_count > WARM_UP_RESTART_COUNT
        {
            return Ok(true);
        }
        loop {
            self.deadline.ensure_not_passed()?;
            let hall_propagator = self.hall_propagator.get_or_insert_with(|| {
                HallPropagator::new(self.grid.get_shape(), self.trail.constraints)
            });
            match hall_propagator.propagate(&mut self.trail) {
                Ok(false) => break,
                Ok(true) if self.propagate().is_ok() => {}
                _ => return Ok(false),
            }
        }
        self.trail.snapshot_root_domains();
        self.beliefs.update_messages(&self.trail, self.deadline)?;
        self.inprocessed_trail_length = Some(self.trail.literals.len());
        Ok(true)
    }

    fn backtrack_to(&mut self, level: u32) {
        self.trail.backtrack_to(level);
        self.clauses.backtrack_to(self.trail.literals.len());
        if let Some(hall_propagator) = &mut self.hall_propagator {
            hall_propagator.backtrack_to(self.trail.literals.len());
        }
        self.written_trail_length = self.written_trail_length.min(self.trail.literals.len());
    }

    fn extract_solution(&mut self) -> Grid {
        for placement in self.trail.literals[self.written_trail_length..]
            .iter()
            .filter(|literal| literal.is_placement())
        {
            let (cell, digit) = self.trail.constraints.candidates[placement.get_variable()];
            self.grid.set(cell, Some(digit)).expect("a candidate's cell and digit are in range");
        }
        self.written_trail_length = self.trail.literals.len();
        self.grid.clone()
    }
}

/// Returns the term at the one-based `index` of the Luby sequence 1, 1, 2, 1, 1, 2, 4, ..., which
/// is within a logarithmic factor of the optimal restart schedule.
fn get_luby_term(index: u64) -> u64 {
    let half = 1 << index.ilog2();
    if index == 2 * half - 1 { half } else { get_luby_term(index - half + 1) }
}
