//! The generator, verified against a plain backtracking solver and the logic engine.

mod common;

use std::collections::HashSet;
use std::time::Duration;

use itertools::Itertools;
use ninefold::generate::{GeneratedPuzzle, Generator, Request, RequestError, Symmetry, canonical};
use ninefold::logic::{Level, Logic, Rater, RatingRange, Status, Technique};
use ninefold::stop::{StopReason, Stopped};
use ninefold::{Cell, Grid, Pencil, Position, Shape, Stop};

/// Counts solutions up to two, sharing no code with the engine's solvers.
fn count_solutions(grid: &Grid) -> usize {
    let pencil = Pencil::allowed_by(grid);
    let Some(cell) = grid.iter_blanks().min_by_key(|&cell| pencil.get(cell).len()) else {
        return ninefold::check::find_conflicts(grid).is_empty().into();
    };
    let mut solution_count = 0;
    for digit in pencil.get(cell) {
        let mut next = grid.clone();
        next.set(cell, Some(digit)).unwrap();
        solution_count += count_solutions(&next);
        if solution_count >= 2 {
            return 2;
        }
    }
    solution_count
}

fn clear_cells(grid: &Grid, cells: &[Cell]) -> Grid {
    let mut grid = grid.clone();
    cells.iter().for_each(|&cell| grid.set(cell, None).unwrap());
    grid
}

fn create_request(shape: &str) -> Request {
    Request { shape: shape.parse().unwrap(), ..Request::default() }
}

/// Generates `count` puzzles, and asserts that each has exactly its stated solution.
fn generate_verified_puzzles(request: Request, count: u64) -> Vec<Grid> {
    let mut generator = Generator::new(request.clone(), 9).unwrap();
    let verify_puzzle = |generated: Result<GeneratedPuzzle, Stopped>| {
        let GeneratedPuzzle { puzzle, solution } = generated.unwrap();
        assert_eq!(puzzle.get_shape(), request.shape);
        assert!(solution.is_full() && count_solutions(&solution) == 1, "{solution}");
        assert!(puzzle.iter_filled().all(|(cell, digit)| solution.get(cell) == Some(digit)));
        if request.shape.get_size() <= 9 && puzzle.filled_count() > 21 {
            assert_eq!(count_solutions(&puzzle), 1, "{puzzle}");
        } else {
            assert_eq!(ninefold::Solver::new().solve(&puzzle).into_unique(), Some(solution));
        }
        puzzle
    };
    generator.puzzles(0..count).map(verify_puzzle).collect()
}

fn assert_minimal(puzzle: &Grid, get_orbit: impl Fn(Cell) -> Vec<Cell>) {
    let reduced_puzzles =
        puzzle.iter_filled().map(|(cell, _)| clear_cells(puzzle, &get_orbit(cell)));
    let counts = ninefold::Solver::new().count_all(reduced_puzzles, 2);
    assert!(counts.iter().all(|count| count.get_solution_count() == 2), "{puzzle}");
}

fn find_level(puzzle: &Grid) -> Option<Level> {
    Logic::new().level(&puzzle.clone().into()).unwrap()
}

#[test]
fn puzzles_are_minimal_in_every_small_shape() {
    for shape in ["2x2", "2x3", "3x2", "2x4", "3x3", "5x2", "3x4"] {
        generate_verified_puzzles(create_request(shape), 6)
            .iter()
            .for_each(|puzzle| assert_minimal(puzzle, |cell| vec![cell]));
    }
}

