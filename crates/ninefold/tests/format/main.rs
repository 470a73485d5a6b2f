//! Reading what people paste and save.

mod answers;
#[path = "../common/mod.rs"]
mod common;
mod containers;
mod content;
mod grids;
mod lines;
mod literals;
mod properties;
mod read_ahead;
mod streams;
mod variants;

use std::io::{self, Read, Write};

use common::parse_grid;
use itertools::Itertools;
use ninefold::format::{
    self, Format, Options, ReadErrorKind, Reader, Record, Symbols, read_all, to_line,
};
use ninefold::{Cell, Position};

const A: &str = "..3.....24..62....78..4....54.3..7..3.7...8.6..9..6.23....9..71....61..46.....9..";
const B: &str = "2..9..4.1..7....53..8..6.793.1.9........2........1.3.664.1..8..85....1..1.2..3..4";
/// Its first and last rows are empty.
const EMPTY_EDGES: &str =
    ".........4..62....78..4....54.3..7..3.7...8.6..9..6.23....9..71....61..4.........";
const FULL: &str =
    "123456789456789123789123456214365897365897214897214365531642978642978531978531642";

/// The solution of `A`.
const SOLUTION: &str =
    "163857492495623187782149365546382719327915846819476523234598671958761234671234958";

/// Each record as a line, or as its line number and message.
fn describe_records(records: impl IntoIterator<Item = Record>) -> Vec<String> {
    let describe = |record: Record| match record.position {
        Ok(position) => to_line(position.digits(), record.style.symbols),
        Err(error) => format!("{}: {error}", record.line),
    };
    records.into_iter().map(describe).collect()
}

fn read_text(text: &str) -> Vec<String> {
    describe_records(read_all(text, Options::default()))
}

fn read_bytes(bytes: impl Read + Send) -> Vec<String> {
    describe_records(Reader::new(bytes, Options::default()).map(Result::unwrap))
}

/// Asserts that each case gives records that start as expected.
#[track_caller]
fn assert_records(cases: &[(String, &[&str])]) {
    let differs = |(text, expected): &&(String, &[&str])| {
        let actual = read_text(text);
        actual.len() != expected.len()
            || actual.iter().zip(*expected).any(|(actual, start)| !actual.starts_with(start))
    };
    let report = cases
        .iter()
        .filter(differs)
        .map(|(text, expected)| format!("{text}\ngave {:#?}, not {expected:#?}", read_text(text)));
    let report = report.collect_vec().join("\n\n");
    assert!(report.is_empty(), "{report}");
}

/// The rows of `line`, with `blank` for a blank and `separator` between cells.
fn split_rows(line: &str, blank: &str, separator: &str) -> Vec<String> {
    let cells =
        line.chars().map(|cell| if cell == '.' { blank.to_owned() } else { cell.to_string() });
    cells.chunks(line.len().isqrt()).into_iter().map(|mut row| row.join(separator)).collect()
}

fn format_rows(line: &str, blank: &str, separator: &str) -> String {
    map_rows(line, blank, separator, |_, row| row.to_owned())
}

fn map_rows(
    line: &str,
    blank: &str,
    separator: &str,
    decorate: impl Fn(usize, &str) -> String,
) -> String {
    split_rows(line, blank, separator)
        .iter()
        .enumerate()
        .map(|(index, row)| decorate(index, row) + "\n")
        .collect()
}

fn format_boxed(line: &str) -> String {
    format!("{}\n", parse_grid(line))
}

fn format_banded(line: &str) -> String {
    map_rows(line, ".", "", |index, row| format!("{row}{}", if index % 3 == 2 { "\n" } else { "" }))
}

/// `text` with its line `number` there `repeat_count` times.
fn repeat_line(text: &str, number: usize, repeat_count: usize) -> String {
    (1..)
        .zip(text.lines())
        .map(|(index, line)| {
            format!("{line}\n").repeat(if index == number { repeat_count } else { 1 })
        })
        .collect()
}
