//! Compares ratings with Sudoku Explainer's, and verifies the proofs of forcing chains.

mod common;

use std::time::Duration;

use ninefold::logic::{
    Branch, Candidate, Detail, Implication, Level, Logic, Query, Rater, Rating, RatingRange,
    Reason, Status, Step, Technique, TechniqueSet, Unrated, to_unpruned,
};
use ninefold::{Grid, Pencil, Position, Shape, Solver, Stop};

/// The project's own puzzles in ascending order of rating, each with the output of `serate`.
fn iter_fixtures() -> impl DoubleEndedIterator<Item = (Position, &'static str)> {
    let rows = include_str!("fixtures/ratings.txt").lines().filter(|row| !row.starts_with('#'));
    rows.map(|row| (common::parse_grid(&row[..81]).into(), &row[82..]))
}

fn get_hardest_fixture() -> Position {
    iter_fixtures().next_back().unwrap().0
}

fn parse_rating(text: &str) -> Rating {
    text.parse().unwrap()
}

#[test]
fn fixture_ratings_are_independent_of_call_order() {
    let mut rater = Rater::new();
    for (position, expected) in iter_fixtures().chain(iter_fixtures().rev()) {
        assert_eq!(rater.rate(&position).unwrap().to_string(), expected, "{position:?}");
    }
}

#[test_with::env(NINEFOLD_CORPUS)]
#[test]
fn corpus_ratings_match_sudoku_explainer() {
    let table = common::read_corpus("logic/se-ratings.tsv");
    let mut rater = Rater::new();
    for row in table.lines().skip(1).filter(|row| !row.contains("published")) {
        let fields: Vec<&str> = row.split('\t').collect();
        let ratings = rater.rate(&common::parse_grid(fields[0]).into()).unwrap();
        assert_eq!(ratings.to_string(), fields[1..4].join("/"), "{row}");
    }
}

#[test]
fn rate_up_to_fails_only_above_bound() {
    let mut rater = Rater::new();
    for (position, _) in iter_fixtures() {
        let ratings = rater.rate(&position).unwrap();
        assert_eq!(rater.rate_up_to(&position, ratings.rating), Ok(ratings));
        for bound in [0, ratings.rating.tenths() / 2, ratings.rating.tenths() - 1] {
            let bound = Rating::from_tenths(bound);
            let Err(Unrated::Above(lower_bound)) = rater.rate_up_to(&position, bound) else {
                panic!("expected Unrated::Above for {position:?} with bound {bound}")
            };
            assert!(bound < lower_bound && lower_bound <= ratings.rating);
        }
    }
}

#[test]
fn timeout_returns_lower_bound_and_rater_is_reusable() {
    let (position, expected) =
        (get_hardest_fixture(), Rater::new().rate(&get_hardest_fixture()).unwrap());
    for timeout_micros in [0, 100, 1000] {
        let mut rater = Rater::new().with_stop(Stop::after(Duration::from_micros(timeout_micros)));
        match rater.rate(&position) {
            Err(Unrated::Timeout(lower_bound, _)) => assert!(lower_bound <= expected.rating),
            result => assert!(timeout_micros > 0 && result == Ok(expected)),
        }
        assert_eq!(rater.with_stop(Stop::default()).rate(&position), Ok(expected));
    }
}

#[test]
fn rating_requires_unique_solution() {
    let mut rater = Rater::new();
    let repeated_digit = common::parse_grid(&format!("11{}", ".".repeat(79))).into();
    let empty = Grid::empty(Shape::CLASSIC).into();
    for (position, failure) in [(repeated_digit, Unrated::None), (empty, Unrated::Multiple)] {
        assert_eq!(rater.rate(&position), Err(failure));
        for detail in [Detail::Full, Detail::Rating, Detail::Level] {
            let report = rater.report(&position, Query { detail, ..Query::default() }).unwrap();
            assert_eq!((report.failure, report.ratings, report.level), (Some(failure), None, None));
        }
    }
    let full = Solver::new().solve(&get_hardest_fixture()).into_unique().unwrap();
    assert_eq!(rater.rate(&full.into()).unwrap().to_string(), "0.0/0.0/0.0");
}

