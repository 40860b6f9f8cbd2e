//! `history.csv`: each score that a run has changed or sent, and why. With it, a dispute can be answered.

use std::time::SystemTime;

use anyhow::Result;

use crate::class::folder::last_run::{Got, LastRun};
use crate::class::homework::marks::{self, Marks};
use crate::class::homework::students::NOTHING;
use crate::class::scores::row::Row;
use crate::class::upload::cells::Upload;
use crate::class::upload::gradebook::Change;
use crate::sheet::never_a_formula;

/// The history with this run's lines at its end.
pub fn extended(
    mut history: Vec<u8>,
    rows: &[Row],
    upload: Option<&Upload>,
    now: &LastRun,
    last: &LastRun,
) -> Result<Vec<u8>> {
    if history.is_empty() {
        history.extend(b"time,student,id,from,to,cause");
    }
    if !history.ends_with(b"\n") {
        history.push(b'\n');
    }
    let mut table = csv::Writer::from_writer(history);
    let time = humantime::format_rfc3339_seconds(SystemTime::now()).to_string();
    let mut add = |[name, id, from, to, cause]: [&str; 5]| {
        table.write_record([&time, name, id, from, to, cause].map(never_a_formula))
    };

    let mut gone = last.students.clone();
    for Row { named, marks, .. } in rows {
        let before = gone.remove(&named.key).unwrap_or_default();
        let after = &now.students[&named.key];
        if before.score != after.score {
            let cause = cause(&before, after, marks, now, last);
            add([
                &named.name,
                named.student.key(),
                &before.score,
                &after.score,
                &cause,
            ])?;
        }
    }
    for (key, before) in gone.iter().filter(|(_, before)| !before.score.is_empty()) {
        let cause = if before.work == NOTHING {
            "marks: none"
        } else {
            "hand-ins deleted"
        };
        add([&before.name, key, &before.score, "", cause])?;
    }
    if let Some(upload) = upload {
        for cell in upload.with(Change::Sent) {
            let (person, sent) = (cell.person, &cell.score);
            let earlier = last.sent.get(&upload.gradebook.cell(person));
            if earlier.and_then(|scores| scores.last()) != Some(sent) {
                let score = &now.students[&cell.row.named.key].score;
                let cause = format!("the upload has {sent} for {}", upload.gradebook.heading());
                add([&person.name, &person.id, score, score, &cause])?;
            }
        }
    }
    Ok(table.into_inner()?)
}

/// `counted` has the marks for the hand-in that counts. The sheet may also have rows for the student's other hand-ins.
fn cause(before: &Got, after: &Got, counted: &Marks, now: &LastRun, last: &LastRun) -> String {
    let mut causes = Vec::new();
    if before.work.is_empty() {
        causes.push(format!("first graded, work {}", after.work));
    } else if before.work != after.work {
        causes.push(format!("another hand-in counts, work {}", after.work));
    } else if before.files != after.files {
        causes.push("edited files".into());
    } else if (&now.checks, now.total, &now.rules) != (&last.checks, last.total, &last.rules) {
        causes.push("another rubric".into());
    } else if now.commands != last.commands {
        causes.push("other commands".into());
    }
    if after.marks != before.marks && counted.cells().is_empty() {
        causes.push("marks: none".into());
    } else if after.marks != before.marks {
        causes.push(format!("marks: {}", marks::in_words(&counted.cells())));
    }
    if causes.is_empty() {
        return "checked again, with another tool or machine".into();
    }
    causes.join(" and ")
}
