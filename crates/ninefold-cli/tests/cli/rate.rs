//! `ninefold rate`.

use crate::run_ninefold;
use serde_json::json;

const EASY: &str =
    "..3.....24..62....78..4....54.3..7..3.7...8.6..9..6.23....9..71....61..46.....9..";
const HARD: &str =
    ".5.......8..4.5.72..693.....1...2..9...194...3..6...4.....461..48.5.9..6.......8.";
const RATING_FIXTURES: &str = include_str!("../../../ninefold/tests/fixtures/ratings.txt");

fn create_improper_puzzles() -> String {
    format!("{}\n11{}\n", ".".repeat(81), ".".repeat(79))
}

#[test]
fn rated_line_contains_the_puzzle_and_round_trips() {
    let run = run_ninefold(&["rate", EASY], "");
    assert_eq!(
        (run.exit_code, &*run.stdout),
        (0, &*format!("{EASY} # 1.2/1.2/1.2 easy full-house,hidden-single\n"))
    );
    assert_eq!(
        run_ninefold(&["rate", "--only", "rating"], run.stdout).stdout,
        format!("{EASY} # 1.2/1.2/1.2\n")
    );
    assert_eq!(
        run_ninefold(&["rate", "--only", "level", HARD], "").stdout,
        format!("{HARD} # hard\n")
    );
}

#[test]
fn json_has_numeric_ratings_and_only_requested_fields() {
    let record = &run_ninefold(&["rate", "--json", HARD], "").parse_json_lines()[0];
    assert!(
        record["techniques"].as_array().unwrap().contains(&json!("xy-wing"))
            && record["level"] == "hard"
    );
    assert_eq!(
        run_ninefold(&["rate", "--json", "--only", "rating", HARD], "").parse_json_lines(),
        [
            json!({"line": 1, "puzzle": HARD, "status": "unique", "rating": 4.2, "pearl": 1.2, "diamond": 1.2})
        ]
    );
}

#[test]
fn improper_puzzles_get_placeholders_without_rating() {
    let run = run_ninefold(&["rate", "--only", "rating"], create_improper_puzzles() + EASY);
    let expected = format!("# several solutions\n# no solution\n{EASY} # 1.2/1.2/1.2\n");
    assert_eq!((run.exit_code, run.stdout), (1, expected));
    let records = run_ninefold(&["rate", "--json"], create_improper_puzzles()).parse_json_lines();
    assert_eq!([&records[0]["status"], &records[1]["status"]], ["multiple", "none"]);
    assert!(records.iter().all(|record| record.as_object().unwrap().len() == 3));
}

#[test]
fn filter_preserves_source_lines() {
    let (easy, hard) =
        (format!("first {EASY}  1.2"), format!("{} # a note", HARD.replace('.', "0")));
    let input = format!("{easy}\n{hard}\n");
    for (filter, expected) in [
        (&["--rating", "4..5"][..], &*hard),
        (&["--rating", "..1.2"], &easy),
        (&["--level", "easy"], &easy),
        (&["--level", "hard", "--rating", "4.2"], &hard),
    ] {
        let run = run_ninefold(&[&["rate"], filter].concat(), input.as_str());
        assert_eq!((run.exit_code, run.stdout), (0, format!("{expected}\n")));
    }
    assert_eq!(
        run_ninefold(&["rate", "--level", "easy", "--rating", "4.."], input.as_str()).stdout,
        ""
    );
    assert_eq!(
        run_ninefold(&["rate", "--json", "--rating", "4.."], input).parse_json_lines()[0]["level"],
        "hard"
    );
}

#[test]
fn filter_preserves_table_header() {
    let run =
        run_ninefold(&["rate", "--level", "hard"], format!("id,puzzle\n1,{EASY}\n2,{HARD}\n"));
    assert_eq!(run.stdout, format!("id,puzzle\n2,{HARD}\n"));
}

#[test]
fn filter_reports_unrated_records() {
    let run = run_ninefold(
        &["rate", "--rating", "1.."],
        format!("{EASY}\n{}{}\n", create_improper_puzzles(), &EASY[1..]),
    );
    assert_eq!(
        (run.exit_code, run.stdout, run.stderr.lines().count()),
        (2, format!("{EASY}\n"), 3)
    );
    assert_eq!(run_ninefold(&["rate", "--rating", "8..7", EASY], "").exit_code, 2);
}

#[test]
fn timeout_gives_no_rating() {
    let hardest = &RATING_FIXTURES.lines().last().unwrap()[..81];
    let run = run_ninefold(&["rate", "--json", "--timeout", "0.000001", hardest], "");
    let record = &run.parse_json_lines()[0];
    assert_eq!(
        (run.exit_code, &record["status"], record.get("rating")),
        (1, &json!("timeout"), None)
    );
    assert!(record.get("at_least").is_none_or(|bound| bound.as_f64() < Some(9.0)));
}

#[test]
fn output_is_independent_of_threads() {
    let rate = |threads| {
        run_ninefold(&["rate", "--only", "rating", "--threads", threads], RATING_FIXTURES).stdout
    };
    let rows = RATING_FIXTURES.lines().filter(|row| !row.starts_with('#'));
    let expected: String = rows.map(|row| row.replace(' ', " # ") + "\n").collect();
    assert_eq!([rate("1"), rate("3")], [expected.clone(), expected]);
}
