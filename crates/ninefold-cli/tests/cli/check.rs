//! The `check` command.

use crate::{SAMPLES, get_corpus_path, run_ninefold};
use serde_json::{Value, json};

const PROPER: &str = "1.....2..3.....4";

fn get_statuses(records: &[Value]) -> Vec<&str> {
    records.iter().map(|record| record["status"].as_str().unwrap()).collect()
}

#[test]
fn proper_puzzles_pass() {
    let run = run_ninefold(&["check", SAMPLES], "");
    assert_eq!((run.exit_code, run.stdout.lines().count()), (0, 20));
    assert!(run.stdout.starts_with("line 1: exactly one solution\n"));
}

#[test]
fn violations_are_reported_with_causes() {
    let run =
        run_ninefold(&["check", "--json"], format!("1..1..2..3.....4\n{PROPER}\n1234341........."));
    let records = run.parse_json_lines();
    assert_eq!((run.exit_code, get_statuses(&records)), (1, vec!["none", "unique", "multiple"]));
    assert_eq!(
        records[0]["conflicts"][0],
        json!({"house": "row 1", "digit": 1, "cells": ["r1c1", "r1c4"]})
    );
    assert_eq!(records[0]["culprits"], json!(["r1c1", "r1c4"]));
    assert_eq!(
        records[0]["typos"][0],
        json!({"cell": "r1c1", "digit": 1, "removable": true, "corrections": [3]})
    );
    assert_eq!(records[2]["differences"].as_array().unwrap().len(), 4);
    assert_ne!(records[2]["solution"], records[2]["other_solution"]);
}

#[test]
fn rules_only_does_not_require_uniqueness() {
    let run = run_ninefold(&["check", "--rules-only"], "1234............\n1234341221434321\n");
    assert_eq!(
        run.stdout,
        "line 1: breaks no rule, but is not complete\nline 2: complete and valid\n"
    );
    assert_eq!(run.exit_code, 0);
    let run = run_ninefold(&["check", "--rules-only", "--json", ".234....1......."], "");
    assert_eq!(
        run.parse_json_lines()[0]["blocks"][0],
        json!({"kind": "no-candidate", "cell": "r1c1"})
    );
    assert_eq!(run.exit_code, 1);
}

#[test]
fn placeholder_does_not_shift_later_answers() {
    let directory = tempfile::tempdir().unwrap();
    let file = directory.path().join("answers.txt");
    let file = file.to_str().unwrap();
    let puzzles = format!("11..............\n{PROPER}\n1234............\n");
    run_ninefold(&["solve", "-o", file], puzzles.clone());
    let run = run_ninefold(&["check", "--json", "--answers", file], puzzles);
    assert_eq!(get_statuses(&run.parse_json_lines()), ["missing", "correct", "correct"]);
    assert_eq!((run.exit_code, run.stderr.as_str()), (1, "2 of 3 correct, 1 missing\n"));
}

#[test]
fn answer_count_mismatch_is_reported() {
    let solutions = run_ninefold(&["solve", SAMPLES], "").stdout;
    let grade = |answers: &str| run_ninefold(&["check", SAMPLES, "--answers", "-"], answers);
    assert_eq!(
        (grade(&solutions).exit_code, grade(&solutions).stderr.as_str()),
        (0, "20 of 20 correct\n")
    );
    assert_eq!(grade(&solutions[..82 * 18]).stderr, "18 of 20 correct, 2 missing\n");
    assert_eq!(grade(&solutions[82..]).stderr, "19 of 20 correct, 1 missing\n");
    let extra_answers = grade(&solutions.repeat(2));
    assert!(
        extra_answers.stderr.contains("stdin:21: more answers than puzzles"),
        "{}",
        extra_answers.stderr
    );
    assert_eq!((extra_answers.exit_code, extra_answers.stdout.lines().count()), (2, 20));
    assert_eq!(run_ninefold(&["check", "--answers", "-"], PROPER).exit_code, 2);
}

