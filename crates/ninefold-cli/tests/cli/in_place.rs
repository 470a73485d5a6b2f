//! `-o` with a file that is also an input.

use std::fs;

use ninefold::format::Format;

use crate::{SAMPLES, TestDirectory};

/// Every command that reads puzzles and accepts `-o`.
const COMMANDS: [&str; 15] = [
    "solve",
    "solve --json",
    "count",
    "count --list",
    "check",
    "hint",
    "hint --apply",
    "explain",
    "rate",
    "print --to svg",
    "convert",
    "convert --to csv",
    "convert --shuffle",
    "convert --canonical",
    "convert --minimize",
];

/// Replaces `{P}` and `{Q}` in `template` with the first two sample puzzles.
fn expand_template(template: &str) -> String {
    let samples = fs::read_to_string(SAMPLES).unwrap();
    template.replace("{P}", &samples[..81]).replace("{Q}", &samples[82..163])
}

fn create_directory(template: &str) -> TestDirectory {
    let directory = TestDirectory::new();
    fs::write(directory.get_path("data"), expand_template(template)).unwrap();
    directory
}

/// Asserts that `command` leaves a file of `template` unchanged, with an error that contains
/// `cause`.
fn assert_refused(command: &str, template: &str, cause: &str) {
    let directory = create_directory(template);
    let run = directory.run_script(&format!("ninefold {command} data -o data"));
    let context = format!("{command} on {template:?}: {}", run.stderr);
    assert_eq!(
        (run.exit_code, directory.read_file("data")),
        (2, expand_template(template)),
        "{context}"
    );
    assert!(run.stderr.contains(cause) && run.stderr.contains("another file name"), "{context}");
    assert_eq!(directory.list_files(), ["data"]);
}

/// Asserts that `command` replaces the file `data` with the text that it prints without `-o`.
fn assert_replaced(command: &str, directory: &TestDirectory) {
    let expected = directory.run_script(&format!("ninefold {command} data"));
    let run = directory.run_script(&format!("ninefold {command} data -o data"));
    assert_eq!(run.exit_code, expected.exit_code, "{command}: {}", run.stderr);
    assert_eq!(directory.read_file("data"), expected.stdout, "{command}: {}", run.stderr);
}

#[test]
fn no_command_deletes_annotations() {
    for template in [
        "id,puzzle,source\n1,{P},book\n",
        "first {P}\n",
        "{P} # 1.2\n{Q}\n",
        "{P} 0\n",
        "{P} ***\n",
        "{P} ★\n",
        "My puzzles\n{P}\n",
        "{P}\n# comment\n",
        "{\"puzzle\":\"{P}\",\"id\":7}\n",
    ] {
        COMMANDS.iter().for_each(|command| assert_refused(command, template, "would lose"));
    }
    assert_refused("convert", "{P}\n{Q} name\n", "the text on line 2");
}

#[test]
fn no_command_deletes_an_unreadable_record() {
    for command in COMMANDS.into_iter().chain(["convert --distinct", "rate --rating 1.."]) {
        assert_refused(command, "{P}\n{Q}.\n", "would lose");
    }
    assert_refused("convert", "{P}\n{Q}.\n", "the unreadable record on line 2");
}

#[test]
fn no_command_deletes_a_puzzle() {
    for command in ["solve", "count --list", "check", "hint", "explain", "print --to pdf"] {
        assert_refused(command, "{P}\n{Q}\n", "the puzzle on line 1");
    }
    assert_refused("rate --rating 11..", "{P}\n{Q}\n", "the puzzle on line 1");
    assert_refused("rate", &format!("{{P}}\n{:.<81}\n", 11), "the puzzle on line 2");
    assert_refused("convert --shuffle --to sdk", "{P}\n1.4..2..2......1\n", "reported above");
    assert_refused("convert --minimize --shuffle", "1342421321343421\n", "the puzzle on line 1");
}

