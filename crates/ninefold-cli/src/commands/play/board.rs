//! Renders the grid as styled text, at the largest size that fits.

use ninefold::draw::{Marks, Role};
use ninefold::worksheet::CellContent;
use ninefold::{Cell, CellSet, Digit, DigitSet, Position};
use ratatui::prelude::{Color, Line, Size, Span, Style};

/// A position and its highlights.
pub struct Board {
    pub position: Position,
    pub cursor: Option<Cell>,
    pub conflicts: CellSet,
    pub shaded_cells: CellSet,
    pub marks: Marks,
}

const DIM_STYLE: Style = Style::new().dim();

impl Board {
    /// The width and height of a cell: a matrix of candidates if it fits in `available_size`, and
    /// otherwise one line.
    fn compute_cell_size(&self, available_size: Size) -> (usize, usize) {
        let size = self.position.get_shape().get_size();
        let column_count = (size - 1).isqrt() + 1;
        let (width, height) = (2 * column_count + 1, size.div_ceil(column_count));
        let divide_among_cells = |length: u16| usize::from(length).saturating_sub(1) / size;
        if width < divide_among_cells(available_size.width)
            && height < divide_among_cells(available_size.height)
        {
            (width, height)
        } else {
            (divide_among_cells(available_size.width).saturating_sub(1).clamp(2, size), 1)
        }
    }

    /// Returns the lines, and the viewport size needed to show the cursor without scrolling.
    pub fn render_lines(&self, available_size: Size) -> (Vec<Line<'static>>, Size) {
        let (shape, (width, height)) =
            (self.position.get_shape(), self.compute_cell_size(available_size));
        let has_row_separators =
            (height + 1) * shape.get_size() < usize::from(available_size.height);
        let (mut lines, mut cursor_extent) = (Vec::new(), Size::default());
        for row in 0..shape.get_size() {
            if has_row_separators || row.is_multiple_of(shape.get_box_height()) {
                lines.push(self.render_separator(row, width));
            }
            for line_index in 0..height {
                let mut line = Line::default();
                for column in 0..shape.get_size() {
                    let cell = shape.get_cell(row * shape.get_size() + column);
                    let is_box_edge = column.is_multiple_of(shape.get_box_width());
                    line.push_span(if is_box_edge {
                        "┃".into()
                    } else {
                        Span::styled("│", DIM_STYLE)
                    });
                    line.extend(self.render_cell(cell, (width, height), line_index));
                    if self.cursor == Some(cell) {
                        cursor_extent = Size::new(line.width() as u16 + 1, lines.len() as u16 + 2);
                    }
                }
                line.push_span("┃");
                lines.push(line);
            }
        }
        lines.push(self.render_separator(shape.get_size(), width));
        (lines, cursor_extent)
    }

    /// The horizontal separator above `row`.
    fn render_separator(&self, row: usize, width: usize) -> Line<'static> {
        let shape = self.position.get_shape();
        let ([left, thin, thick, right], stroke) = match row {
            0 => (["┏", "┯", "┳", "┓"], Span::raw("━")),
            _ if row == shape.get_size() => (["┗", "┷", "┻", "┛"], Span::raw("━")),
            _ if row.is_multiple_of(shape.get_box_height()) => {
                (["┣", "┿", "╋", "┫"], Span::raw("━"))
            }
            _ => (["┠", "┼", "╂", "┨"], Span::styled("─", DIM_STYLE)),
        };
        let junctions = (0..shape.get_size()).map(|column| match column {
            0 => Span::raw(left),
            _ if column.is_multiple_of(shape.get_box_width()) => Span::raw(thick),
            _ => Span::styled(thin, stroke.style),
        });
        let segment = Span::styled(stroke.content.repeat(width), stroke.style);
        junctions.flat_map(|junction| [junction, segment.clone()]).chain([right.into()]).collect()
    }

    /// Line `line_index` of `cell`.
    fn render_cell(
        &self,
        cell: Cell,
        (width, height): (usize, usize),
        line_index: usize,
    ) -> Vec<Span<'static>> {
        let render_digit = |digit: Digit, style: Style| {
            let is_conflict = self.conflicts.contains(cell);
            let text = format!("{}{}", format_digit(digit), if is_conflict { "!" } else { "" });
            let style = if is_conflict { style.red() } else { style };
            let text = if line_index == (height - 1) / 2 { &text } else { "" };
            vec![Span::styled(format!("{text:^width$}"), style)]
        };
        let mut spans = match CellContent::from_position(&self.position, cell) {
            CellContent::Given(given) => render_digit(given, Style::new().bold()),
            CellContent::Placed(placed) => render_digit(placed, Style::new().cyan().italic()),
            CellContent::Candidates(digits) if height == 1 => {
                self.render_candidate_list(cell, digits, width)
            }
            CellContent::Candidates(digits) => {
                self.render_candidate_row(cell, digits, width / 2, line_index)
            }
        };
        let used_width: usize = spans.iter().map(Span::width).sum();
        spans.push(" ".repeat(width - used_width).into());
        for span in &mut spans {
            if self.cursor == Some(cell) {
                span.style = span.style.reversed().not_dim();
            } else if self.shaded_cells.contains(cell) {
                span.style = Style::new().black().on_gray().patch(span.style.not_dim());
            }
        }
        spans
    }

    fn render_candidate_list(
        &self,
        cell: Cell,
        digits: DigitSet,
        width: usize,
    ) -> Vec<Span<'static>> {
        let mut spans: Vec<Span> =
            digits.iter().map(|digit| self.render_candidate(cell, digit)).collect();
        if spans.len() > width {
            spans.splice(width - 1.., [Span::styled("…", DIM_STYLE)]);
        }
        spans
    }

    fn render_candidate_row(
        &self,
        cell: Cell,
        digits: DigitSet,
        column_count: usize,
        line_index: usize,
    ) -> Vec<Span<'static>> {
        let get_digit = |column| Digit::new((line_index * column_count + column + 1) as u8);
        let slots = (0..column_count)
            .map(|column| get_digit(column).filter(|&digit| digits.contains(digit)));
        slots
            .flat_map(|slot| {
                [" ".into(), slot.map_or(" ".into(), |digit| self.render_candidate(cell, digit))]
            })
            .collect()
    }

    /// An unmarked candidate is a subscript, to distinguish a cell's last candidate from a digit.
    fn render_candidate(&self, cell: Cell, digit: Digit) -> Span<'static> {
        let create_badge_style = |colour: Color| Style::new().black().bg(colour);
        let style = match self.marks.get_role(cell, digit) {
            Some(Role::Remove | Role::Violation) => {
                create_badge_style(Color::LightRed).crossed_out()
            }
            Some(Role::Place) => create_badge_style(Color::LightGreen).underlined(),
            Some(Role::Pattern | Role::Emphasis) => create_badge_style(Color::LightYellow),
            Some(Role::Secondary) => create_badge_style(Color::LightCyan),
            None => {
                let subscript = "₁₂₃₄₅₆₇₈₉".chars().nth(digit.to_index());
                let subscript =
                    subscript.unwrap_or_else(|| format_digit(digit).to_ascii_lowercase());
                return Span::styled(subscript.to_string(), DIM_STYLE);
            }
        };
        Span::styled(format_digit(digit).to_string(), style)
    }
}

/// `1` to `9`, then `A` to `Z`.
pub fn format_digit(digit: Digit) -> char {
    char::from_digit(digit.get().into(), 36).unwrap_or('?').to_ascii_uppercase()
}