#[test]
fn unpruned_candidates_do_not_change_rating() {
    let mut rater = Rater::new();
    for (position, expected) in iter_fixtures().step_by(3) {
        assert_eq!(rater.rate(&to_unpruned(&position)).unwrap().to_string(), expected);
    }
}

#[test]
fn report_matches_path_and_applies_filters() {
    let (mut rater, range) = (Rater::new(), "2.6..7.2".parse::<RatingRange>().unwrap());
    for (position, _) in iter_fixtures().step_by(3) {
        let report = rater.report(&position, Query::default()).unwrap();
        let end = Logic::new().path(&position).end;
        assert_eq!((report.level, report.techniques), (end.get_level(), Some(end.used)));

        let query = Query { detail: Detail::None, rating: Some(range), level: None };
        let is_in_range = range.contains(report.ratings.unwrap().rating);
        assert_eq!(rater.report(&position, query).is_some(), is_in_range);
        let tenths = report.ratings.unwrap().rating.tenths();
        for low in [0, tenths - 1, tenths, tenths + 1] {
            let open_range = RatingRange { low: Rating::from_tenths(low), high: Rating::MAX };
            let filtered = rater.report(&position, Query { rating: Some(open_range), ..query });
            assert_eq!(
                filtered.map(|report| ninefold::status::Status::from(&report).as_str()),
                (low <= tenths).then_some("unique")
            );
        }
        for level in Level::ALL {
            let query = Query { detail: Detail::None, rating: None, level: Some(level) };
            assert_eq!(rater.report(&position, query).is_some(), report.level == Some(level));
        }
    }
}

#[test]
fn ranges_parse_valid_text_and_reject_invalid_text() {
    for (text, expected) in
        [("7", "7.0"), (" 7.20..9", "7.2..9.0"), ("9..", "9.0.."), ("..2.3", "0.0..2.3")]
    {
        assert_eq!(text.parse::<RatingRange>().unwrap().to_string(), expected);
    }
    for text in ["", "hard", "7.25", "-1", "99", "NaN", "inf", "8..7", "1..2..3"] {
        assert!(text.parse::<RatingRange>().is_err(), "{text}");
    }
    assert_eq!(Rating::try_from(f64::from(7.1_f32)), Ok(parse_rating("7.1")));
}

fn to_candidate(implication: &Implication) -> Candidate {
    Candidate { cell: implication.cell, digit: implication.digit }
}

/// The candidates of the cell, or of the digit in the house, that `reason` names.
fn list_constraint_members(
    pencil: &Pencil,
    Candidate { cell, digit }: Candidate,
    reason: &Reason,
) -> Vec<Candidate> {
    match reason {
        Reason::House(house) => (pencil.get_shape().iter_house_cells(*house))
            .filter(|&cell| pencil.get(cell).contains(digit))
            .map(|cell| Candidate { cell, digit })
            .collect(),
        _ => pencil.get(cell).iter().map(|digit| Candidate { cell, digit }).collect(),
    }
}

