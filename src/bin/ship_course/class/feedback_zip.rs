//! `feedback.zip`: the feedback of the whole class, named for the platform's bulk upload.

use anyhow::Result;

use super::row::Row;
use crate::files::{self, Files};
use crate::platforms::Reply;
use crate::report::phrases::listed;
use crate::text;

pub const ALL: &str = "feedback.zip";
/// This one has only the students whose score the gradebook changes.
pub const CHANGED: &str = "feedback-changed.zip";

/// The zip, unless no feedback can go back yet, and what the instructor must know about it.
pub fn make(
    zip_name: &str,
    rows: &[&Row],
    letter: impl Fn(&Row) -> Result<String>,
) -> Result<(Option<Vec<u8>>, Vec<String>)> {
    if rows.iter().all(|row| row.named.student.reply.is_none()) {
        return Ok((None, Vec::new()));
    }
    let mut letters = Files::new();
    let mut left_out = Vec::new();
    // Feedback cannot be taken back, so it waits for the score.
    for row in rows.iter().filter(|row| row.score.is_some()) {
        let text = letter(row)?.into_bytes();
        match row.named.student.reply.clone() {
            Some(Reply::Text(name)) => {
                letters.insert(name, text);
            }
            Some(Reply::Zip(name)) => {
                let contents = Files::from([("feedback.txt".into(), text)]);
                letters.insert(name, files::zipped(&contents)?);
            }
            None => left_out.push(row.named.shown()),
        }
    }
    let mut zip = None;
    let mut summary =
        format!("There is no {zip_name} yet, since it takes only feedback with a score.");
    if !letters.is_empty() {
        zip = Some(files::zipped(&letters)?);
        let count = text::counted(letters.len(), "submission");
        summary = format!("{zip_name} has the feedback for {count} with a score.");
    }
    let mut notes = vec![summary];
    let title =
        "The platform takes no feedback file for these, so send theirs from the folder feedback";
    notes.extend(listed(title, &left_out));
    Ok((zip, notes))
}
