//! A puzzle with variant rules is refused by the rule's name, never read as a classic one.

use super::*;

const REGIONS: &str =
    "111222333111222333114222333144555666444555666444555666777888999777888999777888999";

#[test]
fn variant_is_one_error_that_names_its_rule() {
    let zeros = A.replace('.', "0");
    let letters: String = REGIONS.bytes().map(|label| char::from(label - b'1' + b'A')).collect();
    let windows =
        format!("{0}{1}{0}{2}{0}", ".".repeat(9), ".111.222.".repeat(3), ".333.444.".repeat(3));
    let (grid, object) =
        (format_rows(A, ".", " "), |fields: &str| format!(r#"{{"puzzle":"{A}",{fields}}}"#));
    for (text, rule) in [
        (format!("{A} {letters}"), "jigsaw"),
        (format!("{A},{REGIONS}"), "jigsaw"),
        (format!("{A}{letters}"), "jigsaw"),
        (format!("9 9\n{grid}{}", format_rows(REGIONS, ".", " ")), "jigsaw"),
        (format!("<matrix>\n{}<sudoku>\n{grid}", format_rows(&windows, ".", " ")), "extra regions"),
        (format!("Killer Sudoku 12\n{grid}"), "killer"),
        (format!("puzzle: {A}\ncages:\n  - sum: 12"), "killer"),
        (format!("# Sudoku X\n{A}"), "diagonal"),
        (
            format!("AntiKnight:\nKnown:\n{grid}Solution:\n{}", format_rows(SOLUTION, ".", "")),
            "anti-knight",
        ),
        (format!("{grid}thermometers: r1c1 r1c2"), "thermometers"),
        (format!("https://www.sudokuwiki.org/sudokux.aspx?bd={zeros}"), "diagonal"),
        (format!("https://www.sudokuwiki.org/jigsaw.aspx?shape=3&bd={zeros}"), "jigsaw"),
        (object(r#""rules":{"standard":true,"anti_king":false,"diagonal":true}"#), "diagonal"),
        (object(r#""cages":[{"value":13,"cells":[[1,8],[2,8]]}]"#), "killer"),
        (object(r#""visual_elements":"[{\"type\":\"arrow\"}]""#), "arrows"),
        (object(r#""constraints":[{"type":"zipper","cells":["r1c1"]}]"#), "zipper"),
        (object(&format!(r#""regions":"{REGIONS}""#)), "jigsaw"),
        (format!("puzzle,variant\n{A},windoku"), "windoku"),
        (format!("{A} # Sudoku X"), "diagonal"),
        (format!("constraints:\n  - anti_knight\ngrid:\n{grid}"), "anti-knight"),
        (object(r#""variant":"X""#), "diagonal"),
        (object(r#""title":"Killer Sudoku 5""#), "killer"),
        (object(r#""kind":["http://ipuz.org/sudoku/diagonalsudoku#1"]"#), "diagonal"),
        (object(r#""rules":"Digits along a green line differ by 5.""#), "marked cells or lines"),
        ("2x2k:p,a_b_c,3_7a5".into(), "killer"),
        ("2x2x:1a4b2b2f1".into(), "diagonal"),
        ("3x3::k:5120:5120:2818:2818".into(), "killer"),
        (".Shape~4x4.Thermo~R1C1~R1C2".into(), "Thermo"),
        ("SumoCueV1=0J0=8J0=0J0".into(), "jigsaw"),
    ] {
        let actual = read_text(&text);
        assert!(
            actual.len() == 1 && actual[0].contains("variant") && actual[0].contains(rule),
            "{text}\n{actual:#?}"
        );
    }
}

#[test]
fn classic_puzzle_with_similar_words_is_read() {
    let boxes: String =
        (0..81).map(|index| char::from(b'A' + index / 27 * 3 + index % 9 / 3)).collect();
    let object = |fields: &str| format!(r#"{{"puzzle":"{A}",{fields}}}"#);
    for text in [
        format!("Difficulty: Killer\nSymmetry: diagonal\n{A}"),
        format!("{A} {boxes}"),
        format!("Solve this Sudoku. X is a blank.\n{A}"),
        format!("Sudoku X-Wing practice\n{A}"),
        format!("def print_sudoku(x):\n{A}"),
        format!("This is not a Killer Sudoku\n{A}"),
        object(r#""rules":"Digits may repeat on diagonals.""#),
        object(r#""level":"killer","symmetry":"diagonal","diagonal_symmetry":true,"region":"EU""#),
        object(
            r#""cages":[],"diagonal":false,"rules":"Normal rules apply.","visual_elements":"[]""#,
        ),
        object(&format!(r#""regions":"{boxes}""#)),
    ] {
        assert_records(&[(text, &[A])]);
    }
    assert_records(&[(format!("{A}\n{A}\n{A},{REGIONS}\n"), &[A, A, "3: this is a variant"])]);
    assert_records(&[(format!("{A}\n{A}\n{A} Windoku\n{B}"), &[A, A, "3: this is a variant", B])]);
    assert_records(&[(format!("Windoku\n{A}\nClassic\n{B}"), &["2: this is a variant", B])]);
}

#[test]
fn samurai_layout_names_the_assumed_shape() {
    let rows = split_rows(A, ".", "");
    let text = (0..21)
        .map(|row| {
            format!(
                "{0}...{0}\n",
                if (9..12).contains(&row) { "........." } else { &rows[row % 12] }
            )
        })
        .join("");
    assert_records(&[(
        text.clone(),
        &["1: read as one 21x21 grid with 3x7 boxes, but it has the layout of a samurai"],
    )]);
    assert!(
        format::read_one(&text, Options { shape: "3x7".parse().ok(), ..Options::default() })
            .is_ok()
    );
}
