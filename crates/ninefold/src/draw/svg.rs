//! The SVG back end. The output has no ids and no style sheet, so several can be inlined in one
//! page.

use std::fmt;

use super::scene::{Anchor, Pen, Point, Primitive, Scene};
use super::text::escape_markup;

/// The `viewBox` of a document and its display scale.
#[derive(Clone, Copy)]
pub struct Viewport {
    pub origin: Point,
    pub size: Point,
    pub pixels_per_unit: f32,
}

/// An `<svg>` element that contains `body`, with `label` as its `aria-label`.
pub fn format_document(viewport: Viewport, label: &str, body: impl fmt::Display) -> String {
    let Viewport { origin, size, pixels_per_unit } = viewport;
    let (width, height) = (Length(size.x * pixels_per_unit), Length(size.y * pixels_per_unit));
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"{origin} {size}\" width=\"{width}\" \
         height=\"{height}\" role=\"img\" aria-label=\"{}\" \
         font-family=\"Helvetica,Arial,sans-serif\" text-anchor=\"middle\">\n{body}</svg>\n",
        escape_markup(label)
    )
}

/// A length that is formatted with at most two decimal places.
struct Length(f32);

impl fmt::Display for Length {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Formatting integers is several times faster than formatting floats.
        let hundredths = (f64::from(self.0) * 100.0).round() as i64;
        let (sign, magnitude) = (if hundredths < 0 { "-" } else { "" }, hundredths.unsigned_abs());
        match (magnitude / 100, magnitude % 100) {
            (integer, 0) => write!(f, "{sign}{integer}"),
            (integer, fraction) if fraction % 10 == 0 => {
                write!(f, "{sign}{integer}.{}", fraction / 10)
            }
            (integer, fraction) => write!(f, "{sign}{integer}.{fraction:02}"),
        }
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Paths are most of the output, and 0.1 is below the resolution of screens and printers.
        let [x, y] = [self.x, self.y].map(|length| Length((length * 10.0).round() / 10.0));
        write!(f, "{x} {y}")
    }
}

impl fmt::Display for Scene {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (pen, primitives) in &self.groups {
            write!(f, "<g {pen}>")?;
            primitives.iter().try_for_each(|primitive| primitive.fmt(f))?;
            f.write_str("</g>\n")?;
        }
        Ok(())
    }
}

/// Formats as presentation attributes, which any CSS rule overrides.
impl fmt::Display for Pen {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "class=\"nf-{}\"", self.class)?;
        match self.fill {
            Some(colour) => write!(f, " fill=\"#{colour:06x}\"")?,
            None => f.write_str(" fill=\"none\"")?,
        }
        if self.fill_opacity < 1.0 {
            write!(f, " fill-opacity=\"{}\"", Length(self.fill_opacity))?;
        }
        if let Some(stroke) = self.stroke {
            write!(
                f,
                " stroke=\"#{:06x}\" stroke-width=\"{}\"",
                stroke.colour,
                Length(stroke.width)
            )?;
            if let Some([dash, gap]) = stroke.get_dash_pattern() {
                write!(f, " stroke-dasharray=\"{} {}\"", Length(dash), Length(gap))?;
            }
        }
        if let Some(font) = self.font {
            write!(f, " font-size=\"{}\"", Length(font.size))?;
            f.write_str(if font.is_bold { " font-weight=\"bold\"" } else { "" })?;
            f.write_str(match font.anchor {
                Anchor::Start => " text-anchor=\"start\"",
                Anchor::Middle => "",
                Anchor::End => " text-anchor=\"end\"",
            })?;
        }
        Ok(())
    }
}

impl fmt::Display for Primitive {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Line([from, to]) => write!(f, "<path d=\"M{from} {to}\"/>"),
            Self::Curve([from, control, to]) => write!(f, "<path d=\"M{from}Q{control} {to}\"/>"),
            Self::Polygon(vertices) => {
                write!(f, "<path d=\"M{}z\"/>", itertools::join(vertices, " "))
            }
            Self::Circle(position, radius) => {
                let [x, y, radius] = [position.x, position.y, *radius].map(Length);
                write!(f, "<circle cx=\"{x}\" cy=\"{y}\" r=\"{radius}\"/>")
            }
            Self::Text(position, text) => {
                let space_attribute =
                    if text.contains("  ") { " xml:space=\"preserve\"" } else { "" };
                let [x, y] = [position.x, position.y].map(Length);
                write!(
                    f,
                    "<text x=\"{x}\" y=\"{y}\"{space_attribute}>{}</text>",
                    escape_markup(text)
                )
            }
        }
    }
}
