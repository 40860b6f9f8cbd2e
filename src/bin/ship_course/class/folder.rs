//! A results folder, as its last finished run has left it.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use super::flags::{command, command_for_a_new_folder};
use super::moves;
use super::record::{FORMAT, Place, Record};
use crate::files;
use crate::hand_in;

/// The folder's memory. It has the record, and copies of the rubric, the export and the hand-ins.
pub const MEMORY: &str = ".homework";
pub const RECORD: &str = ".homework/record.json";
pub const RUBRIC: &str = ".homework/rubric.toml";
pub const EXPORT: &str = ".homework/export";
/// All that lies here may be deleted.
pub const CACHE: &str = ".cache";
pub const GRADES: &str = "grades.csv";
pub const HISTORY: &str = "history.csv";
pub const OVERVIEW: &str = "index.html";
pub const GRADEBOOKS: [&str; 2] = ["gradebook.csv", "gradebook.xls"];
pub const FEEDBACK_ZIPS: [&str; 2] = ["feedback.zip", "feedback-changed.zip"];
/// These have a file or a folder for each student.
pub const FOLDERS: [&str; 2] = ["feedback", "sources"];

/// The files about the whole class. They must agree with each other.
pub fn reports() -> Vec<&'static str> {
    [[GRADES, OVERVIEW], GRADEBOOKS, FEEDBACK_ZIPS].concat()
}

pub struct Folder {
    pub path: PathBuf,
    pub last: Record,
    /// A folder that has no memory yet is locked only when there is something to write.
    lock: Option<File>,
}

impl Folder {
    pub fn open(path: &Path) -> Result<Folder> {
        let mut folder = Folder {
            path: path.into(),
            last: Record::default(),
            lock: None,
        };
        if path.join(MEMORY).exists() {
            folder.lock = Some(lock(path)?);
            moves::undo_unfinished(path)?;
        }
        if path.join(RECORD).exists() {
            folder.last = read_record(path)?;
        }
        Ok(folder)
    }

    pub fn is_new(&self) -> bool {
        self.last.format == 0
    }

    /// Makes the folder if it is missing, and keeps other runs out of it.
    pub fn claim(&mut self) -> Result<()> {
        if self.lock.is_none() {
            self.lock = Some(lock(&self.path)?);
            if self.path.join(RECORD).exists() {
                bail!(
                    "another run has just filled {}. Run this again.",
                    self.path.display()
                );
            }
        }
        Ok(())
    }

    /// The record is a file that anyone may have changed, so no name from it may lead out of the folder.
    pub fn path_of(&self, name: &str) -> PathBuf {
        self.path.join(files::contained(name))
    }

    /// Refuses to go on if something lies under this name that the last run did not leave so.
    pub fn require_untouched(&self, name: &str) -> Result<()> {
        let path = self.path_of(name);
        let found = if path.is_dir() {
            let hand_in = hand_in::read_one(&path, true).unwrap_or_default();
            files::fingerprint("", &hand_in.files)
        } else if path.exists() {
            File::open(&path)
                .and_then(files::fingerprint_of)
                .with_context(|| format!("cannot read {}", path.display()))?
        } else {
            return Ok(());
        };
        if self.last.written.get(name) != Some(&found) {
            bail!(
                "a person has written or changed {}, and this run would replace it. Scores and comments of your own \
                 belong in the --marks sheet. Move it elsewhere or delete it, and then run:{}",
                path.display(),
                command(&[], &[])
            );
        }
        Ok(())
    }

    /// Refuses one of the instructor's files that lies where results go.
    pub fn require_apart(&self, input: &Path) -> Result<()> {
        let real = files::resolved(input);
        let mut names = [reports(), FOLDERS.into(), vec![HISTORY, MEMORY, CACHE]].concat();
        names.retain(|name| real.starts_with(files::resolved(&self.path.join(name))));
        if !names.is_empty() || real == files::resolved(&self.path) {
            bail!(
                "the results would take the place of {}. Name another file, or another folder for the results:{}",
                input.display(),
                command_for_a_new_folder()
            );
        }
        Ok(())
    }

    pub fn place_of(&self, file: &Path) -> Place {
        let (file, folder) = (files::resolved(file), files::resolved(&self.path));
        let mut way_up = PathBuf::new();
        let mut relative = file.clone();
        for above in folder.ancestors() {
            if let Ok(way_down) = file.strip_prefix(above) {
                relative = way_up.join(way_down);
                break;
            }
            way_up.push("..");
        }
        Place {
            relative: relative.to_string_lossy().into(),
            absolute: file.to_string_lossy().into(),
        }
    }

    /// Where the file is now, or else where it was.
    pub fn find(&self, place: &Place) -> PathBuf {
        let moved_along = self.path.join(&place.relative).canonicalize();
        moved_along.unwrap_or(place.absolute.clone().into())
    }
}

pub fn read_record(folder: &Path) -> Result<Record> {
    let path = folder.join(RECORD);
    let bytes = fs::read(&path).with_context(|| format!("cannot read {}", path.display()))?;
    let record: Record = serde_json::from_slice(&bytes).with_context(|| {
        format!(
            "{} is damaged. Bring it back from a backup, or grade into a new --out folder",
            path.display()
        )
    })?;
    if record.format > FORMAT {
        bail!(
            "{} comes from a newer ship_course. Install the newest one.",
            folder.display()
        );
    }
    Ok(record)
}

/// The results folder that this path lies in, if there is one.
pub fn around(path: &Path) -> Option<PathBuf> {
    let path = files::resolved(path);
    for folder in path.ancestors() {
        // The folders of earlier releases have no memory.
        let has_results = folder.join(GRADES).exists() || folder.join(MEMORY).exists();
        if has_results && path.starts_with(folder.join("sources")) {
            return Some(folder.into());
        }
    }
    None
}

fn lock(folder: &Path) -> Result<File> {
    let shown = folder.display();
    let file = fs::create_dir_all(folder.join(MEMORY))
        .and_then(|()| File::create(folder.join(MEMORY).join("lock")))
        .with_context(|| format!("cannot write in {shown}. Name another --out folder"))?;
    if let Err(TryLockError::WouldBlock) = file.try_lock() {
        bail!("another run is writing to {shown}. Wait for it, and run this again.");
    }
    Ok(file)
}
