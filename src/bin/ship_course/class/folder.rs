//! The `--out` folder. All that a run writes there goes through this file, and arrives whole or not at all.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use super::grades;
use super::names::{self, Named};
use super::record::{self, Record};
use crate::files::{self, Files};
use crate::rubric::Rubric;

pub const CACHE: &str = ".cache";
const LOCK: &str = ".cache/lock";
/// Files lie here until they are whole. What a killed run leaves here, the next one removes.
const DRAFTS: &str = ".cache/drafts";
const OURS: [&str; 4] = ["grades.csv", "index.html", "feedback", "sources"];

pub struct Results {
    pub folder: PathBuf,
    pub record: Record,
    _lock: File,
}

impl Results {
    /// Refuses a folder in which it would overwrite `inputs`, or anything else that it did not write.
    pub fn open(folder: &Path, inputs: &[&Path], gradebook: Option<&str>) -> Result<Results> {
        refuse_to_overwrite(folder, inputs, gradebook)?;
        let shown = folder.display();
        let lock = make_folders(folder)
            .with_context(|| format!("cannot write in {shown}. Name another --out folder"))?;
        if let Err(fs::TryLockError::WouldBlock) = lock.try_lock() {
            bail!("another run is writing to {shown}. Wait for it, or name another --out folder.");
        }
        let results = Results {
            folder: folder.into(),
            record: Record::of(folder),
            _lock: lock,
        };
        if let Some(name) = gradebook.filter(|name| results.is_foreign(name)) {
            results.make_way_for_a_gradebook(name)?;
        }
        Ok(results)
    }

    /// An earlier release took no fingerprint of its gradebook. So one that may be from there is kept under another name.
    fn make_way_for_a_gradebook(&self, name: &str) -> Result<()> {
        let has_filled_one =
            !self.record.column.is_empty() || !self.folder.join(record::PATH).exists();
        let kept = self.folder.join(format!("earlier-{name}"));
        if !has_filled_one || self.record.uploads.contains_key(name) || kept.exists() {
            bail!(
                "the results would overwrite {name} in {}, which this tool did not write, or which was changed since. Move it away.",
                self.folder.display()
            );
        }
        fs::rename(self.folder.join(name), &kept)
            .with_context(|| format!("cannot write {}", kept.display()))
    }

    pub fn drafts(&self) -> PathBuf {
        self.folder.join(DRAFTS)
    }

    pub fn write(&self, name: &str, contents: impl Read) -> Result<()> {
        files::write_whole(&self.folder.join(name), contents, &self.drafts())
    }

    /// Removes a file or a folder, if it is there.
    pub fn remove(&self, name: &str) -> Result<()> {
        let path = self.folder.join(name);
        let removed = if path.is_dir() {
            fs::remove_dir_all(&path)
        } else if path.exists() {
            fs::remove_file(&path)
        } else {
            Ok(())
        };
        removed.with_context(|| format!("cannot remove {}", path.display()))
    }

    pub fn write_letter(&self, student: &Named, letter: &str) -> Result<()> {
        self.write(
            &format!("feedback/{}.txt", student.file_name),
            letter.as_bytes(),
        )
    }

    pub fn read_letter(&self, student: &Named) -> Result<String> {
        let path = self
            .folder
            .join(format!("feedback/{}.txt", student.file_name));
        fs::read_to_string(&path).with_context(|| format!("cannot read {}", path.display()))
    }

    pub fn write_sources(&self, student: &Named, sources: &Files) -> Result<()> {
        let name = &student.file_name;
        self.remove(&format!("{DRAFTS}/{name}"))?;
        let draft = self.drafts().join(name);
        files::write_all(sources, &draft)?;
        self.remove(&format!("sources/{name}"))?;
        let path = self.folder.join("sources").join(name);
        if !sources.is_empty() {
            fs::rename(draft, &path).with_context(|| format!("cannot write {}", path.display()))?;
        }
        Ok(())
    }

    /// Removes the files of students who are not in this class, and takes note of those who are.
    pub fn set_class(&mut self, class: &[Named]) -> Result<()> {
        let current: BTreeSet<String> = class.iter().map(|named| named.file_name.clone()).collect();
        for name in self.record.students.difference(&current) {
            // The record is a file that anyone may have changed.
            if !name.is_empty() && name.chars().all(names::is_safe) {
                self.remove(&format!("sources/{name}"))?;
                self.remove(&format!("feedback/{name}.txt"))?;
            }
        }
        self.record.students = current;
        self.save_record()
    }

    pub fn set_column(&mut self, heading: &str, rubric: &Rubric) -> Result<()> {
        self.record.column = heading.into();
        self.record.checks = rubric.names();
        self.save_record()
    }

    /// Whether there is a gradebook or a zip of this name that no run of ours has left so.
    pub fn is_foreign(&self, name: &str) -> bool {
        let Ok(contents) = fs::read(self.folder.join(name)) else {
            return self.folder.join(name).exists();
        };
        self.record.uploads.get(name) != Some(&fingerprint(&contents))
    }

    /// Replaces or removes a gradebook or a zip of ours.
    pub fn set_upload(&mut self, name: &str, contents: Option<Vec<u8>>) -> Result<()> {
        // Wherever a run is killed, a file that is there must fit the record.
        self.remove(name)?;
        if let Some(contents) = contents {
            self.record
                .uploads
                .insert(name.into(), fingerprint(&contents));
            self.save_record()?;
            self.write(name, contents.as_slice())?;
        }
        Ok(())
    }

    fn save_record(&self) -> Result<()> {
        self.write(record::PATH, serde_json::to_vec(&self.record)?.as_slice())
    }
}

impl Drop for Results {
    fn drop(&mut self) {
        let _ = self.remove(DRAFTS);
    }
}

/// Returns the file whose lock keeps other runs out.
fn make_folders(folder: &Path) -> io::Result<File> {
    for name in [DRAFTS, "feedback", "sources"] {
        fs::create_dir_all(folder.join(name))?;
    }
    File::create(folder.join(LOCK))
}

fn fingerprint(contents: &[u8]) -> String {
    files::fingerprint("", &Files::from([(String::new(), contents.to_vec())]))
}

fn refuse_to_overwrite(folder: &Path, inputs: &[&Path], gradebook: Option<&str>) -> Result<()> {
    let shown = folder.display();
    let grades = fs::read(folder.join("grades.csv")).unwrap_or_default();
    let has_our_grades = grades.starts_with(grades::COLUMNS.join(",").as_bytes());
    let is_ours = has_our_grades || folder.join(LOCK).exists();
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
