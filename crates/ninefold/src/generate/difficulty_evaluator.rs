//! The distance between a puzzle's difficulty and the requested level, rating and technique.

use super::Request;
use super::request::NAKED_SINGLE_RATING;
use crate::grid::{Grid, Position};
use crate::logic::{
    Level, Logic, Rater, RatingRange, Status, Technique, UniquenessCheckMode, Unrated,
};
use crate::stop::{Stop, Stopped};

/// The distance between adjacent levels. Finer measures stay below it.
const LEVEL_DISTANCE: u32 = 200;

/// An upper bound on the distance for one criterion: level, rating or technique.
const CRITERION_DISTANCE: u32 = 10 * LEVEL_DISTANCE;

/// The distance, in tenths, of any rating above the range. The exact rating is unknown, because the
/// rater stops at the upper bound.
const ABOVE_RANGE_DISTANCE: u32 = 10;

/// The thresholds of `Logic::is_open_and_extreme` for a request that sets only the extreme level,
/// on a 9x9. A puzzle below them is seldom extreme, so it is rejected without further steps.
const MIN_EXTREME_OPENNESS: [usize; 2] = [80, 25];

#[derive(Clone, Copy, Default)]
pub struct DifficultyScore {
    /// 0 if the puzzle meets the request. The local search minimizes it.
    pub distance: u32,
    /// Whether the allowed techniques or rating do not suffice, so that removing givens cannot
    /// help.
    pub is_too_hard: bool,
}

impl DifficultyScore {
    fn from_shortfall(distance: u32) -> Self {
        Self { distance, is_too_hard: false }
    }

    fn from_excess(distance: u32) -> Self {
        Self { distance, is_too_hard: true }
    }
}

pub struct DifficultyEvaluator {
    request: Request,
    /// Configured with the techniques that the request allows.
    logic: Logic,
    /// `Assumed` if puzzles are known to have one solution, or if no allowed technique requires
    /// that.
    uniqueness_check_mode: UniquenessCheckMode,
    rater: Rater,
}

impl DifficultyEvaluator {
    pub fn new(request: Request) -> Self {
        let allowed_techniques = match request {
            Request { level: Some(level), .. } => level.techniques(),
            Request { technique: Some(hardest_technique), rating: None, .. } => {
                // Full houses alone solve only a nearly full grid.
                let hardest_technique = hardest_technique.max(Technique::HiddenSingle);
                hardest_technique.get_easier_techniques().with_member(hardest_technique)
            }
            _ => Level::Extreme.techniques(),
        };
        let needs_uniqueness_check = request.removes_givens_by_logic()
            && allowed_techniques.iter().any(Technique::needs_uniqueness);
        let uniqueness_check_mode = if needs_uniqueness_check {
            UniquenessCheckMode::Full
        } else {
            UniquenessCheckMode::Assumed
        };
        let logic = Logic::new().with_techniques(allowed_techniques);
        Self { request, logic, uniqueness_check_mode, rater: Rater::new() }
            .with_stop(&Stop::default())
    }

    pub fn with_stop(self, stop: &Stop) -> Self {
        // The default work budget applies only without a timeout. Disable it, so that the puzzles
        // do not depend on whether `stop` has one.
        let stop = Stop { work_budget: stop.work_budget.or(Some(u64::MAX)), ..stop.clone() };
        let (logic, rater) = (self.logic.with_stop(stop.clone()), self.rater.with_stop(stop));
        Self { logic, rater, ..self }
    }

    /// Whether the techniques of `level` solve `puzzle`, which proves that it has one solution.
    pub fn is_solvable_at_level(&mut self, puzzle: &Grid, level: Level) -> Result<bool, Stopped> {
        Ok(self.logic.find_level_up_to(&puzzle.clone().into(), level)?.is_some())
    }

    /// Whether singles solve `puzzle`, and it does not exceed the requested rating or technique.
    pub fn is_easy_and_within_max_difficulty(&mut self, puzzle: &Grid) -> Result<bool, Stopped> {
        let allows_all_singles =
            self.request.technique.is_none_or(|technique| technique >= Technique::NakedSingle)
                && self.request.rating.is_none_or(|range| range.high >= NAKED_SINGLE_RATING);
        let is_easy = self.is_solvable_at_level(puzzle, Level::Easy)?;
        Ok(is_easy && (allows_all_singles || !self.score_puzzle(puzzle, Some(true))?.is_too_hard))
    }

