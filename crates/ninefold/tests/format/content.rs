//! Lists, sizes and candidates.

use super::*;

#[test]
fn printed_lists_and_objects_parse() {
    let list = |line, blank| format!("[[{}]]", split_rows(line, blank, ", ").join("],\n ["));
    let (a, b, full) = (list(A, "0"), list(B, "null"), list(FULL, "0"));
    assert_records(&[
        (format!("[{a}, {b}]"), &[A, B]),
        (
            format!("first = {}  # easy\nsecond = np.array({a}, dtype=int)\n", list(B, "None")),
            &[B, A],
        ),
        (format!("[{}\n\n{}]", a.replace(',', ""), a.replace(',', ".")), &[A, A]),
        (format!("int grid[9][9] = {};", a.replace('[', "{").replace(']', "}")), &[A]),
        (map_rows(A, "0", ", ", |_, row| format!("[{row}]")), &[A]),
        (map_rows(A, ".", "', '", |_, row| format!("['{row}']")), &[A]),
        (format!("[{}]", split_rows(A, "0", " ").join("\n ")), &[A]),
        (format!("{:?}", split_rows(A, ".", "")), &[A]),
        (format!("['easy'] {A}"), &[A]),
        (format!("[None, '{A}', '{B}']"), &["1: no puzzle found: this item", A, B]),
        (map_rows(A, "None", ", ", |_, row| format!("[{row}]")), &[A]),
        (format!("[{a}, null, {b}]"), &[A, "9: no puzzle found: this item", B]),
        (format!("[[1, \"{A}\", null], [2, \"{B}\", null]]"), &[A, B]),
        (
            format!(
                "int[][] a = new int[][] {{\n{}}};",
                map_rows(A, "0", ", ", |_, row| format!("{{ {row} }}, // row"))
            ),
            &[A],
        ),
        (
            format!("{{\"puzzle\": [[0, 6,\n{{\"puzzle\": \"{A}\"}}\n{{\"puzzle\": \"{B}\"}}"),
            &["1: unreadable JSON", A, B],
        ),
        (format!("{:#?}", [A, B]), &[A, B]),
        (format!(r#"{{"solution": {full}, "board": {a}}}"#), &[A]),
        (
            format!(
                r#"{{"data": {{"tags": [1, 2, 3, 4], "grids": [{{"value": {a}, "solution": {full}}}]}}}}"#
            ),
            &[A],
        ),
        (format!(r#"{{"hard": ["{B}"], "easy": ["{A}"]}}"#), &[B, A]),
        (format!("{{'id': None, 'puzzle': '{A}'}}"), &[A]),
        (
            format!("[{{\"puzzle\":\"{A}\"}},\n{{\"id\":2}},{{\"puzzle\":\"{B}\"}}]"),
            &[A, "2: no puzzle found", B],
        ),
        (
            format!("{{\"puzzle\": \"{}\n{{\"id\": 1,\n{{\"puzzle\": \"{B}\"}}", &A[..9]),
            &["1: unreadable JSON", "2: unreadable JSON", B],
        ),
        (format!("[{},\n{b}]", repeat_line(&a, 2, 0)), &["1: 8 rows of 9", B]),
        (format!("[{},\n{b}]", repeat_line(&a, 2, 2)), &["1: 10 rows of 9", B]),
        (format!("[{a},\n{}", &b[..60]), &[A, "1: unreadable list: it is never closed"]),
    ]);
}

#[test]
fn size_shape_and_alphabet_come_from_the_content() {
    let shape = |text: &str, options| {
        format::read_one(text, options).map(|(position, _)| position.get_shape().to_string())
    };
    let six = "1.....".repeat(6);
    assert_eq!(shape(&six, Options::default()).unwrap(), "2x3");
    let tall = map_rows(&six, ".", "", |index, row| {
        format!("{row}{}", if index == 2 { "\n--+--+--" } else { "" })
    });
    assert_eq!(shape(&tall, Options::default()).unwrap(), "3x2");
    assert_eq!(shape(&"1.|..|..\n".repeat(6), Options::default()).unwrap(), "3x2");
    let wide = Options { shape: "2x3".parse().ok(), ..Options::default() };
    assert_eq!(shape(&tall, wide).unwrap(), "2x3");
    assert!(shape(A, wide).unwrap_err().to_string().contains("box shape 2x3"));

    for (first_row, symbols, top) in [
        ("123456789ABCDEFG", Symbols::Digits, 16),
        ("0123456789abcdef", Symbols::FromZero, 16),
        ("ABCDEFGHIJKLMNOP", Symbols::Letters, 16),
    ] {
        for text in
            [format!("{first_row:.<256}"), format_rows(&format!("{first_row:.<256}"), ".", "")]
        {
            let (position, style) = format::read_one(&text, Options::default()).unwrap();
            assert_eq!(
                (style.symbols, position.digits().as_values()[15]),
                (symbols, top),
                "{text}"
            );
        }
    }

    let (small, sparse) = ("1.4..2..2......1", "1..2....3..4....");
    assert_records(&[
        (format!("{small}\n").repeat(16), &[small; 16]),
        (format!("{sparse}\n{small} easy\n{sparse}\n"), &[sparse, small, sparse]),
        (
            format!("{small}\n{}\n{small}\n", &small[1..]),
            &[small, "2: 15 cells, 16 expected", small],
        ),
        (format!("{sparse}\n").repeat(16), &["1: this is either one 16x16 grid or 16 puzzles"]),
    ]);
    let read_as = |format| {
        read_all(
            &format!("{sparse}\n").repeat(16),
            Options { format: Some(format), ..Options::default() },
        )
    };
    assert_eq!((read_as(Format::Line).len(), read_as(Format::Grid).len()), (16, 1));
    assert!(
        read_as(Format::Grid)[0].position.is_ok() && read_as(Format::Sukaku)[0].position.is_err()
    );
}

#[test]
fn givens_placed_digits_and_candidates_are_distinguished() {
    let cell = |name: &str| name.parse::<Cell>().unwrap();
    let marks = |position: &Position, name| position.to_pencil().get(cell(name)).iter().join("");
    let position: Position = format!(":0000:x:+9{}:112::", &A[1..]).parse().unwrap();
    assert_eq!((position.givens(), position.digits().as_values()[0]), (&parse_grid(A), 9));
    assert_eq!(marks(&position, "r1c2"), "56");

    // A lone digit that its peers still list is a last candidate.
    let pencil: Position =
        "u1 2 34 34\n34 *34 12 1-2\n2 134 134 134\n34 134 1234 1234".parse().unwrap();
    assert_eq!((pencil.givens().filled_count(), pencil.digits().filled_count()), (2, 3));
    let pencil: Position =
        "1 2 34 34\n34 *34 12 1-2\n2 134 1234 134\n34 134 1234 1234".parse().unwrap();
    assert_eq!((pencil.digits().filled_count(), marks(&pencil, "r3c1").as_str()), (2, "2"));

    let framed = |line| {
        format!(
            "*-----------*\n{}*-----------*\n\n",
            map_rows(line, ".", "", |_, row| format!(
                "|{}|{}|{}|",
                &row[..3],
                &row[3..6],
                &row[6..]
            ))
        )
    };
    let digits = format!("9{}", &A[1..]);
    let clipboard: Position =
        format!("{}{}{}", framed(A), framed(&digits), position.to_pencil()).parse().unwrap();
    assert_eq!(clipboard, position);
    assert_eq!(read_text(&(framed(A) + &framed(&digits) + &framed(B))), [A, &digits, B]);

    // Simple Sudoku's saved moves: place 9 in r1c1, and eliminate 1 from r1c2.
    let saved: Position = format!("{}I009\nE01001\n", framed(A)).parse().unwrap();
    assert_eq!(saved, position);

    let game = |version, first: &str, other: &str| {
        let data = format!("version: {version}&#10;{first}{}", other.repeat(80));
        format!("<opensudoku><game data=\"{data}\"/></opensudoku>").parse::<Position>().unwrap()
    };
    assert_eq!(marks(&game(1, "0|2,5,|1|", "0|1,3,|1|"), "r1c1"), "25");
    assert_eq!(marks(&game(2, "0|18||1|", "0|7||1|"), "r1c1"), "25");
    assert_eq!(game(5, "7|0|0|0|0|", "0|3|0|0|1|").givens().as_values()[0], 7);
}

#[test]
fn partial_notes_constrain_nothing() {
    let puzzle: Position = A.parse().unwrap();
    let s9b = format::Style::from(Format::S9b).to_text(&puzzle).unwrap().replacen("00", "0k", 1);
    let cells = A.chars().enumerate().map(|(index, cell)| match cell {
        '.' => format!("0|{}|1|", if index == 0 { 2 } else { 0 }),
        _ => format!("{cell}|0|0|"),
    });
    let json = format!(r#"{{"puzzle":"{A}","candidates":[[2]{}]}}"#, ",[]".repeat(80));
    let encoded = json
        .replace("]}", r#"],"exhaustive":true}"#)
        .bytes()
        .map(|byte| format!("%{byte:02X}"))
        .join("");
    for text in [
        format!("https://www.sudokuwiki.org/sudoku.htm?bd={s9b}"),
        format!(
            "<opensudoku><game data='version: 3&#10;{}'/></opensudoku>",
            cells.collect::<String>()
        ),
        format!("https://example.org/#p={encoded}"),
        json,
        s9b,
    ] {
        assert_eq!(text.parse(), Ok(puzzle.clone()), "{text}");
        let options = Options { keep_partial_notes: true, ..Options::default() };
        let (displayed, _) = format::read_one(&text, options).unwrap();
        assert_eq!(displayed.to_pencil().format_candidates(Cell::new(0, 0).unwrap()), "2");
    }
}

#[test]
fn candidates_that_line_up_as_a_larger_grid_are_still_candidates() {
    let small = "| 4   1   | 3   2   |\n| 23  23  | 14  14  |\n| 2   3   | 1   4   |\n| 134 34  | 12  123 |";
    assert_eq!(small.parse::<Position>().unwrap().get_shape().get_size(), 4);
    for (top, first) in
        [("| 1 ! 3 | 4 5 6 | 7 8 9 |", "1"), (&("| 12 34 56    ".repeat(3) + "|"), "12")]
    {
        let text = format!("{top}\n{}", "| 123 2 3 | 4 5 6 | 7 8 9 |\n".repeat(8));
        assert_eq!(
            text.parse::<Position>()
                .unwrap()
                .to_pencil()
                .format_candidates(Cell::new(0, 0).unwrap()),
            first
        );
    }
}
