//! The library call and the command of each feature. `bench/interfaces.py` and `page_jobs.rs` run
//! the same operations under the same names.

use std::hint::black_box;
use std::ops::Range;

use ninefold::check::Checker;
use ninefold::draw::{Booklet, Exercise, Paper, Picture};
use ninefold::format::{self, Format, Options, Style};
use ninefold::generate::{Generator, Minimizer, Request, canonical};
use ninefold::logic::{Detail, Level, Logic, Query, Rater};
use ninefold::{Position, Solver};

use crate::inputs::{InputKind, Inputs};

/// Runs a feature on a range of the inputs. It reuses its engine across calls, as a client would.
pub type FeatureCall = Box<dyn FnMut(&Inputs, Range<usize>)>;

pub struct Feature {
    pub name: &'static str,
    pub kind: InputKind,
    pub sizes: &'static [usize],
    /// Overrides the level of the puzzle set's request.
    pub level: Option<Level>,
    pub command: &'static str,
    pub create_library_call: fn() -> FeatureCall,
}

const fn define_feature(
    name: &'static str,
    command: &'static str,
    create_library_call: fn() -> FeatureCall,
) -> Feature {
    Feature {
        name,
        kind: InputKind::Proper,
        sizes: &[6, 9, 16, 25],
        level: None,
        command,
        create_library_call,
    }
}

const fn define_generation_feature(name: &'static str, level: Level) -> Feature {
    Feature {
        level: Some(level),
        sizes: &[9],
        ..define_feature(name, "generate", create_generate_call)
    }
}

pub const FEATURES: [Feature; 14] = [
    define_feature("solve", "solve", || {
        create_batch_call(Solver::new(), |solver, puzzles| match puzzles {
            [puzzle] => _ = black_box(solver.solve(puzzle)),
            _ => _ = black_box(solver.solve_all(puzzles)),
        })
    }),
    Feature {
        kind: InputKind::Underconstrained,
        ..define_feature("count", "count --limit 1000", create_count_call)
    },
    define_feature("check", "check", create_check_call),
    Feature {
        kind: InputKind::Mistyped,
        sizes: &[9, 16],
        ..define_feature("check a typo", "check", create_check_call)
    },
    define_feature("hint", "hint", || {
        create_per_puzzle_call(Logic::new(), |logic, puzzle| logic.hint(puzzle).to_string())
    }),
    define_feature("explain", "explain", create_explain_call),
    define_feature("rate", "rate", create_rate_call),
    define_feature("generate", "generate", create_generate_call),
    define_generation_feature("generate hard", Level::Hard),
    define_generation_feature("generate extreme", Level::Extreme),
    define_feature("convert", "convert --to json", create_convert_call),
    Feature {
        sizes: &[9],
        ..define_feature("canonical", "convert --canonical", create_canonical_call)
    },
    Feature {
        kind: InputKind::Redundant,
        sizes: &[6, 9, 16],
        ..define_feature("minimize", "convert --minimize", create_minimize_call)
    },
    define_feature("print", "print --to pdf --no-levels", create_print_call),
];

fn create_batch_call<E: 'static, T: 'static>(
    mut engine: E,
    operation: fn(&mut E, &[Position]) -> T,
) -> FeatureCall {
    Box::new(move |inputs, range| _ = black_box(operation(&mut engine, &inputs.positions[range])))
}

fn create_per_puzzle_call<E: 'static, T: 'static>(
    mut engine: E,
    operation: fn(&mut E, &Position) -> T,
) -> FeatureCall {
    Box::new(move |inputs, range| {
        inputs.positions[range]
            .iter()
            .for_each(|puzzle| _ = black_box(operation(&mut engine, puzzle)));
    })
}

fn create_count_call() -> FeatureCall {
    create_batch_call(Solver::new(), |solver, puzzles| match puzzles {
        [puzzle] => _ = black_box(solver.count(puzzle, 1000)),
        _ => _ = black_box(solver.count_all(puzzles, 1000)),
    })
}

fn create_check_call() -> FeatureCall {
    create_batch_call(Checker::default(), |checker, puzzles| {
        if let [puzzle] = puzzles {
            black_box(checker.check(puzzle).to_string());
            return;
        }
        for chunk in puzzles.chunks(1024) {
            let reports = checker.check_all(&Vec::from_iter(chunk));
            reports.iter().for_each(|report| _ = black_box(report.to_string()));
        }
    })
}

fn create_explain_call() -> FeatureCall {
    create_per_puzzle_call(Logic::new(), |logic, puzzle| {
        logic.path(puzzle).steps.iter().map(|step| step.to_text()).collect::<Vec<_>>()
    })
}

fn create_rate_call() -> FeatureCall {
    const FULL_QUERY: Query = Query { detail: Detail::Full, rating: None, level: None };
    create_per_puzzle_call(Rater::new(), |rater, puzzle| rater.report(puzzle, FULL_QUERY))
}

/// Each call uses a different seed.
fn create_generate_call() -> FeatureCall {
    Box::new(|inputs, range| {
        let request = Request::clone(&inputs.request);
        let mut generator =
            Generator::new(request, range.start as u64).expect("the request is valid");
        generator.puzzles(0..range.len() as u64).for_each(|generated| _ = black_box(generated));
    })
}

fn create_convert_call() -> FeatureCall {
    Box::new(|inputs, range| {
        for chunk in inputs.lines[range].chunks(1024) {
            let (records, mut output) =
                (format::read_all(&chunk.join("\n"), Options::default()), Vec::new());
            for position in records.iter().flat_map(|record| &record.position) {
                Style::from(Format::Json)
                    .write(&mut output, position)
                    .expect("JSON can represent every position");
            }
            black_box(output);
        }
    })
}

fn create_canonical_call() -> FeatureCall {
    create_per_puzzle_call((), |(), puzzle| canonical(puzzle.digits()))
}

fn create_minimize_call() -> FeatureCall {
    create_batch_call(Minimizer::new(), |minimizer, puzzles| {
        minimizer.minimize_all(puzzles.iter().map(Position::digits))
    })
}

fn create_print_call() -> FeatureCall {
    create_batch_call((), |(), puzzles| {
        let create_exercise = |puzzle| Exercise {
            puzzle: Picture::digits(puzzle),
            note: String::new(),
            solution: None,
        };
        let mut booklet = Booklet::new("Sudoku", Paper::A4, None)?;
        booklet.extend(puzzles.iter().map(create_exercise));
        booklet.to_pdf()
    })
}
