//! Conflicts, domain wipeouts, diagnoses and grades.

mod common;
#[path = "common/oracle.rs"]
mod oracle;

use std::time::Duration;

use common::parse_grid;
use itertools::{Itertools, iproduct};
use ninefold::check::{self, Checker, Report, Status, Substitution, Typo, Verdict};
use ninefold::draw::{Marks, Role};
use ninefold::generate::{Generator, Request};
use ninefold::stop::StopReason;
use ninefold::{Cell, Digit, DigitSet, Grid, Pencil, Position, Shape, Solver, Stop};

fn check_position(position: impl Into<Position>) -> Report {
    Checker::default().check(&position.into())
}

fn count_solutions(grid: &Grid) -> usize {
    oracle::find_solutions(&grid.into(), 2).len()
}

fn replace_cell(grid: &Grid, cell: Cell, digit: Option<Digit>) -> Grid {
    let mut grid = grid.clone();
    grid.set(cell, digit).unwrap();
    grid
}

fn assert_minimal_culprits(clues: &Pencil, culprits: &[Cell]) {
    let is_solvable_without = |omitted: Option<Cell>| {
        let mut pencil = Pencil::with_all_candidates(clues.get_shape());
        for &cell in culprits.iter().filter(|&&cell| Some(cell) != omitted) {
            pencil.set(cell, clues.get(cell)).unwrap();
        }
        !oracle::find_solutions(&pencil, 1).is_empty()
    };
    assert!(!is_solvable_without(None), "{clues:?}");
    assert!(culprits.iter().all(|&cell| is_solvable_without(Some(cell))), "{clues:?}");
}

#[test]
fn rules_report_every_conflict_and_wipeout() {
    let get_text = |line| check::rules(&parse_grid(line).into()).describe_findings();
    assert_eq!(
        get_text("11.1............")[..2],
        [
            "conflict: 1 is repeated in row 1: r1c1, r1c2 and r1c4",
            "conflict: 1 is repeated in box 1: r1c1 and r1c2"
        ]
    );
    assert_eq!(
        get_text(".234....1......."),
        ["block: r1c1 has no candidate", "block: 1 has no place in row 1",]
    );
    assert_eq!(
        get_text("..34....22......")[1..].iter().find(|line| line.contains("only")).unwrap(),
        "block: 1 is the only candidate of r1c1 and r1c2 in row 1"
    );
}

#[test]
fn rules_distinguish_partial_from_complete_grid() {
    let get_status = |line| {
        let report = check::rules(&parse_grid(line).into());
        (report.status, report.complete)
    };
    assert_eq!(get_status("1234............"), (Status::Consistent, false));
    assert_eq!(get_status("1234341221434321"), (Status::Consistent, true));
    assert_eq!(get_status("2134341221434321"), (Status::None, true));
}

#[test]
fn diagnosis_matches_sat_oracle() {
    let (mut rng, mut outcomes) = (oracle::create_rng(5), Vec::new());
    for (shape, cases) in [("2x2", 30), ("3x2", 30), ("3x3", 20), ("2x5", 6)] {
        for _ in 0..cases {
            let mut puzzle = oracle::generate_puzzle(shape.parse().unwrap(), 0.45, &mut rng);
            oracle::insert_typo(&mut puzzle, &mut rng);
            let report = check_position(puzzle.clone());
            assert_eq!(
                report.status,
                [Status::None, Status::Unique, Status::Multiple][count_solutions(&puzzle)]
            );
            assert!(!report.is_truncated);
            match report.status {
                Status::None => assert_unsolvable_diagnosis(&puzzle, &report),
                Status::Multiple => assert_ambiguity_diagnosis(&puzzle, &report),
                _ => assert_eq!(report.to_string(), "exactly one solution"),
            }
            outcomes.push((
                ninefold::status::Status::from(report.status).as_str(),
                report.typos.is_empty(),
            ));
        }
    }
    assert_eq!(outcomes.iter().unique().count(), 4);
}

