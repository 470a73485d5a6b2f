//! `generate`, checked with the other commands.

use crate::{RunResult, run_ninefold};
use ninefold::logic::{Query, Rater};

fn run_generate(options: &str) -> RunResult {
    run_ninefold(&["generate"].into_iter().chain(options.split(' ')).collect::<Vec<_>>(), "")
}

#[test]
fn output_is_independent_of_threads_and_partitioning() {
    for options in ["--seed 4", "--seed 4 --level medium --symmetry half-turn"] {
        let single_run = run_generate(&format!("{options} -n 60 --threads 1"));
        assert_eq!(
            (single_run.exit_code, &*single_run.stderr, single_run.stdout.lines().count()),
            (0, "", 60)
        );
        let parts = ["-n 25 --threads 3", "-n 35 --start 25 --threads 2"];
        assert_eq!(
            parts.map(|part| run_generate(&format!("{options} {part}")).stdout).concat(),
            single_run.stdout
        );
    }
}

#[test]
fn output_is_independent_of_instruction_set() {
    let generate_with = |instructions| {
        let mut command = assert_cmd::Command::new(env!("CARGO_BIN_EXE_ninefold"));
        command.env("NINEFOLD_SIMD", instructions).args(["generate", "--seed", "1", "-n", "2"]);
        command.args(["--givens", "21"]).unwrap().stdout
    };
    assert_eq!(["scalar", "sse4.2", "avx2"].map(generate_with), ["avx512"; 3].map(generate_with));
}

#[test]
fn random_seed_is_reported() {
    let (first, second) = (run_generate("-n 2"), run_generate("-n 2"));
    assert_ne!(first.stdout, second.stdout);
    let seed = first.stderr.split_whitespace().find(|word| word.parse::<u64>().is_ok()).unwrap();
    assert_eq!(run_generate(&format!("-n 2 --seed {seed}")).stdout, first.stdout);
}

#[test]
fn json_agrees_with_the_solver_and_the_rater() {
    for options in ["--level hard", "--rating 6.6..7.2", "--level easy --box 4x4"] {
        let generated = run_generate(&format!("--json --seed 2 -n 3 {options}")).parse_json_lines();
        assert_eq!(generated.len(), 3);
        for generated in generated {
            let puzzle = generated["puzzle"].as_str().unwrap();
            let solved = &run_ninefold(&["solve", "--json"], puzzle).parse_json_lines()[0];
            assert_eq!(
                (&solved["status"], &solved["solution"]),
                (&"unique".into(), &generated["solution"])
            );
            let report = Rater::new().report(&puzzle.parse().unwrap(), Query::default());
            let report = serde_json::to_value(report).unwrap();
            assert_eq!(
                (&generated["level"], &generated["rating"]),
                (&report["level"], &report["rating"])
            );
        }
    }
    assert_eq!(run_generate("--json --seed 2").parse_json_lines()[0].as_object().unwrap().len(), 2);
}

#[test]
fn impossible_request_is_refused_with_reason() {
    for (options, reason) in [
        ("--givens 16", "at least 17 givens"),
        ("--box 2x2 --level extreme", "every 4x4 puzzle is easy"),
        ("--level easy --rating 5..6", "has a rating in 1.0..2.3"),
        ("--rating 12..", "no 9x9 puzzle is known"),
        ("--symmetry quarter --givens 30", "the nearest have 29 and 32"),
        ("--box 4x4 --to hodoku", "holds only 9x9"),
    ] {
        let run = run_generate(options);
        assert_eq!((run.exit_code, &*run.stdout), (2, ""));
        assert!(run.stderr.contains(reason), "{}", run.stderr);
    }
}

#[test]
fn slow_request_stops_at_timeout() {
    let run =
        run_generate("--seed 1 --start 5 -n 1000000 --givens 17 --symmetry all --timeout 0.1");
    assert_eq!((run.exit_code, &*run.stdout), (1, ""));
    assert!(
        run.stderr.contains("made 0 of 1000000") && run.stderr.contains("--start 5"),
        "{}",
        run.stderr
    );
}

#[test]
fn non_default_box_shape_survives_a_pipe() {
    for format in ["line", "grid", "compact", "csv", "sheet", "json", "pencil"] {
        let generated = run_generate(&format!("-n 20 --seed 1 --box 3x2 --to {format}"));
        assert_eq!(generated.stderr, "");
        let rated = run_ninefold(&["rate"], generated.stdout.as_str());
        for puzzles in [generated.stdout, rated.stdout] {
            let solutions = run_ninefold(&["solve"], puzzles.as_str()).stdout;
            assert_eq!(run_ninefold(&["check"], solutions).exit_code, 0, "{format}");
            let records = run_ninefold(&["solve", "--json"], puzzles).parse_json_lines();
            assert_eq!(records.len(), 20);
            assert!(
                records.iter().all(|record| record["status"] == "unique" && record["box"] == "3x2")
            );
        }
    }
}

#[test]
fn levels_partition_the_puzzles_in_order() {
    let generated = run_generate("--size 6 -n 30 --level easy,medium,hard --seed 3").stdout;
    let rated =
        run_ninefold(&["rate", "--json", "--only", "level"], generated.as_str()).parse_json_lines();
    let levels = ["easy", "medium", "hard"].into_iter().flat_map(|level| [level; 10]);
    assert!(rated.iter().map(|record| record["level"].as_str().unwrap()).eq(levels));
    assert!(
        generated
            .ends_with(&run_generate("--box 2x3 -n 1e1 --start 20 --level hard --seed 3").stdout)
    );
    assert_eq!(run_generate("--level easy,hard --start 1").exit_code, 2);
}
