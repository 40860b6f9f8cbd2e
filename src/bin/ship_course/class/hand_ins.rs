//! Joins a download to the hand-ins that the results folder has, and reads the one that counts.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::io::{BufReader, Cursor, Read, Write};
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use rayon::prelude::*;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use super::flags::{Flags, command, command_for_a_new_folder};
use super::folder::MEMORY;
use super::names::FileNames;
use super::record::{Origin, Record, Work};
use crate::feedback::phrases::{listed, with_id};
use crate::files::{self, Files};
use crate::hand_in::{Class, HandIn, Submission};
use crate::kinds;
use crate::platforms::Platform;

/// Files that are copied together get their dates in any order.
const ONE_COPYING: Duration = Duration::from_secs(60);
/// In a class of fewer, most may well hand in again.
const FEWEST_TO_DOUBT: usize = 5;

pub struct Download {
    class: Class,
    /// The index of each submission, by its fingerprint.
    indexes: BTreeMap<String, usize>,
}

impl Download {
    /// Puts each student's later hand-in into the record, and adds to the notes what it has left out.
    pub fn join(
        path: &Path,
        flags: &Flags,
        record: &mut Record,
        notes: &mut Vec<String>,
    ) -> Result<Download> {
        let class = Class::open(path, &flags.out)?;
        let origin = if path.is_dir() {
            Origin::Folder {
                path: files::resolved(path).to_string_lossy().into(),
            }
        } else {
            Origin::Zip {
                date: fs::metadata(path)?.modified()?,
            }
        };
        let submissions = class.submissions.par_iter();
        let works: Vec<Work> = submissions
            .map(|one| describe(&class, one, &origin, &record.salt))
            .collect();
        if !flags.overwrite {
            refuse_another_homework(path, &works, record)?;
        }

        let mut file_names = FileNames::besides(record.works.values().map(|work| &work.file_name));
        let mut indexes = BTreeMap::new();
        let mut keys = BTreeSet::new();
        let mut passed_over = Vec::new();
        for (index, mut work) in works.into_iter().enumerate() {
            indexes.insert(work.fingerprint.clone(), index);
            let mut key = work.student.key().to_string();
            // A folder that the instructor has added may have the id of a platform's submission.
            while !keys.insert(key.clone()) {
                key.push('+');
            }
            match record.works.get_mut(&key) {
                None => {
                    work.file_name = file_names.next(&work.student.name, &work.student.id);
                    record.works.insert(key, work);
                }
                Some(known) if is_later(&work, known) => replace(known, work),
                Some(known) if known.fingerprint == work.fingerprint => {}
                Some(known) => passed_over.push(with_id(&known.student.name, &known.student.id)),
            }
        }
        notes.extend(listed(
            "Left out, since the folder has a later program from",
            &passed_over,
        ));
        notes.extend(listed("Not taken for submissions", &class.ignored));
        Ok(Download { class, indexes })
    }

    /// The files of this work, if the download has it.
    pub fn files_of(&self, work: &Work) -> Option<Files> {
        let submission = &self.class.submissions[*self.indexes.get(&work.fingerprint)?];
        Some(read(&self.class, submission).0.files)
    }
}

/// The hand-in, or else what can be saved of it and why that is not all.
fn read(class: &Class, submission: &Submission) -> (HandIn, Option<String>) {
    match class.read(submission) {
        Ok(hand_in) => (hand_in, None),
        Err(error) => (class.salvage(submission), Some(format!("{error:#}"))),
    }
}

fn describe(class: &Class, submission: &Submission, origin: &Origin, salt: &str) -> Work {
    let (HandIn { files, left_out }, error) = read(class, submission);
    let is_whole = error.is_none() && left_out.is_empty();
    Work {
        student: submission.student.clone(),
        file_name: String::new(),
        fingerprint: files::fingerprint(&format!("{salt} {}", error.is_some()), &files),
        replaced: BTreeSet::new(),
        attempts: submission.attempts.clone(),
        origin: origin.clone(),
        has_only_documents: is_whole && files.keys().all(|path| kinds::is_document(path)),
        left_out,
        error,
    }
}

