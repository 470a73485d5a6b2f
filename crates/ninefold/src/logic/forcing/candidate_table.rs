//! Dense numbering of candidates and constraints.

use crate::grid::Shape;
use crate::logic::board::{Board, BoardCandidate, CellBitSet, Geometry, HOUSE_KIND_ORDER};

/// Assigns dense ids to a board's undecided candidates, in reading order, and to their constraints.
pub struct CandidateTable {
    pub shape: Shape,
    /// Indexed by candidate id.
    pub candidates: Vec<BoardCandidate>,
    /// For each candidate, the ids of its cell, box, row and column constraints.
    pub constraints: Vec<[u16; 4]>,
    /// Indexed by `cell * size + digit`. Entries of candidates that are not in the table are stale.
    id_by_candidate: Vec<u16>,
    pub constraint_count: usize,
}

impl Default for CandidateTable {
    fn default() -> Self {
        let (candidates, constraints, id_by_candidate) = Default::default();
        Self {
            shape: Shape::CLASSIC,
            candidates,
            constraints,
            id_by_candidate,
            constraint_count: 0,
        }
    }
}

impl CandidateTable {
    /// Replaces the contents with the candidates of `board`, reusing the allocations.
    pub fn load<G: Geometry>(&mut self, board: &Board<G>) {
        let (size, cell_count) = (board.get_size(), board.get_shape().cell_count());
        (self.shape, self.constraint_count) = (board.get_shape(), 0);
        self.candidates.clear();
        self.constraints.clear();
        self.id_by_candidate.resize(cell_count * size, 0);
        let mut dense_ids = smallvec::SmallVec::<u16, 324>::from_iter(std::iter::repeat_n(
            u16::MAX,
            4 * cell_count,
        ));
        for cell in find_undecided_cells(board).iter() {
            let house_offsets =
                HOUSE_KIND_ORDER.map(|kind| board.get_house(kind, cell).get_index() * size);
            for digit in board.get_candidates(cell) {
                let [box_offset, row_offset, column_offset] =
                    house_offsets.map(|house_offset| house_offset + digit.to_index());
                let sparse_ids = [
                    cell.to_index(),
                    cell_count + box_offset,
                    2 * cell_count + row_offset,
                    3 * cell_count + column_offset,
                ];
                self.id_by_candidate[cell.to_index() * size + digit.to_index()] =
                    self.candidates.len() as u16;
                self.candidates.push(BoardCandidate { cell, digit });
                self.constraints.push(sparse_ids.map(|sparse_id| {
                    // An unseen constraint is `u16::MAX`, so it gets the next dense id.
                    dense_ids[sparse_id] = dense_ids[sparse_id].min(self.constraint_count as u16);
                    self.constraint_count +=
                        usize::from(usize::from(dense_ids[sparse_id]) == self.constraint_count);
                    dense_ids[sparse_id]
                }));
            }
        }
    }

    /// The id of `candidate`, which must be in the table.
    #[inline]
    pub fn get_id(&self, candidate: BoardCandidate) -> usize {
        self.id_by_candidate
            [candidate.cell.to_index() * self.shape.get_size() + candidate.digit.to_index()]
        .into()
    }
}

/// The unfilled cells, and the filled cells whose digit is still a candidate of a peer.
fn find_undecided_cells<G: Geometry>(board: &Board<G>) -> G::CellBitSet {
    let mut cells = board.get_unfilled_cells();
    for digit in board.iter_digits() {
        for cell in (board.get_candidate_cells(digit) - board.get_unfilled_cells()).iter() {
            cells.insert_if(
                cell,
                board.get_peers(cell).intersects(board.get_candidate_cells(digit)),
            );
        }
    }
    cells
}
