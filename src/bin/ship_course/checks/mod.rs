//! Stage 4: logs in, verdicts out. Each check is a row in a table.

mod explain;
pub mod game;
pub mod homework;
pub mod steps;
pub mod whole_games;

use serde::{Deserialize, Serialize};

pub use explain::NOT_WRITTEN;

/// What a student and an instructor know of a check.
#[derive(Clone, Copy)]
pub struct Check {
    /// Rubrics and reports store this name, so it never changes.
    pub name: &'static str,
    pub points: f64,
    pub rule: &'static str,
    /// The usual cause of a failure.
    pub hint: &'static str,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Verdict {
    pub check: String,
    pub failure: Option<Failure>,
}

impl Verdict {
    pub fn new(check: &Check, failure: Option<Failure>) -> Verdict {
        Verdict {
            check: check.name.to_string(),
            failure,
        }
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Failure {
    /// A few words.
    pub summary: String,
    /// The difference, and how to see it again. Empty if an earlier failure says it all.
    pub detail: String,
    /// The whole log of the run that failed.
    pub log: String,
}

impl Failure {
    pub fn new(summary: impl Into<String>, detail: impl Into<String>) -> Failure {
        Failure {
            summary: summary.into(),
            detail: detail.into(),
            log: String::new(),
        }
    }
}

/// The names of the checks to run.
pub type Wanted<'a> = &'a [String];

fn is_wanted(check: &Check, wanted: Wanted) -> bool {
    wanted.iter().any(|name| name == check.name)
}
