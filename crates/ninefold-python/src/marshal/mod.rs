//! Marshalling between Python objects (strings, lists and arrays, singly or in batches) and
//! positions.

mod arrays;
mod dimensions;
mod dtype;
mod elements;
mod lists;
mod output_array;
mod representation;
mod shape_tag;

use std::borrow::Cow;
use std::ops::Range;

use ninefold::Position;
use ninefold::format::{self, Options, ReadErrorKind};
use ninefold::status::Status;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyFloat, PyInt, PyIterator, PyString, PyTuple};

use self::arrays::{ArrayBatch, ArrayInput};
use self::lists::ListInput;
pub use self::output_array::{ArrayEncoder, OutputArray};
use self::representation::get_grid_class;
pub use self::representation::{Representation, format_grid_text};
pub use self::shape_tag::format_line;
use crate::row_error::RowError;

/// A parsed puzzle.
#[derive(Clone)]
pub struct Puzzle {
    pub position: Position,
    pub representation: Representation,
    /// Its index in the batch, or 0 for a single puzzle.
    pub row_index: usize,
}

pub type ReadResult = Result<Puzzle, Box<RowError>>;
pub type AnswerResult = Result<ninefold::Grid, Box<RowError>>;

/// The argument `puzzles` of a command.
pub enum PuzzleInput<'py> {
    Single(ReadResult),
    Batch(Batch<'py>),
}

impl<'py> PuzzleInput<'py> {
    /// Classifies `object` as one puzzle or a batch. An iterator is always a batch, and a null is
    /// one missing puzzle.
    pub fn from_object(object: &Bound<'py, PyAny>, options: Options) -> PyResult<Self> {
        let is_single = if object.is_instance_of::<PyString>() || object.is_none() {
            true
        } else if let Some(list) = ListInput::from_object(object) {
            if let Some(puzzle) = list.try_read_classic(options.shape) {
                return Ok(Self::Single(Ok(puzzle)));
            }
            list.is_single_puzzle(options.shape)?
        } else if let Some(array) = ArrayInput::from_object(object, options.shape)? {
            return array.into_input();
        } else if object.is_instance_of::<PyIterator>() {
            false
        } else {
            return Self::from_object(&call_normalizer("normalize_argument", object)?, options);
        };
        if is_single {
            read_puzzle(object, options).map(Self::Single)
        } else {
            Batch::from_object(object, options).map(Self::Batch)
        }
    }
}

/// Holds references that keep the puzzles alive while the GIL is released.
pub enum Batch<'py> {
    Items(Bound<'py, PyTuple>),
    Array(ArrayBatch<'py>),
}

impl<'py> Batch<'py> {
    /// Interprets `object` as a batch, without classifying it.
    pub fn from_object(object: &Bound<'py, PyAny>, options: Options) -> PyResult<Self> {
        if ListInput::from_object(object).is_some() || object.is_instance_of::<PyIterator>() {
            let tuple = object.py().get_type::<PyTuple>().call1((object,))?;
            Ok(Self::Items(tuple.cast_into()?))
        } else if let Some(array) = ArrayInput::from_object(object, options.shape)? {
            array.into_batch()
        } else if object.is_none() {
            let error = RowError::new(Status::Missing, "a batch is expected, not a null value");
            Err(error.into_exception(object.py()))
        } else {
            Self::from_object(&call_normalizer("normalize_argument", object)?, options)
        }
    }

    pub fn len(&self) -> usize {
        match self {
            Self::Items(tuple) => tuple.len(),
            Self::Array(batch) => batch.create_reader().len(),
        }
    }

    pub fn create_reader(&self, options: Options) -> PyResult<Box<dyn RowReader + '_>> {
        match self {
            Self::Array(batch) => Ok(batch.create_reader()),
            Self::Items(tuple) => {
                let mut items = Vec::with_capacity(tuple.len());
                for item in tuple.iter_borrowed() {
                    items.push(Item::from_object(item, options)?);
                }
                Ok(Box::new(ItemReader { items, options }))
            }
        }
    }
}

/// Random access to the rows of a batch, from any thread and without the GIL.
pub trait RowReader: Sync {
    fn len(&self) -> usize;

    fn read_row(&self, row_index: usize) -> ReadResult;

    /// Reads the row as a response to grade.
    fn read_answer(&self, row_index: usize) -> AnswerResult {
        self.read_row(row_index).map(|answer| answer.position.digits().clone())
    }

    /// The fast path of [`read_rows`](Self::read_rows). Returns `None` if any row is unreadable.
    fn try_read_bulk(&self, _: Range<usize>) -> Option<Vec<Puzzle>> {
        None
    }

    /// Returns the readable puzzles of `rows`, and the index and error of each other row.
    fn read_rows(&self, rows: Range<usize>) -> (Vec<Puzzle>, Vec<(usize, Box<RowError>)>) {
        if let Some(puzzles) = self.try_read_bulk(rows.clone()) {
            return (puzzles, Vec::new());
        }
        let (mut puzzles, mut errors) = (Vec::with_capacity(rows.len()), Vec::new());
        for row_index in rows {
            match self.read_row(row_index) {
                Ok(puzzle) => puzzles.push(puzzle),
                Err(error) => errors.push((row_index, error)),
            }
        }
        (puzzles, errors)
    }
}

