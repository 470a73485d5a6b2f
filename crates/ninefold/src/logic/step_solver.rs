//! Applies steps to one position, always with the first technique that has a match.

use std::ops::ControlFlow::Break;

use rustc_hash::FxHashSet;

use super::board::{Board, CellBitSet, Geometry};
use super::change_tracker::{ChangeTracker, Changes};
use super::find::singles::{self, Single};
use super::find::{
    CONTINUE, Effect, FinderCache, FinderOptions, Flow, PatternMatch, Visitor, templates,
    visit_technique_matches,
};
use super::forcing::ForcingChainFinder;
use super::optimizations::are_optimizations_enabled;
use super::uniqueness_oracle::{SolutionCount, UniquenessOracle};
use super::work_budget::WorkBudget;
use super::{Contradiction, Status, Step, Technique, TechniqueSet};
use crate::grid::{DigitSet, Position};
use crate::stop::Stopped;

/// The `ChangeTracker` index of the template search. The techniques have the lower indices.
const TEMPLATE_SEARCH_INDEX: usize = Technique::ALL.len();

/// The techniques that have a statically dispatched fast path.
const SINGLES: [Technique; 3] =
    [Technique::FullHouse, Technique::HiddenSingle, Technique::NakedSingle];

pub struct StepSolver<'a, G: Geometry> {
    pub board: Board<G>,
    oracle: UniquenessOracle<'a>,
    chain_finder: &'a mut ForcingChainFinder,
    budget: WorkBudget,
    techniques: TechniqueSet,
    is_pruned: bool,
    /// Allocated when singles are first stuck, so never for an easy puzzle.
    change_tracker: Option<Box<ChangeTracker<G, { TEMPLATE_SEARCH_INDEX + 1 }>>>,
    /// The digits that may have a candidate in no template.
    uncovered_digits: DigitSet,
}

/// A callback that receives each match before it is applied.
type StepObserver<'a, G> = dyn FnMut(&Board<G>, &dyn PatternMatch<G>, Technique) + 'a;

impl<'a, G: Geometry> StepSolver<'a, G> {
    pub fn new(
        geometry: G,
        oracle: UniquenessOracle<'a>,
        mut techniques: TechniqueSet,
        chain_finder: &'a mut ForcingChainFinder,
        budget: WorkBudget,
    ) -> Self {
        let is_pruned = oracle.position.get_candidates().is_none();
        if is_pruned {
            techniques.insert(Technique::Prune);
        }
        chain_finder.clear_cache();
        let (board, uncovered_digits) = (Board::new(geometry, oracle.position), DigitSet::EMPTY);
        Self {
            board,
            oracle,
            chain_finder,
            budget,
            techniques,
            is_pruned,
            change_tracker: None,
            uncovered_digits,
        }
    }

    /// Passes the next step to `observe_step` and applies it. Returns its technique, or `None` if
    /// no step exists.
    #[inline]
    pub fn apply_next_step(
        &mut self,
        observe_step: impl FnMut(&Board<G>, &dyn PatternMatch<G>, Technique),
    ) -> Result<Option<Technique>, Stopped> {
        self.apply_next_step_among(self.techniques, observe_step)
    }

    /// [`apply_next_step`](Self::apply_next_step), but after pruning and singles tries only
    /// `allowed_techniques`.
    #[inline]
    pub fn apply_next_step_among(
        &mut self,
        allowed_techniques: TechniqueSet,
        mut observe_step: impl FnMut(&Board<G>, &dyn PatternMatch<G>, Technique),
    ) -> Result<Option<Technique>, Stopped> {
        if !self.is_pruned && self.techniques.contains(Technique::Prune) {
            let changes = Changes::cover_board(&self.board);
            let applied_technique = self.try_technique(
                Technique::Prune,
                changes,
                &FinderCache::default(),
                &mut observe_step,
            )?;
            if applied_technique.is_some() {
                return Ok(applied_technique);
            }
            // `place_digit` keeps the board pruned from now on.
            self.is_pruned = true;
        }
        if let Some((technique, single)) = self.find_next_single() {
            observe_step(&self.board, &single, technique);
            self.board.place_digit(single.cell, single.digit);
            return Ok(Some(technique));
        }
        if self.board.get_unfilled_cells().is_empty() || self.board.find_contradiction().is_some() {
            return Ok(None);
        }
        let tried_techniques = TechniqueSet::from_iter(SINGLES).with_member(Technique::Prune);
        self.try_techniques(
            (self.techniques & allowed_techniques) - tried_techniques,
            &mut observe_step,
        )
    }

