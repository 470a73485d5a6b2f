//! Puzzles of a line each.

use super::*;

#[test]
fn lines_parse_among_names_and_comments() {
    let (zeros, part) = (A.replace('.', "0"), FULL.replace('5', "."));
    assert_records(&[
        (format!("# two\n{A} ED=7.2/1.2\r\n\r\n17: {B};x\r"), &[A, B]),
        (format!("2\n{A}\n{B}\nPage 1 of 1\n"), &[A, B]),
        (format!("49158\n{A}\n---------------------\n{B}\n"), &[A, B]),
        (format!("da39a3ee5e6b4b0d3255bfef95601890afd80709 {zeros} 2.3"), &[A]),
        (format!("20240309120000123,{A},{FULL}"), &[A]),
        (format!("puzzle = \"{A}\"\n'{B}',\n[3] {A}\n`{B}`"), &[A, B, A, B]),
        (format!("\u{feff}{A}\n\u{feff}{B}\u{200b}\n\u{1a}"), &[A, B]),
        (A.replace("...", "…"), &[A]),
        ("1234341221434321 1.3..4..2......1".into(), &["1.3..4..2......1"]),
        (format!("Try this: {zeros}.\nOr **{zeros}**."), &[A, A]),
        (
            format!("{B}\n{FULL} {part}\n{{ solution: '{FULL}', puzzle: '{part}' }}"),
            &[B, &part, &part],
        ),
        (format!("{}\n{}", (0..81).join(","), split_rows(A, "0", ",").join(",")), &[A]),
        (format!(",c{}\n7,{}", (0..81).join(",c"), split_rows(A, "0", ",").join(",")), &[A]),
        (["_", "*", "-", "x", "X", "?"].map(|blank| A.replace('.', blank)).join("\n"), &[A; 6]),
        (split_rows(A, ".", "").join(" "), &[A]),
        (split_rows(A, "0", "").join("/"), &[A]),
        (split_rows(A, ".", "").join("|"), &[A]),
        (split_rows(A, "0", "").join(","), &[A]),
        (split_rows(A, "0", " ").join(" "), &[A]),
        (split_rows(A, "", ",").join(","), &[A]),
        (format!("https://example.org/play?puzzle={zeros}&level=2"), &[A]),
        (format!("See https://www.sudokuwiki.org/sudoku.htm?bd={zeros}."), &[A]),
        (
            format!("https://sudoku.coach/en/solver/{}.", &FULL[..80]),
            &[&format!("{}.", &FULL[..80])],
        ),
        (format!("See https://sudoku.coach/en/solver/{B}."), &[B]),
        (format!("{A} from https://sudoku.coach/en/s/ab1"), &[A]),
        (format!("https://example.org/#p=%7B%22puzzle%22%3A%22{A}%22%7D"), &[A]),
        ("https://sudoku.coach/en/s/ab1".into(), &["1: this link holds no puzzle"]),
    ]);
}

#[test]
fn invalid_line_reports_cause_and_keeps_index() {
    let zeros = A.replace('.', "0");
    assert_records(&[
        (format!("{A}\n{}\n{B}", &A[..80]), &[A, "2: 80 cells, 81 expected", B]),
        (
            format!("{A}\n{}\n{}\n{B}", &A[..30], &B[..20]),
            &[A, "2: 30 cells, 81", "3: 20 cells, 81", B],
        ),
        (format!("{A}\n{}\n{B}", &A[..36]), &[A, "2: 36 cells, 81 expected", B]),
        (format!("{A}\n{}\n{B}", &A[..64]), &[A, "2: 64 cells, 81 expected", B]),
        (
            format!(
                "{A}\n{}\n{B}",
                &"..3.....24..62....78..4....54.3..7..3.7...8.6..1..6.23....8..71....61"[..64]
            ),
            &[A, "2: 64 cells, 81 expected", B],
        ),
        (format!("{A}1"), &["1: 82 cells, 81 expected"]),
        (format!("{A}{B}"), &["1: 162 cells, probably 2 puzzles"]),
        (format!("1: {}", zeros.replacen('0', "O", 1)), &["1: character 4 (r1c1) is the letter O"]),
        (A.replacen('3', "é", 1), &["1: character 3 (r1c3) is a character outside ASCII"]),
        (format!("{},{FULL}", &zeros[2..]), &["1: 79 digits, 81 expected: leading zeros"]),
        (format!("{},{FULL}", &A[..20]), &["1: 20 cells"]),
        (
            format!("3.00005E+80,{FULL}\n3E+78\n"),
            &["1: a spreadsheet turned", "2: a spreadsheet turned"],
        ),
        (
            format!("puzzle,solution\n{:0<81},{:0<81}", &B.replace('.', "0")[..15], &FULL[..15]),
            &["2: a spreadsheet turned"],
        ),
        (["0"; 65 * 65].join(" "), &["1: a 65x65 grid is too large: the limit is 64x64"]),
        ("1".repeat(121), &["1: a 11x11 grid cannot be cut into boxes"]),
        (String::new(), &["1: no puzzle found: the input is empty"]),
        ("Nothing to see\n".into(), &["1: no puzzle found"]),
    ]);
}

