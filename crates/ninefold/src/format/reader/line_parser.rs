//! Classifies each line, and passes it to the codec for lines of that kind.

use std::io;

use super::csv_table::{CsvTable, RowOutcome, SHEET_SEPARATOR, has_cell_names};
use super::fast_path::Layout;
use super::input::Input;
use super::markup;
use super::record_queue::RecordQueue;
use crate::format::codec::rows::accumulator::RowAccumulator;
use crate::format::codec::rows::row::{LineKind, Row};
use crate::format::codec::variant;
use crate::format::document::interpreter::Interpreter;
use crate::format::model::ascii::{self, DELIMITER, DIGIT, SPACE};
use crate::format::model::classic::CELL_COUNT;
use crate::format::model::error::{ReadError, ReadErrorKind};
use crate::format::model::kind::Format;
use crate::format::model::options::{Context, Purpose};
use crate::format::model::record::Record;
use crate::format::model::symbols::GROUP;
use crate::status::Status;

/// The words that announce the solution of the puzzle above them.
const SOLUTION_LABELS: [&str; 6] = ["solution", "solved", "answer", "expected", "output", "result"];

/// Lines that are skipped because they belong to an earlier record.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum SkippedSection {
    #[default]
    None,
    /// A section of a SadMan file other than `[Puzzle]`. Their layout is not published.
    SadMan {
        has_lines: bool,
    },
    Dimacs,
    Utf16,
}

/// `directives` and `one_line_puzzles` hold the methods for those kinds of line.
pub struct LineParser {
    pub queue: RecordQueue,
    pub interpreter: Interpreter,
    pub(super) rows: RowAccumulator,
    table: Option<CsvTable>,
    pub(super) section: SkippedSection,
    /// The last line was a JSON record.
    pub is_after_json_line: bool,
    /// The first puzzle had a solution in its line.
    pub(super) has_solution_column: bool,
    pub has_text: bool,
    ascii_buffer: Vec<u8>,
}

impl LineParser {
    pub fn new(context: Context, interpreter: Interpreter) -> Self {
        Self {
            queue: RecordQueue::new(context),
            interpreter,
            rows: RowAccumulator::new(context.options),
            table: None,
            section: SkippedSection::None,
            is_after_json_line: false,
            has_solution_column: false,
            has_text: false,
            ascii_buffer: Vec::new(),
        }
    }

    /// The context for the next record, with the shape of any tag above it.
    #[inline]
    pub fn get_context(&self) -> Context {
        Context { options: self.rows.options, ..self.queue.context }
    }

    /// The layout of the next lines, if a plain puzzle among them needs no more than conversion.
    #[inline]
    pub fn get_fast_layout(&self) -> Option<Layout> {
        let options = self.queue.context.options;
        let other_size = self.queue.last_line_size.filter(|&size| size != 9 && size <= 16);
        let (format, layout) = match &self.table {
            Some(table) => (Format::Csv, table.get_fast_layout()?),
            None if self.is_after_json_line => (Format::Json, Layout::JsonLines),
            None if let Some(size) = other_size => {
                (Format::Line, Layout::OtherSize(size * size, options))
            }
            None => (Format::Line, Layout::Lines),
        };
        let cell_count = if let Layout::OtherSize(count, _) = layout { count } else { CELL_COUNT };
        let is_plain = self.rows.is_after_like_line(format, cell_count)
            && self.queue.can_bypass()
            && self.section == SkippedSection::None
            && self.queue.context.purpose == Purpose::Puzzles
            && options.format.is_none_or(|expected| expected.accepts_format(format))
            && !(options.keep_source || options.keep_solution);
        is_plain.then_some(layout)
    }

