//! What is written reads back, and the reader's fast paths agree with its general path.

use std::io::{self, Read};

use ninefold::format::{
    Format, Options, Reader, Record, Style, Symbols, UnrepresentableError, read_all, read_one,
    to_line,
};
use ninefold::generate::shuffle;
use ninefold::{DigitSet, Grid, Pencil, Position, Shape};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use rand::{RngExt, SeedableRng};

use crate::common::create_seeded_config;

/// A position with a solution: some givens, and perhaps placed digits and pruned candidates.
fn generate_position(shape: Shape, seed: u64) -> Position {
    let mut rng = rand_xoshiro::Xoshiro256PlusPlus::seed_from_u64(seed);
    let (size, rows) = (shape.get_size(), shape.get_box_height());
    let value = |cell: ninefold::Cell| {
        (cell.row() % rows * shape.get_box_width() + cell.row() / rows + cell.column()) % size + 1
    };
    let pattern: Vec<u8> = shape.iter_cells().map(|cell| value(cell) as u8).collect();
    let solution = shuffle(&Grid::from_values(shape, &pattern).unwrap().into(), seed, 0);
    let (has_placed, has_marks) = (rng.random_bool(0.3), rng.random_bool(0.3));
    let density = [0.3, 0.3, 0.6, 1.0][rng.random_range(0..4)];
    let (mut givens, mut digits) = (Grid::empty(shape), Grid::empty(shape));
    for (cell, digit) in solution.digits().iter_filled() {
        // The first row shows the whole alphabet of a large grid.
        let is_given = rng.random_bool(density) || size > 9 && cell.row() == 0;
        givens.set(cell, is_given.then_some(digit)).unwrap();
        digits
            .set(cell, (is_given || has_placed && rng.random_bool(0.2)).then_some(digit))
            .unwrap();
    }
    let mut pencil = Pencil::allowed_by(&digits);
    for (cell, digit) in solution.digits().iter_filled() {
        pencil
            .set(cell, (pencil.get(cell) & DigitSet::from_bits(rng.random())).with_member(digit))
            .unwrap();
    }
    let has_marks = has_marks && !digits.is_full();
    Position::new(givens, Some(digits), has_marks.then_some(pencil)).unwrap()
}

fn create_shape_strategy() -> impl Strategy<Value = Shape> {
    let others = [
        "2x2", "2x3", "3x2", "2x4", "4x2", "2x5", "3x4", "4x3", "4x4", "2x8", "5x5", "3x9", "6x6",
        "8x8",
    ];
    prop_oneof![2 => Just(Shape::CLASSIC), 1 => select(others.to_vec()).prop_map(|shape| shape.parse().unwrap())]
}

/// Gives its bytes a few at a time.
struct ChunkedReader<'a>(&'a [u8], usize);

impl Read for ChunkedReader<'_> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        (&mut self.0).take(self.1 as u64).read(out)
    }
}

fn strip_extras(records: Vec<Record>) -> Vec<Record> {
    records
        .into_iter()
        .map(|record| Record::new(record.line, record.style, record.position))
        .collect()
}

