//! Gets the program of a whole game, from a starter or from freely written files, and has it played.

use super::game::Judgement;
use super::grader::Grader;
use super::{constants, signatures};
use crate::assignments::WholeGame;
use crate::compile::{self, Driver, Entry, Programs};
use crate::files::Files;
use crate::model::{Assessment, Check, Note, Stop, Verdict};
use crate::run::Program;

/// Assesses a game that is written freely, in any language.
pub fn assess_free(grader: &Grader, game: &WholeGame, files: &Files) -> Result<Assessment, Stop> {
    let mut assessment = Assessment::default();
    let (_workshop, program) = match &grader.commands {
        Some(commands) => compile::commands::build(&grader.builder, files, commands)?,
        None => {
            let entry = Entry::find(files)?;
            if let Some(rival) = entry.rivals.first() {
                let note = Note::TakenForTheGame(entry.path.clone(), rival.clone());
                assessment.notes.push(note);
            }
            compile::game::build(&grader.builder, files, &entry)?
        }
    };
    assessment.verdicts = play(grader, game, &program)?;
    Ok(assessment)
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
        Ok(program) => {
            let mut verdicts = play(grader, game, program)?;
            for failure in verdicts.iter_mut().flat_map(|verdict| &mut verdict.failure) {
                constants::add_change(failure, grader.assignment, tree);
            }
            Ok(verdicts)
        }
        Err(errors) => {
            let checks: Vec<Check> = game.checks.iter().map(|(_, check)| *check).collect();
            let failure = signatures::failure(&[called_file], tree, errors);
            Ok(grader.fail_all(&checks, failure))
        }
    }
}

fn play(grader: &Grader, game: &WholeGame, program: &Program) -> Result<Vec<Verdict>, Stop> {
    let judgement = Judgement::make(program, &game.rules, game.checks)?;
    if let Some(printed) = judgement.illegible_sea() {
        return Err(Stop::UnreadableSea(printed));
    }
    let first = judgement.first_run();
    if grader.commands.is_some() && first.end.is_not_started() {
        return Err(Stop::NotStarted(first.errors.clone()));
    }
    let mut verdicts = Vec::new();
    for check in game.checks.iter().filter(|(_, check)| grader.wants(check)) {
        verdicts.push(judgement.verdict(check)?);
    }
    Ok(verdicts)
}
