//! The kinds of byte source, and how far each can be read ahead.

use std::io::{self, Read};
use std::sync::Arc;

pub type ByteSource<'a> = Box<dyn Read + Send + 'a>;

/// Reads into a buffer from an offset, and returns the byte count.
pub type ReadAt = Arc<dyn Fn(&mut [u8], u64) -> io::Result<usize> + Send + Sync>;

/// A source as UTF-8 text.
pub struct DecodedSource<'a> {
    pub text: ByteSource<'a>,
    /// The offset of the text in the source, unless it is compressed or transcoded.
    pub text_offset: Option<u64>,
}

pub enum Access<'a> {
    /// A read may wait for another process, unless the function returns `true`.
    Sequential(Box<dyn Fn() -> bool + Send + 'a>),
    /// No read waits for another process.
    Random(ReadAt),
}

/// A sequential reader over a [`ReadAt`].
#[derive(Clone)]
pub struct OffsetReader {
    pub read_at: ReadAt,
    pub offset: u64,
}

impl Read for OffsetReader {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = (self.read_at)(buffer, self.offset)?;
        self.offset += count as u64;
        Ok(count)
    }
}
