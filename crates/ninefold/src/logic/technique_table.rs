//! The technique table: one row per technique, with all of its facts.
//!
//! To add a technique, insert its row in the order in which it is tried. The compiler then requires
//! its finder in `find/mod.rs` and its sentence in `explanation/mod.rs`. A row takes nothing from
//! its neighbours: each field that it omits has the value in `TechniqueFacts::DEFAULT`.

use super::Level;
use super::Role::{self, Base, Bridge, Cover, Extra, Off, On};
use crate::grid::Shape;

/// One row of the table.
pub struct TechniqueFacts {
    pub name: &'static str,
    pub title: &'static str,
    pub level: Level,
    pub summary: &'static str,
    /// The size argument of a finder that serves several techniques, such as the line count of a
    /// fish.
    pub pattern_size: usize,
    /// The smallest grid on which a path can use it. On a smaller one, the complement of its subset
    /// or fish is found first.
    pub min_grid_size: usize,
    /// The largest grid on which it is tried. On a larger one, its search is too slow.
    pub max_grid_size: usize,
    /// Whether it is sound only for a puzzle with one solution.
    pub needs_uniqueness: bool,
    /// Whether it is skipped unless there is one solution, because it could otherwise search for
    /// minutes and find nothing.
    pub is_slow_without_uniqueness: bool,
    /// Whether `ForcingChainFinder` searches for it.
    pub is_forcing_chain: bool,
    /// Whether it eliminates only candidates that are in no template of their digit, and is slow
    /// enough to justify that prefilter.
    pub uses_template_filter: bool,
    /// Whether the level search tests again after its step if static chains solve the board, as it
    /// does after a uniqueness step. This affects only speed.
    pub exceeds_static_chains: bool,
    /// The legend labels that replace the default label of a role.
    pub role_labels: &'static [(Role, &'static str)],
}

impl TechniqueFacts {
    /// Every row sets the first four fields.
    const DEFAULT: Self = Self {
        name: "",
        title: "",
        level: Level::Easy,
        summary: "",
        pattern_size: 0,
        min_grid_size: 0,
        max_grid_size: Shape::MAX_SIZE,
        needs_uniqueness: false,
        is_slow_without_uniqueness: false,
        is_forcing_chain: false,
        uses_template_filter: false,
        exceeds_static_chains: false,
        role_labels: &[],
    };
}

macro_rules! define_techniques {
    ($(
        $Variant:ident $name:literal $title:literal $level:ident $summary:literal
        $({ $($field:ident: $value:expr),* })?
    )*) => {
        /// A deduction rule. Techniques sort in the order in which they are tried.
        ///
        /// ```
        /// use ninefold::logic::{Level, Technique};
        ///
        /// let technique: Technique = "x-wing".parse()?;
        /// assert_eq!((technique.title(), technique.level()), ("X-wing", Level::Hard));
        /// # Ok::<(), ninefold::logic::ParseTechniqueError>(())
        /// ```
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(serde::Serialize, serde::Deserialize)]
        pub enum Technique {
            $(#[doc = $summary] #[serde(rename = $name)] $Variant,)*
        }

        impl Technique {
            /// All techniques, in the order in which they are tried.
            pub const ALL: &[Self] = &[$(Self::$Variant),*];
        }

        /// Indexed by `Technique as usize`.
        pub const TECHNIQUE_TABLE: &[TechniqueFacts] = &[$(TechniqueFacts {
            name: $name,
            title: $title,
            level: Level::$level,
            summary: $summary,
            $($($field: $value,)*)?
            ..TechniqueFacts::DEFAULT
        }),*];
    };
}

