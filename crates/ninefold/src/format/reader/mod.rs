//! The streaming reader: a state machine over lines, literals and XML.

mod byte_source;
mod container;
mod csv_table;
mod directives;
mod fast_path;
mod html_table;
mod input;
mod line_parser;
mod literals;
mod markup;
#[cfg(feature = "binary-formats")]
mod npy;
mod one_line_puzzles;
mod read_ahead;
mod record_queue;
mod simple_sudoku;
mod stream;
mod strings;
#[cfg(feature = "binary-formats")]
mod workbook;
mod xml;

pub use read_ahead::Block;
pub use stream::Reader;
pub use strings::{read_all, read_one, read_response};
