//! Lists steps for the page, and renders their scenes lazily.

use ninefold::Position;
use ninefold::draw::{Marks, Role};
use ninefold::explain::replay_steps;
use ninefold::logic::{Hint, Level, Logic, Mistake, PathSummary, Status, Step};
use ninefold::worksheet::{MistakeCorrection, step_summary};
use serde::{Deserialize, Serialize};

use crate::Result;
use crate::scene::{Scene, SvgMarkup};

/// Which steps to list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "types.ts"))]
#[serde(rename_all = "lowercase")]
pub enum StepScope {
    Next,
    Available,
    Path,
}

/// The listed steps.
#[derive(Debug)]
pub struct StepCache {
    player_position: Position,
    scope: StepScope,
    steps: Vec<Step>,
}

impl StepCache {
    /// Finds the steps in `scope`, and returns them with their summaries.
    pub fn find_steps(
        logic: &mut Logic,
        player_position: Position,
        scope: StepScope,
    ) -> Result<(Self, StepList)> {
        let mut hint = logic.hint(&player_position);
        if scope == StepScope::Path && !hint.steps.is_empty() {
            let path = logic.path(&player_position);
            let PathSummary { status, stop_reason, contradiction, .. } = path.end;
            hint.status = if status == Status::Solved { Status::Open } else { status };
            (hint.steps, hint.stop_reason, hint.contradiction) =
                (path.steps, stop_reason, contradiction);
        }
        // A position can have hundreds of forcing chains, so only the simplest is listed.
        let techniques = Level::Expert.techniques();
        if scope == StepScope::Available
            && hint.steps.iter().any(|step| techniques.contains(step.technique))
        {
            hint.steps = logic.all_steps(&player_position, techniques)?;
        }
        let step_list = build_step_list(&hint, &player_position);
        Ok((Self { player_position, scope, steps: hint.steps }, step_list))
    }

    /// Replays a path on each call, which keeps `find_steps` from computing unused positions.
    pub fn render_scene(&self, index: usize) -> Option<Scene> {
        let first_index = if self.scope == StepScope::Path { 0 } else { index };
        let steps = self.steps.get(first_index..=index)?;
        let position = replay_steps(&self.player_position, steps).ok()?.pop()?;
        Some(Scene::from_step(&self.player_position, &position, steps.last()?))
    }
}

/// The summaries of the steps, and any mistakes that prevent them.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "types.ts"))]
#[serde(rename_all = "camelCase")]
pub struct StepList {
    steps: Vec<StepSummary>,
    /// Why there is no step, or a warning about the listed ones.
    error_message: Option<String>,
    overlay_svg: SvgMarkup,
    correction: Option<MistakeCorrection>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "types.ts"))]
#[serde(rename_all = "camelCase")]
struct StepSummary {
    title: &'static str,
    level: Level,
    effect_text: String,
}

fn build_step_list(hint: &Hint, position: &Position) -> StepList {
    let summarize_step = |step: &Step| StepSummary {
        title: step.technique.title(),
        level: step.technique.level(),
        effect_text: step_summary::format_effect(step),
    };
    let mut marks = Marks::default();
    marks.cells(Role::Violation, hint.mistakes.iter().map(Mistake::get_cell));
    StepList {
        steps: hint.steps.iter().map(summarize_step).collect(),
        error_message: if hint.steps.is_empty() {
            Some(hint.to_string())
        } else {
            hint.get_warning()
        },
        overlay_svg: SvgMarkup::new(&marks, position.get_shape()),
        correction: (!hint.mistakes.is_empty()).then(|| hint.mistakes[..].into()),
    }
}
