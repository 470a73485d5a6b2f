use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Sub, SubAssign};

use super::cell_set::{CellBitSet, CellIndex};

/// A set of cells of a 9x9 grid as one `u128`, which stays in registers and is iterated without a
/// branch per word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Bitboard(pub u128);

macro_rules! impl_operator {
    ($Op:ident $op:ident, $Assign:ident $assign:ident, |$a:ident, $b:ident| $bits:expr) => {
        impl $Op for Bitboard {
            type Output = Self;

            #[inline]
            fn $op(self, Self($b): Self) -> Self {
                let $a = self.0;
                Self($bits)
            }
        }

        impl $Assign for Bitboard {
            #[inline]
            fn $assign(&mut self, other: Self) {
                *self = self.$op(other);
            }
        }
    };
}

impl_operator!(BitOr bitor, BitOrAssign bitor_assign, |a, b| a | b);
impl_operator!(BitAnd bitand, BitAndAssign bitand_assign, |a, b| a & b);
impl_operator!(Sub sub, SubAssign sub_assign, |a, b| a & !b);

impl Bitboard {
    /// Returns `1 << cell` from a lookup table, because a variable shift across two words is slow.
    #[inline]
    fn get_bit_mask(cell: CellIndex) -> u128 {
        static BIT_MASKS: [u128; 128] = {
            let (mut masks, mut index) = ([0; 128], 0);
            while index < 128 {
                masks[index] = 1 << index;
                index += 1;
            }
            masks
        };
        BIT_MASKS[cell.to_index() % 128]
    }
}

impl CellBitSet for Bitboard {
    const EMPTY: Self = Self(0);

    #[inline]
    fn insert_if(&mut self, cell: CellIndex, condition: bool) {
        self.0 |= Self::get_bit_mask(cell) & u128::from(condition).wrapping_neg();
    }

    #[inline]
    fn insert_mask(&mut self, offset: usize, mask: u64) {
        self.0 |= u128::from(mask) << offset;
    }

    #[inline]
    fn remove(&mut self, cell: CellIndex) {
        self.0 &= !Self::get_bit_mask(cell);
    }

    #[inline]
    fn contains(&self, cell: CellIndex) -> bool {
        self.0 & Self::get_bit_mask(cell) != 0
    }

    #[inline]
    fn len(&self) -> usize {
        self.0.count_ones() as usize
    }

    #[inline]
    fn iter(self) -> impl Iterator<Item = CellIndex> + Clone {
        let mut remaining = self.0;
        std::iter::from_fn(move || {
            (remaining != 0).then(|| {
                let cell = CellIndex::new(remaining.trailing_zeros() as usize);
                remaining &= remaining - 1;
                cell
            })
        })
    }
}
