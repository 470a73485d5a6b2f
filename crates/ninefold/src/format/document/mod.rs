//! Lists and objects, in JSON or as literals in source code, and the table rows that they share
//! with CSV.
//!
//! `lexer` and `parser` build a tree of `Value`s in one language-neutral grammar. `Interpreter`
//! turns a tree into records: `lists` finds grids and collections, `table` selects the puzzle of a
//! row, and `answers` the response to grade.

mod annotations;
mod answers;
pub mod field_role;
pub mod grids;
pub mod group;
pub mod interpreter;
mod lexer;
pub mod lists;
pub mod parser;
mod rules;
mod table;
pub mod value;
