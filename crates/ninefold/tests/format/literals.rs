//! Arrays in source code, data frames, and rows of evaluation data.

use super::*;

fn format_lists(line: &str, blank: &str) -> String {
    format!("[[{}]]", split_rows(line, blank, ", ").join("],\n ["))
}

/// `format_lists` with `wrap` applied to each digit.
fn format_wrapped(line: &str, blank: &str, wrap: impl Fn(char) -> String) -> String {
    let cells = line.chars().map(|cell| if cell == '.' { blank.to_owned() } else { wrap(cell) });
    format!("[[{}]]", cells.chunks(9).into_iter().map(|mut row| row.join(", ")).join("]\n  , ["))
}

#[test]
fn source_code_literals_parse() {
    let flat = |blank, separator| split_rows(A, blank, separator).join(&format!("{separator}\n"));
    let braces = format_lists(A, "0").replace('[', "{ ").replace(']', " }");
    let transposed: String =
        (0..81).map(|index| A.as_bytes()[index % 9 * 9 + index / 9] as char).collect();
    for text in [
        format!(
            "class A\n{{\n  bool F(int[,] a, int r)\n  {{\n    if(a[r, c] == b[r - 1, c]) return true;\n    x = a + b * c;\n  }}\n  static int[,] start = {braces};\n}}"
        ),
        format!(
            "digits = [1, 2, 3, 4, 5, 6, 7, 8, 9]\ndx = [1, 0, -1, 0]\nboard = {}\nsolution = {}",
            format_lists(A, "0"),
            format_lists(SOLUTION, "0")
        ),
        format!(
            "puzzle = Sudoku\n  {}",
            format_wrapped(A, "Nothing", |digit| format!("Just {digit}"))
        ),
        format!("let grid = vec!{};", format_wrapped(A, "None", |digit| format!("Some({digit})"))),
        format_wrapped(A, "np.int64(0)", |digit| format!("np.int64({digit})")),
        format_wrapped(A, "undefined", |digit| format!("'{digit}'")),
        format_lists(A, "0").replace('[', "(").replace(']', ")"),
        format!("var grid = [\n{},\n]", flat(" ", ",")),
        format!("P=[{}];", split_rows(A, "0", " ").join("; ...\n ")),
        format!("x = array2d(1..9, 1..9, [\n% 12\n{}\n]);", flat("_", ", ")),
        format!("x = [| {} |];", split_rows(A, "_", ", ").join("\n | ")),
        format!("board <- matrix(c(\n{}), nrow=9, byrow=TRUE)", flat("0", ",")),
        format!("board <- matrix(c({}), nrow=9)", split_rows(&transposed, "NA", ",").join(",")),
        map_rows(A, "NA", ",", |index, row| format!("r{} <- c({row})", index + 1)),
        format!("export const levels = {{\n  easy: [\n    '{}',\n  ],\n}}", A.replace('.', " ")),
        format!("rows = {:#?}", split_rows(A, " ", "")),
        format!("{{'puzzle': \"\"\"\n{}\"\"\"}}", format_rows(A, ".", "")),
        format!("[np.str_('{A}')]"),
    ] {
        assert_records(&[(text, &[A])]);
    }
}

#[test]
fn damaged_array_is_one_record() {
    let list = format_lists(A, "0");
    for text in [
        list.replacen("],", ",", 1),
        list.replacen("],\n [5", ",\n [5", 1),
        list.replacen("7, 8", "7", 1),
        list[..150].to_owned(),
    ] {
        let actual = read_text(&format!("x = np.array({text})\n\ny = {}", format_lists(B, "0")));
        assert!(actual.len() == 2 && actual[1] == B, "{text}\n{actual:#?}");
    }
    assert_records(&[(
        "[[0 0 3 ... 9 0 0]\n [2 0 0 ... 0 0 4]\n ...\n [1 0 0 ... 0 0 0]]".into(),
        &["1: unreadable list: `...`"],
    )]);
}

