//! Writes an [`Effect`] as JSON without serde, which takes several times as long over the
//! placements of a solution as the solver takes to find them.

use super::Effect;
use crate::logic::Candidate;

const MAX_CANDIDATE_LENGTH: usize = r#"{"cell":"r64c64","digit":64},"#.len();

impl Effect {
    /// The same text as `serde_json::to_string` returns.
    pub fn to_json(&self) -> String {
        let candidate_count = self.place.len() + self.remove.len();
        let mut buffer = vec![0; (candidate_count + 1) * MAX_CANDIDATE_LENGTH];
        let mut writer = JsonWriter { buffer: &mut buffer, length: 0 };
        writer.write_bytes(*br#"{"place":["#);
        writer.write_candidates(&self.place);
        writer.write_bytes(*br#"],"remove":["#);
        writer.write_candidates(&self.remove);
        writer.write_bytes(*b"]}");
        let length = writer.length;
        buffer.truncate(length);
        String::from_utf8(buffer).expect("the JSON is ASCII")
    }
}

/// Each write has a constant length, so it compiles to stores even when optimised for size.
struct JsonWriter<'a> {
    buffer: &'a mut [u8],
    length: usize,
}

impl JsonWriter<'_> {
    #[inline(always)]
    fn write_candidates(&mut self, candidates: &[Candidate]) {
        for (index, Candidate { cell, digit }) in candidates.iter().enumerate() {
            if index > 0 {
                self.write_bytes(*b",");
            }
            self.write_bytes(*br#"{"cell":"r"#);
            self.write_number(cell.row() as u8 + 1);
            self.write_bytes(*b"c");
            self.write_number(cell.column() as u8 + 1);
            self.write_bytes(*br#"","digit":"#);
            self.write_number(digit.get());
            self.write_bytes(*b"}");
        }
    }

    /// `number` must be less than 100.
    #[inline(always)]
    fn write_number(&mut self, number: u8) {
        match number {
            ..10 => self.write_bytes([b'0' + number]),
            _ => self.write_bytes([b'0' + number / 10, b'0' + number % 10]),
        }
    }

    #[inline(always)]
    fn write_bytes<const LENGTH: usize>(&mut self, bytes: [u8; LENGTH]) {
        *self.buffer[self.length..].first_chunk_mut().expect("the buffer has room") = bytes;
        self.length += LENGTH;
    }
}
