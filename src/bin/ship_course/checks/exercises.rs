//! Judges exercises by their probes. A mistake costs only its own exercise: if an exercise fails after an earlier
//! exercise has failed, it is tried again, with the reference standing in for the earlier exercise.

use std::collections::BTreeMap;

use super::findings::{self, Trial};
use super::grader::Grader;
use super::probes::calls;
use super::{drivers, expected, signatures};
use crate::compile::{self, Driver, Programs};
use crate::course::{Exercise, Exercises, reference};
use crate::files::{Files, kinds, text};
use crate::model::{Evidence, Failure, Replay, Stop, Verdict};
use crate::starter::{self, stand_in, todos};

/// Runs the exercises of one group on one submission.
struct Runner<'a> {
    grader: &'a Grader,
    group: &'a Exercises,
    handed_in: &'a Files,
    tree: &'a Files,
    /// The results with the other values too, if those are tried.
    all_results: expected::Results,
}

/// The crates that have been built for second tries. A crate that does not compile has no programs.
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
        all_results: expected::with_other_values(grader)?,
    };
    let mut verdicts = BTreeMap::new();
    let mut last_failure = 0;
    for (index, exercise) in group.list.iter().enumerate() {
        if grader.wants(&exercise.check) {
            let verdict = runner.run(exercise, programs, false)?;
            // No stand-in helps an exercise that is not begun.
            if verdict.failure.is_some() && !runner.is_not_begun(exercise) {
                last_failure = index;
            }
            verdicts.insert(index, verdict);
        }
    }
    if grader.depth.second_tries && last_failure > 0 {
        runner.try_again(&group.list[..=last_failure], &mut verdicts)?;
    }
    Ok(verdicts.into_values().collect())
}

impl Runner<'_> {
    fn driver(&self, exercise: &Exercise) -> Driver {
        drivers::driver(self.group, exercise, self.grader.depth.all_values)
    }

    fn run(
        &self,
        exercise: &Exercise,
        programs: &Programs,
        may_print: bool,
    ) -> Result<Verdict, Stop> {
        let visible = reference::log(&exercise.filled_in(self.group.log));
        if self.is_not_begun(exercise) {
            let failure = findings::not_begun(self.grader.assignment, &visible, self.tree)?;
            return Ok(Verdict::new(&exercise.check, Some(failure)));
        }
        let classes: Vec<&str> = exercise.writes.iter().map(|(file, _)| *file).collect();
        let program = match programs.program(&self.driver(exercise)) {
            Ok(program) => program,
            Err(errors) => {
                let failure = signatures::failure(&classes, self.tree, errors);
                return Ok(Verdict::new(&exercise.check, Some(failure)));
            }
        };
        let places: Vec<String> = classes
            .iter()
            .map(|file| starter::place_in(self.tree, file))
            .collect();
        let trial = Trial {
            exercise,
            probe: &reference::text(&self.driver(exercise).path),
            expected: self
                .all_results
                .get(exercise.check.name)
                .unwrap_or(&visible),
            may_print,
            warnings: &programs.warnings(&places),
        };
        let (mut verdict, index) = findings::judge(self.grader, program, &trial)?;
        if let Some(failure) = &mut verdict.failure {
            let needs_other_values = index + 1 >= calls::read(&visible).len();
            failure.shown_by = Some(Replay::Command(
                self.command_to_see(exercise, needs_other_values),
            ));
        }
        self.grader.note_passes(std::slice::from_ref(&verdict));
        Ok(verdict)
    }

    fn command_to_see(&self, exercise: &Exercise, needs_other_values: bool) -> String {
        let check = format!("ship_course check --only {}", exercise.check.name);
        if needs_other_values {
            return check + " --all-values";
        }
        // An older or edited copy of the driver might not show the failure.
        let path = self.driver(exercise).path;
        let copies = kinds::namesakes(self.handed_in, &path);
        let has_tests = self
            .handed_in
            .keys()
            .any(|own| own.contains("tests/") || own.contains("checks/"));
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
        // A stray `println!` shows wherever its function is used, but costs only once.
        let mut has_printed = false;
        for (index, exercise) in exercises.iter().enumerate() {
            let rest = &exercises[index..];
            // A verdict must not depend on the rubric, so the exercises that the rubric leaves out are tried too.
            let first = match verdicts.get(&index) {
                Some(verdict) => Some(verdict.clone()),
                None => self.run_in(vec![self.tree.clone()], rest, false, &mut builds)?,
            };
            let Some(mut first) = first.and_then(|verdict| verdict.failure) else {
                continue;
            };
            let mut crates =
                stand_in::for_exercises(self.grader.assignment, self.tree, &failed, exercise);
            let closest = crates.first().cloned();
            let prints = first.explanation().is_some_and(|told| told.has_printed);
            let may_print = prints && has_printed;
            has_printed = has_printed || prints;
            if may_print {
                crates.push(self.tree.clone());
            }
            let second = self.run_in(crates, rest, may_print, &mut builds)?;
            // The reference's functions may not compile with the student's own fields. An earlier mistake in the class then stays, and may cause this failure.
            let does_not_suit = closest.is_some_and(|tree| builds[&tree].is_none());
            let may_follow =
                does_not_suit && (second.is_none() || shares_a_file(exercise, &failed));
            if let Some(mut second) = second.filter(|again| again.failure.is_none() || !may_follow)
            {
                second.failure = second.failure.map(|again| clearer(first, again, &failed));
                let passes = second.failure.is_none();
                verdicts.insert(index, second);
                if passes {
                    continue;
                }
            } else if may_follow && let Some(verdict) = verdicts.get_mut(&index) {
                first.evidence.push(Evidence::MayFollow(names(&failed)));
                verdict.failure = Some(first.consequence());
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
        may_print: bool,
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
                return Ok(Some(self.run(&exercises[0], programs, may_print)?));
            }
        }
        Ok(None)
    }

    fn is_not_begun(&self, exercise: &Exercise) -> bool {
        todos::unwritten(self.tree, exercise).len() == exercise.functions().count()
    }
}

/// Chooses which of two tries to report. If they differ, the second shows the exercise's own mistake, which a mistake in an `earlier` exercise hides.
fn clearer(first: Failure, mut second: Failure, earlier: &[&Exercise]) -> Failure {
    let first_lines = first.explanation().map(|told| &told.lines);
    let second_lines = second.explanation().map(|told| &told.lines);
    if second.has_same_cause(&first) && first_lines == second_lines {
        return first;
    }
    second.evidence.push(Evidence::StoodIn(names(earlier)));
    second
}

fn shares_a_file(exercise: &Exercise, others: &[&Exercise]) -> bool {
    let mut theirs = others.iter().flat_map(|other| other.functions());
    theirs.any(|(file, _)| exercise.functions().any(|(own, _)| own == file))
}

fn names(exercises: &[&Exercise]) -> String {
    Vec::from_iter(exercises.iter().map(|one| one.check.name)).join(", ")
}
