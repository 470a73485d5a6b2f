//! End-to-end tests of the `ninefold` binary.

mod check;
mod convert;
#[path = "../../../ninefold/tests/common/corpus.rs"]
mod corpus;
#[cfg(unix)]
mod docs;
mod generate;
#[cfg(unix)]
mod in_place;
mod logic;
mod pipes;
mod play;
mod print;
mod rate;
mod solve;
#[cfg(unix)]
mod system_errors;
#[cfg(unix)]
mod test_directory;

use std::process::Output;

use corpus::{get_corpus_path, read_corpus};
#[cfg(unix)]
use test_directory::TestDirectory;

/// Twenty 9x9 puzzles with unique solutions, one per line.
const SAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../samples/puzzles.txt");

/// The exit code and the output of one process.
struct RunResult {
    exit_code: i32,
    stdout: String,
    stderr: String,
}

impl From<Output> for RunResult {
    fn from(output: Output) -> Self {
        let decode_text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        let exit_code = output.status.code().expect("the process was terminated by a signal");
        Self { exit_code, stdout: decode_text(&output.stdout), stderr: decode_text(&output.stderr) }
    }
}

impl RunResult {
    /// The output as JSON Lines.
    fn parse_json_lines(&self) -> Vec<serde_json::Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

/// Runs `ninefold` with `input` on its standard input.
fn run_ninefold(arguments: &[&str], input: impl Into<Vec<u8>>) -> RunResult {
    let mut command = assert_cmd::Command::new(env!("CARGO_BIN_EXE_ninefold"));
    command.args(arguments).write_stdin(input).output().unwrap().into()
}
