//! A hash of a position's equivalence class, for any shape.
//!
//! A 9x9 of conflict-free givens is hashed through its [`canonical()`] form, which is faster. Any
//! other position is encoded as a hypergraph and hashed through its canonical labelling. Equivalent
//! positions always take the same path.

mod hypergraph;
mod labelling;
mod partition;

use std::hash::{DefaultHasher, Hash, Hasher};

use self::hypergraph::Hypergraph;
use self::labelling::find_canonical_certificate;
use super::canonical;
use crate::grid::Position;

/// The work budget for one position, in edge visits. Exhausting it takes a few seconds.
const WORK_BUDGET: usize = 1 << 30;

/// A 128-bit hash of an equivalence class. Among a billion classes, the probability of a collision
/// is below 1 in 10^20. The value may differ between builds, so it is not meant to be stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Fingerprint(u128);

/// The search for a canonical labelling exceeded its work budget.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("cannot decide equivalence: the search for a canonical form exceeded its work budget")]
#[non_exhaustive]
pub struct FingerprintError;

/// Computes a value that two positions share exactly when [`shuffle`](super::shuffle()) can map one
/// to the other.
///
/// It covers the shape, the givens, the placed digits, and the candidates that have been eliminated
/// although the digits allow them. The position may repeat digits and have any number of solutions.
///
/// ```
/// use ninefold::Position;
/// use ninefold::generate::{compute_fingerprint, shuffle};
///
/// let puzzle: Position = "1.....2..3.....4".parse()?;
/// let fingerprint = compute_fingerprint(&puzzle)?;
/// assert_eq!(compute_fingerprint(&shuffle(&puzzle, 7, 0))?, fingerprint);
/// assert_ne!(compute_fingerprint(&"1.....2..3.....1".parse()?)?, fingerprint);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn compute_fingerprint(position: &Position) -> Result<Fingerprint, FingerprintError> {
    let has_only_givens = position.digits() == position.givens() && !position.has_eliminations();
    if has_only_givens && let Ok(form) = canonical(position.givens()) {
        return Ok(hash_to_fingerprint(("form", form.as_values())));
    }
    let certificate = find_canonical_certificate(&Hypergraph::new(position), WORK_BUDGET)?;
    Ok(hash_to_fingerprint(("certificate", position.get_shape(), certificate)))
}

fn hash_to_fingerprint(value: impl Hash) -> Fingerprint {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    let high_half = hasher.finish();
    hasher.write_u8(0);
    Fingerprint(u128::from(high_half) << 64 | u128::from(hasher.finish()))
}
