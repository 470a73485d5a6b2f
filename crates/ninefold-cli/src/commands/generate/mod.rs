mod args;

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Once, OnceLock};
use std::time::{Duration, Instant};

use anyhow::{Context, ensure};
use indicatif::HumanCount;
use ninefold::Position;
use ninefold::draw::Picture;
use ninefold::format::{Format, Style};
use ninefold::generate::{GeneratedPuzzle, Generator, Progress, Request};
use ninefold::logic::{Level, Logic, Rater};
use ninefold::stop::{StopReason, Stopped};

pub use self::args::Args;
use crate::exit::{Exit, print_diagnostic};
use crate::options::generate_and_report_seed;
use crate::pipeline::{BatchWriter, FileType, ItemCounter, JsonObject, Output, Pipeline, Source};

/// After this long on one puzzle without `--timeout`, a warning is printed once.
const SLOW_WARNING_DELAY: Duration = Duration::from_secs(10);

/// The indices of the puzzles to generate. It ends early at the first puzzle that times out.
struct IndexSource<'a> {
    remaining: Range<u64>,
    first_missing_index: &'a AtomicU64,
}

impl Source for IndexSource<'_> {
    type Item = u64;

    /// Long enough for a batch of slow puzzles to fill the solver's SIMD lanes.
    const TARGET_BATCH_DURATION: Duration = Duration::from_millis(50);

    fn fill_batch(
        &mut self,
        batch: &mut Vec<u64>,
        limit: usize,
    ) -> Option<anyhow::Result<Arc<str>>> {
        self.remaining.end =
            self.remaining.end.min(self.first_missing_index.load(Ordering::Relaxed));
        batch.extend(self.remaining.by_ref().take(limit));
        (!batch.is_empty()).then(|| Ok(Arc::default()))
    }

    fn create_counter(&self) -> ItemCounter {
        let total = self.remaining.end - self.remaining.start;
        Box::new(move || Some(total))
    }
}

/// The state that all worker threads share.
struct SharedState<'a> {
    args: &'a Args,
    style: Style,
    draws_picture: bool,
    generated_count: AtomicU64,
    first_missing_index: AtomicU64,
    /// The limit that ended the run early, if one did.
    stop_reason: OnceLock<StopReason>,
    slow_warning: Once,
}

pub fn run_command(args: &Args) -> anyhow::Result<Exit> {
    let (requests, format) = (args.to_requests(), args.to.unwrap_or(Format::Line));
    requests.iter().try_for_each(|request| Generator::new(request.clone(), 0).map(drop))?;
    ensure!(requests.len() == 1 || args.start == 0, "--start takes one level at a time");
    let end_index =
        args.start.checked_add(args.puzzle_count).context("--start plus -n must be below 2^64")?;
    args.check_shape(format)?;

    let mut output = Output::open(args.output.output.as_deref(), FileType::Text)?;
    output.begin_format(args.to)?;
    let seed = args.seed.unwrap_or_else(generate_and_report_seed);
    let state = &SharedState {
        args,
        style: format.into(),
        draws_picture: args.puzzle_count == 1 && args.to.is_none() && output.is_terminal(),
        generated_count: AtomicU64::new(0),
        first_missing_index: AtomicU64::new(end_index),
        stop_reason: OnceLock::new(),
        slow_warning: Once::new(),
    };
    let source = IndexSource {
        remaining: args.start..end_index,
        first_missing_index: &state.first_missing_index,
    };
    let exit = Pipeline { source, output, thread_count: args.work.get_thread_count() }
        .run_workers(|| {
            let create_generator = |request: &Request| {
                let generator = Generator::new(request.clone(), seed)
                    .expect("each request was validated before the run");
                generator.with_stop(args.work.to_stop())
            };
            let mut generators: Vec<Generator> = requests.iter().map(create_generator).collect();
            let mut evaluators = (
                Logic::new().with_stop(args.work.to_stop()),
                Rater::new().with_stop(args.work.to_stop()),
            );
            move |indices: &[u64], writer: &mut BatchWriter<'_>| {
                for indices in indices.chunk_by(|&left, &right| {
                    args.get_level_index(left) == args.get_level_index(right)
                }) {
                    let level_index = args.get_level_index(indices[0]);
                    for generated in
                        state.generate_puzzles(&mut generators[level_index], indices, writer)
                    {
                        state.write_puzzle(
                            generated,
                            args.levels.get(level_index).copied(),
                            &mut evaluators,
                            writer,
                        );
                    }
                }
            }
        })?;

    let (generated_count, missing_index) = (
        state.generated_count.load(Ordering::Relaxed),
        state.first_missing_index.load(Ordering::Relaxed),
    );
    let Some(stop_reason) = state.stop_reason.get() else { return Ok(exit) };
    let requested_count = args.puzzle_count;
    print_diagnostic(format_args!(
        "ninefold: {stop_reason}: made {generated_count} of {requested_count}; the first that is missing is at --start {missing_index}"
    ));
    Ok(exit.max(Exit::Unanswered))
}

