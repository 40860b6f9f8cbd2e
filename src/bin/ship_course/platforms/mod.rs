//! What is particular to each course platform: its file names, its gradebook and its feedback zip.

pub mod blackboard;
mod brightspace;
mod canvas;
pub mod moodle;

use anyhow::Result;
use regex::Regex;

use crate::sheet::{self, Record, Sheet};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Platform {
    /// A folder, zip or file that is simply named after its student.
    #[default]
    Plain,
    Canvas,
    Moodle,
    Blackboard,
    Brightspace,
}

/// What the name of a file or folder in a download says about its student.
#[derive(Default)]
pub struct Label {
    pub platform: Platform,
    pub name: String,
    /// Empty if the name alone tells the student.
    pub id: String,
    pub is_late: bool,
    /// The name that the student gave it. Empty for a folder that only holds the student's files.
    pub file: String,
    /// Of several attempts, the greatest counts.
    pub attempt: String,
    /// Of several versions of a file, the greatest counts.
    pub file_id: u128,
    pub is_receipt: bool,
    pub reply: Option<Reply>,
}

/// The name under which the platform takes feedback in a zip. A text is the better kind.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reply {
    Text(String),
    Zip(String),
}

/// Where a gradebook has its people and its assignments.
#[derive(Default)]
pub struct Roster {
    pub people: Vec<Person>,
    pub assignments: Vec<Column>,
    /// The column for feedback, as HTML.
    pub comments: Option<usize>,
    /// Otherwise, numbers are written as the sheet writes its own.
    pub needs_decimal_point: bool,
    /// What a cell may say in place of being empty.
    pub placeholders: &'static [&'static str],
}

#[derive(Default)]
pub struct Person {
    /// An index into [`Sheet::rows`].
    pub row: usize,
    pub id: String,
    pub name: String,
    pub team: String,
}

/// The column of an assignment.
pub struct Column {
    pub index: usize,
    /// The heading without what the platform adds to it.
    pub title: String,
    /// `None` if the sheet does not say. An error says why the column takes no scores.
    pub maximum: Result<Option<f64>, String>,
}

/// Labels a name that a platform has made. The names of folders end in `/`.
pub fn label(name: &str) -> Option<Label> {
    moodle::label(name)
        .or_else(|| brightspace::label(name))
        .or_else(|| blackboard::label(name))
        .or_else(|| canvas::label(name))
}

/// Reads a gradebook from any platform.
pub fn gradebook(file: &[u8]) -> Result<(Sheet, Roster)> {
    let headings = [
        "Student",
        "LastName",
        "Identifier",
        "Username",
        "OrgDefinedId",
    ];
    let sheet = Sheet::read(file, &headings)?;
    let has = |heading| sheet.header.find(heading).is_some();
    brightspace::refuse_gradebook(&sheet)?;
    let roster = if has("Identifier") {
        moodle::roster(&sheet)?
    } else if has("Student") || has("LastName") {
        canvas::roster(&sheet)?
    } else {
        blackboard::roster(&sheet)?
    };
    Ok((sheet, roster))
}

/// Everyone who has an id in this column. A name may be spread over several others.
fn people(sheet: &Sheet, id: usize, name_headings: &[&str]) -> Vec<Person> {
    let names = name_headings
        .iter()
        .filter_map(|heading| sheet.header.find(heading));
    let person = |(row, record): (usize, &Record)| {
        let parts = names.clone().map(|column| record.text(column));
        let parts: Vec<&str> = parts.filter(|part| !part.is_empty()).collect();
        Person {
            row,
            id: record.text(id).into(),
            name: parts.join(", "),
            team: String::new(),
        }
    };
    let all = sheet.rows.iter().enumerate().map(person);
    all.filter(|person| !person.id.is_empty()).collect()
}

/// The columns that `read` takes for assignments, given the index and heading of each.
fn columns(sheet: &Sheet, read: impl Fn(usize, &str) -> Option<Column>) -> Vec<Column> {
    let headings = sheet.header.texts().enumerate();
    headings
        .filter_map(|(index, heading)| read(index, heading))
        .collect()
}

/// A pattern for a whole name.
fn pattern(text: &str) -> Regex {
    Regex::new(&format!("(?s)^{text}$")).unwrap()
}

/// An assignment's maximum, from the cell that gives it.
fn maximum(text: &str) -> Result<Option<f64>, String> {
    match sheet::number(text, f64::MAX) {
        Ok(points) if points > 0.0 => Ok(Some(points)),
        Ok(_) => Err(format!(
            "its maximum is {text}. Give the assignment points, and export again"
        )),
        Err(error) => Err(format!("its maximum {error}")),
    }
}
