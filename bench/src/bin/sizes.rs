//! Grids of other sizes, compared with SAT solvers.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use batsat::{BasicSolver, Lit, SolverInterface, lbool};
use clap::Parser;
use ninefold::{Cell, Digit, Grid, Outcome, Position, Shape, Solver};
use ninefold_bench::{
    Peer, format_significant, get_set_name, measure_elapsed, print_table_header, print_table_row,
    read_puzzles, write_temporary_file,
};

/// Mean milliseconds per puzzle, on one thread. Brackets show the number of runs that a peer did
/// not finish
#[derive(Parser)]
struct Args {
    /// Puzzle files, or a box shape such as 6x6 for its empty grid
    #[arg(required = true)]
    sets: Vec<PathBuf>,

    /// A SAT solver as NAME=COMMAND, where {file} stands for a DIMACS file
    #[arg(long = "peer")]
    peers: Vec<Peer>,

    /// Skip batsat, which has no timeout
    #[arg(long)]
    no_batsat: bool,

    /// Include the uniqueness check. The peers get a blocking clause for one solution
    #[arg(long)]
    proof: bool,

    /// Use at most this many puzzles of each set
    #[arg(long = "most", value_name = "MOST", default_value_t = usize::MAX, hide_default_value = true)]
    max_puzzle_count: usize,

    /// Measure CPU time at 10 ms resolution (Linux only), for long runs on a loaded machine
    #[arg(long)]
    cpu_time: bool,
}

/// A peer's total time on a set, and the number of puzzles that it did not decide.
#[derive(Clone, Copy, Default)]
struct PeerTotals {
    seconds: f64,
    undecided_count: usize,
}

fn main() -> Result<()> {
    let args = Args::parse();
    let peers = args.peers.iter().map(|peer| peer.name.as_str());
    let peers: Vec<&str> = peers.chain((!args.no_batsat).then_some("batsat")).collect();
    print_table_header(
        &[&["Set", "Ninefold", "One a call", "Slowest"], &peers[..], &["x best peer"]].concat(),
    );
    for set in &args.sets {
        let puzzles = match set.to_string_lossy().parse::<Shape>() {
            Ok(shape) => vec![Grid::empty(shape).into()],
            Err(_) => read_puzzles(set, args.max_puzzle_count)?,
        };
        let (mut solver, mut puzzle_times) = (Solver::new(), Vec::new());
        let mut peer_totals = vec![PeerTotals::default(); peers.len()];
        for puzzle in &puzzles {
            let solve =
                || if args.proof { solver.solve(puzzle) } else { solver.find_first(puzzle) };
            let (outcome, seconds) = measure_seconds(&args, solve)?;
            puzzle_times.push(seconds);
            if !peers.is_empty() {
                run_peers(&args, puzzle, &outcome, &mut peer_totals)?;
            }
        }

        let format_mean = |seconds: f64| format_significant(1e3 * seconds / puzzles.len() as f64);
        let (total_time, max_time) =
            (puzzle_times.iter().sum(), puzzle_times.iter().copied().fold(0., f64::max));
        // Up to 16x16 the puzzles of a file share the lanes, as they do on the command line.
        let mut batch_time: f64 = total_time;
        if puzzles.iter().all(|puzzle| puzzle.get_shape().get_size() <= 16) {
            let mut solve_all = || {
                if args.proof {
                    solver.solve_all(&puzzles)
                } else {
                    solver.find_first_all(&puzzles)
                }
            };
            solve_all();
            batch_time = measure_seconds(&args, solve_all)?.1;
        }
        let best_peer_time = peer_totals.iter().map(|totals| totals.seconds).reduce(f64::min);
        let mut row = vec![format!("`{}` ({})", get_set_name(set), puzzles.len())];
        row.extend([
            format_mean(batch_time),
            format_mean(total_time),
            format_significant(1e3 * max_time),
        ]);
        row.extend(peer_totals.iter().map(|totals| match totals.undecided_count {
            0 => format_mean(totals.seconds),
            undecided_count => format!("{} [{undecided_count}]", format_mean(totals.seconds)),
        }));
        row.push(
            best_peer_time
                .map(|best_peer_time| format_significant(best_peer_time / batch_time))
                .unwrap_or_default(),
        );
        print_table_row(&row);
    }
    Ok(())
}

