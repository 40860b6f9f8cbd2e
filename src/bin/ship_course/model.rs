//! The few types that all stages share.

use serde::{Deserialize, Serialize};

/// Why a submission has no program to judge. Each text is for its feedback.
#[derive(Clone, Debug)]
pub enum Stop {
    BuildFailed(String),
    NoProgram(String),
    /// Not plainly the student's fault.
    NeedsReview(String),
}

impl<Error: Into<anyhow::Error>> From<Error> for Stop {
    fn from(error: Error) -> Stop {
        Stop::NeedsReview(format!("{:#}", error.into()))
    }
}

/// What a student and an instructor know of a check.
#[derive(Clone, Copy)]
pub struct Check {
    /// Rubrics and reports store this name, so it never changes.
    pub name: &'static str,
    pub points: f64,
    pub rule: &'static str,
    /// The usual cause of a failure.
    pub hint: &'static str,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Verdict {
    pub check: String,
    pub failure: Option<Failure>,
}

impl Verdict {
    pub fn new(check: &Check, failure: Option<Failure>) -> Verdict {
        Verdict {
            check: check.name.to_string(),
            failure,
        }
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Failure {
    /// A few words.
    pub summary: String,
    /// What went wrong, and how to see it again.
    pub detail: String,
    /// The whole log of the run that failed.
    pub log: String,
    pub cause: Cause,
    /// Takes the place of the check's rule and hint, where those would mislead.
    pub advice: Option<String>,
    /// The check could not be tried, because of another check's failure with the same cause.
    pub is_consequence: bool,
}

/// Failures with equal causes are told once.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub enum Cause {
    /// The program reached a `todo!()`.
    Unwritten,
    /// The program crashed at this place, or passed this limit.
    Breakdown(String),
    /// The program did this wrong.
    Mistake(String),
}

impl Failure {
    /// A failure whose summary is its cause.
    pub fn new(summary: impl Into<String>, detail: impl Into<String>) -> Failure {
        let summary = summary.into();
        Failure {
            cause: Cause::Mistake(summary.clone()),
            summary,
            detail: detail.into(),
            log: String::new(),
            advice: None,
            is_consequence: false,
        }
    }

    /// The failure of a check that this failure kept from being tried.
    pub fn consequence(&self) -> Failure {
        Failure {
            is_consequence: true,
            ..self.clone()
        }
    }
}
