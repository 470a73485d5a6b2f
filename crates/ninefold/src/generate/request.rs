//! The constraints on generated puzzles, and their validation.

use super::Symmetry;
use super::removal_state::MAX_MINIMAL_SIZE;
use super::rng::mix_bits;
use crate::grid::Shape;
use crate::logic::{Level, Rating, RatingRange, Technique};

/// The constraints on every puzzle of a [`Generator`](super::Generator). The default is any minimal
/// 9x9.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Request {
    /// The shape of its boxes.
    pub shape: Shape,
    /// The symmetry of its given cells.
    pub symmetry: Symmetry,
    /// The exact number of givens, some of which may be redundant.
    pub givens: Option<usize>,
    /// Its level.
    pub level: Option<Level>,
    /// The range of its rating.
    pub rating: Option<RatingRange>,
    /// A technique that its solution path uses where simpler ones are stuck. Unless `level` or
    /// `rating` is set too, no harder technique is needed.
    pub technique: Option<Technique>,
}

impl Default for Request {
    fn default() -> Self {
        let (shape, symmetry) = (Shape::CLASSIC, Symmetry::None);
        Self { shape, symmetry, givens: None, level: None, rating: None, technique: None }
    }
}

/// Why no puzzle meets a [`Request`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say what each variant and field is")]
#[non_exhaustive]
pub enum RequestError {
    #[error("a {size}x{size} puzzle with one solution has at least {min_count} givens")]
    TooFewGivens { size: usize, min_count: usize },
    #[error("a {size}x{size} puzzle has at most {max_count} givens, which leaves one blank")]
    TooManyGivens { size: usize, max_count: usize },
    #[error(
        "no pattern of {given_count} givens has the symmetry `{symmetry}`: the nearest have {lower_count} and {upper_count}"
    )]
    GivenCountBreaksSymmetry {
        symmetry: Symmetry,
        given_count: usize,
        lower_count: usize,
        upper_count: usize,
    },
    #[error("no {size}x{size} puzzle is known with a rating in {range}")]
    RatingNotOnScale { size: usize, range: RatingRange },
    #[error("{subject} has a rating in {band}, so none in {range}")]
    RatingOutsideBand { subject: String, band: RatingRange, range: RatingRange },
    #[error(
        "every 4x4 puzzle is easy: hidden singles finish them all, for a rating of 1.2 at most"
    )]
    GridTooSmall,
    #[error("a puzzle with fewer than {MIN_STUCK_BLANK_COUNT} blanks is easy: singles finish it")]
    TooFewBlanks,
    #[error("the technique `{technique}` is {technique_level}, so no {level} puzzle needs it")]
    TechniqueAboveLevel { technique: Technique, technique_level: Level, level: Level },
    #[error("the technique `{technique}` is not used on a {size}x{size} grid")]
    TechniqueUnused { technique: Technique, size: usize },
    #[error("a new puzzle starts with its candidates pruned, so no path uses `prune`")]
    PruneTechnique,
}

/// The minimum blank count at which singles can be stuck. No house then has exactly one blank: four
/// such blanks have two solutions, and five cannot be arranged.
const MIN_STUCK_BLANK_COUNT: usize = 6;

/// Above this size, nearly every minimal puzzle is extreme.
const MAX_MINIMAL_SIZE_BELOW_EXTREME: usize = 12;

/// The ratings up to 6.4 that no technique has, and the highest rating known on a 9x9, in tenths.
const UNUSED_TENTHS: [u8; 20] =
    [11, 13, 14, 16, 18, 21, 22, 24, 27, 29, 31, 33, 35, 37, 39, 41, 43, 55, 63, 64];
const MAX_KNOWN_TENTHS: u8 = 119;

/// The ratings of a full house, a hidden single in a box, and a naked single.
const FULL_HOUSE_RATING: Rating = Rating::from_tenths(10);
const BOX_HIDDEN_SINGLE_RATING: Rating = Rating::from_tenths(12);
pub(super) const NAKED_SINGLE_RATING: Rating = Rating::from_tenths(23);

/// The ratings possible at `level`: from the lowest-rated step that the level below lacks, to its
/// own highest-rated step.
fn get_rating_band(level: Level) -> RatingRange {
    let (low, high) = [(10, 23), (17, 34), (25, 54), (38, u8::MAX), (62, u8::MAX)][level as usize];
    RatingRange { low: Rating::from_tenths(low), high: Rating::from_tenths(high) }
}

impl Request {
    /// Derives the seed of this request's random streams from `seed`, so that different requests
    /// draw independent solutions. A request that sets only `shape` uses `seed` itself.
    ///
    /// The hash covers the names and values of the fields that are set. It therefore does not
    /// change with the platform, the order of enum variants, or a new optional field.
    pub(super) fn derive_seed(&self, seed: u64) -> u64 {
        let Self { shape, symmetry, givens, level, rating, technique } = *self;
        let options = [
            (symmetry != Symmetry::None).then(|| format!("symmetry={symmetry};")),
            givens.map(|given_count| format!("givens={given_count};")),
            level.map(|level| format!("level={level};")),
            rating.map(|range| format!("rating={range};")),
            technique.map(|technique| format!("technique={technique};")),
        ];
        let options: String = options.into_iter().flatten().collect();
        if options.is_empty() {
            return seed;
        }
        let key = format!("shape={shape};{options}");
        key.bytes().fold(mix_bits(seed), |hash, byte| mix_bits(hash ^ u64::from(byte)))
    }

