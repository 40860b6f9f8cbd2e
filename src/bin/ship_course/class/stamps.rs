//! Ties each row of the marks sheet to the work that it was filled for.
//!
//! A stamp is a short name for one hand-in. The sheets that we write have it in the column `work`.
//! A row without one is for the work that the instructor could see when the tool first found it filled.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::flags::command;
use super::marks::Marks;
use super::names::Named;
use super::record::Record;
use crate::compile;
use crate::files::{self, Files};

/// For each filled row of one sheet, the stamp of its work. The cache keeps this, so that a sheet
/// without stamps is known again in the next homework's folder.
#[derive(Default)]
pub struct Sightings {
    file: PathBuf,
    stamps: BTreeMap<String, String>,
}

impl Sightings {
    pub fn save(&self) -> Result<()> {
        let contents = serde_json::to_vec(&self.stamps)?;
        files::write_whole(&self.file, contents.as_slice(), files::beside(&self.file))
    }
}

/// Takes away the marks that were given for other work, and notes in the `record` what the others were given for.
pub fn hold_back(
    sheet: &Path,
    class: &mut [(Named, Marks)],
    last: &Record,
    record: &mut Record,
) -> Result<Sightings> {
    let name = files::fingerprint(&files::resolved(sheet).to_string_lossy(), &Files::new());
    let file = compile::cache_folder()?.join(format!("marks-{name}.json"));
    let seen: BTreeMap<String, String> =
        serde_json::from_slice(&fs::read(&file).unwrap_or_default()).unwrap_or_default();
    let mut stamps = BTreeMap::new();
    record.marked.clear();
    let (mut fitting, mut others) = (0, 0);
    for (named, marks) in class {
        let had_marks = last.marked.get(&named.key) == Some(&named.stamp);
        // An empty row from another homework's sheet must not undo this one's marks.
        let undoes_marks = had_marks && !marks.stamp.is_empty() && marks.stamp != named.stamp;
        if marks.is_blank() && !undoes_marks {
            if marks.stamp == named.stamp {
                fitting += 1;
            }
            continue;
        }
        let row = files::fingerprint(&format!("{} {marks}", named.key), &Files::new());
        let stamp = match seen.get(&row).or(last.marked.get(&named.key)) {
            _ if !marks.stamp.is_empty() => marks.stamp.clone(),
            Some(stamp) => stamp.clone(),
            None => last_shown(named, marks, last),
        };
        if stamp == named.stamp {
            fitting += 1;
        } else {
            others += 1;
            *marks = Marks {
                is_for_other_work: true,
                ..Marks::default()
            };
        }
        let marked = if had_marks { &named.stamp } else { &stamp };
        record.marked.insert(named.key.clone(), marked.clone());
        stamps.insert(row, stamp);
    }
    record.has_a_foreign_sheet = others > 0 && fitting == 0;
    Ok(Sightings { file, stamps })
}

/// The stamp of the work that the instructor could see while filling in a new row.
fn last_shown(named: &Named, marks: &Marks, last: &Record) -> String {
    match last.scores.get(&named.key) {
        Some(scored) => scored.stamp.clone(),
        // The work comes only with this run, so the score may be one for handing in nothing.
        None if marks.score.is_some() && !last.scores.is_empty() && !named.student.is_absent => {
            "nothing".into()
        }
        None => named.stamp.clone(),
    }
}

/// Another sheet takes the place of the folder's `own` only if that is gone or was a mistake, and if no marks are lost.
pub fn allow_another_sheet(
    sheet: &Path,
    own: &Path,
    class: &[(Named, Marks)],
    last: &Record,
) -> Result<()> {
    let (sheet, own_name) = (sheet.display(), own.display());
    if own.exists() && !last.has_a_foreign_sheet {
        bail!(
            "this homework's marks sheet is {own_name}. If {sheet} is to take its place, save it under that name. Then run:{}",
            command(&["--marks"], &[])
        );
    }
    for (named, marks) in class {
        if marks.is_blank() && last.marked.get(&named.key) == Some(&named.stamp) {
            bail!(
                "{} had marks in {own_name}, and would lose them with {sheet}. Bring that sheet back, and run:{}",
                named.shown(),
                command(&["--marks"], &[])
            );
        }
    }
    Ok(())
}
