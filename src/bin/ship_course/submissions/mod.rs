//! Finding each student's files in a folder or a zip. Nothing here changes either.

mod contents;
mod listing;
pub mod modules;
mod student;
mod unusable;

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use anyhow::{Context, Result, bail};

use crate::model::Stop;
use crate::platforms::{self, Label, Platform, blackboard};
use crate::{files, kinds};
use listing::{Entry, Place, Source};

pub use contents::HandIn;
pub use student::Student;
pub use unusable::{no_program, two_programs, why_unread};

/// A folder with one of these is one student's work, not a class.
const CRATE_PARTS: [&str; 2] = ["src/", "Cargo.toml"];
const PAPERWORK: [&str; 9] = [
    "csv", "xls", "xlsx", "ods", "md", "toml", "json", "html", "log",
];

/// A class's submissions. Contents are read one student at a time.
pub struct Class {
    source: Source,
    pub students: Vec<Student>,
    /// Files and folders that belong to no student.
    pub ignored: Vec<String>,
}

impl Class {
    /// `out` is where the results will go. It may lie among the students, but not in one's folder.
    pub fn open(path: &Path, out: &Path) -> Result<Class> {
        let (source, mut entries) = Source::open(path, true)?;
        entries.sort_by(|a, b| a.path.cmp(&b.path));
        let results = remove_results(&mut entries, &files::resolved(out));
        let mut class = Class {
            source,
            students: Vec::new(),
            ignored: results,
        };
        if top_level(&entries, "")
            .iter()
            .any(|name| CRATE_PARTS.contains(name))
        {
            let root = path.canonicalize()?;
            class.students.push(Student {
                name: root
                    .file_stem()
                    .unwrap_or_default()
                    .to_string_lossy()
                    .into(),
                entries,
                ..Student::default()
            });
        } else {
            class.sort_out(entries);
        }
        if class.students.is_empty() {
            bail!(
                "{} holds no submissions. Name a folder or zip with one folder, zip or set of files for each student.",
                path.display()
            );
        }
        class.refuse_if_in_a_submission(out)?;
        Ok(class)
    }

    fn refuse_if_in_a_submission(&self, out: &Path) -> Result<()> {
        let real_out = files::resolved(out);
        let holds_out = |entry: &Entry| is_on_disk(entry, |place| real_out.starts_with(place));
        if let Some(owner) = self
            .students
            .iter()
            .find(|own| own.entries.iter().any(holds_out))
        {
            bail!(
                "{} is in the submission of {}, which is never changed. Name another --out folder.",
                out.display(),
                owner.name
            );
        }
        Ok(())
    }

    pub fn read(&self, student: &Student) -> Result<HandIn, Stop> {
        let mut hand_in = contents::read(&self.source, &student.entries)?;
        hand_in.left_out.extend(student.left_out.iter().cloned());
        Ok(hand_in)
    }

    fn sort_out(&mut self, entries: Vec<Entry>) {
        let wrapper = wrapper(&entries);
        let mut labels: BTreeMap<String, Label> = BTreeMap::new();
        for top in top_level(&entries, &wrapper) {
            match label(top) {
                Some(label) => drop(labels.insert(top.into(), label)),
                None => self.ignored.push(top.into()),
            }
        }
        blackboard::shorten_ids(labels.values_mut());

        let mut by_student: BTreeMap<(Platform, &str), Vec<(&Label, Entry)>> = BTreeMap::new();
        for mut entry in entries {
            let rest = entry.path.strip_prefix(&wrapper).unwrap_or("");
            let top = rest.split_inclusive('/').next().unwrap_or("");
            if let Some(label) = labels.get(top) {
                entry.path = format!("{}{}", label.file, &rest[top.len()..]);
                let key = if label.id.is_empty() {
                    &label.name
                } else {
                    &label.id
                };
                let own = by_student.entry((label.platform, key)).or_default();
                own.push((label, entry));
            }
        }
        let gather = |entries| Student::gather(&self.source, entries);
        self.students = by_student.into_values().map(gather).collect();
        self.students
            .sort_by_cached_key(|student| (student.name.to_lowercase(), student.id.clone()));
    }
}

