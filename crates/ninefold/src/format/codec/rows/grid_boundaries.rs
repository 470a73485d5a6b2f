//! Segments a run of rows that has no gaps into grids, by a shortest path over the row boundaries.
//!
//! A grid may have a missing or extra row, and an empty spreadsheet row may be a margin, a
//! separator or part of either neighbour. Each segmentation costs the faults that it assumes. A
//! grid is accepted only if every cheapest segmentation has it, so rows of two puzzles are never
//! joined on a guess.

use std::ops::Range;

use super::row::{LineKind, Row, find_used_range, has_row_labels};
use super::{grid, spacers};
use crate::format::model::options::Options;
use crate::format::model::symbols::{self, EMPTY};
use crate::grid::Shape;

/// The number of later grids that confirm a boundary in a run that has not ended.
pub const LOOKAHEAD: usize = 12;

/// The maximum number of empty rows that regularly separate two grids.
const MAX_SEPARATOR: usize = 3;

const EXTRA_EMPTY_ROW_COST: u32 = 1;
const INVALID_GRID_COST: u32 = 2;
/// Plus 1 for each missing or extra row.
const WRONG_LENGTH_COST: u32 = 3;
const UNREACHABLE: u32 = u32::MAX / 4;

pub struct Segment {
    pub rows: Range<usize>,
    /// Another cheapest segmentation divides these rows differently.
    pub is_ambiguous: bool,
}

pub struct RowRun<'a> {
    pub rows: &'a [Row],
    /// The width of most rows.
    pub width: usize,
    pub has_ended: bool,
    pub options: Options,
}

/// An edge between the row indices `rows.start` and `next`. It skips rows if `rows` is empty.
#[derive(Clone)]
struct Edge {
    rows: Range<usize>,
    next: usize,
    cost: u32,
}

impl RowRun<'_> {
    /// The segments that later rows cannot change, and the number of rows up to the next segment.
    pub fn find_segments(&self) -> (Vec<Segment>, usize) {
        let (row_count, size) = (self.rows.len(), self.get_size());
        let is_valid = |start: usize| {
            let rows = self.rows.get(start..start + size);
            rows.is_some_and(|rows| grid::is_valid_grid(rows, self.width, self.options))
        };
        let has_empty_rows = self.rows.iter().any(|row| row.kind == LineKind::Blanks);
        let starts = (0..row_count / size).map(|index| index * size);
        let is_aligned = !has_empty_rows && (!self.has_ended || row_count.is_multiple_of(size));
        let mut segments: Vec<Segment> = if is_aligned && starts.clone().all(is_valid) {
            starts.map(|start| Segment { rows: start..start + size, is_ambiguous: false }).collect()
        } else {
            let validity: Vec<bool> = (0..row_count).map(is_valid).collect();
            let separators = 0..=if has_empty_rows { MAX_SEPARATOR } else { 0 };
            let paths = separators.map(|separator| {
                find_cheapest_edges(&self.list_edges(size, separator, &validity), row_count)
            });
            select_segments(&paths.collect::<Vec<_>>(), size)
        };
        let limit = row_count.saturating_sub(if self.has_ended { 0 } else { LOOKAHEAD * size });
        let final_count = segments.iter().take_while(|segment| segment.rows.end <= limit).count();
        let consumed_count = segments.get(final_count).map_or(limit, |next| next.rows.start);
        segments.truncate(final_count);
        (segments, consumed_count)
    }

    /// The edges, in order of their start, if `separator` empty rows follow each grid.
    fn list_edges(&self, size: usize, separator: usize, validity: &[bool]) -> Vec<Edge> {
        let row_count = self.rows.len();
        let is_empty = |index: usize| self.rows[index].kind == LineKind::Blanks;
        let used = find_used_range(0..row_count, |index| !is_empty(index));
        let mut edges = Vec::new();
        for (start, &is_valid) in validity.iter().enumerate() {
            if is_empty(start) {
                let cost = if used.contains(&start) { EXTRA_EMPTY_ROW_COST } else { 0 };
                edges.push(Edge { rows: start..start, next: start + 1, cost });
            }
            if !self.has_ended && start + size > row_count {
                edges.push(Edge { rows: start..start, next: row_count, cost: 0 });
            }
            for end in start + size / 2 + 1..=row_count.min(start + size + size / 2) {
                let next = row_count.min(end + separator);
                let cost = match (end - start).abs_diff(size) {
                    0 if is_valid && !(start..end).all(is_empty) => 0,
                    0 => INVALID_GRID_COST,
                    difference => WRONG_LENGTH_COST + difference as u32,
                };
                if (end..next).all(is_empty) {
                    edges.push(Edge { rows: start..end, next, cost });
                }
            }
        }
        edges
    }

    /// The number of rows of a grid: that of its columns, less any margin.
    fn get_size(&self) -> usize {
        let is_large = || self.rows.iter().any(|row| symbols::find_max_value(&row.codes) > 9);
        if Shape::of_size(self.width).is_ok() && (self.width <= 9 || is_large()) {
            return self.width;
        }
        let is_filled =
            |row: &Row, column| row.codes.get(column).is_some_and(|&code| code != EMPTY);
        let is_used = |column| self.rows.iter().any(|row| is_filled(row, column));
        find_used_range(0..self.width, is_used).len().max(4)
    }
}

