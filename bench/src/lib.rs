//! Shared benchmark code: puzzle sets, external programs, interleaved timing and table output.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::str::FromStr;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use ninefold::Position;
use ninefold::format::{Options, Reader};

/// Returns the path of the corpus file `name`, such as `puzzles/top95.txt`, under
/// `NINEFOLD_CORPUS`.
pub fn get_corpus_path(name: &str) -> Result<PathBuf> {
    let corpus_directory =
        std::env::var_os("NINEFOLD_CORPUS").context("set NINEFOLD_CORPUS, or pass puzzle files")?;
    Ok(Path::new(&corpus_directory).join(name))
}

/// Returns the paths of the corpus puzzle sets `names`.
pub fn get_corpus_set_paths(names: &[&str]) -> Result<Vec<PathBuf>> {
    names.iter().map(|name| get_corpus_path(&format!("puzzles/{name}"))).collect()
}

/// Reads an evenly spaced sample of at most `max_puzzle_count` puzzles from `path`.
pub fn read_puzzles(path: &Path, max_puzzle_count: usize) -> Result<Vec<Position>> {
    let file = std::fs::File::open(path).with_context(|| path.display().to_string())?;
    let puzzles = Reader::new(file, Options::default()).map(|record| Ok(record?.position?));
    let puzzles: Vec<Position> = puzzles.collect::<Result<_>>()?;
    let step = puzzles.len().div_ceil(max_puzzle_count).max(1);
    Ok(puzzles.into_iter().step_by(step).collect())
}

/// Returns the file stem of `path`, as a table label.
pub fn get_set_name(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

/// Writes `lines` to a temporary file.
pub fn write_temporary_file(
    lines: impl IntoIterator<Item: std::fmt::Display>,
) -> Result<tempfile::NamedTempFile> {
    let mut file = tempfile::NamedTempFile::new()?;
    file.write_all(
        lines.into_iter().map(|line| format!("{line}\n")).collect::<String>().as_bytes(),
    )?;
    Ok(file)
}

/// Returns the result of `operation` and its wall-clock time.
pub fn measure_elapsed<T>(operation: impl FnOnce() -> T) -> (T, Duration) {
    let start = Instant::now();
    (std::hint::black_box(operation()), start.elapsed())
}

/// Returns the wall-clock time of `program`, whose output is discarded.
pub fn measure_command(program: &Path, arguments: &[&str]) -> Result<Duration> {
    let mut command = Command::new(program);
    let (status, time) = measure_elapsed(|| {
        command.args(arguments).stdout(Stdio::null()).stderr(Stdio::null()).status()
    });
    ensure!(status?.success(), "{} failed", program.display());
    Ok(time)
}

/// Runs one benchmark case once, and returns the measured time.
pub type BenchmarkCase<'a> = Box<dyn FnMut() -> Result<Duration> + 'a>;

/// Returns each case's minimum time in seconds over `round_count` rounds. The cases are
/// interleaved, so that system noise affects all equally.
pub fn measure_interleaved(
    round_count: usize,
    cases: &mut [BenchmarkCase<'_>],
) -> Result<Vec<f64>> {
    let mut min_times = vec![f64::INFINITY; cases.len()];
    for _ in 0..round_count {
        for (min_time, case) in min_times.iter_mut().zip(&mut *cases) {
            *min_time = min_time.min(case()?.as_secs_f64());
        }
    }
    Ok(min_times)
}

/// An external program to compare with, given as `NAME=COMMAND`. The command is split at
/// whitespace.
#[derive(Clone, Debug)]
pub struct Peer {
    pub name: String,
    command: Vec<String>,
}

impl FromStr for Peer {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let (name, command) = text.split_once('=').context("expected NAME=COMMAND")?;
        ensure!(!command.trim().is_empty(), "the command is empty");
        Ok(Self {
            name: name.to_owned(),
            command: command.split_whitespace().map(str::to_owned).collect(),
        })
    }
}

impl Peer {
    /// Runs the command with `placeholders` such as `{file}` substituted, and returns its standard
    /// output and its time.
    ///
    /// If the program prints `seconds: X` on standard error, that is its time, which excludes
    /// startup and I/O.
    pub fn run_command(&self, placeholders: &[(&str, &str)]) -> Result<(String, Duration)> {
        let substitute = |argument: &String| {
            placeholders
                .iter()
                .fold(argument.clone(), |argument, (name, value)| argument.replace(name, value))
        };
        let mut command = Command::new(&self.command[0]);
        command.args(self.command[1..].iter().map(substitute)).stdin(Stdio::null());
        let (output, wall_time) = measure_elapsed(|| command.output());
        let output = output.with_context(|| format!("cannot run {}", self.name))?;
        let stderr = String::from_utf8_lossy(&output.stderr);
        let reported_seconds =
            stderr.lines().find_map(|line| line.strip_prefix("seconds: ")?.trim().parse().ok());
        Ok((
            String::from_utf8_lossy(&output.stdout).into_owned(),
            reported_seconds.map_or(wall_time, Duration::from_secs_f64),
        ))
    }
}

/// Prints the header of a Markdown table with one text column followed by numeric columns.
pub fn print_table_header<T: AsRef<str>>(titles: &[T]) {
    println!();
    print_table_row(titles);
    println!("| --- |{}", " --: |".repeat(titles.len() - 1));
}

/// Prints a row of a Markdown table.
pub fn print_table_row<T: AsRef<str>>(cells: &[T]) {
    println!("| {} |", cells.iter().map(AsRef::as_ref).collect::<Vec<_>>().join(" | "));
}

/// Formats `value` with three significant digits.
pub fn format_significant(value: f64) -> String {
    format!("{value:.*}", (2.0 - value.log10().floor()).clamp(0.0, 6.0) as usize)
}
