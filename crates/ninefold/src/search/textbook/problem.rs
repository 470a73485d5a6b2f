use crate::grid::{Cell, CellSet, Digit, DigitSet, House, Pencil};
use crate::search::Puzzle;

/// The directed not-equal constraint between two peers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Arc {
    /// The variable whose domain a revision reduces.
    pub from: Cell,
    /// The variable that must have a supporting value.
    pub to: Cell,
}

/// A puzzle as a constraint satisfaction problem (CSP): variables, domains and arcs.
///
/// ```
/// use ninefold::search::textbook::{Arc, Problem};
/// use ninefold::{Digit, Grid, Shape};
///
/// let (corner, beside) = ("r1c1".parse()?, "r1c2".parse()?);
/// let mut grid = Grid::empty(Shape::CLASSIC);
/// grid.set(corner, Digit::new(5))?;
///
/// let mut problem = Problem::new(&grid);
/// assert_eq!(problem.arcs().count(), 1620);
/// assert_eq!(problem.revise(Arc { from: corner, to: beside }), None);
/// assert_eq!(problem.revise(Arc { from: beside, to: corner }), Digit::new(5));
/// assert_eq!(problem.domain(beside).len(), 8);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    domains: Pencil,
}

impl Problem {
    /// Creates the CSP for `puzzle`. A given's domain is its digit. A blank's domain is its
    /// explicit candidates, or else all digits.
    pub fn new(puzzle: &impl Puzzle) -> Self {
        Self { domains: puzzle.as_clues().to_pencil().into_owned() }
    }

    /// The variables: all cells, in row-major order.
    pub fn iter_variables(&self) -> impl Iterator<Item = Cell> + use<> {
        self.domains.get_shape().iter_cells()
    }

    /// The current domain of `variable`.
    pub fn domain(&self, variable: Cell) -> DigitSet {
        self.domains.get(variable)
    }

    /// The domains of all variables.
    pub fn get_domains(&self) -> &Pencil {
        &self.domains
    }

    /// The arcs from each peer of `variable` to it, which need revision when its domain shrinks.
    pub fn iter_arcs_to(&self, variable: Cell) -> impl Iterator<Item = Arc> + use<> {
        let shape = self.domains.get_shape();
        let peers = if shape.contains(variable) { shape.peers(variable) } else { CellSet::EMPTY };
        peers.into_iter().map(move |from| Arc { from, to: variable })
    }

    /// All arcs: two for each pair of peers.
    pub fn arcs(&self) -> impl Iterator<Item = Arc> {
        self.iter_variables().flat_map(|variable| self.iter_arcs_to(variable))
    }

    /// Makes `arc` consistent, and returns the digit removed from the domain of `arc.from`, if any.
    ///
    /// A digit is supported if the domain of `arc.to` has a different one, so a digit is removed
    /// only if that domain is a singleton. An arc between cells that are not peers has no effect.
    pub fn revise(&mut self, arc: Arc) -> Option<Digit> {
        let digit = self.domain(arc.to).get_single_member()?;
        let is_removed = self.domains.get_shape().are_peers(arc.from, arc.to)
            && self.domains.remove(arc.from, digit);
        is_removed.then_some(digit)
    }

    /// The cells of `house` whose domain contains `digit`.
    pub fn iter_supporting_cells(&self, house: House, digit: Digit) -> impl Iterator<Item = Cell> {
        self.domains
            .get_shape()
            .iter_house_cells(house)
            .filter(move |&cell| self.domain(cell).contains(digit))
    }

    /// Removes every digit except `digit` from the domain of `variable`.
    pub fn assign(&mut self, variable: Cell, digit: Digit) {
        for other in self.domain(variable).without_member(digit) {
            self.domains.remove(variable, other);
        }
    }
}
