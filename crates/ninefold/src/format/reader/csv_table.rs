//! Data sets in CSV: recognises the header, and splits each row into named fields.

use std::io;

use csv_core::ReaderBuilder;
use itertools::Itertools;
use smallvec::SmallVec;

use super::fast_path::Layout;
use super::input::Input;
use crate::format::codec::line;
use crate::format::codec::rows::row::{LineKind, Row};
use crate::format::document::field_role::FieldRole;
use crate::format::document::interpreter::Interpreter;
use crate::format::document::value::{Data, Value};
use crate::format::model::ascii::{self, DELIMITER, DIGIT, LETTER, SPACE};
use crate::format::model::classic::CELL_COUNT;
use crate::format::model::error::{ReadError, ReadErrorKind};
use crate::format::model::kind::Format;
use crate::format::model::limits::MAX_RECORD;
use crate::format::model::options::{Context, Purpose};
use crate::format::model::record::Record;
use crate::format::model::symbols;

const DELIMITERS: &[u8] = b"|\t;,";

/// The line between two sheets of a workbook. It ends any table, and as prose any grid.
pub const SHEET_SEPARATOR: &[u8] = b"\x0cNext sheet";

pub struct CsvTable {
    splitter: FieldSplitter,
    columns: Vec<(FieldRole, Vec<u8>)>,
    /// The column in which the first readable row had its puzzle.
    puzzle_column: Option<usize>,
    /// Each cell has a column.
    has_cell_columns: bool,
    /// The header is certainly one, and not a title such as `Sudoku; week 12`.
    is_confirmed: bool,
    /// The text of the header, until a record takes it.
    header: Option<String>,
}

/// What a line below a header turned out to be.
pub enum RowOutcome {
    /// A row, which was consumed.
    Read(Vec<Record>),
    /// Not a row, though more may follow.
    Other,
    /// The table has ended, or its header was a title.
    End,
}

impl CsvTable {
    /// The table whose header is the line `source` (`text` in ASCII), if that names a puzzle or a
    /// solution. `has_cell_columns` is [`has_cell_names`] of `text`.
    pub fn from_header(
        text: &[u8],
        source: &[u8],
        has_cell_columns: bool,
        context: Context,
        answer_column: Option<&str>,
    ) -> Option<Self> {
        let is_answers = context.purpose == Purpose::Answers;
        let get_role = |name: &[u8]| {
            let is_name = name.len() < 64
                && name
                    .iter()
                    .all(|&byte| ascii::has_class(byte, LETTER | DIGIT) || b"_- ".contains(&byte));
            match FieldRole::from_name(name) {
                _ if answer_column.is_some_and(|column| column.as_bytes() == name) => {
                    FieldRole::Response(0)
                }
                role if role.is_grid_name() && !is_name => FieldRole::Unknown,
                role => role,
            }
        };
        let is_essential = |role| {
            matches!(role, FieldRole::Puzzle(_) | FieldRole::Key(_))
                || is_answers && role.is_grid_name()
        };
        let mut names = text
            .split(|byte| DELIMITERS.contains(byte))
            .map(|name| ascii::trim_classes(name, SPACE));
        let may_be_essential = |name: &&[u8]| {
            answer_column.is_some() || name.len() < 32 && !name.iter().any(u8::is_ascii_digit)
        };
        (has_cell_columns
            || names.any(|name| may_be_essential(&name) && is_essential(get_role(name))))
        .then_some(())?;

        let count_of = |delimiter: u8| ascii::count_matching_bytes(text, |byte| byte == delimiter);
        let mut splitter = FieldSplitter {
            delimiter: *DELIMITERS.iter().max_by_key(|&&delimiter| count_of(delimiter))?,
            ..FieldSplitter::default()
        };
        splitter.split_row(text);
        let columns: Vec<_> = splitter
            .iter_fields()
            .map(|name| ascii::trim_classes(name, SPACE))
            .map(|name| (get_role(name), name.to_vec()))
            .collect();
        let is_key = |role| matches!(role, FieldRole::Key(_) | FieldRole::Response(_));
        let is_identifier = |(role, name): &&(FieldRole, Vec<u8>)| {
            ascii::collect_classes(name) & LETTER != 0
                && (*role != FieldRole::Unknown || !name.contains(&b' '))
        };
        let is_code = text.iter().any(|byte| b"=({<".contains(byte));
        let is_confirmed = has_cell_columns
            || !is_code
                && columns.iter().any(|&(role, _)| is_key(role))
                && columns.iter().filter(is_identifier).count() > 1;
        (is_answers || !columns.iter().all(|&(role, _)| is_key(role))).then_some(())?;
        let header = Some(String::from_utf8_lossy(source).into_owned());
        Some(Self {
            splitter,
            columns,
            puzzle_column: None,
            has_cell_columns,
            is_confirmed,
            header,
        })
    }

