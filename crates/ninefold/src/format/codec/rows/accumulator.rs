//! Groups rows into grids.
//!
//! A grid has as many rows as most of its rows have cells. A gap (empty lines or borders) may
//! separate two bands or two grids, so it ends a grid only where the row count agrees. A grid with
//! a missing or extra row must not take rows from the next, so it ends at the nearest gap.

use super::cell_column::CellColumn;
use super::grid;
use super::grid_boundaries::{self, LOOKAHEAD, RowRun};
use super::indexed_rows::IndexedRows;
use super::prose::is_noise;
use super::row::{
    LineKind, MIN_LINE_LENGTH, Row, find_band_height, find_grid_separator, find_last_gap,
    find_majority_width, has_regular_gaps, has_row_labels, iter_gaps,
};
use crate::format::codec::cells;
use crate::format::model::classic::CELL_COUNT;
use crate::format::model::error::ReadErrorKind;
use crate::format::model::kind::Format;
use crate::format::model::options::Options;
use crate::format::model::record::Record;
use crate::format::model::symbols::EMPTY;
use crate::grid::Shape;

/// More rows than it takes to find the end of any grid.
const MAX_ROW_COUNT: usize = 4 * LOOKAHEAD * Shape::MAX_SIZE;

#[derive(Default)]
pub struct RowAccumulator {
    pub options: Options,
    /// The output, which the caller drains.
    pub records: Vec<Record>,
    rows: Vec<Row>,
    /// The number of empty lines and borders since the last row.
    gap_size: usize,
    border_count: usize,
    /// A grid ended directly above `rows`.
    follows_grid: bool,
    /// A one-line puzzle is adjacent, so rows that form no grid are truncated lines.
    is_among_lines: bool,
    /// The cell count of the last record, if it was a one-line puzzle.
    last_line_length: Option<usize>,
    indexed_rows: IndexedRows,
    cell_column: CellColumn,
}

impl RowAccumulator {
    pub fn new(options: Options) -> Self {
        Self { options, ..Self::default() }
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.rows.is_empty() && self.indexed_rows.is_empty() && self.cell_column.is_empty()
    }

    /// Whether another one-line puzzle of `cell_count` cells would leave the state unchanged.
    #[inline]
    pub fn is_after_like_line(&self, format: Format, cell_count: usize) -> bool {
        self.last_line_length == Some(cell_count)
            && self.is_among_lines == (format == Format::Line)
            && self.is_empty()
    }

    /// Whether the last record was a one-line puzzle, and no row follows it.
    pub fn is_after_line(&self) -> bool {
        self.last_line_length.is_some() && self.is_empty()
    }

    /// Adds a line that is a row of a grid, all cells of a puzzle, a border or prose.
    #[inline]
    pub fn push_row(&mut self, row: Row) {
        self.close_cell_column();
        if row.get_width() >= CELL_COUNT && (row.kind == LineKind::Prose || row.is_labels()) {
            self.close_record();
            self.indexed_rows.has_index = row.codes[0] == EMPTY;
        } else if row.get_width() == CELL_COUNT + 1 && row.format == Format::Sheet {
            self.close_grid();
            self.indexed_rows.push_row(row, self.options, &mut self.records);
        } else if self.is_whole_puzzle(&row) {
            let record =
                Record::from_parsed(row.line, cells::parse_codes(&row.codes, self.options));
            if !row.is_embedded || record.is_puzzle_like() {
                self.push_record(record);
            }
        } else {
            self.push_grid_row(row);
        }
    }

    /// Adds the line `text` if it is a single cell outside a grid, and returns whether it is.
    #[inline]
    pub fn push_single_cell(&mut self, number: u64, text: &[u8]) -> bool {
        let is_cell = self.rows.is_empty()
            && self.indexed_rows.is_empty()
            && self.cell_column.push_line(number, text);
        self.follows_grid &= !is_cell;
        is_cell
    }

    /// Adds a record that is not made of rows, after the rows above it.
    #[inline]
    pub fn push_record(&mut self, record: Record) {
        let is_line = record.style.format == Format::Line;
        self.is_among_lines |= is_line;
        self.close_record();
        self.is_among_lines = is_line;
        self.records.push(record);
        self.update_last_line_length();
    }

