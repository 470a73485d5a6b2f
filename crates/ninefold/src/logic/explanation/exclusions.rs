//! Explanations of bivalue universal graves (BUG) and aligned exclusions.

use itertools::Itertools;

use super::phrases::{format_removals, join_with_and, join_with_or};
use crate::logic::Role::{Base, Cover, Extra};
use crate::logic::Step;

pub fn explain_bug(Step { pattern, remove, .. }: &Step) -> Option<String> {
    let extras = pattern.candidates.iter().filter(|candidate| candidate.role == Extra);
    let extras =
        extras.map(|candidate| format!("{} in {}", candidate.digit, candidate.cell)).collect_vec();
    let (roof_cells, subset_cells) =
        (pattern.get_cells_by_role(Base), pattern.get_cells_by_role(Cover));
    let resolution = match pattern.get_houses_by_role(Cover).first() {
        None if roof_cells.len() == 1 => {
            format!("So {} is {}", roof_cells[0], join_with_or(pattern.digits))
        }
        None => format!("So {} is {}", join_with_or(&roof_cells), pattern.digits.first()?),
        Some(house) if subset_cells.is_empty() => format!(
            "So one of those is true, and {house} needs its {} in the other of the two cells",
            pattern.get_digits_by_role(Base).first()?
        ),
        Some(house) => format!(
            "So one of those is true, and together with {} uses up {} in {house}",
            join_with_and(&subset_cells),
            join_with_and(pattern.get_digits_by_role(Cover))
        ),
    };
    Some(format!(
        "But for {}, every empty cell would have two candidates and every digit two places in a house, which never allows just one solution. {resolution}: {}.",
        join_with_and(&extras),
        format_removals(remove)
    ))
}

pub fn explain_aligned_exclusion(Step { pattern, remove, .. }: &Step) -> Option<String> {
    let (cells, excluders) = (pattern.get_cells_by_role(Base), pattern.get_cells_by_role(Cover));
    let excluders = excluders
        .iter()
        .map(|&cell| format!("{cell} ({})", join_with_or(pattern.get_digits_in(&[cell]))));
    let excluded_candidates =
        remove.iter().map(|candidate| format!("{} in {}", candidate.digit, candidate.cell));
    let (quantifier, excluder_texts) =
        (if cells.len() == 2 { "both" } else { "all" }, excluders.collect_vec());
    let emptied_cell_text = if excluder_texts.len() == 1 { "that cell" } else { "one of those" };
    if excluder_texts.is_empty() {
        let (excluded_candidates, cells, removal_text) =
            (join_with_or(excluded_candidates), join_with_and(&cells), format_removals(remove));
        return Some(format!(
            "With {excluded_candidates}, every way to fill {cells} repeats a digit in a house: {removal_text}."
        ));
    }
    Some(format!(
        "{} {quantifier} see {}. With {}, every way to fill them repeats a digit in a house or leaves {emptied_cell_text} no candidate: {}.",
        join_with_and(&cells),
        join_with_and(&excluder_texts),
        join_with_or(excluded_candidates),
        format_removals(remove)
    ))
}
