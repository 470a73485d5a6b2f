//! The finders. Each passes the matches of a pattern to a visitor, and builds no step.

pub mod aligned;
mod als;
pub mod bug;
mod cell_subsets;
mod chains;
mod colouring;
mod conjugate_pair;
pub mod deadly_pattern;
mod finder_options;
mod finned;
mod house_partition;
pub mod intersections;
pub mod loops;
mod pattern_match;
mod short_chains;
pub mod singles;
pub mod subset_search;
pub mod subsets;
mod sue_de_coq;
pub mod templates;
mod uniqueness;
pub mod wings;

use std::cell::OnceCell;

pub use finder_options::FinderOptions;
pub use pattern_match::{CONTINUE, Effect, Flow, PatternBuilder, PatternMatch, Visitor};
use subsets::{SubsetScope, SubsetView};

use super::Technique;
use super::board::{Board, Geometry};

/// Lazily computed tables that several techniques share. Valid for one board state.
pub struct FinderCache<G: Geometry> {
    rectangles: OnceCell<Vec<loops::Rectangle>>,
    cell_subsets: OnceCell<cell_subsets::CellSubsetTable>,
    als_graph: OnceCell<als::AlsGraph<G>>,
}

impl<G: Geometry> Default for FinderCache<G> {
    fn default() -> Self {
        Self {
            rectangles: OnceCell::new(),
            cell_subsets: OnceCell::new(),
            als_graph: OnceCell::new(),
        }
    }
}

/// Passes the matches of `technique` to `visit`, simplest first. A match may have an empty effect.
pub fn visit_technique_matches<G: Geometry>(
    board: &Board<G>,
    technique: Technique,
    options: FinderOptions<G::CellBitSet>,
    cache: &FinderCache<G>,
    visit: Visitor<G>,
) {
    use Technique::*;

    let size = technique.get_facts().pattern_size;
    // If every easier technique has failed, so has the complement of any large subset.
    let have_easier_techniques_failed =
        !options.finds_all && technique.get_easier_techniques().is_subset(options.techniques);
    let scope = if have_easier_techniques_failed {
        SubsetScope::up_to_complement(size)
    } else {
        size.into()
    };
    let (cells, digits) = (options.changes.cells, options.changes.digits);
    let get_cell_subsets =
        || cache.cell_subsets.get_or_init(|| cell_subsets::CellSubsetTable::new(board));
    let get_als_graph =
        || cache.als_graph.get_or_init(|| als::AlsGraph::new(board, get_cell_subsets()));
    let _: Flow = match technique {
        Prune => singles::visit_prunes(board, |found| visit(&found)),
        FullHouse => singles::visit_full_houses(board, |found| visit(&found)),
        HiddenSingle => singles::visit_hidden_singles(board, |found| visit(&found)),
        NakedSingle => singles::visit_naked_singles(board, |found| visit(&found)),
        Pointing => intersections::visit_intersections(board, intersections::POINTING, |found| {
            visit(&found)
        }),
        Claiming => intersections::visit_intersections(board, intersections::CLAIMING, |found| {
            visit(&found)
        }),
        NakedPair | NakedTriple | NakedQuad => {
            subsets::visit_house_subsets(board, SubsetView::Naked, scope, cells, |found| {
                visit(&found)
            })
        }
        HiddenPair | HiddenTriple | HiddenQuad => {
            subsets::visit_house_subsets(board, SubsetView::Hidden, scope, cells, |found| {
                visit(&found)
            })
        }
        XWing | Swordfish | Jellyfish => {
            subsets::visit_fish(board, digits, scope, |found| visit(&found))
        }
        XyWing | XyzWing => wings::visit_wings(board, size, |found| visit(&found)),
        UniqueRectangle1 | UniqueRectangle2 | UniqueRectangle3 | UniqueRectangle4
        | UniqueRectangle5 | UniqueRectangle6 | HiddenRectangle => {
            let rectangles = cache
                .rectangles
                .get_or_init(|| loops::find_rectangles(board, options.has_unique_digit_solution));
            uniqueness::visit_rectangles(board, technique, rectangles, visit)
        }
        FinnedXWing | FinnedSwordfish | FinnedJellyfish => {
            finned::visit_finned_fish(board, digits, scope, false, visit)
        }
        SashimiXWing | SashimiSwordfish | SashimiJellyfish => {
            finned::visit_finned_fish(board, digits, scope, true, visit)
        }
        Skyscraper | TwoStringKite | TurbotFish => {
            short_chains::visit_turbot_fish(board, digits, technique, visit)
        }
        EmptyRectangle => short_chains::visit_empty_rectangles(board, digits, visit),
        WWing => short_chains::visit_w_wings(board, visit),
        RemotePair => colouring::visit_remote_pairs(board, visit),
        SimpleColouring => colouring::visit_simple_colourings(board, digits, visit),
        XChain | XyChain | Aic | NiceLoop | GroupedAic | GroupedNiceLoop => {
            chains::visit_chains(board, technique, options, visit)
        }
        SueDeCoq => sue_de_coq::visit_sue_de_coq(board, get_cell_subsets(), visit),
        AlsXz => als::visit_als_xz(get_als_graph(), visit),
        AlsXyWing => als::visit_als_xy_wings(board, get_als_graph(), visit),
        UniqueLoop => uniqueness::visit_unique_loops(board, visit),
        Bug => bug::visit_bugs(board, |found| visit(&found)),
        AlignedPairExclusion | AlignedTripleExclusion => {
            aligned::visit_aligned_exclusions(board, size, cells, |found| visit(&found))
        }
        // `ForcingChainFinder` searches for these.
        Nishio | CellForcingChain | HouseForcingChain | DynamicForcingChain
        | NestedForcingChain => CONTINUE,
    };
}
