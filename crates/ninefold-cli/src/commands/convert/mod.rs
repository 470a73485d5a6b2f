mod distinct;

use ninefold::Position;
use ninefold::convert::{Conversion, ConvertError, Converter, PositionPart};
use ninefold::format::{
    Format, Options, ReadError, ReadErrorKind, Record, Style, UnrepresentableError,
};
use ninefold::generate::MAX_MINIMAL_SIZE;
use ninefold::status::Status;

use self::distinct::FingerprintSet;
use crate::exit::Exit;
use crate::options::{BatchArgs, create_format_parser, generate_and_report_seed};
use crate::pipeline::{BatchWriter, Pipeline};

const EXAMPLES: &str = "Examples:
  ninefold convert puzzles.txt --to grid
  ninefold convert puzzles.txt --distinct -o distinct.txt";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The format to write [default: lines as lines, grids as grids]
    #[arg(long, value_name = "FORMAT", value_parser = create_format_parser(), ignore_case = true)]
    to: Option<Format>,

    /// Drop the candidates, and with `givens` the placed digits too
    #[arg(long, value_name = "PART")]
    keep: Option<PositionPartArg>,

    /// Leave out each puzzle that is equivalent to an earlier one. Alone, it keeps each line as it
    /// was
    #[arg(long)]
    distinct: bool,

    /// Remove the givens that the solution does not need
    #[arg(long)]
    minimize: bool,

    /// Write the one form that all equivalent 9x9 puzzles share
    #[arg(long, conflicts_with = "shuffle")]
    canonical: bool,

    /// Write a random equivalent: digits renamed, rows and columns reordered
    #[arg(long)]
    shuffle: bool,

    /// The same seed gives the same shuffles [default: a fresh one, which is reported]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,

    #[command(flatten)]
    batch: BatchArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum PositionPartArg {
    Givens,
    Digits,
}

/// The reason why a puzzle is not written, and the resulting exit code.
type Refusal = (String, Exit);

pub fn run_command(args: &Args) -> anyhow::Result<Exit> {
    let BatchArgs { input, output, work } = &args.batch;
    let (is_text_output, keep_source) = (!output.json, args.is_filter_only());
    let read_options =
        Options { keep_placeholders: is_text_output, keep_source, ..input.to_read_options() };
    let mut pipeline = Pipeline::with_read_options(&args.batch, read_options)?;
    if (args.shuffle || args.canonical || args.distinct) && !args.minimize && args.keep.is_none() {
        pipeline.output.declare_equivalent_puzzles();
    }
    pipeline.output.begin_format(args.to.filter(|_| is_text_output))?;
    let shuffle_seed = args.shuffle.then(|| args.seed.unwrap_or_else(generate_and_report_seed));
    let conversion = Conversion { shuffle_seed, ..args.to_conversion() };
    let fingerprints = args.distinct.then(FingerprintSet::default);
    let exit = pipeline.run_workers(|| {
        let (mut converter, fingerprints) =
            (Converter::new(conversion, work.to_stop()), &fingerprints);
        move |records: &[Record], writer: &mut BatchWriter<'_>| {
            // The random stream of a shuffle depends on the index of its record.
            let puzzles = (writer.get_first_item_index()..)
                .zip(records)
                .filter_map(|(index, record)| Some((index, record.position.as_ref().ok()?)));
            let results = converter.convert_all(puzzles.clone());
            let selected = puzzles.map(|(_, position)| conversion.select_part(position));
            let is_first_flags = fingerprints
                .as_ref()
                .map(|fingerprints| fingerprints.insert_puzzles(selected, writer));
            let (mut results, mut is_first_flags) =
                (results.into_iter(), is_first_flags.into_iter().flatten());
            for record in records {
                writer.write_source_header(record);
                let style = args.get_output_style(record);
                let Some(position) = args.get_puzzle(record, style, writer) else { continue };
                let converted = results.next().expect("each readable record has a result");
                let result = match is_first_flags.next() {
                    Some(Ok(false)) => continue,
                    Some(Err(error)) => Err((error.to_string(), Exit::Unanswered)),
                    _ if keep_source => {
                        writer.write_source(record, position);
                        continue;
                    }
                    _ => converted
                        .map_err(to_refusal)
                        .and_then(|position| args.write_position(record, style, &position, writer)),
                };
                if let Err(error) = result {
                    args.write_error(record, style, error, writer);
                }
            }
        }
    })?;
    fingerprints.into_iter().for_each(FingerprintSet::print_summary);
    Ok(exit)
}

