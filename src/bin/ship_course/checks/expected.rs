//! The log that each exercise must print, which is what it prints with the reference.

use std::collections::BTreeMap;
use std::fs;
use std::sync::Mutex;

use super::drivers;
use super::grader::Grader;
use crate::kinds::Language;
use crate::model::{End, Stop};
use crate::{compile, files, reference, starter};

/// The logs by the names of their checks.
pub type Logs = BTreeMap<String, String>;

/// The reference is built like a submission, but only once for each release.
pub fn logs(grader: &Grader) -> Result<Logs, Stop> {
    // At first, all the threads of a run would build it at once.
    static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());
    let _turn = ONE_AT_A_TIME.lock().unwrap();

    let cache = compile::cache_folder()?;
    let path = cache.join(format!(
        "{}-{}.json",
        grader.assignment,
        *reference::FINGERPRINT
    ));
    if let Ok(logs) = serde_json::from_slice(&fs::read(&path).unwrap_or_default()) {
        return Ok(logs);
    }
    let logs = run_the_reference(grader).map_err(|stop| stop.of_correct_code(Language::Rust))?;
    files::write_whole(&path, serde_json::to_vec(&logs)?.as_slice(), &cache)?;
    Ok(logs)
}

fn run_the_reference(grader: &Grader) -> Result<Logs, Stop> {
    let mut tree = starter::solved(grader.assignment)?;
    let mut all = Vec::new();
    for (group, exercise) in grader.assignment.exercises() {
        drivers::add_files(&mut tree, group);
        all.push(drivers::driver(group, exercise, true));
    }
    let programs = compile::drivers::build(&grader.builder, &tree, &all)?;
    let mut logs = Logs::new();
    for ((_, exercise), driver) in grader.assignment.exercises().zip(&all) {
        let program = programs.program(driver).clone();
        let run = program.map_err(Stop::DoesNotCompile)?.run(&[], "")?;
        if run.end != End::Exited(0) {
            return Err(Stop::BrokenMachine(Language::Rust, run.errors));
        }
        logs.insert(exercise.check.name.into(), run.output);
    }
    Ok(logs)
}
