//! Reads one student's files into memory, within limits, and opens the zips among them.

use anyhow::{Context, Result, bail};

use super::listing::{self, Entry, Place, Source};
use crate::compile::{self, Stop};
use crate::files::{self, Files};

const MEGABYTE: u64 = 1 << 20;
/// A larger file is not read.
const LARGEST_FILE: u64 = MEGABYTE;
const MOST_READ: u64 = 16 * MEGABYTE;
/// Zips count at their own size, and other files unpacked. `target` and the like do not count.
const MOST_UNPACKED: u64 = 512 * MEGABYTE;
const MOST_FILES: usize = 2_000;
const DEEPEST_ZIP: usize = 3;

#[derive(Default)]
struct Reading {
    files: Files,
    notes: Vec<String>,
    count: usize,
    read: u64,
    unpacked: u64,
}

pub fn read(source: &Source, entries: &[Entry]) -> Result<(Files, Vec<String>), Stop> {
    let mut reading = Reading::default();
    reading.add(source, entries, "", 0)?;
    Ok((reading.files, reading.notes))
}

impl Reading {
    fn add(
        &mut self,
        source: &Source,
        entries: &[Entry],
        folder: &str,
        depth: usize,
    ) -> Result<()> {
        let is_wanted = |entry: &&Entry| !entry.is_folder() && !listing::is_clutter(&entry.path, 0);
        let entries: Vec<&Entry> = entries.iter().filter(is_wanted).collect();
        self.count += entries.len();
        self.unpacked = entries
            .iter()
            .fold(self.unpacked, |sum, entry| sum.saturating_add(entry.size));
        if self.count > MOST_FILES || self.unpacked > MOST_UNPACKED {
            bail!(
                "The submission has more than {MOST_FILES} files or {} MB. Keep only its source files.",
                MOST_UNPACKED / MEGABYTE
            );
        }
        for entry in entries {
            // Taking off a platform's part of the name may have left a `..`.
            let path = listing::contained(&format!("{folder}{}", entry.path));
            if matches!(entry.place, Place::Link) {
                self.notes
                    .push(format!("{path} is a link, and was left out."));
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
        let (inner, entries) = Source::zip(copy).context("it is not a whole zip")?;
        let folder = format!("{}{}/", files::folder(path), files::stem(path));
        self.add(&inner, &entries, &folder, depth + 1)
    }

    fn add_file(&mut self, source: &Source, entry: &Entry, path: String) -> Result<()> {
        let is_source = compile::is_source(&path);
        // Half the room is kept for source, so that pictures cannot crowd it out.
        let room = if is_source { MOST_READ } else { MOST_READ / 2 };
        let mut bytes = Vec::new();
        if entry.size <= LARGEST_FILE && self.read + entry.size <= room {
            self.read += entry.size;
            source
                .copy(entry, &mut bytes)
                .with_context(|| format!("{path} must be handed in again"))?;
        } else if is_source {
            bail!(
                "{path} is too large: source may have 1 MB a file, and 8 MB in all. Keep only the program."
            );
        }
        // A zip may hold what is also there unpacked. If the two differ, both are kept.
        let is_taken = self.files.get(&path).is_some_and(|other| *other != bytes);
        self.files.insert(
            if is_taken {
                format!("second copy/{path}")
            } else {
                path
            },
            bytes,
        );
        Ok(())
    }
}
