//! Renders a position or a step as terminal text, SVG or PDF.
//!
//! A [`Picture`] is a position with [`Marks`]. A [`Booklet`] lays out pictures on pages, and a
//! [`Walkthrough`] renders a solution path as HTML. For vector output, layout produces a display
//! list (`scene`), which the SVG and PDF back ends serialize.
//!
//! ```
//! use ninefold::draw::{Marks, Picture, Role};
//! use ninefold::{Grid, Shape};
//!
//! let values = [1, 0, 4, 0, 0, 2, 0, 0, 2, 0, 0, 0, 0, 0, 0, 1];
//! let position = Grid::from_values(Shape::new(2, 2)?, &values)?.into();
//! let mut marks = Marks::default();
//! marks.cells(Role::Pattern, ["r1c3".parse()?]);
//!
//! let picture = Picture::digits(&position).marked(marks);
//! assert!(picture.to_plain().contains("│ 1 · │(4)· │"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod arrow;
mod board_layout;
mod booklet;
mod branch_diagram;
mod diagnostics;
mod figure;
mod marks;
mod overlay;
#[cfg(feature = "pdf")]
mod pdf;
mod picture;
mod scene;
mod step;
mod svg;
mod terminal;
mod text;
mod walkthrough;

pub use booklet::{Booklet, Exercise, Paper, PrintError};
pub use branch_diagram::BranchDiagram;
pub use marks::{Link, Marks, Role};
pub use picture::Picture;
pub use walkthrough::Walkthrough;
