//! The names in a results folder, and the folder as its last finished run has left it.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use super::last_run::{FORMAT, LastRun};
use super::moves;
use crate::class::flags::command;
use crate::files;
use crate::hand_in;

pub const SETTINGS: &str = "homework.toml";
pub const HAND_INS: &str = "hand-ins";
pub const HISTORY: &str = "history.csv";
pub const LAST_RUN: &str = "last-run.json";
/// The folder keeps a copy of a rubric or a marks sheet that lies outside it.
pub const RUBRIC_COPY: &str = "rubric-copy.toml";
pub const MARKS_COPY: &str = "marks-copy.csv";
/// This holds the lock, and a run's files until they are published.
pub const WORKSPACE: &str = ".homework";
pub const CACHE: &str = ".cache";
pub const GRADES: &str = "grades.csv";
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
    pub last: LastRun,
    /// Whether it has results, but nothing that tells which of them a person has edited. Then the next run moves them all aside.
    pub has_unknown_files: bool,
    /// A new folder is made and locked only when there is something to write.
    lock: Option<File>,
}

impl Folder {
    pub fn open(path: &Path) -> Result<Folder> {
        let mut folder = Folder {
            path: path.into(),
            last: LastRun::default(),
            has_unknown_files: false,
            lock: None,
        };
        if folder.has(WORKSPACE) || folder.has(SETTINGS) {
            folder.lock = Some(lock(path)?);
            moves::undo_unfinished(path)?;
        }
        folder.has_unknown_files = folder.has(SETTINGS) && !folder.has(LAST_RUN);
        if folder.has(LAST_RUN) {
            let file = path.join(LAST_RUN);
            folder.last = serde_json::from_slice(&fs::read(&file)?).with_context(|| {
                format!(
                    "{} is damaged. Delete it, and run this again. No score depends on it",
                    file.display()
                )
            })?;
        }
        if folder.last.format > FORMAT {
            bail!(
                "{} comes from a newer ship_course. Install the newest one.",
                path.display()
            );
        }
        Ok(folder)
    }

    pub fn has(&self, name: &str) -> bool {
        self.path_of(name).exists()
    }

    /// Makes the folder if it is missing, and keeps other runs out of it.
    pub fn claim(&mut self) -> Result<()> {
        if self.lock.is_none() {
            self.lock = Some(lock(&self.path)?);
            if self.has(SETTINGS) {
                bail!(
                    "another run has just filled {}. Run this again.",
                    self.path.display()
                );
            }
        }
        Ok(())
    }

    /// Anyone may have changed the names in `last-run.json`, so none may lead out of the folder.
    pub fn path_of(&self, name: &str) -> PathBuf {
        self.path.join(files::contained(name))
    }

    /// Whether a file or folder has this name, and is not as the last run has written it.
    pub fn is_edited(&self, name: &str) -> bool {
        let path = self.path_of(name);
        let found = if path.is_dir() {
            let hand_in = hand_in::read_one(&path, true).unwrap_or_default();
            Some(files::fingerprint("", &hand_in.files))
        } else {
            File::open(&path).and_then(files::fingerprint_of).ok()
        };
        path.exists() && (found.is_none() || found.as_ref() != self.last.written.get(name))
    }

    /// Refuses to go on if a person has written or changed any of these files.
    pub fn require_unedited(&self, names: &[&str]) -> Result<()> {
        let mut list = String::new();
        for name in names.iter().filter(|name| self.is_edited(name)) {
            list += &format!("\n  {}", self.path_of(name).display());
        }
        if !list.is_empty() {
            bail!(
                "a person has written or changed these files, and this run would replace them:{list}\n\
                 Scores and comments of your own belong in the marks sheet, which you name after --marks. Move the files elsewhere or delete them, and then run:{}",
                command(&[], &[])
            );
        }
        Ok(())
    }

    /// Refuses one of the instructor's files that lies where results go.
    pub fn require_apart(&self, input: &Path) -> Result<()> {
        let real = files::resolved(input);
        let others = vec![SETTINGS, HAND_INS, HISTORY, LAST_RUN, WORKSPACE, CACHE];
        let names = [reports(), FOLDERS.into(), others].concat();
        if real == files::resolved(&self.path)
            || names
                .iter()
                .any(|name| real.starts_with(files::resolved(&self.path.join(name))))
        {
            bail!(
                "the results would take the place of {}. Move it out of the results folder, or name another --out folder.",
                input.display()
            );
        }
        Ok(())
    }
}

/// Returns the results folder, if this path lies in its `sources` or `hand-ins`.
pub fn around(path: &Path) -> Option<PathBuf> {
    let path = files::resolved(path);
    for folder in path.ancestors() {
        let has_results = [SETTINGS, GRADES, WORKSPACE].map(|name| folder.join(name).exists());
        let is_inside = ["sources", HAND_INS].map(|name| path.starts_with(folder.join(name)));
        if has_results.contains(&true) && is_inside.contains(&true) {
            return Some(folder.into());
        }
    }
    None
}

fn lock(folder: &Path) -> Result<File> {
    let shown = folder.display();
    let file = fs::create_dir_all(folder.join(WORKSPACE))
        .and_then(|()| File::create(folder.join(WORKSPACE).join("lock")))
        .with_context(|| format!("cannot write in {shown}. Name another --out folder"))?;
    match file.try_lock() {
        Ok(()) => Ok(file),
        Err(TryLockError::WouldBlock) => {
            bail!("another run is writing to {shown}. Wait for it, and run this again.")
        }
        Err(TryLockError::Error(error)) => bail!(
            "cannot lock {shown} against other runs: {error}. Put the folder on a local disk, and run this again."
        ),
    }
}
