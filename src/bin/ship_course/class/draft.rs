//! A run's files. They wait in a hidden folder until all are whole, and then take the last run's place together.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Read, Seek};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use anyhow::{Context, Result};

use super::folder::{self, FOLDERS, Folder, HISTORY, MEMORY, RECORD};
use super::moves;
use super::record::Record;
use crate::files::{self, Files};
use crate::run::interrupt;

const DRAFTS: &str = ".homework/drafts";

pub struct Draft<'a> {
    pub folder: &'a Folder,
    /// The fingerprint of each file of this run. Only those that change are written.
    written: Mutex<BTreeMap<String, String>>,
}

impl Draft<'_> {
    pub fn begin(folder: &Folder) -> Result<Draft<'_>> {
        let draft = Draft {
            folder,
            written: Mutex::default(),
        };
        // A run that was killed has left its own.
        remove(&draft.scratch())?;
        for name in [FOLDERS[0], FOLDERS[1], MEMORY] {
            fs::create_dir_all(draft.waiting(name))
                .with_context(|| format!("cannot write in {}", folder.path.display()))?;
        }
        Ok(draft)
    }

    /// A folder for files that are not published.
    pub fn scratch(&self) -> PathBuf {
        self.folder.path.join(DRAFTS)
    }

    fn waiting(&self, name: &str) -> PathBuf {
        self.folder.path_of(&format!("{DRAFTS}/new/{name}"))
    }

    pub fn put(&self, name: &str, contents: &[u8]) -> Result<()> {
        self.put_large(name, io::Cursor::new(contents))
    }

    pub fn put_large(&self, name: &str, mut contents: impl Read + Seek) -> Result<()> {
        if self.is_needed(name, files::fingerprint_of(&mut contents)?)? {
            contents.rewind()?;
            let path = self.waiting(name);
            File::create(&path)
                .and_then(|mut file| io::copy(&mut contents, &mut file))
                .with_context(|| format!("cannot write {}", path.display()))?;
        }
        Ok(())
    }

    /// Writes a file although the last run has left one. Several students may do so at once, if they have the same files.
    pub fn put_anew(&self, name: &str, contents: &[u8]) -> Result<()> {
        self.written
            .lock()
            .unwrap()
            .insert(name.into(), files::fingerprint_of(contents)?);
        files::write_whole(&self.waiting(name), contents, &self.scratch())
    }

    pub fn put_folder(&self, name: &str, contents: &Files) -> Result<()> {
        if !contents.is_empty() && self.is_needed(name, files::fingerprint("", contents))? {
            let written = files::write_all(contents, &self.waiting(name));
            if written.is_err() {
                self.written.lock().unwrap().remove(name);
                remove(&self.waiting(name))?;
            }
            return written;
        }
        Ok(())
    }

    /// Lets a file of the last run stay.
    pub fn keep(&self, name: &str) {
        if let Some(fingerprint) = self.folder.last.written.get(name) {
            self.written
                .lock()
                .unwrap()
                .insert(name.into(), fingerprint.clone());
        }
    }

    /// Takes note of a file, and returns whether it must be written.
    fn is_needed(&self, name: &str, fingerprint: String) -> Result<bool> {
        let is_there = self.folder.last.written.get(name) == Some(&fingerprint)
            && self.folder.path_of(name).exists();
        if self
            .written
            .lock()
            .unwrap()
            .insert(name.into(), fingerprint)
            .is_some()
        {
            remove(&self.waiting(name))?;
        }
        Ok(!is_there)
    }

    /// A file as it will be once this run is published.
    pub fn read(&self, name: &str) -> Result<Vec<u8>> {
        let path = self.folder.path_of(name);
        fs::read(self.waiting(name))
            .or_else(|_| fs::read(&path))
            .with_context(|| format!("cannot read {}", path.display()))
    }

    /// Puts all files in their places. `aside` has moves that come first, and that clear the folder.
    pub fn publish(&self, mut record: Record, aside: &[(String, String)]) -> Result<()> {
        record.written = self.written.lock().unwrap().clone();
        fs::write(self.waiting(RECORD), serde_json::to_vec(&record)?)?;
        let mut coming: Vec<&str> = record.written.keys().map(String::as_str).collect();
        coming.retain(|name| self.waiting(name).exists());
        coming.push(RECORD);
        let mut going: Vec<&str> = self
            .folder
            .last
            .written
            .keys()
            .map(String::as_str)
            .collect();
        going.retain(|name| !record.written.contains_key(*name));
        going.extend(&coming);
        going.retain(|name| aside.is_empty() && self.folder.path_of(name).exists());
        for name in &going {
            // The history is only ever added to.
            if *name != HISTORY && !name.starts_with(MEMORY) {
                self.folder.require_untouched(name)?;
            }
        }

        // The uploads go first and come last, so that not even a kill leaves one beside other grades.
        let reports = folder::reports();
        for names in [&mut going, &mut coming] {
            names.sort_by_key(|name| reports.iter().position(|report| report == name));
        }
        let mut all = aside.to_vec();
        for name in going.iter().rev() {
            all.push((name.to_string(), format!("{DRAFTS}/old/{name}")));
        }
        for name in coming {
            all.push((format!("{DRAFTS}/new/{name}"), name.into()));
        }
        interrupt::check()?;
        moves::make(&self.folder.path, &all)?;
        for name in FOLDERS {
            fs::create_dir_all(self.folder.path.join(name))?;
        }
        Ok(())
    }
}

impl Drop for Draft<'_> {
    fn drop(&mut self) {
        // Until the moves are taken back, the last run's files may lie among the drafts.
        if moves::undo_unfinished(&self.folder.path).is_ok() {
            let _ = remove(&self.scratch());
        }
    }
}

fn remove(path: &Path) -> Result<()> {
    let removed = if path.is_dir() {
        fs::remove_dir_all(path)
    } else if path.exists() {
        fs::remove_file(path)
    } else {
        Ok(())
    };
    removed.with_context(|| format!("cannot remove {}", path.display()))
}
