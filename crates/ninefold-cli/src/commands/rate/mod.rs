mod histogram;

use std::io::{self, IsTerminal};

use itertools::Itertools;
use ninefold::Position;
use ninefold::draw::Picture;
use ninefold::format::{Format, Options, Record, Style, UnrepresentableError, write_tagged_line};
use ninefold::logic::{Detail, Level, Query, Rater, RatingRange, Ratings, Report};
use ninefold::status::Status;

use self::histogram::Histogram;
use crate::exit::{Exit, print_diagnostic};
use crate::options::{BatchArgs, create_level_parser};
use crate::pipeline::{BatchWriter, Pipeline};

/// One puzzle may take 100,000 times as long as the last, and the rest of its batch waits for it.
const MAX_BATCH_SIZE: usize = 8;

const EXAMPLES: &str = "Examples:
  ninefold rate puzzles.txt
  ninefold rate puzzles.txt --rating 7.. -o hard.txt

A line such as `PUZZLE # 4.2/1.5/1.2 hard hidden-single,xy-wing` gives, on Sudoku Explainer's scale,
the hardest step, the hardest up to the first digit, and the first; then the level and techniques.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Keep only the puzzles rated from A to B, each line as it was. `7..` is 7 and above
    #[arg(long, value_name = "A..B")]
    rating: Option<RatingRange>,

    /// Keep only the puzzles of this level
    #[arg(long, value_parser = create_level_parser(), ignore_case = true)]
    level: Option<Level>,

    /// Find only the rating or only the level, which is faster
    #[arg(long, value_name = "WHAT", ignore_case = true)]
    only: Option<ReportPart>,

    #[command(flatten)]
    batch: BatchArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum ReportPart {
    Rating,
    Level,
}

/// The output layout of a puzzle.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Layout {
    Json,
    /// The source text of the record, unchanged.
    Source,
    /// The puzzle, and its report as a comment.
    Line,
    /// A picture, and a labelled line for each part of the report.
    Picture,
}

pub fn run_command(args: &Args) -> anyhow::Result<Exit> {
    let is_filter = (args.rating.is_some() || args.level.is_some()) && !args.batch.output.json;
    let read_options = Options { keep_source: is_filter, ..args.batch.input.to_read_options() };
    let mut pipeline = Pipeline::with_read_options(&args.batch, read_options)?;
    let (layout, detail) = match args.only {
        _ if is_filter => (Layout::Source, Detail::None),
        only => {
            let text_layout =
                if pipeline.should_draw_picture() { Layout::Picture } else { Layout::Line };
            (
                if args.batch.output.json { Layout::Json } else { text_layout },
                only.map_or(Detail::Full, Detail::from),
            )
        }
    };
    let query = Query { detail, rating: args.rating, level: args.level };
    let histogram = io::stderr().is_terminal().then(Histogram::default);
    let exit = pipeline.run_workers_with_batch_size(MAX_BATCH_SIZE, || {
        let (mut rater, histogram) =
            (Rater::new().with_stop(args.batch.work.to_stop()), &histogram);
        move |records: &[Record], writer: &mut BatchWriter<'_>| {
            for record in records {
                let Some(position) = get_puzzle(record, layout, writer) else { continue };
                let report = rater.report(position, query);
                histogram.iter().for_each(|histogram| histogram.add_report(report.as_ref()));
                report
                    .iter()
                    .for_each(|report| write_report(record, position, report, layout, writer));
                if report.as_ref().map(Status::from) == Some(Status::Timeout) {
                    writer.report_default_budget(record, &args.batch.work);
                }
            }
        }
    })?;
    histogram.and_then(Histogram::into_text).into_iter().for_each(print_diagnostic);
    Ok(exit)
}

impl From<ReportPart> for Detail {
    fn from(only: ReportPart) -> Self {
        match only {
            ReportPart::Rating => Self::Rating,
            ReportPart::Level => Self::Level,
        }
    }
}

fn get_puzzle<'r>(
    record: &'r Record,
    layout: Layout,
    writer: &mut BatchWriter<'_>,
) -> Option<&'r Position> {
    if layout != Layout::Source {
        return writer
            .get_puzzle_or_placeholder(record, (layout != Layout::Json).then_some(Format::Line));
    }
    writer.write_source_header(record);
    writer.get_puzzle_or_report(record)
}

fn write_report(
    record: &Record,
    position: &Position,
    report: &Report,
    layout: Layout,
    writer: &mut BatchWriter<'_>,
) {
    let failure = report.failure.map(|failure| failure.to_string());
    if let Some(reason) = &failure {
        writer.report_failure(record, reason, Exit::Unanswered);
    }
    match (layout, failure) {
        (Layout::Json, _) => writer.begin_json(record).add_fields(report).end_object(),
        (Layout::Source, None) => writer.write_source(record, position),
        (Layout::Source, Some(_)) => {}
        (_, Some(reason)) => Format::Line.write_comment(writer.get_buffer(), &reason),
        (Layout::Line, None) => {
            write_inline_puzzle(record, position, writer);
            writer.write_line(format_args!(" # {}", iter_report_fields(report).join(" ")));
        }
        (Layout::Picture, None) => {
            writer.write_picture(record, Picture::digits(position));
            iter_labelled_fields(report)
                .for_each(|(label, value)| writer.write_line(format_args!("{label:12}{value}")));
        }
    }
}

/// Writes `position` with no line break, as a Sukaku if it has eliminations. A loss gets a diagnostic.
fn write_inline_puzzle(record: &Record, position: &Position, writer: &mut BatchWriter<'_>) {
    let loss = Format::Line
        .iter_losses(position)
        .find(|loss| !matches!(loss, UnrepresentableError::Placed(_)));
    if let Some(loss) = loss {
        if let Ok(sukaku) = Style::from(Format::Sukaku).to_text(position) {
            return writer.get_buffer().extend(sukaku.bytes());
        } else if record.style.format != Format::Line {
            writer.write_diagnostic(record, &format!("{loss}, but --json can"));
        }
    }
    write_tagged_line(writer.get_buffer(), position.digits(), record.style.symbols);
}

fn iter_report_fields(report: &Report) -> impl Iterator<Item = String> {
    let ratings = report.ratings.map(|ratings| ratings.to_string());
    let techniques =
        report.techniques.filter(|set| !set.is_empty()).map(|set| set.iter().join(","));
    [ratings, report.level.map(|level| level.to_string()), techniques].into_iter().flatten()
}

fn iter_labelled_fields(report: &Report) -> impl Iterator<Item = (&'static str, String)> {
    let format_ratings =
        |Ratings { rating, pearl, diamond }| format!("{rating} (pearl {pearl}, diamond {diamond})");
    let techniques =
        report.techniques.filter(|set| !set.is_empty()).map(|set| set.iter().join(", "));
    let values = [
        report.ratings.map(format_ratings),
        report.level.map(|level| level.to_string()),
        techniques,
    ];
    ["Rating", "Level", "Techniques"]
        .into_iter()
        .zip(values)
        .filter_map(|(label, value)| Some((label, value?)))
}
