//! Reads all that a run is given, and refuses what cannot be used. It writes nothing.

use std::path::Path;

use anyhow::{Context, Result, bail};

use super::add::{self, Added, Doubt};
use super::flags::Flags;
use super::folder::paths::Folder;
use super::homework::inputs::Inputs;
use super::homework::marks_sheet::MarksSheet;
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
    /// Everyone, with their hand-ins and their marks. Students who have handed in nothing come last.
    pub class: Vec<Named>,
    pub marks_sheet: Option<MarksSheet>,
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
    let mut export = None;
    let mut people = Vec::new();
    if let Some(path) = &flags.gradebook {
        let gradebook = Gradebook::open(path, &inputs.settings.column, flags, &folder.last)
            .with_context(|| unusable(path))?;
        inputs.settings.column = gradebook.heading().into();
        people = gradebook.roster.people.clone();
        export = Some(gradebook);
    }
    let students = hand_ins::list(folder)?;
    let added = match download {
        Some(download) => add::add(students, download, flags, &inputs)?,
        None if students.is_empty() => bail!(
            "{} has no hand-ins yet. Name the download of the submissions right after `ship_course grade`.",
            flags.out.display()
        ),
        None => Added {
            students,
            ..Added::default()
        },
    };
    let mut notes = [inputs.notes.clone(), added.notes].concat();

    let mut marks_sheet = None;
    if let Some(path) = &inputs.marks_sheet {
        marks_sheet = Some(MarksSheet::read(path, &inputs.rubric)?);
    }
    let mut class = roll::class(added.students, &people, marks_sheet.as_ref(), &folder.last);
    if let Some(sheet) = &mut marks_sheet {
        notes.extend(sheet.mark(&mut class, folder)?);
    }
    Ok(Homework {
        inputs,
        class,
        marks_sheet,
        export,
        doubts: added.doubts,
        notes,
    })
}

/// Gathers what helps to find the owner of a file in a download: the export's people, and the file names of earlier hand-ins.
pub fn known(flags: &Flags, folder: &Folder) -> Result<Known> {
    let mut known = Known::default();
    if let Some(path) = &flags.gradebook {
        let export = files::read_within(path, sheet::MOST_MEGABYTES)
            .and_then(|file| platforms::gradebook(&file));
        let (_, roster) = export.with_context(|| unusable(path))?;
        known.export = Some(roster);
    }
    for student in hand_ins::list(folder)? {
        for kept in student.hand_ins {
            for name in kept.about.names_in_the_download {
                known.names.push((name, kept.about.student.id.clone()));
            }
        }
    }
    Ok(known)
}

fn unusable(export: &Path) -> String {
    format!("cannot use the gradebook {}", export.display())
}
