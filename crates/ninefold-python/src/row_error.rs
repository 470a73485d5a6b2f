//! The error of one puzzle.

use std::borrow::Cow;
use std::fmt::Display;

use ninefold::failure::AnswerError;
use ninefold::format::{ReadError, ReadOption};
use ninefold::status::Status;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;

use crate::options::Options;
use crate::row_result::RowValue;

/// Becomes an exception for a single puzzle, and the row's `status` and `error` in a batch.
pub struct RowError {
    pub status: Status,
    pub message: Cow<'static, str>,
    /// Becomes an attribute of the exception, such as `MultipleSolutions.solution`.
    partial_result: Option<Box<RowValue>>,
}

/// A clone has no `partial_result`.
impl Clone for RowError {
    fn clone(&self) -> Self {
        Self { status: self.status, message: self.message.clone(), partial_result: None }
    }
}

impl RowError {
    pub fn new(status: Status, message: impl Into<Cow<'static, str>>) -> Box<Self> {
        Box::new(Self { status, message: message.into(), partial_result: None })
    }

    #[cold]
    pub fn new_unreadable(cause: impl Display) -> Box<Self> {
        Self::new(Status::Unreadable, cause.to_string())
    }

    /// Names the keyword arguments that `error` refers to.
    #[cold]
    pub fn from_read_error(error: impl Into<ReadError>) -> Box<Self> {
        let error = error.into();
        let keywords = error.get_related_options().iter().filter_map(|option| match option {
            ReadOption::Format => Some("`from_`"),
            ReadOption::Shape => Some("`box`"),
            ReadOption::AnswerColumn => Some("`answer_column`"),
            _ => None,
        });
        match keywords.collect::<Vec<_>>().join(" or ") {
            keywords if keywords.is_empty() => Self::new_unreadable(error),
            keywords => Self::new_unreadable(format_args!("{error} ({keywords})")),
        }
    }

    /// The `error` of the record at `line` of a file.
    #[cold]
    pub fn from_record_error(line: u64, error: &ReadError) -> Box<Self> {
        Self::new_unreadable(format_args!(
            "line {line}: {}",
            Self::from_read_error(error.clone()).message
        ))
    }

    #[cold]
    pub fn new_unsupported(cause: impl Display) -> Box<Self> {
        Self::new(Status::Unsupported, cause.to_string())
    }

    pub fn new_missing_answer() -> Box<Self> {
        Self::new(Status::Missing, AnswerError::Missing.to_string())
    }

    /// `cause` names the limit that was reached. Without `timeout`, that was a default budget.
    #[cold]
    pub fn new_timeout(cause: impl Display, options: &Options) -> Box<Self> {
        let advice =
            if options.timeout.is_none() { "; timeout= replaces this default limit" } else { "" };
        Self::new(Status::Timeout, format!("{cause}{advice}"))
    }

    pub fn with_partial_result(mut self: Box<Self>, value: RowValue) -> Box<Self> {
        self.partial_result = Some(Box::new(value));
        self
    }

    /// Creates the exception that `ninefold._errors` maps `self.status` to.
    pub fn into_exception(self, py: Python<'_>) -> PyErr {
        static CREATE_ERROR: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
        let create_exception = || {
            let partial_result =
                self.partial_result.map(|value| value.into_python(py)).transpose()?;
            let arguments =
                (self.status.as_str(), self.message, partial_result.and_then(Result::ok));
            CREATE_ERROR.import(py, "ninefold._errors", "create_error")?.call1(arguments)
        };
        create_exception().map_or_else(|error| error, PyErr::from_value)
    }
}
