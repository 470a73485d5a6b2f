//! Differential tests of every search method against a SAT solver, across shapes.

mod common;
#[path = "common/oracle.rs"]
mod oracle;

use std::time::Duration;

use itertools::Itertools;
use ninefold::check::{Verdict, grade};
use ninefold::search::textbook::{Arc, Ending, Event, Method, Problem, Run};
use ninefold::search::{Count, Puzzle, Stats};
use ninefold::status::Status;
use ninefold::stop::Deadline;
use ninefold::stop::StopReason;
use ninefold::{DigitSet, Grid, Outcome, Pencil, Shape, Solver, Stop};

fn parse_shapes(names: &str) -> impl Iterator<Item = Shape> {
    names.split(' ').map(|name| name.parse().unwrap())
}

/// Compares the enumeration, the count and the outcome with the oracle, and returns the status.
fn assert_matches_oracle(puzzle: &impl Puzzle) -> &'static str {
    const SOLUTION_LIMIT: usize = 40;
    let pencil = puzzle.as_clues().to_pencil();
    let (expected, actual) = (
        oracle::find_solutions(&pencil, SOLUTION_LIMIT),
        common::list_solutions(&mut Solver::new(), puzzle, SOLUTION_LIMIT as u64),
    );
    assert_eq!(actual.len(), expected.len(), "{pencil:?}");
    assert!(actual.iter().all_unique(), "{pencil:?}");
    assert!(actual.iter().all(|grid| grade(puzzle, grid).verdict == Verdict::Correct));
    assert_eq!(
        Solver::new().count(puzzle, SOLUTION_LIMIT as u64).get_solution_count(),
        expected.len() as u64
    );
    let status = Status::from(&Solver::new().solve(puzzle)).as_str();
    assert_eq!(status, ["none", "unique", "multiple"][expected.len().min(2)]);
    status
}

#[test]
fn outcomes_and_counts_match_sat_oracle() {
    let (mut rng, mut statuses) = (oracle::create_rng(1), Vec::new());
    for shape in parse_shapes("2x2 2x3 3x2 4x2 3x3 2x5 3x4 5x3 4x4 3x6 2x9 5x4 5x5 6x6") {
        for fill_probability in [0.5, 0.55, 0.6, 0.7] {
            let mut puzzle = oracle::generate_puzzle(
                shape,
                fill_probability + shape.get_size() as f64 / 250.,
                &mut rng,
            );
            statuses.push(assert_matches_oracle(&puzzle));
            oracle::insert_typo(&mut puzzle, &mut rng);
            statuses.push(assert_matches_oracle(&puzzle));
        }
        assert_matches_oracle(&oracle::generate_pencil_marks(
            shape,
            3.5 / shape.get_size() as f64,
            &mut rng,
        ));
    }
    assert_eq!(statuses.iter().unique().count(), 3);
}

#[test]
fn empty_grid_counts_match_known_values() {
    let create_empty_grid = |shape: &str| Grid::empty(shape.parse().unwrap());
    assert_eq!(Solver::new().count(&create_empty_grid("2x2"), 1000), Count::Exactly(288));
    // Each of the 720 permutations of the first row has the same number of completions.
    let mut values = [0; 36];
    values[..6].copy_from_slice(&[1, 2, 3, 4, 5, 6]);
    let first_row_grid = Grid::from_values(create_empty_grid("2x3").get_shape(), &values).unwrap();
    assert_eq!(Solver::new().count(&first_row_grid, u64::MAX), Count::Exactly(28_200_960 / 720));
}

#[test]
fn empty_grids_up_to_64x64_are_solved() {
    for shape in parse_shapes("6x6 7x7 2x32 8x8") {
        let empty = Grid::empty(shape);
        let Outcome::Multiple(grid) = Solver::new().solve(&empty) else { panic!("{shape}") };
        assert_eq!(grade(&empty, &grid).verdict, Verdict::Correct);
    }
}

#[test]
fn large_grid_enumeration_has_no_duplicates() {
    let puzzle = oracle::generate_puzzle("5x5".parse().unwrap(), 0.2, &mut oracle::create_rng(2));
    let actual = common::list_solutions(&mut Solver::new(), &puzzle, 3000);
    assert_eq!(actual.iter().unique().count(), 3000);
    assert!(actual.iter().all(|grid| grade(&puzzle, grid).verdict == Verdict::Correct));
    assert_eq!(actual[..100], common::list_solutions(&mut Solver::new(), &puzzle, 100));
}

#[test]
fn timeout_aborts_solver_and_textbook_search() {
    let (stop, empty) =
        (Stop::after(Duration::from_millis(5)), Grid::empty("5x5".parse().unwrap()));
    let count = Solver::new().with_stop(stop.clone()).count(&empty, u64::MAX);
    assert!(matches!(count, Count::Timeout(_, StopReason::Timeout)));
    let ending = Method::Backtrack.solve(
        &empty,
        &Stop::after(Duration::ZERO).start(),
        &mut Stats::default(),
    );
    assert_eq!(ending, Ending::Decided(Outcome::Timeout(StopReason::Timeout)));
}

