//! Finds each student's files in a folder or a zip. Nothing here changes either.

mod class;
mod clutter;
mod contents;
mod layout;
mod left_out;
mod listing;
pub mod matching;
pub mod modules;
mod student;
mod unusable;

pub use class::Class;
pub use contents::{HandIn, read_one};
pub use left_out::LeftOut;
pub use student::Student;
pub use unusable::{no_program, two_programs, why_unread};
