//! Takes over a results folder of a release whose folders kept no hand-ins.
//!
//! Such a folder has neither the hand-ins nor the rubric, so its first run needs them once more.
//! That run is published only if it has all the earlier students, and it keeps the earlier files in `earlier`.

use std::collections::BTreeMap;
use std::fs;

use anyhow::{Result, bail};
use serde_json::Value;

use crate::class::flags::Flags;
use crate::class::folder::last_run::{Got, LastRun};
use crate::class::folder::paths::{Folder, GRADEBOOKS, GRADES, HAND_INS, LAST_RUN, SETTINGS};
use crate::class::homework::students::FileNames;
use crate::class::reports::grades;
use crate::class::scores::row::Row;
use crate::class::upload::gradebook::cell_name;
use crate::course::Rubric;
use crate::feedback::phrases::{number, with_id};
use crate::files::{Files, kinds};
use crate::hand_in::{self, Class, Student, matching};
use crate::platforms;
use crate::sheet::{self, Sheet};

pub struct Earlier {
    grades: Sheet,
    /// The folder's own record, which the first release did not write.
    record: Value,
}

impl Earlier {
    /// Returns `None` for any other folder.
    pub fn find(folder: &Folder, flags: &Flags, rubric: &Rubric) -> Result<Option<Earlier>> {
        let file = fs::read(folder.path_of(GRADES)).unwrap_or_default();
        // A run that was interrupted has left feedback without grades.
        let has_run = folder.path_of(".cache/lock").exists();
        let has_grades = file.starts_with(grades::COLUMNS.join(",").as_bytes());
        let is_of_today = [SETTINGS, HAND_INS, LAST_RUN]
            .iter()
            .any(|name| folder.has(name));
        if is_of_today || !(has_run || has_grades) {
            return Ok(None);
        }
        let record = fs::read(folder.path_of(".cache/record")).unwrap_or_default();
        let earlier = Earlier {
            grades: Sheet::read(
                if file.is_empty() { b"max_score" } else { &file },
                &["max_score"],
            )?,
            record: serde_json::from_slice(&record).unwrap_or_default(),
        };
        let shown = folder.path.display();
        let is_the_same = rubric
            .checks
            .iter()
            .all(|check| earlier.grades.find(check.name).is_some());
        if !is_the_same && !earlier.grades.rows.is_empty() {
            bail!(
                "{shown} was graded with other checks. Name the rubric of that run after --rubric. If this is another homework, {}",
                flags.new_folder()
            );
        }
        let marked = earlier.record["marked_scores"].as_object();
        let had_marks = earlier.grades.find("adjustment").is_some()
            || marked.is_some_and(|all| !all.is_empty());
        if had_marks && !flags.marks.as_ref().is_some_and(|sheet| sheet.exists()) {
            bail!(
                "{shown} was graded with a marks sheet. Name that sheet after --marks once more."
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

    /// The notes that the folder would have on its last run, if this release had written it.
    pub fn as_last_run(&self, folder: &Folder, download: Option<&Class>) -> LastRun {
        let mut last = LastRun::default();
        let mut files = BTreeMap::new();
        if let Some(download) = download {
            for submission in &download.submissions {
                files.insert(sheet::id(submission.student.key()), submission);
            }
        }
        let mut file_names = FileNames::default();
        for (row, student) in self.students().iter().enumerate() {
            let key = sheet::id(student.key());
            let today = match (download, files.get(&key)) {
                (Some(download), Some(submission)) => download.read(submission).0.files,
                _ => Files::new(),
            };
            let file_name = file_names.next(&student.name, &student.id);
            if !self.is_the_same_work(folder, &file_name, &today) {
                last.marked.insert(key.clone(), "earlier".into());
            }
            let got = Got {
                score: self.points(row, "score").map(number).unwrap_or_default(),
                ..Got::default()
            };
            last.students.insert(key, got);
        }
        for name in GRADEBOOKS {
            let file = fs::read(folder.path_of(name)).unwrap_or_default();
            last.sent.extend(self.sent_in(&file).unwrap_or_default());
        }
        last
    }

    /// Whether the sources that the folder shows under this name are among the student's `files` today.
    fn is_the_same_work(&self, folder: &Folder, file_name: &str, files: &Files) -> bool {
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
    pub fn compare(
        &self,
        rows: &[Row],
        rubric: &Rubric,
        last: &LastRun,
        flags: &Flags,
    ) -> Result<()> {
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
                     Give grade the whole download once more, or {}",
                    flags.new_folder()
                );
            };
            let mut differs =
                self.points(index, "max_score").map(number) != Some(number(rubric.total()));
            for (check, now) in rubric.checks.iter().zip(&row.points) {
                let is_comparable = !last.marked.contains_key(&key)
                    && !row.marks.overturned.contains_key(check.name);
                let both = self.points(index, check.name).zip(*now);
                differs |= is_comparable
                    && both.is_some_and(|(before, now)| number(before) != number(now));
            }
            if differs && flags.rubric.is_none() {
                bail!(
                    "the points of {shown} differ from those in the folder. Name the rubric of the earlier run after --rubric. \
                     `ship_course rubric` prints the default one."
                );
            }
        }
        Ok(())
    }
}
