//! The overhead of the `solve` command over the library, on one and two threads, and its serial
//! share.

use std::fs::File;
use std::io::Write;
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;
use clap::Parser;
use ninefold::Solver;
use ninefold::format::{Block, Options, Reader, Symbols, to_line};
use ninefold_bench::{
    BenchmarkCase, format_significant, get_corpus_path, get_set_name, measure_command,
    measure_elapsed, measure_interleaved, print_table_header, print_table_row, read_puzzles,
};

/// Each set, and the puzzle count to which it is repeated.
const SETS: [(&str, usize); 7] = [
    ("kaggle.csv", 10_000_000),
    ("clue17.txt", 1_000_000),
    ("unbiased.txt", 1_000_000),
    ("multi.txt", 500_000),
    ("top1465.txt", 200_000),
    ("hardest11.txt", 50_000),
    ("tridagon.txt", 50_000),
];

/// The command's largest batch.
const BATCH_SIZE: usize = 2048;

const CORE_COUNTS: [f64; 2] = [16.0, 64.0];

#[derive(Parser)]
struct Args {
    /// The path of a release build of `ninefold`
    #[arg(long, default_value = "target/release/ninefold")]
    program: PathBuf,

    /// Report the minimum time of this many runs
    #[arg(long = "rounds", value_name = "ROUNDS", default_value_t = 5)]
    round_count: usize,
}

fn main() -> Result<()> {
    // With `--empty`, this executable is the baseline for process startup.
    if std::env::args().any(|argument| argument == "--empty") {
        return Ok(());
    }
    let args = Args::parse();
    print_table_header(&[
        "ns a puzzle",
        "Library",
        "Command",
        "Ratio",
        "Two threads",
        "Gain",
        "Serial",
        "16 cores",
        "64 cores",
    ]);
    let mut single_puzzle = String::new();
    for (set, target_count) in SETS {
        let path = get_corpus_path(&format!("puzzles/{set}"))?;
        let puzzles = read_puzzles(&path, usize::MAX)?;
        let copy_count = target_count.div_ceil(puzzles.len());
        let file = write_repeated_file(&path, copy_count)?;
        let (mut solver, puzzle_count) = (Solver::new(), puzzles.len() * copy_count);
        let file_path = &*file.path().to_string_lossy();
        let mut cases: [BenchmarkCase<'_>; 4] = [
            Box::new(|| {
                Ok(measure_elapsed(|| {
                    let batches = (0..copy_count).flat_map(|_| puzzles.chunks(BATCH_SIZE));
                    batches.for_each(|batch| drop(solver.solve_all(batch)))
                })
                .1)
            }),
            Box::new(|| measure_command(&args.program, &["solve", "--threads", "1", file_path])),
            Box::new(|| measure_command(&args.program, &["solve", "--threads", "2", file_path])),
            Box::new(|| measure_serial_time(file.path())),
        ];
        let times = measure_interleaved(args.round_count, &mut cases)?;
        let format_time =
            |index: usize| format_significant(times[index] * 1e9 / puzzle_count as f64);
        let format_ratio = |numerator: usize, denominator: usize| {
            format!("{:.2}x", times[numerator] / times[denominator])
        };
        let serial_share = times[3] / times[1];
        let [limit_16, limit_64] = CORE_COUNTS.map(|core_count| {
            // Amdahl's law.
            format!("{:.1}x", 1.0 / (serial_share + (1.0 - serial_share) / core_count))
        });
        print_table_row(&[
            get_set_name(&path),
            format_time(0),
            format_time(1),
            format_ratio(1, 0),
            format_time(2),
            format_ratio(1, 2),
            format!("{:.2}%", serial_share * 100.0),
            limit_16,
            limit_64,
        ]);
        single_puzzle = to_line(puzzles[0].digits(), Symbols::default());
    }

    let current_executable = std::env::current_exe()?;
    let mut cases: [BenchmarkCase<'_>; 2] = [
        Box::new(|| measure_command(&current_executable, &["--empty"])),
        Box::new(|| measure_command(&args.program, &["solve", &single_puzzle])),
    ];
    let times = measure_interleaved(args.round_count * 40, &mut cases)?;
    print_table_header(&["ms", "An empty Rust program", "`ninefold solve`"]);
    print_table_row(&[
        "One hard puzzle".to_owned(),
        format_significant(times[0] * 1e3),
        format_significant(times[1] * 1e3),
    ]);
    Ok(())
}

/// Copies `path` to a temporary file, and appends its puzzle lines until each occurs `copy_count`
/// times.
fn write_repeated_file(path: &Path, copy_count: usize) -> Result<tempfile::NamedTempFile> {
    let (text, mut file) = (std::fs::read_to_string(path)?, tempfile::NamedTempFile::new()?);
    let is_puzzle = |line: &&str| line.len() >= 81 && !line.starts_with('#');
    let lines: String = text.lines().filter(is_puzzle).flat_map(|line| [line, "\n"]).collect();
    writeln!(file, "{}", text.trim_end())?;
    (1..copy_count).try_for_each(|_| file.write_all(lines.as_bytes()))?;
    // Otherwise the write-back would take a core from the timed runs.
    file.as_file().sync_all()?;
    Ok(file)
}

/// Repeats the calls that the command makes under its locks for the puzzles of `path`, and returns
/// their time: reserving blocks, accepting their records, and writing to the null device.
fn measure_serial_time(path: &Path) -> Result<Duration> {
    let (input, mut output) = (File::open(path)?, File::create("/dev/null")?);
    let read_at = move |buffer: &mut [u8], offset| input.read_at(buffer, offset);
    let mut reader = Reader::from_random_access(read_at, Options::default());
    let (answers, mut serial_time) = (vec![b'1'; BATCH_SIZE * 82], Duration::ZERO);
    loop {
        let (block, reserve_time) = measure_elapsed(|| reader.reserve_block(BATCH_SIZE, 1));
        block.inspect(Block::parse_lines);
        let mut batch = Vec::new();
        let (result, batch_time) = measure_elapsed(|| {
            let record_count = reader.read_batch(&mut batch, BATCH_SIZE)?;
            output.write_all(&answers[..record_count * 82])
        });
        result?;
        serial_time += reserve_time + batch_time;
        if batch.is_empty() {
            return Ok(serial_time);
        }
    }
}
