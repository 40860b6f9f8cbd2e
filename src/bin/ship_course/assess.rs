//! One submission's way through the stages: build it, run it, judge it. `check` and `grade` share it.

use std::fs;
use std::sync::OnceLock;

use serde::{Deserialize, Serialize};

use crate::assignments::Assignment;
use crate::checks::game::Judgement;
use crate::checks::steps::{self, STEPS};
use crate::checks::{self, homework, whole_games};
use crate::compile::{self, Builder, Commands, Driver, Entry, FaultyShips};
use crate::files::{self, Files};
use crate::kinds::Language;
use crate::model::{Stop, Verdict};
use crate::rubric::Rubric;
use crate::run::{End, Program};
use crate::submissions::HandIn;
use crate::{doubts, reference, starter, text};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    Graded,
    BuildFailed,
    NoProgram,
    NeedsReview,
}

impl Status {
    pub fn name(self) -> &'static str {
        match self {
            Status::Graded => "graded",
            Status::BuildFailed => "build_failed",
            Status::NoProgram => "no_program",
            Status::NeedsReview => "needs_review",
        }
    }
}

/// All that was found out about one submission. It holds no points: those are the rubric's.
#[derive(Clone, Serialize, Deserialize)]
pub struct Assessment {
    pub status: Status,
    pub notes: Vec<String>,
    /// Empty unless it was graded.
    pub verdicts: Vec<Verdict>,
}

impl Assessment {
    pub fn passes(&self, check: &str) -> bool {
        let mut verdicts = self.verdicts.iter();
        verdicts.any(|verdict| verdict.check == check && verdict.failure.is_none())
    }

    /// Whether it earns so few of the checks' points that the cause may not be the student's.
    pub fn has_failed(&self, rubric: &Rubric) -> bool {
        let passed = rubric.checks.iter().filter(|check| self.passes(check.name));
        is_low(passed.map(|check| check.points).sum(), rubric.for_checks())
    }

    /// Leaves the score to a person. What was found so far follows the reason.
    pub fn in_doubt(self, reason: String) -> Assessment {
        let mut failures = self.verdicts.into_iter().flat_map(|one| one.failure);
        let found = failures
            .next()
            .map(|first| first.summary + "\n\n" + &first.detail);
        // "The submission is empty" would contradict the reason.
        let others = self
            .notes
            .into_iter()
            .filter(|_| self.status != Status::NoProgram);
        Assessment {
            status: Status::NeedsReview,
            notes: [reason].into_iter().chain(others).chain(found).collect(),
            verdicts: Vec::new(),
        }
    }

    /// Adds those that it does not have yet.
    pub fn add_notes(&mut self, notes: &[String]) {
        let new: Vec<String> = notes
            .iter()
            .filter(|note| !self.notes.contains(note))
            .cloned()
            .collect();
        self.notes.extend(new);
    }
}

/// Whether a score is under 20%.
pub fn is_low(score: f64, most: f64) -> bool {
    5.0 * score < most - 1e-9
}

impl From<Stop> for Assessment {
    fn from(stop: Stop) -> Assessment {
        let (status, reason) = match stop {
            Stop::BuildFailed(reason) => (Status::BuildFailed, reason),
            Stop::NoProgram(reason) => (Status::NoProgram, reason),
            Stop::NeedsReview(reason) => (Status::NeedsReview, reason),
        };
        Assessment {
            status,
            notes: vec![reason],
            verdicts: Vec::new(),
        }
    }
}

pub struct Assessor {
    pub assignment: Assignment,
    /// The names of the checks to run, in order.
    wanted: Vec<String>,
    commands: Option<Commands>,
    builder: Builder,
    expected: OnceLock<Result<Vec<String>, Stop>>,
    faulty_ships: OnceLock<Result<FaultyShips, Stop>>,
    tried_out: [OnceLock<Result<(), Stop>>; Language::ALL.len()],
}

impl Assessor {
    pub fn new(
        assignment: Assignment,
        wanted: Vec<String>,
        commands: Option<Commands>,
        builder: Builder,
    ) -> Assessor {
        Assessor {
            assignment,
            wanted,
            commands,
            builder,
            expected: OnceLock::new(),
            faulty_ships: OnceLock::new(),
            tried_out: Default::default(),
        }
    }

