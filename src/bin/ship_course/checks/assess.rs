//! Builds what the wanted checks need, and calls the function `judge` of each kind of check.

use std::thread;

use super::grader::Grader;
use super::{drivers, exercises, faulty_classes, games, own_tests, parts, structure};
use crate::compile::{self, Driver};
use crate::course::{Group, OwnTests};
use crate::files::Files;
use crate::model::{Assessment, Evidence, Failure, Kind, Stop, Verdict};
use crate::starter;

/// Runs the wanted checks on one submission.
pub fn assess(grader: &Grader, files: &Files) -> Assessment {
    let assignment = grader.assignment;
    let result = if let Some(game) = assignment.free_game() {
        games::assess_free(grader, game, files)
    } else if assignment.project().is_some() {
        parts::assess(grader, files)
    } else if let Some(tests) = assignment.own_tests()
        && grader.wants(&tests.check)
    {
        assess_with_own_tests(grader, tests, files)
    } else {
        assess_crate(grader, files)
    };
    let mut assessment = result.unwrap_or_else(Assessment::stopped);
    let verdicts = &mut assessment.verdicts;
    verdicts.retain(|verdict| grader.wanted.contains(&verdict.check));
    grader.note_passes(verdicts);
    assessment
}

/// The student's tests need none of the student's library, so they count even if that does not compile.
fn assess_with_own_tests(
    grader: &Grader,
    tests: &OwnTests,
    files: &Files,
) -> Result<Assessment, Stop> {
    let mut others = grader.assignment.checks();
    others.retain(|check| check.name != tests.check.name);
    let mut assessment = Assessment::default();
    if grader.wants_any(&others) {
        match assess_crate(grader, files) {
            Err(Stop::DoesNotCompile(errors)) => {
                let kind = Kind::DoesNotCompile(errors.first_file().unwrap_or("src").into());
                let failure = Failure::new(kind, vec![Evidence::CompilerErrors(errors)]);
                assessment.verdicts = grader.fail_all(&others, failure);
            }
            result => assessment = result?,
        }
    }
    // `check` looks for its advice in the last verdict.
    let verdict = own_tests::judge(grader, tests, files)?;
    assessment.verdicts.insert(0, verdict);
    Ok(assessment)
}

/// Assesses a starter that is built as a whole. One build serves its exercises and its game.
fn assess_crate(grader: &Grader, files: &Files) -> Result<Assessment, Stop> {
    let assignment = grader.assignment;
    let editable = assignment.editable();
    let (mut tree, notes) = starter::fill(assignment, files, &editable)?;
    let mut groups: Vec<&Group> = assignment.groups.iter().collect();
    groups.retain(|group| grader.wants_any(&group.checks()));

    let mut wanted_drivers = Vec::new();
    for group in &groups {
        if let Group::Exercises(exercises) = group {
            drivers::add_files(&mut tree, exercises);
            wanted_drivers.extend(drivers::wanted(grader, exercises));
        } else if let Some((path, _)) = group.game().and_then(|game| game.program) {
            wanted_drivers.push(Driver::main(path));
        }
    }
    // The source is read while the compiler works, since a student is waiting for both.
    let (programs, structure) = thread::scope(|scope| {
        let compiler =
            scope.spawn(|| compile::drivers::build(&grader.builder, &tree, &wanted_drivers));
        let mut structure = None;
        if groups
            .iter()
            .any(|group| matches!(group, Group::Structure(_)))
        {
            structure = structure::judge_crate(assignment, &tree);
        }
        (compiler.join().unwrap(), structure)
    });
    let programs = programs?;

    let mut verdicts: Vec<Verdict> = Vec::new();
    for group in groups {
        match group {
            Group::Exercises(group) => {
                verdicts.extend(exercises::judge(grader, group, files, &tree, &programs)?);
            }
            Group::FaultyClasses(group) => {
                verdicts.extend(faulty_classes::judge(grader, group, &tree)?);
            }
            Group::WholeGame(game) => {
                let all_pass = verdicts.iter().all(|verdict| verdict.failure.is_none());
                if all_pass || grader.depth.plays_anyway {
                    verdicts.extend(games::judge(grader, game, &tree, &programs)?);
                }
            }
            Group::Structure(check) => verdicts.push(Verdict::new(check, structure.clone())),
            // The caller judges the student's tests.
            Group::OwnTests(_) => {}
            Group::Project(_) => unreachable!("a project is assessed part by part"),
        }
        grader.note_passes(&verdicts);
    }

    let given = starter::files(assignment)?;
    let mut own_files: Vec<String> = tree.into_keys().collect();
    own_files.retain(|path| editable.contains(&path.as_str()) || !given.contains_key(path));
    Ok(Assessment {
        stop: None,
        verdicts,
        notes,
        warnings: programs.warnings(&own_files),
    })
}
