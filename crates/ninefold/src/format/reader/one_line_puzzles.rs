//! Lines that hold whole puzzles, as fields or as links.

use super::line_parser::LineParser;
use crate::format::codec::line::{self, LineContent};
use crate::format::codec::link::{self, LinkContent};
use crate::format::codec::{candidates, shape_tag};
use crate::format::model::ascii::{self, SPACE};
use crate::format::model::error::ReadErrorKind;
use crate::format::model::kind::Style;
use crate::format::model::options::{Context, Purpose};
use crate::format::model::record::{Parsed, Record};

impl LineParser {
    /// Reads the links and the one-line puzzles of `text`, and returns whether it has any. If it
    /// `must_be_readable`, a damaged one does not count.
    pub(super) fn parse_whole_puzzles(
        &mut self,
        number: u64,
        text: &[u8],
        source: Option<&[u8]>,
        must_be_readable: bool,
    ) -> bool {
        let context = self.get_context();
        let LineContent { mut puzzles, solution } = self.find_whole_puzzles(text, context);
        // In a response, a small grid may follow an echo that punctuation has damaged.
        if context.purpose != Purpose::Puzzles && puzzles.is_empty() {
            puzzles.extend(line::parse_last_full_grid(text, context.options));
        }
        if puzzles.first().is_none_or(|(_, position)| must_be_readable && position.is_err()) {
            return false;
        }
        let source = source.filter(|_| context.options.keep_source && puzzles.len() == 1);
        let to_record = |parsed| Record::from_parsed(number, parsed);
        let mut records = puzzles.into_iter().map(to_record);
        match context.purpose {
            Purpose::AllGrids => {
                records.chain(solution.map(to_record)).for_each(|record| self.push_record(record))
            }
            Purpose::Answers => {
                let grids = records.chain(solution.map(to_record));
                let answer = grids.max_by_key(|grid| (grid.is_full(), grid.position.is_ok()));
                answer.into_iter().for_each(|answer| self.push_record(answer));
            }
            Purpose::Puzzles => {
                let Some(mut first) = records.next() else { return false };
                if !self.queue.has_puzzles {
                    self.has_solution_column = solution.is_some();
                }
                let is_lone_solution = solution.is_none() && first.is_full() && records.len() == 0;
                if is_lone_solution
                    && !self.queue.hints.may_be_solution
                    && self.is_puzzle_field_empty(text)
                {
                    self.push_error(number, ReadErrorKind::NoPuzzle("its field is empty"));
                    return true;
                }
                source.into_iter().for_each(|source| first.set_source(source));
                if let (Some((_, solution)), true) = (solution, context.options.keep_solution) {
                    first.set_solution(solution.map(|position| position.digits().clone()));
                }
                // A tag applies to this record, and not to any grid that ends above it.
                self.rows.push_record(first);
                let last = self.rows.records.pop();
                self.drain_rows();
                if text.contains(&b'=') {
                    self.queue.hints.shape = shape_tag::split_tag(text)
                        .map(|(_, shape)| shape)
                        .or(self.queue.hints.shape);
                }
                self.rows.records.extend(last);
                records.for_each(|record| self.push_record(record));
            }
        }
        true
    }

    /// Whether an empty field precedes the grid in `text`, as in the row `,SOLUTION`.
    fn is_puzzle_field_empty(&self, text: &[u8]) -> bool {
        let Some(field) = line::find_puzzle_field(text) else { return false };
        let prefix = &text[..field.as_ptr().addr() - text.as_ptr().addr()];
        let [fields @ .., delimiter] = ascii::trim_classes(prefix, SPACE) else { return false };
        // A tab may also indent.
        let is_delimiter =
            matches!(delimiter, b',' | b';') || *delimiter == b'\t' && self.has_solution_column;
        is_delimiter
            && ascii::trim_classes(fields, SPACE).last().is_none_or(|last| last == delimiter)
    }

    /// A puzzle before a link takes precedence: the link is then its credit.
    fn find_whole_puzzles(&self, text: &[u8], context: Context) -> LineContent {
        let Some((start, first_link)) = link::find_links(text).next() else {
            return line::parse_line(text, context.options);
        };
        let mut content = line::parse_line(&text[..start], context.options);
        if !content.puzzles.is_empty() {
            return content;
        }
        content
            .puzzles
            .extend(link::find_links(text).filter_map(|(_, link)| self.read_link(link, context)));
        if !content.puzzles.is_empty() {
            return content;
        }
        content = line::parse_line(text, context.options);
        // Alone among puzzles, any link stands for one. Elsewhere it may be a credit.
        let is_alone = text.trim_ascii().len() == first_link.len()
            && self.queue.has_puzzles
            && first_link.trim_end_matches('/').matches('/').count() > 2;
        let is_puzzle = |(_, position): &Parsed| {
            position.as_ref().err().is_none_or(|error| {
                matches!(error.get_kind(), ReadErrorKind::Grid(_))
                    && error.get_kind().is_damaged_puzzle()
            })
        };
        if !content.puzzles.iter().any(is_puzzle) && (is_alone || link::has_payload(first_link)) {
            return (Style::default(), Err(ReadErrorKind::UnknownLink.into())).into();
        }
        content
    }

    fn read_link(&self, link: &str, context: Context) -> Option<Parsed> {
        let text = match link::decode_link(link, context.options)? {
            LinkContent::Puzzle(parsed) => return Some(parsed),
            LinkContent::Text(text) => text,
        };
        let mut records = self.interpreter.read_text(text.as_bytes(), context).into_iter();
        Some(match (records.next(), records.next()) {
            (Some(Record { style, position, .. }), None) => {
                // A share link has the notes that the player wrote, in any format.
                let drop_notes =
                    |position| candidates::drop_partial_notes(position, context.options);
                (style, position.map(drop_notes))
            }
            (None, _) => (Style::default(), Err(ReadErrorKind::EmptyLink.into())),
            _ => (Style::default(), Err(ReadErrorKind::MultiplePuzzles.into())),
        })
    }
}
