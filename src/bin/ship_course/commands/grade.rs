//! `ship_course grade`: a whole class, from the download to the upload. `class/mod.rs` has a table of the steps.

use std::num::NonZeroUsize;
use std::path::Path;
use std::thread;

use anyhow::{Context, Result, bail};

use super::secrets::secrets;
use crate::checks::Grader;
use crate::class::flags::{self, Flags, command};
use crate::class::folder::draft::Draft;
use crate::class::folder::paths::{self, Folder, HISTORY, OVERVIEW, SETTINGS};
use crate::class::grade::Grading;
use crate::class::homework::inputs::{self, Inputs};
use crate::class::migration::hidden_record;
use crate::class::migration::without_hand_ins::Earlier;
use crate::class::reports::overview::Overview;
use crate::class::reports::summary;
use crate::class::scores::copies::Originals;
use crate::class::scores::stored::Stored;
use crate::class::upload::cells::Upload;
use crate::class::{compare, publish, read};
use crate::compile::Builder;
use crate::feedback::terminal::{say, say_aside};
use crate::hand_in::Class;
use crate::run;

/// Returns whether every student has a score, and the upload is ready.
pub fn run(flags: Flags) -> Result<bool> {
    let mut folder = open(&flags)?;
    let inputs = inputs::inputs(&flags, &folder)?;
    let mut download = None;
    if let Some(path) = &flags.download {
        download = Some(Class::open(path, &flags.out, || {
            read::known(&flags, &folder)
        })?);
    }
    let earlier = Earlier::find(&folder, &flags, &inputs.rubric)?;
    if let Some(earlier) = &earlier {
        folder.last = earlier.as_last_run(&folder, download.as_ref());
        folder.has_unknown_files = true;
    }
    if !folder.has_unknown_files {
        // A report that a person has changed would disagree with the others, even if this run left it alone.
        folder.require_unedited(&paths::reports())?;
    }
    let homework = read::homework(inputs, download.as_ref(), &flags, &folder)?;
    let rubric = &homework.inputs.rubric;
    if !homework.doubts.is_empty() {
        say_aside(
            "The download has work that needs your answer. grade first runs the checks on it, so that you can see its scores before you answer.",
        );
    }

    folder.claim()?;
    let unchanged = format!("the results in {} are as they were", flags.out.display());
    let draft = Draft::begin(&folder)?;
    let (stored, overview) = (Stored::open(&folder)?, Overview::new(draft.scratch())?);
    let gradebook = homework.export.as_ref().filter(|export| export.is_fresh);
    let grading = Grading {
        rubric,
        download: download.as_ref(),
        gradebook,
        grader: grader(&flags, &homework.inputs),
        draft: &draft,
        stored: &stored,
        overview: &overview,
        originals: Originals::new(rubric)?,
    };
    let jobs = flags.jobs.or(thread::available_parallelism().ok());
    let rows = grading.grade_all(&homework.class, jobs.map_or(1, NonZeroUsize::get));
    let rows = rows.context(unchanged.clone())?;
    let upload = gradebook.map(|gradebook| Upload::new(gradebook, &rows, rubric.total()));

    if let Some(earlier) = &earlier {
        earlier.compare(&rows, rubric, &folder.last, &flags)?;
    }
    let (upload, last) = (upload.as_ref(), &folder.last);
    let now = compare::notes_on(&homework, &rows, upload, last);
    let questions = compare::questions(&homework, &rows, upload, &now, last, &flags);
    flags::ask(questions)?;
    let notes = publish::publish(&homework, &rows, upload, now, &flags, &draft, &overview);
    let notes = notes.context(unchanged)?;

    say(&summary::text(&rows, rubric, stored.finish()));
    for note in &notes {
        say(note);
    }
    say(&format!(
        "Open {} for the overview.",
        flags.out.join(OVERVIEW).display()
    ));
    let is_upload_waiting = match upload {
        Some(upload) => upload.is_waiting(),
        None => homework.export.is_some(),
    };
    Ok(!is_upload_waiting && rows.iter().all(|row| row.score.is_some()))
}

fn open(flags: &Flags) -> Result<Folder> {
    if !flags.unconfined
        && let Err(error) = run::check_confinement()
    {
        bail!(
            "students' code cannot be confined here: {error}. Grade on Linux 5.13 or newer, \
             or run this on a machine that you can throw away:{}",
            command(&[], &["--unconfined"])
        );
    }
    let mut folder = Folder::open(&flags.out)?;
    if folder.has(hidden_record::RECORD) {
        hidden_record::upgrade(&mut folder)?;
        drop(folder);
        return Folder::open(&flags.out);
    }
    if !folder.has(SETTINGS) && !folder.has(paths::GRADES) {
        folder.require_unedited(&[HISTORY])?;
    }
    Ok(folder)
}

fn grader(flags: &Flags, inputs: &Inputs) -> Grader {
    let mut builder = Builder::default();
    builder.shares_cores = true;
    if !flags.unconfined {
        let given = [&flags.download, &inputs.marks_sheet, &flags.gradebook];
        let mut paths: Vec<&Path> = given.iter().filter_map(|path| path.as_deref()).collect();
        paths.push(&flags.out);
        builder.secrets = Some(secrets(&paths));
    }
    let mut grader = Grader::new(&inputs.rubric, builder);
    grader.commands = inputs.commands.clone();
    grader
}
