//! Differential tests of `Solver`, on every instruction set, against naive backtracking and
//! published results.

mod canonical_order;
#[path = "../common/mod.rs"]
mod common;

use std::collections::BTreeSet;
use std::ops::ControlFlow;
use std::time::Duration;

use common::{parse_grid, read_corpus, read_corpus_grids};
use ninefold::search::{Clues, Count, InstructionSet, Puzzle};
use ninefold::status::Status;
use ninefold::stop::StopReason;
use ninefold::{Digit, DigitSet, Grid, Outcome, Pencil, Shape, Solver, Stop};
use proptest::prelude::*;
use proptest::test_runner::TestRng;

/// The reference implementation: backtracking on the blank with the fewest candidates.
fn search_by_backtracking(
    allowed: &Pencil,
    grid: &mut Grid,
    limit: usize,
    solutions: &mut Vec<Grid>,
) {
    let unconflicted = Pencil::allowed_by(grid);
    let domains = grid.iter_blanks().map(|cell| (cell, unconflicted.get(cell) & allowed.get(cell)));
    let Some((cell, digits)) = domains.min_by_key(|(_, digits)| digits.len()) else {
        return solutions.push(grid.clone());
    };
    for digit in digits {
        if solutions.len() < limit {
            grid.set(cell, Some(digit)).unwrap();
            search_by_backtracking(allowed, grid, limit, solutions);
            grid.set(cell, None).unwrap();
        }
    }
}

fn find_reference_solutions(puzzle: &impl Puzzle, limit: usize) -> Vec<Grid> {
    let (allowed, mut solutions) = (puzzle.as_clues().to_pencil(), Vec::new());
    search_by_backtracking(&allowed, &mut Grid::empty(allowed.get_shape()), limit, &mut solutions);
    solutions
}

fn is_solution_of(solution: &Grid, puzzle: &impl Puzzle) -> bool {
    let (allowed, shape) = (puzzle.as_clues().to_pencil(), solution.get_shape());
    let get_house_digits = |house| {
        shape.iter_house_cells(house).filter_map(|cell| solution.get(cell)).collect::<DigitSet>()
    };
    shape.iter_houses().all(|house| get_house_digits(house) == shape.get_digits())
        && solution.iter_filled().all(|(cell, digit)| allowed.get(cell).contains(digit))
}

fn create_solvers() -> [Solver; 4] {
    InstructionSet::ALL.map(|instructions| Solver::new().with_instructions(instructions))
}

fn sample_digit(shape: Shape, rng: &mut TestRng) -> Digit {
    Digit::new(rng.random_range(1..=shape.get_size() as u8)).unwrap()
}

/// Generates a random subset of a full grid. With probability 0.3, one cell gets a random digit.
fn generate_puzzle(shape: Shape, min_fill_probability: f64, rng: &mut TestRng) -> Grid {
    let mut grid = Grid::empty(shape);
    for diagonal_index in 0..shape.get_box_height().min(shape.get_box_width()) {
        let cell = ninefold::Cell::new(
            diagonal_index * shape.get_box_height(),
            diagonal_index * shape.get_box_width(),
        )
        .unwrap();
        grid.set(cell, Some(sample_digit(shape, rng))).unwrap();
    }
    let mut grid = Solver::new().find_first(&grid).get_solution().unwrap().clone();
    let fill_probability = rng.random_range(min_fill_probability..min_fill_probability + 0.35);
    shape
        .iter_cells()
        .filter(|_| !rng.random_bool(fill_probability))
        .for_each(|cell| grid.set(cell, None).unwrap());
    if rng.random_bool(0.3) {
        grid.set(shape.get_cell(rng.random_range(0..4096)), Some(sample_digit(shape, rng)))
            .unwrap();
    }
    grid
}

/// Generates batches whose sizes are near multiples of the vector widths.
fn create_batch_strategy(
    shapes: &'static [(usize, usize)],
    min_fill_probability: f64,
) -> impl Strategy<Value = Vec<Grid>> {
    let batch_sizes = prop::sample::select(&[1, 2, 7, 8, 9, 15, 16, 17, 31, 32, 33, 64, 65][..]);
    (prop::sample::select(shapes), batch_sizes).prop_perturb(
        move |((box_height, box_width), batch_size), mut rng| {
            (0..batch_size)
                .map(|_| {
                    generate_puzzle(
                        Shape::new(box_height, box_width).unwrap(),
                        min_fill_probability,
                        &mut rng,
                    )
                })
                .collect()
        },
    )
}

