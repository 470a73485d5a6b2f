//! `rate`.

use ninefold::logic::{Detail, Level, Query, Rater, RatingRange, Report, Unrated};
use ninefold::status::Status;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use super::search::create_no_solution_error;
use crate::engine_cache::with_cached_engine;
use crate::job::Job;
use crate::marshal::Puzzle;
use crate::options::{Options, Parsed, to_value_error};
use crate::record::{Record, serialize_to_dict};
use crate::result_writer::ResultWriter;
use crate::row_error::RowError;
use crate::row_result::{RowResult, RowValue, wrap_record};
use crate::worker_pool::CostClass;

#[pyfunction]
pub fn rate_puzzles<'py>(
    puzzles: &Bound<'py, PyAny>,
    options: Options,
    only: Option<&str>,
    rating: Option<Parsed<RatingRange>>,
    level: Option<Parsed<Level>>,
) -> PyResult<Bound<'py, PyAny>> {
    let detail = match only {
        None => Detail::Full,
        Some("rating") => Detail::Rating,
        Some("level") => Detail::Level,
        Some(other) => {
            return Err(to_value_error(format!(
                "only must be \"rating\" or \"level\", not {other:?}"
            )));
        }
    };
    let query =
        Query { detail, rating: Parsed::into_option(rating), level: Parsed::into_option(level) };
    let handler =
        &|puzzles: &[Puzzle], writer: &mut ResultWriter<'_>| {
            let create_rater = || Rater::new().with_stop(options.create_stop());
            with_cached_engine(options.timeout, create_rater, |rater| {
                writer.extend(puzzles.iter().map(|puzzle| {
                    wrap_report(puzzle, rater.report(&puzzle.position, query), &options)
                }))
            })
        };
    Job::new(options, CostClass::Expensive, handler).run_on_object(puzzles)
}

/// `report` is `None` if the query's filters exclude `puzzle`.
fn wrap_report(puzzle: &Puzzle, report: Option<Report>, options: &Options) -> RowResult {
    let Some(report) = report else { return Ok((Status::Filtered, RowValue::None)) };
    match report.failure {
        None => wrap_record(Status::from(&report), report),
        Some(Unrated::None) => Err(create_no_solution_error(puzzle, options)),
        Some(failure @ Unrated::Timeout(lower_bound, ..)) => {
            Err(RowError::new_timeout(failure, options)
                .with_partial_result(RowValue::Rating(lower_bound.into())))
        }
        Some(failure) => Err(RowError::new(failure.into(), failure.to_string())),
    }
}

impl Record for Report {
    fn create_fields<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        serialize_to_dict(py, self)
    }
}
