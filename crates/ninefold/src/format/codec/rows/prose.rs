//! Distinguishes titles, comments and source code from a row with a typing error.

use super::row::Row;
use crate::format::model::ascii::{self, BAR, BLANK, DELIMITER, DIGIT, LETTER, NON_ASCII, SPACE};
use crate::format::model::kind::Format;
use crate::format::model::symbols::{self, EMPTY, GROUP};

/// Whether `text`, tokenized as `row`, is made of words and not of cells.
pub fn is_prose(text: &[u8], row: &Row) -> bool {
    let (width, has_digits) = (row.get_width(), ascii::collect_classes(text) & DIGIT != 0);
    let is_invalid = |&&code: &&u8| match code {
        _ if symbols::get_value(code) != u8::MAX => false,
        _ if code.is_ascii_alphabetic() && (width > 9 || !has_digits) => {
            usize::from((code | 32) - b'a') >= width
        }
        _ => true,
    };
    let invalid_count = row.codes.iter().filter(is_invalid).count() - row.candidate_lists.len();
    let before_comment = text.split(|&byte| byte == b'#').next().unwrap_or_default();
    // Names of columns, such as `c1`, would pass for highlighted candidates.
    let is_header = || {
        row.candidate_lists.len() == width
            && ascii::count_class(text, LETTER) >= width
            && !text.contains(&b'u')
    };
    let has_word = || {
        // In a sheet, a word beside many cells is a label, and beside few a title.
        let count_filled = || ascii::count_matching_bytes(&row.codes, |code| code != EMPTY);
        (row.format != Format::Sheet || count_filled() <= 2)
            && ascii::split_words(before_comment, SPACE | BAR | DELIMITER).any(is_word)
    };
    let is_code = || row.format != Format::Sheet && is_source_code(before_comment, width);
    // Digits and one other symbol, in a row's width, are cells with an unknown blank: report them.
    let has_unknown_blank = || {
        let mut invalid_codes = row.codes.iter().filter(is_invalid);
        let first = invalid_codes.next().filter(|&&code| code != NON_ASCII || width == 9);
        let digit_count = ascii::count_class(&row.codes, DIGIT);
        first.is_some_and(|first| invalid_codes.all(|code| code == first))
            && (width == 9 && digit_count >= 2 && first != Some(&GROUP)
                || width == 81 && digit_count >= 17)
    };
    invalid_count * 4 > width && !has_unknown_blank() || is_header() || is_code() || has_word()
}

/// Whether `text` has identifiers. A row of letters has no operators, and does not repeat them.
fn is_source_code(text: &[u8], width: usize) -> bool {
    let is_letter = |byte: &u8| byte.is_ascii_alphabetic() && byte | 32 != b'x';
    let mut words = text.split(|byte| !is_letter(byte)).filter(|word| !symbols::is_null_word(word));
    let letters = text.iter().filter(|byte| is_letter(byte));
    let distinct_count =
        letters.clone().fold(0_u32, |set, letter| set | 1 << (letter & 31)).count_ones();
    let has_operator = text.iter().any(|byte| b"=;(){}:<>&\"".contains(byte));
    let is_assignment = text.iter().any(|byte| b"=;".contains(byte))
        && distinct_count > 0
        && ascii::count_class(text, BLANK) < 4;
    let mut assigned_value = text.iter().skip_while(|&&byte| byte != b'=');
    is_assignment
        || assigned_value.any(|byte| b"\"'`".contains(byte))
        || words.any(|word| word.len() >= 3)
            && (has_operator || width <= 64 && letters.count() >= distinct_count as usize + 2)
}

/// The part of `text` that spans its longest sequence of tokens made of digits and blanks.
pub fn find_cell_sequence(text: &[u8]) -> Option<&[u8]> {
    let get_offset = |token: &[u8]| token.as_ptr().addr() - text.as_ptr().addr();
    let (mut longest, mut start) = (0..0, None);
    for token in ascii::split_words(text, SPACE | BAR | DELIMITER) {
        // After a closing bracket, a dot ends a sentence or a fact.
        let is_full_stop = token == b"." && text[..get_offset(token)].ends_with(b")");
        if ascii::collect_classes(token) & !(DIGIT | BLANK) != 0 || is_full_stop {
            start = None;
            continue;
        }
        let range = *start.get_or_insert(get_offset(token))..get_offset(token) + token.len();
        if range.len() > longest.len() {
            longest = range;
        }
    }
    (longest.len() >= 4).then(|| &text[longest])
}

/// Whether `token` has letters of both cases, is an identifier such as `solved_board`, or is only
/// letters (before any punctuation mark) that repeat or are few and lowercase.
fn is_word(token: &[u8]) -> bool {
    let is_not_blank = |letter: &u8| letter | 32 != b'x';
    let count_case = |is_cased: fn(&u8) -> bool| {
        token.iter().copied().filter(is_cased).filter(is_not_blank).count()
    };
    let (lowercase_count, uppercase_count) =
        (count_case(u8::is_ascii_lowercase), count_case(u8::is_ascii_uppercase));
    if lowercase_count + uppercase_count < 2 || symbols::parse_code(token) != GROUP {
        return false;
    }
    let letters =
        &token[..token.len() - usize::from(!token[token.len() - 1].is_ascii_alphanumeric())];
    let is_repeat =
        |index: usize| is_not_blank(&letters[index]) && letters[..index].contains(&letters[index]);
    let is_natural_word =
        || lowercase_count > 0 && letters.len() < 16 || (1..letters.len()).any(is_repeat);
    let is_name = || {
        letters.len() < 16
            && lowercase_count > 6
            && lowercase_count + 1 == letters.len()
            && letters.contains(&b'_')
    };
    lowercase_count > 1 && uppercase_count > 0
        || is_name()
        || ascii::collect_classes(letters) == LETTER && is_natural_word()
}

/// Whether `text` is a date, such as `2024-03-09` or `9.3.2024`. No row has both a 0 and another
/// blank.
#[inline]
pub fn is_date(text: &[u8]) -> bool {
    let text = text.trim_ascii();
    let iter_parts = || text.split(|byte| b"-./".contains(byte));
    let has_year = matches!(
        text,
        [b'2', b'0', _, _, b'-' | b'.' | b'/', ..] | [.., b'-' | b'.' | b'/', b'2', b'0', _, _]
    );
    text.len() <= 10
        && text.contains(&b'0')
        && has_year
        && iter_parts().count() == 3
        && iter_parts().all(|part| ascii::collect_classes(part) == DIGIT)
}

/// Whether `rows` are too few to be even a damaged grid: a number, labels, an identifier, or digits
/// in prose or code.
pub fn is_noise(rows: &[Row], is_among_lines: bool) -> bool {
    let count_where = |predicate: fn(&u8) -> bool| {
        rows.iter().flat_map(|row| &row.codes).filter(|code| predicate(code)).count()
    };
    let is_identifier = || {
        let cell_count = count_where(|_| true);
        count_where(|&code| symbols::get_value(code) == u8::MAX) * 4 > cell_count
            && count_where(|code| b". ".contains(code)) * 4 < cell_count
    };
    let is_tiny = || !is_among_lines && count_where(|_| true) < 9;
    match rows {
        [row] if row.is_number() || row.is_labels() => true,
        [first, ..] if rows.iter().all(|row| row.is_embedded) && !first.could_be_line() => {
            rows.len() * 4 <= first.get_width() * 3 || first.get_width() < 4 && rows.len() < 8
        }
        _ if rows.len() >= 4 => false,
        _ => rows.iter().all(|row| row.get_width() < 4) || is_tiny() || is_identifier(),
    }
}
