use super::{BranchDiagram, Marks};
use crate::format::Symbols;
use crate::grid::{Cell, Digit, DigitSet, Grid, Pencil, Position, Shape};

/// A position to render, with its marks. Givens are bold and placed digits are blue.
#[derive(Clone, Debug)]
pub struct Picture {
    pub(super) givens: Grid,
    pub(super) digits: Grid,
    pub(super) pencil: Option<Pencil>,
    pub(super) marks: Marks,
    pub(super) branch_diagrams: Vec<BranchDiagram>,
    pub(super) caption: String,
    pub(super) symbols: Symbols,
}

impl Picture {
    /// The givens and placed digits of `position`.
    pub fn digits(position: &Position) -> Self {
        Self {
            givens: position.givens().clone(),
            digits: position.digits().clone(),
            pencil: None,
            marks: Marks::default(),
            branch_diagrams: Vec::new(),
            caption: String::new(),
            symbols: Symbols::Numbers,
        }
    }

    /// The digits of `position` and its explicit candidates, or else those that the digits allow.
    pub fn with_candidates(position: &Position) -> Self {
        Self { pencil: Some(position.to_pencil()), ..Self::digits(position) }
    }

    /// The digits of `position`, and its explicit candidates if it has any.
    pub fn from_position(position: &Position) -> Self {
        Self { pencil: position.get_candidates().cloned(), ..Self::digits(position) }
    }

    /// Replaces the marks with `marks`.
    #[must_use]
    pub fn marked(self, marks: Marks) -> Self {
        Self { marks: marks.clip_to(self.get_shape()), branch_diagrams: Vec::new(), ..self }
    }

    /// Sets the caption, which SVG output shows below the board.
    #[must_use]
    pub fn with_caption(self, text: impl Into<String>) -> Self {
        Self { caption: text.into(), ..self }
    }

    /// Formats digits with `symbols`. The default is numbers.
    #[must_use]
    pub fn with_symbols(self, symbols: Symbols) -> Self {
        Self { symbols, ..self }
    }

    pub(super) fn get_shape(&self) -> Shape {
        self.givens.get_shape()
    }

    pub(super) fn format_digit(&self, digit: Digit) -> String {
        self.symbols.format_digit(self.get_shape(), digit)
    }

    /// The number of characters in its longest symbol.
    pub(super) fn get_symbol_width(&self) -> usize {
        self.get_shape()
            .get_digits()
            .iter()
            .last()
            .map_or(1, |highest| self.format_digit(highest).len())
    }

    /// Whether rows and columns are numbered: needed whenever an explanation may refer to a cell.
    pub(super) fn has_axis_labels(&self) -> bool {
        self.pencil.is_some() || self.marks != Marks::default()
    }

    /// The candidates displayed in `cell`, excluding those that only a mark adds.
    pub(super) fn get_visible_candidates(&self, cell: Cell) -> DigitSet {
        let pencil = self.pencil.as_ref().filter(|_| self.digits.get(cell).is_none());
        pencil.map_or(DigitSet::EMPTY, |pencil| pencil.get(cell))
    }

    pub(super) fn iter_visible_candidates(&self) -> impl Iterator<Item = (Cell, Digit)> {
        let cells = self.get_shape().iter_cells();
        cells.flat_map(|cell| {
            self.get_visible_candidates(cell).iter().map(move |digit| (cell, digit))
        })
    }
}