fn assert_unsolvable_diagnosis(puzzle: &Grid, report: &Report) {
    assert_minimal_culprits(&puzzle.into(), &report.culprits);
    let typos = puzzle.iter_filled().filter_map(|(cell, digit)| {
        let count_without_given = count_solutions(&replace_cell(puzzle, cell, None));
        let is_correction = |&other: &Digit| {
            count_without_given > 0
                && count_solutions(&replace_cell(puzzle, cell, Some(other))) == 1
        };
        let corrections: DigitSet =
            puzzle.get_shape().get_digits().iter().filter(is_correction).collect();
        let typo = Typo { cell, digit, removable: count_without_given == 1, corrections };
        (!corrections.is_empty()).then_some(typo)
    });
    assert_eq!(report.typos, typos.sorted_by_key(|typo| !typo.removable).collect_vec());
    assert_eq!(report.substitutions, list_substitutions_by_brute_force(puzzle));
}

/// Every substitution of `puzzle`, by testing each subset of the cells of each digit.
fn list_substitutions_by_brute_force(puzzle: &Grid) -> Vec<Substitution> {
    let digits = puzzle.get_shape().get_digits().iter().collect_vec();
    let mut substitutions = Vec::new();
    for (&digit, &correction) in iproduct!(&digits, &digits) {
        let (all_cells, is_absent) =
            (list_cells(puzzle, digit), list_cells(puzzle, correction).is_empty());
        for cells in all_cells.iter().copied().powerset() {
            let corrected = replace_cells(puzzle, &cells, correction);
            if cells.len() > 1
                && (is_absent || cells == all_cells)
                && corrected.is_conflict_free()
                && count_solutions(&corrected) == 1
            {
                substitutions.push(Substitution { digit, correction, cells });
            }
        }
    }
    substitutions.into_iter().sorted().collect()
}

fn list_cells(grid: &Grid, digit: Digit) -> Vec<Cell> {
    grid.iter_filled().filter(|&(_, given)| given == digit).map(|(cell, _)| cell).collect()
}

fn replace_cells(grid: &Grid, cells: &[Cell], digit: Digit) -> Grid {
    cells.iter().fold(grid.clone(), |grid, &cell| replace_cell(&grid, cell, Some(digit)))
}

fn generate_minimal_puzzles(shape: &str, count: u64) -> Vec<Grid> {
    let request = Request { shape: shape.parse().unwrap(), ..Request::default() };
    Generator::new(request, 1)
        .unwrap()
        .puzzles(0..count)
        .map(|generated| generated.unwrap().puzzle)
        .collect()
}

#[test]
fn digit_misread_everywhere_is_reported_as_substitution() {
    let (correction, digit) = (Digit::new(1).unwrap(), Digit::new(4).unwrap());
    let mut checked_count = 0;
    for (shape, count) in [("2x3", 40), ("3x3", 40), ("4x4", 1)] {
        for puzzle in generate_minimal_puzzles(shape, count) {
            let cells = list_cells(&puzzle, correction);
            let misread = replace_cells(&puzzle, &cells, digit);
            let report = check_position(misread.clone());
            if report.status != Status::None || cells.len() < 2 {
                continue;
            }
            assert!(
                report.substitutions.contains(&Substitution { digit, correction, cells }),
                "{report}"
            );
            assert!(!report.to_string().contains("likely"), "{report}");
            if shape != "4x4" {
                assert_eq!(report.substitutions, list_substitutions_by_brute_force(&misread));
            }
            checked_count += 1;
        }
    }
    assert!(checked_count > 30, "{checked_count}");
}

