//! The results that each probe must give when it also tries the values that a starter's tests lack. They come from running it on the reference.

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

/// Builds and runs the reference like a submission, once for each release, and caches the results.
/// Returns no results if the other values are not tried, since the probes' snapshots then have all that is expected.
pub fn with_other_values(grader: &Grader) -> Result<Results, Stop> {
    if !grader.depth.all_values {
        return Ok(Results::new());
    }
    // Without this lock, all the threads of a first run would build the reference at once.
    static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());
    let _turn = ONE_AT_A_TIME.lock().unwrap();

    let cache = compile::cache_folder()?;
    let path = cache.join(format!(
        "{}-{}.json",
        grader.assignment,
        *reference::FINGERPRINT
    ));
    // The fingerprint on the first line shows whether the file is damaged. A damaged file would fail correct code.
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
