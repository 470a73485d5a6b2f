//! [`Reader`], which dispatches each piece of the input to the parser of its kind.

use std::fmt;
use std::io::{self, Read};
use std::sync::Arc;

use super::byte_source::{Access, OffsetReader, ReadAt};
use super::fast_path::Layout;
use super::input::Input;
use super::line_parser::LineParser;
use super::literals::{LiteralOutcome, LiteralReader};
use super::read_ahead::{Block, ReadAhead};
use super::{container, fast_path, html_table, xml};
use crate::format::document::interpreter::Interpreter;
use crate::format::model::error::{ReadError, ReadErrorKind};
use crate::format::model::limits::{MAX_LINE, MAX_RECORD};
use crate::format::model::options::{Context, Options};
use crate::format::model::record::Record;

/// Reads records from a stream. It decodes gzip, UTF-16, workbooks and `.npy` arrays, and has its
/// own buffer. Its memory does not grow with the input, except that an object or a workbook is held
/// whole.
pub struct Reader<'a> {
    input: Input<'a>,
    parser: LineParser,
    literals: LiteralReader,
    read_ahead: ReadAhead,
    mode: Mode,
}

/// What the next bytes belong to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Mode {
    Lines,
    /// The rest of the line on which a literal or an XML document ended.
    LineTail,
    /// A long list, which is read in parts.
    List,
    Xml,
    Ended,
}

impl<'a> Reader<'a> {
    /// A reader that has not yet read from `source`.
    pub fn new(source: impl Read + Send + 'a, options: Options) -> Self {
        Self::from_input(Input::new(Box::new(source), container::decode_source), options.into())
    }

    /// A reader of a source with random access, such as a regular file. `read_at` reads into a
    /// buffer from an offset, as `pread` does, and must not wait for another process.
    pub fn from_random_access(
        read_at: impl Fn(&mut [u8], u64) -> io::Result<usize> + Send + Sync + 'static,
        options: Options,
    ) -> Self {
        let read_at: ReadAt = Arc::new(read_at);
        let mut reader = Self::new(OffsetReader { read_at: read_at.clone(), offset: 0 }, options);
        reader.input.access = Access::Random(read_at);
        reader
    }

    /// Like [`new`](Self::new), for a source such as a pipe: `is_ready` tells whether a read would
    /// return at once, so that [`reserve_block`](Self::reserve_block) can read ahead.
    pub fn from_pollable(
        source: impl Read + Send + 'a,
        is_ready: impl Fn() -> bool + Send + 'a,
        options: Options,
    ) -> Self {
        let mut reader = Self::new(source, options);
        reader.input.access = Access::Sequential(Box::new(is_ready));
        reader
    }

    /// When [reading answers](Options::is_reading_answers), takes them from the column or field
    /// `name`.
    #[must_use]
    pub fn with_answer_column(mut self, name: &str) -> Self {
        self.parser.interpreter.answer_column = Some(name.into());
        self
    }

    fn from_input(input: Input<'a>, context: Context) -> Self {
        let interpreter =
            Interpreter::new(|text, context| drop_empty_error(read_text(text, context)));
        let parser = LineParser::new(context, interpreter);
        let (literals, read_ahead) = Default::default();
        Self { input, parser, literals, read_ahead, mode: Mode::Lines }
    }

    /// Reserves the lines of a later [`read_batch`](Self::read_batch) of about `limit` records, so
    /// that threads that share the reader can parse without holding its lock. This never blocks,
    /// and never changes the records.
    ///
    /// It returns `None` if `read_batch` should be called now: records are ready, `max_block_count`
    /// blocks are pending, or the input is not in a long run of one-line puzzles.
    ///
    /// ```
    /// # use std::sync::Mutex;
    /// # use ninefold::format::{Options, Reader};
    /// # let reader = Mutex::new(Reader::new(&b"1.4..2..2......1"[..], Options::default()));
    /// # let mut batch = Vec::new();
    /// // On each thread:
    /// let record_count = loop {
    ///     let mut reader = reader.lock().unwrap();
    ///     let Some(block) = reader.reserve_block(2048, 16) else {
    ///         break reader.read_batch(&mut batch, 2048)?;
    ///     };
    ///     drop(reader);
    ///     block.parse_lines();
    /// };
    /// # assert_eq!(record_count, 1);
    /// # Ok::<(), std::io::Error>(())
    /// ```
    pub fn reserve_block(
        &mut self,
        max_record_count: usize,
        max_block_count: usize,
    ) -> Option<Block> {
        let layout = self.get_fast_layout().filter(|_| self.parser.queue.ready.is_empty())?;
        self.read_ahead.reserve_block(&mut self.input, layout, max_record_count, max_block_count)
    }

