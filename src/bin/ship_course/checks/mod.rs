//! Builds what an assignment's checks need, runs it, and gives verdicts.

mod exercises;
mod explain;
mod faulty_classes;
mod game;
mod logs;
pub mod parts;
mod sources;
mod trials;

use std::collections::BTreeMap;
use std::sync::{Mutex, OnceLock};
use std::thread;

use crate::assignments::{Assignment, Group, WholeGame};
use crate::compile::{self, Builder, Commands, Driver, Entry, Programs};
use crate::files::Files;
use crate::model::{Assessment, Check, Failure, Stop, Verdict};
use crate::run::Program;
use crate::starter;
use game::Judgement;
use trials::Trial;

/// How far to go. A student who waits for an answer needs less than a grade does.
#[derive(Clone, Copy)]
pub struct Depth {
    /// Whether exercises go on with values that the starter's own tests do not have.
    pub all_values: bool,
    /// Whether a failed exercise is tried again with stand-ins.
    pub second_tries: bool,
    /// Whether the whole game is played although an exercise fails.
    pub plays_anyway: bool,
}

impl Depth {
    pub const FULL: Depth = Depth {
        all_values: true,
        second_tries: true,
        plays_anyway: true,
    };
}

/// One serves all submissions of a run.
pub struct Examiner {
    pub assignment: &'static Assignment,
    /// The names of the checks to run.
    pub wanted: Vec<String>,
    pub commands: Option<Commands>,
    pub builder: Builder,
    pub depth: Depth,
    trials: OnceLock<Result<(Vec<Trial>, Files), Stop>>,
    faulty_library: OnceLock<Result<faulty_classes::Library, Stop>>,
    /// The parts that have passed, by a fingerprint of their code. A save rebuilds only what it changes.
    passed_parts: Mutex<BTreeMap<String, Assessment>>,
}

impl Examiner {
    pub fn new(
        assignment: &'static Assignment,
        wanted: Vec<String>,
        commands: Option<Commands>,
        builder: Builder,
    ) -> Examiner {
        Examiner {
            assignment,
            wanted,
            commands,
            builder,
            depth: Depth::FULL,
            trials: OnceLock::new(),
            faulty_library: OnceLock::new(),
            passed_parts: Mutex::default(),
        }
    }

    pub fn assess(&self, files: &Files) -> Assessment {
        let judged = match self.assignment.free_game() {
            Some(game) => self.free_game(game, files),
            None if self.assignment.project().is_some() => parts::judge(self, files),
            None => self
                .starter(files)
                .map_err(|stop| compile::excuse(stop, files)),
        };
        judged.unwrap_or_else(Assessment::from)
    }

    fn wants(&self, check: &Check) -> bool {
        self.wanted.iter().any(|name| name == check.name)
    }

    fn free_game(&self, game: &WholeGame, files: &Files) -> Result<Assessment, Stop> {
        let Some(commands) = &self.commands else {
            let entry = Entry::find(files)?;
            let (_workshop, program) = self.builder.game(files, &entry)?;
            let note = |rival| {
                format!(
                    "{} was taken for the game, and {rival} was not.",
                    entry.path
                )
            };
            let notes = entry.rivals.iter().take(1).map(note).collect();
            return Ok(Assessment::graded(self.play(game, &program)?, notes));
        };
        let (_workshop, program) = self.builder.by_commands(files, commands)?;
        Ok(Assessment::graded(self.play(game, &program)?, Vec::new()))
    }

    /// The student's crate, the notes on `due` files that it lacks, and the assignment's trials.
    fn prepare(&self, files: &Files, due: &[&str]) -> Result<(Files, Vec<String>, &[Trial]), Stop> {
        let (mut tree, notes) = starter::fill(self.assignment, files, due)?;
        let trials = self
            .trials
            .get_or_init(|| trials::prepare(self.assignment, &self.builder, self.depth.all_values));
        let (trials, drivers) = trials.as_ref().map_err(Stop::clone)?;
        // The instructor's drivers count, whatever the student's copies say.
        tree.extend(drivers.clone());
        Ok((tree, notes, trials))
    }

