//! Puzzles on one line, among names, ratings, solutions and comments.

use std::ptr;

use smallvec::SmallVec;

use super::cells::{self, has_many_letters};
use super::rows::row::{MIN_LINE_LENGTH, Row};
use super::{hodoku, run_length, shape_tag, sudokuwiki, sukaku, variant};
use crate::format::model::ascii::{self, BAR, BORDER, DELIMITER, DIGIT, OTHER, SPACE};
use crate::format::model::error::{ReadError, ReadErrorKind};
use crate::format::model::kind::{Format, Style};
use crate::format::model::options::Options;
use crate::format::model::record::Parsed;
use crate::format::model::{classic, symbols};
use crate::grid::{GridError, Position, Shape};

/// A shorter field is a name or a rating, not even a damaged 4x4.
pub const MIN_FIELD_LENGTH: usize = 14;

/// The grids of a line.
#[derive(Default)]
pub struct LineContent {
    /// In the order written. It is empty if the line holds no whole puzzle.
    pub puzzles: SmallVec<Parsed, 1>,
    /// A solution, complete or not, beside the first puzzle.
    pub solution: Option<Parsed>,
}

impl From<Parsed> for LineContent {
    fn from(puzzle: Parsed) -> Self {
        Self { puzzles: SmallVec::from([puzzle]), solution: None }
    }
}

/// Parses the whole puzzles in the ASCII line `text`.
pub fn parse_line(text: &[u8], mut options: Options) -> LineContent {
    if is_bare(text) {
        return parse_field(text, Some(0), options).into();
    } else if text.len() < MIN_FIELD_LENGTH && !is_rounded(text) && !text.contains(&b':') {
        return LineContent::default();
    } else if let Some(parsed) = parse_special_notation(text, options) {
        return parsed.into();
    }
    let field = find_puzzle_field(text);
    if field.is_none_or(|field| field.len() != classic::CELL_COUNT)
        && let Some((cells, shape)) = shape_tag::split_tag(text)
    {
        options.shape = options.shape.or(Some(shape));
        if field.is_none() && cells.len() >= shape.cell_count() {
            return cells::parse_codes(&Row::from_text(cells, 0).codes, options).into();
        }
    }
    let Some(field) = field else { return LineContent::default() };
    match variant::find_in_title(text) {
        Some(rule) => reject_variant(rule).into(),
        None => parse_fields(text, field, options),
    }
}

/// Parses `text` if it is one field that is certainly a puzzle. This avoids building a reader.
pub fn parse_bare(text: &[u8], options: Options) -> Option<Parsed> {
    let is_small =
        || matches!(text.len(), 16 | 36 | 64) && ascii::all_bytes(text, ascii::is_digit_or_dot);
    (is_bare(text) || is_small()).then(|| parse_field(text, None, options))
}

/// Parses `text` if it is a 9x9 whose blanks are all one of the symbols in `blanks`.
pub fn parse_with_blanks(text: &[u8], blanks: &[u8], options: Options) -> Option<Parsed> {
    let is_digit = |byte: &u8| matches!(byte, b'1'..=b'9');
    let text: &[u8; classic::CELL_COUNT] = text.try_into().ok()?;
    let blank = *text.iter().find(|byte| !is_digit(byte)).filter(|blank| blanks.contains(blank))?;
    let is_cell = |byte: &u8| is_digit(byte) || *byte == blank;
    // Rules out a border, and a digit string behind a comment marker.
    let blank_count = ascii::count_matching_bytes(text, |byte| byte == blank);
    (text.iter().all(is_cell) && (3..=72).contains(&blank_count)).then_some(())?;
    Some(cells::parse_codes(&text.map(|byte| if byte == blank { b'.' } else { byte }), options))
}

/// Parses a 9x9 whose blanks are symbols that otherwise draw borders or start comments.
pub fn parse_unusual_blanks(text: &[u8], options: Options) -> Option<Parsed> {
    (ascii::collect_classes(text) & (BORDER | OTHER | BAR) != 0).then_some(())?;
    let mut words = text.split(|byte| b" \t,;\"'".contains(byte));
    words.find_map(|word| parse_with_blanks(word, b"+#~=:@$%^&!/|\\", options))
}

