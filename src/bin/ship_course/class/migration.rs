//! Takes over a results folder of a release whose folders had no memory.
//!
//! Such a folder has neither the hand-ins nor the rubric, so its first run needs them once more.
//! That run is published only if it has all the earlier students, and it keeps the earlier files in `earlier`.

use std::collections::BTreeMap;
use std::fs;

use anyhow::{Result, bail};
use serde_json::Value;

use super::flags::{Flags, command_for_a_new_folder, command_with};
use super::folder::{self, FOLDERS, Folder, GRADEBOOKS, GRADES};
use super::gradebook::cell_name;
use super::grades;
use super::hand_ins::Download;
use super::names::{FileNames, Named};
use super::record::{Record, Scored};
use super::row::Row;
use crate::course::Rubric;
use crate::feedback::phrases::{number, with_id};
use crate::hand_in::{self, Student, matching};
use crate::platforms::{self, comment};
use crate::sheet::{self, Sheet};
use crate::{kinds, text};

pub struct Earlier {
    grades: Sheet,
    /// The folder's own record, which the first release did not write.
    record: Value,
    has_rubric: bool,
}

impl Earlier {
    /// Returns `None` for any other folder.
    pub fn find(folder: &Folder, flags: &Flags, rubric: &Rubric) -> Result<Option<Earlier>> {
        let file = fs::read(folder.path_of(GRADES)).unwrap_or_default();
        // A run that was interrupted has left feedback without grades.
        let has_run = folder.path_of(".cache/lock").exists();
        let has_grades = file.starts_with(grades::COLUMNS.join(",").as_bytes());
        if !folder.is_new() || !(has_run || has_grades) {
            return Ok(None);
        }
        let record = fs::read(folder.path_of(".cache/record")).unwrap_or_default();
        let earlier = Earlier {
            grades: Sheet::read(
                if file.is_empty() { b"max_score" } else { &file },
                &["max_score"],
            )?,
            record: serde_json::from_slice(&record).unwrap_or_default(),
            has_rubric: flags.rubric.is_some(),
        };
        let shown = folder.path.display();
        let is_the_same = rubric
            .checks
            .iter()
            .all(|check| earlier.grades.find(check.name).is_some());
        if !is_the_same && !earlier.grades.rows.is_empty() {
            bail!(
                "{shown} was graded by other checks. Name its own --rubric, or give another homework a folder of its own:{}",
                command_for_a_new_folder()
            );
        }
        let marked = earlier.record["marked_scores"].as_object();
        let had_marks = earlier.grades.find("adjustment").is_some()
            || marked.is_some_and(|all| !all.is_empty());
        if had_marks && !flags.marks.as_ref().is_some_and(|sheet| sheet.exists()) {
            bail!(
                "{shown} was graded with a marks sheet. Name it once more:{}",
                command_with("--marks", "FILE")
            );
        }
        Ok(Some(earlier))
    }

    /// The student of each row of the earlier grades.
    fn students(&self) -> Vec<Student> {
        let mut students = Vec::new();
        for row in &self.grades.rows {
            let [name, id] =
                [0, 1].map(|column| row.text(column).trim_start_matches('\'').to_string());
            students.push(Student {
                name,
                id,
                ..Student::default()
            });
        }
        students
    }

    fn points(&self, row: usize, heading: &str) -> Option<f64> {
        sheet::number(self.grades.cell(&self.grades.rows[row], heading), 0.0).ok()
    }

    /// What the folder would remember if this release had written it.
    pub fn as_a_record(
        &self,
        folder: &Folder,
        class: &[Named],
        download: Option<&Download>,
        now: &Record,
    ) -> Record {
        let mut last = Record {
            build: now.build.clone(),
            run: now.run.clone(),
            ..Record::default()
        };
        let by_key: BTreeMap<&str, &Named> = class
            .iter()
            .map(|named| (named.key.as_str(), named))
            .collect();
        let mut file_names = FileNames::default();
        for (row, student) in self.students().iter().enumerate() {
            let file_name = file_names.next(&student.name, &student.id);
            let key = sheet::id(student.key());
            let mut scored = Scored {
                score: self.points(row, "score").map(number).unwrap_or_default(),
                ..Scored::default()
            };
            if let Some(named) = by_key.get(key.as_str())
                && self.is_the_same_work(folder, &file_name, named, download)
            {
                scored.stamp = named.stamp.clone();
            }
            last.scores.insert(key, scored);
        }
        for name in GRADEBOOKS {
            let file = fs::read(folder.path_of(name)).unwrap_or_default();
            last.comments
                .extend(comment::fingerprints_in(&text::decode(&file)));
            last.sent.extend(self.sent_in(&file).unwrap_or_default());
        }
        let comments = self.record["comments"].as_array().into_iter().flatten();
        last.comments
            .extend(comments.filter_map(Value::as_str).map(String::from));
        last
    }

