//! Lines that hold no cells: comments, section headers, shape tags, saved moves and binary data.

use super::line_parser::{LineParser, SkippedSection, find_placeholder, is_solution_label};
use super::simple_sudoku;
use crate::format::codec::{line, shape_tag, variant};
use crate::format::model::ascii::{self, DIGIT, SPACE};
use crate::format::model::error::{ReadError, ReadErrorKind};
use crate::format::model::limits::MAX_LINE;
use crate::format::model::options::Purpose;
use crate::format::model::record::Record;

impl LineParser {
    /// Before the first puzzle, any NUL byte marks a binary file. After it, many mark UTF-16.
    #[inline]
    pub fn is_binary_line(&self, text: &[u8]) -> bool {
        let count_nul_bytes = || ascii::count_matching_bytes(text, |byte| byte == 0);
        memchr::memchr(0, text).is_some()
            && (!self.queue.has_puzzles
                || text.len() <= MAX_LINE && count_nul_bytes() * 4 >= text.len())
    }

    /// Reports a line with NUL bytes, and returns whether reading can continue.
    pub fn report_nul_bytes(&mut self, number: u64, text: &[u8]) -> bool {
        if !self.queue.has_puzzles && self.rows.is_empty() || self.queue.context.embedding_depth > 0
        {
            self.queue.ready.push_back(Record::from_error(number, ReadErrorKind::Binary));
            return false;
        }
        // Each line that is long enough for a puzzle keeps its index.
        let length = text.iter().filter(|&&byte| byte != 0).count();
        if length >= 64 || length > 0 && self.section != SkippedSection::Utf16 {
            self.push_error(number, ReadErrorKind::NulBytes);
            self.section = SkippedSection::Utf16;
        }
        true
    }

    pub fn is_skipping(&self) -> bool {
        matches!(self.section, SkippedSection::SadMan { .. })
    }

    /// Handles an empty line, a comment, or a line that belongs to another record, and returns
    /// whether `text` is one.
    #[inline]
    pub(super) fn parse_directive(&mut self, number: u64, text: &[u8]) -> bool {
        let trimmed = text.trim_ascii();
        self.has_text |= !trimmed.is_empty();
        if self.section != SkippedSection::None && self.is_skipped(trimmed) {
            return true;
        }
        match trimmed {
            [b'[', b'A'..=b'Z', .., b']'] if self.queue.is_sdk || trimmed == b"[Puzzle]" => {
                self.end_grid();
                self.queue.is_sdk = true;
                if trimmed != b"[Puzzle]" {
                    self.section = SkippedSection::SadMan { has_lines: false };
                }
            }
            [b'p', b' ', b'c', b'n', b'f', b' ', ..] => {
                let reason = "the numbering of its variables differs between encodings";
                self.push_error(number, ReadError::new_malformed("DIMACS CNF formula", reason));
                self.section = SkippedSection::Dimacs;
            }
            [b'*', b'-', .., b'-', b'*'] => {
                self.queue.hints.is_framed = true;
                return false;
            }
            _ if simple_sudoku::is_move(trimmed) => {
                self.end_grid();
                return self.queue.apply_move(trimmed);
            }
            _ if ascii::is_comment(trimmed) => return self.parse_comment(number, trimmed),
            _ if ascii::trim_start(text, SPACE).is_empty() => self.rows.push_empty_line(),
            _ => return false,
        }
        true
    }

    fn is_skipped(&mut self, text: &[u8]) -> bool {
        let is_skipped = match &mut self.section {
            SkippedSection::SadMan { has_lines } => {
                let is_next_puzzle =
                    std::mem::replace(has_lines, true) && line::find_puzzle_field(text).is_some();
                !(text.is_empty() || text.starts_with(b"[") || is_next_puzzle)
            }
            SkippedSection::Dimacs => {
                text.len() < 2 || text.starts_with(b"c ") || text.ends_with(b" 0")
            }
            SkippedSection::None | SkippedSection::Utf16 => false,
        };
        if !is_skipped {
            self.section = SkippedSection::None;
        }
        is_skipped
    }

    /// Returns `false` if `text` is not a comment after all, but cells with `#` for a blank.
    fn parse_comment(&mut self, number: u64, text: &[u8]) -> bool {
        let options = self.queue.context.options;
        let is_row = text.len() == 9
            && text.iter().all(|byte| matches!(byte, b'#' | b'1'..=b'9'))
            && (1..8).contains(&ascii::count_class(text, DIGIT));
        let first_word = text.split(u8::is_ascii_whitespace).next().unwrap_or_default();
        // A response may mark its answer with `####`.
        let is_answer = self.queue.context.purpose != Purpose::Puzzles
            && text.starts_with(b"##")
            && line::find_puzzle_field(text).is_some();
        if is_row || is_answer || line::parse_unusual_blanks(first_word, options).is_some() {
            return false;
        } else if let Some(reason) = find_placeholder(text).filter(|_| options.keep_placeholders) {
            self.push_error(number, ReadErrorKind::NoAnswer(reason.to_owned()));
        } else if let Some((b"#", shape)) = shape_tag::split_tag(text) {
            self.end_grid();
            (self.queue.hints.shape, self.rows.options.shape) =
                (Some(shape), options.shape.or(Some(shape)));
        } else if variant::find_in_title(text).is_some() || is_solution_label(text) {
            self.parse_title(text);
        } else {
            self.rows.push_empty_line();
        }
        true
    }
}