fn assert_valid_branch(Branch { implications }: &Branch, pencil: &Pencil) {
    for (index, implication) in implications.iter().enumerate() {
        let parents: Vec<_> =
            implication.parents.iter().map(|&parent| &implications[..index][parent]).collect();
        let has_parent = |expected, on| {
            parents.iter().any(|parent| (to_candidate(parent), parent.on) == (expected, on))
        };
        let members =
            list_constraint_members(pencil, to_candidate(implication), &implication.reason);
        let mut others = members.iter().filter(|&&other| other != to_candidate(implication));
        assert!(members.contains(&to_candidate(implication)));
        assert_eq!(index == 0, implication.reason == Reason::Assumption);
        match &implication.reason {
            Reason::Assumption => {}
            Reason::Step(nested_step) => {
                let mut reduced = pencil.clone();
                parents.iter().for_each(|parent| {
                    assert!(!parent.on && reduced.remove(parent.cell, parent.digit))
                });
                let displaces = nested_step.place.iter().any(|placement| {
                    placement.cell == implication.cell && placement.digit != implication.digit
                });
                assert!(
                    !implication.on
                        && (displaces || nested_step.remove.contains(&to_candidate(implication)))
                );
                if nested_step.pattern.branches.is_empty() {
                    let techniques = TechniqueSet::from_member(nested_step.technique);
                    let steps = Logic::new().all_steps(&reduced.into(), techniques).unwrap();
                    assert!(
                        steps.iter().any(|step| step.remove.contains(&to_candidate(implication)))
                    );
                } else {
                    assert_valid_proof(nested_step, &reduced);
                }
            }
            _ if implication.on => assert!(others.all(|&other| has_parent(other, false))),
            _ => assert!(others.any(|&other| has_parent(other, true))),
        }
    }
}

/// Verifies every implication of a forcing chain against `pencil`, without using the solution.
fn assert_valid_proof(step: &Step, pencil: &Pencil) {
    let branches = &step.pattern.branches;
    branches.iter().for_each(|branch| assert_valid_branch(branch, pencil));
    let to_literal = |implication: &Implication| (to_candidate(implication), implication.on);
    let conclusion = match (&step.place[..], &step.remove[..]) {
        (&[placed], []) => (placed, true),
        ([], &[removed]) => (removed, false),
        _ => panic!("expected exactly one placement or removal: {step:?}"),
    };
    let assumptions: Vec<_> =
        branches.iter().map(|branch| to_literal(&branch.implications[0])).collect();
    let mut final_literals =
        branches.iter().map(|branch| to_literal(branch.implications.last().unwrap()));
    if let [branch] = &branches[..] {
        let (conflict, on) = final_literals.next().unwrap();
        assert!(
            branch
                .implications
                .iter()
                .any(|implication| to_literal(implication) == (conflict, !on))
        );
        return assert_eq!(assumptions, [(conclusion.0, !conclusion.1)]);
    }
    assert!(final_literals.all(|end| end == conclusion));
    let split_reason =
        step.pattern.houses.first().map_or(Reason::Cell, |base| Reason::House(base.house));
    let members: Vec<_> = list_constraint_members(pencil, assumptions[0].0, &split_reason)
        .into_iter()
        .map(|member| (member, true))
        .collect();
    assert!(
        assumptions == members
            || assumptions == [(assumptions[0].0, true), (assumptions[0].0, false)]
    );
}

/// Asserts that `techniques` solve `start` with valid proofs. Returns the forcing techniques used.
fn verify_path(start: &Position, techniques: TechniqueSet) -> TechniqueSet {
    let (path, mut position) =
        (Logic::new().with_techniques(techniques).path(start), start.clone());
    assert_eq!(path.end.status, Status::Solved, "{start:?}");
    for step in &path.steps {
        if step.technique.level() == Level::Extreme {
            assert_valid_proof(step, &position.to_pencil());
            assert!(step.to_text().contains("If r") && !step.to_text().contains('\n'), "{step}");
        }
        position = step.apply(&position).unwrap();
    }
    path.end.used - Level::Expert.techniques()
}

#[test]
fn path_forcing_chains_have_valid_proofs() {
    let forcing = Level::Extreme.techniques() - Level::Expert.techniques();
    let mut used = TechniqueSet::EMPTY;
    for (position, _) in iter_fixtures().rev().step_by(3).take(6) {
        used |= verify_path(&position, Level::Extreme.techniques());
        used |= verify_path(&position, Level::Medium.techniques() | forcing);
    }
    used |= verify_path(
        &get_hardest_fixture(),
        Level::Medium.techniques().with_member(Technique::NestedForcingChain),
    );
    assert_eq!(used, forcing);
}

