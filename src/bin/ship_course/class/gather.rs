//! The first step: the flags, the folder's memory and the download become a plan, or a refusal.

use std::collections::BTreeSet;
use std::path::PathBuf;

use anyhow::{Context, Result, bail};

use super::flags::{Flags, command, command_with};
use super::folder::{self, EXPORT, Folder, HISTORY};
use super::gradebook::Gradebook;
use super::hand_ins::Download;
use super::inputs;
use super::marks::{self, Marks};
use super::migration::Earlier;
use super::names::{self, FileNames, Named};
use super::record::{FORMAT, Record};
use super::stamps::{self, Sightings};
use crate::compile::Commands;
use crate::course::Rubric;
use crate::feedback::phrases::listed;
use crate::files::{self, Files};
use crate::hand_in::Student;
use crate::{run, sheet};

/// All that a run needs. Making it writes nothing.
pub struct Plan {
    pub rubric: Rubric,
    pub commands: Option<Commands>,
    pub download: Option<Download>,
    /// Of those who have handed in nothing, it has only the ones with marks.
    pub class: Vec<(Named, Marks)>,
    pub gradebook: Option<Gradebook>,
    pub marks_sheet: Option<(PathBuf, Sightings)>,
    /// What the last run has left, and what this one will.
    pub last: Record,
    pub record: Record,
    /// The folder's own copies of the rubric and the export.
    pub copies: Files,
    /// The instructor's files, which no student's program may read.
    pub inputs: Vec<PathBuf>,
    pub earlier: Option<Earlier>,
    pub notes: Vec<String>,
}

pub fn gather(flags: &Flags, folder: &Folder) -> Result<Plan> {
    let mut record = Record {
        format: FORMAT,
        ..folder.last.clone()
    };
    let mut copies = Files::new();
    let mut notes = Vec::new();
    let given = [
        &flags.download,
        &flags.rubric,
        &flags.marks,
        &flags.gradebook,
    ];
    for path in given.into_iter().flatten() {
        folder.require_apart(path)?;
    }
    let rubric = inputs::rubric(flags, folder, &mut record, &mut copies)?;
    let commands = commands(flags, &rubric, &mut record)?;
    let earlier = Earlier::find(folder, flags, &rubric)?;
    if earlier.is_none() {
        require_untouched_reports(folder)?;
    }
    let marks_sheet = inputs::marks_sheet(flags, folder)?;
    let export = inputs::export(flags, folder, &mut record, &mut copies)?;

    let download = match &flags.download {
        Some(path) => Some(Download::join(path, flags, &mut record, &mut notes)?),
        None if folder.is_new() => bail!(
            "{} has no submissions yet. Name the download:{}",
            flags.out.display(),
            command(&[], &["DOWNLOAD"])
        ),
        None => None,
    };
    let (everyone, mut gradebook) =
        everyone(flags, &rubric, export.as_ref(), &copies, &mut record)?;
    let last = match &earlier {
        Some(earlier) => earlier.as_a_record(folder, &everyone, download.as_ref(), &record),
        None => folder.last.clone(),
    };
    record.comments = last.comments.clone();
    record.sent = last.sent.clone();
    if let Some(gradebook) = &mut gradebook {
        gradebook.recall(&last, &record, &flags.replace)?;
        record.sent = gradebook.sent.clone();
    }

    let mut plan = Plan {
        inputs: [
            flags.download.clone(),
            marks_sheet.clone(),
            export,
            Some(flags.out.clone()),
        ]
        .into_iter()
        .flatten()
        .collect(),
        class: everyone
            .into_iter()
            .map(|named| (named, Marks::default()))
            .collect(),
        marks_sheet: None,
        rubric,
        commands,
        download,
        gradebook,
        last,
        record,
        copies,
        earlier,
        notes,
    };
    if let Some(path) = marks_sheet {
        add_marks(path, folder, &mut plan)?;
    }
    plan.class
        .retain(|(named, marks)| !named.student.is_absent || !marks.is_blank());
    Ok(plan)
}

/// The commands that build and start a game in another language. An empty one takes back the remembered one.
fn commands(flags: &Flags, rubric: &Rubric, record: &mut Record) -> Result<Option<Commands>> {
    if !flags.unconfined
        && let Err(error) = run::check_confinement()
    {
        bail!(
            "students' code cannot be confined here: {error}. Grade on Linux 5.13 or newer, \
             or run this on a machine that you can throw away:{}",
            command(&[], &["--unconfined"])
        );
    }
    record.run = flags.run.clone().unwrap_or(record.run.clone());
    record.build = flags.build.clone().unwrap_or(record.build.clone());
    if record.run.is_empty() {
        if flags.build.as_ref().is_some_and(|build| !build.is_empty()) {
            bail!(
                "--build needs the command that starts the game too:{}",
                command_with("--run", "COMMAND")
            );
        }
        record.build.clear();
        return Ok(None);
    }
    if rubric.assignment.free_game().is_none() {
        bail!(
            "--build and --run are for the assignments game and game-own-words. For {}, run:{}",
            rubric.assignment,
            command(&["--build", "--run"], &[])
        );
    }
    let build = if record.build.is_empty() {
        None
    } else {
        Some(record.build.clone())
    };
    Ok(Some(Commands {
        build,
        run: record.run.clone(),
    }))
}

