//! Composes a picture as one SVG: its board or branch diagrams, then a legend and a caption.

use itertools::Itertools;

use super::arrow::Arrow;
use super::board_layout::{
    BACKGROUND_PEN, BoardLayout, CLASSIC_SIDE_LENGTH, FOREGROUND_COLOUR, MUTED_COLOUR,
    get_candidate_font,
};
use super::overlay::draw_group_outline;
use super::scene::{Anchor, Font, Pen, Point, Primitive, Scene};
use super::svg::{self, Viewport};
use super::text::{estimate_width, wrap_text};
use super::{Marks, Picture};
use crate::grid::{Grid, Shape};

/// The line height of the legend and the caption, at the scale of a 9x9 board.
const LINE_HEIGHT: f32 = 24.0;
const BODY_FONT: Font = Font { size: 15.0, is_bold: false, anchor: Anchor::Start };

/// Blocks of text stacked vertically below a board.
pub struct TextColumn {
    pub scene: Scene,
    width: f32,
    pub height: f32,
}

impl TextColumn {
    pub fn new(width: f32) -> Self {
        Self { scene: Scene::default(), width, height: 8.0 }
    }

    /// Adds a legend entry for each labelled role and each kind of link in `marks`.
    pub fn add_legend<'a>(&mut self, marks: impl Iterator<Item = &'a Marks> + Clone) {
        let mut x = f32::INFINITY;
        let mut add_entry =
            |label: &str, sample_width: f32, draw_sample: &dyn Fn(&mut Scene, Point)| {
                let width = sample_width + 5.0 + estimate_width(label) * BODY_FONT.size;
                if x + width > self.width {
                    (x, self.height) = (0.0, self.height + LINE_HEIGHT);
                }
                let centre_y = self.height - LINE_HEIGHT / 2.0;
                draw_sample(&mut self.scene, Point::new(x + sample_width / 2.0, centre_y));
                let position =
                    BODY_FONT.get_baseline_origin(Point::new(x + sample_width + 5.0, centre_y));
                self.scene.draw(
                    Pen::new("note").with_font(MUTED_COLOUR, BODY_FONT),
                    Primitive::Text(position, label.into()),
                );
                x += width.round() + 8.0;
            };
        for (role, label) in marks.clone().flat_map(Marks::get_legend).sorted().dedup() {
            add_entry(label, 22.0, &|scene, position| {
                role.draw_badges(scene, &[(position, String::new())], get_candidate_font(1));
            });
        }
        let links = marks.flat_map(|marks| &marks.links);
        for (is_strong, label) in [(true, "strong link"), (false, "weak link")] {
            if links.clone().any(|link| link.strong == is_strong) {
                let half_extent = Point::new(15.0, 0.0);
                add_entry(label, 30.0, &|scene, position| {
                    Arrow::draw_all(
                        scene,
                        &[Arrow::new_straight(
                            position - half_extent,
                            position + half_extent,
                            is_strong,
                        )],
                    );
                });
            }
        }
        if links.flat_map(|link| [&link.from, &link.to]).any(|node| node.cells.len() > 1) {
            let half_extent = Point::new(5.0, 0.0);
            add_entry("group", 32.0, &|scene, position| {
                draw_group_outline(scene, &[position - half_extent, position + half_extent])
            });
        }
    }

    fn add_paragraph(&mut self, text: &str) {
        for line in wrap_text(text, |line| estimate_width(line) * BODY_FONT.size <= self.width) {
            self.height += LINE_HEIGHT - 3.0;
            let position = Point::new(0.0, self.height);
            self.scene.draw(
                Pen::new("title").with_font(FOREGROUND_COLOUR, BODY_FONT),
                Primitive::Text(position, line.into()),
            );
        }
    }
}

impl BoardLayout {
    /// The scale of the text around this board, relative to a 9x9 board.
    pub(super) fn get_text_scale(self) -> f32 {
        (self.get_side_length() / CLASSIC_SIDE_LENGTH).max(1.0).powf(0.75)
    }

    /// The viewport of content of `size` at the origin, with `margin` above and to the left, scaled
    /// for a screen.
    pub(super) fn get_viewport(self, margin: Point, size: Point) -> Viewport {
        let padding = self.cell_size / 6.0;
        let pixels_per_unit = (self.get_side_length() / CLASSIC_SIDE_LENGTH).powf(-0.25).max(0.7);
        let margin = Point::new(margin.x.max(padding), margin.y.max(padding));
        Viewport {
            origin: margin * -1.0,
            size: margin + size + Point::new(padding, padding),
            pixels_per_unit,
        }
    }
}

