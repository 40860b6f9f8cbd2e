//! CSV files, as platforms and spreadsheets save them.

mod cells;
mod file;
mod record;

pub use cells::{id, never_a_formula, number};
pub use file::{Change, Sheet};
pub use record::Record;