#[test_with::env(NINEFOLD_CORPUS)]
#[test]
fn corpus_puzzles_of_other_sizes_have_expected_status() {
    let sets = [
        ("8x8-box2x4", 21, "unique"),
        ("15x15-box3x5", 62, "unique"),
        ("16x16-top44", 44, "unique"),
        ("25x25-lloyd40", 10, "multiple"),
        ("25x25-lloyd45", 10, "multiple"),
        ("25x25-forum", 2, "unique"),
        ("36x36-metcalf", 1, "unique"),
        ("49x49-metcalf", 1, "unique"),
    ];
    for (name, sample_size, status) in sets {
        let text = common::read_corpus(&format!("puzzles/sizes/{name}.txt"));
        for puzzle in text.lines().take(sample_size).map(common::parse_grid) {
            let outcome = Solver::new().solve(&puzzle);
            assert_eq!(Status::from(&outcome), status, "{name}");
            assert_eq!(grade(&puzzle, outcome.get_solution().unwrap()).verdict, Verdict::Correct);
        }
    }
}

fn solve_with_method(method: Method, puzzle: &impl Puzzle) -> Ending {
    method.solve(puzzle, &Deadline::default(), &mut Stats::default())
}

#[test]
fn textbook_methods_preserve_all_solutions() {
    let mut rng = oracle::create_rng(3);
    for shape in parse_shapes("2x2 2x3 3x2 2x4 3x3").flat_map(|shape| [shape; 8]) {
        let mut grid =
            oracle::generate_puzzle(shape, 0.4 + shape.get_size() as f64 / 50., &mut rng);
        oracle::insert_typo(&mut grid, &mut rng);
        let expected = oracle::find_solutions(&Pencil::from(&grid), usize::MAX);
        let status = ["none", "unique", "multiple"][expected.len().min(2)];
        for method in Method::ALL {
            match solve_with_method(method, &grid) {
                Ending::Decided(outcome) => assert_eq!(Status::from(&outcome), status),
                Ending::Stuck(remaining) => {
                    assert_ne!(method, Method::Backtrack);
                    assert!(
                        expected
                            .iter()
                            .all(|grid| grade(&remaining, grid).verdict == Verdict::Correct)
                    );
                    let mut problem = Problem::new(&remaining);
                    let arcs: Vec<Arc> = problem.arcs().collect();
                    assert!(arcs.into_iter().all(|arc| problem.revise(arc).is_none()));
                }
            }
        }
        let solved_events =
            Run::new(Method::Backtrack, &grid).filter(|&event| event == Event::Solved);
        assert_eq!(solved_events.count(), expected.len());
    }
}

#[test]
fn event_replay_reproduces_domains() {
    let mut rng = oracle::create_rng(4);
    let mut replayed = oracle::generate_pencil_marks("2x3".parse().unwrap(), 0.65, &mut rng);
    let mut run = Run::new(Method::Backtrack, &replayed);
    let (mut saved_domains, mut replayed_stats) = (Vec::new(), Stats::default());
    while let Some(event) = run.next() {
        match event {
            Event::Removal { cell, digit, .. } => assert!(replayed.remove(cell, digit)),
            Event::OnlyPlace { cell, digit, .. } => {
                replayed.set(cell, DigitSet::from_member(digit)).unwrap()
            }
            Event::Guess { cell, digit, depth } => {
                saved_domains.push(replayed.clone());
                replayed.set(cell, DigitSet::from_member(digit)).unwrap();
                replayed_stats.guesses += 1;
                assert_eq!(saved_domains.len(), depth);
            }
            Event::Backtrack { depth, .. } => {
                replayed = saved_domains.pop().unwrap();
                replayed_stats.backtracks += 1;
                assert_eq!(saved_domains.len(), depth);
            }
            _ => {}
        }
        assert_eq!(&replayed, run.get_problem().get_domains());
    }
    assert!(replayed_stats.backtracks > 0);
    assert_eq!(replayed_stats, Stats { revisions: 0, ..run.get_stats() });
}

#[test_with::env(NINEFOLD_CORPUS)]
#[test]
fn textbook_methods_solve_expected_corpus_puzzles() {
    let names = ["easy", "medium1", "medium2", "medium3", "medium4", "hard1", "hard2"];
    for (index, name) in names.into_iter().enumerate() {
        let text = common::read_corpus(&format!("puzzles/courses/upenn-cis521/{name}.txt"));
        let puzzle = common::parse_grid(&text.split_whitespace().join(""));
        for (method, solved_count) in Method::ALL.into_iter().zip([1, 5, 7]) {
            let status = if index < solved_count { "unique" } else { "stuck" };
            assert_eq!(solve_with_method(method, &puzzle).status(), status, "{method} on {name}");
        }
    }
    for name in ["puzzles/euler50.txt", "puzzles/top95.txt"] {
        for puzzle in common::read_corpus_grids(name) {
            let expected = Ending::Decided(Solver::new().solve(&puzzle));
            assert_eq!(solve_with_method(Method::Backtrack, &puzzle), expected);
        }
    }
}
