//! What the instructor and the students read.

pub mod grades;
pub mod history;
pub mod letter;
pub mod overview;
pub mod summary;
