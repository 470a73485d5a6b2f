//! The PDF back end. The output is reproducible: it contains no timestamp or machine-specific data.

mod font;

use std::io::Write;

use flate2::{Compression, write::ZlibEncoder};
use pdf_writer::{Content, Filter, Finish, Name, Pdf, Rect, Ref, Str, TextStr};

use super::scene::{Anchor, Colour, Font, Pen, Point, Primitive, Scene};
use super::{Booklet, PrintError};
use font::EmbeddedFont;

/// The names of the regular and the bold font in a page's resources.
const FONT_NAMES: [Name; 2] = [Name(b"R"), Name(b"B")];

impl Booklet {
    /// Checks that the font covers the title, so that a caller can fail before solving any puzzle.
    pub fn check_pdf(&self) -> Result<(), PrintError> {
        EmbeddedFont::new(true)?.encode_text(&self.title).map(drop)
    }

    /// A vector PDF that embeds the glyphs that it uses.
    pub fn to_pdf(&self) -> Result<Vec<u8>, PrintError> {
        let mut file = PdfFile { pdf: Pdf::new(), next_id: Ref::new(1) };
        let [catalog, page_tree, info, regular_id, bold_id] =
            std::array::from_fn(|_| file.next_id.bump());
        let mut fonts = [EmbeddedFont::new(false)?, EmbeddedFont::new(true)?];
        let (size, title_font) = (self.paper.get_size(), EmbeddedFont::new(true)?);

        let mut pages = Vec::new();
        for scene in self.iter_pages(|title| title_font.measure_text(title)) {
            let contents = file.add_stream(&render_page(&scene, size.y, &mut fonts)?);
            let page = file.next_id.bump();
            let mut writer = file.pdf.page(page);
            writer
                .parent(page_tree)
                .media_box(Rect::new(0.0, 0.0, size.x, size.y))
                .contents(contents);
            writer.resources().fonts().pairs(FONT_NAMES.into_iter().zip([regular_id, bold_id]));
            writer.finish();
            pages.push(page);
        }
        for (embedded_font, id) in fonts.iter().zip([regular_id, bold_id]) {
            embedded_font.write_objects(&mut file, id)?;
        }
        file.pdf.pages(page_tree).count(pages.len() as i32).kids(pages);
        file.pdf.catalog(catalog).pages(page_tree);
        file.pdf.document_info(info).title(TextStr(&self.title)).producer(TextStr("Ninefold"));
        Ok(file.pdf.finish())
    }
}

struct PdfFile {
    pdf: Pdf,
    next_id: Ref,
}

impl PdfFile {
    /// Adds a compressed stream.
    fn add_stream(&mut self, bytes: &[u8]) -> Ref {
        let mut encoder = ZlibEncoder::new(Vec::new(), Compression::new(2));
        let compressed = encoder.write_all(bytes).and_then(|()| encoder.finish());
        let id = self.next_id.bump();
        self.pdf
            .stream(id, &compressed.expect("writing to a Vec cannot fail"))
            .filter(Filter::FlateDecode);
        id
    }
}

/// The content stream of `scene` on a page of the given `height`.
fn render_page(
    scene: &Scene,
    height: f32,
    fonts: &mut [EmbeddedFont; 2],
) -> Result<Vec<u8>, PrintError> {
    let mut content = Content::new();
    content.transform([1.0, 0.0, 0.0, -1.0, 0.0, height]);
    for (pen, primitives) in &scene.groups {
        set_graphics_state(&mut content, pen);
        match pen.font {
            Some(font) => {
                write_text(&mut content, primitives, font, &mut fonts[usize::from(font.is_bold)])?
            }
            None => {
                primitives.iter().for_each(|primitive| write_path(&mut content, primitive));
                match (pen.fill, pen.stroke) {
                    (Some(_), Some(_)) => content.fill_nonzero_and_stroke(),
                    (Some(_), None) => content.fill_nonzero(),
                    (None, _) => content.stroke(),
                };
            }
        }
    }
    Ok(content.finish().into_vec())
}

fn set_graphics_state(content: &mut Content, pen: &Pen) {
    // Translucent fills are blended with white here, because printers mishandle transparency.
    let blend_with_white = |colour: Colour, opacity: f32| {
        let [_, channels @ ..] = colour.to_be_bytes();
        channels
            .map(|channel| round_to_hundredths(1.0 - opacity * f32::from(255 - channel) / 255.0))
    };
    if let Some([red, green, blue]) =
        pen.fill.map(|colour| blend_with_white(colour, pen.fill_opacity))
    {
        content.set_fill_rgb(red, green, blue);
    }
    if let Some(stroke) = pen.stroke {
        let [red, green, blue] = blend_with_white(stroke.colour, 1.0);
        content.set_stroke_rgb(red, green, blue).set_line_width(round_to_hundredths(stroke.width));
        content.set_dash_pattern(stroke.get_dash_pattern().into_iter().flatten(), 0.0);
    }
}

fn write_text(
    content: &mut Content,
    primitives: &[Primitive],
    font: Font,
    embedded_font: &mut EmbeddedFont,
) -> Result<(), PrintError> {
    let anchor_fraction = match font.anchor {
        Anchor::Start => 0.0,
        Anchor::Middle => 0.5,
        Anchor::End => 1.0,
    };
    content
        .begin_text()
        .set_font(FONT_NAMES[usize::from(font.is_bold)], round_to_hundredths(font.size));
    for primitive in primitives {
        if let Primitive::Text(position, text) = primitive {
            let (codes, width) = embedded_font.encode_text(text)?;
            let [x, y] = [position.x - anchor_fraction * width * font.size, position.y]
                .map(round_to_hundredths);
            content.set_text_matrix([1.0, 0.0, 0.0, -1.0, x, y]).show(Str(&codes));
        }
    }
    content.end_text();
    Ok(())
}

fn write_path(content: &mut Content, primitive: &Primitive) {
    let mut write_polyline = |points: &[Point]| {
        for (index, position) in points.iter().enumerate() {
            let operator = if index == 0 { Content::move_to } else { Content::line_to };
            operator(content, round_to_hundredths(position.x), round_to_hundredths(position.y));
        }
    };
    let write_cubic = |content: &mut Content, [a, b, c]: [Point; 3]| {
        content.cubic_to(a.x, a.y, b.x, b.y, c.x, c.y);
    };
    match *primitive {
        Primitive::Line(ends) => write_polyline(&ends),
        Primitive::Polygon(ref vertices) => {
            write_polyline(vertices);
            content.close_path();
        }
        Primitive::Curve([from, control, to]) => {
            write_polyline(&[from]);
            let get_control_point = |end: Point| end + (control - end) * (2.0 / 3.0);
            write_cubic(content, [get_control_point(from), get_control_point(to), to]);
        }
        Primitive::Circle(centre, radius) => {
            /// The control point distance of a cubic Bézier quarter circle of radius 1.
            const KAPPA: f32 = 0.5523;
            let mut radius_vector = Point::new(radius, 0.0);
            write_polyline(&[centre + radius_vector]);
            for _ in 0..4 {
                let next = radius_vector.to_perpendicular();
                write_cubic(
                    content,
                    [radius_vector + next * KAPPA, next + radius_vector * KAPPA, next]
                        .map(|offset| centre + offset),
                );
                radius_vector = next;
            }
        }
        Primitive::Text(..) => {}
    }
}

/// Two decimal places are below printer resolution, and halve the file size.
fn round_to_hundredths(number: f32) -> f32 {
    (number * 100.0).round() / 100.0
}
