//! The assignment trail with its implication graph, and unit propagation of the exactly-one
//! constraints.

use super::constraints::{
    ExactlyOneConstraints, MemberSubset, has_at_most_one_bit, has_at_most_two_bits,
};
use super::fixed_stack::FixedStack;
use super::literal::Literal;
use crate::grid::SetBitIndices;

/// The antecedent of an assigned literal or of a conflict.
#[derive(Clone, Copy, Default)]
pub enum Reason {
    /// A decision, or a literal whose antecedent conflict analysis never needs.
    #[default]
    NoAntecedent,
    /// This placement shares a constraint with the eliminated candidate.
    AtMostOne(Literal),
    /// All other members of this constraint are eliminated.
    AtLeastOne(u32),
    /// All other literals of the clause at this arena offset are false.
    Clause(u32),
    /// The members in this entry of [`Trail::pair_reasons`] are eliminated.
    Pair(u32),
}

/// A constraint with an empty domain, or a falsified clause.
pub struct Conflict(pub Reason);

/// The metadata of an assigned variable.
#[derive(Clone, Copy, Default)]
pub struct Assignment {
    /// The decision level.
    pub level: u32,
    /// The trail length at the assignment. A placement shares it with the eliminations that it
    /// implies directly.
    pub trail_index: u32,
    pub reason: Reason,
}

pub struct Trail<'a> {
    pub constraints: &'a ExactlyOneConstraints,
    /// For each constraint, the mask of its members that are not eliminated.
    pub domains: Vec<u64>,
    /// For each constraint, a snapshot of its domain at decision level 0.
    root_domains: Vec<u64>,
    is_true: Vec<bool>,
    assignments: Vec<Assignment>,
    pub literals: FixedStack<Literal>,
    /// The antecedents of each [`Reason::Pair`].
    pub pair_reasons: Vec<[MemberSubset; 2]>,
    /// The lengths of `literals` and `pair_reasons` before each decision.
    level_starts: Vec<(usize, usize)>,
    /// The constraints with at most one member left, pending
    /// [`propagate_units`](Self::propagate_units).
    unit_queue: FixedStack<u32>,
    /// The constraints with at most two members left, pending pair propagation.
    pub pair_queue: FixedStack<u32>,
}

impl<'a> Trail<'a> {
    pub fn new(constraints: &'a ExactlyOneConstraints) -> Self {
        let (domains, variable_count) =
            (constraints.create_full_domains(), constraints.candidates.len());
        let (mut unit_queue, mut pair_queue) =
            (FixedStack::new(2 * domains.len()), FixedStack::new(3 * domains.len()));
        for (constraint, &domain) in (0..).zip(&domains) {
            unit_queue.push_if(has_at_most_one_bit(domain), constraint);
            pair_queue.push_if(has_at_most_two_bits(domain), constraint);
        }
        Self {
            constraints,
            root_domains: domains.clone(),
            domains,
            is_true: vec![false; 2 * variable_count],
            assignments: vec![Assignment::default(); variable_count],
            literals: FixedStack::new(variable_count),
            pair_reasons: Vec::new(),
            level_starts: Vec::new(),
            unit_queue,
            pair_queue,
        }
    }

    #[inline(always)]
    pub fn is_true(&self, literal: Literal) -> bool {
        self.is_true[literal.to_index()]
    }

    /// The variable of `literal` must be assigned.
    #[inline(always)]
    pub fn get_assignment(&self, literal: Literal) -> Assignment {
        self.assignments[literal.get_variable()]
    }

    /// The decision level.
    #[inline(always)]
    pub fn get_decision_level(&self) -> u32 {
        self.level_starts.len() as u32
    }

    /// The literals below the current decision level.
    pub fn get_lower_level_literals(&self) -> &[Literal] {
        &self.literals[..self.level_starts.last().map_or(0, |&(trail_index, _)| trail_index)]
    }

    /// Iterates over the decisions, most recent first.
    pub fn iter_decisions(&self) -> impl Iterator<Item = Literal> {
        self.level_starts.iter().rev().map(|&(trail_index, _)| self.literals[trail_index])
    }

    /// Returns the members of `constraint` that are not eliminated.
    #[inline(always)]
    pub fn get_domain(&self, constraint: usize) -> MemberSubset {
        MemberSubset { constraint, mask: self.domains[constraint] }
    }

    /// Iterates over the placement literals in the domain of `constraint`.
    #[inline(always)]
    pub fn iter_domain(&self, constraint: usize) -> impl Iterator<Item = Literal> {
        self.constraints.iter_placements(self.get_domain(constraint))
    }

    /// Returns the members of `constraint` that were eliminated since the snapshot in
    /// `root_domains`.
    #[inline(always)]
    pub fn get_eliminated_members(&self, constraint: usize) -> MemberSubset {
        MemberSubset { constraint, mask: self.root_domains[constraint] & !self.domains[constraint] }
    }

