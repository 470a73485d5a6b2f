//! Recognises the values that are one row or one grid, from their structure alone.

use itertools::Itertools;
use smallvec::SmallVec;

use super::value::{Data, TUPLE_KEY, Value, collect_codes};
use crate::format::codec::rows::row::{LineKind, MIN_LINE_LENGTH, Row};
use crate::format::codec::{cells, variant};
use crate::format::model::ascii;
use crate::format::model::classic::CELL_COUNT;
use crate::format::model::error::ReadErrorKind;
use crate::format::model::kind::Format;
use crate::format::model::options::Options;
use crate::format::model::record::Parsed;
use crate::format::model::symbols::{self, EMPTY, GROUP};
use crate::grid::{Position, Shape};

/// The cells of `value`, if it is a list of cells or an object with a field for each, such as `c0`
/// to `c80` or `A1` to `I9`.
#[inline]
pub fn get_cell_codes(value: &Value) -> Option<SmallVec<u8, 16>> {
    let Data::Object(fields) = &value.data else { return value.to_codes() };
    collect_codes(select_cell_fields(fields)?.into_iter())
}

/// The `fields` that are named as cells, in order. Only those of a whole puzzle may have other
/// fields than an index beside them.
#[inline]
fn select_cell_fields<'v, 'a>(fields: &'v [Value<'a>]) -> Option<Vec<&'v Value<'a>>> {
    let is_cell = |field: &&Value| matches!(field.key, [.., b'0'..=b'9'] | [b'A'..=b'Z']);
    let cell_count = fields.iter().filter(is_cell).count();
    let index_count = || fields.iter().filter(|field| field.key == b"index").count();
    (cell_count >= CELL_COUNT || cell_count >= 4 && cell_count + index_count() == fields.len())
        .then_some(())?;
    let mut cells = Vec::from_iter(fields.iter().filter(is_cell));
    // Sorted keys put `c10` before `c2`.
    cells.sort_by_key(|field| (field.key.len(), field.key));
    Some(cells)
}

/// `value` as a row of a grid, or as all the cells of a puzzle.
pub fn to_row(value: &Value) -> Option<Row> {
    let row = match value.data {
        // A range such as `1..9`.
        Data::Word(word) if word.len() < 6 => return None,
        Data::Text(text) | Data::Word(text) if text.len() < 4 * Shape::MAX_SIZE => {
            let mut buffer = Vec::new();
            let text = ascii::to_ascii(text, &mut buffer);
            let is_digit_or_space = |byte| matches!(byte, b'1'..=b'9' | b' ');
            let row = match text.len() {
                81 if ascii::all_bytes(text, is_digit_or_space) => return None,
                9 if ascii::all_bytes(text, is_digit_or_space) => {
                    Row::from_codes(text, Format::Compact, value.line)
                }
                _ => Row::from_text(text, value.line),
            };
            let is_whole = row.get_width() >= MIN_LINE_LENGTH && row.format == Format::Compact;
            let is_row = matches!(row.kind, LineKind::Cells | LineKind::Blanks) && !is_whole;
            (is_row && row.get_width() <= Shape::MAX_SIZE).then_some(row)?
        }
        _ => Row::from_codes(&get_cell_codes(value)?, Format::Json, value.line),
    };
    (row.get_width() >= 4).then_some(row)
}

/// Parses `items` if they are N lists of N cells, for an N that no whole puzzle has as its cell
/// count.
#[inline]
pub fn parse_matrix(items: &[Value], options: Options) -> Option<Parsed> {
    matches!(items.len(), 4..16).then_some(())?;
    let mut codes = SmallVec::<u8, 81>::new();
    for (index, item) in items.iter().enumerate() {
        match item.data {
            Data::DigitList(text) => codes.extend(text.iter().filter(|byte| byte.is_ascii_digit())),
            _ => codes.extend(item.to_codes()?),
        }
        (codes.len() == (index + 1) * items.len()).then_some(())?;
    }
    Some(cells::parse_codes(&codes, options))
}

