//! A run's files. They wait in a hidden folder until all are whole, and then take the last run's place together.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Read, Seek};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use anyhow::{Context, Result};

use super::last_run::{FORMAT, LastRun};
use super::moves::{self, Move};
use super::paths::{self, FOLDERS, Folder, LAST_RUN};
use crate::files::{self, Files};

const DRAFTS: &str = ".homework/drafts";

pub struct Draft<'a> {
    pub folder: &'a Folder,
    /// The fingerprint of each file that is made anew by every run. Only those that change are written.
    written: Mutex<BTreeMap<String, String>>,
    /// The names of what the instructor may edit, such as a new hand-in. A later run does not remove these.
    lasting: Mutex<Vec<String>>,
}

impl Draft<'_> {
    pub fn begin(folder: &Folder) -> Result<Draft<'_>> {
        let draft = Draft {
            folder,
            written: Mutex::default(),
            lasting: Mutex::default(),
        };
        // A run that was killed may have left its drafts behind.
        remove(&draft.scratch())?;
        for name in FOLDERS {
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

    /// The path at which to write a file or folder that lasts, and that the instructor may edit.
    pub fn lasting(&self, name: &str) -> PathBuf {
        self.lasting.lock().unwrap().push(name.into());
        self.waiting(name)
    }

    pub fn put(&self, name: &str, contents: &[u8]) -> Result<()> {
        self.put_large(name, io::Cursor::new(contents))
    }

    pub fn put_large(&self, name: &str, mut contents: impl Read + Seek) -> Result<()> {
        if self.is_needed(name, files::fingerprint_of(&mut contents)?) {
            contents.rewind()?;
            let path = self.waiting(name);
            File::create(&path)
                .and_then(|mut file| io::copy(&mut contents, &mut file))
                .with_context(|| format!("cannot write {}", path.display()))?;
        }
        Ok(())
    }

    pub fn put_folder(&self, name: &str, contents: &Files) -> Result<()> {
        if contents.is_empty() || !self.is_needed(name, files::fingerprint("", contents)) {
            return Ok(());
        }
        let written = files::write_all(contents, &self.waiting(name));
        if written.is_err() {
            self.written.lock().unwrap().remove(name);
        }
        written
    }

    /// Lets a file of the last run stay as it is.
    pub fn keep(&self, name: &str) {
        if let Some(fingerprint) = self.folder.last.written.get(name) {
            self.is_needed(name, fingerprint.clone());
        }
    }

    /// Takes note of a file, and returns whether it must be written.
    fn is_needed(&self, name: &str, fingerprint: String) -> bool {
        let is_the_same = self.folder.last.written.get(name) == Some(&fingerprint);
        let mut written = self.written.lock().unwrap();
        written.insert(name.into(), fingerprint);
        !is_the_same || !self.folder.has(name)
    }

    /// A file as it will be once this run is published.
    pub fn read(&self, name: &str) -> Result<Vec<u8>> {
        let path = self.folder.path_of(name);
        fs::read(self.waiting(name))
            .or_else(|_| fs::read(&path))
            .with_context(|| format!("cannot read {}", path.display()))
    }

    /// Adds the notes on this run, and returns the moves that put all files in their places.
    ///
    /// It refuses to replace a file that a person has edited. The names in `aside` are moved to a folder of their own instead.
    pub fn finish(&self, mut run: LastRun, aside: &[&str]) -> Result<Vec<Move>> {
        run.format = FORMAT;
        run.written = self.written.lock().unwrap().clone();
        fs::write(self.lasting(LAST_RUN), serde_json::to_vec_pretty(&run)?)?;

        let mut coming: Vec<&str> = run.written.keys().map(String::as_str).collect();
        coming.retain(|name| self.waiting(name).exists());
        let mut going: Vec<&str> = self
            .folder
            .last
            .written
            .keys()
            .map(String::as_str)
            .collect();
        going.retain(|name| !run.written.contains_key(*name));
        going.extend(&coming);
        going.retain(|name| !aside.iter().any(|other| Path::new(name).starts_with(other)));
        self.folder.require_unedited(&going)?;
        let lasting = self.lasting.lock().unwrap();
        // The old uploads are removed first and the new ones arrive last, so even a killed run leaves no upload beside another run's grades.
        let reports = paths::reports();
        for names in [&mut going, &mut coming] {
            names.extend(lasting.iter().map(String::as_str));
            names.sort_by_key(|name| reports.iter().position(|report| report == name));
        }

        let earlier = files::unused_path(&self.folder.path.join("earlier"));
        let earlier = earlier.file_name().unwrap_or_default().to_string_lossy();
        let mut all = Vec::new();
        for name in aside.iter().rev() {
            all.push((name.to_string(), format!("{earlier}/{name}")));
        }
        for name in going.iter().rev() {
            all.push((name.to_string(), format!("{DRAFTS}/old/{name}")));
        }
        all.retain(|(from, _)| self.folder.has(from));
        for name in coming {
            all.push((format!("{DRAFTS}/new/{name}"), name.into()));
        }
        Ok(all)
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

fn remove(folder: &Path) -> Result<()> {
    if folder.exists() {
        fs::remove_dir_all(folder)
            .with_context(|| format!("cannot remove {}", folder.display()))?;
    }
    Ok(())
}
