//! Blackboard: a flat download with a receipt for each attempt, and the file for working offline.

use std::sync::LazyLock;

use anyhow::Result;
use regex::Regex;

use super::download::{Label, Platform, whole};
use super::roster::{Column, Roster, maximum, people};
use crate::sheet::Sheet;

/// The parts are `<assignment>_<user>`, the time and, except for a receipt, the file.
/// The word "attempt" is translated, so any other word will do if a full time follows it.
static NAME: LazyLock<Regex> = LazyLock::new(|| {
    let attempt = r"attempt_([0-9][0-9-]+)|[^_0-9]+_([0-9]{4}(?:-[0-9]{2}){5})";
    whole(&format!(r"(.+?)_(?:{attempt})(?:_(.+)|\.txt)"))
});
/// Matches the first line of a receipt, in any language: `Name: Student One (one)`.
static RECEIPT: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\A\s*[^:：\n]+[:：] *(.+?) *\((.+)\) *(?:\n|\z)").unwrap());
/// Matches `Ships [Total Pts: 100 Score] |660463`, but not a total, which has "up to" before its points.
/// Older versions leave out the word Score.
static HEADING: LazyLock<Regex> =
    LazyLock::new(|| whole(r"(.*?) *\[[^\[:]*: *([0-9][0-9.,]*) *([^\]]*)\] *\|[0-9]+"));

/// Both the assignment and the user may hold a `_`, so this returns a label for each `_` at which the two could be split.
pub fn readings(name: &str) -> Vec<Label> {
    let Some(found) = NAME.captures(name) else {
        return Vec::new();
    };
    let (both, file) = (&found[1], found.get(4).map(|file| file.as_str()));
    let mut cuts: Vec<usize> = both
        .match_indices('_')
        .map(|(index, _)| index + 1)
        .collect();
    if cuts.is_empty() {
        cuts.push(0);
    }
    let mut readings = Vec::new();
    for (assignment, user) in cuts.into_iter().map(|cut| both.split_at(cut)) {
        readings.push(Label {
            platform: Platform::Blackboard,
            name: user.into(),
            id: user.into(),
            start: assignment.into(),
            attempt: found
                .get(2)
                .or(found.get(3))
                .map_or("", |time| time.as_str())
                .into(),
            file: file.unwrap_or("receipt.html").into(),
            is_receipt: file.is_none(),
            ..Label::default()
        });
    }
    readings
}

/// The student's name and user name in a receipt.
pub fn in_receipt(receipt: &str) -> Option<(String, String)> {
    let found = RECEIPT.captures(receipt)?;
    Some((found[1].into(), found[2].into()))
}

pub fn roster(sheet: &Sheet) -> Result<Roster> {
    let user = sheet.column("Username")?;
    let mut assignments = Vec::new();
    for (index, heading) in sheet.header.texts().enumerate() {
        let Some(found) = HEADING.captures(heading) else {
            continue;
        };
        let (_, [title, points, shown_as]) = found.extract();
        let maximum = if shown_as.is_empty() || shown_as.eq_ignore_ascii_case("Score") {
            maximum(Some(points))
        } else {
            Err(format!(
                "it is shown as {shown_as}. Set the column to show as Score in Blackboard, and export again"
            ))
        };
        assignments.push(Column {
            index,
            title: title.into(),
            maximum,
        });
    }
    // With several columns, it could not be told which one the feedback is for.
    let comments = if assignments.len() == 1 {
        sheet.find("Feedback to Learner")
    } else {
        None
    };
    Ok(Roster {
        people: people(sheet, user, &["Last Name", "First Name"]),
        comments,
        comment_format: comments.and(sheet.find("Feedback Format")),
        assignments,
        platform: Platform::Blackboard,
        needed: &["Last Name", "First Name", "Username"],
        placeholders: &["Needs Grading", "Needs Marking", "In Progress"],
    })
}
