//! `ninefold print`.

use std::fs;

use crate::{SAMPLES, run_ninefold};

const PUZZLE_4X4: &str = "1.4..2..2......1";
const UNSOLVABLE: &str = "11..............";

fn print_svg(options: &[&str], input: &str) -> crate::RunResult {
    run_ninefold(&[&["print", "--to", "svg"], options].concat(), input)
}

fn count_matches(text: &str, pattern: &str) -> usize {
    text.matches(pattern).count()
}

#[test]
fn pdf_has_expected_pages_and_is_independent_of_threads() {
    let directory = tempfile::tempdir().unwrap();
    let print_pdf = |name: &str, threads: &str| {
        let path = directory.path().join(name);
        let options = ["--per-page", "6", "--solutions", "--paper", "letter", "--threads", threads];
        let run = run_ninefold(
            &[&["print", SAMPLES, "-o", path.to_str().unwrap()], &options[..]].concat(),
            "",
        );
        assert_eq!((run.exit_code, &*run.stdout, &*run.stderr), (0, "", ""));
        fs::read(path).unwrap()
    };
    let pdf = print_pdf("one.pdf", "1");
    assert_eq!(pdf, print_pdf("four.PDF", "4"));
    let text = String::from_utf8_lossy(&pdf);
    assert!(text.starts_with("%PDF-"));
    assert_eq!(count_matches(&text, "/MediaBox [0 0 612 792]"), 4 + 2);
}

#[test]
fn each_puzzle_has_its_number_and_level() {
    let run = print_svg(&["--solutions"], &format!("{PUZZLE_4X4}\n{PUZZLE_4X4}\n"));
    for label in [">Sudoku<", ">Puzzle 2<", ">easy<", ">Solution 2<", ">2 / 2<"] {
        assert!(run.stdout.contains(label), "{label}");
    }
    assert!(!print_svg(&["--no-levels", "--solutions"], PUZZLE_4X4).stdout.contains(">easy<"));
}

#[test]
fn single_puzzle_svg_has_no_page_layout() {
    assert_eq!(count_matches(&print_svg(&[], PUZZLE_4X4).stdout, "<text"), 5);
    assert!(print_svg(&["--candidates"], PUZZLE_4X4).stdout.contains("nf-candidate"));
}

#[test]
fn input_symbols_are_preserved() {
    let out = print_svg(&["--no-levels"], &format!("G{}", ".".repeat(255))).stdout;
    assert!(out.contains(">G</text>"));
}

#[test]
fn improper_puzzles_are_labelled_and_printed() {
    let run =
        print_svg(&["--solutions"], &format!("{UNSOLVABLE}\n1...............\n{PUZZLE_4X4}\n"));
    assert_eq!(
        (run.exit_code, &*run.stderr),
        (1, "stdin:1: no solution\nstdin:2: several solutions\n")
    );
    assert_eq!(
        [">no solution<", ">several solutions<", ">easy<"]
            .map(|label| count_matches(&run.stdout, label)),
        [1; 3]
    );
    assert_eq!(
        [1, 2, 3].map(|number| count_matches(&run.stdout, &format!(">Solution {number}<"))),
        [0, 1, 1]
    );
}

#[test]
fn unreadable_record_does_not_affect_other_records() {
    let samples = fs::read_to_string(SAMPLES).unwrap();
    let run = print_svg(&[], &samples.replacen('\n', &format!("\n{}\n", &samples[..80]), 1));
    assert_eq!(run.exit_code, 2);
    assert!(run.stderr.starts_with("stdin:2: "), "{}", run.stderr);
    assert_eq!(count_matches(&run.stdout, ">Puzzle "), 20);
}

#[test]
fn error_reports_cause_and_preserves_output_file() {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("book.pdf");
    fs::write(&path, "old").unwrap();
    let oversized_input = format!("{PUZZLE_4X4}\n").repeat(100_001);
    let cases: [(&[&str], &str, &str); 5] = [
        (&["--title", "数独"], PUZZLE_4X4, "'数' (U+6570) cannot be printed"),
        (&["--per-page", "5"], PUZZLE_4X4, "1, 2, 4 or 6"),
        (&["-", "missing.txt"], PUZZLE_4X4, "cannot read missing.txt"),
        (&[], "", "no puzzle"),
        (&["--no-levels"], &oversized_input, "at most 100000 puzzles"),
    ];
    for (options, input, cause) in cases {
        let run =
            run_ninefold(&[&["print", "-o", path.to_str().unwrap()], options].concat(), input);
        assert!(run.exit_code == 2 && run.stderr.contains(cause), "{}", run.stderr);
        assert_eq!(fs::read_to_string(&path).unwrap(), "old");
        assert_eq!(fs::read_dir(directory.path()).unwrap().count(), 1);
    }
    assert!(run_ninefold(&["print", "-o", "book.png"], PUZZLE_4X4).stderr.contains(".pdf or .svg"));
}
