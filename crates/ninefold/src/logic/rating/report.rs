//! The queries and results of a [`Rater`](super::Rater).

use std::fmt;

use serde::Serialize;

use super::{Rating, RatingRange};
use crate::logic::forcing::MAX_CANDIDATE_COUNT;
use crate::logic::{Level, TechniqueSet};
use crate::status::Status;
use crate::stop::StopReason;

/// A puzzle's three ratings. All are 0.0 for a grid that is already full.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
pub struct Ratings {
    /// The hardest step, known as ER.
    pub rating: Rating,
    /// The hardest step up to the first digit placed, known as EP.
    pub pearl: Rating,
    /// The first step, known as ED.
    pub diamond: Rating,
}

/// The conventional ER/EP/ED notation: `7.2/1.2/1.2`.
impl fmt::Display for Ratings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}/{}", self.rating, self.pearl, self.diamond)
    }
}

/// Why a puzzle has no [`Ratings`]. A variant's `Rating` is a lower bound on the puzzle's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say what each variant and field is")]
#[non_exhaustive]
pub enum Unrated {
    #[error("no solution")]
    None,
    #[error("several solutions")]
    Multiple,
    #[error("above the bound: the rating is at least {0}")]
    Above(Rating),
    #[error("{1}: the rating is at least {0}")]
    Timeout(Rating, StopReason),
    #[error("too hard for the scale's techniques: the rating is at least {0}")]
    Stuck(Rating),
    #[error(
        "stuck, since forcing chains support at most {MAX_CANDIDATE_COUNT} candidates: the rating is at least {0}"
    )]
    TooManyCandidates(Rating),
}

impl Unrated {
    /// The lower bound that was reached.
    pub fn get_lower_bound(self) -> Option<Rating> {
        match self {
            Self::None | Self::Multiple => None,
            Self::Above(rating)
            | Self::Timeout(rating, _)
            | Self::Stuck(rating)
            | Self::TooManyCandidates(rating) => Some(rating),
        }
    }
}

/// The fields to compute, in addition to those that the filters need.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Detail {
    /// The ratings, the level and the techniques.
    #[default]
    Full,
    /// The ratings.
    Rating,
    /// The level.
    Level,
    /// No field.
    None,
}

/// The requested fields and filters. The default requests all fields and has no filter.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Query {
    /// The fields to compute.
    pub detail: Detail,
    /// Filter: the rating must be in this range.
    pub rating: Option<RatingRange>,
    /// Filter: the level must equal this.
    pub level: Option<Level>,
}

/// The result of a [`Query`]. Fields that are `None` are omitted from JSON.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Report {
    /// Its ratings.
    pub ratings: Option<Ratings>,
    /// Its level.
    pub level: Option<Level>,
    /// The techniques of the path that explains it.
    pub techniques: Option<TechniqueSet>,
    /// Why a requested field is missing.
    pub failure: Option<Unrated>,
}

impl Report {
    /// A lower bound on the rating, if rating started but did not complete.
    pub fn get_lower_bound(&self) -> Option<Rating> {
        let bound = self.failure.and_then(Unrated::get_lower_bound);
        bound.filter(|&bound| self.ratings.is_none() && bound > Rating::MIN)
    }
}

impl Serialize for Report {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct ReportJson {
            status: Status,
            #[serde(flatten)]
            ratings: Option<Ratings>,
            #[serde(skip_serializing_if = "Option::is_none")]
            at_least: Option<Rating>,
            #[serde(skip_serializing_if = "Option::is_none")]
            level: Option<Level>,
            #[serde(skip_serializing_if = "Option::is_none")]
            techniques: Option<TechniqueSet>,
        }
        let Self { ratings, level, techniques, .. } = *self;
        let (status, at_least) = (Status::from(self), self.get_lower_bound());
        ReportJson { status, ratings, at_least, level, techniques }.serialize(serializer)
    }
}

impl From<Unrated> for Status {
    fn from(failure: Unrated) -> Self {
        match failure {
            Unrated::None => Self::None,
            Unrated::Multiple => Self::Multiple,
            Unrated::Above(_) => Self::Above,
            Unrated::Timeout(..) => Self::Timeout,
            Unrated::Stuck(_) | Unrated::TooManyCandidates(_) => Self::Stuck,
        }
    }
}

impl From<&Report> for Status {
    fn from(report: &Report) -> Self {
        report.failure.map_or(Self::Unique, Self::from)
    }
}
