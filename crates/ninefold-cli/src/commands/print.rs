use std::path::{Path, PathBuf};

use anyhow::{anyhow, ensure};
use clap::ValueEnum;
use ninefold::draw::{Booklet, Exercise, Paper, Picture};
use ninefold::format::Record;
use ninefold::logic::Logic;
use ninefold::status::Status;
use ninefold::{Outcome, Position, Solver};

use crate::exit::Exit;
use crate::options::{InputArgs, WorkArgs};
use crate::pipeline::{BatchWriter, FileType, Output, Pipeline, get_extension};

/// A booklet is built in memory, at a few kilobytes per puzzle.
const MAX_PUZZLE_COUNT: usize = 100_000;

const EXAMPLES: &str = "Examples:
  ninefold print puzzles.txt --title \"Class 5b\" --solutions -o book.pdf
  ninefold print 1.4..2..2......1 -o puzzle.svg";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The heading of every page [default: Sudoku]
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    title: Option<String>,

    /// 1, 2, 4 or 6 puzzles to a page [default: as many as leave room to write]
    #[arg(long, value_name = "N")]
    per_page: Option<usize>,

    /// The size of the pages
    #[arg(long, default_value = "a4", ignore_case = true)]
    paper: PaperSize,

    /// Add the solutions at the back
    #[arg(long)]
    solutions: bool,

    /// Write the candidates in the empty cells
    #[arg(long)]
    candidates: bool,

    /// Leave out the levels, and the search that checks each puzzle
    #[arg(long)]
    no_levels: bool,

    /// The kind of file [default: as FILE ends, or else pdf]
    #[arg(long, value_name = "FORMAT", ignore_case = true)]
    to: Option<DocumentFormat>,

    /// Write to FILE, which is replaced only once the output is complete
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    work: WorkArgs,
}

#[derive(Clone, Copy, ValueEnum)]
enum PaperSize {
    A4,
    Letter,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum DocumentFormat {
    Pdf,
    Svg,
}

impl DocumentFormat {
    fn from_path(path: Option<&Path>) -> anyhow::Result<Self> {
        let Some(extension) = path.and_then(get_extension) else {
            return Ok(Self::Pdf);
        };
        Self::from_str(&extension, true).map_err(|_| {
            anyhow!("cannot print to a .{extension} file: name a .pdf or .svg, or use --to")
        })
    }
}

pub fn run_command(args: &Args) -> anyhow::Result<Exit> {
    let format = args.to.map_or_else(|| DocumentFormat::from_path(args.output.as_deref()), Ok)?;
    let paper = match args.paper {
        PaperSize::A4 => Paper::A4,
        PaperSize::Letter => Paper::Letter,
    };
    let mut booklet =
        Booklet::new(args.title.as_deref().unwrap_or("Sudoku"), paper, args.per_page)?;
    let file_type = match format {
        DocumentFormat::Pdf => FileType::Pdf,
        DocumentFormat::Svg => FileType::Svg,
    };
    let output = Output::open(args.output.as_deref(), file_type)?;
    let pipeline =
        Pipeline::from_parts(&args.input, args.input.to_read_options(), output, &args.work)?;
    if format == DocumentFormat::Pdf {
        ensure!(!pipeline.output.is_terminal(), "a PDF needs a file to go to: add -o book.pdf");
        booklet.check_pdf()?;
    }

    let create_worker = || {
        let stop = args.work.to_stop();
        let (solver, logic) = (Solver::new().with_stop(stop.clone()), Logic::new().with_stop(stop));
        let mut builder = ExerciseBuilder { args, solver, logic };
        move |record: &Record, writer: &mut BatchWriter<'_>| builder.build_exercise(record, writer)
    };
    pipeline.collect_document(MAX_PUZZLE_COUNT, create_worker, |exercises| {
        ensure!(!exercises.is_empty(), "there is no puzzle to print");
        let needs_page_layout = args.title.is_some() || args.per_page.is_some() || args.solutions;
        if let ([exercise], DocumentFormat::Svg, false) =
            (&exercises[..], format, needs_page_layout)
        {
            return Ok(exercise.puzzle.to_svg().into_bytes());
        }
        booklet.extend(exercises);
        Ok(match format {
            DocumentFormat::Pdf => booklet.to_pdf()?,
            DocumentFormat::Svg => booklet.to_svg().into_bytes(),
        })
    })
}

/// Builds exercises from records. Each thread has its own.
struct ExerciseBuilder<'a> {
    args: &'a Args,
    solver: Solver,
    logic: Logic,
}

impl ExerciseBuilder<'_> {
    fn build_exercise(
        &mut self,
        record: &Record,
        writer: &mut BatchWriter<'_>,
    ) -> Option<Exercise> {
        let position = writer.get_puzzle_or_report(record)?;
        let mut report_failure = |reason: &str, exit| writer.report_failure(record, reason, exit);
        let apply_symbols = |picture: Picture| picture.with_symbols(record.style.symbols);
        let puzzle = apply_symbols(if self.args.candidates {
            Picture::with_candidates
        } else {
            Picture::from_position
        }(position));
        if self.args.no_levels && !self.args.solutions {
            return Some(Exercise { puzzle, note: String::new(), solution: None });
        }

        let (solved_position, outcome) = self.solve_position(position);
        let note = match outcome {
            Outcome::Unique(_) if self.args.no_levels => "",
            Outcome::Unique(_) => match self.logic.level_of_proper(&solved_position) {
                Ok(level) => level.as_str(),
                Err(stopped) => {
                    report_failure(
                        &format!("{}, so printed without a level", stopped.get_reason()),
                        Exit::Unanswered,
                    );
                    ""
                }
            },
            _ if let Some(stop_reason) = outcome.get_stop_reason() => {
                let reason = format!("{stop_reason}, so printed without a level or solution");
                report_failure(&reason, Exit::Unanswered);
                ""
            }
            _ => {
                let note = Status::from(&outcome).get_placeholder();
                let has_solution = outcome.get_solution().is_some();
                report_failure(note, if has_solution { Exit::Answered } else { Exit::Unanswered });
                note
            }
        };
        let solution = outcome.get_solution().filter(|_| self.args.solutions).and_then(|grid| {
            Position::new(position.givens().clone(), Some(grid.clone()), None).ok()
        });
        let solution = solution.map(|solution| apply_symbols(Picture::digits(&solution)));
        Some(Exercise { puzzle, note: note.to_owned(), solution })
    }

    /// Solves the givens alone, so that a player's mistakes have no effect. If they have multiple
    /// solutions, solves the whole `position`. Returns the position that was solved.
    fn solve_position(&mut self, position: &Position) -> (Position, Outcome) {
        let givens = Position::from(position.givens().clone());
        match self.solver.solve(&givens) {
            Outcome::Multiple(_) if givens != *position => {
                (position.clone(), self.solver.solve(position))
            }
            outcome => (givens, outcome),
        }
    }
}