    /// Rejects a request that is known to be unsatisfiable. An accepted one may still be too rare
    /// to find.
    pub(super) fn validate_constraints(&self) -> Result<(), RequestError> {
        if self.has_min_difficulty() && self.shape.get_size() == 4 {
            return Err(RequestError::GridTooSmall);
        }
        if let Some(givens) = self.givens {
            self.validate_givens(givens)?;
            if self.get_min_level() > Level::Easy
                && self.shape.cell_count() - givens < MIN_STUCK_BLANK_COUNT
            {
                return Err(RequestError::TooFewBlanks);
            }
        }
        self.technique.map_or(Ok(()), |technique| self.validate_technique(technique))?;
        self.rating.map_or(Ok(()), |range| self.validate_rating(range))
    }

    /// Whether the request excludes puzzles that hidden singles in boxes solve.
    pub(super) fn has_min_difficulty(&self) -> bool {
        self.get_min_level() > Level::Easy
            || self.technique > Some(Technique::HiddenSingle)
            || self.rating.is_some_and(|range| range.low > BOX_HIDDEN_SINGLE_RATING)
    }

    /// Whether the request is for a 9x9 of the extreme level, and sets nothing else.
    pub(super) fn is_plain_extreme(&self) -> bool {
        *self == Self { level: Some(Level::Extreme), ..Self::default() }
    }

    /// Whether givens are removed only while logic still solves the puzzle, which may leave
    /// redundant ones.
    pub(super) fn removes_givens_by_logic(&self) -> bool {
        let size = self.shape.get_size();
        size > MAX_MINIMAL_SIZE
            || size > MAX_MINIMAL_SIZE_BELOW_EXTREME && self.has_max_difficulty()
            || self.rating.is_some_and(|range| range.high < BOX_HIDDEN_SINGLE_RATING)
    }

    /// Whether the difficulty evaluator itself rejects a puzzle that logic cannot solve.
    pub(super) fn has_max_difficulty(&self) -> bool {
        let Self { level, rating, technique, .. } = self;
        level.is_some_and(|level| level < Level::Extreme) || rating.is_some() || technique.is_some()
    }

    /// The lowest level that a puzzle meeting the request can have.
    pub(super) fn get_min_level(&self) -> Level {
        let find_min_level_for_rating = |range: RatingRange| {
            Level::ALL.into_iter().find(|&level| get_rating_band(level).high >= range.low)
        };
        let levels = [
            self.level,
            self.technique.map(Technique::level),
            self.rating.and_then(find_min_level_for_rating),
        ];
        levels.into_iter().flatten().max().unwrap_or(Level::Easy)
    }

    fn validate_rating(&self, range: RatingRange) -> Result<(), RequestError> {
        let size = self.shape.get_size();
        let max_tenths = if size <= 9 { MAX_KNOWN_TENTHS } else { u8::MAX };
        let tenths =
            range.low.max(FULL_HOUSE_RATING).tenths()..=range.high.tenths().min(max_tenths);
        if tenths.into_iter().all(|tenths| UNUSED_TENTHS.contains(&tenths)) {
            return Err(RequestError::RatingNotOnScale { size, range });
        }
        let (subject, band) = match (self.level, self.technique) {
            (Some(level), _) => (format!("a puzzle of level {level}"), get_rating_band(level)),
            (None, Some(technique)) => {
                let band = RatingRange { high: Rating::MAX, ..get_rating_band(technique.level()) };
                (format!("a puzzle that needs `{technique}`"), band)
            }
            (None, None) => return Ok(()),
        };
        if range.high < band.low || band.high < range.low {
            return Err(RequestError::RatingOutsideBand { subject, band, range });
        }
        Ok(())
    }

    fn validate_givens(&self, givens: usize) -> Result<(), RequestError> {
        let (size, max_count) = (self.shape.get_size(), self.shape.cell_count() - 1);
        // The first three bounds come from exhaustive searches. On any grid, two absent digits
        // could be swapped.
        let min_count = match size {
            4 => 4,
            6 => 8,
            9 => 17,
            _ => size - 1,
        };
        if givens < min_count {
            return Err(RequestError::TooFewGivens { size, min_count });
        }
        if givens > max_count {
            return Err(RequestError::TooManyGivens { size, max_count });
        }
        // Subset sum over the orbit sizes.
        let mut is_reachable = vec![false; max_count + 2];
        is_reachable[0] = true;
        for orbit in self.symmetry.list_orbits(self.shape) {
            for count in (orbit.len()..is_reachable.len()).rev() {
                is_reachable[count] |= is_reachable[count - orbit.len()];
            }
        }
        let lower_count = (0..=givens).rfind(|&count| is_reachable[count]).unwrap_or(0);
        let upper_count =
            (givens..=max_count).find(|&count| is_reachable[count]).unwrap_or(max_count + 1);
        if lower_count == upper_count {
            return Ok(());
        }
        Err(RequestError::GivenCountBreaksSymmetry {
            symmetry: self.symmetry,
            given_count: givens,
            lower_count,
            upper_count,
        })
    }

    fn validate_technique(&self, technique: Technique) -> Result<(), RequestError> {
        let (size, technique_level) = (self.shape.get_size(), technique.level());
        let min_grid_size = technique.get_facts().min_grid_size;
        match self.level {
            _ if technique == Technique::Prune => Err(RequestError::PruneTechnique),
            Some(level) if level < technique_level => {
                Err(RequestError::TechniqueAboveLevel { technique, technique_level, level })
            }
            _ if !(min_grid_size..=technique.get_max_grid_size()).contains(&size) => {
                Err(RequestError::TechniqueUnused { technique, size })
            }
            _ => Ok(()),
        }
    }
}
