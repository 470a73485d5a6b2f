//! Finds the variant rule that the fields of an object or a table row declare.

use super::field_role::FieldRole;
use super::value::{Data, Value};
use crate::format::codec::variant;
use crate::grid::Shape;

/// The fields of an f-puzzles object that are not constraints.
const FPUZZLES_METADATA: [&[u8]; 9] = [
    b"size",
    b"grid",
    b"title",
    b"author",
    b"ruleset",
    b"solution",
    b"highlightConflicts",
    b"disabledlogic",
    b"truecandidatesoptions",
];

/// The rule that `field`, whose name has `role`, adds to a puzzle.
#[inline]
pub fn find_rule(role: FieldRole, field: &Value) -> Option<String> {
    match role {
        FieldRole::Rule(rule) => field.is_truthy().then(|| rule.into()),
        FieldRole::Regions => has_irregular_regions(field).then(|| variant::JIGSAW.into()),
        FieldRole::RuleDescription => find_described_rule(field),
        FieldRole::Title => variant::find_in_title(&field.to_text()?).map(Into::into),
        _ => None,
    }
}

fn find_described_rule(value: &Value) -> Option<String> {
    if let Some(text) = value.to_text() {
        let name = if text.eq_ignore_ascii_case(b"x") { b"diagonal" } else { &*text };
        return variant::find_rule_name(name).map(Into::into);
    }
    let find_in_child = |child: &Value| match child.key {
        b"" => find_described_rule(child),
        // Any constraint with cells is a rule, even if its type is unknown.
        b"type" if value.get_field("cells").is_some() => find_described_rule(child)
            .or(Some(format!("{:.24}", String::from_utf8_lossy(&child.to_text()?)))),
        key => find_rule(FieldRole::from_name(key), child),
    };
    value.get_children().iter().find_map(find_in_child)
}

/// In an f-puzzles object, the name of the first field that holds a constraint or a drawing.
pub fn find_fpuzzles_rule(object: &Value) -> Option<String> {
    let first_cell = object.get_field("grid")?.get_children().first()?.get_children().first()?;
    (first_cell.is_object() && object.get_field("size").is_some()).then_some(())?;
    let is_constraint = |field: &&Value| {
        !FPUZZLES_METADATA.contains(&field.key)
            && field.is_truthy()
            && !matches!(field.data, Data::Text(_) | Data::EscapedText(_))
    };
    let field = object.get_children().iter().find(is_constraint)?;
    Some(format!("{:.24}", String::from_utf8_lossy(field.key)))
}

/// Whether `field` holds regions other than the boxes, as a label for each cell or in any other
/// form.
fn has_irregular_regions(field: &Value) -> bool {
    let labels = match field.to_text() {
        Some(text) => Some(text.into_owned()),
        None => field.to_codes().map(|codes| codes.to_vec()).or_else(|| {
            field
                .get_children()
                .iter()
                .map(|row| Some(row.to_codes()?.to_vec()))
                .collect::<Option<Vec<_>>>()
                .map(|rows| rows.concat())
        }),
    };
    labels.is_none_or(|labels| {
        let shape = Shape::of_size(labels.len().isqrt());
        labels.len() >= 16 && !shape.is_ok_and(|shape| variant::is_box_map(&labels, shape))
    })
}
