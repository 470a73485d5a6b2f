use std::fmt;

use crate::grid::{Cell, Digit, House};

/// One step of a [`Run`](super::Run). In JSON, the field `event` is the variant name in kebab case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(tag = "event", rename_all = "kebab-case")]
#[allow(missing_docs, reason = "each variant documents its fields")]
#[non_exhaustive]
pub enum Event {
    /// An arc revision removed `digit` from `cell`, because it is the only value in the domain of
    /// `peer`.
    Removal { cell: Cell, digit: Digit, peer: Cell },
    /// `cell` was assigned `digit` as a hidden single in `house`.
    OnlyPlace { cell: Cell, digit: Digit, house: House },
    /// `cell` was assigned `digit` as a guess. `depth` is the number of active guesses, including
    /// this one.
    Guess { cell: Cell, digit: Digit, depth: usize },
    /// A conflict: the domain of `cell` is empty.
    NoCandidate { cell: Cell },
    /// A conflict: no cell of `house` has `digit` in its domain.
    NoPlace { house: House, digit: Digit },
    /// The guess of `digit` in `cell` and its consequences were undone. `depth` guesses remain.
    Backtrack { cell: Cell, digit: Digit, depth: usize },
    /// Every domain is a singleton, and all arcs are consistent.
    Solved,
    /// Propagation reached a fixed point, and the method does not guess.
    Stuck,
}

impl fmt::Display for Event {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Removal { cell, digit, peer } => {
                write!(f, "{cell} cannot be {digit}, because {peer} is.")
            }
            Self::OnlyPlace { cell, digit, house } => {
                write!(f, "{cell} is the only place for {digit} in {house}.")
            }
            Self::Guess { cell, digit, .. } => write!(f, "Guess that {cell} is {digit}."),
            Self::NoCandidate { cell } => write!(f, "{cell} has no candidate left."),
            Self::NoPlace { house, digit } => write!(f, "{digit} has no place left in {house}."),
            Self::Backtrack { cell, digit, .. } => {
                write!(f, "Take back the guess that {cell} is {digit}.")
            }
            Self::Solved => f.write_str("Solved."),
            Self::Stuck => f.write_str("Stuck: this method can deduce no more."),
        }
    }
}
