//! The XML files of OpenSudoku and KSudoku, read one game at a time.

use std::io::{self, BufRead, Read};

use quick_xml::XmlVersion;
use quick_xml::events::{BytesStart, Event};

use super::input::Input;
use crate::format::codec::{ksudoku, opensudoku, variant};
use crate::format::model::ascii;
use crate::format::model::error::{ReadError, ReadErrorKind};
use crate::format::model::kind::Format;
use crate::format::model::limits::MAX_RECORD;
use crate::format::model::options::Options;
use crate::format::model::record::Record;

/// Whether the line `text` has the root element of a known document.
#[inline]
pub fn is_document_start(text: &[u8]) -> bool {
    text.trim_ascii_start().starts_with(b"<")
        && ["<opensudoku", "<ksudoku"]
            .iter()
            .any(|root| ascii::find_substring(text, root).is_some())
}

/// A parser for at most `max_length` bytes from the middle of a document, with no stack of open
/// elements.
pub fn create_fragment_reader<'a, 'b>(
    input: &'a mut Input<'b>,
    max_length: usize,
) -> quick_xml::Reader<io::Take<&'a mut Input<'b>>> {
    let mut reader = quick_xml::Reader::from_reader(input.take(max_length as u64));
    reader.config_mut().allow_unmatched_ends = true;
    reader.config_mut().check_end_names = false;
    reader.config_mut().allow_dangling_amp = true;
    reader
}

/// Reads up to the next game. Returns it, and whether the document continues.
pub fn read_game(input: &mut Input, options: Options) -> io::Result<(Option<Record>, bool)> {
    let mut xml = create_fragment_reader(input, MAX_RECORD);
    let (mut buffer, mut is_in_values, mut ksudoku_type) = (Vec::with_capacity(128), false, None);
    loop {
        buffer.clear();
        let line = xml.get_ref().get_ref().line;
        let to_game =
            |position| Ok((Some(Record::new(line, Format::OpenSudoku.into(), position)), true));
        let error = match xml.read_event_into(&mut buffer) {
            Ok(Event::Start(element) | Event::Empty(element)) => {
                match element.name().as_ref() {
                    // KSudoku's `game` has its puzzle in child elements.
                    "game"
                        if find_attribute(&element, &["had-help", "msecs-elapsed"])
                            .is_ok_and(|value| value.is_some()) => {}
                    "game" => {
                        let data = find_attribute(&element, &["data", "cells_data"]);
                        let data = data.and_then(|data| {
                            Ok(data.ok_or(ReadErrorKind::NoPuzzle("this game has no `data`"))?)
                        });
                        return to_game(
                            data.and_then(|data| opensudoku::parse_game(&data, options)),
                        );
                    }
                    "graph" => {
                        ksudoku_type =
                            find_attribute(&element, &["specific-type", "type"]).ok().flatten()
                    }
                    name => is_in_values = name == "values",
                }
                continue;
            }
            Ok(Event::Text(text)) if is_in_values => {
                return to_game(
                    match ksudoku_type.filter(|name| name != "Plain" && name != "sudoku") {
                        Some(name) => {
                            Err(variant::create_error(&format!("KSudoku type {name:.24}")).into())
                        }
                        None => ksudoku::parse_values(text.as_bytes()),
                    },
                );
            }
            Ok(Event::End(end))
                if matches!(end.name().as_ref(), "opensudoku" | "opensudoku2" | "ksudoku") =>
            {
                return Ok((None, false));
            }
            Ok(Event::Eof) => {
                ReadError::new_malformed("XML file", "it ends before its root element does")
            }
            Ok(_) => continue,
            Err(quick_xml::Error::Encoding(error)) => {
                // A title in another encoding is no record. A new parser continues after it.
                if ascii::find_substring(&buffer, "data=").is_none() {
                    return Ok((None, true));
                }
                ReadError::new_malformed("game", error)
            }
            Err(quick_xml::Error::Io(error)) => return Err(io::Error::new(error.kind(), error)),
            Err(error) => ReadError::new_malformed("XML file", error),
        };
        let is_too_long = xml.get_ref().limit() == 0;
        if is_too_long {
            input.discard_rest();
        }
        let error = if is_too_long { ReadErrorKind::RecordTooLong.into() } else { error };
        return Ok((
            Some(Record::new(line, Format::OpenSudoku.into(), Err(error))),
            !input.fill_buf()?.is_empty(),
        ));
    }
}

/// The value of the first of `names` that `element` has.
fn find_attribute(element: &BytesStart, names: &[&str]) -> Result<Option<String>, ReadError> {
    let to_error = |error: &dyn ToString| ReadError::new_malformed("game", error.to_string());
    for name in names {
        if let Some(attribute) =
            element.try_get_attribute(name).map_err(|error| to_error(&error))?
        {
            let value = attribute
                .normalized_value(XmlVersion::Implicit1_0)
                .map_err(|error| to_error(&error))?;
            return Ok(Some(value.into_owned()));
        }
    }
    Ok(None)
}
