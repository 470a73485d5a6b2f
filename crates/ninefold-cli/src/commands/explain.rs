use std::path::PathBuf;
use std::sync::Mutex;

use ninefold::draw::Walkthrough;
use ninefold::explain::Explanation;
use ninefold::format::{Format, Record, Style};
use ninefold::logic::{Path, Status};

use super::step_args::{MAX_BATCH_SIZE, StepArgs};
use crate::exit::Exit;
use crate::pipeline::{BatchWriter, FileType, Output, Pipeline};

/// Each puzzle adds dozens of SVG pictures to the page, and a browser must hold them all.
const MAX_HTML_PUZZLE_COUNT: usize = 100;

const EXAMPLES: &str = "Examples:
  ninefold explain 1.4..2..2......1
  ninefold explain 1.4..2..2......1 --html walkthrough.html";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Also write a walkthrough with a picture for each step, as one self-contained page
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,

    #[command(flatten)]
    step_args: StepArgs,
}

pub fn run_command(args: &Args) -> anyhow::Result<Exit> {
    let mut pipeline = Pipeline::open(&args.step_args.batch)?;
    let open_html =
        |path| args.step_args.open_picture_output(&mut pipeline.output, path, FileType::Html);
    let html_output = args.html.as_deref().map(open_html).transpose()?;
    if html_output.is_some() {
        anyhow::ensure!(
            pipeline.source.count_records_up_to(MAX_HTML_PUZZLE_COUNT + 1) <= MAX_HTML_PUZZLE_COUNT,
            "--html takes at most {MAX_HTML_PUZZLE_COUNT} puzzles"
        );
        // One thread keeps `explanations` in input order.
        pipeline.thread_count = 1;
    }
    let explanations = &Mutex::new(Vec::new());
    let exit = pipeline.run_workers_with_batch_size(MAX_BATCH_SIZE, || {
        let mut explainer = args.step_args.create_explainer();
        move |records: &[Record], writer: &mut BatchWriter<'_>| {
            for record in records {
                let Some(puzzle) = args.step_args.get_puzzle(record, Format::Grid, writer) else {
                    continue;
                };
                let explanation = explainer.explain_puzzle(puzzle);
                write_explanation(&explanation, record, args.step_args.batch.output.json, writer);
                if explanation.path.end.status == Status::Timeout {
                    writer.report_default_budget(record, &args.step_args.batch.work);
                }
                if let (Some(_), Ok(mut explanations)) = (&args.html, explanations.lock()) {
                    explanations.push(explanation);
                }
            }
        }
    })?;
    match (html_output, explanations.lock()) {
        (Some(html_output), Ok(explanations)) if !explanations.is_empty() => {
            write_html(html_output, &explanations)?
        }
        _ => (),
    }
    Ok(exit)
}

fn write_html(html_output: Output, explanations: &[Explanation]) -> anyhow::Result<()> {
    let mut walkthrough = Walkthrough::default();
    explanations.iter().try_for_each(|explanation| {
        walkthrough.add(
            &explanation.path.format_summary(),
            &explanation.start,
            &explanation.path.steps,
        )
    })?;
    html_output.write_and_commit(walkthrough.to_html().as_bytes())
}

fn write_explanation(
    explanation: &Explanation,
    record: &Record,
    is_json: bool,
    writer: &mut BatchWriter<'_>,
) {
    let Path { steps, end } = &explanation.path;
    if end.status != Status::Solved {
        writer.report_failure(record, &end.to_string(), Exit::Unanswered);
    }
    if is_json {
        return write_json(explanation, record, writer);
    }
    explanation
        .mistakes
        .iter()
        .for_each(|mistake| writer.write_line(format_args!("Mistake: {mistake}.")));
    let number_width = steps.len().to_string().len();
    for (number, step) in (1..).zip(steps) {
        writer.write_line(format_args!("{number:>number_width$}. {}", step.headed()));
    }
    writer.write_line(explanation.path.format_summary());
    match end.position.get_candidates() {
        Some(pencil) => writer.write_line(format_args!("{pencil}\n")),
        None => writer.write_grid(
            record,
            Style { format: Format::Grid, ..record.style },
            end.position.digits(),
        ),
    }
}

fn write_json(explanation: &Explanation, record: &Record, writer: &mut BatchWriter<'_>) {
    let Path { steps, end } = &explanation.path;
    let mut object = writer
        .begin_json_with_status(record, end.status)
        .add_field("mistakes", &explanation.mistakes);
    if let Some(contradiction) = &end.contradiction {
        object = object.add_field("contradiction", contradiction);
    }
    object = match end.get_solution() {
        Some(solution) => {
            object.add_field("level", &end.get_level()).add_grid("solution", solution)
        }
        None => object.add_position_fields(&end.position),
    };
    object.add_field("techniques", &end.used).add_field("steps", steps).end_object();
}