impl Args {
    /// The conversion without its shuffle, whose seed may have to be drawn.
    fn to_conversion(&self) -> Conversion {
        let keep = self.keep.map(|part| match part {
            PositionPartArg::Givens => PositionPart::Givens,
            PositionPartArg::Digits => PositionPart::Digits,
        });
        Conversion { keep, minimize: self.minimize, canonical: self.canonical, shuffle_seed: None }
    }

    /// Whether puzzles are only filtered, and none is rewritten.
    fn is_filter_only(&self) -> bool {
        self.distinct
            && !(self.to_conversion().is_reducing()
                || self.shuffle
                || self.to.is_some()
                || self.batch.output.json)
    }

    fn get_puzzle<'r>(
        &self,
        record: &'r Record,
        style: Style,
        writer: &mut BatchWriter<'_>,
    ) -> Option<&'r Position> {
        // A placeholder line passes through, so that answer k still belongs to puzzle k.
        if let Err(ReadErrorKind::NoAnswer(reason)) =
            record.position.as_ref().map_err(ReadError::get_kind)
        {
            style.format.write_comment(writer.get_buffer(), reason);
            return None;
        }
        writer.get_puzzle_or_placeholder(record, self.batch.get_text_format(style.format))
    }

    /// The style of `--to`, or else the one closest to the input's that is lossless and needs no
    /// header.
    fn get_output_style(&self, record: &Record) -> Style {
        let format = self.to.unwrap_or_else(|| match record.style.format {
            _ if self.to_conversion().is_reducing()
                || !record.position.as_ref().is_ok_and(Position::has_progress) =>
            {
                record.style.for_answer().format
            }
            Format::Csv | Format::OpenSudoku => Format::Json,
            format => format,
        });
        Style { format, ..record.style }
    }

    fn write_position(
        &self,
        record: &Record,
        style: Style,
        position: &Position,
        writer: &mut BatchWriter<'_>,
    ) -> Result<(), Refusal> {
        let (mut text, mut accepted_loss) = (Vec::new(), None);
        let buffer = if self.batch.output.json { &mut text } else { writer.get_buffer() };
        let is_loss_accepted = |loss| match loss {
            UnrepresentableError::Placed(_) => accepted_loss.replace(loss).is_none(),
            _ => false,
        };
        style
            .write_lossy(buffer, position, is_loss_accepted)
            .map_err(|loss| (format_loss_message(loss), Exit::Failed))?;
        if let Some(loss) = accepted_loss {
            writer.write_diagnostic(record, &format!("{loss}; --keep givens leaves them out"));
        }
        if self.minimize && position.get_shape().get_size() > MAX_MINIMAL_SIZE {
            writer.write_diagnostic(record, "in a grid this large, spare givens may remain");
        }
        if self.batch.output.json {
            let text = String::from_utf8_lossy(text.trim_ascii());
            writer
                .begin_json_with_status(record, Status::Converted)
                .add_field("converted", &text)
                .end_object();
        }
        Ok(())
    }

    fn write_error(
        &self,
        record: &Record,
        style: Style,
        (reason, exit): Refusal,
        writer: &mut BatchWriter<'_>,
    ) {
        if !self.batch.output.json {
            return writer.write_placeholder(record, style.format, &reason, exit);
        }
        writer.report_failure(record, &reason, exit);
        writer
            .begin_json_with_status(record, Status::Refused)
            .add_field("error", &reason)
            .end_object();
    }
}

fn to_refusal(error: ConvertError) -> Refusal {
    match error {
        ConvertError::EliminationsLost => {
            let reason =
                "--minimize and --canonical take no candidates: drop them with --keep digits";
            (reason.to_owned(), Exit::Failed)
        }
        _ => (error.to_string(), Exit::Unanswered),
    }
}

fn format_loss_message(loss: UnrepresentableError) -> String {
    match loss {
        UnrepresentableError::Candidates(_) => {
            format!("{loss}: use --to json, or drop them with --keep digits")
        }
        _ => loss.to_string(),
    }
}
