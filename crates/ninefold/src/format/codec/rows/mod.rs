//! Puzzles written a row to a line: plain and boxed grids, spreadsheet blocks and pencil marks.
//!
//! `tokenizer` turns each line into a `Row`, `accumulator` groups the rows of one puzzle, and
//! `grid` locates the puzzle among their margins and labels.

pub mod accumulator;
mod cell_column;
mod fast_path;
mod grid;
mod grid_boundaries;
mod indexed_rows;
pub mod pencil;
mod prose;
pub mod row;
mod spacers;
mod tokenizer;
pub mod writer;
