//! Formatting helpers and pattern queries that the explanations share.

use std::fmt::{self, Display};

use itertools::Itertools;

use crate::grid::{Cell, DigitSet, House};
use crate::logic::{Candidate, Pattern, Role};

/// Formats `items` as `a`, `a and b`, or `a, b and c`.
pub fn join_with_and<T: Display>(items: impl IntoIterator<Item = T> + Clone) -> impl Display {
    join_items(items, " and ")
}

/// Formats `items` as `a`, `a or b`, or `a, b or c`.
pub fn join_with_or<T: Display>(items: impl IntoIterator<Item = T> + Clone) -> impl Display {
    join_items(items, " or ")
}

fn join_items<T: Display>(
    items: impl IntoIterator<Item = T> + Clone,
    last_separator: &str,
) -> impl Display {
    fmt::from_fn(move |f| {
        let mut items = items.clone().into_iter().enumerate().peekable();
        while let Some((index, item)) = items.next() {
            let separator = if items.peek().is_some() { ", " } else { last_separator };
            write!(f, "{}{item}", if index == 0 { "" } else { separator })?;
        }
        Ok(())
    })
}

/// Formats `houses` as `rows 1 and 5` if they have one kind, or else as `box 2 and row 1`.
pub fn format_houses(houses: &[House]) -> String {
    match houses {
        [first, _, ..] if houses.iter().map(|house| house.get_kind()).all_equal() => {
            format!(
                "{}s {}",
                first.get_kind(),
                join_with_and(houses.iter().map(|house| house.get_index() + 1))
            )
        }
        _ => join_with_and(houses).to_string(),
    }
}

/// Formats `removals` as `remove 3 and 5 from r1c1, and 7 from r1c2 and r1c3`, grouped by cell or
/// by digit, whichever has fewer groups.
pub fn format_removals(removals: &[Candidate]) -> String {
    let iter_digits_of = |cell| {
        removals
            .iter()
            .filter(move |candidate| candidate.cell == cell)
            .map(|candidate| candidate.digit)
    };
    let iter_cells_of = |digit| {
        removals
            .iter()
            .filter(move |candidate| candidate.digit == digit)
            .map(|candidate| candidate.cell)
    };
    let (mut by_cell, mut by_digit) =
        (Vec::<(DigitSet, Vec<Cell>)>::new(), Vec::<(DigitSet, Vec<Cell>)>::new());
    for cell in removals.iter().map(|candidate| candidate.cell).dedup() {
        let digits = iter_digits_of(cell).collect();
        match by_cell.iter_mut().find(|group| group.0 == digits) {
            Some(group) => group.1.push(cell),
            None => by_cell.push((digits, vec![cell])),
        }
    }
    for digit in removals.iter().map(|candidate| candidate.digit).collect::<DigitSet>() {
        let cells = iter_cells_of(digit).collect_vec();
        match by_digit.iter_mut().find(|group| group.1 == cells) {
            Some(group) => group.0.insert(digit),
            None => by_digit.push((DigitSet::from_member(digit), cells)),
        }
    }
    let groups = if by_cell.len() < by_digit.len() { by_cell } else { by_digit };
    let groups = groups
        .iter()
        .map(|(digits, cells)| format!("{} from {}", join_with_and(*digits), join_with_and(cells)));
    format!("remove {}", join_items(groups, ", and "))
}

/// Returns `singular` if `items` has one element, or else `plural`.
pub fn select_plural_form<T>(
    items: &[T],
    singular: &'static str,
    plural: &'static str,
) -> &'static str {
    if items.len() == 1 { singular } else { plural }
}

impl Pattern {
    pub(in crate::logic) fn get_houses_by_role(&self, role: Role) -> Vec<House> {
        self.houses.iter().filter(|entry| entry.role == role).map(|entry| entry.house).collect()
    }

    pub(in crate::logic) fn get_cells_by_role(&self, role: Role) -> Vec<Cell> {
        self.cells.iter().filter(|entry| entry.role == role).map(|entry| entry.cell).collect()
    }

    pub(in crate::logic) fn get_digits_by_role(&self, role: Role) -> DigitSet {
        self.candidates.iter().filter(|entry| entry.role == role).map(|entry| entry.digit).collect()
    }

    /// Returns the digits of the pattern's candidates in `cells`.
    pub(in crate::logic) fn get_digits_in(&self, cells: &[Cell]) -> DigitSet {
        self.candidates
            .iter()
            .filter(|entry| cells.contains(&entry.cell))
            .map(|entry| entry.digit)
            .collect()
    }
}