    #[inline]
    fn get_fast_layout(&self) -> Option<Layout> {
        (self.mode == Mode::Lines).then(|| self.parser.get_fast_layout())?
    }

    /// Appends up to `limit` records and returns their number: 0 at the end of the input.
    ///
    /// It blocks only while it has no record to return. An input with no puzzle gives one
    /// unreadable record. After an error it returns nothing more.
    pub fn read_batch(&mut self, out: &mut Vec<Record>, limit: usize) -> io::Result<usize> {
        let (start, end) = (out.len(), out.len().saturating_add(limit));
        while out.len() < end {
            let ready = &mut self.parser.queue.ready;
            if !ready.is_empty() {
                out.extend(ready.drain(..ready.len().min(end - out.len())));
                continue;
            }
            if !self.read_ahead.is_empty() && out.len() > start {
                break;
            } else if let Some(records) = self.read_ahead.take_records(&mut self.input) {
                self.parser.queue.record_bypassed(&records);
                if out.is_empty() && records.len() <= limit {
                    *out = records;
                    break;
                }
                self.parser.queue.ready = records.into();
                continue;
            }
            if let Some(layout) = self.get_fast_layout() {
                let (first, offset) = (out.len(), self.input.get_offset());
                fast_path::read_lines(
                    &mut self.input,
                    layout,
                    &mut self.parser.interpreter.roles,
                    out,
                    end,
                );
                self.parser.queue.record_bypassed(&out[first..]);
                self.read_ahead.extend_run(out.len() - first, self.input.get_offset() - offset);
            }
            if out.len() == end {
                break;
            }
            let may_block = out.len() == start || self.input.is_nonblocking();
            match self.consume_next(may_block).map_err(io::Error::downcast::<ReadError>) {
                Ok(true) => {}
                Ok(false) => break,
                // A container that cannot be decoded is a bad record, not a failure of the device.
                Err(Ok(error)) => {
                    self.parser.push_error(self.input.line, error);
                    self.end_input();
                }
                Err(Err(error)) => {
                    self.mode = Mode::Ended;
                    return Err(error);
                }
            }
        }
        Ok(out.len() - start)
    }

    /// Consumes one piece of the input, and returns whether it could.
    fn consume_next(&mut self, may_block: bool) -> io::Result<bool> {
        match self.mode {
            Mode::Ended => return Ok(false),
            Mode::Lines | Mode::LineTail => return self.consume_next_line(may_block),
            _ if !may_block && !self.input.has_more_text() => return Ok(false),
            Mode::List => {
                let outcome = self.literals.resume_list(&mut self.input, &mut self.parser)?;
                self.set_mode(outcome);
            }
            Mode::Xml => {
                let (record, has_more) =
                    xml::read_game(&mut self.input, self.parser.get_context().options)?;
                record.into_iter().for_each(|record| self.parser.push_record(record));
                self.parser.queue.release_held();
                self.mode = if has_more { Mode::Xml } else { Mode::LineTail };
            }
        }
        Ok(true)
    }

    fn consume_next_line(&mut self, may_block: bool) -> io::Result<bool> {
        if let Some(length) = self.input.find_line_length() {
            self.read_ahead.end_run();
            return self.read_line(length, may_block);
        }
        if self.input.may_sender_be_waiting() {
            self.parser.flush_complete_records();
        }
        let is_idle = self.parser.queue.ready.is_empty();
        if is_idle && may_block {
            self.input.fill_buffer()?;
        }
        Ok(may_block || !is_idle)
    }

