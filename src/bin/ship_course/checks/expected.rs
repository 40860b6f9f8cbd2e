//! The results that each probe must give with its other values, which are those that it gives with the reference.

use std::collections::BTreeMap;
use std::fs;
use std::sync::Mutex;

use super::drivers;
use super::grader::Grader;
use crate::course::reference;
use crate::files;
use crate::files::kinds::Language;
use crate::model::{End, Stop};
use crate::{compile, starter};

/// The results by the names of their checks.
pub type Results = BTreeMap<String, String>;

/// The reference is built like a submission, but only once for each release. Without the other values, the snapshots will do.
pub fn with_other_values(grader: &Grader) -> Result<Results, Stop> {
    if !grader.depth.all_values {
        return Ok(Results::new());
    }
    // At first, all the threads of a run would build it at once.
    static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());
    let _turn = ONE_AT_A_TIME.lock().unwrap();

    let cache = compile::cache_folder()?;
    let path = cache.join(format!(
        "{}-{}.json",
        grader.assignment,
        *reference::FINGERPRINT
    ));
    // The fingerprint on the first line tells a damaged file, which would fail correct code.
    let stored = fs::read_to_string(&path).unwrap_or_default();
    if let Some((fingerprint, json)) = stored.split_once('\n')
        && fingerprint == files::fingerprint_of(json.as_bytes())?
    {
        return Ok(serde_json::from_str(json)?);
    }
    let results = run_the_reference(grader).map_err(|stop| stop.of_correct_code(Language::Rust))?;
    let json = serde_json::to_string(&results)?;
    let stored = format!("{}\n{json}", files::fingerprint_of(json.as_bytes())?);
    files::write_whole(&path, stored.as_bytes(), &cache)?;
    Ok(results)
}

fn run_the_reference(grader: &Grader) -> Result<Results, Stop> {
    let mut tree = starter::solved(grader.assignment)?;
    let mut all = Vec::new();
    for (group, exercise) in grader.assignment.exercises() {
        drivers::add_files(&mut tree, group);
        all.push(drivers::driver(group, exercise, true));
    }
    let programs = compile::drivers::build(&grader.builder, &tree, &all)?;
    let mut results = Results::new();
    for ((_, exercise), driver) in grader.assignment.exercises().zip(&all) {
        let program = programs.program(driver).clone();
        let run = program.map_err(Stop::DoesNotCompile)?.run(&[], "")?;
        if run.end != End::Exited(0) {
            return Err(Stop::BrokenMachine(Language::Rust, run.errors));
        }
        results.insert(exercise.check.name.into(), run.output);
    }
    Ok(results)
}
