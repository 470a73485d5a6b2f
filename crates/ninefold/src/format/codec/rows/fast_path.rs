//! Fast paths for the rows of most grids. They return exactly what [`Row::from_text`] does.
//!
//! No branch depends on a cell, because cells are unpredictable.

use smallvec::SmallVec;

use super::prose;
use super::row::{LineKind, Row};
use crate::format::model::ascii::{self, BAR, BLANK, DELIMITER, DIGIT, OTHER, SPACE};
use crate::format::model::kind::Format;
use crate::format::model::symbols::{EMPTY, GROUP, NUMBER};
use crate::grid::DigitSet;

impl Row {
    /// A border, or digits and dots with one kind of separator, or lists of candidates.
    #[inline]
    pub fn from_plain_text(text: &[u8], line: u64) -> Option<Self> {
        let is_border = |byte: u8| (byte == b'+') | (byte == b'-');
        if text.len() < 14
            && ascii::all_bytes(text, ascii::is_digit_or_dot)
            && !prose::is_date(text)
        {
            Some(Self::from_codes(text, Format::Compact, line))
        } else if text.starts_with(b"+") && ascii::all_bytes(text, is_border) {
            Some(Self { line, kind: LineKind::Border, format: Format::Grid, ..Self::default() })
        } else if text.len() >= 255 {
            None
        } else {
            Self::from_candidate_lists(text, line).or_else(|| Self::from_plain_cells(text, line))
        }
    }

    #[inline]
    fn from_plain_cells(text: &[u8], line: u64) -> Option<Self> {
        let (mut codes, mut bars) = ([0; 256], [0; 8]);
        let (mut width, mut bar_count, mut classes, mut follows_cell, mut has_runs) =
            (0, 0, 0, false, false);
        for &byte in text {
            let class = PLAIN_CLASSES[usize::from(byte)];
            if (class == OTHER) | has_runs & (class == SPACE) {
                return None;
            }
            let is_cell = class & (DIGIT | BLANK) != 0;
            codes[usize::from(width)] = if is_cell { byte } else { EMPTY };
            width += u8::from(is_cell | (class == DELIMITER) & !follows_cell);
            bars[bar_count % 8] = width;
            bar_count += usize::from(class == BAR);
            (classes, has_runs, follows_cell) =
                (classes | class, has_runs | is_cell & follows_cell, is_cell);
        }
        let has_three_boxes =
            width == 9 && matches!((bar_count, bars), (2, [3, 6, ..]) | (4, [0, 3, 6, 9, ..]));
        let (format, box_width) = match classes & !(DIGIT | BLANK) {
            DELIMITER if !has_runs && width >= 4 && classes & DIGIT != 0 => {
                codes[usize::from(width)] = EMPTY;
                width += u8::from(!follows_cell);
                (Format::Sheet, None)
            }
            SPACE if !has_runs && width > 0 => (Format::Grid, Some(usize::from(width))),
            BAR if has_three_boxes && text.len() == 9 + bar_count => (Format::Ss, Some(3)),
            both if both == SPACE | BAR && has_three_boxes && !has_runs && classes & BLANK != 0 => {
                (Format::Grid, Some(3))
            }
            _ => return None,
        };
        Some(Self {
            box_width,
            has_bars: bar_count > 0,
            ..Self::from_codes(&codes[..usize::from(width)], format, line)
        })
    }

