use std::collections::VecDeque;

use itertools::iproduct;
use rustc_hash::FxHashSet;

use super::{Arc, Event, Method, Problem};
use crate::grid::{Cell, Digit, DigitSet};
use crate::search::{Puzzle, Stats};

/// The execution of a [`Method`], as a lazy iterator of [`Event`]s.
///
/// [`Method::Backtrack`] continues after [`Event::Solved`], and so enumerates every solution once.
#[derive(Clone, Debug)]
pub struct Run {
    method: Method,
    problem: Problem,
    arc_queue: ArcQueue,
    choice_points: Vec<ChoicePoint>,
    state: State,
    stats: Stats,
}

/// The operation that produces the next event.
#[derive(Clone, Copy, Debug)]
enum State {
    Propagate,
    /// Report that this cell's domain is empty.
    ReportWipeout(Cell),
    Backtrack,
    TryNextValue,
}

/// An active guess, and the state needed to undo it.
#[derive(Clone, Debug)]
struct ChoicePoint {
    saved_problem: Problem,
    cell: Cell,
    digit: Digit,
    untried_digits: DigitSet,
}

impl Run {
    /// Creates a run of `method` on `puzzle`, with all arcs queued.
    pub fn new(method: Method, puzzle: &impl Puzzle) -> Self {
        let problem = Problem::new(puzzle);
        let mut arc_queue = ArcQueue::default();
        arc_queue.extend(problem.arcs());
        let empty_cell = problem.iter_variables().find(|&cell| problem.domain(cell).is_empty());
        let state = empty_cell.map_or(State::Propagate, State::ReportWipeout);
        Self {
            method,
            problem,
            arc_queue,
            choice_points: Vec::new(),
            state,
            stats: Stats::default(),
        }
    }

    /// The problem after the last event.
    pub fn get_problem(&self) -> &Problem {
        &self.problem
    }

    /// The statistics so far. `backtracks` counts undone guesses.
    pub fn get_stats(&self) -> Stats {
        self.stats
    }

    /// AC-3: revises queued arcs until one removes a digit, then queues the arcs to the changed
    /// cell.
    fn revise_arcs(&mut self) -> Option<Event> {
        while let Some(arc) = self.arc_queue.pop() {
            self.stats.revisions += 1;
            if let Some(digit) = self.problem.revise(arc) {
                if self.problem.domain(arc.from).is_empty() {
                    self.state = State::ReportWipeout(arc.from);
                }
                self.arc_queue.extend(
                    self.problem.iter_arcs_to(arc.from).filter(|incoming| incoming.from != arc.to),
                );
                return Some(Event::Removal { cell: arc.from, digit, peer: arc.to });
            }
        }
        None
    }

    /// Finds a digit with one supporting cell in a house (a hidden single), or with none (a
    /// conflict).
    fn find_hidden_single(&mut self) -> Option<Event> {
        if self.method == Method::Ac3 {
            return None;
        }
        let shape = self.problem.get_domains().get_shape();
        for (house, digit) in iproduct!(shape.iter_houses(), shape.get_digits()) {
            let first_two = {
                let mut supporting_cells = self.problem.iter_supporting_cells(house, digit);
                (supporting_cells.next(), supporting_cells.next())
            };
            match first_two {
                (None, _) => {
                    self.state = State::Backtrack;
                    return Some(Event::NoPlace { house, digit });
                }
                (Some(cell), None) if self.problem.domain(cell).len() > 1 => {
                    self.assign_and_enqueue(cell, digit);
                    return Some(Event::OnlyPlace { cell, digit, house });
                }
                _ => {}
            }
        }
        None
    }

    /// At a fixed point, guesses in the first cell with the smallest domain.
    fn branch_on_mrv_cell(&mut self) -> Option<Event> {
        let get_domain_size = |&cell: &Cell| self.problem.domain(cell).len();
        let mrv_cell = self
            .problem
            .iter_variables()
            .filter(|cell| get_domain_size(cell) > 1)
            .min_by_key(get_domain_size);
        self.state = State::Backtrack;
        match mrv_cell {
            None => Some(Event::Solved),
            Some(_) if self.method != Method::Backtrack => Some(Event::Stuck),
            Some(cell) => self.guess_value(cell, self.problem.domain(cell)),
        }
    }

    /// Assigns `cell` the smallest of `digits`. Returns `None` if `digits` is empty.
    fn guess_value(&mut self, cell: Cell, digits: DigitSet) -> Option<Event> {
        let digit = digits.first()?;
        let saved_problem = self.problem.clone();
        self.choice_points.push(ChoicePoint {
            saved_problem,
            cell,
            digit,
            untried_digits: digits.without_member(digit),
        });
        self.assign_and_enqueue(cell, digit);
        self.stats.guesses += 1;
        self.state = State::Propagate;
        Some(Event::Guess { cell, digit, depth: self.choice_points.len() })
    }

    /// Undoes the last guess. Returns `None`, which ends the run, if there is no active guess.
    fn undo_guess(&mut self) -> Option<Event> {
        let ChoicePoint { saved_problem, cell, digit, .. } = self.choice_points.last()?;
        self.problem = saved_problem.clone();
        self.arc_queue = ArcQueue::default();
        self.stats.backtracks += 1;
        self.state = State::TryNextValue;
        Some(Event::Backtrack { cell: *cell, digit: *digit, depth: self.choice_points.len() - 1 })
    }

    /// Guesses the next digit of the last choice point, or backtracks further if none is left.
    fn try_next_value(&mut self) -> Option<Event> {
        let ChoicePoint { cell, untried_digits, .. } = self.choice_points.pop()?;
        self.guess_value(cell, untried_digits).or_else(|| self.undo_guess())
    }

    fn assign_and_enqueue(&mut self, cell: Cell, digit: Digit) {
        self.problem.assign(cell, digit);
        self.arc_queue.extend(self.problem.iter_arcs_to(cell));
    }
}

impl Iterator for Run {
    type Item = Event;

    fn next(&mut self) -> Option<Event> {
        match self.state {
            State::Propagate => self
                .revise_arcs()
                .or_else(|| self.find_hidden_single())
                .or_else(|| self.branch_on_mrv_cell()),
            State::ReportWipeout(cell) => {
                self.state = State::Backtrack;
                Some(Event::NoCandidate { cell })
            }
            State::Backtrack => self.undo_guess(),
            State::TryNextValue => self.try_next_value(),
        }
    }
}

/// The AC-3 worklist: a FIFO queue without duplicates.
#[derive(Clone, Debug, Default)]
struct ArcQueue {
    queue: VecDeque<Arc>,
    queued: FxHashSet<Arc>,
}

impl ArcQueue {
    fn extend(&mut self, arcs: impl Iterator<Item = Arc>) {
        self.queue.extend(arcs.filter(|&arc| self.queued.insert(arc)));
    }

    fn pop(&mut self) -> Option<Arc> {
        self.queue.pop_front().inspect(|arc| _ = self.queued.remove(arc))
    }
}
