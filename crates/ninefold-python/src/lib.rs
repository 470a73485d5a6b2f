//! The native extension module of the Python package. It holds no Sudoku logic: [`marshal`]
//! converts between Python objects and the engine's types, [`job`] runs a command on one puzzle or
//! a batch, and [`result_writer`] collects the results.
//!
//! The public names, defaults and docstrings are in `python/ninefold`.

mod commands;
mod engine_cache;
mod interrupt;
mod job;
mod marshal;
mod options;
mod record;
mod result_writer;
mod row_error;
mod row_result;
mod step_codec;
mod worker_pool;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::commands::{
        check::check_puzzles,
        convert::{canonicalize_puzzles, convert_puzzles, minimize_puzzles, shuffle_puzzles},
        generate::generate_puzzles,
        grade::{grade_answers, grade_file},
        grid::{describe_grid, draw_grid, draw_path, draw_step, format_grid},
        logic::{explain_puzzles, find_hints, list_techniques},
        rate::rate_puzzles,
        read::read_puzzles,
        search::{count_solutions, list_solutions, solve_puzzles},
    };
    #[pymodule_export]
    use crate::record::NativeRecord;
    #[pymodule_export]
    use crate::result_writer::BatchColumns;

    #[pymodule_init]
    fn init_module(_module: &pyo3::Bound<'_, pyo3::types::PyModule>) -> pyo3::PyResult<()> {
        // Freeing a 4 MiB block raises glibc's dynamic trim threshold, so that the heap is not
        // returned to the kernel after each large grid.
        drop(std::hint::black_box(Vec::<u8>::with_capacity(4 << 20)));
        Ok(())
    }

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
