//! `check` without `answers`.

use ninefold::check::{Checker, Report, rules};
use ninefold::format::Symbols;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::engine_cache::with_cached_engine;
use crate::job::Job;
use crate::marshal::{Puzzle, format_line};
use crate::options::Options;
use crate::record::{Record, serialize_to_dict};
use crate::result_writer::ResultWriter;
use crate::row_result::wrap_record;
use crate::worker_pool::CostClass;

#[pyfunction]
pub fn check_puzzles<'py>(
    puzzles: &Bound<'py, PyAny>,
    options: Options,
    rules_only: bool,
) -> PyResult<Bound<'py, PyAny>> {
    let handler = &|puzzles: &[Puzzle], writer: &mut ResultWriter<'_>| {
        let positions: Vec<_> = puzzles.iter().map(|puzzle| &puzzle.position).collect();
        let reports = if rules_only {
            positions.into_iter().map(rules).collect()
        } else {
            let create_checker = || Checker::with_stop(options.create_stop());
            with_cached_engine(options.timeout, create_checker, |checker| match positions[..] {
                [position] => vec![checker.check(position)],
                _ => checker.check_all(&positions),
            })
        };
        writer.extend(puzzles.iter().zip(reports).map(|(puzzle, report)| {
            let symbols = puzzle.representation.get_symbols();
            wrap_record(report.status, ReportRecord { report, symbols })
        }));
    };
    Job::new(options, CostClass::Cheap, handler).run_on_object(puzzles)
}

struct ReportRecord {
    report: Report,
    symbols: Symbols,
}

impl Record for ReportRecord {
    fn format_text(&self) -> Option<String> {
        Some(self.report.to_string())
    }

    fn create_fields<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let fields = serialize_to_dict(py, &self.report)?;
        for (name, grid) in ["solution", "other_solution"].into_iter().zip(&self.report.solutions) {
            fields.set_item(name, format_line(grid, self.symbols))?;
        }
        Ok(fields)
    }
}