#[test]
fn symmetric_puzzles_are_minimal_by_orbit() {
    type CellMapping = fn(usize, usize, usize) -> (usize, usize);
    let (half, quarter): (CellMapping, CellMapping) = (
        |row, column, last_index| (last_index - row, last_index - column),
        |row, column, last_index| (column, last_index - row),
    );
    let (mirror, flip): (CellMapping, CellMapping) = (
        |row, column, last_index| (row, last_index - column),
        |row, column, last_index| (last_index - row, column),
    );
    let (diagonal, anti_diagonal): (CellMapping, CellMapping) = (
        |row, column, _| (column, row),
        |row, column, last_index| (last_index - column, last_index - row),
    );
    let generators: [&[CellMapping]; 10] = [
        &[],
        &[half],
        &[quarter],
        &[mirror],
        &[flip],
        &[mirror, flip],
        &[diagonal],
        &[anti_diagonal],
        &[diagonal, anti_diagonal],
        &[quarter, mirror],
    ];
    for (symmetry, images) in Symmetry::ALL.into_iter().zip(generators) {
        for (shape, last_index) in [("3x3", 8), ("2x3", 5)] {
            let get_orbit = |cell: Cell| {
                let mut orbit = vec![(cell.row(), cell.column())];
                for image in images.iter().cycle().take(6) {
                    orbit.extend(
                        orbit
                            .clone()
                            .into_iter()
                            .map(|(row, column)| image(row, column, last_index)),
                    );
                }
                orbit
                    .into_iter()
                    .map(|(row, column)| Cell::new(row, column).unwrap())
                    .collect::<Vec<_>>()
            };
            for puzzle in
                generate_verified_puzzles(Request { symmetry, ..create_request(shape) }, 3)
            {
                let mut images = puzzle.iter_filled().flat_map(|(cell, _)| get_orbit(cell));
                assert!(images.all(|cell| puzzle.get(cell).is_some()), "{symmetry}{puzzle:?}");
                assert_minimal(&puzzle, get_orbit);
            }
        }
    }
}

#[test]
fn puzzles_have_requested_level() {
    for requested in Level::ALL {
        for puzzle in
            generate_verified_puzzles(Request { level: Some(requested), ..Request::default() }, 3)
        {
            assert_eq!(find_level(&puzzle), Some(requested));
            assert_minimal(&puzzle, |cell| vec![cell]);
        }
    }
    for (shape, requested) in [("2x3", Level::Hard), ("4x4", Level::Easy), ("4x4", Level::Medium)] {
        let puzzles = generate_verified_puzzles(
            Request { level: Some(requested), ..create_request(shape) },
            1,
        );
        assert_eq!(find_level(&puzzles[0]), Some(requested));
    }
}

#[test]
fn extreme_puzzles_are_minimal_stuck_and_independent() {
    let request = Request { level: Some(Level::Extreme), ..Request::default() };
    let puzzles = generate_verified_puzzles(request, 100);
    let mut expert_logic = Logic::new().with_techniques(Level::Expert.techniques());
    let mut solutions = HashSet::new();
    for puzzle in &puzzles {
        assert_minimal(puzzle, |cell| vec![cell]);
        let status = expert_logic.solve(&puzzle.clone().into()).status;
        assert_eq!(status, ninefold::logic::Status::Stuck, "{puzzle}");
        let solution = ninefold::Solver::new().solve(puzzle).into_unique().unwrap();
        assert!(solutions.insert(canonical(&solution).unwrap()), "{puzzle}");
    }
    let given_cells = puzzles.iter().flat_map(|puzzle| puzzle.iter_filled().map(|(cell, _)| cell));
    let counts = given_cells.counts();
    assert!(counts.len() == 81 && counts.values().all(|count| (12..50).contains(count)));
}

#[test]
fn requested_technique_is_necessary_and_hardest() {
    use Technique::*;
    for requested in
        [HiddenSingle, NakedSingle, Pointing, XWing, XyWing, Swordfish, UniqueRectangle1]
    {
        for puzzle in generate_verified_puzzles(
            Request { technique: Some(requested), ..Request::default() },
            2,
        ) {
            let position = Position::from(puzzle);
            let simpler =
                Technique::ALL.iter().copied().filter(|&other| other < requested).collect();
            assert_eq!(
                Logic::new().with_techniques(simpler).solve(&position).status,
                Status::Stuck
            );
            let path = Logic::new().path(&position);
            assert_eq!(path.steps.iter().map(|step| step.technique).max(), Some(requested));
        }
    }
}

#[test]
fn puzzles_have_requested_given_count() {
    for (shape, symmetry, givens, requested) in [
        ("3x3", Symmetry::None, 20, None),
        ("3x3", Symmetry::None, 80, None),
        ("3x3", Symmetry::HalfTurn, 31, Some(Level::Easy)),
        ("3x3", Symmetry::All, 37, None),
        ("3x3", Symmetry::HalfTurn, 40, Some(Level::Hard)),
        ("2x2", Symmetry::None, 4, None),
        ("4x4", Symmetry::QuarterTurn, 128, Some(Level::Medium)),
        ("5x5", Symmetry::None, 400, None),
    ] {
        for puzzle in generate_verified_puzzles(
            Request { symmetry, givens: Some(givens), level: requested, ..create_request(shape) },
            2,
        ) {
            assert_eq!(puzzle.filled_count(), givens);
            assert!(requested.is_none() || find_level(&puzzle) == requested);
        }
    }
}

