//! Results with named fields, which are converted to Python objects lazily.

use pyo3::prelude::*;
use pyo3::types::PyDict;

/// The backing data of a `ninefold.Report`, a `ninefold.Step` or another subclass of `Record`.
pub trait Record: Send + Sync + 'static {
    /// The `text` field, which costs a fraction of [`create_fields`](Self::create_fields).
    fn format_text(&self) -> Option<String> {
        None
    }

    /// The `steps` field.
    fn create_steps(&self) -> Vec<NativeRecord> {
        Vec::new()
    }

    /// All other fields.
    fn create_fields<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>>;
}

/// Exposes a [`Record`] to Python.
#[pyclass(frozen, module = "ninefold._native")]
pub(crate) struct NativeRecord {
    /// The value of the only field that is not lazy: `status`, or a step's `technique`.
    #[pyo3(get)]
    eager_value: &'static str,
    record: Box<dyn Record>,
}

impl NativeRecord {
    pub fn new(eager_value: &'static str, record: impl Record) -> Self {
        Self { eager_value, record: Box::new(record) }
    }
}

#[pymethods]
impl NativeRecord {
    fn format_text(&self) -> Option<String> {
        self.record.format_text()
    }

    fn create_steps(&self) -> Vec<Self> {
        self.record.create_steps()
    }

    fn create_fields<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        self.record.create_fields(py)
    }
}

/// Serializes `value` to a dict with the fields of the command line's JSON.
pub fn serialize_to_dict<'py>(
    py: Python<'py>,
    value: &impl serde::Serialize,
) -> PyResult<Bound<'py, PyDict>> {
    Ok(pythonize::pythonize(py, value)?.cast_into()?)
}