    /// One build serves the exercises and the whole game, which is always the student's own.
    fn starter(&self, files: &Files) -> Result<Assessment, Stop> {
        let (tree, notes, trials) = self.prepare(files, &self.assignment.editable())?;
        let (programs, structure) = self.build(&tree, trials)?;

        let mut verdicts = exercises::judge(self, trials, [files, &tree], &programs)?;
        let plays = self.depth.plays_anyway || verdicts.iter().all(|one| one.failure.is_none());
        for group in self
            .groups()
            .filter(|group| plays || group.game().is_none())
        {
            verdicts.extend(match group {
                Group::Exercises(_) | Group::Project(_) => continue,
                Group::FaultyClasses(faulty) => faulty_classes::judge(self, faulty, &tree)?,
                Group::WholeGame(game) => self.own_game(game, &programs, &tree)?,
                Group::Structure(check) => vec![Verdict::new(check, structure.clone())],
            });
        }
        verdicts.retain(|verdict| self.wanted.contains(&verdict.check));
        Ok(Assessment {
            warnings: programs.warnings(&starter::own_files(self.assignment, &tree)?),
            ..Assessment::graded(verdicts, notes)
        })
    }

    /// Those with a wanted check.
    fn groups(&self) -> impl Iterator<Item = &'static Group> {
        let is_wanted = |group: &&Group| group.checks().iter().any(|check| self.wants(check));
        self.assignment.groups.iter().filter(is_wanted)
    }

    /// The programs that the wanted checks need, and the verdict on the structure.
    fn build(&self, tree: &Files, trials: &[Trial]) -> Result<(Programs, Option<Failure>), Stop> {
        let program = self.groups().find_map(|group| group.game()?.program);
        let program = program.map(|(path, _)| Driver::main(path));
        let wanted = trials.iter().filter(|one| self.wants(&one.exercise.check));
        let drivers: Vec<&Driver> = wanted.map(|trial| &trial.driver).chain(&program).collect();
        // The source is read while the compiler works.
        let has_structure = self
            .groups()
            .any(|group| matches!(group, Group::Structure(_)));
        let (programs, structure) = thread::scope(|scope| {
            let reader =
                has_structure.then(|| scope.spawn(|| sources::structure(self.assignment, tree)));
            let programs = self.builder.programs(tree.clone(), &drivers);
            (programs, reader.and_then(|reader| reader.join().unwrap()))
        });
        Ok((programs?, structure))
    }

    fn own_game(
        &self,
        game: &WholeGame,
        programs: &Programs,
        tree: &Files,
    ) -> Result<Vec<Verdict>, Stop> {
        let (path, (file, calls)) = game.program.expect("a starter's game has a program");
        let failure = match programs.program(&Driver::main(path)) {
            Ok(program) => {
                let mut verdicts = self.play(game, program)?;
                for failure in verdicts.iter_mut().flat_map(|one| &mut one.failure) {
                    sources::name_changed_constant(failure, self.assignment, tree);
                }
                return Ok(verdicts);
            }
            Err(reason) => logs::changed_signature(calls.iter().map(|&name| (file, name)), reason),
        };
        let checks = game.checks.iter().filter(|(_, check)| self.wants(check));
        Ok(Verdict::all_fail(checks.map(|(_, check)| *check), failure))
    }

    fn play(&self, game: &WholeGame, program: &Program) -> Result<Vec<Verdict>, Stop> {
        let judgement = Judgement::make(program, &game.rules, game.checks)?;
        if let Some(printed) = judgement.illegible_sea() {
            return Err(Stop::NeedsReview(format!(
                "The checks cannot read this game's sea, so a person must play it. \
                 They can read one line for each row, with the row's number and its ten cells.\n\n{printed}"
            )));
        }
        let first = judgement.first_run();
        if self.commands.is_some() && first.end.is_not_started() {
            let reason = format!("The --run command does not start: {}", first.errors);
            return Err(Stop::NeedsReview(reason));
        }
        let wanted = game.checks.iter().filter(|(_, check)| self.wants(check));
        wanted.map(|check| Ok(judgement.verdict(check)?)).collect()
    }
}
