//! Explanations of singles, intersections, subsets, fish, wings and colouring.

use super::phrases::{
    format_houses, format_removals, join_with_and, join_with_or, select_plural_form,
};
use crate::logic::Role::{Base, Cover, Extra, Off, On};
use crate::logic::{Candidate, Step, Technique};

pub fn explain_prune(step: &Step) -> Option<String> {
    let (cell, digit) = (step.pattern.cells.first()?.cell, step.pattern.digits.first()?);
    Some(format!("{cell} is {digit}, so {}.", format_removals(&step.remove)))
}

pub fn explain_single(step: &Step) -> Option<String> {
    let Candidate { cell, digit } = step.place.first()?;
    Some(match step.pattern.houses.first().map(|entry| entry.house) {
        None => format!("{cell} has only one candidate left, so it is {digit}."),
        Some(house) if step.technique == Technique::FullHouse => {
            format!("{cell} is the last empty cell of {house}, so it takes the missing {digit}.")
        }
        Some(house) => {
            format!("In {house}, {digit} has only one place left, so {cell} is {digit}.")
        }
    })
}

pub fn explain_intersection(Step { pattern, remove, .. }: &Step) -> Option<String> {
    let (base, cover) = (pattern.houses.first()?.house, pattern.houses.last()?.house);
    let (digit, cells) = (pattern.digits.first()?, pattern.get_cells_by_role(Base));
    Some(format!(
        "In {base}, {digit} fits only in {}, so {cover} gets its {digit} there too: {}.",
        join_with_or(&cells),
        format_removals(remove)
    ))
}

pub fn explain_naked_subset(Step { pattern, remove, .. }: &Step) -> Option<String> {
    Some(format!(
        "{} have only {} between them, so they use up those digits in {}: {}.",
        join_with_and(&pattern.get_cells_by_role(Base)),
        join_with_and(pattern.digits),
        format_houses(&pattern.get_houses_by_role(Base)),
        format_removals(remove)
    ))
}

pub fn explain_hidden_subset(Step { pattern, remove, .. }: &Step) -> Option<String> {
    Some(format!(
        "In {}, the digits {} fit only in {}, so those cells have no room for anything else: {}.",
        pattern.houses.first()?.house,
        join_with_and(pattern.digits),
        join_with_and(&pattern.get_cells_by_role(Base)),
        format_removals(remove)
    ))
}

pub fn explain_fish(Step { pattern, remove, .. }: &Step) -> Option<String> {
    let (base, cover, fins) = (
        pattern.get_houses_by_role(Base),
        pattern.get_houses_by_role(Cover),
        pattern.get_cells_by_role(Extra),
    );
    let (digit, removal_text) = (pattern.digits.first()?, format_removals(remove));
    let premise =
        format!("In {}, {digit} fits only in {}", format_houses(&base), format_houses(&cover));
    let conclusion = format!(
        "those {}s take all the {digit}s of those {}s",
        base.first()?.get_kind(),
        cover.first()?.get_kind()
    );
    Some(if fins.is_empty() {
        format!("{premise}, so {conclusion}: {removal_text}.")
    } else {
        let (definite_fin_text, indefinite_fin_text) = (
            select_plural_form(&fins, "the fin", "the fins"),
            select_plural_form(&fins, "the fin", "a fin"),
        );
        format!(
            "{premise}, apart from {definite_fin_text} {}. So {indefinite_fin_text} is {digit}, or else {conclusion}: either way, {removal_text}.",
            join_with_and(&fins)
        )
    })
}

pub fn explain_wing(Step { pattern, remove, .. }: &Step) -> Option<String> {
    let (pivot, shared_digit) =
        (pattern.cells.first()?.cell, pattern.get_digits_by_role(Cover).first()?);
    let [first_pincer, second_pincer] = pattern.get_cells_by_role(Cover)[..] else { return None };
    let get_linking_digit =
        |pincer| pattern.get_digits_in(&[pincer]).without_member(shared_digit).first();
    let pivot_digits = pattern.get_digits_in(&[pivot]);
    let (shared_digit_cells, quantifier) = if pivot_digits.contains(shared_digit) {
        (vec![pivot, first_pincer, second_pincer], "all three")
    } else {
        (vec![first_pincer, second_pincer], "both")
    };
    Some(format!(
        "{pivot} is {}; if it is {} then {first_pincer} is {shared_digit}, and if it is {} then {second_pincer} is {shared_digit}. So {} is {shared_digit}: {}, which {} {quantifier}.",
        join_with_or(pivot_digits),
        get_linking_digit(first_pincer)?,
        get_linking_digit(second_pincer)?,
        join_with_or(&shared_digit_cells),
        format_removals(remove),
        select_plural_form(remove, "sees", "see"),
    ))
}

pub fn explain_colouring(Step { pattern, remove, .. }: &Step) -> Option<String> {
    let (digit, on_cells, off_cells) =
        (pattern.digits.first()?, pattern.get_cells_by_role(On), pattern.get_cells_by_role(Off));
    let reason = match pattern.houses.first() {
        None => "A cell that sees both colours cannot hold it".to_owned(),
        Some(conflict) => format!("One colour would put it twice in {}", conflict.house),
    };
    Some(format!(
        "The houses with two places for {digit} put it either in {} (one colour) or in {} (the other). {reason}, so {}.",
        join_with_and(&on_cells),
        join_with_and(&off_cells),
        format_removals(remove)
    ))
}

pub fn explain_remote_pair(Step { pattern, remove, .. }: &Step) -> Option<String> {
    let cells: Vec<_> = pattern.nodes.iter().step_by(2).flat_map(|node| &node.cells).collect();
    Some(format!(
        "{} each have only {} and each sees the next, so the two digits alternate along them. \
         A cell that sees {}, and also {}, sees both digits: {}.",
        join_with_and(&cells),
        join_with_and(pattern.digits),
        join_with_or(&pattern.get_cells_by_role(Base)),
        join_with_or(&pattern.get_cells_by_role(Cover)),
        format_removals(remove)
    ))
}
