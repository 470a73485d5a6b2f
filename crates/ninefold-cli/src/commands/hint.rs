use std::path::PathBuf;
use std::sync::OnceLock;

use anyhow::ensure;
use ninefold::Position;
use ninefold::draw::Picture;
use ninefold::format::{Format, Record, Style};
use ninefold::logic::{Hint, Status, Step};

use super::step_args::{MAX_BATCH_SIZE, StepArgs};
use crate::exit::Exit;
use crate::options::create_format_parser;
use crate::pipeline::{BatchWriter, FileType, JsonObject, Pipeline};

const EXAMPLES: &str = "Examples:
  ninefold hint                  # then paste a grid, with or without candidates
  ninefold hint 1.4..2..2......1 --svg step.svg
  ninefold hint 1.4..2..2......1 --all --technique naked-single";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// List and count every instance of the chosen techniques [default: of the simplest that applies]
    #[arg(long)]
    all: bool,

    /// Print the position after the steps instead, with nothing further pruned
    #[arg(long)]
    apply: bool,

    /// The format of that position [default: the input's if it has candidates, or else pencil; json above 9x9]
    #[arg(long, value_name = "FORMAT", value_parser = create_format_parser(), ignore_case = true, requires = "apply", conflicts_with = "json")]
    to: Option<Format>,

    /// Draw the first step in FILE
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,

    #[command(flatten)]
    step_args: StepArgs,
}

pub fn run_command(args: &Args) -> anyhow::Result<Exit> {
    let mut pipeline = Pipeline::open(&args.step_args.batch)?;
    ensure!(
        args.svg.is_none() || pipeline.source.has_single_record(),
        "--svg draws one puzzle: give exactly one"
    );
    let open_svg =
        |path| args.step_args.open_picture_output(&mut pipeline.output, path, FileType::Svg);
    let svg_output = args.svg.as_deref().map(open_svg).transpose()?;
    pipeline.output.begin_format(args.to)?;
    let (draws_picture, svg) = (pipeline.should_draw_picture(), &OnceLock::new());
    let exit = pipeline.run_workers_with_batch_size(MAX_BATCH_SIZE, || {
        let mut explainer = args.step_args.create_explainer();
        move |records: &[Record], writer: &mut BatchWriter<'_>| {
            for record in records {
                let format = args.to.unwrap_or(if args.all || args.apply {
                    Format::Grid
                } else {
                    Format::Line
                });
                let Some(puzzle) = args.step_args.get_puzzle(record, format, writer) else {
                    continue;
                };
                let (start, hint) = explainer.find_hint(puzzle, args.all);
                let result = HintResult { args, record, position: &start, hint };
                result.write_hint(draws_picture, writer);
                if args.svg.is_some() {
                    svg.get_or_init(|| result.to_svg());
                }
            }
        }
    })?;
    if let Some((svg_output, svg)) = svg_output.zip(svg.get()) {
        svg_output.write_and_commit(svg.as_bytes())?;
    }
    Ok(exit)
}

struct HintResult<'a> {
    args: &'a Args,
    record: &'a Record,
    position: &'a Position,
    hint: Hint,
}

impl HintResult<'_> {
    fn write_hint(&self, draws_picture: bool, writer: &mut BatchWriter<'_>) {
        let Self { args, record, hint, .. } = self;
        let has_answer = hint.status == Status::Solved || !hint.steps.is_empty();
        if !has_answer || matches!(hint.status, Status::None | Status::Timeout) {
            writer.raise_exit_code(Exit::Unanswered);
        }
        let next_position =
            args.apply.then(|| Step::apply_all(&hint.steps, self.position).ok()).flatten();
        if args.step_args.batch.output.json {
            self.hint
                .get_warning()
                .iter()
                .for_each(|warning| writer.write_diagnostic(record, warning));
            self.write_json(next_position.as_ref(), writer);
        } else if let Some(next_position) = next_position {
            self.to_text().lines().for_each(|line| writer.write_diagnostic(record, line));
            self.write_position(&next_position, writer);
        } else {
            if draws_picture {
                writer.write_line(Picture::from_hint(self.position, &self.hint).to_ansi());
            }
            self.write_text(writer);
        }
        if hint.status == Status::Timeout {
            writer.report_default_budget(record, &args.step_args.batch.work);
        }
    }

    /// The hint, and for `--all` the number of steps.
    fn to_text(&self) -> String {
        match self.hint.steps.len() {
            _ if !self.args.all => self.hint.to_string(),
            0 if self.hint.get_warning().is_none() => "0 steps".to_owned(),
            1 => format!("{}\n1 step", self.hint),
            count => format!("{}\n{count} steps", self.hint),
        }
    }

    /// One line for a hint, and for `--all` a block that ends in an empty line.
    fn write_text(&self, writer: &mut BatchWriter<'_>) {
        match self.hint.steps.first() {
            _ if self.args.all => writer.write_line(format_args!("{}\n", self.to_text())),
            Some(step) => {
                self.hint
                    .get_warning()
                    .iter()
                    .for_each(|warning| writer.write_diagnostic(self.record, warning));
                writer.write_line(step.headed());
            }
            None => writer.write_line(format_args!("# {}", self.hint)),
        }
    }

    fn write_position(&self, next_position: &Position, writer: &mut BatchWriter<'_>) {
        let input_style = self.record.style;
        let has_candidates =
            self.record.position.as_ref().is_ok_and(|position| position.get_candidates().is_some());
        let keeps_format = has_candidates
            && input_style.format != Format::Pencil
            && input_style.to_text(next_position).is_ok();
        // Above 9x9, pencil marks cannot show that a digit was placed.
        let default_format =
            if next_position.get_shape().get_size() <= 9 { Format::Pencil } else { Format::Json };
        let format =
            self.args.to.unwrap_or(if keeps_format { input_style.format } else { default_format });
        if let Err(loss) =
            (Style { format, ..input_style }).write(writer.get_buffer(), next_position)
        {
            writer.write_placeholder(self.record, format, &loss.to_string(), Exit::Failed);
        }
    }

    fn write_json(&self, next_position: Option<&Position>, writer: &mut BatchWriter<'_>) {
        let object = writer.begin_json(self.record).add_fields(&self.hint);
        let object = object.add_field("count", &self.hint.steps.len());
        next_position.into_iter().fold(object, JsonObject::add_position_fields).end_object();
    }

    fn to_svg(&self) -> String {
        let caption = self.hint.to_string().lines().take(1).collect::<String>();
        Picture::from_hint(self.position, &self.hint).with_caption(caption).to_svg()
    }
}
