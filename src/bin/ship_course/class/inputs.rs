//! Reads the rubric and the export: those that the flags name, or else those that the folder remembers.

use std::fs;
use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result, anyhow, bail};

use super::flags::{Flags, command, command_for_a_new_folder, command_with};
use super::folder::{EXPORT, Folder, RUBRIC};
use super::record::{Export, Place, Record};
use crate::course;
use crate::course::Rubric;
use crate::files::{self, Files};
use crate::sheet;

/// A person may enter a score at any time, so an export serves only so long from the run that first reads it.
const EXPORT_SERVES: Duration = Duration::from_secs(60 * 60);
const OLDEST_EXPORT: Duration = Duration::from_secs(24 * 60 * 60);

/// Settles the rubric, and puts a copy of it into `copies`.
pub fn rubric(
    flags: &Flags,
    folder: &Folder,
    record: &mut Record,
    copies: &mut Files,
) -> Result<Rubric> {
    let shown = folder.path.display();
    let remembered = course::named(&record.assignment);
    let assignment = flags.assignment.or(remembered);
    if !folder.is_new() && assignment.is_some_and(|asked| asked.name != record.assignment) {
        return Err(another_homework(folder));
    }
    let rubric = match (
        choose(&flags.rubric, record.rubric.as_ref(), folder, RUBRIC),
        assignment,
    ) {
        (Some(path), _) => {
            let (rubric, text) = Rubric::read(&path, flags.assignment, remembered)?;
            copies.insert(RUBRIC.into(), text);
            if path != folder.path_of(RUBRIC) {
                record.rubric = Some(folder.place_of(&path));
            }
            rubric
        }
        (None, Some(assignment)) => {
            let rubric = Rubric::default_for(assignment);
            copies.insert(RUBRIC.into(), rubric.to_toml().into());
            rubric
        }
        (None, None) => bail!(
            "{shown} does not know its homework yet. Give your --rubric, or one of the assignments {}:{}",
            Vec::from_iter(course::ALL.iter().map(|one| one.name)).join(", "),
            command_with("--assignment", "NAME")
        ),
    };

    let names = rubric.names();
    let known = names
        .iter()
        .filter(|name| record.checks.contains(name))
        .count();
    if folder.is_new() {
        record.assignment = rubric.assignment.name.into();
        record.salt = format!("{} {names:?}", rubric.assignment);
    } else if rubric.assignment.name != record.assignment || known == 0 {
        return Err(another_homework(folder));
    } else if let Some(place) = &record.rubric
        && known < names.len()
        && flags.rubric.is_none()
    {
        // The same file may have been used again for the next week.
        bail!(
            "{} has gained checks since the last run. If they belong to this homework, run:{}",
            place.absolute,
            command_with("--rubric", &place.absolute)
        );
    }
    record.checks = names;
    Ok(rubric)
}

fn another_homework(folder: &Folder) -> anyhow::Error {
    anyhow!(
        "{} holds another homework: {}, with checks such as {}. Give each homework a folder of its own:{}",
        folder.path.display(),
        folder.last.assignment,
        folder.last.checks.first().map_or("", String::as_str),
        command_for_a_new_folder()
    )
}

/// Settles the export, if there is one, and puts a copy of it into `copies`. Returns where it was read.
pub fn export(
    flags: &Flags,
    folder: &Folder,
    record: &mut Record,
    copies: &mut Files,
) -> Result<Option<PathBuf>> {
    let last = record.export.clone();
    let Some(path) = choose(
        &flags.gradebook,
        last.as_ref().map(|last| &last.place),
        folder,
        EXPORT,
    ) else {
        return Ok(None);
    };
    let shown = path.display();
    let file = files::read_within(&path, sheet::MOST_MEGABYTES)
        .with_context(|| format!("cannot read the gradebook {shown}"))?;
    let fingerprint = files::fingerprint_of(file.as_slice())?;
    copies.insert(EXPORT.into(), file);
    if path == folder.path_of(EXPORT) {
        return Ok(Some(path));
    }

    let date = fs::metadata(&path)?.modified()?;
    let mut expires = SystemTime::now() + EXPORT_SERVES;
    let mut fingerprints = Vec::new();
    if let Some(last) = last {
        fingerprints = last.fingerprints;
        if fingerprints.last() == Some(&fingerprint) {
            // A fresh export may have the same contents, but then it has a later date.
            if flags.gradebook.is_none() || date <= last.date {
                expires = last.expires;
            }
            fingerprints.pop();
        } else if date < last.date {
            bail!(
                "{shown} is older than the export that this folder has read last. Export the gradebook again, and run:{}",
                command_with("--gradebook", "FRESH_EXPORT")
            );
        }
    }
    fingerprints.push(fingerprint);
    record.export = Some(Export {
        place: folder.place_of(&path),
        date,
        expires: expires.min(date + OLDEST_EXPORT),
        fingerprints,
    });
    Ok(Some(path))
}

/// The file that is given, or else the remembered one, or else the folder's own `copy` of that.
fn choose(
    given: &Option<PathBuf>,
    remembered: Option<&Place>,
    folder: &Folder,
    copy: &str,
) -> Option<PathBuf> {
    if given.is_some() {
        return given.clone();
    }
    let path = folder.find(remembered?);
    Some(if path.exists() {
        path
    } else {
        folder.path_of(copy)
    })
}

/// The marks sheet that is given, or else the remembered one. No copy stands in for it, since a person edits it.
pub fn marks_sheet(flags: &Flags, folder: &Folder) -> Result<Option<PathBuf>> {
    if let Some(path) = &flags.marks {
        let beside = files::beside(&files::resolved(path)).to_path_buf();
        if !beside.is_dir() && beside != files::resolved(&folder.path) {
            bail!(
                "there is no folder {}. Make it, and run:{}",
                beside.display(),
                command(&[], &[])
            );
        }
        return Ok(Some(path.clone()));
    }
    let Some(path) = folder.last.marks.as_ref().map(|place| folder.find(place)) else {
        return Ok(None);
    };
    if !path.exists() {
        bail!(
            "this homework's marks sheet is no longer at {}. Say where it is:{}",
            path.display(),
            command_with("--marks", "FILE")
        );
    }
    Ok(Some(path))
}
