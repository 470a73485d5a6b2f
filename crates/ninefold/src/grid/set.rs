//! A generic fixed-size bit set, used for digits, cells and houses.

use std::fmt;
use std::marker::PhantomData;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Sub, SubAssign};

/// A type whose values map to distinct bit indices of a [`Set`].
pub trait Member: Copy {
    /// The bit index of this value.
    fn to_index(self) -> usize;
    /// Returns the value whose bit index is `index`.
    fn from_index(index: usize) -> Self;
}

/// A bit set of up to `64 * WORDS` members, iterated in ascending order.
///
/// `|`, `&`, `-` and `^` are union, intersection, difference and symmetric difference.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Set<T, const WORDS: usize> {
    words: [u64; WORDS],
    member: PhantomData<T>,
}

impl<T: Member, const WORDS: usize> Set<T, WORDS> {
    /// The empty set.
    pub const EMPTY: Self = Self::from_words([0; WORDS]);

    #[inline]
    pub(crate) const fn from_words(words: [u64; WORDS]) -> Self {
        Self { words, member: PhantomData }
    }

    /// The underlying words, lowest bit indices first.
    #[inline]
    pub const fn to_words(self) -> [u64; WORDS] {
        self.words
    }

    /// Returns the singleton set of `member`.
    #[inline]
    pub fn from_member(member: T) -> Self {
        Self::EMPTY.with_member(member)
    }

    /// Returns a copy with `member` inserted.
    #[inline]
    #[must_use]
    pub fn with_member(mut self, member: T) -> Self {
        self.insert(member);
        self
    }

    /// Returns a copy with `member` removed.
    #[inline]
    #[must_use]
    pub fn without_member(mut self, member: T) -> Self {
        self.remove(member);
        self
    }

    /// Inserts `member`.
    #[inline]
    pub fn insert(&mut self, member: T) {
        let (word_index, mask) = Self::locate_bit(member);
        self.words[word_index] |= mask;
    }

    /// Removes `member`.
    #[inline]
    pub fn remove(&mut self, member: T) {
        let (word_index, mask) = Self::locate_bit(member);
        self.words[word_index] &= !mask;
    }

    /// Whether `member` is in the set.
    #[inline]
    pub fn contains(&self, member: T) -> bool {
        let (word_index, mask) = Self::locate_bit(member);
        self.words[word_index] & mask != 0
    }

    /// The number of members.
    #[inline]
    pub fn len(&self) -> usize {
        self.words.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// Whether the set is empty.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.words.iter().fold(0, |union, word| union | word) == 0
    }

    /// Whether every member is also in `other`.
    #[inline]
    pub fn is_subset(&self, other: Self) -> bool {
        (*self - other).is_empty()
    }

    /// Whether some member is also in `other`.
    #[inline]
    pub fn intersects(&self, other: Self) -> bool {
        !(*self & other).is_empty()
    }

    /// The smallest member.
    #[inline]
    pub fn first(&self) -> Option<T> {
        self.iter().next()
    }

    /// The member, if there is exactly one.
    #[inline]
    pub fn get_single_member(&self) -> Option<T> {
        let mut members = self.iter();
        members.next().filter(|_| members.next().is_none())
    }

    /// Iterates over the members in ascending order.
    #[inline]
    pub fn iter(&self) -> SetIter<T, WORDS> {
        SetIter { remaining: *self, word_index: 0 }
    }

    #[inline]
    fn locate_bit(member: T) -> (usize, u64) {
        // `% WORDS` is free, and eliminates the bounds check for one-word sets.
        (member.to_index() / 64 % WORDS, 1 << (member.to_index() % 64))
    }
}

impl<T: Member> Set<T, 1> {
    /// Creates a set from the bit mask `bits`.
    #[inline]
    pub const fn from_bits(bits: u64) -> Self {
        Self::from_words([bits])
    }

    /// The set as a bit mask.
    #[inline]
    pub const fn to_bits(self) -> u64 {
        self.words[0]
    }
}