fn assert_matches_oracle(puzzles: &[impl Puzzle]) {
    const SOLUTION_LIMIT: usize = 5;
    let expected: Vec<Vec<Grid>> =
        puzzles.iter().map(|puzzle| find_reference_solutions(puzzle, SOLUTION_LIMIT)).collect();
    let outcomes = Solver::new().solve_all(puzzles);
    for ((puzzle, expected), outcome) in puzzles.iter().zip(&expected).zip(&outcomes) {
        assert_eq!(Status::from(outcome), ["none", "unique", "multiple"][expected.len().min(2)]);
        assert!(outcome.get_solution().is_none_or(|solution| is_solution_of(solution, puzzle)));
    }
    let to_count = |solution_count: usize| {
        let variant = if solution_count < SOLUTION_LIMIT { Count::Exactly } else { Count::AtLeast };
        variant(solution_count as u64)
    };
    let counts: Vec<Count> = expected.iter().map(|solutions| to_count(solutions.len())).collect();
    for mut solver in create_solvers() {
        assert_eq!(solver.solve_all(puzzles), outcomes);
        assert_eq!(solver.count_all(puzzles, SOLUTION_LIMIT as u64), counts);
        let first_outcomes = solver.find_first_all(puzzles);
        assert!(
            first_outcomes
                .iter()
                .map(Outcome::get_solution)
                .eq(outcomes.iter().map(Outcome::get_solution))
        );
        for (puzzle, outcome) in puzzles.iter().zip(&outcomes).take(4) {
            assert_eq!(&solver.solve(puzzle), outcome);
            assert_eq!(solver.find_first(puzzle).get_solution(), outcome.get_solution());
        }
        for (puzzle, count) in puzzles.iter().zip(&counts).take(4) {
            assert_eq!(&solver.count(puzzle, SOLUTION_LIMIT as u64), count);
        }
    }
}

proptest! {
    #![proptest_config(common::create_seeded_config(20))]

    #[test]
    fn classic_puzzles_match_oracle(puzzles in create_batch_strategy(&[(3, 3)], 0.25)) {
        assert_matches_oracle(&puzzles);
    }

    #[test]
    fn small_shapes_match_oracle(puzzles in create_batch_strategy(&[(2, 2), (2, 3), (3, 2), (2, 4), (4, 2)], 0.3)) {
        assert_matches_oracle(&puzzles);
    }

    #[test]
    fn large_shapes_match_oracle(puzzles in create_batch_strategy(&[(2, 5), (3, 4), (4, 3), (5, 3), (2, 8), (4, 4), (3, 6)], 0.6)) {
        assert_matches_oracle(&puzzles[..puzzles.len().min(3)]);
    }

    #[test]
    fn candidate_and_except_clues_match_oracle(puzzles in create_batch_strategy(&[(2, 3), (3, 3)], 0.3), eliminations in prop::collection::vec((0..81usize, 1..=6u8), 12)) {
        let iter_eliminations = |shape: Shape| eliminations.iter().map(move |&(cell, digit)| (shape.get_cell(cell), Digit::new(digit).unwrap()));
        let mut pencils: Vec<Pencil> = puzzles.iter().map(Pencil::from).collect();
        for pencil in &mut pencils {
            iter_eliminations(pencil.get_shape()).take(4).for_each(|(cell, digit)| _ = pencil.remove(cell, digit));
        }
        assert_matches_oracle(&pencils);
        assert_matches_oracle(&iter_eliminations(puzzles[0].get_shape()).map(|(cell, digit)| Clues::Except(&puzzles[0], cell, digit)).collect::<Vec<_>>());
    }

    #[test]
    fn sparse_grid_solution_is_independent_of_batch(puzzles in create_batch_strategy(&[(3, 3)], 0.0)) {
        let outcomes = Solver::new().solve_all(&puzzles);
        for mut solver in create_solvers() {
            assert!(solver.solve_all(puzzles.iter().rev()).iter().rev().eq(&outcomes));
        }
        for (puzzle, outcome) in puzzles.iter().zip(&outcomes) {
            assert_eq!(&Solver::new().solve(puzzle), outcome);
            assert!(outcome.get_solution().is_none_or(|solution| is_solution_of(solution, puzzle)));
        }
    }

    #[test]
    fn enumeration_is_complete_distinct_and_deterministic(puzzles in create_batch_strategy(&[(2, 3), (3, 3), (2, 5)], 0.35)) {
        let solutions = common::list_solutions(&mut Solver::new(), &puzzles[0], 300);
        let distinct: BTreeSet<&Grid> = solutions.iter().collect();
        assert!(solutions.iter().all(|solution| is_solution_of(solution, &puzzles[0])));
        assert_eq!((solutions.len(), distinct.len()), (find_reference_solutions(&puzzles[0], 300).len(), solutions.len()));
        for mut solver in create_solvers() {
            assert_eq!(common::list_solutions(&mut solver, &puzzles[0], 300), solutions);
            // Counting skips symmetric subtrees, which enumeration visits.
            assert_eq!(solver.count(&puzzles[0], 300).get_solution_count(), solutions.len() as u64);
        }
    }

    /// These puzzles outlast the single search, and make the lanes leave the canonical order.
    #[test]
    fn hard_puzzles_with_one_change_match_cdcl(changes in prop::collection::vec((0..81usize, 0..=9u8), 40)) {
        let hard_puzzle = parse_grid("8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..");
        let puzzles: Vec<Grid> = changes.iter().map(|&(cell, digit)| {
            let mut puzzle = hard_puzzle.clone();
            puzzle.set(Shape::CLASSIC.get_cell(cell), Digit::new(digit)).unwrap();
            puzzle
        }).collect();
        let cdcl_stop = Stop { conflict_budget: Some(u64::MAX), ..Stop::default() };
        let (mut solver, mut cdcl) = (Solver::new(), Solver::new().with_stop(cdcl_stop));
        for (puzzle, outcome) in puzzles.iter().zip(solver.solve_all(&puzzles)) {
            assert_eq!(Status::from(&outcome), Status::from(&cdcl.solve(puzzle)));
            assert!(outcome.get_solution().is_none_or(|solution| is_solution_of(solution, puzzle)));
            assert_eq!(solver.find_first(puzzle).get_solution(), outcome.get_solution());
            assert_eq!(solver.count(puzzle, 3), cdcl.count(puzzle, 3));
            assert_eq!(solver.solve(puzzle), outcome);
        }
    }
}

