//! Detects variant rules, so that such a puzzle is refused and never solved as a classic one.

use itertools::Itertools;

use crate::format::model::ascii;
use crate::format::model::error::ReadErrorKind;
use crate::grid::{Grid, Shape};

pub const JIGSAW: &str = "jigsaw regions";
const KILLER: &str = "killer cages";

/// Five grids need more givens than this.
const MIN_SAMURAI_GIVENS: usize = 30;

/// Each rule's name, and its keywords in lower case, singular and without separators.
const RULES: [(&str, &[&str]); 25] = [
    (KILLER, &["killer", "cage", "killercage", "sumdoku", "kenken", "kendoku"]),
    (JIGSAW, &["jigsaw", "jigmap", "irregular", "squiggly", "nonomino"]),
    ("diagonal", &["diagonal", "sudokux", "xsudoku"]),
    ("windoku", &["windoku", "hyper", "hypersudoku"]),
    ("extra regions", &["extraregion"]),
    ("disjoint sets", &["disjoint", "disjointgroup", "disjointset", "coloursudoku"]),
    ("anti-knight", &["antiknight", "knight"]),
    ("anti-king", &["antiking"]),
    ("non-consecutive", &["nonconsecutive", "anticonsecutive"]),
    ("thermometers", &["thermo", "thermometer"]),
    ("arrows", &["arrow"]),
    ("kropki dots", &["kropki", "whitedot", "blackdot"]),
    ("XV", &["xv"]),
    ("inequalities", &["greaterthan", "inequality", "inequalitie", "futoshiki"]),
    ("little killer", &["littlekiller", "littlekillersum"]),
    ("sandwich sums", &["sandwich", "sandwichsum"]),
    ("skyscrapers", &["skyscrapersudoku"]),
    ("X-sums", &["xsum"]),
    ("renban lines", &["renban"]),
    ("whisper lines", &["whisper"]),
    ("palindromes", &["palindrome"]),
    ("between lines", &["betweenline"]),
    ("odd and even cells", &["oddeven", "evenodd", "odd", "parity"]),
    (
        "marked cells or lines",
        &["circle", "shadedcell", "greenline", "greyline", "grayline", "purpleline", "consecutive"],
    ),
    ("samurai", &["samurai"]),
];

pub fn create_error(rule: &str) -> ReadErrorKind {
    ReadErrorKind::Variant(rule.to_owned())
}

/// The words of an identifier or a sentence, split at separators and camel-case boundaries, in
/// lower case.
pub fn split_identifier(text: &[u8]) -> Vec<String> {
    let is_same_word = |a: &u8, b: &u8| !(a.is_ascii_lowercase() && b.is_ascii_uppercase());
    let words = text.split(|byte| !byte.is_ascii_alphanumeric());
    let words = words.flat_map(|word| word.chunk_by(is_same_word));
    words.map(|word| String::from_utf8_lossy(word).to_ascii_lowercase()).collect()
}

/// The rule that `word` names. It is one word of `text`, or several that were joined.
fn find_by_keyword(word: &str, text: &[u8]) -> Option<&'static str> {
    let word = word.strip_suffix('s').unwrap_or(word);
    let stem = word.strip_suffix("sudoku").unwrap_or(word);
    (word != "sudokux" || has_sudoku_x(text)).then_some(())?;
    let is_named = |keywords: &[&str]| keywords.contains(&word) || keywords.contains(&stem);
    RULES.iter().find(|(_, keywords)| is_named(keywords)).map(|&(rule, _)| rule)
}

/// Whether `text` has the name `Sudoku X`. Elsewhere `x` is a blank, a variable or an X-wing.
fn has_sudoku_x(text: &[u8]) -> bool {
    let is_name = |start: usize| match &text[start + 6..] {
        [b' ', b'x', _, ..] => false,
        [b' ' | b'-' | b'_', b'x' | b'X', rest @ ..] | [b'x' | b'X', rest @ ..] => {
            !matches!(rest, [b'-' | b' ', b'w' | b'W' | b'c' | b'C', ..])
        }
        _ => false,
    };
    text.windows(6).positions(|word| word.eq_ignore_ascii_case(b"sudoku")).any(is_name)
}

/// Whether the word at `index` is denied, as in `not a killer` or `may repeat on diagonals`.
fn is_negated(words: &[String], index: usize) -> bool {
    let before = &words[index.saturating_sub(3)..index];
    matches!(before, [.., last] if last == "no" || last == "without")
        || before
            .array_windows()
            .any(|[a, b]| matches!((&**a, &**b), ("not", "a" | "an") | ("may", "repeat")))
}

/// The first rule that a word of `text`, or two adjacent ones, name. `text` must be about rules: a
/// field name, or the value of a field such as `rules`.
pub fn find_rule_name(text: &[u8]) -> Option<&'static str> {
    let words = split_identifier(text);
    (0..words.len()).find_map(|index| {
        let neighbours = &words[index.saturating_sub(1)..words.len().min(index + 2)];
        // A symmetry can be diagonal too.
        neighbours.iter().all(|word| !word.starts_with("symmetr")).then_some(())?;
        (!is_negated(&words, index)).then_some(())?;
        let pair = words.get(index + 1).map(|next| format!("{}{next}", words[index]));
        pair.and_then(|pair| find_by_keyword(&pair, text))
            .or_else(|| find_by_keyword(&words[index], text))
    })
}