#[test]
fn solution_column_is_graded() {
    let rows =
        "puzzle,solution\n1234000000000000,1234432121433412\n1234000000000000,2134342112434312\n";
    let run = run_ninefold(&["check", "--solution-column"], rows);
    assert_eq!(
        run.stdout,
        "line 2: correct\nline 3: wrong: it alters the puzzle in r1c1 and r1c2\n"
    );
    assert_eq!(run.exit_code, 1);
}

#[test_with::env(NINEFOLD_CORPUS)]
#[test]
fn kaggle_solutions_are_graded_correct() {
    let dataset_path = get_corpus_path("puzzles/kaggle.csv");
    let dataset_path = dataset_path.to_str().unwrap();
    assert_eq!(
        run_ninefold(&["check", dataset_path, "--answers", dataset_path], "").stderr,
        "10000 of 10000 correct\n"
    );
}

#[test]
fn empty_line_or_prose_is_missing_answer_unless_it_is_layout() {
    let solutions = run_ninefold(&["solve", SAMPLES], "").stdout;
    let grids = run_ninefold(&["solve", SAMPLES, "--to", "grid"], "").stdout;
    let (lines, grids) = (solutions.lines().collect(), grids.trim_end().split("\n\n").collect());
    let layouts: [(&Vec<&str>, _, _); 5] = [
        (&lines, "", "\n"),
        (&lines, "My answers\n\n", "\n"),
        (&lines, "", "\n\n"),
        (&lines, "", "\n# next\n"),
        (&grids, "", "\n\n"),
    ];
    for ((answers, heading, separator), non_answer) in
        itertools::iproduct!(layouts, ["", "I give up"])
    {
        for missing_indices in [&[][..], &[0], &[1, 3, 5], &[7, 8, 9, 19]] {
            let answer =
                |index| if missing_indices.contains(&index) { non_answer } else { answers[index] };
            let answers_text =
                heading.to_owned() + &itertools::join((0..20).map(answer), separator);
            let run = run_ninefold(
                &["check", "--json", SAMPLES, "--answers", "-"],
                answers_text.as_str(),
            );
            let status =
                |index| if missing_indices.contains(&index) { "missing" } else { "correct" };
            assert_eq!(
                get_statuses(&run.parse_json_lines()),
                Vec::from_iter((0..20).map(status)),
                "{answers_text}"
            );
        }
    }
}

#[test]
fn missing_answer_among_duplicate_puzzles_does_not_shift_grades() {
    let (other, directory) = ("1.4..2..2......1", tempfile::tempdir().unwrap());
    let file = directory.path().join("answers.txt");
    let [first, second] = [PROPER, other].map(|puzzle| run_ninefold(&["solve", puzzle], "").stdout);
    std::fs::write(&file, format!("{first}no idea\n{first}{second}{second}")).unwrap();
    let puzzles = [PROPER, PROPER, PROPER, other, other].join("\n");
    let run = run_ninefold(&["check", "--answers", file.to_str().unwrap()], puzzles);
    assert_eq!(run.stderr, "4 of 5 correct, 1 missing\n");
}

#[test]
fn answer_column_selects_among_ambiguous_columns() {
    let solution = run_ninefold(&["solve", SAMPLES], "").stdout[..81].to_owned();
    let answers = format!("solution,mine\n{solution},I give up\n");
    let grade = |options: &[&str]| {
        let puzzle = &std::fs::read_to_string(SAMPLES).unwrap()[..81];
        run_ninefold(&[&["check", puzzle, "--answers", "-"], options].concat(), answers.as_str())
    };
    let ambiguous = grade(&[]);
    assert_eq!(ambiguous.exit_code, 2);
    assert!(ambiguous.stderr.contains("(--answer-column)"), "{}", ambiguous.stderr);
    assert_eq!(grade(&["--answer-column", "mine"]).stderr, "0 of 1 correct, 1 missing\n");
    assert_eq!(grade(&["--answer-column", "solution"]).stderr, "1 of 1 correct\n");
}
