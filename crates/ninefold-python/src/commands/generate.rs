//! `generate`.

use std::sync::OnceLock;

use ninefold::format::Style;
use ninefold::generate::{GeneratedPuzzle, Generator, Request, Symmetry};
use ninefold::logic::{Level, RatingRange, Technique};
use ninefold::{Grid, Shape};
use pyo3::prelude::*;
use pyo3::types::PyList;

use crate::engine_cache::with_cached_engine;
use crate::interrupt;
use crate::marshal::{OutputArray, Representation};
use crate::options::{Options, Parsed, extract_integer, to_value_error};
use crate::row_error::RowError;
use crate::worker_pool::{self, CostClass, RowChunk};

/// The puzzles per thread that are buffered before conversion to Python objects. Bounds peak
/// memory.
const BUFFER_SIZE_PER_THREAD: usize = 1 << 16;

/// The Python tuple `(level, rating, technique, symmetry, givens, size)`.
type GenerateOptions<'py> = (
    Option<Parsed<Level>>,
    Option<Parsed<RatingRange>>,
    Option<Parsed<Technique>>,
    Parsed<Symmetry>,
    Option<Bound<'py, PyAny>>,
    Option<Bound<'py, PyAny>>,
);

/// Returns the column of puzzles and, if `with_solutions` is set, the column of solutions.
/// `stream_range` is the Python tuple `(n, seed, start)`.
#[pyfunction]
pub fn generate_puzzles<'py>(
    stream_range: (Bound<'py, PyAny>, Bound<'py, PyAny>, Bound<'py, PyAny>),
    options: Options,
    generate_options: GenerateOptions<'py>,
    as_array: bool,
    with_solutions: bool,
) -> PyResult<Vec<Bound<'py, PyAny>>> {
    let (count, seed, start) = stream_range;
    let (py, request) = (count.py(), build_request(generate_options, options)?);
    let count = extract_integer("n", &count, 0..=isize::MAX as u64)?;
    let start = extract_integer("start", &start, 0..=u64::MAX - count)?;
    let seed = extract_integer("seed", &seed, 0..=u64::MAX)?;
    let representation =
        Representation::RequestedText(Style::from(options.output_format.unwrap_or_default()));
    let write_grid = |grid: &Grid| {
        representation
            .write_position(py, &grid.clone().into())?
            .map_err(|error| error.into_exception(py))
    };
    // Fail before any work if the format cannot hold the shape.
    write_grid(&Grid::empty(request.shape))?;

    let count = count as usize;
    let create_column = |_| {
        Ok(match as_array {
            true => Column::Array(OutputArray::allocate_grids(py, count, request.shape)?),
            false => Column::List(PyList::empty(py)),
        })
    };
    let mut columns =
        (0..=usize::from(with_solutions)).map(create_column).collect::<PyResult<Vec<_>>>()?;
    let buffer_size = BUFFER_SIZE_PER_THREAD * options.get_thread_count();
    // There is at least one iteration, so that `request` is validated even if `count` is 0.
    for first_row in (0..count.max(1)).step_by(buffer_size) {
        let (first_index, row_count) =
            (start + first_row as u64, buffer_size.min(count - first_row));
        let chunks = generate_chunks(py, &request, seed, first_index, row_count, options)?;
        for (row_index, generated) in (first_row..).zip(chunks.iter().flatten()) {
            for (column, grid) in columns.iter_mut().zip([&generated.puzzle, &generated.solution]) {
                match column {
                    Column::List(list) => list.append(write_grid(grid)?)?,
                    Column::Array(array) => {
                        let (bytes, values) = (array.borrow_bytes()?.0, grid.as_values());
                        bytes[row_index * values.len()..][..values.len()].copy_from_slice(values);
                    }
                }
            }
        }
    }
    let into_object = |column| match column {
        Column::List(list) => Ok(list.into_any()),
        Column::Array(array) => array.into_object(),
    };
    columns.into_iter().map(into_object).collect()
}

enum Column<'py> {
    List(Bound<'py, PyList>),
    Array(OutputArray<'py>),
}

fn build_request(generate_options: GenerateOptions<'_>, options: Options) -> PyResult<Request> {
    let (level, rating, technique, Parsed(symmetry), givens, size) = generate_options;
    let shape = match (size, options.read_options.shape) {
        (None, shape) => shape.unwrap_or(Shape::CLASSIC),
        (Some(size), None) => {
            let size = extract_integer("size", &size, 4..=Shape::MAX_SIZE as u64)?;
            Shape::of_size(size as usize).map_err(to_value_error)?
        }
        (Some(_), Some(_)) => return Err(to_value_error("pass either size or box, not both")),
    };
    let max_given_count = Shape::MAX_SIZE.pow(2) as u64;
    let given_count =
        givens.map(|count| extract_integer("givens", &count, 0..=max_given_count)).transpose()?;
    Ok(Request {
        shape,
        symmetry,
        givens: given_count.map(|count| count as usize),
        level: Parsed::into_option(level),
        rating: Parsed::into_option(rating),
        technique: Parsed::into_option(technique),
    })
}

/// Generates the puzzles with indices `start..start + count` in parallel.
fn generate_chunks(
    py: Python<'_>,
    request: &Request,
    seed: u64,
    start: u64,
    count: usize,
    options: Options,
) -> PyResult<Vec<Vec<GeneratedPuzzle>>> {
    let with_generator = |task: &dyn Fn(&mut Generator) -> Option<Vec<GeneratedPuzzle>>| {
        let create_generator = || {
            Generator::new(request.clone(), seed)
                .map(|generator| generator.with_stop(options.create_stop()))
        };
        with_cached_engine(
            (request.clone(), seed, options.timeout),
            create_generator,
            |generator| generator.as_mut().map(task).map_err(|error| error.clone()),
        )
    };
    with_generator(&|_| None).map_err(to_value_error)?;
    let stop_reason = OnceLock::new();
    let process_chunk = |chunk: RowChunk<'_>| {
        if stop_reason.get().is_some() {
            return None;
        }
        let indices = start + chunk.rows.start as u64..start + chunk.rows.end as u64;
        with_generator(&|generator| {
            let puzzles: Result<_, _> = generator.puzzles(indices.clone()).collect();
            puzzles.map_err(|stopped| stop_reason.set(stopped.get_reason())).ok()
        })
        .ok()?
    };
    let all_rows = RowChunk { rows: 0..count, output: &mut [] };
    let chunks = interrupt::run_without_gil(py, || {
        let thread_count = options.get_thread_count();
        worker_pool::map_chunks(all_rows, thread_count, CostClass::Expensive, &process_chunk)
    })?;
    let Some(stop_reason) = stop_reason.get() else {
        return Ok(chunks.into_iter().flatten().collect());
    };
    let cause =
        format!("{stop_reason}: puzzles like this are too rare to find one in the time allowed");
    Err(RowError::new_timeout(cause, &options).into_exception(py))
}
