//! The concatenated records of a command's INPUT arguments.

use std::collections::VecDeque;
use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::io::{self, Cursor, IsTerminal};
use std::sync::Arc;

use anyhow::Context;
use ninefold::format::{self, Block, Options, Reader, Record};

use super::file_reader::{create_file_reader, create_stdin_reader};
use super::{ItemCounter, Source};
use crate::exit::print_diagnostic;

/// A source of records from files, standard input and inline puzzle arguments.
pub struct Inputs {
    arguments: Vec<OsString>,
    opened_count: usize,
    options: Options,
    /// See [`Reader::with_answer_column`].
    pub answer_column: Option<String>,
    current_input: Option<Input>,
    /// Records read ahead by [`count_records_up_to`](Self::count_records_up_to), each with its
    /// input's name.
    lookahead: VecDeque<(Vec<Record>, anyhow::Result<Arc<str>>)>,
}

struct Input {
    name: Arc<str>,
    reader: Reader<'static>,
}

impl Inputs {
    /// With no `arguments`, reads standard input.
    pub fn new(arguments: &[OsString], options: Options) -> Self {
        let arguments = if arguments.is_empty() { vec!["-".into()] } else { arguments.to_vec() };
        Self {
            arguments,
            opened_count: 0,
            options,
            answer_column: None,
            current_input: None,
            lookahead: VecDeque::new(),
        }
    }

    /// The same inputs, from their start.
    pub fn reopen(&self) -> Self {
        Self::new(&self.arguments, self.options)
    }

    /// Whether every input can be read twice and without blocking.
    pub(super) fn is_rereadable(&self) -> bool {
        self.arguments.iter().all(|path| {
            path != "-" && fs::metadata(path).ok().is_none_or(|metadata| metadata.is_file())
        })
    }

    /// Whether there is exactly one record. This reads ahead, except on a terminal, where each
    /// puzzle is processed on its own.
    pub fn has_single_record(&mut self) -> bool {
        self.arguments == ["-"] && io::stdin().is_terminal() || self.count_records_up_to(2) == 1
    }

    /// The number of records, capped at `max_count`. This reads ahead.
    pub fn count_records_up_to(&mut self, max_count: usize) -> usize {
        while self.lookahead.len() < max_count {
            let mut batch = Vec::new();
            let Some(source_name) = self.read_next_batch(&mut batch, 1) else { break };
            self.lookahead.push_back((batch, source_name));
        }
        self.lookahead.len().min(max_count)
    }

    fn read_next_batch(
        &mut self,
        batch: &mut Vec<Record>,
        limit: usize,
    ) -> Option<anyhow::Result<Arc<str>>> {
        loop {
            let mut input = match self.current_input.take() {
                Some(input) => input,
                None => {
                    let argument = self.arguments.get(self.opened_count)?;
                    self.opened_count += 1;
                    match Input::open(argument, self.options, self.answer_column.as_deref()) {
                        Ok(input) => input,
                        Err(error) => return Some(Err(error)),
                    }
                }
            };
            let result = input.reader.read_batch(batch, limit);
            let name = Arc::clone(&input.name);
            match result {
                Ok(0) => {}
                Ok(_) => self.current_input = Some(input),
                Err(error) => {
                    let failure = Err(error).with_context(|| format!("cannot read {name}"));
                    if batch.is_empty() {
                        return Some(failure);
                    }
                    self.lookahead.push_back((Vec::new(), failure));
                }
            }
            if !batch.is_empty() {
                return Some(Ok(name));
            }
        }
    }
}

impl Source for Inputs {
    type Item = Record;

    fn fill_batch(
        &mut self,
        batch: &mut Vec<Record>,
        limit: usize,
    ) -> Option<anyhow::Result<Arc<str>>> {
        let Some((mut records, source_name)) = self.lookahead.pop_front() else {
            return self.read_next_batch(batch, limit);
        };
        batch.append(&mut records);
        Some(source_name)
    }

    fn reserve_block(&mut self, limit: usize, max_block_count: usize) -> Option<Block> {
        self.current_input.as_mut()?.reader.reserve_block(limit, max_block_count)
    }

    /// Counts by a second pass. A byte offset would be a poor measure of progress, since one buffer
    /// of hard puzzles can take an hour.
    fn create_counter(&self) -> ItemCounter {
        let mut second_pass = self.reopen();
        Box::new(move || {
            second_pass.is_rereadable().then(|| {
                let (mut batch, mut record_count) = (Vec::new(), 0);
                while second_pass.fill_batch(&mut batch, super::MAX_BATCH_SIZE).is_some() {
                    record_count += batch.drain(..).len() as u64;
                }
                record_count
            })
        })
    }
}

impl Input {
    fn open(
        argument: &OsStr,
        options: Options,
        answer_column: Option<&str>,
    ) -> anyhow::Result<Self> {
        let (name, reader) = if argument == "-" {
            if io::stdin().is_terminal() {
                print_diagnostic(
                    "Type or paste puzzles. Ctrl+D (on Windows, Ctrl+Z and Enter) ends.",
                );
            }
            ("stdin".into(), create_stdin_reader(options))
        } else {
            let text = argument.to_string_lossy();
            match File::open(argument) {
                Ok(file) => (text.into(), create_file_reader(file, options)),
                Err(_)
                    if fs::symlink_metadata(argument).is_err()
                        && is_inline_puzzle(&text, options) =>
                {
                    ("argument".into(), Reader::new(Cursor::new(text.into_owned()), options))
                }
                Err(error) => return Err(error).with_context(|| format!("cannot read {text}")),
            }
        };
        let reader = answer_column.into_iter().fold(reader, Reader::with_answer_column);
        Ok(Self { name, reader })
    }
}

/// Whether an argument that names no file is a puzzle, possibly malformed, rather than a path.
fn is_inline_puzzle(text: &str, options: Options) -> bool {
    let cell_count =
        text.chars().filter(|&symbol| symbol.is_ascii_digit() || ".*_".contains(symbol)).count();
    cell_count >= 15 && cell_count * 5 >= text.len() * 4
        || text.contains("://")
        || text.contains(['\n', '[', ',']) && cell_count >= 15
        || format::read_one(text, options).is_ok()
}
