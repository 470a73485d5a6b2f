use clap_complete::Shell;

use crate::exit::Exit;
use crate::pipeline::{FileType, Output};

#[derive(clap::Args)]
pub struct Args {
    /// The shell
    shell: Shell,
}

pub fn run_command(args: &Args, mut command: clap::Command) -> anyhow::Result<Exit> {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut command, "ninefold", &mut script);
    Output::open(None, FileType::Text)?.write_and_commit(&script)?;
    Ok(Exit::Answered)
}
