//! Decides which submissions a person must look at: all whose failure is not plainly the student's fault.
//!
//! To add a reason, give [`Review`] a variant, return it from [`decide`], and word it in `feedback/reviews.rs`.

mod signs;
mod unused;

use crate::checks::Grader;
use crate::compile::{self, Entry};
use crate::course::Rubric;
use crate::files::kinds::{self, Language};
use crate::hand_in::HandIn;
use crate::model::{Assessment, Kind, Note, Puzzle, Stop};

/// rustc's code for a feature that only a later release may allow.
const UNSTABLE_FEATURE: &str = "E0658";

/// Every reason to leave a score to a person. A text in a variant is the path of a file, unless its comment says otherwise.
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
    /// The student has written none of the steps or parts that are due, but has written the one of this name.
    OtherWeek(String),
    Misnamed {
        missing: String,
        found: String,
    },
    /// The code does not compile, and its manifest asks for these crates.
    OtherCrates(Vec<String>),
    /// A class may need something from another one, which was not handed in.
    MissingAddition {
        class: String,
        other: String,
    },
    LeftOut(Note),
    /// This line of an error tells of something that this machine lacks.
    OtherMachine(String),
    /// The code uses a feature that this compiler knows, but does not allow yet.
    NewerRust,
    /// The game has lost points, and these files are two versions of one file. The checks may have used the wrong one.
    WrongOne(String, String),
    /// A freely written game does not build, or earns under 20%. Only a person can tell whether it runs elsewhere.
    BarelyRuns,
}

/// All that is known of one submission.
pub struct Case<'a> {
    pub grader: &'a Grader,
    pub rubric: &'a Rubric,
    pub hand_in: &'a HandIn,
    pub assessment: &'a Assessment,
    /// A student's own `check` gives no grade, and so need not doubt a failure.
    pub is_for_a_grade: bool,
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
    if let Some(note) = lost_snapshot(case) {
        return Some(Review::LeftOut(note.clone()));
    }
    let is_free = case.grader.assignment.free_game().is_some();
    if is_free && let Some((one, other)) = unused::second_upload(&case.hand_in.files) {
        return Some(Review::WrongOne(one, other));
    }
    if !case.rubric.is_failure(case.assessment) {
        return None;
    }
    if let Some(review) = may_not_be_the_real_program(case) {
        return Some(review);
    }
    (is_free && !has_no_program(case)).then_some(Review::BarelyRuns)
}

/// The note on a snapshot that was left out as an older version, if one of the student's tests fails.
/// Both Canvas and insta add `-2` to a name, so the file may be a test's own snapshot and no older upload.
fn lost_snapshot<'a>(case: &Case<'a>) -> Option<&'a Note> {
    let mut failures = case.assessment.failures().into_iter();
    failures.find(|failure| matches!(failure.kind, Kind::TestFails(..)))?;
    let mut notes = case.hand_in.left_out.iter();
    notes.find(|note| matches!(note, Note::OlderVersion(path) if kinds::is_snapshot(path)))
}

fn has_no_program(case: &Case) -> bool {
    matches!(case.assessment.stop, Some(Stop::NoProgram(_)))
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
    if has_no_program(case) {
        let path = unused::likeliest_program(files)?;
        if assignment.free_game().is_none() && kinds::is_source(&path) {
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
        if errors
            .errors
            .iter()
            .any(|error| error.code == UNSTABLE_FEATURE)
        {
            return Some(Review::NewerRust);
        }
        if let Some((class, other)) = signs::missing_addition(assignment, errors, files) {
            return Some(Review::MissingAddition { class, other });
        }
    }
    None
}

/// The review for a freely written game that a check could not read.
/// In a starter, the given code sets the form of the output, so output that cannot be read is a failure.
fn first_unread(case: &Case) -> Option<Review> {
    case.grader.assignment.free_game()?;
    let mut unread = Vec::new();
    for verdict in &case.assessment.verdicts {
        if let Some(failure) = &verdict.failure
            && let Kind::Unread(puzzle) = failure.kind
        {
            unread.push((failure.is_consequence, verdict.check.clone(), puzzle));
        }
    }
    let (_, check, puzzle) = unread
        .into_iter()
        .min_by_key(|(is_consequence, ..)| *is_consequence)?;
    Some(Review::Unread { check, puzzle })
}

/// The reasons to think that what has failed here works on its author's machine.
fn may_work_elsewhere(case: &Case) -> Option<Review> {
    let is_our_build = case.grader.commands.is_none() && !has_no_program(case);
    if is_our_build
        && case.rubric.is_failure(case.assessment)
        && let Err(stop) = compile::game::try_out(&case.grader.builder, language(case))
    {
        return Some(Review::Stopped(stop));
    }
    signs::other_machine(case.assessment).map(Review::OtherMachine)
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
    let section = unused::other_week(case.rubric, case.assessment, files)?;
    Some(Review::OtherWeek(section.into()))
}

fn language(case: &Case) -> Language {
    if case.grader.assignment.free_game().is_some()
        && let Ok(entry) = Entry::find(&case.hand_in.files)
    {
        return entry.language;
    }
    Language::Rust
}
