//! Shared helpers for the integration tests.
#![allow(dead_code, reason = "each test binary uses a subset")]

mod corpus;

use std::ops::ControlFlow;

#[allow(unused_imports, reason = "each test binary uses a subset")]
pub use corpus::{get_corpus_path, read_corpus};
use ninefold::search::Puzzle;
use ninefold::{Grid, Shape, Solver};
use proptest::test_runner::{Config, RngSeed};

/// Reads the corpus file `name`, in which each puzzle line starts with 81 cells.
pub fn read_corpus_grids(name: &str) -> Vec<Grid> {
    let is_puzzle = |line: &&str| line.bytes().all(|byte| byte == b'.' || byte.is_ascii_digit());
    read_corpus(name)
        .lines()
        .filter_map(|line| line.get(..81))
        .filter(is_puzzle)
        .map(parse_grid)
        .collect()
}

/// Parses `line` independently of the reader: one character per cell, or numbers separated by
/// spaces.
pub fn parse_grid(line: &str) -> Grid {
    let values: Vec<u8> = if line.contains(' ') {
        line.split_whitespace().map(|number| number.parse().unwrap_or(0)).collect()
    } else {
        line.chars().map(|symbol| symbol.to_digit(36).unwrap_or(0) as u8).collect()
    };
    Grid::from_values(Shape::of_size(values.len().isqrt()).unwrap(), &values).unwrap()
}

/// Collects up to `limit` solutions of `puzzle`, in the order of `solver`.
pub fn list_solutions(solver: &mut Solver, puzzle: &impl Puzzle, limit: u64) -> Vec<Grid> {
    let mut solutions = Vec::new();
    let count = solver.list_solutions(puzzle, limit, |solution| {
        solutions.push(solution);
        ControlFlow::Continue(())
    });
    assert_eq!(count.get_solution_count(), solutions.len() as u64);
    solutions
}

/// Returns a proptest configuration that runs `case_count` cases from a fixed seed.
pub fn create_seeded_config(case_count: u32) -> Config {
    Config {
        cases: case_count,
        rng_seed: RngSeed::Fixed(9),
        failure_persistence: None,
        ..Config::default()
    }
}
