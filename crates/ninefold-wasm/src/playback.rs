//! Random access to the moves of a solving method.

use ninefold::method::Method;
use ninefold::worksheet::MethodTrace;
use ninefold::{Position, Stop, logic};
use serde::Serialize;

use crate::Result;
use crate::scene::Scene;

/// A seekable [`MethodTrace`]. Seeking backwards replays it from the start.
#[derive(Debug)]
pub struct MethodPlayback {
    method: Method,
    player_position: Position,
    initial_position: Position,
    trace: MethodTrace,
    move_count: usize,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "types.ts"))]
#[serde(rename_all = "camelCase")]
pub struct PlaybackFrame {
    scene: Option<Scene>,
    index: usize,
    is_last: bool,
}

impl MethodPlayback {
    /// If `is_unpruned`, the method starts with every candidate in every blank.
    pub fn new(method: Method, player_position: Position, is_unpruned: bool) -> Result<Self> {
        let digits_only = Position::new(
            player_position.givens().clone(),
            Some(player_position.digits().clone()),
            None,
        )?;
        let initial_position =
            if is_unpruned { logic::to_unpruned(&digits_only) } else { player_position.clone() };
        let trace = MethodTrace::new(method, &initial_position, &Stop::default());
        Ok(Self { method, player_position, initial_position, trace, move_count: 0 })
    }

    /// The frame of move `index`, or of the last move if `index` is past the end.
    pub fn seek_frame(&mut self, index: usize) -> PlaybackFrame {
        if index < self.move_count || self.trace.is_finished() {
            (self.trace, self.move_count) =
                (MethodTrace::new(self.method, &self.initial_position, &Stop::default()), 0);
        }
        let (mut position_before, mut last_entry) = (None, None);
        while self.move_count <= index && !self.trace.is_finished() {
            position_before = (self.move_count == index).then(|| self.trace.get_current_position());
            last_entry = self.trace.next();
            self.move_count += 1;
        }
        let is_last = self.trace.is_finished();
        let position = position_before
            .filter(|_| !is_last)
            .unwrap_or_else(|| self.trace.get_current_position());
        let scene = last_entry.map(|entry| {
            Scene::new(&self.player_position, &position, entry.to_text(), &entry.to_marks())
        });
        PlaybackFrame { scene, index: self.move_count - 1, is_last }
    }
}
