//! The slow operations. The page cancels one by terminating the worker.

use std::fmt;

use ninefold::check::{Checker, Status};
use ninefold::draw::Marks;
use ninefold::generate::{Generator, Request};
use ninefold::logic::{Logic, Mistake, Rater};
use ninefold::worksheet::{Action, Assist, Assistant, Effect};
use ninefold::{Shape, Stop};
use serde::Serialize;
use wasm_bindgen::prelude::{JsError, wasm_bindgen};

use crate::codec::{decode_position, encode_position, read_puzzles};
use crate::playback::MethodPlayback;
use crate::scene::SvgMarkup;
use crate::step_list::StepCache;
use crate::{Result, to_json};

/// Runs jobs, and caches the latest step list and playback for the jobs that index into them.
#[wasm_bindgen]
#[derive(Default)]
pub struct Engine {
    assistant: Assistant,
    checker: Checker,
    logic: Logic,
    rater: Rater,
    step_cache: Option<StepCache>,
    playback: Option<MethodPlayback>,
}

impl fmt::Debug for Engine {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Engine").finish_non_exhaustive()
    }
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "types.ts"))]
#[serde(rename_all = "camelCase")]
struct CheckSummary {
    status: Status,
    verdict_text: &'static str,
    findings: Vec<String>,
    overlay_svg: SvgMarkup,
}

#[wasm_bindgen]
impl Engine {
    /// Creates an engine with empty caches.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Parses `text`, and returns its first puzzles as a `ReadResult`.
    #[wasm_bindgen(js_name = readPuzzles)]
    pub fn read_puzzles(&self, text: &str) -> Result<String> {
        to_json(&read_puzzles(text)?)
    }

    /// Generates a puzzle, and returns its encoded position.
    #[wasm_bindgen(js_name = generatePuzzle)]
    pub fn generate_puzzle(
        &self,
        seed: u32,
        size: usize,
        level: Option<String>,
        technique: Option<String>,
    ) -> Result<String> {
        let request = Request {
            shape: Shape::of_size(size)?,
            level: level.as_deref().map(str::parse).transpose()?,
            technique: technique.as_deref().map(str::parse).transpose()?,
            ..Request::default()
        };
        to_json(&encode_position(&Generator::new(request, seed.into())?.puzzle(0)?.puzzle.into())?)
    }

    /// Checks that `position` has exactly one solution, and returns a `CheckSummary`.
    #[wasm_bindgen(js_name = checkPuzzle)]
    pub fn check_puzzle(&mut self, position: &str) -> Result<String> {
        let position = decode_position(position)?;
        let report = self.checker.check(&position);
        to_json(&CheckSummary {
            status: report.status,
            verdict_text: report.get_verdict_text(),
            findings: report.describe_findings(),
            overlay_svg: SvgMarkup::new(
                &Marks::from_report(&position, &report),
                position.get_shape(),
            ),
        })
    }

    /// See [`Logic::level`].
    #[wasm_bindgen(js_name = findLevel)]
    pub fn find_level(&mut self, position: &str) -> Result<String> {
        to_json(&self.logic.level(&decode_position(position)?)?)
    }

    /// The rating of `position`, or `null` if it has none.
    #[wasm_bindgen(js_name = ratePuzzle)]
    pub fn rate_puzzle(&mut self, position: &str) -> Result<String> {
        let rated = self.rater.rate(&decode_position(position)?).ok();
        to_json(&rated.map(|rated| rated.rating.to_string()))
    }

    /// The cells whose digit or candidates contradict the solution.
    #[wasm_bindgen(js_name = findMistakes)]
    pub fn find_mistakes(&mut self, position: &str) -> Result<String> {
        to_json(&Vec::from_iter(
            self.logic.find_mistakes(&decode_position(position)?).iter().map(Mistake::get_cell),
        ))
    }

    /// The [`Effect`] of the [`Assist`] called `name`.
    #[wasm_bindgen(js_name = runAssist)]
    pub fn run_assist(&mut self, position: &str, name: &str) -> Result<String> {
        let assist: Assist = name.parse()?;
        match self.assistant.compute_action(
            assist,
            &decode_position(position)?,
            &Stop::default(),
        )? {
            Action::Apply(effect) => Ok(effect.to_json()),
            _ => Ok(Effect::default().to_json()),
        }
    }

    /// Finds and caches the steps in `scope`, a `StepScope`, and returns a `StepList`.
    #[wasm_bindgen(js_name = listSteps)]
    pub fn list_steps(&mut self, position: &str, scope: &str) -> Result<String> {
        let scope = serde_json::from_value(scope.into())?;
        let (step_cache, step_list) =
            StepCache::find_steps(&mut self.logic, decode_position(position)?, scope)?;
        self.step_cache = Some(step_cache);
        to_json(&step_list)
    }

    /// The `Scene` of step `index` of the latest [`list_steps`](Self::list_steps).
    #[wasm_bindgen(js_name = getStepScene)]
    pub fn get_step_scene(&self, index: usize) -> Result<String> {
        let scene = self.step_cache.as_ref().and_then(|cache| cache.render_scene(index));
        to_json(&scene.ok_or_else(create_missing_state_error)?)
    }

    /// Starts `method` at `position`, and returns its first `PlaybackFrame`.
    #[wasm_bindgen(js_name = startPlayback)]
    pub fn start_playback(
        &mut self,
        position: &str,
        method: &str,
        is_unpruned: bool,
    ) -> Result<String> {
        self.playback =
            Some(MethodPlayback::new(method.parse()?, decode_position(position)?, is_unpruned)?);
        self.seek_playback(0)
    }

    /// Frame `index` of the latest [`start_playback`](Self::start_playback).
    #[wasm_bindgen(js_name = seekPlayback)]
    pub fn seek_playback(&mut self, index: usize) -> Result<String> {
        to_json(&self.playback.as_mut().ok_or_else(create_missing_state_error)?.seek_frame(index))
    }
}

fn create_missing_state_error() -> JsError {
    JsError::new("that was cancelled: start it again")
}
