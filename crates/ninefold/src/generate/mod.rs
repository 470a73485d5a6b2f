//! Puzzle generation from a [`Request`], and equivalence: shuffles, canonical forms and
//! fingerprints.
//!
//! ```
//! use ninefold::generate::{Generator, Request, Symmetry};
//! use ninefold::logic::Level;
//! use ninefold::{Outcome, Solver};
//!
//! let request = Request { level: Some(Level::Hard), symmetry: Symmetry::HalfTurn, ..Request::default() };
//! let mut generator = Generator::new(request, 2027)?;
//! let puzzles = generator.puzzles(0..10).collect::<Result<Vec<_>, _>>()?;
//!
//! // Puzzle 7 depends only on the request, the seed and the number 7.
//! let generated = generator.puzzle(7)?;
//! assert_eq!(generated, puzzles[7]);
//! assert_eq!(Solver::new().solve(&generated.puzzle), Outcome::Unique(generated.solution));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod canonical;
mod difficulty_evaluator;
mod fingerprint;
mod generated_puzzle;
mod generator;
mod given_remover;
mod local_search;
mod markov_chain;
mod minimizer;
mod neighbours;
mod puzzle_builder;
mod random_solution;
mod removal_state;
mod request;
mod rng;
mod scattered_order;
mod shuffle;
mod singles;
mod symmetry;
mod unavoidable_sets;

pub use canonical::{CanonicalError, canonical};
pub use fingerprint::{Fingerprint, FingerprintError, compute_fingerprint};
pub use generated_puzzle::GeneratedPuzzle;
pub use generator::{Generator, Progress, Puzzles};
pub use minimizer::{MinimizeError, Minimizer};
pub use removal_state::MAX_MINIMAL_SIZE;
pub use request::{Request, RequestError};
pub use shuffle::shuffle;
pub use symmetry::{ParseSymmetryError, Symmetry};
