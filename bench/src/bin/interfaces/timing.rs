//! Single-threaded timing of a table row through each interface.

use std::hint::black_box;
use std::ops::Range;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use ninefold_bench::{measure_elapsed, measure_interleaved, write_temporary_file};
use ninefold_wasm::Engine;
use serde_json::{Value, json};

use crate::TableRow;
use crate::page_jobs::{create_page_jobs, run_page_job};

/// The maximum number of puzzles that are timed by single calls, and by single commands.
const MAX_CALL_COUNT: usize = 500;
const MAX_COMMAND_COUNT: usize = 50;

const REPOSITORY_ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");

/// The seconds per puzzle in single calls and in a batch, where the interface supports them.
pub type Times = Vec<f64>;

pub fn measure_library(row: &TableRow, round_count: usize) -> Result<Times> {
    let mut call = (row.feature.create_library_call)();
    measure_single_and_batch(row, MAX_CALL_COUNT, round_count, |range| {
        Ok(measure_elapsed(|| call(&row.inputs, range)).1)
    })
}

/// Times whole processes, with their output discarded.
pub fn measure_command(row: &TableRow, program: &Path, round_count: usize) -> Result<Times> {
    let request = &row.inputs.request;
    measure_single_and_batch(row, MAX_COMMAND_COUNT, round_count, |range| {
        let mut command = Command::new(program);
        command.args(row.feature.command.split(' ')).args(["--threads", "1"]);
        if row.feature.command == "generate" {
            command.args(request.level.map(|level| format!("--level={level}")));
            command.args([format!("--box={}", request.shape), format!("--seed={}", range.start)]);
            command.arg(format!("-n{}", range.len()));
        } else if let [line] = &row.inputs.lines[range] {
            command.arg(line);
        } else {
            command.arg(row.file.path());
        }
        let (status, time) =
            measure_elapsed(|| command.stdout(Stdio::null()).stderr(Stdio::null()).status());
        // `check` exits with 1 for an invalid puzzle.
        ensure!(matches!(status?.code(), Some(0 | 1)), "the command failed at {}", row.name);
        Ok(time)
    })
}

fn measure_single_and_batch(
    row: &TableRow,
    max_call_count: usize,
    round_count: usize,
    mut call: impl FnMut(Range<usize>) -> Result<Duration>,
) -> Result<Times> {
    let puzzle_count = row.inputs.lines.len();
    let call_count = puzzle_count.min(max_call_count);
    let single_times = measure_interleaved(
        round_count,
        &mut [Box::new(|| (0..call_count).map(|index| call(index..index + 1)).sum())],
    )?;
    let batch_times = measure_interleaved(round_count, &mut [Box::new(|| call(0..puzzle_count))])?;
    Ok(vec![single_times[0] / call_count as f64, batch_times[0] / puzzle_count as f64])
}

pub fn measure_python(
    rows: &[TableRow],
    interpreter: &Path,
    round_count: usize,
) -> Result<Vec<Times>> {
    let describe_row = |row @ TableRow { feature, inputs, file, .. }: &TableRow| {
        json!({
            "feature": feature.name,
            "file": file.path(),
            "box": inputs.request.shape.to_string(),
            "level": inputs.request.level,
            "calls": get_call_count(row),
            "rounds": round_count,
        })
    };
    measure_in_subprocess(
        Command::new(interpreter).arg(format!("{REPOSITORY_ROOT}/bench/interfaces.py")),
        rows.iter().map(describe_row).collect(),
    )
}

/// Times the page's jobs in a native build of its engine, with the warm-up and the rounds of
/// `web/tests/bench.ts`.
pub fn measure_native_jobs(row: &TableRow, round_count: usize) -> Result<Times> {
    let (jobs, mut engine) = (create_page_jobs(row, get_call_count(row)), Engine::new());
    if jobs.is_empty() {
        return Ok(Times::new());
    }
    let mut measure_pass = |min_duration: Duration| {
        let (start, mut pass_count) = (Instant::now(), 0);
        while start.elapsed() < min_duration {
            jobs.iter().try_for_each(|job| black_box(run_page_job(&mut engine, job)).map(drop))?;
            pass_count += 1;
        }
        Ok(start.elapsed() / pass_count.max(1))
    };
    measure_pass(Duration::from_millis(150))?;
    let measure_round = || measure_pass(Duration::from_millis(10));
    let times = measure_interleaved(round_count, &mut [Box::new(measure_round)])?;
    Ok(vec![times[0] / get_call_count(row) as f64])
}

/// Times the page's jobs in Chromium. Fails if a reply differs from that of the native build.
pub fn measure_browser(rows: &[TableRow], round_count: usize) -> Result<Vec<Times>> {
    let describe_row = |row| {
        let call_count = get_call_count(row);
        let (jobs, mut engine) = (create_page_jobs(row, call_count), Engine::new());
        let replies: Vec<String> =
            jobs.iter().map(|job| run_page_job(&mut engine, job)).collect::<Result<_>>()?;
        Ok(json!({ "jobs": jobs, "replies": replies, "calls": call_count, "rounds": round_count }))
    };
    let mut npm = Command::new(if cfg!(windows) { "npm.cmd" } else { "npm" });
    measure_in_subprocess(
        npm.args(["run", "bench"]).current_dir(format!("{REPOSITORY_ROOT}/web")),
        rows.iter().map(describe_row).collect::<Result<_>>()?,
    )
}

fn get_call_count(row: &TableRow) -> usize {
    row.inputs.lines.len().min(MAX_CALL_COUNT)
}

/// `command` must read `rows` from the JSON file in `NINEFOLD_ROWS`, and print `times: ` followed
/// by their times as JSON.
fn measure_in_subprocess(command: &mut Command, rows: Value) -> Result<Vec<Times>> {
    let file = write_temporary_file([rows])?;
    let output = command.env("NINEFOLD_ROWS", file.path()).stderr(Stdio::inherit()).output()?;
    let output = String::from_utf8(output.stdout)?;
    let times = output.lines().find_map(|line| line.strip_prefix("times: "));
    Ok(serde_json::from_str(times.with_context(|| format!("{command:?} failed:\n{output}"))?)?)
}
