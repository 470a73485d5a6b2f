//! The terminal renderer. Every role has marker characters, so the output is complete without
//! colour.

use itertools::Itertools;

use super::{Picture, Role};
use crate::grid::{Cell, DigitSet, House, HouseKind};

/// Parameters of the ANSI "select graphic rendition" code. The 16 basic colours follow the user's
/// theme.
type SgrCode = &'static str;

const PLAIN: SgrCode = "";
const GIVEN: SgrCode = "1";
const PLACED: SgrCode = "36";
const FAINT: SgrCode = "2";

impl Role {
    /// The opening marker, the closing marker and the style of this role.
    fn get_markers_and_style(self) -> (&'static str, &'static str, SgrCode) {
        match self {
            Self::Pattern => ("(", ")", "1;32"),
            Self::Secondary => ("[", "]", "1;34"),
            Self::Emphasis => ("<", ">", "1;35"),
            Self::Remove => ("-", "", "1;31"),
            Self::Place => ("+", "", "1;7;32"),
            Self::Violation => ("*", "", "1;7;31"),
        }
    }
}

/// A sequence of text spans, each with a style.
#[derive(Clone, Default)]
struct StyledText(Vec<(SgrCode, String)>);

impl StyledText {
    fn push(&mut self, style: SgrCode, text: impl Into<String>) {
        self.0.push((style, text.into()));
    }

    fn get_width(&self) -> usize {
        self.0.iter().map(|(_, text)| text.chars().count()).sum()
    }

    fn pad_to(&mut self, width: usize) {
        self.push(PLAIN, " ".repeat(width.saturating_sub(self.get_width())));
    }
}

/// The text of a cell and the role of the whole cell, whose markers replace the adjacent spaces.
struct CellText {
    text: StyledText,
    role: Option<Role>,
}

/// The horizontal offsets within a line, in characters.
struct ColumnLayout {
    /// The width of a row or column number, or 0 if there are none.
    label_width: usize,
    /// The start of each column's text.
    column_offsets: Vec<usize>,
    /// The offset of each vertical box border.
    border_offsets: Vec<usize>,
    box_width: usize,
}

impl ColumnLayout {
    fn new(picture: &Picture, cell_texts: &[CellText]) -> Self {
        let (size, box_width) =
            (picture.get_shape().get_size(), picture.get_shape().get_box_width());
        let label_width = if picture.has_axis_labels() { size.to_string().len() } else { 0 };
        // Two adjacent marked cells each need one character for a marker.
        let mut neighbours = cell_texts.chunks(box_width).flat_map(|stack| stack.windows(2));
        let has_adjacent_marks =
            neighbours.any(|pair| pair.iter().all(|cell_text| cell_text.role.is_some()));
        let gap = if has_adjacent_marks || picture.pencil.is_some() { 2 } else { 1 };

        let margin = if label_width > 0 { label_width + 1 } else { 0 };
        let (mut column_offsets, mut border_offsets, mut offset) =
            (Vec::new(), vec![margin], margin + 2);
        for column in 0..size {
            column_offsets.push(offset);
            let widths = cell_texts[column..]
                .iter()
                .step_by(size)
                .map(|cell_text| cell_text.text.get_width());
            offset += widths.fold(label_width, usize::max);
            if (column + 1).is_multiple_of(box_width) {
                border_offsets.push(offset + 1);
                offset += " │ ".chars().count();
            } else {
                offset += gap;
            }
        }
        Self { label_width, column_offsets, border_offsets, box_width }
    }

    fn format_border(&self, [left, middle, right]: [&str; 3]) -> StyledText {
        let mut parts =
            self.border_offsets.iter().tuple_windows().map(|(a, b)| "─".repeat(b - a - 1));
        let border = format!("{left}{}{right}", parts.join(middle));
        StyledText(vec![(PLAIN, " ".repeat(self.border_offsets[0])), (FAINT, border)])
    }

    fn write_row(&self, line: &mut StyledText, row: &[CellText]) {
        let mut cells = row.iter().zip(&self.column_offsets);
        for &border in &self.border_offsets {
            line.pad_to(border);
            line.push(FAINT, "│");
            for (cell_text, &start) in cells.by_ref().take(self.box_width) {
                let (open, close, style) =
                    cell_text.role.map_or(("", "", PLAIN), Role::get_markers_and_style);
                line.pad_to(start - open.len());
                line.push(style, open);
                line.0.extend_from_slice(&cell_text.text.0);
                line.push(style, close);
            }
        }
    }
}

impl Picture {
    /// Terminal text with ANSI colours, without a trailing newline.
    pub fn to_ansi(&self) -> String {
        self.render_text(|style, text| match style {
            PLAIN => text.to_owned(),
            _ => format!("\x1b[{style}m{text}\x1b[0m"),
        })
    }

