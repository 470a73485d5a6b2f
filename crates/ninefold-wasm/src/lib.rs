//! WebAssembly bindings for the worksheet in `web/`, whose Playwright tests cover them.
//!
//! A [`WorksheetHandle`] lives on the main thread and does only fast operations. An [`Engine`]
//! lives in a Web Worker and does the slow ones. Values cross the boundary as JSON, with the
//! TypeScript types that `cargo xtask` generates through ts-rs.

mod catalogue;
mod codec;
mod engine;
mod playback;
mod scene;
mod step_list;
mod worksheet_handle;

pub use engine::Engine;
pub use worksheet_handle::WorksheetHandle;

/// JavaScript receives an error as an exception with the same message.
type Result<T> = std::result::Result<T, wasm_bindgen::JsError>;

fn to_json(value: &impl serde::Serialize) -> Result<String> {
    Ok(serde_json::to_string(value)?)
}

/// No exported type depends on `Action` or `Event`, so ts-rs would omit them.
#[test]
fn export_bindings_worksheet() -> std::result::Result<(), ts_rs::ExportError> {
    use ninefold::worksheet::{Action, Event};
    use ts_rs::{Config, TS};

    Action::export_all(&Config::from_env())?;
    Event::export_all(&Config::from_env())
}
