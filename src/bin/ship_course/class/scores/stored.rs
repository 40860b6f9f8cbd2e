//! The assessments that a results folder keeps, so that a rerun grades only what has changed.

use std::collections::HashSet;
use std::fs;
use std::path::PathBuf;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::{Context, Result};

use crate::checks::{self, Grader};
use crate::class::folder::paths::{CACHE, Folder};
use crate::course::Rubric;
use crate::files::{self, Files};
use crate::model::Assessment;
use crate::run::interrupt;

pub struct Stored {
    cache: PathBuf,
    /// The files that this run has asked for.
    used: Mutex<HashSet<PathBuf>>,
    reused: AtomicUsize,
}

impl Stored {
    pub fn open(folder: &Folder) -> Result<Stored> {
        let cache = folder.path_of(CACHE);
        fs::create_dir_all(&cache).with_context(|| format!("cannot write {}", cache.display()))?;
        Ok(Stored {
            cache,
            used: Mutex::default(),
            reused: AtomicUsize::new(0),
        })
    }

    /// The stored assessment of these files, or else a new one. A failure is never reused, since
    /// the machine may have been repaired.
    pub fn assess(&self, grader: &Grader, rubric: &Rubric, files: &Files) -> Result<Assessment> {
        let path = self
            .cache
            .join(format!("{}.json", grader.fingerprint(files)));
        self.used.lock().unwrap().insert(path.clone());
        if let Ok(earlier) = serde_json::from_slice(&fs::read(&path).unwrap_or_default())
            && !rubric.is_failure(&earlier)
        {
            self.reused.fetch_add(1, Ordering::Relaxed);
            return Ok(earlier);
        }
        let assessment = checks::assess(grader, files);
        interrupt::check()?;
        if !rubric.is_failure(&assessment) {
            files::write_whole(
                &path,
                serde_json::to_vec(&assessment)?.as_slice(),
                &self.cache,
            )?;
        }
        Ok(assessment)
    }

    /// Removes the assessments that this run has not asked for, and returns how many it has reused.
    pub fn finish(&self) -> usize {
        let used = self.used.lock().unwrap();
        for entry in fs::read_dir(&self.cache).into_iter().flatten().flatten() {
            let path = entry.path();
            if path.extension().unwrap_or_default() == "json" && !used.contains(&path) {
                // A file that cannot be removed only takes up room.
                let _ = fs::remove_file(path);
            }
        }
        self.reused.load(Ordering::Relaxed)
    }
}
