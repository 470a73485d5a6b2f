//! `play --script`: reads text commands and writes events as JSON Lines.

use std::io::{self, BufRead, BufWriter, Read, Write};

use anyhow::{Context, anyhow, bail};
use ninefold::logic::{Hint, Logic};
use ninefold::method::Method;
use ninefold::worksheet::{Action, ActionError, Assist, CandidateMode, MethodTrace, Worksheet};
use ninefold::{Cell, Digit, Stop};
use serde::Serialize;

use crate::exit::{Exit, print_diagnostic};

pub const COMMAND_SYNTAX: &str = "set CELL DIGIT, clear CELL, toggle CELL DIGIT, undo, redo, restart, \
    keep automatic|tidied|manual, hint, assist NAME, watch METHOD";

/// The exclusive upper bound on the length of a script line.
const MAX_LINE_BYTES: u64 = 1 << 16;

enum Command {
    Act(Action),
    Assist(Assist),
    Hint,
    Watch(Method),
}

/// The events that a script emits in addition to those of the worksheet.
#[derive(Serialize)]
#[serde(tag = "event")]
enum ScriptEvent {
    #[serde(rename = "hint")]
    Hint(Hint),
    #[serde(rename = "move")]
    Move {
        #[serde(rename = "text")]
        text: String,
    },
    #[serde(rename = "refused")]
    Refused {
        #[serde(rename = "line")]
        line: usize,
        #[serde(rename = "reason")]
        reason: String,
    },
    #[serde(rename = "error")]
    Error {
        #[serde(rename = "line")]
        line: usize,
        #[serde(rename = "error")]
        error: String,
    },
}

pub fn run_script(mut worksheet: Worksheet, stop: &Stop) -> anyhow::Result<Exit> {
    let (events, mut output) = (worksheet.observe(), BufWriter::new(io::stdout().lock()));
    let (mut lines, mut exit) = (std::iter::from_fn(read_line).zip(1..), Exit::Answered);
    loop {
        events.try_iter().try_for_each(|event| write_event(&mut output, &event))?;
        output.flush()?;
        let Some((text, line)) = lines.next() else { return Ok(exit) };
        let text = text.context("cannot read stdin")?;
        let result = match parse_command(&String::from_utf8_lossy(&text)) {
            Ok(Some(command)) => execute_command(command, &mut worksheet, stop, &mut output)?,
            Ok(None) => continue,
            Err(error) => Err(error),
        };
        let Err(error) = result else { continue };
        print_diagnostic(format_args!("stdin:{line}: {error}"));
        // An illegal move is a normal event. Only a malformed or out-of-range command fails the
        // run.
        if error
            .downcast_ref()
            .is_some_and(|action_error| !matches!(action_error, ActionError::Grid(_)))
        {
            write_event(&mut output, &ScriptEvent::Refused { line, reason: error.to_string() })?;
        } else {
            write_event(&mut output, &ScriptEvent::Error { line, error: error.to_string() })?;
            exit = Exit::Failed;
        }
    }
}

fn read_line() -> Option<io::Result<Vec<u8>>> {
    let mut line = Vec::new();
    match io::stdin().lock().take(MAX_LINE_BYTES).read_until(b'\n', &mut line) {
        Ok(0) => None,
        Ok(length) if length as u64 == MAX_LINE_BYTES => {
            Some(Err(io::Error::other(format!("a line of {MAX_LINE_BYTES} bytes or more"))))
        }
        result => Some(result.map(|_| line)),
    }
}

/// The outer result is that of writing to `output`, and the inner one that of `command`.
fn execute_command(
    command: Command,
    worksheet: &mut Worksheet,
    stop: &Stop,
    output: &mut impl Write,
) -> io::Result<anyhow::Result<bool>> {
    let result = match command {
        Command::Act(action) => worksheet.act(&action),
        Command::Assist(assist) => worksheet.assist(assist, stop),
        Command::Hint => {
            let hint = Logic::new().with_stop(stop.clone()).hint(&worksheet.get_hint_position());
            write_event(output, &ScriptEvent::Hint(hint))?;
            Ok(false)
        }
        Command::Watch(method) => {
            MethodTrace::new(method, &worksheet.get_hint_position(), stop).try_for_each(
                |entry| write_event(output, &ScriptEvent::Move { text: entry.to_text() }),
            )?;
            Ok(false)
        }
    };
    Ok(result.map_err(Into::into))
}

fn write_event(output: &mut impl Write, event: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *output, event)?;
    writeln!(output)
}

fn parse_command(line: &str) -> anyhow::Result<Option<Command>> {
    let line = line.trim_start_matches('\u{feff}').to_lowercase();
    let tokens: Vec<&str> =
        line.split_whitespace().take_while(|token| !token.starts_with('#')).collect();
    let parse_cells = |cell: &str| cell.parse::<Cell>().map(|cell| vec![cell]);
    let parse_digit = |text: &str| {
        let digit = text.parse().ok().and_then(Digit::new);
        digit.ok_or_else(|| anyhow!("{text:?} is not a digit: write a number from 1"))
    };
    Ok(Some(Command::Act(match tokens[..] {
        [] => return Ok(None),
        ["set", cell, value] => {
            Action::Place { cells: parse_cells(cell)?, digit: parse_digit(value)? }
        }
        ["toggle", cell, value] => {
            Action::ToggleCandidate { cells: parse_cells(cell)?, digit: parse_digit(value)? }
        }
        ["clear", cell] => Action::Clear { cells: parse_cells(cell)? },
        ["undo"] => Action::Undo,
        ["redo"] => Action::Redo,
        ["restart"] => Action::Restart,
        ["keep", "automatic"] => {
            Action::SetCandidateMode { candidate_mode: CandidateMode::Automatic }
        }
        ["keep", "tidied"] => Action::SetCandidateMode { candidate_mode: CandidateMode::AutoErase },
        ["keep", "manual"] => Action::SetCandidateMode { candidate_mode: CandidateMode::Manual },
        ["hint"] => return Ok(Some(Command::Hint)),
        ["assist", name] => return Ok(Some(Command::Assist(name.parse()?))),
        ["watch", name] => return Ok(Some(Command::Watch(name.parse()?))),
        _ => bail!("{:?} is not a command: write one of {COMMAND_SYNTAX}", tokens.join(" ")),
    })))
}
