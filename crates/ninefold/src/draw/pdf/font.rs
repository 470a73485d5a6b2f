//! Embeds DejaVu Sans, subsetted to the glyphs that a document uses.

use pdf_writer::types::{CidFontType, FontFlags, SystemInfo, UnicodeCmap};
use pdf_writer::{Finish, Name, Rect, Ref, Str};
use rustc_hash::FxHashMap;
use subsetter::GlyphRemapper;
use ttf_parser::Face;
use unicode_normalization::UnicodeNormalization;

use super::PdfFile;
use crate::draw::PrintError;

/// Declares that a character code is the glyph id in the embedded font.
const IDENTITY: SystemInfo =
    SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"Identity"), supplement: 0 };

pub struct EmbeddedFont {
    name: Name<'static>,
    data: &'static [u8],
    face: Face<'static>,
    remapper: GlyphRemapper,
    /// The code and the width at font size 1 of each character encoded so far.
    used_glyphs: FxHashMap<char, (u16, f32)>,
}

impl EmbeddedFont {
    pub fn new(is_bold: bool) -> Result<Self, PrintError> {
        // PDF requires the name of a subset to start with six capitals and a plus sign.
        let (name, data) = match is_bold {
            true => (Name(b"NINEFB+DejaVuSans-Bold"), dejavu::sans::bold()),
            false => (Name(b"NINEFR+DejaVuSans"), dejavu::sans::regular()),
        };
        let face =
            Face::parse(data, 0).map_err(|error| PrintError::FontEmbedding(error.to_string()))?;
        Ok(Self {
            name,
            data,
            face,
            remapper: GlyphRemapper::new(),
            used_glyphs: FxHashMap::default(),
        })
    }

    /// The width of `text` at font size 1.
    pub fn measure_text(&self, text: &str) -> f32 {
        text.nfc().filter_map(|character| self.find_glyph(character)).map(|(_, width)| width).sum()
    }

    /// Returns the character codes of `text` and its width at font size 1, and adds its glyphs to
    /// the subset.
    pub fn encode_text(&mut self, text: &str) -> Result<(Vec<u8>, f32), PrintError> {
        let (mut codes, mut total_width) = (Vec::new(), 0.0);
        // NFC normalization: precomposed glyphs render better than combining accents.
        for character in text.nfc() {
            if !self.used_glyphs.contains_key(&character) {
                let (glyph, width) =
                    self.find_glyph(character).ok_or(PrintError::MissingGlyph(character))?;
                self.used_glyphs.insert(character, (self.remapper.remap(glyph), width));
            }
            let (code, width) = self.used_glyphs[&character];
            codes.extend(code.to_be_bytes());
            total_width += width;
        }
        Ok((codes, total_width))
    }

    fn find_glyph(&self, character: char) -> Option<(u16, f32)> {
        // The font has Hebrew and Arabic glyphs, but there is no bidirectional layout or text
        // shaping.
        let is_right_to_left = matches!(
            character,
            '\u{590}'..='\u{8ff}' | '\u{fb1d}'..='\u{fdff}' | '\u{fe70}'..='\u{fefc}'
        );
        let glyph = self.face.glyph_index(character).filter(|_| !is_right_to_left)?;
        let advance = self.face.glyph_hor_advance(glyph)?;
        Some((glyph.0, f32::from(advance) / f32::from(self.face.units_per_em())))
    }

    /// Writes the font as object `id`, with a `ToUnicode` map so that text can be searched and
    /// copied.
    pub fn write_objects(&self, file: &mut PdfFile, id: Ref) -> Result<(), PrintError> {
        let mut used: Vec<_> = self
            .used_glyphs
            .iter()
            .map(|(&character, &(code, width))| (code, character, width))
            .collect();
        used.sort_by_key(|&(code, character, _)| (code, character));
        used.dedup_by_key(|&mut (code, ..)| code);
        let mut to_unicode = UnicodeCmap::new(Name(b"Custom"), IDENTITY);
        used.iter().for_each(|&(code, character, _)| to_unicode.pair(code, character));
        let to_unicode = file.add_stream(&to_unicode.finish());
        let subset = subsetter::subset(self.data, 0, &self.remapper);
        let font_program =
            file.add_stream(&subset.map_err(|error| PrintError::FontEmbedding(error.to_string()))?);

        let [cid_font_id, descriptor_id] = std::array::from_fn(|_| file.next_id.bump());
        let mut font = file.pdf.type0_font(id);
        font.base_font(self.name).encoding_predefined(Name(b"Identity-H"));
        font.descendant_font(cid_font_id).to_unicode(to_unicode);
        font.finish();

        let mut font = file.pdf.cid_font(cid_font_id);
        font.subtype(CidFontType::Type2).base_font(self.name).system_info(IDENTITY);
        font.font_descriptor(descriptor_id).cid_to_gid_map_predefined(Name(b"Identity"));
        font.widths().consecutive(1, used.iter().map(|&(.., width)| 1000.0 * width));
        font.finish();

        let to_glyph_space =
            |units: i16| 1000.0 * f32::from(units) / f32::from(self.face.units_per_em());
        let bounds = self.face.global_bounding_box();
        let [left, bottom, right, top] =
            [bounds.x_min, bounds.y_min, bounds.x_max, bounds.y_max].map(to_glyph_space);
        let mut font = file.pdf.font_descriptor(descriptor_id);
        font.name(self.name).flags(FontFlags::SYMBOLIC).font_file2(font_program);
        font.bbox(Rect::new(left, bottom, right, top)).italic_angle(0.0).stem_v(90.0);
        font.ascent(to_glyph_space(self.face.ascender()))
            .descent(to_glyph_space(self.face.descender()));
        font.cap_height(to_glyph_space(self.face.ascender()));
        Ok(())
    }
}
