//! Reads one student's files into memory, within limits, and opens the zips among them.
//!
//! The text of an error from here or from `listing` goes into the fingerprint of a stored hand-in.
//! If you reword such an error, the same download no longer has that fingerprint.

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::{Context, Result, bail};

use super::clutter;
use super::listing::{self, Entry, Place, Source};
use crate::files::{self, Files, kinds};
use crate::model::Note;

const MEGABYTE: u64 = 1 << 20;
/// A larger file is not read.
const LARGEST_FILE: u64 = MEGABYTE;
/// Source files may take this much in all. Other files may take as much again, so that pictures cannot crowd out the source.
const ROOM: u64 = 8 * MEGABYTE;
/// The limit on the sum of the sizes of all files, zips and files in zips. Clutter such as `target` does not count.
const MOST_UNPACKED: u64 = 512 * MEGABYTE;
const MOST_FILES: usize = 2_000;
const DEEPEST_ZIP: usize = 3;

/// What one student has handed in.
#[derive(Default)]
pub struct HandIn {
    pub files: Files,
    pub left_out: Vec<Note>,
}

/// What has been read so far, and how much of each limit that has used.
#[derive(Default)]
struct Reading {
    hand_in: HandIn,
    count: usize,
    unpacked: u64,
    source_read: u64,
    others_read: u64,
}

/// Reads a folder that is one student's work.
pub fn read_one(folder: &Path, with_zips: bool) -> Result<HandIn> {
    let (source, mut entries) =
        Source::open(folder, false).context("cannot read the submission")?;
    if !with_zips {
        entries.retain(|entry| files::extension(&entry.path) != "zip");
    }
    read(&source, &entries)
}

/// Reads a folder of the user's own, through its links. A zip there is an earlier hand-in, and is left out.
pub fn read_own(folder: &Path) -> Result<HandIn> {
    let mut entries = listing::walk_own(folder);
    entries.retain(|entry| files::extension(&entry.path) != "zip");
    read(&Source::Folder, &entries)
}

pub fn read(source: &Source, entries: &[Entry]) -> Result<HandIn> {
    let mut reading = Reading::default();
    reading.add(source, entries, "", 0)?;
    Ok(reading.hand_in)
}

/// The files that the student may have written.
fn own_files(entries: &[Entry]) -> Vec<&Entry> {
    let mut own: Vec<&Entry> = entries.iter().collect();
    own.retain(|entry| !entry.is_folder() && !clutter::is_clutter(&entry.path, false));
    let paths = own.iter().map(|entry| entry.path.as_str());
    let environments: BTreeSet<&str> = paths.filter_map(clutter::environment_folder).collect();
    for folder in environments {
        own.retain(|entry| !clutter::is_in_environment(&entry.path, folder));
    }
    own
}

impl Reading {
    /// Reads the entries into `folder`. `depth` counts the zips around them.
    fn add(
        &mut self,
        source: &Source,
        entries: &[Entry],
        folder: &str,
        depth: usize,
    ) -> Result<()> {
        let entries = own_files(entries);
        self.count += entries.len();
        for entry in &entries {
            // A zip may claim any size, so the sum could overflow.
            self.unpacked = self.unpacked.saturating_add(entry.size);
        }
        if self.count > MOST_FILES || self.unpacked > MOST_UNPACKED {
            bail!(
                "The submission has more than {MOST_FILES} files or {} MB. Keep only its source files.",
                MOST_UNPACKED / MEGABYTE
            );
        }
        for entry in entries {
            // Taking off a platform's part of the name may have left a `..`.
            let path = files::contained(&format!("{folder}{}", entry.path));
            if matches!(entry.place, Place::Link) {
                self.hand_in.left_out.push(Note::Link(path));
            } else if let Place::Unreadable(why) = &entry.place {
                let folder = files::folder(&path);
                bail!(
                    "{why}. Make the submission's folder ./{folder} readable, and run this again."
                );
            } else if files::extension(&path) == "zip" {
                self.add_zip(source, entry, &path, depth)
                    .with_context(|| format!("{path} must be handed in again"))?;
            } else if !path.is_empty() {
                self.add_file(source, entry, path)?;
            }
        }
        Ok(())
    }

    fn add_zip(&mut self, source: &Source, entry: &Entry, path: &str, depth: usize) -> Result<()> {
        if depth == DEEPEST_ZIP {
            bail!("zips are nested more than {DEEPEST_ZIP} deep");
        }
        let mut copy = tempfile::tempfile()?;
        source.copy(entry, &mut copy)?;
        let (inner, entries) = Source::zip(copy)?;
        let folder = format!("{}{}/", files::folder(path), files::stem(path));
        self.add(&inner, &entries, &folder, depth + 1)
    }

    fn add_file(&mut self, source: &Source, entry: &Entry, path: String) -> Result<()> {
        let is_source = kinds::is_source(&path);
        let read = if is_source {
            &mut self.source_read
        } else {
            &mut self.others_read
        };
        // A document that does not fit stays empty, since only its name matters.
        let mut bytes = Vec::new();
        if entry.size <= LARGEST_FILE && *read + entry.size <= ROOM {
            *read += entry.size;
            source
                .copy(entry, &mut bytes)
                .with_context(|| format!("{path} must be handed in again"))?;
        } else if is_source {
            bail!(
                "{path} is too large: source may have 1 MB a file, and 8 MB in all. Keep only the program."
            );
        } else if !kinds::is_document(&path) {
            self.hand_in.left_out.push(Note::TooLarge(path));
            return Ok(());
        }
        // A zip may hold what is also there unpacked. If the two differ, both are kept.
        let files = &mut self.hand_in.files;
        let path = match files.get(&path) {
            Some(other) if *other != bytes => format!("again/{path}"),
            _ => path,
        };
        files.insert(path, bytes);
        Ok(())
    }
}
