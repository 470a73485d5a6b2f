//! Cancellation by Ctrl+C (SIGINT) or any other signal whose handler raises.
//!
//! Python runs signal handlers only on its main thread, in `check_signals`. So the engine calls
//! [`poll_interrupt`] from its loops, the calling thread checks for signals once in each
//! [`SIGNAL_POLL_INTERVAL`], and worker threads read the outcome from a cancellation flag.

use std::cell::{Cell, OnceCell, RefCell};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use pyo3::prelude::*;

/// A signal check acquires the GIL, which a busy Python thread releases only after 5 ms.
pub const SIGNAL_POLL_INTERVAL: Duration = Duration::from_millis(100);

/// The engine may poll every few nanoseconds, so this many polls are skipped between clock reads.
const POLLS_PER_CHECK: u8 = 16;

thread_local! {
    static POLLS_UNTIL_CHECK: Cell<u8> = const { Cell::new(0) };
    static LAST_SIGNAL_CHECK: Cell<Instant> = Cell::new(Instant::now());
    /// The exception that a signal handler raised during the current call.
    static PENDING_EXCEPTION: RefCell<Option<PyErr>> = const { RefCell::new(None) };
    /// Set on worker threads only.
    static CANCELLATION_FLAG: OnceCell<Arc<AtomicBool>> = const { OnceCell::new() };
}

/// Runs `task` with the GIL released. If a signal handler raised, returns its exception instead.
pub fn run_without_gil<T: Send>(py: Python<'_>, task: impl FnOnce() -> T + Send) -> PyResult<T> {
    let result = py.detach(task);
    PENDING_EXCEPTION.take().map_or(Ok(result), Err)
}

/// Makes this thread read `flag` instead of checking for signals.
pub fn set_cancellation_flag(flag: Arc<AtomicBool>) {
    CANCELLATION_FLAG.with(|cell| _ = cell.set(flag));
}

/// A rate-limited [`is_interrupted`], for the engine's inner loops.
pub fn poll_interrupt() -> bool {
    let remaining_polls = POLLS_UNTIL_CHECK.get();
    if remaining_polls > 0 {
        POLLS_UNTIL_CHECK.set(remaining_polls - 1);
    }
    remaining_polls == 0 && is_interrupted()
}

/// Whether this thread must stop.
pub fn is_interrupted() -> bool {
    let flag_value = CANCELLATION_FLAG.with(|cell| cell.get().map(|flag| flag.load(Relaxed)));
    let must_stop = flag_value.unwrap_or_else(check_signals);
    POLLS_UNTIL_CHECK.set(if must_stop { 0 } else { POLLS_PER_CHECK });
    must_stop
}

/// Returns whether a signal handler has raised during the current call.
fn check_signals() -> bool {
    if PENDING_EXCEPTION.with_borrow(Option::is_none)
        && LAST_SIGNAL_CHECK.get().elapsed() >= SIGNAL_POLL_INTERVAL
    {
        PENDING_EXCEPTION.set(Python::try_attach(|py| py.check_signals().err()).flatten());
        LAST_SIGNAL_CHECK.set(Instant::now());
    }
    PENDING_EXCEPTION.with_borrow(Option::is_some)
}
