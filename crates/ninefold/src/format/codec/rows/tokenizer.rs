//! Splits a line into cells: at delimiters, at bars, at spaces, or between all characters.

use smallvec::SmallVec;

use super::row::{LineKind, Row};
use super::{pencil, prose};
use crate::format::model::ascii::{
    self, BAR, BLANK, BORDER, DELIMITER, DIGIT, LETTER, NON_ASCII, OTHER, SPACE,
};
use crate::format::model::kind::Format;
use crate::format::model::symbols::{self, EMPTY, GROUP};
use crate::grid::Shape;

type Tokens<'a> = SmallVec<&'a [u8], 16>;

/// Enough to tell that a line has more cells than the largest grid.
const MAX_TOKEN_COUNT: usize = 4 * Shape::MAX_SIZE * Shape::MAX_SIZE + 1;

impl Row {
    /// Tokenizes any ASCII `text`.
    pub fn from_text(text: &[u8], line: u64) -> Self {
        let classes = ascii::collect_classes(text);
        let has_symbols = classes & (DIGIT | LETTER) != 0;
        let mut row = Self { line, format: Format::Grid, ..Self::default() };
        if !has_symbols && classes & (BORDER | OTHER) != 0 {
            row.kind = if text.contains(&NON_ASCII) { LineKind::Prose } else { LineKind::Border };
            return row;
        }
        row.has_bars = classes & BAR != 0;
        if classes & !(DIGIT | BLANK) == 0 {
            row = Self::from_codes(text, Format::Compact, line);
        } else if classes & (BAR | DELIMITER) != 0 && row.split_at_delimiters(text, classes) {
            (row.format, row.has_bars) = (Format::Sheet, false);
        } else if row.has_bars {
            row.split_at_bars(text, classes);
        } else {
            row.split_at_spaces(&[text], SPACE | DELIMITER);
        }
        if !has_symbols && row.codes.iter().any(|&code| code != b'.') {
            let is_uniform = row.codes.iter().all(|&code| code == row.codes[0]);
            row.kind = if is_uniform { LineKind::Blanks } else { LineKind::Border };
        } else if prose::is_date(text)
            || classes & (LETTER | BORDER | OTHER) != 0 && prose::is_prose(text, &row)
        {
            row.kind = LineKind::Prose;
        }
        row
    }

    /// The longest sequence of cells in a line of prose or code, if it could be a row or a puzzle.
    pub fn from_prose(text: &[u8], line: u64) -> Option<Self> {
        let cells = prose::find_cell_sequence(text)?;
        let row = Self::from_text(cells, line);
        // Three separate numbers may be the coordinates and the value of a given.
        let is_row = match row.get_width() {
            3 => cells.contains(&b',') && row.format == Format::Grid,
            width => width >= 4 && !(width < 9 && ascii::parse_number::<f64>(cells).is_some()),
        };
        (is_row && row.kind == LineKind::Cells).then_some(Self { is_embedded: true, ..row })
    }

    /// A spreadsheet's row, in which an empty field is a blank.
    fn split_at_delimiters(&mut self, text: &[u8], classes: u8) -> bool {
        let delimiters: &[u8] = match text.contains(&b'|') {
            true if classes & (SPACE | BLANK) != 0 => return false,
            true => b"|",
            false => b"\t;,",
        };
        let is_used =
            |&&delimiter: &&u8| ascii::count_matching_bytes(text, |byte| byte == delimiter) >= 3;
        let Some(&delimiter) = delimiters.iter().find(is_used) else { return false };
        let text = match text.trim_ascii() {
            [b'[' | b'(' | b'{', list @ .., b','] => list,
            _ => text,
        };
        let mut max_length = 0;
        for field in
            text.split(|&byte| byte == delimiter).map(|field| ascii::trim_classes(field, SPACE))
        {
            self.codes.push(symbols::parse_code(field));
            max_length = field.len().max(max_length);
        }
        let group_count = ascii::count_matching_bytes(&self.codes, |code| code == GROUP);
        let filled_count = ascii::count_matching_bytes(&self.codes, |code| code != EMPTY);
        // Bars and commas also separate runs of cells, and tabs also indent.
        let is_sheet = match delimiter {
            b'|' => group_count == 0 && (self.get_width() > 9 || max_length <= 1),
            b'\t' => {
                group_count == 0
                    || group_count == 1 && filled_count > 3 && filled_count < self.get_width()
            }
            _ if group_count > 0 && filled_count == 3 && self.get_width() == 4 => false,
            _ => {
                group_count * 2 <= filled_count
                    && (group_count <= 1 || filled_count < self.get_width())
            }
        };
        if !is_sheet {
            self.codes.clear();
        }
        is_sheet
    }

    fn split_at_bars(&mut self, text: &[u8], classes: u8) {
        let parts: Tokens = text
            .trim_ascii()
            .split(|&byte| ascii::has_class(byte, BAR))
            .take(MAX_TOKEN_COUNT)
            .collect();
        let [left, inner @ .., right] = &parts[..] else { return };
        // The text outside a frame is a row label or a comment.
        let is_one_cell = |part: &[u8]| ascii::trim_classes(part, SPACE | DELIMITER).len() <= 2;
        let is_outside = |part: &[u8]| match ascii::trim_classes(part, SPACE | DELIMITER) {
            [] | [b'#', b' ', ..] => true,
            _ => is_one_cell(part) && !inner.iter().all(|part| is_one_cell(part)),
        };
        let is_latex_row = left.is_empty() && right == b".";
        let is_framed = inner.len() >= 2 && is_outside(left) && (is_outside(right) || is_latex_row);
        let mut boxes = Tokens::from(if is_framed { inner } else { &parts });
        boxes.retain(|part| !part.is_empty());
        if !(is_framed
            && (classes & BLANK == 0 && self.split_fixed_width(&boxes)
                || self.split_table_cells(&boxes)))
        {
            // Commas with no space after them separate the candidates of a large grid.
            let has_comma_lists = classes & DELIMITER != 0
                && text.contains(&b' ')
                && text.contains(&b',')
                && ascii::find_substring(text, ", ").is_none();
            self.split_at_spaces(&boxes, if has_comma_lists { SPACE } else { SPACE | DELIMITER });
        }
    }