    #[inline]
    fn find_next_single(&self) -> Option<(Technique, Single)> {
        let mut next_match = None;
        for technique in SINGLES {
            let select_single = |single| {
                next_match = Some((technique, single));
                Break(())
            };
            let flow = match technique {
                _ if !self.techniques.contains(technique) => CONTINUE,
                Technique::FullHouse => singles::visit_full_houses(&self.board, select_single),
                Technique::HiddenSingle => {
                    singles::visit_hidden_singles(&self.board, select_single)
                }
                _ => singles::visit_naked_singles(&self.board, select_single),
            };
            if flow.is_break() {
                break;
            }
        }
        next_match
    }

    /// Applies a step of the first of `techniques` that has one. Searches only pending changes.
    fn try_techniques(
        &mut self,
        techniques: TechniqueSet,
        observe_step: &mut StepObserver<G>,
    ) -> Result<Option<Technique>, Stopped> {
        let mut change_tracker =
            self.change_tracker.take().unwrap_or_else(|| Box::new(ChangeTracker::new(&self.board)));
        change_tracker.record_changes(&self.board);
        let (cache, mut applied_technique) = (FinderCache::default(), None);
        for technique in techniques {
            self.budget.check_deadline()?;
            let mut changes = change_tracker.get_pending_changes(technique as usize);
            if technique.get_facts().uses_template_filter && are_optimizations_enabled() {
                let changed_digits =
                    change_tracker.get_pending_changes(TEMPLATE_SEARCH_INDEX).digits;
                self.uncovered_digits = (self.uncovered_digits - changed_digits)
                    | templates::find_uncovered_digits(&self.board, changed_digits);
                change_tracker.clear_pending_changes(TEMPLATE_SEARCH_INDEX);
                changes.digits &= self.uncovered_digits;
            }
            if !changes.digits.is_empty() {
                applied_technique = self.try_technique(technique, changes, &cache, observe_step)?;
            }
            if applied_technique.is_some() {
                break;
            }
            if are_optimizations_enabled() {
                change_tracker.clear_pending_changes(technique as usize);
            }
        }
        self.change_tracker = Some(change_tracker);
        Ok(applied_technique)
    }

    fn try_technique(
        &mut self,
        requested: Technique,
        changes: Changes<G::CellBitSet>,
        cache: &FinderCache<G>,
        observe_step: &mut StepObserver<G>,
    ) -> Result<Option<Technique>, Stopped> {
        let (mut effect, mut applied_technique) = (Effect::default(), None);
        self.visit_matches(requested, Some(changes), cache, &mut |board, pattern_match| {
            pattern_match.collect_effect(board, &mut effect);
            if effect.is_empty() {
                return CONTINUE;
            }
            observe_step(
                board,
                pattern_match,
                *applied_technique.insert(pattern_match.get_technique(requested)),
            );
            Break(())
        })?;
        effect.apply_to(&mut self.board);
        Ok(applied_technique)
    }

