//! The syntax of each format: functions from a complete piece of text to a position, and back.

pub mod candidates;
mod cell_entry;
pub mod cells;
pub mod csv;
pub mod hodoku;
pub mod json;
pub mod ksudoku;
pub mod line;
pub mod link;
pub mod opensudoku;
pub mod rows;
mod run_length;
pub mod shape_tag;
pub mod sudokuwiki;
pub mod sukaku;
pub mod variant;