#[test]
fn digit_that_is_always_a_misreading_is_reported_as_substitution() {
    let mut checked_count = 0;
    for puzzle in generate_minimal_puzzles("3x3", 300) {
        let mut digits = Shape::CLASSIC.get_digits().iter();
        let Some(digit) = digits.find(|&digit| list_cells(&puzzle, digit).is_empty()) else {
            continue;
        };
        let correction = puzzle.iter_filled().next().unwrap().1;
        let all_cells = list_cells(&puzzle, correction);
        let Some((cells, [_, ..])) = all_cells.split_at_checked(2) else { continue };
        let misread = replace_cells(&puzzle, cells, digit);
        let report = check_position(misread.clone());
        if report.status != Status::None {
            continue;
        }
        assert!(report.substitutions.contains(&Substitution {
            digit,
            correction,
            cells: cells.to_vec()
        }));
        assert_eq!(report.substitutions, list_substitutions_by_brute_force(&misread));
        checked_count += 1;
    }
    assert!(checked_count > 5, "{checked_count}");
}

#[test]
fn marks_emphasise_every_explanation_alike() {
    let cells = ["r1c1", "r2c2", "r3c3", "r4c4"].map(|name| name.parse::<Cell>().unwrap());
    let (digit, correction) = (Digit::new(2).unwrap(), Digit::new(1).unwrap());
    let create_typo = |cell| Typo { cell, digit, removable: true, corrections: DigitSet::EMPTY };
    let mut report = Report::default();
    report.typos.extend(cells[..2].iter().copied().map(create_typo));
    report.substitutions.push(Substitution { digit, correction, cells: cells[2..].to_vec() });
    let mut expected = Marks::default();
    expected.cells(Role::Emphasis, cells);
    assert_eq!(Marks::from_report(&Grid::empty(Shape::CLASSIC).into(), &report), expected);
}

#[test]
fn typo_is_likely_only_as_sole_explanation_of_complete_search() {
    let (cell, digit, correction) =
        ("r1c1".parse().unwrap(), Digit::new(7).unwrap(), Digit::new(1).unwrap());
    let typo =
        Typo { cell, digit, removable: false, corrections: DigitSet::from_member(correction) };
    let mut report = Report::default();
    report.typos.push(typo);
    assert_eq!(
        report.describe_findings(),
        ["likely typo: r1c1 is 7, and 1 there leaves one solution"]
    );
    let mut truncated = report.clone();
    truncated.is_truncated = true;
    assert!(truncated.describe_findings()[0].starts_with("possible typo"));

    let cells = vec![cell, "r2c4".parse().unwrap()];
    report.substitutions.push(Substitution { digit, correction, cells });
    assert_eq!(
        report.describe_findings(),
        [
            "possible typo: r1c1 is 7, and 1 there leaves one solution",
            "possible substitution: r1c1 and r2c4 are 7, and 1 there leaves one solution"
        ]
    );
    let json = serde_json::to_value(&report).unwrap();
    let expected = serde_json::json!([{"digit": 7, "correction": 1, "cells": ["r1c1", "r2c4"]}]);
    assert_eq!((&json["substitutions"], &json["cut_short"]), (&expected, &false.into()));
}

#[test]
fn player_entries_do_not_hide_typos_in_givens() {
    let givens = parse_grid("1.....2..3.....4");
    let givens = replace_cell(&givens, "r4c1".parse().unwrap(), Digit::new(1));
    let expected = check_position(givens.clone()).typos;
    assert!(!expected.is_empty());
    let digits = replace_cell(&givens, "r2c4".parse().unwrap(), Digit::new(2));
    assert_eq!(check_position(Position::new(givens, Some(digits), None).unwrap()).typos, expected);
}

fn assert_ambiguity_diagnosis(puzzle: &Grid, report: &Report) {
    let [first, second] = &report.solutions[..] else { panic!("{report:?}") };
    assert!(
        [first, second].iter().all(|grid| check::grade(puzzle, grid).verdict == Verdict::Correct)
    );
    let differences = puzzle.iter_blanks().filter(|&cell| first.get(cell) != second.get(cell));
    assert_eq!(report.differences, differences.collect_vec());
    assert!(report.differences.len() >= 4);
    let add_given = |grid, entry: &ninefold::logic::Candidate| {
        replace_cell(&grid, entry.cell, Some(entry.digit))
    };
    let completed = report.additions.iter().fold(puzzle.clone(), add_given);
    assert_eq!(oracle::find_solutions(&(&completed).into(), 2), std::slice::from_ref(first));
    assert!(
        report
            .additions
            .iter()
            .all(|entry| count_solutions(&replace_cell(&completed, entry.cell, None)) == 2)
    );
}

