//! The interface through which a worker writes its results.

use std::fmt::Display;
use std::sync::Arc;

use ninefold::draw::Picture;
use ninefold::format::{Format, ReadError, ReadErrorKind, Record, Style};
use ninefold::status::Status;
use ninefold::{Grid, Position};

use super::json_object::JsonObject;
use super::reorder_buffer::{BatchOutput, ReorderBuffer};
use super::worker_pool::BatchHeader;
use crate::exit::Exit;
use crate::options::{WorkArgs, describe_read_error};

/// The buffer size in bytes above which [`BatchWriter::flush_if_full`] flushes.
const FLUSH_THRESHOLD: usize = 1 << 18;

/// Buffers the output, the diagnostics and the exit code of one batch.
pub struct BatchWriter<'a> {
    reorder_buffer: &'a ReorderBuffer,
    batch_index: u64,
    first_item_index: u64,
    source_name: Arc<str>,
    batch_output: BatchOutput,
}

impl<'a> BatchWriter<'a> {
    pub(super) fn new(reorder_buffer: &'a ReorderBuffer) -> Self {
        Self {
            reorder_buffer,
            batch_index: 0,
            first_item_index: 0,
            source_name: Arc::default(),
            batch_output: BatchOutput::default(),
        }
    }

    /// Starts a batch. If its `source_name` is an error, reports it and returns `false`.
    pub(super) fn begin_batch(&mut self, header: BatchHeader) -> bool {
        let BatchHeader { batch_index, first_item_index, source_name } = header;
        (self.batch_index, self.first_item_index) = (batch_index, first_item_index);
        self.batch_output.is_incomplete = source_name.is_err();
        match source_name {
            Ok(source_name) => self.source_name = source_name,
            Err(error) => {
                self.batch_output.diagnostics.extend(format!("ninefold: {error:#}\n").bytes());
                self.raise_exit_code(Exit::Failed);
            }
        }
        !self.batch_output.is_incomplete
    }

    pub(super) fn end_batch(&mut self, item_count: usize) {
        self.reorder_buffer.progress.add_completed_items(item_count);
        self.reorder_buffer.submit_batch(self.batch_index, &mut self.batch_output);
    }

    /// The zero-based index in the whole input of this batch's first item.
    pub fn get_first_item_index(&self) -> u64 {
        self.first_item_index
    }

    /// The output buffer of this batch, to append to.
    #[inline]
    pub fn get_buffer(&mut self) -> &mut Vec<u8> {
        &mut self.batch_output.bytes
    }

    /// Appends `text` and a line break.
    pub fn write_line(&mut self, text: impl Display) {
        _ = std::io::Write::write_fmt(self.get_buffer(), format_args!("{text}\n"));
    }

    /// Bounds memory while one puzzle produces much output. A flush waits for all earlier batches.
    pub fn flush_if_full(&mut self) {
        if self.batch_output.bytes.len() > FLUSH_THRESHOLD {
            self.flush_in_order();
        }
    }

    /// Blocks until all earlier batches are written, then writes the buffer of this batch.
    pub fn flush_in_order(&mut self) {
        self.reorder_buffer.write_partial_batch(self.batch_index, &mut self.batch_output);
    }

    /// Appends `picture` for a terminal, in the symbols of `record`.
    pub fn write_picture(&mut self, record: &Record, picture: Picture) {
        self.write_line(picture.with_symbols(record.style.symbols).to_ansi());
    }

    /// For a filter: appends the header of a table, if `record` is its first row.
    pub fn write_source_header(&mut self, record: &Record) {
        record.get_header().into_iter().for_each(|header| self.write_line(header));
    }

    /// For a filter: appends the source line of `record` or, if it has none, `position` in the
    /// first format that needs no header and can represent it.
    pub fn write_source(&mut self, record: &Record, position: &Position) {
        if let Some(source) = record.get_source() {
            return self.write_line(source);
        }
        let formats = [record.style.format, Format::Line, Format::Json];
        let mut headerless_formats =
            formats.into_iter().filter(|format| format.get_header().is_empty());
        headerless_formats.any(|format| {
            Style { format, ..record.style }.write(self.get_buffer(), position).is_ok()
        });
    }

    /// Shows `message` beside the progress bar, while one item is slow.
    pub fn set_progress_message(&self, message: impl Display) {
        self.reorder_buffer.progress.set_message(message);
    }

