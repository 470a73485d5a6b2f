//! Puzzles of a row to a line.

use super::*;

#[test]
fn grids_parse_with_any_borders_titles_and_separators() {
    let drawn = format_boxed(A);
    let labelled = drawn.lines().scan(b'@', |label, line| {
        *label += u8::from(line.starts_with('|'));
        Some(format!("{} {line}\n", if line.starts_with('|') { char::from(*label) } else { ' ' }))
    });
    let markdown = map_rows(A, " ", " | ", |_, row| format!("| {row} |"));
    let titles = [
        "2024",
        "No. 12345",
        "2024-03-09",
        "SUDOKU COLLECTION",
        "DIABOLICAL",
        "Grid01",
        "9 9",
        "Puzzle 3",
        "数独 第1問",
        "12/50",
        "Sudoku",
    ];
    for title in titles {
        assert_records(&[(
            format!("{title}\n{}{title}\n{}", format_rows(A, "0", ""), format_rows(B, ".", " ")),
            &[A, B],
        )]);
    }
    assert_records(&[
        (format_rows(A, ".", "") + &format_rows(B, ".", "") + &format_rows(A, ".", ""), &[A, B, A]),
        (format_banded(A) + &format_banded(B), &[A, B]),
        (format_boxed(A) + &format_boxed(B), &[A, B]),
        (
            format_boxed(A).replace('\n', "\r\r\n")
                + &format_rows(B, "0", " ").replace('\n', "\n\n"),
            &[A, B],
        ),
        (
            format_boxed(EMPTY_EDGES).replace('.', " ") + &format_boxed(A).replace('.', " "),
            &[EMPTY_EDGES, A],
        ),
        (format_boxed(A).replace('.', "-"), &[A]),
        (
            format_boxed(A).replace('|', "║").replace('-', "═").replace('+', "╬").replace('.', "·"),
            &[A],
        ),
        (format!("    1 2 3   4 5 6   7 8 9\n{}", labelled.collect::<String>()), &[A]),
        (format!("|{}\n|{}\n{markdown}", "   |".repeat(9), "---|".repeat(9)), &[A]),
        (
            format_rows(EMPTY_EDGES, "-", "") + "\n" + &format_rows(EMPTY_EDGES, "_", " "),
            &[EMPTY_EDGES, EMPTY_EDGES],
        ),
        (format!("---------\n{}---------\n", format_rows(A, ".", "")), &[A]),
        (map_rows(A, ".", " ", |_, row| format!("> \t{row}\t")), &[A]),
        (map_rows(A, "0", " ", |index, row| format!("{row}  # row {index}")), &[A]),
        (
            map_rows(A, ".", "", |index, row| {
                format!("{row}{}", if index == 3 { "\n" } else { "" })
            }),
            &[A],
        ),
        ("|00|03|\n|04|00|\n|01|00|\n|00|02|".into(), &["...3.4...1.....2"]),
        (
            map_rows(&A.replacen("..3...", "13.57.", 1), ".", "", |_, row| {
                format!("{},{},{},", &row[..3], &row[3..6], &row[6..])
            }),
            &["13.57...24"],
        ),
        (map_rows(A, "0", " ", |index, row| format!("Row {}: {row}", index + 1)), &[A]),
        (format!("[code]{}[/code]", format_rows(A, ".", "").trim_end()), &[A]),
        (
            format!("[Puzzle]\n{}[State]\n{}", format_rows(A, ".", ""), format_rows(FULL, ".", "")),
            &[A],
        ),
        (format_rows(FULL, ".", " ") + &format_rows(FULL, ".", " "), &[FULL, FULL]),
        (
            map_rows(A, "0", ".000000000000000000e+00 ", |_, row| {
                format!("{row}.000000000000000000e+00")
            }),
            &[A],
        ),
    ]);
}

