//! Shell pipelines: each command's output must read back without data loss.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use crate::{SAMPLES, run_ninefold};

fn read_sample(index: usize) -> String {
    fs::read_to_string(SAMPLES).unwrap().lines().nth(index).unwrap().to_owned() + "\n"
}

fn get_solve_status(input: String) -> serde_json::Value {
    run_ninefold(&["solve", "--json"], input).parse_json_lines()[0]["status"].clone()
}

#[test]
fn json_preserves_non_default_shape() {
    let generated =
        run_ninefold(&["generate", "--box", "3x2", "-n", "20", "--seed", "1", "--json"], "").stdout;
    let solved =
        run_ninefold(&["solve", "--json"], run_ninefold(&["rate", "--json"], generated).stdout)
            .parse_json_lines();
    assert!(solved.len() == 20 && solved.iter().all(|record| record["status"] == "unique"));
}

#[test]
fn rate_and_json_preserve_candidates() {
    // Each cell lists its solution digit and the next one. The first cell lists only its solution
    // digit, which makes the solution unique.
    let solution = run_ninefold(&["solve"], read_sample(0)).stdout;
    let format_cell = |(index, digit): (usize, u8)| {
        let is_listed =
            move |candidate: u8| candidate == digit || index > 0 && candidate == digit + 1;
        (b'1'..=b'9')
            .map(move |candidate| if is_listed(candidate) { candidate as char } else { '.' })
    };
    let sukaku: String = solution.trim().bytes().enumerate().flat_map(format_cell).collect();
    for command in
        [&["rate"][..], &["rate", "--json"], &["count", "--json"], &["count", "--list", "--json"]]
    {
        assert_eq!(
            get_solve_status(run_ninefold(command, sukaku.clone()).stdout),
            "unique",
            "{command:?}"
        );
    }
}

#[test]
fn applied_hints_advance_to_the_solution() {
    let mut position = "1.4..2..2......1".to_owned();
    for _ in 0..40 {
        position = run_ninefold(&["hint", "--apply"], position).stdout;
    }
    assert_eq!(run_ninefold(&["convert", "--to", "line"], position).stdout, "1342421321343421\n");
}

#[test]
fn convert_preserves_placeholders_and_its_json_round_trips() {
    let answers = run_ninefold(&["solve"], format!("{:.<81}\n{}", 11, read_sample(0))).stdout;
    assert_eq!(run_ninefold(&["convert", "--to", "line"], answers.clone()).stdout, answers);
    let json = run_ninefold(&["convert", "--canonical", "--json"], read_sample(0)).stdout;
    assert_eq!(
        run_ninefold(&["convert"], json).stdout,
        run_ninefold(&["convert", "--canonical"], read_sample(0)).stdout
    );
}

#[test]
fn empty_input_does_not_truncate_output_file() {
    let file = tempfile::NamedTempFile::new().unwrap().into_temp_path();
    fs::write(&file, "old").unwrap();
    assert_eq!(
        crate::run_ninefold(&["rate", "--rating", "7..", "-o", file.to_str().unwrap()], "")
            .exit_code,
        2
    );
    assert_eq!(fs::read_to_string(&file).unwrap(), "old");
}

#[test]
fn gz_extension_compresses_output() {
    let file = tempfile::NamedTempFile::with_suffix(".gz").unwrap().into_temp_path();
    let (path, puzzles) = (file.to_str().unwrap(), read_sample(0).repeat(3000));
    assert_eq!(crate::run_ninefold(&["convert", "-o", path], puzzles.clone()).exit_code, 0);
    let unzipped = flate2::read::GzDecoder::new(File::open(&file).unwrap());
    assert_eq!(std::io::read_to_string(unzipped).unwrap(), puzzles);
}

#[test]
fn lossy_output_does_not_overwrite_input() {
    let file = tempfile::NamedTempFile::new().unwrap().into_temp_path();
    let (path, improper) = (file.to_str().unwrap(), format!("{:.<81}\n", 1));
    for (arguments, text) in [
        (&["hint", path, "--svg", path][..], read_sample(0)),
        (&["explain", path, "--html", path], read_sample(0)),
        (&["convert", "--minimize", path, "-o", path], improper.clone()),
        (&["rate", "--rating", "1..", path, "-o", path], improper),
        (&["solve", "-o", path], read_sample(0) + &read_sample(1)[1..]),
    ] {
        fs::write(&file, &text).unwrap();
        let mut command = Command::new(env!("CARGO_BIN_EXE_ninefold"));
        let output = command.args(arguments).stdin(File::open(&file).unwrap()).output().unwrap();
        assert!(!output.status.success(), "{arguments:?}");
        assert_eq!(fs::read_to_string(&file).unwrap(), text, "{arguments:?}");
    }
}

#[test]
fn long_input_gives_the_same_bytes_on_any_thread_count() {
    let run = fs::read_to_string(SAMPLES).unwrap().repeat(1200);
    let grid = run_ninefold(&["convert", "--to", "grid"], read_sample(0)).stdout;
    let text = format!("{run}{}{run}{grid}{run}", &read_sample(0)[1..]);
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, &text).unwrap();
    for arguments in [&["solve", "--json"][..], &["convert", "--shuffle", "--seed", "1"]] {
        let with_threads = |count| [arguments, &["--threads", count]].concat();
        let expected = run_ninefold(&with_threads("1"), text.clone());
        assert!(expected.stderr.starts_with("stdin:24001: 80 cells"), "{}", expected.stderr);
        let mut command = Command::new(env!("CARGO_BIN_EXE_ninefold"));
        command.args(with_threads("4")).stdin(File::open(&file).unwrap());
        for actual in
            [run_ninefold(&with_threads("4"), text.clone()), command.output().unwrap().into()]
        {
            assert_eq!((actual.exit_code, &actual.stderr), (2, &expected.stderr));
            assert!(actual.stdout == expected.stdout, "{arguments:?}");
        }
    }
}

#[test]
fn open_pipe_gets_every_answer_after_a_long_run() {
    let mut command = Command::new(env!("CARGO_BIN_EXE_ninefold"));
    command.args(["solve", "--threads", "4"]).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let (mut input, output) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
    let mut answers = BufReader::new(output).lines();
    let expected = run_ninefold(&["solve"], read_sample(0)).stdout;
    for line_count in [30_000, 1, 1, 5000, 1] {
        std::thread::scope(|scope| {
            scope.spawn(|| input.write_all(read_sample(0).repeat(line_count).as_bytes()).unwrap());
            (0..line_count)
                .for_each(|_| assert_eq!(answers.next().unwrap().unwrap(), expected.trim()));
        });
    }
    drop(input);
    assert!(child.wait().unwrap().success());
}
