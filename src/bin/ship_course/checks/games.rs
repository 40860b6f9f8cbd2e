//! Gets the program of a whole game, from a starter or from freely written files, and has it played.

use super::grader::Grader;
use super::signatures;
use crate::compile::{self, Driver, Entry, Programs};
use crate::course::{Property, WholeGame};
use crate::files::Files;
use crate::model::{Assessment, Check, Note, Stop, Verdict};
use crate::run::{HAS_TERMINALS, Program};
use crate::whole_game::{self, Failures};

/// Assesses a game that is written freely, in any language.
pub fn assess_free(grader: &Grader, game: &WholeGame, files: &Files) -> Result<Assessment, Stop> {
    let mut assessment = Assessment::default();
    if let Some(commands) = &grader.commands {
        let (_workshop, program) = compile::commands::build(&grader.builder, files, commands)?;
        assessment.verdicts = verdicts(grader, game, play(grader, game, &program)?);
        return Ok(assessment);
    }
    let mut entry = Entry::find(files)?;
    let (_workshop, program) = compile::game::build(&grader.builder, files, &entry)?;
    let mut failures = play(grader, game, &program)?;
    // A scratch file may import the game, and so look like the place where it starts.
    for other in entry.imported() {
        if !is_game(game, &failures)
            && let Ok((_workshop, program)) = compile::game::build(&grader.builder, files, &other)
        {
            let its_failures = play(grader, game, &program)?;
            if is_game(game, &its_failures) {
                (entry, failures) = (other, its_failures);
            }
        }
    }
    if let Some(rival) = entry.rivals.first() {
        assessment
            .notes
            .push(Note::TakenForTheGame(entry.path.clone(), rival.clone()));
    }
    assessment.verdicts = verdicts(grader, game, failures);
    Ok(assessment)
}

/// A program that passes under half of the checks may be something other than the game.
fn is_game(game: &WholeGame, failures: &Failures) -> bool {
    2 * failures.len() <= game.checks.len()
}

/// Judges a starter's game, which is among its `programs`. The reference never stands in here.
pub fn judge(
    grader: &Grader,
    game: &WholeGame,
    tree: &Files,
    programs: &Programs,
) -> Result<Vec<Verdict>, Stop> {
    let (path, (called_file, _)) = game.program.expect("a starter's game has a program");
    match programs.program(&Driver::main(path)) {
        Ok(program) => Ok(verdicts(grader, game, play(grader, game, program)?)),
        Err(errors) => {
            let checks: Vec<Check> = game.checks.iter().map(|(_, check)| *check).collect();
            let failure = signatures::failure(&[called_file], tree, errors);
            Ok(grader.fail_all(&checks, failure))
        }
    }
}

fn play(grader: &Grader, game: &WholeGame, program: &Program) -> Result<Failures, Stop> {
    let mut wanted = Vec::new();
    for (property, check) in game.checks {
        if grader.wants(check) {
            wanted.push(*property);
        }
    }
    whole_game::failures(program, &grader.rules, game, &wanted)
}

fn verdicts(grader: &Grader, game: &WholeGame, mut failures: Failures) -> Vec<Verdict> {
    let mut verdicts = Vec::new();
    for (property, check) in game.checks.iter().filter(|(_, check)| grader.wants(check)) {
        let mut verdict = Verdict::new(check, failures.remove(property));
        // Through a pipe, even a correct program may hold its prompts back.
        verdict.is_waived =
            *property == Property::Flush && !HAS_TERMINALS && verdict.failure.is_none();
        verdicts.push(verdict);
    }
    verdicts
}
