//! What a column of a data set, or a field of an object, holds, judging by its name.

use rustc_hash::FxHashMap;

use super::value::Value;
use crate::format::codec::variant;

/// The names of puzzles, the most likely first.
const PUZZLE_NAMES: [&str; 16] = [
    "converted",
    "puzzle",
    "quiz",
    "question",
    "given",
    "problem",
    "mission",
    "board",
    "grid",
    "sudoku",
    "unsolved",
    "input",
    "clue",
    "prompt",
    "message",
    "value",
];

/// The names of a data set's own solutions, the most likely first. `answer` is last, and is also a
/// response where there is another key.
const KEY_NAMES: [&str; 10] = [
    "solution",
    "solved",
    "ideal",
    "target",
    "expected",
    "truth",
    "true",
    "reference",
    "gold",
    "answer",
];

/// The names of responses to grade, the most likely first. `output` is last, and is also the key of
/// a training set.
const RESPONSE_NAMES: [&str; 13] = [
    "prediction",
    "predicted",
    "predict",
    "pred",
    "response",
    "completion",
    "attempt",
    "guess",
    "generation",
    "generated",
    "reply",
    "submission",
    "output",
];

/// Words that may qualify one of the names above.
const QUALIFIERS: [&str; 14] = [
    "initial", "start", "starting", "digit", "string", "str", "text", "raw", "final", "model",
    "llm", "ground", "correct", "y",
];

/// The last words of names that never hold a response.
const METADATA_NAMES: [&str; 39] = [
    "id",
    "idx",
    "index",
    "uuid",
    "hash",
    "name",
    "title",
    "author",
    "source",
    "file",
    "line",
    "date",
    "time",
    "timestamp",
    "rating",
    "difficulty",
    "level",
    "score",
    "count",
    "number",
    "size",
    "seed",
    "split",
    "category",
    "tag",
    "technique",
    "status",
    "error",
    "symmetry",
    "model",
    "unnamed",
    "url",
    "version",
    "dataset",
    "task",
    "instruction",
    "role",
    "reason",
    "reasoning",
];

/// A cache of more names than this is cleared: they are data, not a schema.
const MAX_CACHED_NAMES: usize = 1024;

/// A rank is an index in the list of names, so a lower one is more likely. The variants are
/// ordered: grids, annotations, and then the fields that may hold an unnamed puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum FieldRole {
    Puzzle(usize),
    Key(usize),
    Response(usize),
    /// The box shape.
    Shape,
    Placed,
    Candidates,
    /// A flag or a list that enables the named variant rule.
    Rule(&'static str),
    /// A description of the rules.
    RuleDescription,
    Regions,
    /// It may name a variant.
    Title,
    /// One of several puzzles, such as `puzzle2`.
    NumberedPuzzle,
    Metadata,
    Unknown,
}

impl FieldRole {
    /// The result of `convert --json`. The other fields describe its input.
    pub const CONVERTED: Self = Self::Puzzle(0);
    /// `answer`.
    pub const ANSWER: Self = Self::Key(KEY_NAMES.len() - 1);
    /// `output`.
    pub const OUTPUT: Self = Self::Response(RESPONSE_NAMES.len() - 1);

    /// Whether the field changes the puzzle beside it: its shape, its state or its rules.
    #[inline]
    pub fn is_annotation(self) -> bool {
        (Self::Shape..Self::Metadata).contains(&self)
    }

    /// Whether the name is that of a puzzle, a key or a response.
    #[inline]
    pub fn is_grid_name(self) -> bool {
        self < Self::Shape
    }

    pub fn from_name(name: &[u8]) -> Self {
        let words = variant::split_identifier(name);
        let words: Vec<&str> = words.iter().map(|word| to_singular(word)).collect();
        let find_rank = |names: &[&str]| names.iter().position(|name| words.contains(name));
        let vocabulary = [&PUZZLE_NAMES[..], &KEY_NAMES, &RESPONSE_NAMES, &QUALIFIERS];
        let is_known = words.iter().all(|word| vocabulary.iter().any(|names| names.contains(word)));
        let named_role = match (find_rank(&KEY_NAMES), find_rank(&RESPONSE_NAMES)) {
            // `expected_output` is a key, and `model_answer` a response.
            (Some(_), None) if words.contains(&"model") || words.contains(&"llm") => {
                Some(Self::Response(0))
            }
            (Some(key), Some(response)) if !(2..KEY_NAMES.len() - 1).contains(&key) => {
                Some(Self::Response(response))
            }
            (Some(key), _) => Some(Self::Key(key)),
            (None, Some(response)) => Some(Self::Response(response)),
            (None, None) => find_rank(&PUZZLE_NAMES).map(Self::Puzzle),
        };
        match words[..] {
            _ if is_known && let Some(role) = named_role => role,
            [name] if PUZZLE_NAMES.contains(&name.trim_end_matches(char::is_numeric)) => {
                Self::NumberedPuzzle
            }
            ["box"] => Self::Shape,
            ["title"] => Self::Title,
            ["placed"] | ["user", "digit"] => Self::Placed,
            ["candidate" | "mark"] => Self::Candidates,
            ["region"] | ["region", "map"] => Self::Regions,
            [
                "rule" | "ruleset" | "variant" | "constraint" | "type" | "kind" | "global"
                | "metadata" | "mode",
            ]
            | ["visual", "element"]
            | [.., "rule" | "variant" | "constraint"]
            | ["puzzle" | "sudoku" | "game", "type"] => Self::RuleDescription,
            _ if words.len() <= 3
                && let Some(rule) = variant::find_rule_name(name) =>
            {
                Self::Rule(rule)
            }
            [] | ["unnamed", _] => Self::Metadata,
            [.., last] if METADATA_NAMES.contains(&last) => Self::Metadata,
            _ => Self::Unknown,
        }
    }
}

/// A field, and the role that its name gives it.
pub type Field<'v, 'a> = (FieldRole, &'v Value<'a>);

#[inline]
pub fn find_field<'v, 'a>(fields: &[Field<'v, 'a>], role: FieldRole) -> Option<&'v Value<'a>> {
    fields.iter().find(|field| field.0 == role).map(|field| field.1)
}

fn to_singular(word: &str) -> &str {
    match word {
        "quizzes" => "quiz",
        "guess" | "status" => word,
        _ => word.strip_suffix('s').unwrap_or(word),
    }
}

/// Memoizes [`FieldRole::from_name`], since every row of a file repeats the same names.
#[derive(Default)]
pub struct RoleCache(FxHashMap<Box<[u8]>, FieldRole>);

impl RoleCache {
    #[inline]
    pub fn get_role(&mut self, name: &[u8]) -> FieldRole {
        if let Some(&role) = self.0.get(name) {
            return role;
        } else if self.0.len() == MAX_CACHED_NAMES {
            self.0.clear();
        }
        *self.0.entry(name.into()).or_insert_with(|| FieldRole::from_name(name))
    }
}
