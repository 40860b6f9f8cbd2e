//! Compares this run with the last one, and asks about all that it would take away.

use std::collections::BTreeMap;
use std::path::Path;

use super::add;
use super::flags::{Flags, Question};
use super::folder::last_run::{Got, LastRun};
use super::homework::marks;
use super::homework::students::NOTHING;
use super::read::Homework;
use super::scores::row::Row;
use super::upload::cells::{self, Upload};
use crate::feedback::phrases::{number, with_id};
use crate::files;

/// Returns the five kinds of question. A question that lists no change is not asked.
pub fn questions(
    homework: &Homework,
    rows: &[Row],
    upload: Option<&Upload>,
    now: &LastRun,
    last: &LastRun,
    flags: &Flags,
) -> Vec<Question> {
    let mut questions = vec![
        add::question(&homework.doubts, rows, last),
        dropped_marks(
            now,
            last,
            homework.inputs.saved_marks_sheet.as_deref(),
            flags,
        ),
        lowered_scores(rows, now, last, flags),
    ];
    if let Some(export) = &homework.export {
        questions.push(cells::another_column(export, last, flags));
    }
    questions.extend(upload.map(|upload| upload.question(flags)));
    questions
}

/// Returns what `last-run.json` will say about this run.
pub fn notes_on(
    homework: &Homework,
    rows: &[Row],
    upload: Option<&Upload>,
    last: &LastRun,
) -> LastRun {
    let inputs = &homework.inputs;
    let mut students = BTreeMap::new();
    for named in &homework.class {
        if !named.hand_ins.is_empty() || !named.cells.is_empty() {
            let got = Got {
                name: named.name.clone(),
                work: named.stamp().into(),
                marks: named.cells.clone(),
                ..Got::default()
            };
            students.insert(named.key.clone(), got);
        }
    }
    for row in rows {
        let got = students.entry(row.named.key.clone()).or_default();
        got.score = row.score.map(number).unwrap_or_default();
        got.files = row.files.clone();
        got.failed = row.failed.iter().map(|name| name.to_string()).collect();
    }
    LastRun {
        students,
        column: upload
            .map_or(last.column.as_str(), |upload| upload.gradebook.heading())
            .into(),
        sent: upload.map_or(last.sent.clone(), Upload::sent),
        ..LastRun::under(&inputs.rubric, &inputs.settings.build, &inputs.settings.run)
    }
}

/// Lists the cells of the marks sheet that were filled and are now gone. It also asks if `--marks` names another sheet than the `saved` one.
fn dropped_marks(now: &LastRun, last: &LastRun, saved: Option<&Path>, flags: &Flags) -> Question {
    let mut changes = Vec::new();
    if let (Some(saved), Some(given)) = (saved, &flags.marks)
        && saved.exists()
        && files::resolved(saved) != files::resolved(given)
    {
        let [saved, given] = [saved, given].map(|path| files::way_to(path, Path::new(".")));
        changes.push(format!(
            "all that is in {saved}, since --marks names {given}"
        ));
    }
    for (key, before) in &last.students {
        let after = now.students.get(key);
        // The instructor removes a student by deleting their hand-ins, so the loss of their marks is meant.
        if before.work != NOTHING && after.is_none_or(|after| after.work == NOTHING) {
            continue;
        }
        let mut gone = before.marks.clone();
        for (heading, _) in after.iter().flat_map(|after| &after.marks) {
            if let Some(index) = gone.iter().position(|(own, _)| own == heading) {
                gone.remove(index);
            }
        }
        if !gone.is_empty() {
            let shown = with_id(&before.name, key);
            changes.push(format!("{shown} had {}", marks::in_words(&gone)));
        }
    }
    if flags.drop_marks {
        changes.clear();
    }
    Question {
        title: "These marks would no longer count".into(),
        changes,
        otherwise: "If they were lost by mistake, put them back into the marks sheet.".into(),
        answer: vec!["--drop-marks".into()],
    }
}

/// Lists the checks that the same hand-in passed in the last run, and that would now cost points.
fn lowered_scores(rows: &[Row], now: &LastRun, last: &LastRun, flags: &Flags) -> Question {
    let mut changes = Vec::new();
    for row in rows {
        let Some(before) = last.students.get(&row.named.key) else {
            continue;
        };
        let mut lost = row.failed.clone();
        lost.retain(|name| {
            last.checks.contains_key(*name)
                && !before.failed.iter().any(|failed| failed == name)
                && !row.marks.overturned.contains_key(*name)
        });
        let is_the_same_task = before.work == row.named.stamp() && last.rules == now.rules;
        if is_the_same_task && !lost.is_empty() && row.marks.score.is_none() && !flags.lower {
            let (shown, lost) = (row.named.shown(), lost.join(", "));
            changes.push(format!("{shown} would lose {lost}. {}", row.cause));
        }
    }
    Question {
        title: "These hand-ins no longer pass checks that they passed in the last run".into(),
        changes,
        otherwise: "The cause may be an older compiler, other --build or --run commands, a change to the files in hand-ins, or a newer ship_course. \
                    If this computer is the cause, repair it, or grade on the computer of the last run."
            .into(),
        answer: vec!["--lower".into()],
    }
}
