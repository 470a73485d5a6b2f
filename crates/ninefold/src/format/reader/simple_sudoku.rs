//! Simple Sudoku's clipboard, which shows one puzzle up to three times, and its saved moves.

use crate::format::model::ascii;
use crate::format::model::kind::Format;
use crate::format::model::record::Record;
use crate::grid::{Digit, Pencil, Position, Shape};

/// The position that the `grids` (givens, and perhaps current digits) and the pencil `marks` after
/// them describe, if they are all of one game.
pub fn join_clipboard(grids: &[Record], marks: &Record) -> Option<Position> {
    let (givens, digits) = (grids.first()?, grids.last()?);
    (marks.style.format == Format::Pencil && is_continuation(marks, digits)).then_some(())?;
    let pencil = marks.position.as_ref().ok()?.to_pencil();
    Position::new(givens.get_digits()?.clone(), digits.get_digits().cloned(), Some(pencil)).ok()
}

/// Whether `later` has all the digits of `earlier`.
pub fn is_continuation(later: &Record, earlier: &Record) -> bool {
    let (Ok(later), Some(earlier)) = (&later.position, earlier.get_digits()) else { return false };
    let digits = later.get_candidates().map_or_else(|| later.digits().clone(), Pencil::to_grid);
    digits.get_shape() == earlier.get_shape()
        && earlier.iter_filled().all(|(cell, digit)| digits.get(cell) == Some(digit))
}

/// Whether `text` is `Innd`, which places digit d in the cell of index nn, or `Ennddd`, which
/// eliminates it.
#[inline]
pub fn is_move(text: &[u8]) -> bool {
    matches!((text.first(), text.len()), (Some(b'I'), 4) | (Some(b'E'), 6))
        && text[1..].iter().all(u8::is_ascii_digit)
}

/// `position` after the [move](is_move) `text`, unless that is out of range.
pub fn apply_move(position: &Position, text: &[u8]) -> Option<Position> {
    let index = ascii::parse_number(&text[1..3]).filter(|&index| index < 81)?;
    let value = ascii::parse_number(&text[3..]).filter(|&value| value <= 9)?;
    (position.get_shape() == Shape::CLASSIC).then_some(())?;
    let (cell, digit) = (Shape::CLASSIC.get_cell(index), Digit::new(value)?);
    let (mut digits, mut pencil) = (position.digits().clone(), position.get_candidates().cloned());
    if text[0] == b'E' {
        pencil.get_or_insert_with(|| position.to_pencil()).remove(cell, digit);
    } else {
        digits.set(cell, Some(digit)).ok()?;
        if let Some(pencil) = &mut pencil {
            Shape::CLASSIC.peers(cell).iter().for_each(|peer| _ = pencil.remove(peer, digit));
        }
    }
    Position::new(position.givens().clone(), Some(digits), pencil).ok()
}
