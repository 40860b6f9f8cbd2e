//! Judges exercises by their logs. A mistake costs only its own exercise, since one that fails after
//! an earlier one is tried again with the reference in that one's place.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use regex::{Captures, Regex};

use super::{Examiner, logs};
use crate::assignments::{Exercise, Exercises};
use crate::compile::{self, Driver, Parts};
use crate::files::{self, Files};
use crate::model::{Failure, Stop, Verdict};
use crate::run::{End, Program};
use crate::starter::{self, stand_in};
use crate::{reference, text};

/// All of an assignment's exercises. They are known by their indexes.
pub struct Course<'a> {
    examiner: &'a Examiner,
    all: Vec<(&'a Exercises, &'a Exercise)>,
    expected: &'a [String],
}

/// Puts the instructor's drivers into the tree, whatever the student's copies say.
pub fn prepare<'a>(examiner: &'a Examiner, tree: &mut Files) -> Result<Course<'a>, Stop> {
    let all = examiner.assignment.exercises().collect();
    let course = Course {
        examiner,
        all,
        expected: &[],
    };
    course.add_drivers(tree);
    let expected = examiner
        .expected_logs
        .get_or_init(|| course.reference_logs());
    let expected = expected.as_deref().map_err(Stop::clone)?;
    Ok(Course { expected, ..course })
}

