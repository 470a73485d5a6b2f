//! The exported functions. Those that take puzzles have the leading parameters
//! `(puzzles, options)`.

pub mod check;
pub mod convert;
pub mod generate;
pub mod grade;
pub mod grid;
pub mod logic;
pub mod rate;
pub mod read;
pub mod search;
mod step_records;
