//! Explanations and Eureka notation for forcing chains.
//!
//! A branch states each placement with its reason. It omits the eliminations that a placement
//! causes in its cell and its peers.

use itertools::Itertools;

use super::phrases::{format_removals, join_with_or};
use crate::logic::{Branch, Implication, Reason, Step};

pub fn explain_forcing_chain(step: &Step) -> Option<String> {
    let result = match step.place.first() {
        Some(placed) => format!("place {} in {}", placed.digit, placed.cell),
        None => format_removals(&step.remove),
    };
    Some(format!("{}: {result}.", format_argument(step)?))
}

/// Formats the branches and their common conclusion, without the step's effect.
fn format_argument(Step { pattern, .. }: &Step) -> Option<String> {
    let (branches, is_refutation) = (&pattern.branches, pattern.branches.len() == 1);
    let cases = branches.iter().map(|branch| format_branch(branch, is_refutation)).join(". ");
    let assumptions =
        branches.iter().filter_map(|branch| branch.implications.first()).collect_vec();
    let case_split = match (&assumptions[..], pattern.houses.first()) {
        ([] | [_], _) => return is_refutation.then_some(cases),
        ([_, second], _) if !second.on => String::new(),
        ([first, ..], Some(base)) => {
            let cells = join_with_or(assumptions.iter().map(|implication| implication.cell));
            format!("In {}, {} fits only in {cells}. ", base.house, first.digit)
        }
        ([first, ..], None) => {
            format!(
                "{} is {}. ",
                first.cell,
                join_with_or(assumptions.iter().map(|implication| implication.digit))
            )
        }
    };
    let quantifier = if assumptions.len() == 2 { "Either way" } else { "In every case" };
    Some(format!(
        "{case_split}{cases}. {quantifier}, {}",
        format_implication(branches.first()?.implications.last()?)
    ))
}

/// Formats `branch` as one sentence, from its assumption to its conclusion.
fn format_branch(branch: &Branch, ends_in_contradiction: bool) -> String {
    let [assumption, middle @ .., last] = &branch.implications[..] else {
        return branch
            .implications
            .iter()
            .map(|implication| format!("Suppose that {}", format_implication(implication)))
            .join("");
    };
    let is_stated = |implication: &&Implication| {
        implication.on || matches!(implication.reason, Reason::Step(_))
    };
    let stated_implications =
        middle.iter().filter(is_stated).chain((!ends_in_contradiction).then_some(last));
    // One nested step may eliminate several candidates.
    let groups = stated_implications.chunk_by(|implication| {
        (implication.on.then_some((implication.cell, implication.digit)), &implication.reason)
    });
    let mut clauses: Vec<String> = (groups.into_iter())
        .map(|((placement, reason), group)| {
            group.map(format_implication).join(" and ")
                + &format_reason(placement.is_some(), reason)
        })
        .collect();
    if ends_in_contradiction {
        clauses.push(format_contradiction(last));
    }
    let last = clauses.pop().unwrap_or_default();
    let earlier_clauses =
        if clauses.is_empty() { String::new() } else { clauses.join(", ") + ", and so " };
    format!("If {}, then {earlier_clauses}{last}", format_implication(assumption))
}

fn format_implication(implication: &Implication) -> String {
    format!(
        "{} {} {}",
        implication.cell,
        if implication.on { "is" } else { "is not" },
        implication.digit
    )
}

fn format_reason(is_on: bool, reason: &Reason) -> String {
    match reason {
        Reason::Step(step) => {
            let text = format_argument(step).unwrap_or_else(|| step.to_text());
            format!(" [{}]", text.trim_end_matches('.'))
        }
        Reason::Cell if is_on => " (its last candidate)".to_owned(),
        Reason::House(house) if is_on => format!(" (last place in {house})"),
        _ => String::new(),
    }
}

/// Formats the constraint that is violated when `implication` negates an earlier one.
fn format_contradiction(implication: &Implication) -> String {
    match (&implication.reason, implication.on) {
        (Reason::House(house), true) => format!("{house} has no place for {}", implication.digit),
        (Reason::House(house), false) => format!("{house} holds {} twice", implication.digit),
        (_, true) => format!("{} has no candidate", implication.cell),
        (_, false) => format!("{} holds two digits", implication.cell),
    }
}

/// Formats a step of two or more linear branches, or returns `None`:
/// `(2)r1c1-(2=5)r1c4-(5)r3c4 || (7)r1c1-... => r3c4<>5`.
pub fn format_eureka(step: &Step) -> Option<String> {
    let branches = &step.pattern.branches;
    let branch_texts: Vec<String> =
        branches.iter().map(format_branch_eureka).collect::<Option<_>>()?;
    let placed =
        step.place.iter().map(|candidate| format!("{}={}", candidate.cell, candidate.digit));
    let removed =
        step.remove.iter().map(|candidate| format!("{}<>{}", candidate.cell, candidate.digit));
    (branch_texts.len() > 1)
        .then(|| format!("{} => {}", branch_texts.join(" || "), placed.chain(removed).join(", ")))
}

fn format_branch_eureka(Branch { implications }: &Branch) -> Option<String> {
    let mut text = format!("({}", implications.first()?.digit);
    for (index, (from, to)) in implications.iter().tuple_windows().enumerate() {
        let sign = if to.on { '=' } else { '-' };
        text += &match to.reason {
            Reason::Cell if to.parents == [index] => format!("{sign}{}", to.digit),
            Reason::House(_) if to.parents == [index] => {
                format!("){}{sign}({}", from.cell, to.digit)
            }
            _ => return None,
        };
    }
    Some(format!("{text}){}", implications.last()?.cell))
}
