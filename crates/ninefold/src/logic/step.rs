//! A deduction and its proof, in a technique-independent form that pictures can render.

use serde::{Deserialize, Serialize};

use super::Technique;
use crate::grid::{Cell, Digit, DigitSet, GridError, House, Position};

/// A digit in a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(export_to = "types.ts"))]
pub struct Candidate {
    /// The cell.
    pub cell: Cell,
    /// The digit.
    pub digit: Digit,
}

/// One deduction, as data. Its text, JSON and picture are all derived from these fields.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
pub struct Step {
    /// The technique that found it.
    pub technique: Technique,
    /// The proof.
    pub pattern: Pattern,
    /// The digits that it places. The resulting peer eliminations are not listed in `remove`.
    pub place: Vec<Candidate>,
    /// The candidates that it removes, in row-major order.
    pub remove: Vec<Candidate>,
}

impl Step {
    /// Returns `position` after this step. As in a path, a placed digit is pruned from its peers.
    ///
    /// Fails if the step was made for a larger grid.
    pub fn apply(&self, position: &Position) -> Result<Position, GridError> {
        let shape = position.get_shape();
        let peer_eliminations = self.place.iter().flat_map(|&Candidate { cell, digit }| {
            shape.peers(cell).into_iter().map(move |cell| Candidate { cell, digit })
        });
        apply_effects(position, &self.place, self.remove.iter().copied().chain(peer_eliminations))
    }

    /// Returns `position` with the listed placements and removals of `steps`, without pruning.
    pub fn apply_all(steps: &[Self], position: &Position) -> Result<Position, GridError> {
        let placements: Vec<Candidate> =
            steps.iter().flat_map(|step| &step.place).copied().collect();
        apply_effects(position, &placements, steps.iter().flat_map(|step| &step.remove).copied())
    }
}

fn apply_effects(
    position: &Position,
    placements: &[Candidate],
    removals: impl Iterator<Item = Candidate>,
) -> Result<Position, GridError> {
    let (mut digits, mut pencil) = (position.digits().clone(), position.to_pencil());
    placements
        .iter()
        .try_for_each(|placement| digits.set(placement.cell, Some(placement.digit)))?;
    for Candidate { cell, digit } in removals {
        pencil.set(cell, pencil.get(cell).without_member(digit))?;
    }
    Position::new(position.givens().clone(), Some(digits), Some(pencil))
}

/// The proof of a step. Each technique sets the fields that it needs, and JSON omits empty ones.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Pattern {
    /// The digits of the pattern.
    #[serde(skip_serializing_if = "DigitSet::is_empty")]
    pub digits: DigitSet,
    /// Houses to shade.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub houses: Vec<HouseRole>,
    /// Cells to shade.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub cells: Vec<CellRole>,
    /// Candidates to colour, those of `nodes` included.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub candidates: Vec<CandidateRole>,
    /// The nodes of a chain, in order.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub nodes: Vec<Node>,
    /// The links between `nodes`. In a loop, the last returns to the first node.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub links: Vec<Link>,
    /// The cases of a forcing chain.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub branches: Vec<Branch>,
}

/// The function of a house, cell or candidate in a pattern.
/// Pictures give each role a colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    /// The pattern itself: a subset, the base lines of a fish, a pivot, the first of several sets.
    Base,
    /// What the base acts on or through: cover lines, pincers, the second of several sets.
    Cover,
    /// A third set, or what joins the other parts.
    Bridge,
    /// An exception to the pattern: a fin, or an extra candidate of a deadly pattern.
    Extra,
    /// True if the chain's assumption holds; or the first colour.
    On,
    /// False if the chain's assumption holds; or the second colour.
    Off,
}

/// A house of a pattern.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct HouseRole {
    /// The house.
    pub house: House,
    /// Its role in the pattern.
    pub role: Role,
}

/// A cell of a pattern.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CellRole {
    /// The cell.
    pub cell: Cell,
    /// Its role in the pattern.
    pub role: Role,
}

/// A candidate of a pattern.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CandidateRole {
    /// Its cell.
    pub cell: Cell,
    /// Its digit.
    pub digit: Digit,
    /// Its role in the pattern.
    pub role: Role,
}

/// The statement that one of `cells` holds `digit`. With several cells, it is a grouped node.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Node {
    /// One cell, or several that share a box and a line.
    pub cells: Vec<Cell>,
    /// The digit.
    pub digit: Digit,
}

/// An inference between two nodes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Link {
    /// An index into [`Pattern::nodes`].
    pub from: usize,
    /// An index into [`Pattern::nodes`].
    pub to: usize,
    /// Strong: if `from` is false, `to` is true. Weak: if `from` is true, `to` is false.
    pub strong: bool,
    /// The house that justifies the link, or `None` if both nodes are in one cell.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub house: Option<House>,
}

/// One case of a forcing chain.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Branch {
    /// From the assumption to the conclusion, in topological order.
    pub implications: Vec<Implication>,
}

/// A candidate that is true or false within a [`Branch`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Implication {
    /// Its cell.
    pub cell: Cell,
    /// Its digit.
    pub digit: Digit,
    /// Whether it is true.
    pub on: bool,
    /// The indices of the earlier implications of the branch that it follows from.
    pub parents: Vec<usize>,
    /// How it follows from them.
    pub reason: Reason,
}

/// Why an [`Implication`] holds.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Reason {
    /// It is assumed.
    Assumption,
    /// Its cell holds exactly one digit.
    Cell,
    /// This house holds its digit exactly once.
    House(House),
    /// A nested proof, which holds once the parents do.
    Step(Box<Step>),
}
