//! The folder `hand-ins`. It has a folder for each student, and in that a numbered folder for each hand-in.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::class::folder::paths::{Folder, HAND_INS};
use crate::course::Rubric;
use crate::files::{self, Files, text};
use crate::hand_in::{self, Student};
use crate::model::Note;

/// This file lies among the files of each hand-in.
const ABOUT: &str = "hand-in.json";

/// The contents of `hand-in.json`. Results folders store this, so it may gain fields but never lose one.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct About {
    /// Why the hand-in could not be read whole. While this is not empty, it needs review.
    pub problem: String,
    pub student: Student,
    /// The names of its files or its folder in the download.
    pub names_in_the_download: BTreeSet<String>,
    /// The stamp, by which a row of the marks sheet says that it is for this hand-in.
    pub work: String,
    /// The fingerprint of the files as they were downloaded. It shows whether a later download has the same work.
    pub fingerprint: String,
    /// The platform's times or file numbers for this hand-in, written so that a later attempt sorts later.
    pub attempts: BTreeSet<String>,
    pub has_only_documents: bool,
    pub left_out: Vec<Note>,
}

/// A hand-in in the results folder, or one that this run adds to it.
pub struct Kept {
    /// The name of its folder. The highest number counts.
    pub number: u32,
    pub about: About,
    /// If this run adds the hand-in, this is its index in the download.
    pub in_download: Option<usize>,
}

/// One student's hand-ins, in the order of their numbers. There is at least one.
pub struct StudentFolder {
    pub name: String,
    pub hand_ins: Vec<Kept>,
}

impl StudentFolder {
    pub fn latest(&self) -> &Kept {
        &self.hand_ins[self.hand_ins.len() - 1]
    }
}

/// A short name for a hand-in's files. The same files have another stamp under other checks.
/// The `w` at its start keeps a spreadsheet from taking the stamp for a number.
pub fn stamp(salt: &str, files: &Files) -> String {
    format!("w{}", &files::fingerprint(salt, files)[..6])
}

/// A text that goes into each stamp, so that the same files get another stamp in another homework.
pub fn salt(rubric: &Rubric) -> String {
    format!("{} {:?}", rubric.assignment, rubric.names())
}

/// A hand-in's folder, as a name in the results folder.
pub fn path(student_folder: &str, number: u32) -> String {
    format!("{HAND_INS}/{student_folder}/{number}")
}

/// Every student who has a hand-in in the folder.
pub fn list(folder: &Folder) -> Result<Vec<StudentFolder>> {
    if !folder.has(HAND_INS) {
        return Ok(Vec::new());
    }
    let root = folder.path_of(HAND_INS);
    let names = names_in(&root)?.into_par_iter();
    let students = names.map(|name| student_folder(&root.join(&name), name));
    let mut students = students.collect::<Result<Vec<_>>>()?;
    students.retain(|student| !student.hand_ins.is_empty());
    Ok(students)
}

/// The names in a folder, without those that a file manager leaves there.
fn names_in(folder: &Path) -> Result<Vec<String>> {
    let mut names = Vec::new();
    let entries = fs::read_dir(folder).with_context(|| {
        format!(
            "cannot list {}. {HAND_INS} may hold only a folder for each student, so move anything else out of it",
            folder.display()
        )
    })?;
    for entry in entries {
        names.push(entry?.file_name().to_string_lossy().into_owned());
    }
    names.retain(|name| !name.starts_with('.') && !hand_in::is_clutter(name, true));
    names.sort();
    Ok(names)
}

fn student_folder(path: &Path, name: String) -> Result<StudentFolder> {
    let mut numbers: Vec<u32> = Vec::new();
    for entry in names_in(path)? {
        match entry.parse() {
            Ok(number) if path.join(format!("{number}")).is_dir() => numbers.push(number),
            _ => bail!(
                "{} is not a hand-in. Each hand-in is a folder whose name is a number, such as 1 or 2. \
                 Put it into such a folder, or move it out of {HAND_INS}. Then run this again.",
                path.join(entry).display()
            ),
        }
    }
    // A person who deletes a hand-in may leave its empty folder behind.
    numbers.retain(|number| {
        !names_in(&path.join(number.to_string())).is_ok_and(|names| names.is_empty())
    });
    numbers.sort();
    let (student_name, id) = name.rsplit_once('_').unwrap_or((&name, ""));
    let mut student = Student {
        name: student_name.into(),
        id: id.into(),
        ..Student::default()
    };
    let mut hand_ins = Vec::new();
    for number in numbers {
        let about = about(&path.join(number.to_string()), student)?;
        student = about.student.clone();
        hand_ins.push(Kept {
            number,
            about,
            in_download: None,
        });
    }
    Ok(StudentFolder { name, hand_ins })
}

/// A hand-in that the instructor has added by hand has no `hand-in.json`, and is taken to belong to `student`.
fn about(hand_in: &Path, student: Student) -> Result<About> {
    let path = hand_in.join(ABOUT);
    if !path.exists() {
        let files = read(hand_in).unwrap_or_default();
        return Ok(About {
            student,
            work: stamp("", &files),
            fingerprint: files::fingerprint("", &files),
            ..About::default()
        });
    }
    serde_json::from_str(&text::decode(&files::read_within(&path, 1)?)).with_context(|| {
        format!(
            "{} is damaged. Correct or delete it, and run this again",
            path.display()
        )
    })
}

/// The files in a hand-in's folder, with any repairs of the instructor's.
pub fn read(hand_in: &Path) -> Result<Files> {
    let mut files = hand_in::read_one(hand_in, true)?.files;
    files.remove(ABOUT);
    Ok(files)
}

/// Writes a hand-in's folder. If the files cannot be read back unchanged, that becomes the hand-in's `problem`.
pub fn write(hand_in: &Path, files: &Files, mut about: About) -> Result<About> {
    fs::create_dir_all(hand_in)?;
    let path = hand_in.join(ABOUT);
    // This reserves the name, so that no folder of the student's can take it.
    fs::write(&path, "")?;
    let kept = files::write_all(files, hand_in).and_then(|()| read(hand_in));
    match kept {
        Ok(kept) if kept == *files => {}
        Ok(_) => {
            about.problem += "Some files cannot be kept under their names. Rename them in an unpacked copy of the download, and grade that."
        }
        Err(error) => about.problem += &format!("{error:#}"),
    }
    fs::write(&path, serde_json::to_vec_pretty(&about)?)
        .with_context(|| format!("cannot write {}", path.display()))?;
    Ok(about)
}