fn parse_special_notation(text: &[u8], options: Options) -> Option<Parsed> {
    let with_format = |format: Format, position| (Style::from(format), position);
    hodoku::parse_line(text)
        .map(|position| with_format(Format::Hodoku, position))
        .or_else(|| Some(with_format(Format::Line, run_length::parse_game_id(text)?)))
        .or_else(|| Some(reject_variant(&variant::find_in_notation(text)?)))
        .or_else(|| {
            parse_unusual_blanks(text, options).filter(|_| {
                find_puzzle_field(text)
                    .is_none_or(|field| field.len() < classic::CELL_COUNT || !is_numeric(field))
            })
        })
}

fn reject_variant(rule: &str) -> Parsed {
    (Style::default(), Err(variant::create_error(rule).into()))
}

/// Parses `puzzle` and classifies each other field of `text` that has about its length.
fn parse_fields(text: &[u8], puzzle: &[u8], options: Options) -> LineContent {
    let get_offset = |field: &[u8]| field.as_ptr().addr() - text.as_ptr().addr();
    let parse = |field| parse_field(field, Some(get_offset(field)), options);
    let mut content = LineContent::from(parse(puzzle));
    let shape = content.puzzles[0].1.as_ref().ok().map(Position::get_shape);
    let puzzle_end = get_offset(puzzle) + puzzle.len();
    let comment_start = memchr::memchr(b'#', &text[puzzle_end..]).map(|index| puzzle_end + index);
    for field in iter_fields(&text[..comment_start.unwrap_or(text.len())]) {
        if ptr::eq(field, puzzle) || field.len() < get_min_sibling_length(puzzle.len()) {
            continue;
        } else if variant::is_region_map(field, b'.') {
            if !shape.is_some_and(|shape| variant::is_box_map(field, shape)) {
                return reject_variant(variant::JIGSAW).into();
            }
        } else if !is_puzzle_like(field, puzzle.len()) {
            continue;
        } else if is_mostly(field, is_filled) || is_extension(field, puzzle) {
            content.solution.get_or_insert_with(|| parse(field));
        } else {
            let index = if get_offset(field) < puzzle_end { 0 } else { content.puzzles.len() };
            content.puzzles.insert(index, parse(field));
        }
    }
    content
}

/// The length below which a field beside a puzzle of `length` characters is a comment.
pub const fn get_min_sibling_length(length: usize) -> usize {
    (if length < classic::CELL_COUNT { length } else { classic::CELL_COUNT }) * 3 / 4
}

/// Whether `field` is a grid, and not a hash or a number, beside a puzzle of `length` characters.
fn is_puzzle_like(field: &[u8], length: usize) -> bool {
    let has_symbols = field.iter().any(u8::is_ascii_alphanumeric);
    let is_same_size = field.len() == length;
    has_symbols
        && (is_numeric(field) && (is_same_size || field.len() >= MIN_LINE_LENGTH)
            || is_same_size && length > classic::CELL_COUNT)
}

/// Whether `byte` separates a puzzle from the text beside it.
#[inline]
fn is_field_separator(byte: u8) -> bool {
    ascii::has_class(byte, SPACE | BAR | DELIMITER) | matches!(byte, b'#' | b':' | b'=' | b'&')
}

/// The fields of `text` that are long enough to be a puzzle.
fn iter_fields(mut text: &[u8]) -> impl Iterator<Item = &[u8]> {
    let all_fields = std::iter::from_fn(move || {
        let length = ascii::count_leading(text, |byte| !is_field_separator(byte));
        let (field, rest) = text.split_at(length);
        text = rest.get(1..).unwrap_or_default();
        (!field.is_empty() || !rest.is_empty()).then_some(field)
    });
    all_fields.filter(|field| field.len() >= MIN_FIELD_LENGTH || is_rounded(field))
}

/// Whether `text` is one long field, as most lines are.
#[inline]
fn is_bare(text: &[u8]) -> bool {
    text.len() > 64
        && ascii::all_bytes(text, ascii::is_symbol)
        && text.iter().any(|&byte| byte != b'.')
}

