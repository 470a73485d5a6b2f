//! `solve` and `count`, and the pipeline under them.

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};

use crate::{SAMPLES, get_corpus_path, run_ninefold};
use serde_json::json;

const PUZZLE: &str =
    "1...7..62.6..25....5.6...4.......6.3...8.2...5.4.......3...1.7....25..8.89..4...1";

fn get_solution() -> String {
    run_ninefold(&["solve", PUZZLE], "").stdout.trim().to_owned()
}

fn pad_line(prefix: &str) -> String {
    format!("{prefix:.<81}")
}

fn spawn_ninefold(arguments: &[&str]) -> Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_ninefold"));
    command
        .args(arguments)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap()
}

#[test]
fn each_solution_preserves_the_givens() {
    let (run, puzzles) =
        (run_ninefold(&["solve", SAMPLES], ""), fs::read_to_string(SAMPLES).unwrap());
    assert_eq!((run.exit_code, run.stderr.as_str(), run.stdout.lines().count()), (0, "", 20));
    for (puzzle, solution) in puzzles.lines().zip(run.stdout.lines()) {
        assert!(
            puzzle
                .chars()
                .zip(solution.chars())
                .all(|(given, digit)| given == '.' || given == digit)
        );
        assert!(('1'..='9').all(|digit| solution.matches(digit).count() == 9));
    }
}

#[test]
fn failed_records_get_placeholder_lines() {
    let run = run_ninefold(
        &["solve"],
        format!("{PUZZLE}\n{}\n{}\n{PUZZLE}\n", pad_line("11"), &PUZZLE[1..]),
    );
    let lines: Vec<&str> = run.stdout.lines().collect();
    assert_eq!(
        (run.exit_code, lines.len(), lines[0], lines[3]),
        (2, 4, &*get_solution(), &*get_solution())
    );
    assert!(
        lines[1].starts_with("# no solution")
            && lines[1].contains("r1c2")
            && lines[2].starts_with("# ")
    );
    assert!(
        run.stderr.contains("stdin:2: no solution") && run.stderr.contains("stdin:3: 80 cells"),
        "{}",
        run.stderr
    );
}

#[test]
fn json_reports_each_status() {
    let input = format!("{PUZZLE}\n{}\n{}\n{}\n", pad_line("11"), pad_line(""), &PUZZLE[1..]);
    let records = run_ninefold(&["solve", "--json"], input).parse_json_lines();
    assert_eq!(
        records[0],
        json!({"line": 1, "puzzle": PUZZLE, "status": "unique", "solution": get_solution()})
    );
    assert!(
        records.iter().map(|record| &record["status"]).eq([
            "unique",
            "none",
            "multiple",
            "unreadable"
        ]
        .iter())
    );
    assert_eq!(
        run_ninefold(&["solve", "--json", "--first", PUZZLE], "").parse_json_lines()[0]["status"],
        "solved"
    );
}

#[test]
fn exit_code_is_the_maximum_over_records() {
    let get_exit_code = |arguments: &[&str]| run_ninefold(arguments, "").exit_code;
    assert_eq!(get_exit_code(&["solve", &pad_line("")]), 0);
    assert_eq!(get_exit_code(&["solve", PUZZLE, &pad_line("11")]), 1);
    assert_eq!(get_exit_code(&["solve", &pad_line("11"), "missing.txt"]), 2);
    assert_eq!(get_exit_code(&["solve", "--threads", "0", PUZZLE]), 2);
    assert_eq!(get_exit_code(&["solve", "--timeout", "nan", PUZZLE]), 2);
}

#[test]
fn missing_file_is_reported_and_other_inputs_run() {
    let run = run_ninefold(&["solve", "missing-2024.txt", PUZZLE], "");
    assert!(run.stderr.starts_with("ninefold: cannot read missing-2024.txt: "), "{}", run.stderr);
    assert_eq!(run.stdout.trim(), get_solution());
}

#[test]
fn output_is_independent_of_threads_and_instruction_set() {
    let samples = fs::read_to_string(SAMPLES).unwrap();
    let remove_givens = |blank_count: usize| {
        samples.lines().map(move |puzzle| format!("{:.>81}\n", &puzzle[blank_count..]))
    };
    let input: String = (0..60).flat_map(remove_givens).collect();
    let expected = run_ninefold(&["solve", "--threads", "1"], input.clone());
    for (instructions, threads) in [("scalar", "2"), ("sse4.2", "3"), ("avx2", "8")] {
        let mut command = assert_cmd::Command::new(env!("CARGO_BIN_EXE_ninefold"));
        command
            .args(["solve", "--threads", threads])
            .env("NINEFOLD_SIMD", instructions)
            .write_stdin(input.clone());
        command.assert().stdout(expected.stdout.clone()).stderr(expected.stderr.clone());
    }
}

