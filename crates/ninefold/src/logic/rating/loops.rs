//! Unique rectangles and loops, with the values and effects of the rating scale.

use super::rated_step::RatedStep;
use crate::grid::{Digit, DigitSet, House};
use crate::logic::board::{Board, CellBitSet, Geometry, HouseIndexSet};
use crate::logic::find::deadly_pattern::DeadlyPattern;
use crate::logic::find::loops::{LoopSearchMode, visit_loops};
use crate::logic::find::subset_search::SubsetSearch;
use crate::logic::find::subsets::SubsetView;
use crate::logic::find::{CONTINUE, Effect, Flow, PatternMatch};

/// The step that is minimal by value, then loop type, then discovery order. Empty if there is none.
pub fn find_best_loop<G: Geometry>(board: &Board<G>) -> RatedStep {
    let (mut best_step, mut best_key) = (RatedStep::default(), (u8::MAX, 0));
    let _: Flow = visit_loops(board, LoopSearchMode::Rating, |cycle| {
        let length_bonus = match cycle.cells.len() {
            cell_count @ ..10 => cell_count as u8 / 2 - 2,
            _ => 5,
        };
        if (length_bonus, 1) >= best_key {
            return if best_key == (0, 1) { Flow::Break(()) } else { CONTINUE };
        }
        let mut record_step = |loop_type: u8, size_bonus: usize, effect: Effect| {
            let bonus = length_bonus + size_bonus as u8;
            if (bonus, loop_type) < best_key && !effect.is_empty() {
                (best_key, best_step) = ((bonus, loop_type), RatedStep { bonus, effect });
            }
        };
        let collect_effect = |deadly: DeadlyPattern<G>| {
            let mut effect = Effect::default();
            deadly.collect_effect(board, &mut effect);
            effect
        };
        let deadly = DeadlyPattern::new(board, cycle);
        if let Some(pattern) = deadly.match_single_roof_cell() {
            record_step(1, 0, collect_effect(pattern));
        } else if let Some(pattern) = deadly.match_single_extra_digit() {
            record_step(2, 0, collect_effect(pattern));
        } else {
            visit_type_3(board, &deadly, &mut |size_bonus, effect| {
                record_step(3, size_bonus, effect)
            });
        }
        let _: Flow = deadly.visit_locked_digits(board, |pattern| {
            record_step(4, 0, collect_effect(pattern));
            Flow::Break(())
        });
        CONTINUE
    });
    best_step
}

/// Passes each type 3 step to `visit`, with its size bonus. The scale values naked and hidden
/// subsets differently, and eliminates in only one house.
fn visit_type_3<G: Geometry>(
    board: &Board<G>,
    deadly: &DeadlyPattern<G>,
    visit: &mut dyn FnMut(usize, Effect),
) {
    for size in deadly.extras.len()..=board.get_size() / 2 {
        for house in board.iter_shared_houses(deadly.roof) {
            let unfilled_cells = board.get_unfilled_cells() & board.get_house_cells(house);
            if 2 * size <= unfilled_cells.len() {
                visit_naked_type_3(board, deadly, house, size, &mut |effect| {
                    visit(size - 1, effect)
                });
            }
            if 2 * size < unfilled_cells.len() {
                visit_hidden_type_3(board, deadly, house, size, &mut |effect| {
                    visit(size - 2, effect)
                });
            }
        }
    }
}

/// The roof's extra digits and `size - 1` other cells form a naked subset in `house`.
fn visit_naked_type_3<G: Geometry>(
    board: &Board<G>,
    deadly: &DeadlyPattern<G>,
    house: House,
    size: usize,
    visit: &mut dyn FnMut(Effect),
) {
    let view = SubsetView::Naked(house);
    let member_mask = view.get_members_within(board, size)
        & !board.get_house_indices(house, deadly.roof).to_bits();
    let shared_extras =
        deadly.roof.iter().fold(deadly.extras, |digits, cell| digits & board.get_candidates(cell));
    let get_options = |slot| view.get_options(board, slot) | deadly.extras.to_bits();
    let search = SubsetSearch { member_mask, member_count: size - 1, max_option_count: size };
    let _: Flow = search.visit_subsets::<G>(&get_options, &mut |other_cells, _| {
        let other_cells = G::CellBitSet::from_cells(
            board.iter_cells_at(house, HouseIndexSet::from_bits(other_cells)),
        );
        let subset_digits = other_cells
            .iter()
            .fold(shared_extras, |digits, cell| digits | board.get_candidates(cell));
        if subset_digits.len() == size {
            let mut effect = Effect::default();
            let elimination_cells = board.get_house_cells(house) - other_cells - deadly.roof;
            subset_digits
                .iter()
                .for_each(|digit| effect.remove_digit(board, digit, elimination_cells));
            visit(effect);
        }
        CONTINUE
    });
}

/// The pair and `size - 2` digits that are not extras are confined to the roof and `size - 1` other
/// cells.
fn visit_hidden_type_3<G: Geometry>(
    board: &Board<G>,
    deadly: &DeadlyPattern<G>,
    house: House,
    size: usize,
    visit: &mut dyn FnMut(Effect),
) {
    let (view, pair, roof) = (
        SubsetView::Hidden(house),
        deadly.cycle.pair,
        board.get_house_indices(house, deadly.roof).to_bits(),
    );
    let pair_positions = pair
        .iter()
        .map(Digit::to_index)
        .fold(0, |positions, digit| positions | view.get_options(board, digit));
    let mut visit_subset = |digits: u64, positions: u64| {
        if G::count_bits(positions) == size + 1 {
            let (mut effect, eliminated_digits) =
                (Effect::default(), DigitSet::from_bits(!digits) - pair);
            let other_cells =
                board.iter_cells_at(house, HouseIndexSet::from_bits(positions & !roof));
            other_cells.for_each(|cell| effect.remove_digits_from(board, cell, eliminated_digits));
            visit(effect);
        }
        CONTINUE
    };
    let member_mask = view.get_members_within(board, size) & !(pair | deadly.extras).to_bits();
    let search = SubsetSearch { member_mask, member_count: size - 2, max_option_count: size + 1 };
    let get_options = |digit| view.get_options(board, digit) | pair_positions;
    let _: Flow = if size == 2 {
        visit_subset(0, pair_positions)
    } else {
        search.visit_subsets::<G>(&get_options, &mut visit_subset)
    };
}
