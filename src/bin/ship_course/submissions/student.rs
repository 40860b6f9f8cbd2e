//! Makes one student of all the entries that a download has under that student's name.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::contents;
use super::listing::{Entry, Source};
use crate::platforms::{Label, Platform, Reply, blackboard};
use crate::{kinds, text};

/// A student, or a team that hands in as one.
#[derive(Default)]
pub struct Student {
    pub platform: Platform,
    pub name: String,
    /// Empty for a plain folder.
    pub id: String,
    pub is_late: bool,
    pub reply: Option<Reply>,
    pub(super) entries: Vec<Entry>,
    pub(super) left_out: Vec<String>,
}

impl Student {
    /// What a gradebook or a marks sheet knows the student by.
    pub fn key(&self) -> &str {
        if self.id.is_empty() {
            &self.name
        } else {
            &self.id
        }
    }

    /// There must be at least one entry.
    pub(super) fn gather(source: &Source, mut entries: Vec<(&Label, Entry)>) -> Student {
        keep_last_attempt(&mut entries);
        entries.sort_by_key(|(label, _)| Reverse(label.file_id));
        let labels = || entries.iter().map(|(label, _)| label);
        let mut student = Student {
            platform: entries[0].0.platform,
            name: entries[0].0.name.clone(),
            id: entries[0].0.id.clone(),
            is_late: labels().any(|label| label.is_late),
            reply: labels().filter_map(|label| label.reply.clone()).min(),
            ..Student::default()
        };
        let (receipts, work): (Vec<_>, Vec<_>) =
            entries.into_iter().partition(|(label, _)| label.is_receipt);
        student.entries = work.into_iter().map(|(_, entry)| entry).collect();
        for (_, receipt) in receipts {
            student.read_receipt(source, receipt);
        }
        if student.platform == Platform::Canvas {
            student.take_off_suffixes();
        }
        student
    }

    fn read_receipt(&mut self, source: &Source, receipt: Entry) {
        let read = contents::read(source, std::slice::from_ref(&receipt));
        let files = read.unwrap_or_default().files;
        let text: String = files.values().map(|bytes| text::decode(bytes)).collect();
        if let Some((name, id)) = blackboard::in_receipt(&text) {
            (self.name, self.id) = (name, id);
        }
        // It also holds what the student typed in place of a file.
        if self.entries.is_empty() || text.contains("://") {
            self.entries.push(receipt);
        }
    }

    /// Canvas makes `game-1.c` of a second `game.c`. But `part-1.c` and `part-2.c` are two files.
    fn take_off_suffixes(&mut self) {
        let mut namesakes: BTreeMap<String, BTreeSet<String>> = BTreeMap::new();
        for Entry { path, .. } in &self.entries {
            let all = namesakes.entry(kinds::without_suffix(path)).or_default();
            all.insert(path.clone());
        }
        let mut seen = BTreeSet::new();
        self.entries.retain_mut(|entry| {
            let plain = kinds::without_suffix(&entry.path);
            let all = &namesakes[&plain];
            if all.len() == 1 || all.contains(&plain) {
                entry.path = plain;
            }
            let is_newest = seen.insert(entry.path.clone()) || entry.is_folder();
            if !is_newest {
                let note = format!("{} was handed in twice. The newer one counts.", entry.path);
                self.left_out.push(note);
            }
            is_newest
        });
    }
}

/// An attempt that only adds a report does not replace the program.
fn keep_last_attempt(entries: &mut Vec<(&Label, Entry)>) {
    let mut has_only_documents: BTreeMap<&str, bool> = BTreeMap::new();
    let files = entries
        .iter()
        .filter(|(label, entry)| !label.is_receipt && !entry.is_folder());
    for (label, entry) in files {
        *has_only_documents.entry(&label.attempt).or_insert(true) &=
            kinds::is_document(&entry.path);
    }
    let attempts = entries.iter().map(|(label, _)| label.attempt.as_str());
    let last =
        attempts.max_by_key(|attempt| (has_only_documents.get(attempt) != Some(&true), *attempt));
    entries.retain(|(label, _)| Some(label.attempt.as_str()) == last);
}