#[test]
fn empty_grid_counts_match_published_values() {
    let create_empty_grid =
        |box_height, box_width| Grid::empty(Shape::new(box_height, box_width).unwrap());
    for mut solver in create_solvers() {
        let counts = solver.count_all([create_empty_grid(2, 2), create_empty_grid(3, 3)], 1000);
        assert_eq!(counts, [Count::Exactly(288), Count::AtLeast(1000)]);
    }
    // Each of the 720 permutations of the first row has the same number of completions.
    let first_row = parse_grid(&format!("{:.<36}", 123_456));
    assert_eq!(Solver::new().count(&first_row, u64::MAX), Count::Exactly(28_200_960 / 720));
}

/// CDCL, which takes over if the guess budget is too small, guesses more than once per solution.
#[test]
fn empty_grid_is_counted_within_first_stage() {
    let mut solver = Solver::new();
    assert_eq!(solver.count(&Grid::empty(Shape::CLASSIC), 100_000), Count::AtLeast(100_000));
    assert!(solver.take_stats().guesses < 80_000);
}

#[test]
fn limit_break_and_timeout_end_the_search() {
    let (mut solver, empty) = (Solver::new(), Grid::empty(Shape::CLASSIC));
    assert_eq!(solver.count(&empty, 0), Count::AtLeast(0));
    assert_eq!(
        solver.list_solutions(&empty, u64::MAX, |_| ControlFlow::Break(())),
        Count::AtLeast(1)
    );
    solver.set_stop(Stop::after(Duration::ZERO));
    assert!(matches!(solver.count(&empty, u64::MAX), Count::Timeout(_, StopReason::Timeout)));
    assert_eq!(
        solver.solve(&Grid::empty(Shape::new(8, 8).unwrap())),
        Outcome::Timeout(StopReason::Timeout)
    );
}

#[test]
fn unsolvable_sparse_grid_is_refuted() {
    // Box 9 has only two cells left for 1, 2 and 3.
    let puzzle = parse_grid(&format!("{:.>81}", "123.........231...........4"));
    assert_eq!(Solver::new().solve(&puzzle), Outcome::None);
}

#[test_with::env(NINEFOLD_CORPUS)]
#[test]
fn benchmark_sets_are_solved() {
    let sets = [
        "euler50",
        "top95",
        "top1465",
        "clue17",
        "hardest11",
        "hardest1106",
        "tridagon",
        "unbiased",
        "multi",
    ];
    for set in sets {
        let puzzles = read_corpus_grids(&format!("puzzles/{set}.txt"));
        assert!(puzzles.len() >= 50);
        let (mut solver, outcomes) = (Solver::new(), Solver::new().solve_all(&puzzles));
        for (puzzle, outcome) in puzzles.iter().zip(&outcomes).step_by(10) {
            assert_eq!(&solver.solve(puzzle), outcome);
        }
        for (puzzle, outcome) in puzzles.iter().zip(outcomes) {
            assert_eq!(Status::from(&outcome), if set == "multi" { "multiple" } else { "unique" });
            assert!(is_solution_of(outcome.get_solution().unwrap(), puzzle));
        }
    }
}

#[test_with::env(NINEFOLD_CORPUS)]
#[test]
fn solutions_and_counts_match_published_values() {
    let (kaggle, counts) = (read_corpus("puzzles/kaggle.csv"), read_corpus("puzzles/counts.txt"));
    let rows = kaggle
        .lines()
        .skip(1)
        .map(|row| (parse_grid(&row[..81]), Outcome::Unique(parse_grid(&row[82..163]))));
    let (puzzles, expected): (Vec<Grid>, Vec<Outcome>) = rows.unzip();
    assert!(Solver::new().solve_all(&puzzles) == expected);
    for mut solver in create_solvers() {
        for fields in counts.lines().map(|line| line.split(':').collect::<Vec<_>>()) {
            assert_eq!(
                solver.count(&parse_grid(fields[0]), 1000),
                Count::Exactly(fields[1].parse().unwrap())
            );
        }
    }
}
