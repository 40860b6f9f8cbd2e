//! `ship_course check`: tells a student what to fix next.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, fs, thread};

use anyhow::{Context, Result, bail};

use super::say;
use crate::assignments::Assignment;
use crate::checks::Examiner;
use crate::compile::Builder;
use crate::files::Files;
use crate::model::{Assessment, Stop};
use crate::report::{self, feedback};
use crate::rubric::Rubric;
use crate::run::interrupt;
use crate::{kinds, starter, submissions, text};

const POLL: Duration = Duration::from_millis(200);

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
}

/// Returns whether all passes.
pub fn run(options: Options) -> Result<bool> {
    let (folder, assignment) = locate(options.dir, options.assignment)?;
    let rubric = Rubric::default_for(assignment);
    let examiner = Examiner::new(assignment, rubric.names(), None, Builder::new(None));
    let check = |files: &Files| {
        require_whole_starter(assignment, files)?;
        let assessment = examiner.assess(files);
        interrupt::check()?;
        anyhow::Ok((
            coloured(&describe(&assessment, &rubric)),
            assessment.is_flawless(),
        ))
    };
    if options.watch {
        return watch(&folder, |files| Ok(check(files)?.0));
    }
    let (text, passes) = check(&read(&folder)?)?;
    say(&text);
    Ok(passes)
}

/// Ends only with Ctrl-C.
fn watch(folder: &Path, check: impl Fn(&Files) -> Result<String>) -> Result<bool> {
    // Comparing contents needs no file events, and does not care how an editor saves.
    let look = || {
        let files = read(folder);
        let mut sources = files.as_ref().cloned().unwrap_or_default();
        sources.retain(|path, _| kinds::is_source(path));
        (sources, files)
    };
    let (mut checked, mut before) = (None, look().0);
    loop {
        let (sources, files) = look();
        // The same twice in a row means that the editor has finished.
        if sources == before && checked.as_ref() != Some(&sources) {
            let result = files.and_then(|files| check(&files));
            interrupt::check()?;
            let text = result.unwrap_or_else(|error| text::printable(&format!("{error:#}\n")));
            let clear = if io::stdout().is_terminal() {
                "\x1b[2J\x1b[H"
            } else {
                "\n"
            };
            say(&format!(
                "{clear}{text}\nWatching for changes. Press Ctrl-C to stop."
            ));
            checked = Some(sources.clone());
        }
        before = sources;
        thread::sleep(POLL);
        interrupt::check()?;
    }
}

/// The folder to check, and its assignment.
fn locate(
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

fn read(folder: &Path) -> Result<Files> {
    // A zip here is an earlier hand-in, not a second program.
    match submissions::read_one(folder, false) {
        Ok(hand_in) => Ok(hand_in.files),
        Err(Stop::NeedsReview(why) | Stop::BuildFailed(why) | Stop::NoProgram(why)) => bail!(why),
    }
}

/// Grading makes do without a missing file, but Cargo does not, and the student should know.
fn require_whole_starter(assignment: &Assignment, files: &Files) -> Result<()> {
    if assignment.free_game().is_some() || !files.contains_key("Cargo.toml") {
        return Ok(());
    }
    let is_needed =
        |path: &&String| path.starts_with("src/") || assignment.editable().contains(&path.as_str());
    for path in starter::files(assignment)?.keys().filter(is_needed) {
        if !files.contains_key(path)
            && starter::elsewhere(path).is_none_or(|other| !files.contains_key(&other))
        {
            bail!(
                "{path} is missing. Bring it back from your backup, or run \
                 `ship_course starter ../fresh --assignment {assignment}` and copy it from there."
            );
        }
    }
    Ok(())
}

fn describe(assessment: &Assessment, rubric: &Rubric) -> String {
    let mut text = feedback::notes(assessment, 0);
    let results = report::results(assessment, rubric);
    let first = results.iter().position(|(_, failure)| failure.is_some());
    // Until the exercises pass, the many checks of the whole game would only hide them.
    let of_the_game = rubric.assignment.game().map_or(0, |game| game.checks.len());
    let before = results.len().saturating_sub(of_the_game);
    let listed = if first.is_some_and(|first| first < before) {
        before
    } else {
        results.len()
    };
    for &(check, failure) in &results[..listed] {
        text += &feedback::line(check, failure);
    }
    if listed < results.len() {
        text += &format!(
            "      then {} checks of the whole game\n",
            results.len() - listed
        );
    }
    match feedback::next_to_fix(assessment, rubric) {
        Some(detail) => text += &format!("\n{detail}"),
        None if assessment.is_flawless() => text += "\nEvery check passes. Well done!\n",
        None => {}
    }
    text
}

fn coloured(text: &str) -> String {
    if !io::stdout().is_terminal() || env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty())
    {
        return text.to_string();
    }
    let colours = [
        ("ok  ", 32),
        ("  + ", 31),
        ("  - ", 32),
        ("FAIL", 31),
        ("todo", 33),
        ("== ", 1),
    ];
    let paint = |line: &str| match colours.iter().find(|(start, _)| line.starts_with(start)) {
        Some((_, colour)) => format!("\x1b[{colour}m{line}\x1b[0m\n"),
        None => format!("{line}\n"),
    };
    text.lines().map(paint).collect()
}