#[test]
fn pencil_marks_can_be_culprits() {
    let mut rng = oracle::create_rng(6);
    let mut marks = oracle::generate_pencil_marks(Shape::CLASSIC, 0.3, &mut rng);
    while let Some(solution) = oracle::find_solutions(&marks, 1).pop() {
        let (cell, digit) =
            solution.iter_filled().max_by_key(|&(cell, _)| marks.get(cell).len()).unwrap();
        marks.remove(cell, digit);
    }
    assert_minimal_culprits(&marks, &check_position(marks.clone()).culprits);
}

#[test]
fn player_mistakes_are_not_reported_as_typos() {
    let givens = parse_grid("1.....2..3.....4");
    let solution = check_position(givens.clone()).solutions.remove(0);
    let mut marks = Pencil::with_all_candidates(givens.get_shape());
    let (placed, marked): (Cell, Cell) = ("r1c2".parse().unwrap(), "r4c1".parse().unwrap());
    marks.remove(marked, solution.get(marked).unwrap());
    let digits = replace_cell(&givens, placed, Digit::new(4));
    let report = check_position(Position::new(givens, Some(digits), Some(marks)).unwrap());
    assert_eq!(
        report.mistakes.iter().map(ToString::to_string).collect_vec(),
        ["the 4 placed in r1c2 is wrong", "the candidate 2 should not have been erased from r4c1"]
    );
    assert_eq!(report.typos, []);
}

#[test]
fn no_solution_reports_simplest_cause() {
    let get_text = |line: &str| check::no_solution(&parse_grid(line).into(), &Stop::default());
    assert_eq!(
        get_text("11.............."),
        "no solution: 1 is repeated in row 1: r1c1 and r1c2 (and 1 more)"
    );
    assert_eq!(get_text(".234....1......."), "no solution: r1c1 has no candidate");
    let rows = ["...123...", ".5.......", ".4.......", "1........", "2........", "3........"];
    let hall_violator = format!("{:.<81}", rows.concat());
    assert_eq!(
        get_text(&hall_violator),
        "no solution: 1, 2 and 3 have only r2c3 and r3c3 left in box 1"
    );
}

#[test]
fn large_grid_is_diagnosed_within_budget() {
    let (shape, mut rng) = ("5x5".parse().unwrap(), oracle::create_rng(7));
    let mut puzzle = oracle::generate_puzzle(shape, 0.55, &mut rng);
    assert_ambiguity_diagnosis(&puzzle, &check_position(puzzle.clone()));
    while count_solutions(&puzzle) > 0 {
        oracle::insert_typo(&mut puzzle, &mut rng);
    }
    let report = check_position(puzzle.clone());
    assert_eq!((report.status, report.is_truncated), (Status::None, false));
    assert!(report.culprits.iter().all(|&cell| puzzle.get(cell).is_some()));
}

/// Asserts that `report` lists `correction` for `cell`.
fn assert_typo_is_listed(report: &Report, cell: Cell, correction: Digit) {
    let is_expected = |typo: &Typo| typo.cell == cell && typo.corrections.contains(correction);
    assert!(report.typos.iter().any(is_expected), "{report}");
}

