//! Conflict analysis: first-UIP learning with recursive clause minimization.
//!
//! Antecedents are resolved in reverse trail order until one literal of the current decision level
//! remains: the first unique implication point. An elimination is always replaced by the placement
//! that implied it. That makes clauses a third as long and, because placements are rare, reduces
//! watch list visits.

use super::clause_database::ClauseDatabase;
use super::literal::Literal;
use super::trail::{Conflict, Reason, Trail};

/// The recursion limit of clause minimization.
const MAX_MINIMIZATION_DEPTH: u32 = 30;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mark {
    Unseen,
    /// The literal is in the conflict's resolvent, or is implied by literals that are.
    Seen,
    /// Minimization failed to derive the literal from the seen ones.
    NotImplied,
}

pub struct ConflictAnalyzer {
    marks: Vec<Mark>,
    /// For each constraint, the trail index of its placement if that is seen, or else `u32::MAX`.
    seen_indices: Vec<u32>,
    /// The marked literals. The first `involved_count` took part in the conflict.
    marked: Vec<Literal>,
    involved_count: usize,
    /// The seen literals below the current decision level.
    lower_level_literals: Vec<Literal>,
    /// For each decision level, whether `lower_level_literals` has a literal of it.
    has_level: Vec<bool>,
}

impl ConflictAnalyzer {
    pub fn new(variable_count: usize, constraint_count: usize) -> Self {
        Self {
            marks: vec![Mark::Unseen; variable_count],
            seen_indices: vec![u32::MAX; constraint_count],
            marked: Vec::new(),
            involved_count: 0,
            lower_level_literals: Vec::new(),
            has_level: vec![false; variable_count + 1],
        }
    }

    /// Returns the literals that took part in the last conflict.
    pub fn get_involved_literals(&self) -> &[Literal] {
        &self.marked[..self.involved_count]
    }

    /// Writes the clause learned from `conflict` to `clause`, and returns its literal block
    /// distance (LBD).
    ///
    /// `clause[0]` is the asserting literal, and `clause[1]` has the highest level of the others.
    pub fn analyze_conflict(
        &mut self,
        conflict: Conflict,
        trail: &Trail<'_>,
        clauses: &mut ClauseDatabase,
        clause: &mut Vec<Literal>,
    ) -> u32 {
        self.marked.clear();
        self.lower_level_literals.clear();
        let first_uip = self.find_first_uip(conflict, trail, clauses);
        self.involved_count = self.marked.len();

        let get_level = |literal: Literal| trail.get_assignment(literal).level as usize;
        self.lower_level_literals
            .iter()
            .for_each(|&literal| self.has_level[get_level(literal)] = true);
        clause.clear();
        clause.push(!first_uip);
        for index in 0..self.lower_level_literals.len() {
            let literal = self.lower_level_literals[index];
            if !self.is_redundant(literal, trail, clauses, 0) {
                clause.push(!literal);
            }
        }
        if let Some(highest_level_index) =
            (1..clause.len()).max_by_key(|&index| get_level(clause[index]))
        {
            clause.swap(1, highest_level_index);
        }

        let mut take_level = |literal| std::mem::take(&mut self.has_level[get_level(literal)]);
        let lbd = 1 + clause[1..].iter().filter(|&&literal| take_level(literal)).count();
        self.lower_level_literals.iter().for_each(|&literal| _ = take_level(literal));
        for &literal in &self.marked {
            self.marks[literal.get_variable()] = Mark::Unseen;
            for slot in trail.constraints.get_slots(literal) {
                self.seen_indices[slot.get_constraint()] = u32::MAX;
            }
        }
        lbd as u32
    }

    /// Resolves antecedents in reverse trail order, and returns the first UIP.
    fn find_first_uip(
        &mut self,
        conflict: Conflict,
        trail: &Trail<'_>,
        clauses: &mut ClauseDatabase,
    ) -> Literal {
        let (Conflict(mut reason), mut trail_index) = (conflict, u32::MAX);
        let (mut reversed_trail, mut resolved_count) = (trail.literals.iter().rev(), 0);
        loop {
            if let Reason::Clause(clause) = reason {
                clauses.mark_used(clause);
            }
            all_antecedents(reason, trail, clauses, |antecedent| {
                if !self.has_seen_placement(antecedent, trail_index, trail) {
                    self.mark_seen(get_implying_placement(antecedent, trail), trail);
                }
                true
            });
            let is_seen = |literal: &&Literal| self.marks[literal.get_variable()] == Mark::Seen;
            let latest = *reversed_trail
                .find(is_seen)
                .expect("a conflict has an antecedent at the current decision level");
            resolved_count += 1;
            if resolved_count + self.lower_level_literals.len() == self.marked.len() {
                return latest;
            }
            (reason, trail_index) =
                (trail.get_assignment(latest).reason, trail.get_assignment(latest).trail_index);
        }
    }

