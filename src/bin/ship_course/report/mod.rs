//! Puts what the checks have found into words, and writes the files for a whole class.
//!
//! [`failures`], [`hints`], [`notes`] and [`reviews`] have the words. They make [`lines`], of which the
//! terminal, a feedback file, the overview and Gradescope's results are four views.

mod causes;
mod column;
mod common_mistakes;
pub mod comparison;
pub mod copies;
pub mod difference;
pub mod failures;
mod faults;
pub mod feedback;
pub mod feedback_zip;
pub mod gradebook;
pub mod grades;
pub mod gradescope;
mod hints;
pub mod lines;
pub mod marks;
pub mod names;
mod notes;
pub mod outcome;
pub mod overview;
pub mod phrases;
pub mod progress;
pub mod reviews;
pub mod row;
pub mod screen;
pub mod summary;

pub use column::EarlierColumn;
