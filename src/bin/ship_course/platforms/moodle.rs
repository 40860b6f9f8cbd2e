//! Moodle: a download by student or by team, a grading worksheet, and a zip of feedback files.

use std::sync::LazyLock;

use anyhow::{Result, bail};
use regex::Regex;

use super::download::{Label, Platform, Reply, whole};
use super::roster::{Column, Person, Remark, Roster, maximum, people};
use crate::sheet::Sheet;

/// These are headings of the grading worksheet.
pub const ID: &str = "Identifier";
const FULL_NAME: &str = "Full name";
const GRADE: &str = "Grade";

/// The parts are the name, the number of a participant or a team, and the file.
/// The team of those who are in no group has no number.
static NAME: LazyLock<Regex> =
    LazyLock::new(|| whole(r"(.*?)(?:_([0-9]+))?_assignsubmission_[a-z]+_?/?(.*)"));
/// A zip may garble anything in a name but plain letters and digits. `\p{M}` is a separate accent.
static MAY_BE_GARBLED: LazyLock<Regex> = LazyLock::new(|| Regex::new(r".\p{M}|[^a-z0-9]").unwrap());

pub fn label(name: &str) -> Option<Label> {
    let found = NAME.captures(name)?;
    let id = found.get(2).map(|id| id.as_str());
    // Moodle splits a feedback file's name at each `_`, and skips one that starts with `.` or `~`.
    let shown = found[1].replace('_', " ");
    let shown = shown.trim_start_matches(['.', '~']);
    Some(Label {
        platform: Platform::Moodle,
        name: found[1].into(),
        id: id.unwrap_or_default().into(),
        file: found[3].into(),
        reply: id.map(|id| Reply::Text(format!("{shown}_{id}_assignsubmission_file/feedback.txt"))),
        ..Label::default()
    })
}

pub fn roster(sheet: &Sheet) -> Result<Roster> {
    let identifier = sheet.column(ID)?;
    let grade = sheet.column(GRADE)?;
    if sheet.header.has("Scale") {
        bail!(
            "the assignment is graded on a scale, which takes no numbers. \
             Set its grade type to Point, and download the worksheet again."
        );
    }
    let most = sheet.column("Maximum grade")?;
    let mut people = people(sheet, identifier, &[FULL_NAME]);
    for person in &mut people {
        // The cell says "Participant 12", in the user's language.
        person.id.retain(|letter| letter.is_ascii_digit());
        let cell = |heading| sheet.cell(&sheet.rows[person.row], heading);
        person.team = cell("Group").into();
        person.remark = remark(cell("Status"), cell("Grade can be changed"));
    }
    people.retain(|person| !person.id.is_empty());
    let points = people
        .first()
        .map_or("", |first| sheet.rows[first.row].text(most));
    Ok(Roster {
        people,
        assignments: vec![Column {
            index: grade,
            title: GRADE.into(),
            maximum: maximum(Some(points)),
        }],
        // Moodle damages a person's comment that comes back in an upload, so that column is never sent.
        comments: None,
        comment_format: None,
        needed: &[ID, FULL_NAME, "Last modified (grade)"],
        platform: Platform::Moodle,
        placeholders: &["-"],
    })
}

/// A status goes on after its first words, as in `Draft (not submitted) - 2 days late`.
fn remark(status: &str, can_be_changed: &str) -> Option<Remark> {
    let status = status.split(" - ").next().unwrap_or("").to_lowercase();
    match (status.as_str(), can_be_changed.to_lowercase().as_str()) {
        ("reopened", _) => Some(Remark::Reopened),
        (_, "no") => Some(Remark::Locked),
        ("draft (not submitted)", "yes" | "") => Some(Remark::Draft),
        ("submitted for grading" | "no submission" | "", "yes" | "") => None,
        _ => Some(Remark::Unreadable),
    }
}

/// A team's name as a download has it, without the signs that file names do not take.
pub fn team_in_download(name: &str) -> String {
    let name = name.replace(|sign: char| "&<>\"`|':\\/".contains(sign), "");
    // What is left of an `&amp;` goes too.
    let name = name.replace("amp;", "").replace('_', " ");
    name.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Whether a submission with this person's number also has their name. A team may have the same number.
pub fn is_own(submission_name: &str, person: &Person) -> bool {
    let name = if person.name.is_empty() {
        person.team.to_lowercase()
    } else {
        person.name.to_lowercase()
    };
    let mut letters = submission_name.to_lowercase();
    letters.retain(|letter| letter.is_ascii_alphanumeric());
    let mut safe_parts = MAY_BE_GARBLED.split(&name);
    safe_parts.all(|part| letters.contains(part))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_recognised_however_its_accents_are_written() {
        for name in ["Zoë O'Neil", "Zoe\u{308} O'Neil", "O'Neil, Zoë"] {
            let person = Person {
                name: name.into(),
                ..Person::default()
            };
            assert!(is_own("Zoë ONeil", &person) && is_own("Zo├½ ONeil", &person));
            assert!(!is_own("Team Neil", &person));
        }
    }
}
