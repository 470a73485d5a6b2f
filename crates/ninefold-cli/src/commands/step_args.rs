//! The options that `hint` and `explain` share.

use std::path::{Path, absolute};

use itertools::Itertools;
use ninefold::explain::{Explainer, StepOptions};
use ninefold::format::{Format, Record};
use ninefold::logic::{Level, Technique};
use ninefold::{Digit, Position};

use crate::options::{BatchArgs, create_level_parser};
use crate::pipeline::{BatchWriter, FileType, Output, is_input_file};

/// A puzzle that needs forcing chains takes thousands of times as long as its neighbours.
pub const MAX_BATCH_SIZE: usize = 32;

#[derive(clap::Args)]
pub struct StepArgs {
    /// Use only the techniques up to this level
    #[arg(long, value_parser = create_level_parser(), ignore_case = true)]
    level: Option<Level>,

    /// Use only these techniques, or with --level these as well. `ninefold techniques` lists them
    #[arg(long = "technique", value_name = "NAME,...", value_delimiter = ',')]
    techniques: Vec<Technique>,

    /// Start with every candidate in each blank, and prune them step by step
    #[arg(long)]
    unpruned: bool,

    #[command(flatten)]
    pub batch: BatchArgs,
}

impl StepArgs {
    /// Opens `picture_path`, which is written even if the reader of `output` closes its pipe.
    pub fn open_picture_output(
        &self,
        output: &mut Output,
        picture_path: &Path,
        file_type: FileType,
    ) -> anyhow::Result<Output> {
        let is_output = |output: &Path| {
            absolute(output).ok() == absolute(picture_path).ok()
                || is_input_file(picture_path, &[output])
        };
        anyhow::ensure!(
            !self.batch.output.output.as_deref().is_some_and(is_output)
                && !is_input_file(picture_path, &self.batch.input.inputs),
            "{} is an input or the output: give the picture another name",
            picture_path.display()
        );
        output.ignore_broken_pipe();
        Output::open(Some(picture_path), file_type)
    }

    pub fn create_explainer(&self) -> Explainer {
        let techniques = Technique::from_selection(self.level, self.techniques.iter().copied());
        let options = StepOptions { techniques, is_unpruned: self.unpruned };
        Explainer::new(options, self.batch.work.to_stop())
    }

    /// Returns the puzzle of `record`, and reports the numbers of any non-numeric symbols. If it is
    /// unreadable, writes a placeholder in `format`.
    pub fn get_puzzle<'r>(
        &self,
        record: &'r Record,
        format: Format,
        writer: &mut BatchWriter<'_>,
    ) -> Option<&'r Position> {
        let position =
            writer.get_puzzle_or_placeholder(record, self.batch.get_text_format(format))?;
        let shape = position.get_shape();
        let format_symbol = |digit: Digit| record.style.symbols.format_digit(shape, digit);
        let non_numeric_digits =
            shape.get_digits().iter().filter(|&digit| format_symbol(digit) != digit.to_string());
        if shape.get_size() > 9
            && !self.batch.output.json
            && non_numeric_digits.clone().next().is_some()
        {
            let legend = non_numeric_digits
                .map(|digit| format!("{} is {digit}", format_symbol(digit)))
                .join(", ");
            writer.write_diagnostic(record, &format!("steps name digits by number: {legend}"));
        }
        Some(position)
    }
}