#[test]
fn convert_deletes_no_progress() {
    let puzzle = expand_template("{P}");
    let placed_digit = format!(":0000:x:+9{}:::\n", &puzzle[1..]);
    for command in ["convert --to line", "convert --keep givens", "convert --canonical"] {
        assert_refused(command, &placed_digit, "the puzzle on line 1");
    }
    assert_refused("convert --keep digits --distinct", ":0000:x:{P}:111::\n", "puzzle on line 1");
    assert_replaced("convert --to json", &create_directory(&placed_digit));
}

#[test]
fn filters_delete_no_title_comment_or_name() {
    for command in ["convert --distinct", "rate --rating 1.."] {
        assert_refused(command, "Title\n{P}\n", "the text on line 1");
        assert_refused(command, "{P}\n# comment\n{Q}\n", "the text on line 2");
        assert_replaced(command, &create_directory("id,puzzle\r\n1,{P}\r\n2,{Q}\r\n"));
    }
    assert_refused("convert --distinct", "id,puzzle\n1,{P}\n2,{P}\n", "would lose");
}

#[test]
fn input_is_recognized_by_any_path() {
    let directory = create_directory("{P} name\n");
    directory.run_script("ln -s data symbolic; ln data hard");
    for arguments in [
        "convert ./data -o data",
        "convert symbolic -o data",
        "convert data -o symbolic",
        "convert hard -o data",
        "convert -o data < data",
        "convert /dev/stdin -o data < data",
        "check 1.4..2..2......1 --answers data -o data",
    ] {
        let run = directory.run_script(&format!("ninefold {arguments}"));
        assert!(
            run.exit_code == 2 && run.stderr.contains("also an input"),
            "{arguments}: {}",
            run.stderr
        );
        assert_eq!(directory.read_file("data"), expand_template("{P} name\n"));
    }
}

#[test]
fn lossless_commands_replace_a_file_of_puzzles() {
    for command in [
        "convert --to grid",
        "convert --shuffle --seed 1",
        "convert --canonical",
        "convert --distinct",
        "solve --json",
        "rate",
    ] {
        assert_replaced(command, &create_directory("{P}\n\n{Q}\r\n{P}"));
    }
    let directory = create_directory("{P}\n");
    assert_replaced("rate", &directory);
    assert_replaced("rate", &directory);
    let directory = create_directory("{P}\n");
    (0..3).for_each(|_| assert_replaced("hint --apply --to json", &directory));
}

#[test]
fn every_format_is_converted_in_place() {
    let directory = create_directory("");
    for format in Format::ALL {
        directory.run_script(&format!("ninefold convert '{SAMPLES}' --to {format} -o data"));
        assert_replaced("convert --to json", &directory);
    }
}

#[test]
fn layout_is_not_data() {
    for text in [
        "1040020020000001\n",
        "1 _ | 4 _\n_ 2 | _ _\n====+====\n2 _ | _ _\n_ _ | _ 1\n",
        "[[1, 0, 4, 0],\n [0, 2, 0, 0],\n [0, 0, 0, 0],\n [0, 0, 0, 1]]\n",
        "\u{feff}puzzle\n\"1.4..2..2......1\"\n",
    ] {
        assert_replaced("convert --to grid", &create_directory(text));
    }
}

#[test]
fn compressed_and_utf16_inputs_are_compared_as_text() {
    for (template, expected_code) in [("{P}\n", 0), ("{P} name\n", 2)] {
        let directory = create_directory(template);
        let run =
            directory.run_script("gzip data && ninefold convert --to grid data.gz -o data.gz");
        assert_eq!(run.exit_code, expected_code, "{}", run.stderr);
        let text = format!("\u{feff}{}", expand_template(template));
        let bytes: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        fs::write(directory.get_path("data"), bytes).unwrap();
        let run = directory.run_script("ninefold convert --to grid data -o data");
        assert_eq!(run.exit_code, expected_code, "{}", run.stderr);
    }
}

#[test]
fn files_are_merged_in_place() {
    let directory = create_directory("{P} name\n");
    fs::write(directory.get_path("other"), expand_template("{Q}\n")).unwrap();
    assert_replaced("convert --distinct other", &directory);
}
