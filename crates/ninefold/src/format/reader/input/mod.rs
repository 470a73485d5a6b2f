//! An input buffer that tracks the line number, and whether a further read might block.

mod detached_lines;

use std::borrow::Cow;
use std::io::{self, BufRead, Read};

use memchr::memchr2;

pub use self::detached_lines::DetachedLines;
use super::byte_source::{Access, ByteSource, DecodedSource};
use crate::format::model::ascii::{self, DELIMITER, SPACE};
use crate::format::model::limits::MAX_LINE;

/// Small enough to stay in the processor's cache.
const CHUNK_SIZE: usize = 1 << 16;

type Decoder<'a> = fn(ByteSource<'a>) -> io::Result<DecodedSource<'a>>;

enum State<'a> {
    /// The decoder is a parameter, so that a program that reads only strings does not link it.
    Unopened(ByteSource<'a>, Decoder<'a>),
    Open(ByteSource<'a>),
    /// A read ahead failed, and the next fill reports that.
    Failed(io::Error),
    Ended,
}

pub struct Input<'a> {
    state: State<'a>,
    pub access: Access<'a>,
    /// See [`DecodedSource::text_offset`].
    text_offset: Option<u64>,
    buffer: Cow<'a, [u8]>,
    start: usize,
    end: usize,
    /// The offset of `end` in the text.
    end_offset: u64,
    /// The last read returned fewer bytes than it could have.
    was_read_short: bool,
    /// The buffer ended with a CR, so a following LF ends no line.
    is_after_cr: bool,
    /// The line of the next byte.
    pub line: u64,
}

impl<'a> Input<'a> {
    pub fn new(source: ByteSource<'a>, decoder: Decoder<'a>) -> Self {
        Self { state: State::Unopened(source, decoder), ..Self::from_text(&[]) }
    }

    pub fn from_text(text: &'a [u8]) -> Self {
        Self {
            state: State::Ended,
            access: Access::Sequential(Box::new(|| false)),
            text_offset: None,
            buffer: Cow::Borrowed(text),
            start: 0,
            end: text.len(),
            end_offset: text.len() as u64,
            was_read_short: false,
            is_after_cr: false,
            line: 1,
        }
    }

    /// The offset of the next byte in the text.
    #[inline]
    pub fn get_offset(&self) -> u64 {
        self.end_offset - (self.end - self.start) as u64
    }

    /// Whether no read waits for another process.
    #[inline]
    pub fn is_nonblocking(&self) -> bool {
        matches!(self.access, Access::Random(_))
    }

    /// Whether the buffer holds all remaining bytes.
    #[inline]
    pub fn has_ended(&self) -> bool {
        matches!(self.state, State::Ended)
    }

    #[inline]
    pub fn get_buffered(&self) -> &[u8] {
        &self.buffer[self.start..self.end]
    }

    /// The length of the next line, unless more must be read to know it. It is at most
    /// `MAX_LINE + 1`.
    #[inline]
    pub fn find_line_length(&self) -> Option<usize> {
        let bytes = self.get_buffered();
        let bytes = &bytes[..bytes.len().min(MAX_LINE + 1)];
        let is_complete = bytes.len() > MAX_LINE || self.has_ended();
        memchr2(b'\n', b'\r', bytes).or(is_complete.then_some(bytes.len()))
    }

    /// Whether a non-empty line is buffered, or else so much that its sender is not waiting.
    pub fn has_more_text(&self) -> bool {
        let text = ascii::trim_start(self.get_buffered(), SPACE | DELIMITER);
        text.len() >= 4096 || memchr2(b'\n', b'\r', text).is_some()
    }

    /// Whether the sender may be waiting for an answer. One that is in mid-line, or filled the
    /// buffer, is not.
    pub fn may_sender_be_waiting(&self) -> bool {
        self.get_buffered().is_empty() && self.was_read_short && !self.is_nonblocking()
    }

    /// Consumes `length` bytes that hold no line break, and then a break if one is next.
    #[inline]
    pub fn consume_line(&mut self, length: usize) {
        let break_length = match self.get_buffered()[length..] {
            [b'\r', b'\n', ..] => 2,
            [b'\r' | b'\n', ..] => 1,
            _ => 0,
        };
        self.advance_by(length + break_length, u64::from(break_length > 0));
    }

    /// Consumes `length` bytes that hold `line_count` line breaks.
    #[inline]
    pub fn advance_by(&mut self, length: usize, line_count: u64) {
        self.start += length;
        self.line += line_count;
        if length > 0 {
            self.is_after_cr = self.start == self.end && self.buffer[self.start - 1] == b'\r';
        }
    }

    /// Consumes any `length` bytes.
    #[inline]
    pub fn consume_bytes(&mut self, length: usize) {
        let (text, rest) = self.get_buffered().split_at(length);
        // The LF of a CRLF is the byte that counts.
        let is_inside_break = text.ends_with(b"\r") && rest.starts_with(b"\n");
        self.advance_by(length, ascii::count_lines(text) - u64::from(is_inside_break));
    }

    /// Blocks for more bytes, and returns whether there were any.
    pub fn fill_buffer(&mut self) -> io::Result<bool> {
        let mut source = match std::mem::replace(&mut self.state, State::Ended) {
            State::Unopened(source, decode) => {
                let DecodedSource { text, text_offset } = decode(source)?;
                self.text_offset = text_offset;
                text
            }
            State::Open(source) => source,
            State::Failed(error) => return Err(error),
            State::Ended => return Ok(false),
        };
        let buffer = self.buffer.to_mut();
        if self.start > 0 {
            buffer.copy_within(self.start..self.end, 0);
        }
        (self.start, self.end) = (0, self.end - self.start);
        if buffer.len() < self.end + CHUNK_SIZE {
            buffer.resize(self.end + CHUNK_SIZE, 0);
        }
        let count = loop {
            match source.read(&mut buffer[self.end..][..CHUNK_SIZE]) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                count => break count?,
            }
        };
        if count > 0 {
            self.state = State::Open(source);
            self.start = usize::from(std::mem::take(&mut self.is_after_cr) && buffer[0] == b'\n');
            self.end += count;
            self.end_offset += count as u64;
        }
        self.was_read_short = count < CHUNK_SIZE;
        Ok(count > 0)
    }

    /// Skips a line of up to about `limit` bytes, and returns whether it ended by then.
    pub fn skip_line(&mut self, limit: usize) -> io::Result<bool> {
        let mut skipped_length = 0;
        while skipped_length <= limit {
            let text = self.fill_buf()?;
            let (end, length) = (memchr2(b'\n', b'\r', text), text.len());
            self.consume_line(end.unwrap_or(length));
            skipped_length += length;
            if end.is_some() || length == 0 {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Discards the rest of the input.
    pub fn discard_rest(&mut self) {
        (self.state, self.start) = (State::Ended, self.end);
    }
}

impl Read for Input<'_> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let count = self.fill_buf()?.read(out)?;
        self.consume(count);
        Ok(count)
    }
}

impl BufRead for Input<'_> {
    #[inline]
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        while self.start == self.end && self.fill_buffer()? {}
        Ok(self.get_buffered())
    }

    fn consume(&mut self, length: usize) {
        self.consume_bytes(length);
    }
}