    pub fn push_decision(&mut self, literal: Literal) {
        self.level_starts.push((self.literals.len(), self.pair_reasons.len()));
        self.assign(literal, Reason::NoAntecedent);
    }

    /// Makes the unassigned `literal` true. A placement immediately eliminates the other members of
    /// its constraints.
    pub fn assign(&mut self, literal: Literal, reason: Reason) {
        let assignment = Assignment {
            level: self.get_decision_level(),
            trail_index: self.literals.len() as u32,
            reason,
        };
        if literal.is_placement() {
            self.push_literal(literal, assignment);
            let assignment = Assignment { reason: Reason::AtMostOne(literal), ..assignment };
            // Unrolled, so that each inner loop is specialized for its kind and has its own branch
            // history.
            self.propagate_at_most_one(literal, 3, assignment);
            self.propagate_at_most_one(literal, 0, assignment);
            self.propagate_at_most_one(literal, 1, assignment);
            self.propagate_at_most_one(literal, 2, assignment);
        } else {
            self.eliminate_candidate(literal, None, assignment);
        }
    }

    #[inline(always)]
    fn propagate_at_most_one(&mut self, placement: Literal, kind: usize, assignment: Assignment) {
        let slot = self.constraints.get_slots(placement)[kind];
        let mask = std::mem::replace(&mut self.domains[slot.get_constraint()], slot.get_mask())
            & !slot.get_mask();
        for other_member in self
            .constraints
            .iter_placements(MemberSubset { constraint: slot.get_constraint(), mask })
        {
            self.eliminate_candidate(!other_member, Some(kind), assignment);
        }
    }

    /// Removes a candidate from the domains of its constraints, except the one of `skipped_kind`.
    #[inline(always)]
    fn eliminate_candidate(
        &mut self,
        elimination: Literal,
        skipped_kind: Option<usize>,
        assignment: Assignment,
    ) {
        self.push_literal(elimination, assignment);
        for (kind, slot) in self.constraints.get_slots(elimination).iter().enumerate() {
            if skipped_kind != Some(kind) {
                let domain = self.domains[slot.get_constraint()] & !slot.get_mask();
                self.domains[slot.get_constraint()] = domain;
                self.unit_queue.push_if(has_at_most_one_bit(domain), slot.get_constraint() as u32);
                self.pair_queue.push_if(has_at_most_two_bits(domain), slot.get_constraint() as u32);
            }
        }
    }

    #[inline(always)]
    fn push_literal(&mut self, literal: Literal, assignment: Assignment) {
        self.is_true[literal.to_index()] = true;
        self.assignments[literal.get_variable()] = assignment;
        self.literals.push(literal);
    }

    /// Places the member of each unit constraint, to a fixed point.
    pub fn propagate_units(&mut self) -> Result<(), Conflict> {
        let mut queue_index = 0;
        while let Some(&constraint) = self.unit_queue.get(queue_index) {
            queue_index += 1;
            let reason = Reason::AtLeastOne(constraint);
            let position =
                SetBitIndices(self.domains[constraint as usize]).next().ok_or(Conflict(reason))?;
            let unit_literal = self.constraints.get_member(constraint as usize, position);
            if !self.is_true(unit_literal) {
                self.assign(unit_literal, reason);
            }
        }
        self.unit_queue.truncate(0);
        Ok(())
    }

    /// Unassigns all literals above the decision level `level`.
    pub fn backtrack_to(&mut self, level: u32) {
        let Some(&(trail_index, pair_reason_count)) = self.level_starts.get(level as usize) else {
            return;
        };
        let (is_true, domains) = (&mut self.is_true[..], &mut self.domains[..]);
        for &literal in &self.literals[trail_index..] {
            is_true[literal.to_index()] = false;
            for slot in self.constraints.get_slots(literal) {
                domains[slot.get_constraint()] |= slot.get_mask();
            }
        }
        self.literals.truncate(trail_index);
        self.pair_reasons.truncate(pair_reason_count);
        self.level_starts.truncate(level as usize);
        self.unit_queue.truncate(0);
        self.pair_queue.truncate(0);
    }

    /// Clears all clause references on the trail, so that clauses can be moved or deleted.
    pub fn clear_clause_reasons(&mut self) {
        for literal in self.literals.iter() {
            let reason = &mut self.assignments[literal.get_variable()].reason;
            if matches!(reason, Reason::Clause(_)) {
                *reason = Reason::NoAntecedent;
            }
        }
    }

    /// Updates `root_domains` if there is no decision, which shortens the antecedents.
    pub fn snapshot_root_domains(&mut self) {
        if self.level_starts.is_empty() {
            self.root_domains.clone_from(&self.domains);
        }
    }
}
