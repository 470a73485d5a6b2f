//! Short descriptions of a step, shared by all views.

use itertools::Itertools;

use crate::grid::{CellSet, DigitSet, HouseSet, Shape};
use crate::logic::Step;

/// The location of `step` as cells and as a sentence. Neither reveals a digit.
pub fn describe_location(step: &Step, shape: Shape) -> (CellSet, String) {
    let pattern = &step.pattern;
    let houses: HouseSet = pattern.houses.iter().map(|entry| entry.house).collect();
    if !houses.is_empty() {
        let cells = houses.iter().flat_map(|house| shape.iter_house_cells(house)).collect();
        return (cells, format!("Look at {}.", houses.iter().join(", ")));
    }
    let cells = pattern.cells.iter().map(|entry| entry.cell);
    let cells = cells.chain(pattern.candidates.iter().map(|candidate| candidate.cell));
    let mut cells: CellSet =
        cells.chain(step.place.iter().map(|candidate| candidate.cell)).collect();
    if cells.is_empty() {
        cells = step.remove.iter().map(|candidate| candidate.cell).collect();
    }
    (cells, format!("Look at {}.", cells.iter().join(", ")))
}

/// The effect of `step` in forum notation: `r1c2=5`, or `r3c4, r3c5≠7`.
pub fn format_effect(step: &Step) -> String {
    let placements =
        step.place.iter().map(|candidate| format!("{}={}", candidate.cell, candidate.digit));
    let digits: DigitSet = step.remove.iter().map(|candidate| candidate.digit).collect();
    let eliminations = digits.iter().map(|digit| {
        let cells = step
            .remove
            .iter()
            .filter(|candidate| candidate.digit == digit)
            .map(|candidate| candidate.cell);
        format!("{}≠{digit}", cells.format(", "))
    });
    placements.chain(eliminations).join("; ")
}
