use std::fmt;
use std::str::FromStr;

use super::{Event, Run};
use crate::grid::{Grid, Pencil};
use crate::search::{Outcome, Puzzle, Stats};
use crate::status::Status;
use crate::stop::{Deadline, Stopped};

/// A textbook method. Each variant extends the previous one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Method {
    /// Arc consistency (AC-3) only.
    Ac3,
    /// Arc consistency, alternating with hidden singles.
    Ac3Hidden,
    /// Backtracking with that propagation after every guess, and minimum remaining values (MRV)
    /// variable ordering.
    Backtrack,
}

/// The result of running a method.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ending {
    /// The method decided the puzzle, or timed out.
    Decided(Outcome),
    /// Propagation reached a fixed point with these candidates.
    Stuck(Pencil),
}

impl Ending {
    /// The status of a record with this result.
    pub fn status(&self) -> Status {
        self.into()
    }
}

impl Method {
    /// All methods, weakest first.
    pub const ALL: [Self; 3] = [Self::Ac3, Self::Ac3Hidden, Self::Backtrack];

    /// Returns `ac3`, `ac3-hidden` or `backtrack`.
    pub fn as_str(self) -> &'static str {
        ["ac3", "ac3-hidden", "backtrack"][self as usize]
    }

    /// Finds a solution and determines whether it is unique. Adds the search statistics to `stats`.
    pub fn solve(self, puzzle: &impl Puzzle, deadline: &Deadline, stats: &mut Stats) -> Ending {
        run_to_completion(Run::new(self, puzzle), true, deadline, stats)
    }

    /// Finds a solution without the uniqueness check. Adds the search statistics to `stats`.
    pub fn find_first(
        self,
        puzzle: &impl Puzzle,
        deadline: &Deadline,
        stats: &mut Stats,
    ) -> Ending {
        run_to_completion(Run::new(self, puzzle), false, deadline, stats)
    }
}

fn run_to_completion(
    mut run: Run,
    prove_uniqueness: bool,
    deadline: &Deadline,
    stats: &mut Stats,
) -> Ending {
    let mut first_solution: Option<Grid> = None;
    let ending = loop {
        if let Err(Stopped(reason)) = deadline.ensure_not_passed() {
            break Ending::Decided(Outcome::Timeout(reason));
        }
        let (event, domains) = (run.next(), run.get_problem().get_domains());
        match event {
            Some(Event::Solved) => match first_solution {
                Some(solution) => break Ending::Decided(Outcome::Multiple(solution)),
                None if prove_uniqueness => first_solution = Some(domains.to_grid()),
                None => break Ending::Decided(Outcome::Solved(domains.to_grid())),
            },
            Some(Event::Stuck) => break Ending::Stuck(domains.clone()),
            Some(_) => {}
            None => break Ending::Decided(first_solution.map_or(Outcome::None, Outcome::Unique)),
        }
    };
    *stats += run.get_stats();
    ending
}

/// The text is not the name of a [`Method`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a textbook method: choose ac3, ac3-hidden or backtrack")]
pub struct ParseMethodError(String);

impl FromStr for Method {
    type Err = ParseMethodError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let matching_method = Self::ALL.into_iter().find(|method| method.as_str() == text);
        matching_method.ok_or_else(|| ParseMethodError(text.to_owned()))
    }
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}

impl From<&Ending> for Status {
    #[inline]
    fn from(ending: &Ending) -> Self {
        match ending {
            Ending::Decided(outcome) => outcome.into(),
            Ending::Stuck(_) => Self::Stuck,
        }
    }
}
