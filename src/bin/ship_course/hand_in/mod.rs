//! Finds each student's files in a download, which is a folder or a zip. Nothing here changes the download.

mod class;
mod clutter;
mod contents;
mod layout;
mod listing;
pub mod matching;
pub mod modules;
pub mod readings;
mod student;

pub use class::Class;
pub use clutter::is_clutter;
pub use contents::{HandIn, read_one, read_own};
pub use student::Student;
