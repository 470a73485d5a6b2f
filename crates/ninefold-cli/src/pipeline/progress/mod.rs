//! The progress bar.

mod rate_estimator;

use std::fmt;
use std::io::{self, IsTerminal};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use indicatif::{
    HumanCount, HumanDuration, ProgressBar, ProgressDrawTarget, ProgressState, ProgressStyle,
};

use self::rate_estimator::{RateEstimator, estimate_remaining_time};
use super::ItemCounter;

/// A run that ends sooner shows no bar.
const DISPLAY_DELAY: Duration = Duration::from_millis(500);

const REDRAW_INTERVAL: Duration = Duration::from_millis(200);

const BAR_TEMPLATE: &str = "{wide_bar} {human_pos} of {human_len} puzzles, {timing}{msg}";
const SPINNER_TEMPLATE: &str = "{spinner} {human_pos} puzzles, {timing}{msg}";

/// A progress bar on standard error. It does nothing unless that is a terminal.
pub struct Progress(Option<Arc<DelayedBar>>);

struct DelayedBar {
    bar: ProgressBar,
    /// Locked while the bar is shown or cleared, so that it never appears after the run ends.
    is_cleared: Mutex<bool>,
}

impl Progress {
    pub(super) fn new(create_counter: impl FnOnce() -> ItemCounter) -> Self {
        let counter = io::stderr().is_terminal().then(create_counter);
        Self(counter.map(|count_items| {
            let delayed =
                Arc::new(DelayedBar { bar: ProgressBar::hidden(), is_cleared: Mutex::new(false) });
            let shared = Arc::clone(&delayed);
            _ = thread::Builder::new().spawn(move || {
                thread::sleep(DISPLAY_DELAY);
                shared.show_bar(count_items());
            });
            delayed
        }))
    }

    pub(super) fn add_completed_items(&self, item_count: usize) {
        if let Some(delayed) = &self.0 {
            delayed.bar.inc(item_count as u64);
        }
    }

    pub(super) fn set_message(&self, message: impl fmt::Display) {
        if let Some(delayed) = &self.0 {
            delayed.bar.set_message(format!("; {message}"));
        }
    }

    /// Runs `write`, with the bar hidden if it `writes_to_terminal`.
    pub(super) fn suspend_bar<T>(&self, writes_to_terminal: bool, write: impl FnOnce() -> T) -> T {
        match &self.0 {
            Some(delayed) if writes_to_terminal => delayed.bar.suspend(write),
            _ => write(),
        }
    }

    pub(super) fn clear_bar(&self) {
        if let Some(delayed) = &self.0 {
            *delayed.is_cleared.lock().unwrap_or_else(PoisonError::into_inner) = true;
            delayed.bar.finish_and_clear();
        }
    }
}

impl DelayedBar {
    fn show_bar(&self, total_count: Option<u64>) {
        let is_cleared = self.is_cleared.lock().unwrap_or_else(PoisonError::into_inner);
        // With no total and a terminal as standard input, the bar would overwrite typed text.
        if *is_cleared || total_count.is_none() && io::stdin().is_terminal() {
            return;
        }
        let template = if total_count.is_some() { BAR_TEMPLATE } else { SPINNER_TEMPLATE };
        let style =
            ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
        let estimator = Arc::new(Mutex::new(RateEstimator::default()));
        let write_timing = move |state: &ProgressState, output: &mut dyn fmt::Write| {
            let mut estimator = estimator.lock().unwrap_or_else(PoisonError::into_inner);
            let (elapsed, completed_count) = (state.elapsed(), state.pos());
            let rate = estimator.update_rate(elapsed, completed_count);
            let remaining_count = total_count.map(|total| total.saturating_sub(completed_count));
            _ = output.write_str(&format_timing(elapsed, rate, remaining_count));
        };
        self.bar.set_style(style.with_key("timing", write_timing));
        total_count.inspect(|&total| self.bar.set_length(total));
        self.bar.set_draw_target(ProgressDrawTarget::stderr());
        self.bar.enable_steady_tick(REDRAW_INTERVAL);
    }
}

/// Formats `rate` if it is known, then the remaining time or, with no estimate, the `elapsed` time.
fn format_timing(elapsed: Duration, rate: Option<f64>, remaining_count: Option<u64>) -> String {
    let rate_text = match rate {
        Some(rate @ ..100.0) => format!("{rate:.1} a second, "),
        Some(rate) => format!("{} a second, ", HumanCount(rate as u64)),
        None => String::new(),
    };
    match remaining_count.zip(rate).and_then(|(count, rate)| estimate_remaining_time(count, rate)) {
        Some(estimate) => format!("{rate_text}{:#} left", HumanDuration(estimate)),
        None => format!("{rate_text}{:#} elapsed", HumanDuration(elapsed)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn elapsed_time_replaces_a_missing_estimate() {
        let format = |rate, count| format_timing(Duration::from_secs(7), rate, count);
        assert_eq!(format(Some(2.0), Some(60)), "2.0 a second, 30s left");
        assert_eq!(format(Some(5000.0), Some(60)), "5,000 a second, 7s elapsed");
        assert_eq!(format(Some(2.0), None), "2.0 a second, 7s elapsed");
        assert_eq!(format(None, Some(60)), "7s elapsed");
    }
}
