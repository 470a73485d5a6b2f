//! The jobs that the page sends to its worker. Chromium and a native build of the same `Engine`
//! both run them, from request text to reply text.

use anyhow::{Result, anyhow, bail};
use ninefold_wasm::Engine;
use serde_json::{Value, json};

use crate::TableRow;

/// The largest grid size that the page displays.
const MAX_GRID_SIZE: usize = 16;

/// A `WorkerRequest` of `web/src/engine/protocol.ts`: a method of `Engine`, and its arguments.
pub type PageJob = (&'static str, Value);

/// Returns the jobs for the first `puzzle_count` puzzles of `row`, or none if the page lacks its
/// feature or size.
pub fn create_page_jobs(row: &TableRow, puzzle_count: usize) -> Vec<PageJob> {
    let (size, level) = (row.inputs.request.shape.get_size(), row.inputs.request.level);
    let create_jobs = |(seed, puzzle): (usize, &String)| match row.feature.command {
        _ if size > MAX_GRID_SIZE => vec![],
        "solve" => vec![("runAssist", json!([puzzle, "fast"]))],
        "check" => vec![("checkPuzzle", json!([puzzle]))],
        "hint" => vec![("listSteps", json!([puzzle, "next"]))],
        "explain" => vec![("listSteps", json!([puzzle, "path"]))],
        "rate" => vec![("ratePuzzle", json!([puzzle])), ("findLevel", json!([puzzle]))],
        "generate" => vec![("generatePuzzle", json!([seed, size, level]))],
        "convert --to json" => vec![("readPuzzles", json!([puzzle]))],
        _ => vec![],
    };
    row.inputs.lines[..puzzle_count].iter().enumerate().flat_map(create_jobs).collect()
}

/// Runs a job natively, and returns its reply.
pub fn run_page_job(engine: &mut Engine, (method, arguments): &PageJob) -> Result<String> {
    let get_text = |index: usize| arguments[index].as_str().unwrap_or_default();
    let get_integer = |index: usize| arguments[index].as_u64().unwrap_or_default();
    let reply = match *method {
        "runAssist" => engine.run_assist(get_text(0), get_text(1)),
        "checkPuzzle" => engine.check_puzzle(get_text(0)),
        "listSteps" => engine.list_steps(get_text(0), get_text(1)),
        "ratePuzzle" => engine.rate_puzzle(get_text(0)),
        "findLevel" => engine.find_level(get_text(0)),
        "generatePuzzle" => {
            let level = arguments[2].as_str().map(str::to_owned);
            engine.generate_puzzle(get_integer(0) as u32, get_integer(1) as usize, level, None)
        }
        "readPuzzles" => engine.read_puzzles(get_text(0)),
        _ => bail!("{method} is not a method of Engine"),
    };
    reply.map_err(|_| anyhow!("{method} failed on {arguments}"))
}
