//! `convert`, and reading the corpus inputs.

use crate::{SAMPLES, run_ninefold};
use ninefold::format::Format;
use serde_json::Value;

fn read_samples() -> String {
    std::fs::read_to_string(SAMPLES).unwrap()
}

/// The first sample in HoDoKu format, with one placed digit and one elimination.
fn create_game_in_progress() -> String {
    format!(":0000:x:+9{}:112::\n", &read_samples()[1..81])
}

#[test]
fn every_format_round_trips() {
    for format in Format::ALL.map(Format::as_str) {
        let written = run_ninefold(&["convert", SAMPLES, "--to", format], "");
        assert_eq!((written.exit_code, written.stderr.as_str()), (0, ""), "{format}");
        let solve =
            |input: &str| run_ninefold(&["solve", "--to", "line", "--from", format], input).stdout;
        assert_eq!(
            solve(&written.stdout),
            run_ninefold(&["solve", SAMPLES], "").stdout,
            "{format}"
        );
        if format != "pencil" {
            assert_eq!(
                run_ninefold(&["convert", "--to", "line"], written.stdout).stdout,
                read_samples()
            );
        }
    }
}

#[test]
fn lossy_conversion_is_refused_or_reported() {
    let refused = run_ninefold(&["convert", "--to", "line"], create_game_in_progress());
    assert!(
        refused.exit_code == 2
            && refused.stdout.starts_with("# ")
            && refused.stderr.contains("--keep digits")
    );
    assert_eq!(run_ninefold(&["convert", "--canonical"], create_game_in_progress()).exit_code, 2);
    assert_eq!(
        run_ninefold(&["convert"], create_game_in_progress()).stdout,
        create_game_in_progress()
    );
    assert_eq!(
        run_ninefold(&["convert", "--keep", "givens"], create_game_in_progress()).stdout,
        read_samples()[..82]
    );
    assert!(
        run_ninefold(&["convert", "--keep", "digits"], create_game_in_progress())
            .stdout
            .starts_with("9.3")
    );
    let merged =
        run_ninefold(&["convert", "--to", "line"], create_game_in_progress().replace("112", ""));
    assert!(merged.exit_code == 0 && merged.stderr.contains("placed digits"), "{}", merged.stderr);

    let tall_box_grid = "1.|..|..\n".repeat(6);
    assert_eq!(
        run_ninefold(&["convert", "--to", "line"], tall_box_grid.as_str()).stdout,
        "1.....".repeat(6) + " box=3x2\n"
    );
    assert!(run_ninefold(&["convert", "--to", "sdk"], tall_box_grid).stderr.contains("only 9x9"));
}

#[test]
fn minimize_refuses_eliminations_before_counting_solutions() {
    // Without its eliminations, this position is the empty grid.
    let game = format!(":0000:x:{}:112::\n", ".".repeat(81));
    let run = run_ninefold(&["convert", "--minimize"], game + &read_samples()[..82]);
    assert!(run.exit_code == 2 && run.stderr.contains("--keep digits"), "{}", run.stderr);
    let minimal = run_ninefold(&["convert", "--minimize"], &read_samples()[..82]).stdout;
    assert!(run.stdout.ends_with(&minimal));
}

#[test]
fn unreadable_record_gets_a_json_record() {
    let input = format!("{}\n{}", &read_samples()[..80], &read_samples()[..82]);
    let run = run_ninefold(&["convert", "--to", "s9b", "--json"], input);
    let [unreadable, converted] = &run.parse_json_lines()[..] else { panic!("{}", run.stdout) };
    assert_eq!(
        (run.exit_code, &unreadable["status"], &converted["status"]),
        (2, &"unreadable".into(), &"converted".into())
    );
    assert!(converted["converted"].as_str().unwrap().starts_with("S9B000003"));
}

#[test]
fn shuffle_is_deterministic_and_preserves_canonical_form() {
    let shuffle = |threads| {
        run_ninefold(&["convert", SAMPLES, "--shuffle", "--seed", "5", "--threads", threads], "")
            .stdout
    };
    assert_eq!(shuffle("1"), shuffle("3"));
    assert_ne!(shuffle("1"), read_samples());
    let canonical = |input| run_ninefold(&["convert", "--canonical"], input).stdout;
    assert_eq!(canonical(shuffle("1")), canonical(read_samples()));
    assert!(
        run_ninefold(&["convert", SAMPLES, "--shuffle"], "").stderr.starts_with("ninefold: seed ")
    );
}

