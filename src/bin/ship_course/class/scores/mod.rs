//! What grading finds out about each student.

pub mod copies;
pub mod row;
pub mod stored;