    /// Selects `techniques`, and returns one step for each distinct nonempty effect of their
    /// matches. A hidden single in a cell with one candidate is listed only if
    /// `includes_naked_singles`.
    pub fn list_steps(
        &mut self,
        techniques: TechniqueSet,
        includes_naked_singles: bool,
    ) -> Result<Vec<Step>, Stopped> {
        self.techniques = techniques;
        self.chain_finder.clear_cache();
        let (mut steps, mut effects, cache) =
            (Vec::new(), FxHashSet::default(), FinderCache::default());
        for technique in techniques {
            let skips_naked_singles =
                technique == Technique::HiddenSingle && !includes_naked_singles;
            self.visit_matches(technique, None, &cache, &mut |board, pattern_match| {
                let mut effect = Effect::default();
                pattern_match.collect_effect(board, &mut effect);
                effect.sort_removals();
                let is_skipped = skips_naked_singles
                    && effect
                        .placement
                        .is_some_and(|placement| board.get_candidates(placement.cell).len() == 1);
                if !is_skipped && !effect.is_empty() && effects.insert(effect) {
                    steps.push(pattern_match.to_step(board, technique));
                }
                CONTINUE
            })?;
            self.budget.check_deadline()?;
        }
        Ok(steps)
    }

    /// Visits the matches of `technique` that involve `changes`, or all matches if that is `None`.
    #[inline]
    fn visit_matches(
        &mut self,
        technique: Technique,
        changes: Option<Changes<G::CellBitSet>>,
        cache: &FinderCache<G>,
        visit: &mut impl FnMut(&Board<G>, &dyn PatternMatch<G>) -> Flow,
    ) -> Result<(), Stopped> {
        let facts = technique.get_facts();
        let needs_uniqueness_check = facts.needs_uniqueness || facts.is_slow_without_uniqueness;
        if self.board.get_size() > facts.max_grid_size
            || needs_uniqueness_check && self.oracle.count_solutions()? != SolutionCount::One
        {
            return Ok(());
        }
        let (board, finds_all) = (&self.board, changes.is_none());
        let visit: Visitor<G> = &mut |pattern_match| visit(board, pattern_match);
        if facts.is_forcing_chain {
            return self.chain_finder.find_chains(board, technique, finds_all, &self.budget, visit);
        }
        let options = FinderOptions {
            finds_all,
            techniques: self.techniques,
            changes: changes.unwrap_or_else(|| Changes::cover_board(board)),
            has_unique_digit_solution: needs_uniqueness_check
                && self.oracle.has_unique_digit_solution()?,
        };
        visit_technique_matches(board, technique, options, cache, visit);
        Ok(())
    }

    /// Returns whether singles, intersections and static chains of any length solve the board.
    pub fn is_solvable_by_static_chains(&mut self) -> bool {
        self.chain_finder.is_solvable_by_static_chains(&self.board, u8::MAX)
    }

    /// Returns a constraint that the board violates directly, if any.
    pub fn find_contradiction(&self) -> Option<Contradiction> {
        self.board.find_duplicate_digit().or_else(|| self.board.find_contradiction())
    }

    /// Returns whether every cell is filled without a contradiction.
    pub fn is_solved(&self) -> bool {
        // A duplicate in a full house leaves another digit with no cell, so no duplicate check is
        // needed.
        self.board.get_unfilled_cells().is_empty() && self.board.find_contradiction().is_none()
    }

    /// Returns the board's status, which is `unsolved_status` if it is unsolved and has one
    /// solution.
    pub fn compute_status(&mut self, unsolved_status: Status) -> Result<Status, Stopped> {
        if self.is_solved() {
            return Ok(Status::Solved);
        }
        Ok(match self.oracle.count_solutions()? {
            SolutionCount::None => Status::None,
            SolutionCount::Multiple => Status::Multiple,
            SolutionCount::One => unsolved_status,
        })
    }

    /// Converts the board to a position with the givens of the start position.
    pub fn to_position(&self) -> Position {
        let givens = self.oracle.position.givens().clone();
        let candidates =
            (!self.board.get_unfilled_cells().is_empty()).then(|| self.board.to_pencil());
        Position::new(givens, Some(self.board.to_grid()), candidates)
            .expect("the board has the shape of the start position")
    }
}
