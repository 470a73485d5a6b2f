//! The deadline and the work budget of one puzzle.

use std::cell::Cell;

use crate::grid::Position;
use crate::stop::{Deadline, Stop, StopReason, Stopped};

/// The work units that forcing chains may use without a timeout: about 1 to 12 seconds.
const DEFAULT_WORK_BUDGET: u64 = if cfg!(test) { 1 << 16 } else { 1 << 31 };

/// A deadline and an optional work counter. The counter is deterministic, so it stops at the same
/// step on every machine.
#[derive(Default)]
pub struct WorkBudget {
    deadline: Deadline,
    remaining_work: Cell<Option<u64>>,
}

impl WorkBudget {
    /// Applies `stop.work_budget`. If that and `stop.timeout` are `None`, applies
    /// `DEFAULT_WORK_BUDGET` to a `position` that is larger than 9x9 or has explicit candidates,
    /// since those can take days.
    pub fn start(stop: &Stop, position: &Position) -> Self {
        let is_small_givens_puzzle =
            position.get_shape().get_size() <= 9 && position.get_candidates().is_none();
        let is_limited = !is_small_givens_puzzle && stop.timeout.is_none();
        Self {
            deadline: stop.start(),
            remaining_work: Cell::new(
                stop.work_budget.or(is_limited.then_some(DEFAULT_WORK_BUDGET)),
            ),
        }
    }

    /// Subtracts `work_units`, measured in words of candidate sets. Fails if the budget is
    /// exhausted or the deadline has passed.
    pub fn consume_budget(&self, work_units: usize) -> Result<(), Stopped> {
        if let Some(remaining_work) = self.remaining_work.get() {
            self.remaining_work.set(Some(
                remaining_work
                    .checked_sub(work_units as u64)
                    .ok_or(Stopped(StopReason::WorkBudget))?,
            ));
        }
        self.check_deadline()
    }

    /// Fails if the deadline has passed.
    pub fn check_deadline(&self) -> Result<(), Stopped> {
        self.deadline.ensure_not_passed()
    }
}
