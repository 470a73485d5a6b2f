//! The search for typos: givens whose change or removal, alone, leaves exactly one solution.
//!
//! Probing refutes most replacements. On a large grid, many of the rest are too hard to decide, but
//! the true correction restores the original puzzle, and every other one keeps the typo and loses a
//! given. So the cells are ranked by how far their replacements propagate, and searched by
//! iterative deepening with a conflict budget inversely proportional to the rank (Levin search).

use itertools::Itertools;

use super::oracle::{SMALL_CONFLICT_BUDGET, SolutionOracle};
use super::{Report, Status, Typo};
use crate::grid::{DigitSet, Grid, Pencil};
use crate::search::Replacement;

/// The conflict budget of the first-ranked cell in each round.
const ROUND_BUDGETS: [u64; 3] = [2_000, 50_000, u64::MAX];

/// The state of the search for the corrections of one given.
struct TypoSearch {
    typo: Typo,
    /// The replacements whose solution count is unknown.
    undecided_digits: DigitSet,
    /// The sum of the solution counts of the other replacements, each counted up to 2.
    solution_count: u64,
}

/// Adds to `report` the typos of `givens`. If its status is `None`, they must have no solution.
pub fn add_typos(givens: &Grid, oracle: &mut SolutionOracle<'_>, report: &mut Report) {
    let Some(replacements) = oracle.probe_replacements(givens) else {
        report.is_truncated = true;
        return;
    };
    let mut searches: Vec<TypoSearch> = replacements
        .chunk_by(|left, right| left.cell == right.cell)
        .sorted_by_key(|chunk| chunk.iter().map(|member| member.unassigned_count).min())
        .map(|replacements| TypoSearch::new(givens, replacements))
        .collect();
    oracle.run_with_half_budget(|oracle| {
        for round_budget in ROUND_BUDGETS {
            for (rank, search) in (1..).zip(&mut searches) {
                search.test_digits(
                    givens,
                    (round_budget / rank).max(SMALL_CONFLICT_BUDGET),
                    oracle,
                );
            }
        }
    });
    for TypoSearch { typo, undecided_digits, solution_count } in searches {
        report.is_truncated |= !undecided_digits.is_empty();
        // The solutions with a blank are those of the current digit and of all replacements.
        let removable =
            report.status == Status::None && undecided_digits.is_empty() && solution_count == 1;
        report.typos.extend((!typo.corrections.is_empty()).then_some(Typo { removable, ..typo }));
    }
    report.typos.sort_by_key(|typo| (!typo.removable, typo.cell));
}

impl TypoSearch {
    /// `replacements` must be nonempty and have one cell.
    fn new(givens: &Grid, replacements: &[Replacement]) -> Self {
        let cell = replacements[0].cell;
        let digit = givens.get(cell).expect("the cell of a replacement has a given");
        Self {
            typo: Typo { cell, digit, removable: false, corrections: DigitSet::EMPTY },
            undecided_digits: replacements.iter().map(|replacement| replacement.digit).collect(),
            solution_count: 0,
        }
    }

    /// Counts the solutions of each undecided replacement within `conflict_budget`.
    fn test_digits(
        &mut self,
        givens: &Grid,
        conflict_budget: u64,
        oracle: &mut SolutionOracle<'_>,
    ) {
        for digit in self.undecided_digits {
            let mut puzzle = Pencil::from(givens);
            puzzle
                .set(self.typo.cell, DigitSet::from_member(digit))
                .expect("a replacement is in range");
            let Some(count) = oracle.count_solutions(&puzzle, 2, conflict_budget) else { continue };
            self.undecided_digits.remove(digit);
            self.solution_count += count;
            if count == 1 {
                self.typo.corrections.insert(digit);
            }
        }
    }
}
