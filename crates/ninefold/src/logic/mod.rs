//! Solving by human techniques: hints, steps, paths, levels and ratings.
//!
//! A [`Step`] consists of a [`Technique`], the [`Pattern`] that proves it, and its placements and
//! eliminations. [`Logic`] finds steps, and [`Rater`] rates puzzles with the same finders.
//!
//! ```
//! use ninefold::Position;
//! use ninefold::logic::{Level, Logic, Status};
//!
//! let puzzle: Position = "1.4..2..2......1".parse()?;
//! let mut logic = Logic::new();
//!
//! let step = logic.next_step(&puzzle)?.expect("the grid is not full");
//! println!("{}", step.headed());
//! assert_eq!(step.apply(&puzzle)?.digits().filled_count(), 6);
//!
//! assert_eq!(logic.path(&puzzle).end.status, Status::Solved);
//! assert_eq!(logic.level(&puzzle)?, Some(Level::Easy));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod board;
mod change_tracker;
mod contradiction;
mod engine;
mod explanation;
mod find;
mod forcing;
mod level;
mod level_search;
mod optimizations;
mod rating;
mod results;
mod step;
mod step_solver;
mod technique;
mod technique_table;
#[cfg(test)]
mod tests;
mod uniqueness_oracle;
mod work_budget;

pub use contradiction::Contradiction;
pub use engine::{Logic, to_unpruned};
pub(crate) use explanation::phrases::{join_with_and, join_with_or};
pub use level::{Level, ParseLevelError};
pub use rating::{
    Detail, ParseRatingError, Query, Rater, Rating, RatingRange, Ratings, Report, Unrated,
};
pub use results::{Hint, LogicError, Mistake, Path, PathSummary, Status};
pub use step::{
    Branch, Candidate, CandidateRole, CellRole, HouseRole, Implication, Link, Node, Pattern,
    Reason, Role, Step,
};
pub use technique::{CatalogueEntry, ParseTechniqueError, TechniqueSet};
pub use technique_table::Technique;
pub(crate) use uniqueness_oracle::UniquenessCheckMode;