    pub fn push_empty_line(&mut self) {
        self.close_cell_column();
        self.gap_size += 1;
        if self.get_solid_rows().len() >= 3 && self.get_width().is_none() {
            self.close_record();
        }
    }

    /// Emits the rows if they are whole grids, because their sender may be waiting for an answer.
    pub fn flush_complete_grids(&mut self) {
        let Some(size) = self.get_width().filter(|&size| size >= 4) else { return };
        let is_plain = |row: &Row| row.kind != LineKind::Blanks && !row.is_labels();
        let has_index = |rows: &[Row]| size != 9 && has_row_labels(&rows[..size - 1]);
        if self.rows.len().is_multiple_of(size)
            && self.rows.iter().all(is_plain)
            && !has_index(&self.rows)
        {
            self.split_run(true);
        }
        let rows = self.get_solid_rows();
        let may_continue = || {
            self.follows_grid && rows.len() < self.rows.len()
                || rows[0].is_labels()
                || rows[0].is_embedded != rows[1].is_embedded
                || has_index(rows)
                || rows.iter().all(Row::could_be_line)
        };
        if rows.len() == size && has_regular_gaps(rows) && !may_continue() {
            self.emit_rows(self.rows.len());
            self.follows_grid = true;
        }
    }

    /// Ends the current grid, complete or not.
    #[inline]
    pub fn close_record(&mut self) {
        self.close_cell_column();
        self.records.extend(self.indexed_rows.flush(self.options));
        self.close_grid();
    }

    #[inline]
    fn close_cell_column(&mut self) {
        if !self.cell_column.is_empty() {
            self.records.extend(self.cell_column.take_records(self.options));
        }
    }

    #[inline]
    fn close_grid(&mut self) {
        if !self.rows.is_empty() {
            self.end_at_gap();
            self.emit_rows(self.rows.len());
        }
        self.follows_grid = false;
    }

    /// Whether `row` has the width of a grid that still lacks rows.
    pub fn is_continued_by(&self, row: &Row) -> bool {
        let is_alike = |last: &Row| {
            last.get_width() == row.get_width()
                && (row.is_embedded || self.gap_size == 0 && last.format == row.format)
        };
        self.rows.last().is_some_and(is_alike) && self.is_grid_incomplete()
    }

    #[inline]
    fn is_whole_puzzle(&self, row: &Row) -> bool {
        let (width, Options { format, shape, .. }) = (row.get_width(), self.options);
        let follows_same_size = || self.last_line_length == Some(width) && self.rows.is_empty();
        match (format, shape) {
            _ if row.kind != LineKind::Cells => false,
            _ if width > Shape::MAX_SIZE => true,
            _ if width >= MIN_LINE_LENGTH && row.format == Format::Compact => true,
            (Some(Format::Line), _) => width >= 16,
            (Some(format), _) if format.has_rows() => false,
            (_, Some(shape)) => shape.cell_count() == width,
            _ => row.could_be_line() && (row.has_repeated_digit() || follows_same_size()),
        }
    }

    #[inline]
    fn push_grid_row(&mut self, mut row: Row) {
        if !self.indexed_rows.is_empty() || row.is_embedded && !self.is_continued_by(&row) {
            self.close_record();
        }
        let is_border_of = |solid_rows: &[Row]| {
            !solid_rows.is_empty() && !solid_rows.iter().any(|solid| row.is_empty_row_beside(solid))
        };
        match row.kind {
            LineKind::Border => return self.push_border(),
            // Below a complete grid, it may be the first row of the next.
            LineKind::Blanks if is_border_of(self.get_solid_rows()) => match self.get_width() {
                Some(size) if size >= 4 && self.rows.len() >= size => self.close_record(),
                _ => return self.push_border(),
            },
            LineKind::Prose if !self.is_continued_by(&row) => return self.close_record(),
            LineKind::Cells if row.get_width() == 0 => return self.push_empty_line(),
            // The number of a puzzle, or its size.
            LineKind::Cells
                if row.get_width() < 4
                    && (row.get_width() == 1 || row.is_number())
                    && !self.is_grid_incomplete() =>
            {
                return self.close_record();
            }
            _ => {}
        }
        (row.gap_size, row.is_below_border) = (self.gap_size, self.border_count > 0);
        (self.gap_size, self.border_count) = (0, 0);
        if self.rows.last().is_some_and(|last| last.get_width() != row.get_width())
            && self.is_grid_incomplete()
        {
            for above in &mut self.rows {
                row.remove_padding_like(above);
                above.remove_padding_like(&row);
            }
        }
        self.end_grid_above(&row);
        if row.kind != LineKind::Blanks {
            self.drop_non_rows_above(&row);
        }
        self.rows.push(row);
        self.split_if_long();
    }

