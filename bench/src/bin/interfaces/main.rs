//! Each feature through the library, the command line, Python and the browser, for single calls and
//! for batches. `cargo xtask bench interfaces` builds all four first.

mod features;
mod inputs;
mod page_jobs;
mod timing;

use std::path::PathBuf;

use anyhow::Result;
use clap::{Parser, ValueEnum};
use ninefold_bench::{
    format_significant, measure_elapsed, print_table_header, print_table_row, write_temporary_file,
};
use tempfile::NamedTempFile;

use crate::features::{FEATURES, Feature};
use crate::inputs::{Inputs, PuzzleSet};

const MAX_PUZZLE_COUNT: usize = 200_000;

#[derive(Parser)]
struct Args {
    /// Time only the rows whose names contain one of these, such as `hint` or `16x16`
    rows: Vec<String>,
    /// Time only these interfaces
    #[arg(
        long = "through",
        value_name = "THROUGH",
        value_delimiter = ',',
        default_value = "library,command,python,native-job,browser"
    )]
    interfaces: Vec<Interface>,
    /// The approximate library time per row, which determines its puzzle count
    #[arg(long, default_value_t = 40)]
    milliseconds: u64,
    /// Report the minimum time of this many runs
    #[arg(long = "rounds", value_name = "ROUNDS", default_value_t = 2)]
    round_count: usize,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// The path of a release build of `ninefold`
    #[arg(long, default_value = "target/release/ninefold")]
    program: PathBuf,
    /// An interpreter that has ninefold
    #[arg(long, env = "NINEFOLD_PYTHON", default_value = "python3")]
    python: PathBuf,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Interface {
    Library,
    Command,
    Python,
    /// The browser's job, with the same request and reply, in a native build
    NativeJob,
    Browser,
}

impl Interface {
    fn get_title(self) -> &'static str {
        match self {
            Self::Library => "Library",
            Self::Command => "Command",
            Self::Python => "Python",
            Self::NativeJob => "Native job",
            Self::Browser => "Browser",
        }
    }
}

/// A feature at one size, with the puzzles that every interface gets.
struct TableRow {
    name: String,
    feature: &'static Feature,
    inputs: Inputs,
    file: NamedTempFile,
}

/// An interface, and its times for each row.
type Column = (Interface, Vec<timing::Times>);

fn main() -> Result<()> {
    let args = Args::parse();
    let (sets, mut rows) = (PuzzleSet::generate_all(args.seed)?, Vec::new());
    for feature in &FEATURES {
        for set in &sets {
            let size = set.request.shape.get_size();
            let name = format!("{} {size}x{size}", feature.name);
            let is_selected =
                args.rows.is_empty() || args.rows.iter().any(|filter| name.contains(filter));
            if is_selected && feature.sizes.contains(&size) {
                let inputs = calibrate_inputs(feature, set, args.milliseconds as f64 / 1e3)?;
                rows.push(TableRow {
                    name,
                    feature,
                    file: write_temporary_file(&inputs.lines)?,
                    inputs,
                });
            }
        }
    }
    let measure_column = |interface: &Interface| match interface {
        Interface::Library => {
            rows.iter().map(|row| timing::measure_library(row, args.round_count)).collect()
        }
        Interface::Command => rows
            .iter()
            .map(|row| timing::measure_command(row, &args.program, args.round_count))
            .collect(),
        Interface::Python => timing::measure_python(&rows, &args.python, args.round_count),
        Interface::NativeJob => {
            rows.iter().map(|row| timing::measure_native_jobs(row, args.round_count)).collect()
        }
        Interface::Browser => timing::measure_browser(&rows, args.round_count),
    };
    let columns: Vec<Column> = args
        .interfaces
        .iter()
        .map(|interface| Ok((*interface, measure_column(interface)?)))
        .collect::<Result<_>>()?;
    print_table(&rows, &columns);
    Ok(())
}

/// A browser time is followed by its ratio to the native job, if that was measured.
fn print_table(rows: &[TableRow], columns: &[Column]) {
    let titles = columns.iter().map(|(interface, _)| interface.get_title());
    print_table_header(&Vec::from_iter(
        ["µs a puzzle: one / many", "Puzzles"].into_iter().chain(titles),
    ));
    let native_column = columns.iter().find(|(interface, _)| *interface == Interface::NativeJob);
    for (index, row) in rows.iter().enumerate() {
        let native_time = native_column.and_then(|(_, times)| times[index].first());
        let format_cell = |(interface, times): &Column| {
            let microseconds = times[index].iter().map(|time| format_significant(time * 1e6));
            let text = Vec::from_iter(microseconds).join(" / ");
            match (interface, times[index].first().zip(native_time)) {
                (Interface::Browser, Some((time, native_time))) => {
                    format!("{text} ({:.1}x)", time / native_time)
                }
                _ => text,
            }
        };
        let labels = [row.name.clone(), row.inputs.lines.len().to_string()];
        print_table_row(&Vec::from_iter(labels.into_iter().chain(columns.iter().map(format_cell))));
    }
}

/// Doubles the input count until the library takes more than 70% of `seconds`.
fn calibrate_inputs(feature: &Feature, set: &PuzzleSet, seconds: f64) -> Result<Inputs> {
    let (mut call, mut count) = ((feature.create_library_call)(), 4);
    loop {
        let mut inputs = set.create_inputs(feature.kind, count)?;
        inputs.request.level = feature.level.or(inputs.request.level);
        let time = measure_elapsed(|| call(&inputs, 0..count)).1;
        if time.as_secs_f64() > 0.7 * seconds || 2 * count > MAX_PUZZLE_COUNT {
            return Ok(inputs);
        }
        count *= 2;
    }
}
