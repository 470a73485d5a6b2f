//! Text and JSON for a step, derived from its fields alone.

mod chains;
mod exclusions;
mod forcing;
mod patterns;
pub mod phrases;
mod sets;

use std::fmt;

use serde::Serialize;

use super::Technique::{self, *};
use super::{Candidate, Pattern, Step};

impl Step {
    /// Returns the reasoning and its result as sentences. `Display` writes the same text.
    pub fn to_text(&self) -> String {
        explain_step(self)
    }

    /// Returns the technique's title, [`to_text`](Self::to_text) and any
    /// [`to_eureka`](Self::to_eureka), on one line.
    pub fn headed(&self) -> String {
        let eureka = self.to_eureka().map(|chain| format!(" [{chain}]")).unwrap_or_default();
        format!("{}: {self}{eureka}", self.technique.title())
    }

    /// Returns its chain in Eureka notation, if it has one.
    pub fn to_eureka(&self) -> Option<String> {
        // The links of a colouring form a tree, not a chain.
        let chain = chains::format_eureka(self).filter(|_| self.technique != SimpleColouring);
        chain.or_else(|| forcing::format_eureka(self))
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.to_text())
    }
}

impl Serialize for Step {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct StepRecord<'a> {
            technique: Technique,
            text: String,
            #[serde(skip_serializing_if = "Option::is_none")]
            eureka: Option<String>,
            place: &'a [Candidate],
            remove: &'a [Candidate],
            pattern: &'a Pattern,
        }
        let Self { technique, pattern, place, remove } = self;
        let (text, eureka) = (self.to_text(), self.to_eureka());
        StepRecord { technique: *technique, text, eureka, place, remove, pattern }
            .serialize(serializer)
    }
}

fn explain_step(step: &Step) -> String {
    let text = match step.technique {
        Prune => patterns::explain_prune(step),
        FullHouse | HiddenSingle | NakedSingle => patterns::explain_single(step),
        Pointing | Claiming => patterns::explain_intersection(step),
        NakedPair | NakedTriple | NakedQuad => patterns::explain_naked_subset(step),
        HiddenPair | HiddenTriple | HiddenQuad => patterns::explain_hidden_subset(step),
        XWing | Swordfish | Jellyfish | FinnedXWing | FinnedSwordfish | FinnedJellyfish
        | SashimiXWing | SashimiSwordfish | SashimiJellyfish => patterns::explain_fish(step),
        XyWing | XyzWing => patterns::explain_wing(step),
        SimpleColouring => patterns::explain_colouring(step),
        RemotePair => patterns::explain_remote_pair(step),
        Skyscraper | TwoStringKite | TurbotFish | EmptyRectangle => {
            chains::explain_turbot_fish(step)
        }
        WWing => chains::explain_w_wing(step),
        XChain | XyChain | Aic | NiceLoop | GroupedAic | GroupedNiceLoop => {
            chains::explain_chain(step)
        }
        UniqueRectangle1 | UniqueRectangle2 | UniqueRectangle3 | UniqueRectangle4
        | UniqueRectangle5 | UniqueRectangle6 | HiddenRectangle | UniqueLoop => {
            sets::explain_deadly_pattern(step)
        }
        AlsXz | AlsXyWing => sets::explain_almost_locked_sets(step),
        SueDeCoq => sets::explain_sue_de_coq(step),
        Bug => exclusions::explain_bug(step),
        AlignedPairExclusion | AlignedTripleExclusion => {
            exclusions::explain_aligned_exclusion(step)
        }
        Nishio | CellForcingChain | HouseForcingChain | DynamicForcingChain
        | NestedForcingChain => forcing::explain_forcing_chain(step),
    };
    // `text` is `None` only for a caller-built step whose pattern lacks a required field.
    text.unwrap_or_else(|| step.technique.get_summary().to_owned())
}
