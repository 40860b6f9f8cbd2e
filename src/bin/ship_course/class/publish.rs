//! Drafts the files about the whole class, and puts all files of the run in their places together.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result};

use super::flags::{Flags, command};
use super::folder::draft::Draft;
use super::folder::last_run::LastRun;
use super::folder::moves;
use super::folder::paths::{
    self, FEEDBACK_ZIPS, FOLDERS, GRADEBOOKS, GRADES, HISTORY, MARKS_COPY, OVERVIEW, RUBRIC_COPY,
    SETTINGS,
};
use super::read::Homework;
use super::reports::overview::Overview;
use super::reports::{grades, history, summary};
use super::scores::row::Row;
use super::upload::cells::Upload;
use super::upload::feedback_zip;
use super::upload::gradebook::Change;
use crate::files;
use crate::run::interrupt;

/// Returns the notes for the instructor. The lists of students to look at are not among them.
pub fn publish(
    homework: &Homework,
    rows: &[Row],
    upload: Option<&Upload>,
    run: LastRun,
    flags: &Flags,
    draft: &Draft,
    overview: &Overview,
) -> Result<Vec<String>> {
    let (inputs, marks_sheet) = (&homework.inputs, &homework.marks_sheet);
    let folder = draft.folder;
    let mut notes = homework.notes.clone();
    notes.extend(summary::unmarked(rows));
    notes.extend(summary::hidden_marks(rows));
    let has_a_column = !inputs.settings.column.is_empty();
    notes.extend(uploads(rows, upload, has_a_column, flags, draft)?);
    draft.put(
        GRADES,
        &grades::csv(rows, &inputs.rubric, marks_sheet.is_some())?,
    )?;
    let page = overview.page(rows, &inputs.rubric, &notes);
    draft.put_large(OVERVIEW, page.context("cannot write the overview")?)?;
    let history = fs::read(folder.path_of(HISTORY)).unwrap_or_default();
    update(
        HISTORY,
        &history::extended(history, rows, upload, &run, &folder.last)?,
        draft,
    )?;
    update(
        SETTINGS,
        inputs.settings.to_toml(&folder.path)?.as_bytes(),
        draft,
    )?;

    let mut aside = [paths::reports(), FOLDERS.into()].concat();
    if let Some((path, contents)) = &inputs.rubric_file
        && copy(RUBRIC_COPY, path, contents, draft)?
    {
        aside.push(RUBRIC_COPY);
    }
    if let Some(sheet) = marks_sheet
        && copy(MARKS_COPY, &sheet.path, &sheet.contents, draft)?
    {
        aside.push(MARKS_COPY);
    }
    if !folder.has_unknown_files {
        aside.clear();
    }
    let all = draft.finish(run, &aside)?;
    interrupt::check()?;
    if let Some(sheet) = marks_sheet {
        sheet.save()?;
    }
    moves::make(&folder.path, &all)?;
    for name in FOLDERS {
        fs::create_dir_all(folder.path_of(name))?;
    }
    Ok(notes)
}

/// Drafts what goes back to the platform, and returns what the instructor must know about it.
/// A note about a held-back upload has its remedy on a second line. The overview shows notes of several lines first.
///
/// Feedback cannot be taken back, so once a homework has a column in a gradebook, the feedback zips are written only with an upload.
fn uploads(
    rows: &[Row],
    upload: Option<&Upload>,
    has_a_column: bool,
    flags: &Flags,
    draft: &Draft,
) -> Result<Vec<String>> {
    let scored: Vec<&Row> = rows
        .iter()
        .filter(|row| row.score.is_some() && row.named.may_get_feedback())
        .collect();
    let mut changed = scored.clone();
    let mut notes = Vec::new();
    match (upload, &flags.gradebook) {
        (Some(upload), Some(export)) => {
            // Blackboard tells by this extension that the text has tabs.
            let is_xls = files::extension(&export.to_string_lossy()) == "xls";
            notes.push(upload.write(GRADEBOOKS[if is_xls { 1 } else { 0 }], draft)?);
            notes.extend(upload.notes());
            let sent = upload.with(Change::Sent);
            let keys: BTreeSet<&String> = sent.iter().map(|cell| &cell.row.named.key).collect();
            changed.retain(|row| keys.contains(&row.named.key));
        }
        (_, Some(export)) => {
            return Ok(vec![format!(
                "There is nothing to upload, since {0} is over an hour old, and scores may have been entered since. \
                 Export the gradebook again, save it as {0}, and run:{1}",
                export.display(),
                command(&[], &[])
            )]);
        }
        _ if has_a_column => {
            return Ok(vec![
                "There is nothing to upload, since this run had no export.\nTo get the upload, export the gradebook, and name that file after --gradebook.".into(),
            ]);
        }
        _ => {}
    }
    notes.extend(feedback_zip::write(FEEDBACK_ZIPS[0], &scored, draft)?);
    notes.extend(feedback_zip::left_out(&scored));
    if changed.len() < scored.len() {
        notes.extend(feedback_zip::write(FEEDBACK_ZIPS[1], &changed, draft)?);
    }
    Ok(notes)
}

/// Drafts a copy of one of the instructor's files, unless the file lies in the results folder. Returns whether it has drafted one.
fn copy(name: &str, original: &Path, contents: &[u8], draft: &Draft) -> Result<bool> {
    let original = files::resolved(original);
    let folder = files::resolved(&draft.folder.path);
    if !original.starts_with(&folder) {
        draft.put(name, contents)?;
        return Ok(true);
    }
    // The instructor may now use the copy in place of a lost original.
    if original == folder.join(name) {
        draft.keep(name);
    }
    Ok(false)
}

/// Drafts a file that the instructor may edit, if this run changes it.
fn update(name: &str, contents: &[u8], draft: &Draft) -> Result<()> {
    if fs::read(draft.folder.path_of(name)).unwrap_or_default() != contents {
        fs::write(draft.lasting(name), contents)?;
    }
    Ok(())
}
