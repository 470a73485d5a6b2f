//! A Sudoku engine for any box shape, from 4x4 to 64x64.
//!
//! ```
//! use ninefold::logic::Logic;
//! use ninefold::{Outcome, Position, Solver};
//!
//! let puzzle: Position =
//!     "1...7..62.6..25....5.6...4.......6.3...8.2...5.4.......3...1.7....25..8.89..4...1".parse()?;
//!
//! let Outcome::Unique(solution) = Solver::new().solve(&puzzle) else { panic!("not a proper puzzle") };
//! println!("{solution}");
//!
//! let step = Logic::new().next_step(&puzzle)?.expect("the grid is not full");
//! println!("{step}");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | Module | For |
//! | --- | --- |
//! | [`grid`] | Shapes, cells, digits, houses, grids and candidates |
//! | [`format`](mod@format) | Parsing and writing puzzle formats |
//! | [`search`] | Solving and counting: SIMD search, CDCL, and textbook CSP algorithms |
//! | [`logic`] | Hints, paths, levels and ratings |
//! | [`explain`] | Hints and explanations from a user's options, and path replay |
//! | [`method`] | Selecting a solving method by name |
//! | [`check`] | Validating puzzles and grading answers |
//! | [`generate`] | Generating, minimizing, shuffling and canonicalizing puzzles |
//! | [`convert`] | Those transformations combined, for batches of puzzles |
//! | [`worksheet`] | Game state with undo and redo |
//! | [`draw`] | Rendering as text, SVG, HTML and PDF |
//! | [`stop`] | Timeouts, cancellation and work budgets |
//! | [`status`], [`failure`] | The status of a result, and the messages of failures |
//!
//! The engine opens no files and starts no threads. For parallelism, use one [`Solver`] per thread.

pub mod check;
pub mod convert;
pub mod draw;
pub mod explain;
pub mod failure;
pub mod format;
pub mod generate;
pub mod grid;
pub mod logic;
mod matching;
pub mod method;
pub mod search;
pub mod status;
pub mod stop;
pub mod worksheet;

pub use grid::{
    Cell, CellSet, Digit, DigitSet, Grid, House, HouseKind, HouseSet, Pencil, Position, Shape,
};
pub use search::{Outcome, Solver};
pub use stop::Stop;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/solve.md")]
struct Manual;
