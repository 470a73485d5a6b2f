//! The model of a game in progress, with undo, redo and change events for its views.
//!
//! Every mutation is an [`Action`]. An [`Assistant`] computes the action of an [`Assist`] from a
//! position, and a [`MethodTrace`] runs a solving [`Method`](crate::method::Method) one move at a
//! time. A view observes the [`Event`]s and needs no Sudoku logic.
//!
//! ```
//! use ninefold::worksheet::{Action, Assist, Event, Worksheet};
//! use ninefold::{Digit, Grid, Shape, Stop};
//!
//! let values = [1, 0, 0, 0, 0, 0, 2, 0, 0, 3, 0, 0, 0, 0, 0, 4];
//! let givens = Grid::from_values(Shape::new(2, 2)?, &values)?;
//! let mut worksheet = Worksheet::new(&givens.into());
//! let events = worksheet.observe();
//!
//! worksheet.act(&Action::Place { cells: vec!["r1c2".parse()?], digit: Digit::try_from(2)? })?;
//! worksheet.assist(Assist::HiddenSingles, &Stop::default())?;
//! worksheet.act(&Action::Undo)?;
//! assert_eq!(events.try_iter().last(), Some(Event::History { undos: 1, redos: 1 }));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod action;
mod assist;
mod effect_json;
mod event;
mod history;
mod link;
mod method_trace;
mod model;
mod saved_game;
mod state;
pub mod step_summary;
mod view_state;

pub use action::{Action, ActionError, CandidateMode, ColourIndex, Effect, MistakeCorrection};
pub use assist::{Assist, Assistant, ParseAssistError};
pub use event::{CellColours, CellContent, Event};
pub use link::format_link_payload;
pub use method_trace::{MethodTrace, TraceEntry};
pub use model::Worksheet;
pub use saved_game::RestoreError;
