//! Diagnosis of a puzzle that has no solution: a minimal unsatisfiable core, and corrections.

use itertools::Itertools;

use super::Report;
use super::oracle::{
    LARGE_CONFLICT_BUDGET, SMALL_CONFLICT_BUDGET, SolutionOracle, minimize_subset,
    overlay_candidates,
};
use super::substitutions::add_substitutions;
use super::typos::add_typos;
use crate::grid::{Cell, Grid, Pencil, Position};
use crate::search::Puzzle;

/// The conflict budget of a query in each pass of core minimization.
const CORE_CONFLICT_BUDGETS: [u64; 3] = [1, SMALL_CONFLICT_BUDGET, LARGE_CONFLICT_BUDGET];

/// Adds culprits, typos and substitutions to a `report` that already has its conflicts and blocks.
pub fn diagnose_puzzle(position: &Position, oracle: &mut SolutionOracle<'_>, report: &mut Report) {
    let (givens, clues) = (position.givens(), position.as_clues().to_pencil());
    // In a game in progress, the player's entries may be the only cause.
    let given_clues = Pencil::from(givens);
    let solution_count = if given_clues == *clues {
        Some(0)
    } else {
        oracle.count_solutions(&given_clues, 1, LARGE_CONFLICT_BUDGET)
    };
    report.is_truncated = solution_count.is_none();
    // The corrections come first, because the core of a large grid can consume any budget.
    if solution_count == Some(0) {
        add_typos(givens, oracle, report);
        oracle.run_with_half_budget(|oracle| add_substitutions(givens, oracle, report));
    }
    let mut core = list_restricted_cells(&clues, position.digits(), report);
    report.is_truncated |= !minimize_core(&mut core, &clues, oracle);
    report.culprits = core.into_iter().sorted().collect();
}

/// The cells that `clues` restricts, those that may cause the first violation in `report` first.
fn list_restricted_cells(clues: &Pencil, digits: &Grid, report: &Report) -> Vec<Cell> {
    let shape = clues.get_shape();
    let cells = shape.iter_cells().filter(|&cell| clues.get(cell) != shape.get_digits());
    let is_near_violation = |cell: Cell| match (report.conflicts.first(), report.blocks.first()) {
        (Some(conflict), _) => conflict.cells.contains(&cell),
        (None, Some(block)) => block.may_depend_on(cell, digits),
        (None, None) => false,
    };
    cells.sorted_by_cached_key(|&cell| !is_near_violation(cell)).collect()
}

/// Removes cells from `core` while their `clues` stay unsatisfiable. Returns whether it is then
/// minimal.
fn minimize_core(core: &mut Vec<Cell>, clues: &Pencil, oracle: &mut SolutionOracle<'_>) -> bool {
    let unconstrained = Pencil::with_all_candidates(clues.get_shape());
    // A pass with a smaller budget leads to a core that is cheap to refute.
    CORE_CONFLICT_BUDGETS.into_iter().any(|conflict_budget| {
        let mut is_unsatisfiable = |cells: &[Cell]| {
            let puzzle = overlay_candidates(&unconstrained, clues, cells);
            Some(oracle.count_solutions(&puzzle, 1, conflict_budget)? == 0)
        };
        is_unsatisfiable(core).is_some() && minimize_subset(core, is_unsatisfiable)
    })
}
