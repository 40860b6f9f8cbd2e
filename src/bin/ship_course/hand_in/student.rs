//! Makes one submission of all the entries that a download has under one student's name.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::contents;
use super::listing::{Entry, Source};
use crate::files::{kinds, text};
use crate::model::Note;
use crate::platforms::{Label, Person, Platform, Reply, blackboard};

/// A student, or a team that hands in as one.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Student {
    pub platform: Platform,
    pub name: String,
    /// The id is empty for a folder that is simply named after its student.
    pub id: String,
    pub is_late: bool,
    pub reply: Option<Reply>,
}

/// What a download has for one student.
#[derive(Default)]
pub struct Submission {
    pub student: Student,
    /// The names of its files or folders at the top of the download.
    pub names: BTreeSet<String>,
    /// The platform's file numbers or dates for this submission. The text of a later attempt sorts after that of an earlier one.
    pub attempts: BTreeSet<String>,
    pub(super) entries: Vec<Entry>,
    pub(super) left_out: Vec<Note>,
}

impl Student {
    pub fn absent(person: &Person) -> Student {
        Student {
            name: person.name.clone(),
            id: person.id.clone(),
            ..Student::default()
        }
    }

    /// What a gradebook or a marks sheet knows the student by.
    pub fn key(&self) -> &str {
        if self.id.is_empty() {
            &self.name
        } else {
            &self.id
        }
    }
}

impl Submission {
    /// Each entry comes with the label of the name that it was found under. There must be at least one.
    pub(super) fn gather(source: &Source, mut entries: Vec<(&Label, Entry)>) -> Submission {
        keep_last_attempt(&mut entries);
        entries.sort_by_key(|(label, _)| Reverse(label.file_id));
        let newest = entries[0].0;
        let replies = entries.iter().filter_map(|(label, _)| label.reply.clone());
        let student = Student {
            platform: newest.platform,
            name: newest.name.clone(),
            id: newest.id.clone(),
            is_late: entries.iter().any(|(label, _)| label.is_late),
            reply: replies.min(),
        };
        let mut submission = Submission {
            student,
            ..Submission::default()
        };
        // Receipts come last, since whether one is kept depends on what else there is.
        entries.sort_by_key(|(label, _)| label.is_receipt);
        for (label, entry) in entries {
            // Canvas numbers the files in the order in which they come.
            if label.file_id > 0 {
                submission.attempts.insert(format!("{:040}", label.file_id));
            } else if !label.attempt.is_empty() {
                submission.attempts.insert(label.attempt.clone());
            }
            if label.is_receipt {
                submission.read_receipt(source, entry);
            } else {
                submission.entries.push(entry);
            }
        }
        if newest.platform == Platform::Canvas {
            submission.take_off_suffixes();
        }
        submission
    }

    /// Blackboard has the full name only in a receipt.
    fn read_receipt(&mut self, source: &Source, receipt: Entry) {
        let text = text_of(source, &receipt);
        if let Some((name, id)) = blackboard::in_receipt(&text) {
            self.student.name = name;
            self.student.id = id;
        }
        // A receipt also holds what the student typed in place of a file.
        if self.entries.is_empty() || text.contains("://") {
            self.entries.push(receipt);
        }
    }

    /// Canvas makes `game-1.c` of a second `game.c`. But `part-1.c` and `part-2.c` are two files.
    /// The entries are in order from the newest, so the first one of a name is kept.
    fn take_off_suffixes(&mut self) {
        let mut namesakes: BTreeMap<String, BTreeSet<String>> = BTreeMap::new();
        for Entry { path, .. } in &self.entries {
            let all = namesakes.entry(kinds::without_suffix(path)).or_default();
            all.insert(path.clone());
        }
        let mut seen = BTreeSet::new();
        for mut entry in std::mem::take(&mut self.entries) {
            let plain = kinds::without_suffix(&entry.path);
            let all = &namesakes[&plain];
            if all.len() == 1 || all.contains(&plain) {
                entry.path = plain;
            }
            if seen.insert(entry.path.clone()) || entry.is_folder() {
                self.entries.push(entry);
            } else {
                self.left_out.push(Note::OlderVersion(entry.path));
            }
        }
    }
}

pub(super) fn text_of(source: &Source, entry: &Entry) -> String {
    let read = contents::read(source, std::slice::from_ref(entry));
    let files = read.unwrap_or_default().files;
    files.values().map(|bytes| text::decode(bytes)).collect()
}

/// Keeps only the entries of the last attempt. An attempt that only adds a report does not replace the program.
fn keep_last_attempt(entries: &mut Vec<(&Label, Entry)>) {
    let attempts: BTreeSet<&String> = entries.iter().map(|&(label, _)| &label.attempt).collect();
    let with_work = attempts
        .iter()
        .rfind(|one| !has_only_documents(entries, one));
    if let Some(last) = with_work.or(attempts.last()) {
        entries.retain(|(label, _)| label.attempt == **last);
    }
}

/// Whether the attempt has only documents. An attempt without any file may hold a text entry, so this is false for it.
fn has_only_documents(entries: &[(&Label, Entry)], attempt: &str) -> bool {
    let mut paths = Vec::new();
    for (label, entry) in entries {
        if label.attempt == attempt && !label.is_receipt && !entry.is_folder() {
            paths.push(&entry.path);
        }
    }
    !paths.is_empty() && paths.iter().all(|path| kinds::is_document(path))
}