/// The files of a folder that is one student's work.
pub fn read_one(folder: &Path, with_zips: bool) -> Result<HandIn, Stop> {
    let (source, mut entries) =
        Source::open(folder, false).context("cannot read the submission")?;
    entries.retain(|entry| with_zips || files::extension(&entry.path) != "zip");
    contents::read(&source, &entries)
}

fn is_on_disk(entry: &Entry, test: impl Fn(&Path) -> bool) -> bool {
    let Place::Disk(place) = &entry.place else {
        return false;
    };
    entry.is_folder() && place.canonicalize().is_ok_and(|place| test(&place))
}

/// Removes the folders with the results of this or an earlier run, and returns the earlier ones.
/// The entries must be sorted.
fn remove_results(entries: &mut Vec<Entry>, out: &Path) -> Vec<String> {
    let below = |folder: &str| {
        let start = entries.partition_point(|entry| entry.path.as_str() < folder);
        let count = entries[start..].partition_point(|entry| entry.path.starts_with(folder));
        top_level(&entries[start..start + count], folder)
    };
    let holds_results = |folder: &&str| {
        let names = below(folder);
        // A run that was interrupted has written no grades yet.
        names.contains(&"sources/") && (names.contains(&"grades.csv") || names.len() == 2)
    };
    let folders = entries.iter().filter_map(|entry| {
        let start = entry.path.find("/feedback/")?;
        Some(&entry.path[..=start])
    });
    let folders: BTreeSet<&str> = folders.collect();
    let mut results: Vec<String> = folders
        .into_iter()
        .filter(holds_results)
        .map(String::from)
        .collect();
    let own = entries
        .iter()
        .find(|entry| is_on_disk(entry, |place| place == out));
    let own = own.map(|entry| entry.path.clone());
    let empty_own = own.clone().filter(|own| below(own).is_empty());
    entries.retain(|entry| {
        !results
            .iter()
            .chain(&empty_own)
            .any(|folder| entry.path.starts_with(folder))
    });
    results.retain(|folder| Some(folder) != own.as_ref());
    results
}

/// Labels one of the names at the top of a download. Those of folders end in `/`.
fn label(name: &str) -> Option<Label> {
    platforms::label(name).or_else(|| {
        let (student, file) = match name.strip_suffix('/') {
            Some(folder) => (folder, ""),
            None if is_paperwork(name) => return None,
            None => (files::stem(name).trim_end_matches(".tar"), name),
        };
        Some(Label {
            name: student.into(),
            file: file.into(),
            ..Label::default()
        })
    })
}

/// Whether a loose file is the instructor's or the platform's, rather than a student's.
fn is_paperwork(name: &str) -> bool {
    let is_note = name.to_lowercase().starts_with("readme")
        || PAPERWORK.contains(&files::extension(name).as_str());
    name.starts_with('.')
        || (is_note
            && !name.ends_with('/')
            && name != "Cargo.toml"
            && platforms::label(name).is_none())
}

/// The names directly below a folder. Those of folders end in `/`.
fn top_level<'a>(entries: &'a [Entry], folder: &str) -> Vec<&'a str> {
    let below = entries
        .iter()
        .filter_map(|entry| entry.path.strip_prefix(folder));
    let names: BTreeSet<&str> = below
        .filter_map(|rest| rest.split_inclusive('/').next())
        .collect();
    names.into_iter().collect()
}

/// The folders that wrap the whole class, if any.
fn wrapper(entries: &[Entry]) -> String {
    let mut wrapper = String::new();
    loop {
        let mut names = top_level(entries, &wrapper);
        names.retain(|name| !is_paperwork(name));
        let is_hand_in = |name: &&&str| name.ends_with('/') || name.ends_with(".zip");
        let is_part = |name: &&str| CRATE_PARTS.contains(name) || kinds::is_source(name);
        match names[..] {
            _ if names.iter().any(|name| platforms::label(name).is_some()) => return wrapper,
            [only] if only.ends_with('/') && only != "src/" => wrapper += only,
            // What was unwrapped is then a class of one.
            _ if names.iter().filter(is_hand_in).count() < 2 || names.iter().any(is_part) => {
                return String::new();
            }
            _ => return wrapper,
        }
    }
}
