use super::rating_solver::RatingSolver;
use super::{Detail, Query, Rating, RatingRange, Ratings, Report, Unrated};
use crate::grid::Position;
use crate::logic::board::with_geometry;
use crate::logic::uniqueness_oracle::{SolutionCount, UniquenessCheckMode, UniquenessOracle};
use crate::logic::work_budget::WorkBudget;
use crate::logic::{Level, Logic};
use crate::stop::{Stop, Stopped};

/// Rates puzzles of any shape on one thread. Reuse an instance: it retains its buffers.
///
/// ```
/// use ninefold::logic::{Rater, Unrated};
///
/// let puzzle = ".5.......8..4.5.72..693.....1...2..9...194...3..6...4.....461..48.5.9..6.......8.".parse()?;
/// let mut rater = Rater::new();
/// assert_eq!(rater.rate(&puzzle)?.rating.to_string(), "4.2");
/// assert!(matches!(rater.rate_up_to(&puzzle, "3".parse()?), Err(Unrated::Above(_))));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// Without a timeout, forcing chains have the same work budget as in [`Logic`].
#[derive(Debug, Default)]
pub struct Rater {
    logic: Logic,
}

impl Rater {
    /// A rater with no timeout.
    pub fn new() -> Self {
        Self::default()
    }

    /// Applies the limits of `stop` to each puzzle.
    #[must_use]
    pub fn with_stop(self, stop: Stop) -> Self {
        Self { logic: self.logic.with_stop(stop) }
    }

    /// Rates the current state of `position`, using its explicit candidates if it has any.
    pub fn rate(&mut self, position: &Position) -> Result<Ratings, Unrated> {
        self.rate_up_to(position, Rating::MAX)
    }

    /// As [`rate`](Self::rate), but stops as soon as the rating is known to be above `bound`.
    pub fn rate_up_to(&mut self, position: &Position, bound: Rating) -> Result<Ratings, Unrated> {
        let budget = WorkBudget::start(&self.logic.stop, position);
        self.check_uniqueness(position)?;
        with_geometry!(self.logic.geometry_cache, position.get_shape(), |geometry| {
            RatingSolver::new(geometry, position, &mut self.logic.chain_finder, &budget)
                .compute_ratings(bound)
        })
    }

    /// Computes the fields that `query` requests. Returns `None` if the puzzle fails one of its
    /// filters.
    ///
    /// A puzzle that cannot be rated is always reported, with its [`failure`](Report::failure).
    pub fn report(&mut self, position: &Position, query: Query) -> Option<Report> {
        let (mut report, timeout) = (Report::default(), self.logic.stop.timeout);
        let passes_filters = self.fill_report(position, query, &mut report);
        self.logic.stop.timeout = timeout;
        match passes_filters {
            Ok(passes_filters) => passes_filters.then_some(report),
            Err(failure) => Some(Report { failure: Some(failure), ..report }),
        }
    }

    /// Writes the requested fields to `report`. Returns whether the puzzle passes the filters of
    /// `query`.
    fn fill_report(
        &mut self,
        position: &Position,
        query: Query,
        report: &mut Report,
    ) -> Result<bool, Unrated> {
        // One timeout covers the rating, the level and the techniques together.
        let deadline = self.logic.stop.start();
        let are_ratings_requested = matches!(query.detail, Detail::Full | Detail::Rating);
        let needs_rating = are_ratings_requested || query.rating.is_some();
        if needs_rating {
            let range = query.rating.unwrap_or(RatingRange { low: Rating::MIN, high: Rating::MAX });
            let bound = if are_ratings_requested { range.high } else { range.get_deciding_bound() };
            match self.rate_up_to(position, bound) {
                Ok(ratings) if range.contains(ratings.rating) => report.ratings = Some(ratings),
                Err(Unrated::Above(_)) if bound < range.high => {}
                Ok(_) | Err(Unrated::Above(_)) => return Ok(false),
                Err(failure) => return Err(failure),
            }
        }
        let lower_bound = report.ratings.unwrap_or_default().rating;
        if query.level.is_some() || query.detail == Detail::Level {
            self.logic.stop.timeout = deadline.get_remaining_stop().timeout;
            let uniqueness_mode =
                if needs_rating { UniquenessCheckMode::Assumed } else { UniquenessCheckMode::Full };
            let bound = query.level.unwrap_or(Level::Extreme);
            report.level = self
                .logic
                .find_level_with_mode(position, bound, uniqueness_mode)
                .map_err(|Stopped(reason)| Unrated::Timeout(lower_bound, reason))?;
            if report.level.is_none() && !needs_rating {
                self.check_uniqueness(position)?;
            }
            if query.level.is_some_and(|requested| report.level != Some(requested)) {
                return Ok(false);
            }
        }
        if query.detail == Detail::Full {
            self.logic.stop.timeout = deadline.get_remaining_stop().timeout;
            let summary = self.logic.solve_with_mode(position, UniquenessCheckMode::Assumed);
            if let Some(reason) = summary.stop_reason {
                return Err(Unrated::Timeout(lower_bound, reason));
            }
            // The path is incomplete only if the grid exceeds the size limit of the hardest
            // techniques.
            report.level = summary.get_level().or(Some(Level::Extreme));
            report.techniques = Some(summary.used);
        }
        Ok(true)
    }

    fn check_uniqueness(&mut self, position: &Position) -> Result<(), Unrated> {
        match UniquenessOracle::new(
            position,
            &mut self.logic.solver,
            &self.logic.stop,
            UniquenessCheckMode::Full,
        )
        .count_solutions()
        {
            Ok(SolutionCount::One) => Ok(()),
            Ok(SolutionCount::None) => Err(Unrated::None),
            Ok(SolutionCount::Multiple) => Err(Unrated::Multiple),
            Err(Stopped(reason)) => Err(Unrated::Timeout(Rating::MIN, reason)),
        }
    }
}
