//! The reader's limits on size and nesting.

/// The maximum length of a line, in bytes. A list or an XML file may be one line of any length.
pub const MAX_LINE: usize = 1 << 20;

/// The maximum length of a string, a quoted CSV row or an XML element, in bytes.
pub const MAX_RECORD: usize = 16 << 20;

/// The maximum size of what must be held in memory whole (an object or a workbook), in bytes.
pub const MAX_DOCUMENT: usize = 256 << 20;

/// The maximum nesting depth of lists and objects.
pub const MAX_DEPTH: usize = 32;

/// The maximum number of values in one object. It bounds the memory of the parsed tree.
pub const MAX_VALUES: usize = 1 << 23;

/// The maximum depth of text inside text: a list in a string in an object in a link is 2.
pub const MAX_EMBEDDING_DEPTH: usize = 4;
