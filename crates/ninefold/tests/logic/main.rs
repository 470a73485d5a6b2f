//! Checks hints, paths and levels against solutions, exhaustive searches and published cases.

#[path = "../common/mod.rs"]
mod common;
mod hint_all;
mod published;
mod soundness;

use ninefold::logic::{
    self, Contradiction, Level, Logic, LogicError, Mistake, Status, Step, Technique, TechniqueSet,
};
use ninefold::{Digit, Grid, Position, Shape, Solver, Stop};

const SAMPLES: &str = include_str!("../../../../samples/puzzles.txt");

fn iter_samples() -> impl Iterator<Item = Position> {
    SAMPLES.lines().map(|line| line.parse().unwrap())
}

fn create_digit(value: u8) -> Digit {
    Digit::new(value).unwrap()
}

/// Reads each technique's example position from `docs/techniques.md`.
fn read_gallery() -> Vec<(Technique, Position)> {
    let page = include_str!("../../../../docs/techniques.md");
    let parse_example = |line: &str| {
        let (name, _) = line.strip_prefix("ninefold hint --technique ")?.split_once(' ')?;
        let position: Position = line.split('\'').nth(1)?.parse().unwrap();
        let position = if name == "prune" { logic::to_unpruned(&position) } else { position };
        Some((name.parse().unwrap(), position))
    };
    page.lines().filter_map(parse_example).collect()
}

#[test]
fn gallery_has_sound_explained_step_for_every_technique() {
    let gallery = read_gallery();
    assert_eq!(gallery.iter().map(|(technique, _)| *technique).collect::<Vec<_>>(), Technique::ALL);
    for (technique, position) in gallery {
        let mut logic = Logic::new().with_techniques(TechniqueSet::from_member(technique));
        let step = logic.next_step(&position).unwrap().unwrap();
        let solution = Solver::new().solve(&position).into_unique().unwrap();
        soundness::assert_sound(std::slice::from_ref(&step), &solution, &position);
        assert_eq!(step.technique, technique);
        assert_eq!(
            serde_json::from_value::<Step>(serde_json::to_value(&step).unwrap()).unwrap(),
            step
        );
    }
}

