//! Single-threaded 9x9 solving with the uniqueness check, compared with the `sudoku` crate and
//! other peers. Every puzzle is relabelled and rearranged first.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};
use clap::Parser;
use ninefold::format::{Symbols, to_line};
use ninefold::generate::shuffle;
use ninefold::{Grid, Outcome, Solver};
use ninefold_bench::{
    BenchmarkCase, Peer, format_significant, get_corpus_set_paths, get_set_name, measure_command,
    measure_elapsed, measure_interleaved, print_table_header, print_table_row, read_puzzles,
    write_temporary_file,
};
use sudoku::Sudoku;

const SETS: [&str; 8] = [
    "kaggle.csv",
    "clue17.txt",
    "unbiased.txt",
    "top1465.txt",
    "hardest11.txt",
    "hardest1106.txt",
    "tridagon.txt",
    "multi.txt",
];

const MILLION: u64 = 1_000_000;

/// The command's input repeats the puzzles until the library would need this time, which amortizes
/// the process startup.
const COMMAND_DURATION: Duration = Duration::from_millis(200);

#[derive(Parser)]
struct Args {
    /// Files of 9x9 puzzles [default: the speed sets of NINEFOLD_CORPUS]
    files: Vec<PathBuf>,

    /// NAME=COMMAND, with `{file}` for a puzzle file and `{limit}` for the solution limit. It must
    /// print one line per puzzle: a solution, optionally followed by a space and the count
    #[arg(long)]
    peer: Vec<Peer>,

    /// The path of a release build of `ninefold`
    #[arg(long, default_value = "target/release/ninefold")]
    program: PathBuf,

    /// The seed of the puzzles' transformations
    #[arg(long, default_value_t = 1)]
    seed: u64,

    /// The maximum number of puzzles per file, sampled evenly
    #[arg(long = "most", value_name = "MOST", default_value_t = 10_000)]
    max_puzzle_count: usize,

    /// Report the minimum time of this many runs
    #[arg(long = "rounds", value_name = "ROUNDS", default_value_t = 3)]
    round_count: usize,
}

fn main() -> Result<()> {
    let mut args = Args::parse();
    if args.files.is_empty() {
        args.files = get_corpus_set_paths(&SETS)?;
    }
    let peers: Vec<&str> =
        ["`sudoku` crate"].into_iter().chain(args.peer.iter().map(|peer| &*peer.name)).collect();
    print_table_header(
        &[
            &["µs a puzzle"],
            &*peers,
            &["Batch", "Ratio", "Command", "Ratio", "One a call", "Ratio"],
        ]
        .concat(),
    );
    let mut first_puzzle = None;
    for path in &args.files {
        let grids: Vec<Grid> = read_puzzles(path, args.max_puzzle_count)?
            .iter()
            .zip(0..)
            .map(|(puzzle, index)| shuffle(puzzle, args.seed, index).digits().clone())
            .collect();
        let times = measure_solving(&args, &grids)?;
        print_times(get_set_name(path), &times, peers.len(), 1e6 / grids.len() as f64);
        first_puzzle = first_puzzle.or(grids.into_iter().next());
    }
    print_table_header(&[&["ms"], &*peers, &["Ninefold", "Ratio"]].concat());
    for (name, given_count) in
        [("A million solutions, 15 givens", 15), ("A million solutions, no givens", 0)]
    {
        let mut sparse = first_puzzle.clone().expect("every file has a record");
        sparse
            .clone()
            .iter_filled()
            .skip(given_count)
            .try_for_each(|(cell, _)| sparse.set(cell, None))?;
        print_times(name.to_owned(), &measure_counting(&args, &sparse)?, peers.len(), 1e3);
    }
    Ok(())
}

/// Prints the first `peer_count` of `times`, then each Ninefold time with its speedup over the
/// fastest peer.
fn print_times(name: String, times: &[f64], peer_count: usize, scale: f64) {
    let (peer_times, ninefold_times) = times.split_at(peer_count);
    let best_peer_time = peer_times.iter().copied().fold(f64::INFINITY, f64::min);
    let mut row = vec![name];
    row.extend(peer_times.iter().map(|time| format_significant(time * scale)));
    row.extend(ninefold_times.iter().flat_map(|time| {
        [format_significant(time * scale), format!("{:.1}x", best_peer_time / time)]
    }));
    print_table_row(&row);
}

