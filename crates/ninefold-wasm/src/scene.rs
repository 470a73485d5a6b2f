//! The data that the board displays for a step or for a move of a method.

use ninefold::draw::{BranchDiagram, Marks, Role};
use ninefold::logic::Step;
use ninefold::worksheet::{CellContent, Effect, Event, step_summary};
use ninefold::{Position, Shape};
use serde::Serialize;

/// Marks as SVG. It never contains user text, so it is safe to insert as HTML.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "types.ts"))]
pub struct SvgMarkup(String);

impl SvgMarkup {
    /// The markup is empty if `marks` is: an empty document takes as long to write as a solve.
    pub fn new(marks: &Marks, shape: Shape) -> Self {
        Self(if *marks == Marks::default() { String::new() } else { marks.to_svg(shape) })
    }
}

/// An event that gives the content of a cell.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "types.ts"))]
struct CellEvent(
    #[cfg_attr(test, ts(type = r#"Extract<Event, { event: "placed" | "candidates" }>"#))] Event,
);

/// A position, its overlay and its description.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "types.ts"))]
#[serde(rename_all = "camelCase")]
pub struct Scene {
    cell_events: Vec<CellEvent>,
    text: String,
    overlay_svg: SvgMarkup,
    /// The effect that turns the player's position into this one.
    cumulative_effect: Effect,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    step_details: Option<StepDetails>,
}

/// The fields that only the scene of a logic step has.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "types.ts"))]
#[serde(rename_all = "camelCase")]
struct StepDetails {
    title: &'static str,
    summary: &'static str,
    location_text: String,
    location_overlay_svg: SvgMarkup,
    eureka: Option<String>,
    /// Pairs of CSS class and label.
    legend: Vec<(&'static str, &'static str)>,
    /// Pairs of title and SVG overlay, one for each branch of a forcing chain.
    branches: Vec<(String, SvgMarkup)>,
    effect: Effect,
}

/// The class that styles a legend entry in `StepDescription.svelte`.
fn get_css_class(role: Role) -> &'static str {
    match role {
        Role::Pattern => "pattern",
        Role::Secondary => "secondary",
        Role::Emphasis => "emphasis",
        Role::Remove => "remove",
        Role::Place => "place",
        Role::Violation => "violation",
    }
}

impl Scene {
    pub fn new(
        player_position: &Position,
        position: &Position,
        text: String,
        marks: &Marks,
    ) -> Self {
        let cells = position.get_shape().iter_cells();
        Self {
            cell_events: cells
                .map(|cell| CellEvent(CellContent::from_position(position, cell).to_event(cell)))
                .collect(),
            text,
            overlay_svg: SvgMarkup::new(marks, position.get_shape()),
            cumulative_effect: Effect::from_diff(player_position, position),
            step_details: None,
        }
    }

    pub fn from_step(player_position: &Position, position: &Position, step: &Step) -> Self {
        let (shape, marks) = (position.get_shape(), Marks::from(step));
        let branches = BranchDiagram::from_step(step)
            .into_iter()
            .map(|branch| (branch.title, SvgMarkup::new(&branch.marks, shape)));
        let step_details = StepDetails {
            title: step.technique.title(),
            summary: step.technique.get_summary(),
            location_text: step_summary::describe_location(step, shape).1,
            location_overlay_svg: SvgMarkup::new(&marks.to_location_only(), shape),
            eureka: step.to_eureka(),
            legend: marks.get_legend().map(|(role, label)| (get_css_class(role), label)).collect(),
            branches: branches.collect(),
            effect: [step].into_iter().collect(),
        };
        Self {
            step_details: Some(step_details),
            ..Self::new(player_position, position, step.to_text(), &marks)
        }
    }
}
