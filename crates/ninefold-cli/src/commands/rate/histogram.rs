//! The histogram of ratings that `rate` prints on a terminal.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::{Mutex, PoisonError};

use itertools::Itertools;
use ninefold::logic::{Level, Report};
use ninefold::status::Status;

/// The width of the longest bar, in characters.
const MAX_BAR_WIDTH: u64 = 40;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Bin {
    /// The ratings with this integer part.
    Rated(u8),
    Level(Level),
    /// The puzzles that failed with this status.
    Failed(&'static str),
    FilteredOut,
}

impl fmt::Display for Bin {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Rated(integer_part) => {
                formatter.pad(&format!("{integer_part}.0-{integer_part}.9"))
            }
            Self::Level(level) => formatter.pad(&level.to_string()),
            Self::Failed(status) => formatter.pad(status),
            Self::FilteredOut => formatter.pad("not kept"),
        }
    }
}

/// Puzzle counts by rating or, without a rating, by level. All threads share one.
#[derive(Default)]
pub struct Histogram(Mutex<BTreeMap<Bin, u64>>);

impl Histogram {
    /// Counts a puzzle. `report` is `None` if a filter excluded it.
    pub fn add_report(&self, report: Option<&Report>) {
        let bin = report.map_or(Bin::FilteredOut, |report| match (report.ratings, report.level) {
            (Some(ratings), _) => Bin::Rated(ratings.rating.tenths() / 10),
            (_, Some(level)) => Bin::Level(level),
            _ => Bin::Failed(Status::from(report).as_str()),
        });
        *self.0.lock().unwrap_or_else(PoisonError::into_inner).entry(bin).or_default() += 1;
    }

    /// Formats one line per bin. Returns `None` for fewer than two puzzles.
    pub fn into_text(self) -> Option<String> {
        let mut counts = self.0.into_inner().unwrap_or_else(PoisonError::into_inner);
        let integer_parts = counts.keys().filter_map(|bin| {
            if let Bin::Rated(integer_part) = bin { Some(*integer_part) } else { None }
        });
        if let Some((low, high)) = integer_parts.minmax().into_option() {
            (low..high)
                .for_each(|integer_part| _ = counts.entry(Bin::Rated(integer_part)).or_default());
        }
        let total_count: u64 = counts.values().sum();
        let iter_drawn_bins = || counts.iter().filter(|&(&bin, _)| bin != Bin::FilteredOut);
        let max_count = iter_drawn_bins().map(|(_, &count)| count).max().unwrap_or(1);
        let mut lines = counts.iter().map(|(&bin, &count)| {
            let bar_width = if bin == Bin::FilteredOut {
                0
            } else {
                (count * MAX_BAR_WIDTH).div_ceil(max_count)
            };
            let (percentage, bar) =
                (100.0 * count as f64 / total_count as f64, "█".repeat(bar_width as usize));
            let count_width = total_count.to_string().len();
            format!("{bin:>9}  {count:count_width$}  {percentage:5.1}%  {bar}")
                .trim_end()
                .to_owned()
        });
        (total_count > 1).then(|| lines.join("\n"))
    }
}

#[cfg(test)]
mod tests {
    use ninefold::logic::{Rating, Ratings, Unrated};

    use super::*;

    #[test]
    fn bars_are_scaled_and_empty_bins_are_listed() {
        let histogram = Histogram::default();
        for tenths in [12, 15, 19, 10, 34] {
            let ratings = Ratings { rating: Rating::from_tenths(tenths), ..Ratings::default() };
            histogram.add_report(Some(&Report { ratings: Some(ratings), ..Report::default() }));
        }
        histogram
            .add_report(Some(&Report { failure: Some(Unrated::Multiple), ..Report::default() }));
        (0..4).for_each(|_| histogram.add_report(None));
        let expected = [
            "  1.0-1.9   4   40.0%  ████████████████████████████████████████",
            "  2.0-2.9   0    0.0%",
            "  3.0-3.9   1   10.0%  ██████████",
            " multiple   1   10.0%  ██████████",
            " not kept   4   40.0%",
        ];
        assert_eq!(histogram.into_text(), Some(expected.join("\n")));
        assert_eq!(Histogram::default().into_text(), None);
    }
}
