//! The pipeline source of `--answers` and `--solution-column`: each puzzle with its answer.

use std::collections::VecDeque;
use std::iter::Peekable;
use std::sync::Arc;

use anyhow::anyhow;
use ninefold::Grid;
use ninefold::check::{Alignment, AlignmentError};
use ninefold::failure::AnswerError;
use ninefold::format::{ReadError, Record};

use crate::options::describe_read_error;
use crate::pipeline::{Inputs, ItemCounter, Source};

/// The number of records that are read at once.
const READ_BATCH_SIZE: usize = 1024;

/// A record, and the name of its input.
type NamedRecord = (Arc<str>, Record);

/// A pair, and the name of its puzzle's input.
type PairResult = anyhow::Result<(Arc<str>, Pair)>;

pub struct Pair {
    pub puzzle: Record,
    pub answer: Answer,
}

type Answer = Result<Grid, AnswerError>;

/// `format_location` returns the prefix of a read error.
fn to_answer(
    answer: Option<Result<&Grid, &ReadError>>,
    format_location: impl FnOnce() -> String,
) -> Answer {
    let to_answer_error =
        |error| AnswerError::Unreadable(format_location() + &describe_read_error(error));
    answer.ok_or(AnswerError::Missing)?.cloned().map_err(to_answer_error)
}

pub struct PairSource {
    pairs: Peekable<Box<dyn Iterator<Item = PairResult> + Send>>,
    /// A second instance of the puzzles' inputs, for the progress bar.
    counted_inputs: Inputs,
}

impl PairSource {
    /// Takes the answers from the solution column of `puzzles`.
    pub fn from_solution_column(puzzles: Inputs) -> Self {
        let counted_inputs = puzzles.reopen();
        let to_pair = |(name, puzzle): NamedRecord| {
            let answer = to_answer(puzzle.get_solution().map(Result::as_ref), String::new);
            (name, Pair { puzzle, answer })
        };
        Self::new(iter_records(puzzles).map(move |record| record.map(to_pair)), counted_inputs)
    }

    pub fn from_answers_file(puzzles: Inputs, answers: Inputs, file_name: String) -> Self {
        let counted_inputs = puzzles.reopen();
        let answers = iter_records(answers).map(|record| record.map(|(_, record)| record));
        let alignment = Alignment::new(iter_records(puzzles), answers, |(_, record)| {
            record.position.as_ref().ok()
        });
        let pairs = alignment.map(move |pair| match pair {
            Ok(((name, puzzle), record)) => {
                let digits = record
                    .as_ref()
                    .map(|record| record.position.as_ref().map(|position| position.digits()));
                let answer = to_answer(digits, || {
                    format!("{file_name}:{}: ", record.as_ref().map_or(0, |record| record.line))
                });
                Ok((name, Pair { puzzle, answer }))
            }
            Err(error) => Err(match error.downcast::<AlignmentError>() {
                Ok(error) => anyhow!("{file_name}:{}: {error}", error.get_line()),
                Err(error) => error,
            }),
        });
        Self::new(pairs, counted_inputs)
    }

    fn new(
        pairs: impl Iterator<Item = PairResult> + Send + 'static,
        counted_inputs: Inputs,
    ) -> Self {
        let pairs: Box<dyn Iterator<Item = _> + Send> = Box::new(pairs);
        Self { pairs: pairs.peekable(), counted_inputs }
    }
}

impl Source for PairSource {
    type Item = Pair;

    fn fill_batch(
        &mut self,
        batch: &mut Vec<Pair>,
        limit: usize,
    ) -> Option<anyhow::Result<Arc<str>>> {
        let (source_name, first) = match self.pairs.next()? {
            Ok(pair) => pair,
            Err(error) => return Some(Err(error)),
        };
        batch.push(first);
        let has_same_source = |pair: &PairResult| {
            pair.as_ref().is_ok_and(|(name, _)| Arc::ptr_eq(name, &source_name))
        };
        while batch.len() < limit
            && let Some(Ok((_, pair))) = self.pairs.next_if(has_same_source)
        {
            batch.push(pair);
        }
        Some(Ok(source_name))
    }

    fn create_counter(&self) -> ItemCounter {
        self.counted_inputs.create_counter()
    }
}

fn iter_records(mut inputs: Inputs) -> impl Iterator<Item = anyhow::Result<NamedRecord>> + Send {
    let (mut buffer, mut source_name) = (VecDeque::new(), Arc::default());
    std::iter::from_fn(move || {
        if buffer.is_empty() {
            let mut batch = Vec::from(std::mem::take(&mut buffer));
            match inputs.fill_batch(&mut batch, READ_BATCH_SIZE)? {
                Ok(name) => (buffer, source_name) = (batch.into(), name),
                Err(error) => return Some(Err(error)),
            }
        }
        Some(Ok((Arc::clone(&source_name), buffer.pop_front()?)))
    })
}
