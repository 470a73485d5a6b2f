//! Speculative parsing of the lines ahead of the reader, on the caller's threads.
//!
//! The fast path is a function of a [`Layout`] and one line, and leaves the layout unchanged. While
//! it applies, the input is therefore cut at line breaks into blocks, which are parsed
//! independently. The reader accepts them in order. At the first block with a line that the fast
//! path rejects, it discards all blocks and rewinds to the start of that one, so the records are
//! those of a serial reader.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::{Arc, Mutex};
use std::{fmt, mem};

use super::fast_path::{self, Layout};
use super::input::{DetachedLines, Input};
use crate::format::document::field_role::RoleCache;
use crate::format::model::record::Record;

/// The pending blocks hold at most the current run of fast-path lines divided by this. That bounds
/// the discarded work in an input with many irregular lines.
const RUN_LENGTH_DIVISOR: u64 = 4;

/// Bounds the memory of a block, in bytes of input.
const MAX_BLOCK_LENGTH: u64 = 1 << 20;

/// Lines that [`Reader::reserve_block`](super::Reader::reserve_block) has reserved. Any thread may
/// parse them, without access to the reader.
#[derive(Clone)]
pub struct Block(Arc<SharedBlock>);

struct SharedBlock {
    lines: DetachedLines,
    layout: Layout,
    /// Exact if all lines have one length. Otherwise the reader renumbers the records.
    estimated_lines: Range<u64>,
    /// Locked while the block is parsed.
    state: Mutex<BlockState>,
}

enum BlockState {
    Unparsed,
    /// The records, if the fast path accepted every line.
    Parsed(Option<Vec<Record>>),
}

impl Block {
    /// Parses the lines, for a later [`read_batch`](super::Reader::read_batch) to return. If this
    /// is never called, `read_batch` parses them.
    pub fn parse_lines(&self) {
        if let Ok(mut state) = self.0.state.lock()
            && matches!(*state, BlockState::Unparsed)
        {
            *state = BlockState::Parsed(self.0.read_records());
        }
    }

    fn is_parsed(&self) -> bool {
        self.0.state.try_lock().is_ok_and(|state| matches!(*state, BlockState::Parsed(_)))
    }

    /// Waits for any thread that is parsing the block.
    fn take_records(&self) -> Option<Vec<Record>> {
        self.parse_lines();
        match &mut *self.0.state.lock().ok()? {
            BlockState::Parsed(records) => records.take(),
            BlockState::Unparsed => None,
        }
    }
}

impl SharedBlock {
    /// A read error also gives `None`: the reader retries the read after it rewinds.
    fn read_records(&self) -> Option<Vec<Record>> {
        let (mut input, mut roles) = (self.lines.open_input(), RoleCache::default());
        let Range { start, end } = self.estimated_lines;
        let mut records = Vec::with_capacity((end - start) as usize);
        input.line = start;
        loop {
            let capacity = records.capacity();
            fast_path::read_lines(&mut input, self.layout, &mut roles, &mut records, capacity);
            if input.get_offset() == self.lines.get_length() {
                return Some(records);
            } else if records.len() == capacity {
                records.reserve(1);
            } else if input.find_line_length().is_some() {
                return None;
            } else {
                input.fill_buffer().ok()?;
            }
        }
    }
}

impl fmt::Debug for Block {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Block").field("lines", &self.0.estimated_lines).finish_non_exhaustive()
    }
}

/// The blocks that precede the buffer of the reader's [`Input`].
#[derive(Default)]
pub struct ReadAhead {
    blocks: VecDeque<Block>,
    /// The consecutive lines that the fast path last accepted, and their length in bytes.
    run_line_count: u64,
    run_length: u64,
}

impl ReadAhead {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.blocks.is_empty()
    }

    /// Adds `line_count` fast-path lines of `length` bytes in all to the current run.
    #[inline]
    pub fn extend_run(&mut self, line_count: usize, length: u64) {
        self.run_line_count += line_count as u64;
        self.run_length += length;
    }

    #[inline]
    pub fn end_run(&mut self) {
        (self.run_line_count, self.run_length) = (0, 0);
    }

    /// Detaches a block of about `max_record_count` lines from `input`, unless the first block is
    /// parsed.
    pub fn reserve_block(
        &mut self,
        input: &mut Input,
        layout: Layout,
        max_record_count: usize,
        max_block_count: usize,
    ) -> Option<Block> {
        if self.blocks.len() >= max_block_count || self.blocks.front().is_some_and(Block::is_parsed)
        {
            return None;
        }
        let line_length = self.run_length.checked_div(self.run_line_count)?;
        // The margin lets a block of shorter lines still fit one batch.
        let line_count = ((max_record_count - max_record_count / 32) as u64)
            .min(MAX_BLOCK_LENGTH / line_length)
            .max(1);
        if line_count * (self.blocks.len() as u64 + 1) > self.run_line_count / RUN_LENGTH_DIVISOR {
            return None;
        }
        let lines = input.detach_lines((line_count * line_length) as usize)?;
        let pending_length: u64 = self.blocks.iter().map(|block| block.0.lines.get_length()).sum();
        let first_line = input.line + pending_length / line_length;
        let estimated_lines = first_line..first_line + lines.get_length().div_ceil(line_length);
        let state = Mutex::new(BlockState::Unparsed);
        self.blocks.push_back(Block(Arc::new(SharedBlock {
            lines,
            layout,
            estimated_lines,
            state,
        })));
        self.blocks.back().cloned()
    }

    /// The records of the first block. If it has an irregular line, this returns all blocks to
    /// `input` instead.
    pub fn take_records(&mut self, input: &mut Input) -> Option<Vec<Record>> {
        let Some(mut records) = self.blocks.front()?.take_records() else {
            input.restore_lines(mem::take(&mut self.blocks).iter().map(|block| &block.0.lines));
            self.end_run();
            return None;
        };
        let block = self.blocks.pop_front()?.0;
        if block.estimated_lines.start != input.line {
            records.iter_mut().zip(input.line..).for_each(|(record, line)| record.line = line);
        }
        input.line += records.len() as u64;
        self.extend_run(records.len(), block.lines.get_length());
        Some(records)
    }
}
