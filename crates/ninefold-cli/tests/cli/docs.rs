//! Runs the manual's `console` blocks and compares their output.
//!
//! A block holds commands, each on a line that starts with `$ `, and after each its standard
//! output. A line `...` matches any lines. A page's commands run in order, in a directory that has
//! `samples/`.

use std::fs;
use std::path::{Path, PathBuf};

use crate::{SAMPLES, TestDirectory, run_ninefold};

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

fn list_files(directory: &str) -> impl Iterator<Item = PathBuf> {
    fs::read_dir(Path::new(ROOT).join(directory)).unwrap().map(|entry| entry.unwrap().path())
}

fn list_pages() -> impl Iterator<Item = PathBuf> {
    list_files("docs")
        .chain(list_files("."))
        .filter(|path| path.extension().is_some_and(|extension| extension == "md"))
}

fn parse_examples(page: &str) -> Vec<(&str, Vec<&str>)> {
    let mut examples: Vec<(&str, Vec<&str>)> = Vec::new();
    for block in page.split("```console\n").skip(1) {
        for line in block.lines().take_while(|&line| line != "```") {
            match line.strip_prefix("$ ") {
                Some(command) => examples.push((command, Vec::new())),
                None => examples.last_mut().unwrap().1.push(line.trim_end()),
            }
        }
    }
    examples
}

fn matches_pattern(expected: &[&str], actual: &[&str]) -> bool {
    match expected {
        [] => actual.iter().all(|line| line.is_empty()),
        ["...", rest @ ..] => {
            (0..=actual.len()).any(|skipped_count| matches_pattern(rest, &actual[skipped_count..]))
        }
        [first, rest @ ..] => actual.first() == Some(first) && matches_pattern(rest, &actual[1..]),
    }
}

#[test]
fn console_examples_match_actual_output() {
    let (mut example_count, mut failures) = (0, String::new());
    for page in list_pages() {
        let directory = TestDirectory::new();
        directory.run_script(&format!("cp -R '{ROOT}/samples' ."));
        for (command, expected) in parse_examples(&fs::read_to_string(&page).unwrap()) {
            let crate::RunResult { exit_code, stdout: actual, stderr: diagnostics } =
                directory.run_script(command);
            let failed_without_output = expected.is_empty() && exit_code != 0;
            if failed_without_output
                || !matches_pattern(
                    &expected,
                    &actual.lines().map(str::trim_end).collect::<Vec<_>>(),
                )
            {
                failures += &format!("{}\n$ {command}\n{actual}{diagnostics}\n", page.display());
            }
            example_count += 1;
        }
    }
    assert!(example_count > 0 && failures.is_empty(), "{failures}");
}

#[test]
fn relative_link_targets_exist() {
    for page in list_pages() {
        let text = fs::read_to_string(&page).unwrap();
        let prose: String = text.split('`').step_by(2).collect();
        for link in prose.split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next()) {
            let target_exists = link.contains("://") || page.parent().unwrap().join(link).exists();
            assert!(target_exists, "{}: {link}", page.display());
        }
    }
}

#[test]
fn each_help_starts_with_its_summary_and_its_examples_succeed() {
    let top_level_help = run_ninefold(&["--help"], "").stdout;
    let commands = top_level_help.lines().skip_while(|&line| line != "Commands:").skip(1);
    let commands = commands.map_while(|line| line.trim().split_once(' '));
    let (directory, mut example_count) = (TestDirectory::new(), 0);
    fs::copy(SAMPLES, directory.get_path("puzzles.txt")).unwrap();
    for (command, summary) in commands.filter(|&(command, _)| command != "help") {
        let help = run_ninefold(&[command, "--help"], "").stdout;
        assert_eq!(help.lines().next(), Some(summary.trim()));
        for example in help.lines().filter(|line| line.starts_with("  ninefold ")) {
            let run = directory.run_script(&format!("head -1 puzzles.txt | {example}"));
            assert_eq!(run.exit_code, 0, "{example}: {}", run.stderr);
            example_count += 1;
        }
    }
    assert!(example_count > 15);
}
