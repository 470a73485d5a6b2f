//! `solve` and `count`.

use std::ops::ControlFlow;

use ninefold::failure::StuckResult;
use ninefold::method::{Ending, Method, Runner};
use ninefold::search::Count;
use ninefold::status::Status;
use ninefold::{Outcome, Pencil, Solver, check};
use pyo3::prelude::*;

use crate::engine_cache::with_cached_engine;
use crate::interrupt;
use crate::job::{Job, OutputKind};
use crate::marshal::{Puzzle, PuzzleInput, Representation};
use crate::options::{Options, Parsed, extract_integer};
use crate::result_writer::ResultWriter;
use crate::row_error::RowError;
use crate::row_result::{RowResult, RowValue};
use crate::worker_pool::CostClass;

/// Up to this `limit`, counting costs about as much as solving.
const MAX_CHEAP_LIMIT: u64 = 100;

#[pyfunction]
pub fn solve_puzzles<'py>(
    puzzles: &Bound<'py, PyAny>,
    options: Options,
    first: bool,
    method: Parsed<Method>,
) -> PyResult<Bound<'py, PyAny>> {
    let (py, Parsed(method)) = (puzzles.py(), method);
    let input = PuzzleInput::from_object(puzzles, options.read_options)?;
    if let (PuzzleInput::Single(Ok(puzzle)), Method::Fast) = (&input, method) {
        return solve_single_puzzle(py, puzzle, &options, first);
    }
    let handler = &|puzzles: &[Puzzle], writer: &mut ResultWriter<'_>| {
        let positions = puzzles.iter().map(|puzzle| &puzzle.position);
        // `Runner` supports this method too, but moves each solution once more.
        if method == Method::Fast {
            let outcomes = with_solver(options, |solver| {
                if first { solver.find_first_all(positions) } else { solver.solve_all(positions) }
            });
            let pairs = puzzles.iter().zip(&outcomes);
            return pairs
                .for_each(|(puzzle, outcome)| write_outcome(puzzle, outcome, &options, writer));
        }
        let create_runner = || Runner::new(method, options.create_stop());
        let endings = with_cached_engine((method, options.timeout), create_runner, |runner| {
            runner.run_all(positions, !first)
        });
        for (puzzle, ending) in puzzles.iter().zip(endings) {
            match ending {
                Ending::Decided(outcome) => write_outcome(puzzle, &outcome, &options, writer),
                Ending::Stuck(candidates) => {
                    writer.push(Err(create_stuck_error(puzzle, candidates)))
                }
            }
        }
    };
    let cost_class = if method == Method::Fast { CostClass::Cheap } else { CostClass::Expensive };
    Job { options, output_kind: OutputKind::Grids, cost_class, handler }.run_on_input(py, input)
}

/// Bypasses [`Job`], whose buffers cost half as much as an easy search.
fn solve_single_puzzle<'py>(
    py: Python<'py>,
    puzzle: &Puzzle,
    options: &Options,
    first: bool,
) -> PyResult<Bound<'py, PyAny>> {
    let position = &puzzle.position;
    let representation = puzzle.representation.with_format(options.output_format);
    let solve = || {
        let outcome = with_solver(*options, |solver| {
            if first { solver.find_first(position) } else { solver.solve(position) }
        });
        match outcome {
            Outcome::Unique(grid) | Outcome::Solved(grid) => Ok(grid),
            _ => Err(create_outcome_error(
                &Puzzle { representation, ..puzzle.clone() },
                &outcome,
                options,
            )),
        }
    };
    let result = match interrupt::run_without_gil(py, solve)? {
        Ok(grid) => representation.write_solution(py, grid)?,
        Err(error) => Err(error),
    };
    result.map_err(|error| error.into_exception(py))
}

#[inline]
fn write_outcome(
    puzzle: &Puzzle,
    outcome: &Outcome,
    options: &Options,
    writer: &mut ResultWriter<'_>,
) {
    match outcome {
        Outcome::Unique(grid) | Outcome::Solved(grid) => {
            writer.push_solution(outcome.into(), grid, puzzle)
        }
        _ => writer.push(Err(create_outcome_error(puzzle, outcome, options))),
    }
}