    /// The position of the puzzle in each row, once it is known and no other column affects it.
    #[inline]
    pub fn get_fast_layout(&self) -> Option<Layout> {
        let is_inert = |&(role, _): &(FieldRole, _)| !role.is_annotation();
        let column = self.puzzle_column.filter(|_| self.columns.iter().all(is_inert))?;
        Some(Layout::Table {
            delimiter: self.splitter.delimiter,
            column,
            is_single_column: self.columns.len() == 1,
        })
    }

    /// Reads the row that starts with the next line of `input`, which has `line_length`.
    pub fn read_row(
        &mut self,
        input: &mut Input,
        line_length: usize,
        interpreter: &mut Interpreter,
        context: Context,
    ) -> io::Result<RowOutcome> {
        let (number, line) = (input.line, &input.get_buffered()[..line_length]);
        let is_single_column = self.columns.len() == 1;
        let is_null =
            is_single_column && (line == b"\"\"" || line == b"N/A" || symbols::is_null_word(line));
        let is_markdown_rule =
            line.contains(&b'|') && line.iter().all(|byte| b"|:- ".contains(byte));
        let is_comment = ascii::is_comment(line);
        if !is_null && ascii::trim_start(line, SPACE | DELIMITER).is_empty() || is_markdown_rule {
            if !self.is_confirmed || is_single_column {
                return Ok(RowOutcome::Other);
            }
            input.consume_line(line_length);
            return Ok(RowOutcome::Read(Vec::new()));
        } else if is_comment
            && (self.puzzle_column == Some(0) || !line.contains(&self.splitter.delimiter))
        {
            return Ok(RowOutcome::Other);
        }
        let Some(length) = find_row_length(input, line_length, self.splitter.delimiter)? else {
            if !self.is_confirmed {
                return Ok(RowOutcome::End);
            }
            input.consume_line(line_length);
            let error = Err(ReadError::new_malformed("row", "a quoted field is never closed"));
            return Ok(RowOutcome::Read(vec![Record::new(number, Format::Csv.into(), error)]));
        };

        let row = &input.get_buffered()[..length];
        self.splitter.split_row(row);
        let field_count = self.splitter.iter_fields().filter(|field| !field.is_empty()).count();
        if is_single_column && field_count > 1 {
            return Ok(if self.is_confirmed { RowOutcome::Other } else { RowOutcome::End });
        }
        let (mut records, column) = self.interpret_fields(number, interpreter, context);
        let is_readable = |record: &Record| match &record.position {
            Ok(_) => true,
            Err(error) => match error.get_kind() {
                ReadErrorKind::Variant(_) => true,
                ReadErrorKind::AmbiguousAnswerColumn(..) => line::find_puzzle_field(row).is_some(),
                _ => false,
            },
        };
        if records.iter().any(is_readable) {
            (self.is_confirmed, self.puzzle_column) = (true, self.puzzle_column.or(column));
        } else {
            // Files may be concatenated, so another header or another format may follow a table.
            let is_prose =
                || Row::from_text(ascii::to_ascii(row, &mut Vec::new()), 0).kind == LineKind::Prose;
            let is_header = || {
                is_prose()
                    && row.len() < 1024
                    && self
                        .splitter
                        .iter_fields()
                        .filter(|name| FieldRole::from_name(name).is_grid_name())
                        .count()
                        > usize::from(context.purpose == Purpose::Answers)
                    && !records.iter().any(Record::is_puzzle_like)
            };
            let is_row = match self.splitter.ends.len() {
                _ if is_comment => false,
                1 => {
                    is_single_column
                        && (is_null
                            || row.starts_with(b"\"") && row.len() > 36
                            || records.iter().any(Record::is_puzzle_like) && self.is_confirmed)
                }
                _ => self.is_confirmed && !is_header(),
            };
            if !is_row {
                let may_continue = is_comment
                    || self.is_confirmed
                        && (is_single_column || self.splitter.ends.len() == 1 && is_prose());
                return Ok(if may_continue { RowOutcome::Other } else { RowOutcome::End });
            }
        }
        if records.is_empty() {
            records.push(Record::from_error(number, ReadErrorKind::NoPuzzle("its field is empty")));
        }
        for record in &mut records {
            record.style.format = Format::Csv;
        }
        if context.options.keep_source {
            records[0].set_source(row);
            self.header.take().into_iter().for_each(|header| records[0].set_header(header));
        }
        input.consume_bytes(length);
        input.consume_line(0);
        Ok(RowOutcome::Read(records))
    }

