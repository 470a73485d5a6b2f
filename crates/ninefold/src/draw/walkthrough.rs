//! Renders a solution path as one HTML page.
//!
//! Along a path, digits are only added and candidates are only removed. Each board is therefore a
//! prefix of the digits and a suffix of the candidates, and [`PrefixBlocks`] splits those into SVG
//! definitions that many boards share.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::figure::TextColumn;
use super::scene::{Point, Scene};
use super::text::escape_markup;
use super::{BranchDiagram, Marks, Picture, svg};
use crate::grid::{Cell, Digit, GridError, Position};
use crate::logic::Step;

/// The maximum grid size at which each single has a picture. Larger pages would overload a browser.
const MAX_SIZE_WITH_SINGLE_PICTURES: usize = 16;

/// A page that explains puzzles step by step. It has no script, and needs no other file.
///
/// ```
/// use ninefold::draw::Walkthrough;
/// use ninefold::{Grid, Shape};
///
/// let mut page = Walkthrough::new("Tom & Zoë");
/// page.add("An empty grid", &Grid::empty(Shape::CLASSIC).into(), &[])?;
/// assert!(page.to_html().contains("<h1>Tom &amp; Zoë</h1>"));
/// # Ok::<(), ninefold::grid::GridError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Walkthrough {
    title: String,
    /// Maps each shared SVG fragment to the number in its `id`.
    definitions: FxHashMap<String, usize>,
    body: String,
    puzzle_count: usize,
}

impl Walkthrough {
    /// An empty page.
    pub fn new(title: &str) -> Self {
        Self {
            title: escape_markup(title),
            definitions: FxHashMap::default(),
            body: String::new(),
            puzzle_count: 0,
        }
    }

    /// Adds a puzzle and the `steps` taken from it. `description` is shown beside its first
    /// picture.
    ///
    /// Fails if the steps refer to a cell or digit outside the grid of `start`.
    pub fn add(
        &mut self,
        description: &str,
        start: &Position,
        steps: &[Step],
    ) -> Result<(), GridError> {
        let contents = PathContents::new(start, steps)?;
        self.puzzle_count += 1;
        let figure = self.render_figure(&contents, 0, &Picture::from_position(start), "");
        let text =
            format!("<p>{}</p>{}", escape_markup(description), self.render_technique_table(steps));
        let class = if start.get_shape().get_size() > 9 { " class=\"large\"" } else { "" };
        self.body +=
            &format!("<article{class}>\n{}", render_section("The puzzle", &text, &[figure]));

        let mut position = start.clone();
        let runs = steps.iter().zip(1..).chunk_by(|(step, _)| step.technique.is_easy());
        for (is_easy, run) in &runs {
            let (run, mut sections) = (run.collect_vec(), String::new());
            for &(step, number) in &run {
                sections += &self.render_step(&contents, number, &position, step);
                position = step.apply(&position)?;
            }
            self.body += &match run[..] {
                [(_, first), .., (_, last)] if is_easy => {
                    let open_attribute = if run.len() == steps.len() { " open" } else { "" };
                    let placed = run.iter().flat_map(|(step, _)| &step.place);
                    let placed = placed
                        .map(|placement| format!("{}={}", placement.cell, placement.digit))
                        .join(", ");
                    let summary = format!("<b>Steps {first} to {last}: singles</b> {placed}");
                    format!(
                        "<details{open_attribute}><summary>{summary}</summary>\n{sections}</details>\n"
                    )
                }
                _ => sections,
            };
        }

        let (title, text) = match position.digits().iter_blanks().count() {
            0 => ("The solution", "<p>Every cell is filled.</p>".to_owned()),
            blank_count => {
                ("Where the steps end", format!("<p>Cells still empty: {blank_count}.</p>"))
            }
        };
        let figure =
            self.render_figure(&contents, steps.len(), &Picture::with_candidates(&position), "");
        self.body += &format!("{}</article>\n", render_section(title, &text, &[figure]));
        Ok(())
    }

    /// The complete HTML document.
    pub fn to_html(&self) -> String {
        let definitions = self.definitions.iter().sorted_by_key(|&(_, id)| id);
        let definitions =
            definitions.map(|(scene, id)| format!("<g id=\"s{id}\">{scene}</g>\n")).join("");
        let (title, body, style) = (&self.title, &self.body, include_str!("walkthrough.css"));
        format!(
            "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
             <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
             <title>{title}</title>\n<style>\n{style}</style>\n\
             <svg class=\"shared\" aria-hidden=\"true\"><defs>\n{definitions}</defs></svg>\n\
             <main>\n<h1>{title}</h1>\n{body}</main>\n</html>\n"
        )
    }

    /// The use count of each technique, with a link to its first step.
    fn render_technique_table(&self, steps: &[Step]) -> String {
        let step_numbers = steps.iter().map(|step| step.technique).zip(1..).into_group_map();
        let rows = step_numbers.into_iter().sorted().map(|(technique, numbers)| {
            let (count, id, title) =
                (numbers.len(), self.format_step_id(numbers[0]), technique.title());
            format!("<tr><td>{count}<td><a href=\"#{id}\">{title}</a>")
        });
        format!("<table>{}</table>", rows.format(""))
    }

    fn format_step_id(&self, number: usize) -> String {
        format!("step-{}-{number}", self.puzzle_count)
    }