define_techniques! {
    Prune "prune" "Prune" Easy
        "A solved cell's digit leaves its peers."
    FullHouse "full-house" "Full house" Easy
        "The last empty cell of a house takes the missing digit."
    HiddenSingle "hidden-single" "Hidden single" Easy
        "A digit has one place left in a house."
    NakedSingle "naked-single" "Naked single" Easy
        "A cell has one candidate left."

    Pointing "pointing" "Pointing" Medium
        "A digit that a box confines to one line leaves the rest of that line."
    Claiming "claiming" "Claiming" Medium
        "A digit that a line confines to one box leaves the rest of that box."
    NakedPair "naked-pair" "Naked pair" Medium
        "Two cells of a house hold only two digits, which leave its other cells."
        { pattern_size: 2 }
    HiddenPair "hidden-pair" "Hidden pair" Medium
        "Two digits fit only two cells of a house, which lose their other candidates."
        { pattern_size: 2 }

    NakedTriple "naked-triple" "Naked triple" Hard
        "Three cells of a house hold only three digits, which leave its other cells."
        { pattern_size: 3 }
    HiddenTriple "hidden-triple" "Hidden triple" Hard
        "Three digits fit only three cells of a house, which lose their other candidates."
        { pattern_size: 3, min_grid_size: 7 }
    XWing "x-wing" "X-wing" Hard
        "Two lines confine a digit to two crossing lines, and it leaves the rest of those."
        { pattern_size: 2 }
    XyWing "xy-wing" "XY-wing" Hard
        "Either digit of a two-candidate cell forces the same digit into one of two peers."
        { pattern_size: 2, role_labels: &[(Base, "digits of the pivot"), (Cover, "one is true")] }
    XyzWing "xyz-wing" "XYZ-wing" Hard
        "A three-candidate cell or one of two of its peers must hold the digit that all three share."
        { pattern_size: 3, role_labels: &[(Base, "digits of the pivot"), (Cover, "one is true")] }
    NakedQuad "naked-quad" "Naked quad" Hard
        "Four cells of a house hold only four digits, which leave its other cells."
        { pattern_size: 4, min_grid_size: 8 }
    HiddenQuad "hidden-quad" "Hidden quad" Hard
        "Four digits fit only four cells of a house, which lose their other candidates."
        { pattern_size: 4, min_grid_size: 9 }

    Swordfish "swordfish" "Swordfish" Expert
        "Three lines confine a digit to three crossing lines, and it leaves the rest of those."
        { pattern_size: 3, uses_template_filter: true }
    RemotePair "remote-pair" "Remote pair" Expert
        "Cells with the same two candidates alternate along a chain, so its ends hold both digits."
    Skyscraper "skyscraper" "Skyscraper" Expert
        "Two parallel lines each have two places for a digit, and one end of each is level with the other."
        { uses_template_filter: true }
    TwoStringKite "two-string-kite" "Two-string kite" Expert
        "A row and a column each have two places for a digit, and one end of each is in the same box."
        { uses_template_filter: true }
    TurbotFish "turbot-fish" "Turbot fish" Expert
        "Two houses each have two places for a digit, and one end of each sees the other."
        { uses_template_filter: true }
    EmptyRectangle "empty-rectangle" "Empty rectangle" Expert
        "A box confines a digit to a row and a column, and a line with two places for it meets one of them."
        { uses_template_filter: true }
    WWing "w-wing" "W-wing" Expert
        "Two cells with the same two candidates cannot both take one of them without emptying a house of it."
    UniqueRectangle1 "unique-rectangle-1" "Unique rectangle 1" Expert
        "Three corners of a rectangle hold only the same two digits, so the fourth holds neither."
        { needs_uniqueness: true }
    UniqueRectangle2 "unique-rectangle-2" "Unique rectangle 2" Expert
        "Two corners on one side have the same single extra digit, so one of them holds it."
        { needs_uniqueness: true }
    UniqueRectangle3 "unique-rectangle-3" "Unique rectangle 3" Expert
        "The extra digits of two corners act as one cell of a subset."
        { needs_uniqueness: true }
    UniqueRectangle4 "unique-rectangle-4" "Unique rectangle 4" Expert
        "Two corners must hold one digit of the rectangle, so neither holds the other."
        { needs_uniqueness: true }
    UniqueRectangle5 "unique-rectangle-5" "Unique rectangle 5" Expert
        "Opposite corners, or three corners, have the same single extra digit, so one of them holds it."
        { needs_uniqueness: true }
    UniqueRectangle6 "unique-rectangle-6" "Unique rectangle 6" Expert
        "A digit is confined to the rectangle, so it leaves the two opposite corners that have extra digits."
        { needs_uniqueness: true }
    HiddenRectangle "hidden-rectangle" "Hidden rectangle" Expert
        "A digit is confined to the rectangle in one corner's row and column, so that corner loses the other."
        { needs_uniqueness: true }
    UniqueLoop "unique-loop" "Unique loop" Expert
        "The argument of a unique rectangle, on a loop of six or more cells."
        { needs_uniqueness: true }
    Bug "bug" "Bivalue universal grave" Expert
        "But for a few extra candidates, all would come in twos and allow no single solution, so an extra one is true."
        { needs_uniqueness: true }
    FinnedXWing "finned-x-wing" "Finned X-wing" Expert
        "An X-wing but for fins in one box: it clears the cells that also see the fins."
        { pattern_size: 2, uses_template_filter: true }
    SashimiXWing "sashimi-x-wing" "Sashimi X-wing" Expert
        "A finned X-wing in which a line has one place besides its fins."
        { pattern_size: 2, uses_template_filter: true }
    Jellyfish "jellyfish" "Jellyfish" Expert
        "Four lines confine a digit to four crossing lines, and it leaves the rest of those."
        { pattern_size: 4, min_grid_size: 8, uses_template_filter: true }
    SimpleColouring "simple-colouring" "Simple colouring" Expert
        "Houses with two places for a digit split its cells into two colours, of which exactly one is true."
        { uses_template_filter: true, role_labels: &[(On, "one colour"), (Off, "the other")] }
    FinnedSwordfish "finned-swordfish" "Finned swordfish" Expert
        "A swordfish but for fins in one box: it clears the cells that also see the fins."
        { pattern_size: 3, uses_template_filter: true }
    SashimiSwordfish "sashimi-swordfish" "Sashimi swordfish" Expert
        "A finned swordfish in which a line has at most one place besides its fins."
        { pattern_size: 3, uses_template_filter: true }
    XChain "x-chain" "X-chain" Expert
        "A chain on one digit shows that one of its ends holds that digit."
        { uses_template_filter: true }
    XyChain "xy-chain" "XY-chain" Expert
        "A chain of two-candidate cells shows that one of its ends holds a digit."
    FinnedJellyfish "finned-jellyfish" "Finned jellyfish" Expert
        "A jellyfish but for fins in one box: it clears the cells that also see the fins."
        { pattern_size: 4, uses_template_filter: true }
    SashimiJellyfish "sashimi-jellyfish" "Sashimi jellyfish" Expert
        "A finned jellyfish in which a line has at most one place besides its fins."
        { pattern_size: 4, uses_template_filter: true }
    Aic "aic" "Alternating inference chain" Expert
        "Strong and weak links in turn show that one of the chain's ends is true."
    NiceLoop "nice-loop" "Nice loop" Expert
        "A chain returns to its first cell, and either settles a candidate there or makes each weak link strong."
    GroupedAic "grouped-aic" "Grouped alternating inference chain" Expert
        "An alternating inference chain in which a digit's cells in a box and a line act as one."
        { exceeds_static_chains: true }
    GroupedNiceLoop "grouped-nice-loop" "Grouped nice loop" Expert
        "A nice loop in which a digit's cells in a box and a line act as one."
        { exceeds_static_chains: true }
    SueDeCoq "sue-de-coq" "Sue de Coq" Expert
        "Cells in a box and a line hold as many digits as they number, and no digit can be used twice."
        { exceeds_static_chains: true,
          role_labels: &[(Base, "in the line"), (Cover, "in the box"), (Bridge, "in both")] }
    AlsXz "als-xz" "ALS-XZ" Expert
        "Two almost locked sets cannot both hold a shared digit, so one of them holds all of its others."
        { exceeds_static_chains: true,
          role_labels: &[(Base, "first set"), (Cover, "second set"), (Extra, "linking digit")] }
    AlsXyWing "als-xy-wing" "ALS-XY-wing" Expert
        "An XY-wing of three almost locked sets."
        { exceeds_static_chains: true,
          role_labels: &[(Base, "first set"), (Cover, "second set"),
                         (Bridge, "third set and its links"), (Extra, "third set and its links")] }
    AlignedPairExclusion "aligned-pair-exclusion" "Aligned pair exclusion" Expert
        "A candidate goes if every way to fill two cells with it would empty a cell that sees both."
        { pattern_size: 2, exceeds_static_chains: true }
    AlignedTripleExclusion "aligned-triple-exclusion" "Aligned triple exclusion" Expert
        "A candidate goes if every way to fill three cells with it would empty a cell that sees all three."
        { pattern_size: 3, max_grid_size: 16, exceeds_static_chains: true }

    Nishio "nishio" "Nishio" Extreme
        "An assumption about one digit leads to a contradiction in that digit alone."
        { is_forcing_chain: true, uses_template_filter: true }
    CellForcingChain "cell-forcing-chain" "Cell forcing chain" Extreme
        "Every candidate of a cell leads to the same conclusion."
        { is_forcing_chain: true }
    HouseForcingChain "house-forcing-chain" "House forcing chain" Extreme
        "Every place of a digit in a house leads to the same conclusion."
        { is_forcing_chain: true }
    DynamicForcingChain "dynamic-forcing-chain" "Dynamic forcing chain" Extreme
        "A forcing chain whose links may rest on what it has already ruled out."
        { is_forcing_chain: true }
    NestedForcingChain "nested-forcing-chain" "Nested forcing chain" Extreme
        "A dynamic forcing chain that uses patterns or other chains as links."
        { max_grid_size: 16, is_slow_without_uniqueness: true, is_forcing_chain: true }
}

// A puzzle's level is that of the last technique that it uses, so levels must not decrease.
const _: () = {
    let mut index = 1;
    while index < TECHNIQUE_TABLE.len() {
        let (previous, row) = (&TECHNIQUE_TABLE[index - 1], &TECHNIQUE_TABLE[index]);
        assert!(previous.level as u8 <= row.level as u8, "TECHNIQUE_TABLE must be sorted by level");
        index += 1;
    }
};
