//! Writes what goes back to the course platform: the gradebook and the feedback zips.

use anyhow::Result;

use super::feedback_zip;
use super::folder::Results;
use super::gradebook::{Gradebook, Terms};
use super::record::GRADEBOOKS;
use super::row::Row;
use crate::platforms::comment;
use crate::rubric::Rubric;
use crate::text;

/// Returns what the instructor must know about them.
pub fn write(
    results: &mut Results,
    gradebook: Option<Gradebook>,
    rows: &[Row],
    rubric: &Rubric,
    may_overwrite: bool,
) -> Result<Vec<String>> {
    let mut notes = Vec::new();
    let mut changed: Vec<&Row> = Vec::new();
    if let Some(gradebook) = &gradebook {
        let terms = Terms {
            total: rubric.total(),
            may_overwrite,
            our_comments: &results.record.comments,
        };
        let filled = gradebook.fill(rows, &terms, |row| results.read_letter(row.named))?;
        // On a first upload, the whole zip is just as good.
        if filled.is_a_regrade
            || filled.changed.len() < rows.iter().filter(|row| row.score.is_some()).count()
        {
            changed.extend(
                rows.iter()
                    .filter(|row| filled.changed.contains(&row.named.index)),
            );
        }
        results
            .record
            .comments
            .extend(comment::fingerprints_in(&text::decode(&filled.file)));
        results.set_upload(gradebook.file_name, Some(filled.file))?;
        results.set_column(gradebook.heading(), rubric)?;
        notes.extend(filled.notes);
    } else if let Some(name) = GRADEBOOKS
        .iter()
        .find(|name| results.folder.join(name).exists())
    {
        notes.push(format!(
            "{name} is from an earlier run. Add --gradebook to renew it."
        ));
    }
    notes.extend(write_zip(
        results,
        feedback_zip::ALL,
        &Vec::from_iter(rows),
    )?);
    // Whom the platform takes no file for has been said already.
    notes.extend(
        write_zip(results, feedback_zip::CHANGED, &changed)?
            .into_iter()
            .take(1),
    );
    Ok(notes)
}

fn write_zip(results: &mut Results, name: &str, rows: &[&Row]) -> Result<Vec<String>> {
    let (zip, notes) = feedback_zip::make(name, rows, |row| results.read_letter(row.named))?;
    if !results.is_foreign(name) {
        results.set_upload(name, zip)?;
    } else if zip.is_some() {
        return Ok(vec![format!(
            "{name} is not from this tool, so it stays. Move it away, and run this again."
        )]);
    }
    Ok(notes)
}
