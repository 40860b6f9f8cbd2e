//! Moodle: a download by student or by team, a grading worksheet, and a zip of feedback files.

use std::sync::LazyLock;

use anyhow::{Result, bail};
use regex::Regex;

use super::{Column, Label, Person, Platform, Reply, Roster, maximum, pattern};
use crate::files::{self, Files};
use crate::sheet::{Record, Sheet};

/// The number is a participant's or a team's. The team of those who are in no group has none.
static NAME: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(.*?)(?:_([0-9]+))?_assignsubmission_[a-z]+_?/?(.*)"));
/// Zips garble all but plain letters and digits.
static UNSURE: LazyLock<Regex> = LazyLock::new(|| Regex::new(r".\p{M}|[^a-z0-9]").unwrap());

pub fn label(name: &str) -> Option<Label> {
    let found = NAME.captures(name)?;
    let id = found.get(2).map(|id| id.as_str());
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
    let (identifier, grade) = (sheet.column("Identifier")?, sheet.column("Grade")?);
    if sheet.header.find("Scale").is_some() {
        bail!(
            "the assignment is graded on a scale, which takes no numbers. \
             Set its grade type to Point, and download the worksheet again."
        );
    }
    let most = sheet.column("Maximum grade")?;
    let [name, team] = ["Full name", "Group"].map(|heading| sheet.header.find(heading));
    let person = |(row, record): (usize, &Record)| {
        let text = |column: Option<usize>| column.map_or("", |column| record.text(column)).into();
        // "Participant 12", in the user's language.
        let id = record
            .text(identifier)
            .replace(|letter: char| !letter.is_ascii_digit(), "");
        Person {
            row,
            id,
            name: text(name),
            team: text(team),
        }
    };
    let people = sheet.rows.iter().enumerate().map(person);
    let people: Vec<Person> = people.filter(|person| !person.id.is_empty()).collect();
    let most = people.first().map(|first| sheet.rows[first.row].text(most));
    Ok(Roster {
        people,
        assignments: vec![Column {
            index: grade,
            title: "Grade".into(),
            maximum: most.map_or(Ok(None), maximum),
        }],
        comments: sheet.header.find("Feedback comments"),
        needs_decimal_point: true,
        placeholders: &["-"],
    })
}

/// A team's name as a download has it, without the signs that file names do not take.
pub fn team_in_download(name: &str) -> String {
    let name = name.replace("&amp;", "amp;").replace('_', " ");
    let name = name.replace(|sign: char| "&<>\"`|':\\/".contains(sign), "");
    name.replace("amp;", "")
        .split_whitespace()
        .collect::<Vec<_>>()
        .join(" ")
}

/// Whether a submission with this person's number is theirs. A team may have the same number.
pub fn is_own(submission: &str, person: &Person) -> bool {
    let name = if person.name.is_empty() {
        &person.team
    } else {
        &person.name
    };
    let submission = submission
        .to_lowercase()
        .replace(|letter: char| !letter.is_ascii_alphanumeric(), "");
    let name = name.to_lowercase();
    UNSURE.split(&name).all(|part| submission.contains(part))
}

/// Feedback for the worksheet, in ASCII and on one line, with nothing that HTML or a spreadsheet would act on.
pub fn comment(feedback: &str) -> String {
    let mut html = String::new();
    for letter in feedback.trim_end().chars() {
        let is_formula = "=+-@".contains(letter) && html.trim_end().ends_with(';');
        match letter {
            '\n' => html += "<br>",
            '<' => html += "&lt;",
            '>' => html += "&gt;",
            '&' => html += "&amp;",
            ' '..='~' if !is_formula && !"\"\\".contains(letter) => html.push(letter),
            _ => html += &format!("&#{};", u32::from(letter)),
        }
    }
    sealed(&html)
}

/// The class holds a fingerprint of the text, which shows whether a person has typed into it since.
fn sealed(html: &str) -> String {
    let fingerprint = files::fingerprint(html, &Files::new());
    format!("<pre class=f{}>{html}</pre>", &fingerprint[..8])
}

/// Whether a comment is just as [`comment`] has made it.
pub fn is_our_comment(html: &str) -> bool {
    let inner = html
        .split_once('>')
        .and_then(|(_, rest)| rest.strip_suffix("</pre>"));
    inner.is_some_and(|inner| sealed(inner) == html)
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
