//! Equivalence fingerprints, compared with brute force and with shuffles.

use std::collections::HashMap;

use itertools::{Itertools, iproduct};
use ninefold::generate::{Fingerprint, Generator, Request, compute_fingerprint, shuffle};
use ninefold::{Cell, Digit, DigitSet, Grid, Pencil, Position, Shape};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as TestRng;

fn get_fingerprint(position: &Position) -> Fingerprint {
    compute_fingerprint(position).unwrap_or_else(|error| panic!("{error}: {position:?}"))
}

/// The grid whose cell at each row and column has the value `get_value(row, column)`.
fn build_grid(shape: Shape, mut get_value: impl FnMut(usize, usize) -> usize) -> Grid {
    let values = shape.iter_cells().map(|cell| get_value(cell.row(), cell.column()) as u8);
    Grid::from_values(shape, &values.collect_vec()).unwrap()
}

fn filter_cells(grid: &Grid, mut predicate: impl FnMut(usize, usize, usize) -> bool) -> Grid {
    build_grid(grid.get_shape(), |row, column| {
        let value = usize::from(grid.as_values()[row * grid.get_shape().get_size() + column]);
        if predicate(row, column, value) { value } else { 0 }
    })
}

fn generate_solution(shape: Shape, number: u64) -> Grid {
    let request = Request { shape, givens: Some(shape.cell_count() - 1), ..Request::default() };
    Generator::new(request, 1).unwrap().puzzle(number).unwrap().solution
}

/// Every permutation of the lines of one axis that keeps each chute together.
fn list_line_orders(chute_count: usize, chute_size: usize) -> Vec<Vec<usize>> {
    let size = chute_count * chute_size;
    let keeps_chutes = |order: &Vec<usize>| {
        order.chunks(chute_size).all(|lines| lines.iter().map(|line| line / chute_size).all_equal())
    };
    (0..size).permutations(size).filter(keeps_chutes).collect()
}

/// A complete invariant, by brute force over all permutations of the cells. Each digit is described
/// by three sets of cells (given, placed, eliminated), and sorting the digits cancels relabelling.
fn compute_reference_form(position: &Position) -> Vec<[u64; 3]> {
    let shape = position.get_shape();
    let (size, height, width) = (shape.get_size(), shape.get_box_height(), shape.get_box_width());
    let (allowed, marks) = (Pencil::allowed_by(position.digits()), position.to_pencil());
    let mut entries = Vec::new();
    for (cell, digit) in iproduct!(shape.iter_cells(), shape.get_digits().iter().collect_vec()) {
        let kinds = [
            position.givens().get(cell) == Some(digit),
            position.digits().get(cell) == Some(digit),
            (allowed.get(cell) - marks.get(cell)).contains(digit),
        ];
        entries.extend((0..3).filter(|&kind| kinds[kind]).map(|kind| (cell, digit, kind)));
    }
    let strides = if height == width { vec![(size, 1), (1, size)] } else { vec![(size, 1)] };
    let (rows, columns) = (list_line_orders(width, height), list_line_orders(height, width));
    let forms =
        iproduct!(strides, &rows, &columns).map(|((row_stride, column_stride), rows, columns)| {
            let mut form = vec![[0; 3]; size];
            for &(cell, digit, kind) in &entries {
                let index = rows[cell.row()] * row_stride + columns[cell.column()] * column_stride;
                form[digit.to_index()][kind] |= 1 << index;
            }
            form.sort_unstable();
            form
        });
    forms.min().unwrap()
}

/// Asserts that fingerprints and reference forms induce the same classes, and returns their number.
fn assert_matches_brute_force(positions: impl IntoIterator<Item = Position>) -> usize {
    let (mut form_by_fingerprint, mut fingerprint_by_form) = (HashMap::new(), HashMap::new());
    for position in positions {
        let (fingerprint, form) = (get_fingerprint(&position), compute_reference_form(&position));
        assert_eq!(
            *form_by_fingerprint.entry(fingerprint).or_insert(form.clone()),
            form,
            "{position:?}"
        );
        assert_eq!(
            *fingerprint_by_form.entry(form).or_insert(fingerprint),
            fingerprint,
            "{position:?}"
        );
    }
    form_by_fingerprint.len()
}

