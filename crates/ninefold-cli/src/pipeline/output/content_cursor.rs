//! Matching a file against expected text, ignoring layout.

use std::collections::VecDeque;

/// A position in the content characters of a file: all but whitespace, separators and borders.
pub struct ContentCursor<L> {
    lines: L,
    read_line_count: u64,
    /// Content characters that were read but not consumed, each with its line number.
    lookahead: VecDeque<(char, u64)>,
}

impl<L: Iterator<Item = Vec<u8>>> ContentCursor<L> {
    pub fn new(lines: L) -> Self {
        Self { lines, read_line_count: 0, lookahead: VecDeque::new() }
    }

    /// Advances past the content characters of `text` if they come next, and returns whether they did.
    pub fn consume_text(&mut self, text: &str) -> bool {
        let mut length = 0;
        for expected in text.lines().flat_map(iter_content_characters) {
            if self.peek_character(length).is_none_or(|(actual, _)| actual != expected) {
                return false;
            }
            length += 1;
        }
        self.lookahead.drain(..length);
        true
    }

    /// The line number of the next content character, or `None` at the end of the file.
    pub fn peek_line_number(&mut self) -> Option<u64> {
        self.peek_character(0).map(|(_, line_number)| line_number)
    }

    fn peek_character(&mut self, offset: usize) -> Option<(char, u64)> {
        while self.lookahead.len() <= offset {
            let line = self.lines.next()?;
            self.read_line_count += 1;
            let line = String::from_utf8_lossy(&line);
            let characters = iter_content_characters(&line);
            self.lookahead.extend(characters.map(|character| (character, self.read_line_count)));
        }
        Some(self.lookahead[offset])
    }
}

/// The content characters of `line`, in uppercase and with `.` for every blank symbol.
fn iter_content_characters(line: &str) -> impl Iterator<Item = char> {
    let is_border = (line.contains("--") || line.contains("=="))
        && line.chars().all(|character| is_separator(character) || "-=+*.:".contains(character));
    let characters = if is_border { "" } else { line }.chars();
    characters.filter(|&character| !is_separator(character)).map(|character| match character {
        '0' | '_' | '*' | '-' | '?' | 'x' | 'X' | '·' => '.',
        _ => character.to_ascii_uppercase(),
    })
}

fn is_separator(character: char) -> bool {
    const BOX_DRAWING: std::ops::RangeInclusive<char> = '\u{2500}'..='\u{257f}';
    matches!(character, '|' | ',' | ';' | '/' | '"' | '\'' | '[' | ']' | '\u{feff}')
        || character.is_whitespace()
        || BOX_DRAWING.contains(&character)
}
