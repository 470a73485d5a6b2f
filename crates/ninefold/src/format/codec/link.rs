//! Links that hold a puzzle. They are decoded, never fetched.

use std::io::Read;

use percent_encoding::percent_decode_str;

use super::{line, run_length, sudokuwiki, variant};
use crate::format::model::ascii::{self, DELIMITER, SPACE};
use crate::format::model::error::{ReadError, ReadErrorKind};
use crate::format::model::kind::{Format, Style};
use crate::format::model::limits::MAX_RECORD;
use crate::format::model::options::Options;
use crate::format::model::record::Parsed;
use crate::grid::Position;

/// lz-string output grows with the square of its input. This length bounds it at about 200 MB.
const MAX_COMPRESSED_LENGTH: usize = 24 << 10;

/// The hosts whose links are recognised without a scheme.
const HOSTS: [&str; 7] = [
    "sudokuwiki.org",
    "sudokuexchange.com",
    "sudoku.coach",
    "f-puzzles.com",
    "sudokupad.app",
    "crackingthecryptic.com",
    "puzz.link",
];

/// For the sites that Ninefold writes links to: its own prefix, the host, and what precedes the
/// puzzle or its ID.
const SITES: [(Format, &str, &str, &[&str]); 3] = [
    (Format::SudokuWiki, "https://www.sudokuwiki.org/sudoku.htm?bd=", HOSTS[0], &["bd="]),
    (Format::Exchange, "https://sudokuexchange.com/play/?s=", HOSTS[1], &["?s=", "&s=", ";s="]),
    (Format::Coach, "https://sudoku.coach/en/solver/", HOSTS[2], &["/solver/", "/play/", "/s/"]),
];

pub enum LinkContent {
    Puzzle(Parsed),
    /// A puzzle in another format, for the caller to read.
    Text(String),
}

/// The links in the ASCII line `text`, each with its offset.
pub fn find_links(text: &[u8]) -> impl Iterator<Item = (usize, &str)> {
    let text = if text.contains(&b'/') { text } else { &[] };
    let words = text.split(|&byte| byte == b'\t' || byte != b'\'' && ascii::has_class(byte, SPACE));
    words.filter(|word| word.contains(&b'/')).filter_map(move |word| {
        let word = str::from_utf8(word).ok()?;
        let scheme = || Some(word[..word.find("://")?].trim_end_matches(char::is_alphabetic).len());
        let host = || HOSTS.iter().find_map(|host| word.find(host));
        let start = scheme().or_else(host).or_else(|| word.find("#p="))?;
        Some((
            word.as_ptr().addr() - text.as_ptr().addr() + start,
            word[start..].trim_end_matches([',', ';', '\'']),
        ))
    })
}

/// The content of `link`, if it has a known encoding or is known to hold none.
pub fn decode_link(link: &str, options: Options) -> Option<LinkContent> {
    let after = |marker: &str| link.split_once(marker)?.1.split(['&', '#']).next();
    let puzzle = |position| LinkContent::Puzzle((Style::default(), position));
    let document = |text: Result<String, ReadError>| match text {
        Ok(text) => LinkContent::Text(text),
        Err(error) => puzzle(Err(error)),
    };
    let is_at = |hosts: &[&str]| hosts.iter().any(|host| link.contains(host));
    let is_plain = |payload: &str| ascii::all_bytes(payload.as_bytes(), ascii::is_symbol);
    if SITES.iter().any(|(_, prefix, ..)| link.strip_prefix(prefix).is_some_and(is_plain)) {
        return parse_site_link(link, options).map(LinkContent::Puzzle);
    } else if let Some(text) = after("#p=") {
        return Some(LinkContent::Text(percent_decode_str(text).decode_utf8_lossy().into()));
    } else if let Some(state) = after("SCv7_32_") {
        return Some(document(decode_coach_state(state)));
    } else if is_at(&HOSTS[3..6]) {
        let fpuzzles = ["?load=", "/fpuzzles", "=fpuzzles", "/fpuz"].into_iter().find_map(after);
        let drawing = ["/scl", "/ctc"].into_iter().find_map(after).filter(|data| data.len() > 32);
        return Some(match (fpuzzles, drawing) {
            (Some(data), _) => document(decompress_lz_string(data)),
            (_, Some(data)) => {
                puzzle(decompress_lz_string(data).and_then(|text| reject_drawing(&text)))
            }
            _ if line::find_puzzle_field(link.as_bytes()).is_some() => return None,
            _ => puzzle(Err(ReadErrorKind::EmptyLink.into())),
        });
    } else if let Some(path) = after("?sudoku/") {
        return Some(puzzle(run_length::parse_puzz_link(path)));
    }
    let decoded = percent_decode_str(link).decode_utf8_lossy();
    let argument = decoded.rsplit(['#', '=']).next().unwrap_or_default().as_bytes();
    if let Some(position) = run_length::parse_game_id(argument) {
        return Some(puzzle(position));
    }
    let rule = variant::find_in_notation(argument).or_else(|| find_rule(link).map(Into::into));
    match rule {
        Some(rule) => Some(puzzle(Err(variant::create_error(&rule).into()))),
        None => parse_site_link(link, options).map(LinkContent::Puzzle),
    }
}

