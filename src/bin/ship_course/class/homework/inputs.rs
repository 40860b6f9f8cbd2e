//! Joins this run's flags to the saved settings, and reads the rubric.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::settings::Settings;
use crate::class::flags::{Flags, command, command_with};
use crate::class::folder::paths::{Folder, MARKS_COPY, SETTINGS};
use crate::compile::Commands;
use crate::course::{self, Rubric};
use crate::files;

/// The settings, the rubric and the marks sheet that this run uses.
pub struct Inputs {
    /// The settings as they will be saved.
    pub settings: Settings,
    pub rubric: Rubric,
    /// The path and the contents of the rubric, unless it is the default one.
    pub rubric_file: Option<(PathBuf, Vec<u8>)>,
    pub marks_sheet: Option<PathBuf>,
    /// The marks sheet that the settings named before this run.
    pub saved_marks_sheet: Option<PathBuf>,
    pub commands: Option<Commands>,
    pub notes: Vec<String>,
}

pub fn inputs(flags: &Flags, folder: &Folder) -> Result<Inputs> {
    let saved = &Settings::read(&folder.path)?;
    let given = [
        &flags.download,
        &flags.rubric,
        &flags.marks,
        &flags.gradebook,
    ];
    for path in given.into_iter().flatten() {
        folder.require_apart(path)?;
    }
    let mut notes = Vec::new();
    let own_rubric = flags.rubric.clone();
    let own_rubric = own_rubric.or(saved.find(&saved.rubric, &folder.path));
    let rubric_path = flags.rubric.clone().or(saved.find_rubric(&folder.path));
    if let (Some(own), Some(copy)) = (&own_rubric, &rubric_path)
        && own != copy
    {
        notes.push(format!(
            "The rubric {} is gone, so grade has used its copy {}. If you have moved the rubric, name its new place after --rubric.",
            own.display(),
            copy.display()
        ));
    }
    let (rubric, contents) = rubric(flags, saved, rubric_path.as_deref(), folder)?;
    let marks_sheet = marks_sheet(flags, saved, folder)?;
    let mut settings = Settings {
        assignment: rubric.assignment.name.into(),
        rubric: as_a_setting(own_rubric.as_deref(), folder),
        marks: as_a_setting(marks_sheet.as_deref(), folder),
        column: flags.column.clone().unwrap_or(saved.column.clone()),
        build: flags.build.clone().unwrap_or(saved.build.clone()),
        run: flags.run.clone().unwrap_or(saved.run.clone()),
        folder: files::resolved(&folder.path).to_string_lossy().into(),
    };
    if settings.run.is_empty() && flags.build.is_none() {
        settings.build.clear();
    }
    if flags.gradebook.is_some() && rubric.assignment.project().is_some() && own_rubric.is_none() {
        bail!(
            "{} has 100 points for the whole term, so a week's column needs that week's --rubric. \
             To make that rubric, name the week's parts, as in:\n    ship_course rubric --only cell --only ship > week1.toml",
            rubric.assignment
        );
    }
    Ok(Inputs {
        commands: commands(&settings, &rubric)?,
        rubric_file: rubric_path.map(|path| (path, contents)),
        settings,
        rubric,
        marks_sheet,
        saved_marks_sheet: saved.find(&saved.marks, &folder.path),
        notes,
    })
}

fn as_a_setting(file: Option<&Path>, folder: &Folder) -> String {
    file.map_or(String::new(), |file| files::way_to(file, &folder.path))
}

fn rubric(
    flags: &Flags,
    saved: &Settings,
    path: Option<&Path>,
    folder: &Folder,
) -> Result<(Rubric, Vec<u8>)> {
    let shown = folder.path.display();
    let own = course::named(&saved.assignment);
    let another_homework = format!(
        "{shown} holds another homework, of the assignment {}. If this is a new homework, {}\n\
         If the folder's settings are wrong, correct them in {}.",
        saved.assignment,
        flags.new_folder(),
        folder.path_of(SETTINGS).display()
    );
    if let (Some(asked), Some(own)) = (flags.assignment, own)
        && asked.name != own.name
    {
        bail!(another_homework);
    }
    let Some(path) = path else {
        let Some(assignment) = flags.assignment.or(own) else {
            let names = course::ALL.iter().map(|assignment| assignment.name);
            let commands: String = names.map(|name| command_with("assignment", name)).collect();
            bail!(
                "no assignment is set for {shown}. Name your rubric after --rubric, or run one of these commands:{commands}"
            );
        };
        return Ok((Rubric::default_for(assignment), Vec::new()));
    };

    let (rubric, contents) = Rubric::read(path, flags.assignment, own)?;
    let earlier = &folder.last.checks;
    let mut new_checks = rubric.names();
    new_checks.retain(|name| !earlier.is_empty() && !earlier.contains_key(name));
    if flags.rubric.is_none() && !new_checks.is_empty() {
        // The same file may have been used again for the next week.
        bail!(
            "{} has gained checks since the last run: {}. If the file is now another homework's, \
             put this homework's rubric back. If the checks belong to this homework, run:{}",
            path.display(),
            new_checks.join(", "),
            command_with("rubric", &path.to_string_lossy())
        );
    }
    let is_the_saved_file = saved
        .find_rubric(&folder.path)
        .map(|own| files::resolved(&own))
        == Some(files::resolved(path));
    let is_of_another_assignment = own.is_some_and(|own| own.name != rubric.assignment.name);
    if !is_the_saved_file && (is_of_another_assignment || new_checks.len() == rubric.checks.len()) {
        bail!(another_homework);
    }
    Ok((rubric, contents))
}

/// Finds the marks sheet after `--marks`, or else the saved one. The folder's copy may lack the latest marks, so it is used only on request.
fn marks_sheet(flags: &Flags, saved: &Settings, folder: &Folder) -> Result<Option<PathBuf>> {
    if let Some(path) = &flags.marks {
        let beside = files::beside(&files::resolved(path)).to_path_buf();
        if !beside.is_dir() && beside != files::resolved(&folder.path) {
            bail!(
                "there is no folder {} for the marks sheet. Make that folder, and run:{}",
                beside.display(),
                command(&[], &[])
            );
        }
        return Ok(Some(path.clone()));
    }
    let Some(path) = saved.find(&saved.marks, &folder.path) else {
        return Ok(None);
    };
    if !path.exists() {
        let (remedy, sheet) = if folder.has(MARKS_COPY) {
            ("the copy that the last run has made", MARKS_COPY)
        } else {
            ("a new sheet", "marks.csv")
        };
        bail!(
            "this homework's marks sheet is no longer at {}. If you have moved it, name its new place after --marks. \
             To go on with {remedy}, run:{}",
            path.display(),
            command_with("marks", &folder.path_of(sheet).to_string_lossy())
        );
    }
    Ok(Some(PathBuf::from(files::way_to(&path, Path::new(".")))))
}

/// The commands that build and start a game in another language.
fn commands(settings: &Settings, rubric: &Rubric) -> Result<Option<Commands>> {
    let (build, run) = (settings.build.clone(), settings.run.clone());
    if run.is_empty() {
        if !build.is_empty() {
            bail!("--build needs --run too, with the command that starts the game.");
        }
        return Ok(None);
    }
    if rubric.assignment.free_game().is_none() {
        bail!(
            "--build and --run are for the assignments game and game-own-words. For {}, run:{}",
            rubric.assignment,
            command(&["build", "run"], &["--run", ""])
        );
    }
    let build = if build.is_empty() { None } else { Some(build) };
    Ok(Some(Commands { build, run }))
}
