use crate::grid::HouseKind;
use crate::logic::board::{Board, Geometry};

/// The partition of a house's indices by the houses of another kind.
#[derive(Clone, Copy)]
pub struct HousePartition {
    pub part_count: usize,
    /// The index mask of the first part.
    pub first_mask: u64,
    /// The shift from one part's mask to the next.
    pub stride: usize,
}

impl HousePartition {
    #[inline]
    pub fn new<G: Geometry>(board: &Board<G>, kind: HouseKind, crossing_kind: HouseKind) -> Self {
        let (box_height, box_width) =
            (board.get_shape().get_box_height(), board.get_shape().get_box_width());
        let build_contiguous = |part_count, length: usize| Self {
            part_count,
            first_mask: (1 << length) - 1,
            stride: length,
        };
        match (kind, crossing_kind) {
            (HouseKind::Column, _) => build_contiguous(box_width, box_height),
            (_, HouseKind::Column) => {
                let first_mask = (0..box_height)
                    .fold(0, |house_indices, row| house_indices | 1 << (row * box_width));
                Self { part_count: box_width, first_mask, stride: 1 }
            }
            _ => build_contiguous(box_height, box_width),
        }
    }

    /// Returns the members of `index_mask` that are in the same part as its lowest member.
    #[inline]
    pub fn get_lowest_part(self, index_mask: u64) -> u64 {
        let lowest_bit = index_mask.isolate_lowest_one();
        let part_masks = (0..self.part_count).map(|index| self.first_mask << (index * self.stride));
        index_mask
            & part_masks.fold(0, |found, mask| if mask & lowest_bit == 0 { found } else { mask })
    }
}
