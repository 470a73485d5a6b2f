//! The options of `generate`.

use std::io::{self, IsTerminal};

use anyhow::Context;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use ninefold::format::Format;
use ninefold::generate::{Request, Symmetry};
use ninefold::logic::{Level, RatingRange, Technique};
use ninefold::{Grid, Shape};

use crate::exit::print_diagnostic;
use crate::options::{
    OutputArgs, WorkArgs, create_format_parser, create_level_parser, parse_count,
};

const EXAMPLES: &str = "Examples:
  ninefold generate -n 10 --level hard --symmetry half-turn
  ninefold generate -n 30 --size 6 --level easy,medium,hard | ninefold print -o class.pdf
  ninefold generate --technique x-wing --to grid";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// How many to make
    #[arg(short = 'n', long = "number", value_name = "N", default_value_t = 1, value_parser = parse_count)]
    pub puzzle_count: u64,

    /// Their level. Several share the puzzles equally, in the order given
    #[arg(long = "level", value_name = "LEVEL,...", value_delimiter = ',')]
    #[arg(value_parser = create_level_parser(), ignore_case = true)]
    pub levels: Vec<Level>,

    /// Their rating on Sudoku Explainer's scale: a range such as 7..8.5 or 9.., or one value
    #[arg(long, value_name = "A..B")]
    pub rating: Option<RatingRange>,

    /// A technique that each needs, such as x-wing. `ninefold techniques` lists them
    #[arg(long, value_name = "NAME")]
    technique: Option<Technique>,

    /// The pattern of the givens
    #[arg(long, default_value_t, value_parser = create_symmetry_parser(), ignore_case = true)]
    symmetry: Symmetry,

    /// Exactly this many givens [default: none that could be removed]
    #[arg(long, value_name = "N")]
    pub givens: Option<usize>,

    /// The number of rows: 6 makes a 6x6 [default: 9]
    #[arg(long, value_name = "N", value_parser = parse_size, conflicts_with = "shape")]
    size: Option<Shape>,

    /// The shape of one box, as rows by columns: 2x3 makes a 6x6, and 4x4 a 16x16 [default: the squarest]
    #[arg(long = "box", value_name = "RxC")]
    shape: Option<Shape>,

    /// The same seed and options give the same puzzles [default: a fresh one, which is reported]
    #[arg(long, value_name = "S")]
    pub seed: Option<u64>,

    /// Skip the first K puzzles of the seed, at no cost
    #[arg(long, value_name = "K", default_value_t = 0, value_parser = parse_count)]
    pub start: u64,

    /// The format of the puzzles [default: line]
    #[arg(long, value_name = "FORMAT", value_parser = create_format_parser(), ignore_case = true, conflicts_with = "json")]
    pub to: Option<Format>,

    #[command(flatten)]
    pub output: OutputArgs,
    #[command(flatten)]
    pub work: WorkArgs,
}

fn parse_size(text: &str) -> anyhow::Result<Shape> {
    let row_text = text.split_once('x').filter(|(row_text, column_text)| row_text == column_text);
    let row_count = row_text.map_or(text, |(row_text, _)| row_text).parse().ok();
    Ok(Shape::of_size(row_count.context("give the number of rows, such as 6")?)?)
}

impl Args {
    fn get_shape(&self) -> Shape {
        self.size.or(self.shape).unwrap_or(Shape::CLASSIC)
    }

    /// One request per level, or a single request if no level is given.
    pub fn to_requests(&self) -> Vec<Request> {
        let shape = self.get_shape();
        let Self { symmetry, givens, rating, technique, .. } = *self;
        let levels =
            self.levels.iter().copied().map(Some).chain(self.levels.is_empty().then_some(None));
        levels.map(|level| Request { shape, symmetry, givens, level, rating, technique }).collect()
    }

    /// The index in `levels` of the level of puzzle `puzzle_index`.
    pub fn get_level_index(&self, puzzle_index: u64) -> usize {
        (u128::from(puzzle_index - self.start) * self.levels.len() as u128
            / u128::from(self.puzzle_count)) as usize
    }

    /// Fails if `format` cannot represent the grid size, and warns of an ambiguous `--box`.
    pub fn check_shape(&self, format: Format) -> anyhow::Result<()> {
        let shape = self.get_shape();
        let (box_height, size) = (shape.get_box_height(), shape.get_size());
        let may_mean_grid = self.shape.is_some()
            && box_height == shape.get_box_width()
            && Shape::of_size(box_height).is_ok();
        if may_mean_grid && io::stderr().is_terminal() {
            print_diagnostic(format_args!(
                "ninefold: boxes of {shape} make a {size}x{size} grid; for a {shape} grid, use --size {box_height}"
            ));
        }
        format
            .iter_losses(&Grid::empty(shape).into())
            .next()
            .map_or(Ok(()), |loss| Err(loss.into()))
    }
}

fn create_symmetry_parser() -> impl TypedValueParser<Value = Symmetry> {
    let to_possible_value =
        |symmetry: Symmetry| PossibleValue::new(symmetry.as_str()).aliases(symmetry.get_names());
    PossibleValuesParser::new(Symmetry::ALL.map(to_possible_value)).try_map(|name| name.parse())
}
