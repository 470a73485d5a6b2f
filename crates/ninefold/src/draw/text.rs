//! Measures, wraps and escapes user-supplied text.

/// An estimate of the width of `text` at font size 1, for output whose font the viewer selects.
pub fn estimate_width(text: &str) -> f32 {
    let get_character_width = |character: char| match character {
        ' ' | ',' | '.' | ':' | ';' | '(' | ')' | 'f' | 'i' | 'j' | 'l' | 'r' | 't' => 0.3,
        'm' | 'w' | 'M' | 'W' | '\u{1100}'.. => 1.0,
        _ if character.is_uppercase() => 0.76,
        _ => 0.56,
    };
    text.chars().map(get_character_width).sum()
}

/// Splits `text` greedily into lines for which `fits` holds, after a space where possible. Only
/// trailing whitespace is dropped.
pub fn wrap_text(mut text: &str, fits: impl Fn(&str) -> bool) -> Vec<&str> {
    let mut lines = Vec::new();
    while !text.is_empty() {
        let mut characters = text.char_indices().skip(1);
        let overflow = characters.find(|&(offset, next)| !fits(&text[..offset + next.len_utf8()]));
        let end = overflow.map_or(text.len(), |(offset, next)| {
            let last_space = text[..offset + next.len_utf8()].rfind(' ');
            last_space.map_or(offset, |space| space + 1)
        });
        lines.push(text[..end].trim_end());
        text = &text[end..];
    }
    lines
}

/// Whether `character` is valid in XML and is not a control character.
pub fn is_printable(character: char) -> bool {
    !character.is_control() && !matches!(character, '\u{fffe}' | '\u{ffff}')
}

/// Escapes `text` for use as the content of an SVG or HTML element or attribute.
pub fn escape_markup(text: &str) -> String {
    let printable = text
        .replace(['\t', '\n', '\r'], " ")
        .replace(|character| !is_printable(character), "\u{fffd}");
    quick_xml::escape::escape(printable).into_owned()
}
