//! Turns a results folder that kept all its state in `.homework` into today's plain files. No score changes by that.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::{fs, mem};

use anyhow::{Context, Result};
use serde::Deserialize;

use crate::class::folder::draft::Draft;
use crate::class::folder::last_run::{Got, LastRun};
use crate::class::folder::moves;
use crate::class::folder::paths::{Folder, GRADES, HISTORY, RUBRIC_COPY, SETTINGS, WORKSPACE};
use crate::class::homework::hand_ins::{self, About, Kept, StudentFolder};
use crate::class::homework::roll;
use crate::class::homework::settings::Settings;
use crate::class::homework::students::Named;
use crate::course::{self, Rubric};
use crate::feedback::phrases::number;
use crate::files::{self, Files};
use crate::hand_in::{self, Student};
use crate::model::Note;
use crate::platforms;
use crate::sheet::{self, Sheet};

pub const RECORD: &str = ".homework/record.json";
const RUBRIC: &str = ".homework/rubric.toml";

#[derive(Default, Deserialize)]
#[serde(default)]
struct Record {
    assignment: String,
    rubric: Option<Place>,
    marks: Option<Place>,
    column: Option<String>,
    build: String,
    run: String,
    works: BTreeMap<String, Work>,
    marked: BTreeMap<String, String>,
    scores: BTreeMap<String, Scored>,
    sent: BTreeMap<String, Vec<String>>,
    written: BTreeMap<String, String>,
}

#[derive(Deserialize)]
struct Place {
    relative: String,
    absolute: String,
}

#[derive(Deserialize)]
struct Work {
    student: Student,
    file_name: String,
    fingerprint: String,
    attempts: BTreeSet<String>,
    has_only_documents: bool,
    left_out: Vec<Note>,
    error: Option<String>,
}

#[derive(Deserialize)]
struct Scored {
    score: String,
    stamp: String,
    marks: String,
}

/// The assignment and the rubric of a folder that has not been upgraded yet.
pub fn settings_in(folder: &Path) -> Option<Settings> {
    let record: Record = serde_json::from_slice(&fs::read(folder.join(RECORD)).ok()?).ok()?;
    Some(Settings {
        assignment: record.assignment,
        rubric: RUBRIC.into(),
        ..Settings::default()
    })
}

pub fn upgrade(folder: &mut Folder) -> Result<()> {
    let path = folder.path_of(RECORD);
    let mut record: Record = serde_json::from_slice(&fs::read(&path)?).with_context(|| {
        format!(
            "{} is damaged. Bring it back from a backup, or grade into a new --out folder",
            path.display()
        )
    })?;
    record.written.remove(HISTORY);

    let (hidden, results): (BTreeMap<_, _>, _) = mem::take(&mut record.written)
        .into_iter()
        .partition(|(name, _)| name.starts_with(WORKSPACE));
    folder.last.written = results;
    let draft = Draft::begin(folder)?;
    for name in folder.last.written.keys() {
        draft.keep(name);
    }

    let settings = Settings {
        rubric: setting(record.rubric.take(), &folder.path),
        marks: setting(record.marks.take(), &folder.path),
        column: record.column.clone().unwrap_or_default(),
        assignment: record.assignment.clone(),
        build: record.build.clone(),
        run: record.run.clone(),
        ..Settings::default()
    };
    fs::write(draft.lasting(SETTINGS), settings.to_toml(&folder.path)?)?;
    let (rubric, contents) = Rubric::read(
        &folder.path_of(RUBRIC),
        None,
        course::named(&record.assignment),
    )?;
    draft.put(RUBRIC_COPY, &contents)?;

    let mut students = Vec::new();
    for work in mem::take(&mut record.works).into_values() {
        students.push(unpack(work, &draft)?);
    }
    let export = fs::read(folder.path_of(".homework/export")).unwrap_or_default();
    let people = platforms::gradebook(&export).map(|(_, roster)| roster.people);
    let class = roll::class(students, &people.unwrap_or_default(), None, &folder.last);
    let last = LastRun {
        column: settings.column.clone(),
        sent: record.sent.clone(),
        ..LastRun::under(&rubric, &settings.build, &settings.run)
    };

    let mut all = draft.finish(with_students(last, &record, &class, folder), &[])?;
    // The record goes, and so does the copy of the gradebook.
    for name in hidden.keys().map(String::as_str).chain([RECORD]) {
        if folder.has(name) {
            all.push((name.into(), format!("{WORKSPACE}/drafts/old/{name}")));
        }
    }
    moves::make(&folder.path, &all)
}

