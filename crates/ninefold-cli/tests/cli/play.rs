//! `ninefold play --script`.

use crate::{SAMPLES, run_ninefold};
use serde_json::{Value, json};

const EASY_4X4: &str = "1.....2..3.....4";

/// Returns the exit code and the events after the 17 initial ones.
fn run_script(script: &str) -> (i32, Vec<Value>) {
    let run = run_ninefold(&["play", "--script", EASY_4X4], script);
    (run.exit_code, run.parse_json_lines().split_off(17))
}

#[test]
fn script_starts_with_one_event_per_cell() {
    let run = run_ninefold(&["play", "--script", SAMPLES], "");
    let events = run.parse_json_lines();
    assert_eq!((run.exit_code, events.len()), (0, 82));
    assert_eq!(events[0], json!({"event": "candidates", "cell": "r1c1", "digits": [1, 9]}));
    assert_eq!(events[2], json!({"event": "placed", "cell": "r1c3", "digit": 3, "given": true}));
    assert_eq!(events[81], json!({"event": "history", "undos": 0, "redos": 0}));
}

#[test]
fn action_and_undo_emit_change_events() {
    let expected = [
        json!({"event": "placed", "cell": "r1c2", "digit": 2}),
        json!({"event": "candidates", "cell": "r4c2", "digits": [1]}),
        json!({"event": "history", "undos": 1, "redos": 0}),
        json!({"event": "candidates", "cell": "r1c2", "digits": [2, 4]}),
        json!({"event": "candidates", "cell": "r4c2", "digits": [1, 2]}),
        json!({"event": "history", "undos": 0, "redos": 1}),
    ];
    assert_eq!(run_script("\u{feff}SET R1C2 2\r\n\n# back\nundo\nundo\n"), (0, expected.into()));
}

#[test]
fn hint_does_not_mutate_until_applied() {
    let (code, events) = run_script("hint\nassist hint\n");
    let placed = &events[0]["steps"][0]["place"][0];
    assert_eq!((code, &events[0]["status"]), (0, &json!("open")));
    assert!(
        events.contains(
            &json!({"event": "placed", "cell": placed["cell"], "digit": placed["digit"]})
        )
    );
}

#[test]
fn watch_traces_method_and_assist_applies_it() {
    let (_, moves) = run_script("watch backtrack\n");
    assert!(moves.iter().all(|event| event["event"] == "move"));
    assert_eq!(moves.last().unwrap()["text"], "Solved.");
    let (_, events) = run_script("assist backtrack\n");
    let expected_tail = [
        json!({"event": "solved", "solved": true}),
        json!({"event": "history", "undos": 1, "redos": 0}),
    ];
    assert_eq!(events[12..], expected_tail);
}

#[test]
fn illegal_move_is_refused_and_invalid_command_is_error() {
    let reason = "r1c1 holds a given, which cannot change";
    let refused = json!({"event": "refused", "line": 1, "reason": reason});
    assert_eq!(run_script("set r1c1 2\n"), (0, vec![refused]));
    for invalid_command in
        ["set r1c2 5", "set r9c9 1", "set r1c2", "toggle here 1", "assist magic", "jump"]
    {
        let (code, events) = run_script(&format!("{invalid_command}\nset r1c2 2\n"));
        assert_eq!((code, &events[0]["event"]), (2, &json!("error")), "{invalid_command}");
        assert_eq!(events[1]["event"], "placed");
    }
}

#[test]
fn interactive_mode_requires_terminal() {
    let run = run_ninefold(&["play", EASY_4X4], "");
    assert!(run.exit_code == 2 && run.stderr.contains("--script"));
}
