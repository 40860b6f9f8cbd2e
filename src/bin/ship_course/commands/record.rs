//! What earlier runs have written into a results folder, so that only that is ever replaced or removed.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use crate::report::EarlierColumn;
use crate::report::names::FileNames;
use crate::rubric::Rubric;
use crate::sheet::Sheet;

pub const PATH: &str = ".cache/record";
pub const GRADEBOOKS: [&str; 2] = ["gradebook.csv", "gradebook.xls"];

/// Results folders store this, so it may gain fields but never lose one.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Record {
    /// The file names of students.
    pub students: BTreeSet<String>,
    /// The fingerprint of our feedback zip.
    pub zip: String,
    /// The heading of the gradebook's column, and the checks whose scores went there.
    pub column: String,
    pub checks: Vec<String>,
}

impl Record {
    pub fn of(folder: &Path) -> Record {
        let stored = fs::read(folder.join(PATH)).unwrap_or_default();
        match serde_json::from_slice(&stored) {
            Ok(record) => record,
            Err(_) => Record::from_grades(folder).unwrap_or_default(),
        }
    }

    /// A folder without a record still names its students in `grades.csv`.
    fn from_grades(folder: &Path) -> Result<Record> {
        let sheet = Sheet::read(&fs::read(folder.join("grades.csv"))?, &["max_score"])?;
        let mut record = Record::default();
        let mut file_names = FileNames::default();
        for row in &sheet.rows {
            let name = row.text(0).trim_start_matches('\'');
            let id = row.text(1).trim_start_matches('\'');
            record.students.insert(file_names.next(name, id));
        }
        Ok(record)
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
