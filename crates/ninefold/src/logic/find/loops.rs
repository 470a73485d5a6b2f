//! Rectangles and longer loops of cells that could become a deadly pattern.

use smallvec::SmallVec;

use super::{CONTINUE, Flow};
use crate::grid::{DigitSet, HouseKind};
use crate::logic::board::{Board, CellBitSet, CellIndex, Geometry};
use crate::logic::optimizations::are_optimizations_enabled;

/// The maximum cell count of a loop: the largest that fits a 9x9 grid.
const MAX_LOOP_LENGTH: usize = 18;

/// A cycle of unfilled cells. Each house that it intersects contains one odd and one even cell.
///
/// If every cell held a digit of `pair`, swapping the two digits would give a second solution.
#[derive(Clone, Copy, Debug)]
pub struct Loop<'a> {
    /// The cells in cycle order. The candidates of the first are exactly `pair`.
    pub cells: &'a [CellIndex],
    pub pair: DigitSet,
}

/// The corners of a rectangle in cycle order, and the candidates of the first.
pub type Rectangle = ([CellIndex; 4], DigitSet);

/// The variant of the loop search.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LoopSearchMode {
    /// May omit rectangles.
    LongLoops,
    /// Matches the rating scale. To admit a third cell with extra digits, it also counts the extra
    /// digits of cells that it backtracked from, and so misses some loops.
    Rating,
}

/// Visits the loops in which every cell has both digits, and either at most two cells have extra
/// digits or there is only one extra digit.
///
/// It is a depth-first search from each bivalue cell, by box, row and column. A loop is visited
/// once for each start cell and direction that reaches it.
pub fn visit_loops<G: Geometry>(
    board: &Board<G>,
    mode: LoopSearchMode,
    mut visit: impl FnMut(Loop) -> Flow,
) -> Flow {
    let (bivalue, trivalue) = (board.get_bivalue_cells(), board.get_cells_with_candidate_count(3));
    for start in bivalue.iter() {
        let pair = board.get_candidates(start);
        let pair_cells = pair.iter().fold(board.get_unfilled_cells(), |pair_cells, digit| {
            pair_cells & board.get_candidate_cells(digit)
        });
        let Some(viable_cells) = find_viable_cells(board, start, pair_cells) else { continue };
        // A long loop has four cells with no extra digit, or six with at most one common extra.
        let (viable_bivalue, viable_trivalue) = (viable_cells & bivalue, viable_cells & trivalue);
        let has_enough_cells = |digit| {
            (viable_bivalue | viable_trivalue & board.get_candidate_cells(digit)).len() >= 6
        };
        let may_be_long = !are_optimizations_enabled()
            || viable_bivalue.len() >= 4
            || (board.get_shape().get_digits() - pair).iter().any(has_enough_cells);
        if may_be_long || mode == LoopSearchMode::Rating {
            let (max_length, path) =
                (if may_be_long { MAX_LOOP_LENGTH } else { 4 }, SmallVec::new());
            LoopSearch { board, pair, pair_cells, viable_cells, mode, max_length, path }
                .search_from(start, &mut visit)?;
        }
    }
    CONTINUE
}

/// Returns the largest subset of `cells` in which every cell has a peer in each of its houses, as
/// the cells of a loop do. Returns `None` if it excludes `start`.
#[inline]
fn find_viable_cells<G: Geometry>(
    board: &Board<G>,
    start: CellIndex,
    mut cells: G::CellBitSet,
) -> Option<G::CellBitSet> {
    let has_peer_in_each_house = |cell, cells: G::CellBitSet| {
        let other_cells = cells.without_cell(cell);
        board.get_houses(cell).iter().fold(true, |result, &house| {
            result & other_cells.intersects(board.get_house_cells(house))
        })
    };
    while has_peer_in_each_house(start, cells) {
        let previous = cells;
        cells = G::CellBitSet::EMPTY;
        previous
            .iter()
            .for_each(|cell| cells.insert_if(cell, has_peer_in_each_house(cell, previous)));
        if cells == previous {
            return Some(cells);
        }
    }
    None
}

struct LoopSearch<'a, G: Geometry> {
    board: &'a Board<G>,
    pair: DigitSet,
    /// The cells that have both digits of `pair`.
    pair_cells: G::CellBitSet,
    /// The members of `pair_cells` that can be in a loop.
    viable_cells: G::CellBitSet,
    mode: LoopSearchMode,
    max_length: usize,
    path: SmallVec<CellIndex, MAX_LOOP_LENGTH>,
}

/// The accumulated state of a search path.
#[derive(Clone, Copy)]
struct PathState<S> {
    /// The path's cells, split by parity.
    cells: [S; 2],
    /// The peers of each set in `cells`.
    peers: [S; 2],
    extra_digits: DigitSet,
    roof_cell_count: usize,
    last_kind: Option<HouseKind>,
}

