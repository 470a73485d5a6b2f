//! Naked subsets, hidden subsets and basic fish: one search for Hall sets over three views.
//!
//! A view is a square bit matrix in which each member takes exactly one option, and each option is
//! taken once. If `n` members have only `n` options in total, no other member can take those.

use super::subset_search::SubsetSearch;
use super::{CONTINUE, Effect, Flow, PatternBuilder, PatternMatch};
use crate::grid::{Digit, DigitSet, House, HouseKind, Member, SetBitIndices};
use crate::logic::board::{Board, BoardCandidate, CellBitSet, Geometry, HouseIndexSet, SCAN_ORDER};
use crate::logic::{Pattern, Role};

/// A projection of the candidates onto a matrix of members and options.
#[derive(Clone, Copy, Debug)]
pub enum SubsetView {
    /// The members are the indices in a house, and the options are digits.
    Naked(House),
    /// The members are digits, and the options are the indices in a house.
    Hidden(House),
    /// The members are the lines of one kind, and the options are a digit's indices in them.
    Fish(HouseKind, Digit),
}

impl SubsetView {
    #[inline(always)]
    pub fn get_options<G: Geometry>(self, board: &Board<G>, member: usize) -> u64 {
        match self {
            Self::Naked(house) => board.get_candidates(board.get_cell_at(house, member)).to_bits(),
            Self::Hidden(house) => {
                board.get_candidate_indices(house, Digit::from_index(member)).to_bits()
            }
            Self::Fish(kind, digit) => {
                board.get_candidate_indices(House::new_unchecked(kind, member), digit).to_bits()
            }
        }
    }

    /// Returns the candidate that assigns `option` to `member`.
    #[inline]
    pub fn get_candidate<G: Geometry>(
        self,
        board: &Board<G>,
        member: usize,
        option: usize,
    ) -> BoardCandidate {
        let (house, index_in_house, digit) = match self {
            Self::Naked(house) => (house, member, Digit::from_index(option)),
            Self::Hidden(house) => (house, option, Digit::from_index(member)),
            Self::Fish(kind, digit) => (House::new_unchecked(kind, member), option, digit),
        };
        BoardCandidate { cell: board.get_cell_at(house, index_in_house), digit }
    }

    /// Returns the mask of the members with 2 to `max_option_count` options.
    #[inline(always)]
    pub fn get_members_within<G: Geometry>(self, board: &Board<G>, max_option_count: usize) -> u64 {
        (0..board.get_size()).fold(0, |members, member| {
            let is_within_limit =
                (2..=max_option_count).contains(&G::count_bits(self.get_options(board, member)));
            members | u64::from(is_within_limit) << member
        })
    }

    /// Returns the number of members that no filled cell has assigned.
    #[inline(always)]
    pub fn count_unfilled_members<G: Geometry>(self, board: &Board<G>) -> usize {
        match self {
            Self::Naked(house) | Self::Hidden(house) => {
                G::count_bits(board.get_missing_digits(house).to_bits())
            }
            Self::Fish(kind, digit) => board
                .iter_houses(kind)
                .filter(|&line| board.get_missing_digits(line).contains(digit))
                .count(),
        }
    }

    /// Visits the subsets of `size` members by ascending mask, including those with no elimination.
    /// Skips a view with fewer than `min_unfilled_count` unfilled members.
    #[inline(always)]
    pub fn visit_subsets<G: Geometry>(
        self,
        board: &Board<G>,
        SubsetScope { size, min_unfilled_count }: SubsetScope,
        visit: &mut impl FnMut(Subset) -> Flow,
    ) -> Flow {
        if self.count_unfilled_members(board) < min_unfilled_count {
            return CONTINUE;
        }
        let member_mask = self.get_members_within(board, size);
        if G::count_bits(member_mask) < size {
            return CONTINUE;
        }
        let search = SubsetSearch { member_mask, member_count: size, max_option_count: size };
        search.visit_subsets::<G>(
            &|member| self.get_options(board, member),
            &mut |members, options| {
                let (members, options) =
                    (HouseIndexSet::from_bits(members), HouseIndexSet::from_bits(options));
                let is_locked = G::count_bits(options.to_bits()) == size;
                if is_locked { visit(Subset { view: self, members, options }) } else { CONTINUE }
            },
        )
    }
}

/// Selects the subsets to search for. `From<usize>` selects all of that size that can have an
/// elimination.
#[derive(Clone, Copy)]
pub struct SubsetScope {
    pub size: usize,
    pub min_unfilled_count: usize,
}

impl SubsetScope {
    /// Selects only the subsets that are no larger than their complement among the view's unfilled
    /// members. The complement is a subset in the transposed view, with the same eliminations.
    pub fn up_to_complement(size: usize) -> Self {
        Self { size, min_unfilled_count: 2 * size }
    }
}

impl From<usize> for SubsetScope {
    #[inline]
    fn from(size: usize) -> Self {
        Self { size, min_unfilled_count: size + 1 }
    }
}

