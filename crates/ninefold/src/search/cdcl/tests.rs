//! Tests of CDCL in isolation. Through a `Solver`, the lanes would solve most small grids.

use std::ops::ControlFlow;

use itertools::Itertools;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::{probe_replacements, search_solutions};
use crate::grid::{DigitSet, Grid, Pencil, Shape};
use crate::search::textbook::{Event, Method, Run};
use crate::search::{Count, Solver, Stats};
use crate::stop::Deadline;

/// Returns the solutions found within `conflict_budget`, whether the search completed, and the
/// conflict count.
fn list_solutions(puzzle: &Pencil, conflict_budget: u64) -> (Vec<Grid>, bool, u64) {
    let (mut solutions, mut stats) = (Vec::new(), Stats::default());
    let result =
        search_solutions(puzzle, conflict_budget, &Deadline::default(), &mut stats, &mut |grid| {
            solutions.push(grid);
            ControlFlow::Continue(())
        });
    (solutions, result.is_ok(), stats.backtracks)
}

/// Generates pencil marks that contain each candidate with `keep_probability`.
fn generate_pencil_marks(
    shape: &str,
    keep_probability: f64,
    rng: &mut Xoshiro256PlusPlus,
) -> Pencil {
    let shape: Shape = shape.parse().unwrap();
    let generate_candidates =
        |_| shape.get_digits().iter().filter(|_| rng.random_bool(keep_probability)).collect();
    Pencil::from_candidates(shape, shape.iter_cells().map(generate_candidates).collect()).unwrap()
}

#[test]
fn solutions_match_textbook_backtracking() {
    let (mut rng, mut solution_count) = (Xoshiro256PlusPlus::seed_from_u64(1), 0);
    for (shape, keep_probability) in
        [("2x2", 0.8), ("2x3", 0.66), ("3x2", 0.7), ("2x4", 0.55)].repeat(25)
    {
        let puzzle = generate_pencil_marks(shape, keep_probability, &mut rng);
        let (mut run, mut expected) = (Run::new(Method::Backtrack, &puzzle), Vec::new());
        while run.any(|event| event == Event::Solved) {
            expected.push(run.get_problem().get_domains().to_grid());
        }
        solution_count += expected.len();
        expected.sort();
        assert_eq!(
            list_solutions(&puzzle, u64::MAX).0.into_iter().sorted().collect_vec(),
            expected
        );
    }
    assert!(solution_count > 1000, "{solution_count}");
}

#[test]
fn clause_deletion_preserves_solutions() {
    let (mut rng, mut max_conflict_count) = (Xoshiro256PlusPlus::seed_from_u64(2), 0);
    for _ in 0..7 {
        let puzzle = generate_pencil_marks("3x3", 0.6, &mut rng);
        let (solutions, _, conflict_count) = list_solutions(&puzzle, u64::MAX);
        assert_eq!(solutions.iter().unique().count(), solutions.len());
        assert_eq!(
            solutions.len() as u64,
            Solver::new().count(&puzzle, u64::MAX).get_solution_count()
        );
        max_conflict_count = max_conflict_count.max(conflict_count);

        let (prefix, is_complete, _) = list_solutions(&puzzle, conflict_count / 2);
        assert!(solutions.starts_with(&prefix) && is_complete == (conflict_count == 0));
    }
    assert!(max_conflict_count > 15_000, "too few conflicts to trigger clause deletion");
}

#[test]
fn pigeonhole_instance_is_refuted_within_conflict_budget() {
    let shape: Shape = "5x5".parse().unwrap();
    let mut puzzle = Pencil::with_all_candidates(shape);
    for generate_candidates in shape.iter_cells().take(13) {
        puzzle.set(generate_candidates, DigitSet::from_bits((1 << 12) - 1)).unwrap();
    }
    assert_eq!(list_solutions(&puzzle, 100).0, []);
    assert!(list_solutions(&puzzle, 100).1);
}

#[test]
fn probing_keeps_every_replacement_that_has_a_solution() {
    let (mut rng, mut solver) = (Xoshiro256PlusPlus::seed_from_u64(3), Solver::new());
    let (mut kept_count, mut refuted_count) = (0, 0);
    // The sparse 16x16 leaves enough replacements to enable Hall sets.
    for (shape, fill_probability) in
        [("2x3", 0.5), ("3x3", 0.4), ("4x3", 0.5), ("4x4", 0.42)].repeat(3)
    {
        let shape: Shape = shape.parse().unwrap();
        let mut givens = solver.find_first(&Grid::empty(shape)).get_solution().unwrap().clone();
        for cell in shape.iter_cells().filter(|_| !rng.random_bool(fill_probability)) {
            givens.set(cell, None).unwrap();
        }
        let (replacements, _) =
            probe_replacements(&givens, u64::MAX, &Deadline::default()).unwrap();
        for (cell, given) in givens.iter_filled() {
            for digit in shape.get_digits().without_member(given) {
                let mut puzzle = givens.clone();
                puzzle.set(cell, Some(digit)).unwrap();
                if replacements.iter().any(|kept| (kept.cell, kept.digit) == (cell, digit)) {
                    kept_count += 1;
                } else if puzzle.is_conflict_free() {
                    assert_eq!(solver.count(&puzzle, 1), Count::Exactly(0), "{puzzle}");
                    refuted_count += 1;
                }
            }
        }
    }
    assert!(kept_count > 100 && refuted_count > 100, "{kept_count}, {refuted_count}");
}