/// One row. Strings are parsed on the worker threads; other objects need the GIL and are parsed
/// first.
enum Item<'a> {
    Text(Cow<'a, str>),
    /// The text of a `ninefold.Grid`.
    Grid(&'a str),
    Parsed(Box<ReadResult>),
}

impl<'a> Item<'a> {
    #[inline]
    fn from_object(object: Borrowed<'a, '_, PyAny>, options: Options) -> PyResult<Self> {
        if object.is_instance_of::<PyString>() {
            let is_grid = !object.is_exact_instance_of::<PyString>()
                && object.is_instance(get_grid_class(object.py())?)?;
            return Ok(match object.extract() {
                Ok(text) if is_grid => Self::Grid(text),
                Ok(text) => Self::Text(Cow::Borrowed(text)),
                Err(error) => Self::Parsed(Box::new(Err(RowError::new_unreadable(error)))),
            });
        }
        let result = if object.is_none() {
            Err(RowError::new(Status::Missing, "the puzzle is missing"))
        } else if let Some(list) = ListInput::from_object(&object) {
            list.try_read_classic(options.shape)
                .map_or_else(|| list.read_puzzle(options), |puzzle| Ok(Ok(puzzle)))?
        } else if let Some(array) = ArrayInput::from_object(&object, options.shape)? {
            array.read_puzzle()?
        } else {
            // A number is not a response: it is a line of digits that may have lost some.
            let is_number = object.is_instance_of::<PyInt>() || object.is_instance_of::<PyFloat>();
            match call_normalizer("normalize_row", &object) {
                Ok(normalized) if normalized.is_exact_instance_of::<PyString>() && !is_number => {
                    return Ok(Self::Text(
                        normalized.cast::<PyString>()?.to_string_lossy().into_owned().into(),
                    ));
                }
                Ok(normalized) => read_puzzle(&normalized, options)?,
                Err(error) if error.is_instance_of::<PyTypeError>(object.py()) => {
                    Err(RowError::new_unreadable(error.value(object.py())))
                }
                Err(error) => return Err(error),
            }
        };
        Ok(Self::Parsed(Box::new(result)))
    }

    /// A string is a free-form response, as it is in a file of answers.
    fn read_answer(&self) -> AnswerResult {
        match self {
            Self::Text(text) => {
                format::read_response(text).map_err(|error| match error.get_kind() {
                    ReadErrorKind::NoAnswer(_) => RowError::new_missing_answer(),
                    _ => RowError::from_read_error(error),
                })
            }
            _ => self
                .read_puzzle(0, Options::default())
                .map(|answer| answer.position.digits().clone()),
        }
    }

    #[inline(always)]
    fn read_puzzle(&self, row_index: usize, options: Options) -> ReadResult {
        let text = match self {
            Self::Text(text) => text.as_ref(),
            Self::Grid(text) => text,
            Self::Parsed(result) => {
                return ReadResult::clone(result).map(|puzzle| Puzzle { row_index, ..puzzle });
            }
        };
        let (position, style) =
            format::read_one(text, options).map_err(RowError::from_read_error)?;
        let representation = match self {
            Self::Grid(_) => Representation::Grid(style.symbols),
            _ => Representation::Text(style),
        };
        Ok(Puzzle { position, representation, row_index })
    }
}

struct ItemReader<'a> {
    items: Vec<Item<'a>>,
    options: Options,
}

impl RowReader for ItemReader<'_> {
    fn len(&self) -> usize {
        self.items.len()
    }

    #[inline(always)]
    fn read_row(&self, row_index: usize) -> ReadResult {
        self.items[row_index].read_puzzle(row_index, self.options)
    }

    fn read_answer(&self, row_index: usize) -> AnswerResult {
        self.items[row_index].read_answer()
    }
}

/// Interprets `object` as one puzzle, without classifying it.
pub fn read_puzzle(object: &Bound<'_, PyAny>, options: Options) -> PyResult<ReadResult> {
    Ok(Item::from_object(object.as_borrowed(), options)?.read_puzzle(0, options))
}

/// Interprets `object` as one response.
pub fn read_answer(object: &Bound<'_, PyAny>) -> PyResult<AnswerResult> {
    Ok(Item::from_object(object.as_borrowed(), Options::default())?.read_answer())
}

/// Calls the function `name` of `ninefold._inputs`, which converts `object` to a type that is read
/// here.
fn call_normalizer<'py>(name: &str, object: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
    static INPUTS_MODULE: PyOnceLock<Py<PyModule>> = PyOnceLock::new();
    let py = object.py();
    let module =
        INPUTS_MODULE.get_or_try_init(py, || py.import("ninefold._inputs").map(Bound::unbind))?;
    module.bind(py).call_method1(name, (object,))
}
