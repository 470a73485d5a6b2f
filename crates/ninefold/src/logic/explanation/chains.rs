//! Explanations and Eureka notation for chains.

use std::fmt::Write;

use itertools::Itertools;

use super::phrases::{format_removals, join_with_and, join_with_or, select_plural_form};
use crate::logic::{Node, Pattern, Step};

/// Explains a single-digit chain of four nodes: two strong links joined by a weak link.
pub fn explain_turbot_fish(Step { pattern, remove, .. }: &Step) -> Option<String> {
    let ([start, first_middle, second_middle, end], [first_link, weak_link, last_link]) =
        (&pattern.nodes[..], &pattern.links[..])
    else {
        return None;
    };
    let format_cells = |left: &Node, right: &Node| {
        join_with_or([&left.cells[..], &right.cells].concat()).to_string()
    };
    Some(format!(
        "In {}, {digit} fits only in {}; in {}, only in {}. As {} cannot have it both in {} and in {}, it is in {}: {}.",
        first_link.house?,
        format_cells(start, first_middle),
        last_link.house?,
        format_cells(second_middle, end),
        weak_link.house?,
        join_with_or(&first_middle.cells),
        join_with_or(&second_middle.cells),
        format_cells(start, end),
        format_removals(remove),
        digit = start.digit,
    ))
}

pub fn explain_w_wing(Step { pattern, remove, .. }: &Step) -> Option<String> {
    let [start, _, first_bridge, second_bridge, _, end] = &pattern.nodes[..] else { return None };
    let end_cells = [&start.cells[..], &end.cells].concat();
    Some(format!(
        "{} have only {}, and cannot both be {bridge_digit}, since they see {}, the only places for {bridge_digit} in {}. \
         So one of them is {}: {}, which {} both.",
        join_with_and(&end_cells),
        join_with_and(pattern.digits),
        join_with_and([&first_bridge.cells[..], &second_bridge.cells].concat()),
        pattern.links.get(2)?.house?,
        start.digit,
        format_removals(remove),
        select_plural_form(remove, "sees", "see"),
        bridge_digit = first_bridge.digit,
    ))
}

/// Explains any chain or loop, one clause per link.
pub fn explain_chain(Step { pattern, remove, .. }: &Step) -> Option<String> {
    let Pattern { nodes, links, .. } = pattern;
    let (first, last) = (nodes.first()?, nodes.last()?);
    let (first_link, last_link) = (links.first()?, links.last()?);
    let mut text = format!(
        "If {}",
        if first_link.strong { format_false_node(first) } else { format_true_node(first) }
    );
    for (index, link) in links.iter().enumerate() {
        let (node, connective) = (nodes.get(link.to)?, if index == 0 { "," } else { ", so" });
        _ = match link.house {
            Some(house) if link.strong => {
                write!(
                    text,
                    "{connective} {house} needs its {} in {}",
                    node.digit,
                    join_with_or(&node.cells)
                )
            }
            None if link.strong => write!(text, "{connective} it is {}", node.digit),
            _ => write!(
                text,
                "{} then {}",
                if index == 0 { "," } else { ";" },
                format_false_node(node)
            ),
        };
    }
    let conclusion = match (last_link.to == 0, first_link.strong, last_link.strong) {
        (false, ..) if first.digit == last.digit => {
            format!("So {} is {}:", join_with_or([&first.cells[..], &last.cells].concat().into_iter().unique()), first.digit)
        }
        (false, ..) => format!("So {}, or {}: either way,", format_true_node(first), format_true_node(last)),
        (true, true, true) => format!("That is a contradiction, so {}:", format_true_node(first)),
        (true, false, _) => "That is a contradiction, so".to_owned(),
        (true, true, false) => {
            "The loop is closed, so either all of that holds or all of its opposite does: either way,".to_owned()
        }
    };
    Some(format!("{text}. {conclusion} {}.", format_removals(remove)))
}

fn format_true_node(node: &Node) -> String {
    format!("{} is {}", join_with_or(&node.cells), node.digit)
}

fn format_false_node(node: &Node) -> String {
    format!(
        "{} {} not {}",
        join_with_and(&node.cells),
        select_plural_form(&node.cells, "is", "are"),
        node.digit
    )
}

/// Formats a chain as `(5=3)r1c1-(3)r1c7=(3)r45c7 => r4c1<>3`.
/// `=` is a strong link, and `-` a weak one.
pub fn format_eureka(Step { pattern, remove, .. }: &Step) -> Option<String> {
    let mut node = pattern.nodes.first()?;
    let mut text = format!("({}", node.digit);
    for link in &pattern.links {
        let (next, sign) = (pattern.nodes.get(link.to)?, if link.strong { '=' } else { '-' });
        _ = match link.house {
            None => write!(text, "{sign}{}", next.digit),
            Some(_) => write!(text, "){}{sign}({}", format_node_cells(node), next.digit),
        };
        node = next;
    }
    let effects = remove
        .iter()
        .map(|candidate| format!("{}<>{}", candidate.cell, candidate.digit))
        .join(", ");
    Some(format!("{text}){} => {effects}", format_node_cells(node)))
}

/// Formats a group as `r1c23`, unless a coordinate above 9 would make that ambiguous.
fn format_node_cells(node: &Node) -> String {
    let rows = node.cells.iter().map(|cell| cell.row() + 1).dedup();
    let columns = node.cells.iter().map(|cell| cell.column() + 1).dedup();
    if rows.clone().chain(columns.clone()).all(|coordinate| coordinate < 10) {
        format!("r{}c{}", rows.format(""), columns.format(""))
    } else {
        node.cells.iter().join("|")
    }
}
