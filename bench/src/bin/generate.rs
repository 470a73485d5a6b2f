//! Single-threaded generation and canonicalization, compared with the `sudoku` crate, qqwing and
//! other peers.

use std::hint::black_box;
use std::time::Duration;

use anyhow::{Result, ensure};
use clap::Parser;
use ninefold::generate::{GeneratedPuzzle, Generator, Request, canonical};
use ninefold::logic::{Level, Technique};
use ninefold::{Grid, Shape};
use ninefold_bench::{
    BenchmarkCase, Peer, format_significant, measure_elapsed, measure_interleaved,
    print_table_header, print_table_row,
};
use sudoku::Sudoku;

/// Each level, the closest qqwing difficulty, and the puzzle counts for Ninefold and for a peer.
const LEVELS: [(Level, &str, u64, u64); 5] = [
    (Level::Easy, "easy", 10_000, 100),
    (Level::Medium, "intermediate", 3000, 30),
    (Level::Hard, "expert", 1000, 20),
    (Level::Expert, "expert", 1000, 20),
    (Level::Extreme, "expert", 1000, 300),
];

const TECHNIQUES: [Technique; 5] = [
    Technique::XWing,
    Technique::XyWing,
    Technique::Swordfish,
    Technique::Skyscraper,
    Technique::UniqueRectangle1,
];

#[derive(Parser)]
struct Args {
    /// NAME=COMMAND, with `{level}` for one of Ninefold's levels and `{count}` for the puzzles to print, one a line
    #[arg(long)]
    peer: Vec<Peer>,

    /// Skip the per-level table, for which the peers need a minute
    #[arg(long)]
    no_levels: bool,

    /// The seed of Ninefold's puzzles
    #[arg(long, default_value_t = 0)]
    seed: u64,

    /// Report the minimum time of this many runs, for short runs
    #[arg(long = "rounds", value_name = "ROUNDS", default_value_t = 3)]
    round_count: usize,
}

fn main() -> Result<()> {
    let args = Args::parse();
    let minimal_time = compare_with_sudoku_crate(&args)?;
    print_table_header(&["Technique", "ms a puzzle", "In minimal puzzles"]);
    for technique in TECHNIQUES {
        let time = args.measure_per_puzzle(
            Request { technique: Some(technique), ..Request::default() },
            100,
        )?;
        print_table_row(&[
            technique.title().to_owned(),
            format_significant(time * 1e3),
            format_significant(time / minimal_time),
        ]);
    }
    measure_large_grids(&args)?;
    if args.no_levels { Ok(()) } else { measure_levels(&args) }
}

impl Args {
    fn generate_puzzles(&self, request: Request, count: u64) -> Result<Vec<GeneratedPuzzle>> {
        Ok(Generator::new(request, self.seed)?.puzzles(0..count).collect::<Result<_, _>>()?)
    }

    /// Returns Ninefold's mean seconds per puzzle for `request`.
    fn measure_per_puzzle(&self, request: Request, count: u64) -> Result<f64> {
        let (generated, time) = measure_elapsed(|| self.generate_puzzles(request, count));
        generated.map(|generated| time.as_secs_f64() / generated.len() as f64)
    }
}

/// Returns the mean seconds per puzzle of `peer`.
fn measure_peer_per_puzzle(peer: &Peer, level: &str, count: u64) -> Result<f64> {
    let (output, time) =
        peer.run_command(&[("{level}", level), ("{count}", &count.to_string())])?;
    ensure!(output.lines().count() as u64 == count, "{} did not print {count} puzzles", peer.name);
    Ok(time.as_secs_f64() / count as f64)
}

fn create_qqwing_peer() -> Result<Peer> {
    "qqwing=qqwing --generate {count} --difficulty {level} --one-line".parse()
}

