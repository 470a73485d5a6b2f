//! Deductions from a deadly [`Loop`]. In a puzzle with a unique solution, some cell of the loop
//! must hold an extra digit: one outside the pair.

use super::loops::Loop;
use super::subset_search::SubsetSearch;
use super::subsets::SubsetView;
use super::{CONTINUE, Effect, Flow, PatternBuilder, PatternMatch};
use crate::grid::{Digit, DigitSet, House, HouseKind};
use crate::logic::board::{Board, CellBitSet, CellIndex, Geometry, HouseIndexSet};
use crate::logic::{Pattern, Role};

/// The maximum number of digits in the subset of type 3: the largest that fits a 9x9 grid.
const MAX_SUBSET_SIZE: usize = 7;

/// A loop and one deduction from it.
#[derive(Clone, Copy)]
pub struct DeadlyPattern<'a, G: Geometry> {
    pub cycle: Loop<'a>,
    /// The cells with extra digits.
    pub roof: G::CellBitSet,
    pub extras: DigitSet,
    pub resolution: Resolution,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Resolution {
    /// Type 1: one cell has extras, and loses the pair.
    OneCell,
    /// Types 2 and 5: there is one extra digit, which the roof's common peers lose.
    OneDigit,
    /// Type 3: the two roof cells act as one cell with their extra digits, in a naked subset with
    /// the cells at `other_indices`.
    Subset { house: House, other_indices: HouseIndexSet, digits: DigitSet },
    /// Type 4: one of the two roof cells holds `digit`, so neither holds the pair's other digit.
    Locked { house: House, digit: Digit },
    /// Type 6: two lines confine `digit` to a rectangle, so both roof cells hold it or neither
    /// does.
    Diagonal { kind: HouseKind, digit: Digit },
    /// Both lines through the third corner confine `digit` to the rectangle, so that corner loses
    /// the pair's other digit.
    Hidden { digit: Digit },
}

impl<'a, G: Geometry> DeadlyPattern<'a, G> {
    /// Computes the roof and extra digits of `cycle`. `resolution` is a placeholder until a
    /// `match_` or `visit_` method sets it.
    #[inline]
    pub fn new(board: &Board<G>, cycle: Loop<'a>) -> Self {
        let (mut roof, mut extras) = (G::CellBitSet::EMPTY, DigitSet::EMPTY);
        for &cell in cycle.cells {
            let cell_extras = board.get_candidates(cell) - cycle.pair;
            roof.insert_if(cell, !cell_extras.is_empty());
            extras |= cell_extras;
        }
        Self { cycle, roof, extras, resolution: Resolution::OneCell }
    }

    fn with_resolution(&self, resolution: Resolution) -> Self {
        Self { cycle: self.cycle, roof: self.roof, extras: self.extras, resolution }
    }

    /// Matches type 1.
    pub fn match_single_roof_cell(&self) -> Option<Self> {
        (self.roof.len() == 1).then(|| self.with_resolution(Resolution::OneCell))
    }

    /// Matches types 2 and 5.
    pub fn match_single_extra_digit(&self) -> Option<Self> {
        (self.extras.len() == 1 && self.roof.len() >= 2)
            .then(|| self.with_resolution(Resolution::OneDigit))
    }

    /// Visits type 3 by subset size, then box, row and column. A hidden subset is reported as its
    /// naked complement.
    pub fn visit_subsets(&self, board: &Board<G>, mut visit: impl FnMut(Self) -> Flow) -> Flow {
        if self.roof.len() != 2 {
            return CONTINUE;
        }
        for size in self.extras.len().max(2)..=MAX_SUBSET_SIZE {
            for house in board.iter_shared_houses(self.roof) {
                let view = SubsetView::Naked(house);
                let lacks_pair = |&index_in_house: &usize| {
                    view.get_options(board, index_in_house) & self.cycle.pair.to_bits() == 0
                };
                let house_indices = HouseIndexSet::from_bits(view.get_members_within(board, size));
                let is_outside_roof = |&index_in_house: &usize| {
                    !self.roof.contains(board.get_cell_at(house, index_in_house))
                };
                let members: HouseIndexSet =
                    house_indices.iter().filter(lacks_pair).filter(is_outside_roof).collect();
                let search = SubsetSearch {
                    member_mask: members.to_bits(),
                    member_count: size - 1,
                    max_option_count: size,
                };
                let get_options = |index_in_house| {
                    view.get_options(board, index_in_house) | self.extras.to_bits()
                };
                search.visit_subsets::<G>(&get_options, &mut |other_indices, digits| {
                    let (other_indices, digits) =
                        (HouseIndexSet::from_bits(other_indices), DigitSet::from_bits(digits));
                    visit(self.with_resolution(Resolution::Subset { house, other_indices, digits }))
                })?;
            }
        }
        CONTINUE
    }

