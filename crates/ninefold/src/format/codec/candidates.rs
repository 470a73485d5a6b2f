//! Builds a position from the candidates that a format lists for each cell.

use std::hint::select_unpredictable;

use smallvec::SmallVec;

use crate::format::model::options::Options;
use crate::grid::{DigitSet, Grid, GridError, Pencil, Position, Shape, visit_house_unions};

/// For formats in which a single digit is a filled cell or a last candidate. It fills its cell if
/// no unfilled peer lists it, or if no candidate is eliminated anywhere. Without `givens`, all
/// filled cells are givens.
#[inline]
pub fn infer_position(
    shape: Shape,
    candidates: &[DigitSet],
    givens: Option<Grid>,
) -> Result<Position, GridError> {
    let is_single =
        |candidates: DigitSet| candidates.to_bits() & candidates.to_bits().wrapping_sub(1) == 0;
    let get_unfilled =
        |candidates| select_unpredictable(is_single(candidates), DigitSet::EMPTY, candidates);
    let is_pruned = candidates
        .iter()
        .any(|&candidates| !is_single(candidates) & (candidates != shape.get_digits()));

    let mut values = SmallVec::<u8, 81>::from_iter(std::iter::repeat_n(0, candidates.len()));
    let cells = values.as_mut_slice();
    let mut fill_cell = |index: usize, peer_candidates: DigitSet| {
        // `peer_candidates` includes an unfilled cell's own, and an empty set gives `digit` 65.
        let digit = (candidates[index] - peer_candidates).to_bits().trailing_zeros() as u8 + 1;
        cells[index] = select_unpredictable(digit > 64, 0, digit);
    };
    if is_pruned {
        visit_house_unions(shape, |index| get_unfilled(candidates[index]), fill_cell);
    } else {
        (0..candidates.len()).for_each(|index| fill_cell(index, get_unfilled(candidates[index])));
    }
    let mut digits = Grid::from_values(shape, &values)?;
    let pencil = (is_pruned || candidates.contains(&DigitSet::EMPTY))
        .then(|| Pencil::from_candidates(shape, candidates.to_vec()))
        .transpose()?;
    let givens =
        givens.inspect(|givens| digits.copy_digits_from(givens)).unwrap_or_else(|| digits.clone());
    Ok(Position::new_unchecked(givens, digits, pencil))
}

/// For formats that distinguish filled cells from a player's `notes`. Notes are constraints only if
/// every blank has some and they eliminate something.
#[inline]
pub fn apply_notes(
    givens: Grid,
    digits: Grid,
    notes: &[DigitSet],
    options: Options,
) -> Result<Position, GridError> {
    let all_digits = digits.get_shape().get_digits();
    let is_ignored = notes.iter().all(|&note| note.is_empty() | (note == all_digits))
        || !options.keep_partial_notes && are_notes_partial(&digits, notes);
    let pencil = (!is_ignored).then(|| Pencil::from_candidates(digits.get_shape(), notes.to_vec()));
    Position::new(givens, Some(digits), pencil.transpose()?)
}

/// Whether some blank has no note, although `digits` allow it a candidate.
pub fn are_notes_partial(digits: &Grid, notes: &[DigitSet]) -> bool {
    let lacks_note = |index: usize| notes[index].is_empty() && digits.as_values()[index] == 0;
    let mut indices = (0..notes.len().min(digits.as_values().len()))
        .filter(|&index| lacks_note(index))
        .peekable();
    indices.peek().is_some() && {
        let allowed = Pencil::allowed_by(digits);
        indices.any(|index| !allowed.as_candidates()[index].is_empty())
    }
}

/// `position` without its candidates, if they are partial notes and `options` do not keep those.
pub fn drop_partial_notes(position: Position, options: Options) -> Position {
    let is_partial = |notes: &Pencil| are_notes_partial(position.digits(), notes.as_candidates());
    if options.keep_partial_notes || !position.get_candidates().is_some_and(is_partial) {
        return position;
    }
    Position::new_unchecked(position.givens().clone(), position.digits().clone(), None)
}