impl SharedState<'_> {
    /// Generates the puzzles of consecutive `indices`, up to the first that times out.
    fn generate_puzzles(
        &self,
        generator: &mut Generator,
        indices: &[u64],
        writer: &BatchWriter<'_>,
    ) -> Vec<GeneratedPuzzle> {
        let (first_index, start_time) = (indices[0], Instant::now());
        let on_progress = |Progress { number, attempt_count, nearest, .. }: Progress| {
            let nearest = self
                .args
                .givens
                .map(|_| format!(", nearest has {} givens", nearest.filled_count()));
            let progress_message = format!(
                "{} tried for puzzle {number}{}",
                HumanCount(attempt_count),
                nearest.unwrap_or_default()
            );
            if self.args.work.timeout.is_none() && start_time.elapsed() > SLOW_WARNING_DELAY {
                let advice = "such puzzles are rare, and may not exist; --timeout sets a limit";
                self.slow_warning.call_once(|| {
                    print_diagnostic(format_args!("ninefold: {progress_message}: {advice}"))
                });
            }
            writer.set_progress_message(progress_message);
        };
        let puzzles = generator
            .puzzles(first_index..first_index + indices.len() as u64)
            .with_progress_callback(on_progress);
        let store_reason = |stopped: Stopped| _ = self.stop_reason.set(stopped.get_reason());
        let generated: Vec<GeneratedPuzzle> =
            puzzles.map_while(|result| result.map_err(store_reason).ok()).collect();
        self.generated_count.fetch_add(generated.len() as u64, Ordering::Relaxed);
        if let Some(&missing_index) = indices.get(generated.len()) {
            self.first_missing_index.fetch_min(missing_index, Ordering::Relaxed);
        }
        generated
    }

    fn write_puzzle(
        &self,
        generated: GeneratedPuzzle,
        level: Option<Level>,
        (logic, rater): &mut (Logic, Rater),
        writer: &mut BatchWriter<'_>,
    ) {
        let (Args { rating, output, .. }, puzzle) = (self.args, Position::from(generated.puzzle));
        if output.json {
            let object = JsonObject::new(writer.get_buffer(), self.style.symbols);
            let mut object =
                object.add_puzzle_fields(&puzzle).add_grid("solution", &generated.solution);
            if level.is_some() || rating.is_some() {
                object = object
                    .add_field("level", &level.or_else(|| logic.level(&puzzle).ok()?))
                    .add_field("rating", &rater.rate(&puzzle).ok().map(|ratings| ratings.rating));
            }
            object.end_object();
        } else if self.draws_picture {
            writer.write_line(Picture::digits(&puzzle).with_symbols(self.style.symbols).to_ansi());
        } else {
            self.style
                .write_grid(writer.get_buffer(), puzzle.givens())
                .expect("check_shape validated the format");
        }
    }
}
