//! `ship_course grade`: a whole class, from the download to the upload.

use std::num::NonZeroUsize;
use std::path::Path;
use std::thread;

use anyhow::{Context, Result};

use super::secrets::secrets;
use crate::class::draft::Draft;
use crate::class::flags::Flags;
use crate::class::folder::{Folder, OVERVIEW};
use crate::class::gather::{Plan, gather};
use crate::class::overview::Overview;
use crate::class::publish::publish;
use crate::class::stored::Stored;
use crate::class::{grading, summary};
use crate::compile::Builder;
use crate::feedback::terminal::say;
use crate::grader::Grader;

/// Returns whether every student has a score, and the upload is ready.
pub fn run(flags: Flags) -> Result<bool> {
    let mut folder = Folder::open(&flags.out)?;
    let plan = gather(&flags, &folder)?;
    folder.claim()?;

    let unchanged = format!("the results in {} are as they were", flags.out.display());
    let draft = Draft::begin(&folder)?;
    let stored = Stored::open(&folder)?;
    let overview = Overview::new(draft.scratch())?;
    let jobs = flags.jobs.or(thread::available_parallelism().ok());
    let grading = grading::Grading::new(&plan, grader(&flags, &plan), &draft, &stored, &overview)?;
    let rows = grading
        .grade_all(jobs.map_or(1, NonZeroUsize::get))
        .context(unchanged.clone())?;
    let published = publish(&plan, &rows, &draft, &overview).context(unchanged)?;

    say(&summary::text(&rows, &plan.rubric, stored.finish()));
    for note in &published.notes {
        say(note);
    }
    say(&format!(
        "Open {} for the overview.",
        flags.out.join(OVERVIEW).display()
    ));
    Ok(!published.is_upload_held && rows.iter().all(|row| row.score.is_some()))
}

fn grader(flags: &Flags, plan: &Plan) -> Grader {
    let mut builder = Builder::default();
    builder.shares_cores = true;
    if !flags.unconfined {
        let inputs: Vec<&Path> = plan.inputs.iter().map(|path| path.as_path()).collect();
        builder.secrets = Some(secrets(&inputs));
    }
    let mut grader = Grader::new(&plan.rubric, builder);
    grader.commands = plan.commands.clone();
    grader
}