#[test]
fn typo_in_large_grid_is_found_even_if_status_is_undecided() {
    let puzzle = generate_minimal_puzzles("7x7", 1).remove(0);
    let stop = Stop { conflict_budget: Some(3_000), ..Stop::default() };
    let mut solver = Solver::new().with_stop(stop);
    let mut mistyped_puzzles = puzzle.iter_filled().flat_map(|(cell, correction)| {
        let digits = Pencil::allowed_by(&replace_cell(&puzzle, cell, None)).get(cell);
        let digit = digits.without_member(correction).first()?;
        Some((replace_cell(&puzzle, cell, Some(digit)), cell, correction))
    });
    let (report, cell, correction) = mistyped_puzzles
        .find_map(|(mistyped, cell, correction)| {
            solver.solve(&mistyped).get_stop_reason()?;
            let report = check_position(mistyped);
            (report.status == Status::Timeout).then_some((report, cell, correction))
        })
        .unwrap();
    assert_typo_is_listed(&report, cell, correction);
    assert_eq!((report.is_truncated, report.stop_reason), (true, Some(StopReason::ConflictBudget)));
    assert!(report.culprits.is_empty() && report.typos.iter().all(|typo| !typo.removable));
}

#[test_with::env(NINEFOLD_CORPUS)]
#[test]
fn typo_is_found_in_large_grid_that_needs_hall_sets() {
    let text = common::read_corpus("puzzles/sizes/36x36-metcalf.txt");
    let (puzzle, cell) = (parse_grid(text.trim()), "r1c3".parse().unwrap());
    let report = check_position(replace_cell(&puzzle, cell, Digit::new(18)));
    assert_eq!(report.status, Status::None);
    assert_typo_is_listed(&report, cell, puzzle.get(cell).unwrap());
}

#[test]
fn timeout_reports_only_established_facts() {
    let mut checker = Checker::with_stop(Stop::after(Duration::ZERO));
    let empty = Grid::empty("5x5".parse().unwrap());
    assert_eq!(checker.check(&empty.clone().into()).status, Status::Timeout);
    let conflicting = empty
        .get_shape()
        .iter_cells()
        .take(2)
        .fold(empty, |grid, cell| replace_cell(&grid, cell, Digit::new(1)));
    let report = checker.check(&conflicting.into());
    assert_eq!(
        (report.status, report.conflicts.len(), report.is_truncated),
        (Status::None, 2, true)
    );
}

#[test]
fn any_valid_completion_is_correct() {
    let get_text =
        |answer| check::grade(&parse_grid("1234............"), &parse_grid(answer)).to_string();
    assert_eq!(get_text("1234341221434321"), "correct");
    assert_eq!(get_text("1234432121433412"), "correct");
    assert_eq!(get_text("123434122143432."), "incomplete: r4c4 is blank");
    assert_eq!(get_text("2134342112434312"), "wrong: it alters the puzzle in r1c1 and r1c2");
    assert_eq!(
        get_text("1234..1.1......."),
        "wrong: 1 is repeated in column 1: r1c1 and r3c1; 10 cells are blank"
    );
    assert_eq!(get_text(&".".repeat(36)), "wrong: it is not the size of the puzzle");
}

#[test_with::env(NINEFOLD_CORPUS)]
#[test]
fn course_corpus_matches_published_verdicts() {
    let (conflict, block, valid) = ("conflict", "block", "valid");
    let files = [
        ("conflicts", vec![conflict; 3]),
        ("blockings", vec![block; 2]),
        ("inconsistent20", [[conflict; 10], [block; 10]].concat()),
        ("easy50", vec![valid; 50]),
    ];
    for (name, expected) in files {
        let text = common::read_corpus(&format!("puzzles/courses/lund-edaf95/{name}.txt"));
        let lines = text.split('=').map(|rows| rows.split_whitespace().join(""));
        let actual = lines.filter(|line| !line.is_empty()).map(|line| {
            let report = check::rules(&parse_grid(&line).into());
            match (&report.conflicts[..], &report.blocks[..]) {
                ([], []) => valid,
                ([], _) => block,
                _ => conflict,
            }
        });
        assert_eq!(actual.collect_vec(), expected, "{name}");
    }
}
