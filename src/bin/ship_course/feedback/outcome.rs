//! How one submission stands: what the checks have found, and whether a person must look at it.

use super::review::Review;
use crate::course::Rubric;
use crate::model::{Assessment, Check, Failure, Stop};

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

    /// Whether a person must judge the check. Most reviews leave every check open, but `Unread` leaves open only the unread checks.
    /// `BarelyRuns` leaves no check open, since the person decides only whether the verdicts count.
    pub fn leaves_open(&self, check: &Check) -> bool {
        let failure = self.assessment.failure(check.name);
        match self.review {
            None | Some(Review::BarelyRuns) => false,
            Some(Review::Unread { .. }) => failure.is_some_and(Failure::is_unread),
            Some(_) => true,
        }
    }

    /// The sentence on how many planted bugs the student's tests catch, if those were counted.
    pub fn bugs_caught(&self, rubric: &Rubric) -> Option<&String> {
        let verdict = self.assessment.verdict(rubric.own_tests()?.name)?;
        verdict.figure.as_ref()
    }

    /// Each check that was run, with its failure if it has one. Checks that are waived or left to a person are not listed.
    pub fn results<'a>(&'a self, rubric: &'a Rubric) -> Vec<(&'a Check, Option<&'a Failure>)> {
        let mut results = Vec::new();
        for check in &rubric.checks {
            if let Some(verdict) = self.assessment.verdict(check.name)
                && !self.leaves_open(check)
                && !verdict.is_waived
            {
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
