//! Named chains of two or three strong links.

use super::chains::{Chain, ChainNode, Conclusion};
use super::conjugate_pair::ConjugatePair;
use super::subsets::get_crossing_kind;
use super::{CONTINUE, Flow, Visitor};
use crate::grid::{DigitSet, HouseKind};
use crate::logic::Technique;
use crate::logic::board::{Board, BoardCandidate, CellBitSet, Geometry};

/// Visits two conjugate pairs joined by a weak link: all of them for a turbot fish, or those with
/// the geometry of a skyscraper or a two-string kite.
pub fn visit_turbot_fish<G: Geometry>(
    board: &Board<G>,
    digits: DigitSet,
    technique: Technique,
    visit: Visitor<G>,
) -> Flow {
    for digit in digits {
        let pairs = ConjugatePair::find_all(board, digit);
        let lines_only = technique != Technique::TurbotFish;
        for (index, first_pair) in pairs.iter().enumerate() {
            if lines_only && first_pair.house.get_kind() == HouseKind::Box {
                continue;
            }
            let pair_peers = (board.get_peers(first_pair.ends[0])
                | board.get_peers(first_pair.ends[1]))
                - G::CellBitSet::from_cells(first_pair.ends);
            for second_pair in pairs[index + 1..]
                .iter()
                .filter(|pair| pair_peers.intersects(G::CellBitSet::from_cells(pair.ends)))
            {
                let kind = first_pair.house.get_kind();
                let weak_link_kind = match (technique, kind == second_pair.house.get_kind()) {
                    (Technique::TurbotFish, _) => None,
                    (Technique::Skyscraper, true) => Some(get_crossing_kind(kind)),
                    (Technique::TwoStringKite, false) => Some(HouseKind::Box),
                    _ => continue,
                };
                for orientation in 0..4 {
                    let ([start, first_inner], [second_inner, end]) = (
                        first_pair.get_orientations()[orientation / 2],
                        second_pair.get_orientations()[orientation % 2],
                    );
                    let has_elimination = !board
                        .get_common_peers([start, end], board.get_candidate_cells(digit))
                        .is_empty();
                    if has_elimination & board.get_peers(first_inner).contains(second_inner)
                        && weak_link_kind.is_none_or(|kind| {
                            board.get_house(kind, first_inner)
                                == board.get_house(kind, second_inner)
                        })
                        && start != second_inner
                        && start != end
                        && first_inner != end
                    {
                        let nodes = &[start, first_inner, second_inner, end]
                            .map(|cell| ChainNode::from_cell(board, cell, digit));
                        visit(&Chain { nodes, conclusion: Conclusion::Open, technique })?;
                    }
                }
            }
        }
    }
    CONTINUE
}

/// Visits the empty rectangles. If the `near` end of a conjugate pair in a line is true, it
/// confines the digit in a box to one line. The digit is eliminated where that line crosses the
/// line through the `far` end.
pub fn visit_empty_rectangles<G: Geometry>(
    board: &Board<G>,
    digits: DigitSet,
    visit: Visitor<G>,
) -> Flow {
    for digit in digits {
        let pairs = ConjugatePair::find_all(board, digit);
        for pair in pairs.iter().filter(|pair| pair.house.get_kind() != HouseKind::Box) {
            let (kind, crossing_kind) =
                (pair.house.get_kind(), get_crossing_kind(pair.house.get_kind()));
            for [near, far] in pair.get_orientations() {
                let near_line = board.get_house_cells(board.get_house(crossing_kind, near));
                for target in
                    board.get_candidate_cells_in(board.get_house(crossing_kind, far), digit).iter()
                {
                    let corner = board.get_cell_at(
                        board.get_house(kind, target),
                        board.get_index_in_house(kind, near),
                    );
                    let box_cells = board
                        .get_candidate_cells_in(board.get_house(HouseKind::Box, corner), digit);
                    let (near_group, far_group) = (box_cells & near_line, box_cells - near_line);
                    let is_outside_box = !box_cells.contains(near) && !box_cells.contains(target);
                    let is_confined_to_line = !far_group.is_empty()
                        && far_group
                            .is_subset(board.get_house_cells(board.get_house(kind, target)));
                    if is_outside_box && is_confined_to_line && !near_group.is_empty() {
                        let node_cells = [
                            G::CellBitSet::from_cells([far]),
                            G::CellBitSet::from_cells([near]),
                            near_group,
                            far_group,
                        ];
                        visit(&Chain {
                            nodes: &node_cells.map(|cells| ChainNode::new(board, cells, digit)),
                            conclusion: Conclusion::Elimination(BoardCandidate {
                                cell: target,
                                digit,
                            }),
                            technique: Technique::EmptyRectangle,
                        })?;
                    }
                }
            }
        }
    }
    CONTINUE
}

/// Visits the W-wings: two bivalue cells with the same candidates, each a peer of one end of a
/// conjugate pair on one of those digits.
pub fn visit_w_wings<G: Geometry>(board: &Board<G>, visit: Visitor<G>) -> Flow {
    let bivalue = board.get_bivalue_cells();
    for first in bivalue.iter() {
        let pair = board.get_candidates(first);
        let same_pair_cells = pair.iter().fold(bivalue, |same_pair_cells, digit| {
            same_pair_cells & board.get_candidate_cells(digit)
        });
        for second in same_pair_cells.iter().filter(|&second| second > first) {
            for (link_digit, elimination_digit) in pair.iter().filter_map(|link_digit| {
                Some((link_digit, pair.without_member(link_digit).first()?))
            }) {
                if board
                    .get_common_peers([first, second], board.get_candidate_cells(elimination_digit))
                    .is_empty()
                {
                    continue;
                }
                for [first_end, second_end] in ConjugatePair::find_all(board, link_digit)
                    .iter()
                    .flat_map(|link| link.get_orientations())
                {
                    if board.get_peers(first).without_cell(second).contains(first_end)
                        && board.get_peers(second).without_cell(first).contains(second_end)
                    {
                        let candidates = [
                            (first, elimination_digit),
                            (first, link_digit),
                            (first_end, link_digit),
                            (second_end, link_digit),
                            (second, link_digit),
                            (second, elimination_digit),
                        ];
                        let nodes = &candidates
                            .map(|(cell, digit)| ChainNode::from_cell(board, cell, digit));
                        visit(&Chain {
                            nodes,
                            conclusion: Conclusion::Open,
                            technique: Technique::WWing,
                        })?;
                    }
                }
            }
        }
    }
    CONTINUE
}
