//! `--answers` and `--solution-column`.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use anyhow::ensure;
use ninefold::check::{Grade, Pairing, Verdict, grade};
use ninefold::draw::Picture;
use ninefold::format::{Options, Record};
use ninefold::status::Status;
use ninefold::{Grid, Position};

use super::pairs::{Pair, PairSource};
use super::{Args, Layout};
use crate::exit::{Exit, print_diagnostic};
use crate::pipeline::{BatchWriter, Inputs, Pipeline};

/// The statuses, in the order of the summary.
const STATUSES: [Status; 5] =
    [Status::Correct, Status::Incomplete, Status::Wrong, Status::Missing, Status::Unreadable];

pub fn run_command(args: &Args) -> anyhow::Result<Exit> {
    let reads_stdin =
        args.batch.input.inputs.is_empty() || args.batch.input.inputs.contains(&"-".into());
    ensure!(
        !reads_stdin || args.answers_path != Some("-".into()),
        "the puzzles and the answers cannot both come from standard input"
    );
    let read_options =
        Options { keep_solution: args.solution_column, ..args.batch.input.to_read_options() };
    let mut pipeline = Pipeline::with_read_options(&args.batch, read_options)?;
    args.answers_path
        .iter()
        .try_for_each(|path| pipeline.output.protect_inputs(&[path], Options::default()))?;
    let layout = Layout::select_layout(args, &mut pipeline);
    let Pipeline { source: puzzles, output, thread_count } = pipeline;
    let source = match &args.answers_path {
        Some(path) => {
            let mut answers = Inputs::new(std::slice::from_ref(path), Pairing::reading());
            answers.answer_column.clone_from(&args.answer_column);
            let file_name = if path == "-" { "stdin".into() } else { path.display().to_string() };
            PairSource::from_answers_file(puzzles, answers, file_name)
        }
        None => PairSource::from_solution_column(puzzles),
    };

    let counts = STATUSES.map(|status| (status, AtomicU64::new(0)));
    let exit = Pipeline { source, output, thread_count }.run_workers(|| {
        |pairs: &[Pair], writer: &mut BatchWriter<'_>| {
            let statuses: Vec<_> =
                pairs.iter().map(|pair| grade_pair(layout, pair, writer)).collect();
            for (counted_status, count) in &counts {
                count.fetch_add(
                    statuses.iter().filter(|&status| status == counted_status).count() as u64,
                    Relaxed,
                );
            }
        }
    })?;
    print_diagnostic(format_summary(counts.map(|(status, count)| (status, count.into_inner()))));
    Ok(exit)
}

/// Formats `counts` as in "7 of 10 correct, 2 wrong, 1 missing".
fn format_summary(counts: [(Status, u64); STATUSES.len()]) -> String {
    let total_count: u64 = counts.iter().map(|(_, count)| count).sum();
    let [(correct, correct_count), others @ ..] = counts;
    let others = others.iter().filter(|(_, count)| *count > 0);
    others
        .fold(format!("{correct_count} of {total_count} {correct}"), |summary, (status, count)| {
            format!("{summary}, {count} {status}")
        })
}

/// Writes the grade of one answer, and returns its status.
fn grade_pair(
    layout: Layout,
    Pair { puzzle: record, answer }: &Pair,
    writer: &mut BatchWriter<'_>,
) -> Status {
    let Some(puzzle) = writer.get_puzzle_or_placeholder(record, layout.get_placeholder_format())
    else {
        return Status::Unreadable;
    };
    let error = match answer {
        Ok(answer) => {
            let grade = grade(puzzle, answer);
            write_grade(layout, record, puzzle, answer, &grade, writer);
            return grade.verdict.into();
        }
        Err(error) => error,
    };
    let (status, error) = (Status::from(error), error.to_string());
    if status == Status::Missing {
        writer.raise_exit_code(Exit::Unanswered);
    } else {
        writer.report_failure(record, &error, Exit::Failed);
    }
    match layout {
        Layout::Json => {
            writer.begin_json_with_status(record, status).add_field("error", &error).end_object()
        }
        _ => writer.write_line(format_args!("line {}: {status}: {error}", record.line)),
    }
    status
}

fn write_grade(
    layout: Layout,
    record: &Record,
    puzzle: &Position,
    answer: &Grid,
    grade: &Grade,
    writer: &mut BatchWriter<'_>,
) {
    let is_correct = grade.verdict == Verdict::Correct;
    if !is_correct {
        writer.raise_exit_code(Exit::Unanswered);
    }
    if layout == Layout::Json {
        let object = writer.begin_json(record).add_fields(grade).add_grid("answer", answer);
        return object.add_field("complete", &answer.is_full()).end_object();
    }
    writer.write_line(format_args!("line {}: {grade}", record.line));
    if layout.should_draw(is_correct)
        && let Ok(answer) = Grid::from_values(puzzle.get_shape(), answer.as_values())
    {
        writer.write_picture(record, Picture::from_grade(&answer.into(), grade));
    }
}
