//! Reading ahead in blocks gives the records of the serial reader.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Rng;

use super::*;

/// Runs of one-line puzzles in one layout, with an irregular record after each.
fn generate_text(rng: &mut Rng) -> String {
    let layouts = [
        ("", "{puzzle}"),
        ("\u{feff}", "{index} {puzzle}"),
        ("", "1.4..2..2......1"),
        ("", r#"{"id":{index},"puzzle":"{puzzle}"}"#),
        ("puzzle\n", "{puzzle}"),
        ("puzzle,solution\n", &format!("{{puzzle}},{SOLUTION}")),
        ("id,puzzle,note\n", "{index},\"{puzzle}\",x"),
    ];
    let irregular_records = [
        String::new(),
        "# a comment".into(),
        "Killer Sudoku".into(),
        "solution,puzzle".into(),
        A[..80].into(),
        A[..16].into(),
        format!("Solution:\n{SOLUTION}"),
        format!(",{SOLUTION}"),
        format!("{A} {}", "x".repeat(2000)),
        format_boxed(A),
        // These enclose lines that the fast path would accept.
        format!("1,{A},\"\n{}\"", format!("2,{B},x\n").repeat(40)),
        format!("[\n{}]", format!("{{\"puzzle\":\"{B}\"}}\n").repeat(40)),
    ];
    let (header, template) = *layouts.choose(rng).unwrap();
    let mut text = header.to_owned();
    for _ in 0..rng.random_range(1..5) {
        for index in 0..rng.random_range(0..700) {
            let line = template.replace("{puzzle}", [A, B].choose(rng).unwrap());
            text += &(line.replace("{index}", &index.to_string()) + "\n");
        }
        text += &format!("{}\n", irregular_records.choose(rng).unwrap());
    }
    text.truncate(text.len() - rng.random_range(0..2));
    text.replace('\n', ["\n", "\r\n"].choose(rng).unwrap())
}

fn open_random_access(bytes: Vec<u8>) -> Reader<'static> {
    let read_at = move |buffer: &mut [u8], offset| {
        bytes.get(offset as usize..).unwrap_or_default().read(buffer)
    };
    Reader::from_random_access(read_at, Options::default())
}

fn compress_text(text: &str) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(text.as_bytes()).unwrap();
    encoder.finish().unwrap()
}

/// Interleaves the calls of several threads at random. Returns the records, whether the input ended
/// without an error, and the number of blocks.
fn read_in_blocks(mut reader: Reader<'_>, rng: &mut Rng) -> (Vec<Record>, bool, usize) {
    let (mut records, mut blocks, mut block_count) = (Vec::new(), Vec::new(), 0);
    loop {
        let limit = rng.random_range(1..40);
        if !blocks.is_empty() && rng.random_bool(0.3) {
            format::Block::parse_lines(&blocks.swap_remove(rng.random_range(0..blocks.len())));
        } else if let Some(block) = reader.reserve_block(limit, rng.random_range(1..6)) {
            blocks.push(block);
            block_count += 1;
        } else {
            let mut batch = Vec::new();
            let result = reader.read_batch(&mut batch, limit);
            assert!(batch.len() <= limit);
            records.append(&mut batch);
            if !matches!(result, Ok(1..)) {
                return (records, result.is_ok(), block_count);
            }
        }
    }
}

#[test]
fn blocks_match_serial_reader() {
    let mut block_counts = [0; 3];
    for seed in 0..300 {
        let rng = &mut Rng::seed_from_u64(seed);
        let (text, source_kind) = (generate_text(rng), seed as usize % 3);
        let reader = match source_kind {
            0 => open_random_access(text.clone().into_bytes()),
            1 => open_random_access(compress_text(&text)),
            _ => {
                let poll_count = AtomicUsize::new(0);
                let is_ready =
                    move || !poll_count.fetch_add(1, Ordering::Relaxed).is_multiple_of(3);
                Reader::from_pollable(io::Cursor::new(text.clone()), is_ready, Options::default())
            }
        };
        let (actual, has_ended, block_count) = read_in_blocks(reader, rng);
        let expected = read_all(text.trim_start_matches('\u{feff}'), Options::default());
        let mismatch =
            actual.iter().zip_longest(&expected).find(|pair| pair.left() != pair.right());
        assert!(has_ended && mismatch.is_none(), "seed {seed}: {mismatch:?}");
        block_counts[source_kind] += block_count;
    }
    assert!(block_counts.iter().all(|&count| count > 1000), "{block_counts:?}");
}

#[test]
fn read_error_follows_all_earlier_records() {
    let bytes = compress_text(&format!("{A}\n{B}\n").repeat(3000));
    let open_truncated = || open_random_access(bytes[..bytes.len() * 3 / 4].to_vec());
    let expected = open_truncated().map_while(Result::ok).collect_vec();
    let (actual, has_ended, block_count) =
        read_in_blocks(open_truncated(), &mut Rng::seed_from_u64(1));
    assert!(actual == expected && !has_ended && block_count > 100);
}

/// A pipe whose writer has sent `unread_count` more bytes, and waits for their answers.
struct InteractivePipe<'a> {
    bytes: &'a [u8],
    unread_count: Arc<AtomicUsize>,
}

impl Read for InteractivePipe<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let unread_count = self.unread_count.load(Ordering::Relaxed);
        assert!(unread_count > 0, "the reader blocks before it has returned every record");
        let count = (&mut self.bytes).take(unread_count as u64).read(buffer)?;
        self.unread_count.fetch_sub(count, Ordering::Relaxed);
        Ok(count)
    }
}

#[test]
fn blocks_do_not_delay_records_of_an_interactive_pipe() {
    // A grid is held back until the reader sees that the pipe is empty.
    let message = format!("{A}\n").repeat(1000) + &format_rows(B, ".", "");
    let (text, unread_count) = (message.repeat(3), Arc::new(AtomicUsize::new(0)));
    let pipe = InteractivePipe { bytes: text.as_bytes(), unread_count: unread_count.clone() };
    let is_ready = || unread_count.load(Ordering::Relaxed) > 0;
    let mut reader = Reader::from_pollable(pipe, is_ready, Options::default());
    for _ in 0..3 {
        unread_count.store(message.len(), Ordering::Relaxed);
        let mut records = Vec::new();
        while records.len() < 1001 {
            while reader.reserve_block(20, 4).is_some() {}
            reader.read_batch(&mut records, 20).unwrap();
        }
        assert_eq!(describe_records(records)[999..], [A, B]);
    }
}