#[test]
fn damaged_grid_is_one_record_and_leaves_next_grid_intact() {
    let plain = |line| format_rows(line, ".", "") + "\n";
    let (eight, ten) = ("8 rows of 9 cells", "10 rows of 9 cells");
    for (draw, line) in
        [(&plain as &dyn Fn(&'static str) -> String, 5), (&format_banded, 6), (&format_boxed, 7)]
    {
        for (repeat_count, cause) in [(0, eight), (2, ten)] {
            let actual =
                read_text(&(repeat_line(&draw(A), line, repeat_count) + &draw(B) + &draw(A)));
            assert!(actual[0].contains(cause) && actual[1..] == [B, A], "{actual:#?}");
        }
    }
    assert_records(&[
        (
            plain(A).replacen("..3.....2", "..3....2", 1) + &plain(B),
            &["1: 8 cells in a row of 9", B],
        ),
        (plain(A).replacen("54.3", "54.33", 1) + &plain(B), &["4: 10 cells in a row of 9", B]),
        (plain(A).replacen("54.3", "54o3", 1) + &plain(B), &["4: r4c3 holds the letter o", B]),
        (format_rows(A, ".", " ").replacen("5 4", "5 12", 1), &["4: r4c2 holds the number 12"]),
        (
            format_rows(A, " ", " ").lines().map(|row| row.split_whitespace().join(" ")).join("\n")
                + "\n\n"
                + &plain(B),
            &["1: 9 rows of different lengths", B],
        ),
        (split_rows(A, ".", "")[..3].join("\n") + "\n\n" + &plain(B), &["1: 3 rows of 9 cells", B]),
        (split_rows(A, ".", "")[0].clone() + "\n\n" + &plain(B), &["1: ", B]),
    ]);
}

#[test]
fn sheet_parses_with_margins_and_labels() {
    let (sheet, empty) = (|line| format_rows(line, "", ","), ",,,,,,,,\n");
    let indexed = map_rows(A, "0", ",", |index, row| format!("{index},{row}"));
    assert_records(&[
        (format_rows(EMPTY_EDGES, "", ";"), &[EMPTY_EDGES]),
        (format_rows(EMPTY_EDGES, "", "\t"), &[EMPTY_EDGES]),
        (format_rows(A, "", "|"), &[A]),
        (format!("Sudoku,week 12,,,,,,,\n{empty}{}{empty}{empty}", sheet(A)), &[A]),
        (
            format!("{}{empty}{}{empty}{}", sheet(A), sheet(B), sheet(EMPTY_EDGES)),
            &[A, B, EMPTY_EDGES],
        ),
        (map_rows(A, "", "\",\"", |_, row| format!("\"{row}\"")), &[A]),
        (map_rows(A, "", ",", |_, row| format!("{row},")), &[A]),
        (format!(",{empty}{}", map_rows(A, "", ",", |_, row| format!(",{row}"))), &[A]),
        (format!(",0,1,2,3,4,5,6,7,8\n{indexed}"), &[A]),
        (format!("0,1,2,3,4,5,6,7,8\n{}", sheet(A)), &[A]),
        (format!("1,2,3,4,5,6,7,8,9\n{}", sheet(A)), &[A]),
        (format!("A,B,C,D,E,F,G,H,I\n{}", sheet(A)), &[A]),
        (format!("c1,c2,c3,c4,c5,c6,c7,c8,c9\n{}", sheet(A)), &[A]),
        (
            [A, &".".repeat(81), EMPTY_EDGES].map(sheet).join("\n"),
            &[A, &".".repeat(81), EMPTY_EDGES],
        ),
        (
            format!(
                ",,,,,,\n{}",
                map_rows(&"1....2".repeat(6), "", ",", |_, row| format!(",{row}"))
            ),
            &["1....21"],
        ),
        (format!("sep=;\n{}", format_rows(A, "", ";")), &[A]),
        (sheet(A).replacen('3', "3e+00", 1), &[A]),
        (sheet(A).replacen('4', "N/A", 1), &["2: r2c1 holds more than one symbol"]),
        (format!("{empty}{}", sheet(EMPTY_EDGES)), &["1: empty rows lie on both sides"]),
        (sheet(A).replacen("5,4,", "5,4", 1), &["4: 8 cells in a row of 9"]),
    ]);
}

#[test]
fn sheet_parses_with_spacer_rows_and_columns() {
    let spaced = |line: &str, between_stacks: &str| {
        let empty = ",".repeat(6 + 2 * between_stacks.len()) + "\n";
        let row = |row: String| {
            row.split(',').chunks(3).into_iter().map(|mut it| it.join(",")).join(between_stacks)
                + "\n"
        };
        let rows = split_rows(line, "", ",").into_iter().map(row).collect_vec();
        rows.chunks(3).map(|band| band.concat() + &empty).collect::<String>()
    };
    for separator in [",", ",,"] {
        assert_records(&[
            (spaced(A, separator), &[A]),
            (spaced(EMPTY_EDGES, separator).lines().take(11).join("\n"), &[EMPTY_EDGES]),
            ([A, B, A].map(|line| spaced(line, separator)).concat(), &[A, B, A]),
        ]);
    }
    assert_records(&[(spaced(A, ",,").replace(&(",".repeat(10) + "\n"), ""), &[A])]);
}

#[test]
fn damaged_grid_in_gapless_run_shifts_no_record() {
    let (a, b) = (format_rows(A, ".", ""), format_rows(B, ".", ""));
    for (repeat_count, cause) in [(0, "8 rows of 9 cells"), (2, "10 rows of 9 cells")] {
        for (before, after) in [(0, 1), (1, 2), (40, 40)] {
            let actual = read_text(
                &(b.repeat(before) + &repeat_line(&a, 4, repeat_count) + &b.repeat(after)),
            );
            assert!(actual[before].contains(cause), "{actual:#?}");
            assert_eq!(actual.iter().filter(|actual| *actual == B).count(), before + after);
            assert_eq!(actual.len(), before + 1 + after);
        }
    }
    let broken = A.replacen('.', "3", 1);
    let c = format_rows(&broken, ".", "");
    assert_records(&[(
        [&c, &c, &b, &c, &c].map(String::as_str).concat(),
        &[&broken, &broken, B, &broken, &broken],
    )]);
}

#[test]
fn stacked_sheets_keep_their_empty_rows() {
    let (top, bottom) = (format!("{:.>81}", &B[9..]), format!("{:.<81}", &B[..72]));
    let lines = [&top, A, &bottom, EMPTY_EDGES, B, &top, A, &bottom];
    for (above, left, below) in [(0, "", 0), (0, "", 1), (0, "", 2), (1, ",", 0)] {
        let empty = |count| format!("{left},,,,,,,,\n").repeat(count);
        let sheet = |line: &&str| {
            empty(above) + &map_rows(line, "", ",", |_, row| format!("{left}{row}")) + &empty(below)
        };
        assert_eq!(read_text(&lines.iter().map(sheet).join("")), lines, "{above} {below}");
    }
}

#[test]
fn concatenated_frames_split_at_labels() {
    let indexed = |line| map_rows(line, "0", ",", |index, row| format!("{index},{row}"));
    let headed = |line| format!("0,1,2,3,4,5,6,7,8\n{}", format_rows(line, "0", ","));
    for text in [[A, B, A].map(indexed).concat(), [A, B, A].map(headed).concat()] {
        assert_eq!(read_text(&text), [A, B, A]);
        let by_lines = text
            .split_inclusive('\n')
            .fold(Box::new(io::empty()) as Box<dyn Read + Send>, |all, line| {
                Box::new(all.chain(line.as_bytes()))
            });
        assert_eq!(read_bytes(by_lines), [A, B, A]);
    }
}

#[test]
fn damaged_unframed_grid_ends_at_empty_line() {
    let six = "...31..34....23....4..6.....3...56..";
    let ruled = |line: &str, height| {
        let is_below_rule = |index: usize| index > 0 && index.is_multiple_of(height);
        map_rows(line, ".", " ", |index, row| {
            format!("{}{row}", if is_below_rule(index) { "--+--\n" } else { "" })
        })
    };
    let (small, large) = (ruled(six, 2) + "\n", ruled(A, 3));
    let listed = map_rows(B, "0", ", ", |_, row| format!("[{row}]")) + "\n";
    assert_records(&[
        (repeat_line(&small, 2, 0) + &small + &small, &["1: 5 rows of 6", six, six]),
        (format!("{large}{large}\n{large}"), &[A, A, A]),
        (listed.replacen(", 0, 0, 5, 3]", "", 1) + &listed, &["2: 5 cells in a row of 9", B]),
    ]);
}

#[test]
fn labels_and_markup_are_not_cells() {
    let columns = |prefix: &str| (1..=9).map(|column| format!("{prefix}{column}")).join(" ");
    let label_rows = |separator, label: &dyn Fn(usize) -> String| {
        map_rows(A, ".", separator, |index, row| label(index + 1) + row)
    };
    let unpadded =
        map_rows(A, " ", " ", |_, row| format!("|{}|{}|{}|", &row[..5], &row[6..11], &row[12..]));
    for text in [
        format!("   {}\n{}", columns("C"), label_rows(" ", &|number| format!("R{number} "))),
        format!(
            "param a:\n  {} :=\n{};",
            columns(""),
            label_rows(" ", &|number| format!("{number} "))
        ),
        label_rows(",", &|number| format!("line {number}: ")),
        label_rows(" ", &|number| format!("{number}) ")),
        label_rows(" ", &|_| "- ".into()),
        format!("Known:\n{}", label_rows("", &|_| "  - ".into())),
        format!("Puzzle: {}", format_rows(A, "0", ",")),
        format!("rows {}", format_rows(A, ".", " ")),
        format!("Use 1 2 3 4 5 6 7 8 9\n{}", format_rows(A, ".", " ")),
        format!("800x600:24 JPG\n{}", format_rows(A, "0", " ")),
        format_rows(A, ".", " ").replace('3', "**3**"),
        format!(
            "\\begin{{sudoku}}\n{}\\end{{sudoku}}",
            map_rows(A, " ", "|", |_, row| format!("|{row}|."))
        ),
        format!(
            "$$\\begin{{array}}{{|c|c|c|}}\\hline\n{}\\end{{array}}$$",
            map_rows(A, "", " & ", |_, row| format!("{row} \\\\ \\hline"))
        ),
        map_rows(A, "&nbsp;", "</td><td>", |_, row| format!("<tr><td>{row}</td></tr>")),
        map_rows(A, "", "</td>\n  <td class=c>", |_, row| format!("<tr>\n  <td>{row}</td>\n</tr>")),
        map_rows(A, "", "'><td><input value='", |_, row| format!("<tr><td><input value='{row}'>")),
        map_rows(A, "0", "", |index, row| format!("{}. {row}", index + 1)),
        map_rows(A, ".", " ", |index, row| format!("{}. {row}", index + 1)),
        map_rows(A, ".", " ", |index, row| format!("{row}  {}", char::from(b'A' + index as u8))),
        format!("puzzle = '''{}'''", format_rows(A, ".", "").trim_end()),
        format!("puzzle = \"{}\"", split_rows(A, ".", "").join("\\n")),
        format!("[{}]", map_rows(A, "0", "u8, ", |_, row| format!("vec![{row}u8],"))),
        format!("[{}]", map_rows(A, ".", "', u'", |_, row| format!("[u'{row}'],"))),
        format!("{}Expected output\n{}", format_rows(A, ".", " "), format_rows(SOLUTION, ".", " ")),
        format!(
            "board = {:?}\nafter = {:?}",
            split_rows(A, ".", ""),
            split_rows(SOLUTION, ".", "")
        ),
        format!("id | puzzle | solution\n---|---|---\n1 | {A} | {SOLUTION}"),
        format!("<table>\n<tr><th>puzzle<th>solution\n<tr>\n<td>{A}\n<td>{SOLUTION}\n</table>"),
        format!("Puzzle,7,,,,,,,\n{}", format_rows(A, "", ",")),
        unpadded,
    ] {
        assert_records(&[(text, &[A])]);
    }
    let sdk =
        format!("[Puzzle]\n{}[State]\n{}", format_rows(A, ".", ""), format_rows(SOLUTION, ".", ""));
    assert_records(&[(format!("{sdk}\n{B}\n{A}"), &[A, B, A]), (format!("{sdk}{B}"), &[A, B])]);
}

#[test]
fn uncertain_boundary_gives_only_errors() {
    // With an empty first row, the second grid could as well complete the first.
    let text = repeat_line(&format_rows(B, ".", ""), 9, 0) + &format_rows(EMPTY_EDGES, ".", "");
    let actual = read_text(&text);
    assert!(actual.len() == 2 && actual.iter().all(|record| record.contains(": ")), "{actual:#?}");
}

#[test]
fn one_cell_on_each_line_parses() {
    let to_column =
        |line: &str| line.replace('.', "0").chars().map(|cell| format!("{cell}\n")).join("");
    assert_records(&[
        (to_column(A) + &to_column(B), &[A, B]),
        (to_column(A).replace('\n', ".000000e+00\n"), &[A]),
        (format!("grid:\n{}", map_rows(A, "0", "\n  - ", |_, row| format!("- - {row}"))), &[A]),
        (format!("0\n{}", to_column(A)), &["1: 82 cells"]),
        (format!("1\n{A}\n2\n{B}\n3"), &[A, B]),
    ]);
}
