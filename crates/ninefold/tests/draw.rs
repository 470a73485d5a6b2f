//! Tests of the terminal, SVG, HTML and PDF output.

mod common;

use std::collections::BTreeSet;

use common::parse_grid;
use ninefold::draw::{
    Booklet, BranchDiagram, Exercise, Link, Marks, Paper, Picture, PrintError, Role, Walkthrough,
};
use ninefold::logic::{Level, Logic, Node, Technique};
use ninefold::{Cell, Digit, Grid, House, HouseKind, Position, Shape};
use proptest::prelude::*;
use quick_xml::events::Event;

const PUZZLE_4X4: &str = "1.4..2..2......1";

fn parse_cell(name: &str) -> Cell {
    name.parse().unwrap()
}

fn parse_candidate(name: &str, digit: u8) -> (Cell, Digit) {
    (parse_cell(name), Digit::new(digit).unwrap())
}

fn mark_every_role() -> Marks {
    let mut marks = Marks::default();
    marks.mark_candidates(Role::Pattern, [parse_candidate("r2c1", 3), parse_candidate("r2c1", 4)]);
    marks.mark_candidates(Role::Secondary, [parse_candidate("r4c1", 4)]);
    marks.mark_candidates(Role::Emphasis, [parse_candidate("r3c2", 1)]);
    marks.mark_candidates(Role::Remove, [parse_candidate("r3c2", 3), parse_candidate("r3c2", 4)]);
    marks.mark_candidates(Role::Place, [parse_candidate("r1c2", 3)]);
    marks.cells(Role::Violation, [parse_cell("r4c4")]);
    marks
}

