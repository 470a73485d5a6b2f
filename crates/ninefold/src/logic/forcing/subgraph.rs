//! The active candidates of an implication graph, with counter-based unit propagation.

use super::implication_graph::{CandidateSet, ImplicationGraph, LinkFilter, reset_vec};

/// The active members of a constraint, as their count and the sum of their ids.
///
/// The sum gives the last member, or the partner of one of the last two, without a search. Bits 0
/// to 19 hold the sum, bits 20 to 29 the count, and bit 30 disables the constraint.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct MemberCounter(u32);

impl MemberCounter {
    const COUNT_UNIT: u32 = 1 << 20;
    const DISABLED_BIT: u32 = 1 << 30;

    #[inline]
    pub fn get_count(self) -> u32 {
        self.0 / Self::COUNT_UNIT
    }

    #[inline]
    pub fn without_member(self, id: usize) -> Self {
        Self(self.0.wrapping_sub(Self::COUNT_UNIT + id as u32))
    }

    /// The remaining member. Valid only if the count is 1.
    #[inline]
    pub fn get_single_member(self) -> usize {
        (self.0 % Self::COUNT_UNIT) as usize
    }

    /// If `condition` holds, makes the count too high to reach 1, so the constraint never
    /// propagates.
    #[inline]
    pub fn disable_if(&mut self, condition: bool) {
        self.0 |= u32::from(condition) * Self::DISABLED_BIT;
    }
}

/// The active candidates, and for each constraint a counter of its active members.
#[derive(Default)]
pub struct Subgraph<const W: usize> {
    pub active: CandidateSet<W>,
    pub counters: Vec<MemberCounter>,
}

impl<const W: usize> Subgraph<W> {
    pub fn load(&mut self, graph: &ImplicationGraph<W>, active: CandidateSet<W>) {
        self.active = active;
        reset_vec(&mut self.counters, graph.members.len(), MemberCounter(0));
        for id in active {
            for constraint in graph.get_constraints(id) {
                self.counters[constraint].0 += MemberCounter::COUNT_UNIT + id as u32;
            }
        }
    }

    pub fn copy_from(&mut self, other: &Self) {
        self.active = other.active;
        self.counters.clone_from(&other.counters);
    }

    /// Removes `eliminations` and runs unit propagation to a fixpoint, in unspecified order.
    ///
    /// Returns `false` if a constraint loses all its members. `self` is then inconsistent.
    pub fn propagate_eliminations(
        &mut self,
        graph: &ImplicationGraph<W>,
        mut eliminations: CandidateSet<W>,
    ) -> bool {
        let weak_links = graph.get_weak_links(LinkFilter::All);
        while self.active.intersects(eliminations) {
            let eliminated = eliminations & self.active;
            self.active -= eliminated;
            for id in eliminated {
                for constraint in graph.get_constraints(id) {
                    let counter = self.counters[constraint].without_member(id);
                    self.counters[constraint] = counter;
                    match counter.get_count() {
                        0 => return false,
                        1 => eliminations |= weak_links[counter.get_single_member()],
                        _ => {}
                    }
                }
            }
        }
        true
    }
}