    /// Raises the exit code to at least `exit`.
    #[inline]
    pub fn raise_exit_code(&mut self, exit: Exit) {
        self.batch_output.exit = self.batch_output.exit.max(exit);
    }

    /// Appends `file:line: text` to the diagnostics, which go to standard error.
    pub fn write_diagnostic(&mut self, record: &Record, text: &str) {
        for part in
            [&self.source_name, ":", itoa::Buffer::new().format(record.line), ": ", text, "\n"]
        {
            self.batch_output.diagnostics.extend_from_slice(part.as_bytes());
        }
    }

    /// Writes `reason` as a diagnostic for `record`, and raises the exit code to at least `exit`.
    pub fn report_failure(&mut self, record: &Record, reason: &str, exit: Exit) {
        self.write_diagnostic(record, reason);
        self.raise_exit_code(exit);
    }

    /// For a `record` that timed out without `--timeout`: reports that the default work budget
    /// applied.
    pub fn report_default_budget(&mut self, record: &Record, work: &WorkArgs) {
        if work.timeout.is_none() {
            self.write_diagnostic(
                record,
                "that is the default limit on work: --timeout SECONDS sets another",
            );
        }
    }

    /// Reports the failure of `record`, and writes `reason` as its placeholder line in `format`.
    pub fn write_placeholder(&mut self, record: &Record, format: Format, reason: &str, exit: Exit) {
        self.report_failure(record, reason, exit);
        format.write_comment(self.get_buffer(), reason);
    }

    /// Writes `grid` as the result of `record`, or a placeholder if `style` cannot represent it.
    #[inline]
    pub fn write_grid(&mut self, record: &Record, style: Style, grid: &Grid) {
        if let Err(loss) = style.write_grid(self.get_buffer(), grid) {
            self.write_placeholder(record, style.format, &loss.to_string(), Exit::Failed);
        }
    }

    /// Starts the JSON line of `record`, with its `line`, `puzzle` and `status`.
    #[inline]
    pub fn begin_json_with_status(
        &mut self,
        record: &Record,
        status: impl Into<Status>,
    ) -> JsonObject<'_> {
        self.begin_json(record).add_field("status", &status.into())
    }

    /// Starts the JSON line of `record`, with its `line` and `puzzle`.
    #[inline]
    pub fn begin_json(&mut self, record: &Record) -> JsonObject<'_> {
        let object = JsonObject::new(self.get_buffer(), record.style.symbols)
            .add_field("line", &record.line);
        match &record.position {
            Ok(position) => object.add_puzzle_fields(position),
            Err(_) => object.add_field("puzzle", &()),
        }
    }

    /// Returns the puzzle of `record`. If it is unreadable, reports that and writes a placeholder
    /// in `format`, or a JSON record if `format` is `None`.
    #[inline]
    pub fn get_puzzle_or_placeholder<'r>(
        &mut self,
        record: &'r Record,
        format: Option<Format>,
    ) -> Option<&'r Position> {
        record.position.as_ref().map_err(|error| self.report_unreadable(record, format, error)).ok()
    }

    /// Returns the puzzle of `record`. If it is unreadable, reports that, and writes no
    /// placeholder.
    pub fn get_puzzle_or_report<'r>(&mut self, record: &'r Record) -> Option<&'r Position> {
        let report_error = |error: &ReadError| {
            self.report_failure(record, &describe_read_error(error), Exit::Failed)
        };
        record.position.as_ref().map_err(report_error).ok()
    }

    #[cold]
    fn report_unreadable(&mut self, record: &Record, format: Option<Format>, error: &ReadError) {
        let cause = &describe_read_error(error);
        self.report_failure(record, cause, Exit::Failed);
        match format {
            Some(_) if matches!(error.get_kind(), ReadErrorKind::Empty(_)) => {}
            Some(format) => format.write_comment(
                self.get_buffer(),
                &format!("{}: {cause}", Status::Unreadable.get_placeholder()),
            ),
            None => self
                .begin_json_with_status(record, Status::Unreadable)
                .add_field("error", cause)
                .end_object(),
        }
    }
}

impl Drop for BatchWriter<'_> {
    /// After a worker panics, the other threads would wait for its batch forever.
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.reorder_buffer.abort_run(&anyhow::anyhow!("internal error"));
        }
    }
}
