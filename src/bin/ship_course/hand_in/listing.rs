//! Lists a folder or a zip the same way, without what no student wrote.

use std::fs::File;
use std::io::{self, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use anyhow::{Context, Result, bail};
use walkdir::WalkDir;
use zip::ZipArchive;

use super::clutter::is_clutter;
use crate::files::contained;

const MOST_ENTRIES: usize = 200_000;

/// A file or folder.
pub struct Entry {
    /// The path has `/` between its parts, and a folder's also ends with one.
    pub path: String,
    pub size: u64,
    pub place: Place,
}

/// Where the contents of an entry are.
pub enum Place {
    Disk(PathBuf),
    /// The number is the index in the zip.
    Zip(usize),
    /// A link is never followed, since it could lead to another student's work.
    Link,
    /// The text says why the folder could not be listed.
    Unreadable(String),
}

impl Entry {
    pub fn is_folder(&self) -> bool {
        self.path.is_empty() || self.path.ends_with('/')
    }

    /// The absolute path without links, if this is a folder on disk.
    pub fn real_folder(&self) -> Option<PathBuf> {
        match &self.place {
            Place::Disk(path) if self.is_folder() => path.canonicalize().ok(),
            _ => None,
        }
    }
}

/// What the entries were listed from.
pub enum Source {
    Folder,
    Zip(Mutex<ZipArchive<BufReader<File>>>),
}

impl Source {
    /// Lists a folder or a zip. If it `may_hold_class`, the names at its top may be those of students.
    pub fn open(path: &Path, may_hold_class: bool) -> Result<(Source, Vec<Entry>)> {
        let shown = path.display();
        let root = path
            .canonicalize()
            .with_context(|| format!("cannot find {shown}. Check the path"))?;
        if root.is_dir() {
            let is_a_crate = root.join("Cargo.toml").exists() || root.join("src").exists();
            let entries = walk(&root, "", may_hold_class && !is_a_crate);
            return Ok((Source::Folder, entries));
        }
        if !root.is_file() {
            bail!("{shown} is neither a folder nor a file. Name a folder or a zip.");
        }
        let file = File::open(path).with_context(|| format!("cannot read {shown}"))?;
        Source::zip(file).with_context(|| format!("cannot use {shown}"))
    }

    pub fn zip(file: File) -> Result<(Source, Vec<Entry>)> {
        let archive = ZipArchive::new(BufReader::new(file))
            .context("it is not a whole zip. If it was cut off, download it again")?;
        if archive.len() > MOST_ENTRIES {
            bail!(
                "it has more than {MOST_ENTRIES} entries. Unpack it, and take out what is not the students' own"
            );
        }
        let mut entries = Vec::new();
        for index in 0..archive.len() {
            let entry = archive.by_index_data(index)?;
            // Many programs write UTF-8 names without saying so.
            let path = match str::from_utf8(entry.name_raw()) {
                Ok(name) => contained(name),
                Err(_) => contained(&entry.name()?),
            };
            if !path.is_empty() && !is_clutter(&path, true) {
                let place = if entry.is_symlink() {
                    Place::Link
                } else {
                    Place::Zip(index)
                };
                entries.push(Entry {
                    path,
                    size: entry.size(),
                    place,
                });
            }
        }
        Ok((Source::Zip(Mutex::new(archive)), entries))
    }

    /// Copies an entry's contents, but no more than the size that it claims.
    pub fn copy(&self, entry: &Entry, to: &mut impl Write) -> Result<()> {
        // One byte more is enough to tell that the claim is false.
        let most = entry.size + 1;
        let size = match (self, &entry.place) {
            (_, Place::Disk(path)) => io::copy(&mut File::open(path)?.take(most), to)?,
            (Source::Zip(archive), Place::Zip(index)) => {
                let mut archive = archive.lock().unwrap();
                io::copy(&mut archive.by_index(*index)?.take(most), to)?
            }
            _ => bail!("it is a link"),
        };
        if size > entry.size {
            bail!("it is larger than it claims");
        }
        Ok(())
    }
}

/// Lists a folder that is the user's own. Links are followed, and one that leads nowhere is no file.
pub fn walk_own(root: &Path) -> Vec<Entry> {
    let all = WalkDir::new(root).min_depth(1).follow_links(true);
    let kept = all.into_iter().filter_entry(|item| {
        let is_folder = item.file_type().is_dir();
        let path = path_below(root, item.path(), is_folder);
        // A linked folder beside the code could be the whole disk.
        let leads_away = is_folder && item.path_is_symlink() && !path.starts_with("src/");
        !leads_away && !is_clutter(&path, false)
    });
    let mut entries = Vec::new();
    for item in kept.flatten().filter(|item| item.file_type().is_file()) {
        entries.push(Entry {
            path: path_below(root, item.path(), false),
            size: item.metadata().map_or(0, |data| data.len()),
            place: Place::Disk(item.into_path()),
        });
    }
    entries
}

fn path_below(root: &Path, on_disk: &Path, is_folder: bool) -> String {
    let below = on_disk.strip_prefix(root).unwrap_or(on_disk).display();
    let end = if is_folder { "/" } else { "" };
    contained(&format!("{below}{end}"))
}

/// Lists a folder on disk. If it is one student's within a class, `student` goes before each path.
fn walk(root: &Path, student: &str, is_class: bool) -> Vec<Entry> {
    let entry_path =
        |on_disk: &Path, is_folder| student.to_string() + &path_below(root, on_disk, is_folder);
    let all = WalkDir::new(root).min_depth(1).into_iter();
    let kept = all.filter_entry(|item| {
        let path = entry_path(item.path(), item.file_type().is_dir());
        !is_clutter(&path, is_class || !student.is_empty())
    });
    let mut entries = Vec::new();
    for item in kept {
        let item = match item {
            Ok(item) => item,
            Err(error) => {
                // An unknown file stands for the contents, so that reading this submission fails.
                entries.push(Entry {
                    path: entry_path(error.path().unwrap_or(root), false) + "/?",
                    size: 0,
                    place: Place::Unreadable(anyhow::Error::from(error).root_cause().to_string()),
                });
                continue;
            }
        };
        let kind = item.file_type();
        // At the top of a class, a link to a folder is the instructor's own.
        let is_followed =
            is_class && item.depth() == 1 && kind.is_symlink() && item.path().is_dir();
        let path = entry_path(item.path(), kind.is_dir() || is_followed);
        let mut size = 0;
        let mut place = Place::Disk(item.path().into());
        if kind.is_file() {
            size = item.metadata().map_or(0, |data| data.len());
        } else if is_followed {
            entries.extend(walk(item.path(), &path, false));
        } else if !kind.is_dir() {
            place = Place::Link;
        }
        entries.push(Entry { path, size, place });
    }
    entries
}
