//! `ship_course pack`: writes a zip of just a student's own work, and says what it would score.

use std::fs::File;
use std::io::Cursor;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use zip::{ZipArchive, ZipWriter};

use super::check;
use crate::course::Assignment;
use crate::feedback::{reviews, terminal};
use crate::files::{self, Files, kinds, text};
use crate::model::{Assessment, Kind, Stop};
use crate::starter::{self, OWN_TESTS};

const DEFAULT_NAME: &str = "hand-in.zip";
/// By this comment in a zip, `pack` knows that it may replace it.
const COMMENT: &str = "Written by ship_course pack";
/// What `check` would explain at length gets this many lines here.
const PREFACE: usize = 10;

#[derive(clap::Args)]
pub struct Options {
    /// The zip to write [default: hand-in.zip, in the folder with your work]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Your instructor's rubric. The score then uses its points in place of the default ones
    #[arg(long, value_name = "FILE")]
    rubric: Option<PathBuf>,
    /// The assignment that your work is for. You need this only if your folder is not a starter
    #[arg(long, value_name = "NAME")]
    assignment: Option<&'static Assignment>,
}

pub fn run(options: Options) -> Result<()> {
    let whose = if options.rubric.is_some() {
        "that rubric's"
    } else {
        "the default"
    };
    let mut work = check::open(&check::Options {
        rubric: options.rubric,
        assignment: options.assignment,
        all_values: true,
        ..check::Options::default()
    })?;
    let (out, shown) = match options.out {
        Some(out) => (out.clone(), out),
        None => (work.place.folder.join(DEFAULT_NAME), DEFAULT_NAME.into()),
    };
    require_room(&out)?;
    work.shows_points = true;
    work.grader.depth.plays_anyway = true;
    let mut hand_in = work.place.read()?;
    hand_in.files = own_files(work.rubric.assignment, hand_in.files)?;
    if !hand_in.files.keys().any(|path| kinds::is_source(path)) {
        bail!(
            "there is no code of yours here yet, so nothing was written. README.md says where to start."
        );
    }

    // Only the packed files are checked, as in grading.
    let progress = work.check(&hand_in)?;
    let mut zip = ZipWriter::new_append(Cursor::new(files::zipped(&hand_in.files)?))?;
    zip.set_comment(COMMENT)?;
    let bytes = zip.finish()?.into_inner();
    files::write_whole(&out, bytes.as_slice(), files::beside(&out))?;

    let mut lines = reviews::preface(&progress.outcome).cut(PREFACE);
    lines.paragraph(progress.list());
    lines.gap();
    let paths: Vec<String> = hand_in.files.into_keys().collect();
    lines.sentence(&format!("{} holds {}.", shown.display(), paths.join(", ")));
    match progress.score() {
        Some(score) => lines.sentence(&format!("By {whose} points, it would score {score}.")),
        None => lines
            .add("The checks cannot score this hand-in. Your instructor would have to look at it."),
    }
    if work.rubric.assignment.free_game().is_none()
        && has_compile_error(&progress.outcome.assessment)
    {
        lines.sentence(
            "Code that does not compile also costs the points of the finished work beside it. To get those points back, \
             fix the error, or make `todo!()` the whole body of the function that has it. Then pack again.",
        );
    }
    terminal::show(&lines);
    Ok(())
}

/// Fails unless a zip can be written to `out`. The only file that it may replace is a zip that `pack` has written.
fn require_room(out: &Path) -> Result<()> {
    let shown = out.display();
    ensure!(
        files::extension(&out.to_string_lossy()) == "zip",
        "{shown} would not be recognised as a zip. Name a file that ends in .zip."
    );
    ensure!(
        files::beside(&files::resolved(out)).is_dir(),
        "the folder for {shown} does not exist. Make it first, or name a file in this folder."
    );
    ensure!(
        out.symlink_metadata().is_err() || (out.is_file() && is_packed(out).unwrap_or(false)),
        "{shown} exists already, and was left as it is. Name another file with --out."
    );
    Ok(())
}

fn is_packed(zip: &Path) -> Result<bool> {
    Ok(ZipArchive::new(File::open(zip)?)?.comment() == COMMENT.as_bytes())
}

/// Whether the whole crate or one part of a project does not compile. The student's tests do not count, since an error there costs no other check.
fn has_compile_error(assessment: &Assessment) -> bool {
    let mut failures = assessment.failures().into_iter();
    matches!(assessment.stop, Some(Stop::DoesNotCompile(_)))
        || failures
            .any(|failure| matches!(&failure.kind, Kind::DoesNotCompile(file) if file != OWN_TESTS))
}

/// The code that the student has written or changed, and the other files that it names.
fn own_files(assignment: &Assignment, mut all: Files) -> Result<Files> {
    let given = starter::files(assignment)?;
    let editable = assignment.editable();
    // A file that is due goes in even if it is untouched, so that nobody takes it for forgotten.
    all.retain(|path, bytes| {
        let is_changed = given
            .get(path)
            .is_none_or(|given| text::decode(given) != text::decode(bytes));
        is_changed || editable.contains(&path.as_str())
    });
    let has_tests = assignment.own_tests().is_some() && all.contains_key(OWN_TESTS);
    let mut own = all.clone();
    own.retain(|path, _| {
        if has_tests && path.starts_with("tests/") {
            let is_own = path == OWN_TESTS || !given.contains_key(path);
            return is_own && (kinds::is_source(path) || kinds::is_snapshot(path));
        }
        // Grading uses its own checks and examples.
        let counts = assignment.free_game().is_some()
            || path.starts_with("src/")
            || editable.contains(&path.as_str());
        counts && kinds::is_source(path)
    });
    let code: String = own.values().map(|bytes| text::decode(bytes)).collect();
    for (path, bytes) in all {
        let is_named = code.contains(&format!("{}\"", files::name(&path)))
            || code.contains(&format!("{}'", files::name(&path)));
        if is_named || path == "Cargo.toml" {
            own.insert(path, bytes);
        }
    }
    Ok(own)
}
