//! `ship_course check`: tells a student what to fix next.

use std::path::{Path, PathBuf};
use std::thread;

use anyhow::{Context, Result};

use super::secrets::secrets;
use super::watch;
use super::work::Work;
use crate::checks::Grader;
use crate::class::folder::paths;
use crate::class::homework::settings::Settings;
use crate::class::migration::hidden_record;
use crate::compile::Builder;
use crate::course::{self, Assignment, Group, Rubric};
use crate::feedback::terminal;
use crate::files::kinds::Language;
use crate::run::check_confinement;
use crate::starter;

#[derive(clap::Args, Default)]
pub struct Options {
    /// The folder with your work [default: the one that you are in]
    pub dir: Option<PathBuf>,
    /// The assignment that your work is for. You need this only if your folder is not a starter
    #[arg(long, value_name = "NAME")]
    pub assignment: Option<&'static Assignment>,
    /// Check again each time you save
    #[arg(long)]
    pub watch: bool,
    /// Run only this check or part, such as 3, step-3 or ship-list. You may give the flag several times
    #[arg(long, value_name = "NAME")]
    pub only: Vec<String>,
    /// Show all the hints for the first failure. The last hint nearly gives the answer
    #[arg(long)]
    pub hints: bool,
    /// Your instructor's rubric. Its checks are run as in grading, and its points are shown
    #[arg(long, value_name = "FILE")]
    pub rubric: Option<PathBuf>,
    /// Call your functions with other values too, as grading does
    #[arg(long)]
    pub all_values: bool,
    /// Keep the code away from your files, as grading does. Use this for somebody else's code. Code in a results folder is confined anyway
    #[arg(long)]
    pub confined: bool,
    /// Do not confine code in a results folder. It can then use your files and the network
    #[arg(long, conflicts_with = "confined")]
    pub unconfined: bool,
}

/// Returns whether every check passes.
pub fn run(options: Options) -> Result<bool> {
    let work = open(&options)?;
    if options.watch {
        watch::run(work)?;
        return Ok(true);
    }
    let progress = work.check(&work.place.read()?)?;
    let more_hints = if options.hints { usize::MAX } else { 0 };
    terminal::show(&progress.whole(more_hints));
    Ok(progress.outcome.is_flawless())
}

/// Finds the folder, and settles what is to be checked in it.
pub fn open(options: &Options) -> Result<Work> {
    let given = options.dir.clone().unwrap_or(".".into());
    let results = paths::around(&given);
    let mut file = options.rubric.clone();
    let mut asked = options.assignment;
    // A student's work in a results folder is checked as it was graded.
    if let Some(results) = &results
        && asked.is_none()
        && file.is_none()
    {
        (asked, file) = graded_by(results)?;
    }
    let is_as_graded = file.is_some() || results.is_some();
    let file = file.as_deref();
    let mut located = starter::locate(&given, asked);
    if located.is_err() && file.is_some() {
        // Outside a starter, the rubric can name the assignment.
        let named = Rubric::choose(file, None)?.assignment;
        located = starter::locate(&given, Some(named));
    }
    let mut place = located?;
    let assignment = place.assignment;
    // Somebody else's links could lead to any file of the user's.
    if options.confined || results.is_some() {
        place.is_own_starter = false;
    }
    let mut rubric = Rubric::choose(file, Some(assignment))?;
    if file.is_none() {
        rubric.rules = place.rules.clone();
    }
    rubric.keep_only(&options.only)?;

    let mut wanted = rubric.names();
    let mut advice = None;
    for group in assignment.groups {
        if let Group::Structure(check) = group
            && rubric.points(check).is_none()
            && options.only.is_empty()
        {
            wanted.push(check.name.into());
            advice = Some(*check);
        }
    }
    let mut builder = Builder::default();
    if options.confined || (results.is_some() && !options.unconfined) {
        check_confinement().context(
            "the code cannot be confined here. Use Linux 5.13 or newer, or run `check --unconfined` on a machine that you can throw away",
        )?;
        builder.secrets = Some(secrets(&[results.as_ref().unwrap_or(&place.folder)]));
    }
    if assignment.free_game().is_none() {
        builder.warns = true;
        // Asking rustup for the compiler is slow, so that starts now, while the files are read.
        let early = builder.clone();
        thread::spawn(move || early.tool(Language::Rust));
    }
    let mut grader = Grader::new(&rubric, builder);
    grader.wanted = wanted;
    grader.depth.all_values = options.all_values || is_as_graded;
    grader.depth.plays_anyway = is_as_graded || !options.only.is_empty();
    Ok(Work {
        place,
        rubric,
        advice,
        shows_points: is_as_graded,
        grader,
    })
}

/// The assignment and the rubric of a results folder.
fn graded_by(results: &Path) -> Result<(Option<&'static Assignment>, Option<PathBuf>)> {
    let settings = hidden_record::settings_in(results).map_or(Settings::read(results), Ok)?;
    Ok((
        course::named(&settings.assignment),
        settings.find_rubric(results),
    ))
}
