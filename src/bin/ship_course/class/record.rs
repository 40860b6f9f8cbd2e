//! What earlier runs have written into a results folder, so that only that is ever replaced or removed.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::column::EarlierColumn;
use super::feedback_zip;
use super::names::FileNames;
use crate::platforms::comment;
use crate::rubric::Rubric;
use crate::sheet::Sheet;
use crate::text;

pub const PATH: &str = ".cache/record";
pub const GRADEBOOKS: [&str; 2] = ["gradebook.csv", "gradebook.xls"];

/// Results folders store this, so it may gain fields but never lose one.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Record {
    /// The file names of students.
    pub students: BTreeSet<String>,
    /// The fingerprint of each gradebook and zip that we have written, by its name.
    pub uploads: BTreeMap<String, String>,
    /// An earlier release has kept only the fingerprint of its feedback zip.
    zip: String,
    /// The fingerprints of all comments that we have put into a gradebook.
    pub comments: BTreeSet<String>,
    /// The scores of the last run that had a marks sheet, by the students' file names.
    pub marked_scores: BTreeMap<String, String>,
    /// The heading of the gradebook's column, and the checks whose scores went there.
    pub column: String,
    pub checks: Vec<String>,
}

impl Record {
    pub fn of(folder: &Path) -> Record {
        let stored = serde_json::from_slice(&fs::read(folder.join(PATH)).unwrap_or_default());
        let mut record = Record::default();
        let (scores, has_marks) = earlier_scores(folder).unwrap_or_default();
        match stored {
            Ok(stored) => record = stored,
            // A folder without a record still names its students in `grades.csv`.
            Err(_) => record.students = scores.keys().cloned().collect(),
        }
        if has_marks {
            record.marked_scores = scores;
        }
        if !record.zip.is_empty() {
            record
                .uploads
                .insert(feedback_zip::ALL.into(), std::mem::take(&mut record.zip));
        }
        for name in GRADEBOOKS {
            let earlier = text::decode(&fs::read(folder.join(name)).unwrap_or_default());
            record.comments.extend(comment::fingerprints_in(&earlier));
        }
        record
    }

    pub fn column(&self, folder: &Path, rubric: &Rubric) -> EarlierColumn {
        if self.checks == rubric.names() {
            EarlierColumn::Kept(self.column.clone())
        } else if GRADEBOOKS.iter().any(|name| folder.join(name).exists()) {
            EarlierColumn::InDoubt
        } else {
            EarlierColumn::None
        }
    }
}

/// The scores in `grades.csv` by the students' file names, and whether a marks sheet went into them.
fn earlier_scores(folder: &Path) -> Result<(BTreeMap<String, String>, bool)> {
    let sheet = Sheet::read(&fs::read(folder.join("grades.csv"))?, &["max_score"])?;
    let mut scores = BTreeMap::new();
    let mut file_names = FileNames::default();
    for row in &sheet.rows {
        let name = row.text(0).trim_start_matches('\'');
        let id = row.text(1).trim_start_matches('\'');
        scores.insert(file_names.next(name, id), sheet.cell(row, "score").into());
    }
    Ok((scores, sheet.header.has("adjustment")))
}
