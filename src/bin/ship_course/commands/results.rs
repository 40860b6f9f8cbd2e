//! The `--out` folder, and what it keeps from one run to the next.

use std::collections::{BTreeSet, HashSet};
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use anyhow::{Context, Result, bail};
use serde::{Deserialize, Serialize};

use crate::files::{self, Files};
use crate::model::Assessment;
use crate::report::{EarlierColumn, Named, feedback_zip, grades};
use crate::rubric::Rubric;
use crate::sheet::Sheet;

const CACHE: &str = ".cache";
const RECORD: &str = ".cache/record";
pub const GRADEBOOKS: [&str; 2] = ["gradebook.csv", "gradebook.xls"];
const OURS: [&str; 4] = ["grades.csv", "index.html", "feedback", "sources"];

pub struct Results {
    pub folder: PathBuf,
    record: Record,
    /// The stored assessments that this run has used or made.
    used: Mutex<HashSet<PathBuf>>,
    _lock: File,
}

/// What earlier runs have written, so that only that is ever replaced or removed.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Record {
    /// The file names of students.
    students: BTreeSet<String>,
    /// The fingerprint of our feedback zip.
    zip: String,
    /// The heading of the gradebook's column, and the checks whose scores went there.
    column: String,
    checks: Vec<String>,
}

impl Record {
    pub fn of(folder: &Path) -> Record {
        let stored = fs::read(folder.join(RECORD)).ok();
        let stored = stored.and_then(|bytes| serde_json::from_slice(&bytes).ok());
        stored.unwrap_or_else(|| Record::from_grades(folder).unwrap_or_default())
    }