impl Course<'_> {
    fn wanted(&self) -> Vec<usize> {
        let is_wanted = |&index: &usize| self.examiner.wants(&self.all[index].1.check);
        (0..self.all.len()).filter(is_wanted).collect()
    }

    /// Those of the wanted exercises.
    pub fn drivers(&self) -> Vec<Driver> {
        self.wanted()
            .into_iter()
            .map(|index| self.driver(index))
            .collect()
    }

    fn driver(&self, index: usize) -> Driver {
        let (group, exercise) = self.all[index];
        let [path, call, other_values] = [group.driver, group.call, exercise.other_values]
            .map(|text| text.replace("NAME", exercise.name));
        Driver {
            label: format!("exercise_{index}"),
            path,
            call: Some(logs::both_parts(&call, &other_values)),
        }
    }

    /// A public function is built only for the exercises that call it, so a changed signature costs only those.
    fn add_drivers(&self, tree: &mut Files) {
        let drivers: Vec<Driver> = (0..self.all.len())
            .map(|index| self.driver(index))
            .collect();
        let public = Regex::new(r"(?m)^pub fn (\w+)").unwrap();
        let mark = |found: &Captures| {
            let calls_it = |driver: &&Driver| {
                let code = driver.call.as_deref().unwrap_or_default();
                code.split(|sign: char| !sign.is_alphanumeric() && sign != '_')
                    .any(|word| word == &found[1])
            };
            let labels: Vec<&str> = drivers
                .iter()
                .filter(calls_it)
                .map(|one| one.label.as_str())
                .collect();
            format!("#[cfg(any({}))] {}", labels.join(", "), &found[0])
        };
        for path in drivers
            .iter()
            .map(|driver| &driver.path)
            .collect::<BTreeSet<_>>()
        {
            tree.insert(
                path.clone(),
                public
                    .replace_all(&reference::text(path), mark)
                    .as_bytes()
                    .into(),
            );
        }
    }

    /// `programs` start with those of [`Course::drivers`].
    pub fn judge(
        &self,
        tree: &Files,
        programs: &[Result<Program, String>],
    ) -> Result<Vec<Verdict>, Stop> {
        let wanted = self.wanted();
        let mut failures = self.failures(&wanted, programs)?;
        // A verdict must not depend on the rubric, so the earlier exercises that it leaves out count too.
        let last = failures.keys().next_back().copied().unwrap_or(0);
        let unlisted: Vec<usize> = (0..last).filter(|index| !wanted.contains(index)).collect();
        if !unlisted.is_empty() {
            failures
                .extend(self.failures(&unlisted, &self.build(tree.clone(), &unlisted)?.programs)?);
        }
        self.retry(tree, &mut failures)?;
        let verdict =
            |&index: &usize| Verdict::new(&self.all[index].1.check, failures.remove(&index));
        Ok(wanted.iter().map(verdict).collect())
    }

    fn build(&self, tree: Files, indexes: &[usize]) -> Result<Parts, Stop> {
        let drivers: Vec<Driver> = indexes.iter().map(|&index| self.driver(index)).collect();
        self.examiner.builder.parts(tree, &drivers)
    }

    fn failures(
        &self,
        indexes: &[usize],
        programs: &[Result<Program, String>],
    ) -> Result<BTreeMap<usize, Failure>, Stop> {
        let mut failures = BTreeMap::new();
        for (&index, program) in indexes.iter().zip(programs) {
            let (group, exercise) = self.all[index];
            let command = group.command.replace("NAME", exercise.name);
            let advice = format!(
                "{}Read {}\nRun  {command}\n",
                logs::what_to_edit(exercise.writes),
                exercise.page
            );
            let failure = match program {
                Ok(program) => logs::compare(program, &self.expected[index], &advice)?,
                Err(reason) => Some(logs::changed_signature(exercise.writes, reason)),
            };
            failures.extend(failure.map(|failure| (index, failure)));
        }
        Ok(failures)
    }

    /// Goes through the failures in order, and removes those that pass with stand-ins.
    fn retry(&self, tree: &Files, failures: &mut BTreeMap<usize, Failure>) -> Result<(), Stop> {
        let is_written = |&index: &usize| stand_in::are_written(tree, self.all[index].1.writes);
        let open: Vec<usize> = failures
            .keys()
            .skip(1)
            .copied()
            .filter(is_written)
            .collect();
        // One build serves until another exercise proves to have a mistake of its own.
        let mut builds: BTreeMap<Files, Option<Parts>> = BTreeMap::new();
        for (position, &index) in open.iter().enumerate() {
            let earlier: Vec<&Exercise> = failures
                .range(..index)
                .map(|(&own, _)| self.all[own].1)
                .collect();
            for plan in stand_in::plans(self.examiner.assignment, tree, &earlier, self.all[index].1)
            {
                if !builds.contains_key(&plan) {
                    let parts = match self.build(plan.clone(), &open) {
                        Err(Stop::BuildFailed(_)) => None,
                        built => Some(built?),
                    };
                    builds.insert(plan.clone(), parts);
                }
                let Some(parts) = &builds[&plan] else {
                    continue;
                };
                failures.remove(&index);
                failures.extend(self.failures(&[index], &parts.programs[position..])?);
                let names: Vec<&str> = earlier.iter().map(|one| one.check.name).collect();
                let hint = format!(
                    "Fix {} first to see this. Here, the model answer stood in.",
                    names.join(", ")
                );
                failures
                    .entry(index)
                    .and_modify(|own| own.detail += &text::wrapped(&hint));
                break;
            }
        }
        Ok(())
    }

    /// What the drivers print with the reference. It is built like a submission, once for each release.
    fn reference_logs(&self) -> Result<Vec<String>, Stop> {
        let assignment = self.examiner.assignment;
        let stored =
            compile::cache_folder()?.join(format!("{assignment}-{}.json", *reference::FINGERPRINT));
        if let Ok(logs) = serde_json::from_slice(&fs::read(&stored).unwrap_or_default()) {
            return Ok(logs);
        }
        let broken = |why: &str| {
            Stop::NeedsReview(format!(
                "Even the reference solution fails on this machine. Mend Rust's installation, and run this again.\n{why}"
            ))
        };
        let mut tree = starter::solved(assignment)?;
        self.add_drivers(&mut tree);
        let parts = match self.build(tree, &Vec::from_iter(0..self.all.len())) {
            Err(Stop::BuildFailed(why)) => Err(broken(&why)),
            built => built,
        }?;
        let mut logs = Vec::new();
        for program in &parts.programs {
            let run = program.as_ref().map_err(|why| broken(why))?.run(&[], "")?;
            if run.end != End::Exited(0) {
                return Err(broken(&run.errors));
            }
            logs.push(run.output);
        }
        files::write_whole(&stored, &serde_json::to_vec(&logs)?)?;
        Ok(logs)
    }
}
