//! Textbook constraint satisfaction algorithms (AC-3 and backtracking), written for readability and
//! single-stepping.
//!
//! A [`Problem`] has a variable for each cell, a domain of digits for each variable, and an [`Arc`]
//! from each cell to each of its peers. A [`Run`] applies a [`Method`] to it one [`Event`] at a
//! time.
//!
//! ```
//! use ninefold::search::Stats;
//! use ninefold::search::textbook::{Ending, Event, Method, Run};
//! use ninefold::{Grid, Outcome, Shape, Stop};
//!
//! let values = [1, 0, 0, 0, 0, 0, 2, 0, 0, 3, 0, 0, 0, 0, 0, 4];
//! let puzzle = Grid::from_values(Shape::new(2, 2)?, &values)?;
//! let (deadline, mut stats) = (Stop::default().start(), Stats::default());
//! let ending = Method::Ac3.solve(&puzzle, &deadline, &mut stats);
//! assert!(matches!(ending, Ending::Decided(Outcome::Unique(_))));
//!
//! let first: Option<Event> = Run::new(Method::Ac3, &puzzle).next();
//! assert_eq!(first.unwrap().to_string(), "r1c2 cannot be 1, because r1c1 is.");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod event;
mod method;
mod problem;
mod run;

pub use event::Event;
pub use method::{Ending, Method, ParseMethodError};
pub use problem::{Arc, Problem};
pub use run::Run;
