//! The Python package compared with the Rust library and with other Python packages.

use std::cell::RefCell;
use std::io::{BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result};
use clap::Parser;
use ninefold::format::{Symbols, to_line};
use ninefold::{Grid, Solver};
use ninefold_bench::{
    BenchmarkCase, format_significant, get_corpus_path, get_set_name, measure_elapsed,
    measure_interleaved, print_table_header, print_table_row, read_puzzles, write_temporary_file,
};

/// The cases of `bench/python.py`, by baseline: a Rust batch, single Rust calls, or none.
const BATCH_CASES: [&str; 3] = ["uint8 array", "int64 array", "list of strings"];
const SINGLE_CALL_CASES: [&str; 3] =
    ["one string a call", "one array a call", "one nested list a call"];
const PEER_CASES: [&str; 2] = ["rustoku", "py-sudoku"];

#[derive(Parser)]
struct Args {
    /// Files of 9x9 puzzles [default: three sets of the corpus]
    files: Vec<PathBuf>,
    /// An interpreter that has ninefold, numpy, rustoku and py-sudoku
    #[arg(long, env = "NINEFOLD_PYTHON", default_value = "python3")]
    python: PathBuf,
    #[arg(long = "rounds", value_name = "ROUNDS", default_value_t = 9)]
    round_count: usize,
    /// Skip rustoku and py-sudoku
    #[arg(long)]
    no_peers: bool,
}

fn main() -> Result<()> {
    let mut args = Args::parse();
    if args.files.is_empty() {
        let sets = ["puzzles/kaggle.csv", "puzzles/unbiased.txt", "puzzles/top1465.txt"];
        args.files = sets.into_iter().map(get_corpus_path).collect::<Result<_>>()?;
    }
    let columns =
        args.files.iter().map(|file| measure_file(&args, file)).collect::<Result<Vec<_>>>()?;
    let sets = args.files.iter().map(|file| get_set_name(file));
    print_table_header(&["µs a puzzle".to_owned()].into_iter().chain(sets).collect::<Vec<_>>());
    for (row_index, (name, _)) in columns[0].iter().enumerate() {
        let cells = columns.iter().map(|column| column[row_index].1.as_str());
        print_table_row(&[*name].into_iter().chain(cells).collect::<Vec<_>>());
    }
    Ok(())
}

/// Returns the name and the formatted time of each case on `file`.
fn measure_file(args: &Args, file: &std::path::Path) -> Result<Vec<(&'static str, String)>> {
    let grids: Vec<Grid> =
        read_puzzles(file, usize::MAX)?.iter().map(|puzzle| puzzle.digits().clone()).collect();
    let lines = write_temporary_file(grids.iter().map(|grid| to_line(grid, Symbols::Digits)))?;
    let mut child = Command::new(&args.python)
        .args([concat!(env!("CARGO_MANIFEST_DIR"), "/python.py").as_ref(), lines.path()])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .with_context(|| args.python.display().to_string())?;
    let (requests, replies) = child
        .stdin
        .take()
        .zip(child.stdout.take())
        .context("the child's stdin or stdout is not piped")?;
    let pipes = RefCell::new((requests, BufReader::new(replies).lines()));
    let create_python_case = |case: &'static str| -> BenchmarkCase<'_> {
        let pipes = &pipes;
        Box::new(move || {
            let (requests, replies) = &mut *pipes.borrow_mut();
            writeln!(requests, "{case}")?;
            Ok(Duration::from_secs_f64(replies.next().context("Python failed")??.parse()?))
        })
    };

    let (mut batch_solver, mut single_solver) = (Solver::new(), Solver::new());
    let mut cases: Vec<BenchmarkCase<'_>> =
        vec![Box::new(|| Ok(measure_elapsed(|| batch_solver.solve_all(&grids)).1))];
    cases.extend(BATCH_CASES.map(create_python_case));
    cases.push(Box::new(|| {
        Ok(measure_elapsed(|| {
            grids.iter().filter_map(|grid| single_solver.solve(grid).into_unique()).count()
        })
        .1)
    }));
    cases.extend(SINGLE_CALL_CASES.map(create_python_case));
    let mut seconds = measure_interleaved(args.round_count, &mut cases)?;
    if !args.no_peers {
        seconds.extend(measure_interleaved(1, &mut PEER_CASES.map(create_python_case))?);
    }
    drop(cases);
    drop(pipes);
    child.wait()?;

    let microseconds: Vec<f64> =
        seconds.iter().map(|time| time * 1e6 / grids.len() as f64).collect();
    let (batch_time, call_time) = (microseconds[0], microseconds[1 + BATCH_CASES.len()]);
    let names = [
        &["Rust, batch"],
        &BATCH_CASES[..],
        &["Rust, one a call"],
        &SINGLE_CALL_CASES,
        &PEER_CASES,
    ]
    .concat();
    let format_row = |(name, time): (&'static str, f64)| match name {
        _ if BATCH_CASES.contains(&name) => {
            (name, format!("{} ({:.2}x)", format_significant(time), time / batch_time))
        }
        _ if SINGLE_CALL_CASES.contains(&name) => {
            (name, format!("{} ({:+.2})", format_significant(time), time - call_time))
        }
        _ => (name, format_significant(time)),
    };
    Ok(names.into_iter().zip(microseconds).map(format_row).collect())
}