/// The rule that a title states, as in `Killer Sudoku 12`. `killer` alone is also a difficulty.
#[inline]
pub fn find_in_title(text: &[u8]) -> Option<&'static str> {
    let is_doku = |end: usize| {
        text[..end].last_chunk().is_some_and(|start: &[u8; 2]| start.eq_ignore_ascii_case(b"do"))
    };
    memchr::memchr2_iter(b'k', b'K', text).any(is_doku).then_some(())?;
    let words = split_identifier(text);
    let find_name = |index: usize| {
        // The name is this word, one or two words before it, or this word and the next.
        let ranges = [
            index.saturating_sub(2)..index,
            index..index + 1,
            index.saturating_sub(1)..index + 1,
            index..index + 2,
        ];
        let mut ranges = ranges.into_iter().filter(|range| !is_negated(&words, range.start));
        ranges.find_map(|range| find_by_keyword(&words.get(range)?.concat(), text))
    };
    words.iter().positions(|word| word.contains("doku")).find_map(find_name)
}

/// The rule that a line of a configuration file enables: `AntiKnight:`, `- thermo`, `cages = [` or
/// `variant: killer`.
pub fn find_in_setting(text: &[u8]) -> Option<&'static str> {
    let is_list_item = text.trim_ascii_start().starts_with(b"- ");
    let key_length = memchr::memchr2(b':', b'=', text).or(is_list_item.then_some(text.len()))?;
    let (key, value) = text.split_at(key_length);
    let (key, value) = (split_identifier(key), split_identifier(value));
    (key.len() <= 3).then_some(())?;
    match (key.concat().as_str(), value.first().map(String::as_str)) {
        ("variant" | "rule" | "rules" | "constraints" | "type", _) => {
            find_rule_name(value.join(" ").as_bytes())
        }
        (_, Some("false" | "no" | "none" | "null" | "0")) => None,
        _ if text.trim_ascii_end().ends_with(b"[]") => None,
        (key, _) => find_by_keyword(key, text),
    }
}

/// The rule of a line in a notation that exists only for variants.
pub fn find_in_notation(text: &[u8]) -> Option<String> {
    let text = text.trim_ascii();
    let count_of =
        |symbols: &[u8]| ascii::count_matching_bytes(text, |byte| symbols.contains(&byte));
    match text {
        _ if text.starts_with(b"SumoCueV1") => {
            Some(if text.contains(&b'J') { JIGSAW } else { KILLER }.into())
        }
        // Interactive Sudoku Solver writes each constraint as `.Type~argument~argument`.
        [b'.', b'A'..=b'Z' | b'.' | b'~', ..] if count_of(b"~") > 0 && count_of(b"RCr") > 0 => {
            let types = text
                .split(|&byte| byte == b'.')
                .filter_map(|item| item.split(|&byte| byte == b'~').next());
            let types = types.filter(|name| !matches!(*name, b"" | b"Shape")).unique().take(4);
            let types =
                types.map(|name| format!("{:.24}", String::from_utf8_lossy(name))).join(", ");
            Some(format!("ISS constraints {types}").trim_end().into())
        }
        // In a compact killer, each cell is a cage's sum or an arrow to another cell of the cage.
        _ if text.len() == 81 && count_of(b"<>^`") >= 15 && count_of(b" ") == 0 => {
            (text.iter().any(u8::is_ascii_uppercase) && count_of(b"^") > 0).then(|| KILLER.into())
        }
        _ => None,
    }
}

/// Whether `labels` assign the cells of a square grid to regions: each label but `blank` covers as
/// many cells as a row has, and nearly every cell has a neighbour with the same label.
pub fn is_region_map(labels: &[u8], blank: u8) -> bool {
    let size = labels.len().isqrt();
    let pair_count = count_adjacent_pairs(labels, 1, blank);
    if size < 4 || size * size != labels.len() || pair_count < size {
        return false;
    }
    let counts = labels.iter().filter(|&&label| label != blank).counts();
    let vertical_pair_count = count_adjacent_pairs(labels, size, blank);
    counts.len() >= 2
        && counts.values().all(|&count| count == size)
        && vertical_pair_count >= counts.len()
        && pair_count + vertical_pair_count >= counts.len() * (size - 1) * 3 / 4
}

/// The number of labels other than `blank` that equal the one `stride` cells later.
#[inline]
pub fn count_adjacent_pairs(labels: &[u8], stride: usize, blank: u8) -> usize {
    let pairs = labels.iter().zip(labels.get(stride..).unwrap_or_default());
    pairs
        .fold(0_u16, |count, (&a, &b)| count.wrapping_add(u16::from((a == b) & (a != blank))))
        .into()
}

/// Whether the region map `labels` only repeats the boxes of `shape`.
pub fn is_box_map(labels: &[u8], shape: Shape) -> bool {
    let get_label = |cell| labels[shape.get_cell_index(cell)];
    labels.len() == shape.cell_count()
        && shape
            .iter_houses_of_kind(crate::HouseKind::Box)
            .all(|house| shape.iter_house_cells(house).map(get_label).all_equal())
}

/// Whether `grid` is five overlapping 9x9 grids, padded with blanks to 21x21.
pub fn is_samurai(grid: &Grid) -> bool {
    let is_padding = |a: usize, b: usize| (9..12).contains(&a) && !(6..15).contains(&b);
    grid.get_shape().get_size() == 21
        && grid.filled_count() >= MIN_SAMURAI_GIVENS
        && grid.iter_filled().all(|(cell, digit)| {
            let (row, column) = (cell.row(), cell.column());
            digit.get() <= 9 && !is_padding(row, column) && !is_padding(column, row)
        })
}
