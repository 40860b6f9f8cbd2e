//! Judges exercises by their logs. A mistake costs only its own exercise, since one that fails after
//! an earlier one is tried again with the reference in that one's place.

use std::collections::BTreeMap;
use std::io;

use super::trials::Trial;
use super::{Examiner, logs, sources};
use crate::assignments::Exercise;
use crate::compile::Programs;
use crate::files::Files;
use crate::model::{Failure, Stop, Verdict};
use crate::starter::stand_in;
use crate::text;

/// `parts` has a program for each wanted trial.
pub fn judge(
    examiner: &Examiner,
    trials: &[Trial],
    [handed_in, tree]: [&Files; 2],
    programs: &Programs,
) -> Result<Vec<Verdict>, Stop> {
    let is_wanted = |&index: &usize| examiner.wants(&trials[index].exercise.check);
    let (mut failures, mut figures) = (BTreeMap::new(), BTreeMap::new());
    let mut try_out = |indexes: Vec<usize>, programs: &Programs| -> io::Result<usize> {
        for index in indexes {
            let verdict = run(examiner, &trials[index], programs)?;
            failures.extend(verdict.failure.map(|failure| (index, failure)));
            figures.extend(verdict.figure.map(|figure| (index, figure)));
        }
        Ok(failures.keys().next_back().copied().unwrap_or(0))
    };
    let (wanted, mut unlisted): (Vec<usize>, Vec<usize>) = (0..trials.len()).partition(is_wanted);
    let last = try_out(wanted.clone(), programs)?;
    // A verdict must not depend on the rubric, so what that leaves out before a failure is tried too.
    unlisted.retain(|&index| index < last);
    if !unlisted.is_empty() && examiner.depth.second_tries {
        try_out(unlisted, &build(examiner, tree, &trials[..last])?)?;
    }
    if examiner.depth.second_tries {
        retry(examiner, trials, tree, &mut failures)?;
    }
    for (&index, failure) in &mut failures {
        let trial = &trials[index];
        sources::add_findings(failure, examiner.assignment, trial.exercise, tree);
        trial.correct_command(failure, handed_in);
    }
    let verdict = |index: usize| Verdict {
        figure: figures.remove(&index),
        ..Verdict::new(&trials[index].exercise.check, failures.remove(&index))
    };
    Ok(wanted.into_iter().map(verdict).collect())
}

fn build(examiner: &Examiner, tree: &Files, trials: &[Trial]) -> Result<Programs, Stop> {
    let drivers: Vec<_> = trials.iter().map(|trial| &trial.driver).collect();
    examiner.builder.programs(tree.clone(), &drivers)
}

fn run(examiner: &Examiner, trial: &Trial, programs: &Programs) -> io::Result<Verdict> {
    match programs.program(&trial.driver) {
        Ok(program) => logs::compare(program, trial, examiner.depth.all_values),
        Err(reason) => {
            let failure = logs::changed_signature(trial.exercise.functions(), reason);
            Ok(Verdict::new(&trial.exercise.check, Some(failure)))
        }
    }
}

/// Goes through the failures in order, and removes those that pass with stand-ins.
fn retry(
    examiner: &Examiner,
    trials: &[Trial],
    tree: &Files,
    failures: &mut BTreeMap<usize, Failure>,
) -> Result<(), Stop> {
    let failed: Vec<usize> = failures.keys().copied().collect();
    // One build serves until another exercise proves to have a mistake of its own.
    let mut builds: BTreeMap<Files, Option<Programs>> = BTreeMap::new();
    for &index in &failed {
        let earlier = failures
            .range(..index)
            .map(|(&own, _)| trials[own].exercise);
        let (trial, earlier) = (&trials[index], Vec::from_iter(earlier));
        for plan in stand_in::plans(examiner.assignment, tree, &earlier, trial.exercise) {
            if !builds.contains_key(&plan) {
                let programs =
                    match build(examiner, &plan, &trials[index..=failed[failed.len() - 1]]) {
                        Err(Stop::BuildFailed(_)) => None,
                        built => Some(built?),
                    };
                builds.insert(plan.clone(), programs);
            }
            if let Some(programs) = &builds[&plan] {
                let both = failures
                    .remove(&index)
                    .zip(run(examiner, trial, programs)?.failure);
                failures
                    .extend(both.map(|(first, again)| (index, clearer(first, again, &earlier))));
                break;
            }
        }
    }
    Ok(())
}

/// The second try shows the exercise's own mistake, which an earlier one may hide from the student.
fn clearer(first: Failure, mut again: Failure, earlier: &[&Exercise]) -> Failure {
    if again.cause == first.cause {
        return first;
    }
    let names: Vec<&str> = earlier.iter().map(|one| one.check.name).collect();
    let names = names.join(", ");
    again.detail += &text::wrapped(&format!(
        "Fix {names} first to see this. Here, the model answer stood in."
    ));
    again
}
