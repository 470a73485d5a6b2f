//! Reading puzzles as people paste and save them, and writing them in any [`Format`].
//!
//! One [`Reader`] detects every format by content. Each puzzle, readable or not, is one [`Record`],
//! so answer k always belongs to puzzle k.
//!
//! ```
//! use ninefold::format::{self, Format, Options, Style};
//!
//! let text = "Warm-up\n_ 2 _ _\n_ 4 1 _\n_ _ _ 3\n4 _ _ _\n";
//! let records = format::read_all(text, Options::default());
//! let position = records[0].position.clone()?;
//! assert_eq!(Style::from(Format::Line).to_text(&position)?, ".2...41....34...");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// Imports point one way: `model` <- `codec` <- `document` <- `reader`, and `codec` <- `writer`.
mod codec;
mod document;
mod model;
mod reader;
mod writer;

pub use codec::cells::{to_line, write_line};
pub use codec::shape_tag::write_tagged_line;
pub use model::error::{ReadError, ReadErrorKind, ReadOption};
pub use model::kind::{Format, Style, UnknownFormat};
pub use model::limits::{MAX_DEPTH, MAX_DOCUMENT, MAX_LINE, MAX_RECORD};
pub use model::options::Options;
pub use model::record::Record;
pub use model::symbols::Symbols;
pub use reader::{Block, Reader, read_all, read_one, read_response};
pub use writer::UnrepresentableError;
