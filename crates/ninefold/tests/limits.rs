//! Each limit of a `Stop` ends the work, and the result names it.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use ninefold::check::Checker;
use ninefold::generate::{Generator, Request};
use ninefold::logic::{Logic, Rater, Unrated};
use ninefold::method::{Ending, Method, Runner};
use ninefold::search::Count;
use ninefold::status::Status;
use ninefold::stop::StopReason;
use ninefold::worksheet::Worksheet;
use ninefold::{Grid, Outcome, Position, Shape, Solver, Stop};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

/// It needs forcing chains, and conflicts in CDCL.
const EXTREME_9X9: &str =
    "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";

fn limit_conflicts(conflict_budget: u64) -> Stop {
    Stop { conflict_budget: Some(conflict_budget), ..Stop::default() }
}

#[test]
fn conflict_budget_is_exact_and_applies_to_each_puzzle() {
    let puzzle: Grid = EXTREME_9X9.parse().unwrap();
    let expected = Solver::new().solve(&puzzle);
    let mut solver = Solver::new().with_stop(limit_conflicts(u64::MAX));
    assert_eq!(solver.solve(&puzzle), expected);
    let conflict_count = solver.take_stats().backtracks;

    solver.set_stop(limit_conflicts(conflict_count));
    assert_eq!(solver.solve_all([&puzzle; 2]), [expected.clone(), expected]);
    assert_eq!(solver.count(&puzzle, 2), Count::Exactly(1));

    solver.set_stop(limit_conflicts(conflict_count - 1));
    let reason = StopReason::ConflictBudget;
    assert_eq!(solver.solve(&puzzle), Outcome::Timeout(reason));
    assert_eq!(solver.count(&puzzle, 2).get_stop_reason(), Some(reason));
    assert_eq!(solver.count_all([&puzzle], 2)[0].get_stop_reason(), Some(reason));
}

#[test]
fn logic_results_name_each_limit() {
    let position: Position = EXTREME_9X9.parse().unwrap();
    let cancel = Some(Arc::new(AtomicBool::new(true)));
    for (stop, reason) in [
        (Stop::after(Duration::ZERO), StopReason::Timeout),
        (Stop { cancel, ..Stop::default() }, StopReason::Cancelled),
        (Stop { poll: Some(|| true), ..Stop::default() }, StopReason::Cancelled),
        (limit_conflicts(0), StopReason::ConflictBudget),
        (Stop { work_budget: Some(0), ..Stop::default() }, StopReason::WorkBudget),
    ] {
        let mut logic = Logic::new().with_stop(stop.clone());
        let (hint, summary) = (logic.hint(&position), logic.solve(&position));
        assert_eq!([hint.stop_reason, summary.stop_reason], [Some(reason); 2]);
        assert_eq!([hint.to_string(), summary.to_string()], [reason.get_message(); 2]);
        assert_eq!(Status::from_placeholder(reason.get_message()), Some(Status::Timeout));

        let failure = Rater::new().with_stop(stop.clone()).rate(&position).unwrap_err();
        assert!(matches!(failure, Unrated::Timeout(_, actual) if actual == reason), "{failure}");
        assert!(failure.to_string().starts_with(&format!("{reason}: the rating is at least")));

        let ending = Runner::new(Method::Logic, stop).run(&position, true);
        assert_eq!(ending, Ending::Decided(Outcome::Timeout(reason)));
    }
}

#[test]
fn check_report_names_its_limit() {
    let report = Checker::with_stop(limit_conflicts(0)).check(&EXTREME_9X9.parse().unwrap());
    assert_eq!(report.to_string(), StopReason::ConflictBudget.get_message());

    let empty = Position::from(Grid::empty(Shape::CLASSIC));
    let report = Checker::with_stop(Stop::after(Duration::ZERO)).check(&empty);
    assert_eq!((report.is_truncated, report.stop_reason), (true, Some(StopReason::Timeout)));
    assert_eq!(Checker::default().check(&empty).stop_reason, None);
}

/// Returns whether a worksheet keeps one elimination from `givens` as a clue of the puzzle.
fn is_elimination_kept_as_clue(givens: Grid) -> bool {
    let mut pencil = Position::from(givens.clone()).to_pencil();
    let cell = givens.iter_blanks().find(|&cell| pencil.get(cell).len() > 2).unwrap();
    pencil.set(cell, pencil.get(cell).iter().skip(1).collect()).unwrap();
    let worksheet = Worksheet::new(&Position::new(givens, None, Some(pencil)).unwrap());
    worksheet.get_puzzle().get_candidates().is_some()
}

#[test]
fn worksheet_keeps_eliminations_as_clues_unless_uniqueness_is_proved_within_budget() {
    assert!(!is_elimination_kept_as_clue(EXTREME_9X9.parse().unwrap()));
    let request = Request { shape: "5x5".parse().unwrap(), ..Request::default() };
    let generated = Generator::new(request, 0).unwrap().puzzle(0).unwrap();
    assert!(!is_elimination_kept_as_clue(generated.puzzle));

    // A 49x49 with 55% blanks is near the phase transition: without a budget, this would hang.
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(0);
    let values: Vec<u8> = itertools::iproduct!(0..49, 0..49)
        .map(|(row, column)| (row % 7 * 7 + row / 7 + column) % 49 + 1)
        .map(|value| if rng.random_bool(0.55) { 0 } else { value })
        .collect();
    let givens = Grid::from_values("7x7".parse().unwrap(), &values).unwrap();
    assert!(is_elimination_kept_as_clue(givens));
}