/// The cost of the cheapest path from 0 to `row_count`, and the `edges` that lie on any such path.
fn find_cheapest_edges(edges: &[Edge], row_count: usize) -> (u32, Vec<Edge>) {
    let [mut from_start, mut to_end] = [(); 2].map(|()| vec![UNREACHABLE; row_count + 1]);
    (from_start[0], to_end[row_count]) = (0, 0);
    for Edge { rows, next, cost } in edges {
        from_start[*next] = from_start[*next].min(from_start[rows.start] + cost);
    }
    for Edge { rows, next, cost } in edges.iter().rev() {
        to_end[rows.start] = to_end[rows.start].min(to_end[*next] + cost);
    }
    let is_cheapest =
        |edge: &&Edge| from_start[edge.rows.start] + edge.cost + to_end[edge.next] == to_end[0];
    (to_end[0], edges.iter().filter(is_cheapest).cloned().collect())
}

/// The segments of one cheapest path among `paths`. One of another length than `size` is an error
/// anyway.
fn select_segments(paths: &[(u32, Vec<Edge>)], size: usize) -> Vec<Segment> {
    let min_cost = paths.iter().map(|&(cost, _)| cost).min();
    let cheapest =
        paths.iter().filter(|&&(cost, _)| Some(cost) == min_cost).map(|(_, edges)| edges);
    let (mut segments, mut position) = (Vec::new(), 0);
    for Edge { rows, next, .. } in cheapest.clone().take(1).flatten() {
        if rows.start != position {
            continue;
        }
        position = *next;
        let overlaps = |other: &Edge| {
            other.rows != *rows && other.rows.start.max(rows.start) < other.rows.end.min(rows.end)
        };
        if !rows.is_empty() {
            let is_ambiguous = rows.len() == size && cheapest.clone().flatten().any(overlaps);
            segments.push(Segment { rows: rows.clone(), is_ambiguous });
        }
    }
    segments
}

/// The row count of the first grid of `rows` and of the separator below it, if repeated labels or
/// spacer rows show them. `rows` must be over 1.5 times `width` long.
pub fn find_marked_grid(rows: &[Row], width: usize) -> Option<(usize, usize)> {
    let first = &rows[0];
    if first.is_labels() && rows[width + 1].codes == first.codes {
        Some((width + 1, 0))
    } else if has_row_labels(&rows[..width - 1]) && rows[width - 1].codes[0] == first.codes[0] {
        Some((width - 1, 0))
    } else {
        spacers::is_spaced_grid_first(rows).then_some((spacers::SPAN, 1))
    }
}
