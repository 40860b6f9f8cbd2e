//! Canvas: a flat download, an export of all grades, and "Re-Upload Submissions".

use std::sync::LazyLock;

use anyhow::Result;
use regex::{Captures, Regex};

use super::{Column, Label, Platform, Reply, Roster, columns, maximum, pattern, people};
use crate::sheet::Sheet;
use crate::{files, kinds};

/// After the user comes an attachment, or else the page of a text entry or a link.
const WORK: &str = r"_(?:(?<attachment>[0-9]+)_(?<file>.+)|(?<page>text|link)\.html)";

static ANONYMOUS: LazyLock<Regex> = LazyLock::new(|| {
    pattern(&format!(
        "(?:LATE_)?(?<name>anon)_(?:LATE_)?(?<id>[[:alnum:]]+){WORK}"
    ))
});
/// A group's name may end in a small number, which is not the user's id.
static GROUP: LazyLock<Regex> = LazyLock::new(|| {
    pattern(&format!(
        "(?<name>.+?_[0-9]{{1,2}})_(?<id>[0-9]{{3,}}){WORK}"
    ))
});
static NAMED: LazyLock<Regex> =
    LazyLock::new(|| pattern(&format!("(?<name>.*?)_(?:LATE_|late_)?(?<id>[0-9]+){WORK}")));
/// The heading of an assignment ends with its id.
static HEADING: LazyLock<Regex> = LazyLock::new(|| pattern(r"(.*) \([0-9]+\)"));

pub fn label(name: &str) -> Option<Label> {
    let named = NAMED.captures(name);
    // In `ada_12_90001_2_game.c`, the student's own file starts with a number.
    let is_group = |group: &Captures| {
        let is_same_start =
            |named: &Captures| group["name"] == format!("{}_{}", &named["name"], &named["id"]);
        named.as_ref().is_some_and(is_same_start)
            && group
                .name("attachment")
                .is_none_or(|id| id.len() >= group["id"].len())
    };
    let group = GROUP.captures(name).filter(is_group);
    let found = ANONYMOUS.captures(name).or(group).or(named)?;
    let part = |part| found.name(part).map_or("", |part| part.as_str());
    let (id, attachment) = (part("id"), part("attachment"));
    // Canvas makes no folders, but an instructor may have unpacked each zip. `team_1_2_a` is neither.
    if name.ends_with('/') && (id.len() < 3 || attachment.len() < 4) {
        return None;
    }
    let before_id = &name[..found.name("id")?.start()];
    let file = match part("file") {
        "" => format!("{}.html", part("page")),
        file => file.into(),
    };
    Some(Label {
        platform: Platform::Canvas,
        name: part("name").into(),
        id: id.into(),
        is_late: before_id.starts_with("LATE_")
            || before_id.ends_with("_LATE_")
            || before_id.ends_with("_late_"),
        file_id: attachment.parse().unwrap_or(0),
        reply: reply(part("name"), id, attachment, &file),
        file,
        ..Label::default()
    })
}

/// The student sees feedback under the name of the attachment that it answers, so it must be of that kind.
fn reply(name: &str, id: &str, attachment: &str, file: &str) -> Option<Reply> {
    // Canvas takes the first two parts that are all digits for the ids.
    let name = name.replace(|letter: char| !letter.is_ascii_alphabetic(), "");
    let name = if name.is_empty() { "student" } else { &name };
    let start = format!("{name}_{id}_{attachment}_feedback");
    match files::extension(file).as_str() {
        // A folder was a zip before the instructor unpacked it.
        extension if extension == "zip" || file.ends_with('/') => Some(Reply::Zip(start + ".zip")),
        "txt" | "md" => Some(Reply::Text(start + ".txt")),
        "ipynb" => None,
        _ => kinds::is_source(file).then(|| Reply::Text(start + ".txt")),
    }
}

pub fn roster(sheet: &Sheet) -> Result<Roster> {
    let id = sheet.column("ID")?;
    let possible = sheet
        .rows
        .iter()
        .find(|row| row.find("Points Possible").is_some());
    // Totals, the course's grade and the instructor's own columns have no points possible.
    let assignment = |index: usize, heading: &str| {
        let title = HEADING.captures(heading).map(|found| found[1].to_string());
        let points = possible.map(|row| row.text(index));
        let has_points = |text: &str| text.starts_with(|first: char| first.is_ascii_digit());
        points.map_or(title.is_some(), has_points).then(|| Column {
            index,
            title: title.unwrap_or(heading.into()),
            maximum: points.map_or(Ok(None), maximum),
        })
    };
    Ok(Roster {
        people: people(sheet, id, &["Student", "LastName", "FirstName"]),
        assignments: columns(sheet, assignment),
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
