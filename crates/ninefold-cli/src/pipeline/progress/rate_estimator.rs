//! Throughput and remaining time, from two adjacent sliding windows.
//!
//! The cost of a puzzle varies by orders of magnitude, so an average over the run says nothing about
//! the puzzles that remain. The windows hold only recent completions, the newer one extends to the
//! current time, and there is no estimate unless their rates agree. A stall or a change of cost thus
//! removes the estimate until both windows lie after the change.

use std::collections::VecDeque;
use std::time::Duration;

/// The number of sample intervals in each window.
const WINDOW_LENGTH: usize = 8;

/// Keeps frequent redraws from shortening the windows.
const MIN_SAMPLE_INTERVAL: Duration = Duration::from_millis(150);

/// The largest ratio between the rates of the two windows that counts as agreement.
const MAX_RATE_RATIO: f64 = 3.0;

/// A shorter estimate is omitted: one slow puzzle would already make it wrong many times over.
const MIN_ESTIMATE: Duration = Duration::from_secs(1);

#[derive(Clone, Copy)]
struct Sample {
    time: Duration,
    completed_count: u64,
}

impl Sample {
    fn get_rate_since(self, earlier: Self) -> f64 {
        (self.completed_count - earlier.completed_count) as f64
            / self.time.saturating_sub(earlier.time).as_secs_f64()
    }
}

/// Estimates the rate of completed items. It reads no clock: the caller passes the time.
#[derive(Default)]
pub struct RateEstimator {
    /// The latest samples at which the count had increased, oldest first.
    samples: VecDeque<Sample>,
}

impl RateEstimator {
    /// Records `completed_count` at `time`, and returns the items per second if that rate is stable.
    pub fn update_rate(&mut self, time: Duration, completed_count: u64) -> Option<f64> {
        let current = Sample { time, completed_count };
        if self.samples.back().is_none_or(|last| {
            completed_count > last.completed_count && time >= last.time + MIN_SAMPLE_INTERVAL
        }) {
            self.samples.drain(..self.samples.len().saturating_sub(2 * WINDOW_LENGTH));
            self.samples.push_back(current);
        }
        if self.samples.len() <= 2 * WINDOW_LENGTH {
            return None;
        }
        let (oldest, middle) = (self.samples[0], self.samples[WINDOW_LENGTH]);
        let ratio = current.get_rate_since(middle) / middle.get_rate_since(oldest);
        (ratio.max(ratio.recip()) <= MAX_RATE_RATIO).then(|| current.get_rate_since(oldest))
    }
}

/// The time that `remaining_count` items take at `rate` items per second, if at least [`MIN_ESTIMATE`].
pub fn estimate_remaining_time(remaining_count: u64, rate: f64) -> Option<Duration> {
    let estimate = Duration::try_from_secs_f64(remaining_count as f64 / rate).ok()?;
    (estimate >= MIN_ESTIMATE).then_some(estimate)
}

#[cfg(test)]
mod tests {
    use super::*;

    const TICK: Duration = Duration::from_millis(200);

    /// Simulates a run in which `phases` gives (tick count, ticks per batch, batch size). Returns
    /// the estimated and the actual remaining seconds at each tick.
    fn simulate_run(phases: &[(u32, u32, u64)]) -> Vec<(Option<f64>, f64)> {
        let increments = phases.iter().flat_map(|&(tick_count, period, batch_size)| {
            (1..=tick_count).map(move |tick| if tick % period == 0 { batch_size } else { 0 })
        });
        let (total_count, tick_count) =
            (increments.clone().sum::<u64>(), increments.clone().count());
        let (mut estimator, mut completed_count) = (RateEstimator::default(), 0);
        let run_tick = |(tick, increment)| {
            completed_count += increment;
            let estimate = estimator
                .update_rate(TICK * tick, completed_count)
                .and_then(|rate| estimate_remaining_time(total_count - completed_count, rate));
            let actual = TICK * (tick_count as u32 - tick);
            (estimate.as_ref().map(Duration::as_secs_f64), actual.as_secs_f64())
        };
        (1..).zip(increments).map(run_tick).collect()
    }

    /// Asserts that each estimate is within 25% of the actual time, and returns their number.
    fn count_accurate_estimates(ticks: &[(Option<f64>, f64)]) -> usize {
        let pairs = ticks.iter().filter_map(|&(estimate, actual)| Some((estimate?, actual)));
        pairs
            .inspect(|(estimate, actual)| {
                assert!((estimate / actual - 1.0).abs() < 0.25, "{estimate} s for {actual} s");
            })
            .count()
    }

    #[test]
    fn constant_rate_gives_accurate_estimates() {
        assert!(count_accurate_estimates(&simulate_run(&[(100, 1, 20_000)])) > 70);
        assert!(count_accurate_estimates(&simulate_run(&[(1000, 10, 1)])[..950]) > 700);
    }

    #[test]
    fn slow_phase_is_estimated_without_the_preceding_fast_phase() {
        for fast_tick_count in [10, 100] {
            let ticks = simulate_run(&[(fast_tick_count, 1, 100_000), (55, 1, 2)]);
            assert!(count_accurate_estimates(&ticks[fast_tick_count as usize..]) > 30);
        }
    }

    #[test]
    fn slow_batch_that_was_read_ahead_gives_no_estimate() {
        let ticks = simulate_run(&[(100, 1, 100_000), (55, 55, 2048)]);
        assert_eq!(count_accurate_estimates(&ticks[100..]), 0);
    }

    #[test]
    fn stall_removes_the_estimate() {
        let ticks = simulate_run(&[(50, 1, 1000), (50, 1, 0), (50, 1, 1000)]);
        assert!(ticks[49].0.is_some());
        assert!(ticks[70..100].iter().all(|(estimate, _)| estimate.is_none()));
        assert!(count_accurate_estimates(&ticks[100..]) > 20);
    }
}