    fn push_border(&mut self) {
        (self.gap_size, self.border_count) = (self.gap_size + 1, self.border_count + 1);
        // The bottom of one frame and the top of the next, or column labels above a frame.
        if self.border_count == 2
            || matches!(&self.rows[..], [row] if row.is_labels() && !row.has_bars)
        {
            self.close_record();
        }
    }

    /// The rows after any leading [`LineKind::Blanks`], which may be a margin or a border.
    #[inline]
    fn get_solid_rows(&self) -> &[Row] {
        &self.rows[self.rows.iter().take_while(|row| row.kind == LineKind::Blanks).count()..]
    }

    fn get_width(&self) -> Option<usize> {
        find_majority_width(self.get_solid_rows())
    }

    fn is_grid_incomplete(&self) -> bool {
        match self.get_solid_rows() {
            [] => false,
            [row] => !row.is_number(),
            rows => self.get_width().is_none_or(|width| width < 4 || rows.len() < width),
        }
    }

    /// Drops the borders and titles above `row` that were provisionally kept as rows.
    #[inline]
    fn drop_non_rows_above(&mut self, row: &Row) {
        if self.get_solid_rows().is_empty() {
            self.rows.retain(|blanks| blanks.is_empty_row_beside(row));
        } else if let [first] = &self.rows[..] {
            let (first_width, width) = (first.get_width(), row.get_width());
            // A title without words, such as `12/50` or `800x600:24`.
            let is_short = first_width <= 8 && first_width < width && !self.is_among_lines;
            let is_title = is_short || first.is_number() || first.has_punctuation();
            let is_detached = first_width != width || row.gap_size > 0 && !row.is_embedded;
            if first_width.abs_diff(width) > 1 && is_title || first.is_embedded && is_detached {
                self.rows.clear();
            }
        }
    }

    /// Ends the grid above `row` if the gap or a change of width indicates a boundary.
    #[inline]
    fn end_grid_above(&mut self, row: &Row) {
        if row.gap_size > 0 {
            let sizes = self.rows.iter().skip(1).map(|row| row.gap_size);
            let (min_size, max_size) =
                sizes.fold((usize::MAX, 0), |(min, max), size| (size.min(min), size.max(max)));
            if min_size < max_size && row.gap_size > max_size {
                return self.close_record();
            } else if row.gap_size > min_size {
                return self.end_at_gap();
            }
        }
        // The rows above are whole grids of another size.
        let solid_rows = self.get_solid_rows();
        let width = solid_rows.first().map_or(0, Row::get_width);
        if width >= 4
            && row.get_width() != width
            && solid_rows.len().is_multiple_of(width)
            && solid_rows.iter().all(|above| above.get_width() == width)
        {
            self.close_record();
        }
    }

    /// At a gap: ends the grid here or at the previous gap, whichever is nearer to its expected
    /// length.
    fn end_at_gap(&mut self) {
        // A title that ends in as many digits as a row has.
        if let [first, second, ..] = &self.rows[..]
            && first.is_embedded
            && !second.is_embedded
            && (self.rows.len() - 1).is_multiple_of(first.get_width())
        {
            self.rows.remove(0);
        }
        self.split_run(true);
        let width = self.get_width().or_else(|| find_majority_width(&self.rows));
        let count = self.rows.len();
        let Some(size) = width.filter(|&size| count >= size) else { return };
        if size < 4 && self.rows.iter().all(|row| row.get_width() < 4) {
            return self.emit_rows(count);
        }
        let previous_gap =
            if self.get_solid_rows().len() > size { find_last_gap(&self.rows) } else { 0 };
        let band_count = Shape::of_size(size).map_or(1, Shape::get_box_width);
        let is_previous_nearer = || {
            let has_extra_band = iter_gaps(&self.rows).count() >= band_count;
            size - previous_gap < count - size + usize::from(has_extra_band)
        };
        // An empty line within a band of a complete grid is only a typing error.
        let separator = find_grid_separator(&self.rows)
            .filter(|_| count > size || has_regular_gaps(&self.rows));
        let lacks_gap =
            count - size == size / band_count && find_band_height(&self.rows[..size]).is_some();
        let end = separator
            .or(lacks_gap.then_some(size))
            .or(((1..=size).contains(&previous_gap) && is_previous_nearer())
                .then_some(previous_gap));
        self.emit_rows(end.unwrap_or(count));
        if end.is_some() {
            self.end_at_gap();
        }
    }

