//! Removing whole lines from an [`Input`], so that another thread can parse them, and restoring
//! them.

use std::io::Read;

use memchr::{memchr, memrchr};

use super::{Input, State};
use crate::format::reader::byte_source::{Access, OffsetReader};

/// The number of bytes in which the line break that ends a range of a file is sought.
const PROBE_LENGTH: usize = 1024;

/// Whole lines that were removed from an [`Input`].
pub enum DetachedLines {
    /// This many bytes of a file, which are not yet read.
    Unread(OffsetReader, u64),
    Copied(Vec<u8>),
}

impl DetachedLines {
    /// The length in bytes.
    pub fn get_length(&self) -> u64 {
        match self {
            Self::Unread(_, length) => *length,
            Self::Copied(text) => text.len() as u64,
        }
    }

    pub fn open_input(&self) -> Input<'_> {
        match self {
            Self::Unread(reader, length) => {
                let state = State::Open(Box::new(reader.clone().take(*length)));
                Input { state, ..Input::from_text(&[]) }
            }
            Self::Copied(text) => Input::from_text(text),
        }
    }
}

impl Input<'_> {
    /// Removes whole lines of about `length` bytes in all, if that needs no wait. `line` stays
    /// unchanged.
    pub fn detach_lines(&mut self, length: usize) -> Option<DetachedLines> {
        let (Access::Random(read_at), Some(text_offset)) = (&self.access, self.text_offset) else {
            return self.copy_lines(length).map(DetachedLines::Copied);
        };
        let offset = text_offset + self.get_offset();
        let mut probe = [0; PROBE_LENGTH];
        let count = read_at(&mut probe, offset + length as u64 - 1).ok()?;
        // After a CR, the first byte may be the rest of a line break.
        let length = length + memchr(b'\n', &probe[..count]).filter(|_| !self.is_after_cr)?;
        let reader = OffsetReader { read_at: read_at.clone(), offset };
        self.seek_to(OffsetReader { offset: offset + length as u64, ..reader.clone() });
        Some(DetachedLines::Unread(reader, length as u64))
    }

    fn copy_lines(&mut self, length: usize) -> Option<Vec<u8>> {
        let mut text = Vec::with_capacity(length);
        loop {
            let (buffered, max_length) = (self.get_buffered(), length - text.len());
            let is_last = buffered.len() >= max_length;
            let last_break = memrchr(b'\n', &buffered[..buffered.len().min(max_length)]);
            let count = last_break.map_or(0, |index| index + 1);
            text.extend_from_slice(&buffered[..count]);
            self.start += count;
            if is_last || !self.fill_without_waiting() {
                return (!text.is_empty()).then_some(text);
            }
        }
    }

    /// Returns whether it read any bytes.
    fn fill_without_waiting(&mut self) -> bool {
        let is_ready = match &self.access {
            // A decoder may need more bytes than are ready.
            Access::Sequential(is_ready) => self.text_offset.is_some() && is_ready(),
            Access::Random(_) => true,
        };
        is_ready
            && self.fill_buffer().unwrap_or_else(|error| {
                self.state = State::Failed(error);
                false
            })
    }

    /// Undoes the last calls of [`detach_lines`](Self::detach_lines), which returned `parts`.
    pub fn restore_lines<'p>(&mut self, parts: impl Iterator<Item = &'p DetachedLines>) {
        let mut text = Vec::new();
        for part in parts {
            match part {
                DetachedLines::Unread(reader, _) => return self.seek_to(reader.clone()),
                DetachedLines::Copied(lines) => text.extend_from_slice(lines),
            }
        }
        text.extend_from_slice(self.get_buffered());
        (self.start, self.end, self.buffer) = (0, text.len(), text.into());
    }

    fn seek_to(&mut self, reader: OffsetReader) {
        self.end_offset = reader.offset - self.text_offset.unwrap_or_default();
        (self.start, self.end, self.state) = (0, 0, State::Open(Box::new(reader)));
    }
}
