//! Draws marks: highlighted houses and cells below the digits, and arrows and badges above them.
//!
//! Highlights are translucent and badges are opaque, so both are legible on light and dark
//! backgrounds.

use itertools::Itertools;
use std::collections::BTreeMap;

use super::arrow::{Arrow, ArrowRouter};
use super::board_layout::{BADGE_RADIUS, FOREGROUND_COLOUR, get_candidate_font};
use super::scene::{Anchor, Colour, Font, Pen, Point, Primitive, Scene};
use super::{Link, Picture, Role};
use crate::grid::{Cell, CellSet};
use crate::logic::Node;

/// The CSS classes and colours of a role.
struct RoleStyle {
    area_class: &'static str,
    badge_class: &'static str,
    digit_class: &'static str,
    stroke_colour: Colour,
    fill_colour: Colour,
    text_colour: Colour,
}

macro_rules! role_style {
    ($class:literal, $stroke_colour:literal, $fill_colour:literal, $text_colour:expr) => {
        RoleStyle {
            area_class: concat!($class, "-area"),
            badge_class: $class,
            digit_class: concat!($class, "-digit"),
            stroke_colour: $stroke_colour,
            fill_colour: $fill_colour,
            text_colour: $text_colour,
        }
    };
}

impl Role {
    fn get_style(self) -> RoleStyle {
        match self {
            Self::Pattern => role_style!("pattern", 0x1f9150, 0xa9ebc0, FOREGROUND_COLOUR),
            Self::Secondary => role_style!("second", 0x3b7ddd, 0xbcd9ff, FOREGROUND_COLOUR),
            Self::Emphasis => role_style!("special", 0xc98200, 0xffd766, FOREGROUND_COLOUR),
            Self::Remove => role_style!("remove", 0xe0322d, 0xffdcd9, 0x8f1410),
            Self::Place => role_style!("place", 0x1f9150, 0x13733b, 0xffffff),
            Self::Violation => role_style!("fault", 0xe0322d, 0xc21f1a, 0xffffff),
        }
    }

    /// Draws the badge of this role around each of `symbols`.
    pub(super) fn draw_badges(self, scene: &mut Scene, symbols: &[(Point, String)], font: Font) {
        let style = self.get_style();
        let pen = Pen::new(style.badge_class).with_fill(style.fill_colour).with_stroke(
            style.stroke_colour,
            1.2,
            false,
        );
        for &(position, _) in symbols {
            scene.draw(pen, self.get_badge_shape(position));
            if self == Self::Remove {
                // The strike-through line has a gap at the digit, which must stay legible.
                let create_strike_segment = |direction: Point| {
                    Primitive::Line([position + direction * 3.8, position + direction * 8.8])
                };
                scene.draw_all(
                    pen,
                    [Point::new(1.0, -1.0), Point::new(-1.0, 1.0)].map(create_strike_segment),
                );
            }
        }
        let font = Font { size: font.size - 1.0, is_bold: true, ..font };
        let texts = symbols.iter().map(|(position, symbol)| {
            Primitive::Text(font.get_baseline_origin(*position), symbol.clone())
        });
        scene.draw_all(Pen::new(style.digit_class).with_font(style.text_colour, font), texts);
    }

    fn get_badge_shape(self, position: Point) -> Primitive {
        // The polygon is point-symmetric, so `vertices` lists only half of them.
        let create_polygon = |vertices: &[(f32, f32)]| {
            let mirror =
                |sign: f32| vertices.iter().map(move |&(x, y)| position + Point::new(x, y) * sign);
            Primitive::Polygon(mirror(1.0).chain(mirror(-1.0)).collect())
        };
        match self {
            Self::Pattern | Self::Remove => Primitive::Circle(position, BADGE_RADIUS),
            Self::Secondary => create_polygon(&[(-8.0, 8.0), (8.0, 8.0)]),
            Self::Emphasis => create_polygon(&[(0.0, 11.5), (11.0, 0.0)]),
            Self::Place => Primitive::Circle(position, BADGE_RADIUS + 1.5),
            Self::Violation => create_polygon(&[(-5.0, 9.0), (5.0, 9.0), (10.0, 0.0)]),
        }
    }

    /// The pen for a house or cell in this role. The outline distinguishes roles without colour.
    fn get_highlight_pen(self, opacity: f32, is_outlined: bool) -> Pen {
        let style = self.get_style();
        let (width, is_dashed) = match self {
            Self::Pattern => (1.5, false),
            Self::Secondary => (1.5, true),
            Self::Emphasis | Self::Place => (2.5, false),
            Self::Remove => (2.5, true),
            Self::Violation => (3.5, false),
        };
        let pen = Pen::new(style.area_class).with_translucent_fill(style.stroke_colour, opacity);
        if is_outlined { pen.with_stroke(style.stroke_colour, width, is_dashed) } else { pen }
    }
}

impl Picture {
    /// The board, its contents and its marks.
    pub(super) fn draw_board(&self) -> Scene {
        let mut scene = self.draw_highlights();
        scene.append(self.get_layout().draw_grid_lines());
        scene.append(self.draw_digits(self.digits.iter_filled()));
        scene.append(self.draw_candidates(self.iter_visible_candidates()));
        scene.append(self.draw_annotations());
        scene
    }

