//! Reading responses to grade, and aligning them with their puzzles.

use ninefold::check::{Alignment, AlignmentError, Pairing};
use ninefold::generate::{Generator, Request};
use ninefold::{Grid, Shape};
use serde_json::json;

use super::*;

fn read_answers(text: &str) -> Vec<String> {
    describe_records(read_all(text, Pairing::reading()))
}

#[test]
fn response_has_the_same_answer_in_every_container() {
    let (grid, lists) = (
        format_rows(SOLUTION, ".", " "),
        format!("[[{}]]", split_rows(SOLUTION, ".", ", ").join("], [")),
    );
    let latex = split_rows(SOLUTION, ".", " & ").join(r" \\ \hline ");
    let table = map_rows(SOLUTION, ".", " | ", |_, row| format!("| {row} |"));
    let responses = [
        (format!("The puzzle is\n{A}\nand \"my\" answer, at last, is {SOLUTION}."), SOLUTION),
        (
            format!(
                "First try:\n{}\nNo, row 3 needs 1, 2, 5, 7.\n```\n{grid}```\nCheck: {A}",
                format_rows(FULL, ".", "")
            ),
            SOLUTION,
        ),
        (
            format!(
                "<think>{}</think><answer>{}</answer>",
                format_rows(A, "_", " "),
                grid.trim_end()
            ),
            SOLUTION,
        ),
        (format!("Here it is: {lists}. Done!"), SOLUTION),
        (format!(r"\boxed{{{lists}}}"), SOLUTION),
        (
            format!(
                r"\[ \boxed{{\begin{{array}}{{|c|c|c|c|c|c|c|c|c|}} {latex} \end{{array}}}} \]"
            ),
            SOLUTION,
        ),
        (
            format!(
                "**Solution:**\n\n|{}\n|{}\n{}",
                " |".repeat(9),
                "---|".repeat(9),
                table.replace('5', "**5**")
            ),
            SOLUTION,
        ),
        (
            map_rows(SOLUTION, ".", ", ", |index, row| format!("**Row {}:** {row}", index + 1)),
            SOLUTION,
        ),
        (format!("I get {}.", split_rows(SOLUTION, ".", " ").join(" ")), SOLUTION),
        (format!("```json\n{{\"puzzle\": \"{A}\", \"solution\": {lists}}}\n```"), SOLUTION),
        (format!("I only got as far as\n{}", format_rows(A, ".", "")), A),
        ("I give up".into(), "no answer"),
    ];
    for (response, expected) in responses {
        let direct = format::read_response(&response)
            .map_or_else(|error| error.to_string(), |grid| to_line(&grid, Symbols::Digits));
        assert!(direct.starts_with(expected), "{response}\n{direct}");
        for text in [
            json!({"puzzle": A, "ideal": FULL, "completion": response}).to_string(),
            json!({"id": 1, "messages": [{"role": "user", "content": A}, {"role": "assistant", "content": response}]}).to_string(),
            json!([response]).to_string(),
            format!("puzzle,solution,response\n{A},{FULL},\"{}\"\n", response.replace('"', "\"\"")),
        ] {
            let actual = read_answers(&text);
            assert!(actual.len() == 1 && actual[0].ends_with(&direct), "{text}\n{actual:#?}");
        }
    }
}