#[test]
fn plain_text_has_markers_for_every_role() {
    let picture =
        Picture::with_candidates(&parse_grid(PUZZLE_4X4).into()).marked(mark_every_role());
    insta::assert_snapshot!(picture.to_plain(), @"
        1     2        3   4
      ┌──────────────┬────────┐
    1 │ 1     +3     │ 4   23 │
    2 │ (34)  2      │ 13  3  │
      ├──────────────┼────────┤
    3 │ 2     <1>-34 │ 3   34 │
    4 │ 3[4]  34     │ 23 *1  │
      └──────────────┴────────┘
    ");
}

#[test]
fn adjacent_marked_cells_stay_aligned() {
    let mut marks = Marks::default();
    marks.cells(Role::Pattern, [parse_cell("r1c1"), parse_cell("r1c2")]);
    insta::assert_snapshot!(Picture::digits(&parse_grid(PUZZLE_4X4).into()).marked(marks).to_plain(), @"
        1  2   3  4
      ┌──────┬──────┐
    1 │(1)(·)│ 4  · │
    2 │ ·  2 │ ·  · │
      ├──────┼──────┤
    3 │ 2  · │ ·  · │
    4 │ ·  · │ ·  1 │
      └──────┴──────┘
    ");
}

#[test]
fn ansi_styles_distinguish_givens_from_placed_digits() {
    let position =
        Position::new(parse_grid(PUZZLE_4X4), Some(parse_grid(".3..............")), None).unwrap();
    assert!(Picture::digits(&position).to_ansi().contains("\x1b[1m1\x1b[0m \x1b[36m3\x1b[0m"));
}

/// An element of an SVG, with the class of its group.
#[derive(Clone, Debug, Default)]
struct Element {
    name: String,
    class: String,
    attributes: std::collections::BTreeMap<String, String>,
    text: String,
}

impl Element {
    fn parse_number(&self, attribute: &str) -> f64 {
        self.attributes[attribute].parse().unwrap()
    }
}

/// Parses `svg` into a flat list. Panics if it is not well-formed XML.
fn parse_elements(svg: &str) -> Vec<Element> {
    let (mut reader, mut elements) = (quick_xml::Reader::from_str(svg), Vec::<Element>::new());
    loop {
        let tag = match reader.read_event().unwrap() {
            Event::Start(tag) | Event::Empty(tag) => tag,
            Event::Eof => return elements,
            _ => continue,
        };
        let unescape = |text: &str| quick_xml::escape::unescape(text).unwrap().into_owned();
        let mut element = Element { name: tag.name().as_ref().to_owned(), ..Element::default() };
        for attribute in tag.attributes().map(Result::unwrap) {
            element
                .attributes
                .insert(attribute.key.as_ref().to_owned(), unescape(&attribute.value));
        }
        let inherited = elements.last().map(|last| &last.class);
        element.class = element.attributes.get("class").or(inherited).cloned().unwrap_or_default();
        if element.name == "text" {
            let content_range = reader.read_to_end(tag.name()).unwrap();
            element.text = unescape(&svg[content_range.start as usize..content_range.end as usize]);
        }
        elements.push(element);
    }
}

fn extract_texts(svg: &str, class: &str) -> Vec<String> {
    let texts = parse_elements(svg)
        .into_iter()
        .filter(|element| element.name == "text" && element.class == class);
    texts.map(|element| element.text).collect()
}

type BoardContents = BTreeSet<(String, Cell, String)>;

/// The class, cell and symbol of each digit and candidate. The cell is derived from the
/// coordinates.
fn extract_contents(elements: &[Element], shape: Shape) -> BoardContents {
    let cell_size = 20.0 * (shape.get_size() as f64).sqrt().ceil().max(3.0);
    let classes = ["nf-given", "nf-placed", "nf-candidate"];
    let texts = elements
        .iter()
        .filter(|element| element.name == "text" && classes.contains(&&*element.class));
    let to_entry = |text: &Element| {
        let [row, column] = ["y", "x"].map(|axis| (text.parse_number(axis) / cell_size) as usize);
        (text.class.clone(), Cell::new(row, column).unwrap(), text.text.clone())
    };
    texts.map(to_entry).collect()
}

fn get_expected_contents(position: &Position) -> BoardContents {
    let pencil = position.to_pencil();
    let entries = position.get_shape().iter_cells().flat_map(|cell| {
        let class = match (position.givens().get(cell), position.digits().get(cell)) {
            (Some(_), _) => "nf-given",
            (None, Some(_)) => "nf-placed",
            (None, None) => "nf-candidate",
        };
        pencil.get(cell).iter().map(move |digit| (class.to_owned(), cell, digit.to_string()))
    });
    entries.collect()
}

fn create_position_strategy() -> impl Strategy<Value = Position> {
    (2..=4usize, 2..=5usize).prop_flat_map(|(rows, columns)| {
        let shape = Shape::new(rows, columns).unwrap();
        let value = prop_oneof![3 => Just(0), 1 => 1..=shape.get_size() as u8];
        let grid = prop::collection::vec(value, shape.cell_count())
            .prop_map(move |values| Grid::from_values(shape, &values).unwrap());
        (grid.clone(), grid)
            .prop_map(|(givens, digits)| Position::new(givens, Some(digits), None).unwrap())
    })
}

/// Marks of all kinds, some outside every grid of [`create_position_strategy`].
fn create_marks_strategy() -> impl Strategy<Value = Marks> {
    use Role::*;
    let role = prop::sample::select(vec![Pattern, Secondary, Emphasis, Remove, Place, Violation]);
    let candidate = (0..22usize, 0..22usize, 1..22u8).prop_map(|(row, column, digit)| {
        (Cell::new(row, column).unwrap(), Digit::new(digit).unwrap())
    });
    prop::collection::vec((role, candidate.clone(), candidate, 0..3usize), 0..60).prop_map(
        |entries| {
            let mut marks = Marks::default();
            for (role, (cell, digit), (other, _), kind) in entries {
                marks.mark_houses(role, House::new(HouseKind::ALL[kind], cell.row()));
                marks.cells(role, [other]);
                marks.mark_candidates(role, [(cell, digit)]);
                let to_node = |cells: &[Cell]| Node { cells: cells.to_vec(), digit };
                marks.add_link(Link {
                    from: to_node(&[cell]),
                    to: to_node(&[other, cell][..kind]),
                    strong: kind == 1,
                });
            }
            marks
        },
    )
}

proptest! {
    #![proptest_config(common::create_seeded_config(24))]

    #[test]
    fn position_round_trips_through_svg(position in create_position_strategy(), marks in create_marks_strategy()) {
        let svg = Picture::with_candidates(&position).marked(marks).to_svg();
        prop_assert_eq!(extract_contents(&parse_elements(&svg), position.get_shape()), get_expected_contents(&position));
        prop_assert!(!svg.contains("NaN") && !svg.contains("inf"));
    }

    #[test]
    fn terminal_borders_are_aligned(position in create_position_strategy(), marks in create_marks_strategy(), has_candidates: bool) {
        let picture = if has_candidates { Picture::with_candidates } else { Picture::digits };
        let text = picture(&position).marked(marks).to_plain();
        let borders = text.lines().filter(|line| line.ends_with(['┐', '│', '┤', '┘'])).map(|line| {
            let offsets = line.chars().enumerate().filter(|(_, character)| "┌┬┐│├┼┤└┴┘".contains(*character));
            offsets.map(|(offset, _)| offset).collect::<Vec<_>>()
        });
        let borders: Vec<_> = borders.collect();
        prop_assert_eq!(borders.len(), position.get_shape().get_size() + position.get_shape().get_box_width() + 1);
        prop_assert!(borders.iter().all(|line| *line == borders[0]));
    }
}

#[test]
fn overlay_contains_only_marks_at_documented_coordinates() {
    let mut marks = Marks::default();
    marks.mark_candidates(Role::Remove, [parse_candidate("r2c3", 4)]);
    let elements = parse_elements(&marks.to_svg(Shape::CLASSIC));
    assert_eq!(elements[0].attributes["viewBox"], "0 0 540 540");
    assert!(elements[1..].iter().all(|element| element.class.starts_with("nf-remove")));
    let badge = elements.iter().find(|element| element.name == "circle").unwrap();
    assert_eq!((badge.parse_number("cx"), badge.parse_number("cy")), (132.0, 90.0));
}

#[test]
fn location_only_marks_contain_no_digit() {
    let svg = mark_every_role().to_location_only().to_svg(Shape::new(2, 2).unwrap());
    assert!(svg.contains("nf-pattern-area") && !svg.contains("<text"));
}

/// The elements of each picture of a walkthrough, with each `<use>` replaced by its definition.
fn parse_pictures(html: &str) -> Vec<Vec<Element>> {
    let svgs = html.split("<svg").skip(1).map(|rest| rest.split("</svg>").next().unwrap());
    let mut svgs = svgs.map(|svg| parse_elements(&format!("<svg{svg}</svg>")));
    let definitions = svgs.next().unwrap();
    let definitions: Vec<_> =
        definitions.split(|element| element.attributes.contains_key("id")).skip(1).collect();
    let resolve_reference = |element: Element| match element.attributes.get("href") {
        Some(id) => definitions[id["#s".len()..].parse::<usize>().unwrap()].to_vec(),
        None => vec![element],
    };
    svgs.map(|svg| svg.into_iter().flat_map(resolve_reference).collect()).collect()
}

#[test]
fn walkthrough_pictures_match_each_step_position() {
    for line in include_str!("../../../samples/puzzles.txt").lines().step_by(4) {
        let mut position = Position::from(parse_grid(line));
        let steps = Logic::new().path(&position).steps;
        let mut page = Walkthrough::new(MARKUP);
        page.add(MARKUP, &position, &steps).unwrap();
        let html = page.to_html();
        assert!(html.contains("<details") && !html.contains("<script"));

        let mut pictures = parse_pictures(&html).into_iter().skip(1);
        for step in &steps {
            let mut last_picture = Vec::new();
            for picture in pictures.by_ref().take(BranchDiagram::from_step(step).len().max(1)) {
                assert_eq!(
                    extract_contents(&picture, Shape::CLASSIC),
                    get_expected_contents(&position)
                );
                last_picture = picture;
            }
            let count_badges = |class| {
                last_picture
                    .iter()
                    .filter(|element| element.class == class && !element.text.is_empty())
                    .count()
            };
            assert_eq!(
                ["nf-place-digit", "nf-remove-digit"].map(count_badges),
                [step.place.len(), step.remove.len()]
            );
            position = step.apply(&position).unwrap();
        }
        assert_eq!(
            extract_contents(&pictures.next().unwrap(), Shape::CLASSIC),
            get_expected_contents(&position)
        );
    }
}

#[test]
fn branch_diagrams_cover_every_implication() {
    let mut logic = Logic::new()
        .with_techniques(Level::Medium.techniques().with_member(Technique::DynamicForcingChain));
    let samples = include_str!("../../../samples/puzzles.txt").lines();
    let steps = samples.flat_map(|line| logic.path(&parse_grid(line).into()).steps);
    let chains: Vec<_> = steps.filter(|step| !step.pattern.branches.is_empty()).collect();
    assert!(!chains.is_empty());
    for step in chains {
        let svgs = BranchDiagram::from_step(&step)
            .into_iter()
            .map(|diagram| diagram.marks.to_svg(Shape::CLASSIC));
        let mut badges: Vec<_> = svgs.flat_map(|svg| parse_elements(&svg)).collect();
        badges.retain(|element| element.class.ends_with("-digit"));
        badges.iter_mut().for_each(|badge| badge.class = "nf-candidate".into());
        let contents = extract_contents(&badges, Shape::CLASSIC);
        for implication in step.pattern.branches.iter().flat_map(|branch| &branch.implications) {
            assert!(
                contents.contains(&(
                    "nf-candidate".into(),
                    implication.cell,
                    implication.digit.to_string()
                )),
                "{step}"
            );
        }
    }
}

const MARKUP: &str = "Zoë's </text><script>\"&amp;\"  (x) \\ ]]>";

fn create_booklet(title: &str, per_page: Option<usize>, puzzles: &[Grid]) -> Booklet {
    let mut booklet = Booklet::new(title, Paper::A4, per_page).unwrap();
    for puzzle in puzzles {
        let puzzle = Picture::digits(&puzzle.clone().into());
        booklet.extend([Exercise { solution: Some(puzzle.clone()), puzzle, note: "easy".into() }]);
    }
    booklet
}

#[test]
fn user_text_is_escaped() {
    let picture = Picture::digits(&parse_grid(PUZZLE_4X4).into())
        .with_symbols(ninefold::format::Symbols::Letters);
    let svg = picture.with_caption("a<b\0").to_svg();
    assert_eq!(extract_texts(&svg, "nf-title"), ["a<b\u{fffd}"]);
    assert_eq!(extract_texts(&svg, "nf-given"), ["A", "D", "B", "B", "A"]);
    assert_eq!(
        extract_texts(
            &create_booklet(MARKUP, None, &[parse_grid(PUZZLE_4X4)]).to_svg(),
            "nf-title"
        )[0],
        MARKUP
    );
}

#[test]
fn long_title_wraps_without_losing_characters() {
    for title in ["W".repeat(Booklet::MAX_TITLE_LENGTH), ["Łódź"; 60].join(" ")] {
        let mut lines = extract_texts(
            &create_booklet(&title, None, &[parse_grid(PUZZLE_4X4)]).to_svg(),
            "nf-title",
        );
        lines.truncate(lines.iter().position(|line| line == "Puzzle 1").unwrap());
        assert!(lines.len() > 1);
        assert_eq!(lines.join(if title.contains(' ') { " " } else { "" }), title);
    }
}

#[test]
fn booklet_rejects_invalid_title_or_puzzles_per_page() {
    let get_error = |title: &str, per_page| Booklet::new(title, Paper::A4, per_page).unwrap_err();
    assert_eq!(get_error("", Some(3)), PrintError::InvalidPuzzlesPerPage(3));
    assert_eq!(get_error("a\u{1b}", None), PrintError::ControlCharacter('\u{1b}'));
    assert_eq!(get_error(&"é".repeat(301), None), PrintError::TitleTooLong(301));
}

#[test]
fn page_count_follows_per_page_or_grid_size() {
    let get_last_footer = |per_page, sizes: &[usize]| {
        let puzzles = sizes.iter().map(|&size| Grid::empty(Shape::of_size(size).unwrap()));
        let svg = create_booklet("", per_page, &puzzles.collect::<Vec<_>>()).to_svg();
        extract_texts(&svg, "nf-note").pop().unwrap()
    };
    assert_eq!(get_last_footer(Some(6), &[9; 24]), "6 / 6");
    assert_eq!(get_last_footer(Some(1), &[9; 13]), "15 / 15");
    assert_eq!(get_last_footer(None, &[9; 5]), "3 / 3");
    assert_eq!(get_last_footer(None, &[4, 4, 64, 4]), "6 / 6");
}

#[cfg(feature = "pdf")]
mod pdf {
    use std::io::Read;

    use super::*;

    /// The concatenated, decompressed streams of `pdf`.
    fn decompress_streams(pdf: &[u8]) -> String {
        let mut bytes = Vec::new();
        for start in memchr::memmem::find_iter(pdf, b">>\nstream\n") {
            flate2::read::ZlibDecoder::new(&pdf[start + 10..]).read_to_end(&mut bytes).unwrap();
        }
        String::from_utf8_lossy(&bytes).into_owned()
    }

    #[test]
    fn every_title_character_is_embedded() {
        let title = "Łamigłówki Žluťoučký Γρίφοι Судоку Tiếng <&> ★";
        let pdf = create_booklet(title, None, &[parse_grid(PUZZLE_4X4)]).to_pdf().unwrap();
        let streams = decompress_streams(&pdf);
        assert!(
            title.chars().all(|letter| streams.contains(&format!("> <{:04X}>", letter as u32)))
        );
        assert!(pdf.len() < 30_000, "a PDF with subsetted fonts must be under 30,000 bytes");
    }

    #[test]
    fn combining_accent_is_normalized_to_nfc() {
        let render_streams = |title| {
            decompress_streams(
                &create_booklet(title, None, &[parse_grid(PUZZLE_4X4)]).to_pdf().unwrap(),
            )
        };
        assert_eq!(render_streams("E\u{301}cole"), render_streams("École"));
    }

    #[test]
    fn missing_glyph_error_names_character() {
        for (title, character) in [("Class 数独", '数'), ("סודוקו", 'ס')] {
            let booklet = create_booklet(title, None, &[parse_grid(PUZZLE_4X4)]);
            assert_eq!(booklet.check_pdf(), Err(PrintError::MissingGlyph(character)));
            assert_eq!(booklet.to_pdf(), Err(PrintError::MissingGlyph(character)));
        }
    }
}
