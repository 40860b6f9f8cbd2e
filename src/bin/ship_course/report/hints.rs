//! Chooses the hints for a failure: by the failure itself first, and by its check only after that.

use super::faults;
use crate::assignments::Exercise;
use crate::model::{Evidence, Failure, Kind};
use crate::{checks, text};

/// A hint that takes the place of the check's rule and hints, where those would mislead.
pub fn for_failure(failure: &Failure) -> Option<String> {
    if let Some(hint) = failure.evidence.iter().find_map(for_evidence) {
        return Some(hint);
    }
    let hint = match failure.kind {
        Kind::Unread(puzzle) => faults::puzzle(puzzle).1,
        Kind::TooMuchDebugging => {
            "Take dbg! and eprintln! out of the functions that are called often."
        }
        Kind::ChangedSignature(_) => {
            "Keep every `pub` name, signature and derive. A fresh starter, from `ship_course starter`, shows each as it was."
        }
        // For a testing `main`, which is built with our classes, the check's own hint fits better.
        Kind::DoesNotCompile(_) if failure.evidence.len() == 1 => {
            "Read the first error whole. If it misses something that you have added to another class, make that class compile first."
        }
        _ => return None,
    };
    Some(hint.into())
}

fn for_evidence(evidence: &Evidence) -> Option<String> {
    match evidence {
        Evidence::ChangedConstant { .. } => {
            Some("Set that constant back first. The checks use the handout's values.".into())
        }
        Evidence::PartNotBegun(part) => Some(format!(
            "Replace each todo!(). `ship_course check --only {part}` checks this part alone."
        )),
        Evidence::SameFleet { has_seed: true } => Some(
            "Each seed must give its own fleet. Seed your generator once, with the number after --seed.".into(),
        ),
        Evidence::SameFleet { has_seed: false } => Some(
            "Each start must give a new fleet. Seed your generator once, and not with a fixed number. In C, call srand(time(NULL)).".into(),
        ),
        Evidence::NoSea { has_seed } => {
            let arguments = if *has_seed {
                "with two arguments, --seed and a number"
            } else {
                "without arguments"
            };
            Some(format!(
                "Your program is started {arguments}. It must run its main, ask for the mode, read the answer, \
                 and print the sea with each row behind its number. Nothing else can be checked before that works."
            ))
        }
        _ => None,
    }
}

/// The exercise's hints for the part of its log that has the first wrong or missing line.
pub fn for_exercise(exercise: &Exercise, failure: &Failure) -> &'static [&'static str] {
    let (expected, actual) = failure.logs().unwrap_or_default();
    let right = text::equal_lines(expected, actual);
    let mut so_far = String::new();
    for (index, line) in expected.lines().enumerate() {
        so_far += &format!("{line}\n");
        // An empty line belongs to the part that follows it.
        if index >= right && !line.is_empty() {
            break;
        }
    }
    // With the other values, the log starts again.
    let so_far = so_far
        .rsplit(checks::OTHER_VALUES)
        .next()
        .unwrap_or_default();
    let last = exercise
        .hints
        .iter()
        .rfind(|(words, _)| so_far.contains(words));
    last.map_or(&[], |(_, hints)| hints)
}
