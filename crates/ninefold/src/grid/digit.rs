use std::fmt;

use super::{Member, Set, Shape};

/// A cell value, from 1 to the grid size.
#[derive(
    Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize,
)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(export_to = "types.ts"))]
#[serde(into = "u8", try_from = "u8")]
pub struct Digit(u8);

/// A set of digits. Digit `d` is bit `d - 1`.
pub type DigitSet = Set<Digit, 1>;

impl Digit {
    /// Returns the digit `value`, or `None` if `value` is not in `1..=64`.
    #[inline]
    pub const fn new(value: u8) -> Option<Self> {
        if value >= 1 && value as usize <= Shape::MAX_SIZE { Some(Self(value)) } else { None }
    }

    /// The numeric value, from 1.
    #[inline]
    pub const fn get(self) -> u8 {
        self.0
    }

    /// The zero-based index: the value minus 1.
    #[inline]
    pub const fn to_index(self) -> usize {
        self.0 as usize - 1
    }
}

impl DigitSet {
    /// Returns the singleton set of the digit `value`, or the empty set if `value` is 0 (a blank).
    #[inline]
    pub(crate) fn from_value(value: u8) -> Self {
        static SETS: [u64; 128] = {
            let (mut sets, mut index) = ([0; 128], 0);
            while index < Shape::MAX_SIZE {
                sets[index + 1] = 1 << index;
                index += 1;
            }
            sets
        };
        Self::from_bits(SETS[usize::from(value) % SETS.len()])
    }
}

impl Member for Digit {
    #[inline]
    fn to_index(self) -> usize {
        self.to_index()
    }

    #[inline]
    fn from_index(index: usize) -> Self {
        Self((index % Shape::MAX_SIZE) as u8 + 1)
    }
}

impl From<Digit> for u8 {
    fn from(digit: Digit) -> Self {
        digit.0
    }
}

impl TryFrom<u8> for Digit {
    type Error = super::GridError;

    fn try_from(value: u8) -> Result<Self, Self::Error> {
        Self::new(value).ok_or(super::GridError::InvalidDigit(value))
    }
}

impl fmt::Display for Digit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.0, f)
    }
}

impl fmt::Debug for Digit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
