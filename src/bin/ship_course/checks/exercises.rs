//! Judges exercises by their logs. A mistake costs only its own exercise, since one that fails after
//! an earlier one is tried again with the reference in that one's place.

use std::collections::BTreeMap;

use super::grader::Grader;
use super::{constants, drivers, expected, logs, signatures, slips};
use crate::assignments::{Exercise, Exercises};
use crate::compile::{self, Driver, Programs};
use crate::files::Files;
use crate::model::{End, Evidence, Failure, Kind, Replay, Stop, Verdict};
use crate::starter::{stand_in, todos};
use crate::{kinds, reference, text};

/// Runs the exercises of one group on one submission.
struct Runner<'a> {
    grader: &'a Grader,
    group: &'a Exercises,
    handed_in: &'a Files,
    tree: &'a Files,
    expected: expected::Logs,
}

/// The crates that have been built for second tries. One that does not compile has no programs.
type Builds = BTreeMap<Files, Option<Programs>>;

/// `programs` are those of the wanted exercises, built from the student's crate `tree`.
pub fn judge(
    grader: &Grader,
    group: &Exercises,
    handed_in: &Files,
    tree: &Files,
    programs: &Programs,
) -> Result<Vec<Verdict>, Stop> {
    let runner = Runner {
        grader,
        group,
        handed_in,
        tree,
        expected: expected::logs(grader)?,
    };
    let mut verdicts = BTreeMap::new();
    let mut last_failure = 0;
    let mut has_hung = false;
    for (index, exercise) in group.list.iter().enumerate() {
        if grader.wants(&exercise.check) {
            // Waiting for an endless loop takes long, and one that is not written cannot pass anyway.
            let verdict = if has_hung && runner.is_not_begun(exercise) {
                Verdict::new(
                    &exercise.check,
                    Some(Failure::new(Kind::Unwritten, Vec::new())),
                )
            } else {
                runner.run(exercise, programs)?
            };
            if let Some(failure) = &verdict.failure {
                last_failure = index;
                has_hung = has_hung || failure.kind == Kind::EndedBadly(End::TooSlow);
            }
            verdicts.insert(index, verdict);
        }
    }
    if grader.depth.second_tries && last_failure > 0 {
        runner.try_again(&group.list[..=last_failure], &mut verdicts)?;
    }
    for (&index, verdict) in &mut verdicts {
        if let Some(failure) = &mut verdict.failure {
            runner.look_at_the_source(&group.list[index], programs, failure);
        }
    }
    Ok(verdicts.into_values().collect())
}

