//! The properties of `ninefold.Grid`, and SVG and HTML rendering.

use ninefold::draw::{Picture, Walkthrough};
use ninefold::format;
use ninefold::logic::Step;
use pyo3::prelude::*;

use crate::marshal::{self, Puzzle, format_grid_text};
use crate::options::{Options, to_value_error};

fn read_or_raise(puzzle: &Bound<'_, PyAny>, options: format::Options) -> PyResult<Puzzle> {
    marshal::read_puzzle(puzzle, options)?.map_err(|error| error.into_exception(puzzle.py()))
}

/// Returns the text of the `Grid` for `puzzle`, which may have any representation.
#[pyfunction]
pub fn format_grid(puzzle: &Bound<'_, PyAny>, options: Options) -> PyResult<String> {
    let Puzzle { position, representation, .. } = read_or_raise(puzzle, options.read_options)?;
    Ok(format_grid_text(&position, representation.get_symbols()))
}

/// Returns the box shape of `grid`, the digit of each cell, and the candidates of each cell.
#[pyfunction]
pub fn describe_grid(grid: &Bound<'_, PyAny>) -> PyResult<(String, Vec<u8>, Vec<Vec<u8>>)> {
    let position = read_or_raise(grid, Default::default())?.position;
    let pencil = position.to_pencil();
    let candidates = pencil.as_candidates().iter().map(|set| set.iter().map(u8::from).collect());
    Ok((
        position.get_shape().to_string(),
        position.digits().as_values().to_vec(),
        candidates.collect(),
    ))
}

#[pyfunction]
pub fn draw_grid(grid: &Bound<'_, PyAny>) -> PyResult<String> {
    let Puzzle { position, representation, .. } = read_or_raise(grid, Default::default())?;
    Ok(Picture::from_position(&position).with_symbols(representation.get_symbols()).to_svg())
}

/// `step` is the dict of the step's JSON fields, so that an unpickled step can be drawn too.
#[pyfunction]
pub fn draw_step(grid: &Bound<'_, PyAny>, step: &Bound<'_, PyAny>) -> PyResult<String> {
    let step: Step = pythonize::depythonize(step)?;
    let position = read_or_raise(grid, Default::default())?.position;
    Ok(Picture::from_step(&position, &step).with_caption(step.to_text()).to_svg())
}

#[pyfunction]
pub fn draw_path(
    grid: &Bound<'_, PyAny>,
    steps: &Bound<'_, PyAny>,
    summary: &str,
) -> PyResult<String> {
    let steps: Vec<Step> = pythonize::depythonize(steps)?;
    let position = read_or_raise(grid, Default::default())?.position;
    let mut walkthrough = Walkthrough::default();
    walkthrough.add(summary, &position, &steps).map_err(to_value_error)?;
    Ok(walkthrough.to_html())
}
