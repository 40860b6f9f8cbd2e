//! One submission's way through the stages: build it, run it, judge it. `check` and `grade` share it.

use std::fs;
use std::sync::OnceLock;

use serde::{Deserialize, Serialize};

use crate::assignments::Assignment;
use crate::checks::game::Judgement;
use crate::checks::steps::{self, STEPS};
use crate::checks::{self, homework, whole_games};
use crate::compile::{self, Builder, Commands, Driver, FaultyShips, Language, Stop};
use crate::files::{self, Files};
use crate::model::Verdict;
use crate::run::{End, Program};
use crate::{reference, starter, text};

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
        let (tool, versions) = (&*reference::FINGERPRINT, self.builder.versions(files));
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
            Assignment::Game | Assignment::GameOwnWords => {
                self.game(files).map(|verdicts| (verdicts, Vec::new()))
            }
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

    /// As `assess`, but before it gives no points at all, it makes sure that the machine works.
    pub fn assess_for_a_grade(&self, files: &Files) -> Assessment {
        let assessment = self.assess(files);
        let has_run = matches!(assessment.status, Status::Graded | Status::BuildFailed);
        let has_nothing = assessment
            .verdicts
            .iter()
            .all(|verdict| verdict.failure.is_some());
        if !has_run || !has_nothing || self.commands.is_some() {
            return assessment;
        }
        let own = compile::language(files).filter(|_| self.assignment.is_written_freely());
        let language = own.unwrap_or(Language::Rust);
        let works =
            self.tried_out[language as usize].get_or_init(|| self.builder.try_out(language));
        works.clone().map_or_else(Assessment::from, |()| assessment)
    }

    fn game(&self, files: &Files) -> Result<Vec<Verdict>, Stop> {
        let (_workshop, program) = match &self.commands {
            Some(commands) => self.builder.by_commands(files, commands)?,
            None => self.builder.game(files)?,
        };
        let (judgement, verdicts) = self.play(&program)?;
        if let Some(printed) = judgement.illegible_sea() {
            return Err(Stop::NeedsReview(format!(
                "The checks cannot read this game's sea, so a person must play it. \
                 They can read one line for each row, with the row's number and its ten cells.\n\n{printed}"
            )));
        }
        let first = judgement.first_run();
        // The shell's "cannot run" and "not found".
        if self.commands.is_some() && matches!(first.end, End::Exited(126 | 127)) {
            return Err(Stop::NeedsReview(format!(
                "The --run command does not start: {}",
                first.errors
            )));
        }
        Ok(verdicts)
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
