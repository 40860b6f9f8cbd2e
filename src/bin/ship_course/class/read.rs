//! Reads all that a run is given, and refuses what cannot be used. It writes nothing.

use anyhow::{Context, Result, bail};

use super::add::{self, Added, Doubt};
use super::flags::Flags;
use super::folder::last_run::LastRun;
use super::folder::paths::Folder;
use super::homework::hand_ins::Kept;
use super::homework::inputs::Inputs;
use super::homework::marks_sheet::{Completed, Given, MarksSheet};
use super::homework::students::Named;
use super::homework::{hand_ins, roll};
use super::upload::gradebook::Gradebook;
use crate::files;
use crate::hand_in::Class;
use crate::hand_in::readings::Known;
use crate::{platforms, sheet};

/// The homework as it will be if this run is published.
pub struct Homework {
    pub inputs: Inputs,
    /// Everyone, with their hand-ins and their marks. Those who have handed in nothing come last.
    pub class: Vec<(Named, Given)>,
    pub marks_sheet: Option<Completed>,
    pub export: Option<Gradebook>,
    pub doubts: Vec<Doubt>,
    pub notes: Vec<String>,
}

pub fn homework(
    mut inputs: Inputs,
    download: Option<&Class>,
    flags: &Flags,
    folder: &Folder,
) -> Result<Homework> {
    let export = export(flags, &inputs.settings.column, &folder.last)?;
    let mut people = Vec::new();
    if let Some(export) = &export {
        inputs.settings.column = export.heading().into();
        people = export.roster.people.clone();
    }
    let students = hand_ins::list(folder)?;
    let added = match download {
        Some(download) => add::add(students, download, flags, &inputs)?,
        None if students.is_empty() => bail!(
            "{} has no hand-ins yet. Name the download of the submissions after the word grade.",
            flags.out.display()
        ),
        None => Added {
            students,
            ..Added::default()
        },
    };

    let mut sheet = None;
    if let Some(path) = &inputs.marks_sheet {
        sheet = Some(MarksSheet::read(path, &inputs.rubric)?);
    }
    let class = roll::class(added.students, &people, sheet.as_ref(), &folder.last);
    let mut notes = [inputs.notes.clone(), added.notes].concat();
    let (mut given, mut marks_sheet) = (vec![Given::default(); class.len()], None);
    if let Some(sheet) = sheet {
        let marked = sheet.mark(&class, folder)?;
        notes.extend(marked.notes);
        (given, marks_sheet) = (marked.given, Some(marked.completed));
    }
    Ok(Homework {
        inputs,
        class: class.into_iter().zip(given).collect(),
        marks_sheet,
        export,
        doubts: added.doubts,
        notes,
    })
}

/// What the export and the earlier hand-ins tell of whose a name in a download is.
pub fn known(flags: &Flags, folder: &Folder) -> Result<Known> {
    let mut known = Known::default();
    if let Some(path) = &flags.gradebook {
        let export = files::read_within(path, sheet::MOST_MEGABYTES)
            .and_then(|file| platforms::gradebook(&file));
        let (_, roster) =
            export.with_context(|| format!("cannot use the gradebook {}", path.display()))?;
        known.export = Some(roster);
    }
    for Kept { about, .. } in hand_ins::list(folder)?
        .into_iter()
        .flat_map(|student| student.hand_ins)
    {
        let names = about.names_in_the_download.into_iter();
        known
            .names
            .extend(names.map(|name| (name, about.student.id.clone())));
    }
    Ok(known)
}

fn export(flags: &Flags, column: &str, last: &LastRun) -> Result<Option<Gradebook>> {
    let Some(path) = &flags.gradebook else {
        return Ok(None);
    };
    let export = Gradebook::open(path, column, flags, last);
    Ok(Some(export.with_context(|| {
        format!("cannot use the gradebook {}", path.display())
    })?))
}