    /// Scores the level, the rating and the technique in that order, and stops at the first nonzero
    /// distance. `is_easy` only saves time: it does not change the result.
    pub fn score_puzzle(
        &mut self,
        puzzle: &Grid,
        is_easy: Option<bool>,
    ) -> Result<DifficultyScore, Stopped> {
        let Request { level, rating, technique, .. } = self.request;
        if level.is_none() && rating.is_none() && technique.is_none() {
            return Ok(DifficultyScore::default());
        }
        let position = Position::from(puzzle.clone());
        let mut score = DifficultyScore::default();
        for remaining_criterion_count in (0..3).rev() {
            score = match (remaining_criterion_count, level, rating, technique) {
                (2, Some(level), ..) => self.score_level(&position, is_easy, level)?,
                (1, _, Some(range), _) => self.score_rating(&position, range)?,
                (0, .., Some(technique)) => self.score_technique(&position, is_easy, technique)?,
                _ => continue,
            };
            if score.distance > 0 {
                return Ok(DifficultyScore {
                    distance: score.distance + remaining_criterion_count * CRITERION_DISTANCE,
                    ..score
                });
            }
        }
        Ok(score)
    }

    fn score_level(
        &mut self,
        position: &Position,
        is_easy: Option<bool>,
        requested: Level,
    ) -> Result<DifficultyScore, Stopped> {
        if self.request.is_plain_extreme() {
            let is_extreme = self.logic.is_open_and_extreme(position, MIN_EXTREME_OPENNESS)?;
            return Ok(DifficultyScore::from_shortfall(LEVEL_DISTANCE * u32::from(!is_extreme)));
        }
        let level = match is_easy {
            Some(true) => Some(Level::Easy),
            Some(false) if requested == Level::Easy => None,
            _ => {
                self.logic.find_level_with_mode(position, requested, self.uniqueness_check_mode)?
            }
        };
        Ok(level.map_or(DifficultyScore::from_excess(LEVEL_DISTANCE), |level| {
            DifficultyScore::from_shortfall(LEVEL_DISTANCE * (requested as u32 - level as u32))
        }))
    }

    fn score_rating(
        &mut self,
        position: &Position,
        range: RatingRange,
    ) -> Result<DifficultyScore, Stopped> {
        let bound = range.get_deciding_bound();
        match self.rater.rate_up_to(position, bound) {
            Ok(ratings) => Ok(DifficultyScore::from_shortfall(
                range.low.tenths().saturating_sub(ratings.rating.tenths()).into(),
            )),
            Err(Unrated::Above(_)) if bound < range.high => Ok(DifficultyScore::default()),
            Err(Unrated::Timeout(_, reason)) => Err(Stopped(reason)),
            Err(_) => Ok(DifficultyScore::from_excess(ABOVE_RANGE_DISTANCE)),
        }
    }

    /// A stuck path that uses `requested` ranks nearest, by its blank count. Any other stuck path
    /// ranks next, because `requested` is tried only where simpler techniques are stuck.
    fn score_technique(
        &mut self,
        position: &Position,
        is_easy: Option<bool>,
        requested: Technique,
    ) -> Result<DifficultyScore, Stopped> {
        if is_easy == Some(true) && !requested.is_easy() {
            return Ok(DifficultyScore::from_shortfall(2 * LEVEL_DISTANCE));
        }
        let summary = self.logic.solve_with_mode(position, self.uniqueness_check_mode);
        if let Some(reason) = summary.stop_reason {
            return Err(Stopped(reason));
        }
        let (blank_count, cell_count) =
            (summary.position.digits().iter_blanks().count(), position.get_shape().cell_count());
        match (summary.status, summary.used.contains(requested)) {
            (Status::Solved, true) => Ok(DifficultyScore::default()),
            (Status::Solved, false) => Ok(DifficultyScore::from_shortfall(2 * LEVEL_DISTANCE)),
            (_, true) => Ok(DifficultyScore::from_excess(
                1 + LEVEL_DISTANCE * blank_count as u32 / cell_count as u32,
            )),
            (_, false) => Ok(DifficultyScore::from_excess(LEVEL_DISTANCE)),
        }
    }
}
