//! Hints and explanations from a user's options, and the replay of a path.
//!
//! ```
//! use ninefold::explain::{Explainer, StepOptions, replay_steps};
//! use ninefold::{Position, Stop};
//!
//! let puzzle: Position = "1.4..2..2......1".parse()?;
//! let mut explainer = Explainer::new(StepOptions::default(), Stop::default());
//! let explanation = explainer.explain_puzzle(&puzzle);
//! assert!(explanation.path.end.get_solution().is_some());
//!
//! let positions = replay_steps(&explanation.start, &explanation.path.steps)?;
//! assert_eq!(positions[0], puzzle);
//! assert_eq!(positions[1].digits().filled_count(), 6);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use std::fmt;

use crate::draw::Walkthrough;
use crate::grid::{Grid, GridError, Position};
use crate::logic::{Hint, Logic, Mistake, Path, PathSummary, Step, TechniqueSet, to_unpruned};
use crate::stop::Stop;

/// The options that hints and explanations share.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct StepOptions {
    /// The techniques that the user selected. `None` allows all.
    pub techniques: Option<TechniqueSet>,
    /// Whether a puzzle without candidates starts with all of them in each blank.
    pub is_unpruned: bool,
}

/// A [`Logic`] that is configured by [`StepOptions`]. Reuse one instance for many calls.
pub struct Explainer {
    logic: Logic,
    options: StepOptions,
}

impl fmt::Debug for Explainer {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Explainer").field("options", &self.options).finish_non_exhaustive()
    }
}

/// A player's mistakes, and the path from the position that has them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Explanation {
    /// The position before the first step.
    pub start: Position,
    /// The mistakes in `start`.
    pub mistakes: Vec<Mistake>,
    /// The steps, and their result.
    pub path: Path,
}

impl Explainer {
    /// Creates an explainer that applies `stop` to each puzzle.
    pub fn new(options: StepOptions, stop: Stop) -> Self {
        let logic = options.techniques.into_iter().fold(Logic::new(), Logic::with_techniques);
        Self { logic: logic.with_stop(stop), options }
    }

    /// Returns the start position of `puzzle` and its [`Logic::hint`] or, if `list_all` is set, its
    /// [`Logic::hint_all`] of the selected techniques.
    pub fn find_hint(&mut self, puzzle: &Position, list_all: bool) -> (Position, Hint) {
        let start = self.create_start_position(puzzle);
        let hint = if list_all {
            self.logic.hint_all(&start, self.options.techniques)
        } else {
            self.logic.hint(&start)
        };
        (start, hint)
    }

    /// Finds the mistakes in `puzzle`, and every step that the selected techniques reach.
    pub fn explain_puzzle(&mut self, puzzle: &Position) -> Explanation {
        let start = self.create_start_position(puzzle);
        let (mistakes, path) = (self.logic.find_mistakes(&start), self.logic.path(&start));
        Explanation { start, mistakes, path }
    }

    fn create_start_position(&self, puzzle: &Position) -> Position {
        if self.options.is_unpruned { to_unpruned(puzzle) } else { puzzle.clone() }
    }
}

impl PathSummary {
    /// The final grid, if the path solved the puzzle.
    pub fn get_solution(&self) -> Option<&Grid> {
        self.get_level().map(|_| self.position.digits())
    }
}

impl Default for Walkthrough {
    /// An empty walkthrough with a generic title.
    fn default() -> Self {
        Self::new("Sudoku walkthrough")
    }
}

/// Applies `steps` in order from `start`, and returns the position before each. Fails if a step was
/// made for a larger grid.
pub fn replay_steps(start: &Position, steps: &[Step]) -> Result<Vec<Position>, GridError> {
    let mut position = start.clone();
    let apply_step =
        |step: &Step| step.apply(&position).map(|next| std::mem::replace(&mut position, next));
    steps.iter().map(apply_step).collect()
}