#[test]
fn data_set_columns_are_selected_by_header() {
    assert_records(&[
        (format!("solution,puzzle\n{FULL},{A}\n{FULL},{B}\n"), &[A, B]),
        (format!("solution,puzzle\n{FULL},{A}\n{FULL},{A}\n{B},{FULL}\n"), &[A, A, B]),
        (format!("solved_board,unsolved_board\n{FULL},{A}\n"), &[A]),
        (format!("| puzzle | solution |\n|:--|--:|\n| {A} | {FULL} |\n"), &[A]),
        (format!("answer;start\n{FULL};{A}\n"), &[A]),
        (
            format!("Export of 9 March\n\nid\tQuestion\tAnswer\n1\t{A}\t{FULL}\n\t\t\n2\t{B}\t\n"),
            &[A, B],
        ),
        (format!("puzzle,note\n{A},\"two, or\nthree lines\"\n{B},\"{A}\"\n"), &[A, B]),
        (format!("puzzle,note\n{A},x\n{A},\"open\n{B},y\n"), &[A, "3: unreadable row", B]),
        (format!("puzzle,solution\n,{FULL}\n{A},{FULL}\n"), &["2: no puzzle found", A]),
        (format!("puzzle,solution\n{A},{FULL}\npuzzle,solution\n{B},{FULL}\n"), &[A, B]),
        (format!("puzzle,solution\n=\"{}\",{FULL}\n'{B},{FULL}", A.replace('.', "0")), &[A, B]),
        (format!("Puzzle,Grid\n1,{A}\n2,{B}\n"), &[A, B]),
        (format!("id,puzzle\n1,\"{}\"\n", format_rows(A, ".", "")), &[A]),
        (format!("id,puzzle\n1,\"[[{}]]\"\n", split_rows(A, "0", ", ").join("], [")), &[A]),
        (format!("Puzzle\n{A}\nSolution\n{FULL}\n"), &[A, FULL]),
        ("quizzes,solutions\n".into(), &["1: no puzzle found: a header and no rows"]),
    ]);

    let options = Options { keep_source: true, keep_solution: true, ..Options::default() };
    let records = read_all(&format!("id,puzzle,solution\n1,{A},{FULL}\n2,{B},\n"), options);
    assert_eq!(
        records.iter().map(Record::get_header).collect_vec(),
        [Some("id,puzzle,solution"), None]
    );
    assert_eq!(records[1].get_source(), Some(format!("2,{B},").as_str()));
    assert_eq!(
        records.iter().map(Record::get_solution).collect_vec(),
        [Some(&Ok(parse_grid(FULL))), None]
    );
    for text in [format!("{A},{FULL}"), format!(r#"{{"solution":"{FULL}","puzzle":"{A}"}}"#)] {
        assert_eq!(read_all(&text, options)[0].get_solution(), Some(&Ok(parse_grid(FULL))));
    }
}

#[test]
fn placeholders_are_records_only_on_request() {
    let text = format!("# answers\n{A}\n# no solution\n{B}\n");
    let records = read_all(&text, Options { keep_placeholders: true, ..Options::default() });
    assert_eq!(describe_records(records), [A, "3: no answer is given: no solution", B]);
    assert_eq!(read_text(&text), [A, B]);
}

#[test]
fn every_puzzle_on_a_line_is_a_record() {
    let draft = format!("9{}", &A[1..]);
    assert_records(&[
        (format!("{A},{B}\n{A} {B}\t{A}"), &[A, B, A, B, A]),
        (format!("{A}\n{A}\n{B};{A}\n{B}"), &[A, A, B, A, B]),
        (format!("puzzle\n{A}\n{A}\n{B},{A}\n"), &[A, A, B, A]),
        (format!("{A} {}", &B[..80]), &[A, "1: 80 cells"]),
        (format!("{A},{SOLUTION}\n{A} {}\n{A},{draft}\n{A} # like {B}", &SOLUTION[..80]), &[A; 4]),
        (format!("Puzzle: {A}\nSolution: {SOLUTION}\n{B}"), &[A, B]),
        (format!("<puzzle>{A}</puzzle>\n<solution>{SOLUTION}</solution>"), &[A]),
    ]);
}

#[test]
fn possible_puzzle_between_lines_is_never_skipped() {
    let between = |line: &str| format!("{A}\n{A}\n{line}\n{A}\n");
    for blank in ["+", "#", "~", "%", "=", "@", "/"] {
        for line in [A, B] {
            assert_records(&[(between(&line.replace('.', blank)), &[A, A, line, A])]);
        }
    }
    let persian = B
        .chars()
        .map(|cell| cell.to_digit(10).map_or(cell, |digit| char::from_u32(0x6f0 + digit).unwrap()));
    assert_records(&[
        (between(&persian.collect::<String>()), &[A, A, B, A]),
        (between(&B.replace('.', "o")), &[A, A, "3: character 2 (r1c2) is the letter o", A]),
        (between(&B.replace('.', "■")), &[A, A, "3: character 2", A]),
        (between(&B.replace('.', " ")), &[A, A, "3: ", A]),
        (between("https://example.org/play/4711"), &[A, A, "3: this link has no known", A]),
        (between("https://sudokupad.app/abc123"), &[A, A, "3: this link holds no puzzle", A]),
        (between(&format!("#{B}")), &[A; 3]),
        (format!("https://example.org/sudoku/list\nSource: https://example.org/a/1\n{A}"), &[A]),
        (format_rows(B, "+", ""), &["1: r1c2 holds '+'"]),
    ]);
}

#[test]
fn short_line_beside_9x9_is_an_error_unless_it_is_a_proper_puzzle() {
    let (truncated, proper) = (".......1.4......", "1.4..2..2......1");
    assert_records(&[
        (
            format!("{A}\n{truncated}\n{truncated}\n{B}"),
            &[A, "2: 16 cells, 81", "3: 16 cells, 81", B],
        ),
        (format!("{truncated}\n{B}"), &["1: 16 cells, 81", B]),
        (format!("{:.<36}\n{B}", "..1.2"), &["1: 36 cells, 81", B]),
        (format!("{A}\n{proper}\n{B}"), &[A, proper, B]),
        (format!("{A}\n{truncated} box=2x2\n{B}"), &[A, truncated, B]),
        (truncated.into(), &[truncated]),
    ]);
}

#[test]
fn run_length_encodings_and_compressed_links_are_decoded() {
    let small = "1.4..2..2......1";
    let cells = small.chars().map(|cell| match cell {
        '.' => r#"{"centerPencilMarks":[3]}"#.to_owned(),
        _ => format!(r#"{{"value":{cell},"given":true}}"#),
    });
    let rows = cells.chunks(4).into_iter().map(|mut row| row.join(",")).join("],[");
    let link = |extra: &str| {
        let data = lz_str::compress_to_base64(&format!(r#"{{"size":4,"grid":[[{rows}]]{extra}}}"#));
        format!("https://www.f-puzzles.com/?load={data}")
    };
    let mut zlib = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    write!(zlib, r#"{{"gridSize":9,"givenDigits":"{}"}}"#, A.replace('.', "0")).unwrap();
    let state = data_encoding::BASE32_DNSSEC.encode(&zlib.finish().unwrap());
    assert_records(&[
        ("2x2:1a4b2b2f1".into(), &[small]),
        ("https://example.org/solo.html#2x2db%3A1a4b2b2f1".into(), &[small]),
        ("https://puzz.link/p?sudoku/4/4/1g4h2h2l1".into(), &[small]),
        ("https://puzz.link/p?sudoku/4/4/1g4h2h2".into(), &["1: 9 cells, 16 expected"]),
        (format!("9x9:{A}"), &[A]),
        (link(r#","title":"Killer level","killercage":[]"#), &[small]),
        (link(r#","quadruple":[{"cells":[]}]"#), &["1: this is a variant puzzle (quadruple)"]),
        (link("")[..90].into(), &["1: unreadable f-puzzles"]),
        (format!("https://sudoku.coach/en/solver/SCv7_32_{state}"), &[A]),
        (format!("+9{}:112 122", &A[1..]), &["9.3.....24"]),
    ]);
}

#[test]
fn null_row_of_a_data_set_keeps_its_index() {
    let cells = |index: usize, line| format!("{index},{}\n", split_rows(line, "0", ",").join(","));
    assert_records(&[
        (format!("puzzle\n{A}\n\"\"\nNaN\n{B}\n"), &[A, "3: no puzzle", "4: no puzzle", B]),
        (format!(",puzzle\n0,{A}\n1,\n2,{B}\n"), &[A, "3: no puzzle", B]),
        (
            format!("{A},{SOLUTION}\n,{FULL}\n\"\",{FULL}\n{B},{FULL}"),
            &[A, "2: no puzzle", "3: no puzzle", B],
        ),
        (format!(";{FULL}\n{A};{SOLUTION}"), &["1: no puzzle", A]),
        (format!("0\t{A}\t{SOLUTION}\n1\t\t{FULL}"), &[A, "2: no puzzle"]),
        (format!("{A}\n\t{FULL}\n7,{FULL}\n,{B}"), &[A, FULL, FULL, B]),
        (cells(0, A) + &cells(1, B) + &cells(2, A), &[A, B, A]),
        (cells(4711, B), &[B]),
        (cells(0, A), &["1: 82 cells"]),
    ]);
}

#[test]
fn fast_path_for_other_sizes_matches_general_path() {
    let (six, sixteen) = (format!("{:.<36}", "1234"), format!("{:.<256}", "1A.G"));
    let (empty, invalid) = (".".repeat(16), format!("{:.<36}", "7"));
    let lines = ["1.4..2..2......1", "1234............", &empty, &six, &invalid, &sixteen, A, ""];
    for sequence in std::iter::repeat_n(lines, 4).multi_cartesian_product() {
        let text = sequence.iter().flat_map(|line| [line; 2]).join("\n");
        let general = read_all(&text, Options { keep_source: true, ..Options::default() });
        assert_eq!(read_text(&text), describe_records(general), "{text}");
    }
}