/// A Hall set: equally many `members` and `options`, with at least two options per member.
#[derive(Clone, Copy, Debug)]
pub struct Subset {
    pub view: SubsetView,
    pub members: HouseIndexSet,
    pub options: HouseIndexSet,
}

/// Visits the naked or hidden subsets of the houses that intersect `cells`: by box, column and row,
/// then ascending member mask.
#[inline]
pub fn visit_house_subsets<G: Geometry>(
    board: &Board<G>,
    create_view: impl Fn(House) -> SubsetView,
    scope: SubsetScope,
    cells: G::CellBitSet,
    mut visit: impl FnMut(Subset) -> Flow,
) -> Flow {
    for kind in SCAN_ORDER {
        for house in
            board.iter_houses(kind).filter(|&house| board.get_house_cells(house).intersects(cells))
        {
            create_view(house).visit_subsets(board, scope, &mut visit)?;
        }
    }
    CONTINUE
}

/// Visits the fish of `digits`: column bases, then row bases; by ascending line mask, then digit.
#[inline]
pub fn visit_fish<G: Geometry>(
    board: &Board<G>,
    digits: DigitSet,
    scope: SubsetScope,
    mut visit: impl FnMut(Subset) -> Flow,
) -> Flow {
    for kind in [HouseKind::Column, HouseKind::Row] {
        let mut matches = smallvec::SmallVec::<Subset, 16>::new();
        for digit in digits {
            SubsetView::Fish(kind, digit).visit_subsets(board, scope, &mut |subset| {
                matches.push(subset);
                CONTINUE
            })?;
        }
        matches.sort_by_key(|subset| subset.members);
        matches.into_iter().try_for_each(&mut visit)?;
    }
    CONTINUE
}

impl Subset {
    /// Visits the eliminations within the subset's own view, by member.
    #[inline]
    pub fn visit_removals<G: Geometry>(
        self,
        board: &Board<G>,
        mut visit: impl FnMut(BoardCandidate),
    ) {
        for member in
            SetBitIndices(board.get_shape().get_digits().to_bits() & !self.members.to_bits())
        {
            for option in
                SetBitIndices(self.view.get_options(board, member) & self.options.to_bits())
            {
                visit(self.view.get_candidate(board, member, option));
            }
        }
    }

    fn get_cells<G: Geometry>(self, board: &Board<G>) -> G::CellBitSet {
        G::CellBitSet::from_cells(self.members.iter().flat_map(|member| {
            let options = SetBitIndices(self.view.get_options(board, member));
            options.map(move |option| self.view.get_candidate(board, member, option).cell)
        }))
    }

    fn get_digits(self) -> DigitSet {
        match self.view {
            SubsetView::Naked(_) => DigitSet::from_bits(self.options.to_bits()),
            SubsetView::Hidden(_) => DigitSet::from_bits(self.members.to_bits()),
            SubsetView::Fish(_, digit) => DigitSet::from_member(digit),
        }
    }
}

impl<G: Geometry> PatternMatch<G> for Subset {
    /// A naked subset in both a box and a line eliminates from both.
    fn collect_effect(&self, board: &Board<G>, effect: &mut Effect) {
        let SubsetView::Naked(house) = self.view else {
            return self.visit_removals(board, |candidate| effect.removals.push(candidate));
        };
        let common_peers = board
            .get_common_peers(board.iter_cells_at(house, self.members), board.get_unfilled_cells());
        self.get_digits().iter().for_each(|digit| effect.remove_digit(board, digit, common_peers));
    }

    fn build_pattern(&self, board: &Board<G>) -> Pattern {
        let (cells, digits) = (self.get_cells(board), self.get_digits());
        let builder = PatternBuilder::new(board, digits).add_cells_and_candidates(
            Role::Base,
            cells.iter(),
            digits,
        );
        let iter_lines = |kind, indices: HouseIndexSet| {
            indices.iter().map(move |index| House::new_unchecked(kind, index))
        };
        match self.view {
            SubsetView::Naked(_) => {
                let candidate_cells = digits.iter().fold(G::CellBitSet::EMPTY, |union, digit| {
                    union | board.get_candidate_cells(digit)
                });
                let has_elimination = |&house: &House| {
                    board.get_house_cells(house).intersects(candidate_cells - cells)
                };
                builder
                    .add_houses(Role::Base, board.iter_shared_houses(cells).filter(has_elimination))
            }
            SubsetView::Hidden(house) => builder.add_houses(Role::Base, [house]),
            SubsetView::Fish(kind, _) => builder
                .add_houses(Role::Base, iter_lines(kind, self.members))
                .add_houses(Role::Cover, iter_lines(get_crossing_kind(kind), self.options)),
        }
        .pattern
    }
}

/// Returns `Column` for `Row`, and `Row` for `Column`.
pub fn get_crossing_kind(kind: HouseKind) -> HouseKind {
    if kind == HouseKind::Row { HouseKind::Column } else { HouseKind::Row }
}
