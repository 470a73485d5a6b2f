//! Access to the public corpus, which is not part of the repository.
//!
//! Mark each test that reads it with `#[test_with::env(NINEFOLD_CORPUS)]`, above `#[test]`. The
//! test is then reported as ignored when the variable is not set.

use std::path::{Path, PathBuf};

/// The path of the corpus file `name`, such as `puzzles/top95.txt`.
pub fn get_corpus_path(name: &str) -> PathBuf {
    // `test_with` reads the variable at compile time. `option_env!` makes cargo rebuild on a
    // change.
    let corpus_directory = option_env!("NINEFOLD_CORPUS").unwrap_or_default();
    Path::new(corpus_directory).join(name)
}

/// The text of the corpus file `name`.
pub fn read_corpus(name: &str) -> String {
    let path = get_corpus_path(name);
    std::fs::read_to_string(&path).unwrap_or_else(|error| panic!("cannot read {path:?}: {error}"))
}
