//! Converts a hint, a check report or a grade to a picture.

use super::{Marks, Picture, Role};
use crate::check::{Grade, Report};
use crate::grid::Position;
use crate::logic::{Hint, Mistake};

impl Picture {
    /// The mistakes in `position` or, if there are none, the first step of its `hint`.
    pub fn from_hint(position: &Position, hint: &Hint) -> Self {
        if let ([], [step, ..]) = (&hint.mistakes[..], &hint.steps[..]) {
            return Self::from_step(position, step);
        }
        let mut marks = Marks::default();
        marks.cells(Role::Violation, hint.mistakes.iter().map(Mistake::get_cell));
        Self::with_candidates(position).marked(marks)
    }

    /// The digits of `position`, with the cells that `report` lists marked.
    pub fn from_report(position: &Position, report: &Report) -> Self {
        Self::digits(position).marked(Marks::from_report(position, report))
    }

    /// The digits of `answer`, with the conflicts and altered givens of `grade` marked.
    pub fn from_grade(answer: &Position, grade: &Grade) -> Self {
        let mut marks = Marks::default();
        let repeated = grade.conflicts.iter().flat_map(|conflict| &conflict.cells);
        marks.cells(Role::Violation, repeated.chain(&grade.altered).copied());
        Self::digits(answer).marked(marks)
    }
}

impl Marks {
    /// The cells that `report` lists for `position`. Every typo and substitution is emphasised
    /// alike, since the report cannot tell which one is the cause.
    pub fn from_report(position: &Position, report: &Report) -> Self {
        let mut marks = Self::default();
        let substituted = report.substitutions.iter().flat_map(|substitution| &substitution.cells);
        marks.cells(Role::Pattern, report.culprits.iter().chain(&report.differences).copied());
        marks.cells(Role::Emphasis, report.typos.iter().map(|typo| typo.cell));
        marks.cells(Role::Emphasis, substituted.copied());
        marks.cells(Role::Place, report.additions.iter().map(|given| given.cell));
        marks.cells(Role::Violation, report.get_invalid_cells(position.digits()));
        marks
    }
}
