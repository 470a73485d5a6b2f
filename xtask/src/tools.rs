//! Locates or installs the external programs that the tasks need.

use std::env;
use std::path::PathBuf;

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

/// The compilation target of the browser engine.
pub const WASM_TARGET: &str = "wasm32-unknown-unknown";

pub const NPM: &str = if cfg!(windows) { "npm.cmd" } else { "npm" };
pub const PYTHON: &str = if cfg!(windows) { "python" } else { "python3" };

/// Returns a shell with Node.js 26 or later and npm on its `PATH`.
pub fn create_node_shell(shell: &Shell) -> Result<Shell> {
    let version_check = "if (parseInt(process.versions.node) < 26) throw 0";
    if is_runnable(shell, "node", &["-e", version_check]) && is_runnable(shell, NPM, &["--version"])
    {
        return Ok(shell.clone());
    }
    create_conda_shell(shell, "node-26", &["nodejs=26"])
        .context("the browser worksheet needs Node.js 26 or later, or micromamba to fetch it")
}

/// Returns a shell with Python 3.10 or later and `venv` on its `PATH`.
pub fn create_python_shell(shell: &Shell) -> Result<Shell> {
    if is_runnable(
        shell,
        PYTHON,
        &["-c", "import ensurepip, sys; assert sys.version_info >= (3, 10)"],
    ) {
        return Ok(shell.clone());
    }
    create_conda_shell(shell, "python-3.12", &["python=3.12"]).context(
        "the Python package needs Python 3.10 or later with venv, or micromamba to fetch it",
    )
}

/// Adds [`WASM_TARGET`] to the active toolchain if it is missing.
pub fn install_wasm_target(shell: &Shell) -> Result<()> {
    let library_directory =
        cmd!(shell, "rustc --print target-libdir --target {WASM_TARGET}").read()?;
    if shell.path_exists(library_directory) {
        return Ok(());
    }
    cmd!(shell, "rustup target add {WASM_TARGET}")
        .run()
        .with_context(|| format!("the browser worksheet needs the Rust target {WASM_TARGET}"))
}

/// Installs Chromium unless there is one that `web/playwright.config.ts` will find.
///
/// The working directory of `shell` must be `web`.
pub fn install_chromium(shell: &Shell) -> Result<()> {
    let is_present = |name| is_runnable(shell, name, &["--version"]);
    if shell.var_os("NINEFOLD_CHROMIUM").is_some()
        || ["chromium", "chromium-browser", "google-chrome"].into_iter().any(is_present)
    {
        return Ok(());
    }
    // Root on Debian is assumed to be a container, which also lacks the shared libraries that
    // Playwright's download needs.
    let is_root = cmd!(shell, "id -u").read().is_ok_and(|id| id == "0");
    let is_debian =
        shell.read_file("/etc/os-release").is_ok_and(|release| release.contains("\nID=debian"));
    let install_result = if is_root && is_debian {
        let update = cmd!(shell, "apt-get update -q").run();
        update.and_then(|()| cmd!(shell, "apt-get install -qy chromium").run())
    } else {
        cmd!(shell, "{NPM} exec -- playwright install --only-shell chromium").run()
    };
    install_result
        .context("the tests need Chromium: install it, or set NINEFOLD_CHROMIUM to its path")
}

fn is_runnable(shell: &Shell, program: &str, arguments: &[&str]) -> bool {
    shell.cmd(program).args(arguments).quiet().ignore_stdout().ignore_stderr().run().is_ok()
}

/// Returns a shell with the conda-forge `packages` first on its `PATH`. They are installed in the
/// cache subdirectory `name`.
fn create_conda_shell(shell: &Shell, name: &str, packages: &[&str]) -> Result<Shell> {
    let prefix = get_cache_directory()?.join(name);
    // An interrupted installation leaves no marker file, and is repeated.
    let marker_file = prefix.join(".fetched");
    if !marker_file.exists() {
        shell.remove_path(&prefix)?;
        let options = ["--yes", "--quiet", "--override-channels", "--channel", "conda-forge"];
        cmd!(shell, "micromamba create {options...} --prefix {prefix} {packages...}").run()?;
        shell.write_file(marker_file, "")?;
    }
    let binary_directories = [prefix.join("bin"), prefix.join("Library/bin"), prefix];
    let (shell, path) = (shell.clone(), shell.var_os("PATH").unwrap_or_default());
    shell.set_var(
        "PATH",
        env::join_paths(binary_directories.into_iter().chain(env::split_paths(&path)))?,
    );
    Ok(shell)
}

fn get_cache_directory() -> Result<PathBuf> {
    let cache_directory = env::var_os("XDG_CACHE_HOME").map(PathBuf::from);
    let cache_directory = cache_directory.or_else(|| Some(env::home_dir()?.join(".cache")));
    Ok(cache_directory
        .context("no cache directory: XDG_CACHE_HOME and the home directory are unset")?
        .join("ninefold"))
}
