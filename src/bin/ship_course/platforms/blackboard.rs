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

/// The label's id is `<assignment>_<user>`, until [`shorten_ids`] has seen the whole class.
pub fn label(name: &str) -> Option<Label> {
    let found = NAME.captures(name)?;
    let file = found.get(4).map(|file| file.as_str());
    Some(Label {
        platform: Platform::Blackboard,
        id: found[1].into(),
        attempt: found.get(2).or(found.get(3))?.as_str().into(),
        file: file.unwrap_or("receipt.html").into(),
        is_receipt: file.is_none(),
        ..Label::default()
    })
}

/// Takes the assignment off `<assignment>_<user>`. Both may hold a `_`, so the assignment
/// is found as the start that all ids share.
pub fn shorten_ids<'a>(labels: impl Iterator<Item = &'a mut Label>) {
    let mut labels: Vec<&mut Label> = labels.collect();
    labels.retain(|label| label.platform == Platform::Blackboard);
    let Some(first) = labels.first() else { return };
    let mut shared = without_last_word(&first.id);
    while !labels.iter().all(|label| label.id.starts_with(shared)) {
        shared = without_last_word(&shared[..shared.len() - 1]);
    }
    let shared_length = shared.len();
    for label in labels {
        // If the ids share nothing, the user is taken to be the last word.
        let length = match shared_length {
            0 => without_last_word(&label.id).len(),
            length => length,
        };
        label.id = label.id[length..].to_string();
        label.name = label.id.clone();
    }
}

/// Makes `week_1_` of `week_1_ada`.
fn without_last_word(id: &str) -> &str {
    id.trim_end_matches(|letter| letter != '_')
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
                "it is shown as {shown_as}. Show it as Score, and download again"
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
        needed: &["Last Name", "First Name", "Username"],
        placeholders: &["Needs Grading", "Needs Marking", "In Progress"],
        ..Roster::default()
    })
}
