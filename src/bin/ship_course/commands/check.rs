//! `ship_course check`: tells a student what to fix next.

use std::path::{Path, PathBuf};
use std::{fs, thread};

use anyhow::{Context, Result, bail};

use super::{say_in_colour, watch};
use crate::assignments::{Assignment, Group};
use crate::checks::{Depth, Examiner};
use crate::compile::Builder;
use crate::files::{self, Files};
use crate::kinds::Language;
use crate::model::Check;
use crate::report::progress::Progress;
use crate::rubric::Rubric;
use crate::run::interrupt;
use crate::{starter, submissions, text};

#[derive(clap::Args)]
pub struct Options {
    /// The folder with your work [default: the one that you are in]
    dir: Option<PathBuf>,
    /// Needed only in a folder that is no starter
    #[arg(long, value_name = "NAME")]
    assignment: Option<&'static Assignment>,
    /// Check again each time you save
    #[arg(long)]
    watch: bool,
    /// Run only this check or part, such as step-3 or ship-list. You may give the flag several times
    #[arg(long, value_name = "NAME")]
    only: Vec<String>,
    /// Show all the hints for the first failure, up to nearly the answer
    #[arg(long)]
    hints: bool,
    /// Your instructor's rubric. Its checks are run as in grading, and its points are shown
    #[arg(long, value_name = "FILE")]
    rubric: Option<PathBuf>,
    /// Also try the further values that grading tries
    #[arg(long)]
    all_values: bool,
}

/// Checks one folder, as often as it is asked to.
pub struct Checker {
    pub folder: PathBuf,
    pub rubric: Rubric,
    /// The checks that have no points, and whose failure is only advice.
    advice: Vec<Check>,
    shows_points: bool,
    examiner: Examiner,
}

/// Returns whether all passes.
pub fn run(options: Options) -> Result<bool> {
    let checker = Checker::new(&options)?;
    if options.watch {
        return watch::run(&checker).map(|()| true);
    }
    let progress = checker.check(&checker.read()?)?;
    say_in_colour(&progress.whole(options.hints));
    Ok(progress.assessment.is_flawless())
}

impl Checker {
    fn new(options: &Options) -> Result<Checker> {
        let file = options.rubric.as_deref();
        // Outside a starter, the rubric can name the assignment.
        let named = || Some(Rubric::choose(Some(file?), None).ok()?.assignment);
        let located = locate(options.dir.clone(), options.assignment);
        let (folder, assignment) = located.or_else(|error| match named() {
            Some(named) => locate(options.dir.clone(), Some(named)),
            None => Err(error),
        })?;
        let mut rubric = Rubric::choose(file, Some(assignment))?;
        let is_advice =
            |group: &&Group| matches!(group, Group::Structure(_)) && options.only.is_empty();
        let mut advice: Vec<Check> = assignment
            .groups
            .iter()
            .filter(is_advice)
            .flat_map(Group::checks)
            .collect();
        advice.retain(|check| rubric.points(check).is_none());
        rubric.keep_only(&options.only)?;

        let builder = builder(assignment);
        let wanted = rubric
            .checks
            .iter()
            .chain(&advice)
            .map(|check| check.name.into());
        let mut examiner = Examiner::new(assignment, wanted.collect(), None, builder);
        examiner.depth.all_values = options.all_values || file.is_some();
        examiner.depth.plays_anyway = file.is_some() || !options.only.is_empty();
        Ok(Checker {
            folder,
            rubric,
            advice,
            shows_points: file.is_some(),
            examiner,
        })
    }

    pub fn read(&self) -> Result<Files> {
        read(&self.folder)
    }

    pub fn check(&self, files: &Files) -> Result<Progress<'_>> {
        self.check_with(&self.examiner, files)
    }

    /// The verdict on one exercise, as soon as it can be had.
    pub fn glance(&self, files: &Files, check: &Check) -> Result<Progress<'_>> {
        let (wanted, builder) = (vec![check.name.into()], self.examiner.builder.clone());
        let mut examiner = Examiner::new(self.rubric.assignment, wanted, None, builder);
        examiner.depth = Depth {
            second_tries: false,
            ..self.examiner.depth
        };
        self.check_with(&examiner, files)
    }

    fn check_with(&self, examiner: &Examiner, files: &Files) -> Result<Progress<'_>> {
        require_whole_starter(self.rubric.assignment, files)?;
        let assessment = examiner.assess(files);
        interrupt::check()?;
        Ok(Progress::new(
            assessment,
            &self.rubric,
            &self.advice,
            self.shows_points,
        ))
    }
}

pub(super) fn read(folder: &Path) -> Result<Files> {
    // A zip here is an earlier hand-in, not a second program.
    Ok(submissions::read_one(folder, false)?.files)
}

fn builder(assignment: &Assignment) -> Builder {
    let mut builder = Builder::new(None);
    builder.warns = assignment.free_game().is_none();
    if assignment.free_game().is_none() {
        // Asking rustup takes as long as all else that comes before the build.
        let early = builder.clone();
        thread::spawn(move || early.version(Language::Rust));
    }
    builder
}

/// The folder to check, and its assignment.
pub(super) fn locate(
    folder: Option<PathBuf>,
    asked: Option<&'static Assignment>,
) -> Result<(PathBuf, &'static Assignment)> {
    let given = folder.unwrap_or(".".into());
    let shown = given.display();
    let folder = given.canonicalize().ok().filter(|folder| folder.is_dir());
    let folder = folder
        .with_context(|| format!("{shown} is not a folder. Name the folder with your work."))?;
    // From within a starter, such as in its `src`, the whole starter is meant.
    for (height, place) in folder.ancestors().enumerate() {
        let Ok(manifest) = fs::read(place.join("Cargo.toml")) else {
            continue;
        };
        match (starter::assignment_of(&text::decode(&manifest)), asked) {
            (Ok(Some(own)), _)
                if height == 0 || asked.is_none_or(|asked| asked.name == own.name) =>
            {
                return Ok((place.into(), asked.unwrap_or(own)));
            }
            (Err(error), None) if height == 0 => return Err(error),
            _ => break,
        }
    }
    let Some(assignment) = asked else {
        bail!(
            "{} is not a starter: it has no Cargo.toml that names an assignment. Go into your starter's folder, \
             make one with `ship_course starter DIR`, or add --assignment.",
            folder.display()
        );
    };
    Ok((folder, assignment))
}

/// Grading makes do without a missing file, but Cargo does not, and the student should know.
fn require_whole_starter(assignment: &Assignment, files: &Files) -> Result<()> {
    if assignment.free_game().is_some() || !files.contains_key("Cargo.toml") {
        return Ok(());
    }
    // An earlier release's starter lacks some given modules, and its library does not name them.
    let library = text::decode(files.get("src/lib.rs").map_or(&[], Vec::as_slice));
    let is_newer = |path: &str| {
        let stem = files::stem(path);
        files::folder(path) == "src/" && stem != "lib" && !library.contains(&format!("mod {stem};"))
    };
    let is_needed = |path: &&String| {
        (path.starts_with("src/") && !is_newer(path))
            || assignment.editable().contains(&path.as_str())
    };
    for path in starter::files(assignment)?.keys().filter(is_needed) {
        if !files.contains_key(&starter::place_in(files, path)) {
            bail!(
                "{path} is missing. Bring it back from your backup, or run \
                 `ship_course starter ../fresh --assignment {assignment}` and copy it from there."
            );
        }
    }
    Ok(())
}
