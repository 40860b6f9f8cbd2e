//! `feedback.zip`: the feedback of the whole class, named for the platform's bulk upload.

use anyhow::Result;

use super::{Row, listed};
use crate::files::{self, Files};
use crate::platforms::Reply;
use crate::text;

pub const NAME: &str = "feedback.zip";

/// The zip, unless no feedback can go back yet, and what the instructor must know about it.
pub fn make(
    rows: &[Row],
    letter: impl Fn(&Row) -> Result<String>,
) -> Result<(Option<Vec<u8>>, Vec<String>)> {
    if rows.iter().all(|row| row.named.student.reply.is_none()) {
        return Ok((None, Vec::new()));
    }
    let (mut all, mut unreachable) = (Files::new(), Vec::new());
    // Feedback cannot be taken back, so it waits for the score.
    for row in rows.iter().filter(|row| row.score.is_some()) {
        let text = letter(row)?.into_bytes();
        match row.named.student.reply.clone() {
            Some(Reply::Text(name)) => drop(all.insert(name, text)),
            Some(Reply::Zip(name)) => {
                all.insert(
                    name,
                    files::zipped(&Files::from([("feedback.txt".into(), text)]))?,
                );
            }
            None => unreachable.push(row.named.shown()),
        }
    }
    let mut notes = vec![match all.len() {
        0 => format!("There is no {NAME} yet, since it takes only feedback with a score."),
        count => format!(
            "{NAME} has the feedback for {} with a score.",
            text::counted(count, "submission")
        ),
    }];
    let title =
        "The platform takes no feedback file for these, so send theirs from the folder feedback";
    notes.extend(listed(title, &unreachable));
    let zip = (!all.is_empty()).then(|| files::zipped(&all));
    Ok((zip.transpose()?, notes))
}
