//! Sorts the entries of a download by student.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use anyhow::{Result, bail};

use super::contents::{self, HandIn};
use super::layout;
use super::listing::{Entry, Source};
use super::readings::{self, Known};
use super::student::{self, Student, Submission};
use crate::files::{self, kinds};
use crate::platforms::blackboard;

const MOST_SALVAGED: usize = 50;

/// A class's submissions. Contents are read one student at a time.
pub struct Class {
    source: Source,
    pub submissions: Vec<Submission>,
    /// Files and folders that belong to no student.
    pub ignored: Vec<String>,
}

impl Class {
    /// Lists the download at `path`. The results folder `out` may lie among the students' folders, but not inside one.
    ///
    /// `known` is called only if a name in the download could belong to several students.
    pub fn open(path: &Path, out: &Path, known: impl FnOnce() -> Result<Known>) -> Result<Class> {
        let real_out = files::resolved(out);
        let (source, mut entries) = Source::open(path, true)?;
        entries.sort_by(|a, b| a.path.cmp(&b.path));
        let mut class = Class {
            source,
            submissions: Vec::new(),
            ignored: layout::remove_results(&mut entries, &real_out),
        };
        if layout::is_one_crate(&entries) {
            let root = path.canonicalize()?;
            let name = root.file_stem().unwrap_or_default().to_string_lossy();
            let student = Student {
                name: name.into(),
                ..Student::default()
            };
            class.submissions.push(Submission {
                student,
                entries,
                ..Submission::default()
            });
        } else {
            class.sort_out(entries, known)?;
        }
        if class.submissions.is_empty() {
            bail!(
                "{} holds no submissions. Name a folder or zip with one folder, zip or set of files for each student.",
                path.display()
            );
        }
        for submission in &class.submissions {
            let mut folders = submission.entries.iter().filter_map(Entry::real_folder);
            if folders.any(|folder| real_out.starts_with(folder)) {
                bail!(
                    "{} is in the submission of {}, and `grade` never changes a download. Name another --out folder.",
                    out.display(),
                    submission.student.name
                );
            }
        }
        Ok(class)
    }

    /// Returns the hand-in and an empty text. If it cannot be read whole, returns the source files that can be read, and the error.
    pub fn read(&self, submission: &Submission) -> (HandIn, String) {
        match contents::read(&self.source, &submission.entries) {
            Ok(mut hand_in) => {
                hand_in.left_out.extend(submission.left_out.iter().cloned());
                (hand_in, String::new())
            }
            Err(error) => (self.salvage(submission), format!("{error:#}")),
        }
    }

    /// The source files that can be read one by one, of a submission that cannot be read as a whole.
    fn salvage(&self, submission: &Submission) -> HandIn {
        let mut hand_in = HandIn::default();
        let sources = submission
            .entries
            .iter()
            .filter(|entry| kinds::is_source(&entry.path));
        for entry in sources.take(MOST_SALVAGED) {
            let one = contents::read(&self.source, std::slice::from_ref(entry));
            hand_in.files.extend(one.unwrap_or_default().files);
        }
        hand_in
    }

    /// Gives each entry to its student, under the path that the student has given it.
    fn sort_out(
        &mut self,
        entries: Vec<Entry>,
        known: impl FnOnce() -> Result<Known>,
    ) -> Result<()> {
        let wrapper = layout::wrapper(&entries);
        let mut all = BTreeMap::new();
        let mut receipts = BTreeSet::new();
        for name in layout::names_in(&entries, &wrapper) {
            let readings = layout::readings(name);
            match readings.first() {
                None => self.ignored.push(name.into()),
                Some(label) => {
                    if label.is_receipt {
                        receipts.insert(format!("{wrapper}{name}"));
                    }
                    all.insert(name.to_string(), readings);
                }
            }
        }
        let labels = readings::choose(all, || {
            let mut known = known()?;
            for receipt in entries
                .iter()
                .filter(|entry| receipts.contains(&entry.path))
            {
                let text = student::text_of(&self.source, receipt);
                if let Some((_, id)) = blackboard::in_receipt(&text) {
                    known.names.push((files::name(&receipt.path).into(), id));
                }
            }
            Ok(known)
        })?;

        let mut by_student: BTreeMap<_, (BTreeSet<_>, Vec<_>)> = BTreeMap::new();
        for mut entry in entries {
            let path = entry.path.strip_prefix(&wrapper).unwrap_or("").to_string();
            let top = path.split_inclusive('/').next().unwrap_or("");
            if let Some(label) = labels.get(top) {
                entry.path = format!("{}{}", label.file, &path[top.len()..]);
                let key = match label.id.as_str() {
                    "" => &label.name,
                    id => id,
                };
                let (names, own) = by_student.entry((label.platform, key)).or_default();
                names.insert(top.to_string());
                own.push((label, entry));
            }
        }
        for (names, entries) in by_student.into_values() {
            let mut submission = Submission::gather(&self.source, entries);
            submission.names = names;
            self.submissions.push(submission);
        }
        self.submissions
            .sort_by_cached_key(|one| (one.student.name.to_lowercase(), one.student.id.clone()));
        Ok(())
    }
}
