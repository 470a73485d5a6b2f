//! The technique catalogue from which the page builds its menus.

use ninefold::logic::{Level, Technique};
use serde::Serialize;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::{Result, to_json};

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "types.ts"))]
struct TechniqueInfo {
    name: &'static str,
    title: &'static str,
    summary: &'static str,
    level: Level,
}

/// All techniques as `TechniqueInfo`, easiest first.
#[wasm_bindgen(js_name = listTechniques)]
pub fn list_techniques() -> Result<String> {
    let to_info = |technique: &Technique| TechniqueInfo {
        name: technique.as_str(),
        title: technique.title(),
        summary: technique.get_summary(),
        level: technique.level(),
    };
    to_json(&Technique::ALL.iter().map(to_info).collect::<Vec<_>>())
}
