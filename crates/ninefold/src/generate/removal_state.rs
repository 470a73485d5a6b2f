use super::GeneratedPuzzle;
use super::symmetry::OrbitOrder;

/// The largest grid size whose puzzles are reduced until minimal. Above it, one uniqueness search
/// may take hours.
pub const MAX_MINIMAL_SIZE: usize = 16;

/// A puzzle with one solution, and the `order` of the orbits whose removal is still to be tested.
pub struct RemovalState {
    pub generated: GeneratedPuzzle,
    pub order: OrbitOrder,
    /// Whether singles solve the puzzle, or `None` if that has not been computed.
    pub is_easy: Option<bool>,
}

impl RemovalState {
    pub fn new(generated: GeneratedPuzzle, order: OrbitOrder) -> Self {
        Self { generated, order, is_easy: None }
    }
}