fn create_outcome_error(puzzle: &Puzzle, outcome: &Outcome, options: &Options) -> Box<RowError> {
    let status = Status::from(outcome);
    match (outcome, outcome.get_stop_reason()) {
        (Outcome::Multiple(grid), _) => RowError::new(status, status.get_placeholder())
            .with_partial_result(RowValue::Solution(grid.clone(), puzzle.representation)),
        (_, Some(stop_reason)) => RowError::new_timeout(stop_reason, options),
        (_, None) => create_no_solution_error(puzzle, options),
    }
}

fn create_stuck_error(puzzle: &Puzzle, candidates: Pencil) -> Box<RowError> {
    let stuck = StuckResult::new(&puzzle.position, candidates);
    let representation = Representation::Grid(puzzle.representation.get_symbols());
    RowError::new(Status::Stuck, stuck.to_string())
        .with_partial_result(RowValue::Puzzle(Box::new(stuck.position), representation))
}

#[cold]
pub fn create_no_solution_error(puzzle: &Puzzle, options: &Options) -> Box<RowError> {
    RowError::new(Status::None, check::no_solution(&puzzle.position, &options.create_stop()))
}

#[pyfunction]
pub fn count_solutions<'py>(
    puzzles: &Bound<'py, PyAny>,
    options: Options,
    limit: &Bound<'py, PyAny>,
) -> PyResult<Bound<'py, PyAny>> {
    let limit = extract_limit(limit)?;
    let to_result =
        |count: Count| wrap_count(count, RowValue::Count(count.get_solution_count()), &options);
    let handler = &|puzzles: &[Puzzle], writer: &mut ResultWriter<'_>| {
        with_solver(options, |solver| match puzzles {
            [puzzle] => writer.push(to_result(solver.count(&puzzle.position, limit))),
            _ => {
                let positions = puzzles.iter().map(|puzzle| &puzzle.position);
                writer.extend(solver.count_all(positions, limit).into_iter().map(to_result));
            }
        })
    };
    let cost_class = if limit <= MAX_CHEAP_LIMIT { CostClass::Cheap } else { CostClass::Expensive };
    Job { options, output_kind: OutputKind::Counts, cost_class, handler }.run_on_object(puzzles)
}

/// `count(list=True)`.
#[pyfunction]
pub fn list_solutions<'py>(
    puzzles: &Bound<'py, PyAny>,
    options: Options,
    limit: &Bound<'py, PyAny>,
) -> PyResult<Bound<'py, PyAny>> {
    let limit = extract_limit(limit)?;
    let collect_solutions = |solver: &mut Solver, puzzle: &Puzzle| {
        let (mut grids, mut is_allocated) = (Vec::new(), true);
        let count = solver.list_solutions(&puzzle.position, limit, |grid| {
            // An allocation failure in `push` would abort the interpreter.
            is_allocated = grids.try_reserve(1).map(|()| grids.push(grid)).is_ok();
            if is_allocated { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        if !is_allocated {
            return Err(RowError::new_unsupported(
                "the solutions do not fit in memory: pass a lower limit",
            ));
        }
        wrap_count(count, RowValue::Solutions(grids, puzzle.representation), &options)
    };
    let handler = &|puzzles: &[Puzzle], writer: &mut ResultWriter<'_>| {
        with_solver(options, |solver| {
            writer.extend(puzzles.iter().map(|puzzle| collect_solutions(solver, puzzle)))
        })
    };
    Job::new(options, CostClass::Expensive, handler).run_on_object(puzzles)
}

/// The maximum is `i64::MAX`, because counts are stored in an `int64` array.
fn extract_limit(limit: &Bound<'_, PyAny>) -> PyResult<u64> {
    extract_integer("limit", limit, 1..=i64::MAX as u64)
}

fn with_solver<T>(options: Options, task: impl FnOnce(&mut Solver) -> T) -> T {
    with_cached_engine(options.timeout, || Solver::new().with_stop(options.create_stop()), task)
}

/// Wraps `value` with the status of `count`, or returns an error if `count` is a timeout.
#[inline]
fn wrap_count(count: Count, value: RowValue, options: &Options) -> RowResult {
    let Some(stop_reason) = count.get_stop_reason() else { return Ok((count.into(), value)) };
    let lower_bound = count.get_solution_count();
    let cause = format_args!("{stop_reason}: there are at least {lower_bound} solutions");
    Err(RowError::new_timeout(cause, options).with_partial_result(RowValue::Count(lower_bound)))
}
