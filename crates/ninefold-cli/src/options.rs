//! Options that several commands share. A doc comment on one of these structs would replace each command's own.

use std::ffi::OsString;
use std::hash::{BuildHasher, RandomState};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use ninefold::format::{self, Format, ReadError, ReadOption, Record, Style};
use ninefold::logic::Level;
use ninefold::{Shape, Stop};

/// More threads than this for each core would only waste memory.
const MAX_THREADS_PER_CORE: usize = 4;

/// The `--help` heading of the options that commands share.
const SHARED_HEADING: &str = "Shared options";

// The options of a command that processes each puzzle of its input.
#[derive(clap::Args)]
pub struct BatchArgs {
    #[command(flatten)]
    pub input: InputArgs,
    #[command(flatten)]
    pub output: OutputArgs,
    #[command(flatten)]
    pub work: WorkArgs,
}

impl BatchArgs {
    /// The format of placeholder lines: `format`, or `None` under `--json`.
    pub fn get_text_format(&self, format: Format) -> Option<Format> {
        (!self.output.json).then_some(format)
    }
}

#[derive(clap::Args)]
pub struct InputArgs {
    /// A file, `-` for standard input, or a puzzle or link typed in place [default: standard input]
    #[arg(value_name = "INPUT", value_hint = clap::ValueHint::FilePath)]
    pub inputs: Vec<OsString>,

    /// The input's format, where its content cannot settle that. `convert --help` lists them
    #[arg(long, value_name = "FORMAT", value_parser = create_format_parser(), ignore_case = true, hide_possible_values = true)]
    #[arg(help_heading = SHARED_HEADING)]
    pub from: Option<Format>,

    /// The shape of a box, as rows by columns, such as 3x2 for a 6x6 [default: as drawn, or the squarest]
    #[arg(long = "box", value_name = "RxC")]
    #[arg(help_heading = SHARED_HEADING)]
    pub shape: Option<Shape>,
}

impl InputArgs {
    /// The reader options for puzzles alone, without source text or solutions.
    pub fn to_read_options(&self) -> format::Options {
        format::Options { format: self.from, shape: self.shape, ..format::Options::default() }
    }
}

#[derive(clap::Args)]
pub struct OutputArgs {
    /// Write to FILE, which is replaced only once the output is complete
    #[arg(short, long, value_name = "FILE")]
    #[arg(help_heading = SHARED_HEADING)]
    pub output: Option<PathBuf>,

    /// Write one JSON object a line
    #[arg(long)]
    #[arg(help_heading = SHARED_HEADING)]
    pub json: bool,
}

#[derive(clap::Args)]
pub struct WorkArgs {
    /// The number of threads [default: all cores]
    #[arg(long = "threads", value_name = "N")]
    #[arg(help_heading = SHARED_HEADING)]
    thread_count: Option<NonZeroUsize>,

    /// Give up on a puzzle after this long
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    #[arg(help_heading = SHARED_HEADING)]
    pub timeout: Option<Duration>,
}

impl WorkArgs {
    /// The number of worker threads: `--threads`, capped by the cores and the address space.
    pub fn get_thread_count(&self) -> usize {
        let core_count = std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
        let requested_count = self.thread_count.map_or(core_count, NonZeroUsize::get);
        requested_count.min(core_count * MAX_THREADS_PER_CORE).min(get_address_space_thread_limit())
    }

    /// The stop condition for each puzzle.
    pub fn to_stop(&self) -> Stop {
        Stop { timeout: self.timeout, ..Stop::default() }
    }
}

/// The most threads that fit within `ulimit -v`. More would be far slower, or run out of memory.
fn get_address_space_thread_limit() -> usize {
    #[cfg(unix)]
    if let Some(limit) = rustix::process::getrlimit(rustix::process::Resource::As).current {
        /// The address space that glibc reserves for the malloc arena of a thread.
        const ADDRESS_SPACE_PER_THREAD: u64 = 128 << 20;
        return usize::try_from(limit / ADDRESS_SPACE_PER_THREAD).unwrap_or(usize::MAX).max(1);
    }
    usize::MAX
}

/// Parses `--from` and `--to`, and lists their values for help and completions.
pub fn create_format_parser() -> impl TypedValueParser<Value = Format> {
    PossibleValuesParser::new(Format::ALL.map(Format::as_str)).try_map(|name| name.parse())
}

/// Parses `--level`, and lists its values for help and completions.
pub fn create_level_parser() -> impl TypedValueParser<Value = Level> {
    PossibleValuesParser::new(Level::ALL.map(Level::as_str)).try_map(|name| name.parse())
}

/// The output style for `record`: derived from its input style, unless there is a `requested_format`.
#[inline]
pub fn get_answer_style(record: &Record, requested_format: Option<Format>) -> Style {
    requested_format
        .map_or_else(|| record.style.for_answer(), |format| Style { format, ..record.style })
}

/// The message of `error`, followed by the command-line options that it refers to.
pub fn describe_read_error(error: &ReadError) -> String {
    let flags = error.get_related_options().iter().filter_map(|option| match option {
        ReadOption::Format => Some("--from"),
        ReadOption::Shape => Some("--box"),
        ReadOption::AnswerColumn => Some("--answer-column"),
        _ => None,
    });
    match flags.collect::<Vec<_>>().join(" or ") {
        flags if flags.is_empty() => error.to_string(),
        flags => format!("{error} ({flags})"),
    }
}

/// Parses a count. `1_000_000` and `1e6` are both one million.
pub fn parse_count(text: &str) -> Result<u64, &'static str> {
    let text = text.replace('_', "");
    let (digits, exponent) = text.split_once(['e', 'E']).unwrap_or((&text, "0"));
    let scale = exponent.parse().ok().and_then(|exponent| 10_u64.checked_pow(exponent));
    let count =
        digits.parse().ok().zip(scale).and_then(|(digits, scale)| scale.checked_mul(digits));
    count.ok_or("give a whole number below 2^64, such as 30 or 1e6")
}

pub fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text
        .parse()
        .ok()
        .filter(|&seconds: &f64| seconds > 0.0)
        .ok_or("give a number of seconds above 0")?;
    Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
}

/// A random 48-bit seed: short enough to retype, and exact as a number in JSON or a spreadsheet.
pub fn generate_seed() -> u64 {
    RandomState::new().hash_one(()) >> 16
}

/// Generates a seed and prints it to standard error, so that the run can be reproduced.
pub fn generate_and_report_seed() -> u64 {
    let seed = generate_seed();
    crate::exit::print_diagnostic(format_args!("ninefold: seed {seed}"));
    seed
}
