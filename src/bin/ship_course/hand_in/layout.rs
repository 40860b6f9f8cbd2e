//! Finds where the students are in a download, and what else lies among them.

use std::collections::BTreeSet;
use std::path::Path;

use super::listing::Entry;
use crate::files::{self, kinds};
use crate::platforms::{self, Label};

/// A folder with one of these is one student's work, not a class.
const CRATE_PARTS: [&str; 2] = ["src/", "Cargo.toml"];
/// A loose file with one of these extensions is not a student's.
const PAPERWORK: [&str; 9] = [
    "csv", "xls", "xlsx", "ods", "md", "toml", "json", "html", "log",
];

/// The names directly below a folder. Those of folders end in `/`.
pub fn names_in<'a>(entries: &'a [Entry], folder: &str) -> BTreeSet<&'a str> {
    let mut names = BTreeSet::new();
    for entry in entries {
        if let Some(path) = entry.path.strip_prefix(folder) {
            names.extend(path.split_inclusive('/').next());
        }
    }
    names
}

pub fn is_one_crate(entries: &[Entry]) -> bool {
    let names = names_in(entries, "");
    CRATE_PARTS.iter().any(|part| names.contains(part))
}

/// The folders that wrap the whole class, such as `term/week 3/`. The path is empty if there are none.
pub fn wrapper(entries: &[Entry]) -> String {
    let mut wrapper = String::new();
    loop {
        let mut names = Vec::from_iter(names_in(entries, &wrapper));
        names.retain(|name| !is_paperwork(name));
        if names.iter().any(|name| platforms::has_made(name)) {
            return wrapper;
        }
        match names[..] {
            [only] if only.ends_with('/') && only != "src/" => wrapper += only,
            _ if are_several_students(&names) => return wrapper,
            // This is inside one student's work, so the outermost folder is a class of one.
            _ => return String::new(),
        }
    }
}

fn are_several_students(names: &[&str]) -> bool {
    let mut hand_ins = 0;
    for name in names {
        if CRATE_PARTS.contains(name) || kinds::is_source(name) {
            return false;
        }
        if name.ends_with('/') || name.ends_with(".zip") {
            hand_ins += 1;
        }
    }
    hand_ins >= 2
}

/// Says whose a file or folder at the top of a download may be. The list is empty if it is no student's.
pub fn readings(name: &str) -> Vec<Label> {
    let readings = platforms::readings(name);
    if !readings.is_empty() {
        return readings;
    }
    let (student, file) = match name.strip_suffix('/') {
        Some(folder) => (folder, ""),
        None if is_paperwork(name) => return Vec::new(),
        None => (files::stem(name).trim_end_matches(".tar"), name),
    };
    vec![Label {
        name: student.into(),
        file: file.into(),
        ..Label::default()
    }]
}

/// Whether a loose file is the instructor's or the platform's, rather than a student's.
fn is_paperwork(name: &str) -> bool {
    let is_note = name.to_lowercase().starts_with("readme")
        || PAPERWORK.contains(&files::extension(name).as_str());
    let is_work = name.ends_with('/') || name == "Cargo.toml" || platforms::has_made(name);
    name.starts_with('.') || (is_note && !is_work)
}

/// Removes the folders that hold results, so that none is taken for a student.
/// Returns their paths, except for that of `out`, which the instructor knows about.
pub fn remove_results(entries: &mut Vec<Entry>, out: &Path) -> Vec<String> {
    let mut folders = BTreeSet::new();
    let mut out_path = None;
    for entry in entries.iter() {
        if let Some((folder, _)) = entry.path.split_once("/feedback/") {
            folders.insert(format!("{folder}/"));
        }
        if entry.real_folder().is_some_and(|folder| folder == out) {
            out_path = Some(entry.path.clone());
        }
    }
    folders.retain(|folder| {
        let names = names_in(entries, folder);
        // A run that was interrupted has written no grades yet.
        names.contains("sources/") && (names.contains("grades.csv") || names.len() == 2)
    });
    entries.retain(|entry| !folders.iter().any(|folder| entry.path.starts_with(folder)));
    if let Some(path) = out_path {
        folders.remove(&path);
        // The instructor may have made the folder in advance.
        if names_in(entries, &path).is_empty() {
            entries.retain(|entry| entry.path != path);
        }
    }
    Vec::from_iter(folders)
}