/// A report that a person has changed would disagree with the others, even if this run left it alone.
fn require_untouched_reports(folder: &Folder) -> Result<()> {
    for name in folder::reports() {
        folder.require_untouched(name)?;
    }
    if folder.is_new() {
        folder.require_untouched(HISTORY)?;
    }
    Ok(())
}

/// Those who have handed in, and then the others in the gradebook, if there is one.
fn everyone(
    flags: &Flags,
    rubric: &Rubric,
    export: Option<&PathBuf>,
    copies: &Files,
    record: &mut Record,
) -> Result<(Vec<Named>, Option<Gradebook>)> {
    let mut works: Vec<_> = record.works.values().cloned().collect();
    works.sort_by_cached_key(|work| (work.student.name.to_lowercase(), work.student.id.clone()));
    let mut students: Vec<Student> = works.iter().map(|work| work.student.clone()).collect();
    let mut gradebook = None;
    if let Some(path) = export {
        if rubric.assignment.project().is_some() && record.rubric.is_none() {
            bail!(
                "{} has 100 points for the whole term, so a week's column needs that week's rubric:\n    \
                 ship_course rubric --only PART --only PART > week.toml{}",
                rubric.assignment,
                command_with("--rubric", "week.toml")
            );
        }
        let opened = Gradebook::open(&copies[EXPORT], flags, record, &mut students);
        gradebook =
            Some(opened.with_context(|| format!("cannot use the gradebook {}", path.display()))?);
    } else if flags.column.is_some() || !flags.replace.is_empty() {
        bail!(
            "--column and --replace need an export of the gradebook:{}",
            command_with("--gradebook", "FILE")
        );
    }

    let mut file_names = FileNames::besides(works.iter().map(|work| &work.file_name));
    let no_work = files::fingerprint(&record.salt, &Files::new());
    let mut keys = BTreeSet::new();
    let mut works = works.into_iter();
    let mut class = Vec::new();
    for (index, student) in students.into_iter().enumerate() {
        let work = works.next();
        let mut key = sheet::id(student.key());
        // In Moodle, a team's number may also be that of a participant who has handed in nothing.
        while !keys.insert(key.clone()) {
            key.push('+');
        }
        let (file_name, fingerprint) = match &work {
            Some(work) => (work.file_name.clone(), &work.fingerprint),
            None => (file_names.next(&student.name, &student.id), &no_work),
        };
        class.push(Named {
            name: gradebook
                .as_ref()
                .map_or(student.name.clone(), |gradebook| {
                    gradebook.name(index, &student)
                }),
            stamp: names::stamp(fingerprint),
            student,
            index,
            key,
            file_name,
            work,
        });
    }
    Ok((class, gradebook))
}

/// Gives each student the marks of their row, as far as those are for the work at hand.
fn add_marks(path: PathBuf, folder: &Folder, plan: &mut Plan) -> Result<()> {
    if path.exists() {
        let everyone: Vec<&Named> = plan.class.iter().map(|(named, _)| named).collect();
        let rows = marks::read(&path, &everyone, &plan.rubric)?;
        let mut missing = Vec::new();
        for ((named, marks), row) in plan.class.iter_mut().zip(rows) {
            // Without manual items, a sheet need only list the exceptions.
            if row.is_none() && !named.student.is_absent && !plan.rubric.manual.is_empty() {
                missing.push(named.shown());
            }
            *marks = row.unwrap_or_default();
        }
        plan.notes.extend(listed(
            &format!("To mark these, add their rows to {}", path.display()),
            &missing,
        ));
    }
    if let Some(place) = &plan.last.marks {
        let own = folder.find(place);
        if files::resolved(&path) != files::resolved(&own) || !path.exists() {
            stamps::allow_another_sheet(&path, &own, &plan.class, &plan.last)?;
        }
    }
    let sightings = stamps::hold_back(&path, &mut plan.class, &plan.last, &mut plan.record)?;
    plan.record.marks = Some(folder.place_of(&path));
    plan.marks_sheet = Some((path, sightings));
    Ok(())
}
