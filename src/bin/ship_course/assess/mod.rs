//! Assesses a submission for a grade: as `check` does, but a failure stands only if it is plainly the student's.

mod doubts;
mod newer;

use std::sync::OnceLock;

use crate::checks::Examiner;
use crate::compile::Entry;
use crate::files::{self, Files};
use crate::kinds::Language;
use crate::model::{Assessment, Status, Stop};
use crate::rubric::Rubric;
use crate::submissions::HandIn;
use crate::{reference, text};

pub struct Assessor {
    examiner: Examiner,
    /// Whether a correct program in each language works on this machine.
    tried_out: [OnceLock<Result<(), Stop>>; Language::ALL.len()],
}

impl Assessor {
    pub fn new(examiner: Examiner) -> Assessor {
        let tried_out = Default::default();
        Assessor {
            examiner,
            tried_out,
        }
    }

    /// Changes whenever the assessment of these files might.
    pub fn fingerprint(&self, files: &Files) -> String {
        let Examiner {
            assignment,
            wanted,
            commands,
            builder,
            ..
        } = &self.examiner;
        let tool = &*reference::FINGERPRINT;
        let versions = Language::ALL.map(|language| {
            let is_used = files
                .keys()
                .any(|path| Language::of(path) == Some(language));
            is_used.then(|| builder.version(language))
        });
        let confined = builder.is_confined();
        files::fingerprint(
            &format!("{tool} {assignment} {wanted:?} {commands:?} {versions:?} {confined}"),
            files,
        )
    }

    pub fn assess(&self, hand_in: &HandIn, rubric: &Rubric) -> Assessment {
        let Examiner {
            assignment,
            commands,
            builder,
            ..
        } = &self.examiner;
        let mut assessment = self.examiner.assess(&hand_in.files);
        if assessment.status == Status::NeedsReview {
            return assessment;
        }
        let has_failed = rubric.is_failure(&assessment);
        let is_our_build = commands.is_none() && assessment.status != Status::NoProgram;
        let is_free = is_our_build && assignment.free_game().is_some();
        let entry = is_free.then(|| Entry::find(&hand_in.files).ok()).flatten();
        let language = entry
            .as_ref()
            .map_or(Language::Rust, |entry| entry.language);
        if has_failed && is_our_build {
            let tried = &self.tried_out[language as usize];
            if let Err(stop) = tried.get_or_init(|| builder.try_out(language)) {
                return stop.clone().into();
            }
        }
        let doubt = if has_failed {
            doubts::about_a_failure(&assessment, hand_in, entry.as_ref())
        } else {
            doubts::about_lost_points(&assessment, &hand_in.files, is_free)
        };
        let doubt = doubt.or_else(|| {
            let version = builder.version(entry?.language)?;
            doubts::newer_language(&assessment, &hand_in.files, language, &version)
        });
        if let Some(reason) = doubt {
            return assessment.in_doubt(reason);
        }
        // The student's compiler may be newer.
        if is_our_build && assessment.status == Status::BuildFailed {
            let version = builder.version(language).unwrap_or_default();
            let lead = format!("{version} stops at {}", first_error(&assessment.notes[0]));
            assessment.notes.insert(0, lead);
        }
        assessment
    }
}

/// The line of a failed build's reason that names its first error, or else the first line.
fn first_error(reason: &str) -> String {
    let mut messages = reason.lines().skip(1);
    let error = messages.find(|line| line.to_lowercase().contains("error"));
    let line = error.or(reason.lines().next()).unwrap_or_default();
    text::shortened(line.trim(), 160)
}
