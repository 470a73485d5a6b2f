//! Failed-literal probing of every replacement of one given, by divide and conquer.
//!
//! Each given is probed with all the others assumed. Assuming one half of the givens and recursing
//! into the other half takes `n log n` assumptions instead of `n^2`, and a conflict among the
//! assumed givens prunes the whole subtree.

use super::constraints::ExactlyOneConstraints;
use super::hall_sets::HallPropagator;
use super::literal::Literal;
use super::pair_propagator::PairPropagator;
use super::trail::{Conflict, Trail};
use crate::grid::{Cell, Digit, Grid, Pencil};
use crate::stop::{Deadline, Stopped};

/// Hall sets are propagated only if more replacements than this remain without them.
const MAX_REPLACEMENTS_WITHOUT_HALL_SETS: usize = 200;

/// The work of assigning one literal, and of filtering one graph for Hall sets.
const ASSIGNMENT_WORK: u64 = 20;
const GRAPH_WORK: u64 = 800;

/// A change of one given that propagation does not refute.
pub struct Replacement {
    pub cell: Cell,
    pub digit: Digit,
    /// The number of candidates that propagation leaves unassigned.
    pub unassigned_count: usize,
}

/// Returns a superset of the replacements of one of `givens` that leave a solution, in row-major
/// order, and the work done, in units of about a nanosecond.
///
/// Hall sets are propagated only until the work exceeds `work_budget` or a replacement solves the
/// grid.
pub fn probe_replacements(
    givens: &Grid,
    work_budget: u64,
    deadline: &Deadline,
) -> Result<(Vec<Replacement>, u64), Stopped> {
    let shape = givens.get_shape();
    let constraints =
        ExactlyOneConstraints::new(&Pencil::with_all_candidates(shape), &Grid::empty(shape))
            .expect("every constraint of an empty grid has members");
    // In an empty grid, a cell's constraint has the cell's index and a member for each digit.
    let placements: Vec<Literal> = givens
        .iter_filled()
        .map(|(cell, digit)| constraints.get_member(shape.get_cell_index(cell), digit.to_index()))
        .collect();
    let mut prober = Prober {
        trail: Trail::new(&constraints),
        pair_propagator: PairPropagator::new(4 * shape.cell_count()),
        hall_propagator: None,
        replacements: Vec::new(),
        work: 0,
        work_budget,
        deadline,
    };
    prober.probe_givens(&placements)?;
    if prober.replacements.len() > MAX_REPLACEMENTS_WITHOUT_HALL_SETS
        && prober.work < prober.work_budget
    {
        prober.replacements.clear();
        prober.hall_propagator = Some(HallPropagator::new(shape, &constraints));
        prober.probe_givens(&placements)?;
    }
    Ok((prober.replacements, prober.work))
}

struct Prober<'a> {
    trail: Trail<'a>,
    pair_propagator: PairPropagator,
    hall_propagator: Option<HallPropagator>,
    replacements: Vec<Replacement>,
    work: u64,
    /// Hall sets are propagated only while `work` is below this.
    work_budget: u64,
    deadline: &'a Deadline,
}

impl Prober<'_> {
    /// Probes the replacements of each of `givens`. All other givens must be on the trail.
    fn probe_givens(&mut self, givens: &[Literal]) -> Result<(), Stopped> {
        self.deadline.ensure_not_passed()?;
        match *givens {
            [] => {}
            [given] => self.probe_cell(given),
            _ => {
                let level = self.trail.get_decision_level();
                let (left, right) = givens.split_at(givens.len() / 2);
                for (probed, assumed) in [(left, right), (right, left)] {
                    if self.assume_placements(assumed) {
                        self.probe_givens(probed)?;
                    }
                    self.backtrack_to(level);
                }
            }
        }
        Ok(())
    }

    /// Probes each other candidate of the cell of `given`.
    fn probe_cell(&mut self, given: Literal) {
        let (constraints, level) = (self.trail.constraints, self.trail.get_decision_level());
        let domain = self.trail.get_domain(constraints.get_slots(given)[0].get_constraint());
        for placement in constraints.iter_placements(domain).filter(|&member| member != given) {
            if self.assume_placements(&[placement]) {
                let (cell, digit) = constraints.candidates[placement.get_variable()];
                let unassigned_count = constraints.candidates.len() - self.trail.literals.len();
                self.replacements.push(Replacement { cell, digit, unassigned_count });
                if unassigned_count == 0 {
                    self.work_budget = 0;
                }
            }
            self.backtrack_to(level);
        }
    }

    /// Decides `placements` and propagates them. Returns `false` on a conflict.
    fn assume_placements(&mut self, placements: &[Literal]) -> bool {
        for &placement in placements {
            if self.trail.is_true(!placement) {
                return false;
            }
            if !self.trail.is_true(placement) {
                self.trail.push_decision(placement);
            }
        }
        self.propagate().is_ok()
    }

    fn propagate(&mut self) -> Result<(), Conflict> {
        self.trail.propagate_units()?;
        while self.pair_propagator.propagate_pairs(&mut self.trail) || self.propagate_hall_sets()? {
            self.trail.propagate_units()?;
        }
        Ok(())
    }

    /// Returns whether any candidate was eliminated.
    fn propagate_hall_sets(&mut self) -> Result<bool, Conflict> {
        match &mut self.hall_propagator {
            Some(hall_propagator) if self.work < self.work_budget => {
                let result = hall_propagator.propagate(&mut self.trail);
                self.work += GRAPH_WORK * std::mem::take(&mut hall_propagator.filtered_count);
                result
            }
            _ => Ok(false),
        }
    }

    fn backtrack_to(&mut self, level: u32) {
        let length = self.trail.literals.len();
        self.trail.backtrack_to(level);
        self.work += ASSIGNMENT_WORK * (length - self.trail.literals.len()) as u64;
        if let Some(hall_propagator) = &mut self.hall_propagator {
            hall_propagator.backtrack_to(self.trail.literals.len());
        }
    }
}