    /// The layer below the digits: the marked houses and cells.
    pub(super) fn draw_highlights(&self) -> Scene {
        let (layout, marks) = (self.get_layout(), &self.marks);
        let mut scene = Scene::default();
        let mut draw_rectangle = |pen: Pen, first: Cell, last: Cell| {
            let inset = if pen.stroke.is_some() {
                Point::new(0.05, 0.05) * layout.cell_size
            } else {
                Point::default()
            };
            let (from, to) = (
                layout.get_cell_corners(first)[0] + inset,
                layout.get_cell_corners(last)[1] - inset,
            );
            scene.draw(pen, Primitive::new_rectangle(from, to));
        };
        for (&house, role) in marks.houses.iter().sorted_by_key(|&(_, role)| role) {
            if let Some((first, last)) = layout.shape.iter_house_cells(house).minmax().into_option()
            {
                draw_rectangle(role.get_highlight_pen(0.1, true), first, last);
            }
        }
        let (mut cells, mut cells_with_badges) = (marks.cells.clone(), CellSet::EMPTY);
        for (&(cell, _), &role) in &marks.candidates {
            if self.digits.get(cell).is_some() {
                cells
                    .entry(cell)
                    .and_modify(|existing| *existing = role.max(*existing))
                    .or_insert(role);
            } else {
                cells_with_badges.insert(cell);
            }
        }
        for (cell, role) in cells.into_iter().sorted_by_key(|&(_, role)| role) {
            // A cell with a badge needs no outline to show its role.
            draw_rectangle(
                role.get_highlight_pen(
                    0.13,
                    !cells_with_badges.contains(cell) || role == Role::Violation,
                ),
                cell,
                cell,
            );
        }
        scene
    }

    /// The layer above the digits: links, badges and sequence numbers.
    pub(super) fn draw_annotations(&self) -> Scene {
        let mut scene = Scene::default();
        if !self.marks.links.is_empty() {
            self.draw_links(&mut scene);
        }
        self.draw_badges(&mut scene);
        self.draw_sequence_numbers(&mut scene);
        scene
    }

    fn draw_links(&self, scene: &mut Scene) {
        let (layout, links, mut router) =
            (self.get_layout(), &self.marks.links, self.create_router());
        let get_centres = |node: &Node| {
            node.cells
                .iter()
                .map(|&cell| layout.get_candidate_centre(cell, node.digit))
                .collect_vec()
        };
        let nodes = links.iter().flat_map(|link| [&link.from, &link.to]);
        let groups = nodes.filter(|node| node.cells.len() > 1);
        for group in groups.unique_by(|node| (&node.cells, node.digit)) {
            draw_group_outline(scene, &get_centres(group));
        }
        let route_link = |link: &Link| {
            router.route_arrow(&get_centres(&link.from), &get_centres(&link.to), link.strong)
        };
        Arrow::draw_all(scene, &links.iter().filter_map(route_link).collect_vec());
    }

    fn draw_badges(&self, scene: &mut Scene) {
        let mut badges: BTreeMap<Role, Vec<_>> = BTreeMap::new();
        for (&(cell, digit), &role) in &self.marks.candidates {
            // A mark in a filled cell is drawn as a cell highlight by `draw_highlights`.
            if self.digits.get(cell).is_none() {
                let position = self.get_layout().get_candidate_centre(cell, digit);
                badges.entry(role).or_default().push((position, self.format_digit(digit)));
            }
        }
        for (role, symbols) in badges {
            role.draw_badges(scene, &symbols, get_candidate_font(self.get_symbol_width()));
        }
    }

    fn draw_sequence_numbers(&self, scene: &mut Scene) {
        let labels = self.marks.sequence_numbers.iter().map(|(&(cell, digit), number)| {
            (self.get_layout().get_candidate_centre(cell, digit) + Point::new(10.0, -9.0), number)
        });
        let discs = labels.clone().map(|(position, _)| Primitive::Circle(position, 6.5));
        scene.draw_all(Pen::new("tag").with_fill(FOREGROUND_COLOUR), discs);
        let font = Font { size: 9.5, is_bold: true, anchor: Anchor::Middle };
        let numbers = labels.map(|(position, number)| {
            Primitive::Text(font.get_baseline_origin(position), number.to_string())
        });
        scene.draw_all(Pen::new("tag-number").with_font(0xffffff, font), numbers);
    }

    /// A router whose obstacles are, in descending order of cost, badges, candidates and digits.
    fn create_router(&self) -> ArrowRouter {
        let layout = self.get_layout();
        let mut router = ArrowRouter::new(layout);
        for (cell, digit) in self.iter_visible_candidates() {
            router.add_obstacle(layout.get_candidate_centre(cell, digit), 6.5, 6);
        }
        for (cell, _) in self.digits.iter_filled() {
            router.add_obstacle(layout.get_cell_centre(cell), 0.22 * layout.cell_size, 2);
        }
        for &(cell, digit) in self.marks.candidates.keys() {
            router.add_obstacle(layout.get_candidate_centre(cell, digit), BADGE_RADIUS + 3.0, 40);
        }
        router
    }
}

/// Draws one outline around the candidates of a group.
pub fn draw_group_outline(scene: &mut Scene, centres: &[Point]) {
    const PADDING: f32 = BADGE_RADIUS + 2.5;
    let reduce_coordinates = |combine: fn(f32, f32) -> f32| {
        centres.iter().copied().reduce(|a, b| Point::new(combine(a.x, b.x), combine(a.y, b.y)))
    };
    if let Some((from, to)) = reduce_coordinates(f32::min).zip(reduce_coordinates(f32::max)) {
        let pen = Pen::new("group")
            .with_translucent_fill(0x8a5cf0, 0.14)
            .with_stroke(0x8a5cf0, 1.0, false);
        scene.draw(
            pen,
            Primitive::new_rectangle(
                from - Point::new(PADDING, PADDING),
                to + Point::new(PADDING, PADDING),
            ),
        );
    }
}
