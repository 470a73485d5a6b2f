use serde::Serialize;

use crate::grid::{Cell, Digit, House};

/// A constraint that a position violates directly, with its location.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, thiserror::Error)]
#[serde(tag = "kind", rename_all = "kebab-case")]
#[allow(missing_docs, reason = "the messages say what each variant and field is")]
pub enum Contradiction {
    #[error("{house} holds {digit} twice, in {} and {}", cells[0], cells[1])]
    Repeated { house: House, digit: Digit, cells: [Cell; 2] },
    #[error("{cell} has no candidate left")]
    NoCandidate { cell: Cell },
    #[error("{house} has no place left for {digit}")]
    NoPlace { house: House, digit: Digit },
}
