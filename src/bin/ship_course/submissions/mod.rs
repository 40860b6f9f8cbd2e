//! Stage 1: finding each student's files in a folder or a zip. Nothing here changes either.

mod contents;
mod listing;
mod names;

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use anyhow::{Context, Result, bail};

use crate::compile::{self, Stop};
use crate::files::{self, Files};
use crate::text;
use listing::{Entry, Source};
use names::Label;

/// A folder with one of these is one student's work, not a class.
const CRATE_PARTS: [&str; 2] = ["src/", "Cargo.toml"];

#[derive(Default)]
pub struct Student {
    pub name: String,
    /// Empty for a plain folder.
    pub id: String,
    pub is_late: bool,
    entries: Vec<Entry>,
    notes: Vec<String>,
}

/// A class's submissions. Contents are read one student at a time.
pub struct Class {
    source: Source,
    pub students: Vec<Student>,
    /// Files that belong to no student.
    pub ignored: Vec<String>,
}

impl Class {
    /// `skip` is a folder to leave out, if it lies within.
    pub fn open(path: &Path, skip: &Path) -> Result<Class> {
        let (source, mut entries) = Source::open(path, Some(skip))?;
        entries.sort_by(|a, b| a.path.cmp(&b.path));
        let mut class = Class {
            source,
            students: Vec::new(),
            ignored: Vec::new(),
        };
        if top_level(&entries, "")
            .iter()
            .any(|name| CRATE_PARTS.contains(name))
        {
            let name = path
                .canonicalize()?
                .file_stem()
                .unwrap_or_default()
                .to_string_lossy()
                .into();
            class.students.push(Student {
                name,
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
        Ok(class)
    }

    /// One student's files, and notes on what was left out.
    pub fn read(&self, student: &Student) -> Result<(Files, Vec<String>), Stop> {
        let (files, notes) = contents::read(&self.source, &student.entries)?;
        Ok((files, [student.notes.clone(), notes].concat()))
    }

    fn sort_out(&mut self, entries: Vec<Entry>) {
        let wrapper = wrapper(&entries);
        let tops: Vec<String> = top_level(&entries, &wrapper)
            .into_iter()
            .map(String::from)
            .collect();
        let labels: BTreeMap<&str, Label> = tops
            .iter()
            .filter_map(|top| Some((top.as_str(), names::label(top, &tops)?)))
            .collect();
        self.ignored = tops
            .iter()
            .filter(|top| !labels.contains_key(top.as_str()))
            .cloned()
            .collect();

        let mut by_student: BTreeMap<&str, Vec<(&Label, Entry)>> = BTreeMap::new();
        for mut entry in entries {
            let rest = entry.path.strip_prefix(&wrapper).unwrap_or("");
            let top = rest.split_inclusive('/').next().unwrap_or("");
            if let Some(label) = labels.get(top) {
                entry.path = format!("{}{}", label.file, &rest[top.len()..]);
                by_student
                    .entry(&label.key)
                    .or_default()
                    .push((label, entry));
            }
        }
        self.students = by_student
            .into_values()
            .map(|entries| self.student(entries))
            .collect();
        self.students
            .sort_by_cached_key(|student| (student.name.to_lowercase(), student.id.clone()));
    }

    fn student(&self, mut entries: Vec<(&Label, Entry)>) -> Student {
        let last = entries.iter().map(|(label, _)| label.attempt.clone()).max();
        entries.retain(|(label, _)| Some(&label.attempt) == last.as_ref());
        entries.sort_by_key(|(label, _)| std::cmp::Reverse(label.file_id));
        let mut student = Student {
            name: entries[0].0.name.clone(),
            id: entries[0].0.id.clone(),
            is_late: entries.iter().any(|(label, _)| label.is_late),
            ..Student::default()
        };
        let mut seen = BTreeSet::new();
        for (label, entry) in entries {
            if label.is_receipt {
                let receipt = contents::read(&self.source, &[entry]).unwrap_or_default().0;
                let receipt = receipt
                    .values()
                    .map(|bytes| text::decode(bytes))
                    .collect::<String>();
                if let Some((name, id)) = names::in_receipt(&receipt) {
                    (student.name, student.id) = (name, id);
                }
            } else if seen.insert(entry.path.clone()) || entry.is_folder() {
                student.entries.push(entry);
            } else {
                student.notes.push(format!(
                    "{} was handed in twice. The newer one counts.",
                    entry.path
                ));
            }
        }
        student
    }
}

/// The files of a folder that is one student's work.
pub fn read_one(folder: &Path, with_zips: bool) -> Result<(Files, Vec<String>), Stop> {
    let (source, mut entries) = Source::open(folder, None).context("cannot read the submission")?;
    entries.retain(|entry| with_zips || files::extension(&entry.path) != "zip");
    contents::read(&source, &entries)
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
        names.retain(|name| !names::is_paperwork(name));
        let hand_ins = names
            .iter()
            .filter(|name| name.ends_with('/') || name.ends_with(".zip"))
            .count();
        match names[..] {
            _ if names
                .iter()
                .any(|name| names::from_platform(name).is_some()) =>
            {
                return wrapper;
            }
            [only] if only.ends_with('/') && only != "src/" => wrapper += only,
            // What was unwrapped is then a class of one.
            _ if hand_ins < 2 || is_one_project(&names) => return String::new(),
            _ => return wrapper,
        }
    }
}

fn is_one_project(names: &[&str]) -> bool {
    let is_part = |name: &&str| CRATE_PARTS.contains(name) || compile::is_source(files::name(name));
    names.iter().any(is_part)
        && names
            .iter()
            .all(|name| names::from_platform(name).is_none())
}
