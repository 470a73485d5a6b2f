//! Tasks for the Python package.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

use crate::tools::{self, PYTHON};

/// Pinned to minor versions, because a new release may report new errors in unchanged code.
const LINT_TOOLS: [&str; 3] = ["ruff==0.17.*", "mypy==2.5.*", "pandas-stubs==3.1.*"];

/// Builds the wheel, installs it in a fresh environment and tests it there.
pub fn run_tests(shell: &Shell) -> Result<()> {
    let environment_directory = Path::new("target/python/test");
    // The dev profile builds in a fraction of the time. `pip install` builds for release.
    let python = install_wheel(shell, environment_directory, "dev", "[dask]")?;
    install_packages(shell, &python, &["pytest>=9"])?;
    Ok(cmd!(shell, "{python} -m pytest").run()?)
}

/// Returns an interpreter with a release build of the package, numpy and `extra_packages`.
pub fn create_benchmark_environment(shell: &Shell, extra_packages: &[&str]) -> Result<PathBuf> {
    let python = install_wheel(shell, Path::new("target/python/bench"), "release", "")?;
    install_packages(shell, &python, &[&["numpy"], extra_packages].concat())?;
    Ok(python)
}

pub fn run_linters(shell: &Shell) -> Result<()> {
    let python = ensure_environment(shell, Path::new("target/python/lint"))?;
    install_packages(shell, &python, &LINT_TOOLS)?;
    cmd!(shell, "{python} -m ruff format --check").run()?;
    cmd!(shell, "{python} -m ruff check").run()?;
    Ok(cmd!(shell, "{python} -m mypy --cache-dir target/python/mypy").run()?)
}

/// Recreates `environment_directory`, installs a wheel built with `profile`, and returns the
/// interpreter.
fn install_wheel(
    shell: &Shell,
    environment_directory: &Path,
    profile: &str,
    extras: &str,
) -> Result<PathBuf> {
    shell.remove_path(environment_directory)?;
    let (python, wheel_directory) =
        (ensure_environment(shell, environment_directory)?, environment_directory.join("wheels"));
    install_packages(shell, &python, &["maturin>=1.17,<2"])?;
    cmd!(
        shell,
        "{python} -m maturin build --locked --profile {profile} -i {python} -o {wheel_directory}"
    )
    .run()?;
    let wheel = shell.read_dir(wheel_directory)?.pop().context("maturin built no wheel")?;
    install_packages(shell, &python, &[&format!("{}{extras}", wheel.display())])?;
    Ok(python)
}

/// Returns the interpreter of `environment_directory`, creating the environment if it is missing.
fn ensure_environment(shell: &Shell, environment_directory: &Path) -> Result<PathBuf> {
    let relative_path = if cfg!(windows) { "Scripts/python.exe" } else { "bin/python" };
    let python = shell.current_dir().join(environment_directory).join(relative_path);
    if !python.exists() {
        let shell = tools::create_python_shell(shell)?;
        cmd!(shell, "{PYTHON} -m venv --clear {environment_directory}").run()?;
    }
    Ok(python)
}

fn install_packages(shell: &Shell, python: &Path, packages: &[&str]) -> Result<()> {
    // `--no-compile` saves time: most modules of these packages are never imported.
    Ok(cmd!(shell, "{python} -m pip install --quiet --no-compile {packages...}").run()?)
}