    /// Terminal text without colours or a trailing newline.
    ///
    /// The markers of the [roles](Role) are `(5)` for the pattern, `[5]` secondary, `<5>` emphasis,
    /// `-5` removal, `+5` placement and `*5` violation. Rows and columns are numbered if the
    /// picture has marks or candidates.
    pub fn to_plain(&self) -> String {
        self.render_text(|_, text| text.to_owned())
    }

    fn render_text(&self, apply_style: impl Fn(SgrCode, &str) -> String) -> String {
        let render_line = |line: &StyledText| {
            let runs = line.0.iter().filter(|span| !span.1.is_empty()).chunk_by(|span| span.0);
            let runs =
                runs.into_iter().map(|(style, run)| (style, run.map(|span| &span.1).join("")));
            runs.map(|(style, text)| apply_style(style, &text)).join("").trim_end().to_owned()
        };
        self.layout_lines().iter().map(render_line).join("\n")
    }

    fn layout_lines(&self) -> Vec<StyledText> {
        let (shape, symbol_width) = (self.get_shape(), self.get_symbol_width());
        let cell_texts =
            shape.iter_cells().map(|cell| self.format_cell(cell, symbol_width)).collect_vec();
        let columns = ColumnLayout::new(self, &cell_texts);
        let push_label = |line: &mut StyledText, house: House| {
            let style =
                self.marks.houses.get(&house).map_or(FAINT, |role| role.get_markers_and_style().2);
            if columns.label_width > 0 {
                line.push(style, format!("{:>1$}", house.get_index() + 1, columns.label_width));
            }
        };

        let mut heading = StyledText::default();
        for (house, &start) in
            shape.iter_houses_of_kind(HouseKind::Column).zip(&columns.column_offsets)
        {
            heading.pad_to(start);
            push_label(&mut heading, house);
        }
        let mut lines = Vec::from_iter(self.has_axis_labels().then_some(heading));
        lines.push(columns.format_border(["┌", "┬", "┐"]));
        for (house, row) in
            shape.iter_houses_of_kind(HouseKind::Row).zip(cell_texts.chunks(shape.get_size()))
        {
            if house.get_index() > 0 && house.get_index().is_multiple_of(shape.get_box_height()) {
                lines.push(columns.format_border(["├", "┼", "┤"]));
            }
            let mut line = StyledText::default();
            push_label(&mut line, house);
            columns.write_row(&mut line, row);
            lines.push(line);
        }
        lines.push(columns.format_border(["└", "┴", "┘"]));
        lines.extend(self.format_legend(columns.border_offsets[0]));
        lines
    }

    fn format_legend(&self, margin: usize) -> Option<StyledText> {
        let mut line = StyledText::default();
        for (role, label) in self.marks.get_legend() {
            let (open, close, style) = role.get_markers_and_style();
            line.push(PLAIN, " ".repeat(if line.0.is_empty() { margin } else { 3 }));
            line.push(style, format!("{open}n{close}"));
            line.push(PLAIN, format!(" {label}"));
        }
        (!line.0.is_empty()).then_some(line)
    }

    fn format_cell(&self, cell: Cell, symbol_width: usize) -> CellText {
        let get_role = |digit| self.marks.get_role(cell, digit);
        let cell_role = self.marks.cells.get(&cell).copied();
        let format_symbol = |role: Option<Role>, style, symbol: &str| {
            let style = role.map_or(style, |role| role.get_markers_and_style().2);
            CellText { text: StyledText(vec![(style, format!("{symbol:>symbol_width$}"))]), role }
        };
        if let Some(digit) = self.digits.get(cell) {
            let style = if self.givens.get(cell).is_some() { GIVEN } else { PLACED };
            return format_symbol(cell_role.max(get_role(digit)), style, &self.format_digit(digit));
        }
        let marked: DigitSet = self
            .get_shape()
            .get_digits()
            .iter()
            .filter(|&digit| get_role(digit).is_some())
            .collect();
        let visible = self.get_visible_candidates(cell) | marked;
        if visible.is_empty() {
            return format_symbol(cell_role, FAINT, if self.pencil.is_some() { "!" } else { "·" });
        }

        // Roles without a closing marker sort last: each marker applies to the digits up to the
        // next one.
        let visible = visible
            .iter()
            .sorted_by_key(|&digit| get_role(digit).filter(|&role| role >= Role::Remove));
        let (mut text, separator) =
            (StyledText::default(), if symbol_width > 1 { "," } else { "" });
        for (role, digits) in &visible.chunk_by(|&digit| get_role(digit)) {
            let (open, close, style) = role.map_or(("", "", FAINT), Role::get_markers_and_style);
            let digits = digits.map(|digit| self.format_digit(digit)).join(separator);
            text.push(style, format!("{open}{digits}{close}"));
        }
        // A cell with marked candidates needs no cell marker, except for a violation.
        CellText {
            text,
            role: cell_role.filter(|&role| marked.is_empty() || role == Role::Violation),
        }
    }
}