    /// A folder without a record still names its students in `grades.csv`.
    fn from_grades(folder: &Path) -> Result<Record> {
        let sheet = Sheet::read(&fs::read(folder.join("grades.csv"))?, &["max_score"])?;
        let students = sheet
            .rows
            .iter()
            .map(|row| [0, 1].map(|column| row.text(column).trim_start_matches('\'')));
        Ok(Record {
            students: file_names(students).into_iter().collect(),
            ..Record::default()
        })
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

impl Results {
    /// Refuses a folder in which it would overwrite `inputs`, or anything else that it did not write.
    pub fn open(
        folder: &Path,
        inputs: &[&Path],
        gradebook: Option<&str>,
        class: &[Named],
    ) -> Result<Results> {
        refuse_to_overwrite(folder, inputs, gradebook)?;
        let shown = folder.display();
        let make = || {
            for name in [CACHE, "feedback", "sources"] {
                fs::create_dir_all(folder.join(name))?;
            }
            anyhow::Ok((
                File::create(folder.join(CACHE).join("lock"))?,
                folder.canonicalize()?,
            ))
        };
        let (lock, folder) = make()
            .with_context(|| format!("cannot write in {shown}. Name another --out folder"))?;
        if let Err(fs::TryLockError::WouldBlock) = lock.try_lock() {
            bail!("another run is writing to {shown}. Wait for it, or name another --out folder.");
        }
        let mut results = Results {
            record: Record::of(&folder),
            folder,
            used: Mutex::default(),
            _lock: lock,
        };
        // They are noted now, since the run may be interrupted.
        results
            .record
            .students
            .extend(class.iter().map(|named| named.file_name.clone()));
        results.save_record()?;
        Ok(results)
    }

    fn save_record(&self) -> Result<()> {
        self.write(RECORD, &serde_json::to_vec(&self.record)?)
    }

    /// A place for unfinished parts of the overview.
    pub fn drafts(&self) -> PathBuf {
        self.folder.join(CACHE).join("sections")
    }

    pub fn recall(&self, fingerprint: &str) -> Option<Assessment> {
        serde_json::from_slice(&fs::read(self.stored(fingerprint)).ok()?).ok()
    }

    pub fn remember(&self, fingerprint: &str, assessment: &Assessment) -> Result<()> {
        files::write_whole(&self.stored(fingerprint), &serde_json::to_vec(assessment)?)
    }

    fn stored(&self, fingerprint: &str) -> PathBuf {
        let path = self.folder.join(CACHE).join(format!("{fingerprint}.json"));
        self.used.lock().unwrap().insert(path.clone());
        path
    }

    pub fn write(&self, name: &str, bytes: &[u8]) -> Result<()> {
        files::write_whole(&self.folder.join(name), bytes)
    }

    pub fn letter(&self, student: &str) -> PathBuf {
        self.folder.join(format!("feedback/{student}.txt"))
    }

    pub fn write_sources(&self, student: &str, sources: &Files) -> Result<()> {
        let folder = self.folder.join("sources").join(student);
        if folder.exists() {
            fs::remove_dir_all(&folder)?;
        }
        files::write_all(sources, &folder)
    }

    pub fn keep_column(&mut self, heading: &str, rubric: &Rubric) -> Result<()> {
        (self.record.column, self.record.checks) = (heading.into(), rubric.names());
        self.save_record()
    }

    /// Replaces or removes our feedback zip. Returns false if the one that is there is not ours.
    pub fn replace_zip(&mut self, zip: Option<Vec<u8>>) -> Result<bool> {
        let path = self.folder.join(feedback_zip::NAME);
        let fingerprint =
            |zip: Vec<u8>| files::fingerprint("", &Files::from([(String::new(), zip)]));
        if path.exists() {
            if fs::read(&path).ok().map(fingerprint).as_ref() != Some(&self.record.zip) {
                return Ok(zip.is_none());
            }
            fs::remove_file(&path)?;
        }
        if let Some(zip) = zip {
            self.record.zip = fingerprint(zip.clone());
            self.save_record()?;
            files::write_whole(&path, &zip)?;
        }
        Ok(true)
    }

    /// Removes the files of students who are not in this class.
    pub fn remove_former_students(&mut self, class: &[Named]) -> Result<()> {
        let current: BTreeSet<String> = class.iter().map(|named| named.file_name.clone()).collect();
        // The record is a file that anyone may have changed.
        let is_ours = |name: &&String| !name.is_empty() && name.chars().all(is_safe);
        for name in self.record.students.difference(&current).filter(is_ours) {
            self.write_sources(name, &Files::new())?;
            if self.letter(name).exists() {
                fs::remove_file(self.letter(name))?;
            }
        }
        self.record.students = current;
        self.save_record()
    }

    /// Removes the stored assessments that this run had no use for.
    pub fn remove_unused(&self) -> Result<()> {
        let used = self.used.lock().unwrap();
        for entry in fs::read_dir(self.folder.join(CACHE))? {
            let path = entry?.path();
            if path.extension().is_some_and(|own| own == "json") && !used.contains(&path) {
                fs::remove_file(path)?;
            }
        }
        Ok(())
    }
}

fn refuse_to_overwrite(folder: &Path, inputs: &[&Path], gradebook: Option<&str>) -> Result<()> {
    let shown = folder.display();
    let header = grades::COLUMNS.join(",");
    let has_our_grades = fs::read(folder.join("grades.csv"))
        .is_ok_and(|grades| grades.starts_with(header.as_bytes()));
    let is_ours = has_our_grades || folder.join(CACHE).join("lock").exists();
    let inputs: Vec<PathBuf> = inputs.iter().map(|input| files::resolved(input)).collect();
    for name in OURS.into_iter().chain(gradebook) {
        let path = files::resolved(&folder.join(name));
        if (path.exists() && !is_ours) || inputs.iter().any(|input| input.starts_with(&path)) {
            bail!("the results would overwrite {name} in {shown}. Name another --out folder.");
        }
    }
    if inputs.contains(&files::resolved(folder)) {
        bail!("{shown} holds the submissions, which are never changed. Name another --out folder.");
    }
    Ok(())
}

fn is_safe(letter: char) -> bool {
    letter.is_alphanumeric() || " -_".contains(letter) || matches!(letter, '\u{300}'..='\u{36f}')
}

/// For each name and id, a file name that every file system takes, and that no other student has.
pub fn file_names<'a>(students: impl Iterator<Item = [&'a str; 2]>) -> Vec<String> {
    let safe = |text: &str, most: usize| -> String {
        let letters = text.char_indices().take_while(|(index, _)| *index < most);
        let letters = letters.map(|(_, letter)| if is_safe(letter) { letter } else { '_' });
        letters.collect::<String>().trim_matches([' ', '-']).into()
    };
    let mut taken = HashSet::new();
    let name = |[name, id]: [&str; 2]| {
        let mut parts = vec![safe(name, 120), safe(id, 60)];
        parts.retain(|part| !part.is_empty());
        parts.dedup();
        let plain = if parts.is_empty() {
            "student".into()
        } else {
            parts.join("_")
        };
        let numbered = (2..).map(|count| format!("{plain}_{count}"));
        let mut tries = [plain.clone()].into_iter().chain(numbered);
        tries
            .find(|name| taken.insert(name.to_lowercase()))
            .unwrap_or_default()
    };
    students.map(name).collect()
}
