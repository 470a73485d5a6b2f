//! The commands that transform a puzzle: `convert`, `shuffle`, `canonical` and `minimize`.

use ninefold::convert::{Conversion, ConvertError, Converter, PositionPart};
use ninefold::generate::MinimizeError;
use ninefold::status::Status;
use pyo3::prelude::*;

use super::search::create_no_solution_error;
use crate::engine_cache::with_cached_engine;
use crate::job::{Job, OutputKind};
use crate::marshal::Puzzle;
use crate::options::{Options, extract_integer, to_value_error};
use crate::result_writer::ResultWriter;
use crate::row_error::RowError;
use crate::row_result::RowValue;
use crate::worker_pool::CostClass;

#[pyfunction]
pub fn convert_puzzles<'py>(
    puzzles: &Bound<'py, PyAny>,
    options: Options,
    keep: Option<&str>,
) -> PyResult<Bound<'py, PyAny>> {
    let keep = match keep {
        None => None,
        Some("givens") => Some(PositionPart::Givens),
        Some("digits") => Some(PositionPart::Digits),
        Some(other) => {
            return Err(to_value_error(format!(
                "keep must be \"givens\" or \"digits\", not {other:?}"
            )));
        }
    };
    run_conversion(puzzles, options, Conversion { keep, ..Conversion::default() })
}

#[pyfunction]
pub fn shuffle_puzzles<'py>(
    puzzles: &Bound<'py, PyAny>,
    options: Options,
    seed: &Bound<'py, PyAny>,
) -> PyResult<Bound<'py, PyAny>> {
    let shuffle_seed = Some(extract_integer("seed", seed, 0..=u64::MAX)?);
    run_conversion(puzzles, options, Conversion { shuffle_seed, ..Conversion::default() })
}

#[pyfunction]
pub fn canonicalize_puzzles<'py>(
    puzzles: &Bound<'py, PyAny>,
    options: Options,
) -> PyResult<Bound<'py, PyAny>> {
    run_conversion(puzzles, options, Conversion { canonical: true, ..Conversion::default() })
}

#[pyfunction]
pub fn minimize_puzzles<'py>(
    puzzles: &Bound<'py, PyAny>,
    options: Options,
) -> PyResult<Bound<'py, PyAny>> {
    run_conversion(puzzles, options, Conversion { minimize: true, ..Conversion::default() })
}

fn run_conversion<'py>(
    puzzles: &Bound<'py, PyAny>,
    options: Options,
    conversion: Conversion,
) -> PyResult<Bound<'py, PyAny>> {
    let handler = &|puzzles: &[Puzzle], writer: &mut ResultWriter<'_>| {
        let positions = puzzles.iter().map(|puzzle| (puzzle.row_index as u64, &puzzle.position));
        let create_converter = || Converter::new(conversion, options.create_stop());
        let results =
            with_cached_engine((conversion, options.timeout), create_converter, |converter| {
                converter.convert_all(positions)
            });
        writer.extend(puzzles.iter().zip(results).map(|(puzzle, result)| {
            let position = result.map_err(|error| to_row_error(puzzle, error, &options))?;
            Ok((
                Status::Done,
                RowValue::Puzzle(Box::new(position.into_owned()), puzzle.representation),
            ))
        }));
    };
    let cost_class = if conversion.minimize { CostClass::Expensive } else { CostClass::Cheap };
    Job { options, output_kind: OutputKind::Grids, cost_class, handler }.run_on_object(puzzles)
}

fn to_row_error(puzzle: &Puzzle, error: ConvertError, options: &Options) -> Box<RowError> {
    match error {
        ConvertError::EliminationsLost => RowError::new_unsupported(format_args!(
            "{error}: drop them with convert(keep=\"digits\")"
        )),
        ConvertError::Minimize(MinimizeError::NoSolution) => {
            create_no_solution_error(puzzle, options)
        }
        ConvertError::Minimize(MinimizeError::Stopped(stopped)) => {
            RowError::new_timeout(stopped.get_reason(), options)
        }
        ConvertError::Minimize(_) => RowError::new(Status::Multiple, error.to_string()),
        ConvertError::Canonical(_) => RowError::new_unsupported(error),
    }
}
