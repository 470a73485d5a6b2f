use std::ops::Not;

/// A Boolean literal: a candidate is placed (even) or eliminated (odd).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Literal(pub u32);

impl Literal {
    /// Returns the literal that places the candidate with index `variable`.
    #[inline]
    pub fn from_placement(variable: usize) -> Self {
        Self(2 * variable as u32)
    }

    #[inline]
    pub fn is_placement(self) -> bool {
        self.0 & 1 == 0
    }

    /// The index of the candidate.
    #[inline]
    pub fn get_variable(self) -> usize {
        self.to_index() / 2
    }

    /// The index in a table with two entries per variable.
    #[inline]
    pub fn to_index(self) -> usize {
        self.0 as usize
    }
}

impl Not for Literal {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}
