//! Shuffled, canonical and minimized forms.

mod common;

use common::create_seeded_config;
use itertools::{Itertools, iproduct};
use ninefold::generate::{
    CanonicalError, GeneratedPuzzle, Generator, MinimizeError, Minimizer, Request, canonical,
    shuffle,
};
use ninefold::{Grid, Pencil, Position, Shape, Solver};
use proptest::prelude::*;

fn generate_puzzle(shape: &str, number: u64) -> GeneratedPuzzle {
    let request = Request { shape: shape.parse().unwrap(), ..Request::default() };
    Generator::new(request, 3).unwrap().puzzle(number).unwrap()
}

/// Solution `number`, restricted to the cells whose entry of `samples` is below `threshold`.
fn sample_partial_grid(number: u64, threshold: u8, samples: &[u8]) -> Grid {
    let solution = generate_puzzle("3x3", number).solution;
    let values = solution
        .as_values()
        .iter()
        .zip(samples)
        .map(|(&value, &sample)| if sample < threshold { value } else { 0 });
    Grid::from_values(Shape::CLASSIC, &values.collect_vec()).unwrap()
}

/// Minimizes over all 3,359,232 permutations of the cells.
fn compute_minlex_by_brute_force(grid: &Grid) -> Vec<u8> {
    let permute_three = || (0..3).permutations(3);
    let orders = iproduct!(permute_three(), permute_three(), permute_three(), permute_three()).map(
        |(chute_order, first, second, third)| {
            let line_orders = [first, second, third];
            std::array::from_fn(|line| chute_order[line / 3] * 3 + line_orders[line / 3][line % 3])
        },
    );
    let (orders, values, mut minimum): (Vec<[usize; 9]>, _, _) =
        (orders.collect(), grid.as_values(), [9; 81]);
    for (row_stride, column_stride) in [(9, 1), (1, 9)] {
        for rows in &orders {
            for columns in &orders {
                let (mut labels, mut last_label, mut is_less) = ([0; 10], 0, false);
                for (cell, minimum) in minimum.iter_mut().enumerate() {
                    let value = usize::from(
                        values[rows[cell / 9] * row_stride + columns[cell % 9] * column_stride],
                    );
                    if value != 0 && labels[value] == 0 {
                        last_label += 1;
                        labels[value] = last_label;
                    }
                    if !is_less && labels[value] > *minimum {
                        break;
                    }
                    is_less |= labels[value] < *minimum;
                    *minimum = labels[value];
                }
            }
        }
    }
    minimum.to_vec()
}

proptest! {
    #![proptest_config(create_seeded_config(10))]

    #[test]
    fn canonical_form_matches_brute_force(
        number in 0..1000u64,
        threshold in prop_oneof![2..12u8, 12..45u8, 45..81u8, Just(81)],
        samples in prop::collection::vec(0..81u8, 81),
    ) {
        let grid = sample_partial_grid(number, threshold, &samples);
        prop_assert_eq!(canonical(&grid).unwrap().as_values().to_vec(), compute_minlex_by_brute_force(&grid));
    }
}

proptest! {
    #![proptest_config(create_seeded_config(300))]

    #[test]
    fn canonical_form_is_invariant_under_shuffle(
        number in 0..1000u64,
        threshold in 0..95u8,
        samples in prop::collection::vec(0..81u8, 81),
    ) {
        let grid = sample_partial_grid(number, threshold, &samples);
        let other = shuffle(&grid.clone().into(), number, 0);
        prop_assert_eq!(canonical(other.givens()).unwrap(), canonical(&grid).unwrap());
    }
}

#[test]
fn canonical_form_requires_conflict_free_9x9() {
    assert_eq!(canonical(&generate_puzzle("2x3", 0).puzzle), Err(CanonicalError::NotClassic));
    let ones = Grid::from_values(Shape::CLASSIC, &[1; 81]).unwrap();
    assert_eq!(canonical(&ones), Err(CanonicalError::Conflict));
    assert_eq!(canonical(&Grid::empty(Shape::CLASSIC)), Ok(Grid::empty(Shape::CLASSIC)));
}

#[test]
fn shuffle_transforms_solutions_and_candidates_consistently() {
    for (shape, number) in iproduct!(["2x2", "2x3", "4x2", "3x3"], 0..8) {
        let GeneratedPuzzle { puzzle, solution } = generate_puzzle(shape, number);
        let marked =
            Position::new(puzzle.clone(), None, Some(Pencil::allowed_by(&puzzle))).unwrap();
        let (other, answer) = (shuffle(&marked, 1, number), shuffle(&solution.into(), 1, number));
        assert_eq!(other.get_candidates(), Some(&Pencil::allowed_by(other.givens())));
        assert_eq!(
            Solver::new().solve(other.givens()).into_unique().as_ref(),
            Some(answer.givens())
        );
    }
}

#[test]
fn shuffles_cover_equivalence_class() {
    let grid = Position::from(common::parse_grid("1234341221434321"));
    assert_eq!((0..2000).map(|number| shuffle(&grid, 0, number)).unique().count(), 96);
}

#[test]
fn minimize_leaves_only_necessary_givens() {
    let GeneratedPuzzle { puzzle, solution } = generate_puzzle("3x3", 0);
    let (small, empty) = (generate_puzzle("2x3", 0).solution, Grid::empty(Shape::CLASSIC));
    let ones = Grid::from_values(Shape::CLASSIC, &[1; 81]).unwrap();
    let results = Minimizer::new().minimize_all([&puzzle, &empty, &solution, &ones, &small]);
    assert_eq!(results[0], Ok(puzzle));
    assert_eq!(results[1], Err(MinimizeError::MultipleSolutions));
    assert_eq!(results[3], Err(MinimizeError::NoSolution));
    for (result, full) in [(&results[2], solution), (&results[4], small)] {
        let minimal = result.as_ref().unwrap();
        assert_eq!(Minimizer::new().minimize(&full).as_ref(), Ok(minimal));
        assert_eq!(Solver::new().solve(minimal).into_unique(), Some(full));
        for (cell, _) in minimal.iter_filled() {
            let mut reduced = minimal.clone();
            reduced.set(cell, None).unwrap();
            assert_eq!(Solver::new().count(&reduced, 2).get_solution_count(), 2);
        }
    }
}

#[test]
fn minimize_removes_implied_givens_from_large_puzzle() {
    let solution = generate_puzzle("3x6", 0).solution;
    let minimized = Minimizer::new().minimize(&solution).unwrap();
    assert!(minimized.filled_count() < 18 * 18 / 2);
    assert_eq!(Solver::new().solve(&minimized).into_unique(), Some(solution));
}
