//! Lists a folder or a zip the same way, without what no student wrote.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::{self, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use anyhow::{Context, Result, bail};
use walkdir::WalkDir;
use zip::ZipArchive;

use crate::platforms;

const MOST_ENTRIES: usize = 200_000;
const CLUTTER: [&str; 7] = [
    "__MACOSX",
    "Thumbs.db",
    "desktop.ini",
    "__pycache__",
    "site-packages",
    "node_modules",
    "CMakeFiles",
];
/// What Python puts into a virtual environment. The student's own files may lie beside these.
const ENVIRONMENT: &str = "pyvenv.cfg bin/ scripts/ lib/ lib64 lib64/ include/ share/";

pub struct Entry {
    /// With `/` between its parts, and after a folder.
    pub path: String,
    pub size: u64,
    pub place: Place,
}

pub enum Place {
    Disk(PathBuf),
    Zip(usize),
    /// Never followed: it could lead to another student's work.
    Link,
    Unreadable(String),
}

impl Entry {
    pub fn is_folder(&self) -> bool {
        self.path.is_empty() || self.path.ends_with('/')
    }
}

pub enum Source {
    Folder,
    Zip(Mutex<ZipArchive<BufReader<File>>>),
}

impl Source {
    /// If it `may_hold_class`, the names at its top may be those of students.
    pub fn open(path: &Path, may_hold_class: bool) -> Result<(Source, Vec<Entry>)> {
        let shown = path.display();
        let root = path
            .canonicalize()
            .with_context(|| format!("cannot find {shown}. Check the path"))?;
        if root.is_dir() {
            let mut entries = Vec::new();
            walk(&root, "", may_hold_class, &mut entries);
            return Ok((Source::Folder, entries));
        }
        if !root.is_file() {
            bail!("{shown} is neither a folder nor a file. Name a folder or a zip.");
        }
        let file = File::open(path).with_context(|| format!("cannot read {shown}"))?;
        Source::zip(file).with_context(|| {
            format!("{shown} is not a whole zip. If it was cut off, download it again")
        })
    }

    pub fn zip(file: File) -> Result<(Source, Vec<Entry>)> {
        let archive = ZipArchive::new(BufReader::new(file))?;
        if archive.len() > MOST_ENTRIES {
            bail!("it has more than {MOST_ENTRIES} entries");
        }
        let mut entries = Vec::new();
        for index in 0..archive.len() {
            let entry = archive.by_index_data(index)?;
            // Many programs write UTF-8 names without saying so.
            let name = str::from_utf8(entry.name_raw())
                .map(String::from)
                .or_else(|_| entry.name().map(String::from))?;
            let path = contained(&name);
            if !path.is_empty() && !is_clutter(&path, 1) {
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
        let mut copy = |from: &mut dyn Read| io::copy(&mut from.take(entry.size + 1), to);
        let size = match (self, &entry.place) {
            (_, Place::Disk(path)) => copy(&mut File::open(path)?)?,
            (Source::Zip(archive), Place::Zip(index)) => {
                copy(&mut archive.lock().unwrap().by_index(*index)?)?
            }
            (_, Place::Unreadable(why)) => bail!("{why}"),
            _ => bail!("it is a link"),
        };
        if size > entry.size {
            bail!("it is larger than it claims");
        }
        Ok(())
    }
}

fn walk(root: &Path, start: &str, may_hold_class: bool, entries: &mut Vec<Entry>) {
    let relative = |path: &Path| {
        let path = path.strip_prefix(root).unwrap_or(path).to_string_lossy();
        contained(&format!("{start}{path}"))
    };
    let is_a_crate = root.join("Cargo.toml").exists() || root.join("src").exists();
    let holds_class = may_hold_class && !is_a_crate;
    let students = usize::from(holds_class || !start.is_empty());
    let is_kept = |item: &walkdir::DirEntry| {
        let end = if item.file_type().is_dir() { "/" } else { "" };
        !is_clutter(&(relative(item.path()) + end), students)
    };
    let all = WalkDir::new(root).min_depth(1).into_iter();
    for item in all.filter_entry(is_kept) {
        let item = match item {
            Ok(item) => item,
            Err(error) => {
                let path = relative(error.path().unwrap_or(root)) + "/?";
                let (size, place) = (0, Place::Unreadable(error.to_string()));
                entries.push(Entry { path, size, place });
                continue;
            }
        };
        let (mut path, kind) = (relative(item.path()), item.file_type());
        let size = item.metadata().map_or(0, |data| data.len()) * u64::from(kind.is_file());
        // At the top of a class, a link is the instructor's own.
        let is_followed =
            holds_class && item.depth() == 1 && kind.is_symlink() && item.path().is_dir();
        if kind.is_dir() || is_followed {
            path.push('/');
        }
        if is_followed {
            walk(item.path(), &path, false, entries);
        }
        let is_read = kind.is_dir() || kind.is_file() || is_followed;
        let place = if is_read {
            Place::Disk(item.into_path())
        } else {
            Place::Link
        };
        entries.push(Entry { path, size, place });
    }
}

/// The path with `/` throughout, and without the parts that would lead out of its folder.
pub fn contained(path: &str) -> String {
    let is_name = |part: &&str| !matches!(part.trim(), "" | "." | "..");
    let parts = path.split(['/', '\\']).filter(is_name);
    // On Windows, a colon would name a drive.
    let parts: Vec<String> = parts.map(|part| part.replace(['\0', ':'], "_")).collect();
    let is_folder = path.ends_with(['/', '\\']) && !parts.is_empty();
    parts.join("/") + if is_folder { "/" } else { "" }
}

/// The first `students` parts of the path are names of students, who may be called anything.
pub fn is_clutter(path: &str, students: usize) -> bool {
    let mut outside_source = path
        .split('/')
        .skip(students)
        .take_while(|part| *part != "src");
    // Editors and version control keep their copies in hidden folders.
    let is_hidden = |part: &str| {
        let is_helper_file = ["._", ".#", ".DS_Store"]
            .iter()
            .any(|start| part.starts_with(start));
        let is_hidden_folder = part.starts_with('.') && part.ends_with('/');
        is_helper_file || (is_hidden_folder && platforms::label(part).is_none())
    };
    outside_source.any(|part| part == "target")
        || path.split('/').any(|part| CLUTTER.contains(&part))
        || path.split_inclusive('/').any(is_hidden)
}

/// The entries that are no part of a virtual environment.
pub fn without_environments(mut entries: Vec<&Entry>) -> Vec<&Entry> {
    let root = |entry: &&Entry| {
        let named = entry.path.find("venv/").map(|start| start + "venv/".len());
        let length = entry
            .path
            .strip_suffix("pyvenv.cfg")
            .map(str::len)
            .or(named)?;
        Some(entry.path[..length].to_string())
    };
    let roots: BTreeSet<String> = entries.iter().filter_map(root).collect();
    entries.retain(|entry| {
        let mut below = roots
            .iter()
            .filter_map(|root| entry.path.strip_prefix(root));
        !below.any(|rest| {
            let top = rest.split_inclusive('/').next().unwrap_or_default();
            ENVIRONMENT
                .split(' ')
                .any(|part| part.eq_ignore_ascii_case(top))
        })
    });
    entries
}
