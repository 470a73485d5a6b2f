//! Converts a byte stream to UTF-8 text, by its magic number.

use std::io::{self, Cursor, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::read::MultiGzDecoder;

use super::byte_source::{ByteSource, DecodedSource};

const GZIP: &[u8] = b"\x1f\x8b";
const NPY: &[u8] = b"\x93NUMPY";
/// The container of `.xlsx`, `.xlsb` and `.ods`.
const ZIP: &[u8] = b"PK\x03\x04";
/// The container of `.xls`.
const COMPOUND_FILE: &[u8] = b"\xd0\xcf\x11\xe0";
const UTF8_BOM: &[u8] = b"\xef\xbb\xbf";

pub fn decode_source(source: ByteSource) -> io::Result<DecodedSource> {
    let (mut magic, mut source) = peek_magic(source)?;
    let text_offset = match &magic[..] {
        // The last two bytes start the byte order marks of UTF-16.
        GZIP | NPY | ZIP | COMPOUND_FILE | [0xfe | 0xff] => None,
        UTF8_BOM => Some(UTF8_BOM.len() as u64),
        _ => Some(0),
    };
    if magic == GZIP {
        (magic, source) = peek_magic(Box::new(MultiGzDecoder::new(source)))?;
    }
    let text: ByteSource = match &magic[..] {
        #[cfg(feature = "binary-formats")]
        NPY => super::npy::convert_to_lists(source)?,
        #[cfg(feature = "binary-formats")]
        ZIP | COMPOUND_FILE => Box::new(Cursor::new(super::workbook::convert_to_csv(source)?)),
        _ => Box::new(
            DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source),
        ),
    };
    Ok(DecodedSource { text, text_offset })
}

/// Reads bytes for as long as they are a proper prefix of a magic number, and puts them back.
fn peek_magic(mut source: ByteSource) -> io::Result<(Vec<u8>, ByteSource)> {
    let mut bytes = Vec::new();
    let is_prefix = |bytes: &[u8]| {
        [GZIP, NPY, ZIP, COMPOUND_FILE, UTF8_BOM]
            .iter()
            .any(|magic| magic.len() > bytes.len() && magic.starts_with(bytes))
    };
    while is_prefix(&bytes) && source.by_ref().take(1).read_to_end(&mut bytes)? > 0 {}
    Ok((bytes.clone(), Box::new(Cursor::new(bytes).chain(source))))
}
