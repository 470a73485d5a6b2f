//! Backtracking enumeration of fixed-size subsets whose union of options is bounded.

use super::{CONTINUE, Flow};
use crate::grid::SetBitIndices;
use crate::logic::board::Geometry;

/// The subsets of `member_mask` with `member_count` members and at most `max_option_count` distinct
/// options.
#[derive(Clone, Copy)]
pub struct SubsetSearch {
    pub member_mask: u64,
    pub member_count: usize,
    pub max_option_count: usize,
}

impl SubsetSearch {
    /// Calls `visit` with each subset's member mask and option mask, by ascending member mask.
    #[inline]
    pub fn visit_subsets<G: Geometry>(
        self,
        get_options: &impl Fn(usize) -> u64,
        visit: &mut impl FnMut(u64, u64) -> Flow,
    ) -> Flow {
        self.extend_subset::<G>(0, 0, get_options, visit)
    }

    fn extend_subset<G: Geometry>(
        self,
        members: u64,
        options: u64,
        get_options: &impl Fn(usize) -> u64,
        visit: &mut impl FnMut(u64, u64) -> Flow,
    ) -> Flow {
        // A branchless filter pass costs less than one branch misprediction per member.
        let is_within_limit =
            |member| G::count_bits(options | get_options(member)) <= self.max_option_count;
        let eligible = match members {
            0 => self.member_mask,
            _ => SetBitIndices(self.member_mask).fold(0, |eligible, member| {
                eligible | u64::from(is_within_limit(member)) << member
            }),
        };
        // The highest member is chosen first, and needs `member_count - 1` members below it.
        let highest_choices =
            (1..self.member_count).fold(eligible, |mask, _| mask & mask.wrapping_sub(1));
        for member in
            SetBitIndices(highest_choices).filter(|&member| members != 0 || is_within_limit(member))
        {
            let (bit, options) = (1 << member, options | get_options(member));
            if self.member_count == 1 {
                visit(members | bit, options)?;
            } else {
                let remaining_search = Self {
                    member_mask: eligible & (bit - 1),
                    member_count: self.member_count - 1,
                    ..self
                };
                remaining_search.extend_subset::<G>(members | bit, options, get_options, visit)?;
            }
        }
        CONTINUE
    }
}