#[test]
fn minimize_preserves_the_unique_solution() {
    let solutions = run_ninefold(&["solve", SAMPLES], "").stdout;
    let puzzles = run_ninefold(&["convert", "--minimize"], solutions.as_str()).stdout;
    assert!(puzzles.lines().all(|puzzle| puzzle.matches('.').count() > 45));
    let second_run = run_ninefold(&["solve"], puzzles);
    assert_eq!((second_run.stdout, second_run.stderr), (solutions, String::new()));
    assert_eq!(run_ninefold(&["convert", "--minimize"], ".".repeat(81)).exit_code, 1);
}

#[test_with::env(NINEFOLD_CORPUS)]
#[test]
fn corpus_inputs_give_expected_solutions() {
    let get_outcome =
        |record: &Value| match record["solution"].as_str().filter(|_| record["status"] == "unique")
        {
            Some(solution) => solution.parse::<ninefold::Grid>().unwrap().as_values().into(),
            None => record["status"].clone(),
        };
    for directory in ["inputs", "reported"] {
        let cases = crate::read_corpus(&format!("{directory}/expected.json"));
        for (name, case) in serde_json::from_str::<serde_json::Map<_, _>>(&cases).unwrap() {
            let path = crate::get_corpus_path(&format!("{directory}/{name}"));
            let run = run_ninefold(&["solve", "--json", path.to_str().unwrap()], "");
            let actual: Value = run.parse_json_lines().iter().map(get_outcome).collect();
            if case["may_refuse"] != true || actual != serde_json::json!(["unreadable"]) {
                assert_eq!(actual, case["solutions"], "{name}");
            }
        }
    }
}

#[test]
fn distinct_keeps_first_of_each_equivalence_class() {
    let annotated = read_samples().replace('\n', " # mine\n");
    let shuffled =
        run_ninefold(&["convert", "--shuffle", "--seed", "1"], read_samples().repeat(20)).stdout;
    for threads in ["1", "3"] {
        let run = run_ninefold(
            &["convert", "--distinct", "--threads", threads],
            annotated.clone() + &shuffled,
        );
        assert_eq!(
            (run.exit_code, &run.stdout, &*run.stderr),
            (0, &annotated, "20 of 420 distinct\n")
        );
    }
    let canonical = run_ninefold(&["convert", "--canonical"], read_samples()).stdout;
    assert_eq!(run_ninefold(&["convert", "--distinct", "--canonical"], shuffled).stdout, canonical);

    let table = format!("id,puzzle\n1,{}", &read_samples()[..82]);
    let duplicated = format!("{table}2,{}", &read_samples()[..82]);
    assert_eq!(run_ninefold(&["convert", "--distinct"], duplicated).stdout, table);
}

#[test]
fn distinct_drops_shuffles_of_other_shapes_and_of_pencil_grids() {
    let generate = |size| run_ninefold(&["generate", "--size", size, "--seed", "1"], "").stdout;
    let pencil_grid = run_ninefold(&["convert", "--to", "pencil"], create_game_in_progress());
    for original in [generate("6"), generate("16"), pencil_grid.stdout] {
        let shuffled = run_ninefold(&["convert", "--shuffle", "--seed", "1"], &*original).stdout;
        assert_ne!(shuffled, original);
        let run = run_ninefold(&["convert", "--distinct"], original.clone() + &shuffled);
        assert_eq!((run.exit_code, run.stdout, &*run.stderr), (0, original, "1 of 2 distinct\n"));
    }
}

#[test]
fn distinct_keeps_games_with_different_eliminations() {
    let games = [
        create_game_in_progress(),
        create_game_in_progress().replace("112", "122"),
        create_game_in_progress(),
    ];
    assert_eq!(
        run_ninefold(&["convert", "--distinct"], games.concat()).stdout,
        games[..2].concat()
    );
}