    /// The records of the row that was last split, and the column of its puzzle.
    fn interpret_fields(
        &self,
        line: u64,
        interpreter: &mut Interpreter,
        context: Context,
    ) -> (Vec<Record>, Option<usize>) {
        let texts = self.splitter.iter_fields().chain(std::iter::repeat(&[][..]));
        // Spaces around a field are padding, unless they are the blanks of a 9x9.
        let trim = |text| if <[u8]>::len(text) == 81 { text } else { <[u8]>::trim_ascii(text) };
        let to_value = |((_, key), text)| Value {
            key: Vec::as_slice(key),
            line,
            data: Data::Text(trim(text)),
        };
        let values: SmallVec<Value, 8> =
            self.columns.iter().map(|(role, key)| (role, key)).zip(texts).map(to_value).collect();
        let mut records = Vec::new();
        if self.has_cell_columns {
            let row = Value { key: b"", line, data: Data::Object(values.into_vec()) };
            interpreter.read_value(&row, context, &mut records);
            return (records, None);
        }
        let fields = self.columns.iter().zip(&values).enumerate().filter_map(
            |(index, (&(role, _), value))| match self.puzzle_column {
                Some(column) if index == column => Some((FieldRole::Puzzle(1), value)),
                Some(_) if matches!(role, FieldRole::Puzzle(_)) || role >= FieldRole::Metadata => {
                    None
                }
                _ => Some((role, value)),
            },
        );
        let column =
            interpreter.read_row(&fields.collect::<SmallVec<_, 8>>(), line, context, &mut records);
        (records, column)
    }
}

/// Whether the line `text` has a name for each cell, such as `c0` or `r1c1`, among other names.
/// A header of numbers alone is left to the reader of sheets, which is faster.
pub fn has_cell_names(text: &[u8]) -> bool {
    let names = ascii::split_words(text, SPACE | DELIMITER);
    let numbered =
        names.filter(|name| name.len() < 16 && name.last().is_some_and(u8::is_ascii_digit));
    text.len() > 2 * CELL_COUNT
        && ascii::collect_classes(text) & (LETTER | DELIMITER) == LETTER | DELIMITER
        && numbered.clone().all_unique()
        && numbered.count() >= CELL_COUNT
}

/// The length of the row that starts the buffer: `line_length`, unless a quoted field has line
/// breaks. `None` if such a field is not properly closed, so that it cannot hide the rows below it.
fn find_row_length(
    input: &mut Input,
    line_length: usize,
    delimiter: u8,
) -> io::Result<Option<usize>> {
    let (mut index, mut is_quoted) = (0, false);
    loop {
        let text = input.get_buffered();
        let found = match is_quoted {
            true => memchr::memchr(b'"', &text[index..]),
            false => memchr::memchr3(b'"', b'\n', b'\r', &text[index..]),
        };
        // The byte after a quote tells a closing quote from an escaped one.
        let found = found.map(|offset| index + offset);
        if found.is_none_or(|found| text[found] == b'"' && found + 1 == text.len()) {
            if text.len() > MAX_RECORD {
                return Ok(None);
            }
            index = found.unwrap_or(text.len());
            if input.fill_buffer()? {
                continue;
            }
            return Ok((!is_quoted || found.is_some()).then_some(input.get_buffered().len()));
        }
        index = found.unwrap_or_default() + 1;
        match (is_quoted, text[index - 1], text.get(index)) {
            (false, b'"', _) => is_quoted = index == 1 || text[index - 2] == delimiter,
            (false, ..) => return Ok(Some(index - 1)),
            (true, _, Some(b'"')) => index += 1,
            (true, _, Some(&next))
                if index > line_length && !matches!(next, b'\n' | b'\r') && next != delimiter =>
            {
                return Ok(None);
            }
            (true, ..) => is_quoted = false,
        }
    }
}

/// The fields of one row, unquoted and concatenated.
#[derive(Default)]
struct FieldSplitter {
    delimiter: u8,
    /// Built on first use, which takes as long as reading a hundred rows.
    csv: Option<Box<csv_core::Reader>>,
    text: Vec<u8>,
    ends: Vec<usize>,
}

impl FieldSplitter {
    fn split_row(&mut self, row: &[u8]) {
        if memchr::memchr2(self.delimiter, b'"', row).is_none() {
            (self.text, self.ends) = (row.to_vec(), vec![row.len()]);
            return;
        }
        let csv = self.csv.get_or_insert_with(|| {
            Box::new(ReaderBuilder::new().delimiter(self.delimiter).build())
        });
        csv.reset();
        self.text.resize(row.len() + 1, 0);
        self.ends.resize(ascii::count_matching_bytes(row, |byte| byte == self.delimiter) + 2, 0);
        let (_, _, text_length, field_count) = csv.read_record(row, &mut self.text, &mut self.ends);
        let (.., last_count) =
            csv.read_record(b"", &mut self.text[text_length..], &mut self.ends[field_count..]);
        self.ends.truncate(field_count + last_count);
    }

    fn iter_fields(&self) -> impl Iterator<Item = &[u8]> {
        let starts = [0].into_iter().chain(self.ends.iter().copied());
        starts.zip(&self.ends).map(|(start, &end)| &self.text[start..end])
    }
}