    fn render_step(
        &mut self,
        contents: &PathContents,
        number: usize,
        position: &Position,
        step: &Step,
    ) -> String {
        let technique = step.technique;
        let mut text = format!("<p>{}</p>", escape_markup(&step.to_text()));
        if let Some(eureka) = step.to_eureka() {
            text += &format!("<p><code>{}</code></p>", escape_markup(&eureka));
        }
        if !technique.is_easy() {
            text += &format!("<p class=\"idea\">{}</p>", escape_markup(technique.get_summary()));
        }
        let mut branch_diagrams = BranchDiagram::from_step(step);
        if branch_diagrams.is_empty()
            && (!technique.is_easy()
                || position.get_shape().get_size() <= MAX_SIZE_WITH_SINGLE_PICTURES)
        {
            branch_diagrams.push(BranchDiagram { title: String::new(), marks: Marks::from(step) });
        }
        let figures = branch_diagrams.into_iter().map(|BranchDiagram { title, marks }| {
            self.render_figure(
                contents,
                number - 1,
                &Picture::with_candidates(position).marked(marks),
                &title,
            )
        });
        let figures = figures.collect_vec();
        let title = format!(
            "<span id=\"{}\">{number}</span> {}",
            self.format_step_id(number),
            technique.title()
        );
        render_section(&title, &text, &figures)
    }

    /// Renders `picture`, which must show the position after `step_count` steps.
    fn render_figure(
        &mut self,
        contents: &PathContents,
        step_count: usize,
        picture: &Picture,
        title: &str,
    ) -> String {
        let layout = picture.get_layout();
        let (side_length, scale) = (layout.get_side_length(), layout.get_text_scale());
        let mut legend = TextColumn::new(side_length / scale);
        legend.add_legend([&picture.marks].into_iter());
        let viewport = layout.get_viewport(
            Point::new(1.0, 1.0) * layout.get_label_margin(),
            Point::new(side_length, side_length + legend.height * scale),
        );

        let mut layers = vec![
            layout.draw_grid_lines(),
            layout.draw_axis_labels(),
            legend.scene.transform(Point::new(0.0, side_length), scale),
        ];
        layers.extend(
            contents.digits.iter_blocks(step_count).map(|block| picture.draw_digits(block)),
        );
        if picture.pencil.is_some() {
            let blocks = contents
                .candidates
                .iter_blocks(contents.candidates.batch_ends.len() - 1 - step_count);
            layers.extend(blocks.map(|block| picture.draw_candidates(block)));
        }
        let layers = layers.iter().map(|layer| self.intern_scene(layer)).join("");
        let body = format!("{}{layers}{}", picture.draw_highlights(), picture.draw_annotations());
        let svg = svg::format_document(viewport, "The grid at this point", body);
        let caption =
            if title.is_empty() { "".into() } else { format!("<figcaption>{title}</figcaption>") };
        format!("<figure>{caption}{svg}</figure>")
    }

    /// A `<use>` element for `scene`. Equal scenes share one definition.
    fn intern_scene(&mut self, scene: &Scene) -> String {
        if scene.groups.is_empty() {
            return String::new();
        }
        let next_id = self.definitions.len();
        format!(
            "<use href=\"#s{}\"/>",
            self.definitions.entry(scene.to_string()).or_insert(next_id)
        )
    }
}

fn render_section(title: &str, text: &str, figures: &[String]) -> String {
    let class = if figures.len() == 1 { "" } else { " class=\"wide\"" };
    format!("<section{class}><div><h2>{title}</h2>{text}</div>{}</section>\n", figures.concat())
}

/// The digits and candidates of every position of a path.
struct PathContents {
    /// The digits at the start, then those that each step places.
    digits: PrefixBlocks,
    /// The final candidates, then those that each step eliminates, in reverse step order.
    candidates: PrefixBlocks,
}

impl PathContents {
    fn new(start: &Position, steps: &[Step]) -> Result<Self, GridError> {
        let (mut digits, mut eliminations) =
            (vec![start.digits().iter_filled().collect()], Vec::new());
        let (mut position, mut before) = (start.clone(), Picture::with_candidates(start));
        for step in steps {
            position = step.apply(&position)?;
            let after = Picture::with_candidates(&position);
            let iter_eliminated = |cell| {
                (before.get_visible_candidates(cell) - after.get_visible_candidates(cell))
                    .iter()
                    .map(move |digit| (cell, digit))
            };
            eliminations.push(start.get_shape().iter_cells().flat_map(iter_eliminated).collect());
            digits.push(
                step.place.iter().map(|placement| (placement.cell, placement.digit)).collect(),
            );
            before = after;
        }
        eliminations.push(before.iter_visible_candidates().collect());
        Ok(Self {
            digits: PrefixBlocks::new(digits),
            candidates: PrefixBlocks::new(eliminations.into_iter().rev()),
        })
    }
}

/// Batches of items. Every prefix is a union of O(log n) blocks, with the ranges of a Fenwick tree.
struct PrefixBlocks {
    items: Vec<(Cell, Digit)>,
    /// The end offset of each batch in `items`.
    batch_ends: Vec<usize>,
}

impl PrefixBlocks {
    fn new(batches: impl IntoIterator<Item = Vec<(Cell, Digit)>>) -> Self {
        let (mut items, mut batch_ends) = (Vec::new(), Vec::new());
        for batch in batches {
            items.extend(batch);
            batch_ends.push(items.len());
        }
        Self { items, batch_ends }
    }

    /// Disjoint blocks that cover the batches `0..=last_batch`.
    fn iter_blocks(
        &self,
        last_batch: usize,
    ) -> impl Iterator<Item = impl Iterator<Item = (Cell, Digit)> + Clone> {
        let get_parent = |batch: usize| (batch > 0).then(|| batch & (batch - 1));
        std::iter::successors(Some(last_batch), move |&batch| get_parent(batch)).map(move |batch| {
            let start = get_parent(batch).map_or(0, |batch| self.batch_ends[batch]);
            self.items[start..self.batch_ends[batch]].iter().copied()
        })
    }
}