#[test]
fn piped_line_is_answered_before_end_of_input() {
    let mut child = spawn_ninefold(&["solve"]);
    let (mut input, mut output) =
        (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    for _ in 0..3 {
        writeln!(input, "{PUZZLE}").unwrap();
        assert_eq!(output.next().unwrap().unwrap(), get_solution());
    }
    drop(input);
    assert!(child.wait().unwrap().success());
}

#[test]
fn broken_pipe_exits_without_error() {
    let mut child = spawn_ninefold(&["count", "--list", "--limit", "1000000000000", &pad_line("")]);
    child.stdout.take().unwrap().read_exact(&mut [0; 82]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr.len()), (Some(0), 0));
}

#[test]
fn input_is_replaced_only_without_data_loss() {
    let directory = tempfile::tempdir().unwrap();
    let file = directory.path().join("puzzles.txt");
    let path = file.to_str().unwrap();
    let truncated = format!("{PUZZLE}\n{}\n", &PUZZLE[1..]);
    for (initial_text, extra_arguments, expected_text, code) in [
        (PUZZLE, &[][..], PUZZLE.to_owned(), 2),
        (PUZZLE, &["--json"], run_ninefold(&["solve", "--json", PUZZLE], "").stdout, 0),
        (PUZZLE, &["missing.txt"], PUZZLE.to_owned(), 2),
        (&truncated, &[], truncated.clone(), 2),
    ] {
        fs::write(&file, initial_text).unwrap();
        assert_eq!(
            run_ninefold(&[&["solve", "-o", path, path], extra_arguments].concat(), "").exit_code,
            code
        );
        assert_eq!(
            (fs::read_to_string(&file).unwrap(), fs::read_dir(&directory).unwrap().count()),
            (expected_text, 1)
        );
    }
}

#[test]
fn empty_input_writes_no_placeholder() {
    for command in ["solve", "count", "check", "hint", "explain", "rate", "convert"] {
        let run = run_ninefold(&[command], "");
        assert_eq!((run.exit_code, &*run.stdout), (2, ""), "{command}");
        assert_eq!(run.stderr, "stdin:1: no puzzle found: the input is empty\n");
        assert_eq!(
            run_ninefold(&[command, "--json"], "").parse_json_lines()[0]["status"],
            "unreadable"
        );
    }
}

#[test]
fn count_reports_whether_it_is_exact() {
    let input = format!("{PUZZLE}\n{}\n{}\n", pad_line(""), pad_line("11"));
    let run = run_ninefold(&["count", "--limit", "1000"], input.clone());
    assert_eq!((run.exit_code, run.stdout.as_str()), (1, "1\n1000+\n0\n"));
    let records = run_ninefold(&["count", "--limit", "1000", "--json"], input).parse_json_lines();
    let fields = records.iter().map(|record| json!([record["count"], record["exact"]]));
    assert!(fields.eq([json!([1, true]), json!([1000, false]), json!([0, true])]));
}

#[test]
fn listed_solutions_end_with_their_count() {
    assert_eq!(
        run_ninefold(&["count", "--list", PUZZLE], "").stdout,
        format!("{}\n# 1 solution\n", get_solution())
    );
    let record =
        &run_ninefold(&["count", "--list", "--json", "--limit", "5000", &pad_line("")], "")
            .parse_json_lines()[0];
    assert_eq!(
        (record["solutions"].as_array().unwrap().len(), &record["count"]),
        (5000, &json!(5000))
    );
}

#[test]
fn count_after_timeout_is_a_lower_bound() {
    let run = run_ninefold(
        &["count", "--json", "--limit", "1000000000000", "--timeout", "0.01", &pad_line("")],
        "",
    );
    assert_eq!(
        (run.exit_code, &run.parse_json_lines()[0]["status"], &run.parse_json_lines()[0]["exact"]),
        (1, &json!("timeout"), &json!(false))
    );
}

#[test]
fn stuck_method_reports_remaining_candidates() {
    let run = run_ninefold(&["solve", "--method", "ac3", "--json", "--stats", PUZZLE], "");
    let record = &run.parse_json_lines()[0];
    assert_eq!(
        (run.exit_code, &record["status"], &record["candidates"][0]),
        (1, &json!("stuck"), &json!([1]))
    );
    assert!(record["revisions"].as_u64().unwrap() >= 1620 && run.stderr.contains("revisions: "));
    for method in ["backtrack", "logic"] {
        assert_eq!(
            run_ninefold(&["solve", "--method", method, PUZZLE], "").stdout.trim(),
            get_solution()
        );
    }
}

#[test_with::env(NINEFOLD_CORPUS)]
#[test]
fn project_euler_96_matches_published_sum() {
    let path = get_corpus_path("puzzles/courses/p096_sudoku.txt");
    let records = run_ninefold(&["solve", "--json", path.to_str().unwrap()], "").parse_json_lines();
    let parse_corner = |record: &serde_json::Value| {
        record["solution"].as_str().unwrap()[..3].parse::<u32>().unwrap()
    };
    assert_eq!(records.iter().map(parse_corner).sum::<u32>(), 24702);
}