    /// A row whose blanks are spaces, so only the offset between the bars gives a digit's column.
    fn split_fixed_width(&mut self, boxes: &[&[u8]]) -> bool {
        let (stack_count, length) = (boxes.len(), boxes.first().map_or(0, |first| first.len()));
        // A cell is `pitch` characters wide: its right-aligned digits, and then a space.
        let (pitch, columns) = match (stack_count, length) {
            (3, 3) => (1, 3),
            (2, 5 | 7 | 9) | (3, 5 | 7) => (2, length / 2),
            (4.., _) if length == 2 * stack_count + 1 => (2, stack_count),
            _ if length % 3 == 1
                && length / 3 >= stack_count.max(10_usize.div_ceil(stack_count.max(1))) =>
            {
                (3, length / 3)
            }
            _ => return false,
        };
        let padding = length - pitch * columns;
        let is_aligned = |slot: &[u8]| {
            matches!(slot, [_] | [_, b' '] | [b' ', _, b' '] | [_, b'!'..=b'~', b' '])
        };
        let is_box = |part: &&[u8]| {
            part.len() == length
                && part[..padding].trim_ascii().is_empty()
                && part[padding..].chunks(pitch).all(is_aligned)
        };
        // Without padding beside the bars, a box is one cell shorter than it is with it.
        let is_unpadded = |part: &&[u8]| {
            part.len() == length && part.iter().skip(1).step_by(2).all(|&byte| byte == b' ')
        };
        let (padding, columns) = if boxes.iter().all(is_box)
            && !(length == 5 && stack_count == 3 && boxes.iter().all(is_unpadded))
        {
            (padding, columns)
        } else if pitch == 2 && boxes.iter().all(is_unpadded) {
            (0, columns + 1)
        } else {
            return false;
        };
        let slots = boxes.iter().flat_map(|part| part[padding..].chunks(pitch));
        let codes: SmallVec<_, _> =
            slots.map(|slot| symbols::parse_code(slot.trim_ascii())).collect();
        // Short lists of candidates may happen to line up so too.
        if codes.contains(&b'!') || pitch == 3 && symbols::find_max_value(&codes) > codes.len() {
            return false;
        }
        self.codes = codes;
        self.box_width = Some(columns);
        if pitch == 1 {
            self.format = Format::Ss;
        }
        true
    }

    /// A table with a bar after every cell, as in Markdown.
    fn split_table_cells(&mut self, cells: &[&[u8]]) -> bool {
        let codes = cells.iter().map(|cell| symbols::parse_code(cell.trim_ascii()));
        let is_table = cells.len() >= 4
            && cells.iter().all(|cell| cell.len() == 1 || cell.contains(&b' '))
            // The first cell may be a label.
            && codes.clone().skip(1).all(|code| code != GROUP);
        if is_table {
            self.codes.extend(codes);
        }
        is_table
    }

    fn split_at_spaces(&mut self, boxes: &[&[u8]], separators: u8) {
        let mut tokens = Tokens::new();
        let (mut box_width, mut is_uniform) = (None, true);
        'boxes: for part in boxes {
            let start = tokens.len();
            for token in ascii::split_words(part, separators) {
                match token {
                    _ if tokens.len() == MAX_TOKEN_COUNT => break 'boxes,
                    [b':' | b'+'] | b":=" => {}
                    // A comment, unless it highlights candidates.
                    [b'#', rest @ ..] if !rest.first().is_some_and(u8::is_ascii_digit) => break,
                    _ => tokens.push(token),
                }
            }
            is_uniform &= *box_width.get_or_insert(tokens.len() - start) == tokens.len() - start;
        }
        self.box_width = box_width.filter(|_| is_uniform);
        let mut run_count = 0;
        for (column, token) in tokens.iter().enumerate() {
            let code = symbols::parse_code(token);
            let list =
                matches!(code, GROUP | b'!').then(|| pencil::parse_candidates(token)).flatten();
            run_count += usize::from(code == GROUP && list.is_none());
            self.codes.push(if list.is_some() { GROUP } else { code });
            self.candidate_lists.extend(list);
            self.placed_mask |= u64::from(matches!(token, [b'u', b'1'..=b'9'])) << (column % 64);
        }
        if are_runs(&tokens, run_count) {
            self.format = if self.has_bars { Format::Ss } else { Format::Compact };
            (self.codes, self.candidate_lists, self.placed_mask) = Default::default();
            tokens.iter().for_each(|token| self.codes.extend(*token));
            self.box_width = Some(tokens[0].len())
                .filter(|&length| tokens.iter().all(|token| token.len() == length));
        }
    }
}

/// Whether each token is a run of cells. `run_count` of them are neither a number nor a list of
/// candidates.
fn are_runs(tokens: &[&[u8]], run_count: usize) -> bool {
    if tokens.iter().all(|token| token.len() == 1) {
        return false;
    }
    let is_uniform = tokens.iter().all(|token| token.len() == tokens[0].len());
    let is_full_grid =
        || tokens[0].len() == tokens.len() && tokens.iter().any(|token| !token.is_sorted());
    tokens.len() <= 3
        || run_count * 2 > tokens.len()
        || is_uniform && (run_count > 0 || is_full_grid())
}
