//! Bindings for the worksheet model.

use std::sync::mpsc::Receiver;

use ninefold::worksheet::{Event, Worksheet};
use ninefold::{Cell, Grid, Position, Shape};
use serde::Serialize;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::codec::{decode_position, encode_position};
use crate::{Result, to_json};

/// A [`Worksheet`] with one observer.
#[wasm_bindgen]
#[derive(Debug)]
pub struct WorksheetHandle {
    worksheet: Worksheet,
    events: Receiver<Event>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "types.ts"))]
#[serde(rename_all = "camelCase")]
struct GridLayout {
    size: usize,
    box_height: usize,
    box_width: usize,
    cells: Vec<Cell>,
}

impl From<Worksheet> for WorksheetHandle {
    fn from(mut worksheet: Worksheet) -> Self {
        Self { events: worksheet.observe(), worksheet }
    }
}

#[wasm_bindgen]
impl WorksheetHandle {
    /// See [`Worksheet::with_candidate_mode`]. `candidate_mode` is JSON.
    #[wasm_bindgen(js_name = fromPosition)]
    pub fn from_position(position: &str, candidate_mode: &str) -> Result<Self> {
        Ok(Worksheet::with_candidate_mode(
            &decode_position(position)?,
            serde_json::from_str(candidate_mode)?,
        )
        .into())
    }

    /// An empty draft, with the default shape for `size`.
    #[wasm_bindgen(js_name = createEmptyDraft)]
    pub fn create_empty_draft(size: usize) -> Result<Self> {
        Ok(Worksheet::new_draft(&Grid::empty(Shape::of_size(size)?)).into())
    }

    /// A draft whose editable digits are this worksheet's givens.
    #[wasm_bindgen(js_name = toDraft)]
    pub fn to_draft(&self) -> Self {
        Worksheet::new_draft(self.worksheet.get_position().givens()).into()
    }

    /// See [`Worksheet::restore`].
    pub fn restore(text: &str) -> Result<Self> {
        Ok(Worksheet::restore(text)?.into())
    }

    /// See [`Worksheet::save`].
    pub fn save(&self) -> String {
        self.worksheet.save()
    }

    /// See [`Worksheet::act`].
    pub fn act(&mut self, action: &str) -> Result<bool> {
        Ok(self.worksheet.act(&serde_json::from_str(action)?)?)
    }

    /// The [`Event`]s since the previous call.
    #[wasm_bindgen(js_name = drainEvents)]
    pub fn drain_events(&self) -> Result<String> {
        to_json(&self.events.try_iter().collect::<Vec<_>>())
    }

    /// The `GridLayout`: the dimensions, and the cell names in row-major order.
    #[wasm_bindgen(js_name = getLayout)]
    pub fn get_layout(&self) -> Result<String> {
        let shape = self.worksheet.get_shape();
        let (box_height, box_width) = (shape.get_box_height(), shape.get_box_width());
        to_json(&GridLayout {
            size: shape.get_size(),
            box_height,
            box_width,
            cells: shape.iter_cells().collect(),
        })
    }

    /// The peers of `cell`.
    #[wasm_bindgen(js_name = getPeers)]
    pub fn get_peers(&self, cell: &str) -> Result<String> {
        to_json(&self.worksheet.get_shape().peers(cell.parse()?))
    }

    /// See [`Worksheet::get_position`].
    #[wasm_bindgen(js_name = getPosition)]
    pub fn get_position(&self) -> Result<String> {
        encode_position(&self.worksheet.get_position())
    }

    /// See [`Worksheet::get_hint_position`].
    #[wasm_bindgen(js_name = getHintPosition)]
    pub fn get_hint_position(&self) -> Result<String> {
        encode_position(&self.worksheet.get_hint_position())
    }

    /// See [`Worksheet::get_puzzle`].
    #[wasm_bindgen(js_name = getPuzzle)]
    pub fn get_puzzle(&self) -> Result<String> {
        encode_position(&self.worksheet.get_puzzle())
    }

    /// The puzzle whose givens are all digits of this worksheet.
    #[wasm_bindgen(js_name = getDraftPuzzle)]
    pub fn get_draft_puzzle(&self) -> Result<String> {
        encode_position(&Position::from(self.worksheet.get_position().digits().clone()))
    }
}
