//! Propagation from constraints that have two members left.
//!
//! Let a constraint be `{a, b}`. If `a` and `b` share a second constraint, its other members are
//! eliminated (locked candidates). If another constraint is `{c, d}`, where `a` and `c` share a
//! constraint and so do `b` and `d`, the other members of those two are eliminated: a naked pair, a
//! hidden pair or an X-wing, depending on the constraint kinds.
//!
//! This halves the conflicts of a hard search. Full Hall sets at every node would cost more than
//! they save.

use super::constraints::{ConstraintSlot, MemberSubset, has_at_most_one_bit, has_at_most_two_bits};
use super::fixed_stack::FixedStack;
use super::trail::{Reason, Trail};
use crate::grid::SetBitIndices;

pub struct PairPropagator {
    /// Maps the hash of two constraints to the last constraint that had one member in each. A stale
    /// or overwritten entry only loses a deduction.
    partner_table: Vec<u32>,
    queue: FixedStack<u32>,
}

impl PairPropagator {
    pub fn new(constraint_count: usize) -> Self {
        let partner_table = vec![0; (4 * constraint_count).next_power_of_two()];
        Self { partner_table, queue: FixedStack::new(3 * constraint_count) }
    }

    /// Processes `trail.pair_queue`, and returns whether any candidate was eliminated.
    pub fn propagate_pairs(&mut self, trail: &mut Trail<'_>) -> bool {
        let initial_length = trail.literals.len();
        self.queue.replace_filtered(&trail.pair_queue, |constraint| {
            !has_at_most_one_bit(trail.domains[constraint as usize])
        });
        trail.pair_queue.truncate(0);
        for &constraint in self.queue.iter() {
            let Some((a, b)) = get_pair_slots(trail, constraint as usize) else { continue };
            let (mut partners, mut kind_mask) = ([0; 4], 0);
            for kind in 0..4 {
                let (a, b) = (a[kind], b[kind]);
                let bucket = hash_constraints(a.get_constraint(), b.get_constraint())
                    & (self.partner_table.len() - 1);
                let partner = std::mem::replace(&mut self.partner_table[bucket], constraint);
                let domain = trail.domains[partner as usize];
                let is_pair = (partner != constraint)
                    & !has_at_most_one_bit(domain)
                    & has_at_most_two_bits(domain);
                let is_locked = trail.domains[a.get_constraint()] != a.get_mask() | b.get_mask();
                kind_mask |= u64::from(if a.get_constraint() == b.get_constraint() {
                    is_locked
                } else {
                    is_pair
                }) << kind;
                partners[kind] = partner;
            }
            for kind in SetBitIndices(kind_mask) {
                apply_pair_rule(
                    trail,
                    constraint as usize,
                    partners[kind] as usize,
                    kind,
                    [a[kind], b[kind]],
                );
            }
        }
        trail.literals.len() > initial_length
    }
}

/// Eliminates from the constraints of `kind` in which the two members of `constraint` have the
/// slots `a` and `b`.
fn apply_pair_rule(
    trail: &mut Trail<'_>,
    constraint: usize,
    partner: usize,
    kind: usize,
    [a, b]: [ConstraintSlot; 2],
) {
    if a.get_constraint() == b.get_constraint() {
        return restrict_domain(trail, a, b, [constraint; 2]);
    }
    let Some((c, d)) = get_pair_slots(trail, partner) else { return };
    let (c, d) = (c[kind], d[kind]);
    if (a.get_constraint(), b.get_constraint()) == (c.get_constraint(), d.get_constraint())
        && a != c
        && b != d
    {
        restrict_domain(trail, a, c, [constraint, partner]);
        restrict_domain(trail, b, d, [constraint, partner]);
    }
}

/// Restricts a constraint to the members at `first` and `second`. The reason is the eliminated
/// members of `antecedents`.
fn restrict_domain(
    trail: &mut Trail<'_>,
    first: ConstraintSlot,
    second: ConstraintSlot,
    antecedents: [usize; 2],
) {
    let constraint = first.get_constraint();
    let mask = trail.domains[constraint] & !first.get_mask() & !second.get_mask();
    if mask != 0 {
        let reason = Reason::Pair(trail.pair_reasons.len() as u32);
        trail
            .pair_reasons
            .push(antecedents.map(|constraint| trail.get_eliminated_members(constraint)));
        for other in trail.constraints.iter_placements(MemberSubset { constraint, mask }) {
            trail.assign(!other, reason);
        }
    }
}

/// Returns the slots of the members of `constraint`, if its domain has exactly two.
#[inline(always)]
fn get_pair_slots<'a>(
    trail: &Trail<'a>,
    constraint: usize,
) -> Option<(&'a [ConstraintSlot; 4], &'a [ConstraintSlot; 4])> {
    let (domain, constraints) = (trail.domains[constraint], trail.constraints);
    let get_member_slots = |position: u32| {
        constraints.get_slots(constraints.get_member(constraint, position as usize))
    };
    (!has_at_most_one_bit(domain) & has_at_most_two_bits(domain))
        .then(|| (get_member_slots(domain.trailing_zeros()), get_member_slots(domain.ilog2())))
}

#[inline(always)]
fn hash_constraints(first: usize, second: usize) -> usize {
    // Multiplicative hashing: there are at most 2^14 constraints, and the high bits of the product
    // depend on all bits of the key.
    (((first << 16 | second) as u32).wrapping_mul(0x9e37_79b1) >> 16) as usize
}
