//! Development tasks. Each installs its dependencies.

mod python;
mod tools;
mod web;

use std::path::Path;

use anyhow::Result;
use clap::{Parser, ValueEnum};
use xshell::{Shell, cmd};

#[derive(Parser)]
#[command(
    bin_name = "cargo xtask",
    about = "Ninefold's development tasks. Each installs its dependencies"
)]
enum Task {
    /// Run the tests of the given parts, or of all parts
    Test { parts: Vec<Part> },
    /// Run the formatters, the linters and the type checkers
    Lint { parts: Vec<Part> },
    /// Build the browser worksheet and serve it locally
    Web(web::Args),
    /// Run one of the benchmarks in bench/src/bin
    Bench {
        #[arg(default_value = "solve")]
        name: String,
        /// Arguments passed to the benchmark
        #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
        arguments: Vec<String>,
    },
}

#[derive(Clone, Copy, ValueEnum)]
enum Part {
    Rust,
    Python,
    Web,
}

fn main() -> Result<()> {
    let shell = Shell::new()?;
    shell.change_dir(
        Path::new(env!("CARGO_MANIFEST_DIR"))
            .parent()
            .expect("CARGO_MANIFEST_DIR has a parent directory"),
    );
    // Tests run in their crate's directory, so the path must be absolute.
    if let Some(corpus_directory) = std::env::var_os("NINEFOLD_CORPUS") {
        shell.set_var("NINEFOLD_CORPUS", std::path::absolute(corpus_directory)?);
    }
    match Task::parse() {
        Task::Test { parts } => get_selected_parts(&parts).iter().try_for_each(|part| match part {
            Part::Rust => Ok(cmd!(shell, "cargo test --locked").run()?),
            Part::Python => python::run_tests(&shell),
            Part::Web => web::run_tests(&shell),
        }),
        Task::Lint { parts } => get_selected_parts(&parts).iter().try_for_each(|part| match part {
            Part::Rust => lint_rust(&shell),
            Part::Python => python::run_linters(&shell),
            Part::Web => web::run_linters(&shell),
        }),
        Task::Web(args) => web::build_and_serve(&shell, &args),
        Task::Bench { name, arguments } => run_benchmark(&shell, &name, &arguments),
    }
}

/// Builds the front ends that the benchmark `name` measures, then runs it with `arguments`.
fn run_benchmark(shell: &Shell, name: &str, arguments: &[String]) -> Result<()> {
    if matches!(name, "command" | "interfaces" | "solve") {
        cmd!(shell, "cargo build --locked --release").run()?;
    }
    if matches!(name, "python" | "interfaces") {
        let peers: &[&str] = if name == "python" { &["rustoku", "py-sudoku"] } else { &[] };
        shell.set_var("NINEFOLD_PYTHON", python::create_benchmark_environment(shell, peers)?);
    }
    if name == "interfaces" {
        shell.set_var("PATH", web::build_with_browser(shell)?.var("PATH")?);
    }
    let package_options = ["--manifest-path", "bench/Cargo.toml", "--target-dir", "target"];
    Ok(cmd!(shell, "cargo run --release {package_options...} --bin {name} -- {arguments...}")
        .run()?)
}

fn get_selected_parts(parts: &[Part]) -> &[Part] {
    if parts.is_empty() { Part::value_variants() } else { parts }
}

fn lint_rust(shell: &Shell) -> Result<()> {
    for manifest in ["Cargo.toml", "bench/Cargo.toml", "fuzz/Cargo.toml"] {
        cmd!(shell, "cargo fmt --all --check --manifest-path {manifest}").run()?;
        let target_options = ["--workspace", "--all-targets", "--target-dir", "target"];
        cmd!(
            shell,
            "cargo clippy --locked --manifest-path {manifest} {target_options...} -- --deny warnings"
        )
        .run()?;
    }
    Ok(())
}
