//! Extracts and validates the arguments that commands share.

use std::fmt::Display;
use std::num::NonZeroUsize;
use std::ops::RangeInclusive;
use std::str::FromStr;
use std::sync::LazyLock;
use std::time::Duration;

use ninefold::format::{self, Format};
use ninefold::{Shape, Stop};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::interrupt;

/// More threads would only waste memory.
const MAX_THREAD_COUNT: u64 = 1024;

/// Below 2^53, an integral float such as `1e6` represents exactly one integer.
const EXACT_FLOAT_LIMIT: f64 = (1_u64 << f64::MANTISSA_DIGITS) as f64;

/// Cached, because `available_parallelism` reads several files.
static CORE_COUNT: LazyLock<usize> =
    LazyLock::new(|| std::thread::available_parallelism().map_or(1, NonZeroUsize::get));

/// Extracted from the Python tuple `(box, from_, to, threads, timeout)`.
#[derive(Clone, Copy)]
pub struct Options {
    pub read_options: format::Options,
    pub output_format: Option<Format>,
    thread_count: Option<u64>,
    pub timeout: Option<Duration>,
}

impl<'a, 'py> FromPyObject<'a, 'py> for Options {
    type Error = PyErr;

    fn extract(tuple: Borrowed<'a, 'py, PyAny>) -> PyResult<Self> {
        let (shape, from, to, threads, timeout): (_, _, _, Option<Bound<'_, PyAny>>, Option<f64>) =
            tuple.extract()?;
        let (shape, format) = (Parsed::<Shape>::into_option(shape), Parsed::into_option(from));
        Ok(Self {
            read_options: format::Options { shape, format, ..format::Options::default() },
            output_format: Parsed::into_option(to),
            thread_count: threads
                .map(|count| extract_integer("threads", &count, 1..=MAX_THREAD_COUNT))
                .transpose()?,
            timeout: timeout.map(validate_timeout).transpose()?,
        })
    }
}

impl Options {
    pub fn get_thread_count(&self) -> usize {
        self.thread_count.map_or_else(|| *CORE_COUNT, |count| count as usize)
    }

    /// Creates the stop condition of a puzzle: `self.timeout`, or an interrupt.
    pub fn create_stop(&self) -> Stop {
        Stop { timeout: self.timeout, poll: Some(interrupt::poll_interrupt), ..Stop::default() }
    }
}

/// An argument that is parsed from its `str()` by `FromStr`, as on the command line.
pub struct Parsed<T>(pub T);

impl<T> Parsed<T> {
    pub fn into_option(argument: Option<Self>) -> Option<T> {
        argument.map(|argument| argument.0)
    }
}

impl<'a, 'py, T: FromStr<Err: Display>> FromPyObject<'a, 'py> for Parsed<T> {
    type Error = PyErr;

    fn extract(argument: Borrowed<'a, 'py, PyAny>) -> PyResult<Self> {
        argument.str()?.to_str()?.parse().map(Self).map_err(to_value_error)
    }
}

pub fn to_value_error(error: impl Display) -> PyErr {
    PyValueError::new_err(error.to_string())
}

/// Extracts the argument `name`, which must be an integer or an integral float in `range`.
pub fn extract_integer(
    name: &str,
    value: &Bound<'_, PyAny>,
    range: RangeInclusive<u64>,
) -> PyResult<u64> {
    let is_exact = |&float: &f64| (float as u64) as f64 == float && float < EXACT_FLOAT_LIMIT;
    let extract_float = || value.extract().ok().filter(is_exact).map(|float| float as u64);
    let integer = value.extract().ok().or_else(extract_float);
    integer.filter(|integer| range.contains(integer)).ok_or_else(|| {
        let (min, max) = range.into_inner();
        to_value_error(format!("{name} must be an integer from {min} to {max}, not {value:?}"))
    })
}

fn validate_timeout(seconds: f64) -> PyResult<Duration> {
    if seconds > 0.0 {
        Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
    } else {
        Err(to_value_error(format!("timeout must be a number of seconds above 0, not {seconds}")))
    }
}
