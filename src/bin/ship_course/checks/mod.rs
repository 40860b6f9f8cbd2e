//! Stage 4: runs programs, and gives verdicts. Each check is a row in a table.

mod explain;
pub mod game;
pub mod homework;
pub mod steps;
pub mod whole_games;

use crate::model::Check;

/// The names of the checks to run.
pub type Wanted<'a> = &'a [String];

pub fn is_wanted(check: &Check, wanted: Wanted) -> bool {
    wanted.iter().any(|name| name == check.name)
}
