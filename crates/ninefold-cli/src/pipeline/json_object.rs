//! One line of `--json`.

use ninefold::format::{Symbols, write_line};
use ninefold::{Grid, Position};
use serde::Serialize;

/// An incremental JSON object writer. Grids bypass serde: they are most of the output and need no
/// escaping.
#[must_use = "call `end_object`"]
pub struct JsonObject<'a> {
    buffer: &'a mut Vec<u8>,
    symbols: Symbols,
    separator: u8,
}

impl<'a> JsonObject<'a> {
    /// Starts an object whose grids are written in `symbols`.
    #[inline]
    pub fn new(buffer: &'a mut Vec<u8>, symbols: Symbols) -> Self {
        Self { buffer, symbols, separator: b'{' }
    }

    /// Opens an array under `key`, whose items the caller streams into the buffer.
    pub fn open_list(mut self, key: &'static str) {
        self.write_key(key);
        self.buffer.push(b'[');
    }

    /// Closes the array of [`open_list`](Self::open_list), and continues its object.
    pub fn close_list(buffer: &'a mut Vec<u8>, symbols: Symbols) -> Self {
        buffer.push(b']');
        Self { buffer, symbols, separator: b',' }
    }

    /// Adds a field.
    #[inline]
    pub fn add_field(mut self, key: &'static str, value: &(impl Serialize + ?Sized)) -> Self {
        self.write_key(key);
        serde_json::to_writer(&mut *self.buffer, value)
            .expect("engine types must serialize to JSON");
        self
    }

    /// Adds the fields of `value`, which must be a struct with at least one field.
    #[inline]
    pub fn add_fields(mut self, value: &impl Serialize) -> Self {
        let brace_index = self.buffer.len();
        serde_json::to_writer(&mut *self.buffer, value)
            .expect("engine types must serialize to JSON");
        self.buffer[brace_index] = std::mem::replace(&mut self.separator, b',');
        self.buffer.pop();
        self
    }

    /// Adds the fields `position` and `candidates`.
    pub fn add_position_fields(self, position: &Position) -> Self {
        self.add_grid("position", position.digits())
            .add_field("candidates", position.to_pencil().as_candidates())
    }

    /// Adds a grid in the one-line format.
    #[inline]
    pub fn add_grid(mut self, key: &'static str, grid: &Grid) -> Self {
        self.write_key(key);
        self.buffer.push(b'"');
        write_line(self.buffer, grid, self.symbols);
        self.buffer.push(b'"');
        self
    }

    /// Adds the field `puzzle`, and `box` and `marks` where the one-line format cannot represent them.
    #[inline]
    pub fn add_puzzle_fields(mut self, position: &Position) -> Self {
        self = self.add_grid("puzzle", position.digits());
        if !position.get_shape().is_default_shape() {
            self = self.add_field("box", &position.get_shape());
        }
        match position.get_candidates() {
            Some(pencil) => self.add_field("marks", pencil.as_candidates()),
            None => self,
        }
    }

    /// Ends the object and its line.
    #[inline]
    pub fn end_object(self) {
        self.buffer.extend_from_slice(b"}\n");
    }

    #[inline]
    fn write_key(&mut self, key: &str) {
        self.buffer.extend_from_slice(&[self.separator, b'"']);
        self.buffer.extend_from_slice(key.as_bytes());
        self.buffer.extend_from_slice(b"\":");
        self.separator = b',';
    }
}
