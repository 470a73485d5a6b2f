//! The difficulty levels and their technique sets.

use std::fmt;
use std::str::FromStr;

use super::technique::create_prefix_set;
use super::{Technique, TechniqueSet};

/// The difficulty of a puzzle: the first set of techniques that solves it.
///
/// ```
/// use ninefold::logic::{Level, Technique};
///
/// assert!("hard".parse::<Level>()?.techniques().contains(Technique::Pointing));
/// # Ok::<(), ninefold::logic::ParseLevelError>(())
/// ```
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize,
)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(export_to = "types.ts"))]
#[serde(rename_all = "lowercase")]
pub enum Level {
    /// Singles.
    Easy,
    /// Intersections and pairs.
    Medium,
    /// Triples, quads, X-wings, XY-wings and XYZ-wings.
    Hard,
    /// Larger fish, uniqueness, chains and almost locked sets.
    Expert,
    /// Forcing chains.
    Extreme,
}

/// Text that does not name a level.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a level: the levels are easy, medium, hard, expert and extreme")]
pub struct ParseLevelError(String);

impl Level {
    /// All levels, easiest first.
    pub const ALL: [Self; 5] = [Self::Easy, Self::Medium, Self::Hard, Self::Expert, Self::Extreme];

    /// Returns its name in lower case.
    pub const fn as_str(self) -> &'static str {
        ["easy", "medium", "hard", "expert", "extreme"][self as usize]
    }

    /// Returns its techniques and those of all easier levels.
    #[inline]
    pub const fn techniques(self) -> TechniqueSet {
        LEVEL_TECHNIQUES[self as usize]
    }
}

/// The result of [`Level::techniques`], indexed by level.
const LEVEL_TECHNIQUES: [TechniqueSet; Level::ALL.len()] = {
    let mut sets = [TechniqueSet::EMPTY; Level::ALL.len()];
    let (mut level_index, mut technique_count) = (0, 0);
    while level_index < sets.len() {
        while technique_count < Technique::ALL.len()
            && Technique::ALL[technique_count].level() as usize <= level_index
        {
            technique_count += 1;
        }
        sets[level_index] = create_prefix_set(technique_count);
        level_index += 1;
    }
    sets
};

impl FromStr for Level {
    type Err = ParseLevelError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let level = Self::ALL.into_iter().find(|level| level.as_str().eq_ignore_ascii_case(text));
        level.ok_or_else(|| ParseLevelError(text.to_owned()))
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}
