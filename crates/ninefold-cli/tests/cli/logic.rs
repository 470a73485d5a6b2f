//! `hint`, `explain` and `techniques`.

use crate::{SAMPLES, run_ninefold};

const PUZZLE_4X4: &str = "1.4..2..2......1";
const TWO_ONES: &str = "1..1............";

#[test]
fn hint_writes_one_line_per_puzzle() {
    let run = run_ninefold(&["hint"], format!("{PUZZLE_4X4}\n{TWO_ONES}\n1234341221434321\n"));
    let lines = [
        "Hidden single: In box 1, 4 has only one place left, so r2c1 is 4.",
        "# no solution: row 1 holds 1 twice, in r1c1 and r1c4",
        "# already solved",
    ];
    assert_eq!(run.stdout.lines().collect::<Vec<_>>(), lines);
    assert_eq!(run.exit_code, 1);
}

#[test]
fn json_step_has_technique_effect_and_pattern() {
    let run = run_ninefold(&["hint", "--json", PUZZLE_4X4], "");
    let (hint, step) = (&run.parse_json_lines()[0], &run.parse_json_lines()[0]["steps"][0]);
    assert_eq!((run.exit_code, hint["status"].as_str()), (0, Some("open")));
    assert_eq!(step["technique"], "hidden-single");
    assert_eq!(step["place"], serde_json::json!([{"cell": "r2c1", "digit": 4}]));
    assert_eq!(step["remove"], serde_json::json!([]));
    assert_eq!(step["pattern"]["houses"][0]["house"], "box 1");
}

#[test]
fn all_instances_are_counted_and_applied_without_further_pruning() {
    let all =
        run_ninefold(&["hint", "--all", "--unpruned", "--technique", "prune", PUZZLE_4X4], "");
    assert_eq!(all.stdout.trim_end().lines().last(), Some("5 steps"));

    let applied = run_ninefold(
        &["hint", "--apply", "--to", "json", "--technique", "naked-single", PUZZLE_4X4],
        "",
    );
    assert_eq!(applied.exit_code, 0);
    let next = run_ninefold(&["hint", "--json"], applied.stdout).parse_json_lines().remove(0);
    assert_eq!(next["steps"][0]["technique"], "prune");
}

#[test]
fn explain_solves_every_sample_and_agrees_with_solve() {
    let (explained, solved) = (
        run_ninefold(&["explain", "--json", SAMPLES], ""),
        run_ninefold(&["solve", "--json", SAMPLES], ""),
    );
    assert_eq!((explained.exit_code, explained.parse_json_lines().len()), (0, 20));
    for (path, answer) in explained.parse_json_lines().iter().zip(solved.parse_json_lines()) {
        assert_eq!(
            (path["status"].as_str(), &path["solution"]),
            (Some("solved"), &answer["solution"])
        );
    }
}

#[test]
fn explain_reports_status_of_unsolved_path() {
    let get_exit_code_and_status = |arguments: &[&str]| {
        let run = run_ninefold(&[&["explain", "--json"], arguments].concat(), "");
        (run.exit_code, run.parse_json_lines()[0]["status"].as_str().unwrap().to_owned())
    };
    assert_eq!(
        get_exit_code_and_status(&["--technique", "x-wing", PUZZLE_4X4]),
        (1, "stuck".to_owned())
    );
    assert_eq!(get_exit_code_and_status(&["12.............."]), (1, "multiple".to_owned()));
    assert_eq!(get_exit_code_and_status(&[TWO_ONES]), (1, "none".to_owned()));
    assert_eq!(run_ninefold(&["explain", "--technique", "guess", PUZZLE_4X4], "").exit_code, 2);
}

#[test]
fn pictures_are_written_to_their_files() {
    let directory = tempfile::tempdir().unwrap();
    for (command, option, closing_tag) in
        [("hint", "--svg", "</svg>"), ("explain", "--html", "</html>")]
    {
        let path = directory.path().join(command);
        assert_eq!(
            run_ninefold(&[command, option, path.to_str().unwrap(), PUZZLE_4X4], "").exit_code,
            0
        );
        assert!(std::fs::read_to_string(path).unwrap().contains(closing_tag));
    }
    let path = directory.path().join("many");
    assert_eq!(run_ninefold(&["hint", "--svg", path.to_str().unwrap(), SAMPLES], "").exit_code, 2);
    assert!(!path.exists());
    let oversized_run = run_ninefold(
        &["explain", "--html", path.to_str().unwrap()],
        format!("{PUZZLE_4X4}\n").repeat(101),
    );
    assert_eq!((oversized_run.exit_code, &*oversized_run.stdout, path.exists()), (2, "", false));
}

#[test]
fn every_listed_technique_is_selectable() {
    let catalogue = run_ninefold(&["techniques", "--json"], "").parse_json_lines();
    let names: Vec<&str> = catalogue.iter().map(|entry| entry["name"].as_str().unwrap()).collect();
    assert_eq!(run_ninefold(&["techniques"], "").stdout.lines().count(), names.len());
    assert_eq!(
        run_ninefold(&["hint", "--all", "--technique", &names.join(","), PUZZLE_4X4], "").exit_code,
        0
    );
}