proptest! {
    #![proptest_config(create_seeded_config(1500))]

    #[test]
    fn every_format_round_trips(
        format in select(Format::ALL.to_vec()),
        symbols in select(vec![Symbols::Digits, Symbols::FromZero, Symbols::Letters, Symbols::Numbers]),
        shape in create_shape_strategy(),
        seeds in vec(any::<u64>(), 1..4),
        (ending, chunk) in (select(vec!["\n", "\r\n", "\r"]), 1..200usize),
    ) {
        let style = Style { format, symbols: if shape.get_size() > 9 { symbols } else { Symbols::Digits } };
        let mut file = format.get_header().as_bytes().to_vec();
        let mut positions: Vec<Position> = seeds.iter().map(|&seed| generate_position(shape, seed)).collect();
        positions.retain(|position| style.write(&mut file, position).is_ok());
        if positions.is_empty() {
            return Ok(());
        }
        let text = (String::from_utf8(file).unwrap() + format.get_footer()).replace('\n', ending);
        let records = read_all(&text, Options::default());
        prop_assert_eq!(records.len(), positions.len(), "{}", text);
        let chunk = if shape.get_size() > 9 { chunk * 50 } else { chunk };
        let chunked: Vec<Record> = Reader::new(ChunkedReader(text.as_bytes(), chunk), Options::default()).flatten().collect();
        prop_assert_eq!(&chunked, &records);
        for (record, position) in records.into_iter().zip(positions) {
            let read = record.position.map_err(|error| TestCaseError::fail(format!("{error}\n{text}")))?;
            prop_assert_eq!(read.to_pencil(), position.to_pencil(), "{}", text);
            // Three formats do not tell a filled cell from a last candidate.
            let shows_lone_digits = matches!(format, Format::Pencil | Format::Sukaku)
                || format == Format::Packed && position.has_progress();
            if !shows_lone_digits {
                prop_assert_eq!(read.digits(), position.digits());
                if !format.iter_losses(&position).any(|loss| matches!(loss, UnrepresentableError::Placed(_))) {
                    prop_assert_eq!(read.givens(), position.givens());
                }
            }
            if format == Format::Json {
                prop_assert_eq!(read, position);
            }
        }
    }

    #[test]
    fn fast_path_matches_general_path(
        header in select(vec!["", "", "puzzle,solution\n", "id;puzzle\n", "source,question,answer\n", "puzzle\n"]),
        lines in vec((
            select(vec!["", "", "", "7,", "7;", "0123456789ab ", "x-1 ", "\"a\",", "\"", "# ", "[", ":0000:x:", "3E+80 ", "<opensudoku ", "{\"puzzle\":\""]),
            "[0-9.]{81}|[0-9.]{81}|[0-9.]{81},[0-9.]{81}|[0-9.]{81} [1-9]{81}|[0-9.]{79,83}|[0-9.]{40}[ /,:-][0-9.]{40}|[0-9.]{5,9}",
            select(vec!["", "", "", " x", ",1", ";1", ",\"", "\"", "\",\"b\"", " é", " [[", " sudoku.coach/s/1", "\"}", " box=3x2", "\0"]),
            select(vec!["\n", "\n", "\r\n", "\r"]),
        ), 1..12),
    ) {
        let text = lines.iter().fold(header.to_owned(), |text, (name, cells, remark, end)| text + name + cells + remark + end);
        // Keeping the source turns the fast paths off.
        let general = read_all(&text, Options { keep_source: true, ..Options::default() });
        prop_assert_eq!(read_all(&text, Options::default()), strip_extras(general));
    }

    #[test]
    fn json_fast_path_matches_general_path(
        objects in vec(vec((
            select(vec!["puzzle", "puzzle", "quiz", "id", "solution", "cages", "box", "converted", "data", ""]),
            r#""[0-9.]{81}"|"[0-9.]{81}"|"[1-9]{81}"|[0-9]{81}|"[0-9.]{80}"|-?[0-9.]{1,4}|null|true|"3x2"|"a\\n"|\[1\]|"#,
        ), 1..4), 1..8),
    ) {
        let format_object = |fields: &Vec<(&str, String)>| {
            format!("{{{}}}\n", fields.iter().map(|(key, value)| format!("\"{key}\":{value}")).collect::<Vec<_>>().join(", "))
        };
        let text = format!("{{\"puzzle\":\"{}\"}}\n", crate::A).repeat(2) + &objects.iter().map(format_object).collect::<String>();
        let general = read_all(&text, Options { keep_source: true, ..Options::default() });
        prop_assert_eq!(read_all(&text, Options::default()), strip_extras(general), "{}", text);
    }

    #[test]
    fn read_one_matches_read_all(text in "[0-4.]{16}|[0-6.]{36}|[0-9.]{64}|[0-9.]{81}|[1-9A-G.]{256}|[0.]{16}|[0.]{36}") {
        let record = read_all(&text, Options::default()).remove(0);
        prop_assert_eq!(read_one(&text, Options::default()), record.position.map(|position| (position, record.style)));
    }

    #[test]
    fn damaged_files_give_records(
        format in select(Format::ALL.to_vec()),
        seed: u64,
        edits in vec((any::<prop::sample::Index>(), 0..12usize, "[-+|\n ,.0-9xA\"{}\\[\\]é]{0,3}"), 1..6),
    ) {
        let mut text = Style::from(format).to_text(&generate_position(Shape::CLASSIC, seed)).unwrap_or_default().into_bytes();
        for (index, length, insert) in edits {
            let index = index.index(text.len() + 1);
            text.splice(index..text.len().min(index + length), insert.bytes());
        }
        prop_assert!(Reader::new(&text[..], Options::default()).flatten().count() >= 1);
    }
}

