//! Canvas: a flat download, an export of all grades, and "Re-Upload Submissions".

use std::sync::LazyLock;

use anyhow::Result;
use regex::{Captures, Regex};

use super::download::{Label, Platform, Reply, whole};
use super::roster::{Column, Roster, maximum, people};
use crate::files::{self, kinds};
use crate::sheet::Sheet;

/// After the user's id comes an attachment, or else the page of a text entry or a link.
const WORK: &str = r"_(?:(?<attachment>[0-9]+)_(?<file>.+)|(?<page>(?:text|link)\.html))";

static ANONYMOUS: LazyLock<Regex> = LazyLock::new(|| {
    whole(&format!(
        "(?:LATE_)?(?<name>anon)_(?:LATE_)?(?<id>[[:alnum:]]+){WORK}"
    ))
});
static NAMED: LazyLock<Regex> =
    LazyLock::new(|| whole(&format!("(?<name>.*?)_(?:LATE_|late_)?(?<id>[0-9]+){WORK}")));
/// The heading of an assignment ends with its id.
static HEADING: LazyLock<Regex> = LazyLock::new(|| whole(r"(.*) \([0-9]+\)"));

/// A group's name may end in a number, and a file's may start with one. So the user's id may be any of several numbers.
pub fn readings(name: &str) -> Vec<Label> {
    if let Some(found) = ANONYMOUS.captures(name) {
        return Vec::from_iter(label(name, &found, 0));
    }
    let mut readings = Vec::new();
    let mut skipped = 0;
    while let Some(found) = NAMED.captures(&name[skipped..]) {
        let id = found.name("id").unwrap();
        // Only a number right after the first can be the id. An attachment's id is never the shorter one.
        let is_plausible = found["name"].bytes().all(|byte| byte.is_ascii_digit())
            && found
                .name("attachment")
                .is_none_or(|attachment| attachment.len() >= id.len());
        // A group has a name.
        if skipped > 0 && (!is_plausible || name.starts_with('_')) {
            break;
        }
        readings.extend(label(name, &found, skipped));
        skipped += id.start();
    }
    readings
}

/// `found` has matched the name without its first `skipped` bytes.
fn label(name: &str, found: &Captures, skipped: usize) -> Option<Label> {
    let part = |part| found.name(part).map_or("", |part| part.as_str());
    let id = part("id");
    let attachment = part("attachment");
    // A folder is a zip that the instructor has unpacked, but only if its numbers are long enough
    // for ids. `team_1_2_a/` is a plain folder.
    if name.ends_with('/') && (id.len() < 3 || attachment.len() < 4) {
        return None;
    }
    let before_id = &name[..skipped + found.name("id")?.start()];
    let own_name = &name[found.name("name")?.start()..skipped + found.name("name")?.end()];
    let file = found.name("file").or(found.name("page"))?.as_str();
    Some(Label {
        platform: Platform::Canvas,
        name: own_name.into(),
        start: format!("{before_id}{id}"),
        id: id.into(),
        is_late: before_id.starts_with("LATE_")
            || before_id.ends_with("_LATE_")
            || before_id.ends_with("_late_"),
        file: file.into(),
        file_id: attachment.parse().unwrap_or(0),
        reply: reply(own_name, id, attachment, file),
        ..Label::default()
    })
}

/// The student sees feedback under the name of the attachment that it answers, so it must be of that kind.
fn reply(name: &str, id: &str, attachment: &str, file: &str) -> Option<Reply> {
    // Canvas takes the first two parts that are all digits for the ids.
    let name = name.replace(|letter: char| !letter.is_ascii_alphabetic(), "");
    let name = if name.is_empty() { "student" } else { &name };
    let start = format!("{name}_{id}_{attachment}_feedback");
    let extension = files::extension(file);
    let is_code = kinds::is_source(file) && extension != "ipynb";
    // A folder was a zip before the instructor unpacked it.
    if extension == "zip" || file.ends_with('/') {
        Some(Reply::Zip(start + ".zip"))
    } else if is_code || extension == "txt" || extension == "md" {
        Some(Reply::Text(start + ".txt"))
    } else {
        None
    }
}

pub fn roster(sheet: &Sheet) -> Result<Roster> {
    let id = sheet.column("ID")?;
    let points_row = sheet.rows.iter().find(|row| row.has("Points Possible"));
    let mut assignments = Vec::new();
    for (index, heading) in sheet.header.texts().enumerate() {
        let title = HEADING.captures(heading).map(|found| found[1].to_string());
        let points = points_row.map(|row| row.text(index));
        // Totals, the course's grade and the instructor's own columns have no points possible.
        let is_assignment = match points {
            Some(points) => points.starts_with(|first: char| first.is_ascii_digit()),
            None => title.is_some(),
        };
        if is_assignment {
            assignments.push(Column {
                index,
                title: title.unwrap_or(heading.into()),
                maximum: maximum(points),
            });
        }
    }
    Ok(Roster {
        people: people(sheet, id, &["Student", "LastName", "FirstName"]),
        assignments,
        platform: Platform::Canvas,
        needed: &[
            "Student",
            "LastName",
            "FirstName",
            "ID",
            "SIS User ID",
            "SIS Login ID",
            "Integration ID",
            "Root Account",
            "Section",
        ],
        ..Roster::default()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_number_that_may_be_the_users_id_gives_a_reading() {
        for (name, expected) in [
            ("lab_1_4711_90001_a.c", "lab 1 90001_a.c, lab_1 4711 a.c"),
            ("lab_1_LATE_4711_90001_a.c", "lab_1 4711 a.c"),
            (
                "lab_1_4711_link.html",
                "lab 1 link.html, lab_1 4711 link.html",
            ),
            ("one_12_90001_2026_a.c", "one 12 2026_a.c"),
            (
                "one_4711_90001_hw_1_2026_1225_a.c",
                "one 4711 hw_1_2026_1225_a.c",
            ),
            ("anon_aB3_text.html", "anon aB3 text.html"),
        ] {
            let all = readings(name).into_iter();
            let all = all.map(|Label { name, id, file, .. }| format!("{name} {id} {file}"));
            assert_eq!(Vec::from_iter(all).join(", "), expected);
        }
    }
}
