//! Validation of puzzles and answers, with a diagnosis of each failure.
//!
//! [`rules`] finds the violations that need no search: [`Conflict`]s and [`DomainWipeout`]s
//! (blocks). A [`Checker`] also searches, and diagnoses a puzzle that has no solution or several.
//! [`grade()`] grades an answer, and a [`Pairing`] aligns the answers of a file with their puzzles.
//!
//! ```
//! use ninefold::check::{self, Checker, Status};
//! use ninefold::{Grid, Position, Shape};
//!
//! let values = [1, 0, 0, 1, 0, 0, 2, 0, 0, 3, 0, 0, 0, 0, 0, 4];
//! let position = Position::from(Grid::from_values(Shape::new(2, 2)?, &values)?);
//! let conflicts = check::rules(&position).conflicts;
//! assert_eq!(conflicts[0].to_string(), "1 is repeated in row 1: r1c1 and r1c4");
//!
//! let report = Checker::default().check(&position);
//! assert_eq!(report.status, Status::None);
//! assert_eq!(report.culprits, ["r1c1".parse()?, "r1c4".parse()?]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod alignment;
mod ambiguous;
mod checker;
mod grade;
mod oracle;
mod pairing;
mod report;
mod substitutions;
mod typos;
mod unsolvable;
mod unsolvable_message;
mod violations;

pub use alignment::{Alignment, AlignmentError};
pub use checker::{Checker, rules};
pub use grade::{Grade, Verdict, grade};
pub use pairing::Pairing;
pub use report::{Report, Status, Substitution, Typo};
pub use unsolvable_message::no_solution;
pub use violations::{Conflict, DomainWipeout, find_conflicts};
