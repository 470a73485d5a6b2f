//! The `ninefold` command.

mod commands;
mod exit;
mod options;
mod pipeline;

use std::process::ExitCode;

use anyhow::Context;
use clap::Parser;
use ninefold::search::InstructionSet;

use crate::commands::Cli;
use crate::exit::Exit;

fn main() -> ExitCode {
    ExitCode::from(run_cli().unwrap_or_else(|error| Exit::report_error(&error)) as u8)
}

fn run_cli() -> anyhow::Result<Exit> {
    let cli = Cli::parse();
    InstructionSet::from_environment().context("NINEFOLD_SIMD")?;
    // With a handler, a write past `ulimit -f` returns an error instead of killing the process.
    #[cfg(unix)]
    signal_hook::flag::register(signal_hook::consts::SIGXFSZ, std::sync::Arc::default())?;
    // Freeing a large block raises glibc's trim threshold, so the heap is not released after each grid.
    drop(std::hint::black_box(Vec::<u8>::with_capacity(4 << 20)));
    cli.run_command()
}
