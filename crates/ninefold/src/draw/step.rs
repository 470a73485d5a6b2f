//! Converts a step to marks.

use super::{BranchDiagram, Link, Marks, Picture, Role};
use crate::grid::Position;
use crate::logic::{self, Step, Technique};

impl Picture {
    /// `step` on the candidates of the position that it was found in.
    pub fn from_step(position: &Position, step: &Step) -> Self {
        Self {
            branch_diagrams: BranchDiagram::from_step(step),
            ..Self::with_candidates(position).marked(step.into())
        }
    }
}

/// The pattern and its effects. For a long forcing chain, the assumptions replace the pattern:
/// [`BranchDiagram`] has the complete branches.
impl From<&Step> for Marks {
    fn from(step: &Step) -> Self {
        let (pattern, mut marks) = (&step.pattern, Self::default());
        for logic::HouseRole { house, role } in &pattern.houses {
            marks.mark_houses(to_mark_role(*role), [*house]);
        }
        for logic::CellRole { cell, role } in &pattern.cells {
            marks.cells(to_mark_role(*role), [*cell]);
        }
        for logic::CandidateRole { cell, digit, role } in &pattern.candidates {
            marks.mark_candidates(to_mark_role(*role), [(*cell, *digit)]);
            marks.set_legend_label(to_mark_role(*role), get_legend_label(step.technique, *role));
        }
        for link in &pattern.links {
            if let [Some(from), Some(to)] =
                [link.from, link.to].map(|index| pattern.nodes.get(index).cloned())
            {
                marks.add_link(Link { from, to, strong: link.strong });
            }
        }
        marks.mark_branch_overview(&pattern.branches);
        marks.mark_effects(step);
        marks
    }
}

fn to_mark_role(role: logic::Role) -> Role {
    match role {
        logic::Role::Base | logic::Role::On => Role::Pattern,
        logic::Role::Cover | logic::Role::Off => Role::Secondary,
        logic::Role::Bridge | logic::Role::Extra => Role::Emphasis,
    }
}

/// The legend label of the candidates in `role`.
fn get_legend_label(technique: Technique, role: logic::Role) -> &'static str {
    use logic::Role::*;
    let role_labels = technique.get_facts().role_labels;
    if let Some((_, label)) = role_labels.iter().find(|(labelled_role, _)| *labelled_role == role) {
        return label;
    }
    match role {
        On => "would be true",
        Off => "would be false",
        Extra if technique.needs_uniqueness() => "extra",
        Extra => "fin",
        Base => "pattern",
        Cover => "supporting",
        Bridge => "link",
    }
}
