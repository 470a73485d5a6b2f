//! Puzzles with one cell on each line: a flat array saved as text, or nested lists in block YAML.

use crate::format::codec::cells;
use crate::format::model::classic::CELL_COUNT;
use crate::format::model::limits::MAX_LINE;
use crate::format::model::options::Options;
use crate::format::model::record::Record;
use crate::format::model::symbols;

/// Fewer consecutive cells are numbers in a title or in source code.
const MIN_CELL_COUNT: usize = 16;

#[derive(Default)]
pub struct CellColumn {
    first_line: u64,
    codes: Vec<u8>,
}

impl CellColumn {
    /// Adds the line `text` if it is one digit after any list markers, and returns whether it is.
    #[inline]
    pub fn push_line(&mut self, number: u64, text: &[u8]) -> bool {
        let mut token = text.trim_ascii();
        while let Some(rest) = token.strip_prefix(b"- ") {
            token = rest;
        }
        // A run of cells such as `3.000000` could pass for a float.
        let is_number = matches!(
            token,
            [b'0'..=b'9'] | [b'0'..=b'9', b'.', b'0'] | [.., b'e', b'+', b'0', b'0']
        );
        if !is_number
            || symbols::get_value(symbols::parse_code(token)) > 9
            || self.codes.len() > MAX_LINE
        {
            return false;
        } else if self.codes.is_empty() {
            self.first_line = number;
        }
        self.codes.push(symbols::parse_code(token));
        true
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.codes.is_empty()
    }

    /// Ends the column. Returns its 9x9 puzzles, or else one record for all its cells.
    pub fn take_records(&mut self, options: Options) -> Vec<Record> {
        let codes = std::mem::take(&mut self.codes);
        let length = if codes.len().is_multiple_of(CELL_COUNT) { CELL_COUNT } else { codes.len() };
        let puzzles = codes.chunks(length).filter(|cells| cells.len() >= MIN_CELL_COUNT);
        let lines = (self.first_line..).step_by(length);
        lines
            .zip(puzzles)
            .map(|(line, codes)| Record::from_parsed(line, cells::parse_codes(codes, options)))
            .collect()
    }
}