fn measure_solving(args: &Args, grids: &[Grid]) -> Result<Vec<f64>> {
    let (expected, batch_time) = measure_elapsed(|| Solver::new().solve_all(grids));
    let copy_count = COMMAND_DURATION.div_duration_f64(batch_time).ceil() as u32;
    let crate_puzzles: Vec<Sudoku> = grids.iter().map(to_sudoku).collect();
    let lines: Vec<String> = grids.iter().map(|grid| to_line(grid, Symbols::default())).collect();
    let file = write_temporary_file(&lines)?;
    let repeated_file = write_temporary_file((0..copy_count).flat_map(|_| &lines))?;
    let (expected, path) = (&expected, &*file.path().to_string_lossy());

    let mut cases: Vec<BenchmarkCase<'_>> = vec![Box::new(|| {
        let mut answers = vec![(0, [[0; 81]; 2]); crate_puzzles.len()];
        let ((), time) = measure_elapsed(|| {
            for (puzzle, (count, solutions)) in crate_puzzles.iter().zip(&mut answers) {
                *count = puzzle.solutions_up_to_buffer(solutions, 2);
            }
        });
        let is_match = |(outcome, (count, solutions)): (_, &(usize, [[u8; 81]; 2]))| {
            matches_outcome(outcome, &solutions[0], Some(*count))
        };
        ensure!(expected.iter().zip(&answers).all(is_match), "the `sudoku` crate disagrees");
        Ok(time)
    })];
    for peer in &args.peer {
        cases.push(Box::new(move || {
            let (output, time) = peer.run_command(&[("{file}", path), ("{limit}", "2")])?;
            let is_match = |(outcome, line): (_, &str)| {
                let values: Vec<u8> =
                    line.bytes().take(81).map(|symbol| symbol.wrapping_sub(b'0')).collect();
                matches_outcome(outcome, &values, parse_count(line))
            };
            let is_complete = output.lines().count() == expected.len();
            ensure!(
                is_complete && expected.iter().zip(output.lines()).all(is_match),
                "{} disagrees",
                peer.name
            );
            Ok(time)
        }));
    }
    let (mut batch_solver, mut single_solver) = (Solver::new(), Solver::new());
    cases.push(Box::new(move || Ok(measure_elapsed(|| batch_solver.solve_all(grids)).1)));
    cases.push(Box::new(move || {
        let arguments = ["solve", "--threads", "1", &repeated_file.path().to_string_lossy()];
        Ok(measure_command(&args.program, &arguments)? / copy_count)
    }));
    cases.push(Box::new(move || {
        let (is_consistent, time) = measure_elapsed(|| {
            grids.iter().zip(expected).all(|(grid, outcome)| single_solver.solve(grid) == *outcome)
        });
        ensure!(is_consistent, "solve and solve_all returned different outcomes");
        Ok(time)
    }));
    measure_interleaved(args.round_count, &mut cases)
}

fn measure_counting(args: &Args, grid: &Grid) -> Result<Vec<f64>> {
    let expected = Solver::new().count(grid, MILLION).get_solution_count() as usize;
    let file = write_temporary_file([to_line(grid, Symbols::default())])?;
    let path = &*file.path().to_string_lossy();
    let mut cases: Vec<BenchmarkCase<'_>> = vec![Box::new(|| {
        let (count, time) =
            measure_elapsed(|| to_sudoku(grid).solutions_count_up_to(MILLION as usize));
        ensure!(count == expected, "the `sudoku` crate counts {count}, not {expected}");
        Ok(time)
    })];
    for peer in &args.peer {
        cases.push(Box::new(move || {
            let (output, time) =
                peer.run_command(&[("{file}", path), ("{limit}", &MILLION.to_string())])?;
            ensure!(
                parse_count(&output).is_none_or(|count| count == expected),
                "the count of {} differs from {expected}",
                peer.name
            );
            Ok(time)
        }));
    }
    cases.push(Box::new(|| Ok(measure_elapsed(|| Solver::new().count(grid, MILLION)).1)));
    measure_interleaved(args.round_count, &mut cases)
}

fn to_sudoku(grid: &Grid) -> Sudoku {
    Sudoku::from_bytes_slice(grid.as_values()).expect("the grid must be 9x9")
}

fn parse_count(line: &str) -> Option<usize> {
    line.split_whitespace().nth(1)?.parse().ok()
}

fn matches_outcome(outcome: &Outcome, solution: &[u8], count: Option<usize>) -> bool {
    match outcome {
        Outcome::Unique(grid) => {
            grid.as_values() == solution && count.is_none_or(|count| count == 1)
        }
        Outcome::Multiple(_) => count.is_none_or(|count| count > 1),
        _ => count.is_none_or(|count| count == 0),
    }
}
