//! Page layout for puzzles, followed by their solutions. Lengths are in points.

use super::Picture;
use super::board_layout::{BACKGROUND_PEN, FOREGROUND_COLOUR, MUTED_COLOUR};
use super::scene::{Anchor, Font, Pen, Point, Primitive, Scene};
use super::svg::{self, Viewport};
use super::text::{estimate_width, is_printable, wrap_text};

const MARGIN: f32 = 42.0;
/// The minimum space between two puzzles.
const GUTTER: f32 = 24.0;
/// The height of the label above a puzzle.
const LABEL_HEIGHT: f32 = 18.0;

/// A paper size.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Paper {
    /// 210 by 297 mm.
    #[default]
    A4,
    /// 8.5 by 11 inches.
    Letter,
}

impl Paper {
    pub(super) fn get_size(self) -> Point {
        match self {
            Self::A4 => Point::new(595.28, 841.89),
            Self::Letter => Point::new(612.0, 792.0),
        }
    }
}

/// One puzzle of a [`Booklet`].
#[derive(Clone, Debug)]
pub struct Exercise {
    /// The puzzle to print.
    pub puzzle: Picture,
    /// A short label above the puzzle, such as its level.
    pub note: String,
    /// The picture for the solution pages, which follow all puzzles.
    pub solution: Option<Picture>,
}

/// Numbered puzzles under a title, to print.
///
/// ```
/// use ninefold::draw::{Booklet, Exercise, Paper, Picture};
/// use ninefold::{Grid, Shape};
///
/// let mut booklet = Booklet::new("Tom & Zoë", Paper::A4, Some(6))?;
/// let puzzle = Picture::digits(&Grid::empty(Shape::CLASSIC).into());
/// booklet.extend([Exercise { puzzle, note: "make your own".into(), solution: None }]);
/// assert!(booklet.to_svg().contains("Tom &amp; Zoë"));
/// # Ok::<(), ninefold::draw::PrintError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Booklet {
    pub(super) title: String,
    pub(super) paper: Paper,
    per_page: Option<usize>,
    exercises: Vec<Exercise>,
}

/// Why a booklet cannot be printed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say what each variant and field is")]
pub enum PrintError {
    #[error("a page holds 1, 2, 4 or 6 puzzles, not {0}")]
    InvalidPuzzlesPerPage(usize),
    #[error("the title has {0} characters: the limit is {limit}", limit = Booklet::MAX_TITLE_LENGTH)]
    TitleTooLong(usize),
    #[error("the title holds the control character {0:?}, which cannot be printed")]
    ControlCharacter(char),
    #[error(
        "{0:?} (U+{code:04X}) cannot be printed in a PDF, whose font covers Latin, Greek, Cyrillic \
         and common symbols: leave it out, or print to SVG",
        code = u32::from(*.0)
    )]
    MissingGlyph(char),
    #[error("the built-in font cannot be embedded: {0}")]
    FontEmbedding(String),
}

impl Booklet {
    /// The maximum number of characters in a title.
    pub const MAX_TITLE_LENGTH: usize = 300;

    /// An empty booklet. `per_page` must be 1, 2, 4 or 6; with `None`, it depends on the grid size.
    pub fn new(title: &str, paper: Paper, per_page: Option<usize>) -> Result<Self, PrintError> {
        if let Some(count) = per_page.filter(|count| ![1, 2, 4, 6].contains(count)) {
            return Err(PrintError::InvalidPuzzlesPerPage(count));
        }
        if let Some(control) = title.chars().find(|&character| !is_printable(character)) {
            return Err(PrintError::ControlCharacter(control));
        }
        match title.chars().count() {
            length if length > Self::MAX_TITLE_LENGTH => Err(PrintError::TitleTooLong(length)),
            _ => Ok(Self { title: title.to_owned(), paper, per_page, exercises: Vec::new() }),
        }
    }

    /// One SVG of all pages, stacked vertically.
    pub fn to_svg(&self) -> String {
        let size = self.paper.get_size();
        let (mut body, mut height) = (String::new(), 0.0);
        for page in self.iter_pages(|title| 1.2 * estimate_width(title)) {
            let mut page_scene = Scene::default();
            page_scene.draw(BACKGROUND_PEN, Primitive::new_rectangle(Point::default(), size));
            page_scene.append(page);
            body += &page_scene.transform(Point::new(0.0, height), 1.0).to_string();
            height += size.y;
        }
        let viewport = Viewport {
            origin: Point::default(),
            size: Point::new(size.x, height),
            pixels_per_unit: 96.0 / 72.0,
        };
        svg::format_document(viewport, &self.title, body)
    }

    /// Lays out the pages lazily. `measure_text` returns the width of bold text at font size 1.
    pub(super) fn iter_pages(
        &self,
        measure_text: impl Fn(&str) -> f32,
    ) -> impl Iterator<Item = Scene> {
        let (heading, top) = self.draw_heading(measure_text);
        let pages = self.assign_pages();
        let (page_count, size) = (pages.len(), self.paper.get_size());
        pages.into_iter().zip(1..).map(move |((items, per_page), number)| {
            let mut page = heading.clone();
            let area = [Point::new(MARGIN, top), size - Point::new(MARGIN, MARGIN + 12.0)];
            for (item, (origin, side_length)) in
                items.iter().zip(iter_board_positions(area, per_page))
            {
                item.draw(&mut page, origin, side_length);
            }
            let footer_position = Point::new(size.x / 2.0, size.y - MARGIN + 10.0);
            draw_note(
                &mut page,
                footer_position,
                9.0,
                Anchor::Middle,
                format!("{number} / {page_count}"),
            );
            page
        })
    }

