//! How one submission stands: what the checks have found, and whether a person must look at it.

use crate::model::{Assessment, Check, Failure, Stop};
use crate::review::Review;
use crate::rubric::Rubric;

pub struct Outcome {
    pub assessment: Assessment,
    pub review: Option<Review>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Status {
    Graded,
    BuildFailed,
    NoProgram,
    NeedsReview,
}

impl Outcome {
    pub fn status(&self) -> Status {
        match (&self.review, &self.assessment.stop) {
            (None, None) => Status::Graded,
            (None, Some(Stop::DoesNotCompile(_))) => Status::BuildFailed,
            (None, Some(Stop::NoProgram(_))) => Status::NoProgram,
            _ => Status::NeedsReview,
        }
    }

    pub fn is_flawless(&self) -> bool {
        self.review.is_none() && self.assessment.is_flawless()
    }

    /// Each check that was run, and its failure if it has one. Under review, none counts.
    pub fn results<'a>(&'a self, rubric: &'a Rubric) -> Vec<(&'a Check, Option<&'a Failure>)> {
        let mut results = Vec::new();
        for check in &rubric.checks {
            if let (None, Some(verdict)) = (&self.review, self.assessment.verdict(check.name)) {
                results.push((check, verdict.failure.as_ref()));
            }
        }
        results
    }
}

impl Status {
    pub const ALL: [Status; 4] = [
        Status::Graded,
        Status::BuildFailed,
        Status::NoProgram,
        Status::NeedsReview,
    ];

    /// `grades.csv` has these names, so they never change.
    pub fn name(self) -> &'static str {
        match self {
            Status::Graded => "graded",
            Status::BuildFailed => "build_failed",
            Status::NoProgram => "no_program",
            Status::NeedsReview => "needs_review",
        }
    }
}
