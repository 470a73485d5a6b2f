use std::sync::LazyLock;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use itertools::Itertools;
use ninefold::draw::Picture;
use ninefold::failure::StuckResult;
use ninefold::format::{Format, Record, Style};
use ninefold::method::{Ending, Method, Runner};
use ninefold::search::Stats;
use ninefold::status::Status;
use ninefold::{Outcome, Pencil, Position, check};

use super::stats::StatsSummary;
use crate::exit::Exit;
use crate::options::{BatchArgs, create_format_parser, get_answer_style};
use crate::pipeline::{BatchWriter, Pipeline};

const EXAMPLES: &str = "Examples:
  ninefold solve puzzles.txt -o answers.txt
  ninefold solve 1.4..2..2......1 --to grid
  ninefold solve puzzles.txt --method backtrack --stats";

static MULTIPLE_WARNING: LazyLock<String> =
    LazyLock::new(|| format!("{}; this is one of them", Status::Multiple.get_placeholder()));

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Stop at the first solution, without the proof
    #[arg(long)]
    first: bool,

    /// How to solve: fast, by a textbook algorithm, or by a person's logic
    #[arg(long, default_value_t)]
    #[arg(value_parser = PossibleValuesParser::new(Method::ALL.map(Method::as_str)).try_map(|name| name.parse::<Method>()))]
    method: Method,

    /// Sum up the statuses, the time and the work on standard error
    #[arg(long)]
    stats: bool,

    /// The format of the solutions [default: as the puzzles were given]
    #[arg(long, value_name = "FORMAT", value_parser = create_format_parser(), ignore_case = true, conflicts_with = "json")]
    to: Option<Format>,

    #[command(flatten)]
    batch: BatchArgs,
}

pub fn run_command(args: &Args) -> anyhow::Result<Exit> {
    let summary = args.stats.then(StatsSummary::new);
    let mut pipeline = Pipeline::open(&args.batch)?;
    pipeline.output.begin_format(args.to)?;
    let draws_picture =
        args.to.is_none() && !args.batch.output.json && pipeline.should_draw_picture();
    // The fast method solves a batch at once, so only the other methods have per-puzzle statistics.
    let is_batched = args.method == Method::Fast;
    let exit = pipeline.run_workers(|| {
        let (mut runner, summary) = (Runner::new(args.method, args.batch.work.to_stop()), &summary);
        move |batch: &[Record], writer: &mut BatchWriter<'_>| {
            for records in batch.chunks(if is_batched { usize::MAX } else { 1 }) {
                let puzzles = records.iter().filter_map(|record| record.position.as_ref().ok());
                let endings = runner.run_all(puzzles, !args.first);
                let stats = runner.take_stats();
                if let Some(summary) = summary {
                    summary.add_batch(records.len(), endings.iter().map(Status::from), stats);
                }
                let formatter = ResultFormatter {
                    args,
                    draws_picture,
                    stats: (args.stats && !is_batched).then_some(stats),
                };
                formatter.write_results(records, &endings, writer);
            }
        }
    })?;
    summary.into_iter().for_each(StatsSummary::print_summary);
    Ok(exit)
}

struct ResultFormatter<'a> {
    args: &'a Args,
    draws_picture: bool,
    stats: Option<Stats>,
}

impl ResultFormatter<'_> {
    fn write_results(&self, records: &[Record], endings: &[Ending], writer: &mut BatchWriter<'_>) {
        let mut endings = endings.iter();
        for record in records {
            let style = get_answer_style(record, self.args.to);
            if let Some(puzzle) = writer
                .get_puzzle_or_placeholder(record, self.args.batch.get_text_format(style.format))
                && let Some(ending) = endings.next()
            {
                self.write_result(record, style, puzzle, ending, writer);
            }
        }
    }

    #[inline]
    fn write_result(
        &self,
        record: &Record,
        style: Style,
        puzzle: &Position,
        ending: &Ending,
        writer: &mut BatchWriter<'_>,
    ) {
        let solution = match ending {
            Ending::Decided(Outcome::Unique(solution) | Outcome::Solved(solution)) => solution,
            Ending::Decided(Outcome::Multiple(solution)) => {
                writer.write_diagnostic(record, &MULTIPLE_WARNING);
                solution
            }
            _ => return self.write_failure(record, style, puzzle, ending, writer),
        };
        if self.args.batch.output.json {
            self.write_json(record, ending, writer);
        } else if self.draws_picture {
            let position = Position::new(puzzle.givens().clone(), Some(solution.clone()), None)
                .expect("a solution has the shape of its puzzle");
            writer.write_picture(record, Picture::from_position(&position));
        } else {
            writer.write_grid(record, style, solution);
        }
    }

    #[cold]
    fn write_failure(
        &self,
        record: &Record,
        style: Style,
        puzzle: &Position,
        ending: &Ending,
        writer: &mut BatchWriter<'_>,
    ) {
        let reason = match ending {
            Ending::Stuck(candidates) => StuckResult::new(puzzle, candidates.clone()).to_string(),
            Ending::Decided(outcome) => match outcome.get_stop_reason() {
                Some(stop_reason) => stop_reason.to_string(),
                None => check::no_solution(puzzle, &self.args.batch.work.to_stop()),
            },
        };
        let is_multiline = self
            .args
            .to
            .map_or(style.format.has_rows(), |to| matches!(to, Format::Grid | Format::Pencil));
        writer.report_failure(record, &reason, Exit::Unanswered);
        if Status::from(ending) == Status::Timeout {
            writer.report_default_budget(record, &self.args.batch.work);
        }
        match ending {
            _ if self.args.batch.output.json => self.write_json(record, ending, writer),
            Ending::Stuck(candidates) if self.draws_picture => {
                let stuck = StuckResult::new(puzzle, candidates.clone());
                writer.write_picture(record, Picture::from_position(&stuck.position));
            }
            Ending::Stuck(candidates) if is_multiline => {
                writer.write_line(format_args!("# {reason}\n{candidates}\n"));
            }
            Ending::Stuck(candidates) => style.format.write_comment(
                writer.get_buffer(),
                &format!("{reason}: {}", format_candidates_inline(candidates)),
            ),
            Ending::Decided(_) if self.draws_picture => {}
            Ending::Decided(_) => style.format.write_comment(writer.get_buffer(), &reason),
        }
    }

    fn write_json(&self, record: &Record, ending: &Ending, writer: &mut BatchWriter<'_>) {
        let mut object = writer.begin_json_with_status(record, ending);
        match ending {
            Ending::Stuck(candidates) => {
                object = object
                    .add_grid("position", &candidates.to_grid())
                    .add_field("candidates", candidates.as_candidates());
            }
            Ending::Decided(outcome) => {
                if let Some(solution) = outcome.get_solution() {
                    object = object.add_grid("solution", solution);
                }
            }
        }
        if let Some(Stats { revisions, guesses, backtracks }) = &self.stats {
            object = object
                .add_field("revisions", revisions)
                .add_field("guesses", guesses)
                .add_field("backtracks", backtracks);
        }
        object.end_object();
    }
}

fn format_candidates_inline(pencil: &Pencil) -> String {
    pencil.get_shape().iter_cells().map(|cell| pencil.format_candidates(cell)).join(" ")
}
