//! What the name of a file or folder in a download says about its student.

use std::sync::LazyLock;

use regex::Regex;

use crate::files;

#[derive(Default)]
pub struct Label {
    /// The same for all that one student handed in.
    pub key: String,
    pub name: String,
    pub id: String,
    pub is_late: bool,
    /// The name that the student gave it. Empty for a folder that only holds the student's files.
    pub file: String,
    /// Of several attempts, the greatest counts.
    pub attempt: String,
    /// Of several files with one name, the greatest counts.
    pub file_id: u128,
    pub is_receipt: bool,
}

fn pattern(text: &str) -> Regex {
    Regex::new(&format!("(?s)^{text}$")).unwrap()
}

static MOODLE: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(.*?)_([0-9]+)_assignsubmission_[a-z]+_?/?(.*)"));
static BLACKBOARD: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(.+?)_attempt_([0-9][0-9-]+)(?:_(.+)|\.txt)"));
static CANVAS_ANONYMOUS: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?:LATE_)?(anon)_(?:LATE_)?([[:alnum:]]+)_([0-9]+)_(.+)"));
static CANVAS: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"(.*?)_(?:LATE_|late_)?([0-9]+)_(?:([0-9]+)_(.+)|(?:text|link)\.html)")
});
/// What Canvas adds to a name that the student has used before.
static COUNTER: LazyLock<Regex> = LazyLock::new(|| pattern(r"(.+)-[0-9]{1,3}(\.[^.]+)"));
static RECEIPT: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?m)^Name: *(.+?) *\((.+)\) *$").unwrap());

/// Labels one of the names at the top of a download. Those of folders end in `/`.
pub fn label(name: &str, all: &[String]) -> Option<Label> {
    if let Some(mut label) = from_platform(name) {
        if !label.attempt.is_empty() {
            label.id = blackboard_user(&label.key, all).to_string();
            label.name = label.id.clone();
        }
        return Some(label);
    }
    let (student, file) = match name.strip_suffix('/') {
        Some(folder) => (folder, ""),
        None if is_paperwork(name) => return None,
        None => (files::stem(name).trim_end_matches(".tar"), name),
    };
    Some(Label {
        key: format!("plain {student}"),
        name: student.into(),
        file: file.into(),
        ..Label::default()
    })
}

/// Whether a loose file is the instructor's or the platform's, rather than a student's.
pub fn is_paperwork(name: &str) -> bool {
    let extensions = ["csv", "xlsx", "ods", "md", "toml", "json", "html", "log"];
    let is_note = name.to_lowercase().starts_with("readme")
        || extensions.contains(&files::extension(name).as_str());
    name.starts_with('.')
        || (is_note
            && !name.ends_with('/')
            && name != "Cargo.toml"
            && from_platform(name).is_none())
}

/// Labels a name that Moodle, Blackboard or Canvas has made.
pub fn from_platform(name: &str) -> Option<Label> {
    if let Some(found) = MOODLE.captures(name) {
        return Some(Label {
            key: format!("moodle {}", &found[2]),
            name: found[1].into(),
            id: found[2].into(),
            file: found[3].into(),
            ..Label::default()
        });
    }
    if let Some(found) = BLACKBOARD.captures(name) {
        return Some(Label {
            key: found[1].into(),
            attempt: found[2].into(),
            file: found
                .get(3)
                .map_or("receipt.txt", |file| file.as_str())
                .into(),
            is_receipt: found.get(3).is_none(),
            ..Label::default()
        });
    }
    let found = CANVAS_ANONYMOUS
        .captures(name)
        .or_else(|| CANVAS.captures(name))?;
    let (id, file_id) = (found.get(2)?, found.get(3).map_or("", |id| id.as_str()));
    // Canvas makes no folders, but an instructor may have unpacked each zip. `team_1_2_a` is neither.
    if name.ends_with('/') && (id.len() < 3 || file_id.len() < 4) {
        return None;
    }
    let file = found.get(4).map_or("text.html", |file| file.as_str());
    let before_id = &name[..id.start()];
    Some(Label {
        key: format!("canvas {}", id.as_str()),
        name: found[1].into(),
        id: id.as_str().into(),
        is_late: before_id.starts_with("LATE_")
            || before_id.ends_with("_LATE_")
            || before_id.ends_with("_late_"),
        file: COUNTER.replace(file, "$1$2").into(),
        file_id: file_id.parse().unwrap_or(0),
        ..Label::default()
    })
}

/// Takes the assignment off `<assignment>_<user>`. Both may hold `_`, but all share the assignment.
fn blackboard_user<'a>(key: &'a str, all: &[String]) -> &'a str {
    let others = || all.iter().filter(|name| name.contains("_attempt_"));
    let mut cuts = key.rmatch_indices('_').map(|(index, _)| index + 1);
    let cut = cuts
        .clone()
        .find(|&cut| others().all(|other| other.starts_with(&key[..cut])));
    &key[cut.or(cuts.next()).unwrap_or(0)..]
}

/// The student's name and user name in a Blackboard receipt.
pub fn in_receipt(receipt: &str) -> Option<(String, String)> {
    let found = RECEIPT.captures(receipt)?;
    Some((found[1].into(), found[2].into()))
}
