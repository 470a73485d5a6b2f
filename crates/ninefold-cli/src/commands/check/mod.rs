mod grading;
mod pairs;

use std::ffi::OsString;

use ninefold::Position;
use ninefold::check::{self, Checker, Report};
use ninefold::draw::Picture;
use ninefold::format::{Format, Record};

use crate::exit::Exit;
use crate::options::BatchArgs;
use crate::pipeline::{BatchWriter, Inputs, Pipeline};

const EXAMPLES: &str = "Examples:
  ninefold check puzzles.txt
  ninefold check puzzles.txt --answers answers.txt";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Look for conflicts and blocks only, without search
    #[arg(long, group = "task")]
    rules_only: bool,

    /// Grade answer k of FILE against puzzle k. Any valid completion counts
    #[arg(long = "answers", value_name = "FILE", group = "task", value_hint = clap::ValueHint::FilePath)]
    answers_path: Option<OsString>,

    /// The column or field of FILE that holds the answers [default: detected by its name]
    #[arg(long, value_name = "NAME", requires = "answers_path")]
    answer_column: Option<String>,

    /// Grade the solution that a data set gives beside each puzzle
    #[arg(long, group = "task")]
    solution_column: bool,

    #[command(flatten)]
    batch: BatchArgs,
}

pub fn run_command(args: &Args) -> anyhow::Result<Exit> {
    if args.answers_path.is_some() || args.solution_column {
        return grading::run_command(args);
    }
    let mut pipeline = Pipeline::open(&args.batch)?;
    let layout = Layout::select_layout(args, &mut pipeline);
    pipeline.run_workers(|| {
        let mut checker = Checker::with_stop(args.batch.work.to_stop());
        move |records: &[Record], writer: &mut BatchWriter<'_>| {
            let positions = records.iter().filter_map(|record| record.position.as_ref().ok());
            let reports = if args.rules_only {
                positions.map(check::rules).collect()
            } else {
                checker.check_all(&positions.collect::<Vec<_>>())
            };
            let mut reports = reports.iter();
            for record in records {
                if let Some(position) =
                    writer.get_puzzle_or_placeholder(record, layout.get_placeholder_format())
                    && let Some(report) = reports.next()
                {
                    write_report(layout, record, position, report, writer);
                }
            }
        }
    })
}

/// The output layout of a verdict.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Layout {
    Json,
    Text,
    /// Text, and a grid with the violations marked. A single puzzle is drawn even if it is valid.
    Picture {
        is_single_puzzle: bool,
    },
}

impl Layout {
    fn select_layout(args: &Args, pipeline: &mut Pipeline<Inputs>) -> Self {
        match (args.batch.output.json, pipeline.output.is_terminal()) {
            (true, _) => Self::Json,
            (false, true) => Self::Picture { is_single_puzzle: pipeline.should_draw_picture() },
            (false, false) => Self::Text,
        }
    }

    /// The format of the placeholder of an unreadable record, or `None` for JSON.
    fn get_placeholder_format(self) -> Option<Format> {
        (self != Self::Json).then_some(Format::Line)
    }

    fn should_draw(self, is_valid: bool) -> bool {
        matches!(self, Self::Picture { is_single_puzzle } if is_single_puzzle || !is_valid)
    }
}

fn write_report(
    layout: Layout,
    record: &Record,
    position: &Position,
    report: &Report,
    writer: &mut BatchWriter<'_>,
) {
    if !report.status.is_valid() {
        writer.raise_exit_code(Exit::Unanswered);
    }
    if layout == Layout::Json {
        return write_json(record, report, writer);
    }
    writer.write_line(format_args!("line {}: {report}", record.line));
    if layout.should_draw(report.status.is_valid()) {
        writer.write_picture(record, Picture::from_report(position, report));
    }
}

fn write_json(record: &Record, report: &Report, writer: &mut BatchWriter<'_>) {
    let object = writer.begin_json(record).add_fields(report);
    let solutions = ["solution", "other_solution"].into_iter().zip(&report.solutions);
    solutions.fold(object, |object, (name, grid)| object.add_grid(name, grid)).end_object();
}