    #[inline(always)]
    fn mark_seen(&mut self, literal: Literal, trail: &Trail<'_>) {
        let level = trail.get_assignment(literal).level;
        if level > 0 && self.marks[literal.get_variable()] == Mark::Unseen {
            self.set_mark(literal, Mark::Seen, trail);
            if level < trail.get_decision_level() {
                self.lower_level_literals.push(literal);
            }
        }
    }

    #[inline(always)]
    fn set_mark(&mut self, literal: Literal, mark: Mark, trail: &Trail<'_>) {
        self.marks[literal.get_variable()] = mark;
        self.marked.push(literal);
        if mark == Mark::Seen && literal.is_placement() {
            let trail_index = trail.get_assignment(literal).trail_index;
            for slot in trail.constraints.get_slots(literal) {
                self.seen_indices[slot.get_constraint()] = trail_index;
            }
        }
    }

    /// Whether `antecedent` is, or is implied by, a seen placement with a trail index below
    /// `end_index`.
    #[inline(always)]
    fn has_seen_placement(&self, antecedent: Literal, end_index: u32, trail: &Trail<'_>) -> bool {
        let slots = trail.constraints.get_slots(antecedent).iter();
        slots.fold(u32::MAX, |index, slot| index.min(self.seen_indices[slot.get_constraint()]))
            < end_index
    }

    /// Whether `literal` is implied by the other seen literals.
    fn is_redundant(
        &mut self,
        literal: Literal,
        trail: &Trail<'_>,
        clauses: &ClauseDatabase,
        depth: u32,
    ) -> bool {
        let assignment = trail.get_assignment(literal);
        depth < MAX_MINIMIZATION_DEPTH
            && all_antecedents(assignment.reason, trail, clauses, |direct_antecedent| {
                if self.has_seen_placement(direct_antecedent, assignment.trail_index, trail) {
                    return true;
                }
                let antecedent = get_implying_placement(direct_antecedent, trail);
                let level = trail.get_assignment(direct_antecedent).level;
                match self.marks[antecedent.get_variable()] {
                    _ if level == 0 => true,
                    Mark::Seen => true,
                    Mark::NotImplied => false,
                    Mark::Unseen => {
                        let is_implied = self.has_level[level as usize]
                            && self.is_redundant(antecedent, trail, clauses, depth + 1);
                        self.set_mark(
                            antecedent,
                            if is_implied { Mark::Seen } else { Mark::NotImplied },
                            trail,
                        );
                        is_implied
                    }
                }
            })
    }
}

/// Returns the placement that implied `literal` by an at-most-one constraint, or else `literal`.
#[inline(always)]
fn get_implying_placement(literal: Literal, trail: &Trail<'_>) -> Literal {
    if let Reason::AtMostOne(placement) = trail.get_assignment(literal).reason {
        placement
    } else {
        literal
    }
}

/// Whether `predicate` holds for each true antecedent literal of `reason`. Returns `false` for
/// [`Reason::NoAntecedent`].
#[inline(always)]
fn all_antecedents(
    reason: Reason,
    trail: &Trail<'_>,
    clauses: &ClauseDatabase,
    mut predicate: impl FnMut(Literal) -> bool,
) -> bool {
    let mut all_eliminated =
        |members| trail.constraints.iter_placements(members).all(|member| predicate(!member));
    match reason {
        Reason::NoAntecedent => false,
        Reason::AtLeastOne(constraint) => {
            all_eliminated(trail.get_eliminated_members(constraint as usize))
        }
        Reason::Pair(entry) => trail.pair_reasons[entry as usize].into_iter().all(all_eliminated),
        Reason::AtMostOne(placement) => predicate(placement),
        Reason::Clause(clause) => clauses
            .get_literals(clause)
            .iter()
            .all(|&literal| trail.is_true(literal) || predicate(!literal)),
    }
}
