use std::fmt;
use std::ops::AddAssign;

use crate::grid::Grid;
use crate::status::Status;
use crate::stop::StopReason;

/// The result of solving a puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// There is no solution.
    None,
    /// The only solution.
    Unique(Grid),
    /// One of several solutions, chosen deterministically for a given puzzle.
    Multiple(Grid),
    /// A solution whose uniqueness was not checked.
    Solved(Grid),
    /// The search reached a limit of its [`Stop`](crate::Stop).
    Timeout(StopReason),
}

impl Outcome {
    /// The solution that was found, whether or not it is the only one.
    #[inline]
    pub fn get_solution(&self) -> Option<&Grid> {
        match self {
            Self::Unique(grid) | Self::Multiple(grid) | Self::Solved(grid) => Some(grid),
            Self::None | Self::Timeout(_) => None,
        }
    }

    /// The solution, if it is proved to be the only one.
    pub fn into_unique(self) -> Option<Grid> {
        if let Self::Unique(grid) = self { Some(grid) } else { None }
    }

    /// The limit that ended the search early.
    pub fn get_stop_reason(&self) -> Option<StopReason> {
        if let Self::Timeout(reason) = *self { Some(reason) } else { None }
    }
}

/// The number of solutions that a search found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Count {
    /// The search was exhaustive.
    Exactly(u64),
    /// The search reached its solution limit, or the visitor returned `Break`.
    AtLeast(u64),
    /// The search reached a limit of its [`Stop`](crate::Stop).
    Timeout(u64, StopReason),
}

impl Count {
    /// The number of solutions found.
    pub fn get_solution_count(self) -> u64 {
        let (Self::Exactly(count) | Self::AtLeast(count) | Self::Timeout(count, _)) = self;
        count
    }

    /// The limit that ended the search early.
    pub fn get_stop_reason(self) -> Option<StopReason> {
        if let Self::Timeout(_, reason) = self { Some(reason) } else { None }
    }
}

/// Formats the count, followed by `+` if it is a lower bound.
impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{}{}",
            self.get_solution_count(),
            if matches!(self, Self::Exactly(_)) { "" } else { "+" }
        )
    }
}

/// Search statistics.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stats {
    /// The number of branching decisions.
    pub guesses: u64,
    /// The number of conflicts or, in the textbook methods, of guesses undone.
    pub backtracks: u64,
    /// The number of arc revisions. Only the textbook methods revise arcs.
    pub revisions: u64,
}

impl AddAssign for Stats {
    fn add_assign(&mut self, other: Self) {
        self.guesses += other.guesses;
        self.backtracks += other.backtracks;
        self.revisions += other.revisions;
    }
}

impl From<&Outcome> for Status {
    #[inline]
    fn from(outcome: &Outcome) -> Self {
        match outcome {
            Outcome::None => Self::None,
            Outcome::Unique(_) => Self::Unique,
            Outcome::Multiple(_) => Self::Multiple,
            Outcome::Solved(_) => Self::Solved,
            Outcome::Timeout(_) => Self::Timeout,
        }
    }
}

impl From<Count> for Status {
    #[inline]
    fn from(count: Count) -> Self {
        match count {
            Count::Timeout(..) => Self::Timeout,
            Count::Exactly(0) => Self::None,
            Count::Exactly(1) => Self::Unique,
            Count::AtLeast(0 | 1) => Self::Solved,
            Count::Exactly(_) | Count::AtLeast(_) => Self::Multiple,
        }
    }
}