/// The first field that is meant as a puzzle, valid or not. A solution never replaces a damaged
/// puzzle.
pub fn find_puzzle_field(text: &[u8]) -> Option<&[u8]> {
    // A row of candidates has many short fields. This rules it out without a branch per field.
    let mut run_length = 0;
    text.iter().find(|&&byte| {
        run_length = (run_length + 1) * usize::from(!is_field_separator(byte));
        (run_length == MIN_FIELD_LENGTH) | (byte == b'+')
    })?;
    let (mut short_field, mut irregular_field) = (None, None);
    for field in iter_fields(text) {
        let is_square = field.len().isqrt().pow(2) == field.len();
        let is_empty_grid = || is_square && ascii::all_bytes(field, |byte| byte == b'.');
        if ascii::all_bytes(field, |byte| !byte.is_ascii_alphanumeric()) && !is_empty_grid() {
            continue;
        }
        let is_numeric = is_numeric(field);
        let is_long = || {
            field.len() > 64
                && !is_identifier_path(field)
                && (is_mostly(field, |byte| byte.is_ascii_alphanumeric() | ascii::is_blank(byte))
                    || ascii::count_class(field, DIGIT) >= 17)
        };
        let has_known_length = is_square
            || field.len() == sudokuwiki::PACKED_LENGTH
            || field.starts_with(sudokuwiki::S9B_PREFIX);
        if is_numeric && field.len() >= MIN_LINE_LENGTH
            || has_known_length && is_long()
            || is_rounded(field)
        {
            let damaged_puzzle = short_field.filter(|_| ascii::all_bytes(field, is_filled));
            return Some(damaged_puzzle.unwrap_or_else(|| find_unsolved_field(field, text)));
        }
        // Alone on its line, a short field may be a row.
        let is_alone = field.len() == ascii::trim_classes(text, SPACE | BAR | DELIMITER).len();
        short_field = short_field.or((is_numeric && !is_alone).then_some(field));
        irregular_field = irregular_field.or(is_long().then_some(field));
    }
    let is_4x4 = |field: &&[u8]| {
        field.len() == 16 && field.iter().all(|&byte| symbols::get_value(byte) <= 4)
    };
    irregular_field
        .or_else(|| short_field.filter(is_4x4).map(|field| find_unsolved_field(field, text)))
}

/// The field of `text` that `field` is the solution of, or else `field`.
fn find_unsolved_field<'a>(field: &'a [u8], text: &'a [u8]) -> &'a [u8] {
    let find_puzzle = || iter_fields(text).find(|other| is_extension(field, other));
    ascii::all_bytes(field, is_filled).then(find_puzzle).flatten().unwrap_or(field)
}

/// Whether `field` has all the digits of `puzzle`, and more.
fn is_extension(field: &[u8], puzzle: &[u8]) -> bool {
    let count_filled = |cells| ascii::count_matching_bytes(cells, is_filled);
    field.len() == puzzle.len()
        && puzzle.iter().zip(field).all(|(&given, &digit)| given == digit || !is_filled(given))
        && count_filled(field) > count_filled(puzzle)
}

/// Whether `field` is like `a.long_chain.of_names` in source code.
fn is_identifier_path(field: &[u8]) -> bool {
    let blank_count = ascii::count_class(field, ascii::BLANK);
    (1..field.len() / 4).contains(&blank_count)
        && ascii::count_class(field, DIGIT) * 10 < field.len()
        && field.iter().any(u8::is_ascii_lowercase)
}

fn is_filled(byte: u8) -> bool {
    symbols::get_value(byte) != 0
}

fn is_numeric(field: &[u8]) -> bool {
    is_mostly(field, |byte| byte.is_ascii_digit() | ascii::is_blank(byte) | (byte | 32 == b'x'))
}

/// Whether at least 90% of `field` satisfies `predicate`.
#[inline]
fn is_mostly(field: &[u8], predicate: impl Fn(u8) -> bool) -> bool {
    ascii::count_matching_bytes(field, predicate) * 10 >= field.len() * 9
}