#[test]
fn key_is_never_graded_while_another_column_may_hold_the_answers() {
    for name in ["answer", "Predictions", "model_answer", "completion"] {
        for key in ["solution", "ideal", "target", "expected_output"] {
            assert_eq!(
                read_answers(&format!("puzzle,{key},{name}\n{A},{FULL},{SOLUTION}")),
                [SOLUTION]
            );
            assert_eq!(
                read_answers(&json!({"puzzle": A, key: FULL, name: SOLUTION}).to_string()),
                [SOLUTION]
            );
        }
        assert_eq!(read_answers(&json!({"id": 1, name: SOLUTION}).to_string()), [SOLUTION]);
    }
    assert_eq!(read_answers(&format!("puzzle,mine\n{A},{SOLUTION}")), [SOLUTION]);
    assert_eq!(
        read_answers(&format!("source,question,answer,rating\nx,{A},{SOLUTION},7")),
        [SOLUTION]
    );
    for mine in [SOLUTION, "I give up", ""] {
        let text = format!("puzzle,solution,mine\n{A},{FULL},{mine}");
        assert!(read_answers(&text)[0].starts_with(r#"2: both "solution" and "mine""#));
        let records = Reader::new(text.as_bytes(), Pairing::reading()).with_answer_column("mine");
        assert_eq!(
            records.flatten().map(|record| record.position.is_ok()).collect_vec(),
            [mine == SOLUTION]
        );
    }
    for other in ["grid", "model", "target"] {
        let actual = read_answers(&format!("puzzle,solution,{other}\n{A},{FULL},{SOLUTION}"));
        assert!(actual[0].contains("may hold the answers"), "{other}");
    }
    for header in ["puzzle,label,mine", "puzzle,output,mine"] {
        let actual = read_answers(&format!("{header}\n{A},{SOLUTION},I give up"));
        assert!(actual[0].contains("may hold the answers"), "{header}");
    }
    assert!(read_answers(&format!("x,y_true,y_pred\n{A},{SOLUTION},no"))[0].contains("no answer"));
    assert!(read_answers(&format!("solution,completion\n{FULL},42"))[0].contains("no answer"));
    let omitted =
        format!("{}\n{}", json!({"solution": FULL, "output": SOLUTION}), json!({"solution": FULL}));
    assert_eq!(read_answers(&omitted), [SOLUTION, "2: no answer is given: it holds no grid"]);
    let frame = json!({"solution": {"0": FULL, "1": FULL}, "response": {"0": null, "1": SOLUTION}});
    assert_eq!(read_answers(&frame.to_string())[1..], [SOLUTION]);
    let list = read_answers(&json!(["", FULL, null, "I give up", FULL]).to_string());
    assert_eq!(
        list.iter().map(|answer| answer == FULL).collect_vec(),
        [false, true, false, false, true]
    );
}

/// Aligns six puzzles with the answers that `script` spells: a digit is that puzzle's solution, `e`
/// an echo of the next one, `w` a near miss of it, `x` an unrelated grid and `-` prose. Returns the
/// same letters for each puzzle, with `_` for no answer.
fn align_script(shape: Shape, script: &str) -> Result<String, AlignmentError> {
    let mut generator = Generator::new(Request { shape, ..Request::default() }, 1).unwrap();
    let generated = generator.puzzles(0..7).map(Result::unwrap).collect_vec();
    let to_text = |grid: &Grid| to_line(grid, Symbols::Digits);
    let mut next = 0;
    let answers = script.chars().map(|step| {
        let text = match step {
            'e' => to_text(&generated[next].puzzle),
            'w' => to_text(&generated[next].solution).replacen('1', "2", 2),
            'x' => to_text(&generated[6].solution),
            '-' => "I give up".into(),
            _ => {
                next = step.to_digit(10).unwrap() as usize;
                to_text(&generated[next].solution)
            }
        };
        next += usize::from(step != 'e');
        (step, text)
    });
    let (steps, lines): (Vec<char>, Vec<String>) = answers.unzip();
    let puzzles =
        generated[..6].iter().map(|generated| Ok(Position::from(generated.puzzle.clone())));
    let answers = read_all(&lines.join("\n"), Pairing::reading()).into_iter().map(Ok);
    let alignment = Alignment::new(puzzles, answers, |position| Some(position));
    alignment
        .map_ok(|(_, answer)| answer.map_or('_', |answer| steps[answer.line as usize - 1]))
        .collect()
}

#[test]
fn answers_realign_by_their_givens() {
    for shape in [Shape::CLASSIC, Shape::of_size(4).unwrap()] {
        for (script, expected) in [
            ("012345", "012345"),
            ("02345", "0_2345"),
            ("345", "___345"),
            ("012", "012___"),
            ("e0e1e2e3e4e5", "012345"),
            ("0e2345", "0e2345"),
            ("0-23x5", "0_23x5"),
            ("0x-345", "0x_345"),
            ("0e1345", "01_345"),
        ] {
            assert_eq!(align_script(shape, script).as_deref(), Ok(expected), "{shape} {script}");
        }
    }
    assert_eq!(align_script(Shape::CLASSIC, "0ew345").as_deref(), Ok("0w_345"));
    for (script, expected) in [
        ("0x345", AlignmentError::Ambiguous(2)),
        ("012x", AlignmentError::Ambiguous(4)),
        ("012345x", AlignmentError::ExtraAnswer(7)),
        ("021345", AlignmentError::ExtraAnswer(3)),
    ] {
        assert_eq!(align_script(Shape::CLASSIC, script), Err(expected), "{script}");
    }
}

#[test]
fn decorated_answer_is_found() {
    for grid in ["1342421321343421", "123456456123231564564231312645645312"] {
        for response in [format!("It is {grid}."), format!("1.4..2..2......1. So **{grid}**")] {
            assert_eq!(format::read_response(&response), Ok(parse_grid(grid)), "{response}");
        }
    }
    let labelled = map_rows(SOLUTION, ".", " | ", |index, row| format!("| **R{index}** | {row} |"));
    for response in [
        format!("Reasoning.\n#### {SOLUTION}"),
        format!("| | C1 | C2 | C3 | C4 | C5 | C6 | C7 | C8 | C9 |\n|:-:|:-:|\n{labelled}"),
        map_rows(SOLUTION, ".", " ", |index, row| format!("Row {index}: {row} ✓")),
    ] {
        assert_eq!(format::read_response(&response), Ok(parse_grid(SOLUTION)), "{response}");
    }
}
