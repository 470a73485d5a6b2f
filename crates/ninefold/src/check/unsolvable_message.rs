//! The one-line message for a puzzle that has no solution, with a cause if one is cheap to find.

use super::violations::{create_candidate_lookup, find_conflicts, find_wipeouts};
use crate::grid::{Cell, Digit, House, Member, Position, SetBitIndices};
use crate::logic::{Logic, join_with_and};
use crate::matching::{HallViolator, Matching};
use crate::stop::Stop;

/// Returns `no solution`, followed by the first cause found without a full diagnosis, if there is
/// one.
///
/// The causes are, in order: a conflict, a player's mistake, a block, and a set of digits with too
/// few cells in a house. Only a game in progress needs a search, for the solution of its givens,
/// and `stop` limits it.
///
/// ```
/// use ninefold::{Position, Stop, check};
///
/// let position: Position = "1..1............".parse()?;
/// let message = check::no_solution(&position, &Stop::default());
/// assert_eq!(message, "no solution: 1 is repeated in row 1: r1c1 and r1c4");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn no_solution(position: &Position, stop: &Stop) -> String {
    let has_progress = position.has_progress();
    let find_mistakes =
        || has_progress.then(|| Logic::new().with_stop(stop.clone()).find_mistakes(position));
    let cause = describe_first_finding(&find_conflicts(position.digits()))
        .or_else(|| describe_first_finding(&find_mistakes()?))
        .or_else(|| find_wipeouts(position).first().map(ToString::to_string))
        .or_else(|| describe_hall_violator(position));
    cause.map_or_else(|| "no solution".to_owned(), |cause| format!("no solution: {cause}"))
}

fn describe_first_finding(findings: &[impl ToString]) -> Option<String> {
    let description = findings.first()?.to_string();
    Some(if findings.len() > 1 {
        format!("{description} (and {} more)", findings.len() - 1)
    } else {
        description
    })
}

/// Describes the smallest set of digits found to have too few candidate cells in a house (a Hall
/// violator).
fn describe_hall_violator(position: &Position) -> Option<String> {
    let (shape, get_candidates) = (position.get_shape(), create_candidate_lookup(position));
    let find_violator = |house: House| {
        let mut cells_by_digit = vec![0; shape.get_size()];
        for (index, cell) in shape.iter_house_cells(house).enumerate() {
            for digit in get_candidates(cell) {
                cells_by_digit[digit.to_index()] |= 1 << index;
            }
        }
        Some((house, Matching::find_maximum(&cells_by_digit).err()?))
    };
    let violators = shape.iter_houses().filter_map(find_violator);
    let (house, HallViolator { rows, columns }) =
        violators.min_by_key(|(_, violator)| violator.rows.count_ones())?;
    let cells: Vec<Cell> = shape.iter_house_cells(house).collect();
    let digits = join_with_and(SetBitIndices(rows).map(Digit::from_index));
    let cells = join_with_and(SetBitIndices(columns).map(|index| cells[index]));
    Some(format!("{digits} have only {cells} left in {house}"))
}
