//! Ratings on Sudoku Explainer's scale.
//!
//! The scale is defined by a procedure: try its rules in a fixed order, apply one match of the
//! first rule that has any, and repeat. The pattern finders are shared with the explanations. This
//! module holds what is specific to the scale: the rule order, the values, and the reduced effects.

mod direct;
mod loops;
mod rated_step;
mod rater;
mod rating_rules;
mod rating_solver;
mod report;
mod scale;

pub use rater::Rater;
pub use report::{Detail, Query, Ratings, Report, Unrated};
pub use scale::{ParseRatingError, Rating, RatingRange};
