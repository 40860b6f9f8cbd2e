//! Canvas: a flat download, an export of all grades, and "Re-Upload Submissions".

use std::sync::LazyLock;

use anyhow::Result;
use regex::{Captures, Regex};

use super::download::{Label, Platform, Reply, whole};
use super::roster::{Column, Roster, maximum, people};
use crate::sheet::Sheet;
use crate::{files, kinds};

/// After the user's id comes an attachment, or else the page of a text entry or a link.
const WORK: &str = r"_(?:(?<attachment>[0-9]+)_(?<file>.+)|(?<page>(?:text|link)\.html))";

static ANONYMOUS: LazyLock<Regex> =
    LazyLock::new(|| before_work("(?:LATE_)?(?<name>anon)_(?:LATE_)?(?<id>[[:alnum:]]+)"));
static NAMED: LazyLock<Regex> =
    LazyLock::new(|| before_work("(?<name>.*?)_(?:LATE_|late_)?(?<id>[0-9]+)"));
/// A group's name may end in a small number, which is not the user's id.
static GROUP: LazyLock<Regex> =
    LazyLock::new(|| before_work("(?<name>.+?_[0-9]{1,2})_(?<id>[0-9]{3,})"));
/// The heading of an assignment ends with its id.
static HEADING: LazyLock<Regex> = LazyLock::new(|| whole(r"(.*) \([0-9]+\)"));

fn before_work(user: &str) -> Regex {
    whole(&format!("{user}{WORK}"))
}

pub fn label(name: &str) -> Option<Label> {
    let found = ANONYMOUS.captures(name).or_else(|| user_or_group(name))?;
    let part = |part| found.name(part).map_or("", |part| part.as_str());
    let id = part("id");
    let attachment = part("attachment");
    // A folder is a zip that the instructor has unpacked, but only if its numbers are long enough
    // for ids. `team_1_2_a/` is a plain folder.
    if name.ends_with('/') && (id.len() < 3 || attachment.len() < 4) {
        return None;
    }
    let before_id = &name[..found.name("id")?.start()];
    let file = found.name("file").or(found.name("page"))?.as_str();
    Some(Label {
        platform: Platform::Canvas,
        name: part("name").into(),
        id: id.into(),
        is_late: before_id.starts_with("LATE_")
            || before_id.ends_with("_LATE_")
            || before_id.ends_with("_late_"),
        file: file.into(),
        file_id: attachment.parse().unwrap_or(0),
        reply: reply(part("name"), id, attachment, file),
        ..Label::default()
    })
}

/// `lab_1_4711_90001_a.c` is from the group `lab_1`, but `ada_12_90001_2_a.c` is from the user 12,
/// whose file is `2_a.c`. What tells them apart is that an attachment's id is never the shorter one.
fn user_or_group(name: &str) -> Option<Captures<'_>> {
    let user = NAMED.captures(name)?;
    if let Some(group) = GROUP.captures(name)
        && group["name"] == format!("{}_{}", &user["name"], &user["id"])
    {
        let attachment = group.name("attachment");
        if attachment.is_none_or(|attachment| attachment.len() >= group["id"].len()) {
            return Some(group);
        }
    }
    Some(user)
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
    fn the_users_id_is_found_among_other_numbers() {
        for (name, expected) in [
            ("lab_1_4711_90001_a.c", "lab_1 4711 a.c"),
            ("lab_1_LATE_4711_90001_a.c", "lab_1 4711 a.c"),
            ("lab_1_4711_link.html", "lab_1 4711 link.html"),
            ("one_12_90001_2026_a.c", "one 12 2026_a.c"),
            ("one_4711_90001_20261234_a.c", "one 4711 20261234_a.c"),
            (
                "one_4711_90001_hw_1_2026_1225_a.c",
                "one 4711 hw_1_2026_1225_a.c",
            ),
            ("anon_aB3_text.html", "anon aB3 text.html"),
        ] {
            let Label { name, id, file, .. } = label(name).unwrap();
            assert_eq!(format!("{name} {id} {file}"), expected);
        }
    }
}
