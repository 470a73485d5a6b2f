//! Diagnosis of a puzzle that has several solutions.

use std::cmp::Reverse;

use super::Report;
use super::oracle::{
    LARGE_CONFLICT_BUDGET, SMALL_CONFLICT_BUDGET, SolutionOracle, minimize_subset,
    overlay_candidates,
};
use crate::grid::{Cell, Grid, Pencil, Position};
use crate::logic::Candidate;
use crate::search::Puzzle;

/// The number of solutions sampled to rank the cells by how many solutions they exclude.
const SOLUTION_SAMPLE_SIZE: u64 = 32;

/// The conflict budget of that sample.
const SAMPLE_CONFLICT_BUDGET: u64 = 10_000;

/// A set of more additions than this amounts to a new puzzle, so it is minimized only under
/// `SMALL_CONFLICT_BUDGET`.
const MAX_CELLS_FOR_LARGE_BUDGET: usize = 128;

/// Adds to `report` two solutions, the cells where they differ, and givens that make the first
/// unique.
///
/// `solution` is the fallback if `oracle` lists none within its limits.
pub fn diagnose_puzzle(
    position: &Position,
    solution: Grid,
    oracle: &mut SolutionOracle<'_>,
    report: &mut Report,
) {
    let clues = position.as_clues().to_pencil();
    // The search for the status has already found two solutions, but more may be far harder.
    let mut other_solutions = oracle
        .list_solutions(&clues, SOLUTION_SAMPLE_SIZE, SAMPLE_CONFLICT_BUDGET)
        .or_else(|| oracle.list_solutions_without_work_limit(&clues, 2, u64::MAX))
        .unwrap_or_default();
    // Consecutive solutions of one search are similar, so one of them gives the smallest
    // difference.
    let solution = other_solutions.pop().unwrap_or(solution);
    let differs_at = |other: &Grid, cell: Cell| other.get(cell) != solution.get(cell);

    // Adding all blanks makes the solution unique. Prefer to keep the cells that exclude the most
    // solutions.
    let mut cells = Vec::from_iter(position.digits().iter_blanks());
    cells.sort_by_cached_key(|&cell| {
        Reverse(other_solutions.iter().filter(|other| differs_at(other, cell)).count())
    });
    let source = Pencil::from(&solution);
    let mut minimize_cells = |cells: &mut Vec<Cell>, conflict_budget| {
        minimize_subset(cells, |cells| {
            Some(
                oracle.count_solutions(
                    &overlay_candidates(&clues, &source, cells),
                    2,
                    conflict_budget,
                )? == 1,
            )
        })
    };
    let is_minimal = minimize_cells(&mut cells, SMALL_CONFLICT_BUDGET)
        || cells.len() <= MAX_CELLS_FOR_LARGE_BUDGET
            && minimize_cells(&mut cells, LARGE_CONFLICT_BUDGET);
    let added = solution.iter_filled().filter(|(cell, _)| cells.contains(cell));
    report.additions = added.map(|(cell, digit)| Candidate { cell, digit }).collect();
    report.is_truncated = !is_minimal;

    let list_differences = |other: &Grid| -> Vec<Cell> {
        position.get_shape().iter_cells().filter(|&cell| differs_at(other, cell)).collect()
    };
    let nearest = other_solutions.into_iter().min_by_key(|other| list_differences(other).len());
    report.differences = nearest.as_ref().map(list_differences).unwrap_or_default();
    report.solutions = [solution].into_iter().chain(nearest).collect();
}