#[test]
fn large_puzzles_are_less_than_half_full() {
    for shape in ["4x5", "2x11", "5x5"] {
        let puzzle = &generate_verified_puzzles(create_request(shape), 1)[0];
        assert!(puzzle.filled_count() < puzzle.get_shape().cell_count() / 2);
    }
}

#[test]
fn solutions_are_valid_in_all_shapes() {
    let shapes =
        (2..=32).flat_map(|rows| (2..=32).flat_map(move |columns| Shape::new(rows, columns)));
    for shape in shapes.step_by(7).chain(["8x8", "32x2"].map(|shape| shape.parse().unwrap())) {
        let givens = Some(shape.cell_count() - 1);
        let generated =
            Generator::new(Request { shape, givens, ..Request::default() }, 1).unwrap().puzzle(0);
        assert_eq!(count_solutions(&generated.unwrap().solution), 1, "{shape}");
    }
}

#[test]
fn puzzle_depends_only_on_request_seed_and_number() {
    let hard = Request { level: Some(Level::Hard), ..Request::default() };
    let sparse = Request { givens: Some(21), ..Request::default() };
    let extreme = Request { level: Some(Level::Extreme), ..Request::default() };
    for (request, count) in [(Request::default(), 600), (hard, 40), (extreme, 40), (sparse, 4)] {
        let mut generator = Generator::new(request.clone(), 5).unwrap();
        let results: Vec<_> = generator.puzzles(0..count).collect();
        assert!(generator.puzzles(3..count).eq(results[3..].iter().cloned()));
        assert_eq!(generator.puzzle(count - 1), results[results.len() - 1]);
        assert_ne!(Generator::new(request, 6).unwrap().puzzle(0), results[0]);
        assert_eq!(
            results
                .iter()
                .flatten()
                .map(|generated| &generated.puzzle)
                .collect::<HashSet<_>>()
                .len(),
            results.len()
        );
    }
}

#[test]
fn different_requests_with_one_seed_share_no_solution() {
    let default = Request::default;
    let requests = [
        default(),
        Request { givens: Some(30), ..default() },
        Request { givens: Some(36), ..default() },
        Request { givens: Some(36), symmetry: Symmetry::HalfTurn, ..default() },
        Request { symmetry: Symmetry::HalfTurn, ..default() },
        Request { symmetry: Symmetry::Mirror, ..default() },
        Request { level: Some(Level::Easy), ..default() },
        Request { level: Some(Level::Medium), ..default() },
        Request { rating: "..2.3".parse().ok(), ..default() },
        Request { rating: "..2.6".parse().ok(), ..default() },
        Request { rating: "1.5..2.6".parse().ok(), ..default() },
        Request { technique: Some(Technique::HiddenSingle), ..default() },
        Request { technique: Some(Technique::NakedSingle), ..default() },
    ];
    let forms = requests.into_iter().flat_map(|request| {
        let puzzles = Generator::new(request, 1).unwrap().puzzles(0..40).collect_vec();
        puzzles.into_iter().map(|generated| canonical(&generated.unwrap().solution).unwrap())
    });
    assert_eq!(forms.duplicates().count(), 0);
}

/// Users regenerate these puzzles from their seed, so a change needs a row in the changelog.
#[test]
fn shape_only_request_keeps_its_puzzles() {
    for (shape, expected) in [
        ("2x2", "....3..2..1....3"),
        ("2x3", "......2.6..3.....5..3...3...6.5.1.32"),
        (
            "3x3",
            "...9..7.6..9.84....1.......8...5..3.3.6....4..5.6.......1......4...7.25.7..3.....",
        ),
    ] {
        let generated = Generator::new(create_request(shape), 7).unwrap().puzzle(1).unwrap();
        assert_eq!(generated.puzzle, common::parse_grid(expected));
    }
}

