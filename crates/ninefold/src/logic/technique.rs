//! The methods of [`Technique`], which read the technique table, and sets of techniques.

use std::fmt;
use std::str::FromStr;

use super::technique_table::{TECHNIQUE_TABLE, TechniqueFacts};
use super::{Level, Technique};
use crate::grid::{Member, Set};

const WORD_COUNT: usize = Technique::ALL.len().div_ceil(64);

/// A set of techniques, iterated in the order in which they are tried.
pub type TechniqueSet = Set<Technique, WORD_COUNT>;

/// Returns the set of the first `technique_count` techniques.
#[inline]
pub(super) const fn create_prefix_set(technique_count: usize) -> TechniqueSet {
    let (mut words, mut word_index) = ([0; WORD_COUNT], 0);
    while word_index < WORD_COUNT {
        let bit_count = technique_count.saturating_sub(64 * word_index);
        words[word_index] = !u64::MAX.unbounded_shl(bit_count as u32);
        word_index += 1;
    }
    TechniqueSet::from_words(words)
}

/// The public facts of a technique, as `ninefold techniques` lists them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[allow(missing_docs, reason = "each field is the result of a method of `Technique`")]
#[non_exhaustive]
pub struct CatalogueEntry {
    pub name: &'static str,
    pub title: &'static str,
    pub level: Level,
    pub summary: &'static str,
    pub needs_uniqueness: bool,
    pub largest_grid: usize,
}

impl Technique {
    /// Returns its row of the technique table.
    #[inline]
    pub(crate) const fn get_facts(self) -> &'static TechniqueFacts {
        &TECHNIQUE_TABLE[self as usize]
    }

    /// Its name in options and JSON, such as `naked-pair`.
    pub const fn as_str(self) -> &'static str {
        self.get_facts().name
    }

    /// Its name in headings, such as `Naked pair`.
    pub const fn title(self) -> &'static str {
        self.get_facts().title
    }

    /// Its description in one sentence.
    pub const fn get_summary(self) -> &'static str {
        self.get_facts().summary
    }

    /// The lowest level that includes it.
    pub const fn level(self) -> Level {
        self.get_facts().level
    }

    /// Returns whether its level is `easy`.
    pub fn is_easy(self) -> bool {
        self.level() == Level::Easy
    }

    /// Returns whether it is sound only for a puzzle with one solution.
    pub const fn needs_uniqueness(self) -> bool {
        self.get_facts().needs_uniqueness
    }

    /// Returns the row count of the largest grid on which it is tried.
    pub const fn get_max_grid_size(self) -> usize {
        self.get_facts().max_grid_size
    }

    /// Returns the techniques that are tried before it.
    #[inline]
    pub const fn get_easier_techniques(self) -> TechniqueSet {
        create_prefix_set(self as usize)
    }

    /// Returns its public facts.
    pub fn to_catalogue_entry(self) -> CatalogueEntry {
        let &TechniqueFacts {
            name, title, level, summary, needs_uniqueness, max_grid_size, ..
        } = self.get_facts();
        CatalogueEntry {
            name,
            title,
            level,
            summary,
            needs_uniqueness,
            largest_grid: max_grid_size,
        }
    }

    /// Returns the union of the techniques of `level` and `named_techniques`, or `None` if it is
    /// empty.
    pub fn from_selection(
        level: Option<Level>,
        named_techniques: impl IntoIterator<Item = Self>,
    ) -> Option<TechniqueSet> {
        let selection: TechniqueSet =
            level.into_iter().flat_map(Level::techniques).chain(named_techniques).collect();
        (!selection.is_empty()).then_some(selection)
    }
}

impl Member for Technique {
    #[inline]
    fn to_index(self) -> usize {
        self as usize
    }

    #[inline]
    fn from_index(index: usize) -> Self {
        Self::ALL[index % Self::ALL.len()]
    }
}

/// Text that does not name a technique.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a technique: `ninefold techniques` lists their names")]
pub struct ParseTechniqueError(String);

impl FromStr for Technique {
    type Err = ParseTechniqueError;

    /// Parses a name or title, ignoring case and punctuation. A family's name, such as
    /// `unique-rectangle`, selects its type 1.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let normalize_name = |name: &str| {
            name.to_ascii_lowercase()
                .replace("color", "colour")
                .replace(|character: char| !character.is_ascii_alphanumeric(), "")
        };
        let requested_name = normalize_name(text);
        let has_requested_name = |technique: &Self| {
            let names =
                [technique.as_str(), technique.title(), technique.as_str().trim_end_matches("-1")];
            names.into_iter().any(|name| normalize_name(name) == requested_name)
        };
        Self::ALL
            .iter()
            .copied()
            .find(has_requested_name)
            .ok_or_else(|| ParseTechniqueError(text.to_owned()))
    }
}

impl fmt::Display for Technique {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}
