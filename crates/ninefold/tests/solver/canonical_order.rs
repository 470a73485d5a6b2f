//! A scalar reference for the choice among multiple solutions of a 9x9 puzzle. It holds the
//! propagation and the branching rule of both SIMD layouts to their definitions.

use std::collections::BTreeSet;

use itertools::Itertools;
use ninefold::{Cell, Digit, DigitSet, Grid, House, Pencil, Shape, Solver};
use proptest::prelude::*;

use super::{common, create_batch_strategy, create_solvers};

const SHAPE: Shape = Shape::CLASSIC;

fn remove_from_common_peers(node: &mut Pencil, cells: &[Cell], digit: Digit) {
    let sees_all = |peer: &Cell| cells.iter().all(|&cell| SHAPE.are_peers(cell, *peer));
    for peer in SHAPE.peers(cells[0]).into_iter().filter(sees_all) {
        node.remove(peer, digit);
    }
}

/// Applies naked singles, hidden singles, locked candidates and the naked subsets of segments to
/// their fixed point. Returns whether the node is consistent.
fn propagate(node: &mut Pencil) -> bool {
    loop {
        let previous = node.clone();
        for cell in SHAPE.iter_cells().filter(|&cell| previous.get(cell).len() == 1) {
            for digit in previous.get(cell) {
                remove_from_common_peers(node, &[cell], digit);
            }
        }
        for house in SHAPE.iter_houses() {
            for digit in SHAPE.get_digits() {
                let has_digit = |cell: &Cell| node.get(*cell).contains(digit);
                let cells: Vec<Cell> = SHAPE.iter_house_cells(house).filter(has_digit).collect();
                match cells[..] {
                    [] => return false,
                    [cell] => node.set(cell, [digit].into_iter().collect()).unwrap(),
                    _ => {}
                }
                remove_from_common_peers(node, &cells, digit);
            }
        }
        for (cell, line) in SHAPE.iter_cells().cartesian_product(0..2) {
            let houses = SHAPE.get_houses(cell);
            let is_in_box = |other: &Cell| SHAPE.get_houses(*other)[2] == houses[2];
            let segment: Vec<Cell> =
                SHAPE.iter_house_cells(houses[line]).filter(is_in_box).collect();
            let digits: DigitSet = segment.iter().flat_map(|&cell| node.get(cell)).collect();
            if digits.len() == 3 {
                digits.iter().for_each(|digit| remove_from_common_peers(node, &segment, digit));
            }
        }
        if *node == previous {
            return SHAPE.iter_cells().all(|cell| !node.get(cell).is_empty());
        }
    }
}

fn score_digit(node: &Pencil, cell: Cell, digit: Digit) -> usize {
    let [row, column, own_box] = SHAPE.get_houses(cell);
    // The cells of `house` outside `excluded` that have `digit` and at most `max_count` candidates.
    let iter_cells = |house: House, excluded: House, max_count: usize| {
        SHAPE.iter_house_cells(house).filter(move |&other| {
            let digits = node.get(other);
            !SHAPE.get_houses(other).contains(&excluded)
                && digits.contains(digit)
                && digits.len() <= max_count
        })
    };
    let occurs = |house, excluded, max_count| iter_cells(house, excluded, max_count).count() > 0;
    let is_critical = |line: House| {
        let boxes: BTreeSet<House> =
            iter_cells(line, own_box, 3).map(|other| SHAPE.get_houses(other)[2]).collect();
        occurs(line, own_box, 2) || occurs(own_box, line, 2) || boxes.len() >= 2
    };
    let is_in_both_lines = occurs(row, own_box, 9) && occurs(column, own_box, 3)
        || occurs(row, own_box, 3) && occurs(column, own_box, 9);
    usize::from(is_critical(row))
        + usize::from(is_critical(column))
        + 2 * usize::from(is_in_both_lines)
}

fn find_first_solution(mut node: Pencil) -> Option<Grid> {
    if !propagate(&mut node) {
        return None;
    }
    let unsolved_cells = SHAPE.iter_cells().filter(|&cell| node.get(cell).len() > 1);
    let bivalue_cells = unsolved_cells.clone().filter(|&cell| node.get(cell).len() == 2);
    let Some(cell) = bivalue_cells
        .max_by_key(|&cell| {
            node.get(cell).iter().map(|digit| score_digit(&node, cell, digit)).sum::<usize>()
        })
        .or_else(|| unsolved_cells.min_by_key(|&cell| node.get(cell).len()))
    else {
        return Some(node.to_grid());
    };
    node.get(cell).into_iter().find_map(|digit| {
        let mut child = node.clone();
        child.set(cell, [digit].into_iter().collect()).unwrap();
        find_first_solution(child)
    })
}

proptest! {
    #![proptest_config(common::create_seeded_config(8))]

    #[test]
    fn chosen_solution_is_first_in_canonical_order(puzzles in create_batch_strategy(&[(3, 3)], 0.15)) {
        let expected: Vec<_> = puzzles.iter().map(|puzzle| find_first_solution(puzzle.into())).collect();
        for (outcome, expected) in Solver::new().solve_all(&puzzles).iter().zip(&expected) {
            assert_eq!(outcome.get_solution(), expected.as_ref());
        }
        for mut solver in create_solvers() {
            for (puzzle, expected) in puzzles.iter().zip(&expected) {
                assert_eq!(solver.solve(puzzle).get_solution(), expected.as_ref());
            }
        }
    }
}
