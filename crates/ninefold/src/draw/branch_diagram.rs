//! Splits the branches of a forcing chain into diagrams with a limited number of deductions each.

use itertools::Itertools;

use super::{Link, Marks, Role};
use crate::logic::{Branch, Implication, Node, Reason, Step};

/// With more deductions in one diagram, its arrows overlap.
const MAX_DEDUCTIONS_PER_DIAGRAM: usize = 5;

/// One diagram of a forcing chain: a whole branch, or one part of a long branch.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BranchDiagram {
    /// The assumption, and the part number if the branch has several parts.
    pub title: String,
    /// Its implications. The true ones are numbered in propagation order.
    pub marks: Marks,
}

impl BranchDiagram {
    /// The diagrams of `step`. Empty unless it is a forcing chain.
    pub fn from_step(step: &Step) -> Vec<Self> {
        step.pattern.branches.iter().flat_map(|branch| Self::from_branch(step, branch)).collect()
    }

    fn from_branch(step: &Step, branch: &Branch) -> Vec<Self> {
        let implications = &branch.implications;
        let assumptions =
            implications.iter().filter(|implication| implication.reason == Reason::Assumption);
        let assumptions = assumptions.map(|Implication { cell, digit, on, .. }| {
            format!("{cell} is {}{digit}", if *on { "" } else { "not " })
        });
        let assumptions = format!("If {}", assumptions.format(" and "));
        let deductions = find_deductions(implications);
        let part_count = deductions.len().div_ceil(MAX_DEDUCTIONS_PER_DIAGRAM);
        let build_diagram = |part: usize| {
            let mut marks = Marks::default();
            marks.mark_deductions(
                implications,
                &deductions[part * deductions.len() / part_count
                    ..(part + 1) * deductions.len() / part_count],
            );
            if part + 1 == part_count {
                marks.mark_effects(step);
                // A single branch is a contradiction: mark the house or cell of the conflict.
                match implications.last().filter(|_| step.pattern.branches.len() == 1) {
                    Some(&Implication { reason: Reason::House(house), .. }) => {
                        marks.mark_houses(Role::Violation, [house])
                    }
                    last => marks.cells(Role::Violation, last.map(|last| last.cell)),
                }
            }
            let part_suffix =
                if part_count > 1 { format!(" ({} of {part_count})", part + 1) } else { "".into() };
            Self { title: format!("{assumptions}{part_suffix}"), marks }
        };
        (0..part_count).map(build_diagram).collect()
    }
}

impl Marks {
    /// Marks all `branches` on one board if they fit, and otherwise only their assumptions.
    pub(super) fn mark_branch_overview(&mut self, branches: &[Branch]) {
        let branches = branches.iter().map(|branch| &branch.implications);
        let fits_one_board =
            branches.clone().map(|implications| find_deductions(implications).len()).sum::<usize>()
                <= 2 * MAX_DEDUCTIONS_PER_DIAGRAM;
        for implications in branches {
            let assumptions = implications
                .iter()
                .positions(|implication| implication.reason == Reason::Assumption);
            self.mark_deductions(
                implications,
                &if fits_one_board { find_deductions(implications) } else { assumptions.collect() },
            );
        }
        // Each branch is numbered from 1, so the numbers would be ambiguous.
        self.sequence_numbers.clear();
    }

    /// Marks the implications at the indices `deductions`, and their ancestors back to the nearest
    /// true ones.
    fn mark_deductions(&mut self, implications: &[Implication], deductions: &[usize]) {
        let mut is_needed = vec![false; implications.len()];
        deductions.iter().for_each(|&deduction| is_needed[deduction] = true);
        for (index, Implication { cell, digit, parents, .. }) in
            implications.iter().enumerate().rev()
        {
            if !is_needed[index] {
                continue;
            }
            self.mark_inference(implications, index);
            let off_parents = parents
                .iter()
                .copied()
                .filter(|&parent| parent < index && !implications[parent].on);
            // A conflict also depends on the earlier implication that it negates.
            let is_same_candidate = |implication: &Implication| {
                (implication.cell, implication.digit) == (*cell, *digit)
            };
            let negation = implications[..index].iter().position(is_same_candidate);
            off_parents.chain(negation).for_each(|earlier| is_needed[earlier] = true);
        }
    }

    /// Marks `implications[index]`, its parents, and the links between them.
    fn mark_inference(&mut self, implications: &[Implication], index: usize) {
        let consequent = &implications[index];
        let to_node = |implication: &Implication| Node {
            cells: vec![implication.cell],
            digit: implication.digit,
        };
        self.mark_implication(implications, index);
        for &parent in consequent.parents.iter().filter(|&&parent| parent < index) {
            self.mark_implication(implications, parent);
            // A link within one cell needs no arrow, and a nested step is not a link.
            if implications[parent].cell != consequent.cell
                && !matches!(consequent.reason, Reason::Step(_))
            {
                self.add_link(Link {
                    from: to_node(&implications[parent]),
                    to: to_node(consequent),
                    strong: consequent.on,
                });
            }
        }
        if let Reason::Step(nested) = &consequent.reason {
            self.cells(Role::Emphasis, nested.pattern.candidates.iter().map(|part| part.cell));
        }
    }

    fn mark_implication(&mut self, implications: &[Implication], index: usize) {
        let Implication { cell, digit, on, ref reason, .. } = implications[index];
        let (role, label) = match (reason, on) {
            (Reason::Assumption, _) => (Role::Emphasis, "assumed"),
            (_, true) => (Role::Pattern, "then true"),
            (_, false) => (Role::Secondary, "then false"),
        };
        self.mark_candidates(role, [(cell, digit)]);
        self.set_legend_label(role, label);
        if role == Role::Pattern {
            self.sequence_numbers
                .insert((cell, digit), find_deductions(&implications[..=index]).len());
        }
    }
}

/// The indices of the true implications other than assumptions, and of the last implication.
fn find_deductions(implications: &[Implication]) -> Vec<usize> {
    let is_deduced =
        |implication: &Implication| implication.on && implication.reason != Reason::Assumption;
    (0..implications.len())
        .filter(|&index| is_deduced(&implications[index]) || index + 1 == implications.len())
        .collect()
}
