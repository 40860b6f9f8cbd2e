//! The `--out` folder, and the stored assessments in it that spare a rerun its work.

use std::collections::HashSet;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use crate::assess::{Assessment, Status};
use crate::files::{self, Files};
use crate::report::grades;
use crate::submissions::Student;

const CACHE: &str = ".cache";
const OURS: [&str; 5] = [
    "grades.csv",
    "gradebook.csv",
    "index.html",
    "feedback",
    "sources",
];

pub struct Results {
    pub folder: PathBuf,
    _lock: File,
}

impl Results {
    /// Refuses a folder in which it would overwrite `inputs`, or anything else that it did not write.
    pub fn open(folder: &Path, inputs: &[&Path]) -> Result<Results> {
        let shown = folder.display();
        let header = grades::COLUMNS.join(",");
        let has_our_grades = fs::read(folder.join("grades.csv"))
            .is_ok_and(|grades| grades.starts_with(header.as_bytes()));
        let is_ours = has_our_grades || folder.join(CACHE).join("lock").exists();
        let inputs: Vec<PathBuf> = inputs.iter().flat_map(fs::canonicalize).collect();
        for name in OURS {
            let Ok(path) = folder.join(name).canonicalize() else {
                continue;
            };
            if !is_ours || inputs.iter().any(|input| input.starts_with(&path)) {
                bail!("the results would overwrite {name} in {shown}. Name another --out folder.");
            }
        }
        if folder
            .canonicalize()
            .is_ok_and(|folder| inputs.contains(&folder))
        {
            bail!(
                "{shown} holds the submissions, which are never changed. Name another --out folder."
            );
        }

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
        Ok(Results {
            folder,
            _lock: lock,
        })
    }

    /// A place for unfinished parts of the overview.
    pub fn drafts(&self) -> PathBuf {
        self.folder.join(CACHE).join("sections")
    }

    pub fn recall(&self, fingerprint: &str) -> Option<Assessment> {
        serde_json::from_slice(&fs::read(self.stored(fingerprint)).ok()?).ok()
    }

    pub fn remember(&self, fingerprint: &str, assessment: &Assessment) -> Result<()> {
        // The cause of a review may be mended without any change to the submission.
        if assessment.status == Status::NeedsReview {
            return Ok(());
        }
        files::write_whole(&self.stored(fingerprint), &serde_json::to_vec(assessment)?)
    }

    fn stored(&self, fingerprint: &str) -> PathBuf {
        self.folder.join(CACHE).join(format!("{fingerprint}.json"))
    }

    pub fn write(&self, name: &str, bytes: &[u8]) -> Result<()> {
        files::write_whole(&self.folder.join(name), bytes)
    }

    pub fn write_sources(&self, student: &str, sources: &Files) -> Result<()> {
        let folder = self.folder.join("sources").join(student);
        if folder.exists() {
            fs::remove_dir_all(&folder)?;
        }
        files::write_all(sources, &folder)
    }
}

/// For each student, a name that every file system takes, and that no other student has.
pub fn file_names(students: &[Student]) -> Vec<String> {
    let safe = |text: &str, most: usize| -> String {
        let keep = |letter: char| {
            if letter.is_alphanumeric()
                || " -_".contains(letter)
                || matches!(letter, '\u{300}'..='\u{36f}')
            {
                letter
            } else {
                '_'
            }
        };
        let letters = text.char_indices().take_while(|(index, _)| *index < most);
        letters
            .map(|(_, letter)| keep(letter))
            .collect::<String>()
            .trim_matches([' ', '-'])
            .into()
    };
    let mut taken = HashSet::new();
    let name = |student: &Student| {
        let parts = [safe(&student.name, 120), safe(&student.id, 60)];
        let mut parts: Vec<String> = parts.into_iter().filter(|part| !part.is_empty()).collect();
        parts.dedup();
        let plain = if parts.is_empty() {
            "student".into()
        } else {
            parts.join("_")
        };
        let mut tries = (1..).map(|count| {
            if count == 1 {
                plain.clone()
            } else {
                format!("{plain}_{count}")
            }
        });
        tries
            .find(|name| taken.insert(name.to_lowercase()))
            .unwrap_or_default()
    };
    students.iter().map(name).collect()
}
