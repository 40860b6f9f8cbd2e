//! Grades a whole class.

pub mod column;
pub mod copies;
pub mod feedback_zip;
pub mod folder;
pub mod gradebook;
pub mod grades;
pub mod grading;
pub mod letter;
pub mod marks;
pub mod names;
pub mod overview;
pub mod record;
pub mod row;
pub mod stored;
pub mod summary;
pub mod uploads;
