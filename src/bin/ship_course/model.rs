//! The few types that all stages share.

use std::iter;

use serde::{Deserialize, Serialize};

/// Why a submission has no program to judge. Each text is for its feedback.
#[derive(Clone, Debug)]
pub enum Stop {
    BuildFailed(String),
    NoProgram(String),
    /// Not plainly the student's fault.
    NeedsReview(String),
}

impl Stop {
    pub fn reason(self) -> String {
        let (Stop::BuildFailed(reason) | Stop::NoProgram(reason) | Stop::NeedsReview(reason)) =
            self;
        reason
    }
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
    /// A sentence on what the check has measured, for the student to improve on.
    pub figure: Option<String>,
}

impl Verdict {
    pub fn new(check: &Check, failure: Option<Failure>) -> Verdict {
        Verdict {
            check: check.name.to_string(),
            failure,
            figure: None,
        }
    }

    /// The first check has this failure, which keeps the others from being tried.
    pub fn all_fail(checks: impl Iterator<Item = Check>, failure: Failure) -> Vec<Verdict> {
        let failures = [failure.clone()]
            .into_iter()
            .chain(iter::repeat(failure.consequence()));
        let verdict = |(check, failure)| Verdict::new(&check, Some(failure));
        checks.zip(failures).map(verdict).collect()
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Failure {
    /// A few words.
    pub summary: String,
    /// The same, without what the detail starts with.
    pub title: String,
    /// What went wrong, and how to see it again.
    pub detail: String,
    /// The whole log of the run that failed.
    pub log: String,
    pub cause: Cause,
    /// Takes the place of the check's rule and hint, where those would mislead.
    pub advice: Option<String>,
    /// From a nudge to nearly the answer. If there are any, they take the place of the check's hint.
    pub hints: Vec<String>,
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
            title: summary.clone(),
            summary,
            detail: detail.into(),
            log: String::new(),
            advice: None,
            hints: Vec::new(),
            is_consequence: false,
        }
    }

    pub fn unwritten(detail: impl Into<String>) -> Failure {
        Failure {
            cause: Cause::Unwritten,
            ..Failure::new("not written yet", detail)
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
    /// The compiler's, about the student's own code. Only `check` asks for them.
    #[serde(skip)]
    pub warnings: Vec<String>,
}

impl Assessment {
    pub fn graded(verdicts: Vec<Verdict>, notes: Vec<String>) -> Assessment {
        Assessment {
            status: Status::Graded,
            notes,
            verdicts,
            warnings: Vec::new(),
        }
    }

    pub fn passes(&self, check: &str) -> bool {
        let mut verdicts = self.verdicts.iter();
        verdicts.any(|verdict| verdict.check == check && verdict.failure.is_none())
    }

    /// Whether it was graded, and no check has failed.
    pub fn is_flawless(&self) -> bool {
        self.status == Status::Graded && self.verdicts.iter().all(|one| one.failure.is_none())
    }

    /// Leaves the score to a person. What was found so far follows the reason.
    pub fn in_doubt(self, reason: String) -> Assessment {
        let mut failures = self.verdicts.into_iter().flat_map(|one| one.failure);
        let found = failures
            .next()
            .map(|first| first.summary + "\n\n" + &first.detail);
        // "The submission is empty" would contradict the reason.
        let others = self
            .notes
            .into_iter()
            .filter(|_| self.status != Status::NoProgram);
        Assessment {
            status: Status::NeedsReview,
            notes: [reason].into_iter().chain(others).chain(found).collect(),
            verdicts: Vec::new(),
            warnings: Vec::new(),
        }
    }

    /// Adds those that it does not have yet.
    pub fn add_notes(&mut self, notes: &[String]) {
        let new: Vec<String> = notes
            .iter()
            .filter(|note| !self.notes.contains(note))
            .cloned()
            .collect();
        self.notes.extend(new);
    }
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
            warnings: Vec::new(),
        }
    }
}
