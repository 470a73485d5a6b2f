//! The limits of a computation: timeout, cancellation and work budgets.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use web_time::Instant;

/// The limits that abort work on a puzzle. The default sets none, which leaves only the default
/// budgets of [`Logic`](crate::logic::Logic) and [`Checker`](crate::check::Checker).
///
/// Budgets count work instead of time, so they give the same result on every machine.
///
/// ```
/// use std::time::Duration;
///
/// assert!(ninefold::Stop::after(Duration::ZERO).start().passed());
/// assert!(!ninefold::Stop::default().start().passed());
/// ```
#[derive(Clone, Debug, Default)]
pub struct Stop {
    /// The time limit per puzzle.
    pub timeout: Option<Duration>,
    /// Cancels all work once it is set to `true`.
    pub cancel: Option<Arc<AtomicBool>>,
    /// Called periodically on the working thread. Returning `true` cancels the work.
    pub poll: Option<fn() -> bool>,
    /// The maximum number of conflicts per search of a [`Solver`](crate::Solver). With a budget,
    /// the solver uses only CDCL: it is slower on small grids, and may choose another of several
    /// solutions.
    pub conflict_budget: Option<u64>,
    /// The maximum work of forcing chains per puzzle, in words of candidate sets. A second is on
    /// the order of 10^9.
    pub work_budget: Option<u64>,
}

impl Stop {
    /// Creates a `Stop` with `timeout` per puzzle.
    pub fn after(timeout: Duration) -> Self {
        Self { timeout: Some(timeout), ..Self::default() }
    }

    /// Starts the timer for one puzzle.
    pub fn start(&self) -> Deadline {
        let expires_at = self.timeout.and_then(|timeout| Instant::now().checked_add(timeout));
        Deadline { expires_at, stop: self.clone() }
    }
}

/// A started [`Stop`]. The default never expires.
#[derive(Clone, Debug, Default)]
pub struct Deadline {
    expires_at: Option<Instant>,
    stop: Stop,
}

impl Deadline {
    /// Whether the work is cancelled or the timeout has expired. This may read the system clock, so
    /// do not call it in inner loops.
    pub fn passed(&self) -> bool {
        self.ensure_not_passed().is_err()
    }

    /// Returns the reason as an error if [`passed`](Self::passed) is true.
    pub fn ensure_not_passed(&self) -> Result<(), Stopped> {
        let Stop { cancel, poll, .. } = &self.stop;
        if cancel.as_ref().is_some_and(|cancel| cancel.load(Ordering::Relaxed))
            || poll.is_some_and(|poll| poll())
        {
            Err(Stopped(StopReason::Cancelled))
        } else if self.expires_at.is_some_and(|expires_at| Instant::now() >= expires_at) {
            Err(Stopped(StopReason::Timeout))
        } else {
            Ok(())
        }
    }

    /// The original `Stop` with the time that remains, for a call that shares this deadline.
    pub(crate) fn get_remaining_stop(&self) -> Stop {
        let remaining_time =
            self.expires_at.map(|expires_at| expires_at.saturating_duration_since(Instant::now()));
        Stop { timeout: remaining_time.or(self.stop.timeout), ..self.stop.clone() }
    }
}

/// The limit that ended the work. It displays as its [message](Self::get_message).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum StopReason {
    /// The timeout expired.
    Timeout,
    /// The cancellation flag or the callback ended the work.
    Cancelled,
    /// A search exceeded its conflict budget.
    ConflictBudget,
    /// The forcing chains exceeded their work budget.
    WorkBudget,
}

impl StopReason {
    /// A message that names the limit. The reader recognises it by its prefix, which is the
    /// [placeholder](crate::status::Status::get_placeholder) of a timeout.
    pub const fn get_message(self) -> &'static str {
        match self {
            Self::Timeout => "out of time",
            Self::Cancelled => "out of time (cancelled)",
            Self::ConflictBudget => "out of time (the search exhausted its conflict budget)",
            Self::WorkBudget => "out of time (forcing chains exhausted their work budget)",
        }
    }
}

impl fmt::Display for StopReason {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.get_message())
    }
}

/// The error of work that reached a limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Stopped(pub StopReason);

impl Stopped {
    /// The limit that was reached.
    pub fn get_reason(self) -> StopReason {
        self.0
    }
}
