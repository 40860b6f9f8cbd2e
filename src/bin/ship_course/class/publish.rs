//! The last step: the rows become every file of the results, together.

use std::path::Path;

use anyhow::{Context, Result};

use super::draft::Draft;
use super::folder::{FEEDBACK_ZIPS, GRADES, OVERVIEW};
use super::gather::Plan;
use super::overview::Overview;
use super::record::Record;
use super::row::Row;
use super::upload::Upload;
use super::{feedback_zip, grades, history, marks, migration, summary};
use crate::files;

/// What the instructor is told of a run.
pub struct Published {
    pub notes: Vec<String>,
    /// Whether there is an export, but the upload had to wait for the instructor.
    pub is_upload_held: bool,
}

pub fn publish(plan: &Plan, rows: &[Row], draft: &Draft, overview: &Overview) -> Result<Published> {
    let mut aside = Vec::new();
    if let Some(earlier) = &plan.earlier {
        earlier.compare(rows, &plan.rubric, &plan.last)?;
        aside = migration::moves_aside(draft.folder);
    }
    let mut record = plan.record.clone();
    let mut notes = plan.notes.clone();
    notes.extend(summary::unmarked(rows));
    notes.extend(summary::hidden_marks(rows));
    for (name, contents) in &plan.copies {
        draft.put(name, contents)?;
    }
    draft.put(
        GRADES,
        &grades::csv(rows, &plan.rubric, plan.marks_sheet.is_some())?,
    )?;
    history::add(draft, rows, &plan.last, &mut record)?;
    let is_upload_held = !write_uploads(plan, rows, draft, &mut record, &mut notes)?;
    if let Some((path, sightings)) = &plan.marks_sheet {
        notes.extend(write_blank_marks(path, plan, rows)?);
        sightings.save()?;
    }
    let page = overview.page(rows, &plan.rubric, &notes);
    draft.put_large(OVERVIEW, page.context("cannot write the overview")?)?;
    draft.publish(record, &aside)?;
    Ok(Published {
        notes,
        is_upload_held,
    })
}

/// Writes what goes back to the platform, unless the gradebook cannot be filled yet. Returns whether it has.
fn write_uploads(
    plan: &Plan,
    rows: &[Row],
    draft: &Draft,
    record: &mut Record,
    notes: &mut Vec<String>,
) -> Result<bool> {
    // Feedback cannot be taken back, so it waits for the score.
    let scored: Vec<&Row> = rows.iter().filter(|row| row.score.is_some()).collect();
    let mut changed = scored.clone();
    if let Some(gradebook) = &plan.gradebook {
        let upload = Upload::new(gradebook, rows, plan.rubric.total());
        if let Some(obstacle) = upload.obstacle(record) {
            notes.push(obstacle);
            return Ok(false);
        }
        let students = upload.students();
        changed.retain(|row| students.contains(&row.named.index));
        notes.extend(upload.write(draft, record)?);
    }
    notes.extend(feedback_zip::write(FEEDBACK_ZIPS[0], &scored, draft)?);
    notes.extend(feedback_zip::left_out(&scored));
    if changed.len() < scored.len() {
        notes.extend(feedback_zip::write(FEEDBACK_ZIPS[1], &changed, draft)?);
    }
    Ok(true)
}

/// Writes the marks sheet if it is missing, and returns a note that says so.
fn write_blank_marks(path: &Path, plan: &Plan, rows: &[Row]) -> Result<Option<String>> {
    if path.exists() {
        return Ok(None);
    }
    let sheet = marks::blank(rows.iter().map(|row| row.named).collect(), &plan.rubric)?;
    files::write_whole(path, sheet.as_slice(), files::beside(path))
        .context("name another --marks file")?;
    Ok(Some(format!(
        "{} is new, with a row for each student. Fill it in, and run this again.",
        path.display()
    )))
}
