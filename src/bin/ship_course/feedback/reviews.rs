//! The words for why a submission has no score, or no verdicts.

use super::lines::Lines;
use super::outcome::Outcome;
use super::review::Review;
use super::{failures, notes};
use crate::files::{self, kinds, text};
use crate::model::Stop;

/// The reason for a review, and what to do about it, in one line.
pub fn reason(review: &Review) -> String {
    match review {
        Review::Stopped(stop) => why_stopped(stop),
        Review::Unread { check, puzzle } => format!("A person must judge {check}, since {}.", puzzle.words().0),
        Review::UnreadFile(path) => format!("{path} {}", why_unread(path)),
        Review::OtherAssignment(path) => format!(
            "None of the starter's files was handed in, but {path} was. Check whether that file is for another --assignment."
        ),
        Review::OtherWeek(name) => {
            format!("None of this homework's steps or parts is written, but {name} is. This may be another week's file. If so, the student must hand in the right one.")
        }
        Review::Misnamed { missing, found } => {
            format!("{missing} was not handed in, but {found} was. If {found} is the file that should count, rename it to {missing}.")
        }
        Review::OtherCrates(crates) => format!(
            "Cargo.toml asks for {}, but the checks build the code with rand 0.10 and rand_chacha 0.10 alone. The code must do without other crates.",
            crates.join(", ")
        ),
        Review::MissingAddition { class, other } => format!(
            "{class} does not compile, but may need something that its author has added to {other}. That file was not handed in, so add it to the hand-in."
        ),
        Review::LeftOut(note) => format!("{} That may be why the hand-in loses points.", notes::sentence(note)),
        Review::OtherMachine(line) => format!("The program may fail only on this machine, which seems to lack a library or a file: {line}"),
        Review::NewerRust => "The code uses a feature that this Rust does not allow yet. Run `rustup update`, and then run this command again.".into(),
        Review::WrongOne(one, other) => format!(
            "The checks may have used the wrong one of {one} and {other}, which are two versions of one file. Keep the one that counts, and remove the other."
        ),
        Review::BarelyRuns => "The game does not build here, or earns under 20%. It may work on its author's computer, so a person must give the score.".into(),
    }
}

fn why_unread(path: &str) -> &'static str {
    if kinds::is_other_language(path) {
        "is not Rust, Java, Python or C. Grade it with --build and --run."
    } else if kinds::is_archive(path) {
        "is an archive, but not a zip. Unpack it, and put its files in its place."
    } else if kinds::is_source(path) {
        "has no `main`, and nor has any other file. If a file of the program is missing, add it to the hand-in."
    } else if kinds::is_source(files::stem(path)) {
        "may be code under a wrong name. Take off its last extension."
    } else {
        "is no source file, but may hold the code or a link to it. Open it, and save the code as source files in the same folder."
    }
}

/// Why the checks could not run, in one line.
pub fn why_stopped(stop: &Stop) -> String {
    match stop {
        Stop::NoProgram(paths) if paths.is_empty() => {
            "The submission is empty. Hand in your source files.".into()
        }
        Stop::NoProgram(paths) => format!(
            "There is no source code, only {}. Hand in your source files.",
            paths[..paths.len().min(5)].join(", ")
        ),
        Stop::TwoPrograms(one, other) => format!(
            "There are two programs, {one} and {other}. Keep the one that counts, and remove the other."
        ),
        // The compiler's version is named, since the student's may be newer.
        Stop::DoesNotCompile(failure) => match failure.errors.first() {
            Some(error) => {
                let headline = text::shortened(&error.headline, 160);
                format!("{} stops at {headline}", failure.compiler)
            }
            None => format!("{} {}.", failure.compiler, failures::ended(failure.end)),
        },
        Stop::CompilerFails(failure) => format!(
            "The compiler {}. Check that it works on this machine, and run this command again.",
            failures::ended(failure.end)
        ),
        Stop::NoCompiler(language, error) => {
            format!(
                "No working {language:?} was found. Install it, and run this command again. The error was: {error}"
            )
        }
        Stop::BrokenMachine(language, _) => format!(
            "Even a correct {language:?} program fails on this machine. Repair the installation of {language:?}, and run this command again."
        ),
        Stop::NotStarted(error) => format!("The --run command does not start: {error}"),
        Stop::Error(message) => message.clone(),
    }
}

/// Why the checks could not run, with all that was printed.
pub fn stopped(stop: &Stop) -> Lines {
    let mut lines = Lines::of(&why_stopped(stop));
    match stop {
        Stop::DoesNotCompile(failure) => return failures::failed_build(failure),
        Stop::CompilerFails(failure) => lines.quote(&failure.text()),
        Stop::BrokenMachine(_, printed) => lines.quote(&text::first_lines(printed, 40)),
        _ => {}
    }
    lines
}

/// All that comes before the verdicts: the reason for a review, why the checks did not run, and the notes.
pub fn preface(outcome: &Outcome) -> Lines {
    let assessment = &outcome.assessment;
    let mut lines = Lines::default();
    match &outcome.review {
        Some(Review::Stopped(stop)) => return stopped(stop),
        Some(review @ Review::Unread { .. }) => lines.sentence(&reason(review)),
        Some(review) => lines.add(&reason(review)),
        None => {}
    }
    for note in &assessment.notes {
        lines.gap();
        lines.sentence(&notes::sentence(note));
    }
    for check in assessment.waived() {
        lines.gap();
        lines.sentence(&notes::waived(check));
    }
    match &assessment.stop {
        // The review says that a file may be the program, so "there is no source code" would contradict it.
        Some(Stop::NoProgram(_)) if outcome.review.is_some() => {}
        Some(stop) => lines.paragraph(stopped(stop)),
        None => {}
    }
    if let Some(Review::Unread { check, puzzle }) = &outcome.review {
        lines.sentence(puzzle.words().1);
        if let Some(failure) = assessment.failure(check) {
            lines.paragraph(failures::detail(failure));
        }
    } else if !matches!(outcome.review, None | Some(Review::BarelyRuns))
        && let Some(failure) = assessment
            .failures()
            .into_iter()
            .min_by_key(|failure| failure.is_consequence)
    {
        lines.paragraph(Lines::of(&failures::summary(failure)));
        lines.paragraph(failures::detail(failure));
        lines.paragraph(failures::replay(failure));
    }
    lines
}

/// The preface, cut to what a student will read. Of a compiler's errors, the first few are enough.
pub fn short_preface(outcome: &Outcome, lines_before: usize) -> Lines {
    let mut room = 8;
    if outcome.review.is_some() || outcome.assessment.stop.is_some() {
        room = 80_usize.saturating_sub(lines_before).max(room);
    }
    preface(outcome).cut(room)
}
