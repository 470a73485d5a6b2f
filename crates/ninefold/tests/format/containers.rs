//! NumPy arrays, workbooks and XML saves.

use super::*;

fn write_npy(dtype: &str, is_fortran: bool, shape: &str, data: &[u8]) -> Vec<u8> {
    let order = if is_fortran { "True" } else { "False" };
    let header =
        format!("{{'descr': '{dtype}', 'fortran_order': {order}, 'shape': ({shape}), }}\n");
    [b"\x93NUMPY\x01\x00", &(header.len() as u16).to_le_bytes()[..], header.as_bytes(), data]
        .concat()
}

fn get_values(lines: &[&str]) -> Vec<u8> {
    lines.iter().flat_map(|line| parse_grid(line).as_values().to_vec()).collect()
}

#[test]
fn npy_arrays_parse_in_any_shape_dtype_and_order() {
    let values = get_values(&[A, B]);
    let floats = values.iter().flat_map(|&value| f32::from(value).to_be_bytes()).collect_vec();
    let fortran =
        (0..162).map(|index| values[index % 2 * 81 + index / 2 % 9 * 9 + index / 18]).collect_vec();
    let strings =
        [A, B].concat().chars().flat_map(|cell| u32::from(cell).to_le_bytes()).collect_vec();
    for file in [
        write_npy("|u1", false, "2, 9, 9", &values),
        write_npy("|i1", false, "2, 1, 81", &values),
        write_npy("|u1", false, "18, 9", &values),
        write_npy(">f4", false, "2, 81", &floats),
        write_npy("|u1", true, "2, 9, 9", &fortran),
        write_npy("<U81", false, "2,", &strings),
        write_npy("|u1", false, "2, 2, 9, 9", &get_values(&[A, SOLUTION, B, FULL])),
    ] {
        assert_eq!(read_bytes(&file[..]), [A, B]);
    }
    for file in [
        write_npy("|u1", false, "2, 9, 9, 9", &[0; 1458]),
        write_npy("|O", false, "2,", &values),
        write_npy("|u1", false, "9, 9", &values[..70]),
    ] {
        let actual = read_bytes(&file[..]);
        assert!(actual.len() == 1 && actual[0].contains("NumPy array"), "{actual:?}");
    }
}

/// A workbook with a sheet for each grid, whose first cell is at the given row and column.
fn write_workbook(grids: &[(&str, u32, u16)], table: &[[&str; 2]]) -> Vec<u8> {
    let mut workbook = rust_xlsxwriter::Workbook::new();
    for &(line, top, left) in grids {
        let sheet = workbook.add_worksheet();
        for (cell, digit) in parse_grid(line).iter_filled() {
            sheet.write(top + cell.row() as u32, left + cell.column() as u16, digit.get()).unwrap();
        }
    }
    workbook.add_worksheet().write_row_matrix(0, 0, table.iter().copied()).unwrap();
    workbook.save_to_buffer().unwrap()
}

#[test]
fn null_row_of_a_one_column_workbook_keeps_its_index() {
    for header in ["0", "puzzle", "Week 12"] {
        let table = [header, A, "", "", B, "", "The end"].map(|cell| [cell, ""]);
        let error = |line| format!("{line}: {}", ReadErrorKind::NoPuzzle("its field is empty"));
        assert_eq!(read_bytes(&write_workbook(&[], &table)[..]), [A, &error(3), &error(4), B]);
    }
}

#[test]
fn workbook_sheets_parse_as_grids_and_tables() {
    let six = "1....2".repeat(6);
    let table = [["solution", "puzzle"], [SOLUTION, A], [FULL, ""], [FULL, B]];
    let file = write_workbook(&[(A, 0, 0), (EMPTY_EDGES, 0, 0), (B, 3, 2), (&six, 1, 1)], &table);
    let actual = read_bytes(&file[..]);
    assert_eq!(actual[..5], [A, EMPTY_EDGES, B, &six, A]);
    assert!(actual[5].contains("its field is empty") && actual[6..] == [B], "{actual:#?}");

    // Away from A1, nothing shows where the empty rows of a grid are.
    assert!(
        read_bytes(&write_workbook(&[(EMPTY_EDGES, 1, 1)], &[])[..])[0].contains("7 rows of 9")
    );
    assert!(read_bytes(&file[..file.len() / 2])[0].contains("unreadable workbook"));
}

#[test]
fn current_xml_saves_parse() {
    let cells = A
        .chars()
        .map(|cell| if cell == '.' { "0|0|0|1|".into() } else { format!("{cell}|0|0|0|") });
    let game = format!("<game cells_data='version: 4&#10;{}'/>", cells.collect::<String>());
    let values = get_values(&[A]);
    let letters: String = (0..81)
        .map(|index| b"_bcdefghij"[usize::from(values[index % 9 * 9 + index / 9])] as char)
        .collect();
    let ksudoku = |kind| {
        format!(
            "<ksudoku><game had-help='0'><graph specific-type='{kind}'/><values>{letters}</values><solution>{letters}</solution></game></ksudoku>"
        )
    };
    assert_records(&[
        (format!("<opensudoku2><folder>{game}</folder></opensudoku2>\n{B}"), &[A, B]),
        (ksudoku("Plain"), &[A]),
        (ksudoku("XSudoku"), &["1: this is a variant puzzle (KSudoku type XSudoku)"]),
    ]);
}
