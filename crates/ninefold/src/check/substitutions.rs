//! The search for substitutions: changes of several givens of one digit that leave exactly one
//! solution.

use super::oracle::{LARGE_CONFLICT_BUDGET, SolutionOracle};
use super::{Report, Substitution};
use crate::grid::{Cell, Digit, DigitSet, Grid, Pencil};

/// Adds to `report` all substitutions of `givens`, which have no solution.
pub fn add_substitutions(givens: &Grid, oracle: &mut SolutionOracle<'_>, report: &mut Report) {
    for digit in get_present_digits(givens) {
        let result = add_digit_substitutions(givens, digit, oracle, &mut report.substitutions);
        report.is_truncated |= result.is_none();
    }
    // A substitution of one cell is already listed as a typo, and a complement may be empty.
    report.substitutions.retain(|substitution| substitution.cells.len() > 1);
    report.substitutions.sort();
}

fn get_present_digits(givens: &Grid) -> DigitSet {
    givens.iter_filled().map(|(_, digit)| digit).collect()
}

/// The digits that no peer of `cell` has in `givens`.
fn get_unseen_digits(givens: &Grid, cell: Cell) -> DigitSet {
    let shape = givens.get_shape();
    shape.get_digits()
        - shape.peers(cell).iter().filter_map(|peer| givens.get(peer)).collect::<DigitSet>()
}

/// Adds the substitutions that replace `digit`. Returns `None` if `oracle` exceeds a limit.
///
/// If every occurrence of a digit was misread as `digit`, that digit is absent from `givens`, and
/// belongs in some subset of the cells of `digit`. If every `digit` is a misreading of a digit that
/// is present, all of those cells change.
fn add_digit_substitutions(
    givens: &Grid,
    digit: Digit,
    oracle: &mut SolutionOracle<'_>,
    substitutions: &mut Vec<Substitution>,
) -> Option<()> {
    let present_digits = get_present_digits(givens);
    let absent_digits = givens.get_shape().get_digits() - present_digits;
    let cells: Vec<Cell> =
        givens.iter_filled().filter_map(|(cell, given)| (given == digit).then_some(cell)).collect();
    let corrections = cells
        .iter()
        .fold(givens.get_shape().get_digits().without_member(digit), |digits, &cell| {
            digits & get_unseen_digits(givens, cell)
        });
    for correction in corrections {
        let mut candidates = DigitSet::from_member(correction);
        if absent_digits.contains(correction) {
            candidates.insert(digit);
        }
        // Two digits that are still absent afterwards could be swapped in any solution.
        if (present_digits.without_member(digit) | candidates).len() + 1
            < givens.get_shape().get_size()
        {
            continue;
        }
        let mut puzzle = Pencil::from(givens);
        cells.iter().try_for_each(|&cell| puzzle.set(cell, candidates)).ok()?;
        // Swapping `digit` with an absent `correction` maps solutions to solutions. So fix the
        // first cell, and derive the complementary substitution from each solution.
        puzzle.set(cells[0], DigitSet::from_member(correction)).ok()?;
        visit_unique_assignments(puzzle, &cells, oracle, &mut |solution| {
            let (changed_cells, other_cells) =
                cells.iter().partition(|&&cell| solution.get(cell) == Some(correction));
            substitutions.extend([changed_cells, other_cells].map(|cells| Substitution {
                digit,
                correction,
                cells,
            }));
        })?;
    }
    Some(())
}

/// Calls `visit` with the solution of each assignment to `cells`, from their candidates in
/// `puzzle`, that has exactly one. Returns `None` if `oracle` exceeds a limit.
fn visit_unique_assignments(
    mut puzzle: Pencil,
    cells: &[Cell],
    oracle: &mut SolutionOracle<'_>,
    visit: &mut impl FnMut(&Grid),
) -> Option<()> {
    let solutions = oracle.list_solutions(&puzzle, 2, LARGE_CONFLICT_BUDGET)?;
    match (&solutions[..], cells.iter().find(|&&cell| puzzle.get(cell).len() > 1)) {
        ([solution], _) => visit(solution),
        ([_, _], Some(&cell)) => {
            for digit in puzzle.get(cell) {
                puzzle.set(cell, DigitSet::from_member(digit)).ok()?;
                visit_unique_assignments(puzzle.clone(), cells, oracle, visit)?;
            }
        }
        _ => {}
    }
    Some(())
}
