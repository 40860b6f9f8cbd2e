//! Judges each part of a project alone. The reference stands in for every other class, so a mistake
//! costs only its own part, even one that keeps the student's crate from compiling.

use std::collections::BTreeSet;

use rayon::prelude::*;

use super::grader::Grader;
use super::{drivers, exercises, findings, signatures, structure};
use crate::compile::{self, Builder, Driver, Programs};
use crate::course::{Assignment, Part, reference};
use crate::files::{self, Files};
use crate::model::{
    Assessment, BuildFailure, Evidence, Failure, Kind, Note, Replay, Stop, Verdict,
};
use crate::starter::{self, graft, place_in, stand_in};

/// Each build after the first takes in more of the student's own code.
const MOST_BUILDS: usize = 8;

pub fn assess(grader: &Grader, files: &Files) -> Result<Assessment, Stop> {
    let mut parts: Vec<&Part> = grader.assignment.parts().iter().collect();
    parts.retain(|part| grader.wants_any(&part.checks()));
    let due: Vec<&str> = parts.iter().map(|part| part.file).collect();
    let (tree, notes) = starter::fill(grader.assignment, files, &due)?;

    let assess = |part: &&Part| assess_part(grader, part, files, &tree);
    let results: Result<Vec<Assessment>, Stop> = if grader.builder.shares_cores {
        parts.iter().map(assess).collect()
    } else {
        parts.par_iter().with_max_len(1).map(assess).collect()
    };
    let mut all = Assessment {
        notes,
        ..Assessment::default()
    };
    for part in results? {
        all.verdicts.extend(part.verdicts);
        all.notes.extend(part.notes);
        all.warnings.extend(part.warnings);
    }
    Ok(all)
}

fn assess_part(
    grader: &Grader,
    part: &Part,
    handed_in: &Files,
    tree: &Files,
) -> Result<Assessment, Stop> {
    let assignment = grader.assignment;
    let mut assessment = Assessment::default();
    if starter::source(tree, part.file).as_bytes() == starter::files(assignment)?[part.file] {
        let first = reference::log(&part.exercises.list[0].filled_in(part.exercises.log));
        // The failure is marked as a consequence, so that the parts which the student has begun are explained first.
        let failure = findings::not_begun(assignment, &first, tree)?.consequence();
        assessment.verdicts = grader.fail_all(&part.checks(), failure);
        return Ok(assessment);
    }
    let mut tree = tree.clone();
    drivers::add_files(&mut tree, &part.exercises);
    let alone = stand_in::for_all_but(assignment, &tree, &[part.file])?;
    let mut code = alone.clone();
    code.retain(|path, _| path.starts_with("src/"));
    let fingerprint = files::fingerprint(part.name, &code);
    if let Some(passed) = grader.passed_parts.lock().unwrap().get(&fingerprint) {
        return Ok(passed.clone());
    }

    let drivers = drivers::wanted(grader, &part.exercises);
    let (built, programs) = match build(&grader.builder, assignment, &tree, &[part.file], &drivers)
    {
        Ok(result) => result,
        Err(Stop::DoesNotCompile(errors)) => {
            let failure = failure_to_build(part, &tree, errors);
            assessment.verdicts = grader.fail_all(&part.checks(), failure);
            return Ok(assessment);
        }
        Err(stop) => return Err(stop),
    };
    assessment.verdicts = exercises::judge(grader, &part.exercises, handed_in, &built, &programs)?;
    let structure = structure::judge_part(part, &tree);
    assessment
        .verdicts
        .push(Verdict::new(&part.structure, structure));
    grader.note_passes(&assessment.verdicts);
    assessment.warnings = programs.warnings(&[place_in(&tree, part.file)]);

    if built != alone {
        assessment.notes = notes_on_help(assignment, part, &alone, &built);
    } else if assessment.is_flawless() {
        let mut passed = grader.passed_parts.lock().unwrap();
        passed.insert(fingerprint, assessment.clone());
    }
    Ok(assessment)
}

/// A note for each class that had to be changed before the part would build. `alone` is the crate as it was first tried, and `built` the crate that did build.
fn notes_on_help(assignment: &Assignment, part: &Part, alone: &Files, built: &Files) -> Vec<Note> {
    let mut notes = Vec::new();
    for path in assignment.editable() {
        if starter::source(alone, path) == starter::source(built, path) {
            continue;
        }
        if path == part.file {
            notes.push(Note::Derived(path.into()));
        } else {
            notes.push(Note::UsesAddition(part.file.into(), path.into()));
        }
    }
    notes
}

/// Builds the student's `own` classes among the reference's, and returns the crate that did build.
pub fn build(
    builder: &Builder,
    assignment: &Assignment,
    tree: &Files,
    own: &[&str],
    drivers: &[Driver],
) -> Result<(Files, Programs), Stop> {
    let mut mixed = stand_in::for_all_but(assignment, tree, own)?;
    let mut tried = Vec::new();
    let mut failures = Vec::new();
    let mut named = BTreeSet::new();
    while tried.len() < MOST_BUILDS {
        let failure = match compile::drivers::build(builder, &mixed, drivers) {
            Ok(programs) => return Ok((mixed, programs)),
            Err(Stop::DoesNotCompile(failure)) => failure,
            Err(stop) => return Err(stop),
        };
        // An addition that does not suit the reference's class is no fault of the student's.
        if tried.is_empty() || !failure.points_into(graft::ENDING) {
            named.extend(failure.errors.iter().flat_map(|error| error.names.clone()));
            failures.push(failure);
        }
        tried.push(mixed);
        let crates = stand_in::with_additions(assignment, tree, own, &named)?;
        match crates.into_iter().find(|next| !tried.contains(next)) {
            Some(next) => mixed = next,
            None => break,
        }
    }
    // The build with the fewest errors is reported, since it has the fewest that the stand-ins have caused.
    failures.sort_by_key(|failure| failure.errors.len());
    Err(Stop::DoesNotCompile(failures.remove(0)))
}

/// An error in the reference's code means that the student has changed a signature.
pub fn failure_to_build(part: &Part, tree: &Files, errors: BuildFailure) -> Failure {
    let file = errors.first_file().unwrap_or(part.file);
    if file != part.file && reference::FILES.contains_key(file) {
        return signatures::failure(&[part.file], tree, &errors);
    }
    let kind = Kind::DoesNotCompile(place_in(tree, part.file));
    let mut failure = Failure::new(kind, vec![Evidence::CompilerErrors(errors)]);
    let command = format!("ship_course check --only {}", part.name);
    failure.shown_by = Some(Replay::Command(command));
    failure
}
