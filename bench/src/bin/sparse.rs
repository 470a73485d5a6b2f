//! The worst-case time over random sparse 9x9 grids, most with many solutions or none, relative to
//! the mean time of a hard set.

use anyhow::Result;
use clap::Parser;
use ninefold::format::{Symbols, to_line};
use ninefold::{Digit, Grid, Pencil, Shape, Solver};
use ninefold_bench::{
    format_significant, get_corpus_path, measure_elapsed, print_table_header, print_table_row,
    read_puzzles,
};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

#[derive(Parser)]
struct Args {
    /// The number of grids
    #[arg(short = 'n', value_name = "N", default_value_t = 1_000_000)]
    grid_count: usize,

    #[arg(long, default_value_t = 1)]
    seed: u64,
}

fn main() -> Result<()> {
    let args = Args::parse();
    let (mut solver, mut rng) = (Solver::new(), Xoshiro256PlusPlus::seed_from_u64(args.seed));
    let hard_puzzles = read_puzzles(&get_corpus_path("puzzles/hardest11.txt")?, 10_000)?;
    let hard_mean = measure_elapsed(|| solver.solve_all(&hard_puzzles)).1.as_secs_f64()
        / hard_puzzles.len() as f64;

    let (mut total_time, mut slowest) = (0.0, (0.0, Grid::empty(Shape::CLASSIC)));
    for _ in 0..args.grid_count {
        let grid = generate_sparse_grid(&mut rng);
        let mut time = measure_elapsed(|| solver.solve(&grid)).1.as_secs_f64();
        // Measure a new maximum again, in case the process was preempted.
        for _ in 0..3 {
            if time > slowest.0 {
                time = time.min(measure_elapsed(|| solver.solve(&grid)).1.as_secs_f64());
            }
        }
        total_time += time;
        if time > slowest.0 {
            slowest = (time, grid);
        }
    }
    print_table_header(&["Slowest grid", "Its µs", "Mean µs", "hardest11's mean µs", "Ratio"]);
    let times = [slowest.0, total_time / args.grid_count as f64, hard_mean]
        .map(|time| format_significant(time * 1e6));
    let ratio = format!("{:.0}x", slowest.0 / hard_mean);
    print_table_row(&[&[to_line(&slowest.1, Symbols::default())], &times[..], &[ratio]].concat());
    Ok(())
}

/// Generates a grid of up to 26 random digits with no conflict.
fn generate_sparse_grid(rng: &mut Xoshiro256PlusPlus) -> Grid {
    let mut grid = Grid::empty(Shape::CLASSIC);
    for _ in 0..rng.random_range(0..=26) {
        let cell = Shape::CLASSIC.get_cell(rng.random_range(0..81));
        let allowed: Vec<Digit> = Pencil::allowed_by(&grid).get(cell).iter().collect();
        if !allowed.is_empty() {
            grid.set(cell, Some(allowed[rng.random_range(0..allowed.len())]))
                .expect("an allowed digit is in range");
        }
    }
    grid
}