/// A position with few random givens, placed digits and eliminations, so that classes recur.
fn generate_sparse_position(shape: Shape, rng: &mut TestRng) -> Position {
    let (mut givens, mut digits) = (Grid::empty(shape), Grid::empty(shape));
    let mut marks = Pencil::with_all_candidates(shape);
    for _ in 0..rng.random_range(0..5) {
        let cell = shape.get_cell(rng.random_range(0..shape.cell_count()));
        let digit = Digit::new(rng.random_range(1..=3));
        let candidates = DigitSet::from_bits(rng.random()) & shape.get_digits();
        match rng.random_range(0..6) {
            0 => digits.set(cell, digit),
            1 => marks.set(cell, candidates),
            _ => givens.set(cell, digit),
        }
        .unwrap();
    }
    Position::new(givens, Some(digits), Some(marks)).unwrap()
}

#[test]
fn sparse_positions_match_brute_force() {
    let mut rng = TestRng::seed_from_u64(1);
    for (shape, count) in [("2x2", 3000), ("2x3", 300), ("3x2", 300)] {
        let positions =
            (0..count).map(|_| generate_sparse_position(shape.parse().unwrap(), &mut rng));
        let class_count = assert_matches_brute_force(positions);
        assert!((count / 10..count * 3 / 4).contains(&class_count), "{shape}: {class_count}");
    }
}

#[test]
fn dense_grids_match_brute_force() {
    let mut rng = TestRng::seed_from_u64(2);
    for (shape, count) in [("2x2", 1500), ("2x3", 150), ("3x2", 150)] {
        let grids = (0..count).map(|number| {
            let solution = generate_solution(shape.parse().unwrap(), number);
            match number % 3 {
                0 => filter_cells(&solution, |_, _, _| rng.random_bool(0.9)),
                1 => filter_cells(&solution, |_, _, value| value <= 2),
                _ => solution,
            }
        });
        assert!(assert_matches_brute_force(grids.map(Position::from)) > 20, "{shape}");
    }
}

/// The published counts of essentially different grids are 2 (4x4) and 49 (6x6).
#[test]
fn solution_grids_form_published_number_of_classes() {
    for (shape, prefix, expected) in
        [("2x2", vec![], 2), ("2x3", vec![1, 2, 3, 4, 5, 6, 4, 5, 6], 49)]
    {
        let shape: Shape = shape.parse().unwrap();
        let start = build_grid(shape, |row, column| {
            prefix.get(row * shape.get_size() + column).copied().unwrap_or(0)
        });
        let mut fingerprints = Vec::new();
        ninefold::Solver::new().list_solutions(&start, u64::MAX, |grid| {
            fingerprints.push(get_fingerprint(&grid.into()));
            std::ops::ControlFlow::Continue(())
        });
        assert_eq!(fingerprints.iter().unique().count(), expected);
    }
}

/// Pairwise inequivalent positions of `shape`: typical, sparse, highly symmetric and invalid ones.
fn list_inequivalent_positions(shape: Shape) -> Vec<Position> {
    let (size, height, width) = (shape.get_size(), shape.get_box_height(), shape.get_box_width());
    let (solution, mut rng) = (generate_solution(shape, 0), TestRng::seed_from_u64(3));
    let puzzle = filter_cells(&solution, |_, _, _| rng.random_bool(0.4));
    // The tables of the cyclic group and of a product of two, with boxes that are cosets.
    let cyclic =
        build_grid(shape, |row, column| (row % height * width + row / height + column) % size + 1);
    let product = build_grid(shape, |row, column| {
        (row + column / width) % height * width + (row / height + column) % width + 1
    });
    let grids = [
        Grid::empty(shape),
        build_grid(shape, |_, _| 1),
        build_grid(shape, |row, _| row + 1),
        build_grid(shape, |row, column| if row == column { row + 1 } else { 0 }),
        filter_cells(&solution, |_, _, value| value == 1),
        filter_cells(&solution, |_, _, value| value <= 2),
        filter_cells(&solution, |row, _, _| row == 0),
        filter_cells(&solution, |row, _, _| row < 2),
        filter_cells(&cyclic, |row, column, _| row + column > 0),
        filter_cells(&product, |row, _, _| row > 0),
        cyclic,
        product,
        puzzle.clone(),
        solution.clone(),
    ];
    let mut marks = Pencil::allowed_by(&puzzle);
    let blank: Cell = puzzle.iter_blanks().next().unwrap();
    marks.remove(blank, solution.get(blank).unwrap());
    let games = [
        Position::new(puzzle.clone(), None, Some(marks)).unwrap(),
        Position::new(puzzle, Some(solution.clone()), None).unwrap(),
        Pencil::from(&solution).into(),
    ];
    grids.into_iter().map(Position::from).chain(games).collect()
}