/// The rule that the path or the parameters of `link` name, if it has a payload.
fn find_rule(link: &str) -> Option<&'static str> {
    let (_, path) = link.trim_start_matches(|symbol| symbol != '.').split_once('/')?;
    let words = path.split(|symbol: char| !symbol.is_ascii_alphanumeric() && symbol != '-');
    let names = words.filter(|word| word.len() < 32).map(|word| word.replace("sudoku", "-sudoku-"));
    has_payload(link).then_some(())?;
    names.into_iter().find_map(|name| variant::find_rule_name(name.as_bytes()))
}

/// Whether `link` has a path segment or a parameter that is long enough to encode a puzzle.
pub fn has_payload(link: &str) -> bool {
    let is_payload = |part: &str| {
        // The title of a page, as in `how-to-solve-a-9x9-sudoku`, has many hyphens.
        part.len() >= 32
            && part.contains(|symbol: char| symbol.is_ascii_digit())
            && part.matches('-').count() * 12 < part.len()
    };
    link.split(['/', '?', '&', '=', '#']).any(is_payload)
}

fn parse_site_link(link: &str, options: Options) -> Option<Parsed> {
    let &(format, _, _, markers) = SITES.iter().find(|(_, _, host, _)| link.contains(host))?;
    let puzzle = markers.iter().find_map(|marker| link.split_once(marker))?.1.as_bytes();
    let is_inside = |byte| !b"&#?/".contains(&byte) && !ascii::has_class(byte, DELIMITER);
    let puzzle = &puzzle[..ascii::count_leading(puzzle, is_inside)];
    // A sentence may end directly after a link.
    let puzzle = match puzzle.strip_suffix(b".") {
        Some(rest) if rest.len() == 81 || rest.len() != 80 && !rest.contains(&b'.') => rest,
        _ => puzzle,
    };
    let position = match (format, puzzle.len()) {
        (Format::Exchange, 14..81) if !puzzle.iter().all(u8::is_ascii_digit) => {
            run_length::parse_exchange_link(puzzle)
        }
        (_, ..36) => Err(ReadErrorKind::EmptyLink.into()),
        _ => line::parse_field(puzzle, None, Options { format: None, ..options }).1,
    };
    Some((format.into(), position))
}

fn decompress_lz_string(data: &str) -> Result<String, ReadError> {
    let error = |reason| ReadError::new_malformed("f-puzzles or SudokuPad link", reason);
    let data = percent_decode_str(data.split('?').next().unwrap_or_default()).decode_utf8_lossy();
    if data.len() > MAX_COMPRESSED_LENGTH {
        return Err(error(format!(
            "it has over {MAX_COMPRESSED_LENGTH} characters, which is the limit"
        )));
    }
    let text = lz_str::decompress_from_base64(&data).filter(|text| !text.is_empty());
    Ok(String::from_utf16_lossy(&text.ok_or_else(|| error("it is truncated or damaged".into()))?))
}

/// SudokuPad's own encoding holds drawings, whose meaning is only in the rules text.
fn reject_drawing(text: &str) -> Result<Position, ReadError> {
    let rule = variant::find_rule_name(text.as_bytes());
    Err(variant::create_error(rule.unwrap_or("SudokuPad drawings, which may carry rules")).into())
}

/// Sudoku Coach's state is JSON, compressed with zlib, in base32hex.
fn decode_coach_state(state: &str) -> Result<String, ReadError> {
    const SUBJECT: &str = "Sudoku Coach link";
    let compressed = data_encoding::BASE32_DNSSEC
        .decode(state.trim_end_matches('.').as_bytes())
        .map_err(|error| ReadError::new_malformed(SUBJECT, error))?;
    let mut text = String::new();
    flate2::read::ZlibDecoder::new(&compressed[..])
        .take(MAX_RECORD as u64)
        .read_to_string(&mut text)
        .map_err(|error| ReadError::new_malformed(SUBJECT, error))?;
    Ok(text)
}

pub fn write_link(out: &mut Vec<u8>, format: Format, position: &Position) {
    let site = SITES.iter().find(|site| site.0 == format).expect("`format` must be a link format");
    out.extend_from_slice(site.1.as_bytes());
    if format == Format::SudokuWiki && position.has_progress() {
        sudokuwiki::write_s9b(out, position);
    } else {
        out.extend(position.digits().as_values().iter().map(|value| b'0' + value));
    }
}
