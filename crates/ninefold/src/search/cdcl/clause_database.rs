//! The learned clause database: propagation with two watched literals, and clause deletion.

use super::fixed_stack::FixedStack;
use super::literal::Literal;
use super::trail::{Conflict, Reason, Trail};

/// The number of words before a clause's literals: its length, its LBD and its last-use timestamp.
const HEADER_LENGTH: usize = 3;

/// Added to a clause's age in the deletion score, so that only a long period of disuse matters.
const AGE_OFFSET: u64 = 10_000;

#[derive(Clone, Copy)]
struct Watch {
    /// Another literal of the clause. While it is true, the clause is not loaded.
    blocker: Literal,
    clause_ref: u32,
}

pub struct ClauseDatabase {
    /// All clauses, contiguous, so that a visit costs one cache miss. A `clause_ref` is an offset
    /// into this arena.
    arena: Vec<Literal>,
    clause_count: usize,
    /// For each literal, the clauses that have its negation as one of their first two literals.
    watches: Vec<Vec<Watch>>,
    /// For each literal, whether its watch list may be nonempty. This table fits in cache.
    is_watched: Vec<bool>,
    /// The length of the trail prefix that has been propagated.
    queue_head: usize,
    watched_queue: FixedStack<Literal>,
    /// The number of clauses learned so far, wrapping on overflow.
    timestamp: u32,
}

impl ClauseDatabase {
    pub fn new(variable_count: usize) -> Self {
        Self {
            arena: Vec::new(),
            clause_count: 0,
            watches: vec![Vec::new(); 2 * variable_count],
            is_watched: vec![false; 2 * variable_count],
            queue_head: 0,
            watched_queue: FixedStack::new(variable_count),
            timestamp: 0,
        }
    }

    pub fn get_clause_count(&self) -> usize {
        self.clause_count
    }

    #[inline(always)]
    pub fn get_literals(&self, clause_ref: u32) -> &[Literal] {
        let clause_ref = clause_ref as usize;
        &self.arena[clause_ref + HEADER_LENGTH..][..self.arena[clause_ref].to_index()]
    }

    /// Updates the last-use timestamp of `clause_ref`, which took part in a conflict.
    pub fn mark_used(&mut self, clause_ref: u32) {
        self.arena[clause_ref as usize + 2] = Literal(self.timestamp);
    }

    /// Adds a clause of at least two `literals`, and returns its reference. `lbd` is its literal
    /// block distance, or 0 if it must never be deleted.
    pub fn add_clause(&mut self, literals: &[Literal], lbd: u32) -> u32 {
        self.timestamp = self.timestamp.wrapping_add(1);
        self.store_clause(literals, lbd, self.timestamp)
    }

    fn store_clause(&mut self, literals: &[Literal], lbd: u32, last_used: u32) -> u32 {
        let clause_ref = self.arena.len() as u32;
        self.arena.extend([literals.len() as u32, lbd, last_used].map(Literal));
        self.arena.extend(literals);
        self.add_watch(literals[0], Watch { blocker: literals[1], clause_ref });
        self.add_watch(literals[1], Watch { blocker: literals[0], clause_ref });
        self.clause_count += 1;
        clause_ref
    }

    #[inline(always)]
    fn add_watch(&mut self, literal: Literal, watch: Watch) {
        self.watches[(!literal).to_index()].push(watch);
        self.is_watched[(!literal).to_index()] = true;
    }

    /// Rewinds `queue_head` after the trail is truncated to `length`.
    pub fn backtrack_to(&mut self, length: usize) {
        self.queue_head = self.queue_head.min(length);
    }