macro_rules! impl_set_operator {
    ($Op:ident $op:ident, $Assign:ident $assign:ident, |$a:ident, $b:ident| $word:expr) => {
        impl<T: Member, const WORDS: usize> $Op for Set<T, WORDS> {
            type Output = Self;

            #[inline]
            fn $op(mut self, other: Self) -> Self {
                self.$assign(other);
                self
            }
        }

        impl<T: Member, const WORDS: usize> $Assign for Set<T, WORDS> {
            #[inline]
            fn $assign(&mut self, other: Self) {
                for index in 0..WORDS {
                    let ($a, $b) = (self.words[index], other.words[index]);
                    self.words[index] = $word;
                }
            }
        }
    };
}

impl_set_operator!(BitOr bitor, BitOrAssign bitor_assign, |a, b| a | b);
impl_set_operator!(BitAnd bitand, BitAndAssign bitand_assign, |a, b| a & b);
impl_set_operator!(BitXor bitxor, BitXorAssign bitxor_assign, |a, b| a ^ b);
impl_set_operator!(Sub sub, SubAssign sub_assign, |a, b| a & !b);

impl<T: Member, const WORDS: usize> Default for Set<T, WORDS> {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl<T: Member, const WORDS: usize> FromIterator<T> for Set<T, WORDS> {
    #[inline]
    fn from_iter<I: IntoIterator<Item = T>>(members: I) -> Self {
        let mut set = Self::EMPTY;
        members.into_iter().for_each(|member| set.insert(member));
        set
    }
}

impl<T: Member, const WORDS: usize> IntoIterator for Set<T, WORDS> {
    type Item = T;
    type IntoIter = SetIter<T, WORDS>;

    #[inline]
    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl<T: Member + fmt::Debug, const WORDS: usize> fmt::Debug for Set<T, WORDS> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}

impl<T: Member + serde::Serialize, const WORDS: usize> serde::Serialize for Set<T, WORDS> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}

impl<'de, T: Member + serde::Deserialize<'de>, const WORDS: usize> serde::Deserialize<'de>
    for Set<T, WORDS>
{
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(Self::EMPTY)
    }
}

/// Inserts the elements of a sequence without an intermediate `Vec`.
impl<'de, T: Member + serde::Deserialize<'de>, const WORDS: usize> serde::de::Visitor<'de>
    for Set<T, WORDS>
{
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a list")
    }

    fn visit_seq<A: serde::de::SeqAccess<'de>>(self, mut sequence: A) -> Result<Self, A::Error> {
        let members = std::iter::from_fn(|| sequence.next_element().transpose());
        Ok(self | members.collect::<Result<Self, _>>()?)
    }
}

/// An iterator over the members of a [`Set`], in ascending order.
#[derive(Clone)]
pub struct SetIter<T, const WORDS: usize> {
    remaining: Set<T, WORDS>,
    word_index: usize,
}

impl<T: Member + fmt::Debug, const WORDS: usize> fmt::Debug for SetIter<T, WORDS> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("SetIter").field(&self.remaining).finish()
    }
}

impl<T: Member, const WORDS: usize> Iterator for SetIter<T, WORDS> {
    type Item = T;

    #[inline]
    fn next(&mut self) -> Option<T> {
        while self.word_index + 1 < WORDS && self.remaining.words[self.word_index] == 0 {
            self.word_index += 1;
        }
        let word_index = self.word_index % WORDS;
        let mut bits = SetBitIndices(self.remaining.words[word_index]);
        let bit_index = bits.next()?;
        self.remaining.words[word_index] = bits.0;
        Some(T::from_index(word_index * 64 + bit_index))
    }
}

/// An iterator over the indices of the set bits of a word, in ascending order.
#[derive(Clone, Debug)]
pub struct SetBitIndices(pub u64);

impl Iterator for SetBitIndices {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        (self.0 != 0).then(|| {
            let index = self.0.trailing_zeros() as usize;
            self.0 &= self.0 - 1;
            index
        })
    }
}
