//! One module for each command.

mod check;
mod completions;
mod convert;
mod count;
mod explain;
mod generate;
mod hint;
mod play;
mod print;
mod rate;
mod solve;
mod stats;
mod step_args;
mod techniques;

use clap::CommandFactory;

use crate::exit::Exit;

/// Solve, check, explain, rate, generate and print Sudoku puzzles of any box shape
#[derive(clap::Parser)]
#[command(name = "ninefold", version, after_help = AFTER_HELP, max_term_width = 100)]
pub struct Cli {
    #[command(subcommand)]
    command: Command,
}

const AFTER_HELP: &str = "\
Puzzles come from files, from standard input or typed in place, in any common format.
`ninefold COMMAND --help` has a command's options, and examples.

Exit code: 0 when every puzzle was answered; 1 when one was not, or `check` found a fault;
2 for unreadable input, wrong usage or an I/O error.";

// Deferred, so that start-up builds the options of only the selected command.
#[derive(clap::Subcommand)]
#[command(defer = true)]
enum Command {
    /// Solve each puzzle, and prove whether its solution is the only one
    Solve(solve::Args),
    /// Count each puzzle's solutions
    Count(count::Args),
    /// Tell whether a puzzle or an answer is right, and if not, why
    Check(check::Args),
    /// Show the next step, or the mistakes of a game in progress
    Hint(hint::Args),
    /// Show every step to the end
    Explain(explain::Args),
    /// List the solving techniques, in the order in which they are tried
    Techniques(techniques::Args),
    /// Give each puzzle its rating and level, or keep only some by those
    Rate(rate::Args),
    /// Make new puzzles, each with exactly one solution
    Generate(generate::Args),
    /// Write puzzles in another format, as equivalents, or without duplicates
    Convert(convert::Args),
    /// Lay puzzles out as PDF or SVG pages
    Print(print::Args),
    /// Solve on a worksheet in the terminal
    Play(play::Args),
    /// Write a completion script for a shell
    Completions(completions::Args),
}

impl Cli {
    pub fn run_command(self) -> anyhow::Result<Exit> {
        match self.command {
            Command::Solve(args) => solve::run_command(&args),
            Command::Count(args) => count::run_command(&args),
            Command::Check(args) => check::run_command(&args),
            Command::Hint(args) => hint::run_command(&args),
            Command::Explain(args) => explain::run_command(&args),
            Command::Techniques(args) => techniques::run_command(&args),
            Command::Rate(args) => rate::run_command(&args),
            Command::Generate(args) => generate::run_command(&args),
            Command::Convert(args) => convert::run_command(&args),
            Command::Print(args) => print::run_command(&args),
            Command::Play(args) => play::run_command(&args),
            Command::Completions(args) => completions::run_command(&args, Self::command()),
        }
    }
}