/// Parses `value` if it is a list, flat or by rows, with an object for each cell: `{"value": 4,
/// "given": true}`.
pub fn parse_cell_objects(value: &Value, options: Options) -> Option<Parsed> {
    let items = value.get_children();
    let is_flat = items.first()?.is_object();
    let objects: Vec<&Value> = match is_flat {
        true => {
            items.first().filter(|first| is_cell_object(first)).map(|_| items.iter().collect())?
        }
        false => {
            items.iter().flat_map(Value::get_children).take_while(|cell| cell.is_object()).collect()
        }
    };
    let is_square = if is_flat {
        objects.len().isqrt().pow(2) == objects.len()
    } else {
        objects.len() == items.len().pow(2)
    };
    (objects.len() >= 16 && is_square && objects.iter().all(|cell| is_cell_object(cell)))
        .then_some(())?;
    let has_field = |key| objects.iter().any(|cell| cell.get_field(key).is_some());
    if has_field("region") || has_field("givenPencilMarks") {
        let rule = if has_field("region") { variant::JIGSAW } else { "restricted candidates" };
        return Some((Format::Json.into(), Err(variant::create_error(rule).into())));
    }
    let parse_where = |flag: Option<&str>| {
        let is_included = |cell: &Value| {
            flag.is_none_or(|flag| cell.get_field(flag).is_some_and(Value::is_truthy))
        };
        let get_code = |cell: &&Value| {
            find_digit(cell).filter(|_| is_included(cell)).map_or(EMPTY, Value::to_code)
        };
        cells::parse_codes(&objects.iter().map(get_code).collect::<Vec<_>>(), options)
    };
    let flag = ["given", "isGiven", "fixed", "isFixed", "readOnly", "readonly", "locked"]
        .into_iter()
        .find(|flag| has_field(flag));
    let (style, givens) = parse_where(flag);
    // In f-puzzles, a value that is not `given` is the setter's scratch work.
    let digits = parse_where(flag.filter(|&flag| flag == "given")).1;
    let combine = |givens: Position| {
        Ok(Position::new(givens.digits().clone(), Some(digits?.digits().clone()), None)?)
    };
    Some((style, givens.and_then(combine)))
}

fn find_digit<'v, 'a>(cell: &'v Value<'a>) -> Option<&'v Value<'a>> {
    ["value", "digit", "val", "number"].into_iter().find_map(|key| cell.get_field(key))
}

/// Whether `value` is an object that has at most a digit, flags and lists of notes.
fn is_cell_object(value: &Value) -> bool {
    let is_long_text = |field: &Value| matches!(field.data, Data::Text(text) | Data::EscapedText(text) if text.len() >= 16);
    let is_nested = |field: &Value| {
        field.get_children().iter().any(|item| item.to_text().is_none())
            || field.to_codes().is_some_and(|codes| codes.len() > 64)
    };
    value.is_object()
        && find_digit(value).is_none_or(|digit| digit.to_code() != GROUP)
        && !value.get_children().iter().any(|field| is_long_text(field) || is_nested(field))
}

/// The error for a layout whose meaning differs between programs.
pub fn find_ambiguous_layout(value: &Value) -> Option<ReadErrorKind> {
    let children = value.get_children();
    let is_triple = |item: &Value| {
        let is_number =
            |&code: &u8| code != EMPTY && code != b'.' && symbols::get_value(code) != u8::MAX;
        let has_coordinates =
            || ["position", "row", "r", "x"].into_iter().any(|key| item.get_field(key).is_some());
        item.key == TUPLE_KEY
            || item.to_codes().is_some_and(|codes| codes.len() == 3 && codes.iter().all(is_number))
            || has_coordinates() && find_digit(item).is_some()
    };
    let is_column = |column: &Value| {
        column.is_indexed()
            && column.get_children().len() == children.len()
            && get_cell_codes(column).is_some()
    };
    if children.len() < 4 {
        None
    } else if children.iter().all(is_triple) {
        Some(ReadErrorKind::Coordinates)
    } else {
        (value.is_object() && children.iter().all(is_column))
            .then_some(ReadErrorKind::AmbiguousOrientation)
    }
}

/// The puzzles of a data frame that has a column for each of 81 cells.
pub fn parse_cell_columns(value: &Value, options: Options) -> Option<Vec<Parsed>> {
    (value.is_object() && value.get_children().len() >= CELL_COUNT).then_some(())?;
    let to_codes = |column: &Value| match column.is_indexed() {
        true => collect_codes(column.get_children().iter()),
        false => column.to_codes(),
    };
    let columns = select_cell_fields(value.get_children())?;
    let columns: Vec<_> = columns.into_iter().map(to_codes).collect::<Option<_>>()?;
    let row_count = columns.iter().map(|column| column.len()).all_equal_value().ok()?;
    // With 81 rows, each field could as well be a puzzle.
    (columns.len() == CELL_COUNT && row_count != CELL_COUNT && row_count > 0).then_some(())?;
    let get_row = |row: usize| Vec::from_iter(columns.iter().map(|column| column[row]));
    Some((0..row_count).map(|row| cells::parse_codes(&get_row(row), options)).collect())
}