    /// Changes whenever the assessment of these files might.
    pub fn fingerprint(&self, files: &Files) -> String {
        let Assessor {
            assignment,
            wanted,
            commands,
            ..
        } = self;
        let tool = &*reference::FINGERPRINT;
        let versions = Language::ALL.map(|language| {
            let is_used = files
                .keys()
                .any(|path| Language::of(path) == Some(language));
            is_used.then(|| self.builder.version(language))
        });
        let confined = self.builder.is_confined();
        files::fingerprint(
            &format!("{tool} {assignment} {wanted:?} {commands:?} {versions:?} {confined}"),
            files,
        )
    }

    pub fn assess(&self, files: &Files) -> Assessment {
        let judged = match self.assignment {
            Assignment::Steps => self.steps(files),
            Assignment::ShipAndCell => self.homework(files),
            Assignment::Game | Assignment::GameOwnWords => self.game(files),
        };
        match judged {
            Err(stop) => stop.into(),
            Ok((mut verdicts, notes)) => {
                verdicts.sort_by_key(|verdict| {
                    self.wanted.iter().position(|name| *name == verdict.check)
                });
                Assessment {
                    status: Status::Graded,
                    notes,
                    verdicts,
                }
            }
        }
    }

    /// As `assess`, but a failure stands only if it is plainly the student's.
    pub fn assess_for_a_grade(&self, hand_in: &HandIn, rubric: &Rubric) -> Assessment {
        let mut assessment = self.assess(&hand_in.files);
        if assessment.status == Status::NeedsReview {
            return assessment;
        }
        let has_failed = assessment.has_failed(rubric);
        let is_our_build = self.commands.is_none() && assessment.status != Status::NoProgram;
        let is_free = is_our_build && self.assignment.is_written_freely();
        let entry = is_free.then(|| Entry::find(&hand_in.files).ok()).flatten();
        let language = entry
            .as_ref()
            .map_or(Language::Rust, |entry| entry.language);
        if has_failed && is_our_build {
            let tried = &self.tried_out[language as usize];
            if let Err(stop) = tried.get_or_init(|| self.builder.try_out(language)) {
                return stop.clone().into();
            }
        }
        let doubt = if has_failed {
            doubts::about_a_failure(&assessment, hand_in, entry.as_ref())
        } else {
            doubts::about_lost_points(&assessment, &hand_in.files, is_free)
        };
        if let Some(reason) = doubt {
            return assessment.in_doubt(reason);
        }
        // The student's compiler may be newer.
        if is_our_build && assessment.status == Status::BuildFailed {
            let version = self.builder.version(language).unwrap_or_default();
            let lead = format!("{version} stops at {}", first_error(&assessment.notes[0]));
            assessment.notes.insert(0, lead);
        }
        assessment
    }

    fn game(&self, files: &Files) -> Result<(Vec<Verdict>, Vec<String>), Stop> {
        let mut notes = Vec::new();
        let (_workshop, program) = match &self.commands {
            Some(commands) => self.builder.by_commands(files, commands)?,
            None => {
                let entry = Entry::find(files)?;
                notes.extend(entry.rivals.first().map(|rival| {
                    format!(
                        "{} was taken for the game, and {rival} was not.",
                        entry.path
                    )
                }));
                self.builder.game(files, &entry)?
            }
        };
        let (judgement, verdicts) = self.play(&program)?;
        if let Some(printed) = judgement.illegible_sea() {
            return Err(Stop::NeedsReview(format!(
                "The checks cannot read this game's sea, so a person must play it. \
                 They can read one line for each row, with the row's number and its ten cells.\n\n{printed}"
            )));
        }
        let first = judgement.first_run();
        if self.commands.is_some() && first.end.is_not_started() {
            return Err(Stop::NeedsReview(format!(
                "The --run command does not start: {}",
                first.errors
            )));
        }
        Ok((verdicts, notes))
    }

