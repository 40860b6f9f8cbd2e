//! Decides which submissions a person must look at: all whose failure is not plainly the student's fault.
//!
//! To add a reason, give [`Review`] a variant, return it from [`decide`], and word it in `report/reviews.rs`.

mod newer;
mod signs;
mod unused;

use crate::checks::Grader;
use crate::compile::{self, Entry};
use crate::kinds::Language;
use crate::model::{Assessment, Failure, Kind, Note, Puzzle, Stop, Verdict};
use crate::rubric::Rubric;
use crate::submissions::HandIn;

/// Every reason to leave a score to a person. A text is the path of a file, unless it says otherwise.
#[derive(Clone, Debug)]
pub enum Review {
    /// The checks could not run, for a cause that is not plainly the student's.
    Stopped(Stop),
    /// The check of this name could neither pass nor fail the game.
    Unread {
        check: String,
        puzzle: Puzzle,
    },
    /// The file is no program that the tool can build, but may hold one.
    UnreadFile(String),
    /// None of the starter's files was handed in, but this source file was.
    OtherAssignment(String),
    /// Nothing that is due is written, but this step or part is, which is not due.
    OtherWeek(String),
    Misnamed {
        missing: String,
        found: String,
    },
    /// The code does not compile, and its manifest asks for these crates.
    OtherCrates(Vec<String>),
    /// The code misses a crate, and no manifest says which.
    NoManifest,
    /// A class may need something from another one, which was not handed in.
    MissingAddition {
        class: String,
        other: String,
    },
    LeftOut(Note),
    /// This line of an error tells of something that this machine lacks.
    OtherMachine(String),
    /// This line may need a newer language than this compiler knows.
    NewerLanguage {
        compiler: String,
        line: String,
    },
    /// The first file has failed, where the second might work.
    WrongOne(String, String),
    /// The program names the file, and may look for it in the wrong place.
    DataFile(String),
    /// No submission with the same kinds of files works with `--build` and `--run`.
    UnprovenCommands,
}

/// All that is known of one submission.
pub struct Case<'a> {
    pub grader: &'a Grader,
    pub rubric: &'a Rubric,
    pub hand_in: &'a HandIn,
    pub assessment: &'a Assessment,
    /// A student's own `check` gives no grade, and so need not doubt a failure.
    pub is_for_a_grade: bool,
    pub has_unproven_commands: bool,
}

/// The first reason why a person must give the score, if there is one.
pub fn decide(case: &Case) -> Option<Review> {
    if let Some(review) = could_not_be_checked(case) {
        return Some(review);
    }
    if !case.is_for_a_grade || case.assessment.is_flawless() {
        return None;
    }
    if let Some(review) = may_work_elsewhere(case) {
        return Some(review);
    }
    if case.rubric.is_failure(case.assessment) {
        return may_not_be_the_real_program(case);
    }
    // A game that mostly works may still be the older of two uploads.
    entry(case)?;
    let (one, other) = unused::second_upload(&case.hand_in.files)?;
    Some(Review::WrongOne(one, other))
}

/// The reasons why some or all checks had no fair chance. A student's own `check` tells of these too.
fn could_not_be_checked(case: &Case) -> Option<Review> {
    let (assignment, files) = (case.grader.assignment, &case.hand_in.files);
    let stop = &case.assessment.stop;
    if let Some(stop) = stop
        && !matches!(stop, Stop::NoProgram(_) | Stop::DoesNotCompile(_))
    {
        return Some(Review::Stopped(stop.clone()));
    }
    if let Some((missing, found)) = unused::misnamed(assignment, case.assessment, files) {
        return Some(Review::Misnamed { missing, found });
    }
    if let Some(Stop::NoProgram(_)) = stop {
        let path = unused::likeliest_program(files)?;
        if assignment.free_game().is_none() && crate::kinds::is_source(&path) {
            return Some(Review::OtherAssignment(path));
        }
        return Some(Review::UnreadFile(path));
    }
    if let Some(review) = first_unread(case) {
        return Some(review);
    }
    if case.grader.commands.is_some() || language(case) != Language::Rust {
        return None;
    }
    for errors in signs::failed_builds(case.assessment) {
        let crates = signs::other_crates(files);
        if !crates.is_empty() {
            return Some(Review::OtherCrates(crates));
        }
        if assignment.free_game().is_some() && signs::misses_a_manifest(errors, files) {
            return Some(Review::NoManifest);
        }
        if let Some((class, other)) = signs::missing_addition(assignment, errors, files) {
            return Some(Review::MissingAddition { class, other });
        }
    }
    None
}

