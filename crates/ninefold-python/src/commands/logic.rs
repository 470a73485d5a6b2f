//! `hint`, `explain` and `techniques`.

use ninefold::explain::{Explainer, Explanation, StepOptions};
use ninefold::logic::{Level, Technique};
use pyo3::prelude::*;

use super::step_records::{HintRecord, PathRecord, StepContext};
use crate::engine_cache::with_cached_engine;
use crate::job::Job;
use crate::marshal::Puzzle;
use crate::options::{Options, Parsed};
use crate::result_writer::ResultWriter;
use crate::row_result::{RowResult, wrap_record};
use crate::worker_pool::CostClass;

/// The Python tuple `(level, techniques, unpruned)`.
type LogicOptions = (Option<Parsed<Level>>, Vec<Parsed<Technique>>, bool);

type PuzzleHandler<'a> = dyn Fn(&mut Explainer, &Puzzle) -> RowResult + Sync + 'a;

fn run_logic<'py>(
    puzzles: &Bound<'py, PyAny>,
    options: Options,
    (level, techniques, is_unpruned): LogicOptions,
    handle_puzzle: &PuzzleHandler<'_>,
) -> PyResult<Bound<'py, PyAny>> {
    let techniques = techniques.iter().map(|technique| technique.0);
    let techniques = Technique::from_selection(Parsed::into_option(level), techniques);
    let step_options = StepOptions { techniques, is_unpruned };
    let create_explainer = || Explainer::new(step_options, options.create_stop());
    let handler = &|puzzles: &[Puzzle], writer: &mut ResultWriter<'_>| {
        with_cached_engine((step_options, options.timeout), create_explainer, |explainer| {
            writer.extend(puzzles.iter().map(|puzzle| handle_puzzle(explainer, puzzle)))
        })
    };
    Job::new(options, CostClass::Expensive, handler).run_on_object(puzzles)
}

#[pyfunction]
pub fn find_hints<'py>(
    puzzles: &Bound<'py, PyAny>,
    options: Options,
    logic_options: LogicOptions,
    list_all: bool,
) -> PyResult<Bound<'py, PyAny>> {
    run_logic(puzzles, options, logic_options, &|explainer, puzzle| {
        let (start, hint) = explainer.find_hint(&puzzle.position, list_all);
        let context = StepContext { start, symbols: puzzle.representation.get_symbols() };
        wrap_record(hint.status, HintRecord { context, hint })
    })
}

#[pyfunction]
pub fn explain_puzzles<'py>(
    puzzles: &Bound<'py, PyAny>,
    options: Options,
    logic_options: LogicOptions,
) -> PyResult<Bound<'py, PyAny>> {
    run_logic(puzzles, options, logic_options, &|explainer, puzzle| {
        let Explanation { start, mistakes, path } = explainer.explain_puzzle(&puzzle.position);
        let context = StepContext { start, symbols: puzzle.representation.get_symbols() };
        wrap_record(path.end.status, PathRecord::new(context, mistakes, path))
    })
}

/// Returns the name, title, level and summary of each technique.
#[pyfunction]
pub fn list_techniques() -> Vec<(&'static str, &'static str, &'static str, &'static str)> {
    let to_tuple = |technique: &Technique| {
        (technique.as_str(), technique.title(), technique.level().as_str(), technique.get_summary())
    };
    Technique::ALL.iter().map(to_tuple).collect()
}
