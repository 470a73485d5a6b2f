//! `bindgen MODULE OUTPUT_DIRECTORY` generates the JavaScript bindings of a WebAssembly module.
//!
//! `Cargo.lock` keeps this at the wasm-bindgen version that the module uses. It is a separate
//! binary so that the other tasks do not have to compile it.

mod function_order;

use std::fs;
use std::path::Path;

use anyhow::{Result, bail};

fn main() -> Result<()> {
    let [_, module_path, output_directory] = &std::env::args_os().collect::<Vec<_>>()[..] else {
        bail!("usage: bindgen MODULE OUTPUT_DIRECTORY");
    };
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    bindgen.input_path(module_path).web(true)?.typescript(true).generate(output_directory)?;
    let output_path = Path::new(output_directory).join(format!("{}_bg.wasm", bindgen.stem()?));
    Ok(fs::write(&output_path, function_order::sort_functions(&fs::read(&output_path)?)?)?)
}