#[test]
fn unsatisfiable_requests_are_rejected() {
    let get_error = |request| Generator::new(request, 0).err();
    let default = Request::default;
    assert_eq!(
        get_error(Request { givens: Some(16), ..default() }),
        Some(RequestError::TooFewGivens { size: 9, min_count: 17 })
    );
    assert_eq!(
        get_error(Request { givens: Some(81), ..default() }),
        Some(RequestError::TooManyGivens { size: 9, max_count: 80 })
    );
    assert_eq!(
        get_error(Request { level: Some(Level::Extreme), ..create_request("2x2") }),
        Some(RequestError::GridTooSmall)
    );
    let symmetry = Symmetry::QuarterTurn;
    assert_eq!(
        get_error(Request { givens: Some(30), symmetry, ..default() }),
        Some(RequestError::GivenCountBreaksSymmetry {
            symmetry,
            given_count: 30,
            lower_count: 29,
            upper_count: 32
        })
    );
    let (technique, level) = (Technique::XWing, Level::Medium);
    assert_eq!(
        get_error(Request { technique: Some(technique), level: Some(level), ..default() }),
        Some(RequestError::TechniqueAboveLevel { technique, technique_level: Level::Hard, level })
    );
    assert_eq!(
        get_error(Request { givens: Some(78), level: Some(level), ..default() }),
        Some(RequestError::TooFewBlanks)
    );
}

#[test]
fn rare_request_reports_progress_and_can_be_stopped() {
    let stop = Stop { cancel: Some(Default::default()), ..Stop::default() };
    let generator = Generator::new(Request { givens: Some(17), ..Request::default() }, 0).unwrap();
    let mut generator = generator.with_stop(stop.clone());
    let puzzles = generator.puzzles(0..5).with_progress_callback(|progress| {
        let should_cancel = progress.attempt_count > 100 && progress.nearest.filled_count() <= 22;
        stop.cancel.as_ref().unwrap().fetch_or(should_cancel, std::sync::atomic::Ordering::Relaxed);
    });
    assert_eq!(puzzles.collect::<Vec<_>>(), [Err(Stopped(StopReason::Cancelled))]);

    let mut large =
        Generator::new(create_request("8x8"), 0).unwrap().with_stop(Stop::after(Duration::ZERO));
    assert_eq!(large.puzzle(0), Err(Stopped(StopReason::Timeout)));
}

#[test]
fn puzzles_have_rating_in_requested_range() {
    for (shape, range, requested) in [
        ("3x3", "1.0", None),
        ("3x3", "1.2", None),
        ("3x3", "4.4..4.6", None),
        ("3x3", "8.3..", None),
        ("3x3", "2.6..3", Some(Level::Medium)),
        ("2x3", "3..", None),
        ("4x4", "2.5..3.4", None),
    ] {
        let range: RatingRange = range.parse().unwrap();
        for puzzle in generate_verified_puzzles(
            Request { rating: Some(range), level: requested, ..create_request(shape) },
            2,
        ) {
            assert!(range.contains(Rater::new().rate(&puzzle.clone().into()).unwrap().rating));
            assert!(requested.is_none() || find_level(&puzzle) == requested);
        }
    }
}

#[test]
fn hidden_singles_in_boxes_solve_every_4x4() {
    let shape = Shape::new(2, 2).unwrap();
    let mut rater = Rater::new();
    // Every 4x4 solution is equivalent to one of these, and none needs more than six givens.
    for solution in ["1234341221434321", "1234341223414123"].map(common::parse_grid) {
        let puzzles =
            (0..=u16::MAX).filter(|given_mask| given_mask.count_ones() <= 6).map(|given_mask| {
                let blanks = shape
                    .iter_cells()
                    .filter(|&cell| given_mask >> shape.get_cell_index(cell) & 1 == 0);
                clear_cells(&solution, &blanks.collect::<Vec<_>>())
            });
        for puzzle in puzzles.filter(|puzzle| count_solutions(puzzle) == 1) {
            assert!(puzzle.filled_count() >= 4);
            assert!(rater.rate(&puzzle.into()).unwrap().rating.tenths() <= 12);
        }
    }
}

