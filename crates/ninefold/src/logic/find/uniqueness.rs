//! Maps each uniqueness technique to its loops and resolutions.

use super::deadly_pattern::DeadlyPattern;
use super::loops::{self, Loop, LoopSearchMode, Rectangle};
use super::{CONTINUE, Flow, Visitor};
use crate::logic::Technique;
use crate::logic::board::{Board, Geometry};

/// Visits the matches of the rectangle `technique` among `rectangles`.
pub fn visit_rectangles<G: Geometry>(
    board: &Board<G>,
    technique: Technique,
    rectangles: &[Rectangle],
    visit: Visitor<G>,
) -> Flow {
    let mut visit_pattern = |deadly: DeadlyPattern<G>| visit(&deadly);
    rectangles.iter().try_for_each(|(cells, pair)| {
        let deadly = DeadlyPattern::new(board, Loop { cells, pair: *pair });
        match technique {
            Technique::UniqueRectangle1 => {
                deadly.match_single_roof_cell().map_or(CONTINUE, &mut visit_pattern)
            }
            Technique::UniqueRectangle3 => deadly.visit_subsets(board, &mut visit_pattern),
            Technique::UniqueRectangle4 => deadly.visit_locked_digits(board, &mut visit_pattern),
            Technique::UniqueRectangle6 => deadly.visit_diagonal_digits(board, &mut visit_pattern),
            Technique::HiddenRectangle => deadly.visit_hidden_rectangles(board, &mut visit_pattern),
            _ => {
                let is_type_2 = |deadly: &DeadlyPattern<G>| {
                    board.iter_shared_houses(deadly.roof).next().is_some()
                };
                let is_requested_type = |deadly: &DeadlyPattern<G>| {
                    is_type_2(deadly) == (technique == Technique::UniqueRectangle2)
                };
                deadly
                    .match_single_extra_digit()
                    .filter(is_requested_type)
                    .map_or(CONTINUE, &mut visit_pattern)
            }
        }
    })
}

/// Visits types 1 to 4 on loops of six or more cells, shortest first.
pub fn visit_unique_loops<G: Geometry>(board: &Board<G>, visit: Visitor<G>) -> Flow {
    let mut cycles = Vec::new();
    loops::visit_loops(board, LoopSearchMode::LongLoops, |cycle| {
        if cycle.cells.len() > 4 {
            cycles.push((cycle.cells.to_vec(), cycle.pair));
        }
        CONTINUE
    })?;
    cycles.sort_by_key(|(cells, _)| cells.len());
    let mut visit_pattern = |deadly: DeadlyPattern<G>| visit(&deadly);
    cycles.iter().try_for_each(|(cells, pair)| {
        let deadly = DeadlyPattern::new(board, Loop { cells, pair: *pair });
        deadly
            .match_single_roof_cell()
            .or(deadly.match_single_extra_digit())
            .map_or(CONTINUE, &mut visit_pattern)?;
        deadly.visit_locked_digits(board, &mut visit_pattern)?;
        deadly.visit_subsets(board, &mut visit_pattern)
    })
}