    /// Runs unit propagation on constraints and clauses to a fixed point.
    pub fn propagate(&mut self, trail: &mut Trail<'_>) -> Result<(), Conflict> {
        trail.propagate_units()?;
        while self.queue_head < trail.literals.len() {
            self.watched_queue.replace_filtered(&trail.literals[self.queue_head..], |literal| {
                self.is_watched[literal.to_index()]
            });
            self.queue_head = trail.literals.len();
            for read_index in 0..self.watched_queue.len() {
                self.propagate_watches(self.watched_queue[read_index], trail)?;
                trail.propagate_units()?;
            }
        }
        Ok(())
    }

    /// For each clause that watches the negation of `literal`, finds a replacement watch,
    /// propagates the clause, or reports a conflict.
    fn propagate_watches(
        &mut self,
        literal: Literal,
        trail: &mut Trail<'_>,
    ) -> Result<(), Conflict> {
        let mut watches = std::mem::take(&mut self.watches[literal.to_index()]);
        let (mut write_index, mut read_index, mut result) = (0, 0, Ok(()));
        while let Some(&Watch { blocker, clause_ref }) = watches.get(read_index) {
            watches[write_index] = watches[read_index];
            (write_index, read_index) = (write_index + 1, read_index + 1);
            if trail.is_true(blocker) {
                continue;
            }
            let length = self.arena[clause_ref as usize].to_index();
            let literals = &mut self.arena[clause_ref as usize + HEADER_LENGTH..][..length];
            let [first, second, rest @ ..] = literals else { continue };
            let other_watched = Literal(first.0 ^ second.0 ^ (!literal).0);
            if trail.is_true(other_watched) {
                watches[write_index - 1].blocker = other_watched;
                continue;
            }
            match rest.iter_mut().find(|replacement| !trail.is_true(!**replacement)) {
                Some(replacement) if trail.is_true(*replacement) => {
                    watches[write_index - 1].blocker = *replacement
                }
                Some(slot) => {
                    let replacement = std::mem::replace(slot, !literal);
                    (*first, *second) = (other_watched, replacement);
                    self.add_watch(replacement, Watch { blocker: other_watched, clause_ref });
                    write_index -= 1;
                }
                None if trail.is_true(!other_watched) => {
                    result = Err(Conflict(Reason::Clause(clause_ref)));
                    break;
                }
                None => trail.assign(other_watched, Reason::Clause(clause_ref)),
            }
        }
        watches.drain(write_index..read_index);
        self.is_watched[literal.to_index()] = !watches.is_empty();
        self.watches[literal.to_index()] = watches;
        result
    }

    /// Keeps at most `max_clause_count` clauses, preferring low LBD, short length and recent use.
    pub fn reduce_database(&mut self, max_clause_count: usize, trail: &mut Trail<'_>) {
        trail.clear_clause_reasons();
        let arena = std::mem::take(&mut self.arena);
        let (mut clauses, mut rest) = (Vec::with_capacity(self.clause_count), &arena[..]);
        while let [length, lbd, last_used, tail @ ..] = rest {
            let literals;
            (literals, rest) = tail.split_at(length.to_index());
            literals[..2].iter().for_each(|&watched| self.watches[(!watched).to_index()].clear());
            clauses.push((literals, lbd.0, last_used.0));
        }
        clauses.sort_by_key(|&(literals, lbd, last_used)| {
            let size_cost = u64::from(lbd) * literals.len() as u64;
            size_cost
                .pow(2)
                .saturating_mul(u64::from(self.timestamp.wrapping_sub(last_used)) + AGE_OFFSET)
        });

        let is_root_true =
            |literal| trail.is_true(literal) && trail.get_assignment(literal).level == 0;
        clauses.retain(|(literals, ..)| !literals.iter().any(|&literal| is_root_true(literal)));
        self.clause_count = 0;
        let mut simplified = Vec::new();
        for &(literals, lbd, last_used) in clauses.iter().take(max_clause_count) {
            simplified.clear();
            simplified.extend(&literals[..2]);
            simplified.extend(literals[2..].iter().filter(|&&literal| !is_root_true(!literal)));
            self.store_clause(&simplified, lbd, last_used);
        }
    }
}