    /// Consumes the next row of the current table, whose first line has `line_length`, if it is
    /// one.
    #[inline]
    pub fn read_table_row(&mut self, input: &mut Input, line_length: usize) -> io::Result<bool> {
        let context = self.get_context();
        let Some(table) = &mut self.table else { return Ok(false) };
        let line = &input.get_buffered()[..line_length];
        if context.options.keep_placeholders && find_placeholder(line).is_some() {
            return Ok(false);
        }
        let outcome = match line {
            SHEET_SEPARATOR => RowOutcome::End,
            _ => table.read_row(input, line_length, &mut self.interpreter, context)?,
        };
        match outcome {
            RowOutcome::Read(records) => {
                records.into_iter().for_each(|record| self.push_record(record))
            }
            RowOutcome::Other => return Ok(false),
            RowOutcome::End => {
                self.table = None;
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Parses the line `source`. One that `is_tail` follows a literal, and is mostly source code.
    #[inline]
    pub fn parse_line(&mut self, number: u64, source: &[u8], is_tail: bool) {
        if is_tail && source.len() < 16 {
            return;
        }
        let mut buffer = std::mem::take(&mut self.ascii_buffer);
        let text = ascii::to_ascii(source, &mut buffer);
        self.is_after_json_line = false;
        if is_tail {
            self.queue.hints.may_be_solution = true;
            self.parse_whole_puzzles(number, text, None, true);
            self.drain_rows();
            self.queue.hints.may_be_solution = false;
        } else if self.is_null_row(number, text) {
            self.push_error(number, ReadErrorKind::NoPuzzle("its field is empty"));
        } else if !self.parse_directive(number, text) {
            self.parse_content(number, text, source);
        }
        self.drain_rows();
        self.ascii_buffer = buffer;
    }

    /// Whether `text` is a row with an empty puzzle, `""` or `7,`, in a data set with no column
    /// names.
    #[inline]
    fn is_null_row(&self, number: u64, text: &[u8]) -> bool {
        let is_first_row = number <= 2 && matches!(text, b"\"\"" | b"0," | b"0\t");
        let is_index = || {
            matches!(text, [b'0'..=b'9', .., b',' | b';' | b'\t'])
                && ascii::collect_classes(text) == DIGIT | DELIMITER
                && ascii::count_class(text, DELIMITER) < 3
        };
        self.queue.context.embedding_depth == 0
            && (is_first_row || self.rows.is_after_line() && (text == b"\"\"" || is_index()))
    }

    #[inline]
    fn parse_content(&mut self, number: u64, text: &[u8], source: &[u8]) {
        if self.rows.push_single_cell(number, text) {
            return;
        } else if let Some(row) = Row::from_plain_text(text, number) {
            return self.push_row(row, source);
        } else if is_solution_label(text) {
            self.parse_title(text);
        }
        let stripped = markup::strip_markup(text);
        if self.parse_whole_puzzles(number, text, Some(source), stripped.is_some()) {
            return;
        }
        let Some(stripped) = stripped else { return self.parse_row(number, text, source) };
        let mut segments = stripped
            .split(|&byte| byte == b'\n')
            .filter(|segment| !ascii::trim_start(segment, SPACE).is_empty())
            .peekable();
        if segments.peek().is_none() && !text.contains(&b'\\') {
            self.rows.push_empty_line();
        }
        for segment in segments {
            if !self.parse_whole_puzzles(number, segment, None, false) {
                self.parse_row(number, segment, source);
            }
        }
    }

    fn parse_row(&mut self, number: u64, text: &[u8], source: &[u8]) {
        let row = Row::from_text(markup::strip_row_label(text), number);
        // In `Puzzle: 5,3,0,...` the label is part of the first field.
        let has_label =
            row.format == Format::Sheet && row.codes[0] == GROUP && text.contains(&b':');
        let has_cell_columns = has_cell_names(text);
        if !has_label
            && !has_cell_columns
            && (row.kind != LineKind::Prose || self.rows.is_continued_by(&row))
        {
            return self.push_row(row, source);
        }
        let context = self.get_context();
        if context.purpose != Purpose::AllGrids
            && let Some(table) = CsvTable::from_header(
                text,
                source,
                has_cell_columns,
                context,
                self.interpreter.answer_column.as_deref(),
            )
        {
            self.table = Some(table);
            if has_cell_columns {
                return self.end_grid();
            }
        }
        match Row::from_prose(text, number).filter(|_| has_label || row.format != Format::Sheet) {
            Some(cells) => self.push_row(cells, source),
            None => {
                self.push_row(row, source);
                self.parse_title(text);
            }
        }
    }

    /// Ends the grid above the title `text`, and records what it says of the next.
    pub fn parse_title(&mut self, text: &[u8]) {
        self.end_grid();
        self.queue.hints.may_be_solution |= ascii::split_words(text, SPACE).any(is_solution_label);
        if let Some(rule) = variant::find_in_setting(text) {
            self.queue.declare_rule(rule, true);
        } else if let Some(rule) = variant::find_in_title(text) {
            self.queue.declare_rule(rule, false);
        } else if !text.trim_ascii_end().ends_with(b":") {
            self.queue.record_title();
        }
    }

    /// Adds `row`. If it is a whole puzzle, `source` is its line.
    #[inline]
    pub fn push_row(&mut self, row: Row, source: &[u8]) {
        let (line, is_whole) = (row.line, row.get_width() >= 16);
        self.rows.push_row(row);
        if is_whole && self.queue.context.options.keep_source {
            let record = self
                .rows
                .records
                .last_mut()
                .filter(|record| record.line == line && record.style.format == Format::Line);
            record.into_iter().for_each(|record| record.set_source(source));
        }
        self.drain_rows();
    }

    #[inline]
    pub fn push_record(&mut self, record: Record) {
        self.rows.push_record(record);
        self.drain_rows();
    }

    pub fn push_error(&mut self, line: u64, error: impl Into<ReadError>) {
        self.end_grid();
        self.queue.push(Record::from_error(line, error));
    }

    pub fn end_grid(&mut self) {
        self.rows.close_record();
        self.drain_rows();
    }

    /// Releases every record that is complete, because the sender may be waiting for its answer.
    pub fn flush_complete_records(&mut self) {
        self.rows.flush_complete_grids();
        self.drain_rows();
        self.queue.release_unframed();
    }

    /// Ends the input.
    pub fn end_input(&mut self) {
        self.end_grid();
        self.queue.release_held();
        if !self.queue.has_records {
            let reason = match self.table {
                Some(_) => "a header and no rows",
                None if self.has_text => "nothing here looks like one",
                None => "the input is empty",
            };
            self.push_error(1, ReadErrorKind::Empty(reason));
        }
    }

    #[inline]
    pub(super) fn drain_rows(&mut self) {
        if !self.rows.records.is_empty() {
            self.rows.records.drain(..).for_each(|record| self.queue.push(record));
            // A shape tag applies to one record.
            self.rows.options.shape = self.queue.context.options.shape;
        }
    }
}

/// The text of the placeholder line `text`, after its `# `.
pub fn find_placeholder(text: &[u8]) -> Option<&str> {
    let reason = str::from_utf8(text).ok()?.trim().strip_prefix("# ")?;
    Status::from_placeholder(reason).map(|_| reason)
}

/// Whether the first word of `text` announces a solution.
#[inline]
pub fn is_solution_label(text: &[u8]) -> bool {
    let start = text.iter().take(8).position(u8::is_ascii_alphanumeric).unwrap_or_default();
    let starts_with = |label: &[u8]| {
        text[start..].get(..label.len()).is_some_and(|word| word.eq_ignore_ascii_case(label))
    };
    !text[..start].ends_with(b"/")
        && SOLUTION_LABELS.iter().any(|label| starts_with(label.as_bytes()))
}
