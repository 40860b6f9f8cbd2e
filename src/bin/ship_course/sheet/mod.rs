//! CSV files, as platforms and spreadsheets save them.

mod cells;
mod file;

pub use cells::{id, never_a_formula, number};
pub use file::{MOST_MEGABYTES, Record, Sheet};
