//! The total order on chains. The search returns the minimum.

/// The structure of a chain. The declaration order breaks ties between ranks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ChainKind {
    /// A case split on one candidate: both on and off imply the conclusion.
    Binary,
    /// A linear chain or cycle with `LinkFilter::OneDigit`.
    OneDigit,
    /// A cycle with `LinkFilter::Bivalue`.
    Bivalue,
    /// A linear chain or cycle with `LinkFilter::All`.
    Mixed,
    /// A case split on the candidates of a cell.
    Cell,
    /// A case split on the candidates of a digit in a house.
    House,
    /// An assumption that leads to a conflict.
    Contradiction,
}

/// A packed sort key. Lower is better.
///
/// | Bits | Field |
/// | --- | --- |
/// | 56 to 63 | value, in tenths |
/// | 36 to 55 | complexity |
/// | 33 to 35 | [`ChainKind`] |
/// | 21 to 32 | `source`: the first assumed candidate |
/// | 18 to 20 | `pass`: the index of the sub-search at `source` |
/// | 0 to 17 | `sequence`: the discovery order within that pass |
///
/// The last three fields are the order in which an exhaustive scan finds the chains, so the result
/// does not depend on the order in which the optimized search finds them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct ChainRank(u64);

impl ChainRank {
    pub const MIN: Self = Self(0);
    pub const MAX: Self = Self(u64::MAX);
    const MAX_COMPLEXITY: usize = (1 << 20) - 1;

    /// The lowest rank with this `base_value` and `complexity`: a lower bound for all such chains.
    #[inline]
    pub fn new(base_value: u8, complexity: usize) -> Self {
        let complexity = complexity.min(Self::MAX_COMPLEXITY) as u64;
        Self((u64::from(base_value) + get_length_bonus(complexity)) << 56 | complexity << 36)
    }

    /// Sets the fields that break ties, which must be zero in `self`.
    #[inline]
    pub fn with_tie_breaker(
        self,
        kind: ChainKind,
        source: usize,
        pass: usize,
        sequence: usize,
    ) -> Self {
        Self(self.0 | (kind as u64) << 33 | (source as u64) << 21 | (pass << 18 | sequence) as u64)
    }

    /// The value on the rating scale, in tenths.
    pub fn get_value(self) -> u8 {
        (self.0 >> 56) as u8
    }

    pub fn get_complexity(self) -> usize {
        (self.0 >> 36) as usize & Self::MAX_COMPLEXITY
    }
}

/// The number of thresholds 4, 6, 8, 12, 16, 24, ... below the chain's length, `complexity - 2`.
#[inline]
fn get_length_bonus(complexity: u64) -> u64 {
    // There are two thresholds per power of two, so count by the exponent and the next highest bit.
    let max_exceeded_length = complexity.saturating_sub(3).max(3);
    let exponent = u64::from(max_exceeded_length.ilog2());
    2 * exponent + (max_exceeded_length >> (exponent - 1) & 1) - 3
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn length_bonus_counts_exceeded_thresholds() {
        let thresholds = [4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 128, 192, 256, 384, 512, 768, 1024];
        for complexity in 0..1500 {
            let exceeded_count =
                thresholds.iter().filter(|&&length| complexity > length + 2).count();
            assert_eq!(get_length_bonus(complexity), exceeded_count as u64, "{complexity}");
        }
    }
}
