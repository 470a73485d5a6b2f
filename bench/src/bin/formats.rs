//! The read and write throughput of each format, relative to the line format.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Parser;
use ninefold::Position;
use ninefold::format::{Format, Options, Reader, Style, Symbols, to_line};
use ninefold_bench::{
    BenchmarkCase, format_significant, measure_elapsed, measure_interleaved, print_table_header,
    print_table_row, read_puzzles,
};

#[derive(Parser)]
struct Args {
    /// A file of 9x9 puzzles, which are written in each format and read back
    puzzles: PathBuf,
    /// Time only the formats with these names
    #[arg(long, value_delimiter = ',')]
    only: Vec<String>,
    #[arg(long = "rounds", value_name = "ROUNDS", default_value_t = 10)]
    round_count: usize,
}

fn main() -> Result<()> {
    let args = Args::parse();
    let puzzles = read_puzzles(&args.puzzles, 20_000)?;
    let mut files = vec![];
    for format in Format::ALL {
        files.push((format.as_str(), write_puzzles(format, &puzzles)?));
    }
    files.extend(create_read_only_inputs(&puzzles)?);
    let with_progress: Vec<Position> = puzzles.iter().map(add_candidates).collect::<Result<_>>()?;
    for (name, format) in [
        ("packed, with candidates", Format::Packed),
        ("s9b, with candidates", Format::S9b),
        ("hodoku, with candidates", Format::Hodoku),
        ("json, with candidates", Format::Json),
    ] {
        files.push((name, write_puzzles(format, &with_progress)?));
    }
    files.retain(|(name, _)| {
        *name == "line" || args.only.is_empty() || args.only.iter().any(|only| only == name)
    });

    let puzzle_count = puzzles.len();
    let mut readers: Vec<BenchmarkCase> = files
        .iter()
        .map(|(_, file)| Box::new(move || measure_read(file, puzzle_count)) as BenchmarkCase)
        .collect();
    let times = measure_interleaved(args.round_count, &mut readers)?;
    let line_throughput = files[0].1.len() as f64 / times[0];

    print_table_header(&[
        "Format",
        "Read, ns a puzzle",
        "Read, MB/s",
        "Share of lines' MB/s",
        "Write, ns a puzzle",
    ]);
    for ((name, file), time) in files.iter().zip(times) {
        let throughput = file.len() as f64 / time;
        let format_time = |time: f64| format_significant(time * 1e9 / puzzle_count as f64);
        let write_time =
            name.parse().ok().map(|format| measure_write(format, &puzzles)).transpose()?;
        let write_time = write_time.map(format_time).unwrap_or_default();
        print_table_row(&[
            name.to_string(),
            format_time(time),
            format_significant(throughput / 1e6),
            format!("{:.2}", throughput / line_throughput),
            write_time,
        ]);
    }
    Ok(())
}

fn write_puzzles(format: Format, puzzles: &[Position]) -> Result<Vec<u8>> {
    let mut file = format.get_header().as_bytes().to_vec();
    puzzles.iter().try_for_each(|puzzle| Style::from(format).write(&mut file, puzzle))?;
    file.extend(format.get_footer().bytes());
    Ok(file)
}

/// Returns `puzzle` with explicit candidates, one of which is eliminated.
fn add_candidates(puzzle: &Position) -> Result<Position> {
    let mut pencil = puzzle.to_pencil();
    if let Some(cell) = puzzle.digits().iter_blanks().find(|&cell| pencil.get(cell).len() > 2) {
        pencil.set(cell, pencil.get(cell).iter().skip(1).collect())?;
    }
    Ok(Position::new(puzzle.givens().clone(), None, Some(pencil))?)
}

fn measure_write(format: Format, puzzles: &[Position]) -> Result<f64> {
    let mut output = Vec::new();
    let run_round = || {
        let (written, time) = measure_elapsed(|| {
            puzzles.chunks(512).try_for_each(|batch| {
                output.clear();
                batch.iter().try_for_each(|puzzle| Style::from(format).write(&mut output, puzzle))
            })
        });
        Ok(written.map(|()| time)?)
    };
    Ok(measure_interleaved(3, &mut [Box::new(run_round)])?[0])
}

/// Creates files in common layouts that are read but never written.
fn create_read_only_inputs(puzzles: &[Position]) -> Result<[(&'static str, Vec<u8>); 7]> {
    let (mut kaggle, mut quoted) =
        (b"quizzes,solutions\n".to_vec(), b"source,question,answer,rating\n".to_vec());
    let (mut named, mut numbers, mut lists) = (vec![], vec![], vec![]);
    let (mut titled, mut objects) = (vec![], vec![]);
    for (index, puzzle) in puzzles.iter().enumerate() {
        let line = to_line(puzzle.givens(), Symbols::Digits);
        // The reader skips this column, so its digits do not matter.
        let solution = line.replace('.', "1");
        let values = puzzle.givens().as_values();
        writeln!(kaggle, "{},{solution}", line.replace('.', "0"))?;
        writeln!(quoted, r#""set {index}","{line}","{solution}",7"#)?;
        writeln!(named, "puzzle-{index} {line} ED=7.2/1.2/1.2")?;
        writeln!(numbers, "{}", values.iter().map(u8::to_string).collect::<Vec<_>>().join(" "))?;
        writeln!(lists, "{:?}", values.chunks(9).collect::<Vec<_>>())?;
        writeln!(titled, "Grid {index:02}")?;
        Style::from(Format::Compact).write(&mut titled, puzzle)?;
        let level = ["easy", "medium", "extreme"][usize::from(values[0]) % 3];
        writeln!(objects, r#"{{"puzzle":"{line}","solution":"{solution}","level":"{level}"}}"#)?;
    }
    Ok([
        ("Kaggle rows", kaggle),
        ("quoted rows", quoted),
        ("named lines", named),
        ("numbers", numbers),
        ("nested lists", lists),
        ("titled grids", titled),
        ("json of varying length", objects),
    ])
}

/// Reads `file` from a stream in batches, as the command line does.
fn measure_read(file: &[u8], expected_count: usize) -> Result<std::time::Duration> {
    let (puzzle_count, time) = measure_elapsed(|| {
        let (mut reader, mut batch, mut puzzle_count) =
            (Reader::new(file, Options::default()), vec![], 0);
        while reader.read_batch(&mut batch, 2048)? > 0 {
            puzzle_count += batch.iter().filter(|record| record.position.is_ok()).count();
            batch.clear();
        }
        anyhow::Ok(puzzle_count)
    });
    ensure!(puzzle_count? == expected_count, "the puzzle count differs from {expected_count}");
    Ok(time)
}