    fn read_line(&mut self, length: usize, may_block: bool) -> io::Result<bool> {
        let (number, text) = (self.input.line, &self.input.get_buffered()[..length]);
        let is_tail = self.mode == Mode::LineTail;
        if self.input.get_buffered().is_empty() {
            self.end_input();
            return Ok(true);
        } else if self.parser.is_binary_line(text) {
            if !self.parser.report_nul_bytes(number, text) {
                self.mode = Mode::Ended;
            }
            self.input.consume_line(length);
            return Ok(true);
        }
        let may_have_brackets = memchr::memchr3(b'[', b'{', b'(', text).is_some();
        let (is_xml, is_html) = (xml::is_document_start(text), html_table::is_table_start(text));
        if !is_tail && length <= MAX_LINE && self.parser.read_table_row(&mut self.input, length)? {
            return Ok(true);
        } else if is_xml {
            self.parser.end_grid();
            self.mode = Mode::Xml;
            return Ok(true);
        } else if is_html {
            self.read_html_table()?;
            return Ok(true);
        } else if may_have_brackets {
            match self.literals.read_literal(
                &mut self.input,
                &mut self.parser,
                length,
                may_block,
                is_tail,
            )? {
                LiteralOutcome::NotFound => {}
                LiteralOutcome::WouldBlock => return Ok(false),
                outcome => {
                    self.set_mode(outcome);
                    return Ok(true);
                }
            }
        }
        self.mode = Mode::Lines;
        if length > MAX_LINE {
            let has_ended = self.input.skip_line(MAX_RECORD)?;
            self.parser.push_error(
                number,
                if has_ended { ReadErrorKind::LineTooLong } else { ReadErrorKind::RecordTooLong },
            );
            if !has_ended {
                self.input.discard_rest();
            }
        } else {
            self.parser.parse_line(number, &self.input.get_buffered()[..length], is_tail);
            self.input.consume_line(length);
        }
        Ok(true)
    }

    fn read_html_table(&mut self) -> io::Result<()> {
        let (line, csv) = (self.input.line, html_table::convert_to_csv(&mut self.input)?);
        let mut table = Reader::from_input(Input::from_text(&csv), self.parser.get_context());
        table.parser.interpreter.answer_column = self.parser.interpreter.answer_column.clone();
        for mut record in drop_empty_error(table.read_to_end()) {
            record.line = line;
            self.parser.push_record(record);
        }
        (self.mode, self.parser.has_text) = (Mode::LineTail, true);
        Ok(())
    }

    /// All records of an input that is in memory, and so cannot fail to be read.
    fn read_to_end(mut self) -> Vec<Record> {
        let mut records = Vec::new();
        while self.read_batch(&mut records, usize::MAX).is_ok_and(|count| count > 0) {}
        records
    }

    fn set_mode(&mut self, outcome: LiteralOutcome) {
        self.mode = match outcome {
            LiteralOutcome::Suspended => Mode::List,
            LiteralOutcome::EndedInLine => Mode::LineTail,
            _ => Mode::Lines,
        };
    }

    fn end_input(&mut self) {
        self.parser.end_input();
        self.mode = Mode::Ended;
    }
}

pub fn read_text(text: &[u8], context: Context) -> Vec<Record> {
    Reader::from_input(Input::from_text(text), context).read_to_end()
}

/// Removes the error that stands for an input with no puzzle.
fn drop_empty_error(mut records: Vec<Record>) -> Vec<Record> {
    records.pop_if(|last| matches!(&last.position, Err(error) if matches!(error.get_kind(), ReadErrorKind::Empty(_))));
    records
}

impl Iterator for Reader<'_> {
    type Item = io::Result<Record>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut records = Vec::new();
        self.read_batch(&mut records, 1).map(|_| records.pop()).transpose()
    }
}

impl fmt::Debug for Reader<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader")
            .field("line", &self.input.line)
            .field("mode", &self.mode)
            .finish_non_exhaustive()
    }
}
