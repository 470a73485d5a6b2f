use std::ops::ControlFlow;

use ninefold::format::{Format, Record};
use ninefold::search::Count;
use ninefold::status::Status;
use ninefold::{Position, Solver, check};

use super::stats::StatsSummary;
use crate::exit::Exit;
use crate::options::{BatchArgs, create_format_parser, get_answer_style, parse_count};
use crate::pipeline::{BatchWriter, JsonObject, Pipeline};

const EXAMPLES: &str = "Examples:
  ninefold count puzzles.txt
  ninefold count --list 12343412........";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Stop counting at N. A count that was stopped is written with a `+`
    #[arg(long, value_name = "N", default_value_t = 1_000_000, value_parser = parse_limit)]
    limit: u64,

    /// Write the solutions themselves, and then their count as a comment
    #[arg(long)]
    list: bool,

    /// Sum up the statuses, the time and the work on standard error
    #[arg(long)]
    stats: bool,

    /// The format of listed solutions [default: as the puzzles were given]
    #[arg(long, value_name = "FORMAT", value_parser = create_format_parser(), ignore_case = true)]
    #[arg(requires = "list", conflicts_with = "json")]
    to: Option<Format>,

    #[command(flatten)]
    batch: BatchArgs,
}

fn parse_limit(text: &str) -> Result<u64, &'static str> {
    parse_count(text).and_then(|limit| if limit > 0 { Ok(limit) } else { Err("give at least 1") })
}

pub fn run_command(args: &Args) -> anyhow::Result<Exit> {
    let summary = args.stats.then(StatsSummary::new);
    let mut pipeline = Pipeline::open(&args.batch)?;
    pipeline.output.begin_format(args.to)?;
    let exit = pipeline.run_workers(|| {
        let (mut solver, summary) = (Solver::new().with_stop(args.batch.work.to_stop()), &summary);
        move |records: &[Record], writer: &mut BatchWriter<'_>| {
            let counts = if args.list { list_batch } else { count_batch }(
                args,
                &mut solver,
                records,
                writer,
            );
            if let Some(summary) = summary {
                summary.add_batch(
                    records.len(),
                    counts.iter().copied().map(Status::from),
                    solver.take_stats(),
                );
            }
        }
    })?;
    summary.into_iter().for_each(StatsSummary::print_summary);
    Ok(exit)
}

fn count_batch(
    args: &Args,
    solver: &mut Solver,
    records: &[Record],
    writer: &mut BatchWriter<'_>,
) -> Vec<Count> {
    let counts = solver
        .count_all(records.iter().filter_map(|record| record.position.as_ref().ok()), args.limit);
    let mut remaining_counts = counts.iter().copied();
    for record in records {
        if let Some(position) =
            writer.get_puzzle_or_placeholder(record, args.batch.get_text_format(Format::Line))
            && let Some(count) = remaining_counts.next()
        {
            report_count_failure(args, record, position, count, writer);
            if args.batch.output.json {
                add_count_fields(writer.begin_json_with_status(record, count), count).end_object();
            } else {
                writer.write_line(count);
            }
        }
    }
    counts
}

fn list_batch(
    args: &Args,
    solver: &mut Solver,
    records: &[Record],
    writer: &mut BatchWriter<'_>,
) -> Vec<Count> {
    let list_solutions = |record: &Record| {
        let format = get_answer_style(record, args.to).format;
        let position =
            writer.get_puzzle_or_placeholder(record, args.batch.get_text_format(format))?;
        let count = if args.batch.output.json { list_as_json } else { list_as_text }(
            args, solver, record, position, writer,
        );
        report_count_failure(args, record, position, count, writer);
        Some(count)
    };
    records.iter().filter_map(list_solutions).collect()
}

fn list_as_text(
    args: &Args,
    solver: &mut Solver,
    record: &Record,
    position: &Position,
    writer: &mut BatchWriter<'_>,
) -> Count {
    let style = get_answer_style(record, args.to);
    let count = solver.list_solutions(position, args.limit, |solution| {
        writer.write_grid(record, style, &solution);
        writer.flush_if_full();
        ControlFlow::Continue(())
    });
    let noun = if count == Count::Exactly(1) { "solution" } else { "solutions" };
    style.format.write_comment(writer.get_buffer(), &format!("{count} {noun}"));
    count
}

/// The list comes before the status and the count, so that it need not be held in memory.
fn list_as_json(
    args: &Args,
    solver: &mut Solver,
    record: &Record,
    position: &Position,
    writer: &mut BatchWriter<'_>,
) -> Count {
    let symbols = record.style.symbols;
    writer.begin_json(record).open_list("solutions");
    let mut item_prefix = "\"";
    let count = solver.list_solutions(position, args.limit, |solution| {
        writer
            .get_buffer()
            .extend_from_slice(std::mem::replace(&mut item_prefix, ",\"").as_bytes());
        ninefold::format::write_line(writer.get_buffer(), &solution, symbols);
        writer.get_buffer().push(b'"');
        writer.flush_if_full();
        ControlFlow::Continue(())
    });
    add_count_fields(
        JsonObject::close_list(writer.get_buffer(), symbols)
            .add_field("status", &Status::from(count)),
        count,
    )
    .end_object();
    count
}

fn add_count_fields(object: JsonObject<'_>, count: Count) -> JsonObject<'_> {
    object
        .add_field("count", &count.get_solution_count())
        .add_field("exact", &matches!(count, Count::Exactly(_)))
}

fn report_count_failure(
    args: &Args,
    record: &Record,
    position: &Position,
    count: Count,
    writer: &mut BatchWriter<'_>,
) {
    let reason = match count.get_stop_reason() {
        Some(stop_reason) => stop_reason.to_string(),
        None if count == Count::Exactly(0) => {
            check::no_solution(position, &args.batch.work.to_stop())
        }
        None => return,
    };
    writer.report_failure(record, &reason, Exit::Unanswered);
}