    /// Nine lists of ascending digits, with or without bars between the boxes.
    #[inline]
    fn from_candidate_lists(text: &[u8], line: u64) -> Option<Self> {
        let is_candidate = |byte: u8| byte.wrapping_sub(b'1') < 9;
        ascii::all_bytes(text, |byte| is_candidate(byte) | (byte == b' ') | (byte == b'|'))
            .then_some(())?;
        let pairs = text.iter().zip(text.get(1..)?);
        let is_descending =
            |(&last, &byte): (&u8, &u8)| is_candidate(last) & is_candidate(byte) & (byte <= last);
        (!pairs.fold(false, |any, pair| any | is_descending(pair))).then_some(())?;

        // One prefix sum, stored after each list, accumulates both the candidate bits and the bars.
        let (mut sums, mut sum, mut width, mut last) = ([0; 16], 0, 0, false);
        for &byte in text {
            width += usize::from(is_candidate(byte) & !last);
            (sum, last) = (sum + WEIGHTS[usize::from(byte)], is_candidate(byte));
            sums[width % 16] = sum;
        }
        (width == 9).then_some(())?;
        let bars: [u32; 10] = std::array::from_fn(|column| sums[column] / BAR_WEIGHT);
        let has_bars = match bars {
            [.., 0] => false,
            [0, 0, 0, 1, 1, 1, 2, 2, 2, 2] | [1, 1, 1, 2, 2, 2, 3, 3, 3, 4] => true,
            _ => return None,
        };

        let (mut codes, mut groups, mut group_count) = ([0; 9], [DigitSet::EMPTY; 9], 0);
        for (column, code) in codes.iter_mut().enumerate() {
            let list = (sums[column + 1] - sums[column]) % 512;
            *code = CODES[list as usize];
            groups[group_count] = DigitSet::from_bits(list.into());
            group_count += usize::from(*code == GROUP);
        }
        // Single digits and pairs may also be the fixed-width cells of a larger grid.
        let is_narrow = text.len() < 43 && codes.iter().any(|&code| code >= NUMBER);
        (group_count > 0 || is_narrow).then(|| Self {
            candidate_lists: SmallVec::from(&groups[..group_count]),
            box_width: Some(if has_bars { 3 } else { 9 }),
            has_bars,
            ..Self::from_codes(&codes, Format::Grid, line)
        })
    }
}

/// Exceeds the sum of nine lists.
const BAR_WEIGHT: u32 = 1 << 16;

/// The bit of each digit, and the weight of a bar.
static WEIGHTS: [u32; 256] = {
    let (mut weights, mut index) = ([0; 256], 0);
    while index < 9 {
        weights[b'1' as usize + index] = 1 << index;
        index += 1;
    }
    weights[b'|' as usize] = BAR_WEIGHT;
    weights
};

/// The code of each list.
static CODES: [u8; 512] = {
    let (mut codes, mut list) = ([GROUP; 512], 1_usize);
    while list < 512 {
        let (min, max) = (list.trailing_zeros() as u8 + 1, list.ilog2() as u8 + 1);
        match list.count_ones() {
            1 => codes[list] = b'0' + min,
            2 => codes[list] = NUMBER + 10 * min + max,
            _ => {}
        }
        list += 1;
    }
    codes
};

/// The classes of the only characters that [`Row::from_plain_cells`] takes.
static PLAIN_CLASSES: [u8; 256] = {
    let mut classes = [OTHER; 256];
    let mut digit = b'0';
    while digit <= b'9' {
        classes[digit as usize] = DIGIT;
        digit += 1;
    }
    (classes[b'.' as usize], classes[b' ' as usize]) = (BLANK, SPACE);
    (classes[b'|' as usize], classes[b',' as usize]) = (BAR, DELIMITER);
    classes
};

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::Row;

    proptest! {
        #![proptest_config(Config { cases: 5000, rng_seed: RngSeed::Fixed(9), failure_persistence: None, ..Config::default() })]

        #[test]
        fn fast_path_matches_tokenizer(text in r"[0-9.]{1,14}|([0-9.]?,){2,12}[0-9]?| ?([0-9.] +){1,12}|\|?([0-9.]{3}\|){2}[0-9.]{2,3}\|?|\|?(( [0-9.]){3} \|){2}( [0-9.]){3}( \|)?|\+[-+]*|\|?(( *[1-3][2-6]?[6-9]? +){3}\|?){3}") {
            if let Some(row) = Row::from_plain_text(text.as_bytes(), 1) {
                prop_assert_eq!(row, Row::from_text(text.as_bytes(), 1));
            }
        }
    }
}