/// The check that names what could not be read. In a starter, the given code fixes the game's form, so that is a failure.
fn first_unread(case: &Case) -> Option<Review> {
    case.grader.assignment.free_game()?;
    let mut verdicts: Vec<&Verdict> = case.assessment.verdicts.iter().collect();
    verdicts.sort_by_key(|verdict| {
        verdict
            .failure
            .as_ref()
            .map(|failure| failure.is_consequence)
    });
    for verdict in verdicts {
        if let Some(Failure {
            kind: Kind::Unread(puzzle),
            ..
        }) = verdict.failure
        {
            return Some(Review::Unread {
                check: verdict.check.clone(),
                puzzle,
            });
        }
    }
    None
}

/// The reasons to think that what has failed here works on its author's machine.
fn may_work_elsewhere(case: &Case) -> Option<Review> {
    let builder = &case.grader.builder;
    let has_failed = case.rubric.is_failure(case.assessment);
    let has_no_program = matches!(case.assessment.stop, Some(Stop::NoProgram(_)));
    let is_our_build = case.grader.commands.is_none() && !has_no_program;
    if is_our_build
        && has_failed
        && let Err(stop) = compile::game::try_out(builder, language(case))
    {
        return Some(Review::Stopped(stop));
    }
    let errors = signs::printed_errors(case.assessment, has_failed);
    if let Some(line) = signs::other_machine(&errors) {
        return Some(Review::OtherMachine(line));
    }
    let language = entry(case)?.language;
    let compiler = builder.tool(language).ok()?.version;
    let line = newer::sign(language, &compiler, &case.hand_in.files, &errors)?;
    Some(Review::NewerLanguage { compiler, line })
}

/// The reasons to think that a result under 20% is not that of the program which the student meant.
fn may_not_be_the_real_program(case: &Case) -> Option<Review> {
    let files = &case.hand_in.files;
    if let Some(note) = case.hand_in.left_out.first() {
        return Some(Review::LeftOut(note.clone()));
    }
    if let Some(path) = unused::archive(files) {
        return Some(Review::UnreadFile(path));
    }
    if let Some(section) = unused::other_week(case.rubric, case.assessment, files) {
        return Some(Review::OtherWeek(section.into()));
    }
    if case.has_unproven_commands {
        return Some(Review::UnprovenCommands);
    }
    // Only a freely written game leaves a choice of which files make the program.
    let entry = entry(case)?;
    if let Some(path) = unused::code_in_another_form(files) {
        return Some(Review::UnreadFile(path));
    }
    if let Some(rival) = entry.rivals.first() {
        return Some(Review::WrongOne(entry.path, rival.clone()));
    }
    if let Some((one, other)) = unused::two_versions(files) {
        return Some(Review::WrongOne(one, other));
    }
    if case.assessment.stop.is_none()
        && let Some(path) = unused::data_file(files)
    {
        return Some(Review::DataFile(path));
    }
    None
}

/// Where the tool has started the submission, if it is a freely written game that the tool has built.
fn entry(case: &Case) -> Option<Entry> {
    if case.grader.commands.is_some() || case.grader.assignment.free_game().is_none() {
        return None;
    }
    Entry::find(&case.hand_in.files).ok()
}

fn language(case: &Case) -> Language {
    entry(case).map_or(Language::Rust, |entry| entry.language)
}
