//! Blackboard: a flat download with a receipt for each attempt, and the file for working offline.

use std::sync::LazyLock;

use anyhow::Result;
use regex::Regex;

use super::{Column, Label, Platform, Roster, columns, maximum, pattern, people};
use crate::sheet::Sheet;

/// The word "attempt" is translated, so the time after it must tell.
static NAME: LazyLock<Regex> = LazyLock::new(|| {
    let time = r"[0-9]{4}(?:-[0-9]{2}){5}";
    pattern(&format!(
        r"(.+?)_(?:attempt_([0-9][0-9-]+)|[^_0-9]+_({time}))(?:_(.+)|\.txt)"
    ))
});
/// The first line, in any language: `Name: Student One (one)`.
static RECEIPT: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\A\s*[^:：\n]+[:：] *(.+?) *\((.+)\) *(?:\n|\z)").unwrap());
/// `Ships [Total Pts: 100 Score] |660463`. A total has "up to" before its points.
static HEADING: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(.*?) *\[[^\[:]*: *([0-9][0-9.,]*) +([^\]]*)\] *\|[0-9]+"));

/// The id is still `<assignment>_<user>`; see [`shorten_ids`].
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

/// Takes the assignment off `<assignment>_<user>`. Both may hold `_`, but all share the assignment.
pub fn shorten_ids<'a>(labels: impl Iterator<Item = &'a mut Label>) {
    let own = labels.filter(|label| label.platform == Platform::Blackboard);
    let labels: Vec<&mut Label> = own.collect();
    let before_last = |text: &str| text.rfind('_').map_or(0, |index| index + 1);
    let mut shared = labels
        .first()
        .map_or(String::new(), |first| first.id.clone());
    shared.truncate(before_last(&shared));
    for label in &labels {
        while !label.id.starts_with(&shared) {
            shared.pop();
            shared.truncate(before_last(&shared));
        }
    }
    for label in labels {
        let length = if shared.is_empty() {
            before_last(&label.id)
        } else {
            shared.len()
        };
        label.id.drain(..length);
        label.name = label.id.clone();
    }
}

/// The student's name and user name in a receipt.
pub fn in_receipt(receipt: &str) -> Option<(String, String)> {
    let found = RECEIPT.captures(receipt)?;
    Some((found[1].into(), found[2].into()))
}

pub fn roster(sheet: &Sheet) -> Result<Roster> {
    let user = sheet.column("Username")?;
    let assignment = |index: usize, heading: &str| {
        let (_, [title, points, shown_as]) = HEADING.captures(heading)?.extract();
        let maximum = if shown_as.eq_ignore_ascii_case("Score") {
            maximum(points)
        } else {
            Err(format!(
                "it is shown as {shown_as}. Show it as Score, and download again"
            ))
        };
        let title = title.into();
        Some(Column {
            index,
            title,
            maximum,
        })
    };
    Ok(Roster {
        people: people(sheet, user, &["Last Name", "First Name"]),
        assignments: columns(sheet, assignment),
        placeholders: &["Needs Grading", "Needs Marking", "In Progress"],
        ..Roster::default()
    })
}
