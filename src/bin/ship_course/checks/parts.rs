//! Judges each part of a project alone. The reference stands in for every other class, so a mistake
//! costs only its own part, even one that keeps the student's crate from compiling.

use rayon::prelude::*;

use super::trials::Trial;
use super::{Examiner, exercises, sources};
use crate::assignments::{Assignment, Part};
use crate::compile::{self, Builder, Driver, Programs};
use crate::files::{self, Files};
use crate::model::{Assessment, Failure, Stop, Verdict};
use crate::starter::{self, neighbours, place_in, stand_in};
use crate::{kinds, reference, text};

/// Each build after the first takes in more of the student's own code.
const MOST_BUILDS: usize = 8;

pub fn judge(examiner: &Examiner, files: &Files) -> Result<Assessment, Stop> {
    let is_wanted = |part: &&Part| part.checks().iter().any(|check| examiner.wants(check));
    let parts: Vec<&Part> = examiner
        .assignment
        .parts()
        .iter()
        .filter(is_wanted)
        .collect();
    let due: Vec<&str> = parts.iter().map(|part| part.file).collect();
    let (tree, notes, trials) = examiner.prepare(files, &due)?;
    let one = |part: &&Part| judge_part(examiner, part, trials, [files, &tree]);
    let results: Vec<Result<Assessment, Stop>> = if examiner.builder.shares_cores {
        parts.iter().map(one).collect()
    } else {
        parts.par_iter().with_max_len(1).map(one).collect()
    };

    let mut all = Assessment::graded(Vec::new(), notes);
    for result in results {
        let result = result?;
        all.verdicts.extend(result.verdicts);
        all.notes.extend(result.notes);
        all.warnings.extend(result.warnings);
    }
    all.verdicts
        .retain(|verdict| examiner.wanted.contains(&verdict.check));
    Ok(all)
}

fn judge_part(
    examiner: &Examiner,
    part: &Part,
    trials: &[Trial],
    [handed_in, tree]: [&Files; 2],
) -> Result<Assessment, Stop> {
    let assignment = examiner.assignment;
    if stand_in::source(tree, part.file).as_bytes() == starter::files(assignment)?[part.file] {
        return Ok(all_fail(examiner, part, not_begun(part)));
    }
    let alone = neighbours::plans(assignment, tree, &[part.file], &[])?.remove(0);
    let key = files::fingerprint(part.name, &code_of(&alone));
    if let Some(passed) = examiner.passed_parts.lock().unwrap().get(&key) {
        return Ok(passed.clone());
    }

    let trials = trials_of(part, trials);
    let wanted = trials
        .iter()
        .filter(|one| examiner.wants(&one.exercise.check));
    let drivers: Vec<&Driver> = wanted.map(|trial| &trial.driver).collect();
    let (plan, programs) = match build(&examiner.builder, assignment, tree, &[part.file], &drivers)
    {
        Ok(built) => built,
        Err(stop) => {
            let reason = without_excuse(assignment, part, handed_in, stop)?;
            return Ok(all_fail(examiner, part, broken(part, tree, &reason)));
        }
    };
    let mut verdicts = exercises::judge(examiner, trials, [handed_in, &plan], &programs)?;
    verdicts.push(Verdict::new(
        &part.structure,
        sources::structure_of(part, tree),
    ));
    let assessment = Assessment {
        warnings: programs.warnings(&[place_in(tree, part.file)]),
        ..Assessment::graded(verdicts, notes(assignment, part, [&alone, &plan]))
    };
    if assessment.is_flawless() && plan == alone {
        let mut passed = examiner.passed_parts.lock().unwrap();
        passed.insert(key, assessment.clone());
    }
    Ok(assessment)
}

/// It counts as a consequence, so that a part which the student has begun is told of first.
fn not_begun(part: &Part) -> Failure {
    let page = part.exercises.list[0].page;
    let failure = Failure {
        advice: Some(format!(
            "Replace each todo!(). `ship_course check --only {}` checks this part alone.",
            part.name
        )),
        ..Failure::unwritten(format!("Edit {}\nRead {page}\n", part.file))
    };
    failure.consequence()
}