#[test]
fn data_frames_keep_each_row_in_every_orientation() {
    let short = &A[..80];
    let expected: &[&str] = &[A, "1: no puzzle", "1: 80 cells", B];
    let rows = [format!("{A:?}"), "null".into(), format!("{short:?}"), format!("{B:?}")];
    let join = |format_row: &dyn Fn(usize, &String) -> String| {
        rows.iter().enumerate().map(|(index, row)| format_row(index, row)).join(",")
    };
    let solutions = join(&|index, _| format!(r#""{index}":"{FULL}""#));
    let values = join(&|_, row| format!(r#"["{FULL}",{row}]"#));
    let records = join(&|_, row| format!(r#"{{"puzzle":{row},"solution":"{FULL}"}}"#));
    for text in [
        format!(
            r#"{{"puzzle":{{{}}},"solution":{{{solutions}}}}}"#,
            join(&|index, row| format!(r#""{index}":{row}"#))
        ),
        format!(
            "{{'puzzle': {{{}}}}}",
            join(&|index, row| format!("{index}: {row}")).replace("null", "nan")
        ),
        format!("{{{}}}", join(&|index, row| format!(r#""{index}":{{"puzzle":{row}}}"#))),
        format!(r#"{{"columns":["solution","puzzle"],"index":[0,1,2,3],"data":[{values}]}}"#),
        format!(
            r#"{{"schema":{{"fields":[{{"name":"puzzle","type":"string"}}]}},"data":[{records}]}}"#
        ),
        format!("[{records}]"),
        format!("[{values}]"),
    ] {
        assert_records(&[(text, expected)]);
    }
    let by_columns = format!(r#"{{"puzzle":["{B}","{A}"],"solution":[null,"{SOLUTION}"]}}"#);
    let records = read_all(&by_columns, Options { keep_solution: true, ..Options::default() });
    assert_eq!(
        records.iter().map(Record::get_solution).collect_vec(),
        [None, Some(&Ok(parse_grid(SOLUTION)))]
    );
}

#[test]
fn cell_objects_parse_and_ambiguous_layouts_name_their_cause() {
    let values = parse_grid(A).as_values().to_vec();
    let join = |format_cell: &dyn Fn(usize, u8) -> String| {
        values.iter().enumerate().map(|(index, &value)| format_cell(index, value)).join(",")
    };
    let triples = |format_triple: &dyn Fn(usize, usize, u8) -> String, separator| {
        let givens = values.iter().enumerate().filter(|&(_, &value)| value != 0).take(27);
        givens
            .map(|(index, &value)| format_triple(index / 9 + 1, index % 9 + 1, value))
            .join(separator)
    };
    let column = |column: usize| {
        format!(
            r#""{column}":{{{}}}"#,
            (0..9).map(|row| format!(r#""{row}":{}"#, values[row * 9 + column])).join(",")
        )
    };
    let coordinates: &[&str] = &["1: the givens are listed by coordinates"];
    assert_records(&[
        (format!("[{{{}}}]", join(&|index, value| format!(r#""c{index}":{value}"#))), &[A]),
        (
            format!(
                "{{{}}}",
                join(&|index, value| format!(r#""{index}":{{"0":{value},"1":{value}}}"#))
            ),
            &[A, A],
        ),
        (
            format!(
                r#"{{"cells":[{}]}}"#,
                join(&|_, value| format!(r#"{{"value":{value},"notes":[]}}"#))
            ),
            &[A],
        ),
        (format!("{{{}}}", (0..9).map(column).join(",")), &["1: a data frame of cells"]),
        (
            format!(
                "clues = {{{}}};",
                triples(&|row, column, value| format!("<{row},{column},{value}>"), ",\n")
            ),
            coordinates,
        ),
        (
            format!(
                "{{{}}}",
                triples(&|row, column, value| format!("({row},{column}):{value}"), ",")
            ),
            coordinates,
        ),
        (
            triples(&|row, column, value| format!("initial({row},{column},{value})."), "\n"),
            coordinates,
        ),
        (triples(&|row, column, value| format!("{row} {column} {value}"), "\n"), coordinates),
        (
            format!(
                "p cnf 999 27\n{}\n{B}",
                triples(&|row, column, value| format!("{row}{column}{value} 0"), "\n")
            ),
            &["1: unreadable DIMACS", B],
        ),
    ]);
}

#[test]
fn evaluation_row_is_one_record() {
    let prompt = |line| format!("Solve it. 0 marks a blank.\n{}", format_rows(line, "0", " "));
    let chat = serde_json::json!({"messages": [
        {"role": "system", "content": "You solve puzzles."},
        {"role": "user", "content": prompt(B)},
        {"role": "assistant", "content": FULL},
        {"role": "user", "content": [{"type": "text", "text": prompt(A)}]},
    ], "ideal": SOLUTION});
    let row = |prompt: String| {
        serde_json::json!({"prompt": prompt, "target": SOLUTION}).to_string() + "\n"
    };
    assert_records(&[
        (chat.to_string(), &[A]),
        (row(prompt(A)) + &row("No grid".into()) + &row(prompt(B)), &[A, "2: no puzzle", B]),
        (row(prompt(B) + &prompt(A)), &["1: more than one puzzle"]),
        (format!("id,prompt\n1,\"{}\"\n2,\"{}\"\n", prompt(A), prompt(B)), &[A, B]),
    ]);
}

#[test]
fn table_with_a_column_per_cell_parses_beside_other_columns() {
    let names = (0..81).map(|index| format!("r{}c{}", index / 9 + 1, index % 9 + 1)).collect_vec();
    let to_cells = |line: &str| line.replace('.', "0").chars().join(",");
    let to_fields = |line: &str| {
        names.iter().zip(line.chars()).map(|(name, cell)| format!(r#""{name}":"{cell}""#)).join(",")
    };
    let columns = itertools::izip!(&names, A.chars(), B.chars());
    let columns = columns.map(|(name, a, b)| format!("'{name}':['{a}','{b}']")).join(",");
    let (a, b) = (to_cells(A), to_cells(B));
    for text in [
        format!(",{},level\n0,{a},easy\n1,{b},hard", names.join(",")),
        format!("{{{},\"level\":\"easy\"}}\n{{\"index\":1,{}}}", to_fields(A), to_fields(B)),
        format!("{{{columns},'level':['easy','hard']}}"),
        format!("{{'columns':[{}],'index':[0,1],'data':[[{a}],[{b}]]}}", (0..81).join(",")),
    ] {
        assert_records(&[(text, &[A, B])]);
    }
}

#[test]
fn table_without_known_names_keeps_null_rows_and_omits_solutions() {
    assert_records(&[
        (format!("0\n{A}\n\"\"\n{B}"), &[A, "3: no puzzle", B]),
        (format!(",0\n0,\n1,{A}\n2,\n3,{B}"), &["2: no puzzle", A, "4: no puzzle", B]),
        (format!("{{'x':['{A}','{B}'],'y':['{SOLUTION}','{FULL}']}}"), &[A, B]),
        (format!("puzzle,puzzle2\n{A},{B}\n{B},{A}"), &[A, B, B, A]),
        (format!("{{'board':'{A}','board2':'{B}'}}"), &[A, B]),
        (format!("easy = ['{A}', '{SOLUTION}']"), &[A]),
    ]);
}

#[test]
fn transposing_code_is_applied() {
    let transposed: String = (0..81).map(|index| &A[index % 9 * 9 + index / 9..][..1]).collect();
    assert_records(&[
        (format!("b <- t(matrix(c({}), 9, 9))", split_rows(A, "0", ",").join(",\n")), &[A]),
        (format!("A = [{}]';", split_rows(A, "0", " ").join(";\n")), &[&transposed]),
    ]);
}
