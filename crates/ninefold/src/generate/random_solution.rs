//! Random solution grids of any shape, constructed without backtracking.
//!
//! In each band, each box first assigns its digits to columns so that no column repeats a digit.
//! Then each column's digits are assigned to rows so that no row repeats one. Both steps are
//! perfect matchings in regular bipartite graphs, which always exist (König's theorem).
//!
//! The construction reaches every grid, but not uniformly. So a Markov chain and a random
//! transformation follow. The chain is not irreducible on 6x6 grids, so those are sampled from a
//! complete list instead.

use std::ops::ControlFlow;
use std::sync::LazyLock;

use fearless_simd::dispatch;

use super::markov_chain::{DigitMask, run_markov_chain};
use super::rng::SeededRng;
use super::shuffle::Transformation;
use crate::grid::{Grid, Shape};
use crate::matching::Matching;
use crate::search::{InstructionSet, Solver};

/// One entry for each cell of a house, or for each digit.
type HouseArray<T> = [T; Shape::MAX_SIZE];

/// Samples a full grid from each of `rngs`.
pub fn sample_solutions(shape: Shape, rngs: &mut [SeededRng]) -> Vec<Grid> {
    match shape.get_size() {
        6 => rngs.iter_mut().map(|rng| sample_6x6_solution(shape, rng)).collect(),
        9 => {
            dispatch!(InstructionSet::default().detect_level(), _simd => sample_solutions_in_lanes::<u16, 32>(Shape::CLASSIC, rngs))
        }
        ..=16 => sample_solutions_in_lanes::<u16, 8>(shape, rngs),
        _ => sample_solutions_in_lanes::<u64, 1>(shape, rngs),
    }
}

/// Every 6x6 grid is a transformation of equally many of the 6,528 that start with `123456 456`.
fn sample_6x6_solution(shape: Shape, rng: &mut SeededRng) -> Grid {
    static GRIDS: LazyLock<Vec<Grid>> = LazyLock::new(|| {
        let (mut initial_values, mut grids) = ([0; 36], Vec::new());
        initial_values[..9].copy_from_slice(&[1, 2, 3, 4, 5, 6, 4, 5, 6]);
        let wide_shape = Shape::new(2, 3).expect("2x3 is a valid box shape");
        Solver::new().list_solutions(
            &Grid::from_values_unchecked(wide_shape, &initial_values),
            u64::MAX,
            |grid| {
                grids.push(grid);
                ControlFlow::Continue(())
            },
        );
        // A seed's puzzle must not depend on the order of the search.
        grids.sort_unstable();
        grids
    });
    let values = GRIDS[rng.sample_index(GRIDS.len())].as_values();
    let has_tall_boxes = shape.get_box_height() == 3;
    Transformation::sample_uniform(shape, rng)
        .transform_grid(|cell| values[if has_tall_boxes { cell % 6 * 6 + cell / 6 } else { cell }])
}

#[inline(always)]
fn sample_solutions_in_lanes<W: DigitMask, const LANES: usize>(
    shape: Shape,
    rngs: &mut [SeededRng],
) -> Vec<Grid> {
    let mut grids = Vec::with_capacity(rngs.len());
    let mut cells = vec![[W::from(0); LANES]; shape.cell_count()];
    let to_digit_mask = |digit: u8| W::from(1) << digit.into();
    for lane_rngs in rngs.chunks_mut(LANES) {
        if shape == Shape::CLASSIC {
            // Construction costs more than the Markov chain, and a 9x9 mixes well from a fixed
            // grid.
            let initial_values = construct_solution(shape, &mut SeededRng::new(0, 0, 0));
            cells
                .iter_mut()
                .zip(initial_values)
                .for_each(|(cell, digit)| *cell = [to_digit_mask(digit); LANES]);
        } else {
            for (lane, rng) in lane_rngs.iter_mut().enumerate() {
                cells
                    .iter_mut()
                    .zip(construct_solution(shape, rng))
                    .for_each(|(cell, digit)| cell[lane] = to_digit_mask(digit));
            }
        }
        run_markov_chain(shape, &mut cells, lane_rngs);
        for (lane, rng) in lane_rngs.iter_mut().enumerate() {
            let get_value = |cell: usize| cells[cell][lane].into().trailing_zeros() as u8 + 1;
            grids.push(Transformation::sample_uniform(shape, rng).transform_grid(get_value));
        }
    }
    grids
}

/// Constructs a random full grid, as 0-based digits in reading order.
fn construct_solution(shape: Shape, rng: &mut SeededRng) -> Vec<u8> {
    let mut cells = vec![0; shape.cell_count()];
    let (size, width) = (shape.get_size(), shape.get_box_width());
    let mut unused_by_column: HouseArray<u64> = [shape.get_digits().to_bits(); Shape::MAX_SIZE];
    let (mut assigned_by_column, mut slot_digits): (HouseArray<u64>, HouseArray<u64>) =
        ([0; _], [0; _]);
    for band in cells.chunks_exact_mut(size * shape.get_box_height()) {
        for first_column in (0..size).step_by(width) {
            (0..size)
                .for_each(|slot| slot_digits[slot] = unused_by_column[first_column + slot % width]);
            for (slot, &digit) in
                sample_matching(&slot_digits[..size], rng)[..size].iter().enumerate()
            {
                unused_by_column[first_column + slot % width] ^= 1 << digit;
                assigned_by_column[first_column + slot % width] ^= 1 << digit;
            }
        }
        for row in band.chunks_exact_mut(size) {
            row.copy_from_slice(&sample_matching(&assigned_by_column[..size], rng)[..size]);
            assigned_by_column
                .iter_mut()
                .zip(row)
                .for_each(|(digits, digit)| *digits ^= 1 << *digit);
        }
    }
    cells
}

/// Samples a perfect matching: a distinct digit for each slot, from its bitmask in `slot_digits`.
fn sample_matching(slot_digits: &[u64], rng: &mut SeededRng) -> HouseArray<u8> {
    let mut matching = Matching::new();
    for slot in 0..slot_digits.len() {
        let first_digit = rng.sample_index(slot_digits.len()) as u32;
        matching.match_row(slot_digits, slot, first_digit, &mut 0);
    }
    matching.column_by_row
}
