//! The implication graph: candidates, their exactly-one constraints, and the weak links between
//! them.
//!
//! The search reads no other property of the grid, so it is independent of the shape. Weak links
//! never change and are stored here. Strong links depend on the active candidates (`strong_links`).

use std::ops::Range;

use super::candidate_table::CandidateTable;
use crate::grid::Set;

/// A bit set of candidate ids.
pub type CandidateSet<const W: usize> = Set<usize, W>;

/// The slot of the cell among a candidate's four constraints. Slots 1 to 3 are box, row and column.
pub const CELL_SLOT: usize = 0;

/// Selects the links that a chain may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LinkFilter {
    /// Weak and strong links within houses, so that the digit never changes.
    OneDigit,
    /// Weak links within houses, and strong links within cells.
    Bivalue,
    All,
}

impl LinkFilter {
    /// The constraint slots that may provide a strong link.
    pub fn get_strong_link_slots(self) -> Range<usize> {
        match self {
            Self::OneDigit => 1..4,
            Self::Bivalue => 0..1,
            Self::All => 0..4,
        }
    }
}

/// A [`CandidateTable`] of at most `64 * W` candidates, with its weak links.
///
/// Each relation is stored twice: as bit sets for unordered propagation, and as ordered lists in
/// compressed sparse row form for ordered propagation.
#[derive(Default)]
pub struct ImplicationGraph<const W: usize> {
    pub table: CandidateTable,
    /// For each constraint, its candidates.
    pub members: Vec<CandidateSet<W>>,
    /// For each candidate, the other members of its four constraints.
    weak_links: Vec<CandidateSet<W>>,
    /// As `weak_links`, without the members of the cell constraint.
    house_weak_links: Vec<CandidateSet<W>>,
    /// The concatenated weak links of all candidates, each ordered by cell, box, row and column.
    adjacency: Vec<u16>,
    /// For each candidate, its offsets in `adjacency`: start, first house link, end.
    adjacency_offsets: Vec<[u32; 3]>,
    /// The concatenated members of all constraints, each in ascending order.
    member_lists: Vec<u16>,
    /// For each constraint, its start offset in `member_lists`.
    member_offsets: Vec<usize>,
    /// For each candidate, the set of only that candidate. A union with it is faster than setting
    /// one bit of a set in memory.
    pub singletons: Vec<CandidateSet<W>>,
}

impl<const W: usize> ImplicationGraph<W> {
    /// Recomputes all other fields from `table`.
    pub fn rebuild(&mut self) {
        let CandidateTable { constraints, constraint_count, .. } = &self.table;
        self.singletons
            .extend((self.singletons.len()..constraints.len()).map(CandidateSet::from_member));
        reset_vec(&mut self.members, *constraint_count, CandidateSet::EMPTY);
        // Counting sort. Counts are stored at `constraint + 2`, so that the insertion cursor at
        // `constraint + 1` ends as the start offset of the next constraint.
        reset_vec(&mut self.member_offsets, constraint_count + 2, 0);
        for (constraints, &singleton) in constraints.iter().zip(&self.singletons) {
            for constraint in constraints.map(usize::from) {
                self.members[constraint] |= singleton;
                self.member_offsets[constraint + 2] += 1;
            }
        }
        for constraint in 2..constraint_count + 2 {
            self.member_offsets[constraint] += self.member_offsets[constraint - 1];
        }
        self.member_lists.resize(4 * constraints.len(), 0);
        for (id, constraints) in constraints.iter().enumerate() {
            for constraint in constraints.map(usize::from) {
                self.member_lists[self.member_offsets[constraint + 1]] = id as u16;
                self.member_offsets[constraint + 1] += 1;
            }
        }
        self.build_weak_links();
    }

    fn build_weak_links(&mut self) {
        let mut adjacency = std::mem::take(&mut self.adjacency);
        let member_counts = self.member_offsets.windows(2).map(|offsets| offsets[1] - offsets[0]);
        adjacency.resize(member_counts.map(|member_count| member_count * member_count).sum(), 0);
        self.weak_links.clear();
        self.house_weak_links.clear();
        self.adjacency_offsets.clear();
        let mut end = 0;
        for id in 0..self.len() {
            let constraints = self.get_constraints(id);
            let mut offsets = [end as u32; 3];
            for (slot, constraint) in constraints.into_iter().enumerate() {
                // A row or column skips the box's members, which are already listed or are `id`.
                let skipped =
                    if slot > 1 { &self.members[constraints[1]] } else { &self.singletons[id] };
                for &member in self.get_ordered_members(constraint) {
                    adjacency[end] = member;
                    end += usize::from(!skipped.contains(member.into()));
                }
                offsets[slot.min(1) + 1] = end as u32;
            }
            let [cell_members, box_members, row_members, column_members] =
                constraints.map(|constraint| self.members[constraint] - self.singletons[id]);
            self.house_weak_links.push(box_members | row_members | column_members);
            self.weak_links.push(box_members | row_members | column_members | cell_members);
            self.adjacency_offsets.push(offsets);
        }
        self.adjacency = adjacency;
    }

    /// The number of candidates.
    #[inline]
    pub fn len(&self) -> usize {
        self.table.candidates.len()
    }

    /// The cell, box, row and column constraints of candidate `id`.
    #[inline]
    pub fn get_constraints(&self, id: usize) -> [usize; 4] {
        let [cell_id, box_id, row_id, column_id] = self.table.constraints[id];
        [cell_id.into(), box_id.into(), row_id.into(), column_id.into()]
    }

    /// The members of `constraint`, in ascending order.
    #[inline]
    pub fn get_ordered_members(&self, constraint: usize) -> &[u16] {
        &self.member_lists[self.member_offsets[constraint]..self.member_offsets[constraint + 1]]
    }

    /// The candidates in the cell of candidate `id`, including `id`.
    #[inline]
    pub fn get_cell_candidates(&self, id: usize) -> CandidateSet<W> {
        self.members[self.get_constraints(id)[CELL_SLOT]]
    }

    /// For each candidate, the candidates that are off if it is on.
    #[inline]
    pub fn get_weak_links(&self, link_filter: LinkFilter) -> &[CandidateSet<W>] {
        if link_filter == LinkFilter::All { &self.weak_links } else { &self.house_weak_links }
    }

    /// The [weak links](Self::get_weak_links) of candidate `id`, in propagation order.
    #[inline]
    pub fn get_ordered_weak_links(&self, link_filter: LinkFilter, id: usize) -> &[u16] {
        let offsets = &self.adjacency_offsets[id];
        &self.adjacency
            [offsets[usize::from(link_filter != LinkFilter::All)] as usize..offsets[2] as usize]
    }

    /// The first constraint that contains both `a` and `b`, which must be weakly linked.
    pub fn find_shared_constraint(&self, a: usize, b: usize) -> usize {
        let constraints = self.get_constraints(a);
        constraints
            .into_iter()
            .find(|&constraint| self.members[constraint].contains(b))
            .unwrap_or(constraints[CELL_SLOT])
    }
}

/// Sets `vector` to `count` copies of `value`, reusing its allocation.
#[inline]
pub fn reset_vec<T: Clone>(vector: &mut Vec<T>, count: usize, value: T) {
    vector.clear();
    vector.resize(count, value);
}
