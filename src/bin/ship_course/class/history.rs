//! `history.csv`: each score that a run has changed, and why. With it, a dispute can be answered.

use std::fs;
use std::time::SystemTime;

use anyhow::Result;

use super::draft::Draft;
use super::folder::{HISTORY, RUBRIC};
use super::record::{Record, Scored};
use super::row::Row;
use crate::feedback::phrases::number;
use crate::files;
use crate::sheet::never_a_formula;

/// Adds this run's changes to the history, and its scores to the `record`.
pub fn add(draft: &Draft, rows: &[Row], last: &Record, record: &mut Record) -> Result<()> {
    let mut for_all = Vec::new();
    let rubric = files::fingerprint_of(draft.read(RUBRIC)?.as_slice())?;
    if last
        .written
        .get(RUBRIC)
        .is_some_and(|earlier| *earlier != rubric)
    {
        for_all.push("another rubric".to_string());
    }
    if (&last.build, &last.run) != (&record.build, &record.run) {
        for_all.push("other commands".into());
    }

    let mut text = fs::read(draft.folder.path_of(HISTORY)).unwrap_or_default();
    if text.is_empty() {
        text.extend(b"time,student,id,from,to,cause");
    }
    if !text.ends_with(b"\n") {
        text.push(b'\n');
    }
    let mut table = csv::Writer::from_writer(text);
    let time = humantime::format_rfc3339_seconds(SystemTime::now()).to_string();
    let mut gone = last.scores.clone();
    record.scores.clear();
    for Row {
        named,
        marks,
        score,
        ..
    } in rows
    {
        let now = Scored {
            score: score.map(number).unwrap_or_default(),
            stamp: named.stamp.clone(),
            marks: marks.to_string(),
        };
        let before = gone.remove(&named.key);
        let from = before.as_ref().map_or("", |before| &before.score);
        if from != now.score {
            let cause = cause(before.as_ref(), &now, &for_all);
            table.write_record(
                [
                    &time,
                    &named.name,
                    named.student.key(),
                    from,
                    &now.score,
                    &cause,
                ]
                .map(never_a_formula),
            )?;
        }
        record.scores.insert(named.key.clone(), now);
    }
    // Only a student who has handed in nothing can leave the class.
    for (key, before) in gone {
        table.write_record(
            [&time, "", &key, &before.score, "", "marks: none"].map(never_a_formula),
        )?;
    }
    draft.put(HISTORY, &table.into_inner()?)
}

/// `for_all` has what has changed for the whole class.
fn cause(before: Option<&Scored>, now: &Scored, for_all: &[String]) -> String {
    let mut causes = Vec::new();
    match before {
        None => causes.push(format!("first graded, work {}", now.stamp)),
        Some(before) if before.stamp != now.stamp => causes.push(format!("new work {}", now.stamp)),
        Some(_) => causes.extend_from_slice(for_all),
    }
    if now.marks != before.map_or("", |before| &before.marks) {
        let marks = if now.marks.is_empty() {
            "none"
        } else {
            &now.marks
        };
        causes.push(format!("marks: {marks}"));
    }
    if causes.is_empty() {
        return "checked again, with another tool or machine".into();
    }
    causes.join(" and ")
}
