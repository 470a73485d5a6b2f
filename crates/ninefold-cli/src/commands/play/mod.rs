mod board;
mod controller;
mod screen;
mod script;

use std::io::{self, IsTerminal, Write};
use std::slice;
use std::time::Duration;

use anyhow::{Context, bail, ensure};
use ninefold::generate::{Generator, Request};
use ninefold::logic::Level;
use ninefold::worksheet::{Worksheet, format_link_payload};
use ninefold::{Position, Shape, Stop};

use self::controller::Controller;
use crate::exit::{Exit, print_diagnostic};
use crate::options::{InputArgs, create_level_parser, generate_seed, parse_seconds};
use crate::pipeline::{Inputs, Source};

/// The terminal UI maps each digit to one key: 1 to 9, then A to Z.
const MAX_GRID_SIZE: usize = 35;

#[derive(clap::Args)]
#[command(mut_arg("inputs", |input| input.num_args(1).action(clap::ArgAction::Set).help(INPUT_HELP)))]
pub struct Args {
    #[arg(long = "script", help = format!("Read commands from standard input and write events as JSON: {}", script::COMMAND_SYNTAX))]
    script: bool,

    /// The level of a fresh puzzle [default: easy]
    #[arg(long = "level", value_name = "LEVEL", value_parser = create_level_parser(), ignore_case = true, conflicts_with = "inputs")]
    level: Option<Level>,

    /// The seed of a fresh puzzle [default: a new one each time]
    #[arg(long = "seed", value_name = "S", conflicts_with = "inputs")]
    seed: Option<u64>,

    /// Give up on a fresh puzzle, a hint or an assist after this long
    #[arg(long = "timeout", value_name = "SECONDS", value_parser = parse_seconds, default_value = "30")]
    timeout: Duration,

    #[command(flatten)]
    input: InputArgs,
}

const INPUT_HELP: &str = "A file, or a puzzle or link typed in place [default: a fresh puzzle]";

pub fn run_command(args: &Args) -> anyhow::Result<Exit> {
    let stop = Stop::after(args.timeout);
    ensure!(
        args.script || io::stdout().is_terminal(),
        "`play` needs a terminal: to drive it from another program, add --script"
    );
    let position = match args.input.inputs.first() {
        Some(input) if input == "-" && args.script => {
            bail!("standard input holds the script: name a file, or type the puzzle in place")
        }
        Some(input) => read_position(Inputs::new(
            slice::from_ref(input),
            ninefold::format::Options { keep_partial_notes: true, ..args.input.to_read_options() },
        ))?,
        None => generate_position(args, &stop)?,
    };
    let worksheet = Worksheet::new(&position);
    if args.script {
        return script::run_script(worksheet, &stop);
    }
    ensure!(
        worksheet.get_shape().get_size() <= MAX_GRID_SIZE,
        "the terminal shows up to {MAX_GRID_SIZE}x{MAX_GRID_SIZE}"
    );
    let mut controller = Controller::new(worksheet, stop);
    screen::run_terminal_ui(&mut controller)?;

    let position = controller.worksheet.get_position();
    if !position.digits().is_full() {
        writeln!(io::stdout(), "To go on: ninefold play '{}'", format_link_payload(&position)?)?;
    }
    Ok(Exit::Answered)
}

fn read_position(mut inputs: Inputs) -> anyhow::Result<Position> {
    let mut records = Vec::new();
    let origin = inputs.fill_batch(&mut records, 2).context("no puzzle found")??;
    if records.len() > 1 {
        print_diagnostic(format_args!("{origin}: several puzzles; playing the first"));
    }
    let record = records.swap_remove(0);
    record.position.map_err(|error| {
        anyhow::anyhow!("{origin}:{}: {}", record.line, crate::options::describe_read_error(&error))
    })
}

fn generate_position(args: &Args, stop: &Stop) -> anyhow::Result<Position> {
    let request = Request {
        shape: args.input.shape.unwrap_or(Shape::CLASSIC),
        level: args.level.or(Some(Level::Easy)),
        ..Request::default()
    };
    let seed = args.seed.unwrap_or_else(generate_seed);
    let generated = Generator::new(request, seed)?.with_stop(stop.clone()).puzzle(0);
    Ok(generated.context("no fresh puzzle was found")?.puzzle.into())
}
