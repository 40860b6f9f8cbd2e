//! Turns an assignment's exercises into drivers, and finds what those print with the reference.

use std::collections::BTreeSet;
use std::fs;

use super::logs;
use crate::assignments::{Assignment, Exercise, Exercises};
use crate::compile::{self, Builder, Driver};
use crate::files::{self, Files};
use crate::model::{Failure, Stop};
use crate::run::End;
use crate::{kinds, reference, starter, text};

/// An exercise, ready to be tried on any submission.
pub struct Trial {
    pub exercise: &'static Exercise,
    pub driver: Driver,
    pub expected: String,
    /// How the student gets the first part of that log.
    pub command: String,
}

impl Trial {
    /// An older or edited copy of the driver might not show the failure, but `check` does.
    pub fn correct_command(&self, failure: &mut Failure, handed_in: &Files) {
        let ours = reference::text(&self.driver.path);
        let copies = kinds::namesakes(handed_in, &self.driver.path);
        if copies.iter().any(|(_, code)| text::decode(code) != ours) {
            let command = format!("ship_course check --only {}", self.exercise.check.name);
            failure.detail = failure.detail.replace(&self.command, &command);
        }
    }
}

/// All of an assignment's trials, and the files of their drivers.
pub fn prepare(
    assignment: &'static Assignment,
    builder: &Builder,
    all_values: bool,
) -> Result<(Vec<Trial>, Files), Stop> {
    let make = |all_values| {
        let exercises = assignment.exercises().enumerate();
        Vec::from_iter(exercises.map(|(index, (group, one))| trial(index, group, one, all_values)))
    };
    let (mut trials, whole) = (make(all_values), make(true));
    let drivers: Vec<&Driver> = whole.iter().map(|trial| &trial.driver).collect();
    let paths = BTreeSet::from_iter(drivers.iter().map(|driver| &driver.path));
    let file = |path: &String| (path.clone(), code(path, &drivers).into());
    let files: Files = paths.into_iter().map(file).collect();

    // The reference is built like a submission, once for each release.
    let name = format!("{assignment}-{}.json", *reference::FINGERPRINT);
    let stored = compile::cache_folder()?.join(name);
    let logs = serde_json::from_slice(&fs::read(&stored).unwrap_or_default()).or_else(|_| {
        let mut tree = starter::solved(assignment)?;
        tree.extend(files.clone());
        let logs = reference_logs(builder, tree, &drivers)?;
        files::write_whole(&stored, &serde_json::to_vec(&logs)?)?;
        Ok::<_, Stop>(logs)
    })?;
    trials
        .iter_mut()
        .zip(logs)
        .for_each(|(trial, log)| trial.expected = log);
    Ok((trials, files))
}

fn trial(index: usize, group: &Exercises, exercise: &'static Exercise, all_values: bool) -> Trial {
    let texts = [
        group.driver,
        group.call,
        group.command,
        exercise.other_values,
    ];
    let [path, call, command, others] = texts.map(|text| {
        text.replace("NAME", exercise.name)
            .replace("CHECK", exercise.check.name)
    });
    let label = format!("exercise_{index}");
    let call = Some(if all_values {
        logs::both_parts(&call, &others)
    } else {
        call
    });
    Trial {
        exercise,
        driver: Driver { label, path, call },
        expected: String::new(),
        command,
    }
}

/// A public function is built only for the drivers that call it, so a changed signature costs only those.
fn code(path: &str, drivers: &[&Driver]) -> String {
    let mark = |line: &str| {
        let name = line.strip_prefix("pub fn ")?.split(['(', '<']).next()?;
        let calls_it = |driver: &&&Driver| {
            let mut words = driver.call.iter().flat_map(|call| text::words(call));
            driver.path == path && words.any(|word| word == name)
        };
        let callers = drivers.iter().filter(calls_it);
        let labels: Vec<&str> = callers.map(|one| one.label.as_str()).collect();
        Some(format!("#[cfg(any({}))] ", labels.join(", ")))
    };
    let marked = |line: &str| mark(line).unwrap_or_default() + line + "\n";
    reference::text(path).lines().map(marked).collect()
}

fn reference_logs(
    builder: &Builder,
    tree: Files,
    drivers: &[&Driver],
) -> Result<Vec<String>, Stop> {
    let broken = |why: &str| {
        Stop::NeedsReview(format!(
            "Even the reference solution fails on this machine. Fix Rust's installation, and run this again.\n{why}"
        ))
    };
    let programs = match builder.programs(tree, drivers) {
        Err(Stop::BuildFailed(why)) => Err(broken(&why)),
        built => built,
    }?;
    let mut logs = Vec::new();
    for program in drivers.iter().map(|driver| programs.program(driver)) {
        let program = program.as_ref().map_err(|why| broken(why))?;
        let run = program.run(&[], "")?;
        if run.end != End::Exited(0) {
            return Err(broken(&run.errors));
        }
        logs.push(run.output);
    }
    Ok(logs)
}
