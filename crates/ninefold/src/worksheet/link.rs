//! Serialises a position for a link.

use crate::format::{Format, Style, UnrepresentableError};
use crate::grid::Position;

/// `position` in the first of the formats `line`, `s9b` and `json` that round-trips exactly. The
/// result is one line, and is not percent-encoded.
pub fn format_link_payload(position: &Position) -> Result<String, UnrepresentableError> {
    let serialize = |format| Style::from(format).to_text(position);
    let mut compact_texts = [Format::Line, Format::S9b].into_iter().flat_map(serialize);
    let lossless_text =
        compact_texts.find(|text| text.parse::<Position>().is_ok_and(|parsed| parsed == *position));
    lossless_text.map_or_else(|| serialize(Format::Json), Ok)
}
