//! Converts an HTML table to CSV, so that it takes the path of every other table.

use std::io;

use quick_xml::events::Event;

use super::input::Input;
use crate::format::model::ascii;
use crate::format::model::error::{ReadError, ReadErrorKind};
use crate::format::model::limits::MAX_DOCUMENT;

/// Whether the line `text` is markup that opens a table or one of its rows.
#[inline]
pub fn is_table_start(text: &[u8]) -> bool {
    text.trim_ascii_start().starts_with(b"<")
        && ["<table", "<tr>"].iter().any(|tag| ascii::find_substring(text, tag).is_some())
}

/// Consumes `input` through the end of its next table, and returns one line for each row.
pub fn convert_to_csv(input: &mut Input) -> io::Result<Vec<u8>> {
    let mut html = super::xml::create_fragment_reader(input, MAX_DOCUMENT);
    let (mut csv, mut buffer, mut field_count) = (Vec::new(), Vec::new(), 0);
    loop {
        buffer.clear();
        match html.read_event_into(&mut buffer) {
            // HTML may omit the end tag of a cell or a row, so start tags delimit them.
            Ok(Event::Start(element) | Event::Empty(element)) => match element.name().as_ref() {
                "tr" | "br" => {
                    csv.push(b'\n');
                    field_count = 0;
                }
                "td" | "th" => {
                    csv.extend((field_count > 0).then_some(b','));
                    field_count += 1;
                }
                "input" => {
                    let mut attributes = element.html_attributes().flatten();
                    let value = attributes.find(|attribute| attribute.key.as_ref() == "value");
                    csv.extend(value.iter().flat_map(|attribute| attribute.value.bytes()));
                }
                _ => {}
            },
            Ok(Event::Text(text)) => csv.extend(text.trim().bytes()),
            Ok(Event::End(end)) if end.name().as_ref() == "table" => return Ok(csv),
            Ok(Event::Eof) if html.get_ref().limit() > 0 => return Ok(csv),
            Ok(Event::Eof) => return Err(to_io_error(ReadErrorKind::DocumentTooLarge)),
            Ok(_) | Err(quick_xml::Error::Encoding(_)) => {}
            Err(quick_xml::Error::Io(error)) => return Err(io::Error::new(error.kind(), error)),
            Err(error) => return Err(to_io_error(ReadError::new_malformed("HTML table", error))),
        }
    }
}

fn to_io_error(error: impl Into<ReadError>) -> io::Error {
    io::Error::other(error.into())
}
