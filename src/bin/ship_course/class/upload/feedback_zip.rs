//! The feedback of many students in one zip, named for the platform's bulk upload.

use anyhow::Result;

use crate::class::folder::draft::Draft;
use crate::class::scores::row::Row;
use crate::feedback::phrases::listed;
use crate::files::{self, Files, text};
use crate::platforms::Reply;

/// Writes the zip and says so, unless the platform takes no file for any of these students.
pub fn write(zip_name: &str, rows: &[&Row], draft: &Draft) -> Result<Option<String>> {
    let mut letters = Files::new();
    for Row { named, .. } in rows {
        let letter = draft.read(&named.letter_name())?;
        match named.student.reply.clone() {
            Some(Reply::Text(name)) => letters.insert(name, letter),
            Some(Reply::Zip(name)) => letters.insert(
                name,
                files::zipped(&Files::from([("feedback.txt".into(), letter)]))?,
            ),
            None => continue,
        };
    }
    if letters.is_empty() {
        return Ok(None);
    }
    draft.put(zip_name, &files::zipped(&letters)?)?;
    let count = text::counted(letters.len(), "submission");
    Ok(Some(format!(
        "{zip_name} has the feedback for {count} with a score."
    )))
}

/// Says whom the zip leaves out, if there is a zip.
pub fn left_out(rows: &[&Row]) -> Option<String> {
    let without = rows.iter().filter(|row| row.named.student.reply.is_none());
    let names: Vec<String> = without.map(|row| row.named.shown()).collect();
    if names.len() == rows.len() {
        return None;
    }
    listed(
        "The platform takes no feedback file for these students, so send them their files from the folder feedback",
        &names,
    )
}
