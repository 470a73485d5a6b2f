//! Conflict-driven clause learning (CDCL), for large grids and for small ones that exhaust the
//! lanes' guess budget.
//!
//! A puzzle is an exact cover problem. Each candidate is a Boolean variable in four exactly-one
//! [`constraints`]: its cell, and its digit in its row, its column and its box. Each constraint is
//! a bit mask, so the Sudoku rules need no clauses.
//!
//! After each decision, unit propagation ([`trail`]), the [`clause_database`] and the
//! [`pair_propagator`] run to a fixed point or a conflict. The [`conflict_analyzer`] learns a
//! first-UIP clause, and the [`decision_heuristic`] updates VSIDS activities. [`cdcl_search`] holds
//! the main loop and the restart policy. At restarts it runs inprocessing: [`hall_sets`] and
//! [`belief_propagation`]. [`probing`] uses the propagators without search, to locate typos.

mod belief_propagation;
mod cdcl_search;
mod clause_database;
mod conflict_analyzer;
mod constraints;
mod decision_heuristic;
mod fixed_stack;
mod hall_sets;
mod literal;
mod pair_propagator;
mod probing;
#[cfg(test)]
mod tests;
mod trail;

use std::ops::ControlFlow;

use self::cdcl_search::CdclSearch;
use self::constraints::ExactlyOneConstraints;
pub(crate) use self::probing::{Replacement, probe_replacements};
use super::Stats;
use crate::grid::{Grid, Pencil};
use crate::stop::{Deadline, Stopped};

/// Calls `visit` once per solution until it returns `Break`. The order depends only on `puzzle`.
///
/// Fails when the conflict count exceeds `conflict_budget` or `deadline` expires.
/// A smaller `conflict_budget` executes a prefix of the same search.
pub(super) fn search_solutions(
    puzzle: &Pencil,
    conflict_budget: u64,
    deadline: &Deadline,
    stats: &mut Stats,
    visit: &mut dyn FnMut(Grid) -> ControlFlow<()>,
) -> Result<(), Stopped> {
    let givens = puzzle.to_grid();
    let Some(constraints) = ExactlyOneConstraints::new(puzzle, &givens) else { return Ok(()) };
    let mut search = CdclSearch::new(givens, &constraints, conflict_budget, deadline, stats);
    while let Some(solution) = search.find_next_solution()? {
        if visit(solution).is_break() || !search.block_solution() {
            break;
        }
    }
    Ok(())
}
