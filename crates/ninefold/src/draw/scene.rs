//! The display list: layout produces it and the back ends serialize it. Consecutive primitives with
//! the same pen form one group.

use std::ops::{Add, Mul, Sub};

/// A position or a vector. The `y` axis points down.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    pub x: f32,
    pub y: f32,
}

impl Point {
    pub const fn new(x: f32, y: f32) -> Self {
        Self { x, y }
    }
    pub fn get_length(self) -> f32 {
        (self.x * self.x + self.y * self.y).sqrt()
    }

    pub fn normalize(self) -> Self {
        self * (1.0 / self.get_length().max(f32::EPSILON))
    }

    /// Rotated by 90 degrees.
    pub fn to_perpendicular(self) -> Self {
        Point::new(self.y, -self.x)
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Point::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Point::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f32> for Point {
    type Output = Self;

    fn mul(self, factor: f32) -> Self {
        Point::new(self.x * factor, self.y * factor)
    }
}

/// Red, green and blue, as `0xRRGGBB`.
pub type Colour = u32;

/// The horizontal alignment of a text relative to its position, as in SVG's `text-anchor`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Anchor {
    Start,
    Middle,
    End,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stroke {
    pub colour: Colour,
    pub width: f32,
    pub is_dashed: bool,
}

impl Stroke {
    /// The lengths of a dash and of a gap.
    pub fn get_dash_pattern(self) -> Option<[f32; 2]> {
        self.is_dashed.then_some([3.0 * self.width, 2.0 * self.width])
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Font {
    pub size: f32,
    pub is_bold: bool,
    pub anchor: Anchor,
}

impl Font {
    /// The baseline position that centres digits vertically on `centre`. Renderers implement
    /// `dominant-baseline` inconsistently.
    pub fn get_baseline_origin(self, centre: Point) -> Point {
        centre + Point::new(0.0, (0.36 * self.size).round())
    }
}

/// Drawing attributes. `class` is the CSS class without its `nf-` prefix.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pen {
    pub class: &'static str,
    pub fill: Option<Colour>,
    pub fill_opacity: f32,
    pub stroke: Option<Stroke>,
    pub font: Option<Font>,
}

impl Pen {
    pub const fn new(class: &'static str) -> Self {
        Self { class, fill: None, fill_opacity: 1.0, stroke: None, font: None }
    }

    pub const fn with_fill(self, colour: Colour) -> Self {
        Self { fill: Some(colour), ..self }
    }

    pub const fn with_translucent_fill(self, colour: Colour, fill_opacity: f32) -> Self {
        Self { fill_opacity, ..self.with_fill(colour) }
    }

    pub const fn with_stroke(self, colour: Colour, width: f32, is_dashed: bool) -> Self {
        Self { stroke: Some(Stroke { colour, width, is_dashed }), ..self }
    }

    pub const fn with_font(self, colour: Colour, font: Font) -> Self {
        Self { font: Some(font), ..self.with_fill(colour) }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Primitive {
    Line([Point; 2]),
    /// A quadratic Bézier curve.
    Curve([Point; 3]),
    Polygon(Vec<Point>),
    Circle(Point, f32),
    Text(Point, String),
}

impl Primitive {
    pub fn new_rectangle(from: Point, to: Point) -> Self {
        Self::Polygon(vec![from, Point::new(to.x, from.y), to, Point::new(from.x, to.y)])
    }

    fn get_points_mut(&mut self) -> &mut [Point] {
        match self {
            Self::Line(points) => points,
            Self::Curve(points) => points,
            Self::Polygon(points) => points,
            Self::Circle(position, _) | Self::Text(position, _) => std::slice::from_mut(position),
        }
    }
}

/// Primitives in drawing order.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scene {
    pub groups: Vec<(Pen, Vec<Primitive>)>,
}

impl Scene {
    pub fn draw(&mut self, pen: Pen, primitive: Primitive) {
        match self.groups.last_mut() {
            Some((last, primitives)) if *last == pen => primitives.push(primitive),
            _ => self.groups.push((pen, vec![primitive])),
        }
    }

    pub fn draw_all(&mut self, pen: Pen, primitives: impl IntoIterator<Item = Primitive>) {
        primitives.into_iter().for_each(|primitive| self.draw(pen, primitive));
    }

    /// Draws `other` over this scene.
    pub fn append(&mut self, other: Self) {
        self.groups.extend(other.groups);
    }

    /// Scales by `scale` about the origin, then translates by `offset`.
    pub fn transform(mut self, offset: Point, scale: f32) -> Self {
        for (pen, primitives) in &mut self.groups {
            pen.stroke.iter_mut().for_each(|stroke| stroke.width *= scale);
            pen.font.iter_mut().for_each(|font| font.size *= scale);
            for primitive in primitives {
                primitive
                    .get_points_mut()
                    .iter_mut()
                    .for_each(|position| *position = *position * scale + offset);
                if let Primitive::Circle(_, radius) = primitive {
                    *radius *= scale;
                }
            }
        }
        self
    }
}
