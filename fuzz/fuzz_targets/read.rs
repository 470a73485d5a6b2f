//! Any bytes give records without a panic, the fast paths agree with the general path, and what is
//! read can be written and read back.
#![no_main]

use ninefold::format::{Format, Options, Reader, Record, Style, read_one};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let read = |options| read_records(bytes, options);
    let records = read_both_ways(bytes);

    let format = Format::ALL[bytes.len() % Format::ALL.len()];
    let shape = ["2x2", "3x2", "3x3", "4x4", ""][bytes.len() % 5].parse().ok();
    read(Options { format: Some(format), shape, ..Options::default() });
    read(Options { shape, keep_solution: true, keep_placeholders: true, ..Options::default() });

    _ = ninefold::format::read_response(&String::from_utf8_lossy(bytes));

    for position in records.iter().flat_map(|record| &record.position) {
        if let (9, Ok(text)) =
            (position.get_shape().get_size(), Style::from(format).to_text(position))
        {
            let (reread, _) = read_one(&text, Options::default()).unwrap();
            assert!(position.digits().iter_filled().all(|(cell, digit)| {
                reread.to_pencil().get(cell).get_single_member() == Some(digit)
            }));
        }
    }
});

fn read_records(bytes: &[u8], options: Options) -> Vec<Record> {
    Reader::new(bytes, options).map_while(Result::ok).collect()
}

fn read_both_ways(bytes: &[u8]) -> Vec<Record> {
    let records = read_records(bytes, Options::default());
    // Keeping the source turns the fast paths off.
    let general = read_records(bytes, Options { keep_source: true, ..Options::default() });
    let strip_extras =
        |record: &Record| Record::new(record.line, record.style, record.position.clone());
    assert_eq!(records, general.iter().map(strip_extras).collect::<Vec<_>>());
    records
}