#[test]
fn fingerprint_is_invariant_under_shuffle_and_separates_classes() {
    let shapes = ["2x4", "3x3", "5x2", "3x4", "4x4", "2x11", "5x5", "32x2"];
    let mut fingerprints = Vec::new();
    for shape in shapes {
        for (index, position) in
            list_inequivalent_positions(shape.parse().unwrap()).iter().enumerate()
        {
            let expected = get_fingerprint(position);
            for number in 0..2 {
                assert_eq!(
                    get_fingerprint(&shuffle(position, 4, number)),
                    expected,
                    "{shape}, index {index}"
                );
            }
            fingerprints.push((shape, index, expected));
        }
    }
    let duplicates = fingerprints.iter().duplicates_by(|&&(_, _, fingerprint)| fingerprint);
    assert_eq!(duplicates.collect_vec(), Vec::<&(&str, usize, Fingerprint)>::new());
}

#[test]
fn candidates_without_eliminations_are_ignored() {
    for shape in ["2x3", "3x3"].map(|shape| shape.parse().unwrap()) {
        let puzzle = filter_cells(&generate_solution(shape, 0), |row, column, _| row < column);
        for marks in [Pencil::allowed_by(&puzzle), Pencil::with_all_candidates(shape)] {
            let marked = Position::new(puzzle.clone(), None, Some(marks)).unwrap();
            assert_eq!(get_fingerprint(&marked), get_fingerprint(&puzzle.clone().into()));
        }
    }
}

/// Parts of a group's table have many automorphisms, and vertices that refinement cannot separate.
#[test]
fn subgrids_of_group_table_are_invariant_under_shuffle() {
    let mut rng = TestRng::seed_from_u64(5);
    for (shape, number) in iproduct!(["2x4", "4x4", "2x8", "4x8"], 0..50) {
        let shape: Shape = shape.parse().unwrap();
        let (height, width) = (shape.get_box_height(), shape.get_box_width());
        let table =
            build_grid(shape, |row, column| ((row % height * width + row / height) ^ column) + 1);
        let [rows, columns, digits] = [(); 3].map(|()| {
            let density = [0.1, 0.5, 1.0, 1.0][rng.random_range(0..4)];
            (0..shape.get_size()).map(|_| rng.random_bool(density)).collect_vec()
        });
        let density = [0.02, 0.995, 1.0, 1.0][rng.random_range(0..4)];
        let position = Position::from(filter_cells(&table, |row, column, value| {
            rows[row] && columns[column] && digits[value - 1] && rng.random_bool(density)
        }));
        assert_eq!(get_fingerprint(&shuffle(&position, 6, number)), get_fingerprint(&position));
    }
}

/// Components that differ only in their length make the search exponential under a poor branching
/// rule.
#[test]
fn disjoint_cycles_in_largest_grid_stay_within_budget() {
    let shape: Shape = "2x32".parse().unwrap();
    let (mut successors, mut start) = ((0..64).collect_vec(), 0);
    for length in [2, 3, 4, 5, 2, 3, 4, 5, 4, 6, 2, 7, 3, 8, 2, 4] {
        successors[start..start + length].rotate_left(1);
        start += length;
    }
    let position = Position::from(build_grid(shape, |row, column| {
        [column + 1, successors[column] + 1, 0][row.min(2)]
    }));
    assert_eq!(get_fingerprint(&shuffle(&position, 7, 0)), get_fingerprint(&position));
}
