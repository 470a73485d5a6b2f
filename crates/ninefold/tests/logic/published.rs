//! Compares steps with HoDoKu's regression library and with the traces of a course.

use std::collections::{BTreeMap, BTreeSet};

use ninefold::logic::{Candidate, Logic, Step, Technique, TechniqueSet};
use ninefold::{Cell, Digit, DigitSet, Pencil, Position};

use crate::common;

/// Returns the technique name for a regression library `code`, or `""` if it is unsupported.
fn get_technique_name(code: &str) -> &'static str {
    match code.split_once('-').unwrap_or((code, "")) {
        ("0709", "2") | ("0710" | "0711", "3" | "4") => "",
        (code, _) => match &code[..4] {
            "0000" => "full-house",
            "0002" => "hidden-single",
            "0003" => "naked-single",
            "0100" => "pointing",
            "0101" => "claiming",
            "0110" | "0200" => "naked-pair",
            "0111" | "0201" => "naked-triple",
            "0202" => "naked-quad",
            "0210" => "hidden-pair",
            "0211" => "hidden-triple",
            "0212" => "hidden-quad",
            "0300" => "x-wing",
            "0301" => "swordfish",
            "0302" => "jellyfish",
            "0310" => "finned-x-wing",
            "0311" => "finned-swordfish",
            "0312" => "finned-jellyfish",
            "0320" => "sashimi-x-wing",
            "0321" => "sashimi-swordfish",
            "0322" => "sashimi-jellyfish",
            "0400" => "skyscraper",
            "0401" | "0404" => "two-string-kite",
            "0402" | "0405" => "empty-rectangle",
            "0403" => "turbot-fish",
            "0500" | "0501" => "simple-colouring",
            "0600" => "unique-rectangle-1",
            "0601" => "unique-rectangle-2",
            "0602" => "unique-rectangle-3",
            "0603" => "unique-rectangle-4",
            "0604" => "unique-rectangle-5",
            "0605" => "unique-rectangle-6",
            "0606" => "hidden-rectangle",
            "0610" => "bug",
            "0701" => "x-chain",
            "0702" => "xy-chain",
            "0703" => "remote-pair",
            "0706" | "0707" => "nice-loop",
            "0708" => "aic",
            "0709" | "0710" => "grouped-nice-loop",
            "0711" => "grouped-aic",
            "0800" => "xy-wing",
            "0801" => "xyz-wing",
            "0803" => "w-wing",
            "0901" => "als-xz",
            "0902" => "als-xy-wing",
            "1101" => "sue-de-coq",
            _ => "",
        },
    }
}

fn parse_candidates(text: &str) -> BTreeSet<Candidate> {
    let parse_candidate = |triple: &str| {
        let [digit, row, column] = [0, 1, 2].map(|index| triple.as_bytes()[index] - b'1');
        let cell = Cell::new(row.into(), column.into()).unwrap();
        Candidate { cell, digit: Digit::new(digit + 1).unwrap() }
    };
    text.split_whitespace().map(parse_candidate).collect()
}

#[test_with::env(NINEFOLD_CORPUS)]
#[test]
fn every_regression_library_case_is_found() {
    let library = common::read_corpus("logic/reglib.txt");
    let (mut counts_by_technique, mut failures) =
        (BTreeMap::<Technique, [usize; 2]>::new(), Vec::new());
    for line in library.lines() {
        let fields: Vec<&str> = line.split(':').collect();
        let [_, code, digits, grid, deleted, remove, place, ..] = fields[..] else {
            panic!("{line}")
        };
        let Ok(technique) = get_technique_name(code).parse::<Technique>() else { continue };
        let grid = common::parse_grid(&grid.replace('+', ""));
        let mut pencil = Pencil::allowed_by(&grid);
        parse_candidates(deleted)
            .iter()
            .for_each(|candidate| _ = pencil.remove(candidate.cell, candidate.digit));
        let position = Position::new(grid, None, Some(pencil)).unwrap();
        let mut techniques = TechniqueSet::from_member(technique);
        if code == "03121" {
            // One of the two fish may be sashimi.
            techniques.insert(Technique::SashimiJellyfish);
        }
        let steps = Logic::new().all_steps(&position, techniques).unwrap();

        let expected = &parse_candidates(remove) | &parse_candidates(place);
        let effects =
            steps.iter().map(|step| step.place.iter().chain(&step.remove).copied().collect());
        let effects: Vec<BTreeSet<Candidate>> = effects.collect();
        let is_double = matches!(code.split('-').next(), Some(code) if code.len() == 5 || ["0404", "0405"].contains(&code));
        let passes = if code.ends_with('x') {
            let digits: DigitSet =
                digits.bytes().filter_map(|byte| Digit::new(byte - b'0')).collect();
            !steps.iter().any(|step| digits.is_subset(step.pattern.digits))
        } else if is_double {
            // Siamese fish and dual patterns are two instances at once.
            effects.iter().any(|first| effects.iter().any(|second| first | second == expected))
        } else {
            effects.contains(&expected)
        };
        let counts = counts_by_technique.entry(technique).or_default();
        *counts = [counts[0] + usize::from(passes), counts[1] + 1];
        if !passes {
            failures.push(line);
        }
    }
    counts_by_technique
        .iter()
        .for_each(|(name, [passed, cases])| println!("{name:24} {passed:3} of {cases}"));
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test_with::env(NINEFOLD_CORPUS)]
#[test]
fn applying_all_steps_matches_traced_candidates() {
    let text = common::read_corpus("puzzles/courses/traces.json");
    let cases: BTreeMap<String, serde_json::Value> = serde_json::from_str(&text).unwrap();
    assert_eq!(cases.len(), 10);
    for case in cases.into_values() {
        let parse_position =
            |board: &serde_json::Value| board.as_str().unwrap().parse::<Position>().unwrap();
        let (before, after) =
            (parse_position(&case["board_input"]), parse_position(&case["output"]["boards"]));
        let name = case["method"].as_str().unwrap().trim_end_matches('s');
        let steps = Logic::new()
            .all_steps(&before, TechniqueSet::from_member(name.parse().unwrap()))
            .unwrap();
        assert_eq!(
            Step::apply_all(&steps, &before).unwrap().to_pencil(),
            after.to_pencil(),
            "{case}"
        );
        // The naked cases each also count a pattern that removes nothing.
        let empty_match_count = usize::from(name.starts_with("naked"));
        assert_eq!(case["output"]["num_detects"], steps.len() + empty_match_count, "{case}");
    }
}
