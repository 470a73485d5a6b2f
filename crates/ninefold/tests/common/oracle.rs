//! Random puzzles of any shape, and an independent SAT solver as the test oracle.

use batsat::{BasicSolver, Lit, SolverInterface, lbool};
use itertools::Itertools;
use ninefold::{Digit, DigitSet, Grid, Pencil, Shape};
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

pub type TestRng = Xoshiro256PlusPlus;

pub fn create_rng(seed: u64) -> TestRng {
    TestRng::seed_from_u64(seed)
}

/// Finds up to `limit` solutions with batsat, using the pairwise encoding.
pub fn find_solutions(puzzle: &Pencil, limit: usize) -> Vec<Grid> {
    let (shape, mut sat_solver) = (puzzle.get_shape(), BasicSolver::default());
    let allowed = Pencil::allowed_by(&puzzle.to_grid());
    let literals: Vec<Vec<(Digit, Lit)>> = (shape.iter_cells())
        .map(|cell| {
            let digits = (puzzle.get(cell) & allowed.get(cell)).iter();
            digits.map(|digit| (digit, Lit::new(sat_solver.new_var_default(), true))).collect()
        })
        .collect();
    let mut add_exactly_one = |mut constraint: Vec<Lit>| {
        for pair in constraint.iter().combinations(2) {
            sat_solver.add_clause_reuse(&mut vec![!*pair[0], !*pair[1]]);
        }
        sat_solver.add_clause_reuse(&mut constraint);
    };
    literals.iter().for_each(|cell| add_exactly_one(cell.iter().map(|entry| entry.1).collect()));
    for (house, digit) in shape.iter_houses().cartesian_product(shape.get_digits()) {
        let house_literals =
            shape.iter_house_cells(house).flat_map(|cell| &literals[shape.get_cell_index(cell)]);
        add_exactly_one(
            house_literals.filter(|entry| entry.0 == digit).map(|entry| entry.1).collect(),
        );
    }
    let mut solutions = Vec::new();
    while solutions.len() < limit && sat_solver.solve_limited(&[]) == lbool::TRUE {
        let model =
            literals.iter().flatten().filter(|entry| sat_solver.value_lit(entry.1) == lbool::TRUE);
        let (values, mut blocking_clause): (Vec<u8>, Vec<Lit>) =
            model.map(|&(digit, literal)| (digit.get(), !literal)).unzip();
        solutions.push(Grid::from_values(shape, &values).unwrap());
        sat_solver.add_clause_reuse(&mut blocking_clause);
    }
    solutions
}

/// Generates a full grid from cyclic shifts of one row, with the digits and each band's rows
/// shuffled.
pub fn generate_full_grid(shape: Shape, rng: &mut TestRng) -> Grid {
    let size = shape.get_size();
    let (mut digits, mut rows) = ((1..=size as u8).collect_vec(), (0..size).collect_vec());
    digits.shuffle(rng);
    rows.chunks_mut(shape.get_box_height()).for_each(|band| band.shuffle(rng));
    let values = shape.iter_cells().map(|cell| {
        let row = rows[cell.row()];
        digits[(row * shape.get_box_width() + row / shape.get_box_height() + cell.column()) % size]
    });
    Grid::from_values(shape, &values.collect_vec()).unwrap()
}

/// Generates a solvable puzzle in which each cell is a given with `fill_probability`.
pub fn generate_puzzle(shape: Shape, fill_probability: f64, rng: &mut TestRng) -> Grid {
    let mut grid = generate_full_grid(shape, rng);
    for cell in shape.iter_cells().filter(|_| !rng.random_bool(fill_probability)) {
        grid.set(cell, None).unwrap();
    }
    grid
}

/// Generates solvable pencil marks that contain each wrong candidate with `keep_probability`.
pub fn generate_pencil_marks(shape: Shape, keep_probability: f64, rng: &mut TestRng) -> Pencil {
    let grid = generate_full_grid(shape, rng);
    let candidates = grid.iter_filled().map(|(_, digit)| {
        shape
            .get_digits()
            .iter()
            .filter(|_| rng.random_bool(keep_probability))
            .collect::<DigitSet>()
            .with_member(digit)
    });
    Pencil::from_candidates(shape, candidates.collect()).unwrap()
}

/// Sets a random cell to a digit that no peer contains, which may make `grid` unsolvable.
pub fn insert_typo(grid: &mut Grid, rng: &mut TestRng) {
    let shape = grid.get_shape();
    let cell = shape.get_cell(rng.random_range(0..shape.cell_count()));
    grid.set(cell, None).unwrap();
    let mut digits = Pencil::allowed_by(grid).get(cell).iter().collect_vec();
    digits.shuffle(rng);
    grid.set(cell, digits.pop()).unwrap();
}
