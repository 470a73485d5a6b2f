//! The neighbourhood of the local search. Each neighbour differs from its parent in a few givens,
//! has one solution, and may have redundant givens.

use std::ops::ControlFlow;

use itertools::izip;

use super::GeneratedPuzzle;
use super::given_remover::GivenRemover;
use super::removal_state::RemovalState;
use super::rng::SeededRng;
use super::symmetry::Orbit;
use crate::grid::{Grid, SetBitIndices};
use crate::search::Count;
use crate::stop::Stopped;

/// The approximate maximum number of cells that [`add_random_givens`] fills.
const MAX_ADDED_CELLS: usize = 12;

/// With this many solutions, one more given seldom makes a puzzle unique.
const SOLUTION_LIMIT: u64 = 256;

/// [`move_orbit`] returns once it has this many neighbours, which leaves room for other orbits.
const MOVES_PER_ORBIT: usize = 4;

/// Returns `parent` with a few more givens of the same solution. They come last in the removal
/// order.
pub fn add_random_givens(
    parent: &GeneratedPuzzle,
    orbits: &[Orbit],
    rng: &mut SeededRng,
) -> RemovalState {
    let (mut generated, mut order) = (parent.clone(), parent.sample_orbit_order(true, orbits, rng));
    let max_added_orbits = MAX_ADDED_CELLS * orbits.len() / parent.puzzle.get_shape().cell_count();
    let added_count = 1 + rng.sample_index(max_added_orbits + 1);
    for orbit_index in parent.sample_orbit_order(false, orbits, rng).into_iter().take(added_count) {
        generated.toggle_orbit(&orbits[usize::from(orbit_index)]);
        order.push(orbit_index);
    }
    RemovalState::new(generated, order)
}

/// Returns puzzles in which the orbit at `orbit_index` is replaced by another orbit or other
/// digits. Their solutions may differ from that of `parent`.
///
/// Removing the orbit leaves several solutions. A given that occurs in exactly one restores
/// uniqueness.
pub fn move_orbit(
    parent: &GeneratedPuzzle,
    orbit_index: u16,
    remover: &mut GivenRemover,
    rng: &mut SeededRng,
) -> Result<Vec<RemovalState>, Stopped> {
    let GivenRemover { shape, orbits, solver, .. } = remover;
    let (mut base, mut solutions) = (parent.clone(), Vec::new());
    base.toggle_orbit(&orbits[usize::from(orbit_index)]);
    let count = solver.list_solutions(&base.puzzle, SOLUTION_LIMIT, |solution| {
        solutions.push(solution);
        ControlFlow::Continue(())
    });
    match count {
        Count::Timeout(_, reason) => return Err(Stopped(reason)),
        Count::AtLeast(_) => return Ok(Vec::new()),
        Count::Exactly(_) => {}
    }

    let (unique_digits, mut moves) = (find_unique_digits(&solutions), Vec::new());
    for orbit_index in base.sample_orbit_order(false, orbits, rng) {
        let orbit = &orbits[usize::from(orbit_index)];
        let cell_index = shape.get_cell_index(orbit[rng.sample_index(orbit.len())]);
        for digit in SetBitIndices(unique_digits[cell_index].into()) {
            let has_digit =
                |solution: &&Grid| usize::from(solution.as_values()[cell_index]) == digit + 1;
            let solution = solutions
                .iter()
                .find(has_digit)
                .expect("each of `unique_digits` occurs in one solution")
                .clone();
            let mut generated = GeneratedPuzzle { puzzle: base.puzzle.clone(), solution };
            generated.toggle_orbit(orbit);
            let order = generated.sample_orbit_order(true, orbits, rng);
            moves.push(RemovalState::new(generated, order));
        }
        if moves.len() >= MOVES_PER_ORBIT {
            break;
        }
    }
    Ok(moves)
}

/// For each cell, the bitmask of the digits that it holds in exactly one of `solutions`.
fn find_unique_digits(solutions: &[Grid]) -> Vec<u16> {
    let mut seen_once = vec![0u16; solutions[0].as_values().len()];
    let mut seen_twice = seen_once.clone();
    for solution in solutions {
        for (&value, seen_once, seen_twice) in
            izip!(solution.as_values(), &mut seen_once, &mut seen_twice)
        {
            *seen_twice |= *seen_once & 1 << (value - 1);
            *seen_once |= 1 << (value - 1);
        }
    }
    seen_once
        .iter()
        .zip(seen_twice)
        .map(|(seen_once, seen_twice)| seen_once & !seen_twice)
        .collect()
}
