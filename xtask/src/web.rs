//! Tasks for the browser worksheet.

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

use crate::tools::{self, NPM, WASM_TARGET};

/// With the `web` profile, these flags keep the site under 900 KB compressed.
const RUST_FLAGS: [&str; 3] = [
    "-Ctarget-feature=+simd128",
    // The default thresholds of `opt-level=s` add 50 KB and no speed. Those of `z` are 3x slower.
    "-Cllvm-args=-inline-threshold=25",
    "-Cllvm-args=-inlinehint-threshold=100",
];

/// For link-time optimisation only. Unrolling short loops, which `opt-level=s` otherwise forbids,
/// gives the speed of `opt-level=3` for a sixth of its added size.
const LINK_TIME_FLAG: &str = "-Cllvm-args=-unroll-threshold=160";

/// The module and its generated JavaScript and TypeScript. Git ignores it.
const BINDINGS_DIRECTORY: &str = "web/src/engine/wasm";

#[derive(clap::Args)]
pub struct Args {
    /// Build into web/dist without serving
    #[arg(long)]
    build: bool,

    /// The port to serve on
    #[arg(long, default_value_t = 4173)]
    port: u16,
}

pub fn build_and_serve(shell: &Shell, args: &Args) -> Result<()> {
    let (web_shell, port) = (build_site(shell)?, args.port.to_string());
    if !args.build {
        cmd!(web_shell, "{NPM} run serve -- --port {port}").run()?;
    }
    Ok(())
}

pub fn run_tests(shell: &Shell) -> Result<()> {
    let web_shell = build_with_browser(shell)?;
    Ok(cmd!(web_shell, "{NPM} run test").run()?)
}

pub fn run_linters(shell: &Shell) -> Result<()> {
    let web_shell = prepare_sources(shell)?;
    Ok(cmd!(web_shell, "{NPM} run lint").run()?)
}

/// Calls [`build_site`], and installs Chromium.
pub fn build_with_browser(shell: &Shell) -> Result<Shell> {
    let web_shell = build_site(shell)?;
    tools::install_chromium(&web_shell)?;
    Ok(web_shell)
}

/// Calls [`prepare_sources`], and builds the site.
fn build_site(shell: &Shell) -> Result<Shell> {
    let web_shell = prepare_sources(shell)?;
    cmd!(web_shell, "{NPM} run build").run()?;
    Ok(web_shell)
}

/// Installs the npm packages, builds the engine into `web/src`, and returns a shell in `web`.
fn prepare_sources(shell: &Shell) -> Result<Shell> {
    let web_shell = tools::create_node_shell(shell)?;
    web_shell.change_dir("web");
    let installed_lock_file = "node_modules/.installed-lock.json";
    if web_shell.read_file(installed_lock_file).ok()
        != Some(web_shell.read_file("package-lock.json")?)
    {
        cmd!(web_shell, "{NPM} ci").run()?;
        web_shell.copy_file("package-lock.json", installed_lock_file)?;
    }
    build_engine(shell)?;
    generate_types(shell)?;
    Ok(web_shell)
}

fn build_engine(shell: &Shell) -> Result<()> {
    // Panic locations would otherwise embed the builder's home directory in the site.
    let cargo_home = shell.var("CARGO_HOME").context("CARGO_HOME is not set: run `cargo xtask`")?;
    let remap_flag = format!("--remap-path-prefix={cargo_home}=");
    tools::install_wasm_target(shell)?;
    // Other `RUSTFLAGS` in a shared target directory would invalidate the native builds.
    cmd!(shell, "cargo rustc --locked --profile web --package ninefold-wasm --crate-type cdylib")
        .args(["--target", WASM_TARGET, "--target-dir", "target/web", "--", LINK_TIME_FLAG])
        .env("CARGO_ENCODED_RUSTFLAGS", [&RUST_FLAGS[..], &[&remap_flag]].concat().join("\x1f"))
        .run()?;
    let module_path = format!("target/web/{WASM_TARGET}/web/ninefold_wasm.wasm");
    let bindgen_options = ["--package", "xtask", "--bin", "bindgen", "--features", "bindgen"];
    cmd!(
        shell,
        "cargo run --quiet --locked {bindgen_options...} -- {module_path} {BINDINGS_DIRECTORY}"
    )
    .run()?;
    Ok(())
}

/// Writes `types.ts`, the types of the JSON that the module exchanges. ts-rs exports from tests.
fn generate_types(shell: &Shell) -> Result<()> {
    Ok(cmd!(shell, "cargo test --quiet --locked --package ninefold-wasm --lib export_bindings")
        .env("TS_RS_EXPORT_DIR", shell.current_dir().join(BINDINGS_DIRECTORY))
        // `JSON.parse` never returns a `bigint`.
        .env("TS_RS_LARGE_INT", "number")
        .run()?)
}
