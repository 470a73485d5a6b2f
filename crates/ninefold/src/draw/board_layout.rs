//! The coordinates of cells and candidates, and the drawing of grid lines and digits.

use super::Picture;
use super::scene::{Anchor, Colour, Font, Pen, Point, Primitive, Scene};
use crate::grid::{Cell, Digit, Shape};

pub const BACKGROUND_PEN: Pen = Pen::new("paper").with_fill(0xffffff);
pub const FOREGROUND_COLOUR: Colour = 0x1b1f24;
pub const MUTED_COLOUR: Colour = 0x59636e;
const PLACED_DIGIT_COLOUR: Colour = 0x1f5fbf;
const CELL_LINE_COLOUR: Colour = 0x9aa3ad;

/// The radius of the badge around a marked candidate.
pub const BADGE_RADIUS: f32 = 8.5;

/// The side length of a 9x9 board. Other boards scale so that the size of a candidate is constant.
pub const CLASSIC_SIDE_LENGTH: f32 = 540.0;

/// The geometry of a board whose top left corner is the origin.
#[derive(Clone, Copy)]
pub struct BoardLayout {
    pub shape: Shape,
    /// The side length of a cell.
    pub cell_size: f32,
    /// The number of candidates per row within a cell.
    candidate_columns: usize,
}

impl BoardLayout {
    pub fn new(shape: Shape) -> Self {
        let candidate_columns = (shape.get_size() - 1).isqrt() + 1;
        Self { shape, cell_size: 20.0 * candidate_columns.max(3) as f32, candidate_columns }
    }

    pub fn get_side_length(self) -> f32 {
        self.cell_size * self.shape.get_size() as f32
    }

    /// The top left and bottom right corners of a cell.
    pub fn get_cell_corners(self, cell: Cell) -> [Point; 2] {
        let corner = Point::new(cell.column() as f32, cell.row() as f32) * self.cell_size;
        [corner, corner + Point::new(self.cell_size, self.cell_size)]
    }

    pub fn get_cell_centre(self, cell: Cell) -> Point {
        self.get_cell_corners(cell)[0] + Point::new(0.5, 0.5) * self.cell_size
    }

    /// The centre of a candidate. Its offset within the cell depends only on `digit`.
    pub fn get_candidate_centre(self, cell: Cell, digit: Digit) -> Point {
        let candidate_rows = self.shape.get_size().div_ceil(self.candidate_columns);
        let get_fraction =
            |index: usize, count: usize| 0.05 + 0.9 * (index as f32 + 0.5) / count as f32;
        let (column, row) =
            (digit.to_index() % self.candidate_columns, digit.to_index() / self.candidate_columns);
        self.get_cell_corners(cell)[0]
            + Point::new(
                get_fraction(column, self.candidate_columns),
                get_fraction(row, candidate_rows),
            ) * self.cell_size
    }

    pub fn draw_grid_lines(self) -> Scene {
        let (size, side_length) = (self.shape.get_size(), self.get_side_length());
        let iter_lines = move |row_step: usize, column_step: usize| {
            let iter_offsets = move |step| {
                (step..size).step_by(step).map(move |index| index as f32 * self.cell_size)
            };
            let rows = iter_offsets(row_step)
                .map(move |y| [Point::new(0.0, y), Point::new(side_length, y)]);
            rows.chain(
                iter_offsets(column_step)
                    .map(move |x| [Point::new(x, 0.0), Point::new(x, side_length)]),
            )
            .map(Primitive::Line)
        };
        let mut scene = Scene::default();
        // Large grids are displayed scaled down, so their lines need a minimum width relative to
        // the board.
        let cell_line_width = (self.cell_size / 60.0).max(side_length / 1600.0);
        let box_line_width =
            (side_length / 230.0).clamp(self.cell_size / 17.0, self.cell_size / 9.0);
        scene.draw_all(
            Pen::new("cell-line").with_stroke(CELL_LINE_COLOUR, cell_line_width, false),
            iter_lines(1, 1),
        );
        let box_pen = Pen::new("box-line").with_stroke(FOREGROUND_COLOUR, box_line_width, false);
        scene
            .draw_all(box_pen, iter_lines(self.shape.get_box_height(), self.shape.get_box_width()));
        scene.draw(
            box_pen,
            Primitive::new_rectangle(Point::default(), Point::new(side_length, side_length)),
        );
        scene
    }

    /// The space that [`Self::draw_axis_labels`] needs above and to the left of the board.
    pub fn get_label_margin(self) -> f32 {
        0.4 * self.cell_size
    }

    /// The row and column numbers, which explanations refer to.
    pub fn draw_axis_labels(self) -> Scene {
        let font = Font { size: 0.22 * self.cell_size, is_bold: false, anchor: Anchor::Middle };
        let label_offset = -0.55 * self.get_label_margin();
        let labels = (0..self.shape.get_size()).flat_map(|index| {
            let cell_offset = (index as f32 + 0.5) * self.cell_size;
            [Point::new(cell_offset, label_offset), Point::new(label_offset, cell_offset)].map(
                |position| {
                    Primitive::Text(font.get_baseline_origin(position), (index + 1).to_string())
                },
            )
        });
        let mut scene = Scene::default();
        scene.draw_all(Pen::new("note").with_font(MUTED_COLOUR, font), labels);
        scene
    }
}

/// The font of candidates whose longest symbol has `symbol_width` characters.
pub fn get_candidate_font(symbol_width: usize) -> Font {
    Font {
        size: if symbol_width > 1 { 11.0 } else { 14.0 },
        is_bold: false,
        anchor: Anchor::Middle,
    }
}

impl Picture {
    pub(super) fn get_layout(&self) -> BoardLayout {
        BoardLayout::new(self.get_shape())
    }

    /// Draws `digits`, each styled as a given or a placed digit.
    pub(super) fn draw_digits(&self, digits: impl Iterator<Item = (Cell, Digit)> + Clone) -> Scene {
        let layout = self.get_layout();
        let size = layout.cell_size * if self.get_symbol_width() > 1 { 0.52 } else { 0.65 };
        let mut scene = Scene::default();
        for (class, colour, is_given) in
            [("given", FOREGROUND_COLOUR, true), ("placed", PLACED_DIGIT_COLOUR, false)]
        {
            let font = Font { size, is_bold: is_given, anchor: Anchor::Middle };
            let digits =
                digits.clone().filter(|&(cell, _)| self.givens.get(cell).is_some() == is_given);
            let to_primitive = |(cell, digit)| {
                Primitive::Text(
                    font.get_baseline_origin(layout.get_cell_centre(cell)),
                    self.format_digit(digit),
                )
            };
            scene.draw_all(Pen::new(class).with_font(colour, font), digits.map(to_primitive));
        }
        scene
    }

    /// Draws `candidates`, without marks.
    pub(super) fn draw_candidates(&self, candidates: impl Iterator<Item = (Cell, Digit)>) -> Scene {
        let (layout, font) = (self.get_layout(), get_candidate_font(self.get_symbol_width()));
        let to_primitive = |(cell, digit)| {
            Primitive::Text(
                font.get_baseline_origin(layout.get_candidate_centre(cell, digit)),
                self.format_digit(digit),
            )
        };
        let mut scene = Scene::default();
        scene.draw_all(
            Pen::new("candidate").with_font(MUTED_COLOUR, font),
            candidates.map(to_primitive),
        );
        scene
    }
}
