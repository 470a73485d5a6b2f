use std::io::Write;

use ninefold::logic::{CatalogueEntry, Technique};

use crate::exit::Exit;
use crate::options::OutputArgs;
use crate::pipeline::{FileType, Output};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    output: OutputArgs,
}

pub fn run_command(args: &Args) -> anyhow::Result<Exit> {
    let name_width =
        Technique::ALL.iter().map(|technique| technique.as_str().len()).max().unwrap_or(0);
    let mut text = Vec::new();
    for &technique in Technique::ALL {
        let entry @ CatalogueEntry { name, level, summary, .. } = technique.to_catalogue_entry();
        if args.output.json {
            writeln!(text, "{}", serde_json::to_string(&entry)?)?;
        } else {
            writeln!(text, "{name:name_width$}  {level:7}  {summary}")?;
        }
    }
    Output::open(args.output.output.as_deref(), FileType::Text)?.write_and_commit(&text)?;
    Ok(Exit::Answered)
}
