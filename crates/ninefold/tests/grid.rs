//! Shapes, sets, grids and pencil marks.

mod common;

use std::collections::BTreeSet;

use ninefold::grid::{GridError, ShapeError};
use ninefold::{Cell, CellSet, Digit, DigitSet, Grid, HouseKind, Pencil, Position, Shape};
use proptest::prelude::*;

fn create_shape_strategy() -> impl Strategy<Value = Shape> {
    let shapes =
        (2..=32).flat_map(|rows| (2..=32).flat_map(move |columns| Shape::new(rows, columns)));
    prop::sample::select(shapes.collect::<Vec<_>>())
}

fn create_cell_set_strategy() -> impl Strategy<Value = BTreeSet<Cell>> {
    prop::collection::btree_set(
        (0..64usize, 60..64usize).prop_map(|(row, column)| Cell::new(row, column).unwrap()),
        0..99,
    )
}

proptest! {
    #![proptest_config(common::create_seeded_config(200))]

    #[test]
    fn houses_of_each_kind_partition_the_grid(shape in create_shape_strategy()) {
        for kind in HouseKind::ALL {
            let mut covered = CellSet::EMPTY;
            for house in shape.iter_houses_of_kind(kind) {
                prop_assert!(shape.iter_house_cells(house).all(|cell| shape.get_house(kind, cell) == house));
                covered |= shape.iter_house_cells(house).collect();
            }
            prop_assert_eq!(covered, shape.iter_cells().collect());
        }
    }

    #[test]
    fn peers_match_are_peers(shape in create_shape_strategy(), index in 0..4096usize) {
        let cell = shape.get_cell(index);
        prop_assert_eq!(shape.peers(cell), shape.iter_cells().filter(|&other| shape.are_peers(cell, other)).collect());
        prop_assert_eq!(shape.peers(cell).len(), 3 * shape.get_size() - shape.get_box_height() - shape.get_box_width() - 1);
    }

    #[test]
    fn conflicts_and_candidates_match_peer_definition(shape in prop_oneof![Just(Shape::CLASSIC), create_shape_strategy()], digits in prop::collection::vec((0..4096usize, 0..3usize), 0..12)) {
        let mut grid = Grid::empty(shape);
        for (index, digit_offset) in digits {
            grid.set(shape.get_cell(index), Digit::new((shape.get_size() - digit_offset) as u8)).unwrap();
        }
        let get_peer_digits = |cell| grid.iter_filled().filter(|&(peer, _)| shape.are_peers(cell, peer)).map(|(_, digit)| digit).collect::<DigitSet>();
        prop_assert_eq!(grid.is_conflict_free(), grid.iter_filled().all(|(cell, digit)| !get_peer_digits(cell).contains(digit)));
        let allowed = shape.iter_cells().map(|cell| grid.get(cell).map_or(shape.get_digits() - get_peer_digits(cell), DigitSet::from_member));
        prop_assert_eq!(Pencil::allowed_by(&grid).as_candidates().to_vec(), allowed.collect::<Vec<_>>());
    }

    #[test]
    fn set_operators_match_btree_set(left in create_cell_set_strategy(), right in create_cell_set_strategy()) {
        let (left_set, right_set): (CellSet, CellSet) = (left.iter().copied().collect(), right.iter().copied().collect());
        for (actual, expected) in [(left_set | right_set, &left | &right), (left_set & right_set, &left & &right), (left_set - right_set, &left - &right), (left_set ^ right_set, &left ^ &right)] {
            prop_assert_eq!(actual.len(), expected.len());
            prop_assert!(actual.iter().eq(expected));
        }
    }
}

#[test]
fn of_size_returns_default_shape_or_error() {
    let format_shape = |size| Shape::of_size(size).map(|shape| shape.to_string());
    assert_eq!(
        [4, 6, 12, 64].map(|size| format_shape(size).unwrap()),
        ["2x2", "2x3", "3x4", "8x8"]
    );
    assert_eq!(
        [7, 65].map(format_shape),
        [Err(ShapeError::InvalidSize(7)), Err(ShapeError::TooLarge(65))]
    );
    assert_eq!("1x9".parse::<Shape>(), Err(ShapeError::BoxTooSmall));
}

#[test]
fn out_of_range_input_returns_error() {
    let mut grid = Grid::empty(Shape::CLASSIC);
    let (corner, outside) = (Cell::new(0, 0).unwrap(), Cell::new(0, 9).unwrap());
    assert_eq!(grid.set(outside, None), Err(GridError::CellOutOfRange { cell: outside, size: 9 }));
    assert_eq!(
        grid.set(corner, Digit::new(10)),
        Err(GridError::ValueOutOfRange { cell: corner, value: 10, size: 9 })
    );
    assert_eq!(
        Grid::from_values(Shape::CLASSIC, &[0; 80]),
        Err(GridError::CellCount { found: 80, expected: 81 })
    );
    assert!(Grid::from_values(Shape::CLASSIC, &[10; 81]).is_err());
    assert!(
        Pencil::with_all_candidates(Shape::CLASSIC)
            .set(corner, DigitSet::from_bits(1 << 9))
            .is_err()
    );
}

#[test]
fn display_draws_box_borders() {
    let grid = common::parse_grid("1.4..2..2......1");
    assert_eq!(
        grid.to_string().lines().take(4).collect::<Vec<_>>(),
        ["+-----+-----+", "| 1 . | 4 . |", "| . 2 | . . |", "+-----+-----+"]
    );
    assert_eq!(Pencil::allowed_by(&grid).to_string().lines().nth(2), Some("| 34 2   | 13 3  |"));
}

#[test]
fn position_separates_givens_from_placed_digits() {
    let (givens, placed) =
        (common::parse_grid("1.4..2..2......1"), common::parse_grid(".3.............."));
    let position = Position::new(givens.clone(), Some(placed), None).unwrap();
    assert_eq!(
        (position.givens(), position.digits()),
        (&givens, &common::parse_grid("134..2..2......1"))
    );
    assert_eq!(Position::new(givens.clone(), Some(givens.clone()), None), Ok(givens.into()));
}
