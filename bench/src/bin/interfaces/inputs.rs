//! Benchmark inputs generated from a seed, so that the engine cannot be overfitted to them.

use anyhow::Result;
use ninefold::format::{Symbols, to_line};
use ninefold::generate::{GeneratedPuzzle, Generator, Request, shuffle};
use ninefold::logic::Level;
use ninefold::{Grid, Pencil, Position, Shape};

/// Each size, its level and its number of distinct puzzles. Further inputs are shuffles of those.
///
/// With no level, a 6x6 or 9x9 is minimal. A minimal 16x16 can take minutes to explain.
const SETS: [(usize, Option<Level>, u64); 4] = [
    (6, None, 20_000),
    (9, None, 20_000),
    (16, Some(Level::Medium), 50),
    (25, Some(Level::Easy), 10),
];

/// Proper puzzles of one size.
pub struct PuzzleSet {
    pub request: Request,
    seed: u64,
    generated: Vec<GeneratedPuzzle>,
}

/// The kind of puzzle that a feature receives.
#[derive(Clone, Copy)]
pub enum InputKind {
    Proper,
    /// Two givens are missing, so there are several solutions.
    Underconstrained,
    /// One given is wrong, but causes no direct conflict.
    Mistyped,
    /// Every fourth cell is given too.
    Redundant,
}

/// The same puzzles in memory and as text.
pub struct Inputs {
    pub request: Request,
    pub positions: Vec<Position>,
    pub lines: Vec<String>,
}

impl PuzzleSet {
    pub fn generate_all(seed: u64) -> Result<Vec<Self>> {
        let generate_set = |(size, level, count)| {
            let request = Request { shape: Shape::of_size(size)?, level, ..Request::default() };
            let mut generator = Generator::new(request.clone(), seed)?;
            Ok(Self {
                request,
                seed,
                generated: generator.puzzles(0..count).collect::<Result<_, _>>()?,
            })
        };
        SETS.into_iter().map(generate_set).collect()
    }

    pub fn create_inputs(&self, kind: InputKind, count: usize) -> Result<Inputs> {
        let grids = self
            .generated
            .iter()
            .take(count)
            .map(|generated| kind.derive_grid(generated).map(Position::from));
        let grids = grids.collect::<Result<Vec<_>>>()?;
        let indexed = grids.iter().cycle().take(count).zip(0..);
        let positions: Vec<_> =
            indexed.map(|(position, index)| shuffle(position, self.seed, index)).collect();
        let lines = positions
            .iter()
            .map(|position| to_line(position.digits(), Symbols::default()))
            .collect();
        Ok(Inputs { request: self.request.clone(), positions, lines })
    }
}

impl InputKind {
    fn derive_grid(self, GeneratedPuzzle { puzzle, solution }: &GeneratedPuzzle) -> Result<Grid> {
        let changes: Vec<_> = match self {
            Self::Proper => Vec::new(),
            Self::Underconstrained => {
                puzzle.iter_filled().take(2).map(|(cell, _)| (cell, None)).collect()
            }
            Self::Mistyped => {
                let allowed = Pencil::allowed_by(puzzle);
                let iter_placements =
                    |cell| allowed.get(cell).iter().map(move |digit| (cell, Some(digit)));
                let mut typos = puzzle.iter_blanks().flat_map(iter_placements);
                typos.find(|&(cell, digit)| digit != solution.get(cell)).into_iter().collect()
            }
            Self::Redundant => {
                solution.iter_filled().step_by(4).map(|(cell, digit)| (cell, Some(digit))).collect()
            }
        };
        let mut grid = puzzle.clone();
        changes.into_iter().try_for_each(|(cell, digit)| grid.set(cell, digit))?;
        Ok(grid)
    }
}
