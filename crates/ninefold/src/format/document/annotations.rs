//! Applies the other fields of a table row to its puzzle: rules, placed digits, notes and the
//! solution.

use smallvec::SmallVec;

use super::field_role::{Field, FieldRole, find_field};
use super::interpreter::Interpreter;
use super::rules;
use super::value::Value;
use crate::format::codec::{candidates, csv, variant};
use crate::format::model::error::{ReadError, ReadErrorKind};
use crate::format::model::options::{Context, Purpose};
use crate::format::model::record::Record;
use crate::format::model::{ascii, symbols};
use crate::grid::{Digit, DigitSet, Grid, Pencil, Position};

impl Interpreter {
    /// Annotates the `records` of the field `puzzle`, which is a column if there are several.
    #[inline]
    pub(super) fn annotate_records(
        &mut self,
        records: &mut [Record],
        fields: &[Field],
        puzzle: Option<&Value>,
        context: Context,
    ) {
        let may_be_rounded =
            || puzzle.and_then(Value::to_text).is_some_and(|text| csv::may_be_rounded(&text));
        let needs_solution = context.options.keep_solution
            || records.iter().any(Record::is_full)
            || may_be_rounded();
        if !needs_solution && !fields.iter().any(|(role, _)| role.is_annotation()) {
            return;
        }
        let row_count = records.len();
        let has_row_count = |value: &Value| value.get_children().len() == row_count;
        let is_frame = puzzle.is_some_and(has_row_count);
        for (row, record) in records.iter_mut().enumerate() {
            let cells = fields.iter().map(|&(role, value)| {
                (
                    role,
                    if is_frame && has_row_count(value) {
                        &value.get_children()[row]
                    } else {
                        value
                    },
                )
            });
            let cells: SmallVec<Field, 8> = cells.collect();
            if let Err(error) =
                self.annotate_record(record, &cells, is_frame || row_count == 1, context)
            {
                record.position = Err(error);
            }
        }
    }

    /// Applies the other `fields` of a row to its puzzle. Unless it `is_single`, only rules apply.
    fn annotate_record(
        &mut self,
        record: &mut Record,
        fields: &[Field],
        is_single: bool,
        mut context: Context,
    ) -> Result<(), ReadError> {
        if let Some(rule) = fields.iter().find_map(|&(role, value)| rules::find_rule(role, value)) {
            return Err(variant::create_error(&rule).into());
        }
        let (Ok(position), true) = (&mut record.position, is_single) else { return Ok(()) };
        let shape = position.get_shape();
        context.options.shape = Some(shape);

        let key = fields
            .iter()
            .filter(|(role, _)| matches!(role, FieldRole::Key(_)))
            .min_by_key(|(role, _)| *role);
        let solution = key.and_then(|(_, value)| self.read_digits(value, context));
        match &solution {
            // A spreadsheet keeps 15 digits of a number. That could be a puzzle, but not its
            // solution.
            Some(Ok(grid))
                if is_rounded(position.digits())
                    && is_rounded(grid)
                    && grid.as_values()[0] != 0 =>
            {
                return Err(ReadErrorKind::Rounded.into());
            }
            // Where files were concatenated, the two columns may be swapped.
            Some(Ok(grid)) if position.digits().is_full() && !grid.is_full() => {
                let solution = std::mem::replace(position, grid.clone().into());
                if context.options.keep_solution {
                    record.set_solution(Ok(solution.digits().clone()));
                }
                return Ok(());
            }
            _ => {}
        }

        let placed = find_field(fields, FieldRole::Placed)
            .and_then(|value| self.read_digits(value, context))
            .transpose()?;
        let notes = find_field(fields, FieldRole::Candidates).and_then(parse_candidate_lists);
        if placed.is_some() || notes.is_some() {
            let pencil = notes.map(|notes| Pencil::from_candidates(shape, notes)).transpose()?;
            let annotated = Position::new(position.givens().clone(), placed, pencil)?;
            // `marks` is what a command was given, so an empty list there is a contradiction.
            let is_exhaustive = fields.iter().any(|(_, value)| {
                value.key == b"marks" || value.key == b"exhaustive" && value.is_truthy()
            });
            *position = if is_exhaustive {
                annotated
            } else {
                candidates::drop_partial_notes(annotated, context.options)
            };
        }
        if let Some(solution) = solution.filter(|_| context.options.keep_solution) {
            record.set_solution(solution);
        }
        Ok(())
    }

    /// The grid in `value`, unless it has none.
    fn read_digits(&mut self, value: &Value, context: Context) -> Option<Result<Grid, ReadError>> {
        let mut grids = Vec::new();
        self.read_value(value, Context { purpose: Purpose::AllGrids, ..context }, &mut grids);
        let grid = grids.into_iter().max_by_key(|grid| (grid.is_full(), grid.position.is_ok()))?;
        Some(grid.position.map(|position| position.digits().clone()))
    }
}

fn is_rounded(grid: &Grid) -> bool {
    grid.as_values().len() >= 36 && ascii::all_bytes(&grid.as_values()[15..], |value| value == 0)
}

/// A list of digits for each cell.
fn parse_candidate_lists(value: &Value) -> Option<Vec<DigitSet>> {
    let parse_list = |list: &Value| {
        list.to_codes()?.iter().map(|&code| Digit::new(symbols::get_value(code))).collect()
    };
    let lists = value.get_children().iter().map(parse_list).collect::<Option<Vec<_>>>()?;
    (lists.len() >= 16).then_some(lists)
}