    /// Returns the title with its separator line, and the `y` coordinate at which the puzzles
    /// start.
    fn draw_heading(&self, measure_text: impl Fn(&str) -> f32) -> (Scene, f32) {
        let mut scene = Scene::default();
        if self.title.trim().is_empty() {
            return (scene, MARGIN);
        }
        let width = self.paper.get_size().x - 2.0 * MARGIN;
        let size = (width / measure_text(&self.title)).floor().clamp(13.0, 19.0);
        let pen = Pen::new("title")
            .with_font(FOREGROUND_COLOUR, Font { size, is_bold: true, anchor: Anchor::Middle });
        let mut y = MARGIN - 0.4 * size;
        for line in wrap_text(&self.title, |line| measure_text(line) * size <= width) {
            y += 1.25 * size;
            scene.draw(pen, Primitive::Text(Point::new(MARGIN + width / 2.0, y), line.to_owned()));
        }
        let separator = [MARGIN, MARGIN + width].map(|x| Point::new(x, y + 10.0));
        scene.draw(
            Pen::new("rule").with_stroke(MUTED_COLOUR, 0.5, false),
            Primitive::Line(separator),
        );
        (scene, y + 26.0)
    }

    /// The items and the capacity of each page.
    fn assign_pages(&self) -> Vec<(Vec<LabelledPicture<'_>>, usize)> {
        let numbered = self.exercises.iter().zip(1..);
        let puzzles = numbered.clone().map(|(exercise, number)| {
            let Exercise { puzzle, note, .. } = exercise;
            let capacity =
                self.per_page.unwrap_or(match (puzzle.get_shape().get_size(), &puzzle.pencil) {
                    _ if self.exercises.len() <= 2 && puzzle.get_shape().get_size() <= 9 => {
                        self.exercises.len()
                    }
                    (..=6, _) => 6,
                    (..=9, _) => 4,
                    (..=16, None) => 2,
                    _ => 1,
                });
            (LabelledPicture { picture: puzzle, label_prefix: "Puzzle", number, note }, capacity)
        });
        let solutions = numbered.filter_map(|(exercise, number)| {
            let picture = exercise.solution.as_ref()?;
            let capacity = match picture.get_shape().get_size() {
                ..=9 => 12,
                10..=16 => 6,
                17..=25 => 2,
                _ => 1,
            };
            Some((
                LabelledPicture { picture, label_prefix: "Solution", number, note: "" },
                capacity,
            ))
        });
        let pages = [split_into_pages(puzzles), split_into_pages(solutions)].concat();
        // A PDF must have at least one page.
        if pages.is_empty() { vec![(Vec::new(), 1)] } else { pages }
    }
}

impl Extend<Exercise> for Booklet {
    fn extend<I: IntoIterator<Item = Exercise>>(&mut self, exercises: I) {
        self.exercises.extend(exercises);
    }
}

/// Fills pages in order. Each item has a capacity, and a page's capacity is the minimum of its
/// items'.
fn split_into_pages<T>(items: impl Iterator<Item = (T, usize)>) -> Vec<(Vec<T>, usize)> {
    let mut pages: Vec<(Vec<T>, usize)> = Vec::new();
    for (item, capacity) in items {
        match pages.last_mut() {
            Some((page, page_capacity)) if page.len() < capacity.min(*page_capacity) => {
                page.push(item);
                *page_capacity = capacity.min(*page_capacity);
            }
            _ => pages.push((vec![item], capacity)),
        }
    }
    pages
}

/// The top left corner and side length of each of `count` boards in the rectangle, in reading
/// order.
fn iter_board_positions(
    [from, to]: [Point; 2],
    count: usize,
) -> impl Iterator<Item = (Point, f32)> {
    let columns = count.isqrt();
    let rows = count / columns;
    let pitch = Point::new(
        (to.x - from.x + GUTTER) / columns as f32,
        (to.y - from.y + GUTTER) / rows as f32,
    );
    let side_length = (pitch.x - GUTTER).min(pitch.y - GUTTER - LABEL_HEIGHT);
    let free_space = pitch - Point::new(side_length + GUTTER, side_length + GUTTER + LABEL_HEIGHT);
    let first = from + Point::new(free_space.x / 2.0, LABEL_HEIGHT + free_space.y / 4.0);
    (0..count).map(move |index| {
        let (column, row) = ((index % columns) as f32, (index / columns) as f32);
        (first + Point::new(column * pitch.x, row * pitch.y), side_length)
    })
}

/// A board with its label.
#[derive(Clone)]
struct LabelledPicture<'a> {
    picture: &'a Picture,
    label_prefix: &'static str,
    number: usize,
    note: &'a str,
}

impl LabelledPicture<'_> {
    fn draw(&self, page: &mut Scene, origin: Point, side_length: f32) {
        let size = (side_length / 20.0).clamp(9.0, 13.0);
        let start = origin - Point::new(0.0, 0.6 * size);
        let pen = Pen::new("title")
            .with_font(FOREGROUND_COLOUR, Font { size, is_bold: true, anchor: Anchor::Start });
        page.draw(pen, Primitive::Text(start, format!("{} {}", self.label_prefix, self.number)));
        draw_note(
            page,
            start + Point::new(side_length, 0.0),
            size,
            Anchor::End,
            self.note.to_owned(),
        );
        page.append(
            self.picture
                .draw_board()
                .transform(origin, side_length / self.picture.get_layout().get_side_length()),
        );
    }
}

fn draw_note(page: &mut Scene, position: Point, size: f32, anchor: Anchor, text: String) {
    if !text.is_empty() {
        let pen = Pen::new("note").with_font(MUTED_COLOUR, Font { size, is_bold: false, anchor });
        page.draw(pen, Primitive::Text(position, text));
    }
}
