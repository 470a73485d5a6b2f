//! The records behind `ninefold.Hint`, `ninefold.Path` and `ninefold.Step`.

use std::sync::{Arc, OnceLock};

use ninefold::Position;
use ninefold::explain::replay_steps;
use ninefold::format::Symbols;
use ninefold::grid::GridError;
use ninefold::logic::{Contradiction, Hint, Level, Mistake, Path, PathSummary, Step};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use pythonize::pythonize;

use crate::marshal::{Representation, format_line};
use crate::options::to_value_error;
use crate::record::{NativeRecord, Record, serialize_to_dict};
use crate::step_codec::EncodedSteps;

/// The position before the first step, and the symbols in which positions are written.
#[derive(Clone)]
pub struct StepContext {
    pub start: Position,
    pub symbols: Symbols,
}

impl StepContext {
    /// Converts `position` to a `ninefold.Grid`.
    fn create_grid<'py>(
        &self,
        py: Python<'py>,
        position: &Position,
    ) -> PyResult<Bound<'py, PyAny>> {
        let grid = Representation::Grid(self.symbols).write_position(py, position)?;
        grid.map_err(|error| error.into_exception(py))
    }

    /// Creates the fields that hints and paths share.
    fn create_fields<'py>(
        &self,
        py: Python<'py>,
        mistakes: &[Mistake],
        contradiction: Option<Contradiction>,
        end: &Position,
    ) -> PyResult<Bound<'py, PyDict>> {
        let fields = PyDict::new(py);
        fields.set_item("mistakes", pythonize(py, mistakes)?)?;
        fields.set_item("contradiction", pythonize(py, &contradiction)?)?;
        fields.set_item("puzzle", self.create_grid(py, &self.start)?)?;
        fields.set_item("position", self.create_grid(py, end)?)?;
        Ok(fields)
    }

    fn create_step_records(&self, steps: Vec<Step>, is_sequential: bool) -> Vec<NativeRecord> {
        let positions = is_sequential.then(OnceLock::new);
        let list = Arc::new(StepList { context: self.clone(), steps, positions });
        let create_record = |(index, step): (usize, &Step)| {
            NativeRecord::new(
                step.technique.as_str(),
                StepRecord { list: Arc::clone(&list), index },
            )
        };
        list.steps.iter().enumerate().map(create_record).collect()
    }
}

pub struct HintRecord {
    pub context: StepContext,
    pub hint: Hint,
}

impl Record for HintRecord {
    fn format_text(&self) -> Option<String> {
        Some(self.hint.to_string())
    }

    fn create_steps(&self) -> Vec<NativeRecord> {
        self.context.create_step_records(self.hint.steps.clone(), false)
    }

    fn create_fields<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let Hint { mistakes, contradiction, steps, .. } = &self.hint;
        let end = Step::apply_all(steps, &self.context.start).map_err(to_value_error)?;
        self.context.create_fields(py, mistakes, *contradiction, &end)
    }
}

/// Holds its steps encoded. Decoded steps are freed with the last of their `ninefold.Step` objects.
pub struct PathRecord {
    context: StepContext,
    mistakes: Vec<Mistake>,
    summary_text: String,
    steps: EncodedSteps,
    end: PathSummary,
}

impl PathRecord {
    pub fn new(context: StepContext, mistakes: Vec<Mistake>, path: Path) -> Self {
        let (summary_text, steps) = (path.format_summary(), EncodedSteps::new(&path.steps));
        Self { context, mistakes, summary_text, steps, end: path.end }
    }
}

impl Record for PathRecord {
    fn format_text(&self) -> Option<String> {
        Some(self.summary_text.clone())
    }

    fn create_steps(&self) -> Vec<NativeRecord> {
        self.context.create_step_records(self.steps.decode_steps(), true)
    }

    fn create_fields<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let Self { context, mistakes, end, .. } = self;
        let fields = context.create_fields(py, mistakes, end.contradiction, &end.position)?;
        let solution = end.get_solution().map(|grid| format_line(grid, context.symbols));
        fields.set_item("level", end.get_level().map(Level::as_str))?;
        fields.set_item("solution", solution)?;
        fields.set_item("techniques", pythonize(py, &end.used)?)?;
        Ok(fields)
    }
}

/// The steps of one hint or path, shared by their records.
struct StepList {
    context: StepContext,
    steps: Vec<Step>,
    /// For a path, the position before each step, replayed on first use. `None` for a hint, whose
    /// steps all apply to `context.start`.
    positions: Option<OnceLock<Result<Vec<Position>, GridError>>>,
}

impl StepList {
    fn get_position_before(&self, step_index: usize) -> PyResult<&Position> {
        let Some(positions) = &self.positions else { return Ok(&self.context.start) };
        let positions = positions.get_or_init(|| replay_steps(&self.context.start, &self.steps));
        Ok(&positions.as_ref().map_err(to_value_error)?[step_index])
    }
}

struct StepRecord {
    list: Arc<StepList>,
    index: usize,
}

impl Record for StepRecord {
    fn format_text(&self) -> Option<String> {
        Some(self.list.steps[self.index].to_text())
    }

    fn create_fields<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let fields = serialize_to_dict(py, &self.list.steps[self.index])?;
        let position = self.list.get_position_before(self.index)?;
        fields.set_item("position", self.list.context.create_grid(py, position)?)?;
        Ok(fields)
    }
}
