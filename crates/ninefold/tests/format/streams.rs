//! Encodings, limits, pipes and whole files.

use super::*;

#[test]
fn utf16_and_gzip_are_decoded() {
    let text = format!("\u{feff}Rätsel\r\n{}", format_boxed(A));
    let utf16 = text.encode_utf16().flat_map(u16::to_be_bytes).collect_vec();
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    gzip.write_all(&utf16).unwrap();
    let gzip = gzip.finish().unwrap();
    assert_eq!(read_bytes(&utf16[..]), [A]);
    assert_eq!(read_bytes(&gzip[..]), [A]);
    let game = format!("<game data='{A}'/></folder></opensudoku>");
    let latin =
        [b"<opensudoku><name>R\xe4tsel</name><folder name='M\xe4rz'>", game.as_bytes()].concat();
    assert_eq!(read_bytes(&latin[..]), [A]);
    assert!(Reader::new(&gzip[..gzip.len() / 2], Options::default()).any(|record| record.is_err()));
}

#[test]
fn limits_end_endless_input() {
    let endless = |start: &'static str, byte| start.as_bytes().chain(io::repeat(byte));
    for (input, cause) in [
        (endless("", b'1'), ReadErrorKind::RecordTooLong),
        (endless("", 0), ReadErrorKind::Binary),
        (endless("", b'['), ReadErrorKind::TooDeep),
        (endless("{\"a\":", b'['), ReadErrorKind::TooDeep),
        (endless("{\"a\":\"", b'a'), ReadErrorKind::RecordTooLong),
        (endless("[\"", b'a'), ReadErrorKind::RecordTooLong),
        (endless("<opensudoku><game data=\"", b'1'), ReadErrorKind::RecordTooLong),
    ] {
        assert_eq!(read_bytes(input), [format!("1: {cause}")]);
    }
    let long = format!("{A}\n{}\n{B}", "1".repeat(format::MAX_LINE + 1));
    assert_eq!(read_bytes(long.as_bytes()), [A, &format!("2: {}", ReadErrorKind::LineTooLong), B]);
    let many = format!("[{}]", vec![format!("\"{A}\""); 13_000].join(","));
    assert_eq!(read_bytes(many.as_bytes()), [A; 13_000]);
}

#[test]
fn long_list_of_rows_is_streamed_in_whole_grids() {
    let rows = [A, B].map(|line| map_rows(line, "0", ", ", |_, row| format!("[{row}],"))).concat();
    let text = format!("[\n{}]", rows.repeat(2500));
    assert_eq!(read_bytes(text.as_bytes()), [A, B].repeat(2500));
}

#[test]
fn appended_utf16_gives_an_error_for_each_line() {
    let utf16 = format!("{B}\r\n{A}\r\n").encode_utf16().flat_map(u16::to_le_bytes).collect_vec();
    let actual = read_bytes(format!("{A}\r\n").as_bytes().chain(&utf16[..]));
    assert_eq!((actual.len(), &actual[0]), (3, &A.to_owned()));
    assert!(actual[1].starts_with("2: this line holds NUL bytes"), "{actual:?}");
}

/// A pipe whose writer waits for an answer.
struct BlockingReader;

impl Read for BlockingReader {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        panic!("the reader waits with a record in hand")
    }
}

#[test]
fn complete_record_is_returned_without_blocking() {
    for format in Format::ALL {
        let mut text = format.get_header().as_bytes().to_vec();
        format::Style::from(format).write(&mut text, &parse_grid(A).into()).unwrap();
        let text = [text.trim_ascii_end(), b"\n"].concat();
        let mut reader = Reader::new(text.chain(BlockingReader), Options::default());
        assert_eq!(reader.read_batch(&mut Vec::new(), 100).unwrap(), 1, "{format}");
    }
}

#[test_with::env(NINEFOLD_CORPUS)]
#[test]
fn the_public_puzzle_files_read_as_described() {
    for (name, count) in [
        ("clue17.txt", 49_158),
        ("kaggle.csv", 10_000),
        ("multi.txt", 10_000),
        ("counts.txt", 43),
        ("rated/exchange-diabolical.txt", 3_000),
        ("rated/HardestDatabase110626.txt", 375),
        ("sizes/4x4-box2x2.txt", 288),
        ("sizes/6x6-box2x3.txt", 21),
        ("sizes/8x8-box2x4.txt", 21),
        ("sizes/15x15-box3x5.txt", 62),
        ("sizes/49x49-metcalf.txt", 1),
        ("sizes/as-published/top44", 44),
        ("sizes/as-published/puzzles_4_variety_medium.txt", 100),
        ("sizes/as-published/inst25x25_45_0.txt", 1),
        ("sizes/as-published/4x4_sudoku_unique_solution.csv", 288),
        ("pencilmark/low-clue-86.txt", 200),
        ("courses/p096_sudoku.txt", 50),
        ("courses/lund-edaf95/inconsistent20.txt", 20),
        ("courses/lund-edaf95/blockings.txt", 2),
        ("courses/lund-edaf95/mixed.txt", 2),
        ("courses/upenn-cis521/hard1.txt", 1),
    ] {
        let text = common::read_corpus(&format!("puzzles/{name}"));
        let records = read_all(&text, Options::default());
        assert_eq!(
            (records.len(), records.iter().find(|record| record.position.is_err())),
            (count, None),
            "{name}"
        );
    }
}
