//! Single-threaded rating of 9x9 puzzles compared with other raters: speed and agreement.

use std::path::PathBuf;

use anyhow::Result;
use clap::Parser;
use ninefold::format::{Symbols, to_line};
use ninefold::logic::{Rater, Rating};
use ninefold_bench::{
    Peer, format_significant, get_corpus_set_paths, get_set_name, measure_elapsed,
    print_table_header, print_table_row, read_puzzles, write_temporary_file,
};

const SETS: [&str; 3] = ["unbiased.txt", "top1465.txt", "hardest1106.txt"];

#[derive(Parser)]
struct Args {
    /// Files of proper 9x9 puzzles [default: three sets of NINEFOLD_CORPUS]
    files: Vec<PathBuf>,

    /// NAME=COMMAND, with `{file}` for a puzzle file. It must print one line per puzzle, ending in
    /// ER/EP/ED
    #[arg(long)]
    peer: Vec<Peer>,

    /// The maximum number of puzzles per file, sampled evenly
    #[arg(long = "most", value_name = "MOST", default_value_t = 2000)]
    max_puzzle_count: usize,
}

fn main() -> Result<()> {
    let mut args = Args::parse();
    if args.files.is_empty() {
        args.files = get_corpus_set_paths(&SETS)?;
    }
    let peers = args.peer.iter().flat_map(|peer| [&peer.name, "Ratio", "Same ER"]);
    print_table_header(
        &["ms a puzzle", "Puzzles", "Ninefold"].into_iter().chain(peers).collect::<Vec<_>>(),
    );
    for path in &args.files {
        let puzzles = read_puzzles(path, args.max_puzzle_count)?;
        let file = write_temporary_file(
            puzzles.iter().map(|puzzle| to_line(puzzle.digits(), Symbols::Digits)),
        )?;
        let (mut rater, puzzle_count) = (Rater::new(), puzzles.len() as f64);
        let (ratings, ninefold_time) = measure_elapsed(|| {
            puzzles.iter().map(|puzzle| rater.rate(puzzle)).collect::<Result<Vec<_>, _>>()
        });
        let ratings = ratings?;
        let mut row = vec![
            get_set_name(path),
            puzzle_count.to_string(),
            format_significant(1e3 * ninefold_time.as_secs_f64() / puzzle_count),
        ];
        for peer in &args.peer {
            let (output, time) = peer.run_command(&[("{file}", &file.path().to_string_lossy())])?;
            let pairs = output.lines().zip(&ratings);
            let match_count = pairs
                .filter(|(line, expected)| parse_rating(line) == Some(expected.rating))
                .count();
            row.push(format_significant(1e3 * time.as_secs_f64() / puzzle_count));
            row.push(format_significant(time.div_duration_f64(ninefold_time)));
            row.push(format!("{:.1}%", 100.0 * match_count as f64 / puzzle_count));
        }
        print_table_row(&row);
    }
    Ok(())
}

fn parse_rating(line: &str) -> Option<Rating> {
    line.trim_end().rsplit([' ', '=']).next()?.split('/').next()?.parse().ok()
}
