//! Forcing chains: assume that a candidate is true or false, and propagate the implications.
//!
//! The search runs on an implication graph and returns the chain of lowest rank (value on the
//! rating scale, then size, then discovery order). The size of a chain depends on the propagation
//! order, and ordered propagation of every assumption is slow. The search therefore has two phases:
//!
//! 1. Filter. Bit-parallel failed-literal probing computes the closure of all assumptions at once,
//!    without order or reasons (`probe`, `closure_cache`). Few assumptions can yield a conclusion.
//! 2. Branch and bound. Only those assumptions are propagated in order (`linear`, `trail`,
//!    `search`), and only while a lower bound on their rank is below the best rank so far
//!    (`best_chains`).
//!
//! Invariant: neither phase changes the result. Each pruning rule is guarded by
//! `are_optimizations_enabled`, and the rating tests compare the search with and without them.
//!
//! | Term | Meaning |
//! | --- | --- |
//! | candidate | A Boolean variable, identified by a dense `id` |
//! | node | A literal: a candidate that is on (true) or off (false) |
//! | constraint | An exactly-one constraint: a cell, or a digit in a house |
//! | active | Not eliminated in the position being searched |
//! | weak link | `a` on implies `b` off: they share a constraint |
//! | strong link | `a` off implies `b` on: they are a constraint's only active members |
//! | static | Uses only the links of the initial position |
//! | dynamic | Also uses the strong links that its own eliminations create |
//! | lemma | A pattern or nested chain that is used as one link of a dynamic chain |
//! | complexity | The node count of a chain, including its nested chains |
//! | value | A rating in tenths: the method's base value plus a bonus for complexity |
//! | `W` | The number of 64-bit words in a set of candidates |

mod best_chains;
mod bfs;
mod candidate_table;
mod chain;
mod chain_method;
mod closure_cache;
mod context;
mod finder;
mod implication_graph;
mod lemmas;
mod linear;
mod patterns;
mod probe;
mod proof;
mod rank;
mod search;
mod strong_links;
mod subgraph;
mod trail;
mod trail_analysis;

pub use chain_method::ChainMethod;
pub use finder::{ForcingChainFinder, MAX_CANDIDATE_COUNT};