/// Runs each peer on `puzzle`, and checks its result against `outcome`.
fn run_peers(
    args: &Args,
    puzzle: &Position,
    outcome: &Outcome,
    peer_totals: &mut [PeerTotals],
) -> Result<()> {
    let mut formula = CnfFormula::new(puzzle);
    if args.proof {
        formula.add_blocking_clause(outcome.get_solution().context("a puzzle has no solution")?);
    }
    let expected = !matches!(outcome, Outcome::Unique(_) | Outcome::None);
    let file = write_temporary_file(formula.iter_dimacs_lines())?;
    let path = file.path().to_string_lossy();
    for (index, totals) in peer_totals.iter_mut().enumerate() {
        let (answer, seconds) = measure_seconds(args, || match args.peers.get(index) {
            Some(peer) => {
                peer.run_command(&[("{file}", &path)]).map(|(output, _)| parse_sat_result(&output))
            }
            None => Ok(Some(formula.is_satisfiable())),
        })?;
        let answer = answer?;
        ensure!(answer != Some(!expected), "a peer disagrees on\n{}", puzzle.digits());
        totals.seconds += seconds;
        totals.undecided_count += usize::from(answer.is_none());
    }
    Ok(())
}

fn parse_sat_result(output: &str) -> Option<bool> {
    output.lines().find_map(|line| match line {
        "s SATISFIABLE" => Some(true),
        "s UNSATISFIABLE" => Some(false),
        _ => None,
    })
}

fn measure_seconds<T>(args: &Args, operation: impl FnOnce() -> T) -> Result<(T, f64)> {
    let start_seconds = args.cpu_time.then(read_cpu_seconds).transpose()?;
    let (result, elapsed) = measure_elapsed(operation);
    let seconds = match start_seconds {
        Some(start_seconds) => read_cpu_seconds()? - start_seconds,
        None => elapsed.as_secs_f64(),
    };
    Ok((result, seconds))
}

/// The user and system time of this process and of its finished children.
fn read_cpu_seconds() -> Result<f64> {
    let status = std::fs::read_to_string("/proc/self/stat")?;
    let ticks = status.split(' ').skip(13).take(4).map(str::parse::<f64>);
    Ok(ticks.sum::<Result<f64, _>>()? / 100.)
}

/// The pairwise CNF encoding: one variable per candidate that the givens allow, and for each
/// exactly-one constraint an at-least-one clause and binary at-most-one clauses.
struct CnfFormula {
    candidates: Vec<(Cell, Digit)>,
    clauses: Vec<Vec<i32>>,
}

impl CnfFormula {
    fn new(puzzle: &Position) -> Self {
        let (shape, pencil) = (puzzle.get_shape(), puzzle.to_pencil());
        let iter_candidates = |cell| pencil.get(cell).iter().map(move |digit| (cell, digit));
        let candidates: Vec<_> = puzzle.digits().iter_blanks().flat_map(iter_candidates).collect();
        let mut constraints = std::collections::BTreeMap::<_, Vec<i32>>::new();
        for (variable, &(cell, digit)) in (1..).zip(&candidates) {
            let in_houses = shape.get_houses(cell).map(|house| Err((house, digit)));
            for constraint in [Ok(cell)].into_iter().chain(in_houses) {
                constraints.entry(constraint).or_default().push(variable);
            }
        }
        let mut clauses = Vec::new();
        for constraint in constraints.into_values() {
            for (index, first) in constraint.iter().enumerate() {
                clauses.extend(constraint[index + 1..].iter().map(|second| vec![-first, -second]));
            }
            clauses.push(constraint);
        }
        clauses.sort();
        clauses.dedup();
        Self { candidates, clauses }
    }

    fn add_blocking_clause(&mut self, solution: &Grid) {
        let placed = (1..)
            .zip(&self.candidates)
            .filter(|(_, (cell, digit))| solution.get(*cell) == Some(*digit));
        self.clauses.push(placed.map(|(variable, _): (i32, _)| -variable).collect());
    }

    fn iter_dimacs_lines(&self) -> impl Iterator<Item = String> {
        let header = format!("p cnf {} {}", self.candidates.len(), self.clauses.len());
        let format_clause = |clause: &Vec<i32>| {
            clause.iter().map(|literal| format!("{literal} ")).collect::<String>() + "0"
        };
        [header].into_iter().chain(self.clauses.iter().map(format_clause))
    }

    fn is_satisfiable(&self) -> bool {
        let (mut solver, mut literals) = (BasicSolver::default(), Vec::new());
        let variables: Vec<_> = self.candidates.iter().map(|_| solver.new_var_default()).collect();
        for clause in &self.clauses {
            literals.clear();
            literals.extend(clause.iter().map(|&literal| {
                Lit::new(variables[literal.unsigned_abs() as usize - 1], literal > 0)
            }));
            solver.add_clause_reuse(&mut literals);
        }
        solver.solve_limited(&[]) == lbool::TRUE
    }
}