/// Whether `field` is a large number in a spreadsheet's notation, such as `3.00005E+80`.
#[inline]
fn is_rounded(field: &[u8]) -> bool {
    matches!(
        field,
        [b'0'..=b'9', .., b'E' | b'e', b'+', b'1'..=b'9', b'0'..=b'9']
            | [b'0'..=b'9', .., b'E', b'+', b'0', b'1'..=b'9', b'0'..=b'9']
            | [b'0'..=b'9', .., b'E', b'+', b'1'..=b'9', b'0'..=b'9', b'0'..=b'9']
    )
}

/// Removes a full stop or Markdown emphasis from a grid, where those characters cannot be blanks.
fn strip_punctuation(field: &[u8]) -> &[u8] {
    let is_grid_without = |cells: &[u8], symbol: u8| {
        cells.len().isqrt().pow(2) == cells.len() && !cells.contains(&symbol)
    };
    match field {
        [b'*', b'*', cells @ .., b'*', b'*'] | [b'*', b'*', cells @ .., b'*', b'*', b'.']
            if is_grid_without(cells, b'*') =>
        {
            cells
        }
        [cells @ .., b'.'] if is_grid_without(cells, b'.') => cells,
        _ => field,
    }
}

/// The last field of `text` that is a full grid, whatever the fields before it are.
pub fn parse_last_full_grid(text: &[u8], options: Options) -> Option<Parsed> {
    let fields = iter_fields(text)
        .map(strip_punctuation)
        .filter(|cells| cells.len() < text.trim_ascii().len());
    let grids = fields.map(|cells| cells::parse_codes(cells, options));
    grids.filter(|(_, position)| position.as_ref().is_ok_and(|it| it.digits().is_full())).last()
}

/// Parses a puzzle with a character for each cell, or a packed form. `offset` is the index of
/// `field` in its line, for error messages.
pub fn parse_field(field: &[u8], offset: Option<usize>, options: Options) -> Parsed {
    let field = strip_punctuation(field);
    let is_classic = options.shape.is_none_or(|shape| shape == Shape::CLASSIC);
    let is_requested = |format| options.format == Some(format);
    match field.len() {
        classic::CELL_COUNT => {}
        _ if is_rounded(field) => return (Style::default(), Err(ReadErrorKind::Rounded.into())),
        ..200 if is_classic && field.starts_with(sudokuwiki::S9B_PREFIX) => {
            return (Format::S9b.into(), sudokuwiki::parse_s9b(field, options));
        }
        sukaku::LENGTH
            if is_requested(Format::Sukaku) || is_classic && !has_many_letters(field) =>
        {
            return (Format::Sukaku.into(), sukaku::parse_line(field));
        }
        length => {
            let packed =
                (length == sudokuwiki::PACKED_LENGTH).then(|| sudokuwiki::parse_packed(field));
            if !matches!(packed, Some(Ok(_))) && variant::is_region_map(&field[length / 2..], b'.')
            {
                return reject_variant(variant::JIGSAW);
            }
            // An invalid packed string without letters is two joined lines.
            let is_meant = || is_requested(Format::Packed) || has_many_letters(field);
            if let Some(position) = packed.filter(|position| position.is_ok() || is_meant()) {
                return (Format::Packed.into(), position);
            }
        }
    }
    let (style, position) = cells::parse_codes(field, options);
    (style, position.map_err(|error| refine_error(error, field, offset)))
}

/// Replaces `error` with a more specific one, where `field` shows how it was damaged.
fn refine_error(error: ReadError, field: &[u8], offset: Option<usize>) -> ReadError {
    match error.get_kind().clone() {
        ReadErrorKind::InvalidCharacter { cell, description, size, .. } => {
            let character = offset.map(|offset| offset + cell.row() * size + cell.column() + 1);
            ReadErrorKind::InvalidCharacter { character, cell, description, size }.into()
        }
        ReadErrorKind::Grid(GridError::CellCount { found, expected })
            if found > 0 && found.is_multiple_of(expected) =>
        {
            ReadErrorKind::JoinedLines { found, puzzle_count: found / expected }.into()
        }
        ReadErrorKind::Grid(GridError::CellCount { found, expected })
            if found < expected
                && ascii::collect_classes(field) == DIGIT
                && field[0] != b'0'
                && field.contains(&b'0') =>
        {
            ReadErrorKind::ZerosDropped { found, expected }.into()
        }
        _ => error,
    }
}
