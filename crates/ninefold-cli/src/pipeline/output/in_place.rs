//! The data-loss check that runs before an output file replaces one of the inputs.
//!
//! It compares the two complete files, so it holds for every command and format. The replacement
//! is lossless if either of these is true:
//!
//! 1. The output contains every line of the input.
//! 2. The input contains nothing but puzzles, and the output contains each of them.
//!
//! Both tests are streaming subsequence matches, and refuse whatever they cannot verify.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use encoding_rs_io::DecodeReaderBytes;
use flate2::bufread::MultiGzDecoder;
use itertools::Itertools;
use ninefold::Position;
use ninefold::format::{Format, Options, Reader, Record, to_line};

use super::content_cursor::ContentCursor;
use crate::exit::Exit;

const GZIP_MAGIC: [u8; 2] = [0x1f, 0x8b];

/// How to compare an input with the output that replaces it.
#[derive(Clone, Copy)]
pub struct InPlaceCheck {
    /// The options with which the command read the input.
    pub read_options: Options,
    /// Whether the command guarantees that, unless a record fails, the output has an equivalent of
    /// each puzzle. That does not cover placed digits, so those must still be found in the output.
    pub has_equivalents: bool,
}

/// The first thing found that the replacement would delete.
#[derive(Debug, thiserror::Error)]
pub enum DataLoss {
    #[error("the text on line {0} that is not a puzzle, such as a name, column or comment")]
    Text(u64),
    #[error("the unreadable record on line {0}")]
    UnreadableRecord(u64),
    #[error("the puzzle on line {0}")]
    Puzzle(u64),
    #[error("the records that are reported above")]
    FailedRecords,
}

impl InPlaceCheck {
    /// Finds content of the file `input` that the file `output` lacks. `exit` is the worst result
    /// of any record.
    pub fn find_data_loss(
        self,
        input: &Path,
        output: &Path,
        exit: Exit,
    ) -> io::Result<Option<DataLoss>> {
        if contains_all_lines(output, input)? {
            return Ok(None);
        }
        if self.has_equivalents && exit != Exit::Answered {
            return Ok(Some(DataLoss::FailedRecords));
        }
        let input_options = Options {
            format: self.read_options.format,
            shape: self.read_options.shape,
            ..Options::default()
        };
        let input_records = read_records(input, input_options)?;
        let output_records = read_records(output, Options { format: None, ..input_options })?;
        // After a read error, the remaining puzzles count as missing.
        let mut output_puzzles = output_records.flatten().flat_map(|record| record.position);

        read_lines(input)?.process_results(|lines| {
            let mut cursor = ContentCursor::new(lines);
            Format::ALL.iter().for_each(|format| _ = cursor.consume_text(format.get_header()));
            for record in input_records {
                let record = record?;
                let Ok(puzzle) = &record.position else {
                    return Ok(Some(DataLoss::UnreadableRecord(record.line)));
                };
                if !consume_puzzle(&mut cursor, &record, puzzle) {
                    let line_number = cursor.peek_line_number().unwrap_or(record.line);
                    return Ok(Some(DataLoss::Text(line_number)));
                }
                let is_preserved = self.has_equivalents && puzzle.digits() == puzzle.givens()
                    || output_puzzles.any(|written| preserves_position(&written, puzzle));
                if !is_preserved {
                    return Ok(Some(DataLoss::Puzzle(record.line)));
                }
            }
            Format::ALL.iter().for_each(|format| _ = cursor.consume_text(format.get_footer()));
            Ok(cursor.peek_line_number().map(DataLoss::Text))
        })?
    }
}

/// Whether the non-empty lines of `input` are a subsequence of the lines of `output`.
fn contains_all_lines(output: &Path, input: &Path) -> io::Result<bool> {
    let mut output_lines = read_lines(output)?.map_while(Result::ok);
    read_lines(input)?.process_results(|input_lines| {
        input_lines
            .filter(|line| !line.trim_ascii().is_empty())
            .all(|line| output_lines.any(|other| other.trim_ascii_end() == line.trim_ascii_end()))
    })
}

/// Advances `cursor` past `puzzle`, written in the style of `record` or else as its cells alone.
fn consume_puzzle(
    cursor: &mut ContentCursor<impl Iterator<Item = Vec<u8>>>,
    record: &Record,
    puzzle: &Position,
) -> bool {
    let mut text = Vec::new();
    record.style.write_lossy(&mut text, puzzle, |_| true).is_ok()
        && cursor.consume_text(&String::from_utf8_lossy(&text))
        || cursor.consume_text(&to_line(puzzle.digits(), record.style.symbols))
}

/// Whether `written` has the givens of `original`, and all its placed digits and eliminations.
fn preserves_position(written: &Position, original: &Position) -> bool {
    let preserves_eliminations = || {
        let (written, original) = (written.to_pencil(), original.to_pencil());
        std::iter::zip(written.as_candidates(), original.as_candidates())
            .all(|(written, &original)| written.is_subset(original))
    };
    written.givens() == original.givens()
        && std::iter::zip(written.digits().as_values(), original.digits().as_values())
            .all(|(written, original)| *original == 0 || written == original)
        && (!original.has_eliminations() || preserves_eliminations())
}

fn read_records(
    path: &Path,
    options: Options,
) -> io::Result<impl Iterator<Item = io::Result<Record>> + use<>> {
    let (mut reader, mut batch) = (Reader::new(File::open(path)?, options), Vec::new());
    Ok(std::iter::from_fn(move || {
        reader.read_batch(&mut batch, 1).map(|_| batch.pop()).transpose()
    }))
}

/// Reads the lines of `path`, decompressed, and decoded if it has a byte order mark.
fn read_lines(path: &Path) -> io::Result<impl Iterator<Item = io::Result<Vec<u8>>> + use<>> {
    let mut file = BufReader::new(File::open(path)?);
    let bytes: Box<dyn Read> = if file.fill_buf()?.starts_with(&GZIP_MAGIC) {
        Box::new(MultiGzDecoder::new(file))
    } else {
        Box::new(file)
    };
    Ok(BufReader::new(DecodeReaderBytes::new(bytes)).split(b'\n'))
}
