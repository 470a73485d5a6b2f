//! The seeded random number generator. Its output is the same on every platform and in every
//! release.

use rand::{Rng, SeedableRng};
use rand_xoshiro::{SplitMix64, Xoshiro256PlusPlus};

/// A xoshiro256++ stream. `rand` does not guarantee stable output for its range sampling and
/// shuffling, so both are implemented here.
pub struct SeededRng(Xoshiro256PlusPlus);

impl SeededRng {
    /// Creates the stream for `attempt` at puzzle `number`. Distinct argument triples give distinct
    /// states.
    pub fn new(seed: u64, number: u64, attempt: u64) -> Self {
        let (mut state, mut word) = ([0; 32], 0);
        for (bytes, key_part) in state.as_chunks_mut().0.iter_mut().zip([seed, number, attempt, 0])
        {
            word = mix_bits(word ^ key_part);
            *bytes = word.to_le_bytes();
        }
        Self(Xoshiro256PlusPlus::from_seed(state))
    }

    /// Samples an index from `0..bound`.
    #[inline(always)]
    pub fn sample_index(&mut self, bound: usize) -> usize {
        ((u128::from(self.0.next_u64()) * bound as u128) >> 64) as usize
    }

    /// Permutes `items` uniformly (Fisher-Yates).
    #[inline(always)]
    pub fn shuffle_slice<T>(&mut self, items: &mut [T]) {
        for last_index in (1..items.len()).rev() {
            items.swap(last_index, self.sample_index(last_index + 1));
        }
    }
}

/// The SplitMix64 output function: a bijective hash of `word`, the same on every platform.
#[inline]
pub fn mix_bits(word: u64) -> u64 {
    SplitMix64::seed_from_u64(word).next_u64()
}
