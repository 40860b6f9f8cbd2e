//! The assessments that a results folder keeps, so that a rerun grades only what has changed.

use std::collections::HashSet;
use std::fs;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::{Context, Result};

use super::folder::{CACHE, Results};
use crate::checks::{self, Grader};
use crate::files::Files;
use crate::model::Assessment;
use crate::rubric::Rubric;
use crate::run::interrupt;

#[derive(Default)]
pub struct Stored {
    /// The names of the files that this run has asked for.
    used: Mutex<HashSet<String>>,
    pub reused: AtomicUsize,
}

impl Stored {
    /// The stored assessment of these files, or else a new one. A failure is never reused, since
    /// the machine may have been repaired.
    pub fn assess(
        &self,
        results: &Results,
        grader: &Grader,
        rubric: &Rubric,
        files: &Files,
    ) -> Result<Assessment> {
        let name = format!("{}.json", grader.fingerprint(files));
        let path = format!("{CACHE}/{name}");
        self.used.lock().unwrap().insert(name);
        let bytes = fs::read(results.folder.join(&path)).unwrap_or_default();
        if let Ok(earlier) = serde_json::from_slice(&bytes)
            && !rubric.is_failure(&earlier)
        {
            self.reused.fetch_add(1, Ordering::Relaxed);
            return Ok(earlier);
        }
        let assessment = checks::assess(grader, files);
        interrupt::check()?;
        if !rubric.is_failure(&assessment) {
            results.write(&path, serde_json::to_vec(&assessment)?.as_slice())?;
        }
        Ok(assessment)
    }

    pub fn remove_unused(&self, results: &Results) -> Result<()> {
        let used = self.used.lock().unwrap();
        let cache = results.folder.join(CACHE);
        let entries =
            fs::read_dir(&cache).with_context(|| format!("cannot read {}", cache.display()))?;
        for entry in entries.flatten() {
            let name = entry.file_name().to_string_lossy().into_owned();
            if name.ends_with(".json") && !used.contains(&name) {
                results.remove(&format!("{CACHE}/{name}"))?;
            }
        }
        Ok(())
    }
}
