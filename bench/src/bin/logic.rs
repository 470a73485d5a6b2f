//! Single-threaded solution paths and levels, compared with the `sudoku` crate and other peers.

use std::hint::black_box;
use std::path::PathBuf;

use anyhow::Result;
use clap::Parser;
use ninefold::format::{Symbols, to_line};
use ninefold::logic::{Level, Logic, Status};
use ninefold::{Position, Shape};
use ninefold_bench::{
    BenchmarkCase, Peer, format_significant, get_corpus_path, measure_elapsed, measure_interleaved,
    print_table_header, print_table_row, read_puzzles, write_temporary_file,
};
use sudoku::strategy::{Strategy, StrategySolver};

/// The `sudoku` crate's techniques that the `hard` set has too.
const HARD_STRATEGIES: &[Strategy] = &[
    Strategy::NakedSingles,
    Strategy::HiddenSingles,
    Strategy::LockedCandidates,
    Strategy::NakedPairs,
    Strategy::HiddenPairs,
    Strategy::NakedTriples,
    Strategy::HiddenTriples,
    Strategy::XWing,
    Strategy::XyWing,
    Strategy::XyzWing,
    Strategy::NakedQuads,
    Strategy::HiddenQuads,
];

#[derive(Parser)]
struct Args {
    /// The puzzles [default: the corpus's unbiased.txt]
    file: Option<PathBuf>,
    /// The maximum number of puzzles, sampled evenly
    #[arg(long = "most", value_name = "MOST", default_value_t = 5000)]
    max_puzzle_count: usize,
    #[arg(long = "rounds", value_name = "ROUNDS", default_value_t = 3)]
    round_count: usize,
    /// Run only the tasks whose names contain this
    #[arg(long, default_value = "")]
    only: String,
    /// Another explainer, as NAME=COMMAND, which finds the full path of each puzzle in {file}
    #[arg(long)]
    peer: Vec<Peer>,
}

fn main() -> Result<()> {
    let args = Args::parse();
    let path = args.file.clone().map_or_else(|| get_corpus_path("puzzles/unbiased.txt"), Ok)?;
    let puzzles = &read_puzzles(&path, args.max_puzzle_count)?;
    let lines: Vec<String> =
        puzzles.iter().map(|puzzle| to_line(puzzle.digits(), Symbols::default())).collect();
    let file = write_temporary_file(&lines)?;
    let file = &file.path().to_string_lossy().into_owned();

    let create_case = |level: Level, task: fn(&mut Logic, &Position)| -> BenchmarkCase {
        let mut logic = Logic::new().with_techniques(level.techniques());
        Box::new(move || {
            Ok(measure_elapsed(|| puzzles.iter().for_each(|puzzle| task(&mut logic, puzzle))).1)
        })
    };
    let mut tasks = vec![
        (
            "full path, with sentences".to_owned(),
            create_case(Level::Extreme, |logic, puzzle| {
                logic.path(puzzle).steps.iter().for_each(|step| _ = black_box(step.to_text()));
            }),
        ),
        (
            "full path, as data".to_owned(),
            create_case(Level::Extreme, |logic, puzzle| _ = black_box(logic.path(puzzle))),
        ),
        (
            "level".to_owned(),
            create_case(Level::Extreme, |logic, puzzle| _ = black_box(logic.level(puzzle))),
        ),
        (
            "is it easy?".to_owned(),
            create_case(Level::Easy, |logic, puzzle| {
                _ = black_box(logic.find_level_up_to(puzzle, Level::Easy))
            }),
        ),
        (
            "is it at most hard?".to_owned(),
            create_case(Level::Hard, |logic, puzzle| {
                _ = black_box(logic.find_level_up_to(puzzle, Level::Hard))
            }),
        ),
        (
            "hard set, solve".to_owned(),
            create_case(Level::Hard, |logic, puzzle| _ = black_box(logic.solve(puzzle))),
        ),
        (
            "hard set, path as data".to_owned(),
            create_case(Level::Hard, |logic, puzzle| _ = black_box(logic.path(puzzle))),
        ),
    ];
    if puzzles.iter().all(|puzzle| puzzle.get_shape() == Shape::CLASSIC) {
        let sudokus = lines
            .iter()
            .map(|line| sudoku::Sudoku::from_str_line(line))
            .collect::<Result<Vec<_>, _>>()?;
        let is_solved_by_crate = |&puzzle: &sudoku::Sudoku| {
            StrategySolver::from_sudoku(puzzle).solve(HARD_STRATEGIES).is_ok()
        };
        let mut hard_logic = Logic::new().with_techniques(Level::Hard.techniques());
        let solved_count = puzzles
            .iter()
            .filter(|puzzle| hard_logic.solve(puzzle).status == Status::Solved)
            .count();
        let crate_solved_count = sudokus.iter().filter(|puzzle| is_solved_by_crate(puzzle)).count();
        println!(
            "The hard set finishes {solved_count} of {}; the sudoku crate finishes {crate_solved_count}.",
            puzzles.len()
        );
        let task = move || {
            Ok(measure_elapsed(|| {
                sudokus.iter().filter(|puzzle| is_solved_by_crate(puzzle)).count()
            })
            .1)
        };
        tasks.push(("hard set, sudoku crate".to_owned(), Box::new(task)));
    }
    for peer in &args.peer {
        tasks.push((
            format!("full path, {}", peer.name),
            Box::new(move || Ok(peer.run_command(&[("{file}", file)])?.1)),
        ));
    }

    let (names, mut cases): (Vec<_>, Vec<_>) =
        tasks.into_iter().filter(|(name, _)| name.contains(&args.only)).unzip();
    print_table_header(&["Task", "Microseconds a puzzle"]);
    for (name, seconds) in names.into_iter().zip(measure_interleaved(args.round_count, &mut cases)?)
    {
        print_table_row(&[name, format_significant(seconds * 1e6 / puzzles.len() as f64)]);
    }
    Ok(())
}