impl Runner<'_> {
    fn driver(&self, exercise: &Exercise) -> Driver {
        drivers::driver(self.group, exercise, self.grader.depth.all_values)
    }

    fn run(&self, exercise: &Exercise, programs: &Programs) -> Result<Verdict, Stop> {
        let program = match programs.program(&self.driver(exercise)) {
            Ok(program) => program,
            Err(errors) => {
                let classes: Vec<&str> = exercise.writes.iter().map(|(file, _)| *file).collect();
                let failure = signatures::failure(&classes, self.tree, errors);
                return Ok(Verdict::new(&exercise.check, Some(failure)));
            }
        };
        let mut expected = self.expected[exercise.check.name].as_str();
        if !self.grader.depth.all_values {
            expected = logs::first_part(expected);
        }
        let mut verdict = logs::judge(program, &exercise.check, expected)?;
        if let Some(failure) = &mut verdict.failure {
            failure.shown_by = Some(Replay::Command(self.command_to_see(exercise, failure)));
        }
        Ok(verdict)
    }

    fn command_to_see(&self, exercise: &Exercise, failure: &Failure) -> String {
        let check = format!("ship_course check --only {}", exercise.check.name);
        if logs::needs_other_values(failure) {
            return check + " --all-values";
        }
        // An older or edited copy of the driver might not show the failure.
        let path = self.driver(exercise).path;
        let copies = kinds::namesakes(self.handed_in, &path);
        let has_tests = self.handed_in.keys().any(|own| own.contains("tests/"));
        if has_tests
            && copies
                .iter()
                .all(|(_, copy)| text::decode(copy) != reference::text(&path))
        {
            return check;
        }
        exercise.filled_in(self.group.command)
    }

    /// Goes through these exercises in order, and lets those pass that fail only for an earlier mistake.
    fn try_again(
        &self,
        exercises: &[Exercise],
        verdicts: &mut BTreeMap<usize, Verdict>,
    ) -> Result<(), Stop> {
        let mut builds = Builds::new();
        let mut failed: Vec<&Exercise> = Vec::new();
        for (index, exercise) in exercises.iter().enumerate() {
            let rest = &exercises[index..];
            // A verdict must not depend on the rubric, so what that leaves out is tried too.
            let first = match verdicts.get(&index) {
                Some(verdict) => Some(verdict.clone()),
                None => self.run_in(vec![self.tree.clone()], rest, &mut builds)?,
            };
            let Some(first) = first.and_then(|verdict| verdict.failure) else {
                continue;
            };
            let crates =
                stand_in::for_exercises(self.grader.assignment, self.tree, &failed, exercise);
            if let Some(mut second) = self.run_in(crates, rest, &mut builds)? {
                second.failure = second.failure.map(|again| clearer(first, again, &failed));
                let passes = second.failure.is_none();
                verdicts.insert(index, second);
                if passes {
                    continue;
                }
            }
            failed.push(exercise);
        }
        Ok(())
    }

    /// Runs the first of the exercises in the first of the crates that compiles, if any does.
    /// The other exercises are built with it, since the same crate often serves them too.
    fn run_in(
        &self,
        crates: Vec<Files>,
        exercises: &[Exercise],
        builds: &mut Builds,
    ) -> Result<Option<Verdict>, Stop> {
        let drivers: Vec<Driver> = exercises.iter().map(|one| self.driver(one)).collect();
        for tree in crates {
            if !builds.contains_key(&tree) {
                let programs = match compile::drivers::build(&self.grader.builder, &tree, &drivers)
                {
                    Ok(programs) => Some(programs),
                    Err(Stop::DoesNotCompile(_)) => None,
                    Err(stop) => return Err(stop),
                };
                builds.insert(tree.clone(), programs);
            }
            if let Some(programs) = &builds[&tree] {
                return Ok(Some(self.run(&exercises[0], programs)?));
            }
        }
        Ok(None)
    }

    fn is_not_begun(&self, exercise: &Exercise) -> bool {
        todos::unwritten(self.tree, exercise).len() == exercise.functions().count()
    }

    /// Adds what is still to be written, or else what in the code explains the failure.
    fn look_at_the_source(&self, exercise: &Exercise, programs: &Programs, failure: &mut Failure) {
        if failure.kind == Kind::Unwritten {
            let open = todos::unwritten(self.tree, exercise);
            let all = exercise.functions().count();
            if !open.is_empty() && open.len() < all {
                failure
                    .evidence
                    .insert(0, Evidence::StillToWrite { open, all });
            }
        } else if self.is_not_begun(exercise) {
            // Whatever went wrong before the first `todo!` is an earlier exercise's doing.
            *failure = Failure::new(Kind::Unwritten, Vec::new());
        } else {
            slips::add(failure, exercise, self.tree, programs);
            constants::add_change(failure, self.grader.assignment, self.tree);
        }
    }
}

/// The second try shows the exercise's own mistake, which an `earlier` one may hide from the student.
fn clearer(first: Failure, mut second: Failure, earlier: &[&Exercise]) -> Failure {
    if second.has_same_cause(&first) {
        return first;
    }
    let names = earlier.iter().map(|one| one.check.name.into()).collect();
    second.evidence.push(Evidence::StoodIn(names));
    second
}
