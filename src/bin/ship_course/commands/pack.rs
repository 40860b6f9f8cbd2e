//! `ship_course pack`: writes a zip of just a student's own work, and says what it would score.

use std::path::PathBuf;

use anyhow::{Result, bail};

use super::check;
use crate::assignments::Assignment;
use crate::files::{self, Files};
use crate::report::reviews;
use crate::report::terminal::{self, say};
use crate::{kinds, starter, text};

#[derive(clap::Args)]
pub struct Options {
    /// The zip to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Your instructor's rubric, for its points in place of the default ones
    #[arg(long, value_name = "FILE")]
    rubric: Option<PathBuf>,
    /// Needed only in a folder that is no starter
    #[arg(long, value_name = "NAME")]
    assignment: Option<&'static Assignment>,
}

pub fn run(options: Options) -> Result<()> {
    let Options {
        out,
        rubric,
        assignment,
    } = options;
    let shown = out.display();
    if out.symlink_metadata().is_ok() {
        bail!("{shown} exists already, and was left as it is. Delete it, or name another file.");
    }
    if files::extension(&out.to_string_lossy()) != "zip" {
        bail!("{shown} would not be recognised as a zip. Name a file that ends in .zip.");
    }
    if !files::beside(&files::resolved(&out)).is_dir() {
        bail!(
            "the folder for {shown} does not exist. Make it first, or name a file in this folder."
        );
    }
    let whose = if rubric.is_some() {
        "that rubric's"
    } else {
        "the default"
    };
    let mut work = check::open(&check::Options {
        rubric,
        assignment,
        all_values: true,
        ..check::Options::default()
    })?;
    work.shows_points = true;
    work.grader.depth.plays_anyway = true;
    let mut hand_in = work.read()?;
    hand_in.files = own_files(work.rubric.assignment, hand_in.files)?;
    if !hand_in.files.keys().any(|path| kinds::is_source(path)) {
        bail!(
            "there is no code of yours here yet, so nothing was written. README.md says where to start."
        );
    }

    // Only the packed files are checked, as in grading.
    let progress = work.check(&hand_in)?;
    files::write_whole(
        &out,
        files::zipped(&hand_in.files)?.as_slice(),
        files::beside(&out),
    )?;
    let mut lines = reviews::short_preface(&progress.outcome, 0);
    lines.paragraph(progress.list());
    terminal::show(&lines);
    let paths: Vec<String> = hand_in.files.into_keys().collect();
    say(&format!("\n{shown} holds:\n  {}", paths.join("\n  ")));
    match progress.score() {
        Some(score) => say(&format!("By {whose} points, it would score {score}.")),
        None => say("It would get no score by itself: a person would have to look at it."),
    }
    Ok(())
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
    let mut own = all.clone();
    own.retain(|path, _| {
        // Grading uses its own tests and examples.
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
