//! A temporary working directory for shell scripts.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use itertools::Itertools;

use crate::RunResult;

pub(crate) struct TestDirectory(tempfile::TempDir);

impl TestDirectory {
    pub(crate) fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub(crate) fn get_path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn read_file(&self, name: &str) -> String {
        fs::read_to_string(self.get_path(name)).unwrap()
    }

    /// The sorted file names, including hidden ones.
    pub(crate) fn list_files(&self) -> Vec<String> {
        let entries = fs::read_dir(&self.0).unwrap();
        entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).sorted().collect()
    }

    /// A shell for `script`, in which `ninefold` is the binary under test.
    pub(crate) fn create_shell(&self, script: &str) -> Command {
        let binary_directory = Path::new(env!("CARGO_BIN_EXE_ninefold")).parent().unwrap();
        let search_path =
            format!("{}:{}", binary_directory.display(), std::env::var("PATH").unwrap());
        let mut shell = Command::new("sh");
        shell
            .args(["-c", script])
            .env("PATH", search_path)
            .current_dir(&self.0)
            .stdin(Stdio::null());
        shell
    }

    pub(crate) fn run_script(&self, script: &str) -> RunResult {
        self.create_shell(script).output().unwrap().into()
    }
}