impl Picture {
    /// A standalone SVG with a white background. A forcing chain has one board per
    /// [`BranchDiagram`](super::BranchDiagram).
    pub fn to_svg(&self) -> String {
        let layout = self.get_layout();
        let scale = layout.get_text_scale();
        let (mut scene, margin, mut size) = if self.branch_diagrams.is_empty() {
            self.draw_panel()
        } else {
            self.draw_branch_panels()
        };
        let mut column = TextColumn::new(size.x / scale);
        let diagram_marks = self.branch_diagrams.iter().map(|diagram| &diagram.marks);
        column.add_legend(
            diagram_marks.chain(self.branch_diagrams.is_empty().then_some(&self.marks)),
        );
        column.add_paragraph(&self.caption);
        if !column.scene.groups.is_empty() {
            scene.append(column.scene.transform(Point::new(0.0, size.y), scale));
            size.y += column.height * scale;
        }
        let viewport = layout.get_viewport(margin, size);
        let mut document = Scene::default();
        document.draw(
            BACKGROUND_PEN,
            Primitive::new_rectangle(viewport.origin, viewport.origin + viewport.size),
        );
        document.append(scene);
        let default_label = format!("A {0}x{0} Sudoku grid", self.get_shape().get_size());
        svg::format_document(
            viewport,
            if self.caption.is_empty() { &default_label } else { &self.caption },
            document,
        )
    }

    /// Returns the board's scene, its top and left margin, and its size without the margin.
    fn draw_panel(&self) -> (Scene, Point, Point) {
        let (layout, mut scene, mut margin) = (self.get_layout(), self.draw_board(), 0.0);
        if self.has_axis_labels() {
            scene.append(layout.draw_axis_labels());
            margin = layout.get_label_margin();
        }
        (
            scene,
            Point::new(margin, margin),
            Point::new(layout.get_side_length(), layout.get_side_length()),
        )
    }

    /// As [`Self::draw_panel`], for the branch diagrams: two per row, each below its title.
    fn draw_branch_panels(&self) -> (Scene, Point, Point) {
        let font =
            Font { size: 18.0 * self.get_layout().get_text_scale(), is_bold: true, ..BODY_FONT };
        let (mut scene, mut margin, mut size) = <(Scene, Point, Point)>::default();
        let unmarked = self.clone().marked(Marks::default());
        for (index, diagram) in self.branch_diagrams.iter().enumerate() {
            let picture = unmarked.clone().marked(diagram.marks.clone());
            let (mut panel, label_margin, board_size) = picture.draw_panel();
            let title = Primitive::Text(
                Point::new(0.0, -label_margin.y - 0.4 * font.size),
                diagram.title.clone(),
            );
            panel.draw(Pen::new("title").with_font(FOREGROUND_COLOUR, font), title);
            margin = label_margin + Point::new(0.0, 2.0 * font.size);
            let pitch = board_size + margin + Point::new(LINE_HEIGHT, 0.0);
            let origin = Point::new((index % 2) as f32 * pitch.x, (index / 2) as f32 * pitch.y);
            scene.append(panel.transform(origin, 1.0));
            size = Point::new(size.x.max(origin.x + board_size.x), origin.y + board_size.y);
        }
        (scene, margin, size)
    }
}

impl Marks {
    /// Only these marks, as a transparent SVG overlay for a board of `shape` that the caller draws.
    ///
    /// Its bounds are the grid's. A cell's candidates fill ⌈√size⌉ columns, in reading
    /// order, inside a padding of 5% of its side. Each group has a class, such as `nf-remove`.
    pub fn to_svg(&self, shape: Shape) -> String {
        let picture = Picture::digits(&Grid::empty(shape).into()).marked(self.clone());
        let layout = picture.get_layout();
        let mut scene = picture.draw_highlights();
        scene.append(picture.draw_annotations());
        let size = Point::new(layout.get_side_length(), layout.get_side_length());
        svg::format_document(
            Viewport { origin: Point::default(), size, pixels_per_unit: 1.0 },
            "Marks of a step",
            scene,
        )
    }
}