    /// Visits type 4 by digit, then box, row and column.
    pub fn visit_locked_digits(
        &self,
        board: &Board<G>,
        mut visit: impl FnMut(Self) -> Flow,
    ) -> Flow {
        for digit in self.cycle.pair.iter().filter(|_| self.roof.len() == 2) {
            for house in board.iter_shared_houses(self.roof) {
                if board.get_candidate_cells_in(house, digit).is_subset(self.roof) {
                    visit(self.with_resolution(Resolution::Locked { house, digit }))?;
                }
            }
        }
        CONTINUE
    }

    /// Visits type 6. The loop must be a rectangle.
    pub fn visit_diagonal_digits(
        &self,
        board: &Board<G>,
        mut visit: impl FnMut(Self) -> Flow,
    ) -> Flow {
        let roof = [self.cycle.cells[1], self.cycle.cells[3]];
        for digit in self.cycle.pair.iter().filter(|_| self.roof == G::CellBitSet::from_cells(roof))
        {
            for kind in LINE_KINDS {
                if roof.iter().all(|&cell| self.is_confined_to_loop(board, kind, cell, digit)) {
                    visit(self.with_resolution(Resolution::Diagonal { kind, digit }))?;
                }
            }
        }
        CONTINUE
    }

    /// Visits the hidden rectangles. The loop must be a rectangle.
    pub fn visit_hidden_rectangles(
        &self,
        board: &Board<G>,
        mut visit: impl FnMut(Self) -> Flow,
    ) -> Flow {
        for digit in self.cycle.pair.iter().filter(|_| self.roof.len() >= 2) {
            if LINE_KINDS
                .iter()
                .all(|&kind| self.is_confined_to_loop(board, kind, self.cycle.cells[2], digit))
            {
                visit(self.with_resolution(Resolution::Hidden { digit }))?;
            }
        }
        CONTINUE
    }

    /// Returns whether all cells of `digit` in the line of `kind` through `cell` are in the loop.
    fn is_confined_to_loop(
        &self,
        board: &Board<G>,
        kind: HouseKind,
        cell: CellIndex,
        digit: Digit,
    ) -> bool {
        let cells = board.get_candidate_cells_in(board.get_house(kind, cell), digit);
        cells.iter().all(|index| self.cycle.cells.contains(&index))
    }
}

const LINE_KINDS: [HouseKind; 2] = [HouseKind::Row, HouseKind::Column];

impl<G: Geometry> PatternMatch<G> for DeadlyPattern<'_, G> {
    fn collect_effect(&self, board: &Board<G>, effect: &mut Effect) {
        let (roof, pair) = (self.roof, self.cycle.pair);
        let (digits, elimination_cells) = match self.resolution {
            Resolution::OneCell => (pair, roof),
            Resolution::OneDigit => {
                (self.extras, board.get_common_peers(roof.iter(), board.get_unfilled_cells()))
            }
            Resolution::Subset { house, other_indices, digits } => {
                let members = roof.iter().chain(board.iter_cells_at(house, other_indices));
                (digits, board.get_common_peers(members, board.get_unfilled_cells()))
            }
            Resolution::Locked { digit, .. } => (pair.without_member(digit), roof),
            Resolution::Diagonal { digit, .. } => (DigitSet::from_member(digit), roof),
            Resolution::Hidden { digit } => {
                (pair.without_member(digit), G::CellBitSet::from_cells([self.cycle.cells[2]]))
            }
        };
        digits.iter().for_each(|digit| effect.remove_digit(board, digit, elimination_cells));
    }

    fn build_pattern(&self, board: &Board<G>) -> Pattern {
        let (cells, pair) = (self.cycle.cells.iter().copied(), self.cycle.pair);
        let builder =
            PatternBuilder::new(board, pair).add_cells_and_candidates(Role::Base, cells, pair);
        let builder = builder.add_candidates(Role::Extra, self.roof.iter(), self.extras);
        match self.resolution {
            Resolution::OneCell | Resolution::OneDigit => builder,
            Resolution::Subset { house, other_indices, digits } => {
                builder.add_subset(house, other_indices, digits)
            }
            Resolution::Locked { house, .. } => builder.add_houses(Role::Cover, [house]),
            Resolution::Diagonal { kind, .. } => builder
                .add_houses(Role::Cover, self.roof.iter().map(|cell| board.get_house(kind, cell))),
            Resolution::Hidden { .. } => builder.add_houses(
                Role::Cover,
                LINE_KINDS.map(|kind| board.get_house(kind, self.cycle.cells[2])),
            ),
        }
        .pattern
    }
}