    fn play<'a>(&self, program: &'a Program) -> Result<(Judgement<'a>, Vec<Verdict>), Stop> {
        let all = self.assignment.game_checks();
        let judgement = Judgement::make(program, self.assignment.rules(), &all)?;
        let wanted = all
            .iter()
            .filter(|(_, check)| checks::is_wanted(check, &self.wanted));
        let verdicts = wanted.map(|check| judgement.verdict(check)).collect();
        Ok((judgement, verdicts))
    }

    fn steps(&self, files: &Files) -> Result<(Vec<Verdict>, Vec<String>), Stop> {
        let (tree, notes) = compile::into_starter(self.assignment, files)?;
        let expected = self.expected_logs(&STEPS.each_ref().map(|step| step.driver()))?;
        let steps: Vec<_> = STEPS
            .iter()
            .zip(expected)
            .filter(|(step, _)| checks::is_wanted(&step.check, &self.wanted))
            .collect();
        let mut drivers: Vec<Driver> = steps.iter().map(|(step, _)| step.driver()).collect();
        if steps.len() < self.wanted.len() {
            drivers.push(Driver {
                path: starter::GAME_PROGRAM.into(),
                code: tree
                    .get(starter::GAME_PROGRAM)
                    .map_or(reference::text(starter::GAME_PROGRAM), |code| {
                        text::decode(code)
                    }),
                afterwards: String::new(),
            });
        }
        let parts = self.builder.parts(tree, &drivers, files)?;

        let mut verdicts = Vec::new();
        for ((step, expected), program) in steps.iter().zip(&parts.programs) {
            verdicts.push(Verdict::new(&step.check, step.judge(program, expected)?));
        }
        match parts.programs.get(steps.len()) {
            None => {}
            Some(Ok(program)) => {
                let (judgement, played) = self.play(program)?;
                verdicts.extend(whole_games::judge(&judgement, &self.wanted)?);
                verdicts.extend(played);
            }
            Some(Err(reason)) => {
                let mut failure = steps::changed_signature(
                    &[("src/game.rs", "welcome build_fleet play")],
                    reason,
                );
                for name in &self.wanted[steps.len()..] {
                    let next = failure.consequence();
                    verdicts.push(Verdict {
                        check: name.clone(),
                        failure: Some(std::mem::replace(&mut failure, next)),
                    });
                }
            }
        }
        Ok((verdicts, notes))
    }

    fn homework(&self, files: &Files) -> Result<(Vec<Verdict>, Vec<String>), Stop> {
        let (tree, notes) = compile::into_starter(self.assignment, files)?;
        let expected =
            self.expected_logs(&homework::PROBES.each_ref().map(|probe| probe.driver()))?;
        let probes = homework::PROBES.iter().zip(expected);
        let probes: Vec<_> = probes
            .filter(|(probe, _)| checks::is_wanted(&probe.check, &self.wanted))
            .collect();
        let drivers: Vec<Driver> = probes.iter().map(|(probe, _)| probe.driver()).collect();
        let parts = self.builder.parts(tree.clone(), &drivers, files)?;

        let mut verdicts = Vec::new();
        for ((probe, expected), program) in probes.iter().zip(&parts.programs) {
            verdicts.push(Verdict::new(&probe.check, probe.judge(program, expected)?));
        }
        if probes.len() < self.wanted.len() {
            let faulty = self.faulty_ships.get_or_init(FaultyShips::build).clone()?;
            let main = self.builder.testing_main(&tree, &faulty)?;
            verdicts.extend(homework::judge_main(
                &main.programs[0],
                &faulty.keys,
                &self.wanted,
            )?);
        }
        Ok((verdicts, notes))
    }

    /// What the drivers print with the reference. It is built like a submission, once for each release.
    fn expected_logs(&self, drivers: &[Driver]) -> Result<&[String], Stop> {
        let make = || {
            let name = format!("{}-{}.json", self.assignment, *reference::FINGERPRINT);
            let stored = compile::cache_folder()?.join(name);
            if let Some(logs) = fs::read(&stored)
                .ok()
                .and_then(|bytes| serde_json::from_slice(&bytes).ok())
            {
                return Ok(logs);
            }
            let broken = |why: &str| {
                Stop::NeedsReview(format!(
                    "Even the reference solution fails on this machine. Mend Rust's installation, and run this again.\n{why}"
                ))
            };
            let parts = match self
                .builder
                .parts(reference::FILES.clone(), drivers, &Files::new())
            {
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
        };
        self.expected
            .get_or_init(make)
            .as_deref()
            .map_err(Stop::clone)
    }
}

/// The line of a failed build's reason that names its first error, or else the first line.
fn first_error(reason: &str) -> String {
    let mut messages = reason.lines().skip(1);
    let error = messages.find(|line| line.to_lowercase().contains("error"));
    let line = error.or(reason.lines().next()).unwrap_or_default();
    text::shortened(line.trim(), 160)
}
