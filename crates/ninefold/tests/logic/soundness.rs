//! Soundness: every step's placements and eliminations agree with the solution.

use ninefold::format::{Options, read_all};
use ninefold::generate::{Generator, Request};
use ninefold::logic::{Candidate, Logic, Status, Step, Technique};
use ninefold::{DigitSet, Grid, Pencil, Position, Shape, Solver};
use proptest::prelude::*;

use crate::common;

pub fn assert_sound(steps: &[Step], solution: &Grid, start: &Position) {
    let is_true = |candidate: &Candidate| solution.get(candidate.cell) == Some(candidate.digit);
    for step in steps {
        let is_sound = step.place.iter().all(is_true) && !step.remove.iter().any(is_true);
        assert!(is_sound, "{step:?}\nis wrong for {start:?}");
        assert_ne!(step.place.len() + step.remove.len(), 0, "{step:?}");
        assert!(
            step.technique.is_easy() || step.to_text() != step.technique.get_summary(),
            "{step:?}"
        );
    }
}

fn assert_path_is_sound(logic: &mut Logic, solver: &mut Solver, puzzle: &Position) -> Status {
    let path = logic.path(puzzle);
    if let Some(solution) = solver.solve(puzzle).get_solution() {
        assert_sound(&path.steps, solution, puzzle);
    }
    path.end.status
}

fn assert_corpus_paths_solve(name: &str) {
    let (mut logic, mut solver) = (Logic::new(), Solver::new());
    for grid in common::read_corpus_grids(name) {
        assert_eq!(assert_path_is_sound(&mut logic, &mut solver, &grid.into()), Status::Solved);
    }
}

#[test_with::env(NINEFOLD_CORPUS)]
#[test]
fn paths_solve_random_puzzles() {
    assert_corpus_paths_solve("puzzles/unbiased.txt");
}

#[test_with::env(NINEFOLD_CORPUS)]
#[test]
fn paths_solve_hard_puzzles() {
    assert_corpus_paths_solve("puzzles/top1465.txt");
}

#[test_with::env(NINEFOLD_CORPUS)]
#[test]
fn paths_are_sound_on_other_sizes_up_to_16x16() {
    let sizes_directory = common::get_corpus_path("puzzles/sizes");
    // Nested chains take seconds on a hard 16x16.
    let mut logic =
        Logic::new().with_techniques(Technique::NestedForcingChain.get_easier_techniques());
    let mut solver = Solver::new();
    let files = sizes_directory.read_dir().unwrap().map(|entry| entry.unwrap().path());
    for text in files.filter_map(|path| std::fs::read_to_string(path).ok()) {
        let puzzles =
            read_all(&text, Options::default()).into_iter().map(|record| record.position.unwrap());
        for puzzle in puzzles.filter(|puzzle| puzzle.get_shape().get_size() <= 16) {
            assert_path_is_sound(&mut logic, &mut solver, &puzzle);
        }
    }
}

pub fn generate_shapes() -> impl Strategy<Value = Shape> {
    let box_dimensions = vec![(2, 2), (2, 3), (3, 2), (2, 4), (4, 2), (3, 3), (3, 3), (3, 3)];
    prop::sample::select(box_dimensions)
        .prop_map(|(rows, columns)| Shape::new(rows, columns).unwrap())
}

proptest! {
    #![proptest_config(common::create_seeded_config(250))]

    /// Simulates a player's pencil marks: some are unpruned, some false candidates are erased at
    /// random, and some givens remain only as candidates, so there may be multiple solutions.
    #[test]
    fn every_instance_is_sound_on_any_pencil_marks(
        shape in generate_shapes(),
        seed: u64,
        noise in prop::collection::vec(any::<[u64; 4]>(), 81),
        (is_unpruned, erasure_mask_count, hidden_quarters) in (any::<bool>(), 1..4usize, 0..3u64),
    ) {
        let generated = Generator::new(Request { shape, ..Request::default() }, seed).unwrap().puzzle(0).unwrap();
        let (mut givens, mut pencil) = (generated.puzzle.clone(), Pencil::allowed_by(&generated.puzzle));
        for ((cell, solution_digit), noise) in generated.solution.iter_filled().zip(&noise) {
            let sparse_digits = DigitSet::from_bits(noise[0] & noise[1] & noise[2] & noise[3]) & shape.get_digits();
            let erased = DigitSet::from_bits(noise[..erasure_mask_count].iter().fold(u64::MAX, |mask, bits| mask & !bits));
            let is_hidden = noise[3] >> 62 < hidden_quarters;
            let extra = if is_unpruned || is_hidden { sparse_digits } else { DigitSet::EMPTY };
            pencil.set(cell, ((pencil.get(cell) - erased) | extra).with_member(solution_digit)).unwrap();
            if is_hidden {
                givens.set(cell, None).unwrap();
            }
        }
        let position = Position::new(givens, None, Some(pencil)).unwrap();
        let mut logic = Logic::new();
        let steps = logic.all_steps(&position, Technique::Nishio.get_easier_techniques()).unwrap();
        assert_sound(&steps, &generated.solution, &position);
        assert_sound(&logic.path(&position).steps, &generated.solution, &position);
    }
}
