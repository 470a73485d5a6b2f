//! One interface to all solving methods, selected by name.
//!
//! ```
//! use ninefold::method::Runner;
//! use ninefold::{Position, Stop};
//!
//! let puzzle: Position =
//!     "1...7..62.6..25....5.6...4.......6.3...8.2...5.4.......3...1.7....25..8.89..4...1".parse()?;
//! let status = |method| Runner::new(method, Stop::default()).run(&puzzle, true).status();
//! assert_eq!(status("ac3".parse()?), "stuck");
//! assert_eq!(status("backtrack".parse()?), "unique");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use std::fmt;
use std::str::FromStr;

use crate::grid::Position;
use crate::logic::{Logic, Status};
pub use crate::search::textbook::Ending;
use crate::search::{Outcome, Solver, Stats, textbook};
use crate::stop::Stop;

/// A solving method.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Method {
    /// The [`Solver`].
    #[default]
    Fast,
    /// A textbook constraint satisfaction algorithm.
    Textbook(textbook::Method),
    /// Human solving techniques, without guessing.
    Logic,
}

impl Method {
    /// All methods.
    pub const ALL: [Self; 5] = {
        let [ac3, ac3_hidden, backtrack] = textbook::Method::ALL;
        [
            Self::Fast,
            Self::Textbook(ac3),
            Self::Textbook(ac3_hidden),
            Self::Textbook(backtrack),
            Self::Logic,
        ]
    };

    /// Returns `fast`, `ac3`, `ac3-hidden`, `backtrack` or `logic`.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Fast => "fast",
            Self::Textbook(method) => method.as_str(),
            Self::Logic => "logic",
        }
    }
}

/// The text is not the name of a [`Method`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a method: choose from {all}", all = Method::ALL.map(Method::as_str).join(", "))]
pub struct ParseMethodError(String);

impl FromStr for Method {
    type Err = ParseMethodError;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        Self::ALL
            .into_iter()
            .find(|method| method.as_str() == name)
            .ok_or_else(|| ParseMethodError(name.to_owned()))
    }
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

/// Solves puzzles with one [`Method`].
pub struct Runner {
    method: Method,
    stop: Stop,
    solver: Solver,
    logic: Option<Logic>,
    stats: Stats,
}

impl fmt::Debug for Runner {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Runner")
            .field("method", &self.method)
            .field("stop", &self.stop)
            .finish_non_exhaustive()
    }
}

impl Runner {
    /// Creates a runner for `method` that applies `stop` to each puzzle.
    pub fn new(method: Method, stop: Stop) -> Self {
        Self {
            method,
            solver: Solver::new().with_stop(stop.clone()),
            stop,
            logic: None,
            stats: Stats::default(),
        }
    }

    /// Searches for a solution and, if `prove_uniqueness` is set, for a second one.
    pub fn run(&mut self, puzzle: &Position, prove_uniqueness: bool) -> Ending {
        match self.method {
            Method::Fast if prove_uniqueness => Ending::Decided(self.solver.solve(puzzle)),
            Method::Fast => Ending::Decided(self.solver.find_first(puzzle)),
            Method::Textbook(method) if prove_uniqueness => {
                method.solve(puzzle, &self.stop.start(), &mut self.stats)
            }
            Method::Textbook(method) => {
                method.find_first(puzzle, &self.stop.start(), &mut self.stats)
            }
            Method::Logic => self.solve_by_logic(puzzle),
        }
    }

    /// [`run`](Self::run) for each of `puzzles`. [`Method::Fast`] solves them as one batch.
    pub fn run_all<'a>(
        &mut self,
        puzzles: impl IntoIterator<Item = &'a Position>,
        prove_uniqueness: bool,
    ) -> Vec<Ending> {
        if self.method != Method::Fast {
            return puzzles.into_iter().map(|puzzle| self.run(puzzle, prove_uniqueness)).collect();
        }
        let outcomes = if prove_uniqueness {
            self.solver.solve_all(puzzles)
        } else {
            self.solver.find_first_all(puzzles)
        };
        outcomes.into_iter().map(Ending::Decided).collect()
    }

    /// Returns the statistics since the last call, and resets them.
    pub fn take_stats(&mut self) -> Stats {
        self.stats += self.solver.take_stats();
        std::mem::take(&mut self.stats)
    }

    fn solve_by_logic(&mut self, puzzle: &Position) -> Ending {
        let summary = self
            .logic
            .get_or_insert_with(|| Logic::new().with_stop(self.stop.clone()))
            .solve(puzzle);
        Ending::Decided(match (summary.stop_reason, summary.status) {
            (Some(reason), _) => Outcome::Timeout(reason),
            // Every step is valid for all solutions, so a complete path proves uniqueness.
            (_, Status::Solved) => Outcome::Unique(summary.position.digits().clone()),
            (_, Status::None) => Outcome::None,
            (_, Status::Multiple) => self.solver.solve(puzzle),
            _ => return Ending::Stuck(summary.position.to_pencil()),
        })
    }
}