#[test]
fn nested_chains_have_valid_proofs() {
    let mut position: Position = include_str!("fixtures/deep-8x8.txt").parse().unwrap();
    let (mut logic, mut has_nested_cases) = (Logic::new(), false);
    for _ in 0..8 {
        let step = logic.next_step(&position).unwrap().unwrap();
        if step.technique.level() == Level::Extreme {
            assert_valid_proof(&step, &position.to_pencil());
        }
        let mut implications = step.pattern.branches.iter().flat_map(|branch| &branch.implications);
        has_nested_cases |= implications.any(
            |implication| matches!(&implication.reason, Reason::Step(nested_step) if nested_step.pattern.branches.len() > 1),
        );
        position = step.apply(&position).unwrap();
    }
    assert!(has_nested_cases);
}

#[test_with::env(NINEFOLD_CORPUS)]
#[test]
fn hardest_corpus_puzzles_are_solved_with_valid_proofs() {
    let grids = common::read_corpus_grids("puzzles/hardest1106.txt");
    for grid in grids.into_iter().step_by(200) {
        let used = verify_path(&grid.into(), Level::Extreme.techniques());
        assert!(used.contains(Technique::NestedForcingChain));
    }
}

#[test]
fn all_steps_returns_valid_forcing_chains() {
    let forcing = Level::Extreme.techniques() - Level::Expert.techniques();
    for (position, _) in iter_fixtures().rev().step_by(20) {
        let unnested = forcing.without_member(Technique::NestedForcingChain);
        let stuck =
            Logic::new().with_techniques(Level::Easy.techniques()).solve(&position).position;
        for (position, techniques) in
            [(to_unpruned(&position), unnested), (position, unnested), (stuck, forcing)]
        {
            for technique in techniques {
                let steps = Logic::new().all_steps(&position, TechniqueSet::from_member(technique));
                steps
                    .unwrap()
                    .iter()
                    .for_each(|step| assert_valid_proof(step, &position.to_pencil()));
            }
        }
    }
}

#[test]
fn bug_and_aligned_exclusion_are_sound_and_explained() {
    let expected =
        [Technique::Bug, Technique::AlignedPairExclusion, Technique::AlignedTripleExclusion];
    let techniques = Level::Hard.techniques() | expected.into_iter().collect();
    let mut used = TechniqueSet::EMPTY;
    for (position, _) in iter_fixtures() {
        let solution = Solver::new().solve(&position).into_unique().unwrap();
        for step in Logic::new().with_techniques(techniques).path(&position).steps {
            assert!(
                step.remove.iter().all(|removal| solution.get(removal.cell) != Some(removal.digit))
            );
            assert_ne!(step.to_text(), step.technique.get_summary());
            used.insert(step.technique);
        }
    }
    assert!(expected.iter().all(|&technique| used.contains(technique)));
}

#[test_with::env(NINEFOLD_CORPUS)]
#[test]
fn ratings_of_other_shapes_are_consistent_with_levels() {
    let mut rater = Rater::new();
    for name in ["4x4-box2x2", "6x6-box2x3-sudoq", "10x10-box2x5", "12x12-box3x4", "16x16-janko"] {
        let text = common::read_corpus(&format!("puzzles/sizes/{name}.txt"));
        for position in text.lines().step_by(4).map(|line| Position::from(common::parse_grid(line)))
        {
            let report = rater.report(&position, Query::default()).unwrap();
            let rating = report.ratings.unwrap().rating;
            assert!(
                rating <= parse_rating("2.3") || report.level > Some(Level::Easy),
                "{position:?}"
            );
            assert!(
                rating > parse_rating("1.5") || report.level == Some(Level::Easy),
                "{position:?}"
            );
        }
    }
}
