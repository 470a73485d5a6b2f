//! Converts positions to and from text: for worker messages, for import and for export.

use ninefold::Position;
use ninefold::format::{self, Format, Options, Record, Style};
use serde::Serialize;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::{Result, to_json};

/// The largest grid size that the page displays.
const MAX_GRID_SIZE: usize = 16;

/// The maximum number of records returned for a collection.
const MAX_RECORDS: usize = 500;

/// The output of `encode_position`, which only the engine parses.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "types.ts"))]
struct EncodedPosition(String);

/// Encodes `position` as a string that is opaque to the page.
pub fn encode_position(position: &Position) -> Result<String> {
    Ok(Style::from(Format::Json).to_text(position)?)
}

pub fn decode_position(text: &str) -> Result<Position> {
    Ok(format::read_one(text, Options::default())?.0)
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "types.ts"))]
#[serde(rename_all = "camelCase")]
pub struct ReadResult {
    entries: Vec<ReadEntry>,
    is_truncated: bool,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "types.ts"))]
#[serde(untagged, rename_all_fields = "camelCase")]
enum ReadEntry {
    Puzzle { line: u64, position: EncodedPosition, size: usize, given_count: usize },
    Error { line: u64, error: String },
}

/// Parses `text`, which the browser has decoded: the engine's decoders would add 200 KB to the
/// module.
pub fn read_puzzles(text: &str) -> Result<ReadResult> {
    let (records, mut entries) = (
        format::read_all(text, Options { keep_partial_notes: true, ..Options::default() }),
        Vec::new(),
    );
    for &Record { line, ref position, .. } in records.iter().take(MAX_RECORDS) {
        entries.push(match position.as_ref().map(|position| (position, position.get_shape().get_size())) {
            Ok((position, size @ ..=MAX_GRID_SIZE)) => {
                let given_count = position.givens().filled_count();
                let position = EncodedPosition(encode_position(position)?);
                ReadEntry::Puzzle { line, position, size, given_count }
            }
            Ok((_, size)) => {
                let error = format!(
                    "this grid is {size}x{size}, and the page shows up to {MAX_GRID_SIZE}x{MAX_GRID_SIZE}"
                );
                ReadEntry::Error { line, error }
            }
            Err(error) => ReadEntry::Error { line, error: error.to_string() },
        });
    }
    Ok(ReadResult { entries, is_truncated: records.len() > MAX_RECORDS })
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "types.ts"))]
#[serde(rename_all = "camelCase")]
struct FormatExport {
    format: &'static str,
    text: Option<String>,
    loss_message: Option<String>,
}

/// A `FormatExport` of `position` for each format, with the first data loss, if any.
#[wasm_bindgen(js_name = exportPosition)]
pub fn export_position(position: &str) -> Result<String> {
    let position = decode_position(position)?;
    let export_as = |&format: &Format| FormatExport {
        format: format.as_str(),
        text: Style::from(format).to_text(&position).ok(),
        loss_message: format.iter_losses(&position).next().map(|loss| loss.to_string()),
    };
    to_json(&Format::ALL.iter().map(export_as).collect::<Vec<_>>())
}

/// See [`ninefold::worksheet::format_link_payload`].
#[wasm_bindgen(js_name = formatLinkPayload)]
pub fn format_link_payload(position: &str) -> Result<String> {
    Ok(ninefold::worksheet::format_link_payload(&decode_position(position)?)?)
}