    /// Whether the sources that the folder shows under this name are those of the student's work today.
    fn is_the_same_work(
        &self,
        folder: &Folder,
        file_name: &str,
        named: &Named,
        download: Option<&Download>,
    ) -> bool {
        let work = named.work.as_ref().zip(download);
        let files = work
            .and_then(|(work, download)| download.files_of(work))
            .unwrap_or_default();
        match hand_in::read_one(&folder.path_of(&format!("sources/{file_name}")), false) {
            Ok(shown) => shown
                .files
                .iter()
                .all(|(path, bytes)| files.get(path) == Some(bytes)),
            // Only the release that recorded its uploads gave scores to those who had handed in nothing.
            Err(_) => {
                self.record["uploads"].is_null() || !files.keys().any(|path| kinds::is_source(path))
            }
        }
    }

    /// The cells of an earlier filled gradebook that have the score of the earlier grades.
    fn sent_in(&self, file: &[u8]) -> Result<BTreeMap<String, Vec<String>>> {
        let (sheet, roster) = platforms::gradebook(file)?;
        let mut sent = BTreeMap::new();
        for (person, row) in roster
            .people
            .iter()
            .zip(matching::submissions_of(&roster.people, &self.students()))
        {
            let Some(row) = row else { continue };
            let Some((score, total)) = self.points(row, "score").zip(self.points(row, "max_score"))
            else {
                continue;
            };
            for column in &roster.assignments {
                let scaled = number(score / total * column.maximum.clone().unwrap_or(total));
                let held = sheet::number(sheet.rows[person.row].text(column.index), 0.0);
                if held.is_ok_and(|held| number(held) == scaled) {
                    sent.insert(
                        cell_name(sheet.header.text(column.index), person),
                        vec![scaled],
                    );
                }
            }
        }
        Ok(sent)
    }

    /// Refuses a run that lacks an earlier student, or whose points differ although no rubric was named.
    pub fn compare(&self, rows: &[Row], rubric: &Rubric, last: &Record) -> Result<()> {
        let by_key: BTreeMap<&str, &Row> = rows
            .iter()
            .map(|row| (row.named.key.as_str(), row))
            .collect();
        for (index, student) in self.students().iter().enumerate() {
            let shown = with_id(&student.name, &student.id);
            let key = sheet::id(student.key());
            let Some(row) = by_key.get(key.as_str()) else {
                bail!(
                    "the folder is from an earlier release, and has not kept the work of {shown}. \
                     Give it the whole download once more, or start afresh:{}",
                    command_for_a_new_folder()
                );
            };
            let mut differs =
                self.points(index, "max_score").map(number) != Some(number(rubric.total()));
            for (check, now) in rubric.checks.iter().zip(&row.points) {
                let is_comparable = last.scores[&key].stamp == row.named.stamp
                    && !row.marks.overturned.contains_key(check.name);
                let both = self.points(index, check.name).zip(*now);
                differs |= is_comparable
                    && both.is_some_and(|(before, now)| number(before) != number(now));
            }
            if differs && !self.has_rubric {
                bail!(
                    "the points of {shown} differ from those in the folder. Name the rubric that they were given by; \
                     `ship_course rubric` prints the default one:{}",
                    command_with("--rubric", "FILE")
                );
            }
        }
        Ok(())
    }
}

/// The earlier files have no fingerprints, so any of them may hold a person's changes. These moves keep them all.
pub fn moves_aside(folder: &Folder) -> Vec<(String, String)> {
    let mut names = folder::reports();
    names.reverse();
    names.extend(FOLDERS);
    names.retain(|name| folder.path_of(name).exists());
    names
        .iter()
        .map(|name| (name.to_string(), format!("earlier/{name}")))
        .collect()
}