/// Prints the comparison, and returns Ninefold's seconds per minimal puzzle.
fn compare_with_sudoku_crate(args: &Args) -> Result<f64> {
    print_table_header(&["µs each", "`sudoku` crate", "Ninefold", "Ratio"]);
    let compare_cases = |name: &str, mut cases: [BenchmarkCase; 2]| -> Result<f64> {
        let times = measure_interleaved(args.round_count, &mut cases)?;
        let cells = [times[0] * 1e6, times[1] * 1e6, times[0] / times[1]].map(format_significant);
        print_table_row(&[&[name.to_owned()], &cells[..]].concat());
        Ok(times[1])
    };
    let crate_case = || {
        Ok(measure_mean(&[(); 2000], |_| Sudoku::generate_with_symmetry(sudoku::Symmetry::None)))
    };
    let ninefold_case =
        || args.measure_per_puzzle(Request::default(), 30_000).map(Duration::from_secs_f64);
    let minimal_time =
        compare_cases("Minimal 9x9", [Box::new(crate_case), Box::new(ninefold_case)])?;

    let generated = args.generate_puzzles(Request::default(), 3000)?;
    let (puzzles, solutions): (Vec<Grid>, _) =
        generated.into_iter().map(|generated| (generated.puzzle, generated.solution)).unzip();
    for (name, grids) in [("Canonical puzzle", puzzles), ("Canonical full grid", solutions)] {
        let crate_grids: Vec<Sudoku> =
            grids.iter().flat_map(|grid| Sudoku::from_bytes_slice(grid.as_values())).collect();
        let (crate_case, ninefold_case) = (
            || Ok(measure_mean(&crate_grids, Sudoku::canonicalized)),
            || Ok(measure_mean(&grids, canonical)),
        );
        compare_cases(name, [Box::new(crate_case), Box::new(ninefold_case)])?;
    }
    Ok(minimal_time)
}

fn measure_mean<T, U>(items: &[T], operation: impl Fn(&T) -> U) -> Duration {
    measure_elapsed(|| items.iter().for_each(|item| drop(black_box(operation(item))))).1
        / items.len() as u32
}

fn measure_large_grids(args: &Args) -> Result<()> {
    print_table_header(&["Puzzle", "ms"]);
    print_table_row(&[
        "Ten 9x9 by qqwing".to_owned(),
        format_significant(measure_peer_per_puzzle(&create_qqwing_peer()?, "any", 100)? * 1e4),
    ]);
    for (box_side, level, count) in [
        (4, Some(Level::Easy), 30),
        (4, Some(Level::Medium), 30),
        (4, None, 20),
        (5, None, 5),
        (6, None, 2),
        (8, None, 1),
    ] {
        let time = args.measure_per_puzzle(
            Request { shape: Shape::new(box_side, box_side)?, level, ..Request::default() },
            count,
        )?;
        let name =
            format!("{0}x{0}, {1}", box_side * box_side, level.map_or("no level", Level::as_str));
        print_table_row(&[name, format_significant(time * 1e3)]);
    }
    Ok(())
}

fn measure_levels(args: &Args) -> Result<()> {
    let peers: Vec<&str> = args.peer.iter().map(|peer| &*peer.name).collect();
    print_table_header(&[&["ms a puzzle", "qqwing"], &*peers, &["Ninefold", "Ratio"]].concat());
    for (level, qqwing_level, count, peer_count) in LEVELS {
        let mut times =
            vec![measure_peer_per_puzzle(&create_qqwing_peer()?, qqwing_level, peer_count)?];
        for peer in &args.peer {
            times.push(measure_peer_per_puzzle(peer, level.as_str(), peer_count)?);
        }
        let ninefold_time =
            args.measure_per_puzzle(Request { level: Some(level), ..Request::default() }, count)?;
        let ratio = times.iter().copied().fold(f64::INFINITY, f64::min) / ninefold_time;
        let cells = times.iter().chain([&ninefold_time]).map(|time| format_significant(time * 1e3));
        print_table_row(
            &[level.to_string()]
                .into_iter()
                .chain(cells)
                .chain([format_significant(ratio)])
                .collect::<Vec<_>>(),
        );
    }
    Ok(())
}