proptest! {
    #![proptest_config(create_seeded_config(300))]

    #[test]
    fn sparse_grids_round_trip(
        format in select(vec![Format::Line, Format::Grid, Format::Compact, Format::Csv, Format::Sheet, Format::Json]),
        symbols in select(vec![Symbols::Digits, Symbols::FromZero, Symbols::Letters, Symbols::Numbers]),
        shape in prop_oneof![create_shape_strategy(), Just("3x7".parse().unwrap())],
        givens in vec((any::<prop::sample::Index>(), 1..=12u8), 0..12),
        copy_count in 1..3usize,
    ) {
        let mut values = vec![0; shape.cell_count()];
        for (index, value) in givens {
            *index.get_mut(&mut values) = value.min(shape.get_size() as u8);
        }
        let position = Position::from(Grid::from_values(shape, &values).unwrap());
        let style = Style { format, symbols: if shape.get_size() > 9 { symbols } else { Symbols::Digits } };
        let mut file = format.get_header().as_bytes().to_vec();
        (0..copy_count).for_each(|_| style.write(&mut file, &position).unwrap());
        let text = String::from_utf8(file).unwrap();
        let actual: Vec<_> = read_all(&text, Options::default()).into_iter().map(|record| record.position).collect();
        prop_assert_eq!(actual, vec![Ok(position); copy_count], "{}", text);
    }

    #[test]
    fn damaged_gapless_run_never_yields_an_unwritten_puzzle(
        shape in select(vec!["3x3", "3x3", "2x3", "2x2"]),
        seeds in vec(any::<u64>(), 2..40),
        (damaged_row, repeat_count) in (any::<prop::sample::Index>(), select(vec![0, 2])),
    ) {
        let lines: Vec<String> = seeds.iter().map(|&seed| to_line(generate_position(shape.parse().unwrap(), seed).givens(), Symbols::Digits)).collect();
        let text: String = lines.iter().map(|line| crate::format_rows(line, ".", "")).collect();
        let text = crate::repeat_line(&text, damaged_row.index(text.lines().count()) + 1, repeat_count);
        let records = read_all(&text, Options::default());
        prop_assert_eq!(records.len(), lines.len(), "{}", text);
        for (record, line) in records.iter().zip(&lines) {
            if let Ok(position) = &record.position {
                prop_assert_eq!(&to_line(position.digits(), Symbols::Digits), line, "{}", text);
            }
        }
    }
}

#[test]
fn writer_rejects_unrepresentable_position() {
    let write = |format, position: &Position| Style::from(format).to_text(position).err();
    let tall: Shape = "3x2".parse().unwrap();
    assert_eq!(
        write(Format::Hodoku, &Grid::empty(tall).into()),
        Some(UnrepresentableError::Size(Format::Hodoku))
    );

    let mut pencil = Pencil::with_all_candidates(Shape::CLASSIC);
    assert_eq!(write(Format::Line, &pencil.clone().into()), None);
    pencil.set("r1c1".parse().unwrap(), DigitSet::EMPTY).unwrap();
    for format in [Format::Line, Format::Packed, Format::S9b, Format::OpenSudoku] {
        assert_eq!(
            write(format, &pencil.clone().into()),
            Some(UnrepresentableError::Candidates(format))
        );
    }
}

#[test]
fn the_empty_grid_reads_back_from_every_format() {
    let empty = Position::from(Grid::empty(Shape::CLASSIC));
    for format in Format::ALL {
        assert_eq!(
            Style::from(format).to_text(&empty).unwrap().parse(),
            Ok(empty.clone()),
            "{format}"
        );
    }
}

#[test]
fn no_csv_field_is_a_number() {
    let full = (0..)
        .map(|seed| generate_position(Shape::CLASSIC, seed))
        .find(|item| item.givens().is_full())
        .unwrap();
    let text = Style::from(Format::Csv).to_text(&full).unwrap();
    assert!(text.lines().all(|field| field.parse::<f64>().is_err()), "{text}");
}

#[test]
fn candidate_formats_write_only_allowed_candidates() {
    let position: Position = crate::A.parse().unwrap();
    let sukaku = Style::from(Format::Sukaku).to_text(&position).unwrap();
    assert!(sukaku.starts_with("1.......91...56..9..3......"), "{sukaku}");
    let packed = Style::from(Format::Packed).to_text(&position).unwrap();
    assert_eq!(u32::from_str_radix(&packed[..2], 32), Ok(0b1_0000_0001 << 1));
    assert_eq!(packed.parse(), Ok(position));
}
