use crate::logic::TechniqueSet;
use crate::logic::change_tracker::Changes;

/// The parameters of one finder call.
#[derive(Clone, Copy)]
pub struct FinderOptions<S> {
    /// Whether all matches are requested, rather than only the simplest.
    pub finds_all: bool,
    /// The selected techniques.
    pub techniques: TechniqueSet,
    /// A finder may skip a match that involves none of these cells and digits.
    pub changes: Changes<S>,
    /// Whether the filled cells alone are known to have exactly one solution.
    pub has_unique_digit_solution: bool,
}
