//! Where a platform's gradebook has its people and its assignments.

use super::download::Platform;
use crate::sheet::{self, Sheet};

#[derive(Default)]
pub struct Roster {
    pub people: Vec<Person>,
    pub assignments: Vec<Column>,
    /// The headings of the columns that an upload needs beside the scores, as far as the export has them.
    pub needed: &'static [&'static str],
    /// The column that takes feedback, as HTML.
    pub comments: Option<usize>,
    /// The column that says how a comment is written.
    pub comment_format: Option<usize>,
    pub platform: Platform,
    /// What a cell may say in place of being empty, or before an earlier score in brackets.
    pub placeholders: &'static [&'static str],
}

#[derive(Clone, Default)]
pub struct Person {
    /// An index into [`Sheet::rows`].
    pub row: usize,
    pub id: String,
    pub name: String,
    pub team: String,
    pub remark: Option<Remark>,
}

/// What Moodle's worksheet says about a row, beside its grade.
#[derive(Clone, Copy, PartialEq)]
pub enum Remark {
    /// The student has not submitted the work, although the download has it.
    Draft,
    /// A new attempt has begun and is empty. A score would grade that attempt, and may use it up.
    Reopened,
    Locked,
    /// The words are not English, so they may mean any of the other remarks.
    Unreadable,
}

/// The column of an assignment.
pub struct Column {
    pub index: usize,
    /// The heading without what the platform adds to it.
    pub title: String,
    /// The most points. An error says why the column takes no scores.
    pub maximum: Result<f64, String>,
}

/// Everyone who has an id. A name may be spread over several columns.
pub fn people(sheet: &Sheet, id_column: usize, name_headings: &[&str]) -> Vec<Person> {
    let headings = name_headings.iter();
    let columns: Vec<usize> = headings.filter_map(|one| sheet.find(one)).collect();
    let mut people = Vec::new();
    for (row, record) in sheet.rows.iter().enumerate() {
        let mut names: Vec<&str> = columns.iter().map(|&column| record.text(column)).collect();
        names.retain(|name| !name.is_empty());
        people.push(Person {
            row,
            id: record.text(id_column).into(),
            name: names.join(", "),
            ..Person::default()
        });
    }
    people.retain(|person| !person.id.is_empty());
    people
}

/// Reads a [`Column::maximum`] from the cell that gives it, if the sheet has one.
pub fn maximum(cell: Option<&str>) -> Result<f64, String> {
    let text = cell.ok_or(
        "the sheet does not give its maximum. Export it again, and keep the row Points Possible",
    )?;
    match sheet::number(text, f64::MAX) {
        Ok(points) if points > 0.0 => Ok(points),
        Ok(_) => Err(format!(
            "its maximum is {text}. Give the assignment points, and export again"
        )),
        Err(error) => Err(format!("its maximum {error}")),
    }
}
