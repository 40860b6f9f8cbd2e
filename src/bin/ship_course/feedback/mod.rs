//! One submission's outcome: whether it needs [`review`], and what the checks have found, in words.
//!
//! [`failures`], [`hints`], [`notes`] and [`reviews`] have the words, and put them into [`lines`].
//! The terminal, a feedback file, the overview and Gradescope's results all show those lines.

pub mod causes;
pub mod comparison;
pub mod failures;
pub mod gradescope;
mod hints;
pub mod lines;
mod notes;
pub mod outcome;
pub mod phrases;
pub mod progress;
pub mod review;
pub mod reviews;
pub mod terminal;