fn setting(place: Option<Place>, folder: &Path) -> String {
    match place {
        Some(place) if folder.join(&place.relative).exists() => place.relative,
        Some(place) => place.absolute,
        None => String::new(),
    }
}

/// Drafts the work as its student's hand-in 1. The record kept only one hand-in for each student.
fn unpack(work: Work, draft: &Draft) -> Result<StudentFolder> {
    let copy = draft
        .folder
        .path_of(&format!("{WORKSPACE}/{}.zip", work.fingerprint));
    let (files, problem) = match hand_in::read_one(&copy, true) {
        Ok(hand_in) => (hand_in.files, work.error.unwrap_or_default()),
        Err(_) => (
            Files::new(),
            "The folder's copy of this hand-in was damaged. Give `grade` the download again."
                .into(),
        ),
    };
    let about = About {
        work: format!("w{:.6}", work.fingerprint),
        fingerprint: files::fingerprint(&problem, &files),
        problem,
        student: work.student,
        attempts: work.attempts,
        has_only_documents: work.has_only_documents,
        left_out: work.left_out,
        ..About::default()
    };
    let about = hand_ins::write(
        &draft.lasting(&hand_ins::path(&work.file_name, 1)),
        &files,
        about,
    )?;
    Ok(StudentFolder {
        name: work.file_name,
        hand_ins: vec![Kept {
            number: 1,
            about,
            in_download: None,
        }],
    })
}

/// Adds what each student got. Only `grades.csv` tells which checks they passed.
fn with_students(mut last: LastRun, record: &Record, class: &[Named], folder: &Folder) -> LastRun {
    let mut passed = BTreeSet::new();
    if let Ok(grades) = Sheet::read(
        &fs::read(folder.path_of(GRADES)).unwrap_or_default(),
        &["max_score"],
    ) {
        for row in &grades.rows {
            let key = sheet::id(if row.text(1).is_empty() {
                row.text(0)
            } else {
                row.text(1)
            });
            for (check, &points) in &last.checks {
                if grades.cell(row, check) == number(points) {
                    passed.insert((key.clone(), check.clone()));
                }
            }
        }
    }
    for named in class {
        let Some(scored) = record.scores.get(&named.key) else {
            continue;
        };
        let mut failed: Vec<String> = last.checks.keys().cloned().collect();
        failed.retain(|check| !passed.contains(&(named.key.clone(), check.clone())));
        let got = Got {
            name: named.name.clone(),
            score: scored.score.clone(),
            work: named.stamp().into(),
            files: named
                .hand_ins
                .last()
                .map_or(String::new(), |kept| kept.about.fingerprint.clone()),
            failed,
            marks: cells_in(&scored.marks),
        };
        last.students.insert(named.key.clone(), got);
        if let Some(marked) = record.marked.get(&named.key)
            && *marked != scored.stamp
        {
            last.marked.insert(named.key.clone(), marked.clone());
        }
    }
    last
}

/// Splits a text such as `style 15, comment "Good, but late"`.
fn cells_in(marks: &str) -> Vec<(String, String)> {
    let (points, comment) = marks.split_at(marks.find("comment \"").unwrap_or(marks.len()));
    let mut cells = Vec::new();
    let points = points
        .split(", ")
        .filter(|part| *part != "filled for other work");
    for (heading, text) in points
        .filter_map(|part| part.rsplit_once(' '))
        .chain(comment.split_once(' '))
    {
        cells.push((heading.into(), text.into()));
    }
    cells
}