#[test]
fn levels_contain_documented_techniques() {
    let join_names = |level: Level| {
        let techniques = Technique::ALL.iter().filter(|technique| technique.level() == level);
        techniques.map(|technique| technique.as_str()).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(join_names(Level::Easy), "prune full-house hidden-single naked-single");
    assert_eq!(join_names(Level::Medium), "pointing claiming naked-pair hidden-pair");
    assert_eq!(
        join_names(Level::Hard),
        "naked-triple hidden-triple x-wing xy-wing xyz-wing naked-quad hidden-quad"
    );
    for &technique in Technique::ALL {
        assert_eq!(technique.as_str().parse(), Ok(technique));
        assert_eq!(technique.title().parse(), Ok(technique));
    }
    assert_eq!("Unique rectangle".parse(), Ok(Technique::UniqueRectangle1));
}

#[test]
fn technique_sets_match_table_rows() {
    for (index, &technique) in Technique::ALL.iter().enumerate() {
        assert_eq!(technique as usize, index);
        assert_eq!(Vec::from_iter(technique.get_easier_techniques()), Technique::ALL[..index]);
        for level in Level::ALL {
            assert_eq!(level.techniques().contains(technique), technique.level() <= level);
        }
    }
}

/// `path` updates its board incrementally and skips searches that cannot succeed. `next_step` does
/// not.
#[test]
fn path_equals_sequence_of_next_steps() {
    let mut logic = Logic::new().with_techniques(Level::Expert.techniques());
    for mut position in read_gallery().into_iter().map(|(_, position)| position) {
        let path = logic.path(&position);
        assert_eq!(logic.solve(&position), path.end);
        for step in &path.steps {
            assert_eq!(logic.next_step(&position).unwrap().as_ref(), Some(step));
            position = step.apply(&position).unwrap();
        }
        assert_eq!(position.to_pencil(), path.end.position.to_pencil());
    }
}

/// `all_steps` uses none of the optimizations of the next-step search, so it is the reference.
#[test]
fn path_skips_no_easier_step_or_shorter_chain() {
    let mut logic = Logic::new().with_techniques(Level::Expert.techniques());
    for (_, mut position) in read_gallery() {
        for step in logic.path(&position).steps {
            let is_chain =
                (Technique::XChain..=Technique::GroupedNiceLoop).contains(&step.technique);
            let easier_techniques = step
                .technique
                .min(if is_chain { Technique::XChain } else { step.technique })
                .get_easier_techniques();
            assert_eq!(logic.all_steps(&position, easier_techniques).unwrap(), [], "before {step}");
            if [Technique::Aic, Technique::GroupedAic].contains(&step.technique) {
                let listed_steps =
                    logic.all_steps(&position, TechniqueSet::from_member(step.technique)).unwrap();
                let min_node_count =
                    listed_steps.iter().map(|listed_step| listed_step.pattern.nodes.len()).min();
                assert_eq!(min_node_count, Some(step.pattern.nodes.len()), "{step}");
            }
            position = step.apply(&position).unwrap();
        }
    }
}

#[test]
fn level_is_first_technique_set_that_solves() {
    let mut seen_levels = std::collections::BTreeSet::new();
    for position in iter_samples()
        .chain(read_gallery().into_iter().map(|(_, position)| position.givens().clone().into()))
    {
        let is_solved_at = |level: &Level| {
            Logic::new().with_techniques(level.techniques()).solve(&position).status
                == Status::Solved
        };
        let level = Level::ALL.into_iter().find(is_solved_at);
        assert_eq!(Logic::new().level(&position), Ok(level));
        assert_eq!(
            Logic::new().find_level_up_to(&position, Level::Medium),
            Ok(level.filter(|&level| level <= Level::Medium))
        );
        assert_eq!(Logic::new().level_of_proper(&position).ok(), level);
        seen_levels.extend(level);
    }
    assert_eq!(Vec::from_iter(seen_levels), Level::ALL);
}

#[test]
fn prune_steps_reach_pruned_candidates() {
    let puzzle = iter_samples().next().unwrap();
    let mut logic = Logic::new().with_techniques(TechniqueSet::from_member(Technique::Prune));
    assert_eq!(logic.next_step(&puzzle), Ok(None));
    let path = logic.path(&logic::to_unpruned(&puzzle));
    assert_eq!(
        (path.end.status, path.end.position.to_pencil()),
        (Status::Stuck, puzzle.to_pencil())
    );
}

#[test]
fn contradiction_reports_location() {
    let format_error =
        |text: &str| Logic::new().next_step(&text.parse().unwrap()).unwrap_err().to_string();
    assert_eq!(format_error("1..1............"), "row 1 holds 1 twice, in r1c1 and r1c4");
    assert_eq!(format_error("12.....3..4....."), "r1c3 has no candidate left");
    let end = Logic::new().path(&"12.....4........".parse().unwrap()).end;
    assert_eq!(end.status, Status::None);
    assert!(matches!(end.contradiction, Some(Contradiction::NoPlace { .. })), "{end:?}");
}

#[test]
fn uniqueness_techniques_require_one_solution() {
    let (_, position) = read_gallery().swap_remove(Technique::UniqueRectangle1 as usize);
    let rectangles = TechniqueSet::from_member(Technique::UniqueRectangle1);
    let step = Logic::new().all_steps(&position, rectangles).unwrap().remove(0);
    // With the same rectangle but no other clue, there are many solutions.
    let mut pencil = ninefold::Pencil::with_all_candidates(Shape::CLASSIC);
    step.pattern
        .cells
        .iter()
        .for_each(|entry| pencil.set(entry.cell, position.to_pencil().get(entry.cell)).unwrap());
    let hint = Logic::new().hint_all(&pencil.into(), rectangles);
    assert_eq!((hint.status, hint.steps), (Status::Multiple, vec![]));
}

#[test]
fn hint_reports_mistakes_instead_of_steps() {
    let puzzle = iter_samples().next().unwrap();
    let solution = Solver::new().solve(&puzzle).into_unique().unwrap();
    let cell =
        puzzle.givens().iter_blanks().find(|&cell| puzzle.to_pencil().get(cell).len() > 1).unwrap();
    let solution_digit = solution.get(cell).unwrap();
    let wrong_digit = puzzle.to_pencil().get(cell).without_member(solution_digit).first().unwrap();

    let mut digits = puzzle.givens().clone();
    digits.set(cell, Some(wrong_digit)).unwrap();
    let pruned_pencil = ninefold::Pencil::allowed_by(&digits);
    let hint = Logic::new()
        .hint(&Position::new(puzzle.givens().clone(), Some(digits), Some(pruned_pencil)).unwrap());
    assert_eq!(
        (hint.status, hint.mistakes, hint.steps),
        (Status::None, vec![Mistake::Wrong { cell, digit: wrong_digit }], vec![])
    );

    let mut pencil = puzzle.to_pencil();
    pencil.remove(cell, solution_digit);
    let hint =
        Logic::new().hint(&Position::new(puzzle.givens().clone(), None, Some(pencil)).unwrap());
    assert_eq!(hint.mistakes, [Mistake::Erased { cell, digit: solution_digit }]);
}

#[test]
fn full_grid_is_solved_only_without_conflicts() {
    let mut grid = common::parse_grid("1234341221434321");
    assert_eq!(Logic::new().solve(&grid.clone().into()).get_level(), Some(Level::Easy));
    grid.set("r1c1".parse().unwrap(), Some(create_digit(2))).unwrap();
    assert_eq!(Logic::new().solve(&grid.clone().into()).status, Status::None);
    assert_eq!(Logic::new().level(&grid.into()), Ok(None));
}

#[test]
fn empty_grids_have_multiple_solutions_and_no_step() {
    for size in [4, 6, 9, 16] {
        let path = Logic::new().path(&Grid::empty(Shape::of_size(size).unwrap()).into());
        assert_eq!((path.end.status, path.steps), (Status::Multiple, vec![]));
    }
}

#[test]
fn zero_timeout_stops_path_and_next_step() {
    let (_, position) = read_gallery().swap_remove(Technique::Aic as usize);
    let mut logic = Logic::new().with_stop(Stop::after(std::time::Duration::ZERO));
    assert_eq!(logic.path(&position).end.status, Status::Timeout);
    assert!(matches!(logic.next_step(&position), Err(LogicError::Stopped(_))));
}