    /// Separates a complete grid from a fragment above it, and keeps a run of grids bounded.
    #[inline]
    fn split_if_long(&mut self) {
        let (count, solid_count) = (self.rows.len(), self.get_solid_rows().len());
        let size = self.rows[count - 1].get_width();
        if solid_count == 0 && count > Shape::MAX_SIZE {
            self.rows.remove(0);
        } else if count >= MAX_ROW_COUNT && size < 4 {
            // The rest of a long list of coordinates or numbers adds nothing to its one error.
            self.rows.pop();
        } else if count >= MAX_ROW_COUNT {
            self.emit_rows(count);
        } else if solid_count > size && size >= 4 {
            let start = count - size;
            if self.rows[start].gap_size > 0
                && find_last_gap(&self.rows) == start
                && find_majority_width(&self.rows[start..]) == Some(size)
            {
                self.emit_rows(start);
            } else if solid_count == size + size / 2 + 1 {
                self.split_marked_grid(size);
            } else if solid_count.is_multiple_of(2 * LOOKAHEAD * size) {
                self.split_run(false);
            }
        }
    }

    /// Emits the first grid of a run if its labels or spacer rows show where it ends.
    fn split_marked_grid(&mut self, width: usize) {
        let solid_rows = self.get_solid_rows();
        let margin = self.rows.len() - solid_rows.len();
        if let Some((length, separator)) = grid_boundaries::find_marked_grid(solid_rows, width) {
            self.rows.drain(..margin);
            self.emit_rows(length);
            self.rows.drain(..separator);
        }
    }

    /// Emits the grids of a run that has no gaps. Unless it `has_ended`, the last ones stay.
    fn split_run(&mut self, has_ended: bool) {
        let solid_rows = self.get_solid_rows();
        let is_run = |&width: &usize| {
            width >= 4
                && solid_rows.len() > width + width / 2
                && has_regular_gaps(&solid_rows[..width])
        };
        let Some(width) = self.get_width().filter(is_run) else { return };
        let run = RowRun { rows: &self.rows, width, has_ended, options: self.options };
        let (segments, consumed_count) = run.find_segments();
        for segment in segments {
            let rows = &self.rows[segment.rows];
            if segment.is_ambiguous {
                let error = Err(ReadErrorKind::AmbiguousBoundary.into());
                self.records.push(Record::new(rows[0].line, rows[0].format.into(), error));
            } else {
                grid::parse_rows(rows, false, self.options, &mut self.records);
            }
        }
        self.rows.drain(..consumed_count);
        (self.is_among_lines, self.follows_grid) = (false, true);
        self.update_last_line_length();
    }

    /// Converts the first `count` rows to records.
    fn emit_rows(&mut self, count: usize) {
        let rows = &self.rows[..count];
        if !is_noise(rows, self.is_among_lines) {
            self.is_among_lines =
                grid::parse_rows(rows, self.is_among_lines, self.options, &mut self.records);
            self.update_last_line_length();
        }
        self.rows.drain(..count);
    }

    #[inline]
    fn update_last_line_length(&mut self) {
        let Some(record) = self.records.last() else { return };
        let is_line = matches!(record.style.format, Format::Line | Format::Csv | Format::Json);
        let digits = record.get_digits().filter(|_| is_line);
        self.last_line_length = digits.map(|digits| digits.as_values().len());
    }
}
