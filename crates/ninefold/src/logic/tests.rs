//! Tests that need `cfg(test)`: the optimization switch and the reduced budgets.

use std::time::Duration;

use super::optimizations::run_without_optimizations;
use super::{Level, Logic, Rater, Status, Technique, TechniqueSet, Unrated};
use crate::generate::{Generator, Request};
use crate::grid::Position;
use crate::stop::{Stop, StopReason};

#[test]
fn optimizations_preserve_paths_levels_and_step_lists() {
    let mut logic = Logic::new().with_techniques(Level::Expert.techniques());
    let prefiltered_techniques =
        TechniqueSet::from_iter([Technique::UniqueLoop, Technique::AlsXz, Technique::AlsXyWing]);
    for (shape, puzzle_count) in [("3x3", 400), ("4x2", 200), ("2x5", 30), ("3x4", 6)] {
        let request = Request { shape: shape.parse().unwrap(), ..Request::default() };
        for generated in Generator::new(request, 3).unwrap().puzzles(0..puzzle_count) {
            let position = Position::from(generated.unwrap().puzzle);
            let mut compute_results = || {
                let path = logic.path(&position);
                let listed_steps = logic.all_steps(&position, prefiltered_techniques).unwrap();
                (path, logic.level(&position).unwrap(), listed_steps)
            };
            let optimized = compute_results();
            assert_eq!(optimized, run_without_optimizations(compute_results), "{position:?}");
            assert_eq!(
                optimized.1,
                optimized.0.end.get_level().or(Some(Level::Extreme)),
                "{position:?}"
            );
        }
    }
}

#[test]
fn default_work_budget_stops_deterministically() {
    let position: Position = include_str!("../../tests/fixtures/deep-8x8.txt").parse().unwrap();
    let (mut logic, mut rater) = (Logic::new(), Rater::new());
    let (path, rating) = (logic.path(&position), rater.rate(&position));
    assert_eq!(path.end.status, Status::Timeout);
    assert_eq!(path.end.to_string(), "out of time (forcing chains exhausted their work budget)");
    assert!(matches!(rating, Err(Unrated::Timeout(_, StopReason::WorkBudget))));
    assert_eq!((logic.path(&position), rater.rate(&position)), (path.clone(), rating));

    let mut unbounded_logic = logic.with_stop(Stop::after(Duration::MAX));
    assert_eq!(unbounded_logic.hint(&path.end.position).status, Status::Open);
}

#[test]
fn large_grid_hint_has_step_when_uniqueness_check_exceeds_budget() {
    // These givens need a search, and the conflict budget is 0 under `cfg(test)`.
    let request = Request { shape: "4x5".parse().unwrap(), ..Request::default() };
    let mut givens = Generator::new(request, 0).unwrap().puzzle(0).unwrap().puzzle;
    let cells: Vec<_> = givens.iter_filled().step_by(12).collect();
    cells.into_iter().for_each(|(cell, _)| givens.set(cell, None).unwrap());
    let bounded_hint = Logic::new().hint(&givens.clone().into());
    let unbounded_hint = Logic::new().with_stop(Stop::after(Duration::MAX)).hint(&givens.into());
    assert_eq!((bounded_hint.status, unbounded_hint.status), (Status::Timeout, Status::Multiple));
    assert_eq!(bounded_hint.stop_reason, Some(StopReason::ConflictBudget));
    assert_eq!((bounded_hint.steps.len(), bounded_hint.steps), (1, unbounded_hint.steps));
}

#[test]
fn hint_all_keeps_next_step_when_listing_exhausts_work_budget() {
    let position: Position = include_str!("../../tests/fixtures/deep-8x8.txt").parse().unwrap();
    let mut logic = Logic::new();
    let next_step = logic.next_step(&position).unwrap().unwrap();
    let hint = logic.hint_all(&position, Level::Extreme.techniques());
    assert_eq!((hint.status, hint.steps), (Status::Timeout, vec![next_step]));
}