#[test_with::env(NINEFOLD_CORPUS)]
#[test]
fn validation_accepts_rated_corpus_puzzles() {
    let table = common::read_corpus("logic/se-ratings.tsv");
    for row in table.lines().skip(1).step_by(9) {
        let (puzzle, rating) =
            (common::parse_grid(&row[..81]), row.split('\t').nth(1).unwrap().parse().ok());
        let request = Request {
            rating,
            level: find_level(&puzzle),
            givens: Some(puzzle.filled_count()),
            ..Request::default()
        };
        assert_eq!(Generator::new(request, 0).err(), None, "{row}");
    }
}

fn generate_solutions(shape: &str, count: u64) -> Vec<Grid> {
    let givens = Some(create_request(shape).shape.cell_count() - 1);
    let mut generator = Generator::new(Request { givens, ..create_request(shape) }, 1).unwrap();
    generator.puzzles(0..count).map(|generated| generated.unwrap().solution).collect()
}

/// Pearson's chi-squared statistic over its degrees of freedom. It is near 1 if the observed
/// `counts` match the expected ones.
fn compute_reduced_chi_squared(counts: impl Iterator<Item = (usize, f64)> + Clone) -> f64 {
    let terms =
        counts.clone().map(|(observed, expected)| (observed as f64 - expected).powi(2) / expected);
    terms.sum::<f64>() / (counts.count() - 1) as f64
}

/// Counts the unavoidable rectangles of two digits. The count is invariant under shuffling.
fn count_swappable_rectangles(grid: &Grid) -> usize {
    let (shape, size) = (grid.get_shape(), grid.get_shape().get_size());
    let get_value = |row: usize, column: usize| grid.as_values()[row * size + column];
    let pairs = || (0..size).flat_map(|high| (0..high).map(move |low| (low, high)));
    let is_swappable = |&((top, bottom), (left, right)): &((usize, usize), (usize, usize))| {
        get_value(top, left) == get_value(bottom, right)
            && get_value(top, right) == get_value(bottom, left)
            && (top / shape.get_box_height() == bottom / shape.get_box_height()
                || left / shape.get_box_width() == right / shape.get_box_width())
    };
    pairs().cartesian_product(pairs()).filter(is_swappable).count()
}

#[test]
fn solutions_4x4_are_uniformly_distributed() {
    let counts = generate_solutions("2x2", 288 * 50).into_iter().counts();
    assert_eq!(counts.len(), 288);
    assert!(compute_reduced_chi_squared(counts.values().map(|&observed| (observed, 50.0))) < 1.25);
}

#[test]
fn solutions_6x6_match_exact_rectangle_distribution() {
    let mut rectangle_counts = Vec::new();
    let first_row = common::parse_grid(&format!("123456{}", ".".repeat(30)));
    ninefold::Solver::new().list_solutions(&first_row, u64::MAX, |grid| {
        rectangle_counts.push(count_swappable_rectangles(&grid));
        std::ops::ControlFlow::Continue(())
    });
    assert_eq!(rectangle_counts.len(), 39_168);
    for shape in ["2x3", "3x2"] {
        let observed =
            generate_solutions(shape, 39_168 / 2).iter().map(count_swappable_rectangles).counts();
        let frequencies = rectangle_counts.iter().counts();
        let pairs = frequencies
            .iter()
            .map(|(rectangle_count, &count)| (observed[rectangle_count], count as f64 / 2.0));
        assert!(compute_reduced_chi_squared(pairs) < 2.0, "{shape}: {observed:?}");
    }
}

#[test]
fn solutions_9x9_match_stationary_statistics() {
    let grids = generate_solutions("3x3", 10_000);
    let forms = grids[..3000].iter().map(|grid| canonical(grid).unwrap());
    assert_eq!(forms.unique().count(), 3000);
    // The Markov chain's long-run mean is 11.58, and this sample's standard error is 0.035.
    let mean = grids.iter().map(count_swappable_rectangles).sum::<usize>() as f64 / 10_000.0;
    assert!((mean - 11.58).abs() < 0.12, "{mean}");
    let entries = grids.iter().flat_map(Grid::iter_filled).counts();
    assert!(
        compute_reduced_chi_squared(entries.values().map(|&observed| (observed, 10_000.0 / 9.0)))
            < 1.2
    );
}
