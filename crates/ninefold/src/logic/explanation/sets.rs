//! Explanations of deadly patterns, almost locked sets and Sue de Coq.

use itertools::Itertools;

use super::phrases::{format_houses, format_removals, join_with_and, join_with_or};
use crate::grid::DigitSet;
use crate::logic::Role::{Base, Bridge, Cover, Extra};
use crate::logic::Step;

pub fn explain_deadly_pattern(Step { pattern, remove, .. }: &Step) -> Option<String> {
    let (cells, extras, subset_cells) = (
        pattern.get_cells_by_role(Base),
        pattern.get_digits_by_role(Extra),
        pattern.get_cells_by_role(Cover),
    );
    let roof_cells = pattern
        .candidates
        .iter()
        .filter(|entry| entry.role == Extra)
        .map(|entry| entry.cell)
        .dedup()
        .collect_vec();
    let (cover_houses, first_removal) = (pattern.get_houses_by_role(Cover), remove.first()?);
    let (removed_digit, retained_digit) =
        (first_removal.digit, pattern.digits.without_member(first_removal.digit).first()?);
    let resolution = match cover_houses[..] {
        [] if roof_cells.len() == 1 => {
            format!("Only {} has other candidates, so it takes one of those", roof_cells[0])
        }
        [] => format!(
            "Their only other candidate is {removed_digit}, so {} is {removed_digit}",
            join_with_or(&roof_cells)
        ),
        [house] if subset_cells.is_empty() => format!(
            "Only {} have other candidates, but {house} needs its {retained_digit} in one of them, so the other is not {removed_digit}",
            join_with_and(&roof_cells)
        ),
        [house] => format!(
            "So {} holds {}, and together with {} uses up {} in {house}",
            join_with_or(&roof_cells),
            join_with_or(extras),
            join_with_and(&subset_cells),
            join_with_and(extras | pattern.get_digits_by_role(Cover))
        ),
        [first_house, second_house] if first_house.get_kind() == second_house.get_kind() => {
            format!(
                "In {}, {removed_digit} fits only in those cells, so {removed_digit} in {} would put it in both and leave {retained_digit} for the other two",
                format_houses(&cover_houses),
                join_with_or(&roof_cells)
            )
        }
        _ => format!(
            "In {}, {retained_digit} fits only in those cells, so {removed_digit} in {} would put {retained_digit} in the two corners beside it and {removed_digit} in {}",
            format_houses(&cover_houses),
            first_removal.cell,
            cells.first()?
        ),
    };
    Some(format!(
        "If {} held only {}, the two could be swapped for a second solution. {resolution}: {}.",
        join_with_and(&cells),
        join_with_and(pattern.digits),
        format_removals(remove)
    ))
}

pub fn explain_almost_locked_sets(Step { pattern, remove, .. }: &Step) -> Option<String> {
    let format_set = |role| {
        let cells = pattern.get_cells_by_role(role);
        format!(
            "{{{}}} with {}",
            cells.iter().format(", "),
            join_with_and(pattern.get_digits_in(&cells))
        )
    };
    let (restricted_digits, removed_digits) =
        (pattern.digits, remove.iter().map(|entry| entry.digit).collect::<DigitSet>());
    let first_digit = pattern.candidates.iter().find(|entry| entry.role == Extra)?.digit;
    let (first_set, second_set, removal_text) =
        (format_set(Base), format_set(Cover), format_removals(remove));
    let definition = "holds all of its digits but one";
    let has_pivot = !pattern.get_cells_by_role(Bridge).is_empty();
    Some(match restricted_digits.without_member(first_digit).first() {
        None => format!(
            "Each of two sets {definition}: {first_set}; and {second_set}. Their {first_digit}s all see each other, so one set \
             lacks {first_digit} and holds {}: {removal_text}.",
            join_with_and(removed_digits)
        ),
        Some(second_digit) if has_pivot => format!(
            "Each of three sets {definition}: {first_set}; {second_set}; and {}. The third holds {first_digit}, which takes it \
             from the first, or {second_digit}, which takes it from the second, so one of those two holds {}: {removal_text}.",
            format_set(Bridge),
            join_with_and(removed_digits)
        ),
        Some(_) => format!(
            "Each of two sets {definition}: {first_set}; and {second_set}. They cannot both hold {}, so each holds one \
             of those and all of its other digits: {removal_text}.",
            join_with_or(restricted_digits)
        ),
    })
}

pub fn explain_sue_de_coq(Step { pattern, remove, .. }: &Step) -> Option<String> {
    let (line, box_house) = (pattern.houses.first()?.house, pattern.houses.last()?.house);
    let (in_line, in_box) = (pattern.get_digits_by_role(Base), pattern.get_digits_by_role(Cover));
    let in_both = pattern.get_digits_by_role(Bridge) - in_line - in_box;
    let digit_groups = [
        (in_line, line.to_string()),
        (in_box, box_house.to_string()),
        (in_both, "both".to_owned()),
    ];
    let digit_groups = digit_groups.iter().filter(|(digits, _)| !digits.is_empty());
    Some(format!(
        "The {cell_count} cells {} have just {cell_count} digits to take, each at most once: {}. So every one is used: {}.",
        join_with_and(
            pattern.cells.iter().map(|entry| entry.cell).collect::<crate::grid::CellSet>()
        ),
        digit_groups
            .map(|(digits, house)| format!("{} within {house}", join_with_and(*digits)))
            .format("; "),
        format_removals(remove),
        cell_count = pattern.cells.len(),
    ))
}
