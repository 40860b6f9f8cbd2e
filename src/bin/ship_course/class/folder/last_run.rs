//! `last-run.json`: what the last run has published and sent. It is read only to decide what to ask.
//!
//! Results folders store this file, so it may gain fields but never lose one.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::course::Rubric;

pub const FORMAT: u32 = 2;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct LastRun {
    pub format: u32,
    /// The checks that were run, with their points.
    pub checks: BTreeMap<String, f64>,
    pub total: f64,
    /// The course's own numbers for the game, as the rubric had them.
    pub rules: String,
    /// The commands of `--build` and `--run`.
    pub commands: [String; 2],
    /// The heading of the gradebook's column.
    pub column: String,
    /// What each student got, by the student's key.
    pub students: BTreeMap<String, Got>,
    /// For each cell of the gradebook, the scores that uploads may have put there. The latest is last.
    pub sent: BTreeMap<String, Vec<String>>,
    /// The fingerprint of each file that the run has written, by its path in the folder.
    pub written: BTreeMap<String, String>,
    /// Only a migration fills this. It maps a student's key to the stamp that the next run writes into their row of the marks sheet, if the row has none.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub marked: BTreeMap<String, String>,
}

/// What one student got in a run.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Got {
    pub name: String,
    pub score: String,
    /// The stamp of the hand-in that counted.
    pub work: String,
    /// The fingerprint of that hand-in's files, which changes when the instructor repairs them.
    pub files: String,
    /// The checks that did not pass.
    pub failed: Vec<String>,
    /// The filled cells in the student's rows of the marks sheet, each as its heading and its text.
    pub marks: Vec<(String, String)>,
}

impl LastRun {
    /// The notes on a run with this rubric and these commands, as yet without students.
    pub fn under(rubric: &Rubric, build: &str, run: &str) -> LastRun {
        let checks = rubric.checks.iter();
        LastRun {
            checks: checks
                .map(|check| (check.name.into(), check.points))
                .collect(),
            total: rubric.total(),
            rules: rubric.rules.to_toml(),
            commands: [build.into(), run.into()],
            ..LastRun::default()
        }
    }
}