impl<G: Geometry> LoopSearch<'_, G> {
    fn search_from(&mut self, cell: CellIndex, visit: &mut impl FnMut(Loop) -> Flow) -> Flow {
        let (empty_sets, extra_digits) = ([G::CellBitSet::EMPTY; 2], DigitSet::EMPTY);
        let state = PathState {
            cells: empty_sets,
            peers: empty_sets,
            extra_digits,
            roof_cell_count: 0,
            last_kind: None,
        };
        self.extend_path(cell, state, visit)
    }

    /// Appends `cell` to the path and recurses. Index 0 of `state.cells` and `state.peers` has the
    /// parity of `cell`.
    fn extend_path(
        &mut self,
        cell: CellIndex,
        mut state: PathState<G::CellBitSet>,
        visit: &mut impl FnMut(Loop) -> Flow,
    ) -> Flow {
        let (board, [mut same_parity, opposite_parity]) = (self.board, state.cells);
        same_parity.insert(cell);
        (state.cells, state.peers) = (
            [opposite_parity, same_parity],
            [state.peers[1], state.peers[0] | board.get_peers(cell)],
        );
        self.path.push(cell);
        let extensions = if self.path.len() < self.max_length {
            self.viable_cells - same_parity - opposite_parity - state.peers[0]
        } else {
            G::CellBitSet::EMPTY
        };
        let allowed_cells = if self.path.len() >= 4 {
            extensions | G::CellBitSet::from_cells([self.path[0]])
        } else {
            extensions
        };
        for house in board
            .get_houses(cell)
            .into_iter()
            .filter(|house| Some(house.get_kind()) != state.last_kind)
        {
            for next in (self.pair_cells & board.get_house_cells(house)).without_cell(cell).iter() {
                let next_extras = board.get_candidates(next) - self.pair;
                let extra_digits = state.extra_digits | next_extras;
                if self.mode == LoopSearchMode::Rating {
                    state.extra_digits = extra_digits;
                }
                if !allowed_cells.contains(next) {
                    continue;
                }
                if next == self.path[0] {
                    if self.is_balanced(same_parity, opposite_parity) {
                        visit(Loop { cells: &self.path, pair: self.pair })?;
                    }
                } else if next_extras.is_empty()
                    || state.roof_cell_count < 2
                    || extra_digits.get_single_member().is_some()
                {
                    let roof_cell_count =
                        state.roof_cell_count + usize::from(!next_extras.is_empty());
                    let last_kind = Some(house.get_kind());
                    self.extend_path(
                        next,
                        PathState { extra_digits, roof_cell_count, last_kind, ..state },
                        visit,
                    )?;
                }
            }
        }
        self.path.pop();
        CONTINUE
    }

    /// Returns whether the `odd` cells, of which no two are peers, occupy the same houses as the
    /// `even` cells.
    fn is_balanced(&self, odd: G::CellBitSet, even: G::CellBitSet) -> bool {
        let has_even_cell = |house| self.board.get_house_cells(house).intersects(even);
        self.path.len().is_multiple_of(2)
            && odd.iter().all(|cell| self.board.get_houses(cell).into_iter().all(has_even_cell))
    }
}

/// Returns the rectangles that span two boxes and have a bivalue corner, once per such corner.
///
/// With `allow_missing_candidates`, the other corners may lack one of the two digits. That is sound
/// only if the filled cells alone have a unique solution, because the swapped grid must still be a
/// solution.
pub fn find_rectangles<G: Geometry>(
    board: &Board<G>,
    allow_missing_candidates: bool,
) -> Vec<Rectangle> {
    let mut rectangles = Vec::new();
    for corner in board.get_bivalue_cells().iter() {
        let pair = board.get_candidates(corner);
        let (mut either_digit_cells, mut pair_cells) =
            (G::CellBitSet::EMPTY, board.get_unfilled_cells());
        for digit in pair {
            either_digit_cells |= board.get_candidate_cells(digit);
            pair_cells &= board.get_candidate_cells(digit);
        }
        let remove_peers = |viable_cells, filled_cell| viable_cells - board.get_peers(filled_cell);
        let viable_cells = if allow_missing_candidates {
            (either_digit_cells - board.get_unfilled_cells())
                .iter()
                .fold(either_digit_cells & board.get_unfilled_cells(), remove_peers)
        } else {
            pair_cells
        };
        let [box_cells, row_cells, column_cells] =
            board.get_houses(corner).map(|house| board.get_house_cells(house));
        for row_corner in (viable_cells & row_cells).without_cell(corner).iter() {
            let two_box_cells = if box_cells.contains(row_corner) {
                column_cells - box_cells
            } else {
                column_cells & box_cells
            };
            for column_corner in (viable_cells & two_box_cells).without_cell(corner).iter() {
                let opposite = CellIndex::new(
                    row_corner.to_index() + column_corner.to_index() - corner.to_index(),
                );
                if viable_cells.contains(opposite) {
                    rectangles.push(([corner, row_corner, opposite, column_corner], pair));
                }
            }
        }
    }
    rectangles
}
