//! Removes the HTML, LaTeX, BBCode and labels around the cells of a line.

use crate::format::model::ascii::{self, DELIMITER, DIGIT, SPACE};

/// `text` without markup, with `\n` for each line break that the markup encodes. `None` if it has
/// none.
pub fn strip_markup(text: &[u8]) -> Option<Vec<u8>> {
    let has_alignment = ascii::count_matching_bytes(text, |byte| byte == b'&') >= 3;
    (has_alignment || memchr::memchr3(b'<', b'\\', b'[', text).is_some()).then_some(())?;
    let (mut stripped, mut rest) = (Vec::with_capacity(text.len()), text);
    while let [first, tail @ ..] = rest {
        let (replacement, after): (&[u8], _) = match (first, tail) {
            (b'\\', [b'\\', after @ ..]) => (b"\n", after),
            (b'\\', [b'[' | b']' | b'(' | b')' | b',' | b';' | b' ', after @ ..]) => (b" ", after),
            (b'\\', _) => split_latex_command(tail),
            (b'&', _) if let Some(after) = tail.strip_prefix(b"nbsp;") => (b" ", after),
            (b'&', _) if has_alignment => (b",", tail),
            (b'$', _) => (b" ", tail),
            (b'<', _) if let Some(tag) = split_tag(tail, b'>') => tag,
            (b'[', _) if tail.starts_with(b"code") || tail.starts_with(b"/code") => {
                split_tag(tail, b']').unwrap_or((b" ", tail))
            }
            _ => (&rest[..1], tail),
        };
        stripped.extend_from_slice(replacement);
        rest = after;
    }
    (stripped != text).then_some(stripped)
}

/// The replacement of the command whose name starts `text`, and the text after it.
fn split_latex_command(text: &[u8]) -> (&'static [u8], &[u8]) {
    let (name, mut rest) =
        text.split_at(text.iter().take_while(|byte| byte.is_ascii_alphabetic()).count());
    let (replacement, argument_count): (&[u8], _) = match name {
        // The escape in a string of source code.
        b"n" | b"cr" | b"newline" => (b"\n", 0),
        b"cdot" | b"square" | b"Box" | b"bullet" => (b".", 0),
        b"begin" if rest.starts_with(b"{array}") || rest.starts_with(b"{tabular}") => (b"\n", 2),
        b"begin" | b"end" => (b"\n", 1),
        b"cline" | b"color" | b"textcolor" | b"cellcolor" | b"phantom" => (b"", 1),
        _ => (b"", 0),
    };
    for _ in 0..argument_count {
        let end =
            rest.iter().take(256).position(|&byte| byte == b'}').filter(|_| rest.starts_with(b"{"));
        rest = end.map_or(rest, |end| &rest[end + 1..]);
    }
    (replacement, rest)
}

/// The replacement of the tag whose content starts `text`, and the text after its `terminator`.
fn split_tag(text: &[u8], terminator: u8) -> Option<(&'static [u8], &[u8])> {
    let end = text.iter().take(128).position(|&byte| byte == terminator)?;
    let mut words = text[..end].split(|&byte| byte == b' ');
    let name = words.next()?;
    let is_name = matches!(name, [b'a'..=b'z', ..] | [b'/', b'a'..=b'z', ..])
        && name.iter().all(|&byte| byte.is_ascii_alphanumeric() || b"/_-".contains(&byte));
    // Any other element may have its puzzle in an attribute.
    let is_layout = matches!(name, b"span" | b"br");
    let replacement: &[u8] = if matches!(name, b"br" | b"br/") { b"\n" } else { b" " };
    (is_name && (is_layout || words.next().is_none())).then_some((replacement, &text[end + 1..]))
}

/// `text` without a list marker, or a row label such as `Row 1:`, `R1`, `1.` or `A)`.
#[inline]
pub fn strip_row_label(text: &[u8]) -> &[u8] {
    match text.trim_ascii_start() {
        // Before separate cells, a dash may be a blank.
        [b'-', b' ', rest @ ..] if rest.starts_with(b"[") || !rest.trim_ascii().contains(&b' ') => {
            rest
        }
        [b'0'..=b'9' | b'A'..=b'Z', b':' | b')', b' ', rest @ ..] => rest,
        // Before more tokens of two characters, it is a float or a run of cells.
        [b'1'..=b'9', b'.', b' ', rest @ ..]
            if rest.len() >= 9
                && !matches!(
                    rest.trim_ascii_start(),
                    [_, b'.' | b'0'..=b'9', b' ', ..] | [b'n', ..]
                ) =>
        {
            rest
        }
        [b'R' | b'r', rest @ ..] => {
            let number = rest
                .strip_prefix(b"ow")
                .or(rest.strip_prefix(b"OW"))
                .map_or(rest, |rest| rest.strip_prefix(b"_").unwrap_or(rest).trim_ascii_start());
            match ascii::trim_start(number, DIGIT) {
                after if !(1..=2).contains(&(number.len() - after.len())) => text,
                [b':', after @ ..] => after,
                [separator, after @ ..] if ascii::has_class(*separator, SPACE | DELIMITER) => after,
                after @ [b'|', ..] => after,
                _ => text,
            }
        }
        _ => text,
    }
}
