//! The core types: shapes, cells, digits, houses, their bit sets, and grid contents.
//!
//! A [`Grid`] stores digits, a [`Pencil`] stores candidates, and a [`Position`] stores a puzzle's
//! givens separately from a player's digits and candidates.
//!
//! ```
//! use ninefold::{Cell, Digit, Grid, Pencil, Shape};
//!
//! let mut grid = Grid::empty("2x3".parse::<Shape>()?);
//! let five = Digit::new(5).unwrap();
//! grid.set("r1c1".parse()?, Some(five))?;
//!
//! let pencil = Pencil::allowed_by(&grid);
//! assert!(!pencil.get("r2c3".parse()?).contains(five));
//! assert_eq!(pencil.to_grid(), grid);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod box_drawing;
mod cell;
mod digit;
mod digit_grid;
mod house;
mod house_unions;
mod pencil;
mod position;
mod set;
mod shape;

pub(crate) use box_drawing::write_box_drawing;
pub use cell::{Cell, CellSet, ParseCellError};
pub use digit::{Digit, DigitSet};
pub use digit_grid::{Grid, GridError};
pub use house::{House, HouseKind, HouseSet};
pub(crate) use house_unions::visit_house_unions;
pub use pencil::Pencil;
pub use position::Position;
pub use set::{Member, Set, SetBitIndices, SetIter};
pub use shape::{Shape, ShapeError};
