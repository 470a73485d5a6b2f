//! Solving by search: the optimized [`Solver`], and the step-by-step [`textbook`] algorithms.

mod cdcl;
mod instruction_set;
mod lanes;
mod outcome;
mod puzzle;
mod solver;
pub mod textbook;

pub(crate) use cdcl::{Replacement, probe_replacements};
pub use instruction_set::{InstructionSet, ParseInstructionSetError};
pub use outcome::{Count, Outcome, Stats};
pub use puzzle::{Clues, Puzzle};
pub use solver::Solver;