/// Whether the `new` hand-in counts in place of the `known` one.
fn is_later(new: &Work, known: &Work) -> bool {
    // A report that is handed in afterwards does not replace the program.
    if new.has_only_documents && !known.has_only_documents {
        return false;
    }
    if let Some(is_later) = by_the_platform(new, known) {
        return is_later;
    }
    match (&new.origin, &known.origin) {
        (Origin::Zip { date }, Origin::Zip { date: other }) if *date + ONE_COPYING < *other => {
            false
        }
        // A folder that is read again has been edited, perhaps back to what it was.
        (Origin::Folder { .. }, _) if new.origin == known.origin => true,
        _ => known.error.is_some() || !known.replaced.contains(&new.fingerprint),
    }
}

/// Whether the platform says that `new` is later. It says nothing if both are of one attempt.
fn by_the_platform(new: &Work, known: &Work) -> Option<bool> {
    let (own, other) = (new.attempts.last()?, known.attempts.last()?);
    if known.attempts.contains(own) {
        return None;
    }
    Some(own > other)
}

fn replace(known: &mut Work, mut new: Work) {
    // An instructor's repair of an attempt is still that attempt.
    if by_the_platform(&new, known).is_none() && !known.attempts.is_empty() {
        new.attempts = known.attempts.clone();
    }
    if new.student.platform == Platform::Plain {
        new.student = known.student.clone();
    }
    new.file_name = known.file_name.clone();
    new.replaced = known.replaced.clone();
    if new.fingerprint != known.fingerprint {
        new.replaced.insert(known.fingerprint.clone());
    }
    *known = new;
}

/// No name in a download says which homework it is of. But late work is never new work from most of the class.
fn refuse_another_homework(path: &Path, works: &[Work], record: &Record) -> Result<()> {
    let mut names = BTreeSet::new();
    let mut seen = BTreeSet::new();
    for known in record.works.values() {
        names.insert(&known.student.name);
        seen.insert(&known.fingerprint);
        seen.extend(&known.replaced);
    }
    let changed = works
        .iter()
        .filter(|work| names.contains(&work.student.name) && !seen.contains(&work.fingerprint));
    let (changed, all) = (changed.count(), record.works.len());
    if changed >= FEWEST_TO_DOUBT && 2 * changed > all {
        bail!(
            "{} has other work for {changed} of the {all} students in this folder. If it is another homework, run:{}\n\
             If they have all handed in again, run:{}",
            path.display(),
            command_for_a_new_folder(),
            command(&[], &["--overwrite"])
        );
    }
    Ok(())
}

/// Where the results folder keeps the files of this work.
pub fn copy_name(work: &Work) -> String {
    format!("{MEMORY}/{}.zip", work.fingerprint)
}

/// A copy is read on every rerun, so it is not compressed.
pub fn pack(files: &Files) -> Result<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let plainly = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    for (path, bytes) in files {
        zip.start_file(path, plainly)?;
        zip.write_all(bytes)?;
    }
    Ok(zip.finish()?.into_inner())
}

pub fn unpack(copy: &Path) -> Result<Files> {
    read_zip(copy).with_context(|| {
        format!(
            "cannot read {}. Give `grade` the download again",
            copy.display()
        )
    })
}

fn read_zip(path: &Path) -> Result<Files> {
    let mut zip = ZipArchive::new(BufReader::new(File::open(path)?))?;
    let mut files = Files::new();
    for index in 0..zip.len() {
        let mut entry = zip.by_index(index)?;
        let mut bytes = Vec::new();
        entry.read_to_end(&mut bytes)?;
        files.insert(files::contained(&entry.name()?), bytes);
    }
    Ok(files)
}
