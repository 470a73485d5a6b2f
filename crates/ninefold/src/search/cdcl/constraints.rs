//! The exact cover encoding of a puzzle, simplified by its givens.

use super::literal::Literal;
use crate::grid::{Cell, Digit, Grid, House, Pencil, SetBitIndices};

/// A constraint index and a member's position in it, packed as `64 * constraint + position`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct ConstraintSlot(u32);

impl ConstraintSlot {
    #[inline]
    pub fn get_constraint(self) -> usize {
        self.0 as usize / 64
    }

    #[inline]
    pub fn get_position(self) -> usize {
        self.0 as usize % 64
    }

    #[inline]
    pub fn get_mask(self) -> u64 {
        1 << self.get_position()
    }
}

/// A subset of the members of one constraint.
#[derive(Clone, Copy)]
pub struct MemberSubset {
    pub constraint: usize,
    pub mask: u64,
}

/// The sets of candidates of which exactly one is placed: one per blank cell, then one per missing
/// digit of each house.
pub struct ExactlyOneConstraints {
    pub candidates: Vec<(Cell, Digit)>,
    pub cell_count: usize,
    /// For each candidate, its slots in its cell, row, column and box constraints.
    slots: Vec<[ConstraintSlot; 4]>,
    /// The members of all constraints, each in row-major order. `offsets` has the start index of
    /// each constraint.
    members: Vec<Literal>,
    offsets: Vec<u32>,
}

impl ExactlyOneConstraints {
    /// Encodes `puzzle`, whose solved cells are `givens`. Returns `None` if the givens conflict or
    /// a constraint has no member.
    pub fn new(puzzle: &Pencil, givens: &Grid) -> Option<Self> {
        let (shape, size) = (puzzle.get_shape(), puzzle.get_shape().get_size());
        let get_house_index = |house: House| house.get_kind() as usize * size + house.get_index();
        let mut missing_digits = vec![shape.get_digits(); 3 * size];
        for (cell, digit) in givens.iter_filled() {
            for house in shape.get_houses(cell).map(get_house_index) {
                missing_digits[house]
                    .contains(digit)
                    .then(|| missing_digits[house].remove(digit))?;
            }
        }

        let cell_count = shape.cell_count() - givens.filled_count();
        let mut constraint_indices = vec![0; 3 * size * size];
        let missing_keys = missing_digits.iter().enumerate().flat_map(|(house, digits)| {
            digits.iter().map(move |digit| house * size + digit.to_index())
        });
        missing_keys
            .zip(cell_count..)
            .for_each(|(key, constraint)| constraint_indices[key] = constraint);

        let (mut candidates, mut slots) = (Vec::new(), Vec::new());
        let mut member_counts = vec![0; 4 * cell_count];
        for (cell_constraint, cell) in givens.iter_blanks().enumerate() {
            let houses = shape.get_houses(cell).map(get_house_index);
            for digit in houses
                .iter()
                .fold(puzzle.get(cell), |allowed, &house| allowed & missing_digits[house])
            {
                let [row, column, box_constraint] =
                    houses.map(|house| constraint_indices[house * size + digit.to_index()]);
                candidates.push((cell, digit));
                slots.push([cell_constraint, row, column, box_constraint].map(|constraint| {
                    member_counts[constraint] += 1;
                    ConstraintSlot(64 * constraint as u32 + member_counts[constraint] - 1)
                }));
            }
        }
        if member_counts.contains(&0) {
            return None;
        }

        let mut offsets = vec![0; member_counts.len() + 1];
        (0..member_counts.len()).for_each(|constraint| {
            offsets[constraint + 1] = offsets[constraint] + member_counts[constraint]
        });
        let mut members = vec![Literal::default(); 4 * slots.len()];
        for (variable, variable_slots) in slots.iter().enumerate() {
            for slot in variable_slots {
                members[offsets[slot.get_constraint()] as usize + slot.get_position()] =
                    Literal::from_placement(variable);
            }
        }
        Some(Self { candidates, cell_count, slots, members, offsets })
    }

    /// Returns, for each constraint, a mask with one bit per member.
    pub fn create_full_domains(&self) -> Vec<u64> {
        self.offsets.windows(2).map(|bounds| u64::MAX >> (64 - (bounds[1] - bounds[0]))).collect()
    }

    #[inline(always)]
    pub fn get_slots(&self, literal: Literal) -> &[ConstraintSlot; 4] {
        &self.slots[literal.get_variable()]
    }

    /// Returns the placement literal at `position` in `constraint`.
    #[inline(always)]
    pub fn get_member(&self, constraint: usize, position: usize) -> Literal {
        self.members[self.offsets[constraint] as usize + position]
    }

    /// Iterates over the placement literals of a subset.
    #[inline(always)]
    pub fn iter_placements(
        &self,
        MemberSubset { constraint, mask }: MemberSubset,
    ) -> impl Iterator<Item = Literal> {
        let members = &self.members[self.offsets[constraint] as usize..];
        SetBitIndices(mask).map(move |position| members[position])
    }
}

/// Whether `mask` has at most one set bit.
#[inline(always)]
pub fn has_at_most_one_bit(mask: u64) -> bool {
    mask & mask.wrapping_sub(1) == 0
}

#[inline(always)]
pub fn has_at_most_two_bits(mask: u64) -> bool {
    has_at_most_one_bit(mask & mask.wrapping_sub(1))
}
