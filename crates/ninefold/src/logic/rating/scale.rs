//! Rating values and ranges, with their text forms.

use std::fmt;
use std::str::FromStr;

/// A number on Sudoku Explainer's scale, which moves in tenths. 9x9 puzzles run from 1.0 to about
/// 11.9.
///
/// ```
/// use ninefold::logic::Rating;
///
/// let rating: Rating = "7.2".parse()?;
/// assert_eq!((rating.tenths(), rating.to_string()), (72, "7.2".to_owned()));
/// assert!(rating < "9".parse()?);
/// # Ok::<(), ninefold::logic::ParseRatingError>(())
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize)]
#[serde(into = "f64")]
pub struct Rating(u8);

impl Rating {
    /// The rating of a grid that is already full.
    pub const MIN: Self = Self(0);
    /// Above the rating of every puzzle.
    pub const MAX: Self = Self(u8::MAX);

    /// The rating `tenths / 10`: 72 is 7.2.
    pub const fn from_tenths(tenths: u8) -> Self {
        Self(tenths)
    }

    /// The rating multiplied by 10.
    pub const fn tenths(self) -> u8 {
        self.0
    }
}

impl From<Rating> for f64 {
    fn from(rating: Rating) -> Self {
        f64::from(rating.0) / 10.0
    }
}

/// The input is not a valid rating or range of ratings.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say what each variant and field is")]
pub enum ParseRatingError {
    #[error("{0:?} is not a rating: write a number from 0 to 25 in whole tenths, as in 7.2")]
    InvalidNumber(String),
    #[error("no rating is in {0}..{1}: write the lower one first")]
    ReversedRange(Rating, Rating),
}

impl TryFrom<f64> for Rating {
    type Error = ParseRatingError;

    fn try_from(value: f64) -> Result<Self, Self::Error> {
        let rating = Self((value * 10.0).round() as u8);
        // The tolerance accepts a multiple of 0.1 that was rounded to `f32`.
        let is_exact = (f64::from(rating) - value).abs() < 1e-5;
        if is_exact { Ok(rating) } else { Err(ParseRatingError::InvalidNumber(value.to_string())) }
    }
}

impl FromStr for Rating {
    type Err = ParseRatingError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let number = text.trim().parse::<f64>().ok().and_then(|value| value.try_into().ok());
        number.ok_or_else(|| ParseRatingError::InvalidNumber(text.to_owned()))
    }
}

impl fmt::Display for Rating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}.{}", self.0 / 10, self.0 % 10))
    }
}

impl fmt::Debug for Rating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// The inclusive range from `low` to `high`. Written `7..8.5`, `7..`, `..2.3` or `7.2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RatingRange {
    /// The minimum.
    pub low: Rating,
    /// The maximum, or [`Rating::MAX`] if the range has no upper bound.
    pub high: Rating,
}

impl RatingRange {
    /// Whether `rating` is in the range.
    pub fn contains(self, rating: Rating) -> bool {
        (self.low..=self.high).contains(&rating)
    }

    /// The bound at which rating can stop: all ratings above it are in the range, or none is.
    pub(crate) fn get_deciding_bound(self) -> Rating {
        if self.high == Rating::MAX { Rating(self.low.0.saturating_sub(1)) } else { self.high }
    }
}

impl FromStr for RatingRange {
    type Err = ParseRatingError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parse_endpoint =
            |text: &str, default| if text.trim().is_empty() { Ok(default) } else { text.parse() };
        let (low, high) = match text.split_once("..") {
            Some((low, high)) => {
                (parse_endpoint(low, Rating::MIN)?, parse_endpoint(high, Rating::MAX)?)
            }
            None => (text.parse()?, text.parse()?),
        };
        if low <= high {
            Ok(Self { low, high })
        } else {
            Err(ParseRatingError::ReversedRange(low, high))
        }
    }
}

impl fmt::Display for RatingRange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.high {
            Rating::MAX => write!(f, "{}..", self.low),
            high if high == self.low => write!(f, "{high}"),
            high => write!(f, "{}..{high}", self.low),
        }
    }
}
