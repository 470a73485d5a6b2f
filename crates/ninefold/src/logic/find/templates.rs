//! A template (pattern overlay) prefilter for the single-digit techniques.
//!
//! A template places a digit once in every row, column and box. A single-digit technique cannot
//! eliminate a candidate that some template covers, and usually all candidates are covered.

use crate::grid::{Digit, DigitSet, House, HouseKind};
use crate::logic::board::{Board, CellBitSet, Geometry};

/// The backtracking node budget per grid row. A digit that exhausts it counts as uncovered.
const NODE_BUDGET_PER_ROW: usize = 64;

/// Returns the members of `digits` that may have a candidate in no template.
pub fn find_uncovered_digits<G: Geometry>(board: &Board<G>, digits: DigitSet) -> DigitSet {
    digits.iter().filter(|&digit| !is_covered(board, digit)).collect()
}

fn is_covered<G: Geometry>(board: &Board<G>, digit: Digit) -> bool {
    let candidate_cells = board.get_candidate_cells(digit);
    let mut search = TemplateSearch {
        board,
        uncovered_cells: candidate_cells & board.get_unfilled_cells(),
        node_budget: NODE_BUDGET_PER_ROW * board.get_size(),
    };
    // A candidate that is not yet pruned from a filled cell's peers is in no template.
    if (candidate_cells - board.get_unfilled_cells())
        .iter()
        .any(|filled_cell| board.get_peers(filled_cell).intersects(candidate_cells))
    {
        return false;
    }
    let rows = board
        .iter_houses(HouseKind::Row)
        .filter(|&row| board.get_missing_digits(row).contains(digit));
    let row_mask = rows.fold(0, |mask, row| mask | 1 << row.get_index());
    while let Some(cell) = search.uncovered_cells.first() {
        let row = board.get_house(HouseKind::Row, cell).get_index();
        if !search
            .complete_template(candidate_cells - board.get_peers(cell), row_mask & !(1 << row))
        {
            return false;
        }
        search.uncovered_cells.remove(cell);
    }
    true
}

struct TemplateSearch<'a, G: Geometry> {
    board: &'a Board<G>,
    /// The candidate cells that no template found so far covers.
    uncovered_cells: G::CellBitSet,
    node_budget: usize,
}

impl<G: Geometry> TemplateSearch<'_, G> {
    /// Searches `allowed_cells` for one cell per row of `row_mask`, no two of them peers. Returns
    /// `false` if there is none or `node_budget` is exhausted.
    fn complete_template(&mut self, allowed_cells: G::CellBitSet, row_mask: u64) -> bool {
        if row_mask == 0 {
            return true;
        }
        let row = House::new_unchecked(HouseKind::Row, row_mask.trailing_zeros() as usize);
        let mut row_cells = allowed_cells & self.board.get_house_cells(row);
        while let Some(cell) = (row_cells & self.uncovered_cells).first().or(row_cells.first()) {
            let Some(node_budget) = self.node_budget.checked_sub(1) else { return false };
            self.node_budget = node_budget;
            if self.complete_template(
                allowed_cells - self.board.get_peers(cell),
                row_mask & (row_mask - 1),
            ) {
                self.uncovered_cells.remove(cell);
                return true;
            }
            row_cells.remove(cell);
        }
        false
    }
}