fn trials_of<'a>(part: &Part, trials: &'a [Trial]) -> &'a [Trial] {
    let is_its_own = |trial: &Trial| trial.driver.path == part.exercises.driver;
    let start = trials.iter().position(is_its_own).unwrap_or(0);
    &trials[start..][..part.exercises.list.len()]
}

/// What the student should know if the part has built only in this `plan`, and not `alone`.
fn notes(assignment: &Assignment, part: &Part, [alone, plan]: [&Files; 2]) -> Vec<String> {
    let differs = |path: &&str| stand_in::source(alone, path) != stand_in::source(plan, path);
    let note = |path: &str| {
        text::wrapped(&if path == part.file {
            format!(
                "Cargo needs #[derive(Clone, Debug)] on the types in {path}. The checks have added it, at no cost."
            )
        } else {
            format!(
                "Your {} needs something that you have added to {path}, so a mistake there may show here.",
                part.name
            )
        })
    };
    assignment
        .editable()
        .into_iter()
        .filter(differs)
        .map(note)
        .collect()
}

fn code_of(tree: &Files) -> Files {
    let mut code = tree.clone();
    code.retain(|path, _| path.starts_with("src/"));
    code
}

/// Builds the student's `own` classes among the reference's, and returns the crate that did build.
pub fn build(
    builder: &Builder,
    assignment: &Assignment,
    tree: &Files,
    own: &[&str],
    drivers: &[&Driver],
) -> Result<(Files, Programs), Stop> {
    let (mut tried, mut complaints) = (Vec::new(), Vec::new());
    while tried.len() < MOST_BUILDS {
        let mut plans = neighbours::plans(assignment, tree, own, &complaints)?.into_iter();
        let Some(plan) = plans.find(|plan| !tried.contains(plan)) else {
            break;
        };
        match builder.programs(plan.clone(), drivers) {
            // An addition that does not suit the reference's class is no fault of the student's.
            Err(Stop::BuildFailed(reason)) if reason.contains(neighbours::ADDITIONS) => {}
            Err(Stop::BuildFailed(reason)) => complaints.push(reason),
            built => return Ok((plan, built?)),
        }
        tried.push(plan);
    }
    // The one with the fewest errors has the fewest that come of standing in.
    let shortest = complaints
        .into_iter()
        .min_by_key(|reason| reason.matches(" error").count());
    Err(Stop::BuildFailed(shortest.unwrap_or_default()))
}

/// The reason why a part does not build, unless it may well build on its author's machine.
fn without_excuse(
    assignment: &Assignment,
    part: &Part,
    handed_in: &Files,
    stop: Stop,
) -> Result<String, Stop> {
    let reason = match compile::excuse(stop, handed_in) {
        Stop::BuildFailed(reason) => reason,
        stop => return Err(stop),
    };
    let mut meant = assignment.editable();
    meant.retain(|path| reason.replace('\\', "/").contains(&format!("{path}:")));
    meant.extend(
        reason
            .contains("unresolved import `crate::")
            .then_some("mod.rs"),
    );
    match meant
        .iter()
        .find(|path| kinds::namesakes(handed_in, path).is_empty())
    {
        Some(path) if compile::first_place(&reason) == part.file => {
            Err(Stop::NeedsReview(format!(
                "{} does not compile, but may need something that its author has added to {path}. That was not handed in.\n{reason}",
                part.file
            )))
        }
        _ => Ok(reason),
    }
}

/// The failure of a part that does not build. An error in the reference's code means a changed signature.
pub fn broken(part: &Part, tree: &Files, reason: &str) -> Failure {
    let path = compile::first_place(reason);
    if path != part.file && reference::FILES.contains_key(&path) {
        return sources::changed_interface(part.file, tree, reason);
    }
    let detail = format!(
        "{}\n\nRun  ship_course check --only {}\n",
        reason.trim_end(),
        part.name
    );
    Failure {
        advice: Some("Read the first error whole. If it misses something that you have added to another class, make that class compile first.".into()),
        ..Failure::new(
            format!("{} does not compile", place_in(tree, part.file)),
            detail,
        )
    }
}

fn all_fail(examiner: &Examiner, part: &Part, failure: Failure) -> Assessment {
    let wanted = part
        .checks()
        .into_iter()
        .filter(|check| examiner.wants(check));
    Assessment::graded(Verdict::all_fail(wanted, failure), Vec::new())
}
