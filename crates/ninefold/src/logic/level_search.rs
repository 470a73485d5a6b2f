//! Computes a level from the effects of steps, without building the steps.

use super::board::{Board, CellBitSet, Geometry};
use super::find::singles;
use super::optimizations::are_optimizations_enabled;
use super::step_solver::StepSolver;
use super::{Level, Status, Technique};
use crate::stop::Stopped;

/// Returns the level if it is at most `max_level`. `step_solver` must have the techniques of
/// `max_level`, except for forcing chains.
pub fn find_level<G: Geometry>(
    step_solver: &mut StepSolver<G>,
    max_level: Level,
) -> Result<Option<Level>, Stopped> {
    let mut hardest_technique = Technique::Prune;
    singles::place_all_singles(&mut step_solver.board, true);
    while let Some(technique) =
        step_solver.apply_next_step_among(Level::Hard.techniques(), |_, _, _| ())?
    {
        hardest_technique = hardest_technique.max(technique);
        singles::place_all_singles(&mut step_solver.board, true);
    }
    if step_solver.is_solved() || max_level < Level::Expert {
        return Ok(step_solver.is_solved().then(|| hardest_technique.level()));
    }
    if is_solvable_at_expert_level(step_solver)? {
        return Ok(Some(Level::Expert));
    }
    if max_level < Level::Extreme {
        return Ok(None);
    }
    // There is no harder level, so the forcing chains need not be found.
    Ok((step_solver.compute_status(Status::Stuck)? == Status::Stuck).then_some(Level::Extreme))
}

/// After any elimination, a static chain still holds or reduces to singles. A path therefore cannot
/// get stuck where static chains solve the board, and their closure costs far less than a path.
/// Otherwise the steps are applied in order, since an elimination can destroy a uniqueness pattern.
fn is_solvable_at_expert_level<G: Geometry>(
    step_solver: &mut StepSolver<G>,
) -> Result<bool, Stopped> {
    let mut should_test_static_chains = true;
    while step_solver.board.find_contradiction().is_none() {
        if step_solver.is_solved()
            || should_test_static_chains
                && are_optimizations_enabled()
                && step_solver.is_solvable_by_static_chains()
        {
            return Ok(true);
        }
        let Some(technique) = step_solver.apply_next_step(|_, _, _| ())? else { break };
        should_test_static_chains =
            technique.needs_uniqueness() || technique.get_facts().exceeds_static_chains;
        singles::place_all_singles(&mut step_solver.board, true);
    }
    Ok(false)
}

/// Returns whether the puzzle is extreme and also stays open, which is faster to refute. The board's
/// [openness](compute_openness) must be at least `min_openness[0]` until the hard techniques are
/// stuck, and at least `min_openness[1]` until the expert ones are. Both must be positive.
///
/// `step_solver` must have the expert techniques, and a position with one solution.
pub fn is_open_and_extreme<G: Geometry>(
    step_solver: &mut StepSolver<G>,
    min_openness: [usize; 2],
) -> Result<bool, Stopped> {
    for (level, min_openness) in [Level::Hard, Level::Expert].into_iter().zip(min_openness) {
        loop {
            singles::place_all_singles(&mut step_solver.board, true);
            if compute_openness(&step_solver.board) < min_openness {
                return Ok(false);
            }
            if step_solver.apply_next_step_among(level.techniques(), |_, _, _| ())?.is_none() {
                break;
            }
        }
    }
    Ok(true)
}

/// A heuristic for how few strong links remain: the number of false candidates, less four for each
/// bivalue cell. It is 0 for a solved board.
fn compute_openness<G: Geometry>(board: &Board<G>) -> usize {
    let candidate_count: usize =
        board.iter_digits().map(|digit| board.get_candidate_cells(digit).len()).sum();
    let false_candidate_count = candidate_count - board.get_shape().cell_count();
    false_candidate_count.saturating_sub(4 * board.get_bivalue_cells().len())
}
